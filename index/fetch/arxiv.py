"""arXiv's new papers. Its feed holds one day, so they are gathered in a file a day."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from index.errors import Problem, cause
from index.fetch.arxiv_connection import Connection, Feed
from index.fetch.download import OnBytes
from index.fetch.failures import Unavailable, Unchanged
from index.fetch.ledger import editing_ledger, read_ledger
from index.fetch.record_file import append_records, records_in
from index.home import make_private
from index.model import Mirrors, Record
from index.model.ids import essence

PAGE_SIZE = 2000  # The feed has no more either, whatever the day had.
MOST_IDS = 100  # in one address
MOST_A_QUERY = 10_000  # however it is paged
# The API goes by when a paper was submitted. Its wait for the announcement is up to four days over
# a weekend, and then as long as moderation takes.
LONGEST_WAIT = timedelta(days=21)
MINUTE = timedelta(minutes=1)
FILES_COMPARED = 5  # with a feed: the latest, for papers that are here already
SATURDAY = 5


_Sign = tuple[str | None, str]


class Gathered(NamedTuple):
    papers: int  # that are new
    remark: str = ""
    failure: str = ""


class Arxiv:
    def __init__(self, folder: Path, mirrors: Mirrors, today: date, progress: OnBytes) -> None:
        self.days_folder = folder / "arxiv"
        self.todays_file = self.days_folder / f"{today}.jsonl"
        self._folder = folder
        self._mirrors = mirrors
        self._today = today
        self._connection = Connection(folder, progress)
        self._held: set[_Sign] = set()
        self._compared: set[Path] = set()

    def fetch_papers(self, ids: Sequence[str]) -> Gathered:
        try:
            records = self._with_ids(ids)
        except Unavailable as problem:
            if problem.is_of_host or problem.status:
                raise
            raise Problem(f"arXiv has no paper {', '.join(ids)} ({problem})") from None
        missing = [id for id in ids if id not in {record.arxiv for record in records}]
        failure = f"arXiv has no paper {', '.join(missing)}" if missing else ""
        return Gathered(self._keep(records), failure=failure)

    def look_up(self, ids: Sequence[str]) -> dict[str, Record | None]:
        """None for an id that it has not given. Nothing is kept."""
        found: dict[str, Record | None] = dict.fromkeys(ids)
        for start in range(0, len(ids), MOST_IDS):
            records = self._with_ids(ids[start : start + MOST_IDS])
            found |= {record.arxiv: record for record in records if record.arxiv}
        return found

    def _with_ids(self, ids: Sequence[str]) -> list[Record]:
        url = f"{self._mirrors.arxiv_api}/api/query?id_list={','.join(ids)}&max_results={len(ids)}"
        return self._connection.feed_at(url).records

    def fetch_categories(self, categories: Sequence[str]) -> Gathered:
        ledger = read_ledger(self._folder)
        url = f"{self._mirrors.arxiv}/rss/{'+'.join(categories)}"
        days = [day for category in categories if (day := ledger.arxiv_days.get(category))]
        has_copies = self.days_folder.is_dir()
        try:
            feed = self._connection.feed_at(url, ledger.conditions.get(url) if has_copies else None)
        except Unchanged:
            return Gathered(0)
        papers = self._keep(feed.records)
        day = feed.day or self._today
        last_whole_day = min(days, default=day)
        try:
            if _has_weekday_between(last_whole_day, day) or len(feed.records) >= PAGE_SIZE:
                first = datetime.combine(last_whole_day - LONGEST_WAIT, time.min)
                last = datetime.combine(day, time(23, 59))
                self._compare_with([file for file in self._files() if file.stem >= f"{first:%F}"])
                for records in self._submitted(categories, first, last):
                    papers += self._keep(records)
        except Unavailable as problem:  # The ledger stays as it is, so the next run tries again.
            return Gathered(
                papers, failure=f"the days since {last_whole_day} are missing: {problem}"
            )
        self._note(url, feed, categories, day)
        is_empty = not feed.records
        return Gathered(papers, "arXiv announces nothing on weekends and holidays" * is_empty)

    def _note(self, url: str, feed: Feed, categories: Sequence[str], day: date) -> None:
        with editing_ledger(self._folder) as ledger:
            ledger.conditions[url] = feed.conditions
            ledger.arxiv_days.update(dict.fromkeys(categories, day))

    def _submitted(
        self, categories: Sequence[str], first: datetime, last: datetime
    ) -> Iterator[list[Record]]:
        """Page by page. A time with more papers than a query yields is asked for in halves."""
        # A whole archive, such as `cs`, is asked for by its subjects.
        terms = [f"cat:{name}" + "*" * ("." not in name) for name in categories]
        either = terms[0] if len(terms) == 1 else f"%28{'+OR+'.join(terms)}%29"
        span = f"[{first:%Y%m%d%H%M}+TO+{last:%Y%m%d%H%M}]"
        given = 0
        for page in self._pages(f"search_query={either}+AND+submittedDate:{span}"):
            yield page.records
            given += len(page.records)
            if max(page.total or 0, given) < MOST_A_QUERY:
                continue
            if first == last:
                raise Unavailable(self._mirrors.arxiv_api, "claims too many papers for one minute")
            middle = first + (last - first) // MINUTE // 2 * MINUTE
            yield from self._submitted(categories, first, middle)
            yield from self._submitted(categories, middle + MINUTE, last)
            return

    def _pages(self, query: str) -> Iterator[Feed]:
        start = 0
        seen: set[str | None] = set()
        while True:
            url = (
                f"{self._mirrors.arxiv_api}/api/query?{query}&start={start}&max_results={PAGE_SIZE}"
            )
            page = self._connection.feed_at(url)
            ids = {record.arxiv for record in page.records}
            if not page.records and start < (page.total or 0):
                raise Unavailable(url, f"gave only {start:,} of its {page.total:,} papers")
            yield page
            start += len(page.records)
            is_last = start >= page.total if page.total is not None else len(ids) < PAGE_SIZE
            if is_last or ids <= seen:
                return
            seen |= ids

    def _files(self) -> list[Path]:
        return sorted(self.days_folder.glob("*.jsonl"))

    def _compare_with(self, files: Sequence[Path]) -> None:
        for file in set(files) - self._compared:
            self._held.update(map(_sign, records_in(file)))
            self._compared.add(file)

    def _keep(self, records: Sequence[Record]) -> int:
        """Adds the new ones to today's file, and counts them."""
        self._compare_with(self._files()[-FILES_COMPARED:])
        new = {_sign(record): record for record in records if _sign(record) not in self._held}
        self._held.update(new)
        if new:
            try:
                make_private(self.days_folder)
                append_records(self.todays_file, new.values())
            except OSError as error:
                raise Problem(f"{self.days_folder}: cannot save: {cause(error)}") from error
        return len(new)


def _sign(record: Record) -> _Sign:
    return record.arxiv, essence(f"{record.title} {record.abstract}")


def _has_weekday_between(first: date, last: date) -> bool:
    between = (first + timedelta(days) for days in range(1, (last - first).days))
    return any(day.weekday() < SATURDAY for day in between)
