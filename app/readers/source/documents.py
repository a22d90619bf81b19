"""A file as the tables that it may hold, whatever its container."""

import re
from collections.abc import Iterator
from dataclasses import replace

from app.domain.limits import MAX_PAGE_BYTES, MAX_PROSE_BYTES
from app.domain.progress import Progress
from app.readers.faults import SHEET, file_fault, quoted
from app.readers.records import ReadOptions
from app.readers.source.aligned import looks_aligned, split_text
from app.readers.source.delimited import delimited_sheets
from app.readers.source.file import Source
from app.readers.source.sheets import Document, Form, Line
from app.readers.source.text import Text

_MARKUP = re.compile(r"\s*<(?:!doctype|!--|\?xml|\?php|[a-z][a-z0-9]*[\s>])", re.IGNORECASE)
_PAGE_TAG = re.compile(r"<(?:!doctype html|html|body|table|tr|pre|p|div|br|li)[\s>/]", re.IGNORECASE)
_TABLE_TAG = re.compile(r"^\s*<(?:table|html)[\s>]", re.IGNORECASE | re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^ *\|? *:?-+:? *\|[ :|-]*$", re.MULTILINE)
_WIKI_TABLE = re.compile(r"^\{\|", re.MULTILINE)
_MAIL = re.compile(r"[A-Za-z-]+: .*\n(?:.+\n){0,300}?(?:MIME-Version|Content-Type): ", re.IGNORECASE)


def documents(file: Source | Text, options: ReadOptions, progress: Progress) -> Iterator[Document]:
    """`documents` gives each way to take the file, the likeliest first.

    Plain text may be delimited, or laid out for the eye.
    """
    if isinstance(file, Source):
        from app.readers.source.workbooks import read_workbook

        yield read_workbook(file, options.sheet, progress)
        return
    if page := _page(file):
        yield _with_chosen_table(page, options.sheet)
        return
    is_short = file.source.size <= MAX_PROSE_BYTES
    is_aligned = is_short and looks_aligned(file.head())
    if not is_aligned:
        yield Document(file.name, Form.DELIMITED, delimited_sheets(file))
    if is_short:
        yield _with_chosen_table(_plain_page(file.name, file.whole()), options.sheet)
    if is_aligned:
        yield Document(file.name, Form.DELIMITED, delimited_sheets(file))


def has_marked_up_table(head: str) -> bool:
    return "<table" in head.lower() or _MARKDOWN_RULE.search(head) is not None


def _page(text: Text) -> Document | None:
    head, is_markdown = text.head(), text.source.inner_name.endswith((".md", ".markdown"))
    if _MAIL.match(head):
        return _mail(text)
    is_markup = _MARKUP.match(head) is not None
    if not is_markdown and ((is_markup and _PAGE_TAG.search(head)) or _TABLE_TAG.search(head)):
        from app.readers.source.html import as_declared, read_html

        _check_size(text, MAX_PAGE_BYTES, "a web page")
        return read_html(text.name, as_declared(text.source) if text.declares_its_code_page else text.whole())
    if _MARKDOWN_RULE.search(head) or (is_markdown and re.search(r"^ *(?:#|<|[-*] |```)", head, re.MULTILINE)):
        from app.readers.source.markdown import read_markdown

        page = read_markdown(text.name, _whole(text, MAX_PROSE_BYTES, "Markdown"))
        return page if page.sheets or is_markdown else None
    if _WIKI_TABLE.search(head):
        raise file_fault(
            text.name,
            None,
            "This is a wiki's source. Save the page as a browser shows it, and import that.",
            code="wiki-source",
        )
    if head.lstrip().startswith(("<?xml", "{")) or (is_markup and re.match(r"\s*<\w+>\s*<", head)):
        raise file_fault(
            text.name, None, "This is XML or JSON, not a table. Save it as CSV or xlsx.", code="xml-or-json"
        )
    return None


def _mail(text: Text) -> Document:
    """The text is an email, or a web page that a browser saved as one file."""
    import email.policy

    from app.readers.source.html import read_html

    _check_size(text, MAX_PAGE_BYTES, "an email or a web page")
    with text.source.open() as stream:
        try:
            body = email.message_from_binary_file(stream, policy=email.policy.default).get_body(("html", "plain"))
            content = "" if body is None else _content(body.get_payload(decode=True), body.get_content_charset())
        except (LookupError, ValueError, RecursionError) as error:
            raise file_fault(
                text.name, None, "The email is damaged. Copy its results into a text file.", code="email-damaged"
            ) from error
    if body is not None and body.get_content_subtype() == "html":
        return read_html(text.name, content)
    return _plain_page(text.name, content[:MAX_PROSE_BYTES])


def _content(payload: object, charset: str | None) -> str:
    return payload.decode(charset or "utf-8", "surrogateescape") if isinstance(payload, bytes) else ""


def _plain_page(name: str, content: str) -> Document:
    lines = [Line(number, text) for number, text in enumerate(content.split("\n"), 1)]
    return Document(name, Form.PAGE, *split_text(lines))


def _whole(text: Text, limit: int, what: str) -> str:
    _check_size(text, limit, what)
    return text.whole()


def _check_size(text: Text, limit: int, what: str) -> None:
    if text.source.size > limit:
        message = "The file holds more than the limit of {most} MiB for {what}. Save its table as CSV."
        raise file_fault(text.name, None, message, code="file-too-large", most=limit // 1024**2, what=what)


def _with_chosen_table(page: Document, wanted: str | None) -> Document:
    if wanted is None or not page.sheets:
        return page
    numbered = {str(number): sheet for number, sheet in enumerate(page.sheets, 1)}
    if wanted.strip() not in numbered:
        message = "The page has no table {wanted}. Give {sheet} a number from 1 to {count}."
        raise file_fault(
            page.name, None, message, code="no-such-table", wanted=quoted(wanted), sheet=SHEET, count=len(numbered)
        )
    return replace(page, sheets=[numbered[wanted.strip()]])
