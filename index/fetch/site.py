"""The list that a conference's own site publishes, gathered into one file.

The events come as {"count", "next", "results": [{"id", "name", "abstract", ...}]}. In newer years
they have no abstracts, and a second file maps each event's id to its own.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from index.fetch.download import MAX_JSON_BYTES, Transfer, download_json
from index.fetch.failures import Unavailable

MAX_PAGES = 500

_EVENTS_FILE = "orals-posters.json"
_ABSTRACTS_FILE = "abstracts.json"

_Event = dict[str, object]


@dataclass(frozen=True, slots=True)
class _EventsPage:
    events: list[_Event]
    total: int | None = None
    """How many events all the pages hold, where this one says so."""
    next_link: str | None = None


def events_address(base: str, slug: str, year: int) -> str:
    return f"{base}/static/virtual/data/{slug}-{year}-{_EVENTS_FILE}"


def download_site_list(base: str, url: str, path: Path, transfer: Transfer) -> None:
    """Each page is downloaded to `path`, which in the end holds the whole list."""
    events = _all_events(base, url, path, transfer)
    bare = [event for event in events if not event.get("abstract")]
    if bare:
        # Every year has a few events without an abstract, and most have no second file for them.
        is_needed = len(bare) > len(events) / 2
        abstracts_url = url.removesuffix(_EVENTS_FILE) + _ABSTRACTS_FILE
        abstracts = _download_abstracts(abstracts_url, path, Transfer(transfer.progress), is_needed)
        _fill_in(bare, abstracts)
        if abstracts or is_needed:  # The second file may change while the first does not.
            transfer.conditions = {}
    with path.open("w", encoding="ascii") as file:
        json.dump({"count": len(events), "results": events}, file, indent=1)


def _fill_in(events: list[_Event], abstracts: dict[str, object]) -> None:
    for event in events:
        event_id = str(event.get("id"))
        abstract = abstracts.get(event_id)
        if isinstance(abstract, str):
            event["abstract"] = abstract


def _all_events(base: str, first_url: str, scratch: Path, transfer: Transfer) -> list[_Event]:
    events: list[_Event] = []
    visited: set[str] = set()
    total = None
    size = 0
    url = first_url
    while True:
        download_page = _download_later_page if visited else _download_page
        page = download_page(url, scratch, transfer)
        visited.add(url)
        events += page.events
        size += scratch.stat().st_size
        if page.total is not None:
            total = page.total
        # A whole list may still carry the link of the paged service that it was made from.
        is_whole = total is not None and len(events) >= total
        if is_whole or not page.next_link:
            break
        url = _on_mirror(base, url, page.next_link)
        if url in visited or len(visited) >= MAX_PAGES or size > MAX_JSON_BYTES:
            raise Unavailable(first_url, "its pages do not end")
    if total is not None and len(events) < total:
        raise Unavailable(first_url, f"lists only {len(events):,} of its {total:,} entries")
    return events


def _download_later_page(url: str, scratch: Path, transfer: Transfer) -> _EventsPage:
    transfer.conditions = {}  # It may change while the first page does not.
    try:
        return _download_page(url, scratch, Transfer(transfer.progress))
    except Unavailable as problem:
        problem.status = None  # The list is there, and is not whole.
        raise


def _download_page(url: str, scratch: Path, transfer: Transfer) -> _EventsPage:
    page = download_json(url, scratch, transfer)
    if not isinstance(page, dict):  # A bare list of events.
        page = {"results": page}
    results = page.get("results")
    if not isinstance(results, list):
        raise Unavailable(url, "not a list of papers")
    count = page.get("count")
    link = page.get("next")
    return _EventsPage(
        events=[event for event in results if isinstance(event, dict)],
        total=count if isinstance(count, int) else None,
        # An empty page is the last, whatever it links to.
        next_link=str(link) if link and results else None,
    )


def _on_mirror(base: str, page_url: str, link: str) -> str:
    """The link, moved under our base.

    The sites link to their next page by plain http, and a mirror's copy still names the site.
    """
    try:
        mirror = urlsplit(base)
        target = urlsplit(urljoin(page_url, link))
    except ValueError:
        raise Unavailable(page_url, "the link to its next page is not a valid address") from None
    path = target.path
    if target.netloc != mirror.netloc:
        path = f"{mirror.path}/{path.lstrip('/')}"
    return mirror._replace(path=path, query=target.query).geturl()


def _download_abstracts(
    url: str, scratch: Path, transfer: Transfer, is_needed: bool
) -> dict[str, object]:
    try:
        abstracts = download_json(url, scratch, transfer)
        if not isinstance(abstracts, dict):
            raise Unavailable(url, "not a table of abstracts")
    except Unavailable as problem:
        if problem.is_absent or not is_needed:  # Titles are published first.
            return {}
        raise
    return abstracts
