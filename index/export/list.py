"""One line of Markdown a paper, grouped by tag: for chat, and for outlining related work."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from index.export.markdown import escape_inline, escape_line_starts
from index.export.marked_paper import MarkedPaper
from index.text.safe import is_web_address, safe_line

_KEPT_IN_ADDRESSES = "%/:?#&=+@,;!*'"


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    """A paper with several tags is under each. With no tags at all there is no heading."""
    by_tag = defaultdict(list)
    untagged = []
    for marked in papers:
        line = _line(marked)
        for tag in marked.marks.tags:
            by_tag[tag].append(line)
        if not marked.marks.tags:
            untagged.append(line)

    gap = ""
    for tag in sorted(by_tag):
        yield f"{gap}## {escape_inline(safe_line(tag))}\n\n"
        yield from by_tag[tag]
        gap = "\n"
    if by_tag and untagged:
        yield "\n## Untagged\n\n"
    yield from untagged


def _line(marked: MarkedPaper) -> str:
    paper = marked.paper
    title = escape_inline(safe_line(paper.headline))
    link = paper.url or paper.pdf
    if link and is_web_address(link):
        title = title.replace("\\]", "]").replace("[", "\\[").replace("]", "\\]")
        title = f"[{title}]({quote(link, safe=_KEPT_IN_ADDRESSES)})"
    line = escape_line_starts(title)
    if not paper.title:
        line += " *(untitled)*"
    if paper.edition.label:
        line += f" · {escape_inline(safe_line(paper.edition.label))}"
    if note := safe_line(marked.marks.note):
        line += f" — {escape_inline(note)}"
    return f"- {line}\n"
