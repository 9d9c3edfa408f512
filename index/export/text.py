"""Plain text, unwrapped so that it pastes well."""

from collections.abc import Iterable, Iterator

from index.export.citation import UNTITLED, authors_and_byline
from index.export.marked_paper import MarkedPaper, separated
from index.text.safe import safe_line


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    return separated(map(_written, papers), "\n---\n\n")


def _written(marked: MarkedPaper) -> str:
    paper, marks = marked.paper, marked.marks
    title = paper.title or f"{paper.headline} [{UNTITLED}]"
    header = [title, " · ".join(authors_and_byline(paper)), paper.url]
    not_shown = [link for link in paper.links if link != paper.url and link not in paper.text]
    footer = {
        "Links": " ".join(not_shown),
        "Mark": marks.decision,
        "Tags": ", ".join(marks.tags),
        "Note": marks.note.strip(),
    }
    blocks = [
        "\n".join(safe_line(line) for line in header if line),
        paper.text,
        "\n".join(f"{label}: {value}" for label, value in footer.items() if value),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"
