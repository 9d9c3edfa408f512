"""Finds a paper's fields under the names that a file gives them.

Most names come from the table in `index.model.fields`. Two fields may share a name: both read it.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from index.model import FIELDS, FieldValue, Kind, is_known
from index.sources.normalize import values
from index.sources.normalize.authors import authors_of

Parsed = TypeVar("Parsed")

# As in the table: best name first, in lower case and without punctuation. A dot leads into a
# nested object.
_OF_A_PAPER = {
    **{name: field.names for name, field in FIELDS.items()},
    "title": "title papertitle documenttitle articletitle itemtitle submissiontitle titleofpaper "
    "papername titles ti",
    "abstract": "abstract abstractnote abstracttext paperabstract abstracts "
    "abstractinvertedindex ab",
    # Too common to mark a paper by themselves: they count only where something else marks it.
    "vague title": "name displayname paper",
    "vague abstract": "summary description text",
    # These are not kept. They help to tell the venue, year and track, and whether it was accepted.
    "venue id": "venueid invitation invitations",
    "date": "issued date publicationdate published datepublished publishedprint publishedat "
    "versions.created pdate pubdate",
    "status": "decision status acceptance finaldecision",
    "event type": "eventtype type session",
}
# These are read too, but are no sign that a row is a header or that a word is a label.
_BESIDE_A_PAPER = {
    "first page": "startpage pagestart firstpage biblio.firstpage",
    "last page": "endpage pageend lastpage biblio.lastpage",
    "mean score": "ratingavg recommendationavg",
    # The BibTeX fields that have no row in the table.
    "editor": "editor editors",
    "series": "series collectiontitle",
    "address": "publisherplace place",
    "edition": "edition",
    "isbn": "isbn isbns",
    "issn": "issn",
    # The parts of a session.
    "session": "session sessionname sessiontitle eventtype",
    "start": "starttime start",
    "end": "endtime end",
    "room": "roomname room",
    "board": "posterposition board posternumber",
}
_NAMES = {field: names.split() for field, names in (_OF_A_PAPER | _BESIDE_A_PAPER).items()}

TITLE_NAMES = frozenset(_NAMES["title"] + _NAMES["vague title"])
KNOWN_NAMES = frozenset(name for field in _OF_A_PAPER for name in _NAMES[field])

PARSERS: dict[Kind, Callable[[object], FieldValue]] = {
    Kind.TEXT: values.line_of,
    Kind.YEAR: values.year_of,
    Kind.ADDRESS: values.address_of,
    Kind.PEOPLE: authors_of,
    Kind.WORDS: values.keywords_of,
    Kind.SCORE: values.score_of,
    Kind.COUNT: values.count_of,
}

NAMES_SHOWN = 20
_LONGEST_NAME_SHOWN = 40
_LONGEST_NAME = 200
_LONGEST_TEXT = 300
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


class Fields:
    """One record's values, each found by our own name for it."""

    def __init__(self, raw: Mapping[str, Any]) -> None:
        self.raw = raw
        self.paths = paths_of(tuple(raw))

    def first(self, field: str, parse: Callable[[object], Parsed]) -> Parsed | None:
        """The first value that is not empty once it is parsed."""
        for path in self.paths[field]:
            # Spares a call in the usual case: this runs for every field of every record.
            value = self._at(path) if path.inner_names else self.raw[path.key]
            if is_known(parsed := parse(value)):
                return parsed
        return None

    def texts(self, *fields: str) -> list[str]:
        """All that those fields hold, best first, each cut to the length of a name."""
        found = []
        for field in fields:
            for path in self.paths[field]:
                if text := values.text_of(self._at(path)):
                    found.append(text[:_LONGEST_TEXT])
        return found

    def _at(self, path: FieldPath) -> object:
        value = self.raw[path.key]
        for name in path.inner_names:
            value = _member(value, name)
        return value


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
    return [field for field in FIELDS if name in _NAMES[field]]


def names_paper(keys: Iterable[str]) -> bool:
    paths = paths_of(tuple(keys))
    return bool(paths["title"] or paths["abstract"])


@lru_cache(maxsize=256)
def paths_of(keys: tuple[str, ...]) -> Mapping[str, list[FieldPath]]:
    """Where records with these keys keep each field, best path first."""
    spellings: dict[str, list[str]] = {}
    for key in keys:
        spellings.setdefault(plain_name(key), []).append(key)
    paths = {field: _paths(names, spellings) for field, names in _NAMES.items()}
    # A conference site may list its papers by `name` and keep the abstracts elsewhere.
    is_site_listing = "virtualsiteurl" in spellings or (
        "name" in spellings and not spellings.keys().isdisjoint(["authors", "paperurl"])
    )
    if paths["title"] or paths["abstract"] or is_site_listing:
        paths["title"] = paths["title"] or paths["vague title"]
        paths["abstract"] = paths["abstract"] or paths["vague abstract"]
    return paths


def _paths(names: list[str], spellings: Mapping[str, list[str]]) -> list[FieldPath]:
    paths = []
    for name in names:
        outer_name, *inner_names = name.split(".")
        for key in spellings.get(outer_name, ()):
            paths.append(FieldPath(key, tuple(inner_names)))
        # A sheet flattens an object into columns, such as `primary_location.source.display_name`.
        flat_name = name.replace(".", "")
        for flattened in [flat_name] * bool(inner_names) + [f"{flat_name}displayname"]:
            paths += [FieldPath(key, ()) for key in spellings.get(flattened, ())]
    return paths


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
