"""Turns Markdown's stars and underscores into style markers.

The rules are CommonMark's, with allowances for what abstracts hold.
"""

import re
from functools import cache
from typing import TYPE_CHECKING

from index.text.render.markers import CLOSE, HIDDEN_STAR, OPEN, styled

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_TOKEN_MARKERS = {
    "strong_open": OPEN["bold"],
    "strong_close": CLOSE["bold"],
    "em_open": OPEN["italic"],
    "em_close": CLOSE["italic"],
}
# Stars that CommonMark might pair up.
_NOT_EMPHASIS = re.compile(
    r"""
      (?<![\w*])
      (?: \w++ (?:\*[^\W_]++)++       # 2*3*4, D*Lite
        | (?:\d++|[a-z]) \*\* \d++    # x**2
      )
      (?! \* | [.%×]\S{0,9}\* )       # unless a closing star comes right after
    | \( \*+ \)                       # (*)
    | (?<!\S) \*- (?=[a-z])           # a *-algebra
    """,
    re.VERBOSE,
)
# CommonMark refuses `**50%**faster` and `**word **`, whose authors meant bold.
_LOOSE_BOLD = re.compile(
    r"""
    (?<!\*) \*\* (?!\*)
    (?P<words> [^*]{1,200} )
    \*\* (?!\*)
    """,
    re.VERBOSE,
)
_UNCLOSED_BOLD = re.compile(r"(?<!\S)\*{2,3}(?=[A-Z])")


def mark_emphasis(text: str) -> str:
    if "*" not in text and "_" not in text:
        return text
    lines = text.split("\n")
    return "\n".join(map(_mark_line, lines))


def _mark_line(line: str) -> str:
    if line.count("*") < 2 and line.count("_") < 2:
        return line
    line = _NOT_EMPHASIS.sub(_hide_stars, line)
    line = _mark_as_commonmark(line)
    if "**" in line:
        line = _LOOSE_BOLD.sub(_mark_loose_bold, line)
        line = _UNCLOSED_BOLD.sub("", line)
    return line


def _hide_stars(found: re.Match[str]) -> str:
    return found.group().replace("*", HIDDEN_STAR)


def _mark_as_commonmark(line: str) -> str:
    (inline,) = _parser().parseInline(line)
    tokens = inline.children or []
    return "".join(_TOKEN_MARKERS.get(token.type, token.content) for token in tokens)


def _mark_loose_bold(found: re.Match[str]) -> str:
    words = found["words"]
    # As in `a ** b ** c`.
    is_between_operators = words.startswith(" ") and words.endswith(" ")
    if is_between_operators:
        return found.group()
    return styled(words, "bold")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable("emphasis")
