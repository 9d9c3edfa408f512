"""From a format's entry to a `Record`.

A field of the table is parsed by its kind. Those in `_WITH_OWN_RULES` are not, since they also
draw on other fields, on headings and on the file's name.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from index.model import FIELDS, Options, Record, is_known
from index.sources.entry import Entry, VenueHint
from index.sources.normalize import citation, extras, values, venues
from index.sources.normalize.authors import ends_in_others, names_kept_whole
from index.sources.normalize.backup import restored
from index.sources.normalize.fields import FieldLayout, FieldPaths, first_parsed, layout_of
from index.sources.normalize.paper_page import is_arxiv_metadata, page_address
from index.sources.normalize.parsers import PARSERS
from index.sources.normalize.sessions import sessions_in
from index.sources.normalize.stated_venue import StatedVenue, stated_venue
from index.text.identifiers import arxiv_id_in, doi_in

_WITH_OWN_RULES = "venue year url track doi arxiv score entry_type container pages".split()
_PARSER_OF_FIELD = {
    name: PARSERS[field.kind] for name, field in FIELDS.items() if name not in _WITH_OWN_RULES
} | {
    "pdf": extras.pdf_address,
    "code": extras.code_address,
    "affiliations": extras.affiliations_of,
    "volume": values.numbering_of,
    "issue": values.numbering_of,
}
_ENDS_IN_YEAR = re.compile(r"\d\d\s*$")


@dataclass(frozen=True, slots=True)
class FileDefaults:
    """What the options and the file's name say about all of its records."""

    forced: VenueHint
    """From --venue and --year."""
    in_file_name: VenueHint
    """Holds a venue only if it is a known one."""
    last_resort_venue: str


def defaults_for(path: Path, options: Options) -> FileDefaults:
    return FileDefaults(
        forced=_forced_edition(options),
        in_file_name=venues.edition_mentioned(path.name),
        last_resort_venue=venues.name_as_venue(path.name),
    )


def _forced_edition(options: Options) -> VenueHint:
    typed = options.venue or ""
    venue = venues.canonical_venue(typed)
    if not _ENDS_IN_YEAR.search(typed):
        return VenueHint(venue, options.year)
    edition = venues.edition_of(typed)  # --venue "ICML 2026"
    return VenueHint(edition.venue or venue, options.year or edition.year)


def record_of(entry: Entry, defaults: FileDefaults) -> tuple[Record | None, str | None]:
    """The record, and why the venue turned the paper down if it did.

    There is no record where there is neither a title nor an abstract.
    """
    fields = entry.fields
    if "paperpane" in fields:
        return _from_backup(fields, defaults), None
    layout = layout_of(tuple(fields))
    title = first_parsed(fields, layout.title, values.line_of)
    abstract = first_parsed(fields, layout.abstract, values.abstract_of)
    if not title and not abstract:
        return None, None

    stated = stated_venue(fields, layout, title)
    stated_url = first_parsed(fields, layout.details["url"], values.address_of)
    venue = _venue(entry, stated, stated_url, defaults)
    url = page_address(fields, stated_url, venue)
    details = {
        "venue": venue or defaults.last_resort_venue,
        "is_venue_guessed": not venue,
        "year": _year(entry, stated, stated_url, venue, defaults),
        "url": url,
        "track": stated.track or entry.header.track,
        "doi": _identifier(doi_in, fields, layout.details["doi"], url),
        "arxiv": _identifier(arxiv_id_in, fields, layout.details["arxiv"], url),
        "score": extras.score(fields, layout),
        "sessions": sessions_in(fields, layout),
        **_from_authors(fields, layout),
        **_other_details(fields, layout),
    }
    if "authors" in details and first_parsed(fields, layout.authors[:1], ends_in_others):
        details["has_more_authors"] = True
    details |= _citation(entry, layout, stated)
    return Record(abstract or "", title, **details), stated.refusal


def _from_authors(fields: Mapping[str, object], layout: FieldLayout) -> dict[str, Any]:
    people = fields[layout.authors[0].key] if layout.authors else None
    if not isinstance(people, list) or not people or isinstance(people[0], str):
        return {}
    return {
        "affiliations": extras.authors_affiliations(people),
        "kept_whole": names_kept_whole(people),
    }


def _citation(entry: Entry, layout: FieldLayout, stated: StatedVenue) -> dict[str, Any]:
    fields = entry.fields
    found = {
        "entry_type": citation.entry_type(fields, layout, stated),
        "container": citation.container(fields, layout, stated),
        "pages": citation.pages(fields, layout),
        "bibtex_fields": citation.bibtex_fields(fields, layout),
        "is_from_bibliography": "citation-key" in fields or "citationKey" in fields,
    }
    if stated.refusal:  # The entry that it would have had is no entry to cite.
        return found
    return found | dict(entry.citation)


def _identifier(
    find: Callable[[str], str | None],
    fields: Mapping[str, object],
    paths: FieldPaths,
    url: str | None,
) -> str | None:
    """From a field of its own, or else from the paper's address."""
    stated = first_parsed(fields, paths, lambda value: find(values.text_of(value)))
    return stated or find(url or "")


def _other_details(fields: Mapping[str, object], layout: FieldLayout) -> dict[str, Any]:
    """A field without a value is left out, and so gets the table's default."""
    details = {}
    for name, parse in _PARSER_OF_FIELD.items():
        paths = layout.details[name]
        if not paths:
            continue
        if is_known(value := first_parsed(fields, paths, parse)):
            details[name] = value
    return details


def _venue(entry: Entry, stated: StatedVenue, url: str | None, defaults: FileDefaults) -> str:
    """Empty where nothing names one."""
    venue = (
        defaults.forced.venue
        or stated.venue
        or entry.header.venue
        or _linked_edition(entry, url).venue
        or defaults.in_file_name.venue
    )
    if venue:
        return venue
    if url and "//arxiv.org/" in url:
        return "arXiv"
    if is_arxiv_metadata(entry.fields):
        return "arXiv"
    return ""


def _year(
    entry: Entry, stated: StatedVenue, url: str | None, venue: str, defaults: FileDefaults
) -> int | None:
    if year := defaults.forced.year or stated.year:
        return year
    header = entry.header
    if header.venue and header.year:
        return header.year
    if year := _linked_edition(entry, url).year:
        return year

    # A conference's year goes before the date of its papers, which are posted the autumn before.
    named = defaults.in_file_name
    file_names_conference = named.venue not in ("", "arXiv")
    if file_names_conference and named.year and not stated.venue:
        return named.year
    dates = layout_of(tuple(entry.fields)).date
    if year := first_parsed(entry.fields, dates, values.year_of):
        return year
    if header.year:
        return header.year
    if named.venue in ("", venue):
        return named.year
    return None


def _linked_edition(entry: Entry, url: str | None) -> VenueHint:
    edition = venues.edition_in_address(url or "")
    if edition.venue:
        return edition
    source_url = values.text_of(entry.fields.get("sourceurl"))
    return venues.edition_in_address(source_url)


def _from_backup(line: Mapping[str, object], defaults: FileDefaults) -> Record | None:
    record = restored(line)
    if record is None:
        return None
    if defaults.forced.venue:
        record = replace(record, venue=defaults.forced.venue, is_venue_guessed=False)
    elif not record.venue:
        record = replace(record, venue=defaults.last_resort_venue, is_venue_guessed=True)
    return replace(record, year=defaults.forced.year or record.year)
