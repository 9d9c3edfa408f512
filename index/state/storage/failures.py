"""What can go wrong with a marks file, and how to say it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from index.errors import cause


class MarksFailure(Exception):
    reason = ""

    def __str__(self) -> str:
        return self.reason or super().__str__()


class MarksDamaged(MarksFailure):
    reason = "it is damaged"


class OlderSchema(MarksFailure):
    reason = "an earlier release of paperpane wrote it"


class NewerSchema(MarksFailure):
    reason = "a newer release of paperpane wrote it, so upgrade to use these marks"


FAILURES = (MarksFailure, sqlite3.Error, OSError)

# The statements are fixed, so a plain SQLITE_ERROR means that a table or a column is missing.
_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_REASONS = {
    sqlite3.SQLITE_BUSY: "another program has it locked",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "it is read-only",
}


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Tells a broken file from a passing failure, such as a full disk or a lock."""
    try:
        yield
    except UnicodeDecodeError as error:
        raise MarksDamaged from error
    except sqlite3.DatabaseError as error:
        if _primary_code(error) in _DAMAGE_CODES:
            raise MarksDamaged from error
        raise


def reason_for(error: Exception) -> str:
    return _REASONS.get(_primary_code(error)) or cause(error)


def _primary_code(error: Exception) -> int:
    """SQLite's result code, less the detail in its upper bytes."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_OK) & 0xFF
