"""Plain text, unwrapped so that it pastes well."""

from collections.abc import Iterable, Iterator

from index.export.citation import DERIVED, byline
from index.export.marked_paper import MarkedPaper
from index.text.safe import safe_line


def write(entries: Iterable[MarkedPaper]) -> Iterator[str]:
    for number, entry in enumerate(entries):
        yield ("\n---\n\n" if number else "") + _entry(entry)


def _entry(entry: MarkedPaper) -> str:
    paper, marks = entry.paper, entry.marks
    head = (
        paper.title or f"{paper.headline} [{DERIVED}]",
        " · ".join(byline(paper)),
        paper.url or "",
    )
    labelled = {
        "Links": " ".join(
            link for link in paper.links if link not in paper.text and link != paper.url
        ),
        "Mark": marks.decision,
        "Tags": ", ".join(marks.tags),
        "Note": marks.note.strip(),
    }
    blocks = (
        "\n".join(safe_line(line) for line in head if line),
        paper.text,
        "\n".join(f"{label}: {value}" for label, value in labelled.items() if value),
    )
    return "\n\n".join(filter(None, blocks)) + "\n"
