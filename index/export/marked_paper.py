"""What is exported: a paper with its marks. Cheap to import, since `--json` prints through it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from index.model import Marks, Paper


@dataclass(frozen=True, slots=True)
class MarkedPaper:
    paper: Paper
    marks: Marks
    stamps: Mapping[str, Any] = field(default_factory=dict)
    """From `MarkStore.stamps`. Only JSON Lines uses them."""


def paper_json(paper: Paper, marks: Marks) -> dict[str, Any]:
    """Scripts read this object: keys may be added, never removed."""
    return {
        "id": paper.id,
        "venue": paper.venue,
        "year": paper.year,
        "title": paper.title,
        "name": paper.name,
        "headline": paper.headline,
        "authors": list(paper.authors),
        "text": paper.text,
        "raw": paper.raw,
        "links": list(paper.links),
        "url": paper.url,
        "track": paper.track,
        "source": paper.source,
        "mark": marks.decision,
        "tags": list(marks.tags),
        "note": marks.note,
        "raw_title": paper.raw_title,
        "keywords": list(paper.keywords),
    }
