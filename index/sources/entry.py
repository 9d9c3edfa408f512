"""What a format's reader yields and raises."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Unusable(Exception):
    """The file, or the rest of it, cannot be read. The message is the cause, without the path."""


class TooLarge(Unusable):
    """The file is past a limit, and is refused however much of it was good."""


class BadRecord(Exception):
    """One record cannot be parsed. The message is the cause."""


class CutOff(BadRecord):
    """The file ends inside the record."""


class VenueHint(NamedTuple):
    """What a heading, a wrapper or a name says about the papers under it."""

    venue: str = ""
    year: int | None = None
    track: str | None = None


class Entry(NamedTuple):
    """A paper's fields under the file's own names, or the news of a bad record."""

    where: str
    """Its place in the file, as the user is told it: "line 7", "notes, record 2"."""
    fields: Mapping[str, Any]
    header: VenueHint = VenueHint()
    fault: str = ""
    """Why the record could not be parsed, in which case it has no fields."""
    is_early_end: bool = False
    """Whether the fault is that the file stops, or stops making sense, before its end."""
    citation: Mapping[str, Any] = {}
    """Attributes of the record that its format states apart from its fields: a BibTeX key, say."""


def bad(where: str, fault: str) -> Entry:
    return Entry(where, {}, fault=fault)


def early_end(where: str, fault: str) -> Entry:
    return Entry(where, {}, fault=fault, is_early_end=True)
