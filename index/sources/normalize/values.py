"""A field's value as text, a year, an address or a list, whichever shape the file gave it."""

import re
import unicodedata
from datetime import UTC, datetime
from typing import Any

from index.text.safe import is_web_address

_TEXT_KEYS = (
    "value",
    "display_name",
    "name",
    "text",
    "#text",
    "tag",
    "term",
    "href",
    "url",
    "raw",
    "literal",
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_NOTHING = re.compile(
    r"\W*(?:n/?a|none|null|nan|nil|undefined|unknown|tb[adc]|todo)?\W*", re.IGNORECASE
)
_PLACEHOLDER = re.compile(
    r"\W*(?:(?:there is |this \w+ (?:has|have|does not have) )?(?:no|an|without) (?:abstract|summary|description)"
    r"(?: is| was)?(?: (?:available|provided|found|given|yet))?(?: for this \w+)?"
    r"|(?:(?:the )?abstract\W*(?:is )?)?(?:unavailable|not (?:yet )?(?:available|provided|found|given|applicable)"
    r"|missing|withheld|pending|empty|coming soon|to (?:be (?:added|announced|determined)|come|follow)|n/?a|tb[ad])"
    r"|abstract|international audience)\W*",
    re.IGNORECASE,
)
_LONGEST_PLACEHOLDER = 70
_YEAR = re.compile(r"(?<![\d])(?:1[5-9]|20)\d\d(?=\D|$|[01]\d[0-3]\d$)")
_DOI = re.compile(r"(?:doi:\s*)?(10\.\d{4,9}/\S+)", re.IGNORECASE)
_BARE_ADDRESS = re.compile(
    r"(?://)?((?:[a-z0-9-]+\.)+(?:org|com|net|cc|io|edu|press|ai)/\S*)", re.IGNORECASE
)


def text_of(value: Any, depth: int = 0) -> str:
    """Trimmed and in NFC. Of a list the first text, and of an object its name or value."""
    if isinstance(value, str):
        return (
            value if value.isascii() else encodable(unicodedata.normalize("NFC", value))
        ).strip()
    if depth < 4 and isinstance(value, dict):
        value = [value[key] for key in _TEXT_KEYS if key in value]
    if depth < 4 and isinstance(value, list):
        return next(filter(None, (text_of(item, depth + 1) for item in value)), "")
    return str(value) if type(value) is int else ""


def encodable(text: str) -> str:
    """JSON can spell half a character, which no encoding can write."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def is_nothing(text: str) -> bool:
    """What scripts and spreadsheets write in an empty cell."""
    return len(text) < 12 and _NOTHING.fullmatch(text) is not None


def abstract_of(value: Any) -> str:
    if isinstance(value, list):
        value = "\n\n".join(text_of(part) for part in value if not isinstance(part, int))
    elif (
        isinstance(value, dict)
        and value
        and all(isinstance(places, list) for places in value.values())
    ):
        words = (
            (place, word)
            for word, places in value.items()
            for place in places
            if isinstance(place, int)
        )
        value = " ".join(
            word for _, word in sorted(words)
        )  # OpenAlex gives each word with its positions.
    text = "" if isinstance(value, int) else text_of(value)
    if len(text) <= _LONGEST_PLACEHOLDER:
        bare = re.sub(r"</?\w+>", "", text)
        if is_nothing(bare) or _PLACEHOLDER.fullmatch(" ".join(bare.split())):
            return ""
    return text


def year_of(value: Any) -> int | None:
    if isinstance(value, dict) and "date-parts" in value:
        value = value["date-parts"]
    if isinstance(value, int | float):
        if 1500 <= value < 2100:
            return int(value)
        if 1e8 < value < 4e12:  # Since 1970, in seconds or, as OpenReview counts, in milliseconds.
            return datetime.fromtimestamp(value if value < 4e9 else value / 1000, UTC).year
        value = int(value) if 0 < value < 1e8 else ""
    # A spreadsheet may have given the year a thousands separator.
    text = re.sub(r"^([12])[,.'’\s](\d{3})(?:[.,]0+)?$", r"\1\2", text_of(value)[:100])
    found = _YEAR.search(text)
    return int(found[0]) if found else None


def address_of(value: Any) -> str | None:
    text = text_of(value)
    if is_web_address(text):
        return text
    first = text.split(maxsplit=1)[0].strip("<>;,") if text else ""
    if doi := _DOI.fullmatch(first) or _DOI.fullmatch(text):
        first = f"https://doi.org/{doi[1]}"
    elif bare := _BARE_ADDRESS.fullmatch(first[:2000]):
        first = f"https://{bare[1]}"
    return first if is_web_address(first) else None


def keywords_of(value: Any) -> tuple[str, ...]:
    if isinstance(value, str):
        value = value.split(next((mark for mark in ";|\n" if mark in value), ","))
    if not isinstance(value, list):
        return ()
    return tuple(dict.fromkeys(word for item in value if (word := " ".join(text_of(item).split()))))
