"""The projects. Their decisions and searches are stored by key, so a new name changes one row.

A removed project keeps its rows. The default project needs none of its own.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from index.model import DEFAULT_PROJECT, Project
from index.state import mark_rows
from index.state.storage.change import Change
from index.state.storage.rows import DECISION, decision_name
from index.state.storage.schema import BRIEFS, MARKS, PROJECTS, SEARCHES

DEFAULT = Project(DEFAULT_PROJECT, DEFAULT_PROJECT)


def read_all(connection: sqlite3.Connection) -> dict[str, Project]:
    """By key, the removed ones too."""
    return {project.key: project for project in (DEFAULT, *PROJECTS.read(connection))}


def named(projects: Mapping[str, Project], name: str) -> Project | None:
    """Among those in use."""
    in_use = (project for project in projects.values() if not project.removed)
    return _first_named(in_use, name)


def last_removed(projects: Mapping[str, Project], name: str) -> Project | None:
    removed = [project for project in projects.values() if project.removed]
    return _first_named(sorted(removed, key=lambda project: -project.removed), name)


def with_key(projects: Mapping[str, Project], key: str) -> Project:
    """A key that has lost its row serves as its own name."""
    return projects.get(key) or Project(key, key)


def put(change: Change, project: Project) -> None:
    change.put(PROJECTS, project.key, json.dumps(project.name), project.removed)


def add(change: Change, name: str) -> Project:
    """Unless there is one of that name."""
    projects = read_all(change.connection)
    project = named(projects, name)
    if project is None:
        project = Project(unused(name, projects), name)
        put(change, project)
    return project


def move_default_into(change: Change, project: Project) -> None:
    """Its decisions are taken back, so that other machines' default projects empty too."""
    for row in MARKS.read(change.connection, "WHERE field = ? AND value != 'null'", DECISION):
        mark_rows.put(change, row._replace(name=decision_name(project.key)))
        mark_rows.put(change, row._replace(value=None, changed=max(change.now(), row.changed + 1)))
    for table in (SEARCHES, BRIEFS):
        move = f"UPDATE OR REPLACE {table.name} SET project = ? WHERE project = ?"
        change.run(move, project.key, DEFAULT.key)


def unused(name: str, taken: Collection[str]) -> str:
    """The name, or else the name with a number."""
    folded = {each.casefold() for each in taken}
    numbered = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in folded)


def _first_named(projects: Iterable[Project], name: str) -> Project | None:
    return next((each for each in projects if each.name.casefold() == name.casefold()), None)
