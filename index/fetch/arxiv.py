"""arXiv's new papers. Its feed holds one day, so they are gathered in a file a day."""

import html
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np

from index.disk.lock import locked
from index.errors import Problem, cause
from index.fetch import download
from index.fetch.download import HostFailure, OnBytes, Refused, Transfer, Unavailable, Unchanged
from index.fetch.folder import (
    Outcome,
    editing_ledger,
    read_ledger,
    records_in,
    staging_folder,
    whole_records,
    write_records,
)
from index.home import make_private
from index.model import Mirrors, Record
from index.model.ids import essence
from index.sources.report import Report

DAYS_FOLDER = "arxiv"
SECONDS_BETWEEN_REQUESTS = 3.0
PAGE_SIZE = 2000  # The feed has no more either, whatever the day had.
MOST_IDS = 100  # in one address
MOST_A_QUERY = 10_000  # however it is paged
# The API goes by when a paper was submitted. Its wait for the announcement is up to four days over
# a weekend, and then as long as moderation takes.
LONGEST_WAIT = timedelta(days=21)
MINUTE = timedelta(minutes=1)
FILES_COMPARED = 5  # with a feed: the latest, for papers that are here already

_FEED = re.compile(r"<(?:rss|feed|rdf:RDF)[\s>].*</(?:rss|feed|rdf:RDF)>", re.DOTALL)
_ITEM = re.compile(r"<(?:item|entry)[\s>]")
_COMPLAINTS = [
    re.compile(r"<title>\s*(Feed error for query[^<]*)"),
    re.compile(r"<id>[^<]*/api/errors\b.*?<summary>([^<]+)", re.DOTALL),
    re.compile(r"<id>[^<]*/api/errors#([^<]+)"),
    re.compile(r"\A\s*([^<\s][^<]*)\Z"),  # plain text
]
_LONGEST_COMPLAINT = 300
_DAY = re.compile(r"<pubDate>(?P<date>[^<]+)<")
_TOTAL = re.compile(r"totalResults[^<>]*>\s*(?P<count>\d{1,9})\s*<")


class _Feed(NamedTuple):
    records: list[Record]
    day: date | None
    total: int | None  # on all the pages of an answer
    conditions: dict[str, str]


class Arxiv:
    """For one request."""

    def __init__(self, folder: Path, mirrors: Mirrors, today: date, progress: OnBytes) -> None:
        self._folder = folder
        self._days_folder = folder / DAYS_FOLDER
        self._todays_file = self._days_folder / f"{today}.jsonl"
        self._mirrors = mirrors
        self._api = f"{mirrors.arxiv_api}/api/query"
        self._today = today
        self._progress = progress
        self._held: set[tuple[str | None, str]] = set()  # the signs of the papers in `_compared`
        self._compared: set[Path] = set()
        self._new = 0  # papers

    def look_up(self, ids: Sequence[str]) -> dict[str, Record | None]:
        """None for an id that it has not given. Nothing is kept."""
        found: dict[str, Record | None] = dict.fromkeys(ids)
        for start in range(0, len(ids), MOST_IDS):
            records = self._with_ids(ids[start : start + MOST_IDS])
            found |= {record.arxiv: record for record in records if record.arxiv}
        return found

    def fetch_papers(self, ids: Sequence[str]) -> Outcome:
        try:
            records = self._with_ids(ids)
        except (HostFailure, Refused):
            raise
        except Unavailable as problem:
            raise Problem(f"arXiv has no paper {', '.join(ids)} ({problem})") from None
        self._keep(records)
        missing = [id for id in ids if id not in {record.arxiv for record in records}]
        return self._outcome(failure=f"arXiv has no paper {', '.join(missing)}" if missing else "")

    def fetch_categories(self, categories: Sequence[str]) -> Outcome:
        ledger = read_ledger(self._folder)
        url = f"{self._mirrors.arxiv}/rss/{'+'.join(categories)}"
        has_copies = self._days_folder.is_dir()
        try:
            feed = self._feed_at(url, ledger.conditions.get(url) if has_copies else None)
        except Unchanged:
            return self._outcome()
        self._keep(feed.records)
        day = feed.day or self._today
        last_whole_day = min(filter(None, map(ledger.arxiv_days.get, categories)), default=day)
        weekdays_missed = np.busday_count(last_whole_day + timedelta(days=1), day)
        if weekdays_missed > 0 or len(feed.records) >= PAGE_SIZE:
            first = datetime.fromisoformat(f"{last_whole_day - LONGEST_WAIT} 00:00")
            last = datetime.fromisoformat(f"{day} 23:59")
            self._compare_with([file for file in self._files() if file.stem >= f"{first:%F}"])
            try:
                self._keep_submitted(categories, first, last)
            except Unavailable as problem:  # The ledger stays, so the next run tries again.
                return self._outcome(f"the days since {last_whole_day} are missing: {problem}")
        with editing_ledger(self._folder) as ledger:
            ledger.conditions[url] = feed.conditions
            ledger.arxiv_days.update(dict.fromkeys(categories, day))
        outcome = self._outcome()
        if not feed.records:
            outcome.remarks.append("arXiv announces nothing on weekends and holidays")
        return outcome

    def _outcome(self, failure: str = "") -> Outcome:
        sources = [self._days_folder] if self._days_folder.is_dir() else []
        changed = [self._todays_file] if self._new else []
        failures = [failure] if failure else []
        return Outcome(sources, changed, self._new, is_arxiv=True, failures=failures)

    def _keep_submitted(self, categories: Sequence[str], first: datetime, last: datetime) -> None:
        """Page by page. A time with more papers than a query yields is asked for in halves."""
        # A whole archive, such as `cs`, is asked for by its subjects.
        terms = [f"cat:{name}" if "." in name else f"cat:{name}*" for name in categories]
        either = terms[0] if len(terms) == 1 else f"%28{'+OR+'.join(terms)}%29"
        span = f"[{first:%Y%m%d%H%M}+TO+{last:%Y%m%d%H%M}]"
        query = f"search_query={either}+AND+submittedDate:{span}"
        start = 0
        seen: set[str | None] = set()
        while True:
            url = f"{self._api}?{query}&start={start}&max_results={PAGE_SIZE}"
            records, _, total, _ = self._feed_at(url)
            if not records and start < (total or 0):
                raise Unavailable(url, f"gave only {start:,} of its {total:,} papers")
            self._keep(records)
            start += len(records)
            if max(total or 0, start) >= MOST_A_QUERY:
                break
            ids = {record.arxiv for record in records}
            is_last = len(ids) < PAGE_SIZE if total is None else start >= total
            if is_last or ids <= seen:
                return
            seen |= ids
        if first == last:
            raise Unavailable(self._mirrors.arxiv_api, "claims too many papers for one minute")
        middle = first + (last - first) // MINUTE // 2 * MINUTE
        self._keep_submitted(categories, first, middle)
        self._keep_submitted(categories, middle + MINUTE, last)

    def _keep(self, records: Sequence[Record]) -> None:
        """Adds the new ones to today's file."""
        self._compare_with(self._files()[-FILES_COMPARED:])
        new = {_sign(record): record for record in records if _sign(record) not in self._held}
        self._held.update(new)
        if new:
            try:
                make_private(self._days_folder)
                write_records(self._todays_file, new.values(), append=True)
            except OSError as error:
                raise Problem(f"{self._days_folder}: cannot save: {cause(error)}") from error
            self._new += len(new)

    def _files(self) -> list[Path]:
        return sorted(self._days_folder.glob("*.jsonl"))

    def _compare_with(self, files: Sequence[Path]) -> None:
        for file in set(files) - self._compared:
            self._held.update(map(_sign, records_in(file)))
            self._compared.add(file)

    def _with_ids(self, ids: Sequence[str]) -> list[Record]:
        url = f"{self._api}?id_list={','.join(ids)}&max_results={len(ids)}"
        return self._feed_at(url).records

    def _feed_at(self, url: str, conditions: dict[str, str] | None = None) -> _Feed:
        """It may be empty, as on a weekend. With `conditions` it may raise `Unchanged`."""
        transfer = Transfer(self._progress, conditions or {}, self._turn, _complaint_in)
        with staging_folder(self._folder) as staging:
            path = staging / "arxiv.xml"
            download.download(url, path, transfer)
            text = path.read_text(encoding="utf-8", errors="replace")
            if not _FEED.search(text):
                raise Unavailable(url, "not a whole feed of papers")
            if complaint := _complaint_in(text):
                raise Refused(url, complaint)
            head, *items = _ITEM.split(text, maxsplit=1)
            records = list(whole_records(url, path, self._progress, Report())) if items else []
        stated = _TOTAL.search(head)
        total = int(stated["count"]) if stated else None
        return _Feed(records, _day_in(text), total, transfer.conditions)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """arXiv wants one connection, and a pause. Other processes go by the stamp's time too."""
        stamp = self._folder.with_name("arxiv.asked")
        with locked(stamp.with_suffix(".lock")):
            since = time.time() - stamp.stat().st_mtime if stamp.exists() else None
            if since is not None and since < SECONDS_BETWEEN_REQUESTS:
                download.pause(SECONDS_BETWEEN_REQUESTS - max(since, 0), self._progress)
            try:
                yield
            finally:
                stamp.touch()


def _complaint_in(body: str) -> str:
    for pattern in _COMPLAINTS:
        if found := pattern.search(body):
            return f"arXiv says: {html.unescape(found[1]).strip()[:_LONGEST_COMPLAINT]}"
    return ""


def _day_in(text: str) -> date | None:
    found = _DAY.search(text)
    try:
        return parsedate_to_datetime(found["date"]).date() if found else None
    except ValueError:
        return None


def _sign(record: Record) -> tuple[str | None, str]:
    return record.arxiv, essence(f"{record.title} {record.abstract}")
