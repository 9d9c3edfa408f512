"""RIS for reference managers."""

from collections.abc import Iterable, Iterator

from index.export.citation import DERIVED, kind, split_name
from index.export.marked_paper import MarkedPaper
from index.text.safe import safe_line

_TYPES = {"conference": "CONF", "journal": "JOUR", "other": "GEN"}


def write(entries: Iterable[MarkedPaper]) -> Iterator[str]:
    for number, entry in enumerate(entries):
        # One line a value, so that no text can be taken for a tag.
        lines = [
            f"{tag}  - {line}\n"
            for tag, value in _fields(entry)
            if (line := safe_line(value or ""))
        ]
        yield ("\n" if number else "") + "".join(lines) + "ER  - \n"


def _fields(entry: MarkedPaper) -> list[tuple[str, str | None]]:
    paper, marks = entry.paper, entry.marks
    return [
        ("TY", _TYPES[kind(paper)]),
        ("ID", paper.id),
        ("TI", paper.title),
        *(("AU", ", ".join(filter(None, split_name(author)))) for author in paper.authors),
        ("T2", paper.venue),
        ("PY", str(paper.year or "")),
        ("UR", paper.url),
        ("AB", paper.text),
        *(("KW", word) for word in dict.fromkeys((*marks.tags, *paper.keywords))),
        ("LB", marks.decision),
        ("N1", None if paper.title else f"{DERIVED}: {paper.headline}"),
        ("N1", marks.note),
    ]
