"""Finds a paper's fields under the names that a file gives them.

Most names come from the table in `index.model.fields`. Two fields may share a name: both read it.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeVar

from index.model import FIELDS, is_known

Parsed = TypeVar("Parsed")

# As in the table: best name first, in lower case and without punctuation. A dot leads into a
# nested object.
_TITLE = (
    "title papertitle documenttitle articletitle itemtitle submissiontitle titleofpaper papername "
    "titles ti"
).split()
_ABSTRACT = (
    "abstract abstractnote abstracttext paperabstract abstracts abstractinvertedindex ab"
).split()
_DETAILS = {name: field.names.split() for name, field in FIELDS.items()}

# Too common to mark a paper by themselves: they count only where something else marks it.
_VAGUE_TITLE = "name displayname paper".split()
_VAGUE_ABSTRACT = "summary description text".split()

# These are not kept. They help to tell the venue, year and track, and whether it was accepted.
_VENUE_ID = "venueid invitation invitations".split()
_DATE = (
    "issued date publicationdate published datepublished publishedprint publishedat "
    "versions.created pdate pubdate"
).split()
_STATUS = "decision status acceptance finaldecision".split()
_EVENT_TYPE = "eventtype type session".split()

# Nor are these. They make up the pages, and stand in for the reviewers' marks.
_FIRST_PAGE = "startpage pagestart firstpage biblio.firstpage".split()
_LAST_PAGE = "endpage pageend lastpage biblio.lastpage".split()
_MEAN_SCORE = "ratingavg recommendationavg".split()

# What reference managers call the BibTeX fields that have no row in the table.
_CITED = {
    "editor": "editor editors".split(),
    "series": "series collectiontitle".split(),
    "address": "publisherplace place".split(),
    "edition": ["edition"],
    "isbn": "isbn isbns".split(),
    "issn": ["issn"],
}

_SESSION = {
    "name": "session sessionname sessiontitle eventtype".split(),
    "start": "starttime start".split(),
    "end": "endtime end".split(),
    "room": "roomname room".split(),
    "board": "posterposition board posternumber".split(),
}

TITLE_NAMES = frozenset(_TITLE + _VAGUE_TITLE)
KNOWN_NAMES = TITLE_NAMES.union(
    _ABSTRACT, _VAGUE_ABSTRACT, _VENUE_ID, _DATE, _STATUS, _EVENT_TYPE, *_DETAILS.values()
)

NAMES_SHOWN = 20
_LONGEST_NAME_SHOWN = 40
_LONGEST_NAME = 200
_NAME_DECORATION = re.compile(
    r"""
      ^(?:dc|dcterms|prism|content)[:.]    # dc:title
    | (?<=\w) [ ]+ \( [^()]* \) \W* $      # Abstract (max. 200 words)
    """,
    re.VERBOSE,
)
_PUNCTUATION = re.compile(r"[\W_]+")


class FieldPath(NamedTuple):
    key: str
    """As the file spells it."""
    inner_names: tuple[str, ...]
    """The plain names that lead on into the key's value."""


FieldPaths = tuple[FieldPath, ...]


@dataclass(frozen=True)
class FieldLayout:
    """Where records with one set of keys keep each field, best path first."""

    title: FieldPaths
    abstract: FieldPaths
    details: Mapping[str, FieldPaths]
    """For each field of the table."""
    venue_id: FieldPaths
    date: FieldPaths
    status: FieldPaths
    event_type: FieldPaths
    first_page: FieldPaths
    last_page: FieldPaths
    mean_score: FieldPaths
    """Paper Copilot's, which is a number or a mean with its deviation."""
    cited: Mapping[str, FieldPaths]
    """For each of the other BibTeX fields that the records have."""
    session: Mapping[str, FieldPaths]
    """For each part of one."""

    @property
    def is_paper(self) -> bool:
        return bool(self.title or self.abstract)

    @property
    def authors(self) -> FieldPaths:
        return self.details["authors"]

    @property
    def venue(self) -> FieldPaths:
        return self.details["venue"]

    @property
    def year(self) -> FieldPaths:
        return self.details["year"]

    @property
    def track(self) -> FieldPaths:
        return self.details["track"]

    @cached_property
    def venue_keys(self) -> tuple[str, ...]:
        """The keys that tell the venue, year and track, and whether the paper was accepted."""
        of_edition = self.venue + self.venue_id + self.year
        of_track = self.status + self.track + self.event_type
        keys = [path.key for path in of_edition + of_track]
        return tuple(dict.fromkeys(keys))


def plain_name(name: str) -> str:
    """`Author(s)`, `dc:title` and `Abstract (max. 200 words)` are authors, title and abstract."""
    # Cut before the cache sees it: any cell of a sheet is tried as a name.
    return _plain_name(name[:_LONGEST_NAME])


@lru_cache(maxsize=4096)
def _plain_name(name: str) -> str:
    undecorated = _NAME_DECORATION.sub("", name.strip().lower())
    return _PUNCTUATION.sub("", undecorated)


def fields_named(name: str) -> list[str]:
    """The fields of the table that are read under this plain name."""
    return [field for field, names in _DETAILS.items() if name in names]


@lru_cache(maxsize=256)
def layout_of(keys: tuple[str, ...]) -> FieldLayout:
    spellings: dict[str, list[str]] = {}
    for key in keys:
        spellings.setdefault(plain_name(key), []).append(key)

    title = _paths(_TITLE, spellings)
    abstract = _paths(_ABSTRACT, spellings)
    # A conference site may list its papers by `name` and keep the abstracts elsewhere.
    is_site_listing = "virtualsiteurl" in spellings or (
        "name" in spellings and not spellings.keys().isdisjoint(["authors", "paperurl"])
    )
    if title or abstract or is_site_listing:
        title = title or _paths(_VAGUE_TITLE, spellings)
        abstract = abstract or _paths(_VAGUE_ABSTRACT, spellings)
    return FieldLayout(
        title=title,
        abstract=abstract,
        details={field: _paths(names, spellings) for field, names in _DETAILS.items()},
        venue_id=_paths(_VENUE_ID, spellings),
        date=_paths(_DATE, spellings),
        status=_paths(_STATUS, spellings),
        event_type=_paths(_EVENT_TYPE, spellings),
        first_page=_paths(_FIRST_PAGE, spellings),
        last_page=_paths(_LAST_PAGE, spellings),
        mean_score=_paths(_MEAN_SCORE, spellings),
        cited={
            field: paths for field, names in _CITED.items() if (paths := _paths(names, spellings))
        },
        session={part: _paths(names, spellings) for part, names in _SESSION.items()},
    )


def _paths(names: list[str], spellings: Mapping[str, list[str]]) -> FieldPaths:
    paths = []
    for name in names:
        outer_name, *inner_names = name.split(".")
        for key in spellings.get(outer_name, ()):
            paths.append(FieldPath(key, tuple(inner_names)))
        # A sheet flattens an object into columns, such as `primary_location.source.display_name`.
        flat_name = name.replace(".", "")
        for flattened in [flat_name] * bool(inner_names) + [f"{flat_name}displayname"]:
            paths += [FieldPath(key, ()) for key in spellings.get(flattened, ())]
    return tuple(paths)


def first_parsed(
    fields: Mapping[str, object], paths: FieldPaths, parse: Callable[[object], Parsed]
) -> Parsed | None:
    """The first value that is not empty once it is parsed."""
    for path in paths:
        # Spares a call in the usual case: this runs for every field of every record.
        value = value_at(fields, path) if path.inner_names else fields[path.key]
        if is_known(parsed := parse(value)):
            return parsed
    return None


def value_at(fields: Mapping[str, object], path: FieldPath) -> object:
    value = fields[path.key]
    for name in path.inner_names:
        value = _member(value, name)
    return value


def _member(holder: object, name: str) -> object:
    """A list of objects stands for its first."""
    if isinstance(holder, list) and holder:
        holder = holder[0]
    if not isinstance(holder, dict):
        return None
    for key, value in holder.items():
        if plain_name(key) == name:
            return value
    return None


def unrecognised(names: list[str]) -> str:
    """The cause for refusing a file whose records have these fields."""
    trimmed = [name.strip() for name in names[:NAMES_SHOWN]]
    shown = ", ".join(name[:_LONGEST_NAME_SHOWN] for name in trimmed if name)
    if len(names) > NAMES_SHOWN:
        shown += ", ..."
    return f"no title or abstract recognised; its fields are {shown}"
