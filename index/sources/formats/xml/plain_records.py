"""XML without a layout, whose elements are named as fields are: feeds, and the ACL Anthology."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from index.model import BibtexField, EntryType
from index.sources.entry import Entry, VenueHint, bad
from index.sources.formats import arxiv
from index.sources.formats.xml.layouts import text_in
from index.sources.normalize.values import line_of, year_of
from index.sources.normalize.venues import edition_of, known_venue
from index.text.identifiers import arxiv_id_in

PLAIN_TAGS = "paper|entry|item|meta"

_ANNOUNCEMENT = re.compile(r"arXiv:\S+?(?:v(?P<version>\d+))?\s+Announce Type: \S+\s+Abstract:\s*")
_ID_AFTER_TITLE = re.compile(r"\.?\s*\(arXiv:[^()]*\)$")

_VOLUME_NAMES = ("venue", "booktitle", "journal-title")
_ANTHOLOGY_ID = re.compile(r"[A-Z]\d\d-\d{4}|\d{4}\.[\w-]+\.\d+")
_NUMBERED_ISSUE = re.compile(
    r"(?P<container>.+), Volume (?P<volume>\d+), Number (?P<issue>\d+)\b.*"
)
_WORD = re.compile(r"\w+")


class PlainRecords:
    """Remembers the Anthology's volume, which an element above its papers describes."""

    def __init__(self) -> None:
        self.ids = {"collection": "", "volume": ""}  # of the elements that hold the next record
        self._header = VenueHint()
        self._of_volume: dict[str, Any] = {}

    def entries(self, element: Element, where: str) -> Iterator[Entry]:
        fields = _fields_of(element)
        if element.tag == "meta":
            self._header = _edition_of_volume(fields)
            self._of_volume = _citation_of_volume(fields)
        elif "/api/errors" in fields.get("id", ""):
            yield bad(where, f"an error from arXiv: {fields.get('summary')}")
        else:
            if page := _page_of(element, fields.get("url", ""), **self.ids):
                fields["url"] = page
            citation = self._of_volume | {"kept_whole": _kept_whole(element)}
            yield Entry(where, fields, self._header, citation=citation)


def _fields_of(element: Element) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for child in element:
        if child.tag in ("author", "creator"):
            fields.setdefault("authors", []).append(_name(child))
        elif child.tag == "authors" and len(child) > 0:
            fields["authors"] = [_name(person) for person in child]
        elif child.tag == "editor":
            fields.setdefault("editors", []).append(_name(child))
        elif child.tag == "pwccode":
            fields["code"] = child.get("url")
        elif child.tag == "category":
            keyword = child.get("term") or text_in(child)
            fields.setdefault("keywords", []).append(keyword)
        elif child.tag == "link" and child.get("href"):
            if child.get("rel", "alternate") == "alternate":
                fields["url"] = child.get("href")
            elif child.get("title") == "pdf":
                fields["pdf"] = child.get("href")
        else:
            fields.setdefault(child.tag, text_in(child).strip())
    if affiliations := [text_in(each) for each in element.iter("affiliation")]:
        fields["affiliations"] = affiliations
    if "summary" in fields:
        fields["summary"] = arxiv.unwrapped(fields["summary"])
    link = fields.get("link", "")
    if "arxiv.org/" in link and (arxiv_id := arxiv_id_in(link)):
        fields |= _of_arxiv_item(fields, arxiv_id)
    return fields


def _of_arxiv_item(fields: dict[str, Any], arxiv_id: str) -> dict[str, Any]:
    """Its RSS puts all the authors in one element, and the id in the title or the abstract."""
    corrected = arxiv.paper_fields(arxiv_id)
    corrected["authors"] = arxiv.authors_in(", ".join(fields.get("authors", ())))
    corrected["title"] = _ID_AFTER_TITLE.sub("", fields.get("title", ""))
    if announced := _ANNOUNCEMENT.match(fields.get("description", "")):
        corrected["description"] = fields["description"][announced.end() :]
        if int(announced["version"] or 1) > 1:
            corrected["pdf"] = f"https://arxiv.org/pdf/{arxiv_id}v{announced['version']}"
    return corrected


def _name(person: Element) -> str:
    parts = {child.tag: text_in(child) for child in person}
    first = parts.get("first", "")
    last = parts.get("last", "")
    return parts.get("name") or f"{first} {last}".strip() or text_in(person)


def _page_of(paper: Element, stated: str, collection: str, volume: str) -> str:
    """New files have no `url`, and the page follows from the ids."""
    id = stated or f"{collection}-{volume}.{paper.get('id')}"
    if not _ANTHOLOGY_ID.fullmatch(id):
        return stated
    return f"https://aclanthology.org/{id}" + ("" if stated else "/")


def _edition_of_volume(fields: dict[str, Any]) -> VenueHint:
    names = [fields[key] for key in _VOLUME_NAMES if fields.get(key)]
    name = next(filter(known_venue, names), names[-1] if names else "")  # The last is the fullest.
    in_title = edition_of(fields.get("booktitle", ""))
    return VenueHint(
        venue=edition_of(name).venue,
        year=year_of(fields.get("year")) or in_title.year,
        track=in_title.track,
    )


def _citation_of_volume(fields: dict[str, Any]) -> dict[str, Any]:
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
    stated = {name: line_of(text) for name, text in texts.items() if text}
    return stated | {"bibtex_fields": bibtex_fields}


def _kept_whole(paper: Element) -> tuple[str, ...]:
    """Surnames of several words, and the words of the title that open with a fixed capital."""
    kept = [text_in(last) for last in paper.iterfind("author/last") if " " in text_in(last)]
    for fixed in paper.iterfind("title/fixed-case"):
        kept += _WORD.findall(text_in(fixed) + (fixed.tail or ""))[:1]
    return tuple(kept)
