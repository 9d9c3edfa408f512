"""The fields that narrow a search without ranking. A half-typed value is all that it may become."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import PurePath

import numpy as np
from whoosh import query as q

from index.errors import Problem
from index.indexing.contents.facets import edition_term
from index.indexing.contents.manifest import IndexedFile
from index.indexing.contents.numbers import Number, numbers
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import (
    AREA,
    EDITION,
    HAS,
    OTHER_EDITION,
    PART,
    TRACK,
    part_prefix,
)
from index.model import Edition, Marks
from index.search.query.addressed import is_paper_id
from index.search.query.editions import editions_of_venue, editions_of_year
from index.search.query.ranges import in_range
from index.search.query.tree import Leaf, Node, QueryField, wanted_leaves
from index.store.arrayfile import Array
from index.store.evaluate.evaluator import MaskQuery
from index.text.cleaning import clean_tag
from index.text.terms.analysis import closed_up, fold, words

MarkTest = Callable[[Marks], bool]

STATES: dict[str, MarkTest] = {
    "kept": lambda marks: marks.decision == "keep",
    "maybe": lambda marks: marks.decision == "maybe",
    "skipped": lambda marks: marks.decision == "skip",
    "marked": lambda marks: bool(marks.decision or marks.note or marks.tags),
    "read": lambda marks: marks.read or marks.decision is not None,
}
_UNREAD = "unread"
_NEW = "new"
_MARKED_STATES = ("kept", "maybe", "skipped", "marked")
IS_VALUES = (*STATES, _UNREAD, _NEW)

_HAS_IN_INDEX = ("code", "pdf", "link", "title", "abstract", "session")
_HAS_IN_MARKS: dict[str, MarkTest] = {
    "note": lambda marks: bool(marks.note),
    "tag": lambda marks: bool(marks.tags),
}
HAS_VALUES = (*_HAS_IN_INDEX, *_HAS_IN_MARKS)

CLOSE_FIELD_NAME = 0.7  # as difflib measures it

_SYNONYMS = {"keep": "kept", "notes": "note", "tags": "tag", "links": "link"}


def asks_for_marks(tree: Node | None) -> bool:
    """Whether it asks for marked papers, which are then shown even if their source is gone."""
    return any(map(_asks_for_marks, wanted_leaves(tree)))


def asks_for_new(tree: Node | None) -> bool:
    leaves = [leaf for leaf in wanted_leaves(tree) if leaf.field is QueryField.IS]
    return any(_keywords_meant(leaf, [_NEW]) for leaf in leaves)


def _asks_for_marks(leaf: Leaf) -> bool:
    match leaf.field:
        case QueryField.TAG | QueryField.NOTE | QueryField.ID:
            return True
        case QueryField.IS:
            return bool(_keywords_meant(leaf, _MARKED_STATES))
        case QueryField.HAS:
            return bool(_keywords_meant(leaf, _HAS_IN_MARKS))
    return is_paper_id(leaf)


def files_meant(leaf: Leaf, papers: Papers) -> list[IndexedFile]:
    """By a file's name or any part of it; with a slash, by any part of its path."""
    typed = leaf.text.casefold()
    named = [
        (file, (file.path if "/" in typed else PurePath(file.path).name).casefold())
        for file in papers.manifest.files
    ]
    equal = [file for file, name in named if name == typed]
    return equal or [file for file, name in named if typed in name]


def no_such_field(name: str) -> str:
    """The note for `stars:>6`."""
    from difflib import get_close_matches  # Seldom needed.

    fields = list(map(str, QueryField))
    if close := get_close_matches(name.lower(), fields, n=1, cutoff=CLOSE_FIELD_NAME):
        return f"{name}: no such field; did you mean {close[0]}:?"
    return f"{name}: no such field; try {' '.join(fields)}"


def _names_meant(typed: str, names: Iterable[str]) -> list[str]:
    """Those equal to what was typed or, failing that, those that start with it."""
    wanted = closed_up(typed)
    starting = [name for name in names if closed_up(name).startswith(wanted)]
    equal = [name for name in starting if closed_up(name) == wanted]
    return equal or starting


def _keywords_meant(leaf: Leaf, keywords: Iterable[str]) -> list[str]:
    typed = _SYNONYMS.get(leaf.text.lower(), leaf.text)
    return _names_meant(typed, keywords)


def _one_line(text: str) -> str:
    return " ".join(fold(text).split())


def edition_queries(editions: list[Edition]) -> list[q.Query]:
    terms = list(map(edition_term, editions))
    return [q.Term(field, term) for field in (EDITION, OTHER_EDITION) for term in terms]


def _holds_words(name: str, typed: str) -> bool:
    """Whether each typed word starts one of the name's."""
    own = words(name)
    return all(any(word.startswith(start) for word in own) for start in words(typed))


class Filters:
    def __init__(self, papers: Papers, marks: Mapping[str, Marks]) -> None:
        self._papers = papers
        self._marks = marks

    def query(self, leaf: Leaf) -> tuple[q.Query, str | None]:
        """What the leaf matches, and a note if its value means nothing here."""
        options, hint = self._options(leaf)
        query = q.ConstantScoreQuery(q.Or(options))
        if options:
            return query, None
        return query, f"{leaf.field}:{leaf.text}: {hint}"

    def of_one_edition(self, leaves: Sequence[Leaf]) -> q.Query | None:
        """For filters that must all hold. `venue:icml year:2025` is not met by a 2025 preprint."""
        venues = [leaf for leaf in leaves if leaf.field is QueryField.VENUE]
        years = [leaf for leaf in leaves if leaf.field is QueryField.YEAR]
        if not venues or not years:
            return None
        known = self._papers.facets.editions
        editions = [each for leaf in venues for each in editions_of_venue(leaf.text, known)]
        for leaf in years:
            dated = editions_of_year(leaf.text.strip(), known)
            editions = [edition for edition in editions if edition in dated]
        return q.ConstantScoreQuery(q.Or(edition_queries(editions)))

    def _options(self, leaf: Leaf) -> tuple[list[q.Query], str]:
        """A query for each value that the leaf may mean, and the hint to give if there is none."""
        match leaf.field:
            case QueryField.VENUE:
                has_year = leaf.text[-2:].isdigit()
                return self._venue(leaf), "no such edition" if has_year else "no such venue"
            case QueryField.YEAR:
                return self._year(leaf), "no such year"
            case QueryField.TRACK:
                return self._track(leaf), "no such track"
            case QueryField.AREA:
                return self._area(leaf), "no such area"
            case QueryField.SOURCE:
                return self._source(leaf), "no such file"
            case QueryField.SCORE:
                return self._number(leaf, "score", example=">=7 or 6..8")
            case QueryField.CITATIONS:
                return self._number(leaf, "citations", example=">100 or 10..50")
            case QueryField.HAS:
                return self._has(leaf), "try " + ", ".join(HAS_VALUES)
            case QueryField.IS:
                return self._is(leaf), "try " + ", ".join(IS_VALUES)
            case QueryField.TAG:
                return self._tag(leaf), "no such tag"
            case QueryField.NOTE:
                return self._note(leaf), ""
            case QueryField.ID:
                return self._id(leaf), "no such paper"
        raise NotImplementedError(leaf.field)

    def _venue(self, leaf: Leaf) -> list[q.Query]:
        editions = self._papers.facets.editions
        return edition_queries(editions_of_venue(leaf.text, editions))

    def _year(self, leaf: Leaf) -> list[q.Query]:
        editions = self._papers.facets.editions
        return edition_queries(editions_of_year(leaf.text.strip(), editions))

    def _track(self, leaf: Leaf) -> list[q.Query]:
        tracks = _names_meant(leaf.text, self._papers.facets.tracks)
        return [q.Term(TRACK, track) for track in tracks]

    def _area(self, leaf: Leaf) -> list[q.Query]:
        areas = self._papers.snapshot.terms(AREA)
        return [q.Term(AREA, area) for area in areas if _holds_words(area, leaf.text)]

    def _source(self, leaf: Leaf) -> list[q.Query]:
        files = files_meant(leaf, self._papers)
        return [q.Prefix(PART, part_prefix(file.number)) for file in files]

    def _number(self, leaf: Leaf, name: Number, example: str) -> tuple[list[q.Query], str]:
        values = numbers(self._papers.snapshot, name)
        mask = in_range(leaf.text, values)
        if mask is None:
            return [], f"try {example}"
        if np.isnan(values).all():
            return [], f"no source gives {'scores' if name == 'score' else name}"
        return [MaskQuery(mask)], ""

    def _has(self, leaf: Leaf) -> list[q.Query]:
        options = []
        for name in _keywords_meant(leaf, _HAS_IN_INDEX):
            options.append(q.Term(HAS, name))
        for name in _keywords_meant(leaf, _HAS_IN_MARKS):
            mask = self._marked(_HAS_IN_MARKS[name])
            options.append(MaskQuery(mask))
        return options

    def _is(self, leaf: Leaf) -> list[q.Query]:
        names = _keywords_meant(leaf, IS_VALUES)
        return [MaskQuery(self._in_state(name)) for name in names]

    def _in_state(self, name: str) -> Array:
        if name == _NEW:
            return self._papers.new
        if name == _UNREAD:
            return ~self._in_state("read")
        return self._marked(STATES[name])

    def _tag(self, leaf: Leaf) -> list[q.Query]:
        tags = self._tags_meant(leaf)
        if not tags:
            return []
        mask = self._marked(lambda marks: not tags.isdisjoint(marks.tags))
        return [MaskQuery(mask)]

    def _tags_meant(self, leaf: Leaf) -> set[str]:
        try:
            typed = clean_tag(leaf.text).casefold()
        except Problem:
            return set()
        tags: set[str] = set()
        for marks in self._marks.values():
            tags.update(marks.tags)
        if leaf.starred or (leaf.unfinished and typed not in tags):
            return {tag for tag in tags if tag.casefold().startswith(typed)}
        return {tag for tag in tags if tag.casefold() == typed}

    def _note(self, leaf: Leaf) -> list[q.Query]:
        wanted = _one_line(leaf.text)
        mask = self._marked(lambda marks: wanted in _one_line(marks.note))
        return [MaskQuery(mask)]

    def _id(self, leaf: Leaf) -> list[q.Query]:
        docs = self._papers.starting_with(leaf.text.lower())
        if not len(docs):
            return []
        return [MaskQuery.of(docs, self._papers.snapshot.size)]

    def _marked(self, test: MarkTest) -> Array:
        """(documents,): those whose marks pass the test."""
        ids = [id for id, marks in self._marks.items() if test(marks)]
        return self._papers.marked_with(ids)
