"""Markdown for pasting into chat."""

import re
from collections.abc import Iterable, Iterator

from index.export.citation import UNTITLED, authors_and_byline
from index.export.markdown_escaping import escape_inline, escape_line_starts, with_emphasis
from index.export.marked_paper import MarkedPaper
from index.model import Marks, Paper
from index.text.safe import is_web_address, safe_line, safe_text


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    gap = ""
    for marked in papers:
        yield gap + _written(marked)
        gap = "\n"


def _written(marked: MarkedPaper) -> str:
    paper = marked.paper
    blocks = [
        _heading(paper),
        _byline(paper),
        _abstract(paper),
        _links(paper),
        _decision_and_tags(marked.marks),
        _quoted_note(marked.marks),
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _heading(paper: Paper) -> str:
    title = safe_line(paper.title or paper.headline)
    escaped = escape_inline(title)
    # A last # would be taken for the heading's closing mark.
    return "### " + re.sub(r"#$", r"\#", escaped)


def _byline(paper: Paper) -> str:
    parts = [escape_inline(part) for part in authors_and_byline(paper)]
    if not paper.title:
        parts.append(f"*{UNTITLED}*")
    return escape_line_starts(" · ".join(parts))


def _abstract(paper: Paper) -> str:
    markdown = with_emphasis(paper.text, paper.spans)
    return escape_line_starts(markdown)


def _links(paper: Paper) -> str:
    """Those that the abstract does not show."""
    autolinks = []
    for link in paper.all_links:
        if is_web_address(link) and link not in paper.text:
            address = link.replace("<", "%3C").replace(">", "%3E")
            autolinks.append(f"<{address}>")
    return " ".join(autolinks)


def _decision_and_tags(marks: Marks) -> str:
    parts = []
    if marks.decision:
        parts.append(f"**Mark:** {marks.decision}")
    tags = safe_line(", ".join(marks.tags))
    if tags:
        parts.append(f"**Tags:** {escape_inline(tags)}")
    return " · ".join(parts)


def _quoted_note(marks: Marks) -> str:
    """The note is the user's own Markdown. A quotation ends whatever it leaves open."""
    note = safe_text(marks.note).strip()
    lines = [f"> {line}".rstrip() for line in note.splitlines()]
    return "\n".join(lines)
