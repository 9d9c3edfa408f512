"""Keeps the library current for a reader, which must never wait for an import or a rebuild.

another process, or our importer --commits--> the index and the marks on disk --poll--> News
another machine --the sync folder--> our sync thread --> the marks, and perhaps an import
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from index.errors import Problem, cause
from index.model import Mirrors, Progress
from index.state.exchange.sync import Sync
from index.state.rescued_notes import reminders
from index.updating.importer import Download, Importer, ImportJob
from index.updating.live_index import LiveIndex, Rebuilding
from index.updating.sources import Sources

MOST_REBUILDS = 3
REFRESH_SECONDS = 0.25
SYNC_SECONDS = 2.0


class News(NamedTuple):
    message: str = ""  # for the user
    import_ended: bool = False
    is_fatal: bool = False  # The library cannot be used, and the message says why.


class Watcher:
    """For one thread at a time."""

    def __init__(
        self, index: LiveIndex, sources: Sources, sync: Sync, on_news: Callable[[], None]
    ) -> None:
        """`on_news` may be called on any thread. It should see that `poll` is called soon."""
        self.is_sample = False
        self._index = index
        self._sources = sources
        self._on_news = on_news
        self._importer: Importer | None = None
        self._rebuilds = 0
        self._source_warnings: list[str] = []
        self._other_warnings: list[str] = []
        self._store = index.user.store
        self._sync = sync
        self._has_stopped = threading.Event()
        self._import_is_due = False
        index.on_damage = on_news
        self._store.stop_waiting(on_failure=on_news)

    @property
    def progress(self) -> Progress | None:
        """None unless an import is running."""
        return self._importer.progress if self._importer else None

    @property
    def warnings(self) -> list[str]:
        return self._sync.troubles + self._other_warnings + self._source_warnings

    def open(self) -> None:
        """Open the index as it is, and start an import if it is out of date."""
        self._other_warnings += reminders(self._index.home.data)
        with suppress(Rebuilding):  # The first poll starts the rebuild.
            self._index.refresh()
            self._read_sources()
            if not self._index.is_current():
                self._start_import()
        for job in (self._keep_refreshing, self._keep_syncing):
            threading.Thread(target=job, daemon=True).start()

    def fetch(self, request: str, mirrors: Mirrors) -> None:
        if self._importer:
            raise Problem("An import is running; try again when it has finished")
        self._start_import(Download(request, mirrors))
        self._on_news()

    def poll(self) -> News:
        """Take up new commits, and start a rebuild if a read has met damage."""
        if failure := self._store.untold_failure():
            self._store.warn(f"A change was not saved: {failure}")
            return News(str(failure))
        news = News()
        if self._importer and self._importer.has_ended:
            news = self._end_import(self._importer)
        with suppress(Rebuilding):
            self._take_up_commit()
        if self._index.damage and not self._importer:
            return self._rebuild()
        if self._import_is_due and not self._importer:
            self._import_is_due = False
            self._start_import()
        return news

    def stop(self) -> None:
        self._has_stopped.set()
        if self._importer:
            self._importer.stop()

    def _keep_refreshing(self) -> None:
        """Reading the marks may have to wait for a writer, and the screen must not."""
        while not self._has_stopped.wait(REFRESH_SECONDS):
            self._store.refresh()

    def _keep_syncing(self) -> None:
        """A folder may be slow, or hang. Whatever this finds, a poll soon takes up."""
        news_seen = 0
        while not self._has_stopped.is_set():
            self._sync.run()
            if not self._importer and not self._import_is_due:
                with suppress(Problem):
                    if self._sync.news_so_far > news_seen:
                        news_seen = self._sync.news_so_far
                        self._import_is_due = not self._index.is_current()
                    if not self._import_is_due:
                        self._index.tell_of_key_clashes()
            self._has_stopped.wait(SYNC_SECONDS)

    def _take_up_commit(self) -> None:
        if not self._index.refresh():
            return
        self._read_sources()
        cache_was_cleared = not self._index.papers.manifest.files
        if cache_was_cleared and not self._importer and not self._index.is_current():
            self._start_import()

    def _read_sources(self) -> None:
        self._source_warnings = self._sources.warnings()
        self.is_sample = self._sources.is_sample

    def _rebuild(self) -> News:
        damage = self._index.damage
        assert damage is not None
        if self._rebuilds == MOST_REBUILDS:
            return News(f"the index keeps being damaged ({damage})", is_fatal=True)
        self._rebuilds += 1
        self._start_import()
        return News(str(Rebuilding(damage)))

    def _start_import(self, download: Download | None = None) -> None:
        index = self._index
        if notice := index.move_if_unwritable():
            self._other_warnings.append(notice)
        verify = index.damage is not None
        job = ImportJob(index.home, index.only, index.folder, verify, download)
        try:
            self._importer = Importer(job, self._on_news)
        except OSError as error:
            raise Problem(f"cannot start an import: {cause(error)}") from error

    def _end_import(self, importer: Importer) -> News:
        self._importer = None
        if importer.job.verify:
            self._index.damage = None  # Should it still be there, the next read meets it.
        if account := importer.account:
            self._other_warnings += account.failures
            lines = [account.summary, *account.remarks[:1], importer.problem]
            return News(". ".join(filter(None, lines)), import_ended=True)
        if importer.problem and not importer.job.download:
            self._other_warnings.append(importer.problem)
        return News(importer.problem or "", import_ended=True)
