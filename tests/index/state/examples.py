"""Papers to mark, and ways to reach a marks file behind the store's back."""

import sqlite3
from contextlib import closing
from pathlib import Path

from index.model import Paper

A, B, C = (Paper(name * 12, f"Paper {name}", text=f"About {name}.") for name in "abc")


def numbered(number):
    return Paper(f"{number:012x}", "H")


def execute(path, sql, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.text_factory = bytes
        return connection.execute(sql, values).fetchall()


def version(path):
    return execute(path, "PRAGMA user_version")[0][0]


def write_version(number, path):
    """A file as a release left it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    dump = Path(__file__).with_name(f"schema-{number}.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(dump)
    return path


def everything(store):
    """All that can be read from a store."""
    return {
        "marks": store.all(),
        "decisions": list(store.decisions().items()),
        "aliases": store.aliases(),
        "copies": store.snapshots([A.id, B.id, "d" * 12]),
        "stamps": store.stamps(A.id),
        "searches": store.saved_searches(),
        "brief": store.brief(),
        "history": store.history(),
        "theme": store.state("theme"),
    }


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.db")}


def set_aside(folder):
    return [path.read_bytes() for path in sorted(folder.glob("marks.db.damaged-*"))]
