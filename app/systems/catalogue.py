"""Every system by its stored name, and those that apply where nobody named one."""

from collections.abc import Mapping

from app.domain.systems import System
from app.systems.base import EventSystem
from app.systems.individual import Free, Keizer, Knockout, Ladder, RoundRobin, Swiss
from app.systems.league import League
from app.systems.series import Series

SYSTEMS: Mapping[System, EventSystem] = {
    each.key: each for each in (Keizer(), Swiss(), RoundRobin(), Knockout(), Ladder(), Series(), Free(), League())
}
"""The desk offers them in this order."""

WITH_ROUNDS = SYSTEMS[System.SWISS]
"""An event that names no system has this one once it has rounds."""
WITHOUT_ROUNDS = SYSTEMS[System.FREE]
"""Any other event that names none has this one, and so do club night and a season."""
WITH_TEAMS = SYSTEMS[System.LEAGUE]
"""An event that names none is given this one by a file of match cards."""


def system_in_effect(named: System | None, *, has_rounds: bool = True) -> EventSystem:
    if named:
        return SYSTEMS[named]
    return WITH_ROUNDS if has_rounds else WITHOUT_ROUNDS
