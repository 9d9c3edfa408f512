"""Runs a fetch: downloads, imports in instalments, shows one bar for both, and gives an account."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

import numpy as np

from index.errors import Problem
from index.fetch.folder import Outcome
from index.fetch.run import Plan, Planner, Step
from index.home import SAMPLE, absolute
from index.indexing.contents.schema import HAS
from index.model import WAITING, Addition, FetchAccount, Mirrors, Progress, Reporter, SourceFile
from index.text.safe import safe_line, shortened
from index.updating.live_index import LiveIndex

# The first instalment is whatever comes first, so that there is a list to read. Each ends with work
# on the whole library, so each is as large as all before it.
LEAST_INSTALMENT = 20_000  # papers
MOST_NAMED = 8
DOWNLOAD_SHARE = 0.4  # of the bar

Add = Callable[[list[Path]], list[Addition]]


class _OneBar(Reporter):
    """Stands in for the library's reporter, so that the imports move the fetch's own bar."""

    def __init__(self, reporter: Reporter, steps: Sequence[Step]) -> None:
        self.downloaded = 0  # steps
        self.imported = 0
        self._reporter = reporter
        self._steps = len(steps)
        sizes = np.cumsum([0, *(step.size for step in steps)])
        self._shares = sizes / sizes[-1]  # of the whole, after each number of steps
        self._fraction = 0.0

    def say(self, message: str) -> None:
        self._reporter.say(message)

    def show(self, progress: Progress) -> None:
        if progress == WAITING:
            self._reporter.show(progress)
            return
        downloaded, imported = self._shares[[self.downloaded, self.imported]].tolist()
        self._move(progress, downloaded, imported + progress.fraction * (downloaded - imported))

    def show_download(self, name: str, done: int, total: int | None) -> None:
        label = f"Downloading {safe_line(name)} · {done / 1e6:.1f} MB"
        if self._steps > 1:
            label += f" · {self.downloaded + 1} of {self._steps}"
        part = min(done / total, 1) if total else 0
        before, after = self._shares[self.downloaded :][:2].tolist()
        downloaded = before + part * (after - before)
        self._move(Progress(label, 0), downloaded, self._shares.item(self.imported))

    def _move(self, progress: Progress, downloaded: float, imported: float) -> None:
        fraction = DOWNLOAD_SHARE * downloaded + (1 - DOWNLOAD_SHARE) * imported
        self._fraction = max(self._fraction, fraction)
        self._reporter.show(progress._replace(fraction=self._fraction))


def fetch(request: str, mirrors: Mirrors, index: LiveIndex, add: Add) -> FetchAccount:
    """Raises where it was asked for one thing and got nothing."""
    planner = Planner(absolute(index.home.data) / "fetched", mirrors, date.today())
    plan = planner.plan(request, index.roots())
    steps = plan.steps
    reporter = index.reporter
    if plan.notice:
        reporter.say(plan.notice)
    seen = index.user.seen
    is_first = seen is not None and not seen.has_begun and list(index.roots()) == [SAMPLE]

    def add_instalment(paths: list[Path]) -> list[Addition]:
        additions = add(paths)
        if is_first:  # A library's first fetch is one import, so none of it is news.
            _clear_from_new({file.path for file in index.papers.manifest.files}, index)
        return additions

    index.reporter = bar = _OneBar(reporter, steps)
    try:
        outcomes, files = _run(steps, bar, add_instalment)
    finally:
        index.reporter = reporter
        reporter.finish()
    old = [outcome for step, outcome in zip(steps, outcomes, strict=True) if not step.is_news]
    _clear_from_new({str(path) for outcome in old for path in outcome.sources}, index)
    if len(steps) == 1 and outcomes[0].failures and not outcomes[0].changed:
        raise Problem("; ".join(outcomes[0].failures))
    return index.with_repair(lambda: _account(request, plan, outcomes, files, index))


def _clear_from_new(paths: set[str], index: LiveIndex) -> None:
    papers = index.papers
    numbers = [file.number for file in papers.manifest.files if file.path in paths]
    if numbers and index.user.seen:
        with suppress(Problem), index.reading():
            index.user.seen.clear(papers, np.isin(papers.sources, numbers))


def _run(steps: Sequence[Step], bar: _OneBar, add: Add) -> tuple[list[Outcome], list[SourceFile]]:
    outcomes: list[Outcome] = []
    files: list[SourceFile] = []
    for step in steps:
        outcomes.append(step.run(partial(bar.show_download, step.name)))
        bar.downloaded += 1
        waiting = outcomes[bar.imported :]
        papers = sum(outcome.papers for outcome in waiting)
        imported = sum(outcome.papers for outcome in outcomes[: bar.imported])
        if step is steps[-1] or papers >= (max(imported, LEAST_INSTALMENT) if files else 1):
            if paths := [path for outcome in waiting for path in outcome.sources]:
                files += [file for addition in add(paths) for file in addition.files]
            bar.imported = bar.downloaded
    return outcomes, files


def _account(
    request: str,
    plan: Plan,
    outcomes: Sequence[Outcome],
    files: Sequence[SourceFile],
    index: LiveIndex,
) -> FetchAccount:
    steps = plan.steps
    changed = {str(path) for outcome in outcomes for path in outcome.changed}
    remarks = [remark for outcome in outcomes for remark in outcome.remarks]
    failures = [file.error for file in files if file.error]
    unpublished = []
    for step, outcome in zip(steps, outcomes, strict=True):
        if outcome.is_unpublished:
            unpublished.append(step.name)
        else:
            failures += [f"{step.name}: {failure}" for failure in outcome.failures]
    if unpublished and not (files and plan.expects_gaps):
        line = f"No host has {shortened(unpublished, MOST_NAMED)}"
        (remarks if files else failures).append(line)

    told = changed | set(map(str, outcomes[0].sources)) if len(steps) == 1 else changed
    new_files = [file for file in files if file.path in told and not file.error]
    summary = _summary(request, outcomes, len(failures), index)
    return FetchAccount(summary, new_files, remarks, failures)


def _summary(request: str, outcomes: Sequence[Outcome], failures: int, index: LiveIndex) -> str:
    facts = []
    if lists := {str(path) for each in outcomes if not each.is_arxiv for path in each.changed}:
        papers = _papers_in(lists, index)
        facts.append(papers if request else f"{papers} in the lists that changed")
    if from_arxiv := sum(each.papers for each in outcomes if each.is_arxiv):
        facts.append(f"{from_arxiv:,} new from arXiv")
    facts = facts or ["nothing new"]
    unchanged = sum(bool(each.sources) and not each.changed for each in outcomes)
    if unchanged and len(outcomes) > 1:
        state = "were here already" if request else "unchanged"
        facts.append(f"{unchanged} of {len(outcomes)} {state}")
    if failures:
        facts.append(f"{failures} failed")
    action = f"Fetched {request}" if request else "Refreshed"
    return safe_line(f"{action}: {'; '.join(facts)}")


def _papers_in(paths: set[str], index: LiveIndex) -> str:
    """As the library has them, where one list may have made up for another."""
    papers = index.papers
    with index.reading():
        held = papers.held_by(file for file in papers.manifest.files if file.path in paths)
        bare = np.count_nonzero(held & ~papers.snapshot.with_any(HAS, ["abstract"]))
    count = np.count_nonzero(held)
    text = "1 paper" if count == 1 else f"{count:,} papers"
    return f"{text}, {bare:,} without an abstract" if bare else text
