"""The errata, the rules, and the files that all pages share."""

from dataclasses import replace
from importlib.resources import files
from pathlib import PurePosixPath
from typing import Any

from app.domain.language import tr
from app.domain.lists import LISTS
from app.domain.months import month_in_words
from app.domain.names import name_order
from app.ledger.revisions.errata import Correction
from app.ledger.transaction.change import latest_moves
from app.reports.ratings.errata import moves_report
from app.reports.rules.tables import fide_tables, uses_fide_tables
from app.reports.rules.text import rules_in_words
from app.reports.site import addresses
from app.reports.site.list_pages import revision_address
from app.reports.site.renderer import File, Files, Renderer
from app.reports.templating import translated_script


def club_files(renderer: Renderer) -> Files:
    content = renderer.content
    for address in addresses.ASSETS:
        source = (files("app.reports") / "templates" / PurePosixPath(address).name).read_bytes()
        yield File(address, translated_script(source.decode()).encode() if address == addresses.SCRIPT else source)
    errata = [_erratum(renderer, correction) for correction in reversed(content.corrections)]
    yield renderer.page(addresses.ERRATA, "errata", tr("Errata"), tr("Archive"), errata=errata)
    tables = fide_tables() if any(uses_fide_tables(rules) for _, rules in content.rules) else {}
    versions = _rule_versions(renderer)
    yield renderer.page(addresses.RULES, "rules", tr("How ratings work"), tr("Rules"), versions=versions, tables=tables)


def _erratum(renderer: Renderer, correction: Correction) -> dict[str, Any]:
    latest = latest_moves(move for revised in correction.lists for move in revised.moves)
    in_order = name_order()
    moves = moves_report(sorted(latest, key=lambda move: (LISTS.index(move.list_name), in_order(move.name))))
    return {
        "cause": correction.cause,
        "lists": [
            (each, revision_address(renderer, each.list_name, each.month, each.revision)) for each in correction.lists
        ],
        "moves": replace(moves, notes=[tr("Each row is for the latest month in which it differs.")] if latest else []),
    }


def _rule_versions(renderer: Renderer) -> list[dict[str, Any]]:
    """Those for the month now being played come first, and then the others, the newest first."""
    versions = renderer.content.rules[::-1]
    month = renderer.content.months.stop
    in_force = next(version for version in versions if (version[0] or 0) <= month)
    return [
        {"since": since and month_in_words(since), "sections": rules_in_words(rules)}
        for since, rules in sorted(versions, key=lambda version: version is not in_force)
    ]
