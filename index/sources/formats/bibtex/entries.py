"""What BibTeX's blocks mean: which are papers, and which volume each belongs to."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from index.model import FIELDS, Kind
from index.sources.entry import Entry, VenueHint, bad
from index.sources.formats.bibtex.blocks import BibtexBlock, blocks_in
from index.sources.formats.bibtex.citation import citation_of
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

_VOLUME_NAMES = ("shortname", "booktitle", "title", "name")
_VENUE_FIELDS = ("booktitle", "journal", "journaltitle", "eventtitle")
_OTHER_USED_FIELDS = ("date", "status", "shortname", "name", "series", "crossref")
_WEB_ADDRESS = re.compile(r"https?://[^\s{}]+")


class _Volume(NamedTuple):
    edition: VenueHint = VenueHint()
    fields: Mapping[str, str] = {}


def entries(file: TextFile) -> Iterator[Entry]:
    volumes_by_key: dict[str, _Volume] = {}
    header = _Volume()
    waiting: list[BibtexBlock] = []  # BibTeX itself wants a volume after the papers that name it.
    is_first_block = True
    for block in blocks_in(file):
        if block.fault:
            yield bad(block.where, block.fault)
            continue
        if block.type == "proceedings":
            volume = _volume(block.fields)
            volumes_by_key[block.key.lower()] = volume
            # PMLR's files open with their volume, which has a `shortname`.
            # Anywhere else a volume is only something cited.
            if is_first_block or "shortname" in block.fields:
                header = volume
        elif "crossref" in block.fields and block.fields["crossref"].lower() not in volumes_by_key:
            waiting.append(block)
        else:
            yield _entry(block, _volume_holding(block, volumes_by_key, header))
        if block.type == "book":
            volumes_by_key[block.key.lower()] = _volume(block.fields)
        is_first_block = False
    for block in waiting:
        yield _entry(block, _volume_holding(block, volumes_by_key, header))


def _entry(block: BibtexBlock, volume: _Volume) -> Entry:
    citation = {**citation_of(block, volume.fields), "is_from_bibliography": True}
    return Entry(block.where, _paper(block.fields), volume.edition, citation=citation)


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
    elif published:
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
