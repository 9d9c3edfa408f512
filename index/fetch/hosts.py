"""Where each host has a conference's list. All of them are fetched, and the library joins them."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from index.fetch.catalogue import CLASSICS, Conference, Host
from index.fetch.download import (
    Absent,
    HostFailure,
    InLargeFileStorage,
    OnBytes,
    Transfer,
    Unavailable,
    download,
    download_json,
)
from index.fetch.folder import Outcome
from index.fetch.lists import RemoteList, fetch_list, files_of
from index.fetch.names import LEGACY_ENDING, copy_of
from index.fetch.site import site_list
from index.model import Mirrors
from index.sources.entry import Unusable
from index.sources.textfile import open_text

MOST_FAILURES_IN_A_ROW = 4  # Then a host is left alone, or each list would wait for its timeout.

# ML Anthology's lists of these hold rejected papers too, and only Paper Copilot's say which.
_WITH_REJECTED_PAPERS = (Conference("iclr", 2020),)
_FIRST_YEAR_OF_LONG_IDS = 2020  # in the ACL Anthology, where each venue had a letter before
_LETTERS = {
    "acl": "P", "emnlp": "D", "naacl": "N", "eacl": "E", "coling": "C", "tacl": "Q",
    "conll": "K", "lrec": "L", "semeval": "S", "ijcnlp": "I", "cl": "J",
}  # fmt: skip
# Each is a file at ML Anthology, which lists no folders.
_CLASSICS = """
    alammar2018misc-illustrated asimov1942misc-runaround barlow1961misc-possible
    bayes1763misc-essay bellman1957misc-dynamic bender2021misc-dangers
    bostrom2014misc-superintelligence brooks1991misc-intelligence cover1991misc-elements
    cybenko1989misc-approximation dempster1977misc-maximum dreyfus1965misc-alchemy
    fukushima1980misc-neocognitron hebb1949misc-organization hinton2006misc-fast
    holland1975misc-adaptation hopfield1982misc-neural hubel1962misc-receptive
    jaynes1957misc-information kaplan2020misc-scaling karpathy2015misc-unreasonable
    kolmogorov1965misc-three lecun1998misc-gradientbased lighthill1973misc-artificial
    mccarthy1955misc-proposal mcculloch1943misc-logical mikolov2013misc-efficient
    minsky1961misc-steps minsky1969misc-perceptrons neal1996misc-bayesian
    olah2015misc-understanding pearl1988misc-probabilistic rissanen1978misc-modeling
    robbins1951misc-stochastic rosenblatt1958misc-perceptron rumelhart1986misc-learning
    samuel1959misc-some schmidhuber1991misc-curious schmidhuber1997misc-low searle1980misc-minds
    selfridge1959misc-pandemonium shannon1948misc-mathematical solomonoff1964misc-formal
    sutton2019misc-bitter tishby1999misc-information turing1950misc-computing
    valiant1984misc-theory vapnik1971misc-uniform watkins1989misc-learning wolpert1997misc-no
""".split()


class Hosts:
    """For one run."""

    def __init__(self, folder: Path, mirrors: Mirrors) -> None:
        self._folder = folder
        self._mirrors = mirrors
        self._failures_in_a_row: Counter[str] = Counter()
        self._legacy_files: dict[str, bytes] = {}  # by address, as a range of years shares one

    def fetch(
        self, conference: Conference, hosts: Sequence[Host], progress: OnBytes, *, again: bool
    ) -> Outcome:
        """Unless `again`, a host of which there is a copy is not asked."""
        outcome = Outcome()
        problems = []
        for host in reversed(hosts) if conference in _WITH_REJECTED_PAPERS else hosts:
            try:
                own = self._fetch_from(host, conference, progress, again)
            except Unavailable as problem:
                problems.append(problem)
                continue
            outcome.sources += own.sources
            outcome.changed += own.changed
            outcome.papers += own.papers
            outcome.remarks += own.remarks
        faults = [problem for problem in problems if not isinstance(problem, Absent)]
        if not outcome.sources:
            failure = "; ".join(map(str, faults or problems))
            return Outcome(failures=[failure], is_unpublished=not faults)
        outcome.remarks += [f"Did without {fault}" for fault in faults]
        return outcome

    def list_at(self, host: Host, conference: Conference) -> RemoteList:
        mirrors = self._mirrors
        slug, year = conference
        legacy_url = f"{mirrors.mlanthology}/data/legacy/{slug}{LEGACY_ENDING}"
        if slug == CLASSICS:
            return RemoteList(f"{mirrors.mlanthology}/data/misc", _save_classics)
        if year is None:
            return RemoteList(legacy_url)
        match host:
            case Host.MLANTHOLOGY:
                url = f"{mirrors.mlanthology}/data/papers/{slug}-{year}.json.gz"
                if conference.is_in_legacy_file:
                    return RemoteList(url, partial(self._save_early_year, legacy_url, year))
                return RemoteList(url)
            case Host.ANTHOLOGY:
                is_old = year < _FIRST_YEAR_OF_LONG_IDS and slug in _LETTERS
                collection = f"{_LETTERS[slug]}{year % 100:02}" if is_old else f"{year}.{slug}"
                return RemoteList(f"{mirrors.acl}/data/xml/{collection}.xml")
            case Host.SITE:
                return site_list(getattr(mirrors, slug), conference)
            case Host.PAPERCOPILOT:
                name = "nips" if slug == "neurips" else slug
                file = f"/{name}/{name}{year}.json"
                save = partial(_save_large_file, mirrors.papercopilot_lfs + file)
                return RemoteList(mirrors.papercopilot + file, save)

    def _fetch_from(
        self, host: Host, conference: Conference, progress: OnBytes, again: bool
    ) -> Outcome:
        copy = copy_of(host, conference, self._folder)
        if copy.exists() and not again:
            return Outcome(files_of(copy))
        needs_decisions = host is Host.MLANTHOLOGY and conference in _WITH_REJECTED_PAPERS
        if needs_decisions and not copy_of(Host.PAPERCOPILOT, conference, self._folder).exists():
            reason = "holds rejected papers, and is not taken without Paper Copilot's"
            raise Unavailable("ML Anthology's list", reason)
        remote = self.list_at(host, conference)
        name = conference.slug if host is Host.SITE else host
        if self._failures_in_a_row[name] >= MOST_FAILURES_IN_A_ROW:
            raise Unavailable(remote.url, "not asked, as its host keeps failing")
        failures = self._failures_in_a_row.pop(name, 0)
        try:
            return fetch_list(remote, copy, progress, is_conference=True)
        except HostFailure:
            self._failures_in_a_row[name] = failures + 1
            raise

    def _save_early_year(
        self, legacy_url: str, year: int, url: str, path: Path, transfer: Transfer
    ) -> None:
        """One that has no file of its own is cut from the venue's legacy file."""
        with suppress(Absent):
            download(url, path, transfer)
            return
        transfer.conditions = {}
        if legacy_url in self._legacy_files:
            path.write_bytes(self._legacy_files[legacy_url])
        else:
            download(legacy_url, path, Transfer(transfer.progress))
            self._legacy_files[legacy_url] = path.read_bytes()
        of_year = re.compile(rf'"year":\s*"?{year}\b')
        try:
            with open_text(path) as file:
                lines = [line for line in file.lines() if line and of_year.search(line)]
                if file.damage:
                    raise Unusable(file.damage)
        except Unusable as error:
            raise Unavailable(legacy_url, str(error)) from None
        if not lines:
            raise Absent(legacy_url, f"has no papers of {year}")
        path.write_text("".join(lines), encoding="utf-8")


def _save_large_file(lfs_url: str, url: str, path: Path, transfer: Transfer) -> None:
    try:
        download(url, path, transfer)
    except InLargeFileStorage:  # The pointer changes with the file, so its conditions serve.
        download(lfs_url, path, Transfer(transfer.progress))


def _save_classics(url: str, path: Path, transfer: Transfer) -> None:
    """Gathers those that the host still has in one file."""
    papers = []
    for name in _CLASSICS:
        with suppress(Absent):
            papers.append(download_json(f"{url}/{name}.json", path, Transfer(transfer.progress)))
    if not papers:
        raise Absent(url, "none of them is there")
    path.write_text(json.dumps(papers, indent=1), encoding="ascii")
