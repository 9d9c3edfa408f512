"""A note is replaced only by one that was written on top of it. Any other two are joined.

The time of a note's last change names that version of it, in every library that it reaches.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from index.state.storage.rows import EARLIER_NOTES, NOTE, MarkRow

MOST_EARLIER = 200  # A copy that is more edits behind is joined, where it could have been replaced.
_BREAK = "\n\n"


class Note(NamedTuple):
    text: str = ""
    changed: int = 0
    earlier: frozenset[int] = frozenset()  # the versions that it was written on top of

    @property
    def versions(self) -> frozenset[int]:
        return self.earlier | {self.changed}

    def followed_by(self, text: str, now: int) -> "Note":
        """Its time may come from a machine whose clock runs ahead."""
        return Note(text, max(now, self.changed + 1), self.versions)

    def as_rows(self, owner: str) -> list[MarkRow]:
        rows = [MarkRow(owner, NOTE, self.text, self.changed)]
        if times := sorted(self.earlier - {0, self.changed})[-MOST_EARLIER:]:
            rows.append(MarkRow(owner, EARLIER_NOTES, tuple(times), self.changed))
        return rows


def note_in(rows: Mapping[str, MarkRow]) -> Note:
    if NOTE not in rows:
        return Note()
    times = rows[EARLIER_NOTES].value if EARLIER_NOTES in rows else ()
    assert isinstance(times, tuple)
    return Note(str(rows[NOTE].value), rows[NOTE].changed, frozenset(times))


def united(ours: Note, theirs: Note, now: int) -> Note:
    """What stands when two libraries, or two versions of a paper, each have a note."""
    both = ours.versions | theirs.versions
    if theirs.changed in ours.earlier - {0}:
        return ours
    if ours.text == theirs.text:
        return max(ours, theirs, key=_time)._replace(earlier=both)
    if not ours.text or ours.changed in theirs.earlier - {0}:
        return theirs._replace(earlier=both)
    if not theirs.text:
        return ours
    first, second = sorted((ours, theirs), key=_time)
    return second.followed_by(joined(first.text, second.text), now)._replace(earlier=both)


def joined(first: str, second: str) -> str:
    """With no paragraph twice."""
    return _without_repeats(first.split(_BREAK), second.split(_BREAK))


def rewritten(standing: str, old: str, new: str) -> str:
    """For an edit from `old` to `new`. What someone else has written meanwhile stays."""
    if standing == old:
        return new
    dropped = set(old.split(_BREAK)) - set(new.split(_BREAK))
    staying = [paragraph for paragraph in standing.split(_BREAK) if paragraph not in dropped]
    return _without_repeats(staying, new.split(_BREAK))


def own_part(standing: str, old: str, new: str) -> str:
    """Of that edit's `new` text. A paragraph that someone else wrote first stays theirs."""
    theirs = set(standing.split(_BREAK)) - set(old.split(_BREAK)) - {""}
    return _BREAK.join(paragraph for paragraph in new.split(_BREAK) if paragraph not in theirs)


def _without_repeats(paragraphs: list[str], more: Iterable[str]) -> str:
    added = [paragraph for paragraph in more if paragraph not in paragraphs]
    return _BREAK.join(filter(None, paragraphs + added))


def _time(note: Note) -> tuple[int, str]:
    return note.changed, note.text
