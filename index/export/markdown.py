"""Markdown for pasting into chat. Some chats show backslashes, so only real markup is escaped."""

import re
from collections.abc import Iterable, Iterator

from index.export.citation import UNTITLED, authors_and_byline
from index.export.marked_paper import MarkedPaper, separated
from index.model import Marks, Paper, Span
from index.text.safe import is_web_address, safe_line, safe_text

_INLINE_MARKUP = re.compile(
    r"""
      (?P<address> https?://[^\s<>*`\\\[\]]+ )   # matched so that it is passed over whole
    | [*`]
    | \\ (?![^\W_])                              # a backslash before no letter or digit
    | (?<![^\W_]) _ | _ (?![^\W_])               # an underscore at the edge of a word
    | < (?![\s=])                                # the start of a tag
    | & (?=\#?\w+;)                              # the start of an entity
    | \] (?=[(:])                                # the middle of a link or of its definition
    | (?P<paired> [$~] )                         # maths or a strikethrough
    """,
    re.VERBOSE,
)
# Ends just before the character that needs a backslash.
_BLOCK_START = re.compile(
    r"""
    ^ (?:
        \d+ (?= [.)] (?:\s|$) )   # a numbered list
      | (?= [-\#>+=|] )           # a list, a heading, a quotation, a rule or a table
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_DELIMITERS = {"bold": "**", "italic": "*", "code": "`"}
_WORD_EDGES = " \n.,;:()"


def write(papers: Iterable[MarkedPaper]) -> Iterator[str]:
    return separated(map(_written, papers))


def _written(marked: MarkedPaper) -> str:
    paper = marked.paper
    title = escape_inline(safe_line(paper.title or paper.headline))
    byline = [escape_inline(part) for part in authors_and_byline(paper)]
    if not paper.title:
        byline.append(f"*{UNTITLED}*")
    blocks = [
        "### " + re.sub(r"#$", r"\#", title),  # A last # would be taken for the closing mark.
        escape_line_starts(" · ".join(byline)),
        escape_line_starts(_with_emphasis(paper.text, paper.spans)),
        _links(paper),
        _decision_and_tags(marked.marks),
        "\n".join(quoted_note(marked.marks)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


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
    if tags := safe_line(", ".join(marks.tags)):
        parts.append(f"**Tags:** {escape_inline(tags)}")
    return " · ".join(parts)


def quoted_note(marks: Marks) -> list[str]:
    """Its lines. It is the user's own Markdown, and a quotation ends whatever it leaves open."""
    return [f"> {line}".rstrip() for line in safe_text(marks.note).strip().splitlines()]


def escape_inline(text: str, paragraph: str = "") -> str:
    """`paragraph` is the whole text, where `text` is only a piece of it."""
    whole = paragraph or text

    def escaped(found: re.Match[str]) -> str:
        # It takes two dollars to make maths and two tildes to strike through.
        is_alone = found["paired"] and whole.count(found[0]) < 2
        return found[0] if found["address"] or is_alone else f"\\{found[0]}"

    return _INLINE_MARKUP.sub(escaped, text)


def escape_line_starts(markdown: str) -> str:
    """Keeps each line an ordinary paragraph. An indent would make it code."""
    return _BLOCK_START.sub(r"\g<0>\\", _INDENT.sub("", markdown))


def _with_emphasis(text: str, spans: Iterable[Span]) -> str:
    """The text, escaped. A style that Markdown cannot express at its place is left out."""
    pieces: list[str] = []
    done = 0
    for span in sorted(spans, key=lambda span: (span.start, -span.end)):  # outermost first
        touches_previous = bool(pieces) and span.start <= done
        if touches_previous or not _can_delimit(text, span):
            continue
        pieces.append(escape_inline(text[done : span.start], text))
        inner = text[span.start : span.end]
        if span.style != "code":
            inner = escape_inline(inner, text)
        pieces.append(_DELIMITERS[span.style] + inner + _DELIMITERS[span.style])
        done = span.end
    pieces.append(escape_inline(text[done:], text))
    return "".join(pieces)


def _can_delimit(text: str, span: Span) -> bool:
    start, end, style = span
    inner = text[start:end]
    if style not in _DELIMITERS or not inner or inner != inner.strip() or "\n" in inner:
        return False
    before = text[start - 1 : start]
    after = text[end : end + 1]
    if style == "code":
        return "`" not in before + inner + after
    opens = _asterisk_counts(inside=inner[0], outside=before)
    closes = _asterisk_counts(inside=inner[-1], outside=after)
    return opens and closes


def _asterisk_counts(inside: str, outside: str) -> bool:
    """CommonMark ignores an asterisk with punctuation on its inside and a letter on its outside."""
    return inside.isalnum() or not outside or outside in _WORD_EDGES
