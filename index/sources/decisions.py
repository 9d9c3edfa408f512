"""A list that knows a venue's decisions overrules one that names a paper and gives none.

Only signs of the refused papers are kept, so tens of thousands of them cost next to nothing.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from index.model import NOT_ACCEPTED, EntryType, Paper, Record
from index.model.ids import ID_LENGTH, essence, short_hash
from index.sources.normalize.tracks import FINAL_REFUSALS

AnyPaper = TypeVar("AnyPaper", Record, Paper)

PackedSigns = dict[str, str]
"""By an edition's label, the signs of its refused papers, one after another."""


class Decisions:
    """What one file says, gathered as it is read."""

    def __init__(self) -> None:
        self.undecided: set[str] = set()  # the editions of which it has a paper with no decision
        self._refused: dict[str, set[str]] = defaultdict(set)
        self._in_workshop: dict[str, set[str]] = defaultdict(set)
        self._accepted: set[int] = set()

    def note(self, record: Record, refusal: str | None) -> None:
        label = record.edition.label
        if record.track == "Workshop":  # What a workshop refuses, the conference may have taken.
            self._in_workshop[label].update(() if refusal else _signs(record))
        elif refusal in FINAL_REFUSALS:
            self._refused[label].update(_signs(record))
        elif not refusal:
            self._accepted.update(map(hash, _signs(record)))
            if not record.track:
                self.undecided.add(label)

    def refusals(self) -> PackedSigns:
        """A paper may be submitted twice. Beside refusals, to be sent to the workshop is one."""
        packed = {}
        for label, refused in self._refused.items():
            signs = refused | self._in_workshop[label]
            final = [short_hash(sign) for sign in signs if hash(sign) not in self._accepted]
            packed[label] = "".join(sorted(final))
        return packed


class Refusals:
    """What all the files say."""

    def __init__(self, of_files: Iterable[Mapping[str, str]] = ()) -> None:
        self._packed: PackedSigns = defaultdict(str)
        for of_file in of_files:
            for label, packed in of_file.items():
                self._packed[label] += packed
        self._unpacked: dict[str, set[str]] = {}

    def __bool__(self) -> bool:
        return bool(self._packed)

    def checksum(self, editions: Iterable[str]) -> int:
        """Changes when a file with undecided papers of these editions must be read again."""
        return zlib.crc32("".join(self._packed.get(label, "") for label in editions).encode())

    def overrule(self, record: Record) -> bool:
        label = record.edition.label
        if label not in self._packed or record.track or record.entry_type == EntryType.UNPUBLISHED:
            return False
        if label not in self._unpacked:
            packed = self._packed[label]
            starts = range(0, len(packed), ID_LENGTH)
            self._unpacked[label] = {packed[start : start + ID_LENGTH] for start in starts}
        return any(short_hash(sign) in self._unpacked[label] for sign in _signs(record))


def is_users_own(record: Record) -> bool:
    """A reference or a backup stays in the library, whatever became of its paper."""
    is_only_named = not record.abstract and not record.source_key
    return record.is_from_bibliography or is_only_named or bool(record.copied_at)


def as_submission(paper: AnyPaper) -> AnyPaper:
    return replace(
        paper,
        entry_type=EntryType.UNPUBLISHED.value,
        track=NOT_ACCEPTED,
        container=f"Submitted to {paper.edition.label}",
    )


def _signs(record: Record) -> Iterator[str]:
    for text in (essence(record.title or ""), record.url):
        if text:
            yield f"{record.edition.label} {text}"
