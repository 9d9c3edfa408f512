"""Projects as a user handles them. Each has its own decisions and saved searches."""

import json
import sqlite3
from collections import Counter

from index.errors import Problem
from index.model import DECISIONS, DEFAULT_PROJECT, Brief, Decision, Project
from index.state import project_rows
from index.state.storage import schema
from index.state.storage.change import Change
from index.state.storage.rows import decision_name
from index.state.store import MarkStore
from index.state.undo import UndoStack, UndoStep
from index.text.cleaning import clean_project_name

_COUNTS = "SELECT field, value, count(*) FROM marks WHERE field LIKE 'decision%' GROUP BY 1, 2"


class Projects:
    def __init__(self, store: MarkStore, steps: UndoStack) -> None:
        self._store = store
        self._steps = steps

    @property
    def current(self) -> Project:
        return self._store.project

    def in_use(self) -> list[Project]:
        """The default one first, and then by name."""
        projects = [each for each in self._all().values() if not each.removed]
        return sorted(projects, key=lambda each: (not each.is_default, each.name.casefold()))

    def removed(self) -> list[Project]:
        """The latest first."""
        projects = [each for each in self._all().values() if each.removed]
        return sorted(projects, key=lambda each: -each.removed)

    def named(self, name: str) -> Project | None:
        return project_rows.named(self._all(), clean_project_name(name))

    def counts(self) -> dict[Project, dict[Decision, int]]:
        """Of those in use."""

        def count(connection: sqlite3.Connection) -> Counter[tuple[str, str]]:
            return Counter({(name, value): n for name, value, n in connection.execute(_COUNTS)})

        rows = self._store.read(count)
        return {
            project: {
                each: rows[decision_name(project.key), json.dumps(each)] for each in DECISIONS
            }
            for project in self.in_use()
        }

    def enter(self, name: str) -> bool:
        """Returns whether the project had to be made."""
        name = clean_project_name(name)
        is_new = self.named(name) is None
        if is_new:
            self._store.write(lambda change: project_rows.add(change, name))
        self._store.enter(self._existing(name))
        return is_new

    def start_from(self, brief: Brief) -> None:
        """The current project is ranked by it, as by papers that were kept."""
        row = self.current.key, json.dumps(brief.texts), json.dumps(brief.cited)
        self._store.write(lambda change: change.put(schema.BRIEFS, *row))

    def rename(self, old: str, new: str) -> None:
        """The default one leaves an empty one in its place."""
        project = self._existing(old)
        new = clean_project_name(new)
        was_current = project == self.current

        def edit(change: Change) -> None:
            holder = project_rows.named(project_rows.read_all(change.connection), new)
            if holder and (holder.key != project.key or holder.is_default):
                raise Problem(f"{new}: there is a project of that name already")
            if project.is_default:
                project_rows.move_default_into(change, project_rows.add(change, new))
            else:
                project_rows.put(change, project._replace(name=new))

        self._store.write(edit)
        if was_current:
            self.enter(new)

    def remove(self, name: str) -> None:
        """Its rows stay, for `restore`."""
        project = self._existing(name)
        if project.is_default:
            raise Problem("the default project cannot be removed; it can be renamed")
        was_current = project == self.current
        self._store.write(
            lambda change: project_rows.put(change, project._replace(removed=change.now()))
        )
        if was_current:
            self.enter(DEFAULT_PROJECT)

        def revert() -> None:
            restored = self.restore(project.name)
            if was_current:
                self.enter(restored.name)

        self._steps.push(UndoStep(f"removed {project.name}", revert))

    def restore(self, name: str) -> Project:
        """If its name has been taken meanwhile, it gets a number."""
        project = project_rows.last_removed(self._all(), clean_project_name(name))
        if project is None:
            raise Problem(f"{name}: no project of that name was removed")
        taken = [each.name for each in self.in_use()]
        restored = Project(project.key, project_rows.unused(project.name, taken))
        self._store.write(lambda change: project_rows.put(change, restored))
        return restored

    def _all(self) -> dict[str, Project]:
        return self._store.read(project_rows.read_all)

    def _existing(self, name: str) -> Project:
        project = self.named(name)
        if project is None:
            raise Problem(f"{name}: no such project; see `paperpane projects`")
        return project
