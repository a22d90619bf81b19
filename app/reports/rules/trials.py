"""Rule sets side by side."""

from collections.abc import Callable, Iterator

from app.domain.lists import ListName
from app.domain.months import month_in_words, month_text, months_in_words
from app.domain.words import counted, listed
from app.ledger.rules.trials import Outcome, Trials
from app.rating.jumps import LEAST_JUMP, Jump
from app.rating.trial import FEWEST_GAMES_TO_JUDGE
from app.reports.report import Column, Report, Row

_BRIER_PLACES = 4


def _formatted(key: str, spec: str) -> Callable[[Row], str]:
    return lambda row: "" if row[key] is None else format(row[key], spec)


_COLUMNS = (
    Column("rules", "Rules"),
    Column("brier", "Brier", "number", display=_formatted("brier", f".{_BRIER_PLACES}f"), strong=True),
    Column("verdict", "Verdict"),
    Column("predictable", "Games predicted", "number", "programs"),
    Column("members_rated", "Rated", "number", display=_formatted("members_rated", ".0%")),
    Column("without_figure", "No figure", "number", "people"),
    Column("jumps", "Jumps", "number", "people"),
    Column("swing", "Swing", "number"),
    Column("mean", "Mean", "number"),
    Column("drift", "Drift", "change"),
    Column("movers", "Would move most", audience="programs"),
    Column("without_figure", "No figure", "number", "programs"),
    Column("jumps", "Jumps", "number", "programs"),
    Column("largest_jumps", "Largest jumps", audience="programs"),
)
_VERDICTS: dict[str | None, str] = {
    "best": "Predicts best.",
    "close": "Predicts about as well as the best.",
    "worse": "Predicts worse.",
}
_KEY = (
    "Brier: the mean squared gap between a game's score and what the month before expected. Lower is better. "
    "Where the rules have no figure for a player, they get a coin toss.",
    "Verdict: a close score may be behind the best by luck alone.",
    "Rated, No figure and Mean: of the members who are active at the end.",
    f"Jumps: new figures that moved from the player's last one, or from that of another list, by {LEAST_JUMP} more "
    "than their results in between were worth.",
    "Swing: a player's typical change in a month with games.",
    "Drift: how far games, rather than arrivals and departures, have moved the mean.",
)


def trials_report(club: str, trials: Trials) -> Report:
    rows = [_row(outcome, trials.list_name) for outcome in trials.outcomes]
    conclusion = " ".join(_conclusion(trials))
    movers = [f"Would move most under {row['rules']}: {row['movers']}." for row in rows if row["movers"]]
    jumps = [
        f"Largest jumps under {outcome.label}: {row['largest_jumps']}."
        for outcome, row in zip(trials.outcomes, rows, strict=True)
        if row["largest_jumps"] and not outcome.varies_only_k
    ]
    return Report(
        title=f"Rules tried on the {trials.list_name} list",
        club=club,
        subtitle=f"{counted(trials.games, 'game')}, {months_in_words(trials.months)}, "
        f"{counted(trials.active_members, 'active member')}",
        columns=_COLUMNS,
        rows=rows,
        notes=[conclusion, *jumps, *movers, *_KEY],
        envelope={
            "list": trials.list_name,
            "from": month_text(trials.months[0]),
            "to": month_text(trials.months[-1]),
            "games": trials.games,
            "games_compared": trials.games,
            "coin_toss": _rounded(trials.coin_toss, _BRIER_PLACES),
            "conclusive": any(outcome.score.verdict == "worse" for outcome in trials.outcomes),
            "conclusion": conclusion,
            "active_members": trials.active_members,
        },
        rows_key="candidates",
    )


def verdict_in_words(trials: Trials) -> str:
    own = trials.outcomes[0].score.verdict
    if trials.games < FEWEST_GAMES_TO_JUDGE:
        return "There are too few games to tell which rules predict your results best."
    if own == "worse":
        return f"Other rules predict your results better than your own. The best: {_labels(trials, 'best')}."
    return "No other rules predict your results clearly better than your own."


def outcome_in_words(outcome: Outcome) -> str:
    movers = "; ".join(_movers(outcome))
    parts = (_VERDICTS.get(outcome.score.verdict), movers and f"Would move most: {movers}.")
    return " ".join(filter(None, parts))


def _row(outcome: Outcome, list_name: ListName) -> Row:
    return {
        "rules": outcome.label,
        "brier": _rounded(outcome.score.brier, _BRIER_PLACES),
        "verdict": outcome.score.verdict,
        "predictable": outcome.score.predictable,
        "members_rated": _rounded(outcome.members_rated, 2),
        "swing": outcome.swing,
        "mean": _rounded(outcome.mean),
        "drift": None if outcome.swing is None else round(outcome.drift),
        "movers": "; ".join(_movers(outcome)),
        "without_figure": outcome.without_figure,
        "jumps": outcome.jumps,
        "largest_jumps": "; ".join(_jump(name, jump, list_name) for name, jump in outcome.largest_jumps),
    }


def _jump(name: str, jump: Jump, list_name: ListName) -> str:
    before = jump.before if jump.list_before == list_name else f"{jump.list_before} {jump.before}"
    return f"{name} from {before} to {jump.after} in {month_in_words(jump.month)} (results: {jump.explained:+})"


def _movers(outcome: Outcome) -> Iterator[str]:
    if outcome.movers:
        yield listed([f"{each.name} {each.after - each.before:+} to {each.after}" for each in outcome.movers])
    if outcome.losing_their_rating:
        yield f"{listed(outcome.losing_their_rating, 5)} would be unrated"


def _rounded(value: float | None, places: int | None = None) -> float | None:
    return None if value is None else round(value, places)


def _conclusion(trials: Trials) -> Iterator[str]:
    yield f"A coin toss scores {trials.coin_toss:.{_BRIER_PLACES}f} on these {counted(trials.games, 'game')}."
    verdicts = [outcome.score.verdict for outcome in trials.outcomes]
    if trials.games < FEWEST_GAMES_TO_JUDGE:
        yield f"That is too few games to tell these rules apart, which takes {FEWEST_GAMES_TO_JUDGE} at the very least."
    elif set(verdicts) - {None} == {"best"}:
        yield "These rules predict them equally well."
    elif "worse" in verdicts:
        yield f"Best: {_labels(trials, 'best')}."
        if verdicts[0] == "worse":
            yield "Your own rules are behind that by more than luck explains."
        if "close" in verdicts:
            yield f"Too close to tell from that on so few games: {_labels(trials, 'close')}."
    elif "best" in verdicts:
        yield "That is too few games to tell these rules apart: the gaps between them could be luck."


def _labels(trials: Trials, verdict: str) -> str:
    return listed([outcome.label for outcome in trials.outcomes if outcome.score.verdict == verdict])
