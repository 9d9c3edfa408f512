"""Gives each line of a JSON Lines export the facts that its paper's marks do not show."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from index.model import Paper
from index.model.ids import default_keys, paper_id
from index.state import copies
from index.state.exchange import lines
from index.state.facts import READ, Fact, Relation, Topic, decision_name
from index.state.store import StateStore

_ABOUT_IDS = (Topic.IDS, Topic.CITATION_KEYS, Topic.DEFAULT_KEYS)


class Stamping:
    def __init__(self, store: StateStore, backup_of: Sequence[Paper] = ()) -> None:
        """A backup's lines share out every other fact, so that each line is still a paper's."""
        self.snapshot = snapshot = store.snapshot()
        self._is_backup = bool(backup_of)
        self._copied = store.read(copies.times)
        self._facts: dict[str, list[Fact]] = defaultdict(list)
        for topic in _ABOUT_IDS:
            for fact in store.facts(topic):
                self._facts[fact.subject].append(fact)
        self._hidden = {READ}
        if backup_of:
            removed = [project for project in snapshot.projects if project.removed]
            self._hidden.update(decision_name(key) for project in removed for key in project.keys)
        self._others = self._shared_out(backup_of) if backup_of else {}

    def of(self, paper: Paper) -> dict[str, Any]:
        snapshot = self.snapshot
        ids = snapshot.ids_of(paper.exact_id)
        marks = snapshot.standing(paper.exact_id)
        member = lines.stamps(marks, snapshot.project, snapshot.others if self._is_backup else ())
        copied_at = max(self._copied.get(id, 0) for id in ids)
        facts = []
        if marks or copied_at:
            member["exact_ids"] = list(dict.fromkeys([*snapshot.holders(paper.exact_id), *ids]))
            member["text_hash"] = lines.text_hash(paper)
            member["default_key"] = default_keys(paper)[0]
            facts += [fact for name, fact in marks.items() if name in self._hidden]
            facts += self._about_ids(paper)
        if copied_at := paper.copied_at or copied_at:
            member["copied_at"] = copied_at
        if facts := facts + self._others.get(paper.exact_id, []):
            member["facts"] = list(map(lines.as_cells, facts))
        return member

    def _about_ids(self, paper: Paper) -> list[Fact]:
        """With the ids that it has here, and would not have in a library of this line alone."""
        lone_id = paper_id(paper.as_record())
        ids = [id for id in paper.ids if id != lone_id]
        facts = [Fact(Topic.IDS, paper.exact_id, id, Relation.FORMER) for id in ids]
        for id in self.snapshot.ids_of(paper.exact_id):
            facts += [fact for fact in self._facts.get(id, ()) if fact.value is not Relation.SAME]
        return facts

    def _shared_out(self, papers: Sequence[Paper]) -> dict[str, list[Fact]]:
        """By exact id: those about projects, and about ids that have no line."""
        snapshot = self.snapshot
        with_marks = {*snapshot.of_papers, *self._copied}
        groups = [snapshot.ids_of(paper.exact_id) for paper in papers]
        covered = {id for ids in groups if not with_marks.isdisjoint(ids) for id in ids}
        facts = [fact for own in snapshot.of_projects.values() for fact in own.values()]
        for id in sorted({*self._facts, *snapshot.of_papers} - covered):
            facts += [*self._facts.get(id, ()), *snapshot.of_papers.get(id, {}).values()]
        return {paper.exact_id: facts[place :: len(papers)] for place, paper in enumerate(papers)}
