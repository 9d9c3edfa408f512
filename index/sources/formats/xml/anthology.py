"""The ACL Anthology, which describes a volume in an element above its papers."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from index.model import BibtexField, EntryType
from index.sources.entry import VenueHint
from index.sources.formats.xml.elements import text_in
from index.sources.normalize.values import line_of, year_of
from index.sources.normalize.venues import edition_of, known_venue

_VOLUME_NAMES = ("venue", "booktitle", "journal-title")
_ANTHOLOGY_ID = re.compile(r"[A-Z]\d\d-\d{4}|\d{4}\.[\w-]+\.\d+")
_NUMBERED_ISSUE = re.compile(
    r"(?P<container>.+), Volume (?P<volume>\d+), Number (?P<issue>\d+)\b.*"
)
_WORD = re.compile(r"\w+")


def page_of(paper: Element, stated: str, collection: str, volume: str) -> str:
    """New files have no `url`, and the page follows from the ids."""
    id = stated or f"{collection}-{volume}.{paper.get('id')}"
    if not _ANTHOLOGY_ID.fullmatch(id):
        return stated
    return f"https://aclanthology.org/{id}" + ("" if stated else "/")


def edition_of_volume(fields: dict[str, Any]) -> VenueHint:
    names = [fields[key] for key in _VOLUME_NAMES if fields.get(key)]
    in_title = edition_of(fields.get("booktitle", ""))
    return VenueHint(
        venue=edition_of(_best_name(names)).venue,
        year=year_of(fields.get("year")) or in_title.year,
        track=in_title.track,
    )


def citation_of_volume(fields: dict[str, Any]) -> dict[str, Any]:
    """The attributes that a volume gives the records of its papers."""
    journal = fields.get("journal-title")
    texts = {
        "container": journal or fields.get("booktitle"),
        "volume": fields.get("journal-volume"),
        "issue": fields.get("journal-issue"),
        "publisher": fields.get("publisher"),
        "entry_type": EntryType.ARTICLE.value if journal else None,
    }
    if numbered := _NUMBERED_ISSUE.fullmatch(line_of(texts["container"])):
        texts |= numbered.groupdict() | {"entry_type": EntryType.ARTICLE.value}
    cited = {
        "editor": "; ".join(fields.get("editors", ())),
        "address": fields.get("address"),
        "month": fields.get("month"),
    }
    bibtex_fields = tuple(BibtexField(name, line_of(text)) for name, text in cited.items() if text)
    return {name: line_of(text) for name, text in texts.items() if text} | {
        "bibtex_fields": bibtex_fields
    }


def kept_whole(paper: Element) -> dict[str, tuple[str, ...]]:
    """Surnames of several words, and the words of the title that open with a fixed capital."""
    kept = [text_in(last) for last in paper.iterfind("author/last") if " " in text_in(last)]
    for fixed in paper.iterfind("title/fixed-case"):
        kept += _WORD.findall(text_in(fixed) + (fixed.tail or ""))[:1]
    return {"kept_whole": tuple(kept)}


def _best_name(names: list[str]) -> str:
    """A known venue's, or else the last, which is the fullest."""
    for name in names:
        if known_venue(name):
            return name
    return names[-1] if names else ""
