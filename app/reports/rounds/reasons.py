"""Why two players were paired, in a few words."""

from collections.abc import Mapping

from app.domain.language import phrase, tr
from app.domain.points import score_text
from app.domain.results import FULL_BYE, HALF_BYE, PAIRING_BYE
from app.domain.words import listed, with_semicolons
from app.ledger.rounds.records import Bye, Round
from app.pairing.records import ColourRule, Ground, Reason

NAMED_AT_MOST = 3

_COLOURS = {
    ColourRule.BOTH_DUE: phrase("each has the colour due"),
    ColourRule.STRONGER_CLAIM: phrase("colours by the stronger claim"),
    ColourRule.ALTERNATION: phrase("colours turn from when they last differed"),
    ColourRule.HIGHER_PLAYER: phrase("the higher player has the colour due"),
    ColourRule.FIRST_COLOUR: phrase("colours by the first lot"),
    ColourRule.FEWER_WHITES: phrase("White has had White less"),
    ColourRule.BLACK_LAST: phrase("White had Black last"),
    ColourRule.LOWER_PLACE: phrase("the lower has White"),
}


def reason_in_words(reason: Reason | None, names: Mapping[int, str]) -> str:
    """The words are empty for a board that was not paired here."""
    if reason is None:
        return ""
    parts = [_ground(reason)]
    # One who has been merged away or has left the event since has no name here.
    if passed_over := [names[each] for each in reason.passed_over if each in names]:
        parts.append(tr("passed over, as met lately: {names}", names=listed(passed_over, NAMED_AT_MOST)))
    if reason.repeat:
        parts.append(tr("a repeat that could not be avoided"))
    if reason.colour_rule:
        parts.append(_COLOURS[reason.colour_rule])
    return with_semicolons(parts)


def bye_in_words(held: Round, bye: Bye) -> str:
    if bye.result == PAIRING_BYE:
        return tr("bye")
    if bye.result == FULL_BYE:
        return tr("club duty") if held.system.rewards_duty else tr("full-point bye")
    if bye.result == HALF_BYE:
        return tr("half-point bye")
    return tr("free", context="has no game this round") if held.system.pairs_all_at_once else tr("absent")


def reason_for_bye(held: Round, bye: Bye) -> str:
    if bye.result != PAIRING_BYE or not any(board.reason for board in held.boards):
        return ""
    if any(board.reason and board.reason.ground == Ground.BY_HAND for board in held.boards):
        return ""
    if held.system.eliminates:
        return tr("No opponent in the bracket")
    if all(board.reason and board.reason.ground == Ground.SCORES for board in held.boards):
        return tr("The odd player, from the lowest score that the rules allow")
    return tr("The odd player: the lowest of those with the fewest byes")


def _ground(reason: Reason) -> str:
    white, black = reason.white, reason.black
    match reason.ground:
        case Ground.SCORES if white == black:
            return tr("Both on a score of {score}", score=score_text(white or 0))
        case Ground.SCORES:
            higher, lower = map(score_text, sorted((white or 0, black or 0), reverse=True))
            return tr(
                "Scores {higher} and {lower}, as no opponent on the same score was left", higher=higher, lower=lower
            )
        case Ground.PLACES:
            return tr("Places {white} and {black}", white=white, black=black)
        case Ground.FIGURES:
            return tr("Near in strength")
        case Ground.SEEDS:
            return tr("Seeds {white} and {black}", white=white, black=black)
        case Ground.BERGER:
            return tr("Berger table: {white} against {black}", white=white, black=black)
        case Ground.REPLAY:
            return tr("A replay of their draw, with colours reversed")
        case Ground.BY_HAND:
            return tr("Changed by the organiser")
