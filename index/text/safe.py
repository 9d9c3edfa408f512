"""Keeps a stranger's text from acting on the terminal, or filling it.

Every command prints through this module, so it must stay cheap to import.
"""

import re
from collections.abc import Sequence

from index.text.patterns import lazy_pattern

_ESCAPE_SEQUENCE = lazy_pattern(
    r"""
      (?:\x1b\[|\x9b) [0-?]* [ -/]* [@-~]           # colours and cursor moves
    | \x1b[\]P_^X] [^\x07\x1b\n]* (?:\x07|\x1b\\)   # window titles, links, the clipboard
    """,
    re.VERBOSE,
)
_CONTROL = lazy_pattern(
    "["
    "\x00-\x08\x0b-\x1f\x7f-\x9f"  # controls, apart from tab and newline
    "\u202a-\u202e\u2066-\u2069"  # marks that reverse the direction of text
    "\ud800-\udfff"  # lone surrogates
    "]"
)
_LINE_BREAK = lazy_pattern("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_WEB_ADDRESS = lazy_pattern(r"https?://[^\s/]\S*", re.IGNORECASE)


def safe_text(text: str) -> str:
    """The text with its line breaks, and with nothing that a terminal would obey."""
    if text.isprintable():
        return text
    text = _LINE_BREAK.sub("\n", text)
    text = _ESCAPE_SEQUENCE.sub("", text)
    return _CONTROL.sub("", text)


def safe_line(text: str) -> str:
    """Safe text on one line, for names, labels and messages."""
    return single_spaced(safe_text(text))


def single_spaced(text: str) -> str:
    # The only white space in printable text is the plain space, so splitting can be spared.
    if "  " not in text and text.isprintable():
        return text.strip()
    return " ".join(text.split())


def is_web_address(link: str) -> bool:
    return link.isprintable() and _WEB_ADDRESS.fullmatch(link) is not None


def shortened(names: Sequence[str], most: int | None, separator: str = ", ") -> str:
    shown = names[:most]
    text = separator.join(shown)
    return f"{text} and {len(names) - len(shown)} more" if len(shown) < len(names) else text
