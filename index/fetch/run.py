"""Carries out a request as a row of steps, each of which may fail without ending the others."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from index.errors import Problem
from index.fetch import request as asks
from index.fetch.arxiv import Arxiv, Gathered
from index.fetch.catalogue import SIZE_OF_ALL, Conference, Host
from index.fetch.conferences import Conferences
from index.fetch.download import OnBytes
from index.fetch.failures import Unavailable
from index.fetch.hosts import conference_of, copy_of
from index.fetch.ledger import read_ledger
from index.fetch.lists import Copy, fetch_url
from index.fetch.mirrors import in_effect
from index.model import Mirrors


@dataclass
class Outcome:
    """Of one step."""

    sources: list[Path] = field(default_factory=list)  # for the library to hold
    changed: list[Path] = field(default_factory=list)  # files
    papers: int = 0  # in those; from arXiv, only the new ones
    is_arxiv: bool = False
    remarks: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    is_unpublished: bool = False  # No host has it, and none failed.


class Step(NamedTuple):
    name: str
    run: Callable[[OnBytes], Outcome]
    size: float = 1  # roughly, against the other steps
    is_news: bool = True


class Plan(NamedTuple):
    steps: list[Step]
    notice: str = ""  # for before it starts
    expects_gaps: bool = False  # Then a year that no host has is not worth a word.


class Planner:
    def __init__(self, folder: Path, mirrors: Mirrors, today: date) -> None:
        self._folder = folder
        self._mirrors = in_effect(mirrors)
        self._today = today
        self._conferences = Conferences(folder, self._mirrors)

    def plan(self, text: str, added: Collection[Path]) -> Plan:
        """`added` is the paths that the library holds."""
        request = asks.parse_request(text, self._today.year)
        if not isinstance(request, asks.WholeField):
            return Plan(self._steps(request, added))
        steps = []
        has_begun = False
        for conference in request.conferences:
            hosts = conference.likely_hosts(self._today.year)
            has_begun |= any(copy_of(host, conference, self._folder).exists() for host in hosts)
            step = self._conference(conference, hosts, again=False)
            size = conference.likely_size(self._today.year)
            steps.append(step._replace(size=size, is_news=conference.year == self._today.year))
        outlook = "Going on with what is missing" if has_begun else "If you stop it, it can resume"
        return Plan(steps, f"All of it is {SIZE_OF_ALL}. {outlook}.", expects_gaps=True)

    def _steps(self, request: asks.SmallRequest, added: Collection[Path]) -> list[Step]:
        match request:
            case asks.OneConference(conference):
                return [self._conference(conference, conference.possible_hosts(), again=True)]
            case asks.Years(years):
                return [
                    self._conference(each, each.possible_hosts(), again=False) for each in years
                ]
            case asks.Address(url):
                return [self._address(url)]
            case asks.ArxivCategories(categories):
                categories = categories or list(read_ledger(self._folder).arxiv_days)
                if not categories:
                    raise Problem("name arXiv's categories, as in `fetch arxiv cs.LG cs.CL`")
                return [self._arxiv_categories(categories)]
            case asks.ArxivPapers(ids):
                return [
                    Step(
                        f"arXiv {' '.join(ids)}", partial(self._from_arxiv, Arxiv.fetch_papers, ids)
                    )
                ]
            case asks.Refresh():
                return self._refreshing([path for path in added if path.parent == self._folder])

    def _refreshing(self, copies: list[Path]) -> list[Step]:
        """What has been removed from the library is not fetched again."""
        ledger = read_ledger(self._folder)
        conferences = dict.fromkeys(filter(None, map(conference_of, copies)))
        steps = [
            self._conference(each, self._hosts_to_refresh(each, copies), again=True)
            for each in conferences
        ]
        steps += [
            self._address(ledger.addresses[path.name])
            for path in copies
            if path.name in ledger.addresses
        ]
        days_folder = self._folder / "arxiv"
        if ledger.arxiv_days and (days_folder in copies or not days_folder.exists()):
            steps.insert(0, self._arxiv_categories(list(ledger.arxiv_days)))
        if not steps:
            raise Problem("nothing has been fetched yet; try `paperpane fetch iclr 2026`, or `all`")
        return steps

    def _hosts_to_refresh(self, conference: Conference, copies: list[Path]) -> list[Host]:
        """Also those that have not been asked yet, since they may know the decisions."""
        likely = conference.likely_hosts(self._today.year)
        hosts = []
        for host in conference.possible_hosts():
            copy = copy_of(host, conference, self._folder)
            if copy in copies or (not copy.exists() and host in likely):
                hosts.append(host)
        return hosts

    def _conference(self, conference: Conference, hosts: list[Host], *, again: bool) -> Step:
        def run(progress: OnBytes) -> Outcome:
            copies, problems = self._conferences.fetch(conference, hosts, progress, again=again)
            outcome = _outcome_of(copies)
            faults = [problem for problem in problems if not problem.is_absent]
            if not copies:
                outcome.is_unpublished = not faults
                outcome.failures.append("; ".join(map(str, faults or problems)))
            else:
                outcome.remarks += [f"Did without {fault}" for fault in faults]
            return outcome

        return Step(str(conference), run)

    def _address(self, url: str) -> Step:
        def run(progress: OnBytes) -> Outcome:
            try:
                return _outcome_of([fetch_url(url, self._folder, progress)])
            except Unavailable as problem:
                return Outcome(failures=[str(problem)])

        return Step(url, run)

    def _arxiv_categories(self, categories: list[str]) -> Step:
        run = partial(self._from_arxiv, Arxiv.fetch_categories, categories)
        return Step(f"arXiv {' '.join(categories)}", run)

    def _from_arxiv(
        self, fetch: Callable[[Arxiv, list[str]], Gathered], names: list[str], progress: OnBytes
    ) -> Outcome:
        arxiv = Arxiv(self._folder, self._mirrors, self._today, progress)
        try:
            papers, remark, failure = fetch(arxiv, names)
        except Unavailable as problem:
            return Outcome(failures=[str(problem)])
        return Outcome(
            sources=[arxiv.days_folder] if arxiv.days_folder.is_dir() else [],
            changed=[arxiv.todays_file] if papers else [],
            papers=papers,
            is_arxiv=True,
            remarks=[remark] if remark else [],
            failures=[failure] if failure else [],
        )


def _outcome_of(copies: list[Copy]) -> Outcome:
    outcome = Outcome()
    for copy in copies:
        outcome.sources += copy.paths
        outcome.papers += copy.papers
        if copy.has_changed:
            outcome.changed.append(copy.path)
        if copy.carried_over:
            outcome.remarks.append(
                f"{copy.path.name} now lacks all or part of {copy.carried_over:,} of its papers; "
                f"{copy.paths[-1].name} keeps what is missing"
            )
    return outcome
