"""From a format's entry to a `Record`: picks each field, and settles the venue, year and track."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from index.model import Options, Record
from index.sources.entry import Entry, VenueHint
from index.sources.normalize import tracks, values, venues
from index.sources.normalize.authors import authors_of
from index.sources.normalize.fields import Layout, Place, layout_of, value_at
from index.text.safe import is_web_address

T = TypeVar("T")

_ARXIV_ID = re.compile(r"\d{4}\.\d{4,5}(?:v\d+)?|[a-z-]+(?:\.[A-Z]{2})?/\d{7}")
_SITES = {"ICML": "https://icml.cc", "ICLR": "https://iclr.cc", "NeurIPS": "https://neurips.cc"}
_NOWHERE = VenueHint()


@dataclass(frozen=True, slots=True)
class Setting:
    """What holds for all of a file's records."""

    forced: VenueHint
    named: VenueHint
    """The known venue and the year in the file's name."""
    last_resort: str


def setting_for(path: Path, options: Options) -> Setting:
    forced = VenueHint(venues.canonical_venue(options.venue or ""), options.year)
    if options.venue and re.search(r"\d\d\s*$", options.venue):  # --venue "ICML 2026"
        venue, year, _ = venues.edition_of(options.venue)
        forced = VenueHint(venue or forced.venue, options.year or year)
    named = venues.edition_mentioned(path.name)
    return Setting(forced, named, venues.name_as_venue(path.name))


class _Standing(NamedTuple):
    """What a record's own short fields say about where it appeared."""

    venue: str
    year: int | None
    track: str | None
    refusal: str | None


def record_of(entry: Entry, setting: Setting) -> tuple[Record | None, str | None]:
    """The record, unless it has neither title nor abstract; and why the venue turned it down, if it did."""
    fields = entry.fields
    if "paperpane" in fields:
        return _restored(fields, setting), None
    layout = layout_of(tuple(fields))
    title = _first(fields, layout.title, _title)
    abstract = _first(fields, layout.abstract, values.abstract_of) or ""
    if not title and not abstract:
        return None, None
    url = _first(fields, layout.url, values.address_of)
    # A whole conference shares a handful of standings, so each is worked out once.
    labels = tuple([fields[key] for key in layout.labels])
    short = title not in labels and all(map(_is_short, labels))
    standing = _known_standing(layout.labels, labels) if short else _standing(fields, layout, title)
    venue, year = _edition(entry, layout, standing, url, setting)
    record = Record(
        abstract,
        title,
        authors=_first(fields, layout.authors, authors_of) or (),
        venue=venue,
        year=year,
        url=_address(fields, url, venue),
        track=standing.track or entry.header.track,
        keywords=_first(fields, layout.keywords, values.keywords_of) or (),
    )
    return record, standing.refusal


def _is_short(label: Any) -> bool:
    return len(label) < 300 if type(label) is str else type(label) is int


@lru_cache(maxsize=1024)
def _known_standing(keys: tuple[str, ...], labels: tuple[str | int, ...]) -> _Standing:
    return _standing(dict(zip(keys, labels, strict=True)), layout_of(keys), None)


def _standing(fields: Mapping[str, Any], layout: Layout, title: str | None) -> _Standing:
    names = _texts(fields, layout.venue + layout.venue_id)
    statuses = _texts(fields, layout.status)
    stated = _stated_edition(names, layout, title)
    year = _first(fields, layout.year, values.year_of) or stated.year
    return _Standing(
        stated.venue,
        year,
        _track(fields, layout, statuses, stated.track),
        _refusal(statuses, names),
    )


def _first(
    fields: Mapping[str, Any], places: tuple[Place, ...], parse: Callable[[Any], T]
) -> T | None:
    for place in places:
        if found := parse(value_at(fields, place) if place[1] else fields[place[0]]):
            return found
    return None


def _texts(fields: Mapping[str, Any], places: tuple[Place, ...]) -> list[str]:
    texts = []
    for place in places:
        if text := values.text_of(value_at(fields, place)):
            texts.append(text[:300])
    return texts


def _title(value: Any) -> str:
    text = " ".join(values.text_of(value).split())
    return "" if values.is_nothing(text) else text


def _refusal(statuses: list[str], labels: list[str]) -> str | None:
    for status in statuses:
        if refusal := tracks.refusal_in(status):
            return refusal
    # The id comes last and is the more exact: "Submitted to ICLR 2024" is ".../Rejected_Submission".
    for label in reversed(labels):
        if refusal := tracks.refusal_in_venue(label):
            return refusal
    return None


def _stated_edition(labels: list[str], layout: Layout, title: str | None) -> VenueHint:
    """A known venue in any of the venue fields, or else the first that holds a name."""
    best = _NOWHERE
    for label in labels:
        if label == title or values.is_nothing(label):
            continue
        edition = venues.edition_of(label)
        if edition.venue in venues.VENUES:
            if edition.year or not layout.venue_id:
                return edition
            years = (venues.edition_of(other).year for other in labels)
            return edition._replace(year=next(filter(None, years), None))
        if not best.venue and (
            edition.year or not re.fullmatch(r"\S+/\S+/\S+|OpenReview\.net\S*", label)
        ):
            best = edition
    return best


def _edition(
    entry: Entry, layout: Layout, stated: _Standing, url: str | None, setting: Setting
) -> tuple[str, int | None]:
    fields, header, named = entry.fields, entry.header, setting.named
    venue = setting.forced.venue or stated.venue or header.venue
    year = setting.forced.year or stated.year
    if venue and year:
        return venue, year
    linked = venues.edition_in_address(url or "")
    if not linked.venue:
        linked = venues.edition_in_address(values.text_of(fields.get("sourceurl")))
    dated = _first(fields, layout.date, values.year_of)
    if not venue:
        preprint = "//arxiv.org/" in (url or "") or _is_arxiv_metadata(fields)
        venue = linked.venue or named.venue or ("arXiv" if preprint else setting.last_resort)
    # A conference's year is not the date of its papers, which are posted the autumn before.
    year = year or (header.year if header.venue else None) or linked.year
    if not stated.venue and named.venue not in ("", "arXiv"):
        return venue, year or named.year or dated or header.year
    return venue, year or dated or header.year or (
        named.year if named.venue in ("", venue) else None
    )


def _is_arxiv_metadata(fields: Mapping[str, Any]) -> bool:
    return (
        "categories" in fields and _ARXIV_ID.fullmatch(values.text_of(fields.get("id"))) is not None
    )


def _address(fields: Mapping[str, Any], url: str | None, venue: str) -> str | None:
    """Some sites give only an id or a path, from which the paper's own page follows."""
    if "forum" in fields and re.fullmatch(r"[\w-]+", forum := values.text_of(fields["forum"])):
        return f"https://openreview.net/forum?id={forum}"
    if _is_arxiv_metadata(fields):
        return f"https://arxiv.org/abs/{values.text_of(fields['id'])}"
    if url:
        return url
    path = values.text_of(fields.get("virtualsite_url"))
    if path.startswith("/") and venue in _SITES:
        return values.address_of(_SITES[venue] + path)
    if _ARXIV_ID.fullmatch(
        eprint := values.text_of(fields.get("eprint") or fields.get("arxiv_id"))
    ):
        return f"https://arxiv.org/abs/{eprint}"
    return values.address_of(fields.get("forum")) or values.address_of(fields.get("id"))


def _track(
    fields: Mapping[str, Any], layout: Layout, statuses: list[str], implied: str | None
) -> str | None:
    own = _texts(fields, layout.track)
    if not statuses and not layout.kind and len(own) < 2:
        return (tracks.tidy_track(own[0]) if own else None) or implied
    # A kind ("article", "Session 1A") or a status ("to read") is no track unless it is one of ours.
    ours = {tracks.track_in(text) for text in statuses + own + _texts(fields, layout.kind)} | {
        implied
    }
    for track in ("Workshop", "Findings", *tracks.RANKED):
        if track in ours:
            return track
    if any(map(tracks.refusal_in, statuses)):
        return None
    # Beside a track, a status is a conference's own word for the paper: "Highlight", "Long".
    return next(filter(None, map(tracks.tidy_track, (statuses if own else []) + own)), None)


def _restored(fields: Mapping[str, Any], setting: Setting) -> Record | None:
    """A line of our own export. Its `title` and `text` are rendered, and its `headline` may be no title at all."""
    abstract, title = (
        text if isinstance(text := fields.get(key), str) else "" for key in ("raw", "raw_title")
    )
    if not abstract.strip() and not title.strip():
        return None
    url = values.text_of(fields.get("url"))
    return Record(
        abstract=values.encodable(abstract),
        title=values.encodable(title) or None,
        authors=authors_of(fields.get("authors")),
        venue=setting.forced.venue or values.text_of(fields.get("venue")) or setting.last_resort,
        year=setting.forced.year or values.year_of(fields.get("year")),
        url=url if is_web_address(url) else None,
        track=values.text_of(fields.get("track")) or None,
        keywords=values.keywords_of(fields.get("keywords")),
        backup=fields,
    )
