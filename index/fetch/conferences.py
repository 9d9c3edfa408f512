"""Fetches a conference from each host that has it. The library joins the lists."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from index.fetch.catalogue import WITH_REJECTED_PAPERS, Conference, Host
from index.fetch.download import OnBytes
from index.fetch.failures import Unavailable
from index.fetch.hosts import Hosts, copy_of
from index.fetch.lists import Copy, fetch_list
from index.model import Mirrors

MOST_FAILURES_IN_A_ROW = 4  # Then a host is left alone, or each list would wait for its timeout.

_NEEDS_DECISIONS = "holds rejected papers, and is not taken without Paper Copilot's"


class Answers(NamedTuple):
    copies: list[Copy]
    problems: list[Unavailable]


class Conferences:
    """For one run."""

    def __init__(self, folder: Path, mirrors: Mirrors) -> None:
        self._folder = folder
        self._hosts = Hosts(mirrors)
        self._failures_in_a_row: Counter[str] = Counter()

    def fetch(
        self, conference: Conference, hosts: Sequence[Host], progress: OnBytes, *, again: bool
    ) -> Answers:
        """Unless `again`, a host of which there is a copy is not asked."""
        answers = Answers([], [])
        if conference in WITH_REJECTED_PAPERS:
            hosts = hosts[::-1]
        for host in hosts:
            copy = copy_of(host, conference, self._folder)
            if copy.exists() and not again:
                answers.copies.append(Copy(copy))
            elif self._would_mislead(host, conference):
                answers.problems.append(Unavailable("ML Anthology's list", _NEEDS_DECISIONS))
            else:
                try:
                    answers.copies.append(self._from(host, conference, progress))
                except Unavailable as problem:
                    answers.problems.append(problem)
        return answers

    def _would_mislead(self, host: Host, conference: Conference) -> bool:
        needs_decisions = host is Host.MLANTHOLOGY and conference in WITH_REJECTED_PAPERS
        return needs_decisions and not copy_of(Host.PAPERCOPILOT, conference, self._folder).exists()

    def _from(self, host: Host, conference: Conference, progress: OnBytes) -> Copy:
        remote = self._hosts.list_at(host, conference)
        name = conference.slug if host is Host.SITE else host
        if self._failures_in_a_row[name] >= MOST_FAILURES_IN_A_ROW:
            raise Unavailable(remote.url, "not asked, as its host keeps failing")
        target = copy_of(host, conference, self._folder)
        failures = self._failures_in_a_row.pop(name, 0)
        try:
            return fetch_list(remote, target, progress, is_conference=True)
        except Unavailable as problem:
            if problem.is_of_host:
                self._failures_in_a_row[name] = failures + 1
            raise
