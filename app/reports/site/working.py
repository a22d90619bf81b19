"""The working behind a member's months, for the page of a year."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from html import escape

from markupsafe import Markup

from app.domain.language import Language, capital, in_force, phrase, tr
from app.domain.lists import list_in_words
from app.domain.months import month_in_words
from app.domain.results import points_text
from app.domain.words import decimal_text
from app.ledger.ratings.explanations import Explanation
from app.ledger.ratings.set_ratings import SetRatings
from app.rating.in_force import Source
from app.rating.rules import Rules
from app.reports.formats.html_table import ENDLESS_WORD, Links, section_html
from app.reports.ratings.arithmetic import SCORE, KNote, change_steps, gap_text, places_for, source_of_expected
from app.reports.ratings.explanation import explanation_section
from app.reports.report import Report
from app.reports.rules.tables import tables_behind
from app.reports.site import addresses

_TITLES = (phrase("Opponent"), phrase("Theirs", context="rating"), phrase("Gap"), phrase("Expected"), SCORE.title)


def working_html(explanations: Sequence[Explanation], links: Links, by_hand: SetRatings, root: str) -> Markup:
    """An ordinary month is told in brief, under one key for the page. Any other is told as by `explain`."""
    if not explanations:
        return Markup()
    rules = explanations[-1].rules
    key = _key(rules)
    parts = [f'<p class="notes">{escape(key)}</p>']
    for each in explanations:
        brief = _in_brief(each) if each.rules is rules or _key(each.rules) == key else None
        told = brief or _in_full(each, links)
        if was_set := by_hand[each.list_name, each.month].get(each.player):
            told = f"<p><b>{escape(tr('By hand: {rating}.', rating=was_set))}</b></p>\n{told}"
        if tables := tables_behind(each):
            anchors = [
                f'<a href="{root}{addresses.RULES}#{anchor}">{escape(name)}</a>' for anchor, name in tables.items()
            ]
            told = f"{told}\n<p class=more>{' · '.join(anchors)}</p>"
        heading = f"{capital(month_in_words(each.month))}, {list_in_words(each.list_name)}"
        parts.append(
            f'<section class=working id="{addresses.working_anchor(each.list_name, each.month)}">'
            f"<h3>{escape(heading)}</h3>\n{told}</section>"
        )
    return Markup("\n".join(parts))


def _key(rules: Rules) -> str:
    if limit := rules.difference_limit:
        gap = tr(
            "Unless its notes say otherwise, Gap is the player's rating less the opponent's, and counts as {limit} at "
            "most, with the real one in brackets.",
            limit=limit,
        )
    else:
        gap = tr("Unless its notes say otherwise, Gap is the player's rating less the opponent's.")
    months = tr("Each month's games lead to the list of the 1st of the next month.")
    return f"{months} {gap} {source_of_expected(rules)}"


def _in_full(explanation: Explanation, links: Links) -> str:
    """A pool that has grown over months follows its sums, folded away, since each month repeats it."""
    section = explanation_section(explanation, why_k=False)._replace(subtitle="")
    if explanation.working.own.rating is not None or not explanation.earlier_pool:
        return section_html(section, links)
    pool = next(block for block in section.blocks if isinstance(block, Report))
    rest = section._replace(blocks=[block for block in section.blocks if block is not pool])
    summary = escape(tr("The games behind these sums: {games}", games=len(pool.rows)))
    games = section_html(section._replace(blocks=[pool]), links)
    return f"{section_html(rest, links)}\n<details><summary>{summary}</summary>\n{games}</details>"


@lru_cache(maxsize=8)
def _head(language: Language) -> str:
    titles = "".join(f"<th>{escape(str(title))}" for title in _TITLES)
    return f'<table class="report brief"><thead><tr>{titles}<tbody>'


@lru_cache(maxsize=4096)
def _name_cell(name: str) -> str:
    return ("<td class=endless>" if ENDLESS_WORD.search(name) else "<td>") + escape(name)


def _in_brief(explanation: Explanation) -> str | None:
    """`_in_brief` gives None unless every game counted in the usual way, at the ratings on that month's list."""
    working, rules = explanation.working, explanation.rules
    before, change = working.before, working.change
    if not (change and before and before.figure) or explanation.starting_rating is not None:
        return None
    rows, half_points, rating, places = [], 0, before.figure, places_for(rules)
    for game, line in explanation.games:
        if line is None or line.left_out or game.basis != explanation.month or line.own.rating != rating:
            return None
        theirs, gap, expected = line.opponent.rating, line.difference, line.expected
        if line.opponent.source is not Source.LIST or theirs is None or gap is None or expected is None:
            return None
        if rules.difference_limit and abs(gap) > rules.difference_limit:
            return None
        half_points += line.half_points
        rows.append(
            f"<tr>{_name_cell(explanation.names.player(game.opponent_of(explanation.player)))}<td>{theirs}"
            f"<td>{gap_text(gap, rating - theirs)}<td>{decimal_text(expected, places, padded=True)}"
            f"<td>{points_text(line.half_points)}\n"
        )
    steps = change_steps(rules, rating, Fraction(half_points, 2), change, KNote.NOTHING)
    sums = escape("\n".join(steps))
    opening = (
        tr("Rating at the start: {rating}.", rating=rating)
        if before.rating
        else tr("Figure at the start: {figure}.", figure=rating)
    )
    return f"<p>{escape(opening)}</p>\n{_head(in_force())}\n{''.join(rows)}</table>\n<p class=steps>{sums}</p>"
