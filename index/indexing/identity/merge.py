"""Makes papers from the records that share an abstract."""

from collections.abc import Sequence
from typing import Any

from index.indexing.parts import Family, Part
from index.model import FIELDS, FieldValue, Kind, Paper, Record
from index.model.ids import essence, short_hash
from index.text.headline.compose import headline
from index.text.headline.names import method_name
from index.text.render.readable import render, render_line
from index.text.safe import is_web_address, safe_line

NO_VENUE = "Unknown"
RAREST_TRACKS = ("Oral", "Spotlight")  # A paper that is listed under several keeps the rarest.


def parts_by_id(family: Family) -> dict[str, list[Part]]:
    """The papers that a family makes. Its parts are in source order, with borrowed ones last.

    Records with different titles are never merged. The first source's title keeps the plain id,
    and with it the untitled records.
    """
    key, parts = family
    own = [part for part in parts if not part.is_borrowed]
    if not own:
        return {}
    if len(own) == 1:
        return {key: parts}
    by_title = _by_title(own)
    if len(by_title) < 2:
        return {key: parts}

    leading = by_title.pop(_leading_title(by_title))
    papers = {key: [part for part in parts if part in leading or not part.record.title]}
    for title, titled in by_title.items():
        papers[short_hash(key + title)] = titled
    return papers


def _by_title(parts: list[Part]) -> dict[str, list[Part]]:
    by_title: dict[str, list[Part]] = {}
    for part in parts:
        if part.record.title:
            title = essence(render_line(part.record.title))
            by_title.setdefault(title, []).append(part)
    return by_title


def _leading_title(by_title: dict[str, list[Part]]) -> str:
    """Within the first file it goes by the alphabet, so that reordering the file changes no id."""
    sources = {title: parts[0].source for title, parts in by_title.items()}
    first_source = next(iter(sources.values()))
    return min(title for title, source in sources.items() if source == first_source)


def merged_paper(id: str, records: Sequence[Record], path: str) -> Paper:
    """The abstract is the first record's. Every other field comes from the first that has it."""
    raw = records[0].abstract
    abstract = render(raw)
    raw_title = next((record.title for record in records if record.title), None)
    title = render_line(raw_title) if raw_title else ""
    name = method_name(abstract.text, title or None)
    return Paper(
        id=id,
        headline=title or headline(abstract.text, name) or "(no text)",
        text=abstract.text,
        raw=raw,
        title=title or None,
        raw_title=raw_title,
        name=name,
        links=abstract.links,
        spans=abstract.spans,
        source=path,
        **_merged_details(records),
    )


def _merged_details(records: Sequence[Record]) -> dict[str, Any]:
    details: dict[str, FieldValue] = {}
    for name, field in FIELDS.items():
        for record in records:
            if value := _cleaned(field.kind, getattr(record, name)):
                details[name] = value
                break

    # A venue and its year must come from one record, and one that knows both is the better witness.
    witnesses = [record for record in records if record.venue and record.year]
    witness = witnesses[0] if witnesses else records[0]
    details["venue"] = safe_line(witness.venue) or NO_VENUE
    if witness.year:
        details["year"] = witness.year
    if track := _track_at(witness, records):
        details["track"] = safe_line(track) or None
    return details


def _cleaned(kind: Kind, value: Any) -> FieldValue:
    """A record's value as it may be shown."""
    if not value:
        return None
    match kind:
        case Kind.TEXT:
            return safe_line(value)
        case Kind.YEAR:
            return int(value)
        case Kind.ADDRESS:
            return value if is_web_address(value) else None
        case Kind.PEOPLE:
            names = map(render_line, value)
            return tuple(name for name in names if name)
        case Kind.WORDS:
            return tuple(map(safe_line, value))


def _track_at(witness: Record, records: Sequence[Record]) -> str | None:
    """The paper's track at the witness's venue and year."""
    tracks = []
    for record in records:
        if record.track and record.venue == witness.venue and record.year == witness.year:
            tracks.append(record.track)
    for track in RAREST_TRACKS:
        if track in tracks:
            return track
    return tracks[0] if tracks else None
