"""Readable text as Markdown. Some chats show backslashes, so only real markup is escaped."""

import re
from collections.abc import Iterable

from index.model import Span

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


def escape_inline(text: str, paragraph: str = "") -> str:
    """`paragraph` is the whole text, where `text` is only a piece of it."""
    whole = paragraph or text

    def escaped(found: re.Match[str]) -> str:
        markup = found.group()
        if found["address"]:
            return markup
        # It takes two dollars to make maths and two tildes to strike through.
        if found["paired"] and whole.count(markup) < 2:
            return markup
        return "\\" + markup

    return _INLINE_MARKUP.sub(escaped, text)


def escape_line_starts(markdown: str) -> str:
    """Keeps each line an ordinary paragraph. An indent would make it code."""
    unindented = _INDENT.sub("", markdown)
    return _BLOCK_START.sub(r"\g<0>\\", unindented)


def with_emphasis(text: str, spans: Iterable[Span]) -> str:
    """The text, escaped. A style that Markdown cannot express at its place is left out."""
    pieces: list[str] = []
    done = 0
    for span in sorted(spans, key=_outermost_first):
        touches_previous = bool(pieces) and span.start <= done
        if touches_previous or not _can_delimit(text, span):
            continue
        pieces.append(escape_inline(text[done : span.start], text))
        pieces.append(_delimited(text, span))
        done = span.end
    pieces.append(escape_inline(text[done:], text))
    return "".join(pieces)


def _outermost_first(span: Span) -> tuple[int, int]:
    return span.start, -span.end


def _delimited(text: str, span: Span) -> str:
    inner = text[span.start : span.end]
    if span.style != "code":
        inner = escape_inline(inner, text)
    delimiter = _DELIMITERS[span.style]
    return delimiter + inner + delimiter


def _can_delimit(text: str, span: Span) -> bool:
    start, end, style = span
    if style not in _DELIMITERS:
        return False
    inner = text[start:end]
    if not inner or inner != inner.strip() or "\n" in inner:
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
