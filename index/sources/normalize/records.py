"""From a format's entry to a `Record`.

A field of the table is parsed by its kind. Those in `_WITH_OWN_RULES` are not, since they also
draw on other fields, on headings and on the file's name.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from index.model import FIELDS, Options, Record
from index.sources.entry import Entry, VenueHint
from index.sources.normalize import addresses, authors, values, venues
from index.sources.normalize.backup import restored
from index.sources.normalize.citation import citation_of
from index.sources.normalize.events import sessions_in
from index.sources.normalize.fields import PARSERS, Fields
from index.sources.normalize.stated_venue import StatedVenue, stated_venue
from index.text.identifiers import arxiv_id_in, doi_in

_WITH_OWN_RULES = "venue year url track doi arxiv score entry_type container pages".split()
_PARSER_OF_FIELD = {
    name: PARSERS[field.kind] for name, field in FIELDS.items() if name not in _WITH_OWN_RULES
} | {
    "pdf": addresses.pdf_address,
    "code": addresses.code_address,
    "affiliations": authors.affiliations_of,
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
    if "paperpane" in entry.fields:
        return _from_backup(entry.fields, defaults), None
    fields = Fields(entry.fields)
    title = fields.first("title", values.line_of)
    abstract = fields.first("abstract", values.abstract_of)
    if not title and not abstract:
        return None, None

    stated = stated_venue(fields, title)
    stated_url = fields.first("url", values.address_of)
    own_venue = stated.venue or _implied_venue(entry, stated_url, defaults)
    venue = defaults.forced.venue or own_venue
    year = defaults.forced.year or stated.year
    url = addresses.page_address(entry.fields, stated_url, venue)
    if not url and venue != own_venue:  # Its page is on the site of the venue that listed it.
        url = addresses.page_address(entry.fields, stated_url, own_venue)
    listed = fields.raw[fields.paths["authors"][0].key] if fields.paths["authors"] else None
    details = {
        "venue": venue or defaults.last_resort_venue,
        "is_venue_guessed": not venue,
        "year": year or _implied_year(entry, stated, stated_url, venue, defaults),
        "url": url,
        "track": stated.track or entry.header.track,
        "doi": _identifier(fields, "doi", doi_in, url),
        "arxiv": _identifier(fields, "arxiv", arxiv_id_in, url),
        "score": _score(fields),
        "sessions": sessions_in(fields),
        **authors.details_of_people(listed),
        **citation_of(fields, stated),
    }
    for name, parse in _PARSER_OF_FIELD.items():
        if fields.paths[name] and (value := fields.first(name, parse)) is not None:
            details[name] = value
    details["has_more_authors"] = "authors" in details and authors.ends_in_others(listed)
    if not stated.refusal:  # The entry that it would have had is no entry to cite.
        details |= entry.citation
    return Record(abstract or "", title, **details), stated.refusal


def _identifier(
    fields: Fields, name: str, find: Callable[[str], str | None], url: str | None
) -> str | None:
    """From a field of its own, or else from the paper's address."""
    return fields.first(name, lambda value: find(values.text_of(value))) or find(url or "")


def _score(fields: Fields) -> float | None:
    if "is-referenced-by-count" in fields.raw:  # Crossref's `score` is how well it fitted a search.
        return None
    return fields.first("score", values.score_of) or fields.first("mean score", _stated_mean)


def _stated_mean(value: object) -> float | None:
    """Paper Copilot's is a number, or a mean with its deviation."""
    return values.score_of(value[:1] if isinstance(value, list) else value)


def _implied_venue(entry: Entry, url: str | None, defaults: FileDefaults) -> str:
    """Empty where nothing names one."""
    venue = entry.header.venue or _linked_edition(entry, url).venue or defaults.in_file_name.venue
    if not venue and ("//arxiv.org/" in (url or "") or addresses.is_arxiv_metadata(entry.fields)):
        return "arXiv"
    return venue


def _implied_year(
    entry: Entry, stated: StatedVenue, url: str | None, venue: str, defaults: FileDefaults
) -> int | None:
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
    if year := Fields(entry.fields).first("date", values.year_of) or header.year:
        return year
    return named.year if named.venue in ("", venue) else None


def _linked_edition(entry: Entry, url: str | None) -> VenueHint:
    edition = venues.edition_in_address(url or "")
    if edition.venue:
        return edition
    return venues.edition_in_address(values.text_of(entry.fields.get("sourceurl")))


def _from_backup(line: Mapping[str, object], defaults: FileDefaults) -> Record | None:
    record = restored(line)
    if record is None:
        return None
    if defaults.forced.venue:
        record = replace(record, venue=defaults.forced.venue, is_venue_guessed=False)
    elif not record.venue:
        record = replace(record, venue=defaults.last_resort_venue, is_venue_guessed=True)
    return replace(record, year=defaults.forced.year or record.year)
