"""Markdown's stars and underscores -> style markers, by CommonMark's rules with allowances for abstracts."""

import re
from functools import cache
from typing import TYPE_CHECKING

from index.text.render.styles import CLOSE, OPEN, literal, styled

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MARKERS = {
    "strong_open": OPEN["bold"],
    "strong_close": CLOSE["bold"],
    "em_open": OPEN["italic"],
    "em_close": CLOSE["italic"],
}
# Each of these could pair up under CommonMark: 2*3*4, D*Lite, x**2, (*), a *-algebra.
_NOT_EMPHASIS = re.compile(
    r"(?<![\w*])(?:\w++(?:\*[^\W_]++)++|(?:\d++|[a-z])\*\*\d++)(?!\*|[.%×]\S{0,9}\*)|\(\*+\)|(?<!\S)\*-(?=[a-z])"
)
# CommonMark refuses `**50%**faster` and `**word **`, whose authors meant bold.
_LOOSE_BOLD = re.compile(r"(?<!\*)\*\*(?!\*)([^*]{1,200})\*\*(?!\*)")
_NEVER_CLOSED = re.compile(r"(?<!\S)\*{2,3}(?=[A-Z])")


def mark_emphasis(text: str) -> str:
    if "*" not in text and "_" not in text:
        return text
    return "\n".join(map(_mark_line, text.split("\n")))


def _mark_line(line: str) -> str:
    if line.count("*") < 2 and line.count("_") < 2:
        return line
    line = _NOT_EMPHASIS.sub(_hide, line)
    tokens = _parser().parseInline(line)[0].children or ()
    line = "".join(_MARKERS.get(token.type, token.content) for token in tokens)
    return _NEVER_CLOSED.sub("", _LOOSE_BOLD.sub(_loose_bold, line)) if "**" in line else line


def _hide(found: re.Match[str]) -> str:
    return found[0].replace("*", literal("*"))


def _loose_bold(found: re.Match[str]) -> str:
    spaced_like_an_operator = found[1].startswith(" ") and found[1].endswith(" ")
    return found[0] if spaced_like_an_operator else styled(found[1], "bold")


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("zero").enable("emphasis")
