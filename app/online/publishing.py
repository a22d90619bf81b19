"""Building the site and making the destination equal to it.

As with a step, a question ends the attempt, and the edge tries again with a yes. So no connection waits for a person.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from app.domain.actors import Actor
from app.domain.errors import Refusal
from app.domain.messages import Message, Words, items
from app.domain.progress import Progress, no_progress
from app.domain.publicity import choice_in_words
from app.domain.remedies import Blank, Field, Fill
from app.ledger.maintenance.demo import CLUB_NAME
from app.ledger.maintenance.home import made, sample_ledger
from app.ledger.perform import Approval, perform
from app.ledger.public.choices import members_not_covered, publicity_of
from app.ledger.site import destination as destinations
from app.ledger.site.destination import Destination, SiteState, site_state
from app.ledger.transaction.ledger import Ledger, reading
from app.online import passwords
from app.online.addresses import Address, Way, parse_address, parse_web, usual_web
from app.online.hosts import Login
from app.reports.site import BuiltSite, write_site
from app.reports.site.folder import folder_at, require_apart
from app.reports.site.manifest import Manifest
from app.reports.site.mirror import Place, Plan, Written, follow, manifest_at, plan_for

_MODULES = {Way.SFTP: "app.online.ssh", Way.FTPS: "app.online.ftps", Way.GIT: "app.online.git"}
_CHOICES_SHOWN = ("short_names", "official_ratings", "search_engines")


@dataclass(frozen=True)
class Request:
    """Whatever is left out is as it was last time."""

    to: str | None = None
    web: str | None = None
    host_key: str | None = None
    password: str | None = field(default=None, repr=False)
    """This one was typed just now."""
    yes: bool = False
    dry_run: bool = False
    actor: Actor = Actor.TERMINAL


class Outcome(NamedTuple):
    destination: Destination
    messages: list[Words]
    warnings: list[Message]
    question: Message | None
    """If there is a question, nothing was sent."""


def publish(ledger_path: Path, request: Request, progress: Progress = no_progress) -> Outcome:
    with reading(ledger_path) as ledger:
        state = site_state(ledger, ledger_path)
        address, destination = _destination(request, state)
        sending = destinations.sending(ledger, ledger_path, destination)
        preview, doubts = _what_will_be_public(ledger, destination), _doubts(ledger, ledger_path, state, destination)
    is_first = not (state and state.is_allowed and state.destination.address == destination.address)
    login = Login(address, request.password or passwords.known_password(address), destination.host_key, progress)
    progress("Connecting", 0, 0)
    with _alone(ledger_path), _opened(ledger_path, login) as place:
        last = manifest_at(place)
        if last.digests and last.ledger != sending.mark:
            doubts.append(_another_site(last, destination))
        site, plan = _planned(ledger_path, place, last, progress)
        must_ask = is_first or bool(doubts)
        if request.dry_run or (must_ask and not request.yes):
            question = None if request.dry_run else Message("Publish it?", code="publish-site")
            return Outcome(destination, [*preview, _to_do(plan.counts)], [*doubts, *site.warnings], question)
        if state is None or destination != state.destination:
            approval = Approval(actor=request.actor)
            perform(ledger_path, lambda change: destinations.choose_destination(change, destination), approval)
            with reading(ledger_path) as ledger:
                sending = destinations.sending(ledger, ledger_path, destination)
            site, plan = _planned(ledger_path, place, last, progress)
        told = [*(preview if is_first else ()), *_keep(address, request.password)]
        destinations.note_sending(ledger_path, sending, finished=False)
        final = Manifest({page: [digest] for page, digest in site.digests.items()}, ledger=sending.mark)
        if plan.changed or plan.stale or final != last:
            pages = destinations.pages_folder(ledger_path)
            follow(plan, place, lambda page: (pages / page).read_bytes(), final, progress)
            if push := getattr(place, "push", None):
                push()
        destinations.note_sending(ledger_path, sending, finished=True)
    where = _where_to_read(address, destination, is_first=is_first)
    return Outcome(destination, [*told, _done(plan.counts), *where], [*doubts, *site.warnings], None)


def clear_away(ledger_path: Path, destination: Destination) -> None:
    """This is for a destination that the ledger has forgotten."""
    destinations.drop_pages(ledger_path)
    passwords.forget_password(parse_address(destination.address))


def _destination(request: Request, state: SiteState | None) -> tuple[Address, Destination]:
    if request.to is None and state is None:
        raise Refusal(
            "Say where the site is to go, with {to}. It is remembered.",
            code="no-destination",
            to=Fill(Field.TO, Blank.ADDRESS),
        )
    stored = state.destination if state else Destination("")
    address = parse_address(stored.address if request.to is None else request.to)
    former = parse_address(stored.address) if state else None
    is_same_server = former is not None and former.server == address.server
    web = parse_web(request.web) if request.web else stored.web if address == former else usual_web(address)
    return address, Destination(address.text, web, request.host_key or (stored.host_key if is_same_server else None))


@contextmanager
def _alone(ledger_path: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(made(destinations.site_folder(ledger_path)) / "lock", timeout=0))
        except Timeout:
            raise Refusal("The site is being published already. Wait for that.", code="publishing-already") from None
        yield


def _opened(ledger_path: Path, login: Login) -> AbstractContextManager[Place]:
    """Each way's library is loaded only when it is used."""
    if login.address.way != Way.FOLDER:
        host: AbstractContextManager[Place] = import_module(_MODULES[login.address.way]).opened(login)
        return host
    folder = Path(login.address.path)
    require_apart(ledger_path, folder)
    if not folder.parent.is_dir():
        raise Refusal(
            "There is no folder {folder}. Connect its drive, or name another.",
            Field.TO,
            code="no-such-folder",
            folder=folder.parent,
        )
    return folder_at(folder)


def _planned(ledger_path: Path, place: Place, last: Manifest, progress: Progress) -> tuple[BuiltSite, Plan]:
    site = write_site(ledger_path, destinations.pages_folder(ledger_path), progress=progress)
    return site, plan_for(place, last.digests, site.digests)


def _what_will_be_public(ledger: Ledger, destination: Destination) -> list[Words]:
    choices, not_covered = publicity_of(ledger)._asdict(), members_not_covered(ledger)
    lines: list[Words] = [choice_in_words(name, choices[name]) for name in _CHOICES_SHOWN]
    return [
        Message(
            "The site of {club} goes to {address}. Anybody can read the members' names, ratings and games there, "
            "and the names of their opponents. Birth years, ids and private notes stay here.{choices}",
            code="what-will-be-public",
            club=ledger.name,
            address=destination.address,
            choices=items([*lines, *([not_covered] if not_covered else [])]),
        )
    ]


def _doubts(ledger: Ledger, ledger_path: Path, state: SiteState | None, destination: Destination) -> list[Message]:
    doubts = []
    if ledger.name == CLUB_NAME or ledger_path.resolve() == sample_ledger().resolve():
        doubts.append(Message("This is the sample club, whose members are invented.", code="publishing-the-sample"))
    if state and state.destination.address != destination.address:
        doubts.append(destinations.left_behind(state.destination.address))
    elif state and not state.is_allowed:
        doubts.append(
            Message(
                "This ledger was restored, copied or moved since it last published. If it is an older copy, the site "
                "loses its newer results, and may show a name that was erased since.",
                code="publishing-a-copy",
            )
        )
    return doubts


def _another_site(last: Manifest, destination: Destination) -> Message:
    if last.ledger is None:
        sentence = "{address} holds a site that clubledger built and somebody put there by hand. It is replaced."
        return Message(sentence, code="site-put-by-hand", address=destination.address)
    sentence = "{address} holds the site of another ledger. It is replaced."
    return Message(sentence, code="another-ledgers-site", address=destination.address)


def _keep(address: Address, typed: str | None) -> list[Message]:
    if not typed or not address.host:
        return []
    if passwords.keep_password(address, typed):
        return [Message("The password is kept in this computer's keyring.", code="password-kept")]
    return [Message("This computer has no keyring, so the password will be asked for again.", code="password-not-kept")]


def _to_do(counts: Written) -> Message:
    return Message(
        "The connection works. Files to send: {changed:,} of {files:,}. Files to remove: {removed:,}.",
        code="site-to-send",
        **counts._asdict(),
    )


def _done(counts: Written) -> Message:
    return Message(
        "The site is up to date. Files sent: {changed:,} of {files:,}. Files removed: {removed:,}.",
        code="site-published",
        **counts._asdict(),
    )


def _where_to_read(address: Address, destination: Destination, *, is_first: bool) -> Iterator[Message]:
    if destination.web:
        yield Message("Members read it at {web}", code="site-address", web=destination.web)
    if is_first and usual_web(address):
        yield Message(
            "If it is not there in a few minutes, open the repository's Settings, then Pages, and choose the branch "
            "gh-pages.",
            code="switch-pages-on",
        )
