"""Turns the words after `fetch` into steps, each of which may fail without ending the others."""

import re
from collections.abc import Callable, Collection
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from index.errors import Problem
from index.fetch.arxiv import DAYS_FOLDER, Arxiv
from index.fetch.catalogue import CLASSICS, SIZE_OF_ALL, Conference, Host, in_effect, whole_field
from index.fetch.download import OnBytes, Unavailable
from index.fetch.folder import Outcome, read_ledger
from index.fetch.hosts import Hosts
from index.fetch.lists import fetch_url
from index.fetch.names import conference_of, copy_of, slug_of
from index.model import Mirrors
from index.sources.normalize.tracks import track_in
from index.text.identifiers import arxiv_id_in
from index.text.safe import safe_line

YEARS = range(1901, 2100)

_CONFERENCES = re.compile(
    r"(?P<venue>.+?)[\s_-]*(?P<first>[0-9]{4})(?:\s*(?:\.{2,3}|[-–])\s*(?P<last>[0-9]{4}))?"
)
_CATEGORY = re.compile(r"(?P<archive>[a-z-]+)(?:\.(?P<subject>[a-z-]+))?", re.IGNORECASE)
_ADVICE = (
    "give a venue and a year, such as `iclr 2026` or `iclr 2020..2026`; `all`; "
    "`arxiv cs.LG`; an arXiv id; or a web address"
)


class Step(NamedTuple):
    name: str
    fetch: Callable[[OnBytes], Outcome]
    size: float = 1  # roughly, against the other steps
    is_news: bool = True

    def run(self, progress: OnBytes) -> Outcome:
        try:
            return self.fetch(progress)
        except Unavailable as problem:
            return Outcome(failures=[str(problem)])


class Plan(NamedTuple):
    steps: list[Step]
    notice: str = ""  # for before it starts
    expects_gaps: bool = False  # Then a year that no host has is not worth a word.


class Planner:
    def __init__(self, folder: Path, mirrors: Mirrors, today: date) -> None:
        mirrors = in_effect(mirrors)
        self._folder = folder
        self._year = today.year
        self._hosts = Hosts(folder, mirrors)
        self._arxiv = partial(Arxiv, folder, mirrors, today)

    def plan(self, text: str, added: Collection[Path]) -> Plan:
        """`added` is the paths that the library holds."""
        text = text.strip()
        if not text:
            return Plan(self._refreshing([path for path in added if path.parent == self._folder]))
        return self._whole_field() if text.lower() == "all" else Plan(self._steps(text))

    def _whole_field(self) -> Plan:
        steps = []
        has_begun = False
        for conference in whole_field(self._year):
            hosts = [host for host, is_likely in conference.hosts(self._year).items() if is_likely]
            has_begun |= any(copy_of(host, conference, self._folder).exists() for host in hosts)
            step = self._conference(conference, hosts, again=False)
            size = conference.likely_size(self._year)
            steps.append(step._replace(size=size, is_news=conference.year == self._year))
        outlook = "Going on with what is missing" if has_begun else "If you stop it, it can resume"
        return Plan(steps, f"All of it is {SIZE_OF_ALL}. {outlook}.", expects_gaps=True)

    def _steps(self, text: str) -> list[Step]:
        words = text.split()
        names_arxiv = words[0].lower() == "arxiv"
        after_arxiv = words[1:] if names_arxiv else words
        ids = list(dict.fromkeys(map(_arxiv_id, after_arxiv)))
        if ids and all(ids):
            return [self._at_arxiv(Arxiv.fetch_papers, ids)]
        if names_arxiv:
            categories = _categories(after_arxiv) or list(read_ledger(self._folder).arxiv_days)
            if not categories:
                raise Problem("name arXiv's categories, as in `fetch arxiv cs.LG cs.CL`")
            return [self._at_arxiv(Arxiv.fetch_categories, categories)]
        if "://" in text:
            if len(words) > 1 and words[-1].isdecimal():
                raise Problem("a web address takes no year")
            return [self._address(text)]
        conferences, is_range = _conferences(text)
        return [
            self._conference(conference, list(conference.hosts(self._year)), again=not is_range)
            for conference in conferences
        ]

    def _refreshing(self, copies: list[Path]) -> list[Step]:
        """What has been removed from the library is not fetched again."""
        ledger = read_ledger(self._folder)
        steps = []
        days_folder = self._folder / DAYS_FOLDER
        if ledger.arxiv_days and (days_folder in copies or not days_folder.exists()):
            steps.append(self._at_arxiv(Arxiv.fetch_categories, list(ledger.arxiv_days)))
        for each in dict.fromkeys(filter(None, map(conference_of, copies))):
            steps.append(self._conference(each, self._hosts_to_refresh(each, copies), again=True))
        for copy in copies:
            if copy.name in ledger.addresses:
                steps.append(self._address(ledger.addresses[copy.name]))
        if not steps:
            raise Problem("nothing has been fetched yet; try `paperpane fetch iclr 2026`, or `all`")
        return steps

    def _hosts_to_refresh(self, conference: Conference, copies: list[Path]) -> list[Host]:
        """Also those that have not been asked yet, since they may know the decisions."""
        hosts = []
        for host, is_likely in conference.hosts(self._year).items():
            copy = copy_of(host, conference, self._folder)
            if copy in copies or (is_likely and not copy.exists()):
                hosts.append(host)
        return hosts

    def _conference(self, conference: Conference, hosts: list[Host], *, again: bool) -> Step:
        return Step(str(conference), partial(self._hosts.fetch, conference, hosts, again=again))

    def _address(self, url: str) -> Step:
        return Step(url, partial(fetch_url, url, self._folder))

    def _at_arxiv(self, fetch: Callable[[Arxiv, list[str]], Outcome], names: list[str]) -> Step:
        name = f"arXiv {' '.join(names)}"
        return Step(name, lambda progress: fetch(self._arxiv(progress), names))


def _arxiv_id(word: str) -> str:
    """Empty unless the word is one, or its page at arXiv."""
    is_elsewhere = "://" in word and not re.match(r"https?://(?:www\.)?arxiv\.org/", word)
    return "" if is_elsewhere else arxiv_id_in(word) or ""


def _categories(words: list[str]) -> list[str]:
    """As arXiv spells them, which it insists on: `cs.LG`, but `cond-mat.soft`."""
    if not words:
        return []
    categories = []
    for word in re.split(r"[\s+,]+", " ".join(words).strip(",+")):
        found = _CATEGORY.fullmatch(word)
        if not found:
            message = f"'{word}' is no category of arXiv's, such as cs.LG or stat.ML"
            raise Problem(safe_line(message))
        subject = found["subject"] or ""
        subject = subject.upper() if len(subject) == 2 else subject.lower()
        categories.append(f"{found['archive'].lower()}.{subject}".rstrip("."))
    return list(dict.fromkeys(categories))


def _conferences(text: str) -> tuple[list[Conference], bool]:
    """The latest first, and whether they were given as a range of years."""
    if text.lower() == CLASSICS:
        return [Conference(CLASSICS, None)], False
    found = _CONFERENCES.fullmatch(text)
    if not found:
        raise Problem(safe_line(f"{text}: {_ADVICE}"))
    slug = slug_of(found["venue"])
    if track_in(found["venue"]) == "Workshop":
        slug += "w"  # as ML Anthology calls them
    first, last = sorted(int(year or found["first"]) for year in (found["first"], found["last"]))
    for year in (first, last):
        if year not in YEARS:
            raise Problem(f"{year} is not a year, such as 2026")
    return [Conference(slug, year) for year in range(last, first - 1, -1)], bool(found["last"])
