"""Finds the papers in a parsed JSON value, however they are wrapped."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from index.sources.entry import Entry, bad
from index.sources.formats import arxiv_text
from index.sources.formats.json.location import JsonLocation
from index.sources.formats.json.openreview import is_reply, unwrapped
from index.sources.formats.json.values import JsonObject, JsonValue
from index.sources.normalize.fields import layout_of, plain_name
from index.text.identifiers import arxiv_id_in

_NAMES_OF_PAPER_LISTS = frozenset(
    "papers results data notes items submissions entries records publications articles works "
    "abstracts posters".split()
)


def names_paper_list(key: str) -> bool:
    """Under such a key lie papers even when the object around them has a title of its own."""
    return plain_name(key) in _NAMES_OF_PAPER_LISTS


def is_paper(fields: Mapping[str, Any]) -> bool:
    if "paperpane" in fields:  # Our own export.
        return True
    layout = layout_of(tuple(fields))
    if not layout.is_paper:
        return False
    if layout.authors:
        return True
    return not any(_is_paper_list(key, value) for key, value in fields.items())


def papers_in(value: JsonValue, location: JsonLocation) -> list[Entry]:
    """A paper's own members are not searched: they hold its reviews, revisions and references."""
    location.check_depth()
    if isinstance(value, dict):
        return _papers_in_object(value, location)
    if isinstance(value, list):
        return _papers_in_array(value, location)
    return []


def expected_papers_in(value: JsonValue, location: JsonLocation) -> list[Entry]:
    """For a value that stands where a paper should: if it holds none, the user is told."""
    return papers_in(value, location) or _in_place_of_paper(value, location)


def _papers_in_object(value: JsonObject, location: JsonLocation) -> list[Entry]:
    fields = _with_daily_paper(unwrapped(value))
    if rows := _rows_of_table(fields):
        return _papers_in_array(rows, location)
    if not is_paper(fields):
        return list(_papers_in_wrapper(value, location.inside(value)))
    if is_reply(fields):
        return [bad(location.where, "a review or comment, not a paper")]
    return [Entry(location.where, fields, location.header)]


def _with_daily_paper(fields: JsonObject) -> JsonObject:
    """Hugging Face repeats the title outside `paper`, which holds the rest under its arXiv id."""
    paper = fields.get("paper", fields)
    if not isinstance(paper, dict) or "upvotes" not in paper:
        return fields
    arxiv_id = arxiv_id_in(str(paper.get("id")))
    return fields | paper | (arxiv_text.paper_fields(arxiv_id) if arxiv_id else {})


def _papers_in_wrapper(wrapper: JsonObject, location: JsonLocation) -> Iterator[Entry]:
    is_keyed_by_id = _is_keyed_by_id(wrapper)
    for key, value in wrapper.items():
        if not isinstance(value, dict | list):
            continue
        if is_keyed_by_id:
            yield from expected_papers_in(value, location.member(key))
        else:
            yield from papers_in(value, location.member(key))


def _is_keyed_by_id(wrapper: JsonObject) -> bool:
    objects = [value for value in wrapper.values() if isinstance(value, dict)]
    papers = [value for value in objects if is_paper(unwrapped(value))]
    return len(papers) > 1


def _papers_in_array(items: list[Any], location: JsonLocation) -> list[Entry]:
    papers_by_number: dict[int, list[Entry]] = {}
    for number, item in enumerate(items, 1):
        if isinstance(item, dict | list):
            papers_by_number[number] = papers_in(item, location.element(number))
    if not any(papers_by_number.values()):
        return []  # It is some other list, and nothing in it is a lost paper.
    entries = []
    for number, item in enumerate(items, 1):
        papers = papers_by_number.get(number)
        entries += papers or _in_place_of_paper(item, location.element(number))
    return entries


def _in_place_of_paper(value: JsonValue, location: JsonLocation) -> list[Entry]:
    """An entry that will be skipped, and whose fields show why."""
    if value == []:
        return []
    if not isinstance(value, dict):
        return [bad(location.where, "not a JSON object")]
    for key, items in value.items():
        if isinstance(items, list) and names_paper_list(key):
            if not items:
                return [bad(location.where, f"'{key}' is empty")]
            return _in_place_of_paper(items[0], location.member(key).element(1))
    return [Entry(location.where, unwrapped(value))]


def _is_paper_list(key: str, value: JsonValue) -> bool:
    if not isinstance(value, list) or not value:
        return False
    if not isinstance(value[0], dict) or not names_paper_list(key):
        return False
    first = unwrapped(value[0])
    return not first.get("replyto") and layout_of(tuple(first)).is_paper


def _rows_of_table(fields: JsonObject) -> list[JsonObject]:
    """The rows, if the object is a table that was written column by column."""
    title_places = layout_of(tuple(fields)).title
    if not title_places:
        return []
    title_key, _ = title_places[0]
    titles = fields[title_key]
    if isinstance(titles, dict) and all(number.isdigit() for number in titles):
        return [_numbered_row(fields, number) for number in titles]
    if isinstance(titles, list) and len(titles) > 1:
        return _rows_of_lists(fields)
    return []


def _numbered_row(columns: JsonObject, number: str) -> JsonObject:
    """As pandas writes a table: {"title": {"0": ..., "1": ...}}."""
    row = {}
    for name, cells in columns.items():
        if isinstance(cells, dict):
            row[name] = cells.get(number)
    return row


def _rows_of_lists(columns: JsonObject) -> list[JsonObject]:
    """As Hugging Face writes a table: {"title": [..., ...]}."""
    if not all(isinstance(cells, list) for cells in columns.values()):
        return []
    rows = zip_longest(*columns.values())
    return [dict(zip(columns, row, strict=True)) for row in rows]
