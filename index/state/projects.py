"""Projects as a user handles them. Each has its own decisions, saved searches and brief."""

from collections import Counter
from collections.abc import Iterator

from index.errors import Problem
from index.model import DECISIONS, DEFAULT_PROJECT, Brief, Decision, Project
from index.state.editor import UndoStack, UndoStep
from index.state.facts import (
    BRIEF,
    DECISION,
    NAME,
    REMOVED,
    SEARCH_PREFIX,
    Fact,
    Topic,
    after,
    decision_name,
    new_project,
)
from index.state.snapshot import Snapshot, decision_in, first_named, unused_name
from index.state.store import StateStore
from index.text.cleaning import clean_project_name
from index.text.safe import safe_line


class Projects:
    def __init__(self, store: StateStore, steps: UndoStack) -> None:
        self._store = store
        self._steps = steps

    @property
    def current(self) -> Project:
        return self._store.snapshot().project

    def in_use(self) -> list[Project]:
        """The default one first, and then by name."""
        projects = self._store.snapshot().in_use
        return sorted(projects, key=lambda each: (not each.is_default, each.name.casefold()))

    def removed(self) -> list[Project]:
        """The latest first."""
        projects = [each for each in self._store.snapshot().projects if each.removed]
        return sorted(projects, key=lambda each: -each.removed)

    def named(self, name: str) -> Project | None:
        return first_named(self.in_use(), clean_project_name(name))

    def about_unknown(self, name: str) -> str:
        names = ", ".join(each.name for each in self.in_use())
        return f"{name}: no such project; the projects are: {names}"

    def counts(self) -> dict[Project, dict[Decision, int]]:
        """Of those in use."""
        snapshot = self._store.snapshot()
        papers = [snapshot.standing(id) for id in snapshot.marked]
        counts = {}
        for project in self.in_use():
            made = Counter(fact.value for each in papers if (fact := decision_in(each, project)))
            counts[project] = {decision: made[decision] for decision in DECISIONS}
        return counts

    def enter(self, name: str) -> bool:
        """Returns whether the project had to be made."""
        name = clean_project_name(name)
        is_new = self.named(name) is None
        if is_new:
            self._store.save([new_project(name)])
        self._store.enter(self._existing(name))
        return is_new

    def start_from(self, brief: Brief) -> None:
        """The current project is ranked by it, as by papers that were kept."""
        self._store.save(self._saying(self.current, BRIEF, [list(brief.texts), list(brief.cited)]))

    def save_search(self, name: str, query: str) -> None:
        name = safe_line(name)
        if not name:
            raise Problem("a saved search needs a name")
        self._store.record(self._saying(self.current, SEARCH_PREFIX + name, safe_line(query)))

    def forget_search(self, name: str) -> None:
        if name in self._store.snapshot().saved_searches:
            self._store.record(self._saying(self.current, SEARCH_PREFIX + name, None))

    def rename(self, old: str, new: str) -> None:
        """The default one leaves an empty one in its place."""
        project = self._existing(old)
        new = clean_project_name(new)
        holder = self.named(new)
        if holder and (holder != project or holder.is_default):
            raise Problem(f"{new}: there is a project of that name already")
        was_current = project == self.current
        if project.is_default:
            self._store.save(list(_moving_default(self._store.snapshot(), project, new)))
        else:
            self._store.save(self._naming(project, new))
        if was_current:
            self.enter(new)

    def remove(self, name: str) -> None:
        """Its facts stay, for `restore`."""
        project = self._existing(name)
        if project.is_default:
            raise Problem("the default project cannot be removed; it can be renamed")
        was_current = project == self.current
        self._store.save(self._naming(project, project.name) + self._saying(project, REMOVED, True))
        if was_current:
            self.enter(DEFAULT_PROJECT)

        def revert() -> None:
            restored = self.restore(project.name)
            if was_current:
                self.enter(restored.name)

        self._steps.push(UndoStep(f"removed {project.name}", revert))

    def restore(self, name: str) -> Project:
        """If its name has been taken meanwhile, it gets a number."""
        project = first_named(self.removed(), clean_project_name(name))
        if project is None:
            raise Problem(f"{name}: no project of that name was removed")
        name = unused_name(project.name, [each.name for each in self.in_use()])
        self._store.save(self._naming(project, name) + self._saying(project, REMOVED, False))
        return self._existing(name)

    def _existing(self, name: str) -> Project:
        project = self.named(name)
        if project is None:
            raise Problem(self.about_unknown(name))
        return project

    def _naming(self, project: Project, name: str) -> list[Fact]:
        """Nothing if it has that name, so as not to undo a renaming that is still on its way."""
        stored, _ = self._store.snapshot().about(project)[NAME].value
        return [] if name == stored else self._saying(project, NAME, [name, project.first_name])

    def _saying(self, project: Project, name: str, value: object) -> list[Fact]:
        changed = after(self._store.snapshot().about(project).get(name))
        return [Fact(Topic.PROJECTS, key, name, value, changed) for key in project.keys]


def _moving_default(snapshot: Snapshot, default: Project, name: str) -> Iterator[Fact]:
    """Each is taken back as of its own time, to spare one that another machine has made since."""
    yield (started := new_project(name))
    for facts in snapshot.of_papers.values():
        if (fact := facts.get(DECISION)) and fact.value:
            yield fact._replace(name=decision_name(started.subject))
            yield fact._replace(value=None, changed=fact.changed + 1)
    for fact in snapshot.about(default).values():
        yield fact._replace(subject=started.subject)
        nothing: object = [[], []] if fact.name == BRIEF else None
        yield fact._replace(value=nothing, changed=fact.changed + 1)
