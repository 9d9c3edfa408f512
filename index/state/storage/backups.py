"""The copies in `backups/`. Everything that writes here needs the writers' lock.

The mirror receives every change. When a new one is started, the old one is kept for a few days as
a dated backup. The copy made before a migration is kept for good.
"""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from index.state.storage import files, schema
from index.state.storage.failures import FAILURES, noticing_damage
from index.state.storage.rows import Revision

KEPT_DAYS = 4
KEPT_NEWEST = 4

_MIRROR_NAME = "marks-latest.db"
# The other names hold the time of the file's last change, in UTC.
_DATED_NAME = "marks-%Y%m%d-%H%M%S.db"
_DATED_PATTERN = "marks-????????-??????.db"
_BEFORE_MIGRATION_PATTERN = "before-migration-*.db"


def mirror(folder: Path) -> Path:
    return folder / "backups" / _MIRROR_NAME


def best_first(folder: Path) -> list[Path]:
    """The copies from before a migration come last, since every change since then is missing."""
    patterns = (_MIRROR_NAME, _DATED_PATTERN, _BEFORE_MIGRATION_PATTERN)
    return [path for pattern in patterns for path in _newest_first(folder, pattern)]


def open_todays_mirror(folder: Path, revision: Revision) -> sqlite3.Connection | None:
    """None unless the mirror can take the next change: it is at this revision, made today."""
    if _local_day(_time_of(revision)) != date.today():
        return None
    try:
        connection = files.open_current(mirror(folder))
    except FAILURES:
        return None
    with suppress(*FAILURES), noticing_damage():
        if schema.revision_of(connection) == revision:
            return connection
    connection.close()
    return None


def is_mirror_sound(folder: Path, revision: Revision) -> bool:
    """Whether the mirror is of this version and revision, and whole in every cell."""
    try:
        with closing(files.open_verified(mirror(folder))) as connection:
            return not schema.is_older(connection) and schema.revision_of(connection) == revision
    except FAILURES:
        return False


def renew_mirror(folder: Path, source: sqlite3.Connection) -> None:
    """Verify the source first, so that damage never pushes out a good backup."""
    path = mirror(folder)
    path.parent.mkdir(0o700, exist_ok=True)
    dated = None
    if path.exists():
        dated = path.with_name(_last_change(path).strftime(_DATED_NAME))
    files.write_copy(source, path, keep_old_as=dated)
    _rotate(folder)


def keep_before_migration(folder: Path, source: sqlite3.Connection) -> None:
    """Copies a verified database, and reads the copy back.

    The name stands for the contents, so a second attempt adds no file and overwrites no other.
    """
    revision = schema.revision_of(source)
    changed = f"{_time_of(revision):%Y%m%d-%H%M%S}"
    version = schema.version_of(source)
    path = mirror(folder).with_name(f"before-migration-{changed}-v{version}-{revision.token}.db")
    path.parent.mkdir(0o700, exist_ok=True)
    files.write_copy(source, path)
    try:
        files.open_verified(path).close()
    except FAILURES as failure:
        files.delete(path)
        raise OSError(f"the backup {path.name} could not be read back") from failure


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    try:
        return sorted(mirror(folder).parent.glob(pattern), reverse=True)
    except OSError:
        return []


def _time_of(revision: Revision) -> datetime:
    return datetime.fromtimestamp(revision.changed // 10**6, UTC)


def _local_day(time: datetime) -> date:
    return time.astimezone().date()


def _last_change(path: Path) -> datetime:
    """The file's own time is second best: a copy, or a rollback after a crash, resets it."""
    try:
        with closing(files.open_any_version(path)) as connection, noticing_damage():
            return _time_of(schema.revision_of(connection))
    except FAILURES:
        return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _rotate(folder: Path) -> None:
    """Keeps the newest few, and the last of each of a few earlier days.

    Every crash can start a new mirror, so the newest few may all be from today.
    """
    days: dict[Path, date] = {}
    for path in _newest_first(folder, _DATED_PATTERN):
        with suppress(ValueError):  # A file with no time in its name is the user's own.
            days[path] = _local_day(datetime.strptime(path.name, _DATED_NAME).replace(tzinfo=UTC))
    last_of_day: dict[date, Path] = {}
    for path, day in days.items():
        if day != date.today():
            last_of_day.setdefault(day, path)
    kept = list(days)[:KEPT_NEWEST]
    kept += list(last_of_day.values())[:KEPT_DAYS]
    for path in days.keys() - kept:
        files.delete(path)
