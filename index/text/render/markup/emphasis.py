"""Turns Markdown's stars and underscores into style markers.

The rules are CommonMark's, with allowances for what abstracts hold.
"""

import re
from functools import cache
from typing import TYPE_CHECKING

from index.text.render.spans import CLOSE, HIDDEN_STAR, OPEN, styled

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
    return "\n".join(map(_mark_line, text.split("\n")))


def _mark_line(line: str) -> str:
    if line.count("*") < 2 and line.count("_") < 2:
        return line
    line = _NOT_EMPHASIS.sub(lambda found: found.group().replace("*", HIDDEN_STAR), line)
    (inline,) = _parser().parseInline(line)
    line = "".join(_TOKEN_MARKERS.get(token.type, token.content) for token in inline.children or [])
    if "**" in line:
        line = _LOOSE_BOLD.sub(_mark_loose_bold, line)
        line = _UNCLOSED_BOLD.sub("", line)
    return line


def _mark_loose_bold(found: re.Match[str]) -> str:
    words = found["words"]
    is_between_operators = words.startswith(" ") and words.endswith(" ")  # `a ** b ** c`
    return found.group() if is_between_operators else styled(words, "bold")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable("emphasis")
