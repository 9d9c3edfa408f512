"""Markdown for pasting into chat. Some chats show backslashes, so only what would act as markup is escaped."""

import re
from collections.abc import Iterable, Iterator

from index.export.citation import DERIVED, byline
from index.export.marked_paper import MarkedPaper
from index.model import Paper
from index.text.safe import is_web_address, safe_line, safe_text

_MARKUP = re.compile(
    r"""
    (?P<address> https?://[^\s<>*`\\\[\]]+ )
    | [*`] | \\(?![^\W_]) | (?<![^\W_])_ | _(?![^\W_])
    | <(?![\s=]) | &(?=\#?\w+;) | \](?=[(:])
    | (?P<paired> [$~] )
    """,
    re.VERBOSE,
)
# Matches up to the character that would make a line a heading, a quotation, a list, a rule or a table.
_BLOCK_START = re.compile(r"^[ \t]*(\d+(?=[.)](?:\s|$))|(?=[-#>+=|]))", re.MULTILINE)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_DELIMITERS = {"bold": "**", "italic": "*", "code": "`"}


def write(entries: Iterable[MarkedPaper]) -> Iterator[str]:
    for number, entry in enumerate(entries):
        yield ("\n" if number else "") + _entry(entry)


def _entry(entry: MarkedPaper) -> str:
    paper, marks = entry.paper, entry.marks
    heading = re.sub(r"#$", r"\#", _escape(safe_line(paper.title or paper.headline)))
    about = [*map(_escape, byline(paper)), *([] if paper.title else [f"*{DERIVED}*"])]
    links = dict.fromkeys(
        link for link in (paper.url, *paper.links) if link and link not in paper.text
    )
    labelled = {"Mark": marks.decision, "Tags": _escape(safe_line(", ".join(marks.tags)))}
    blocks = (
        f"### {heading}",
        _paragraphs(" · ".join(about)),
        _paragraphs(_styled(paper)),
        " ".join(
            f"<{link.replace('<', '%3C').replace('>', '%3E')}>"
            for link in links
            if is_web_address(link)
        ),
        " · ".join(f"**{label}:** {value}" for label, value in labelled.items() if value),
        # The note is the user's own Markdown. A quotation ends whatever it leaves open.
        "\n".join(f"> {line}".rstrip() for line in safe_text(marks.note).strip().splitlines()),
    )
    return "\n\n".join(filter(None, blocks)) + "\n"


def _styled(paper: Paper) -> str:
    """The text with its emphasis. A style that Markdown cannot express at that place is left out."""
    text, done = paper.text, 0
    pieces: list[str] = []
    for start, end, style in sorted(paper.spans, key=lambda span: (span.start, -span.end)):
        if (
            style in _DELIMITERS
            and (start > done or not pieces)
            and _can_delimit(text, start, end, style)
        ):
            inner = text[start:end] if style == "code" else _escape(text[start:end], text)
            pieces += [
                _escape(text[done:start], text),
                _DELIMITERS[style],
                inner,
                _DELIMITERS[style],
            ]
            done = end
    return "".join(pieces) + _escape(text[done:], text)


def _can_delimit(text: str, start: int, end: int, style: str) -> bool:
    inner, before, after = text[start:end], text[start - 1 : start], text[end : end + 1]
    if not inner or inner != inner.strip() or "\n" in inner:
        return False
    if style == "code":
        return "`" not in inner and before != "`" and after != "`"
    # CommonMark ignores an asterisk that has punctuation on its inside and a letter on its outside.
    return all(
        inside.isalnum() or outside in " \n.,;:()"
        for inside, outside in ((inner[0], before), (inner[-1], after))
    )


def _escape(text: str, paragraph: str = "") -> str:
    def escaped(found: re.Match[str]) -> str:
        # It takes two dollars to make maths and two tildes to strike through.
        harmless = found["address"] or (found["paired"] and (paragraph or text).count(found[0]) < 2)
        return found[0] if harmless else f"\\{found[0]}"

    return _MARKUP.sub(escaped, text)


def _paragraphs(text: str) -> str:
    return _BLOCK_START.sub(r"\1\\", _INDENT.sub("", text))
