"""Finds the papers in an XML file."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from index.sources.entry import Entry, Unusable, VenueHint, bad, early_end
from index.sources.formats.xml import anthology, layouts, plain_fields
from index.sources.formats.xml.elements import CUT_OFF, BrokenXml, XmlCutOff, take_element
from index.sources.normalize.fields import unrecognised
from index.sources.textfile import TextFile
from index.sources.window import TextWindow

_PLAIN_RECORD_TAGS = "paper|entry|item|meta"
_VOLUME_TAG = "meta"
_COMMENT_END = re.compile("-->")
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_TAG_NAME = re.compile(r"<([\w:.-]+)")


class _PlainRecords:
    """Reads the records of a file that has no layout. Some of them describe those that follow."""

    def __init__(self) -> None:
        self.ids = {"collection": "", "volume": ""}  # of the elements that hold the next record
        self._header = VenueHint()
        self._of_volume: dict[str, Any] = {}

    def entries(self, element: Element, where: str) -> Iterator[Entry]:
        fields = plain_fields.fields_of(element)
        if element.tag == _VOLUME_TAG:
            self._header = anthology.edition_of_volume(fields)
            self._of_volume = anthology.citation_of_volume(fields)
        elif "/api/errors" in fields.get("id", ""):
            yield bad(where, f"an error from arXiv: {fields.get('summary')}")
        else:
            if page := anthology.page_of(element, fields.get("url", ""), **self.ids):
                fields["url"] = page
            citation = self._of_volume | anthology.kept_whole(element)
            yield Entry(where, fields, self._header, citation=citation)


def entries(file: TextFile) -> Iterator[Entry]:
    if "<!ENTITY" in file.head:
        raise Unusable("the XML declares entities, which are never expanded")
    window = TextWindow(file.chunk)
    layout = layouts.layout_in(file.head)
    openings = _openings(layout.record_tags if layout else _PLAIN_RECORD_TAGS)
    plain = _PlainRecords()
    where = None
    while tag := _seek_record(window, openings, plain.ids):
        where = window.where
        try:
            element = take_element(window, tag)
        except XmlCutOff:
            yield early_end(where, CUT_OFF)
            return
        except BrokenXml as error:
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
        yield early_end(f"after {where}", CUT_OFF)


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
