"""The settings of the rules in an organiser's words, for a form and for the preview of a change."""

from app.rating.rules import Rules
from app.readers.rules.settings import Setting

TITLES = {
    "curve": "The expected score comes from",
    "difference_limit": "The largest rating gap that counts",
    "unlimited_from": "The classical rating from which any gap counts",
    "mismatch_gap": "The gap from which a master's rapid or blitz game is not rated",
    "mismatch_above": "The rating above which somebody is such a master",
    "k_formula": "K is found by",
    "k_by_peak": "K by the highest rating reached",
    "junior_k": "K for juniors",
    "junior_age": "The age up to which somebody is a junior",
    "junior_until_rating": "The rating that ends the junior K",
    "k_by_games": "K by the number of games",
    "standard_k": "The usual K",
    "k_times_games_limit": "The most that K times a month's games may be",
    "floor": "The floor, under which a player is unrated",
    "keep_figures": "Under the floor a player keeps a figure that goes on moving, and does not start again",
    "lowest_rating": "The lowest that anybody can fall to",
    "established_games": "The games after which a rating is established",
    "newcomer_rating": "The rating at which every newcomer starts",
    "borrow_classical": "A first rapid or blitz rating starts from the classical one",
    "borrow_any_list": "A player who is new to a list starts from their figure on another",
    "first_games": "The games needed for a first rating",
    "first_formula": "A first rating comes from the results and",
    "first_ceiling": "The highest first rating",
    "pool_months": "The months for which games count towards a first rating",
    "disregard_opening_zero": "A newcomer's events before their first half point are left out",
    "assumed_rating": "What an unknown opponent counts as for a newcomer",
    "estimate_opponents": "A newcomer who is an opponent counts at their results so far, or at your estimate",
    "first_needs_score": "A first rating waits for half a point",
    "newcomers_first": "A first rating counts for the opponents in the same month",
}
CHOICES = {
    "table": "FIDE's table",
    "logistic": "the logistic curve",
    "tiers": "age, games and highest rating",
    "uscf": "the American formula",
    "fide": "two imaginary draws against 1800",
    "400": "400 points for each win or loss",
    "estimate": "your estimate or the opponents' average",
}
_SWITCHED_OFF = {
    "keep_figures": "Under the floor a player keeps no figure, and starts again as a newcomer",
    "borrow_classical": "FIDE's rule that rapid and blitz start from the classical rating is dropped",
    "borrow_any_list": "A player who is new to a list no longer starts from their figure on another",
    "disregard_opening_zero": "A newcomer's events before their first half point count too",
    "estimate_opponents": "A newcomer who is an opponent no longer counts at their results so far, or at your estimate",
    "first_needs_score": "A first rating no longer waits for half a point",
    "newcomers_first": "A first rating counts for the opponents only from the next month",
}


def change_in_words(key: str, before: str, after: str) -> str:
    """The values are those of `value_in_words`."""
    if key in _SWITCHED_OFF:
        return f"{TITLES[key] if after == 'yes' else _SWITCHED_OFF[key]}."
    if after in CHOICES.values():
        return f"{TITLES[key]} {after}, in place of {before}."
    return f"{TITLES[key]}: {after} (was {before})."


def value_in_words(setting: Setting, rules: Rules) -> str:
    value = getattr(rules, setting.key)
    if setting.kind == "switch":
        return "yes" if value else "no"
    if value is None or value == ():
        return "none"
    if setting.kind == "tiers":
        tier = "{k} from {bound}" if setting.key == "k_by_peak" else "{k} under {bound}"
        return ", ".join(tier.format(**each._asdict()) for each in value)
    return CHOICES[value] if setting.kind == "choice" else str(value)
