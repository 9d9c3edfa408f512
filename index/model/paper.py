"""A paper as one file gives it (`Record`) and as the library shows it (`Paper`)."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, NamedTuple

from index.model.fields import FIELDS, Details

Style = Literal["bold", "italic", "code", "link"]


class Span(NamedTuple):
    """A styled stretch of readable text, in character offsets."""

    start: int
    end: int
    style: Style


class Edition(NamedTuple):
    """One year of one venue."""

    venue: str
    year: int | None

    @property
    def label(self) -> str:
        """As it is listed and counted: `ICML 2026`."""
        return f"{self.venue} {self.year or ''}".strip()


@dataclass(frozen=True, slots=True)
class Record(Details):
    """What one source says about one paper. The title and the abstract still hold their markup."""

    abstract: str = ""
    title: str | None = None
    _: KW_ONLY
    backup: Mapping[str, Any] | None = None
    """The whole line, where it comes from paperpane's own JSON Lines export and carries marks."""


@dataclass(frozen=True, slots=True)
class Paper(Details):
    """One paper, merged from every source that holds it.

    Only `raw` and `raw_title` may hold control characters.
    """

    id: str
    headline: str
    text: str = ""
    raw: str = ""
    _: KW_ONLY
    title: str | None = None
    raw_title: str | None = None
    name: str | None = None
    links: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()
    source: str = ""

    @property
    def edition(self) -> Edition:
        return Edition(self.venue, self.year)

    @property
    def byline(self) -> list[str]:
        """The edition, then the track and the other fields that the table shows beside it."""
        byline = [self.edition.label] if self.edition.label else []
        for name, field in FIELDS.items():
            value = getattr(self, name)
            if value and field.in_byline:
                byline.append(", ".join(value) if field.kind.is_list else str(value))
        return byline

    @property
    def all_links(self) -> list[str]:
        """The paper's own page, then the addresses in its abstract, each once."""
        return list(dict.fromkeys(link for link in (self.url, *self.links) if link))

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def from_dict(cls, values: Mapping[str, Any]) -> "Paper":
        """The inverse of `to_dict`, also after a trip through JSON.

        Unknown keys are passed over and missing ones get their defaults, because the marks keep
        copies of papers that other releases wrote.
        """
        known = {name: values[name] for name in cls.__dataclass_fields__ if name in values}
        for name in _LISTS:
            known[name] = tuple(known.get(name, ()))
        known["spans"] = tuple(Span(*span) for span in known.get("spans", ()))
        return cls(**known)


_LISTS = ("links", *(name for name, field in FIELDS.items() if field.kind.is_list))
