"""The tagged formats: how each writes a line, and which tags hold each field, best first."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from index.model import FIELDS


class TaggedLine(NamedTuple):
    tag: str | None
    """None on a line that continues the value above it."""
    text: str


class Dialect(NamedTuple):
    sign: re.Pattern[str]
    """Found in the opening of such a file, and of no other."""
    parse_line: Callable[[str], TaggedLine]
    opening_tags: tuple[str, ...]
    tags: Mapping[str, str]


_RIS_TAGS = {
    # A row of the table of fields is read from the tag that it is written to, unless it is here.
    **{name: row.ris for name, row in FIELDS.items() if row.ris},
    "title": "TI T1 CT ST",
    "abstract": "AB N2",
    "authors": "FAU AU A1",
    "venue": "T2 JF JO JT BT JA J2 C3",
    "year": "PY Y1 DA",
    "url": "UR L2",
    "pdf": "L1",
    "entry_type": "TY",
    "container": "C3 T2 JF JT JO BT",
    "first page": "SP",
    "last page": "EP",
    "affiliations": "AD",
    "editors": "ED A2",
    "series": "T3",
    "place": "CY",
    "edition": "ET",
    "standard number": "SN",
    "keywords": "KW OT",
    "type": "M3",
}
_PUBMED_TAGS = {
    "title": "TI BTI",
    "abstract": "AB OAB",
    "authors": "FAU AU CN",
    "journal": "JT TA",
    "date": "DP",
    "doi": "LID AID",
    "pmid": "PMID",
    "volume": "VI",
    "issue": "IP",
    "pages": "PG",
    "affiliations": "AD",
    "keywords": "OT MH",
}
WEB_OF_SCIENCE_TAGS = {
    "title": "TI",
    "abstract": "AB",
    "authors": "AF AU",
    "venue": "SO",
    "year": "PY",
    "date": "EA PD",
    "doi": "DI",
    "entry_type": "DT PT",
    "volume": "VL",
    "issue": "IS",
    "first page": "BP",
    "last page": "EP",
    "publisher": "PU",
    "citations": "TC",
    "keywords": "DE ID",
    "standard number": "SN BN",
}
_REFWORKS_TAGS = {
    "title": "T1",
    "abstract": "AB",
    "authors": "A1",
    "venue": "JF T2 JO",
    "year": "YR",
    "date": "FD",
    "url": "LK UL",
    "doi": "DO",
    "entry_type": "RT",
    "volume": "VO",
    "issue": "IS",
    "first page": "SP OP",
    "last page": "OP",
    "publisher": "PB",
    "affiliations": "AD",
    "keywords": "K1",
    "standard number": "SN",
}
_ENDNOTE_TAGS = {
    "title": "T",
    "abstract": "X",
    "authors": "A",
    "venue": "J B",
    "year": "D",
    "date": "8",
    "url": "U",
    "doi": "R",
    "entry_type": "0",
    "volume": "V",
    "issue": "N",
    "pages": "P",
    "publisher": "I",
    "editors": "E",
    "series": "S",
    "place": "C",
    "affiliations": "+",
    "keywords": "K",
    "standard number": "@",
}

CLOSING_TAGS = ("ER", "EF")

_KNOWN_RIS_TAGS = {"TY", "ER", *" ".join(_RIS_TAGS.values()).split()}
_RIS_LINE = re.compile(
    r"""
    (?P<indent> [ \t]* )
    (?P<tag> [A-Za-z] [A-Za-z0-9]{1,3} )
    (?P<gap_before> [ \t\xa0]* ) [-–—] (?P<gap_after> [ \t\xa0]* )
    (?P<value> .* )
    """,
    re.VERBOSE,
)
_STANDARD_TAG_WIDTH = 4


def _ris_line(text: str) -> TaggedLine:
    found = _RIS_LINE.match(text.rstrip())
    if found and _is_ris_tag(found):
        return TaggedLine(found["tag"].upper(), found["value"])
    return TaggedLine(None, text.strip())


def _is_ris_tag(found: re.Match[str]) -> bool:
    """A wrapped line may open like a tag (`AI-based`, `GPT - a model`), so spacing counts."""
    tag = found["tag"]
    spaced_before = bool(found["gap_before"])
    spaced_after = bool(found["gap_after"])
    dash_is_free = spaced_after or not found["value"]
    if tag.upper() in _KNOWN_RIS_TAGS:
        return spaced_before or dash_is_free
    is_aligned = not found["indent"] and len(tag + found["gap_before"]) == _STANDARD_TAG_WIDTH
    if tag.isupper() and is_aligned and dash_is_free:
        return True
    is_in_one_case = tag.isupper() or tag.islower()
    return len(tag) == 2 and is_in_one_case and spaced_before and spaced_after


def _lines_like(pattern: str) -> Callable[[str], TaggedLine]:
    """For a format whose tags stand at the margin, before a space or the end of the line."""
    tagged = re.compile(rf"{pattern}(?:\s+(?P<value>.*))?")

    def parse_line(text: str) -> TaggedLine:
        if found := tagged.fullmatch(text.rstrip()):
            return TaggedLine(found["tag"].upper(), found["value"] or "")
        return TaggedLine(None, text.strip())

    return parse_line


def _sign(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


RIS = Dialect(
    _sign(r"(?i)^[ \t]*TY[ \t\xa0]*[-–—][ \t\xa0]*\w+[ \t]*$"), _ris_line, ("TY",), _RIS_TAGS
)
PUBMED = Dialect(
    _sign(r"^PMID-\s\d"), _lines_like(r"(?P<tag>[A-Z]{2,4})\s*-"), ("PMID",), _PUBMED_TAGS
)
WEB_OF_SCIENCE = Dialect(
    _sign(r"^PT\s[A-Z]\s*\n(?:AU|AF|TI|CA|GP|BE)\s"),
    _lines_like(r"(?P<tag>[A-Z][A-Z0-9])"),
    ("PT",),
    WEB_OF_SCIENCE_TAGS,
)
REFWORKS = Dialect(
    _sign(r"^RT\s[A-Z][\w ,/]+\n(?:.*\n){0,40}?T1\s"),
    _lines_like(r"(?P<tag>[A-Z][A-Z0-9]|vo)"),
    ("RT",),
    _REFWORKS_TAGS,
)
ENDNOTE = Dialect(
    _sign(r"^%0\s[A-Z].*\n+%\S\s"), _lines_like(r"%(?P<tag>\S)"), ("0",), _ENDNOTE_TAGS
)
