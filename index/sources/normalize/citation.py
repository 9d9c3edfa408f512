"""What a record says that a citation needs: its type, what it appeared in, and on which pages."""

import re
from collections.abc import Mapping

from index.model import BibtexField, EntryType
from index.sources.normalize.authors import authors_of
from index.sources.normalize.fields import FieldLayout, first_parsed, plain_name
from index.sources.normalize.known_venues import VENUES
from index.sources.normalize.stated_venue import (
    OPENREVIEW_PATH,
    StatedVenue,
    names_no_venue,
    texts_at,
)
from index.sources.normalize.values import line_of, numbering_of, single_spaced
from index.sources.normalize.venues import edition_of, is_only_an_acronym

# What RIS, CSL, Zotero, Scopus, IEEE, OpenAlex and others call each type, as plain names.
_TYPE_NAMES = {
    EntryType.ARTICLE: "article j jour ejour journal journalarticle articlejournal review "
    "letter editorial ieeejournals ieeemagazines ieeeearlyaccessarticles",
    EntryType.INPROCEEDINGS: "inproceedings conferenceproceedings conf cpaper conference "
    "conferencepaper paperconference proceedingsarticle proceedingspaper ieeeconferences workshop",
    EntryType.BOOK: "book monograph editedbook ebook",
    EntryType.INCOLLECTION: "incollection chap chapter bookchapter booksection",
    EntryType.PHDTHESIS: "phdthesis thes thesis dissertation",
    EntryType.TECHREPORT: "techreport rprt report",
    EntryType.UNPUBLISHED: "unpublished unpb manuscript",
    EntryType.MISC: "misc preprint postedcontent webpage elec blogpost postweblog dataset "
    "software computerprogram",
}
_TYPES = {name: type for type, names in _TYPE_NAMES.items() for name in names.split()}
_DASH = re.compile(r"\s*[-‐–—]+\s*")


def entry_type(
    fields: Mapping[str, object], layout: FieldLayout, stated: StatedVenue
) -> str | None:
    """None leaves it to the venue. Many lists call any paper an article, so a known one decides."""
    if stated.refusal:
        return EntryType.UNPUBLISHED.value
    if stated.venue in VENUES:
        return None
    for text in texts_at(fields, layout.details["entry_type"]):
        if found := _TYPES.get(plain_name(text)):
            return found.value
    for path in layout.venue:
        if plain_name(path.key).startswith("journal") and line_of(fields[path.key]):
            return EntryType.ARTICLE.value
    return None


def container(fields: Mapping[str, object], layout: FieldLayout, stated: StatedVenue) -> str | None:
    """The venue's name as the source writes it out: the journal, or the proceedings."""
    paths = layout.details["container"]
    # Of a known venue, such a field says `ICML 2024 Poster`. Of a workshop it names the workshop.
    if stated.venue not in VENUES or stated.track == "Workshop":
        paths += layout.venue
    for name in texts_at(fields, paths):
        is_a_name = not (names_no_venue(name) or OPENREVIEW_PATH.fullmatch(name))
        is_its_preprint = edition_of(name).venue == "arXiv" != stated.venue
        if stated.venue and is_a_name and not is_its_preprint and not is_only_an_acronym(name):
            return single_spaced(name)
    return None


def pages(fields: Mapping[str, object], layout: FieldLayout) -> str | None:
    """With a plain hyphen."""
    if stated := first_parsed(fields, layout.details["pages"], line_of):
        return _DASH.sub("-", stated)
    first = first_parsed(fields, layout.first_page, numbering_of)
    last = first_parsed(fields, layout.last_page, numbering_of)
    if first and last and last != first:
        return f"{first}-{last}"
    return first and _DASH.sub("-", first)


def bibtex_fields(fields: Mapping[str, object], layout: FieldLayout) -> tuple[BibtexField, ...]:
    found = []
    for name, paths in layout.cited.items():
        parse = _editors if name == "editor" else line_of
        if text := first_parsed(fields, paths, parse):
            found.append(BibtexField(name, text))
    return tuple(found)


def _editors(value: object) -> str:
    return "; ".join(authors_of(value))
