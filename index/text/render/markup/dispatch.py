"""One pass over a text that finds each piece of markup and hands it to its rule.

A rule gets the rewriter and the offset of the characters that called for it. It replaces the
markup there, or does nothing if the text only looks like markup.
"""

import re
from collections.abc import Callable

from index.text.render.markup import (
    formula_rules,
    html_rules,
    latex_rules,
    link_rules,
    punctuation_rules,
)
from index.text.render.markup.emphasis import mark_emphasis
from index.text.render.markup.rewriter import Rewriter

# Every branch starts with one literal character, so the regex engine skips plain text quickly.
_MARKUP = r"""
      \\ | \$ | \{ | \} | \^ | _ | \* | ` | ~ | < | \[ | -- | '' | ://
    | & (?=[#\w]+;)
    | \. (?: (?=[A-Z][A-Za-z ]|github\.io)   # before a glued sentence, or in a well-known host
           | (?<=www\.) | (?<=git(?:hub|lab)\.) | (?<=huggingface\.)
         )
"""
_NEXT_MARKUP = re.compile(_MARKUP, re.VERBOSE)
# These characters are common in prose, so they are sought only while a closing is awaited.
_NEXT_MARKUP_OR_CLOSING = re.compile(_MARKUP + r"""| \] | ' | " | ’ | ” """, re.VERBOSE)
# Text that went through JSON or Markdown once too often: \\alpha, 5\\%.
_DOUBLED_BACKSLASH = re.compile(
    r"""
    \\ (?<!\\\\) \\++   # a whole run of two or more
    (?= [A-Za-z]{2} | [%$&#_{}|(),] )
    """,
    re.VERBOSE,
)


def _full_stop(rewriter: Rewriter, start: int) -> None:
    if rewriter.at(start + 1).isupper():
        punctuation_rules.glued_sentence(rewriter, start)
    else:
        link_rules.bare_address(rewriter, start)


# The star has no rule: emphasis is paired after this pass.
_RULES: dict[str, Callable[[Rewriter, int], None]] = {
    "\\": latex_rules.backslash,
    "$": formula_rules.dollar,
    "^": formula_rules.bare_script,
    "_": formula_rules.bare_script,
    "{": latex_rules.opening_brace,
    "}": latex_rules.closing_brace,
    "`": punctuation_rules.backtick,
    "''": punctuation_rules.two_apostrophes,
    "--": punctuation_rules.dashes,
    "~": punctuation_rules.tilde,
    ".": _full_stop,
    "://": link_rules.bare_address,
    "[": link_rules.markdown_link,
    "<": html_rules.angle_bracket,
    "&": html_rules.entity,
}


def has_markup(text: str) -> bool:
    return _NEXT_MARKUP.search(text) is not None


def replace_markup(text: str, *, braces_protect_capitals: bool = False) -> tuple[str, list[str]]:
    """The text with style markers in place of its markup, and its links."""
    if "\\\\" in text:
        text = _DOUBLED_BACKSLASH.sub(r"\\", text)
    rewriter = Rewriter(text, braces_protect_capitals)
    place = 0
    while True:
        pattern = _NEXT_MARKUP_OR_CLOSING if rewriter.closings else _NEXT_MARKUP
        found = pattern.search(text, place)
        if not found:
            break
        start = found.start()
        if closing := rewriter.closings.pop(start, None):
            rewriter.replace(start, *closing)
        elif rule := _RULES.get(found.group()):
            rule(rewriter, start)
        place = max(found.end(), rewriter.done)
    return mark_emphasis(rewriter.result()), rewriter.links
