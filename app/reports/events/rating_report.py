"""An event as a rating officer needs its TRF: FIDE's ratings, ids and names, and every mandatory line."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from app.domain import results
from app.domain.errors import Refusal
from app.domain.messages import Message, Words, items
from app.domain.months import month_of
from app.domain.references import GameRef, PlayerRef
from app.domain.remedies import Action, Blank, Do, Field, Fill
from app.domain.words import listed
from app.ledger.exports import ExportedEvent, OfficialRating

_MANDATORY = {
    "city": Field.CITY,
    "federation": Field.FEDERATION,
    "arbiter": Field.ARBITER,
    "time_control": Field.TIME_CONTROL,
}


def for_rating(event: ExportedEvent, ratings: Mapping[int, OfficialRating]) -> tuple[ExportedEvent, Sequence[Words]]:
    """The event comes with what the organiser should check. Absences from rounds to come are left out."""
    if lacking := _lacking(event):
        sentence = "{event} cannot be reported for rating yet:{lacking}"
        raise Refusal(sentence, code="unfit-for-rating", event=event.name, lacking=items(lacking, len(lacking)))
    entrants = [
        each._replace(
            player=each.player.copy(name=_surname_first(each.player.name)),
            rating=ratings[each.player.id].rating if each.player.id in ratings else None,
        )
        for each in event.entrants
    ]
    return replace(event, entrants=entrants, absences=()), _to_check(event, ratings)


def _lacking(event: ExportedEvent) -> list[Message]:
    lacking, edit = [], Do(Action.EDIT_EVENT, event.settings.ref)
    for key, field in _MANDATORY.items():
        if not getattr(event.settings, key):
            sentence = "It has no {setting}. Give one with {edit}."
            lacking.append(Message(sentence, code="setting-needed", setting=Fill(field), edit=edit))
    if (federation := event.settings.federation) and not re.fullmatch("[A-Z]{3}", federation):
        sentence = "Its federation, {federation!r}, is not FIDE's code of three letters. Give that with {edit}."
        lacking.append(Message(sentence, code="not-a-federation", federation=federation, edit=edit))
    for player in (each.player for each in event.entrants if not each.player.fide_id):
        if any(game.black_id and player.id in game.players for game in event.games):
            give = Do(Action.EDIT_PLAYER, PlayerRef(player.id), Fill(Field.FIDE_ID, Blank.N))
            sentence = "{name} has no FIDE id. Give it with {give}."
            lacking.append(Message(sentence, code="fide-id-needed", name=player.name, give=give))
    if event.outstanding:
        sentence = "Not every board has a result. {outstanding} shows which."
        lacking.append(Message(sentence, code="results-needed", outstanding=Do(Action.SHOW_OUTSTANDING)))
    elif not any(game.black_id for game in event.games):
        lacking.append(Message("No game has been played.", code="games-needed"))
    for game in (each for each in event.games if each.result in results.PLAYED and not each.colours_known):
        sentence = "The colours of game {id} are not known. Give them with {give}."
        lacking.append(
            Message(sentence, code="colours-needed", id=game.id, give=Do(Action.EDIT_GAME, GameRef(game.id)))
        )
    return lacking


def _to_check(event: ExportedEvent, ratings: Mapping[int, OfficialRating]) -> list[Message]:
    players, notes = [each.player for each in event.entrants], []
    if unrated := [each.name for each in players if each.id not in ratings]:
        sentence = "Written as unrated, having no stored FIDE rating on the {list} list: {names}. {upload} stores some."
        upload = Do(Action.IMPORT_PLAYERS, Blank.FILE, Fill(Field.OFFICIAL, "FIDE"))
        notes.append(
            Message(sentence, code="written-unrated", list=event.list_name, names=listed(unrated), upload=upload)
        )
    if later := [
        each.name for each in players if each.id in ratings and month_of(ratings[each.id].date) > month_of(event.start)
    ]:
        sentence = "Only a FIDE rating from after the event's first month is stored, and was written, for: {names}."
        notes.append(Message(sentence, code="later-rating-written", names=listed(later)))
    if idle := [each.name for each in players if not each.fide_id]:
        notes.append(
            Message(
                "Written without a FIDE id, having no game: {names}.", code="written-without-id", names=listed(idle)
            )
        )
    if guessed := [_surname_first(each.name) for each in players if "," not in each.name]:
        sentence = "Check the surnames in: {names}. A name that is stored with a comma is written as it is."
        notes.append(Message(sentence, code="surnames-guessed", names="; ".join(guessed)))
    return notes


def _surname_first(name: str) -> str:
    """The surname begins at the first later word in small letters, as in Jan de Wit, or else it is the last word."""
    words = name.split()
    if "," in name or len(words) < 2:
        return name
    start = next((at for at in range(1, len(words)) if words[at].islower()), len(words) - 1)
    return f"{' '.join(words[start:])}, {' '.join(words[:start])}"
