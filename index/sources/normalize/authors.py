"""A paper's authors, one name each, in the file's own order of given and family names."""

import ast
import re
from typing import Any

from index.sources.normalize.values import is_nothing, text_of

_WHOLE_NAME = (
    "fullname",
    "full_name",
    "fullName",
    "name",
    "display_name",
    "literal",
    "raw_author_name",
    "text",
)
_NAME_PARTS = (
    ("given", "first", "firstName", "first_name", "firstname"),
    ("middle", "middle_name"),
    ("dropping-particle",),
    ("non-dropping-particle",),
    ("family", "last", "lastName", "last_name", "lastname"),
    ("suffix",),
)
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]*)+|[A-Z]{1,2}|(?:Jr|Sr|II|III|IV)\.?")
_PARTICLE = re.compile(r"^(?:(?:van|von|de[rnl]?|d[aiu]|l[ae]|dos|st\.?) )+", re.IGNORECASE)
_NOT_A_NAME = frozenset({"others", "et al", "et al.", "[no author name available]"})


def authors_of(value: Any) -> tuple[str, ...]:
    if isinstance(value, dict):
        value = value.get("value") or value.get("author") or [value]
    if isinstance(value, str):
        value = _split(text_of(value))
    if not isinstance(value, list):
        value = [value]
    # Nearly every list is plain names that need nothing, and one look at all of them together tells.
    try:
        joined = " ".join(value)
        if (
            joined.isascii()
            and joined.split(" ") == joined.split()
            and _NOT_A_NAME.isdisjoint(value[-1:])
        ):
            return tuple(value)
    except TypeError:
        pass
    names = (" ".join(_name(item).split()) for item in value)
    return tuple(name for name in names if name and name.lower() not in _NOT_A_NAME)


def _name(item: Any) -> str:
    if isinstance(item, list):  # arXiv: family, given, suffix, then affiliations.
        return " ".join(map(text_of, item[1:2] + item[:1] + item[2:3]))
    if not isinstance(item, dict):
        return text_of(item) if isinstance(item, str) else ""
    if item.get("creatorType", "author") not in ("author", "presenter"):
        return ""
    whole = text_of([item.get("author"), *map(item.get, _WHOLE_NAME)])
    return whole or " ".join(text_of([*map(item.get, keys)]) for keys in _NAME_PARTS)


def _split(text: str) -> list[Any]:
    if is_nothing(text):
        return []
    if re.match(r"""\[\s*['"{]""", text):  # A list as Python or JSON prints it, inside a CSV cell.
        try:
            return list(ast.literal_eval(text))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            pass
    text = re.sub(
        r"&(#?\w+);", "&\\1\0", text.replace("\0", "")
    )  # An entity's semicolon separates nothing.
    mark = next((mark for mark in ";|·" if mark in text), None)
    if not mark and "\n" in text and "," not in text and " and " not in text:
        mark = "\n"
    if mark:
        names = [part.strip().removeprefix("and ") for part in text.split(mark)]
    else:
        groups = re.split(r",? (?:and|&) ", " ".join(text.split()))
        names = [name for group in groups for name in _split_at_commas(group)]
    return [name.replace("\0", ";") for name in names]


def _split_at_commas(text: str) -> list[str]:
    """A comma parts two people in `Ann Bee, Cy Dee`, and one person's names in `Bee, Ann` and `Bee, A., Dee, C.`."""
    parts = [
        part.strip() for part in re.split(r",(?![^(),]*(?:,[^(),]*){0,4}\))", text) if part.strip()
    ]
    if len(parts) == 2 and " " not in _PARTICLE.sub("", parts[0]):
        return [", ".join(parts)]
    names: list[str] = []
    for part in parts:
        if names and _INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names
