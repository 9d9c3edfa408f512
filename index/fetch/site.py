"""The list that a conference's own site publishes, gathered into one file.

The events come as {"count", "next", "results": [{"id", "name", "abstract", ...}]}. In newer years
they have no abstracts, and a second file maps each event's id to its own.
"""

import json
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from index.fetch.catalogue import Conference
from index.fetch.download import MAX_JSON_BYTES, Absent, Transfer, Unavailable, download_json
from index.fetch.lists import RemoteList

MAX_PAGES = 500

_EVENTS_FILE = "orals-posters.json"
_ABSTRACTS_FILE = "abstracts.json"

_Event = dict[str, object]


class _EventsPage(NamedTuple):
    events: list[_Event]
    total: int | None  # on all the pages, where this one says so
    next_link: str | None


def site_list(base: str, conference: Conference) -> RemoteList:
    url = f"{base}/static/virtual/data/{conference.slug}-{conference.year}-{_EVENTS_FILE}"
    return RemoteList(url, partial(_save, base))


def _save(base: str, url: str, path: Path, transfer: Transfer) -> None:
    """Each page is downloaded to `path`, which in the end holds the whole list."""
    events = _all_events(base, url, path, transfer)
    if bare := [event for event in events if not event.get("abstract")]:
        # Every year has a few events without an abstract, and most have no second file for them.
        is_needed = len(bare) > len(events) / 2
        abstracts = {}
        with suppress(Absent if is_needed else Unavailable):  # Titles are published first.
            abstracts_url = url.removesuffix(_EVENTS_FILE) + _ABSTRACTS_FILE
            abstracts = _download_abstracts(abstracts_url, path, transfer)
        for event in bare:
            if isinstance(abstract := abstracts.get(str(event.get("id"))), str):
                event["abstract"] = abstract
        if abstracts or is_needed:  # The second file may change while the first does not.
            transfer.conditions = {}
    with path.open("w", encoding="ascii") as file:
        json.dump({"count": len(events), "results": events}, file, indent=1)


def _all_events(base: str, first_url: str, scratch: Path, transfer: Transfer) -> list[_Event]:
    events, total, link = _download_page(first_url, scratch, transfer)
    visited = [first_url]
    size = 0
    # A whole list may still carry the link of the paged service that it was made from.
    while link and (total is None or len(events) < total):
        url = _on_mirror(base, visited[-1], link)
        size += scratch.stat().st_size
        if url in visited or len(visited) >= MAX_PAGES or size > MAX_JSON_BYTES:
            raise Unavailable(first_url, "its pages do not end")
        visited.append(url)
        transfer.conditions = {}  # This page may change while the first does not.
        try:
            page = _download_page(url, scratch, Transfer(transfer.progress))
        except Absent as problem:  # The list is there, and is not whole.
            raise Unavailable(url, problem.reason) from None
        events += page.events
        total = total if page.total is None else page.total
        link = page.next_link
    if total is not None and len(events) < total:
        raise Unavailable(first_url, f"lists only {len(events):,} of its {total:,} entries")
    return events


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


def _download_abstracts(url: str, scratch: Path, transfer: Transfer) -> dict[str, object]:
    abstracts = download_json(url, scratch, Transfer(transfer.progress))
    if not isinstance(abstracts, dict):
        raise Unavailable(url, "not a table of abstracts")
    return abstracts
