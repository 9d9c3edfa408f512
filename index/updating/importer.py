"""An import in a process of its own, which takes neither the reader's time nor its memory.

The child is sent a pickled job, and sends back its `Progress`, a fetch's account and any `Problem`.
It stops when its input closes, so it ends with the reader however the reader ends.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from index.errors import Problem, cause
from index.home import Home
from index.model import FetchAccount, Mirrors, Progress, Reporter
from index.state.store import StateStore
from index.updating.live_index import LiveIndex
from index.updating.sources import Sources

REPORT_INTERVAL_SECONDS = 0.25
GRACE_SECONDS = 1.0
NICENESS = 10

_PACKAGE_PARENT = Path(__file__).resolve().parents[2]
_CHILD = f"from {__name__} import serve; serve()"


class Download(NamedTuple):
    request: str
    mirrors: Mirrors


class ImportJob(NamedTuple):
    home: Home
    only: Sequence[Path]
    folder: Path
    verify: bool
    download: Download | None


class Importer:
    def __init__(self, job: ImportJob, on_news: Callable[[], None]) -> None:
        """`on_news` is called, on another thread, whenever one of the attributes has changed."""
        self.job = job
        label = f"Downloading {job.download.request}".strip() if job.download else "Indexing"
        self.progress = Progress(label, 0)
        self.problem: str | None = None
        self.account: FetchAccount | None = None
        self.has_ended = False
        self._on_news = on_news
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-c", _CHILD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=_PACKAGE_PARENT,
            start_new_session=True,
        )
        assert self._child.stdin is not None
        pickle.dump(job, self._child.stdin)
        self._child.stdin.flush()
        threading.Thread(target=self._listen, daemon=True).start()

    def stop(self) -> None:
        assert self._child.stdin is not None
        self._child.stdin.close()

    def _listen(self) -> None:
        assert self._child.stdout is not None
        with self._child:
            with suppress(EOFError, pickle.UnpicklingError):  # The child has ended.
                while True:
                    self._receive(pickle.load(self._child.stdout))
            status = self._child.wait()
        if status and not self.problem:
            self.problem = f"indexing stopped with status {status}; try `paperpane doctor`"
        self.has_ended = True
        self._on_news()

    def _receive(self, message: Progress | FetchAccount | Problem) -> None:
        if isinstance(message, Problem):
            self.problem = str(message)
        elif isinstance(message, FetchAccount):
            self.account = message
        else:
            self.progress = message
            self._on_news()


def serve() -> None:
    """The child's side."""
    job = pickle.load(sys.stdin.buffer)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        _run(job)
    except Problem as problem:
        _send(Problem(str(problem)))
    except OSError as error:
        _send(Problem(f"{error.filename}: {cause(error)}"))


def _run(job: ImportJob) -> None:
    marks = StateStore(job.home.data)
    index = LiveIndex(job.home, job.only, marks, _ReporterToParent())
    index.folder = job.folder
    if job.download:
        _send(Sources(index).fetch(*job.download))
    else:
        index.update(verify=job.verify)
    if marks.warnings:
        raise Problem("; ".join(marks.warnings))


class _ReporterToParent(Reporter):
    _next_report = 0.0

    def show(self, progress: Progress) -> None:
        if time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + REPORT_INTERVAL_SECONDS
            _send(progress)


def _send(message: Progress | FetchAccount | Problem) -> None:
    pickle.dump(message, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _stop_with_parent() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGINT)  # Lets it clear away half-written files, if it is quick.
    time.sleep(GRACE_SECONDS)
    os._exit(1)
