"""The records that a paper was made from. The index keeps them beside the paper, so that it can
be made again, with one more or one fewer, without reading their files."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from index.indexing.contents.schema import part_prefix
from index.model import Paper, Record
from index.model.ids import short_hash
from index.model.paper import PUBLICATION_DEFAULTS, with_tuples

_NAMES = tuple(PUBLICATION_DEFAULTS)
_values_of = attrgetter(*_NAMES)


class Part(NamedTuple):
    """One record of one file."""

    source: int  # the file's number in the manifest
    position: int
    fingerprint: str
    key: str  # the id that its abstract gives, or else its title
    record: Record

    @property
    def term(self) -> str:
        """What the index finds it by."""
        return part_prefix(self.source) + self.fingerprint


def fingerprint(record: Record, position: int) -> str:
    """Changes when anything in the record does, or when it moves."""
    return short_hash(f"{position} {record.abstract} {record.title!r} {_values_of(record)}")


def packed_part(part: Part, paper: Paper) -> list[Any]:
    """For storing beside the paper: only what the record says differently."""
    record = part.record
    pairs = zip(_NAMES, _values_of(record), _values_of(paper), strict=True)
    own = {name: value for name, value, papers in pairs if value != papers}
    if record.abstract != paper.raw:
        own["abstract"] = record.abstract
    if record.title != paper.raw_title:
        own["title"] = record.title
    return [part.source, part.position, part.fingerprint, part.key, own]


def stored_parts(stored: Mapping[str, Any]) -> list[Part]:
    """The parts of a stored document."""
    paper = stored["paper"]
    common = {name: paper[name] for name in _NAMES if name in paper}
    common |= {"abstract": paper.get("raw", ""), "title": paper.get("raw_title")}
    return [
        Part(source, position, fingerprint, key, Record(**with_tuples(common | own)))
        for source, position, fingerprint, key, own in stored["parts"]
    ]
