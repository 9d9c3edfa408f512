"""The list that a conference's own site publishes, gathered into one file.

The events come as {"count", "next", "results": [{"id", "name", "abstract", ...}]}. In newer years they have no
abstracts, and a second file maps each event's id to its own.
"""

import json
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from index.fetch.download import OnBytes, Unavailable, download

# These files are parsed in memory, so they get a lower limit than those that are only saved.
MAX_JSON_BYTES = 200_000_000
MAX_PAGES = 500

Event = dict[str, Any]


def events_address(base: str, slug: str, year: int) -> str:
    return f"{base}/static/virtual/data/{slug}-{year}-orals-posters.json"


def download_site_list(base: str, url: str, path: Path, progress: OnBytes) -> None:
    events = _all_events(base, url, path, progress)
    bare = [event for event in events if not event.get("abstract")]
    # Every year has a few events without an abstract, and no second file for them.
    if len(bare) > len(events) / 2:
        abstracts = _abstracts(
            url.removesuffix("orals-posters.json") + "abstracts.json", path, progress
        )
        for event in bare:
            if isinstance(abstract := abstracts.get(str(event.get("id"))), str):
                event["abstract"] = abstract
    with path.open("w", encoding="ascii") as file:
        json.dump({"count": len(events), "results": events}, file, indent=1)


def _all_events(base: str, first: str, scratch: Path, progress: OnBytes) -> list[Event]:
    events: list[Event] = []
    seen: set[str] = set()
    url, size, count = first, 0, None
    while True:
        seen.add(url)
        page = _download_json(url, scratch, progress)
        results = page.get("results") if isinstance(page, dict) else page
        if not isinstance(results, list):
            raise Unavailable(url, "not a list of papers")
        events += [event for event in results if isinstance(event, dict)]
        size += scratch.stat().st_size
        paging = page if isinstance(page, dict) else {}
        count = paging["count"] if isinstance(paging.get("count"), int) else count
        # A whole list may still carry the link of the paged service that it was made from.
        if count is not None and len(events) >= count:
            return events
        if not results or not (link := paging.get("next")):
            if count is None:
                return events
            raise Unavailable(first, f"lists only {len(events):,} of its {count:,} entries")
        url = _on_mirror(base, url, str(link))
        if url in seen or len(seen) >= MAX_PAGES or size > MAX_JSON_BYTES:
            raise Unavailable(first, "its pages do not end")


def _on_mirror(base: str, page: str, link: str) -> str:
    """The sites link to their next page by plain http, and a mirror's copy still names the site. Keep to our base."""
    try:
        ours, target = urlsplit(base), urlsplit(urljoin(page, link))
    except ValueError:
        raise Unavailable(page, "the link to its next page is not a valid address") from None
    path = target.path if target.netloc == ours.netloc else f"{ours.path}/{target.path.lstrip('/')}"
    return ours._replace(path=path, query=target.query).geturl()


def _abstracts(url: str, scratch: Path, progress: OnBytes) -> dict[str, Any]:
    try:
        abstracts = _download_json(url, scratch, progress)
    except Unavailable as problem:
        if problem.status == HTTPStatus.NOT_FOUND:  # Titles are published first.
            return {}
        raise
    if not isinstance(abstracts, dict):
        raise Unavailable(url, "not a table of abstracts")
    return abstracts


def _download_json(url: str, scratch: Path, progress: OnBytes) -> Any:
    download(url, scratch, progress, MAX_JSON_BYTES)
    try:
        return json.loads(scratch.read_bytes())
    except (ValueError, RecursionError):
        raise Unavailable(url, "not JSON, or cut off") from None
