"""Fetches a conference from each host that has it. The library joins the lists."""

from collections import Counter
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from index.fetch.catalogue import Conference, Host
from index.fetch.download import OnBytes
from index.fetch.failures import Unavailable
from index.fetch.hosts import copy_of, list_at
from index.fetch.lists import Copy, fetch_list
from index.model import Mirrors

MOST_FAILURES_IN_A_ROW = 4  # Then a host is left alone, or each list would wait for its timeout.


class Asking(Enum):
    EVERY_HOST = auto()
    HOSTS_WITHOUT_A_COPY = auto()
    UNTIL_THERE_IS_A_COPY = auto()
    HOSTS_WITH_A_COPY = auto()


class Answers(NamedTuple):
    copies: list[Copy]
    problems: list[Unavailable]


class Conferences:
    """For one run."""

    def __init__(self, folder: Path, mirrors: Mirrors) -> None:
        self._folder = folder
        self._mirrors = mirrors
        self._failures_in_a_row: Counter[str] = Counter()

    def fetch(self, conference: Conference, asking: Asking, progress: OnBytes) -> Answers:
        hosts = conference.venue.hosts
        held = [host for host in hosts if copy_of(host, conference, self._folder).exists()]
        answers = Answers([], [])
        if asking in (Asking.HOSTS_WITHOUT_A_COPY, Asking.UNTIL_THERE_IS_A_COPY):
            answers.copies.extend(Copy(copy_of(host, conference, self._folder)) for host in held)
            hosts = tuple(host for host in hosts if host not in held)
        for host in held if asking is Asking.HOSTS_WITH_A_COPY else hosts:
            if asking is Asking.UNTIL_THERE_IS_A_COPY and answers.copies:
                break
            try:
                answers.copies.append(self._from(host, conference, progress))
            except Unavailable as problem:
                answers.problems.append(problem)
        return answers

    def _from(self, host: Host, conference: Conference, progress: OnBytes) -> Copy:
        remote = list_at(host, conference, self._mirrors)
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
