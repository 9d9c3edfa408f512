"""What BibTeX's blocks mean: which are papers, their volumes, and how each is cited."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from index.model import (
    CITED_FIELDS,
    FIELDS,
    BibtexField,
    EntryType,
    Kind,
    WrittenEntry,
    WrittenField,
)
from index.sources.entry import Entry, VenueHint, bad
from index.sources.formats.bibtex.blocks import PREAMBLE, BibtexBlock, blocks_in, first_block
from index.sources.formats.bibtex.texvalues import (
    braced_names,
    names_of,
    plain,
    plain_address,
    protected_words,
    without_protection,
)
from index.sources.normalize.fields import fields_named, plain_name
from index.sources.normalize.values import text_of, year_of
from index.sources.normalize.venues import edition_of, is_only_an_acronym, known_venue
from index.sources.textfile import TextFile
from index.text.safe import single_spaced

_VOLUME_NAMES = ("shortname", "booktitle", "title", "name")
_VENUE_FIELDS = ("booktitle", "journal", "journaltitle", "eventtitle")
_OTHER_USED_FIELDS = ("date", "status", "shortname", "name", "series", "crossref")
_WEB_ADDRESS = re.compile(r"https?://[^\s{}]+")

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


class _Volume(NamedTuple):
    edition: VenueHint = VenueHint()
    fields: Mapping[str, str] = {}


def entries(file: TextFile) -> Iterator[Entry]:
    for block, entry in read_bibtex(file.chunk, {}):
        if block.fault or block.type != "proceedings":
            yield entry


def read_bibtex(
    next_chunk: Callable[[], str], macros: dict[str, str]
) -> Iterator[tuple[BibtexBlock, Entry]]:
    """Each block with its entry, a volume's too. One that names a later volume comes at the end."""
    volumes_by_key: dict[str, _Volume] = {}
    header = _Volume()
    preambles: list[str] = []
    waiting: list[BibtexBlock] = []  # BibTeX itself wants a volume after the papers that name it.

    def entry_of(block: BibtexBlock) -> Entry:
        unnamed = header if block.type == "inproceedings" else _Volume()
        volume = volumes_by_key.get(block.fields.get("crossref", "").lower(), unnamed)
        citation = _citation_of(block, volume.fields)
        citation["is_from_bibliography"] = True
        is_its_own = "crossref" in block.fields or "booktitle" not in block.fields
        citation["written"] = _as_written(block, volume.fields if is_its_own else {}, preambles)
        return Entry(block.where, _paper(block.fields), volume.edition, citation=citation)

    is_first_block = True
    for block in blocks_in(next_chunk, macros):
        if block.fault:
            yield block, bad(block.where, block.fault)
            continue
        if block.type == PREAMBLE:
            preambles.append(single_spaced(block.fields[PREAMBLE]))
            continue
        if "crossref" in block.fields and block.fields["crossref"].lower() not in volumes_by_key:
            waiting.append(block)
        else:
            yield block, entry_of(block)
        if block.type in ("proceedings", "book"):
            volume = volumes_by_key[block.key.lower()] = _volume(block.fields)
            # PMLR's files open with their volume, which has a `shortname`.
            # Anywhere else a volume is only something cited.
            if block.type == "proceedings" and (is_first_block or "shortname" in block.fields):
                header = volume
        is_first_block = False
    for block in waiting:
        yield block, entry_of(block)


def _volume(fields: dict[str, str]) -> _Volume:
    names = [plain(fields[key]) for key in _VOLUME_NAMES if fields.get(key)]
    edition = edition_of(next(filter(known_venue, names), names[0] if names else ""))
    year = year_of(fields.get("year")) or edition.year
    return _Volume(edition._replace(year=year), {"booktitle": fields.get("title", ""), **fields})


def _paper(fields: dict[str, str]) -> dict[str, object]:
    paper = {name: _without_tex(name, value) for name, value in fields.items()}
    if any(fields.get(name) for name in _VENUE_FIELDS):
        paper.pop("venue", None)  # In BibLaTeX it is the town.
    published = fields.get("howpublished", "")
    if address := _WEB_ADDRESS.search(published):
        paper["link"] = address[0]
    elif address := _WEB_ADDRESS.search(fields.get("note", "")):
        paper["link"] = plain_address(address[0])
    if published and "://" not in published:
        paper["published in"] = plain(published)
    return paper


def _without_tex(name: str, value: str) -> object:
    """None for a field that is not used: only its name is kept, for a refusal to show."""
    if name == "title":
        return without_protection(value)
    if name == "abstract":
        return without_protection(value, prose=True)
    kinds = [FIELDS[field].kind for field in fields_named(plain_name(name))]
    if Kind.PEOPLE in kinds:
        return names_of(value)
    if Kind.ADDRESS in kinds or name == "eprint":
        return plain_address(value)
    if kinds or name in _OTHER_USED_FIELDS:
        return plain(value)
    return None


def _citation_of(block: BibtexBlock, volume: Mapping[str, str]) -> dict[str, Any]:
    """As attributes of a record. `volume` is the fields of the proceedings that hold it."""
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


def _as_written(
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
        WrittenField(name, single_spaced(value), is_bare=name in block.expressions)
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
        yield entry._replace(citation=_citation_of(block, {})) if block else entry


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
