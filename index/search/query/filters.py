"""The fields that narrow a search without ranking it. A half-typed value matches whatever it could become."""

import re
from collections.abc import Callable, Iterable, Mapping

from whoosh import query as q

from index.errors import Problem
from index.marks.cleaning import clean_tag
from index.model import Edition, Marks
from index.search.analysis import fold, words
from index.search.evaluate import Among
from index.search.facets import edition_term
from index.search.papers import Papers
from index.search.query.syntax import Leaf
from index.search.schema import EDITION, HAS, TRACK

MarkTest = Callable[[Marks], bool]

STATES: dict[str, MarkTest] = {
    "kept": lambda marks: marks.decision == "keep",
    "maybe": lambda marks: marks.decision == "maybe",
    "skipped": lambda marks: marks.decision == "skip",
    "marked": lambda marks: bool(marks.decision or marks.note or marks.tags),
    "read": lambda marks: marks.read or marks.decision is not None,
}
UNREAD = "unread"
STATE_NAMES = (*STATES, UNREAD)
POSSESSIONS = ("code", "link", "title", "abstract")
MARKED_POSSESSIONS: dict[str, MarkTest] = {
    "note": lambda marks: bool(marks.note),
    "tag": lambda marks: bool(marks.tags),
}
_SPELLINGS = {"keep": "kept", "notes": "note", "tags": "tag", "links": "link"}


def _closed(text: str) -> str:
    return "".join(words(text))


def _chosen(typed: str, names: Iterable[str], key: Callable[[str], str] = _closed) -> list[str]:
    """The names equal to what was typed or, failing that, those that start with it."""
    keys, wanted = {name: key(name) for name in names}, key(typed)
    return [name for name in keys if keys[name] == wanted] or [
        name for name in keys if keys[name].startswith(wanted)
    ]


def _states(leaf: Leaf, names: Iterable[str]) -> list[str]:
    return _chosen(_SPELLINGS.get(leaf.text.lower(), leaf.text), names)


def asks_for_marks(leaf: Leaf) -> bool:
    """Whether the leaf asks for papers the user marked, which are then shown even if their source is gone."""
    if leaf.field == "is":
        return bool(_states(leaf, ("kept", "maybe", "skipped", "marked")))
    return leaf.field in ("tag", "note", "id") or (
        leaf.field == "has" and bool(_states(leaf, MARKED_POSSESSIONS))
    )


def _year_test(typed: str) -> Callable[[int | None], bool]:
    if typed.lower() == "none":
        return lambda year: year is None
    if span := re.fullmatch(r"([0-9]{0,4})(?:\.{1,3}|[-–])([0-9]{0,4})", typed):
        first, last = _full_year(span[1], "0"), _full_year(span[2], "9")
        if first > last:
            first, last = last, first
        return lambda year: year is not None and first <= year <= last
    return lambda year: (
        year is not None
        and (str(year).startswith(typed) or (len(typed) == 2 and f"20{typed}" == str(year)))
    )


def _full_year(typed: str, padding: str) -> int:
    return int(
        f"20{typed}" if len(typed) == 2 and typed not in ("19", "20") else typed.ljust(4, padding)
    )


class Filters:
    def __init__(self, papers: Papers, marks: Mapping[str, Marks]) -> None:
        self._papers = papers
        self._facets = papers.facets
        self._marks = marks

    def query(self, leaf: Leaf) -> tuple[q.Query, str | None]:
        """What the leaf matches, and a note if its value means nothing here."""
        match leaf.field:
            case "venue":
                options, hint = self._editions(self._named(leaf.text)), "no such venue"
            case "year":
                test = _year_test(leaf.text.strip())
                options, hint = (
                    self._editions(e for e in self._facets.editions if test(e.year)),
                    "no such year",
                )
            case "track":
                options = [
                    q.Term(TRACK, track) for track in _chosen(leaf.text, self._facets.tracks)
                ]
                hint = "no such track"
            case "has":
                options = [q.Term(HAS, name) for name in _states(leaf, POSSESSIONS)]
                options += [
                    self._marked(MARKED_POSSESSIONS[name])
                    for name in _states(leaf, MARKED_POSSESSIONS)
                ]
                hint = f"try {', '.join((*POSSESSIONS, *MARKED_POSSESSIONS))}"
            case "is":
                options, hint = (
                    list(map(self._state, _states(leaf, STATE_NAMES))),
                    f"try {', '.join(STATE_NAMES)}",
                )
            case "tag":
                options, hint = self._tagged(leaf), "no such tag"
            case "id":
                ids = self._papers.ids(self._papers.starting_with(leaf.text.lower()))
                options, hint = [Among(self._papers.mask_of(ids))] * bool(ids), "no such paper"
            case _:
                wanted = " ".join(fold(leaf.text).split())
                options, hint = (
                    [self._marked(lambda m: wanted in " ".join(fold(m.note).split()))],
                    "",
                )
        return q.ConstantScoreQuery(
            q.Or(options)
        ), None if options else f"{leaf.field}:{leaf.text}: {hint}"

    def _editions(self, editions: Iterable[Edition]) -> list[q.Query]:
        return [q.Term(EDITION, edition_term(edition)) for edition in editions]

    def _named(self, typed: str) -> list[Edition]:
        editions, wanted = self._facets.editions, _closed(typed)
        for fits in (
            lambda edition: edition.venue == typed,
            lambda edition: _closed(edition.venue) == wanted,
            lambda edition: _closed(edition.label).startswith(wanted),
            lambda edition: (
                edition.year and wanted == f"{_closed(edition.venue)}{edition.year % 100:02}"
            ),
            lambda edition: f" {' '.join(words(typed))}" in f" {' '.join(words(edition.label))}",
        ):
            if found := list(filter(fits, editions)):
                return found
        from index.sources.normalize.venues import (
            edition_of,  # Slow to import, and seldom needed: `venue:nips`.
        )

        alias = edition_of(typed)
        return [e for e in editions if e.venue == alias.venue and alias.year in (None, e.year)]

    def _marked(self, test: MarkTest) -> Among:
        return Among(self._papers.mask_of([id for id, marks in self._marks.items() if test(marks)]))

    def _state(self, name: str) -> Among:
        return (
            Among(~self._marked(STATES["read"]).mask)
            if name == UNREAD
            else self._marked(STATES[name])
        )

    def _tagged(self, leaf: Leaf) -> list[q.Query]:
        tags = {tag for marks in self._marks.values() for tag in marks.tags}
        try:
            typed = clean_tag(leaf.text).casefold()
        except Problem:
            return []
        growing = leaf.starred or (leaf.unfinished and typed not in tags)
        chosen = {
            tag
            for tag in tags
            if (tag.casefold().startswith(typed) if growing else tag.casefold() == typed)
        }
        return [self._marked(lambda marks: not chosen.isdisjoint(marks.tags))] if chosen else []
