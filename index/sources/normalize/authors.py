"""A paper's authors, one name each, in the file's own order of given and family names."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from index.sources.normalize.values import is_nothing, single_spaced, text_of

_WHOLE_NAME_KEYS = (
    "author fullname full_name fullName name display_name literal raw_author_name text"
).split()
_FAMILY_KEYS = ["family", "last", "lastName", "last_name", "lastname"]
_NAME_PART_KEYS = (
    ["given", "first", "firstName", "first_name", "firstname"],
    ["middle", "middle_name"],
    ["dropping-particle"],
    ["non-dropping-particle"],
    _FAMILY_KEYS,
    ["suffix"],
)
_NOT_A_NAME = "[no author name available]"
_OTHERS = re.compile(r"(?:^|[,;]? )(?:et\.?[ ~]?al\.?|(?:^|and )others)[\s}]*$", re.IGNORECASE)

_MAY_SAY_OTHERS = re.compile(r"et\.?[ ~]?al\b|others", re.IGNORECASE)
_PRINTED_LIST = re.compile(r"""\[\s*['"{]""")
_ENTITY = re.compile(r"&(?P<name>#?\w+);")
_HIDDEN_SEMICOLON = "\0"
_AND = re.compile(r",? (?:and|&) ")
_COMMA_OUTSIDE_BRACKETS = re.compile(
    r"""
    ,
    (?! [^(),]* (?: , [^(),]* ){0,4} \) )    # Not those of: Ann Bee (MIT, Cambridge, USA)
    """,
    re.VERBOSE,
)
_INITIALS_OR_SUFFIX = re.compile(
    r"""
      (?: [^\W\d_] \. [ -]* )+    # J.-P.
    | [A-Z]{1,2}                  # JP
    | (?:Jr|Sr|II|III|IV) \.?
    """,
    re.VERBOSE,
)
_PARTICLES = re.compile(r"^(?:(?:van|von|de[rnl]?|d[aiu]|l[ae]|dos|st\.?) )+", re.IGNORECASE)


def authors_of(value: object) -> tuple[str, ...]:
    people = value if isinstance(value, list) else _people(value)
    if _are_tidy_names(people):
        return tuple(people)
    names = []
    for person in people:
        name = _OTHERS.sub("", single_spaced(_name_of(person)))
        if name and name.lower() != _NOT_A_NAME:
            names.append(name)
    return tuple(names)


def ends_in_others(value: object) -> bool:
    """Whether the list says that it is not whole."""
    people = value if isinstance(value, list) else _people(value)
    return bool(people) and _OTHERS.search(_name_of(people[-1])) is not None


def names_kept_whole(value: object) -> tuple[str, ...]:
    """Where each author is an object: surnames of several words, and names that have no parts."""
    whole = []
    for person in value if isinstance(value, list) else ():
        if not isinstance(person, dict):
            continue
        is_a_body = "literal" in person or "creatorType" in person
        name = _first_text(person, _WHOLE_NAME_KEYS if is_a_body else _FAMILY_KEYS)
        if " " in name and "non-dropping-particle" not in person:
            whole.append(single_spaced(name))
    return tuple(whole)


def _people(value: object) -> list[Any]:
    """One item a person: a name, an object or a list of a name's parts."""
    if isinstance(value, dict):
        value = value.get("value") or value.get("author") or [value]
    if isinstance(value, str):
        return _split_people(text_of(value))
    if isinstance(value, list):
        return value
    return [value]


def _are_tidy_names(people: list[Any]) -> bool:
    """Nearly every list needs no work, and one look at all its names together is the quickest."""
    try:
        joined = " ".join(people)
    except TypeError:
        return False
    if not joined.isascii():
        return False
    is_single_spaced = joined.split(" ") == joined.split()
    return is_single_spaced and people[-1] != _NOT_A_NAME and not _MAY_SAY_OTHERS.search(joined)


def _name_of(person: object) -> str:
    if isinstance(person, str):
        return text_of(person)
    if isinstance(person, list):
        return _name_of_arxiv_parts(person)
    if isinstance(person, dict):
        return _name_of_object(person)
    return ""


def _name_of_arxiv_parts(parts: list[object]) -> str:
    """Affiliations may follow the three parts of the name."""
    family, given, suffix, *_ = [*parts, "", "", ""]
    return f"{text_of(given)} {text_of(family)} {text_of(suffix)}"


def _name_of_object(person: Mapping[str, object]) -> str:
    # Zotero lists editors and translators among the authors.
    if person.get("creatorType", "author") not in ("author", "presenter"):
        return ""
    if whole_name := _first_text(person, _WHOLE_NAME_KEYS):
        return whole_name
    return " ".join(_first_text(person, keys) for keys in _NAME_PART_KEYS)


def _first_text(person: Mapping[str, object], keys: list[str]) -> str:
    return text_of([person.get(key) for key in keys])


def _split_people(text: str) -> list[Any]:
    if is_nothing(text):
        return []
    # A list as Python or JSON prints it, inside a CSV cell.
    if _PRINTED_LIST.match(text):
        try:
            return list(ast.literal_eval(text))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            pass
    # The semicolon of `&ouml;` separates nothing.
    text = text.replace(_HIDDEN_SEMICOLON, "")
    text = _ENTITY.sub(rf"&\g<name>{_HIDDEN_SEMICOLON}", text)
    return [name.replace(_HIDDEN_SEMICOLON, ";") for name in _split_names(text)]


def _split_names(text: str) -> list[str]:
    if separator := _unambiguous_separator(text):
        return [name.strip().removeprefix("and ") for name in text.split(separator)]
    names = []
    for group in _AND.split(single_spaced(text)):
        names += _split_at_commas(group)
    return names


def _unambiguous_separator(text: str) -> str | None:
    for separator in ";|·":
        if separator in text:
            return separator
    # Beside commas or `and`, a line break is only wrapping.
    if "\n" in text and "," not in text and " and " not in text:
        return "\n"
    return None


def _split_at_commas(text: str) -> list[str]:
    """`Ann Bee, Cy Dee` and `Bee, A., Dee, C.` are two people each, but `Bee, Ann` is one."""
    pieces = _COMMA_OUTSIDE_BRACKETS.split(text)
    parts = [piece.strip() for piece in pieces if piece.strip()]
    if len(parts) == 2 and _is_family_name_alone(parts[0]):
        return [", ".join(parts)]
    names: list[str] = []
    for part in parts:
        if names and _INITIALS_OR_SUFFIX.fullmatch(part):
            names[-1] += f", {part}"
        else:
            names.append(part)
    return names


def _is_family_name_alone(text: str) -> bool:
    return " " not in _PARTICLES.sub("", text)
