"""Finds the papers in an XML file, and names their fields."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from index.sources.entry import Entry, Unusable, VenueHint, bad, early_end
from index.sources.formats.xml.elements import CUT_OFF, BrokenXml, XmlCutOff, take_element
from index.sources.normalize.fields import unrecognised
from index.sources.normalize.values import year_of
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
# arXiv wraps its lines, and marks a new paragraph by indenting it.
_WRAPPED_LINE_END = re.compile(r"\n(?=\S)")


def entries(file: TextFile) -> Iterator[Entry]:
    if "<!ENTITY" in file.head:
        raise Unusable("the XML declares entities, which are never expanded")
    window = TextWindow(file)
    header = VenueHint()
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
        elif "/api/errors" in fields.get("id", ""):
            yield bad(where, f"an error from arXiv: {fields.get('summary')}")
        else:
            yield Entry(where, fields, header)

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
        elif child.tag == "category":
            keyword = child.get("term") or _text(child)
            fields.setdefault("keywords", []).append(keyword)
        elif child.tag == "link" and child.get("href"):
            # Atom's other links lead to the PDF or the DOI.
            if child.get("rel", "alternate") == "alternate":
                fields["url"] = child.get("href")
        else:
            fields.setdefault(child.tag, _text(child).strip())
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


def _best_name(names: list[str]) -> str:
    """A known venue's, or else the last, which is the fullest."""
    for name in names:
        if known_venue(name):
            return name
    return names[-1] if names else ""
