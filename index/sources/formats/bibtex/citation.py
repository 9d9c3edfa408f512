"""What a BibTeX entry says of how to cite its paper, as attributes of a record."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from index.model import CITED_FIELDS, BibtexField, EntryType, WrittenEntry, WrittenField
from index.sources.entry import Entry
from index.sources.formats.bibtex.blocks import BibtexBlock, first_block
from index.sources.formats.bibtex.texvalues import (
    braced_names,
    names_of,
    plain,
    plain_address,
    protected_words,
)
from index.sources.normalize.values import text_of
from index.sources.normalize.venues import is_only_an_acronym

_CONTAINER_FIELDS = ("booktitle", "journal", "journaltitle")
_OF_A_VOLUME = ("booktitle", "volume", "publisher", "editor", "series", "address", "isbn")
# What reference managers keep about the user's own copy and reading. No style prints these.
_PRIVATE = re.compile(
    r"""(?: abstract | annot | keyword | comment | review$ | mark | files?$ | pdf$ | local | owner
          | groups | tags | priority | rating | rank | read | relevance | printed | quality
          | mendeley | bdsk | citeulike | date- | creationdate | modificationdate | \w*notes )
    """,
    re.VERBOSE,
)
_COMMAND = re.compile(r"\\[A-Za-z]+")
_DEFINED_COMMAND = re.compile(r"(?:command\*?|def|let|Operator)\s*\{?(\\[A-Za-z]+)")
_DASH = re.compile(r"\s*[-–—]+\s*")


def citation_of(block: BibtexBlock, volume: Mapping[str, str]) -> dict[str, Any]:
    """`volume` is the fields of the proceedings that hold it."""
    fields = {name: volume[name] for name in _OF_A_VOLUME if name in volume}
    fields |= {name: value for name, value in block.fields.items() if value}
    if block.type != EntryType.UNPUBLISHED:  # Only there is it part of the citation.
        fields.pop("note", None)
    people = " and ".join(fields.get(role, "") for role in ("author", "editor"))
    found = {
        "entry_type": block.type,
        "source_key": block.key,
        "container": _container(fields),
        "volume": plain(fields.get("volume", "")),
        "issue": plain(fields.get("number", "")),
        "pages": _DASH.sub("-", plain(fields.get("pages", ""))),
        "publisher": plain(fields.get("publisher", "")),
        "bibtex_fields": tuple(_cited_fields(fields)),
        "kept_whole": (*protected_words(fields.get("title", "")), *braced_names(people)),
    }
    return {name: value for name, value in found.items() if value}


def as_written(
    block: BibtexBlock, volume: Mapping[str, str], preambles: Sequence[str]
) -> WrittenEntry:
    """It needs no other entry, as it takes what it would inherit from its volume."""
    values = {name: value for name, value in block.fields.items() if value}
    if volume:
        values.pop("crossref", None)
        values |= {
            name: volume[name]
            for name in (*_OF_A_VOLUME, "year")
            if volume.get(name) and name not in values
        }
    fields = tuple(
        WrittenField(name, " ".join(value.split()), is_bare=name in block.expressions)
        for name, value in (values | block.expressions).items()
        if not _PRIVATE.match(name)
    )
    used = set(_COMMAND.findall(" ".join(values.values()))) if preambles else set()
    needed = [text for text in preambles if used.intersection(_DEFINED_COMMAND.findall(text))]
    return WrittenEntry(block.type, block.key, fields, tuple(needed))


def with_embedded_entries(entries: Iterable[Entry]) -> Iterator[Entry]:
    """OpenReview and Paper Copilot give each paper its BibTeX entry as one of its fields."""
    for entry in entries:
        text = entry.fields.get("bibtex") or entry.fields.get("_bibtex")
        block = first_block(text_of(text)) if text else None
        yield entry._replace(citation=citation_of(block, {})) if block else entry


def _container(fields: Mapping[str, str]) -> str:
    names = [plain(fields[name]) for name in _CONTAINER_FIELDS if name in fields]
    if not names or is_only_an_acronym(names[0]) or names[0] == plain(fields.get("title", "")):
        return ""
    return names[0]


def _cited_fields(fields: Mapping[str, str]) -> Iterator[BibtexField]:
    for name, value in fields.items():
        if name not in CITED_FIELDS:
            continue
        if name in ("editor", "translator"):
            yield BibtexField(name, "; ".join(map(plain, names_of(value))))
        elif name in ("url", "eprint") or "://" in value:
            yield BibtexField(name, plain_address(value))
        else:
            yield BibtexField(name, plain(value))
