"""Cuts one element out of an XML file, and parses it by itself.

A parser cannot go on after an error, so with the whole file one bare `&` would cost every paper
after it. Nor does the parser ever see the document type, whose entities are thus never expanded.
"""

import io
import re
from html.entities import name2codepoint
from xml.etree.ElementTree import Element, ParseError, iterparse

from index.sources import limits
from index.sources.window import TextWindow

CUT_OFF = "the XML is cut off"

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


class BrokenXml(Exception):
    """The message is the cause."""


class XmlCutOff(BrokenXml):
    """The file ends inside the element."""


def take_element(window: TextWindow, tag: str) -> Element:
    """Moves past the element that starts here. Its tags come in lower case, with no namespace."""
    text = _cut_out(window, tag)
    text = _CONTROL_CHARACTER.sub(" ", text)
    text = _STRAY_AMPERSAND.sub(_mended_ampersand, text)
    try:
        return _parse(text)
    except ParseError as error:
        # The position that follows the colon is not the one in the file.
        reason = str(error).partition(":")[0]
        raise BrokenXml(f"not valid XML ({reason})") from None


def _cut_out(window: TextWindow, tag: str) -> str:
    for text in window.previews():
        if length := _element_length(text, tag):
            window.advance(length)
            return text[:length]
    window.advance(len(text))
    if len(text) >= limits.RAW_RECORD:
        raise BrokenXml(limits.RAW_TOO_LONG)
    raise XmlCutOff(CUT_OFF)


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
            raise BrokenXml(limits.TOO_DEEP)
        element.tag = element.tag.rpartition("}")[2].lower()
    record: Element = root[0]
    return record


def _namespace_declarations(text: str) -> str:
    """Stand-ins for the file's own, which lie outside the element. A spare one is harmless."""
    prefixes = set(_PREFIX.findall(text)) - _RESERVED_PREFIXES
    return " ".join(f'xmlns:{prefix}="{prefix}"' for prefix in prefixes)


def text_in(element: Element) -> str:
    """Without its tags. Maths and paragraphs are marked as abstracts mark them elsewhere."""
    parts = [element.text or ""]
    for child in element:
        parts.append(text_in(child))
        parts.append(child.tail or "")
    text = "".join(parts)
    if element.tag == "tex-math":
        return f"${text.strip()}$"
    if element.tag in ("p", "par"):
        return f"{text}\n\n"
    return text
