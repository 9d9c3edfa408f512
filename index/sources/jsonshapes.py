"""Finds the papers in a parsed JSON value, however they are wrapped."""

from collections.abc import Iterator, Mapping
from typing import Any

from index.sources import limits
from index.sources.entry import Edition, Entry, bad
from index.sources.fields import layout_of, plain_name, value_at
from index.sources.textfile import TooLarge
from index.sources.values import text_of, year_of
from index.sources.venues import edition_of, known_venue

# Under these keys lie papers even when the object around them has a title of its own.
LIST_KEYS = frozenset(
    "papers results data notes items submissions entries records publications articles works abstracts posters".split()
)


def papers_in(value: Any, where: str, header: Edition, depth: int = 0) -> Iterator[Entry]:
    """A paper's own members are not searched: they hold its reviews, revisions and references."""
    if depth > limits.DEPTH:
        raise too_deep()
    if isinstance(value, dict):
        fields = unwrapped(value)
        if is_paper(fields):
            reply = fields.get("replyto") and "forum" in fields
            yield bad(where, "a review or comment, not a paper") if reply else Entry(where, fields, header)
            return
        header = header_of(value, header)
        for key, inner in value.items():
            if isinstance(inner, dict | list):
                yield from papers_in(inner, member(where, key), header_under(key, header), depth + 1)
    elif isinstance(value, list):
        found = [
            list(papers_in(item, element(where, number), header, depth + 1)) if isinstance(item, dict | list) else []
            for number, item in enumerate(value, 1)
        ]
        if any(found):  # Otherwise this is some other list, and nothing in it is a lost paper.
            for number, (item, entries) in enumerate(zip(value, found, strict=True), 1):
                yield from entries or stray(item, element(where, number))


def stray(value: Any, where: str) -> list[Entry]:
    """The entry for something that stands where a paper should. An empty page of results is not one."""
    if not isinstance(value, dict):
        return [] if value == [] else [bad(where, "not a JSON object")]
    if any(inner == [] and plain_name(key) in LIST_KEYS for key, inner in value.items()):
        return [Entry(where, {}, fault="an empty list of papers")]
    return [Entry(where, unwrapped(value))]


def unwrapped(value: dict[str, Any]) -> dict[str, Any]:
    """OpenReview keeps the paper under `content`, and since version 2 each field under `value`."""
    content = value.get("content")
    if not isinstance(content, dict):
        return value
    return value | {key: item.get("value", item) if isinstance(item, dict) else item for key, item in content.items()}


def is_paper(fields: Mapping[str, Any]) -> bool:
    if "paperpane" in fields:
        return True
    layout = layout_of(tuple(fields))
    if layout.authors:
        return layout.is_paper
    return layout.is_paper and not any(
        isinstance(inner, list) and inner and isinstance(inner[0], dict) and _holds_papers(key, inner[0])
        for key, inner in fields.items()
    )


def _holds_papers(key: str, first: dict[str, Any]) -> bool:
    first = unwrapped(first)
    return plain_name(key) in LIST_KEYS and not first.get("replyto") and layout_of(tuple(first)).is_paper


def header_of(wrapper: Mapping[str, Any], outer: Edition) -> Edition:
    layout = layout_of(tuple(wrapper))
    names = [text_of(value_at(wrapper, place))[:300] for place in layout.venue]
    names += [name for key in ("title", "name") if known_venue(name := text_of(wrapper.get(key))[:300])]
    own = edition_of(next(filter(None, names), ""))
    year = next(filter(None, (year_of(value_at(wrapper, place)) for place in layout.year)), None)
    return Edition(own.venue or outer.venue, year or own.year or outer.year, own.track or outer.track)


def header_under(key: str, outer: Edition) -> Edition:
    """Lists may be keyed by venue or year: {"ICML 2024": [...]}."""
    if len(key) < 40 and known_venue(key):
        return edition_of(key)._replace(year=edition_of(key).year or outer.year)
    return outer


def member(where: str, key: str) -> str:
    return f"{where}, {key[:40]}" if where else key[:40]


def element(where: str, number: int) -> str:
    return member(where, f"record {number}")


def too_deep() -> TooLarge:
    return TooLarge(f"nested deeper than the limit of {limits.DEPTH} levels")
