"""The marks of an export that is only looked at. They fill our gaps, and are not saved."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from index.model import NO_MARKS, Marks
from index.state.cache import AllMarks
from index.state.exchange.lines import offer_in


def marks_on_show(line: Mapping[str, Any]) -> list[Any] | None:
    """As JSON, for the index to hold."""
    offer = offer_in(line)
    decision = offer.decisions[offer.project].value if offer.project in offer.decisions else None
    tags = [tag for tag, timed in offer.tags.items() if timed.value]
    marks = [decision, offer.note.text if offer.note else "", tags]
    return marks if any(marks) else None


class OnShow:
    def __init__(self, by_id: Mapping[str, list[Any]]) -> None:
        self._by_id = {
            id: Marks(decision, note, tuple(tags)) for id, (decision, note, tags) in by_id.items()
        }
        self._ours: Mapping[str, Marks] | None = None
        self._together: AllMarks | None = None

    @property
    def is_empty(self) -> bool:
        return not self._by_id

    def hide(self, ids: Iterable[str], **cleared: Any) -> None:
        """Taking such a mark back stores nothing, but must not seem to fail."""
        for id in self._by_id.keys() & set(ids):
            self._by_id[id] = replace(self._by_id[id], **cleared)
            self._ours = None

    def beneath(self, ours: AllMarks) -> AllMarks:
        if self.is_empty:
            return ours
        if self._together is None or self._ours is not ours.by_id:
            self._together = self._combined(ours)
            self._ours = ours.by_id
        return self._together

    def _combined(self, ours: AllMarks) -> AllMarks:
        by_id = dict(ours.by_id)
        decisions = {}
        for id, theirs in self._by_id.items():
            own = by_id.get(id, NO_MARKS)
            by_id[id] = replace(
                own,
                decision=own.decision or theirs.decision,
                note=own.note or theirs.note,
                tags=tuple(sorted({*own.tags, *theirs.tags})),
            )
            if theirs.decision and not own.decision:
                decisions[id] = theirs.decision
        return ours._replace(by_id=by_id, decisions={**decisions, **ours.decisions})
