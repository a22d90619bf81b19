"""Who gets in. Every request passes here before the application, the ledger or its own body is looked at."""

from collections.abc import Callable, Iterable
from html import escape
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Response

from app.domain.language import Language, in_force, speaking, tr
from app.web.hall import limits
from app.web.hall.limits import Allowance
from app.web.hall.opening import Opening
from app.web.shared.serving import security_headers

ROLE = "clubledger.role"
HEADERS = security_headers(referrer="no-referrer") | {"Cache-Control": "no-store"}


def not_found() -> Response:
    """The answer is the same for a wrong secret as for a wrong page, so that it tells nothing."""
    return _bare(404, tr("There is no such page. If you are at the club, scan tonight's code again."))


class Gate:
    def __init__(
        self, application: WSGIApplication, current: Callable[[], Opening | None], language: Callable[[], Language]
    ) -> None:
        self._application, self._current, self._language = application, current, language
        self._requests = Allowance(limits.REQUESTS_OF_ONE, limits.REQUESTS_OF_ALL)
        self._writes = Allowance(limits.WRITES_OF_ONE, limits.WRITES_OF_ALL)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with speaking(self._language()):
            return self._answer(environ, start_response)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        secret, _, page = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        opening = self._current()
        role = opening.role_of(secret) if opening else None
        if role is None:
            return not_found()(environ, start_response)
        phone, is_write = environ.get("REMOTE_ADDR", ""), environ["REQUEST_METHOD"] == "POST"
        if not self._requests.take(phone) or (is_write and not self._writes.take(phone)):
            refusal = _bare(
                429,
                tr("The hall is too busy to take this. Wait a few seconds, then try again.")
                if is_write
                else tr("The hall is too busy to show this. Wait a few seconds, then try again."),
            )
            refusal.headers["Retry-After"] = "5"
            return refusal(environ, start_response)
        inside = {"SCRIPT_NAME": f"/{secret}", "PATH_INFO": f"/{page}", ROLE: role}
        return self._application(environ | inside, start_response)


def _bare(status: int, sentence: str) -> Response:
    head = f'<!doctype html><html lang="{in_force().tag}"><meta name="viewport" content="width=device-width">'
    title = tr("Sorry")
    return Response(
        f"{head}<title>{escape(title, False)}</title><p>{escape(sentence, False)}</p>",
        status,
        HEADERS,
        mimetype="text/html",
    )
