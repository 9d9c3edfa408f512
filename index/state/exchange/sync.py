"""Keeps this machine's facts in step with others', through a folder that another tool carries."""

import re
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from index.disk.lock import locked
from index.errors import Problem, cause
from index.home import SYNC_SUFFIX, Home
from index.model.ids import short_hash
from index.state import copies
from index.state.exchange import sync_file
from index.state.facts import SYNC_FOLDER, Topic
from index.state.storage.change import FACTS_TOKEN, Change, local_value, new_token
from index.state.storage.schema import ARRIVALS
from index.state.store import StateStore
from index.text.safe import safe_line, shortened

MOST_NAMED = 3
WAIT_SECONDS = 15.0

# Local values.
_MACHINE = "machine"  # drawn at random
_TAKEN = "sync files"  # by name, what each file was when it was last dealt with

Version = list[str | int]  # a file's checksum and size, or nothing for one that is not ours


class SyncOutcome(NamedTuple):
    machines: list[str]  # the other ones whose files were read
    news: int  # facts that were taken up


class Sync:
    def __init__(self, store: StateStore, home: Home) -> None:
        self.troubles: list[str] = []
        """What kept the last run from exchanging everything."""
        self.news_so_far = 0
        self._store = store
        self._home = home
        self._one_run_at_a_time = threading.Lock()
        self._published = ""  # the token of facts that are known to have been ours
        self._refused: dict[Path, tuple[tuple[int, int], str]] = {}  # with size, time, and why

    @property
    def folder(self) -> Path | None:
        path = self._store.local(SYNC_FOLDER)
        return Path(path) if isinstance(path, str) else None

    def start(self, folder: Path) -> None:
        if any(folder.is_relative_to(own) for own in (self._home.data, self._home.cache)):
            raise Problem(f"{folder}: is among paperpane's own files; name a folder of yours")
        try:
            folder.mkdir(exist_ok=True)
        except OSError as error:
            reason = "not a folder" if isinstance(error, FileExistsError) else cause(error)
            raise Problem(f"{folder}: {reason}") from error

        def edit(change: Change) -> None:
            change.set_local(SYNC_FOLDER, str(folder))
            for key in (_MACHINE, FACTS_TOKEN):
                change.set_local(key, local_value(change.connection, key) or new_token())

        self._store.write(edit)

    def stop(self) -> None:
        self._store.set_local(SYNC_FOLDER, None)
        self.troubles = []

    def run(self) -> SyncOutcome | None:
        """Takes up and publishes what has changed, and never fails. None if it could not begin."""
        with self._one_run_at_a_time:
            folder = self.folder
            if folder is None:
                return None
            troubles: list[str] = []
            try:
                return self._exchange(folder, troubles)
            except OSError as error:
                troubles.append(
                    f"{folder}: {cause(error)}; your changes wait here until it is back"
                )
                return None
            finally:
                self.troubles = [safe_line(f"Not synced: {trouble}") for trouble in troubles]

    def _exchange(self, folder: Path, troubles: list[str]) -> SyncOutcome:
        own = folder / self._own_name()
        # Tools hide a file that they are still copying.
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~")))
        theirs = [path for path in paths if SYNC_SUFFIX in path.name and path != own]
        taken = self._store.local(_TAKEN) or {}
        news = 0
        machines = []
        for path in [*theirs, own]:
            try:
                news += self._publish(own) if path == own else self._take_up(path, taken)
                if path != own and _is_a_machines(path):
                    machines.append(path.stem)
            except Problem as problem:
                troubles.append(str(problem))
            except OSError as error:
                troubles.append(f"{path}: {cause(error)}")
        self.news_so_far += news
        strays = [path for path in paths if SYNC_SUFFIX not in path.name]
        self._pass_over([path for path in strays if path.name not in taken and path.is_file()])
        return SyncOutcome(machines, news)

    def _own_name(self) -> str:
        """Another one where the data folder has been copied to another machine or place."""
        import socket

        host = socket.gethostname().partition(".")[0]
        digits = short_hash(f"{self._store.local(_MACHINE)} {host} {self._home.data}")[:8]
        return f"{re.sub('[^a-z0-9]+', '-', host.lower())}-{digits}{SYNC_SUFFIX}"

    def _take_up(self, path: Path, taken: dict[str, Version]) -> int:
        status = path.stat()
        stamp = status.st_size, status.st_ctime_ns
        if path in self._refused and self._refused[path][0] == stamp:
            raise Problem(self._refused[path][1])
        try:
            if taken.get(path.name) == [sync_file.read_header(path).checksum, status.st_size]:
                return 0
            header, lines = sync_file.read(path)
        except sync_file.Foreign:
            self._pass_over([] if taken.get(path.name) == [] else [path])
            return 0
        except Problem as problem:
            self._refused[path] = stamp, str(problem)
            raise
        news = self._merge(path, lines, [header.checksum, status.st_size])
        if header.name != path.name:
            self._store.warn(f"{path}: a conflicted copy; it is taken up, and can be deleted")
        return news

    def _merge(self, path: Path, lines: list[str], version: Version | None) -> int:
        ours = set(self._store.read(sync_file.lines_of))
        facts = sync_file.facts_in([line for line in lines if line not in ours], path)

        def edit(change: Change) -> None:
            known = copies.times(change.connection)
            self._store.receive(change, facts)
            copied = {fact.subject for fact in change.facts if fact.topic is Topic.COPIES}
            for id in sorted(copied - known.keys()):
                change.put(ARRIVALS, id)
            if version:
                _remember(change, {path.name: version})

        return len(self._store.write(edit).facts)

    def _publish(self, path: Path) -> int:
        """The file may hold facts that we lack, as after a return to an earlier backup."""
        found = _token_in(path)
        if found and found == self._store.local(FACTS_TOKEN):
            self._published = found
            return 0
        news = 0
        with locked(self._home.data / "sync.lock", wait_seconds=WAIT_SECONDS):
            if _token_in(path) != self._published and (lines := _lines_if_whole(path)):
                news = self._merge(path, lines, None)
            token, lines = self._store.read(_token_and_lines)
            sync_file.write(path, token, lines)
        self._published = token
        return news

    def _pass_over(self, paths: list[Path]) -> None:
        """The user hears of each once."""
        if not paths:
            return
        names = shortened([path.name for path in paths], MOST_NAMED)
        self._store.warn(f"{paths[0].parent}: not paperpane's, and left alone: {names}")
        with suppress(Problem):
            self._store.write(lambda change: _remember(change, {path.name: [] for path in paths}))


def _remember(change: Change, versions: dict[str, Version]) -> None:
    change.set_local(_TAKEN, (local_value(change.connection, _TAKEN) or {}) | versions)


def _token_and_lines(connection: sqlite3.Connection) -> tuple[str, list[str]]:
    return local_value(connection, FACTS_TOKEN), sync_file.lines_of(connection)


def _token_in(path: Path) -> str | None:
    with suppress(FileNotFoundError, Problem):
        return sync_file.read_header(path).token
    return None


def _lines_if_whole(path: Path) -> list[str]:
    """Of our own file. It is written anew whatever has become of it, unless it is newer."""
    try:
        return sync_file.read(path)[1]
    except sync_file.Newer:
        raise
    except (FileNotFoundError, Problem):
        return []


def _is_a_machines(path: Path) -> bool:
    return re.fullmatch(r"[a-z0-9-]*-[0-9a-f]{8}", path.stem) is not None
