"""Makes papers, and their index documents, from the records that share an abstract. This is the work of an import."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from index.model import Paper, Record
from index.model.ids import essence, short_hash
from index.search import schema
from index.search.analysis import name_terms, title_term
from index.search.facets import edition_term
from index.search.papers import packed, searchable_text
from index.search.query.acronyms import definition_terms
from index.store.bulk import Document, write_segment
from index.store.codec import ArraySegment
from index.text.headline.compose import headline
from index.text.headline.names import method_name
from index.text.render.readable import render, render_line
from index.text.safe import is_web_address, safe_line

T = TypeVar("T")

OPENING = 50  # letters and digits by which two versions of an abstract find each other
LENT = "lent"
NO_VENUE = "Unknown"

_TRACKS = ("Oral", "Spotlight")  # A paper listed under several keeps the rarest.
_CODE_HOST = re.compile(
    r"github\.|gitlab\.|bitbucket\.|codeberg\.|4open\.science|huggingface\.co|gitee\.", re.I
)


class Part(NamedTuple):
    """One record of one source. A document stores its parts, so it can be made again without reading their files."""

    source: int
    position: int
    fingerprint: str  # of the record and its position; or LENT and an id
    record: Record

    @property
    def is_lent(self) -> bool:
        """Whether this is only a title and authors, borrowed from another version of the abstract."""
        return self.fingerprint.startswith(LENT)

    @property
    def term(self) -> str:
        return f"{self.source}/{self.fingerprint}"


Family = tuple[str, list[Part]]  # an id, and the parts whose abstracts give it


def record_values(record: Record) -> list[Any]:
    return [record.abstract, record.title, record.authors, record.venue, record.year, record.url, record.track,
            record.keywords]  # fmt: skip


def stored_parts(stored: Mapping[str, Any]) -> list[Part]:
    parts = []
    for source, position, fingerprint, abstract, title, authors, *middle, keywords in stored[
        "parts"
    ]:
        raw = stored["paper"]["raw"] if abstract is None else abstract
        venue, year, url, track = middle
        record = Record(
            raw,
            title,
            authors=tuple(authors),
            venue=venue,
            year=year,
            url=url,
            track=track,
            keywords=tuple(keywords),
        )
        parts.append(Part(source, position, fingerprint, record))
    return parts


def build_segment(
    folder: Path, families: Sequence[Family], paths: Mapping[int, str]
) -> ArraySegment | None:
    """`paths` gives each source number its file, in the order of the sources."""
    ranks = {number: rank for rank, number in enumerate(paths)}
    documents = []
    for key, parts in families:
        in_order = sorted(parts, key=lambda part: (part.is_lent, ranks[part.source], part.position))
        for id, own in _by_title(key, in_order):
            documents.append(document(_paper(id, own, paths[own[0].source]), key, own))
    return write_segment(folder, schema.SCHEMA, documents) if documents else None


def _by_title(key: str, parts: list[Part]) -> list[Family]:
    """Records with different titles are never merged. The first source's keeps the plain id."""
    if not parts or parts[0].is_lent:
        return []
    if len(parts) == 1:
        return [(key, parts)]
    titled: dict[str, list[Part]] = {}
    for part in parts:
        if part.record.title and not (titled and part.is_lent):
            titled.setdefault(essence(render_line(part.record.title)), []).append(part)
    if len(titled) < 2:
        return [(key, parts)]
    # Within one file the choice goes by title, so that reordering the file changes no id.
    source = next(iter(titled.values()))[0].source
    first = min(title for title, own in titled.items() if own[0].source == source)
    others = [(short_hash(key + title), own) for title, own in titled.items() if title != first]
    return [
        (key, [part for part in parts if not part.record.title or part in titled[first]]),
        *others,
    ]


def _first(values: Iterable[T]) -> T | None:
    return next(filter(None, values), None)


def _paper(id: str, parts: list[Part], path: str) -> Paper:
    records = [part.record for part in parts]
    lead = records[0]
    rendered = render(lead.abstract)
    raw_title = _first(record.title for record in records)
    title = render_line(raw_title) or None if raw_title else None
    name = method_name(rendered.text, title)
    # A venue and its year come from one record, and a record that knows both is the better witness.
    placed = _first(record for record in records if record.venue and record.year) or lead
    tracks = [
        r.track for r in records if r.track and (r.venue, r.year) == (placed.venue, placed.year)
    ]
    tracks = (
        [track for track in _TRACKS if track in tracks]
        or tracks
        or [r.track for r in records if r.track]
    )
    return Paper(
        id=id,
        headline=title or headline(rendered.text, name) or "(no text)",
        text=rendered.text,
        raw=lead.abstract,
        title=title,
        raw_title=raw_title,
        name=name,
        authors=tuple(
            filter(None, map(render_line, _first(record.authors for record in records) or ()))
        ),
        venue=safe_line(placed.venue) or NO_VENUE,
        year=placed.year or _first(record.year for record in records),
        url=_first(record.url for record in records if record.url and is_web_address(record.url)),
        track=safe_line(tracks[0]) or None if tracks else None,
        keywords=tuple(map(safe_line, _first(record.keywords for record in records) or ())),
        links=rendered.links,
        spans=rendered.spans,
        source=path,
    )


def document(paper: Paper, key: str, parts: list[Part]) -> Document:
    text = searchable_text(paper)
    possessions = {
        "code": any(map(_CODE_HOST.search, paper.links)),
        "link": paper.links or paper.url,
        "title": paper.title,
        "abstract": paper.raw,
    }
    stored = []
    for part in parts:
        abstract, *rest = record_values(part.record)
        stored.append([*part[:3], None if abstract == paper.raw else abstract, *rest])
    return Document(
        fields={
            schema.TEXT: text,
            schema.WORD: text,
            schema.TITLE: paper.title or paper.name or "",
            schema.AUTHOR: " ".join(paper.authors),
            schema.NAME: name_terms(paper.name or "")
            + ([title_term(paper.title)] if paper.title else []),
            schema.ACRONYM: definition_terms(paper.text),
            schema.EDITION: [edition_term(paper.edition)],
            schema.TRACK: [paper.track] if paper.track else [],
            schema.HAS: [name for name, present in possessions.items() if present],
            schema.PART: [part.term for part in parts],
        },
        columns={
            "id": int(paper.id, 16),
            "key": int(key, 16),
            "opening": int(short_hash(essence(paper.text[: OPENING * 3])[:OPENING]), 16),
            "titled": paper.title is not None,
            "source": parts[0].source,
            "position": parts[0].position,
        },
        stored={"paper": packed(paper), "parts": stored},
    )
