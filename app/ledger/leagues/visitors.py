"""The other clubs' players, who are guests with the ratings that their cards give."""

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL
from app.domain.messages import Message
from app.domain.months import month_of
from app.domain.players import GUEST
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Do, Field, Supply
from app.ledger.leagues.queries import get_match, league_event
from app.ledger.log.deeds.leagues import GuestRated
from app.ledger.players.steps import add_player
from app.ledger.ratings.figures import shown_figures
from app.ledger.ratings.starting_ratings import add_starts, make_room_for
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.readers.values.cells import is_default


def card_players_named(
    change: Change, match_id: int, home: str, away: str, *, new: bool = False, rating: int | None = None
) -> tuple[int | None, int | None]:
    """Both are looked up before either is added. The rating is the new guest's, or else the one guest's."""
    names = [None if name.strip() in ("-", "") or is_default(name) else name for name in (home, away)]
    known = [name and change.roster.search(name) for name in names]
    unknown = [at for at, name in enumerate(names) if name and not known[at]]
    if unknown and not new:
        raise change.roster.unknown(
            names[unknown[0]] or "", Message("If this is a visitor, {new}.", new=Supply(Field.NEW))
        )
    guests = unknown or [at for at, player in enumerate(known) if player and player.membership == GUEST]
    if rating is not None and len(guests) != 1:
        sentence = "A card's rating is for the board's one guest. Leave it out, and set a rating with {rate}."
        raise Refusal(sentence, Field.RATING, code="whose-rating", rate=Do(Action.SET_RATING))
    ids = [player.id if player else None for player in known]
    for at in unknown:
        ids[at] = add_visitor(change, match_id, names[at] or "", rating)
    if rating and not unknown:
        rate_visitor(change, match_id, ids[guests[0]] or 0, rating)
    return ids[0], ids[1]


def add_visitor(change: Change, match_id: int, name: str, rating: int | None, *, namesake: bool = False) -> int:
    list_name = league_event(change, get_match(change, match_id).event_id).list_name or CLASSICAL
    return add_player(change, name, membership=GUEST, ratings={list_name: rating or 0}, namesake=namesake).id


def rate_visitor(change: Change, match_id: int, player: int, rating: int) -> None:
    """A guest plays most games elsewhere, so the card's rating applies from its month, or the first open one."""
    stored, record = get_match(change, match_id), change.roster[player]
    list_name = league_event(change, stored.event_id).list_name or CLASSICAL
    month = max(month_of(min(stored.date or change.today, change.today)), change.default_from() or 0)
    if shown_figures(change, [player], list_name, month)[player] == rating:
        return
    if record.membership != GUEST:
        sentence = "{name} is no guest, and keeps the club's rating. Leave the card's rating out."
        raise Refusal(sentence, Field.RATING, code="rating-of-a-member", name=record.name)
    start, _ = make_room_for(change, Start(list_name, player, month, rating, None))
    add_starts(change, [start])
    change.tell(GuestRated(PlayerRef(player), rating))
