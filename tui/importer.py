"""Indexing and fetching for the reader, in a process of their own: they take neither its time nor its memory.

The child writes one JSON object a line, `{"progress": [...]}` or `{"problem": "..."}`, and stops when its input closes,
so it ends with the reader however the reader ends.
"""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from index.errors import Problem, cause
from index.home import Home
from index.model import Progress

REPORT_INTERVAL_SECONDS = 0.25
GRACE_SECONDS = 1.0
NICENESS = 10


class Importer:
    def __init__(
        self,
        job: dict[str, Any],
        report: Callable[[Progress], None],
        done: Callable[[str | None], None],
    ):
        """`job` holds the arguments of `_work`. Both callbacks run on another thread; `done` is given any problem."""
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, json.dumps(job, default=str)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=Path(__file__).resolve().parent.parent,
            start_new_session=True,
        )
        threading.Thread(target=self._listen, args=(report, done), daemon=True).start()

    def _listen(
        self, report: Callable[[Progress], None], done: Callable[[str | None], None]
    ) -> None:
        assert self._child.stdout is not None
        problem = None
        with self._child:
            for message in map(json.loads, self._child.stdout):
                if "progress" in message:
                    report(Progress(*message["progress"]))
                problem = message.get("problem")
            status = self._child.wait()
        done(
            problem
            or (
                f"indexing stopped with status {status}; try `paperpane doctor`" if status else None
            )
        )

    def stop(self) -> None:
        assert self._child.stdin is not None
        self._child.stdin.close()


def _stop_with_parent() -> None:
    os.read(0, 1)
    os.kill(os.getpid(), signal.SIGINT)  # Lets it clear away half-written files, if it is quick.
    time.sleep(GRACE_SECONDS)
    os._exit(1)


def _work(
    home: list[str | None], only: list[str], folder: str, rebuild: bool, fetch: str | None
) -> None:
    from index.library import Library
    from tui.config import load_config

    last_report = 0.0

    def report(progress: Progress) -> None:
        nonlocal last_report
        if time.monotonic() - last_report >= REPORT_INTERVAL_SECONDS:
            last_report = time.monotonic()
            print(json.dumps({"progress": progress}), flush=True)

    library = Library(
        Home._make(path and Path(path) for path in home), list(map(Path, only)), Path(folder)
    )
    if fetch:
        library.register([library.fetch(fetch, load_config(library.home.config).mirrors, report)])
    library.update(report, rebuild=rebuild)
    if library.marks.warnings:
        raise Problem("; ".join(library.marks.warnings))


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        _work(**json.loads(sys.argv[1]))
    except (Problem, OSError) as error:
        line = str(error) if isinstance(error, Problem) else f"{error.filename}: {cause(error)}"
        print(json.dumps({"problem": line}))
