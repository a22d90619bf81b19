"""Rule sets side by side."""

from collections.abc import Callable, Iterator

from app.domain.months import month_text, months_in_words
from app.domain.words import counted, listed
from app.ledger.rules.trials import Outcome, Trials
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
    Column("swing", "Swing", "number"),
    Column("mean", "Mean", "number"),
    Column("drift", "Drift", "change"),
    Column("movers", "Would move most", audience="programs"),
)
_KEY = (
    "Brier: the mean squared gap between a game's score and what the month before expected. Lower is better.",
    "Verdict: a close score may be behind the best by luck alone.",
    "Rated and Mean: of the active members, at the end.",
    "Swing: a player's typical change in a month with games.",
    "Drift: how far games, rather than arrivals and departures, have moved the mean.",
)


def trials_report(club: str, trials: Trials) -> Report:
    rows = [_row(outcome) for outcome in trials.outcomes]
    conclusion = " ".join(_conclusion(trials))
    movers = [f"Would move most under {row['rules']}: {row['movers']}." for row in rows if row["movers"]]
    return Report(
        title=f"Rules tried on the {trials.list_name} list",
        club=club,
        subtitle=f"{counted(trials.games, 'game')}, {months_in_words(trials.months)}",
        columns=_COLUMNS,
        rows=rows,
        notes=[conclusion, *movers, *_KEY],
        envelope={
            "list": trials.list_name,
            "from": month_text(trials.months[0]),
            "to": month_text(trials.months[-1]),
            "games": trials.games,
            "games_compared": trials.games_compared,
            "coin_toss": _rounded(trials.coin_toss, _BRIER_PLACES),
            "conclusive": any(outcome.score.verdict == "worse" for outcome in trials.outcomes),
            "conclusion": conclusion,
        },
        rows_key="candidates",
    )


def _row(outcome: Outcome) -> Row:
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
    }


def _movers(outcome: Outcome) -> Iterator[str]:
    if outcome.movers:
        yield listed([f"{each.name} {each.after - each.before:+} to {each.after}" for each in outcome.movers])
    if outcome.losing_their_rating:
        yield f"{listed(outcome.losing_their_rating)} would be unrated"


def _rounded(value: float | None, places: int | None = None) -> float | None:
    return None if value is None else round(value, places)


def _conclusion(trials: Trials) -> Iterator[str]:
    if trials.coin_toss is None:
        yield "There are too few games to tell these rules apart: none is between players whom all of them had rated."
        return
    yield (
        f"A coin toss scores {trials.coin_toss:.{_BRIER_PLACES}f} on the {counted(trials.games_compared, 'game')} "
        "that all of the scored rules predict."
    )
    verdicts = [outcome.score.verdict for outcome in trials.outcomes]
    if trials.games_compared < FEWEST_GAMES_TO_JUDGE:
        yield f"That is too few games to tell these rules apart, which takes {FEWEST_GAMES_TO_JUDGE} at the very least."
    elif set(verdicts) - {None} == {"best"}:
        yield "These rules predict them equally well."
    elif "worse" in verdicts:
        yield f"Best: {_labels(trials, 'best')}."
        if "close" in verdicts:
            yield f"Too close to tell from that on so few games: {_labels(trials, 'close')}."
    elif "best" in verdicts:
        yield "That is too few games to tell these rules apart: the gaps between them could be luck."
    if unscored := [outcome.label for outcome in trials.outcomes if outcome.score.brier is None]:
        yield f"Not scored, for rating too few players: {listed(unscored)}."


def _labels(trials: Trials, verdict: str) -> str:
    return listed([outcome.label for outcome in trials.outcomes if outcome.score.verdict == verdict])
