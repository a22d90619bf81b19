"""From a form to the ledger: refused with what was typed, previewed and asked, or carried out exactly once."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

from flask import g, redirect, request
from flask.typing import ResponseReturnValue

from app.domain.actors import Actor
from app.domain.errors import LedgerUnavailable, Refusal
from app.domain.messages import Words
from app.domain.names import tidy
from app.domain.remedies import Field
from app.ledger.perform import Approval, perform
from app.ledger.transaction.change import Change, Receipt
from app.reports.ratings.errata import restatement_section
from app.reports.report import Section
from app.web.desk.pages import render
from app.web.desk.state import Done, desk
from app.web.shared import forms

Outcome = TypeVar("Outcome")

RECEIPTS_KEPT = 500


class Preview(NamedTuple):
    receipt: Receipt
    asks_why: bool
    outdated: bool
    """The ledger changed after the preview that was confirmed."""
    unexplained: bool
    """It was confirmed without the reason that it asked for."""

    @property
    def restatement(self) -> Section | None:
        return restatement_section(self.receipt.restatement) if self.receipt.restatement else None


class Told(NamedTuple):
    """A `Told` holds what was done, and the page that is to say so."""

    address: str
    messages: Sequence[Words]
    warnings: Sequence[Words] = ()


def carry_out(
    step: Callable[[Change], Outcome],
    page: Callable[[], str],
    then: Callable[[Outcome], str],
    *,
    previewing: Callable[[Preview, Outcome], str] | None = None,
) -> ResponseReturnValue:
    """`page` draws the form, and `then` gives the address that follows.

    With `previewing`, the step is always previewed, on the page that this draws. A GET goes no further than that.
    """
    if (request.method != "POST" and not previewing) or forms.ticked("back"):
        return page()
    running, key = desk(), _submission()
    # The second click of a double click waits here, and then finds the first one done.
    with running.one_at_a_time:
        if key not in running.done:
            try:
                outcome, result = _attempt(step, always_ask=previewing is not None)
            except Refusal as refusal:
                return refused(refusal, page)
            if isinstance(result, Preview):
                return previewing(result, outcome) if previewing else render("confirm.html", preview=result)
            _note_as_done(key, result, then(outcome))
        return redirect(running.done[key].address, 303)


def do_once(
    action: Callable[[], Told | str], page: Callable[[], str], *, previews: bool = False
) -> ResponseReturnValue:
    """`do_once` is like `carry_out`, for what is done to the ledger's file and not inside it.

    With `previews`, a GET reaches the action too, which gives a page of its own until it is confirmed.
    """
    if request.method != "POST" and not previews:
        return page()
    running, key = desk(), _submission()
    with running.one_at_a_time:
        if key not in running.done:
            try:
                result = action()
            except Refusal as refusal:
                return refused(refusal, page)
            if isinstance(result, str):
                return result
            _note_as_done(
                key, Receipt(0, messages=list(result.messages), warnings=list(result.warnings)), result.address
            )
        return redirect(running.done[key].address, 303)


def _note_as_done(key: str, receipt: Receipt, address: str) -> None:
    done = desk().done
    done[key] = Done(receipt, f"{address}{'&' if urlsplit(address).query else '?'}done={key}")
    if len(done) > RECEIPTS_KEPT:
        del done[next(iter(done))]


def refused(refusal: Refusal, page: Callable[[], str]) -> ResponseReturnValue:
    if isinstance(refusal, LedgerUnavailable):
        raise refusal
    g.refusal = refusal
    return page(), 422


def _submission() -> str:
    """Each drawing of a form has its own `once`, so the same game typed anew is not taken for a double click."""
    sent = (request.method, request.path, sorted(request.form.items(multi=True)))
    return hashlib.sha256(ascii(sent).encode()).hexdigest()[:24]


def _attempt(step: Callable[[Change], Outcome], *, always_ask: bool) -> tuple[Outcome, Receipt | Preview]:
    previewed = forms.number("previewed") if request.method == "POST" else None
    confirmed, reason = previewed is not None, tidy(request.form.get("reason", "")) or None
    unexplained = confirmed and "reason" in request.form and not reason
    dry_run = unexplained or (always_ask and not confirmed) or forms.ticked("reread")
    approval = Approval(
        confirmed, previewed, dry_run, reason, Actor.DESK, request.form.get("note"), forms.ticked("publish-reason")
    )
    asks_why = "reason" in request.form
    try:
        outcome, receipt = perform(desk().ledger, step, approval)
    except Refusal as refusal:
        if reason or Field.REASON not in refusal.fields:
            raise
        # Who moves is shown first, and the reason asked for under it.
        outcome, receipt = perform(desk().ledger, step, replace(approval, dry_run=True, reason="not given yet"))
        asks_why = True
        receipt.erratum = receipt.erratum and receipt.erratum._replace(reason=None)
    if receipt.committed:
        return outcome, receipt
    restates = receipt.restatement is not None and bool(receipt.restatement.revised or receipt.restatement.added)
    return outcome, Preview(receipt, asks_why or restates, confirmed and previewed != receipt.version, unexplained)
