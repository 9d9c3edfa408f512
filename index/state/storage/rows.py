"""What the cells of each table may hold. SQLite lets any cell hold anything, so all are checked.

Each `parse_` function raises `MarksDamaged` unless paperpane could have written the cells that it
is given. A stricter rule would turn rows that users hold into damage, so it needs a migration.
"""

import json
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from index.model import DECISIONS, Paper
from index.model.ids import DEFAULT_KEY, ID_LENGTH, SAFE_KEY
from index.state import facts, notes
from index.state.facts import Fact, Grant, Relation, Topic
from index.state.storage.failures import MarksDamaged
from index.state.storage.json_types import TypeCheck, member_checks
from index.text.patterns import lazy_pattern

_PAPER_ID = lazy_pattern(f"[0-9a-f]{{{ID_LENGTH}}}")
_TOKEN = lazy_pattern("[0-9a-fA-F]{16}|")  # Empty until the first change.
_LATEST_TIME = 253_370_764_800 * 10**6  # The year 9999, the last that Python's dates hold.
_LAST_POSITION = 2**62  # At SQLite's own limit, new rows would get random positions.
_YEARS = range(10_000)
# What a terminal would obey or could not print. Not `safe_text`, which is free to grow stricter.
_CONTROL = lazy_pattern("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NEVER_CLEANED = ("raw", "raw_title", "source")


class Revision(NamedTuple):
    """Two files with the same token hold the same marks, whatever their schema."""

    token: str
    changed: int


def parse_fact(topic: Topic, subject: object, name: object, value: object, changed: object) -> Fact:
    subject = parse_name(subject) if topic is Topic.PROJECTS else parse_paper_id(subject)
    parsed = _VALUE_PARSERS[topic](subject, parse_text(name), parse_text(value))
    return Fact(topic, subject, parse_text(name), parsed, parse_time(changed))


def parse_past_query(position: int, value: object) -> str:
    require(isinstance(position, int) and 0 < position < _LAST_POSITION)
    return parse_clean_text(parse_json(value))


def parse_state(key: object, value: object) -> tuple[str, object]:
    return parse_text(key), parse_json(value)


def parse_revision(token: object, changed: object) -> Revision:
    require(_TOKEN.fullmatch(parse_text(token)))
    return Revision(parse_text(token), parse_time(changed))


def parse_copy(members: object) -> Paper:
    if not isinstance(members, dict) or "headline" not in members:
        raise MarksDamaged
    parse_paper_id(members.get("id"))
    for name, fits in _paper_checks().items():
        require(name not in members or fits(members[name]))
    paper = Paper.from_packed(members)
    _check_fit_to_show(paper)
    return paper


def parse_paper_id(cell: object) -> str:
    if isinstance(cell, str) and _PAPER_ID.fullmatch(cell):
        return cell
    raise MarksDamaged


def parse_time(cell: object) -> int:
    if isinstance(cell, int) and 0 <= cell < _LATEST_TIME:
        return cell
    raise MarksDamaged


def parse_text(value: object) -> str:
    if isinstance(value, str):
        return value
    raise MarksDamaged


def parse_clean_text(value: object) -> str:
    require(not _holds_control(value))
    return parse_text(value)


def parse_name(value: object) -> str:
    require(value)
    return parse_clean_text(value)


def parse_list(value: object, parse_item: Callable[[Any], object]) -> list[Any]:
    if isinstance(value, list):
        return list(map(parse_item, value))
    raise MarksDamaged


def parse_json(cell: object) -> Any:
    try:
        return json.loads(parse_text(cell))
    except (ValueError, RecursionError) as error:
        raise MarksDamaged from error


def require(holds: object) -> None:
    if not holds:
        raise MarksDamaged


@lru_cache(maxsize=256)  # Most rows hold one of a few values.
def parse_flag_or_decision(name: str, cell: str) -> str | bool | None:
    value = parse_json(cell)
    if facts.project_key_in(parse_clean_text(name)):
        require(value in (*DECISIONS, None))
        return None if value is None else parse_text(value)
    is_tag = name.startswith(facts.TAG_PREFIX) and name != facts.TAG_PREFIX
    require((is_tag or name == facts.READ) and isinstance(value, bool))
    return bool(value)


def _mark(_: str, name: str, cell: str) -> object:
    if name != facts.NOTE:
        return parse_flag_or_decision(name, cell)
    value = parse_json(cell)
    try:
        note = notes.from_runs(value["words"], value["seen"])
        parse_clean_text(note.text)
    except (ValueError, TypeError, KeyError) as error:
        raise MarksDamaged from error
    parse_list(note.edits, parse_time)
    return note


def _of_project(_: str, name: str, cell: str) -> object:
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


def _relation(_: str, id: str, cell: str) -> Relation:
    parse_paper_id(id)
    require((value := parse_json(cell)) in list(Relation))
    return Relation(value)


def _grant(_: str, key: str, cell: str) -> Grant:
    value = parse_json(cell)
    require(SAFE_KEY.fullmatch(key) and value in list(Grant))
    return Grant(value)


def _default_key(_: str, key: str, cell: str) -> bool:
    require(DEFAULT_KEY.fullmatch(key) and cell == "true")
    return True


def _copy(subject: str, name: str, cell: str) -> object:
    members = parse_json(cell)
    require(name == facts.COPY and parse_copy(members).exact_id == subject)
    return members


_VALUE_PARSERS: dict[Topic, Callable[[str, str, str], object]] = {
    Topic.MARKS: _mark,
    Topic.PROJECTS: _of_project,
    Topic.IDS: _relation,
    Topic.CITATION_KEYS: _grant,
    Topic.DEFAULT_KEYS: _default_key,
    Topic.COPIES: _copy,
}


def _check_fit_to_show(paper: Paper) -> None:
    """A copy goes into the index and onto the screen without being cleaned again."""
    for venue, year in paper.editions:
        if year is not None and year not in _YEARS:
            raise MarksDamaged
        if "\t" in venue:  # The index puts a tab between a venue and its year.
            raise MarksDamaged
    for id in (*paper.other_ids, *paper.exact_ids, *paper.look_alikes):
        parse_paper_id(id)
    for name, value in paper.to_dict().items():
        if name not in _NEVER_CLEANED and _holds_control(value):
            raise MarksDamaged


def _holds_control(value: object) -> bool:
    if isinstance(value, str):
        # Most text passes the first test, which is the quicker.
        return not value.isprintable() and _CONTROL.search(value) is not None
    return isinstance(value, tuple) and any(map(_holds_control, value))


@cache  # Built on first use, since most starts read no copy of a paper.
def _paper_checks() -> dict[str, TypeCheck]:
    return member_checks(Paper)
