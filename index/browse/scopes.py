"""A scope written as a query. That is how it is searched, saved with a search, and stored."""

import re
from collections.abc import Collection

from index.model import FOR_YOU, NEW, Decision, Edition, Scope
from index.search.query.syntax import quote

_STATES: dict[Decision, str] = {"keep": "kept", "maybe": "maybe", "skip": "skipped"}
_DECISIONS = {state: decision for decision, state in _STATES.items()}
_FIXED = {NEW: "is:new ", FOR_YOU: "-is:kept -is:maybe -is:skipped "}
_FILTER = re.compile(r'(?P<field>[a-z]+):(?P<value>"[^"]*"|\S+)')
_FILTER_ON_MARKS = re.compile("(?:is|tag|note|has):", re.IGNORECASE)


def scope_query(scope: Scope) -> str:
    if scope in _FIXED:
        return _FIXED[scope]
    if scope.saved_query is not None:
        return f"({scope.saved_query})"
    if scope.decision:
        return f"is:{_STATES[scope.decision]}"
    filters = {"tag": scope.tag, "venue": scope.venue}
    if scope.edition:
        filters["year"] = str(scope.edition.year or "none")
    filters["track"] = scope.track
    # The closing space keeps the last value from being taken as half typed.
    return "".join(f"{field}:{quote(value)} " for field, value in filters.items() if value)


def scope_from_query(query: str) -> Scope:
    """The inverse of `scope_query`, but for quotation marks in a name: see `as_listed`."""
    for scope, its_query in _FIXED.items():
        if query == its_query:
            return scope
    if query.startswith("("):
        return Scope(saved_query=query[1:-1])
    values = {found["field"]: found["value"].strip('"') for found in _FILTER.finditer(query)}
    venue = values.get("venue")
    year = values.get("year")
    edition = None
    if venue and year:
        edition = Edition(venue, int(year) if year.isdecimal() else None)
    return Scope(
        venue=venue,
        edition=edition,
        track=values.get("track"),
        decision=_DECISIONS.get(values.get("is", "")),
        tag=values.get("tag"),
    )


def may_filter_by_marks(query: str) -> bool:
    return _FILTER_ON_MARKS.search(query) is not None


def may_depend_on_marks(scope: Scope) -> bool:
    if scope.saved_query:
        return may_filter_by_marks(scope.saved_query)
    return bool(scope.decision or scope.tag or scope.is_for_you)


def as_listed(scope: Scope, editions: Collection[Edition]) -> Scope:
    """Gives a stored scope's venue back the quotation marks that a query cannot hold."""
    if scope.venue is None:
        return scope
    venues = {edition.venue for edition in editions}
    if scope.venue in venues:
        return scope
    for venue in venues:
        if quote(venue) == quote(scope.venue):
            edition = Edition(venue, scope.edition.year) if scope.edition else None
            return scope._replace(venue=venue, edition=edition)
    return scope
