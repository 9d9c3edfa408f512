"""Parses one JSON value at a time with the standard decoder, forgiving what people's scripts write.

ijson is not used. It cannot go on after an error, and it takes `NaN`, a raw tab in a text or a last
comma for one, so any of these costs every paper after it: 990 of 1,000, if it is in the eleventh.
"""

import json
import re
from typing import Any

from index.sources import limits
from index.sources.entry import BadRecord, CutOff, TooLarge
from index.sources.window import TextWindow

JsonObject = dict[str, Any]
JsonValue = JsonObject | list[Any] | str | int | float | bool | None

CUT_OFF = "the JSON is cut off"

_DECODER = json.JSONDecoder(strict=False)
_LAST_COMMA = re.compile(r",\s*[]}]")
_MOST_REPAIRS = 20
_NOT_BLANK = re.compile(r"[^\s\ufeff\x1a]")
_LONGEST_WORD = 10
"""An error this near the end of a text may be only part of a word, such as `-Infinity`."""


def decode(text: str) -> tuple[JsonValue, int]:
    """The value that opens the text, and its end. A comma before a closing bracket is forgiven."""
    for _ in range(_MOST_REPAIRS):
        try:
            return _DECODER.raw_decode(text)
        except json.JSONDecodeError as error:
            comma = _last_comma_behind(error)
            if comma is None:
                raise
            text = text[:comma] + " " + text[comma + 1 :]
    return _DECODER.raw_decode(text)


def _last_comma_behind(error: json.JSONDecodeError) -> int | None:
    """The position of the comma before a closing bracket, if that is what the error is about."""
    comma = error.doc.rfind(",", 0, error.pos + 1)
    found = _LAST_COMMA.match(error.doc, max(comma, 0))
    if not found:
        return None
    bracket = found.end() - 1
    # Python 3.13 points at the comma, and earlier versions at the bracket.
    return comma if error.pos in (comma, bracket) else None


def why_invalid(error: ValueError) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return "not valid JSON (a number is too long)"
    detail = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON ({detail[0].lower()}{detail[1:]})"


def next_character(window: TextWindow) -> str:
    """Moves to the next character that matters and gives it, or "" at the end of the file.

    Comments and code fences are passed over. So are commas: a missing or extra one loses nothing.
    """
    while window.seek(_NOT_BLANK):
        ahead = window.peek(2)
        if ahead in ("//", "``"):
            window.skip_line()
        elif ahead.startswith(","):
            window.advance(1)
        else:
            return ahead[0]
    return ""


def take_value(window: TextWindow) -> JsonValue:
    """Moves past the value that starts here. If it is broken or too long, the window stays."""
    for text in window.previews():
        try:
            value, end = decode(text)
        except RecursionError:
            raise TooLarge(limits.TOO_DEEP) from None
        except json.JSONDecodeError as error:
            if not _wants_more_text(error):
                raise BadRecord(why_invalid(error)) from None
            last_error = error
        except ValueError as error:
            raise BadRecord(why_invalid(error)) from None
        else:
            window.advance(end)
            return value

    if len(text) >= limits.RAW_RECORD:
        raise BadRecord(limits.RAW_TOO_LONG)
    # A file that closes its list after the error is whole, and only its last record is broken.
    rest_of_file = text[last_error.pos :].rstrip()
    if rest_of_file.endswith("]"):
        raise BadRecord(why_invalid(last_error))
    raise CutOff(CUT_OFF)


def _wants_more_text(error: json.JSONDecodeError) -> bool:
    is_near_the_end = error.pos > len(error.doc) - _LONGEST_WORD
    return is_near_the_end or error.msg.startswith("Unterminated")
