"""Formats with a tag and a value a line, such as RIS. Each is a `Dialect`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from index.model import FIELDS
from index.sources import limits
from index.sources.entry import Entry, bad
from index.sources.normalize.values import first_found, split_at_semicolons
from index.sources.textfile import TextFile
from index.text.identifiers import doi_in


class Dialect(NamedTuple):
    sign: str
    """A pattern that is found in the opening of such a file, and of no other."""
    line: re.Pattern[str]
    """Gives a line's `tag` and `value`. Any other line continues the value above it."""
    opening_tag: str
    tags: Mapping[str, str]
    """Those that hold each field, best first."""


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


def _line(tag: str) -> re.Pattern[str]:
    """For a format whose tags stand at the margin, before a space or the end of the line."""
    return re.compile(rf"{tag}(?:\s+(?P<value>.*))?")


RIS = Dialect(r"(?mi)^[ \t]*TY[ \t\xa0]*[-–—][ \t\xa0]*\w+[ \t]*$", _RIS_LINE, "TY", _RIS_TAGS)
PUBMED = Dialect(r"(?m)^PMID-\s\d", _line(r"(?P<tag>[A-Z]{2,4})\s*-"), "PMID", _PUBMED_TAGS)
WEB_OF_SCIENCE = Dialect(
    r"(?m)^PT\s[A-Z]\s*\n(?:AU|AF|TI|CA|GP|BE)\s",
    _line(r"(?P<tag>[A-Z][A-Z0-9])"),
    "PT",
    WEB_OF_SCIENCE_TAGS,
)
REFWORKS = Dialect(
    r"(?m)^RT\s[A-Z][\w ,/]+\n(?:.*\n){0,40}?T1\s",
    _line(r"(?P<tag>[A-Z][A-Z0-9]|vo)"),
    "RT",
    _REFWORKS_TAGS,
)
ENDNOTE = Dialect(r"(?m)^%0\s[A-Z].*\n+%\S\s", _line(r"%(?P<tag>\S)"), "0", _ENDNOTE_TAGS)
_DIALECTS = (RIS, PUBMED, WEB_OF_SCIENCE, REFWORKS, ENDNOTE)

_CLOSING_TAGS = ("ER", "EF")
_FILE_HEADER_TAGS = ("FN", "VR")  # Web of Science's
# Where files without a final line end were joined, one line closes a record and opens the next.
_CLOSING_BEFORE_OPENING = re.compile(r"ER +- *\ufeff?(?=TY +-)")
_ISSN = re.compile(r"\d{4}-?\d{3}[\dX]\b")

_Value = list[str]
"""The lines of one value. A tag may be repeated, and so have several."""


@dataclass
class _TaggedRecord:
    where: str
    size: int = 0
    values: dict[str, list[_Value]] = field(default_factory=dict)
    latest: _Value = field(default_factory=list)

    def add(self, tag: str, text: str, size: int) -> None:
        self.size += size
        if self.size > limits.RAW_RECORD:
            return
        if tag:
            self.latest = []
            self.values.setdefault(tag, []).append(self.latest)
        self.latest.append(text)


def entries(file: TextFile) -> Iterator[Entry]:
    dialect = next(each for each in _DIALECTS if re.search(each.sign, file.opening))
    for record in _tagged_records(file, dialect):
        if record.size > limits.RAW_RECORD:
            yield bad(record.where, limits.RAW_TOO_LONG)
        else:
            yield Entry(record.where, _fields(record, dialect))


def _tagged_records(file: TextFile, dialect: Dialect) -> Iterator[_TaggedRecord]:
    """Any tag can open a record, and the next opening tag closes one, as either may be missing."""
    record: _TaggedRecord | None = None
    for number, line in enumerate(file.lines(), 1):
        if line is None:
            if record:
                record.size += limits.RAW_RECORD
            continue
        if closing := _CLOSING_BEFORE_OPENING.match(line):
            line = line[closing.end() :]
        tag, text = _tag_and_text(line, dialect)
        if record and tag in (dialect.opening_tag, *_CLOSING_TAGS):
            yield record
            record = None
        if not record and tag not in ("", *_CLOSING_TAGS, *_FILE_HEADER_TAGS):
            record = _TaggedRecord(f"line {number}")
        if record:
            record.add(tag, text, len(line))
    if record:
        yield record


def _tag_and_text(line: str, dialect: Dialect) -> tuple[str, str]:
    found = dialect.line.fullmatch(line.rstrip())
    if found and (dialect is not RIS or _is_ris_tag(found)):
        return found["tag"].upper(), found["value"] or ""
    return "", line.strip()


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


def _fields(record: _TaggedRecord, dialect: Dialect) -> dict[str, object]:
    fields: dict[str, object] = {}
    for name, tags in dialect.tags.items():
        for tag in tags.split():
            if any(chain(*record.values.get(tag, ()))):
                fields[name] = _value(name, record.values[tag])
                break
    if number := str(fields.pop("standard number", "")):
        fields["issn" if _ISSN.match(number) else "isbn"] = number
    if "title" in fields or "abstract" in fields:
        return fields
    # For the refusal, which names the fields that the file does have.
    return dict.fromkeys(record.values)


def _value(name: str, values: list[_Value]) -> object:
    lines = [line for line in chain(*values) if line]
    match name:
        case "authors" | "editors":
            people = [person.strip() for line in lines for person in split_at_semicolons(line)]
            return list(filter(None, people))
        case "keywords":
            is_wrapped_list = len(values) == 1 and len(split_at_semicolons("".join(lines))) > 1
            return " ".join(lines) if is_wrapped_list else lines
        case "affiliations":
            return ";".join(" ".join(value) for value in values)
        case "abstract":
            return "\n".join(chain(*values))
        case "doi":
            return first_found(doi_in, lines)
    return "\n".join(values[0])
