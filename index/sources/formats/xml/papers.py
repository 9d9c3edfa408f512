"""Finds the papers in an XML file, and names their fields."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from index.model import BibtexField, EntryType
from index.sources.entry import Entry, Unusable, VenueHint, bad, early_end
from index.sources.formats.xml.elements import CUT_OFF, BrokenXml, XmlCutOff, take_element
from index.sources.normalize.fields import unrecognised
from index.sources.normalize.values import line_of, year_of
from index.sources.normalize.venues import edition_of, known_venue
from index.sources.textfile import TextFile
from index.sources.window import TextWindow

_RECORD_OR_COMMENT = re.compile(
    r"""
    <!--
    | < (?P<tag> (?: \w{1,20} : )? (?: paper | entry | item | meta ) ) (?= [\s>/] )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_COMMENT_END = re.compile("-->")
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_TAG_NAME = re.compile(r"<([\w:.-]+)")

_VOLUME_TAG = "meta"
_VOLUME_NAMES = ("venue", "booktitle", "journal-title")
_ANTHOLOGY_ID = re.compile(r"[A-Z]\d\d-\d{4}|\d{4}\.[\w-]+\.\d+")
_NUMBERED_ISSUE = re.compile(
    r"(?P<container>.+), Volume (?P<volume>\d+), Number (?P<issue>\d+)\b.*"
)
_WORD = re.compile(r"\w+")
# arXiv wraps its lines, and marks a new paragraph by indenting it.
_WRAPPED_LINE_END = re.compile(r"\n(?=\S)")


def entries(file: TextFile) -> Iterator[Entry]:
    if "<!ENTITY" in file.head:
        raise Unusable("the XML declares entities, which are never expanded")
    window = TextWindow(file)
    header = VenueHint()
    of_volume: dict[str, Any] = {}
    where = None
    while tag := _seek_record(window):
        where = window.where
        try:
            element = take_element(window, tag)
        except XmlCutOff:
            yield early_end(where, CUT_OFF)
            return
        except BrokenXml as error:
            yield bad(where, str(error))
            continue
        fields = _fields(element)
        if element.tag == _VOLUME_TAG:
            header = _volume(fields)
            of_volume = _citation_of_volume(fields)
        elif "/api/errors" in fields.get("id", ""):
            yield bad(where, f"an error from arXiv: {fields.get('summary')}")
        else:
            yield Entry(where, fields, header, citation=of_volume | _kept_whole(element))

    tags = _tags_in(file.head)
    if where is None:
        raise Unusable(unrecognised(tags))
    if tags and f"</{tags[0]}" not in window.tail:
        yield early_end(f"after {where}", CUT_OFF)


def _seek_record(window: TextWindow) -> str | None:
    """Moves to the next element that holds a paper or a volume, and gives its tag."""
    while found := window.seek(_RECORD_OR_COMMENT):
        if found["tag"]:
            return found["tag"]
        window.seek(_COMMENT_END)
    return None


def _tags_in(head: str) -> list[str]:
    """Each tag once, the root's first."""
    tags = _TAG_NAME.findall(_COMMENT.sub("", head))
    return list(dict.fromkeys(tags))


def _fields(element: Element) -> dict[str, Any]:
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
            keyword = child.get("term") or _text(child)
            fields.setdefault("keywords", []).append(keyword)
        elif child.tag == "link" and child.get("href"):
            if child.get("rel", "alternate") == "alternate":
                fields["url"] = child.get("href")
            elif child.get("title") == "pdf":
                fields["pdf"] = child.get("href")
        else:
            fields.setdefault(child.tag, _text(child).strip())
    if affiliations := [_text(each) for each in element.iter("affiliation")]:
        fields["affiliations"] = affiliations
    if _ANTHOLOGY_ID.fullmatch(fields.get("url", "")):
        fields["url"] = f"https://aclanthology.org/{fields['url']}"
    if "summary" in fields:
        fields["summary"] = _WRAPPED_LINE_END.sub(" ", fields["summary"])
    return fields


def _text(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        parts.append(_text(child))
        parts.append(child.tail or "")
    text = "".join(parts)
    if element.tag == "tex-math":
        return f"${text.strip()}$"
    if element.tag in ("p", "par"):
        return f"{text}\n\n"
    return text


def _name(person: Element) -> str:
    parts = {child.tag: _text(child) for child in person}
    first = parts.get("first", "")
    last = parts.get("last", "")
    return parts.get("name") or f"{first} {last}".strip() or _text(person)


def _volume(fields: dict[str, Any]) -> VenueHint:
    """The Anthology describes a volume in an element above its papers."""
    names = [fields[key] for key in _VOLUME_NAMES if fields.get(key)]
    in_title = edition_of(fields.get("booktitle", ""))
    return VenueHint(
        venue=edition_of(_best_name(names)).venue,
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
    return {name: line_of(text) for name, text in texts.items() if text} | {
        "bibtex_fields": bibtex_fields
    }


def _kept_whole(paper: Element) -> dict[str, tuple[str, ...]]:
    """Surnames of several words, and the words of the title that open with a fixed capital."""
    kept = [_text(last) for last in paper.iterfind("author/last") if " " in _text(last)]
    for fixed in paper.iterfind("title/fixed-case"):
        kept += _WORD.findall(_text(fixed) + (fixed.tail or ""))[:1]
    return {"kept_whole": tuple(kept)}


def _best_name(names: list[str]) -> str:
    """A known venue's, or else the last, which is the fullest."""
    for name in names:
        if known_venue(name):
            return name
    return names[-1] if names else ""
