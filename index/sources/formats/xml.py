"""ACL Anthology XML, arXiv's Atom, and the like.

Each paper's element is cut out and parsed by itself. So one malformed paper costs only itself, memory stays flat,
and no parser ever sees a document type, whose entities therefore cannot be expanded.
"""

import re
from collections.abc import Iterator
from html.entities import name2codepoint
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from index.sources import limits
from index.sources.entry import Entry, Unusable, VenueHint, bad
from index.sources.normalize.fields import unrecognised
from index.sources.normalize.values import year_of
from index.sources.normalize.venues import edition_of, known_venue
from index.sources.textfile import TextFile, Window

_START = re.compile(r"<!--|<((?:\w{1,20}:)?(?:paper|entry|item|meta))(?=[\s>/])", re.IGNORECASE)
_CUT = "the XML is cut off"
_COMMENT_END = re.compile("-->")
_AMPERSAND = re.compile(
    r"(<!\[CDATA\[(?s:.*?)(?:\]\]>|$))|&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)(?:(\w+);)?"
)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_ANTHOLOGY_ID = re.compile(r"[A-Z]\d\d-\d{4}|\d{4}\.[\w-]+\.\d+")


def entries(file: TextFile) -> Iterator[Entry]:
    if "<!ENTITY" in file.head:
        raise Unusable("the XML declares entities, which are never expanded")
    window = Window(file)
    header = VenueHint()
    where = ""
    while start := window.seek(_START):
        if not start[1]:
            window.seek(_COMMENT_END)
            continue
        where = f"line {window.line}"
        try:
            element = _parse(_cut_out(window, start[1]))
        except ValueError as error:
            yield bad(where, str(error))
            if str(error) == _CUT:
                return
            continue
        fields = _fields(element)
        if element.tag == "meta":
            header = _volume(fields)
        elif "/api/errors" in str(fields.get("id")):
            yield bad(where, f"an error from arXiv: {fields.get('summary')}")
        else:
            yield Entry(where, fields, header)
    tags = list(
        dict.fromkeys(re.findall(r"<([\w:.-]+)", re.sub(r"(?s)<!--.*?(?:-->|$)", "", file.head)))
    )
    if not where:
        raise Unusable(unrecognised(tags))
    if (
        tags
        and not _START.fullmatch(f"<{tags[0]} ", endpos=len(tags[0]) + 1)
        and f"</{tags[0]}" not in window.tail
    ):
        yield bad(f"after {where}", _CUT)


def _cut_out(window: Window, tag: str) -> str:
    edge = re.compile(rf"^<[^<>]*/>|</{tag}\s*>|(?<=[\s\S])(?=<{tag}[\s>])", re.IGNORECASE)
    size = 1 << 13
    while not (end := edge.search(text := window.peek(size))):
        if len(text) < size or size >= limits.RAW_RECORD:
            window.advance(len(text))
            raise ValueError(_CUT if len(text) < size else limits.RAW_TOO_LONG)
        size = min(size * 8, limits.RAW_RECORD)
    window.advance(end.end())
    return text[: end.end()]


def _parse(text: str) -> Element:
    builder = TreeBuilder()
    depth = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > limits.DEPTH:
            raise ValueError(limits.TOO_DEEP)
        builder.start(_local(tag), attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(_local(tag))

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = (
        start,
        end,
        builder.data,
    )
    try:
        parser.Parse(_AMPERSAND.sub(_mended, _FORBIDDEN.sub(" ", text)), True)
    except expat.ExpatError as error:
        raise ValueError(f"not valid XML ({expat.ErrorString(error.code)})") from None
    return builder.close()


def _local(tag: str) -> str:
    return tag.rpartition(":")[2].lower()


def _mended(found: re.Match[str]) -> str:
    """HTML's character names are read; a bare `&` and any other entity stay as they were written."""
    if found[2] in name2codepoint:
        return chr(name2codepoint[found[2]])
    return found[1] or "&amp;" + found[0][1:]


def _text(element: Element) -> str:
    inner = (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
    if element.tag == "tex-math":
        return f"${inner.strip()}$"
    return f"{inner}\n\n" if element.tag in ("p", "par") else inner


def _fields(element: Element) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for child in element:
        if child.tag in ("author", "creator"):
            fields.setdefault("authors", []).append(_name(child))
        elif child.tag == "authors" and len(child):
            fields["authors"] = [_name(person) for person in child]
        elif child.tag == "category":
            fields.setdefault("keywords", []).append(child.get("term") or _text(child))
        elif child.tag == "link" and child.get("href"):
            if child.get("rel", "alternate") == "alternate":
                fields["url"] = child.get("href")
        else:
            fields.setdefault(child.tag, _text(child).strip())
    if _ANTHOLOGY_ID.fullmatch(fields.get("url", "")):
        fields["url"] = f"https://aclanthology.org/{fields['url']}"
    if "summary" in fields:  # arXiv wraps its lines, and marks a new paragraph by indenting it.
        fields["summary"] = re.sub(r"\n(?=\S)", " ", fields["summary"])
    return fields


def _name(person: Element) -> str:
    parts = {child.tag: _text(child) for child in person}
    return (
        parts.get("name")
        or f"{parts.get('first', '')} {parts.get('last', '')}".strip()
        or _text(person)
    )


def _volume(meta: dict[str, Any]) -> VenueHint:
    names = [str(meta[key]) for key in ("venue", "booktitle", "journal-title") if meta.get(key)]
    titled = edition_of(str(meta.get("booktitle", "")))
    edition = edition_of(next(filter(known_venue, names), names[-1] if names else ""))
    return VenueHint(edition.venue, year_of(meta.get("year")) or titled.year, titled.track)
