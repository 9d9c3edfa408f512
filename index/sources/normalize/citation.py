"""What a record says that a citation needs: its type, what it appeared in, and on which pages."""

import re
from collections.abc import Iterator
from typing import Any

from index.model import BibtexField, EntryType
from index.sources.normalize.authors import authors_of
from index.sources.normalize.fields import Fields, plain_name
from index.sources.normalize.known_venues import VENUES
from index.sources.normalize.stated_venue import OPENREVIEW_PATH, StatedVenue, names_no_venue
from index.sources.normalize.values import line_of, numbering_of
from index.sources.normalize.venues import edition_of, is_only_an_acronym
from index.text.safe import single_spaced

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


def citation_of(fields: Fields, stated: StatedVenue) -> dict[str, Any]:
    """As attributes of a record."""
    return {
        "entry_type": _entry_type(fields, stated),
        "container": _container(fields, stated),
        "pages": _pages(fields),
        "bibtex_fields": tuple(_bibtex_fields(fields)),
        "is_from_bibliography": "citation-key" in fields.raw or "citationKey" in fields.raw,
    }


def _entry_type(fields: Fields, stated: StatedVenue) -> str | None:
    """None leaves it to the venue. Many lists call any paper an article, so a known one decides."""
    if stated.refusal:
        return EntryType.UNPUBLISHED.value
    if stated.venue in VENUES:
        return None
    for text in fields.texts("entry_type"):
        if found := _TYPES.get(plain_name(text)):
            return found.value
    for path in fields.paths["venue"]:
        if plain_name(path.key).startswith("journal") and line_of(fields.raw[path.key]):
            return EntryType.ARTICLE.value
    return None


def _container(fields: Fields, stated: StatedVenue) -> str | None:
    """The venue's name as the source writes it out: the journal, or the proceedings."""
    names = fields.texts("container")
    # Of a known venue, such a field says `ICML 2024 Poster`. Of a workshop it names the workshop.
    if stated.venue not in VENUES or stated.track == "Workshop":
        names += fields.texts("venue")
    for name in names:
        is_a_name = not (names_no_venue(name) or OPENREVIEW_PATH.fullmatch(name))
        is_its_preprint = edition_of(name).venue == "arXiv" != stated.venue
        if stated.venue and is_a_name and not is_its_preprint and not is_only_an_acronym(name):
            return single_spaced(name)
    return None


def _pages(fields: Fields) -> str | None:
    """With a plain hyphen."""
    if stated := fields.first("pages", line_of):
        return _DASH.sub("-", stated)
    first = fields.first("first page", numbering_of)
    last = fields.first("last page", numbering_of)
    if first and last and last != first:
        return f"{first}-{last}"
    return first and _DASH.sub("-", first)


def _bibtex_fields(fields: Fields) -> Iterator[BibtexField]:
    if editors := fields.first("editor", authors_of):
        yield BibtexField("editor", "; ".join(editors))
    for name in ("series", "address", "edition", "isbn", "issn"):
        if fields.paths[name] and (text := fields.first(name, line_of)):
            yield BibtexField(name, text)
