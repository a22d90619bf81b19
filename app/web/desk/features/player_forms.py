"""Adding, editing, merging and erasing players."""

from collections.abc import Callable

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.lists import CLASSICAL, LISTS
from app.domain.player_fields import PLAYER_FIELDS
from app.domain.players import MEMBER, MEMBERSHIPS
from app.ledger.players.duplicates import possible_duplicates
from app.ledger.players.erasure import erase_player
from app.ledger.players.merge import merge_players, unmerge_player
from app.ledger.players.name_removal import Choices
from app.ledger.players.steps import add_player, edit_player
from app.ledger.ratings.starting_ratings import set_rating
from app.ledger.safety.erased_names import question_about_backups
from app.ledger.transaction.change import Change
from app.web.desk.pages import player_names, render
from app.web.desk.state import desk, viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("player_forms", __name__, url_prefix="/players")


@routes.route("/new", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    def step(change: Change) -> int:
        return add_player(
            change,
            forms.required(forms.text("name"), "name", "Give the player's name."),
            membership=forms.choice("membership", MEMBERSHIPS) or MEMBER,
            ratings={list_name: forms.number(list_name) or 0 for list_name in LISTS},
            games=forms.number("games"),
            from_month=forms.month("from"),
            namesake=forms.ticked("namesake"),
            **{key: value for key, (_, value) in forms.declared(PLAYER_FIELDS.values()).items()},
        ).id

    return carry_out(step, lambda: render("player_new.html", fields=PLAYER_FIELDS.values()), _their_page)


@routes.route("/<int:id>/edit", methods=["GET", "POST"])
def edit(id: int) -> ResponseReturnValue:
    return _on_the_edit_page(id, lambda change: _save(change, id, forms.number("rating")))


@routes.route("/<int:id>/rate", methods=["GET", "POST"])
def rate(id: int) -> ResponseReturnValue:
    def step(change: Change) -> None:
        _save(change, id, forms.required(forms.number("rating"), "rating", "Give the rating."))

    return _on_the_edit_page(id, step)


@routes.post("/<int:id>/erase")
def erase(id: int) -> ResponseReturnValue:
    def sent(prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): text for name, text in request.form.items() if name.startswith(prefix)}

    choices = Choices(sent("leave-"), sent("reword-"))
    return carry_out(
        lambda change: erase_player(change, id, choices),
        lambda: _edit_page(id),
        lambda _: url_for("backups.replace") if question_about_backups(desk().ledger) else _their_page(id),
        previewing=lambda preview, texts: render("erase.html", preview=preview, texts=texts),
    )


@routes.route("/merge", methods=["GET", "POST"])
def merge() -> ResponseReturnValue:
    def step(change: Change) -> None:
        duplicate = forms.required(forms.player("duplicate"), "duplicate", "Name the entry that is too many.")
        kept = forms.required(forms.player("keep"), "keep", "Name the entry to keep.")
        merge_players(change, change.roster.find(duplicate).id, change.roster.find(kept).id)

    return carry_out(step, _merge_page, lambda _: url_for(".merge"))


@routes.post("/<int:id>/unmerge")
def unmerge(id: int) -> ResponseReturnValue:
    return carry_out(lambda change: unmerge_player(change, id), _merge_page, lambda _: url_for(".merge"))


def _save(change: Change, id: int, rating: int | None) -> None:
    edits = forms.edits(
        name=("name", forms.text("name") or ""),
        **forms.declared(PLAYER_FIELDS.values()),
        membership=("membership", forms.choice("membership", MEMBERSHIPS)),
    )
    if edits or rating is None:
        edit_player(change, id, namesake=forms.ticked("namesake"), **edits)
    if rating is not None:
        list_name = forms.list_name() or CLASSICAL
        set_rating(change, change.roster.with_id(id).id, rating, list_name, forms.number("games"), forms.month("from"))


def _their_page(id: int) -> str:
    return url_for("players.player", id=id)


def _on_the_edit_page(id: int, step: Callable[[Change], None]) -> ResponseReturnValue:
    return carry_out(step, lambda: _edit_page(id), lambda _: _their_page(id))


def _edit_page(id: int) -> str:
    with viewing() as ledger:
        player = ledger.roster.with_id(id)
    values = {each.field: getattr(player, key) for key, each in PLAYER_FIELDS.items()}
    values |= {"name": player.name, "membership": player.membership}
    return render("player_edit.html", player=player, fields=PLAYER_FIELDS.values(), values=values)


def _merge_page() -> str:
    with viewing() as ledger:
        roster, names = ledger.roster, player_names(ledger)
        pairs = possible_duplicates(ledger)
        merged = [(each, roster[each.merged_into]) for each in roster.records.values() if each.merged_into]
    return render("merge.html", names=names, pairs=pairs, merged=merged)
