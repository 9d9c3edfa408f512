"""RIS: a tag and a value a line, from `TY` to `ER`. PubMed's format is near enough to be read."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from index.model import FIELDS
from index.sources import limits
from index.sources.entry import Entry, bad
from index.sources.textfile import TextFile

# Each field's tags, best first. A row of the table of fields is read from the tag that it is
# written to, unless it has more here.
_TAGS: dict[str, tuple[str, ...]] = {
    **{name: (row.ris,) for name, row in FIELDS.items() if row.ris},
    "title": ("TI", "T1", "CT", "ST"),
    "abstract": ("AB", "N2"),
    "authors": ("FAU", "AU", "A1"),
    "venue": ("T2", "JF", "JO", "JT", "BT", "JA", "J2", "C3"),
    "year": ("PY", "Y1", "DA"),
    "date": ("DP",),
    "url": ("UR", "L2"),
    "pdf": ("L1",),
    "entry_type": ("TY", "PT"),
    "container": ("C3", "T2", "JF", "JT", "JO", "BT"),
    "volume": ("VL", "VI"),
    "first page": ("SP", "PG"),
    "last page": ("EP",),
    "affiliations": ("AD",),
    "editors": ("ED", "A2"),
    "series": ("T3",),
    "place": ("CY",),
    "edition": ("ET",),
    "keywords": ("KW", "OT"),
    "type": ("M3",),
}
_LIST_FIELDS = ["editors", *(name for name, row in FIELDS.items() if row.kind.is_list)]
_OPENING_TAGS = ("TY", "PMID")
_CLOSING_TAG = "ER"
_KNOWN_TAGS = {*_OPENING_TAGS, _CLOSING_TAG, *chain(*_TAGS.values())}

_TAGGED_LINE = re.compile(
    r"""
    (?P<indent> [ \t]* )
    (?P<tag> [A-Za-z] [A-Za-z0-9]{1,3} )
    (?P<gap_before> [ \t\xa0]* ) [-–—] (?P<gap_after> [ \t\xa0]* )
    (?P<value> .* )
    """,
    re.VERBOSE,
)
_STANDARD_TAG_WIDTH = 4
_ISSN = re.compile(r"\d{4}-?\d{3}[\dX]\b")
# Where files without a final line end were joined, one line closes a record and opens the next.
_CLOSING_BEFORE_OPENING = re.compile(r"ER +- *\ufeff?(?=TY +-)")


_Value = list[str]
"""The lines of one value. A tag may be repeated, and so have several."""


class _RisLine(NamedTuple):
    tag: str | None
    """None on a line that continues the value above it."""
    text: str


@dataclass
class _TaggedRecord:
    where: str
    size: int = 0
    lines: list[_RisLine] = field(default_factory=list)

    def add(self, line: _RisLine, size: int) -> None:
        self.size += size
        if self.size <= limits.RAW_RECORD:
            self.lines.append(line)


def entries(file: TextFile) -> Iterator[Entry]:
    for record in _tagged_records(file):
        if record.size > limits.RAW_RECORD:
            yield bad(record.where, limits.RAW_TOO_LONG)
        else:
            yield Entry(record.where, _fields(record))


def _tagged_records(file: TextFile) -> Iterator[_TaggedRecord]:
    """Any tag can open a record, and the next `TY` closes one, as `TY` and `ER` go missing."""
    record: _TaggedRecord | None = None
    for number, text in enumerate(file.lines(), 1):
        if text is None:
            if record:
                record.size += limits.RAW_RECORD
            continue
        if closing := _CLOSING_BEFORE_OPENING.match(text):
            text = text[closing.end() :]
        line = _parse_line(text)
        if record and (line.tag in _OPENING_TAGS or line.tag == _CLOSING_TAG):
            yield record
            record = None
        if not record and line.tag not in (None, _CLOSING_TAG):
            record = _TaggedRecord(f"line {number}")
        if record:
            record.add(line, len(text))
    if record:
        yield record


def _parse_line(text: str) -> _RisLine:
    found = _TAGGED_LINE.match(text.rstrip())
    if found and _is_tag(found):
        return _RisLine(found["tag"].upper(), found["value"])
    return _RisLine(None, text.strip())


def _is_tag(found: re.Match[str]) -> bool:
    """A wrapped line may open like a tag (`AI-based`, `GPT - a model`), so spacing counts."""
    tag = found["tag"]
    spaced_before = bool(found["gap_before"])
    spaced_after = bool(found["gap_after"])
    dash_is_free = spaced_after or not found["value"]
    if tag.upper() in _KNOWN_TAGS:
        return spaced_before or dash_is_free
    is_aligned = not found["indent"] and len(tag + found["gap_before"]) == _STANDARD_TAG_WIDTH
    if tag.isupper() and is_aligned and dash_is_free:
        return True
    is_in_one_case = tag.isupper() or tag.islower()
    return len(tag) == 2 and is_in_one_case and spaced_before and spaced_after


def _fields(record: _TaggedRecord) -> dict[str, object]:
    values_by_tag = _values_by_tag(record)
    if "PMID" in values_by_tag:  # PubMed's IS is the journal's ISSN.
        values_by_tag["IS"] = values_by_tag.get("IP", [])
    fields: dict[str, object] = {}
    for name, tags in _TAGS.items():
        values = _first_filled(tags, values_by_tag)
        if not values:
            continue
        if name == "affiliations":
            fields[name] = ["\n".join(lines) for lines in values]
        elif name in _LIST_FIELDS:
            fields[name] = list(chain(*values))
        elif name == "abstract":
            fields[name] = "\n".join(chain(*values))
        else:
            fields[name] = "\n".join(values[0])
    for number in chain(*values_by_tag.get("SN", [])[:1]):
        fields["issn" if _ISSN.match(number) else "isbn"] = number
    if "title" in fields or "abstract" in fields:
        return fields
    # For the refusal, which names the fields that the file does have.
    return dict.fromkeys(values_by_tag)


def _values_by_tag(record: _TaggedRecord) -> dict[str, list[_Value]]:
    values_by_tag: dict[str, list[_Value]] = {}
    value: _Value = []
    for line in record.lines:
        if line.tag:
            value = []
            values_by_tag.setdefault(line.tag, []).append(value)
        value.append(line.text)
    return values_by_tag


def _first_filled(tags: tuple[str, ...], values_by_tag: dict[str, list[_Value]]) -> list[_Value]:
    for tag in tags:
        values = values_by_tag.get(tag, [])
        if any(chain(*values)):
            return values
    return []
