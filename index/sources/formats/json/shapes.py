"""Finds the papers in a parsed JSON value, however they are wrapped."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Any

from index.sources import limits
from index.sources.entry import Entry, VenueHint, bad
from index.sources.normalize.fields import layout_of, plain_name, value_at
from index.sources.normalize.values import text_of, year_of
from index.sources.normalize.venues import edition_of, known_venue
from index.sources.textfile import TooLarge

# Under these keys lie papers even when the object around them has a title of its own.
LIST_KEYS = frozenset(
    "papers results data notes items submissions entries records publications articles works abstracts posters".split()
)


def papers_in(value: Any, where: str, header: VenueHint, depth: int = 0) -> Iterator[Entry]:
    """A paper's own members are not searched: they hold its reviews, revisions and references."""
    if depth > limits.DEPTH:
        raise too_deep()
    if isinstance(value, dict):
        fields = unwrapped(value)
        if rows := _rows_of_columns(fields):
            yield from papers_in(rows, where, header, depth + 1)
            return
        if is_paper(fields):
            reply = fields.get("replyto") and "forum" in fields
            yield (
                bad(where, "a review or comment, not a paper")
                if reply
                else Entry(where, fields, header)
            )
            return
        header = header_of(value, header)
        keyed_by_id = (
            sum(isinstance(item, dict) and is_paper(unwrapped(item)) for item in value.values()) > 1
        )
        for key, inner in value.items():
            if isinstance(inner, dict | list):
                held = list(
                    papers_in(inner, member(where, key), header_under(key, header), depth + 1)
                )
                yield from held or (stray(inner, member(where, key)) if keyed_by_id else ())
    elif isinstance(value, list):
        found = [
            list(papers_in(item, element(where, number), header, depth + 1))
            if isinstance(item, dict | list)
            else []
            for number, item in enumerate(value, 1)
        ]
        if any(found):  # Otherwise this is some other list, and nothing in it is a lost paper.
            for number, (item, entries) in enumerate(zip(value, found, strict=True), 1):
                yield from entries or stray(item, element(where, number))


def stray(value: Any, where: str) -> list[Entry]:
    """The entry for something that stands where a paper should."""
    if not isinstance(value, dict):
        return [] if value == [] else [bad(where, "not a JSON object")]
    for key, inner in value.items():
        if isinstance(inner, list) and plain_name(key) in LIST_KEYS:
            return (
                stray(inner[0], element(member(where, key), 1))
                if inner
                else [bad(where, f"'{key}' is empty")]
            )
    return [Entry(where, unwrapped(value))]


def unwrapped(value: dict[str, Any]) -> dict[str, Any]:
    """OpenReview keeps the paper under `content`, and since version 2 each field under `value`."""
    content = value.get("content")
    if not isinstance(content, dict):
        return value
    inner = {
        key: item.get("value", item) if isinstance(item, dict) else item
        for key, item in content.items()
    }
    return _decision(value) | value | inner


def _decision(note: dict[str, Any]) -> dict[str, Any]:
    """In version 1 only a reply says whether the submission was accepted."""
    details = note["details"] if isinstance(note.get("details"), dict) else {}
    for replies in (details.get("directReplies"), details.get("replies"), note.get("notes")):
        for reply in replies if isinstance(replies, list) else ():
            if (
                isinstance(reply, dict)
                and isinstance(reply.get("content"), dict)
                and "decision" in reply["content"]
            ):
                return {"decision": reply["content"]["decision"]}
    return {}


def _rows_of_columns(fields: dict[str, Any]) -> list[dict[str, Any]]:
    """pandas and Hugging Face write a table column by column: {"title": {"0": ...}} or {"title": [...]}."""
    layout = layout_of(tuple(fields))
    if not layout.title or isinstance(titles := fields[layout.title[0][0]], str):
        return []
    if isinstance(titles, dict) and titles and all(row.isdigit() for row in titles):
        return [
            {key: cells.get(row) for key, cells in fields.items() if isinstance(cells, dict)}
            for row in titles
        ]
    if (
        isinstance(titles, list)
        and len(titles) > 1
        and all(isinstance(cells, list) for cells in fields.values())
    ):
        return [dict(zip(fields, row, strict=True)) for row in zip_longest(*fields.values())]
    return []


def is_paper(fields: Mapping[str, Any]) -> bool:
    if "paperpane" in fields:
        return True
    layout = layout_of(tuple(fields))
    if layout.authors:
        return layout.is_paper
    return layout.is_paper and not any(
        isinstance(inner, list)
        and inner
        and isinstance(inner[0], dict)
        and _holds_papers(key, inner[0])
        for key, inner in fields.items()
    )


def _holds_papers(key: str, first: dict[str, Any]) -> bool:
    first = unwrapped(first)
    return (
        plain_name(key) in LIST_KEYS
        and not first.get("replyto")
        and layout_of(tuple(first)).is_paper
    )


def header_of(wrapper: Mapping[str, Any], outer: VenueHint) -> VenueHint:
    layout = layout_of(tuple(wrapper))
    names = [text_of(value_at(wrapper, place))[:300] for place in layout.venue]
    names += [
        name for key in ("title", "name") if known_venue(name := text_of(wrapper.get(key))[:300])
    ]
    own = edition_of(next(filter(None, names), ""))
    year = next(filter(None, (year_of(value_at(wrapper, place)) for place in layout.year)), None)
    return VenueHint(
        own.venue or outer.venue, year or own.year or outer.year, own.track or outer.track
    )


def header_under(key: str, outer: VenueHint) -> VenueHint:
    """Lists may be keyed by venue or year: {"ICML 2024": [...]}."""
    if len(key) < 40 and known_venue(key):
        return edition_of(key)._replace(year=edition_of(key).year or outer.year)
    return outer


def member(where: str, key: str) -> str:
    return f"{where}, {key[:40]}" if where else key[:40]


def element(where: str, number: int) -> str:
    return member(where, f"record {number}")


def too_deep() -> TooLarge:
    return TooLarge(limits.TOO_DEEP)
