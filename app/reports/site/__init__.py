"""The club's static site."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from app.domain.language import speaking
from app.domain.messages import Message
from app.domain.progress import Progress, no_progress
from app.ledger.public.languages import language_of
from app.ledger.public.view import PublicLedger
from app.ledger.site.content import site_content_of
from app.ledger.transaction.ledger import reading
from app.reports.site.club_pages import club_files
from app.reports.site.event_pages import event_files
from app.reports.site.folder import last_build_in, require_apart, update_folder
from app.reports.site.front_page import front_files
from app.reports.site.list_pages import list_files
from app.reports.site.mirror import Written
from app.reports.site.news_pages import news_files
from app.reports.site.player_pages import player_files
from app.reports.site.renderer import Renderer


class BuiltSite(NamedTuple):
    written: Written
    digests: Mapping[str, str]
    """Each file of the site has its address here, and its bytes at that address in the folder."""
    warnings: list[Message]


def write_site(ledger_path: Path, folder: Path, *, progress: Progress = no_progress) -> BuiltSite:
    """The site's front page is `folder / "index.html"`."""
    require_apart(ledger_path, folder)
    last = last_build_in(folder)
    with reading(ledger_path, progress) as ledger, speaking(language := language_of(ledger)):
        content = site_content_of(PublicLedger(ledger), last.fingerprints)
    with speaking(language):
        renderer = Renderer(content, progress)
        files = chain(
            *(each(renderer) for each in (list_files, player_files, event_files, news_files, front_files, club_files))
        )
        faults = [event.fault for event in content.events if event.fault]
        return BuiltSite(*update_folder(folder, last, files, content, progress), faults)
