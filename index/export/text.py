"""Plain text, unwrapped so that it pastes well."""

from collections.abc import Iterable, Iterator

from index.export.citation import UNTITLED, authors_and_byline
from index.export.marked_paper import MarkedPaper
from index.model import Paper
from index.text.safe import safe_line


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    gap = ""
    for marked in papers:
        yield gap + _written(marked)
        gap = "\n---\n\n"


def _written(marked: MarkedPaper) -> str:
    blocks = [
        _header(marked.paper),
        marked.paper.text,
        _footer(marked),
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _header(paper: Paper) -> str:
    lines = [
        paper.title or f"{paper.headline} [{UNTITLED}]",
        " · ".join(authors_and_byline(paper)),
        paper.url,
    ]
    return "\n".join(safe_line(line) for line in lines if line)


def _footer(marked: MarkedPaper) -> str:
    labelled = {
        "Links": " ".join(_links_not_shown(marked.paper)),
        "Mark": marked.marks.decision,
        "Tags": ", ".join(marked.marks.tags),
        "Note": marked.marks.note.strip(),
    }
    lines = [f"{label}: {value}" for label, value in labelled.items() if value]
    return "\n".join(lines)


def _links_not_shown(paper: Paper) -> Iterator[str]:
    for link in paper.links:
        if link != paper.url and link not in paper.text:
            yield link
