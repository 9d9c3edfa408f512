"""RIS: a tag and a value a line, from `TY` to `ER`. PubMed's tagged format is near enough to be read too."""

import re
from collections.abc import Iterator

from index.sources import limits
from index.sources.entry import Entry, bad
from index.sources.textfile import TextFile

# Each field's tags, best first.
TAGS = {
    "title": ("TI", "T1", "CT", "ST"),
    "abstract": ("AB", "N2"),
    "authors": ("FAU", "AU", "A1"),
    "venue": ("T2", "JF", "JO", "JT", "BT", "JA", "J2", "C3"),
    "year": ("PY", "Y1", "DA"),
    "date": ("DP",),
    "url": ("UR", "L2"),
    "doi": ("DO",),
    "keywords": ("KW", "OT"),
    "type": ("M3",),
}
_REPEATED = ("authors", "keywords")
_OPENERS = ("TY", "PMID")
_KNOWN = frozenset(tag for tags in TAGS.values() for tag in tags) | {*_OPENERS, "ER"}
_TAG = re.compile(r"([ \t]*)([A-Za-z][A-Za-z0-9]{1,3})([ \t\xa0]*)[-–—]([ \t\xa0]*)(.*)")


def entries(file: TextFile) -> Iterator[Entry]:
    tags: dict[str, list[list[str]]] = {}
    where, tag, size = "", "", 0
    for number, line in _lines(file):
        size += limits.RAW_RECORD + 1 if line is None else len(line)
        tagged = _tagged(line or "")
        if tagged and (tagged[0] in _OPENERS or tagged[0] == "ER"):
            if tags:
                yield _entry(where, tags, size)
            tags, size = {}, 0
        if tagged and tagged[0] != "ER":
            where, tag = where if tags else f"line {number}", tagged[0]
            if size <= limits.RAW_RECORD:
                tags.setdefault(tag, []).append([tagged[1]])
        elif tags and line and size <= limits.RAW_RECORD:
            tags[tag][-1].append(line.strip())
    if tags:
        yield _entry(where, tags, size)


def _lines(file: TextFile) -> Iterator[tuple[int, str | None]]:
    for number, line in enumerate(file.lines(), 1):
        if line and (
            glued := re.match(r"ER +- *\ufeff?(?=TY +-)", line)
        ):  # Files joined without a line end.
            yield number, "ER  -"
            line = line[glued.end() :]
        yield number, line


def _tagged(line: str) -> tuple[str, str] | None:
    """A wrapped line may open like a tag (`AI-based`, `GPT - a model`), so loose spacing needs a tag that we know."""
    found = _TAG.match(line.rstrip())
    if not found:
        return None
    indent, tag, before, after, value = found.groups()
    if tag.isupper() and not indent and len(tag + before) == 4 and (after or not value):
        return tag, value
    if tag.upper() in _KNOWN and (before or after or not value):
        return tag.upper(), value
    return (
        (tag, value)
        if len(tag) == 2 and (tag.isupper() or tag.islower()) and before and after
        else None
    )


def _entry(where: str, tags: dict[str, list[list[str]]], size: int) -> Entry:
    if size > limits.RAW_RECORD:
        return bad(where, limits.RAW_TOO_LONG)
    fields: dict[str, object] = {}
    for name, candidates in TAGS.items():
        values = next(
            (tags[tag] for tag in candidates if tag in tags and any(map(any, tags[tag]))), None
        )
        if values and name in _REPEATED:
            fields[name] = [line for lines in values for line in lines]
        elif values:
            fields[name] = "\n".join(
                line for lines in (values if name == "abstract" else values[:1]) for line in lines
            )
    return Entry(
        where, fields if "title" in fields or "abstract" in fields else dict.fromkeys(tags)
    )
