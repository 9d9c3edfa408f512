"""Finds the papers in a parsed JSON value, however they are wrapped."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from index.sources import limits
from index.sources.entry import Entry, TooLarge, VenueHint, bad
from index.sources.formats import arxiv
from index.sources.formats.json.values import JsonObject, JsonValue
from index.sources.normalize.fields import Fields, names_paper, paths_of, plain_name
from index.sources.normalize.values import text_of, year_of
from index.sources.normalize.venues import edition_of, known_venue
from index.text.identifiers import arxiv_id_in

_NAMES_OF_PAPER_LISTS = frozenset(
    "papers results data notes items submissions entries records publications articles works "
    "abstracts posters".split()
)

_LONGEST_KEY = 40
_LONGEST_VENUE = 300


class JsonLocation(NamedTuple):
    """Where a value lies in the file, and what the objects around it say of its venue."""

    where: str = ""
    header: VenueHint = VenueHint()
    depth: int = 0

    def element(self, number: int) -> "JsonLocation":
        return JsonLocation(self.followed_by(f"record {number}"), self.header, self.depth + 1)

    def member(self, key: str) -> "JsonLocation":
        """Lists may be keyed by their venue: {"ICML 2024": [...]}."""
        header = self.header
        if len(key) < _LONGEST_KEY and known_venue(key):
            edition = edition_of(key)
            header = edition._replace(year=edition.year or header.year)
        return JsonLocation(self.followed_by(key[:_LONGEST_KEY]), header, self.depth + 1)

    def inside(self, wrapper: Mapping[str, Any]) -> "JsonLocation":
        """A wrapper may name the venue beside its list: {"venue": "ICML", "papers": [...]}."""
        fields = Fields(wrapper)
        edition = edition_of(_venue_named_by(fields))
        header = VenueHint(
            venue=edition.venue or self.header.venue,
            year=fields.first("year", year_of) or edition.year or self.header.year,
            track=edition.track or self.header.track,
        )
        return self._replace(header=header)

    def followed_by(self, step: str) -> str:
        return f"{self.where}, {step}" if self.where else step

    def check_depth(self) -> None:
        if self.depth > limits.DEPTH:
            raise TooLarge(limits.TOO_DEEP)


def _venue_named_by(wrapper: Fields) -> str:
    if venues := wrapper.texts("venue"):
        return venues[0]
    names = [text_of(wrapper.raw.get(key))[:_LONGEST_VENUE] for key in ("title", "name")]
    return next(filter(known_venue, names), "")


def names_paper_list(key: str) -> bool:
    """Under such a key lie papers even when the object around them has a title of its own."""
    return plain_name(key) in _NAMES_OF_PAPER_LISTS


def is_paper(fields: Mapping[str, Any]) -> bool:
    if "paperpane" in fields:  # Our own export.
        return True
    if not names_paper(fields):
        return False
    if paths_of(tuple(fields))["authors"]:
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
    fields = _with_daily_paper(_unwrapped(value))
    if rows := _rows_of_table(fields):
        return _papers_in_array(rows, location)
    if not is_paper(fields):
        return _papers_in_wrapper(value, location.inside(value))
    if "forum" in fields and fields.get("replyto"):
        return [bad(location.where, "a review or comment, not a paper")]
    return [Entry(location.where, fields, location.header)]


def _with_daily_paper(fields: JsonObject) -> JsonObject:
    """Hugging Face repeats the title outside `paper`, which holds the rest under its arXiv id."""
    paper = fields.get("paper", fields)
    if not isinstance(paper, dict) or "upvotes" not in paper:
        return fields
    arxiv_id = arxiv_id_in(str(paper.get("id")))
    return fields | paper | (arxiv.paper_fields(arxiv_id) if arxiv_id else {})


def _papers_in_wrapper(wrapper: JsonObject, location: JsonLocation) -> list[Entry]:
    objects = [value for value in wrapper.values() if isinstance(value, dict)]
    is_keyed_by_id = sum(is_paper(_unwrapped(value)) for value in objects) > 1
    search = expected_papers_in if is_keyed_by_id else papers_in
    entries = []
    for key, value in wrapper.items():
        if isinstance(value, dict | list):
            entries += search(value, location.member(key))
    return entries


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
    return [Entry(location.where, _unwrapped(value))]


def _is_paper_list(key: str, value: JsonValue) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    if not isinstance(first, dict) or not names_paper_list(key):
        return False
    fields = _unwrapped(first)
    return not fields.get("replyto") and names_paper(fields)


def _rows_of_table(fields: JsonObject) -> list[JsonObject]:
    """The rows, if the object is a table that was written column by column."""
    paths = paths_of(tuple(fields))["title"]
    titles = fields[paths[0].key] if paths else None
    # pandas writes {"title": {"0": ..., "1": ...}}.
    if isinstance(titles, dict) and all(number.isdigit() for number in titles):
        columns = {name: cells for name, cells in fields.items() if isinstance(cells, dict)}
        return [{name: cells.get(number) for name, cells in columns.items()} for number in titles]
    # Hugging Face writes {"title": [..., ...]}.
    has_several = isinstance(titles, list) and len(titles) > 1
    if has_several and all(isinstance(cells, list) for cells in fields.values()):
        return [dict(zip(fields, row, strict=True)) for row in zip_longest(*fields.values())]
    return []


def _unwrapped(note: JsonObject) -> JsonObject:
    """OpenReview's fields, under `content`, brought to the top. Any other object stays as it is."""
    content = note.get("content")
    if not isinstance(content, dict):
        return note
    fields = _from_replies(note) | note
    for name, value in content.items():
        # Version 2 wraps each field once more.
        is_wrapped = isinstance(value, dict) and "value" in value
        fields[name] = value["value"] if is_wrapped else value
    return fields


def _from_replies(note: JsonObject) -> JsonObject:
    """The reviewers' marks and, in version 1, whether the submission was accepted."""
    found: JsonObject = {}
    details = note.get("details")
    threads = (_member(details, "directReplies"), _member(details, "replies"), note.get("notes"))
    # Each holds the same replies again.
    replies: list[object] = next((each for each in threads if isinstance(each, list) and each), [])
    for reply in replies:
        content = _member(reply, "content")
        if decision := _member(content, "decision"):
            found.setdefault("decision", decision)
        if rating := _member(content, "rating"):
            found.setdefault("ratings", []).append(rating)
    return found


def _member(value: object, key: str) -> object:
    return value.get(key) if isinstance(value, dict) else None
