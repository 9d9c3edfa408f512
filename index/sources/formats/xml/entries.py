"""Finds the records in an XML file, cuts each out, and parses it by itself.

A parser cannot go on after an error, so with the whole file one bare `&` would cost every paper
after it. Nor does the parser ever see the document type, whose entities are thus never expanded.
"""

import io
import re
from collections.abc import Iterator
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, ParseError, iterparse

from index.sources import limits
from index.sources.entry import BadRecord, CutOff, Entry, Unusable, bad, early_end
from index.sources.formats.xml import layouts
from index.sources.formats.xml.plain_records import PLAIN_TAGS, PlainRecords
from index.sources.normalize.fields import unrecognised
from index.sources.textfile import TextFile
from index.sources.window import TextWindow

_COMMENT_END = re.compile("-->")
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_TAG_NAME = re.compile(r"<([\w:.-]+)")

_CUT_OFF = "the XML is cut off"

_EMPTY_ELEMENT = re.compile(r"<[^<>]*/>")
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")
_STRAY_AMPERSAND = re.compile(
    r"""
    (?P<cdata> <!\[CDATA\[ .*? (?: \]\]> | $ ) )    # in which an ampersand is no fault
    | & (?! (?: amp | lt | gt | quot | apos | \#\d+ | \#x[\da-fA-F]+ ) ; )
      (?: (?P<name> \w+ ) ; )?
    """,
    re.VERBOSE | re.DOTALL,
)
_PREFIX = re.compile(r"[<\s]([A-Za-z_][\w.-]*+):", re.ASCII)
_RESERVED_PREFIXES = {"xml", "xmlns"}


def entries(file: TextFile) -> Iterator[Entry]:
    if "<!ENTITY" in file.head:
        raise Unusable("the XML declares entities, which are never expanded")
    window = TextWindow(file.chunk)
    layout = layouts.layout_in(file.head)
    openings = _openings(layout.record_tags if layout else PLAIN_TAGS)
    plain = PlainRecords()
    where = None
    while tag := _seek_record(window, openings, plain.ids):
        where = window.where
        try:
            element = _take_element(window, tag)
        except CutOff:
            yield early_end(where, _CUT_OFF)
            return
        except BadRecord as error:
            yield bad(where, str(error))
            continue
        if layout:
            yield Entry(where, layouts.fields_of(element, layout))
        else:
            yield from plain.entries(element, where)

    tags = _tags_in(file.head)
    if where is None:
        raise Unusable(unrecognised(tags))
    if tags and f"</{tags[0]}" not in window.tail:
        yield early_end(f"after {where}", _CUT_OFF)


def _openings(record_tags: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        <!--
        | < (?P<holder> collection | volume ) [^<>]{{0,200}}? \s id=" (?P<id> [^"]{{1,40}} ) "
        | < (?P<tag> (?: \w{{1,20}} : )? (?: {record_tags} ) ) (?= [\s>/] )
        """,
        re.VERBOSE | re.IGNORECASE,
    )


def _seek_record(window: TextWindow, openings: re.Pattern[str], ids: dict[str, str]) -> str | None:
    """Moves to the next record and gives its tag. It notes the `ids` that it passes."""
    while found := window.seek(openings):
        if found["tag"]:
            return found["tag"]
        if found["holder"]:
            ids[found["holder"].lower()] = found["id"]
            window.advance(len(found[0]))
        else:
            window.seek(_COMMENT_END)
    return None


def _tags_in(head: str) -> list[str]:
    """Each tag once, the root's first."""
    tags = _TAG_NAME.findall(_COMMENT.sub("", head))
    return list(dict.fromkeys(tags))


def _take_element(window: TextWindow, tag: str) -> Element:
    """Moves past the element that starts here. Its tags come in lower case, with no namespace."""
    text = _cut_out(window, tag)
    text = _CONTROL_CHARACTER.sub(" ", text)
    text = _STRAY_AMPERSAND.sub(_mended_ampersand, text)
    try:
        return _parse(text)
    except ParseError as error:
        # The position that follows the colon is not the one in the file.
        reason = str(error).partition(":")[0]
        raise BadRecord(f"not valid XML ({reason})") from None


def _cut_out(window: TextWindow, tag: str) -> str:
    for text in window.previews():
        if length := _element_length(text, tag):
            window.advance(length)
            return text[:length]
    window.advance(len(text))
    if len(text) >= limits.RAW_RECORD:
        raise BadRecord(limits.RAW_TOO_LONG)
    raise CutOff(_CUT_OFF)


def _element_length(text: str, tag: str) -> int | None:
    """One that is never closed ends where the next starts."""
    if empty := _EMPTY_ELEMENT.match(text):
        return empty.end()
    next_tag = re.compile(rf"<(?:(?P<closing>/{tag}\s*>)|{tag}[\s>])", re.IGNORECASE)
    found = next_tag.search(text, pos=1)
    if not found:
        return None
    return found.end() if found["closing"] else found.start()


def _mended_ampersand(found: re.Match[str]) -> str:
    """HTML's character names are read. A bare `&` and any other entity stay as they are written."""
    if found["cdata"]:
        return found["cdata"]
    if found["name"] in name2codepoint:
        return chr(name2codepoint[found["name"]])
    return found[0].replace("&", "&amp;")


def _parse(text: str) -> Element:
    document = io.StringIO(f"<root {_namespace_declarations(text)}>{text}</root>")
    events = iterparse(document, events=("start", "end"))
    _, root = next(events)
    depth = 0
    for event, element in events:
        if event == "end":
            depth -= 1
            continue
        depth += 1
        if depth > limits.DEPTH:
            raise BadRecord(limits.TOO_DEEP)
        element.tag = element.tag.rpartition("}")[2].lower()
    record: Element = root[0]
    return record


def _namespace_declarations(text: str) -> str:
    """Stand-ins for the file's own, which lie outside the element. A spare one is harmless."""
    prefixes = set(_PREFIX.findall(text)) - _RESERVED_PREFIXES
    return " ".join(f'xmlns:{prefix}="{prefix}"' for prefix in prefixes)
