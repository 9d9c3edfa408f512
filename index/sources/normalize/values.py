"""A field's value as text, a number, an address or a list, whichever shape the file gave it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from html.entities import html5
from typing import TypeVar

from index.text.safe import is_web_address, single_spaced

Item = TypeVar("Item")
Found = TypeVar("Found")

_TEXT_KEYS = "value display_name name text #text tag term href url raw literal".split()
_DEEPEST_TEXT = 4
_SURROGATE = re.compile("[\ud800-\udfff]")
_SEMICOLON = re.compile(r"&(?P<entity>#?\w+;)|;")

_NOTHING = re.compile(
    r"\W*(?:n/?a|none|null|nan|nil|undefined|unknown|tb[adc]|todo)?\W*", re.IGNORECASE
)
_LONGEST_NOTHING = 11

_NO_ABSTRACT = (
    r"(?:there is |this \w+ (?:has|have|does not have) )?"
    r"(?:no|an|without) (?:abstract|summary|description)"
    r"(?: is| was)?"
    r"(?: (?:available|provided|found|given|yet))?"
    r"(?: for this \w+)?"
)
_ABSTRACT_UNAVAILABLE = (
    r"(?:(?:the )?abstract\W*(?:is )?)?"
    r"(?:unavailable"
    r"|not (?:yet )?(?:available|provided|found|given|applicable)"
    r"|missing|withheld|pending|empty|coming soon"
    r"|to (?:be (?:added|announced|determined)|come|follow)"
    r"|n/?a|tb[ad])"
)
_PLACEHOLDER = re.compile(
    rf"\W*(?:{_NO_ABSTRACT}|{_ABSTRACT_UNAVAILABLE}|abstract|international audience)\W*",
    re.IGNORECASE,
)
_LONGEST_PLACEHOLDER = 70
_TAG = re.compile(r"</?\w+>")

_YEAR = re.compile(
    r"""
    (?<!\d) (?:1[5-9]|20)\d\d
    (?= \D | $ | [01]\d [0-3]\d $ )    # No digit follows, but for the month and day of 20200501.
    """,
    re.VERBOSE,
)
_YEAR_WITH_SEPARATOR = re.compile(r"^(?P<thousands>[12])[,.'’\s](?P<rest>\d{3})(?:[.,]0+)?$")
_LONGEST_DATE = 100
# A number is told by its size: a date such as 20200501, or else the time since 1970.
_LARGEST_DATE = 1e8
_MOST_SECONDS = 4e9
_MOST_MILLISECONDS = 4e12

_COUNT = re.compile(r"(?P<digits>[0-9]{1,9}|[0-9]{1,3}(?:[,.'’\s][0-9]{3}){1,2})(?:[.,]0{1,2})?")
_POINT_ZERO = re.compile(r"(?<=[0-9])[.,]0$")
_MARK = re.compile(
    r"(?P<number>[0-9]{1,3}(?:[.,][0-9]+)?(?:[eE][+-]?0*[01])?)(?:\s*[:/].*)?"
)  # 6: Weak accept
_BETWEEN_MARKS = re.compile(r";|\||,\s+(?=[0-9])")
_MARKS_WITH_COMMAS = re.compile(r"[0-9]+(?:,[0-9]+){2,}")  # But 6,5 is six and a half.

_DOI = re.compile(r"(?:doi:\s*)?(?P<doi>10\.\d{4,9}/\S+)", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(
    r"(?://)?(?P<address>(?:[a-z0-9-]+\.)+(?:org|com|net|cc|io|edu|press|ai)/\S*)", re.IGNORECASE
)
_LONGEST_ADDRESS = 2000


def first_found(find: Callable[[Item], Found], items: Iterable[Item]) -> Found | None:
    for item in items:
        if found := find(item):
            return found
    return None


def text_of(value: object, depth: int = 0) -> str:
    """Trimmed and in NFC. Of a list the first text, and of an object its name or value."""
    if isinstance(value, str):
        if value.isascii():
            return value.strip()
        return encodable(unicodedata.normalize("NFC", value)).strip()
    if type(value) is int:
        return str(value)
    if isinstance(value, dict):
        value = [value[key] for key in _TEXT_KEYS if key in value]
    if isinstance(value, list) and depth < _DEEPEST_TEXT:
        for item in value:
            if text := text_of(item, depth + 1):
                return text
    return ""


def encodable(text: str) -> str:
    """JSON can spell half a character, which no encoding can write."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def split_at_semicolons(text: str) -> list[str]:
    """That of `&ouml;` separates nothing, though that of `AT&T;` does."""
    if "&" not in text:
        return text.split(";")
    parts = []
    start = 0
    for found in _SEMICOLON.finditer(text):
        entity = found["entity"] or ""
        if entity not in html5 and not entity.startswith("#"):
            parts.append(text[start : found.end() - 1])
            start = found.end()
    return [*parts, text[start:]]


def is_nothing(text: str) -> bool:
    """What scripts and spreadsheets write in an empty cell."""
    return len(text) <= _LONGEST_NOTHING and _NOTHING.fullmatch(text) is not None


def line_of(value: object) -> str:
    """One line of text, or none for a filler such as `N/A`."""
    line = single_spaced(text_of(value))
    return "" if is_nothing(line) else line


def abstract_of(value: object) -> str:
    if isinstance(value, int):
        return ""
    if isinstance(value, list):
        paragraphs = [text_of(part) for part in value if not isinstance(part, int)]
        value = "\n\n".join(paragraphs)
    elif isinstance(value, dict) and _is_inverted_index(value):
        value = _words_in_order(value)
    text = text_of(value)
    return "" if _is_placeholder(text) else text


def _is_inverted_index(value: Mapping[str, object]) -> bool:
    """OpenAlex gives an abstract as its words, each with a list of its positions."""
    return all(isinstance(positions, list) for positions in value.values())


def _words_in_order(inverted_index: Mapping[str, list[object]]) -> str:
    placed = []
    for word, positions in inverted_index.items():
        for position in positions:
            if isinstance(position, int):
                placed.append((position, word))
    return " ".join(word for _, word in sorted(placed))


def _is_placeholder(text: str) -> bool:
    if len(text) > _LONGEST_PLACEHOLDER:
        return False
    untagged = _TAG.sub("", text)
    return is_nothing(untagged) or _PLACEHOLDER.fullmatch(single_spaced(untagged)) is not None


def year_of(value: object) -> int | None:
    if isinstance(value, dict) and "date-parts" in value:  # CSL-JSON
        value = value["date-parts"]
    if isinstance(value, int | float):
        return _year_of_number(value)
    return _year_of_date(text_of(value))


def _year_of_number(number: float) -> int | None:
    if not 0 < number < _MOST_MILLISECONDS:
        return None
    if number <= _LARGEST_DATE:
        return _year_of_date(str(int(number)))
    seconds = number if number < _MOST_SECONDS else number / 1000
    return datetime.fromtimestamp(seconds, UTC).year


def _year_of_date(date: str) -> int | None:
    date = date[:_LONGEST_DATE]
    # A spreadsheet may have given the year a thousands separator.
    date = _YEAR_WITH_SEPARATOR.sub(r"\g<thousands>\g<rest>", date)
    found = _YEAR.search(date)
    return int(found[0]) if found else None


def numbering_of(value: object) -> str:
    """A volume or a page. pandas writes 12.0 in a column that has gaps."""
    return _POINT_ZERO.sub("", line_of(_number_as_text(value)))


def count_of(value: object) -> int | None:
    """None for the -1 that stands for "unknown"."""
    found = _COUNT.fullmatch(_number_as_text(value))
    return int(re.sub(r"\D", "", found["digits"])) if found else None


def score_of(value: object) -> float | None:
    """The mean of one mark or several. Lists write 0 where there are none."""
    marks = []
    for item in value if isinstance(value, list) else _split_marks(_number_as_text(value)):
        if found := _MARK.fullmatch(_number_as_text(item)):
            marks.append(float(found["number"].replace(",", ".")))
    return round(sum(marks) / len(marks), 2) if any(marks) else None


def _number_as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if isinstance(value, list) else unicodedata.normalize("NFKC", text_of(value))


def _split_marks(text: str) -> list[str]:
    text = text.strip("[]")
    return text.split(",") if _MARKS_WITH_COMMAS.fullmatch(text) else _BETWEEN_MARKS.split(text)


def address_of(value: object) -> str | None:
    """A web address, also from a DOI, from one that lacks `https://`, or the first of several."""
    text = text_of(value)
    if not text:
        return None
    if is_web_address(text):
        return text
    first_word = text.split(maxsplit=1)[0]
    address = first_word.strip("<>;,")
    if found := _DOI.fullmatch(address) or _DOI.fullmatch(text):
        address = f"https://doi.org/{found['doi']}"
    elif found := _WITHOUT_SCHEME.fullmatch(address[:_LONGEST_ADDRESS]):
        address = f"https://{found['address']}"
    return address if is_web_address(address) else None


def keywords_of(value: object) -> tuple[str, ...]:
    if isinstance(value, str):
        parts = split_at_semicolons(value)
        other_mark = next((mark for mark in "|\n" if mark in value), ",")
        value = parts if len(parts) > 1 else value.split(other_mark)
    if not isinstance(value, list):
        return ()
    keywords = [single_spaced(text_of(item)) for item in value]
    return tuple(dict.fromkeys(filter(None, keywords)))
