"""Control characters that carry styles inside a text while it is being rewritten.

No input can forge them, because `repair` has removed every control character before.
"""

from index.model import Style

OPEN: dict[Style, str] = {"bold": "\x01", "italic": "\x02", "code": "\x03", "link": "\x04"}
CLOSE: dict[Style, str] = {"bold": "\x05", "italic": "\x06", "code": "\x07", "link": "\x08"}

HIDDEN_STAR = "\x0e"
_HIDDEN_UNDERSCORE = "\x0f"


def styled(text: str, style: Style) -> str:
    return OPEN[style] + text + CLOSE[style]


def protect(text: str) -> str:
    """Hide the stars and underscores of finished text from the search for Markdown emphasis."""
    return text.replace("*", HIDDEN_STAR).replace("_", _HIDDEN_UNDERSCORE)


def unprotect(text: str) -> str:
    return text.replace(HIDDEN_STAR, "*").replace(_HIDDEN_UNDERSCORE, "_")
