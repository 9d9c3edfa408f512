"""A paper as one file gives it (`Record`) and as the library shows it (`Paper`)."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from datetime import datetime
from enum import StrEnum, auto
from typing import Any, Literal, NamedTuple

from index.model.fields import FIELDS, Details

NOT_ACCEPTED = "Not accepted"
"""The track of a paper that one source has at a venue, and the venue's decisions have refused."""

ET_AL = "et al."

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


class Session(NamedTuple):
    """When and where a paper is presented. ISO 8601 times; without an offset, the user's."""

    name: str
    start: str
    end: str
    room: str | None = None
    board: str | None = None

    @property
    def local_start(self) -> datetime:
        return datetime.fromisoformat(self.start).astimezone()

    @property
    def local_end(self) -> datetime:
        return datetime.fromisoformat(self.end).astimezone()

    @property
    def label(self) -> str:
        """`Tue 7 Jul 10:30–12:15 KST · Poster Session 1 · Hall A · #125`."""
        start = self.local_start
        time = f"{start:%a} {start.day} {start:%b} {hours(start, self.local_end)} {start:%Z}"
        return " · ".join(filter(None, [time, self.name, self.room, self.board]))


def hours(start: datetime, end: datetime) -> str:
    return f"{start:%H:%M}" if start == end else f"{start:%H:%M}–{end:%H:%M}"


class EntryType(StrEnum):
    """BibTeX's names. An entry from a BibTeX file keeps its own, which may be another."""

    ARTICLE = auto()
    BOOK = auto()
    INCOLLECTION = auto()
    INPROCEEDINGS = auto()
    MISC = auto()
    PHDTHESIS = auto()
    TECHREPORT = auto()
    UNPUBLISHED = auto()


# The fields of a source's entry that are cited again. The others are private, or have a row.
CITED_FIELDS = frozenset(
    """
    address archiveprefix articleno chapter copyright date edition editor eprint eprintclass
    eprinttype eventtitle howpublished institution isbn issn langid language location month note
    numpages organization pagetotal pmcid pmid primaryclass school series shorttitle subtitle
    translator type url urldate version
    """.split()
)


class BibtexField(NamedTuple):
    name: str
    text: str  # plain, not LaTeX


class WrittenField(NamedTuple):
    name: str
    latex: str
    is_bare: bool = False
    """Whether it goes without braces, as it uses a macro that its file leaves to others: `jan`."""


class WrittenEntry(NamedTuple):
    """A bibliography's entry as its author wrote it, without what is private."""

    type: str
    key: str
    fields: tuple[WrittenField, ...]
    preambles: tuple[str, ...] = ()
    """Those of its file that define a command which it uses."""

    def latex_of(self, name: str) -> str:
        return next((field.latex for field in self.fields if field.name == name), "")

    @classmethod
    def from_json(cls, values: Sequence[Any]) -> "WrittenEntry":
        type, key, fields, preambles = values
        return cls(type, key, tuple(WrittenField(*each) for each in fields), tuple(preambles))


@dataclass(frozen=True, slots=True, kw_only=True, init=False, repr=False, eq=False)
class Publication(Details):
    """The table of fields, and what else merging and citing need. That is no key or column."""

    other_editions: tuple[Edition, ...] = ()
    sessions: tuple[Session, ...] = ()
    """A poster's before a talk's."""
    is_venue_guessed: bool = False
    """Whether `venue` is only the name of a file."""
    is_from_bibliography: bool = False
    bibtex_fields: tuple[BibtexField, ...] = ()
    """Those that have no row in the table, such as `editor` and `isbn`."""
    written: WrittenEntry | None = None
    """A paper's has only the fields that no other source has overruled."""
    has_more_authors: bool = False
    """Whether its source says `and others`."""
    kept_whole: tuple[str, ...] = ()
    """What a source marks as one unit: a name, a surname, a word whose capitals must stay."""
    copied_at: int = 0
    """When paperpane copied it, if it comes from an export or the marks. Else 0."""

    @property
    def edition(self) -> Edition:
        return Edition(self.venue, self.year)

    @property
    def editions(self) -> tuple[Edition, ...]:
        """First the one that it is shown and cited under."""
        return (self.edition, *self.other_editions)

    def author_line(self, most: int | None = None) -> str:
        shown = self.authors[:most]
        line = ("; " if any("," in author for author in self.authors) else ", ").join(shown)
        if self.has_more_authors:
            return f"{line} {ET_AL}"
        untold = len(self.authors) - len(shown)
        return f"{line} and {untold} more" if untold else line


@dataclass(frozen=True, slots=True)
class Record(Publication):
    """What one source says about one paper. The title and the abstract still hold their markup."""

    abstract: str = ""
    title: str | None = None
    _: KW_ONLY
    backup: Mapping[str, Any] | None = None
    """The whole line, where it comes from paperpane's own JSON Lines export and carries marks."""


@dataclass(frozen=True, slots=True)
class Paper(Publication):
    """One work, merged from every source that holds a version of it.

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
    other_ids: tuple[str, ...] = ()
    """Those that its other versions have where they stand alone."""
    version_keys: tuple[str, ...] = ()
    """The default BibTeX key of each version, in source order. None for a lone record."""
    bibliography_keys: tuple[str, ...] = ()
    """All that the user's bibliographies cite it by."""
    exact_ids: tuple[str, ...] = ()
    """One for each version, first the shown one's. Unlike an id, none passes to another paper."""
    look_alikes: tuple[str, ...] = ()
    """The exact ids of other papers that could be taken for a revision of it."""
    wrong_year: int | None = None
    """That of a bibliography's entry, where the venue's own list has another."""
    importance: float = field(default=0.0, compare=False)
    """From 0 to 1. Like the next, it depends on the library, and is never stored with the paper."""
    is_landmark: bool = field(default=False, compare=False)

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.id, *self.other_ids)

    @property
    def exact_id(self) -> str:
        return self.exact_ids[0] if self.exact_ids else self.id

    @property
    def byline(self) -> list[str]:
        """The edition, then the track and the other fields that the table shows beside it."""
        byline = [self.edition.label] if self.edition.label else []
        for name, row in FIELDS.items():
            value = getattr(self, name)
            if value and row.in_byline:
                byline.append(", ".join(value) if row.kind.is_list else str(value))
        if self.entry_type == EntryType.UNPUBLISHED and not self.track:
            byline.append("Unpublished" if self.is_from_bibliography else "Submission")
        return byline

    @property
    def all_links(self) -> list[str]:
        """The paper's own page, then the addresses in its abstract and its code, each once."""
        return list(dict.fromkeys(link for link in (self.url, *self.links, self.code) if link))

    def packed(self) -> dict[str, Any]:
        """Without what is empty. Most abstracts need no rendering, and are then stored once."""
        values = {name: getattr(self, name) for name in _PAPER_DEFAULTS}
        packed = {name: value for name, value in values.items() if value != _PAPER_DEFAULTS[name]}
        packed["text"] = self.text
        if self.text == self.raw:
            del packed["text"]
        return packed

    def as_record(self) -> Record:
        """For where its own records are not at hand."""
        details = {name: getattr(self, name) for name in PUBLICATION_DEFAULTS}
        return Record(self.raw, self.raw_title, **details)

    @classmethod
    def from_packed(cls, values: Mapping[str, Any], **unstored: Any) -> "Paper":
        """The inverse of `packed`, also after a trip through JSON.

        Unknown keys are passed over and missing ones get their defaults, because the marks keep
        copies of papers that other releases wrote.
        """
        known = {name: value for name, value in values.items() if name in _PAPER_DEFAULTS}
        known.setdefault("text", known.get("raw", ""))
        return cls(**with_tuples(known), **unstored)


_PAPER_DEFAULTS = {each.name: each.default for each in fields(Paper) if each.compare}
PUBLICATION_DEFAULTS = {each.name: each.default for each in fields(Publication)}
_ITEM_TYPES: dict[str, Any] = {
    "spans": Span,
    "other_editions": Edition,
    "sessions": Session,
    "bibtex_fields": BibtexField,
}


def with_tuples(values: Mapping[str, Any]) -> dict[str, Any]:
    """A record's or a paper's attributes as they were before JSON made lists of them."""
    restored = dict(values)
    for name, value in values.items():
        if name in _ITEM_TYPES:
            restored[name] = tuple(_ITEM_TYPES[name](*item) for item in value)
        elif name == "written" and value:
            restored[name] = WrittenEntry.from_json(value)
        elif isinstance(value, list):
            restored[name] = tuple(value)
    return restored
