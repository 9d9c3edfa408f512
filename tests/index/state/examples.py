"""Papers to mark, and ways to reach a marks file behind the store's back."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from index.browse.memory import Memory
from index.model import NO_MARKS, Paper
from index.state import copies
from index.state.editor import MarkEditor, UndoStack
from index.state.facts import Topic, same
from index.state.projects import Projects
from index.state.store import StateStore

A, B, C = (Paper(name * 12, f"Paper {name}", text=f"About {name}.") for name in "abc")


class Store(StateStore):
    """With what a user does to it within reach."""

    def __init__(self, folder):
        super().__init__(folder)
        self.editor = MarkEditor(self, UndoStack())
        self.projects = Projects(self, UndoStack())
        self.memory = Memory(self, "index")
        self.all, self.decisions = self.editor.all, self.editor.decisions
        self.decide, self.set_note = self.editor.decide, self.editor.set_note
        self.history = self.memory.history

    def get(self, id):
        return self.all().get(id, NO_MARKS)

    def add_tags(self, paper, tags):
        self.editor.add_tags([paper], tags)

    def remove_tags(self, paper, tags):
        self.editor.remove_tags([paper], tags)

    def link(self, *pairs):
        self.save([same(one.id, other.id) for one, other in pairs])

    def copies(self):
        found = map(copies.as_paper, self.facts(Topic.COPIES))
        return sorted((replace(paper, copied_at=0) for paper in found), key=lambda paper: paper.id)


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
        "facts": {topic: sorted(store.facts(topic)) for topic in Topic},
        "arrivals": store.read(copies.arrivals),
        "searches": store.snapshot().saved_searches,
        "history": store.history(),
        "theme": store.local("theme"),
    }


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.db")}


def set_aside(folder):
    return [path.read_bytes() for path in sorted(folder.glob("marks.db.damaged-*"))]
