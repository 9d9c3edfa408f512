"""What the cells of each table may hold. SQLite lets any cell hold anything, so all are checked.

Each `parse_` function raises `ValueError` unless paperpane could have written the cells that it is
given. A stricter rule would turn rows that users hold into damage, so it needs a migration.
"""

import json
from collections.abc import Callable
from functools import cache, lru_cache
from types import UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from index.model import DECISIONS, Paper
from index.model.ids import DEFAULT_KEY, ID_LENGTH, SAFE_KEY
from index.state import facts, notes
from index.state.facts import Fact, Grant, Relation, Topic
from index.text.patterns import lazy_pattern

_PAPER_ID = lazy_pattern(f"[0-9a-f]{{{ID_LENGTH}}}")
_TOKEN = lazy_pattern("[0-9a-fA-F]{16}|")  # Empty until the first change.
_LATEST_TIME = 253_370_764_800 * 10**6  # The year 9999, the last that Python's dates hold.
_LAST_POSITION = 2**62  # At SQLite's own limit, new rows would get random positions.
_YEARS = range(10_000)
# What a terminal would obey or could not print. Not `safe_text`, which is free to grow stricter.
_CONTROL = lazy_pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NEVER_CLEANED = ("raw", "raw_title", "source")
_REFUSAL = "not a row that paperpane writes"

_types_of_members = cache(get_type_hints)


class Revision(NamedTuple):
    """Two files with the same token hold the same marks, whatever their schema."""

    token: str
    changed: int


def parse_fact(topic: Topic, subject: object, name: object, cell: object, changed: object) -> Fact:
    subject = parse_name(subject) if topic is Topic.PROJECTS else parse_paper_id(subject)
    name, cell = parse_text(name), parse_text(cell)
    value: object
    match topic:
        case Topic.MARKS:
            value = _note(cell) if name == facts.NOTE else parse_flag_or_decision(name, cell)
        case Topic.PROJECTS:
            value = _of_project(name, cell)
        case Topic.IDS:
            parse_paper_id(name)
            value = Relation(parse_json(cell))
        case Topic.CITATION_KEYS:
            require(SAFE_KEY.fullmatch(name))
            value = Grant(parse_json(cell))
        case Topic.DEFAULT_KEYS:
            require(DEFAULT_KEY.fullmatch(name) and cell == "true")
            value = True
        case Topic.COPIES:
            value = parse_json(cell)
            require(name == facts.COPY and parse_copy(value).exact_id == subject)
    return Fact(topic, subject, name, value, parse_time(changed))


def parse_past_query(position: int, value: object) -> str:
    require(isinstance(position, int) and 0 < position < _LAST_POSITION)
    return parse_clean_text(parse_json(value))


def parse_state(key: object, value: object) -> tuple[str, object]:
    return parse_text(key), parse_json(value)


def parse_revision(token: object, changed: object) -> Revision:
    require(_TOKEN.fullmatch(parse_text(token)))
    return Revision(parse_text(token), parse_time(changed))


def parse_copy(members: Any) -> Paper:
    """A copy goes into the index and onto the screen without being cleaned again."""
    require(isinstance(members, dict) and "id" in members and "headline" in members)
    hints = _types_of_members(Paper)
    require(all(fits(value, hints[name]) for name, value in members.items() if name in hints))
    paper = Paper.from_packed(members)
    for venue, year in paper.editions:
        require(year is None or year in _YEARS)
        require("\t" not in venue)  # The index puts a tab between a venue and its year.
    for id in (*paper.ids, *paper.exact_ids, *paper.look_alikes):
        parse_paper_id(id)
    require(not _holds_control(paper.text))  # Packing leaves it out where it is the raw one.
    for name, value in paper.packed().items():
        require(name in _NEVER_CLEANED or not _holds_control(value))
    return paper


def fits(value: object, hint: Any) -> bool:
    """Whether parsed JSON is of a type. So a new field of `Paper` needs no check of its own."""
    if type(value) is hint:  # `isinstance` would take `true` for a number.
        return True
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in arguments
    if origin in (Union, UnionType):
        return any(fits(value, option) for option in arguments)
    if isinstance(value, list) and origin is tuple:
        return all(fits(item, arguments[0]) for item in value)
    if isinstance(value, list) and hasattr(hint, "_fields"):  # a named tuple
        members = _types_of_members(hint).values()
        return len(value) == len(members) and all(map(fits, value, members))
    return hint is float and type(value) is int


@lru_cache(maxsize=256)  # Most rows hold one of a few values.
def parse_flag_or_decision(name: str, cell: str) -> object:
    value = parse_json(cell)
    if facts.project_key_in(parse_clean_text(name)):
        require(value in (*DECISIONS, None))
    else:
        is_tag = name.startswith(facts.TAG_PREFIX) and name != facts.TAG_PREFIX
        require((is_tag or name == facts.READ) and isinstance(value, bool))
    return value


def parse_paper_id(cell: object) -> str:
    if isinstance(cell, str) and _PAPER_ID.fullmatch(cell):
        return cell
    raise ValueError(_REFUSAL)


def parse_time(cell: object) -> int:
    if isinstance(cell, int) and 0 <= cell < _LATEST_TIME:
        return cell
    raise ValueError(_REFUSAL)


def parse_text(value: object) -> str:
    if isinstance(value, str):
        return value
    raise ValueError(_REFUSAL)


def parse_clean_text(value: object) -> str:
    require(not _holds_control(value))
    return parse_text(value)


def parse_name(value: object) -> str:
    require(value)
    return parse_clean_text(value)


def parse_list(value: Any, parse_item: Callable[[Any], object]) -> list[Any]:
    require(isinstance(value, list))
    return list(map(parse_item, value))


def parse_json(cell: object) -> Any:
    try:
        return json.loads(parse_text(cell))
    except RecursionError as error:
        raise ValueError(_REFUSAL) from error


def require(holds: object) -> None:
    if not holds:
        raise ValueError(_REFUSAL)


def _note(cell: str) -> notes.Note:
    value = parse_json(cell)
    try:
        note = notes.from_runs(value["words"], value["seen"])
        parse_clean_text(note.text)
    except (TypeError, KeyError) as error:
        raise ValueError(_REFUSAL) from error
    parse_list(note.edits, parse_time)
    return note


def _of_project(name: str, cell: str) -> object:
    value = parse_json(cell)
    match name, value:
        case facts.NAME, [_, _]:
            parse_list(value, parse_name)
        case facts.BRIEF, [texts, cited]:
            parse_list(texts, parse_text)
            parse_list(cited, parse_paper_id)
        case facts.REMOVED, bool():
            pass
        case _:
            require(name.startswith(facts.SEARCH_PREFIX))
            parse_name(name.removeprefix(facts.SEARCH_PREFIX))
            parse_clean_text("" if value is None else value)
    return value


def _holds_control(value: object) -> bool:
    if isinstance(value, str):
        # Most text passes the first test, which is the quicker.
        return not value.isprintable() and _CONTROL.search(value) is not None
    return isinstance(value, tuple) and any(map(_holds_control, value))
