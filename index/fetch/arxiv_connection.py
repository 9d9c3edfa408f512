"""Asks arXiv as it wants to be asked: on one connection, and once in three seconds."""

import html
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from index.disk.lock import locked
from index.fetch import download
from index.fetch.download import OnBytes, Transfer
from index.fetch.failures import Unavailable
from index.fetch.staging import cancellable, staging_folder, whole_records
from index.model import Record
from index.sources.report import Report

SECONDS_BETWEEN_REQUESTS = 3.0

_FEED = re.compile(r"<(?:rss|feed|rdf:RDF)[\s>].*</(?:rss|feed|rdf:RDF)>", re.DOTALL)
_ITEM = re.compile(r"<(?:item|entry)[\s>]")
_COMPLAINTS = [
    re.compile(r"<title>\s*(Feed error for query[^<]*)"),
    re.compile(r"<id>[^<]*/api/errors\b.*?<summary>([^<]+)", re.DOTALL),
    re.compile(r"<id>[^<]*/api/errors#([^<]+)"),
]
_LONGEST_COMPLAINT = 300
_DAY = re.compile(r"<pubDate>(?P<date>[^<]+)<")
_TOTAL = re.compile(r"totalResults[^<>]*>\s*(?P<count>\d{1,9})\s*<")


class Feed(NamedTuple):
    records: list[Record]
    day: date | None
    total: int | None  # on all the pages of an answer
    conditions: dict[str, str]


class Connection:
    def __init__(self, folder: Path, progress: OnBytes) -> None:
        self._folder = folder
        self._progress = cancellable(progress)

    def feed_at(self, url: str, conditions: dict[str, str] | None = None) -> Feed:
        """It may be empty, as on a weekend. With `conditions` it may raise `Unchanged`."""
        transfer = Transfer(self._progress, conditions or {}, self._turn, _complaint_in_refusal)
        with staging_folder(self._folder) as staging:
            path = staging / "arxiv.xml"
            download.download(url, path, transfer)
            text = path.read_text(encoding="utf-8", errors="replace")
            if not _FEED.search(text):
                raise Unavailable(url, "not a whole feed of papers")
            head = _ITEM.split(text, maxsplit=1)[0]
            if complaint := _complaint_in(text):
                raise Unavailable(url, complaint, HTTPStatus.BAD_REQUEST)
            records = (
                list(whole_records(url, path, self._progress, Report())) if head != text else []
            )
        total = _TOTAL.search(head)
        return Feed(
            records, _day_in(text), int(total["count"]) if total else None, transfer.conditions
        )

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Other processes take turns too, and go by the time of the stamp."""
        stamp = self._folder.with_name("arxiv.asked")
        with locked(stamp.with_suffix(".lock")):
            since = time.time() - stamp.stat().st_mtime if stamp.exists() else None
            if since is not None and since < SECONDS_BETWEEN_REQUESTS:
                download.pause(SECONDS_BETWEEN_REQUESTS - max(since, 0), self._progress)
            try:
                yield
            finally:
                stamp.touch()


def _complaint_in(feed: str) -> str:
    for pattern in _COMPLAINTS:
        if found := pattern.search(feed):
            return _quoted(html.unescape(found[1]))
    return ""


def _complaint_in_refusal(body: bytes) -> str:
    text = body.decode(errors="replace").strip()
    is_plain = text and "<" not in text
    return _quoted(text) if is_plain else _complaint_in(text)


def _quoted(complaint: str) -> str:
    return f"arXiv says: {complaint.strip()[:_LONGEST_COMPLAINT]}"


def _day_in(text: str) -> date | None:
    found = _DAY.search(text)
    try:
        return parsedate_to_datetime(found["date"]).date() if found else None
    except ValueError:
        return None
