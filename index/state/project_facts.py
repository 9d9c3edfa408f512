"""The projects that the facts describe.

A project's key is drawn at random and never changes. Where two machines each started one of the
same name, the two are one project, with both keys, until one of them is renamed or removed alone.
"""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from index.model import DEFAULT_PROJECT, Project
from index.state.facts import NAME, REMOVED, Fact, Topic, now

DEFAULT = Project((DEFAULT_PROJECT,), DEFAULT_PROJECT, DEFAULT_PROJECT)


def projects_in(facts: Mapping[str, Mapping[str, Fact]]) -> tuple[Project, ...]:
    """From the facts by key and by name. The default one is first."""
    named = sorted((own[NAME].changed, key) for key, own in facts.items() if NAME in own)
    alike: dict[tuple[str, str, int], list[str]] = defaultdict(list)
    for _, key in named:
        name, first_name = facts[key][NAME].value
        removal = facts[key].get(REMOVED)
        removed = removal.changed if removal and removal.value else 0
        alike[name.casefold(), first_name.casefold(), removed].append(key)

    projects = [DEFAULT]
    stated = [name for name, _, removed in alike if not removed]
    for (_, _, removed), keys in alike.items():
        name, first_name = facts[min(keys)][NAME].value
        if not removed and in_use_as(projects, name):  # The one that has had it longer keeps it.
            name = unused(name, [*stated, *(project.name for project in projects)])
        projects.append(Project(tuple(sorted(keys)), name, first_name, removed))
    return tuple(projects)


def starting(name: str, key: str | None = None, changed: int | None = None) -> Fact:
    changed = now() if changed is None else changed
    return Fact(Topic.PROJECTS, key or os.urandom(6).hex(), NAME, [name, name], changed)


def in_use_as(projects: Iterable[Project], name: str) -> Project | None:
    return _first_named((project for project in projects if not project.removed), name)


def last_removed_as(projects: Iterable[Project], name: str) -> Project | None:
    removed = [project for project in projects if project.removed]
    return _first_named(sorted(removed, key=lambda project: -project.removed), name)


def with_key(projects: Iterable[Project], key: str) -> Project | None:
    return next((project for project in projects if key in project.keys), None)


def unused(name: str, taken: Collection[str]) -> str:
    """The name, or else the name with a number."""
    folded = {each.casefold() for each in taken}
    numbered = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in folded)


def _first_named(projects: Iterable[Project], name: str) -> Project | None:
    return next((each for each in projects if each.name.casefold() == name.casefold()), None)
