"""What files call a paper's fields. A new vendor is usually a few more words here."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

# Best name first. Case, spaces and punctuation in a file's names do not count; a dot leads into a nested object.
NAMES = {
    "title": "title papertitle documenttitle articletitle itemtitle submissiontitle titleofpaper papername titles ti",
    "abstract": "abstract abstractnote abstracttext paperabstract abstracts abstractinvertedindex ab",
    "authors": "authorsparsed authors author authornames authorname authorlist authorships speakersauthors "
    "paperauthors creators authorstring authorfullnames speakers presenters au",
    "venue": "venue conference conferencename conf venuename booktitle containertitle publicationtitle "
    "proceedingstitle sourcetitle journal journaltitle journalname publication publicationvenue eventtitle "
    "primarylocation.source primarylocation.rawsourcename hostvenue publishedin",
    "venue_id": "venueid invitation invitations",
    "year": "year publicationyear pubyear conferenceyear yearpublished py",
    "date": "issued date publicationdate published datepublished publishedprint publishedat versions.created pdate",
    "url": "url paperurl virtualsiteurl site link paperlink forumurl forumlink openreview openreviewurl absurl "
    "arxivurl arxiv html primarylocation.landingpageurl entryid doi pdfurl pdflink pdf links",
    "status": "decision status acceptance finaldecision",
    "track": "presentation presentationtype papertype track section",
    "kind": "eventtype type session",
    "keywords": "keywords keyword authorkeywords manualtags tags automatictags indexkeywords categories",
}
# Too common to mark a paper by themselves: they count beside a sure title or abstract.
VAGUE_NAMES = {
    "title": "name displayname paper",
    "abstract": "summary description text",
}
NAMES_SHOWN = 20

Place = tuple[str, tuple[str, ...]]
"""A key as the file spells it, and the plain names that lead on from its value."""


class Layout(NamedTuple):
    """Where records with one set of keys keep each field, best place first."""

    title: tuple[Place, ...]
    abstract: tuple[Place, ...]
    authors: tuple[Place, ...]
    venue: tuple[Place, ...]
    venue_id: tuple[Place, ...]
    year: tuple[Place, ...]
    date: tuple[Place, ...]
    url: tuple[Place, ...]
    status: tuple[Place, ...]
    track: tuple[Place, ...]
    kind: tuple[Place, ...]
    keywords: tuple[Place, ...]
    labels: tuple[str, ...]
    """The keys that tell the venue, year, track and decision."""

    @property
    def is_paper(self) -> bool:
        return bool(self.title or self.abstract)


def plain_name(name: str) -> str:
    """`Author(s)`, `dc:title` and `Abstract (max. 200 words)` are authors, title and abstract."""
    return _plain_name(name[:200])


@lru_cache(maxsize=4096)
def _plain_name(name: str) -> str:
    name = re.sub(
        r"^(?:dc|dcterms|prism|content)[:.]|(?<=\w) +\([^()]*\)\W*$", "", name.strip().lower()
    )
    return re.sub(r"[\W_]+", "", name)


_PATHS = {role: [name.split(".") for name in names.split()] for role, names in NAMES.items()}
ROLES = {path[0]: role for role, paths in _PATHS.items() for path in paths if len(path) == 1} | {
    name: role for role, names in VAGUE_NAMES.items() for name in names.split()
}


@lru_cache(maxsize=256)
def layout_of(keys: tuple[str, ...]) -> Layout:
    spelled: dict[str, list[str]] = {}
    for key in keys:
        spelled.setdefault(plain_name(key), []).append(key)
    places = {
        role: tuple((key, tuple(path[1:])) for path in paths for key in spelled.get(path[0], ()))
        for role, paths in _PATHS.items()
    }
    # A conference site may list its papers by `name` and keep the abstracts elsewhere.
    if (
        places["title"]
        or places["abstract"]
        or "virtualsiteurl" in spelled
        or {"name", "authors"} <= spelled.keys()
    ):
        for role, names in VAGUE_NAMES.items():
            places[role] = places[role] or tuple(
                (key, ()) for name in names.split() for key in spelled.get(name, ())
            )
    labelling = ("venue", "venue_id", "year", "status", "track", "kind")
    return Layout(
        **places, labels=tuple(dict.fromkeys(key for role in labelling for key, _ in places[role]))
    )


def value_at(fields: Mapping[str, Any], place: Place) -> Any:
    value = fields[place[0]]
    for step in place[1]:
        if isinstance(value, list) and value:
            value = value[0]
        if not isinstance(value, dict):
            return None
        value = next((inner for key, inner in value.items() if plain_name(key) == step), None)
    return value


def unrecognised(names: list[str]) -> str:
    """The cause for refusing a file whose records have these fields."""
    shown = ", ".join(name.strip()[:40] for name in names[:NAMES_SHOWN] if name.strip())
    return f"no title or abstract recognised; its fields are {shown}" + (
        ", ..." if len(names) > NAMES_SHOWN else ""
    )
