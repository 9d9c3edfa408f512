"""The records that a paper was made from. The index keeps them beside the paper, so that it can
be made again, with one more or one fewer, without reading their files."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from index.model import FIELDS, Record, details_of
from index.model.ids import short_hash


class Part(NamedTuple):
    """One record of one file."""

    source: int  # the file's number in the manifest
    position: int
    fingerprint: str
    record: Record
    is_borrowed: bool = False  # only a title and authors, from another version of the abstract

    @property
    def term(self) -> str:
        """What the index finds it by."""
        return term_prefix(self.source, borrowed_only=self.is_borrowed) + self.fingerprint


class Family(NamedTuple):
    """The parts that share an abstract. They are one paper, unless their titles differ."""

    key: str  # the id that the abstract gives
    parts: list[Part]


def term_prefix(source: int, *, borrowed_only: bool = False) -> str:
    """How the terms of a file's parts start."""
    return f"{source}/borrowed/" if borrowed_only else f"{source}/"


def fingerprint(record: Record, place: object) -> str:
    """Changes when anything in the record does, or when it moves."""
    return short_hash(f"{place} {record.abstract} {record.title!r} {details_of(record)}")


def packed_part(part: Part, raw_abstract: str) -> list[Any]:
    """For storing. An abstract that is the paper's own is not stored twice."""
    record = part.record
    abstract = None if record.abstract == raw_abstract else record.abstract
    details = list(details_of(record).values())
    where = [part.source, part.position, part.fingerprint, part.is_borrowed]
    return [*where, abstract, record.title, details]


def stored_parts(stored: Mapping[str, Any]) -> list[Part]:
    """The parts of a stored document."""
    return [_unpacked(packed, stored["paper"]["raw"]) for packed in stored["parts"]]


def _unpacked(packed: Sequence[Any], raw_abstract: str) -> Part:
    source, position, fingerprint, is_borrowed, abstract, title, values = packed
    details: dict[str, Any] = {}
    for (name, field), value in zip(FIELDS.items(), values, strict=True):
        details[name] = tuple(value) if field.kind.is_list else value
    if abstract is None:
        abstract = raw_abstract
    record = Record(abstract, title, **details)
    return Part(source, position, fingerprint, record, is_borrowed)
