"""A paper as a file gives it (`Record`), as the library shows it (`Paper`), and its id."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, fields
from hashlib import sha256
from typing import Any, Literal, NamedTuple

ID_LENGTH = 12

Style = Literal["bold", "italic", "code", "link"]

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_ASCII_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())


class Span(NamedTuple):
    """A styled stretch of readable text, in character offsets."""

    start: int
    end: int
    style: Style


@dataclass(frozen=True, slots=True)
class Record:
    """What one source says about one paper. The title and the abstract still hold their LaTeX and Markdown."""

    abstract: str = ""
    title: str | None = None
    authors: tuple[str, ...] = ()
    venue: str = ""
    year: int | None = None
    url: str | None = None
    track: str | None = None
    keywords: tuple[str, ...] = ()
    backup: Mapping[str, Any] | None = None
    """The whole line, where the record comes from paperpane's own JSON Lines export and so carries marks."""


@dataclass(frozen=True, slots=True)
class Paper:
    """One paper, merged from every source that holds it. Only `raw` and `raw_title` may hold control characters."""

    id: str
    headline: str
    text: str = ""
    raw: str = ""
    title: str | None = None
    raw_title: str | None = None
    name: str | None = None
    authors: tuple[str, ...] = ()
    venue: str = ""
    year: int | None = None
    url: str | None = None
    track: str | None = None
    keywords: tuple[str, ...] = ()
    links: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()
    source: str = ""

    @property
    def edition(self) -> str:
        return edition_label(self.venue, self.year)

    def to_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Paper":
        """The inverse of `to_dict`, also after a trip through JSON. Unknown keys are passed over."""
        known = {name: values[name] for name in cls.__dataclass_fields__ if name in values}
        for name in ("authors", "keywords", "links"):
            known[name] = tuple(known.get(name, ()))
        known["spans"] = tuple(Span(*span) for span in known.get("spans", ()))
        return cls(**known)


def edition_label(venue: str, year: int | None) -> str:
    """One year of one venue, as it is listed and counted: `ICML 2026`."""
    return f"{venue} {year or ''}".strip()


def essence(text: str) -> str:
    """The letters and digits of a text, in lower case: what stays when it is re-wrapped or re-encoded."""
    if text.isascii():
        return text.encode().translate(None, _ASCII_NOT_ALPHANUMERIC).decode().lower()
    return _NOT_ALPHANUMERIC.sub("", unicodedata.normalize("NFKD", text).casefold())


def short_hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:ID_LENGTH]


def paper_id(record: Record) -> str:
    """Users' marks and scripts hold these ids, so the recipe can never change."""
    return short_hash(essence(record.abstract) or essence(record.title or "") or record.title or record.abstract)
