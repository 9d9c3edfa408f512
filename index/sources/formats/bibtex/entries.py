"""What BibTeX's blocks mean: which are papers, and which volume each belongs to."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from index.model import FIELDS, Kind
from index.sources.entry import Entry, VenueHint, bad
from index.sources.formats.bibtex.blocks import PREAMBLE, BibtexBlock, blocks_in
from index.sources.formats.bibtex.citation import as_written, citation_of
from index.sources.formats.bibtex.texvalues import (
    names_of,
    plain,
    plain_address,
    without_protection,
)
from index.sources.normalize.fields import fields_named, plain_name
from index.sources.normalize.values import year_of
from index.sources.normalize.venues import edition_of, known_venue
from index.sources.textfile import TextFile
from index.sources.window import TextWindow

_VOLUME_NAMES = ("shortname", "booktitle", "title", "name")
_VENUE_FIELDS = ("booktitle", "journal", "journaltitle", "eventtitle")
_OTHER_USED_FIELDS = ("date", "status", "shortname", "name", "series", "crossref")
_WEB_ADDRESS = re.compile(r"https?://[^\s{}]+")


class _Volume(NamedTuple):
    edition: VenueHint = VenueHint()
    fields: Mapping[str, str] = {}


def entries(file: TextFile) -> Iterator[Entry]:
    for block, entry in with_entries(blocks_in(TextWindow(file.chunk), {})):
        if block.fault or block.type != "proceedings":
            yield entry


def with_entries(blocks: Iterable[BibtexBlock]) -> Iterator[tuple[BibtexBlock, Entry]]:
    """Each that has a key, a volume's too. One that names a later volume comes at the end."""
    volumes_by_key: dict[str, _Volume] = {}
    header = _Volume()
    preambles: list[str] = []
    waiting: list[BibtexBlock] = []  # BibTeX itself wants a volume after the papers that name it.

    def entry_of(block: BibtexBlock) -> Entry:
        volume = _volume_holding(block, volumes_by_key, header)
        citation = citation_of(block, volume.fields)
        citation["is_from_bibliography"] = True
        is_its_own = "crossref" in block.fields or "booktitle" not in block.fields
        citation["written"] = as_written(block, volume.fields if is_its_own else {}, preambles)
        return Entry(block.where, _paper(block.fields), volume.edition, citation=citation)

    is_first_block = True
    for block in blocks:
        if block.fault:
            yield block, bad(block.where, block.fault)
            continue
        if block.type == PREAMBLE:
            preambles.append(" ".join(block.fields[PREAMBLE].split()))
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
    edition = edition_of(_best_name(names))
    year = year_of(fields.get("year")) or edition.year
    return _Volume(edition._replace(year=year), {"booktitle": fields.get("title", ""), **fields})


def _best_name(names: list[str]) -> str:
    """A known venue's, or else the first."""
    for name in names:
        if known_venue(name):
            return name
    return names[0] if names else ""


def _volume_holding(
    paper: BibtexBlock, volumes_by_key: dict[str, _Volume], header: _Volume
) -> _Volume:
    crossref = paper.fields.get("crossref", "").lower()
    if crossref in volumes_by_key:
        return volumes_by_key[crossref]
    if paper.type == "inproceedings":
        return header
    return _Volume()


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
