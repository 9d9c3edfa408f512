"""One pass over text that may mix LaTeX, Markdown and HTML: finds each piece of markup and hands it to its rule."""

import re
from collections.abc import Callable

from index.text.render import latex, punctuation, web
from index.text.render.emphasis import mark_emphasis
from index.text.render.scan import Scan

# Every branch starts with one literal character, which lets the regex engine skip plain text at full speed.
_MARKUP = (
    r"\\|\$|\{|\}|\^|_|\*|`|~|<|\[|&(?=[#\w]+;)|--|''|://"
    r"|\.(?:(?=[A-Z][A-Za-z ]|github\.io)|(?<=www\.)|(?<=git(?:hub|lab)\.)|(?<=huggingface\.))"
)
_NEXT = re.compile(_MARKUP)
_NEXT_OR_CLOSING = re.compile(_MARKUP + "|\\]|'|\"|’|”")
# Text that went through JSON or Markdown once too often: \\alpha, 5\\%.
_DOUBLED_BACKSLASH = re.compile(r"\\(?<!\\\\)\\++(?=[A-Za-z]{2}|[%$&#_{}|(),])")


def _full_stop(scan: Scan, start: int) -> None:
    if scan.at(start + 1).isupper():
        punctuation.full_stop(scan, start)
    else:
        web.address(scan, start)


_RULES: dict[str, Callable[[Scan, int], None]] = {
    "\\": latex.backslash,
    "$": latex.dollar,
    "{": latex.open_brace,
    "}": latex.close_brace,
    "^": latex.bare_script,
    "_": latex.bare_script,
    "`": punctuation.backtick,
    "''": punctuation.two_apostrophes,
    "--": punctuation.dashes,
    "~": punctuation.tilde,
    ".": _full_stop,
    "://": web.address,
    "[": web.square_bracket,
    "<": web.angle_bracket,
    "&": web.entity,
}


def has_markup(text: str) -> bool:
    return _NEXT.search(text) is not None


def read_markup(text: str, *, bibtex: bool = False) -> tuple[str, list[str]]:
    """The text with style markers in place of its markup, and its links."""
    scan = Scan(_DOUBLED_BACKSLASH.sub(r"\\", text) if "\\\\" in text else text, bibtex)
    place = 0
    while found := (_NEXT_OR_CLOSING if scan.closings else _NEXT).search(scan.text, place):
        start = found.start()
        if closing := scan.closings.pop(start, None):
            scan.replace(start, *closing)
        elif rule := _RULES.get(found[0]):
            rule(scan, start)
        place = max(found.end(), scan.done)
    unclosed = [
        ending for group in reversed(scan.groups) for ending in reversed(group) if ending != "}"
    ]
    return mark_emphasis("".join([*scan.out, scan.text[scan.done :], *unclosed])), scan.links
