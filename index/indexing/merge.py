"""Makes one paper of a work's records. Which of them leads never depends on the order of files."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from index.identity.standing import Standing, edition_rank, may_be_one_venue, standing_of
from index.indexing.parts import Part
from index.indexing.works import NO_VENUE, NamedWork, Version
from index.model import (
    FIELDS,
    BibtexField,
    Edition,
    FieldValue,
    Kind,
    Paper,
    Record,
    Session,
    WrittenEntry,
    WrittenField,
    is_known,
)
from index.model.ids import DEFAULT_KEY, paper_id
from index.sources.normalize.known_venues import VENUES, is_preprint_server
from index.text.headline.compose import headline
from index.text.headline.names import method_name
from index.text.person_name import PersonName, split_names
from index.text.render.readable import render, render_line
from index.text.safe import is_web_address, safe_line
from index.text.terms.addresses import derived_pdf, names_of

RAREST_TRACKS = ("Oral", "Spotlight")  # A paper that is listed under several keeps the rarest.

_TRACK_LABEL = re.compile(r"^\[(?:oral|spotlight|poster)\] (?=\S)", re.IGNORECASE)
_ARXIV_VERSION = re.compile(r"arxiv\.org/\S+v(?P<number>\d{1,3})\b")
_CODE_HOST = re.compile(
    r"github\.|gitlab\.|bitbucket\.|codeberg\.|4open\.science|huggingface\.co|gitee\.",
    re.IGNORECASE,
)


def merged_paper(work: NamedWork, path: str) -> Paper:
    """Its id is that of the record whose abstract it shows."""
    given = [part.record for part in work.parts]
    dated = [_with_listed_year(record, given) for record in given]
    records, of_edition = _best_first(_without_outdated(dated))
    # A copy's abstract will do where the user's own sources have none.
    own_first = sorted(records, key=lambda record: bool(record.copied_at))
    newest_first = sorted(dated, key=lambda record: -record.copied_at)
    shown = next((record for record in own_first + newest_first if record.abstract), records[0])
    place = dated.index(shown)
    exact_ids = [version.exact_id for version in work.versions]
    first = next(each.exact_id for each in work.versions if work.parts[place] in each.parts)
    plain_id = work.parts[place].key
    id = plain_id if plain_id in work.ids else work.ids[place]

    abstract = render(shown.abstract)
    raw_title = next((record.title for record in records if record.title), None)
    title = _TRACK_LABEL.sub("", render_line(raw_title)) if raw_title else ""
    name = method_name(abstract.text, title or None)
    wrong_years = (old.year for old in given if old not in dated and not old.copied_at)
    details = _merged_details(records, of_edition)
    if "code" not in details:
        details["code"] = next(filter(_CODE_HOST.search, abstract.links), None)
    return Paper(
        id=id,
        headline=title or headline(abstract.text, name) or "(no text)",
        text=abstract.text,
        raw=shown.abstract,
        title=title or None,
        raw_title=raw_title,
        name=name,
        links=abstract.links,
        spans=abstract.spans,
        source=path,
        other_ids=tuple(sorted(set(work.ids) - {id})),
        version_keys=tuple(work.keys),
        bibliography_keys=_bibliography_keys(given),
        exact_ids=(first, *sorted(set(exact_ids) - {first})),
        look_alikes=tuple(sorted({id for each in work.versions for id in each.look_alikes})),
        wrong_year=next(wrong_years, None),
        copied_at=min(record.copied_at for record in records),
        **details,
    )


def lone_paper(record: Record, path: str) -> Paper:
    """As it would be in a library of its own."""
    id = paper_id(record)
    part = Part(source=0, position=0, fingerprint="", key=id, record=record)
    return merged_paper(NamedWork([part], [id], [], [Version(id, [part])]), path)


def _without_outdated(records: list[Record]) -> list[Record]:
    """An export repeats what a source once said, and would undo every correction of it."""
    own = [record for record in records if not record.copied_at]
    if len(own) == len(records) or any(record.title for record in own):
        return own
    copies = [record for record in records if record.copied_at and (record.title or not own)]
    latest = max((record.copied_at for record in copies), default=0)
    return own + [record for record in copies if record.copied_at == latest]


def _with_listed_year(record: Record, records: list[Record]) -> Record:
    """A conference's own list knows the year better than a bibliography does."""
    if not record.is_from_bibliography or record.venue not in VENUES or not record.year:
        return record
    if standing_of(record) is not Standing.PUBLISHED:
        return record
    years = {
        other.year
        for other in records
        if other.venue == record.venue and standing_of(other) is Standing.PUBLISHED
        if not other.copied_at
        if not other.is_from_bibliography or (other.abstract and not record.abstract)
    }
    close = [year for year in (record.year, record.year - 1, record.year + 1) if year in years]
    if not close or close[0] == record.year:
        return record
    written = record.written
    if written:
        undated = [field for field in written.fields if field.name not in ("year", "date")]
        written = written._replace(fields=tuple(undated))
    return replace(record, year=close[0], written=written)


def _best_first(records: list[Record]) -> tuple[list[Record], list[Record]]:
    """All of them, and those among them that tell of the edition that leads."""
    if len(records) == 1:
        return records, records
    lead = max(records, key=edition_rank)

    def merit(record: Record) -> tuple[object, ...]:
        version = _ARXIV_VERSION.search(f"{record.url} {record.pdf}")
        return (
            _tells_of_edition(record, lead),
            edition_rank(record),
            int(version["number"]) if version else 0,
            bool(record.title),
            len(record.abstract.split()),
            len(record.authors),
            any(name.is_exact for name in names_of(record)),  # A talk's own page tells less.
            repr(record),
        )

    in_order = sorted(records, key=merit, reverse=True)
    return in_order, [record for record in in_order if _tells_of_edition(record, lead)]


def _tells_of_edition(record: Record, lead: Record) -> bool:
    if record.year not in (lead.year, None):
        return False
    standing = standing_of(record)
    if standing != standing_of(lead):
        return standing is Standing.NO_VENUE and not record.entry_type
    return record.venue == lead.venue or record.venue not in VENUES


def _merged_details(records: list[Record], of_edition: list[Record]) -> dict[str, Any]:
    """Each field from the best record that has it. A bibliography knows best how to cite."""
    for_citing = sorted(of_edition, key=lambda record: not record.is_from_bibliography)
    details: dict[str, Any] = {}
    for name, field in FIELDS.items():
        for record in for_citing if field.of_edition else records:
            value = getattr(record, name)
            if is_known(value) and is_known(value := _cleaned(field.kind, value)):
                details[name] = value
                break

    lead = records[0]
    details["venue"] = safe_line(lead.venue) or NO_VENUE
    details["is_venue_guessed"] = lead.is_venue_guessed
    details["is_from_bibliography"] = for_citing[0].is_from_bibliography
    details["bibtex_fields"] = _bibtex_fields(for_citing)
    details["written"] = _as_written(records, for_citing)
    by_authors = next((record for record in records if record.authors), lead)
    details["has_more_authors"] = by_authors.has_more_authors
    details["pdf"] = _pdf(of_edition) or _pdf(records)
    details["sessions"] = _sessions(records)
    if len(records) > 1:
        details |= _settled_between(records, of_edition)
    if len(records) > 1 or lead.other_editions:
        shown = Edition(details["venue"], details.get("year"))
        details["other_editions"] = _other_editions(records, shown)
    kept_whole = {safe_line(text) for record in records for text in record.kept_whole}
    details["kept_whole"] = tuple(sorted(kept_whole))
    return details


def _settled_between(records: list[Record], of_edition: list[Record]) -> dict[str, FieldValue]:
    """The fields for which the best record is not the one to go by."""
    settled: dict[str, FieldValue] = {}
    tracks = [record.track for record in of_edition]
    if rarest := next((track for track in RAREST_TRACKS if track in tracks), None):
        settled["track"] = rarest
    counts = [record.citations for record in records if record.citations is not None]
    settled["citations"] = max(counts, default=None)
    for record in records:
        if record.is_from_bibliography and record.source_key:
            settled.setdefault("source_key", safe_line(record.source_key))
    return settled


def _cleaned(kind: Kind, value: Any) -> FieldValue:
    """A record's value as it may be shown."""
    match kind:
        case Kind.TEXT:
            return safe_line(value)
        case Kind.YEAR | Kind.COUNT:
            return int(value)
        case Kind.SCORE:
            return float(value)
        case Kind.ADDRESS:
            return value if is_web_address(value) else None
        case Kind.PEOPLE:
            names = map(render_line, value)
            return tuple(name for name in names if name)
        case Kind.WORDS:
            return tuple(map(safe_line, value))


def _bibtex_fields(records: Sequence[Record]) -> tuple[BibtexField, ...]:
    texts: dict[str, str] = {}
    for record in records:
        for name, text in record.bibtex_fields:
            texts.setdefault(safe_line(name), safe_line(text))
    return tuple(map(BibtexField._make, texts.items()))


def _sessions(records: Sequence[Record]) -> tuple[Session, ...]:
    """Each once, as the list that says most has it. A poster's lasts longer than a talk's."""
    listed = [session for record in records for session in record.sessions]
    listed.sort(key=lambda session: (bool(session.board), bool(session.room)))
    sessions = {session.local_start: session for session in listed}.values()
    return tuple(sorted(sessions, key=lambda each: (each.local_start - each.local_end, each.start)))


def _pdf(records: Sequence[Record]) -> str | None:
    """A source's own address goes before one that is derived."""
    for address in (*(record.pdf for record in records), *map(derived_pdf, records)):
        if address and is_web_address(address):
            return address
    return None


def _other_editions(records: Sequence[Record], shown: Edition) -> tuple[Edition, ...]:
    editions = [shown]
    for record in records:
        for venue, year in record.other_editions if record.is_venue_guessed else record.editions:
            edition = Edition(safe_line(venue), year)
            if edition.venue and not any(_is_covered(edition, by) for by in editions):
                editions.append(edition)
    return tuple(editions[1:])


def _is_covered(edition: Edition, by: Edition) -> bool:
    """A preprint's versions are one edition, and so are two spellings of a venue."""
    if edition.venue == by.venue and is_preprint_server(by.venue):
        return True
    is_one_year = edition.year in (by.year, None)
    is_a_spelling = edition.venue not in VENUES and by.venue not in VENUES
    return is_one_year and (
        edition.venue == by.venue or (is_a_spelling and may_be_one_venue(edition.venue, by.venue))
    )


def _as_written(records: Sequence[Record], for_citing: Sequence[Record]) -> WrittenEntry | None:
    """The fields of the user's own entry that is cited. Title and authors go by the best record."""
    entries = [(own, own.written) for own in filter(_is_an_authors_entry, records) if own.written]
    if not entries:
        return None
    cited = next(filter(_is_an_authors_entry, for_citing), None)
    best = {
        "title": next((record for record in records if record.title), records[0]),
        "author": next((record for record in records if record.authors), records[0]),
    }
    fields = {}
    for record, written in reversed(entries):
        for name, latex, is_bare in written.fields:
            if _reads_alike(record, best[name], name) if name in best else record is cited:
                fields[name] = WrittenField(safe_line(name), safe_line(latex), bool(is_bare))
    preambles = {safe_line(text): None for _, written in entries for text in written.preambles}
    type, key, *_ = entries[0][1]
    return WrittenEntry(safe_line(type), safe_line(key), tuple(fields.values()), tuple(preambles))


def _reads_alike(one: Record, other: Record, name: str) -> bool:
    if one is other:
        return True
    if name == "title":
        return render_line(one.title or "") == render_line(other.title or "")
    return _author_list(one) == _author_list(other)


def _is_an_authors_entry(record: Record) -> bool:
    """As against a copy that paperpane's `bibtex` export has made."""
    return record.is_from_bibliography and not DEFAULT_KEY.fullmatch(record.source_key or "")


def _author_list(record: Record) -> tuple[list[PersonName], bool]:
    return split_names(list(map(render_line, record.authors))), record.has_more_authors


def _bibliography_keys(records: Sequence[Record]) -> tuple[str, ...]:
    own = [record for record in records if _is_an_authors_entry(record) and not record.copied_at]
    return tuple(sorted({safe_line(record.source_key) for record in own if record.source_key}))
