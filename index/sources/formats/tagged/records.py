"""Cuts a tagged file into records, and names their fields."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from index.sources import limits
from index.sources.entry import Entry, bad
from index.sources.formats.tagged.dialects import CLOSING_TAGS, Dialect, TaggedLine
from index.sources.textfile import TextFile
from index.text.identifiers import doi_in

# Where files without a final line end were joined, one line closes a record and opens the next.
_CLOSING_BEFORE_OPENING = re.compile(r"ER +- *\ufeff?(?=TY +-)")
_ISSN = re.compile(r"\d{4}-?\d{3}[\dX]\b")
_FILE_HEADER_TAGS = ("FN", "VR")  # Web of Science's

_Value = list[str]
"""The lines of one value. A tag may be repeated, and so have several."""


@dataclass
class _TaggedRecord:
    where: str
    size: int = 0
    lines: list[TaggedLine] = field(default_factory=list)

    def add(self, line: TaggedLine, size: int) -> None:
        self.size += size
        if self.size <= limits.RAW_RECORD:
            self.lines.append(line)


def entries(file: TextFile, dialect: Dialect) -> Iterator[Entry]:
    for record in _tagged_records(file, dialect):
        if record.size > limits.RAW_RECORD:
            yield bad(record.where, limits.RAW_TOO_LONG)
        else:
            yield Entry(record.where, _fields(record, dialect))


def _tagged_records(file: TextFile, dialect: Dialect) -> Iterator[_TaggedRecord]:
    """Any tag can open a record, and the next opening tag closes one, as either may be missing."""
    record: _TaggedRecord | None = None
    for number, text in enumerate(file.lines(), 1):
        if text is None:
            if record:
                record.size += limits.RAW_RECORD
            continue
        if closing := _CLOSING_BEFORE_OPENING.match(text):
            text = text[closing.end() :]
        line = dialect.parse_line(text)
        if record and line.tag in (*dialect.opening_tags, *CLOSING_TAGS):
            yield record
            record = None
        if not record and line.tag not in (None, *CLOSING_TAGS, *_FILE_HEADER_TAGS):
            record = _TaggedRecord(f"line {number}")
        if record:
            record.add(line, len(text))
    if record:
        yield record


def _fields(record: _TaggedRecord, dialect: Dialect) -> dict[str, object]:
    values_by_tag = _values_by_tag(record)
    fields: dict[str, object] = {}
    for name, tags in dialect.tags.items():
        if values := _first_filled(tags.split(), values_by_tag):
            fields[name] = _value(name, values)
    if number := str(fields.pop("standard number", "")):
        fields["issn" if _ISSN.match(number) else "isbn"] = number
    if "title" in fields or "abstract" in fields:
        return fields
    # For the refusal, which names the fields that the file does have.
    return dict.fromkeys(values_by_tag)


def _value(name: str, values: list[_Value]) -> object:
    lines = [line for line in chain(*values) if line]
    match name:
        case "authors" | "editors":
            return [
                person.strip() for line in lines for person in line.split(";") if person.strip()
            ]
        case "keywords":
            is_wrapped_list = len(values) == 1 and ";" in "".join(lines)
            return " ".join(lines) if is_wrapped_list else lines
        case "affiliations":
            return ";".join(" ".join(value) for value in values)
        case "abstract":
            return "\n".join(chain(*values))
        case "doi":
            return next(filter(None, map(doi_in, lines)), "")
    return "\n".join(values[0])


def _values_by_tag(record: _TaggedRecord) -> dict[str, list[_Value]]:
    values_by_tag: dict[str, list[_Value]] = {}
    value: _Value = []
    for line in record.lines:
        if line.tag:
            value = []
            values_by_tag.setdefault(line.tag, []).append(value)
        value.append(line.text)
    return values_by_tag


def _first_filled(tags: list[str], values_by_tag: dict[str, list[_Value]]) -> list[_Value]:
    for tag in tags:
        values = values_by_tag.get(tag, [])
        if any(chain(*values)):
            return values
    return []
