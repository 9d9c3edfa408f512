"""A paper's authors, each in the file's own order of given and family names, and affiliations."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import pairwise
from typing import Any

from index.model import ET_AL
from index.sources.normalize.values import is_nothing, line_of, split_at_semicolons, text_of
from index.text.person_name import are_initials, is_generation
from index.text.safe import single_spaced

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
_AND = re.compile(r",? (?:and|&) ")
_COMMA_OUTSIDE_BRACKETS = re.compile(
    r"""
    ,
    (?! [^(),]* (?: , [^(),]* ){0,4} \) )    # Not those of: Ann Bee (MIT, Cambridge, USA)
    """,
    re.VERBOSE,
)
_PARTICLES = re.compile(r"^(?:(?:van|von|de[rnl]?|d[aiu]|l[ae]|dos|st\.?) )+", re.IGNORECASE)
_PARTICLES_IN_LOWER_CASE = re.compile(r"^(?:[a-z]+ )+(?=[^a-z])")
_GIVEN_NAME = re.compile(r"[^\sa-z]\S*(?: (?:\w\b\.?|[a-z]+))*")  # Ann, Ann B. or Ann van
_INITIAL_RUN_IN = re.compile(r"\w\.\w")  # A.Bee
_BETWEEN_OWN_AFFILIATIONS = re.compile(r"(?<=\w)\+(?=\w)")  # those of one author


def authors_of(value: object) -> tuple[str, ...]:
    people = _people(value)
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
    people = _people(value)
    return bool(people) and _OTHERS.search(_name_of(people[-1])) is not None


def details_of_people(listed: object) -> dict[str, Any]:
    """What a list of authors tells beside their names, where each is an object."""
    if not isinstance(listed, list) or not listed or isinstance(listed[0], str):
        return {}
    affiliations: list[object] = []
    kept_whole = []  # surnames of several words, and names that have no parts
    for person in listed:
        if not isinstance(person, dict):
            continue
        own = person.get("institution") or person.get("institutions") or person.get("affiliation")
        affiliations += own if isinstance(own, list) else [own]
        is_a_body = "literal" in person or "creatorType" in person
        name = _first_text(person, _WHOLE_NAME_KEYS if is_a_body else _FAMILY_KEYS)
        if " " in name and "non-dropping-particle" not in person:
            kept_whole.append(single_spaced(name))
    return {"affiliations": affiliations_of(affiliations), "kept_whole": tuple(kept_whole)}


def affiliations_of(value: object) -> tuple[str, ...]:
    """Each once. A comma is part of one."""
    if not isinstance(value, list):
        value = split_at_semicolons(_BETWEEN_OWN_AFFILIATIONS.sub(";", text_of(value)))
    return tuple(dict.fromkeys(filter(None, map(line_of, value))))


def _people(value: object) -> list[Any]:
    """One item a person: a name, an object or a list of a name's parts."""
    if isinstance(value, dict):
        value = value.get("value") or value.get("author") or [value]
    if isinstance(value, str):
        return _split_people(text_of(value))
    return value if isinstance(value, list) else [value]


def _are_tidy_names(people: list[Any]) -> bool:
    """Nearly every list needs no work, and one look at all its names together is the quickest."""
    try:
        joined = " ".join(people)
    except TypeError:
        return False
    if not joined.isascii():
        return False
    is_single_spaced = joined.split(" ") == joined.split()
    return is_single_spaced and joined.lower() != _NOT_A_NAME and not _MAY_SAY_OTHERS.search(joined)


def _name_of(person: object) -> str:
    if isinstance(person, str):
        return text_of(person)
    if isinstance(person, list):
        # As arXiv has it. Affiliations may follow the three parts of the name.
        family, given, suffix, *_ = [*person, "", "", ""]
        return f"{text_of(given)} {text_of(family)} {text_of(suffix)}"
    if isinstance(person, dict):
        return _name_of_object(person)
    return ""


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
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return list(ast.literal_eval(text))
    parts = _split_unambiguously(text)
    if len(parts) > 1:
        return [name.strip().removeprefix("and ") for name in parts]
    named, others = _OTHERS.subn("", single_spaced(text))
    return names_in(named) + [ET_AL] * others


def _split_unambiguously(text: str) -> list[str]:
    for parts in (split_at_semicolons(text), text.split("|"), text.split("·")):
        if len(parts) > 1:
            return parts
    # Beside commas or `and`, a line break is only wrapping.
    return [text] if "," in text or " and " in text else text.split("\n")


def names_in(text: str) -> list[str]:
    """The people between commas and `and`."""
    groups = []
    for group in _AND.split(text):
        pieces = map(str.strip, _COMMA_OUTSIDE_BRACKETS.split(group))
        groups.append(list(filter(None, pieces)))
    if len(groups) > 1 and all(len(pieces) == 2 for pieces in groups):  # as in BibTeX
        return [", ".join(pieces) for pieces in groups]
    every = [piece for pieces in groups for piece in pieces]
    is_a_series = len(groups) <= 2 and len(groups[-1]) % 2 and not any(map(_is_suffix, every))
    if is_a_series and all(map(_is_surname, every)):  # Bee, Dee and Eff
        return every
    return [name for pieces in groups for name in _joined_into_names(pieces)]


def _joined_into_names(pieces: list[str]) -> list[str]:
    """Two people each: `Ann Bee, Cy Dee`, `Bee, Ann, Dee, Cy` and `Bee, A., Cy Dee`."""
    are_pairs = len(pieces) % 2 == 0 and all(map(_is_surname, pieces[::2]))
    if are_pairs and not any(map(_is_suffix, pieces[2::2])):
        return list(map(", ".join, zip(pieces[::2], pieces[1::2], strict=True)))
    names = pieces[:1]
    for piece, following in pairwise([*pieces[1:], ""]):
        is_inverted = len(names) == 1 or "," in names[0]
        may_be_given = is_inverted and _GIVEN_NAME.fullmatch(piece) and not are_initials(following)
        # `Van Gool` is a surname before `Luc`, and `Le Song` a whole name before `Bo Dai`.
        is_given = may_be_given and _is_surname(_PARTICLES.sub("", names[-1]))
        is_next_surname = "," in names[-1] and piece.isalpha() and are_initials(following)  # MA, T.
        if is_given or (_is_suffix(piece) and not is_next_surname):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def _is_suffix(piece: str) -> bool:
    """`J. P.` or `Jr.`, which belong to the name before them."""
    return are_initials(piece.replace(" ", "")) or is_generation(piece)


def _is_surname(piece: str) -> bool:
    """Whether it may be one alone. In a script without capitals, one word is a whole name."""
    word = _PARTICLES_IN_LOWER_CASE.sub("", piece)
    is_one_word = " " not in word and not _INITIAL_RUN_IN.match(word)
    return is_one_word and word.lower() != word.upper()
