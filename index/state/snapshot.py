"""The marks and projects at one moment, as one project sees them. It never changes.

A paper's marks are stored under one of its exact ids, and show under all. If two versions had marks
before they were known to be one paper, both hold them from then on, and every change goes to both.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

from index.model import DEFAULT_PROJECT, NO_MARKS, Brief, Decision, Marks, Paper, Project
from index.state.facts import (
    BRIEF,
    NAME,
    NOTE,
    READ,
    REMOVED,
    SEARCH_PREFIX,
    TAG_PREFIX,
    Fact,
    Relation,
    Topic,
    decision_name,
    merged,
)
from index.state.notes import Note

Named = Mapping[str, Fact]  # one subject's facts


@dataclass(frozen=True, eq=False)
class Snapshot:
    project_key: str = DEFAULT_PROJECT
    of_papers: Mapping[str, Named] = field(default_factory=dict)
    of_projects: Mapping[str, Named] = field(default_factory=dict)
    linked: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Each exact id of a paper that has several, with them all, sorted."""
    previewed: Mapping[str, Marks] = field(default_factory=dict)
    """Those of an export that is only looked at. They fill our gaps, and are not saved."""
    by_id: Mapping[str, Marks] = field(default_factory=dict)
    """Every paper that has a mark or was read, under each of its exact ids."""
    decisions: Mapping[str, Decision] = field(default_factory=dict)
    """The project's, likewise, and oldest first."""

    @cached_property
    def projects(self) -> tuple[Project, ...]:
        """The default one first, and the removed ones too."""
        return _projects_in(self.of_projects)

    @cached_property
    def in_use(self) -> list[Project]:
        return [each for each in self.projects if not each.removed]

    @cached_property
    def project(self) -> Project:
        """A key that has lost its name serves as one."""
        key = self.project_key
        return self.project_with(key) or Project((key,), key, key)

    @cached_property
    def others(self) -> list[Project]:
        return [each for each in self.in_use if each != self.project]

    @cached_property
    def saved_searches(self) -> dict[str, str]:
        facts = self.about(self.project)
        return {
            name.removeprefix(SEARCH_PREFIX): facts[name].value
            for name in sorted(facts, key=str.lower)
            if name.startswith(SEARCH_PREFIX) and facts[name].value is not None
        }

    @cached_property
    def brief(self) -> Brief:
        """What the project was started from."""
        fact = self.about(self.project).get(BRIEF)
        texts, cited = fact.value if fact else ((), ())
        return Brief(tuple(texts), tuple(cited))

    @cached_property
    def marked(self) -> set[str]:
        """The first exact id of each paper that has a note, a tag or a decision of ours."""
        return {
            self.ids_of(id)[0]
            for id, marks in self.by_id.items()
            if marks.is_marked and (not self.previewed or self.own(id).is_marked)
        }

    def project_with(self, key: str) -> Project | None:
        return next((each for each in self.projects if key in each.keys), None)

    def of(self, paper: Paper) -> Marks:
        return self.by_id.get(paper.exact_id, NO_MARKS)

    def own(self, id: str) -> Marks:
        """Without what is only previewed."""
        return self._to_marks(self.standing(id))

    def note(self, id: str) -> Note:
        fact = self.standing(id).get(NOTE)
        return fact.value if fact else Note()

    def ids_of(self, id: str) -> tuple[str, ...]:
        return self.linked.get(id) or (id,)

    def holders(self, *ids: str) -> list[str]:
        """Where the marks of the paper with these ids are stored, or else are to be."""
        known = {each for id in ids for each in self.ids_of(id)}
        return sorted(each for each in known if each in self.of_papers) or [ids[0]]

    def standing(self, id: str) -> Named:
        """A paper's marks, by name."""
        if id not in self.linked:
            return self.of_papers.get(id, {})
        found: dict[str, Fact] = {}
        for holder in self.linked[id]:
            for name, fact in self.of_papers.get(holder, {}).items():
                if name == NOTE:
                    found[name] = merged(found.get(name), fact, drop_repeats=True)
                else:
                    found[name] = max(found.get(name, fact), fact, key=_strength)
        return found

    def about(self, project: Project) -> Named:
        found: dict[str, Fact] = {}
        for key in project.keys:
            for name, fact in self.of_projects.get(key, {}).items():
                found[name] = merged(found.get(name), fact)
        return found

    def with_facts(self, facts: Iterable[Fact], *, drop_repeats: bool = False) -> "Snapshot":
        """Itself if they hold no news. One more mark costs little, however many there are."""
        facts = list(facts)
        of_papers, changed = _with(self.of_papers, facts, Topic.MARKS, drop_repeats)
        of_projects, changed_projects = _with(self.of_projects, facts, Topic.PROJECTS)
        linked = dict(self.linked)
        joins_decided = False  # Its decision may then belong among earlier ones.
        for topic, one, other, value, _ in facts:
            if topic is Topic.IDS and value == Relation.SAME and other not in linked.get(one, ()):
                ids = tuple(sorted({one, other, *linked.get(one, ()), *linked.get(other, ())}))
                linked |= dict.fromkeys(ids, ids)
                changed.add(one)
                joins_decided = joins_decided or not self.decisions.keys().isdisjoint(ids)
        if not changed and not changed_projects:
            return self
        later = replace(self, of_papers=of_papers, of_projects=of_projects, linked=linked)
        if joins_decided or later.projects != self.projects:
            return later._rebuilt()
        return later._refreshed(changed)

    def seen_from(self, project_key: str) -> "Snapshot":
        return replace(self, project_key=project_key)._rebuilt()

    def showing(self, previewed: Mapping[str, Marks]) -> "Snapshot":
        return (
            self if previewed == self.previewed else replace(self, previewed=previewed)._rebuilt()
        )

    def _rebuilt(self) -> "Snapshot":
        return replace(self, by_id={}, decisions={})._refreshed([*self.of_papers, *self.previewed])

    def _refreshed(self, changed: Iterable[str]) -> "Snapshot":
        by_id, decisions = dict(self.by_id), dict(self.decisions)
        made: list[tuple[int, tuple[str, ...], Decision]] = []
        for ids in set(map(self.ids_of, changed)):
            facts = self.standing(ids[0])
            marks = self._with_gaps_filled(self._to_marks(facts), ids)
            is_decided_anew = any(decisions.get(id) != marks.decision for id in ids)
            for id in ids:
                by_id.pop(id, None)
                if is_decided_anew:
                    decisions.pop(id, None)
                if marks is not NO_MARKS:
                    by_id[id] = marks
            if is_decided_anew and marks.decision:
                fact = decision_in(facts, self.project)
                made.append((fact.changed if fact else 0, ids, marks.decision))
        for _, ids, decision in sorted(made):
            for id in ids:
                decisions[id] = decision
        return replace(self, by_id=by_id, decisions=decisions)

    def _to_marks(self, facts: Named) -> Marks:
        decision = decision_in(facts, self.project)
        elsewhere = tuple(
            (project.name, fact.value)
            for project in self.others
            if (fact := decision_in(facts, project)) and fact.value
        )
        tags = [name for name in facts if name.startswith(TAG_PREFIX) and facts[name].value]
        values = (
            decision.value if decision else None,
            facts[NOTE].value.text if NOTE in facts else "",
            tuple(sorted(name.removeprefix(TAG_PREFIX) for name in tags)) if tags else (),
            (READ in facts and facts[READ].value) or bool(elsewhere),
            elsewhere,
        )
        return Marks(*values) if any(values) else NO_MARKS

    def _with_gaps_filled(self, own: Marks, ids: tuple[str, ...]) -> Marks:
        for id in ids:
            if (theirs := self.previewed.get(id, NO_MARKS)).is_marked:
                tags = tuple(sorted({*own.tags, *theirs.tags}))
                decision = own.decision or theirs.decision
                own = own._replace(decision=decision, note=own.note or theirs.note, tags=tags)
        return own


def decision_in(facts: Named, project: Project) -> Fact | None:
    """Among a paper's marks."""
    latest = None
    for key in project.keys:
        if fact := facts.get(decision_name(key)):
            latest = merged(latest, fact)
    return latest


def first_named(projects: Iterable[Project], name: str) -> Project | None:
    return next((each for each in projects if each.name.casefold() == name.casefold()), None)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """The name, or else the name with a number."""
    folded = {each.casefold() for each in taken}
    numbered = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in folded)


def _projects_in(facts: Mapping[str, Named]) -> tuple[Project, ...]:
    """Those that machines start under one name are one, until one alone is renamed or removed."""
    named = sorted((own[NAME].changed, key) for key, own in facts.items() if NAME in own)
    alike: dict[tuple[str, str, int], list[str]] = defaultdict(list)
    for _, key in named:
        name, first_name = facts[key][NAME].value
        removal = facts[key].get(REMOVED)
        removed = removal.changed if removal and removal.value else 0
        alike[name.casefold(), first_name.casefold(), removed].append(key)

    projects = [Project((DEFAULT_PROJECT,), DEFAULT_PROJECT, DEFAULT_PROJECT)]
    stated = [name for name, _, removed in alike if not removed]
    for (_, _, removed), keys in alike.items():
        name, first_name = facts[min(keys)][NAME].value
        in_use = (each for each in projects if not each.removed)
        if not removed and first_named(in_use, name):  # The one that has had it longer keeps it.
            name = unused_name(name, [*stated, *(each.name for each in projects)])
        projects.append(Project(tuple(sorted(keys)), name, first_name, removed))
    return tuple(projects)


def _strength(fact: Fact) -> tuple[bool, bool, int, str]:
    """Between two versions' marks. A skip may only have been a way to hide a kept paper's twin."""
    return bool(fact.value), fact.value != "skip", fact.changed, str(fact.value)


def _with(
    known: Mapping[str, Named], facts: list[Fact], topic: Topic, drop_repeats: bool = False
) -> tuple[Mapping[str, Named], set[str]]:
    """Also gives the subjects that have changed."""
    changed: dict[str, Named] = {}
    for fact in facts:
        if fact.topic is topic:
            own = changed.get(fact.subject) or known.get(fact.subject, {})
            old = own.get(fact.name)
            if (new := merged(old, fact, drop_repeats=drop_repeats)) != old:
                changed[fact.subject] = {**own, fact.name: new}
    return {**known, **changed} if changed else known, set(changed)
