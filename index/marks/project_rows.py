"""The projects. Their decisions and searches are stored by key, so a new name changes one row.

A removed project keeps its rows. The first project has none of its own until it is renamed.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from index.marks.storage.change import Change
from index.marks.storage.schema import PROJECTS
from index.model import DEFAULT_PROJECT, Project

FIRST = Project(DEFAULT_PROJECT, DEFAULT_PROJECT)


def read_all(connection: sqlite3.Connection) -> dict[str, Project]:
    """By key, the removed ones too."""
    return {project.key: project for project in (FIRST, *PROJECTS.read(connection))}


def named(projects: Mapping[str, Project], name: str) -> Project | None:
    """Among those in use."""
    in_use = (project for project in projects.values() if not project.removed)
    return _first_named(in_use, name)


def last_removed(projects: Mapping[str, Project], name: str) -> Project | None:
    removed = [project for project in projects.values() if project.removed]
    return _first_named(sorted(removed, key=lambda project: -project.removed), name)


def with_key(projects: Mapping[str, Project], key: str | None) -> Project:
    """None stands for the default one. A key that has lost its row serves as its own name."""
    if key is None:
        return named(projects, DEFAULT_PROJECT) or projects[FIRST.key]
    return projects.get(key) or Project(key, key)


def put(change: Change, project: Project) -> None:
    change.put(PROJECTS, project.key, json.dumps(project.name), project.removed)


def unused(name: str, taken: Collection[str]) -> str:
    """The name, or else the name with a number."""
    folded = {each.casefold() for each in taken}
    numbered = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in folded)


def _first_named(projects: Iterable[Project], name: str) -> Project | None:
    return next((each for each in projects if each.name.casefold() == name.casefold()), None)
