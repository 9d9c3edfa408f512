"""What the cells of each table may hold. SQLite lets any cell hold anything, so all are checked.

Each `parse_` function raises `MarksDamaged` unless paperpane could have written the cells that it
is given. A stricter rule would turn rows that users hold into damage, so it needs a migration.
"""

import json
import re
from functools import cache, lru_cache
from typing import NamedTuple

from index.model import DECISIONS, DEFAULT_PROJECT, Brief, Paper, Project
from index.model.ids import ID_LENGTH
from index.state.storage.failures import MarksDamaged
from index.state.storage.json_types import TypeCheck, member_checks

# The names of a paper's marks. Each tag is a mark of its own, named by the prefix and the tag.
# So is each project's decision, by the project's key; the default project's has no prefix.
DECISION = "decision"
DECISION_PREFIX = "decision:"
NOTE = "note"
EARLIER_NOTES = "earlier-notes"  # the times of the notes that this one was written on top of
READ = "read"
TAG_PREFIX = "tag:"

MarkValue = str | bool | tuple[int, ...] | None
"""None, "" and False stand for a mark that was removed."""

_PAPER_ID = re.compile(f"[0-9a-f]{{{ID_LENGTH}}}")
_TOKEN = re.compile("[0-9a-fA-F]{16}|")  # Empty until the first change.
_LATEST_TIME = 253_370_764_800 * 10**6  # The year 9999, the last that Python's dates hold.
_LAST_POSITION = 2**62  # At SQLite's own limit, new rows would get random positions.
_YEARS = range(10_000)
# What a terminal would obey or could not print. Not `safe_text`, which is free to grow stricter.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_NEVER_CLEANED = ("raw", "raw_title", "source")


class MarkRow(NamedTuple):
    paper_id: str
    name: str
    value: MarkValue
    changed: int
    """In microseconds since 1970, like every stored time."""


class Revision(NamedTuple):
    """Two files with the same token hold the same marks, whatever their schema."""

    token: str
    changed: int


def decision_name(project_key: str) -> str:
    return DECISION if project_key == DEFAULT_PROJECT else DECISION_PREFIX + project_key


def project_key_in(mark_name: str) -> str | None:
    """None unless the mark is a decision."""
    if mark_name == DECISION:
        return DEFAULT_PROJECT
    if mark_name.startswith(DECISION_PREFIX):
        return mark_name.removeprefix(DECISION_PREFIX)
    return None


def parse_mark(paper_id: object, name: object, value: object, changed: object) -> MarkRow:
    if not isinstance(name, str):
        raise MarksDamaged
    return MarkRow(parse_paper_id(paper_id), name, _mark_value(name, value), _time(changed))


def parse_paper(paper_id: object, value: object) -> Paper:
    members = _json(value)
    if not isinstance(members, dict) or "headline" not in members:
        raise MarksDamaged
    if members.get("id") != parse_paper_id(paper_id):
        raise MarksDamaged
    for name, fits in _paper_checks().items():
        if name in members and not fits(members[name]):
            raise MarksDamaged
    paper = Paper.from_dict(members)
    _check_fit_to_show(paper)
    return paper


def parse_alias(alias: object, owner: object) -> tuple[str, str]:
    if alias == owner:
        raise MarksDamaged
    return parse_paper_id(alias), parse_paper_id(owner)


def parse_search(name: object, value: object) -> tuple[str, str]:
    if not name:
        raise MarksDamaged
    return _clean_text(name), _clean_text(_json(value))


def parse_project_search(project_key: object, name: object, value: object) -> tuple[str, str, str]:
    return _name(project_key), *parse_search(name, value)


def parse_project(key: object, name: object, removed: object) -> Project:
    return Project(_name(key), _name(_json(name)), _time(removed))


def parse_brief(project_key: object, texts: object, cited: object) -> tuple[str, Brief]:
    brief = Brief(tuple(map(_text, _list(texts))), tuple(map(parse_paper_id, _list(cited))))
    return _name(project_key), brief


def parse_past_query(position: int, value: object) -> str:
    if not isinstance(position, int) or not 0 < position < _LAST_POSITION:
        raise MarksDamaged
    return _clean_text(_json(value))


def parse_state(key: object, value: object) -> tuple[str, object]:
    return _text(key), _json(value)


def parse_revision(token: object, changed: object) -> Revision:
    if not isinstance(token, str) or not _TOKEN.fullmatch(token):
        raise MarksDamaged
    return Revision(token, _time(changed))


def parse_paper_id(cell: object) -> str:
    if isinstance(cell, str) and _PAPER_ID.fullmatch(cell):
        return cell
    raise MarksDamaged


def _time(cell: object) -> int:
    if isinstance(cell, int) and 0 <= cell < _LATEST_TIME:
        return cell
    raise MarksDamaged


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    raise MarksDamaged


def _clean_text(value: object) -> str:
    if isinstance(value, str) and not _holds_control(value):
        return value
    raise MarksDamaged


def _name(value: object) -> str:
    if not value:
        raise MarksDamaged
    return _clean_text(value)


def _list(cell: object) -> list[object]:
    value = _json(cell)
    if isinstance(value, list):
        return value
    raise MarksDamaged


def _json(cell: object) -> object:
    try:
        return json.loads(_text(cell))
    except (ValueError, RecursionError) as error:
        raise MarksDamaged from error


@lru_cache(maxsize=256)  # Most rows hold one of a few values.
def _mark_value(name: str, cell: object) -> MarkValue:
    value = _json(cell)
    if name == NOTE:
        return _clean_text(value)
    if name == EARLIER_NOTES:
        return tuple(map(_time, _list(cell)))
    is_decision = bool(project_key_in(name)) and not _holds_control(name)
    if is_decision and value is None:
        return None
    if is_decision and value in DECISIONS:
        return _text(value)
    if _is_yes_or_no(name) and isinstance(value, bool):
        return value
    raise MarksDamaged


def _is_yes_or_no(name: str) -> bool:
    if name.startswith(TAG_PREFIX):
        return name != TAG_PREFIX and not _holds_control(name)
    return name == READ


def _check_fit_to_show(paper: Paper) -> None:
    """A copy goes into the index and onto the screen without being cleaned again."""
    for venue, year in paper.editions:
        if year is not None and year not in _YEARS:
            raise MarksDamaged
        if "\t" in venue:  # The index puts a tab between a venue and its year.
            raise MarksDamaged
    for id in paper.other_ids:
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
