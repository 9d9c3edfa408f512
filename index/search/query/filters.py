"""The fields that narrow a search without ranking. A half-typed value is all that it may become."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import PurePath

import numpy as np
from whoosh import query as q

from index.errors import Problem
from index.indexing.contents.manifest import IndexedFile
from index.indexing.contents.numbers import Number, numbers
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import AREA, HAS, PART, TRACK, part_prefix
from index.model import Marks
from index.search.query.addressed import is_paper_id
from index.search.query.editions import edition_queries, editions_of_venue, editions_of_year
from index.search.query.tree import Leaf, Node, QueryField, wanted_leaves
from index.store.arrayfile import Array
from index.store.evaluator import MaskQuery
from index.text.cleaning import clean_tag
from index.text.patterns import lazy_pattern
from index.text.safe import single_spaced
from index.text.terms.analysis import closed_up, fold, words

MarkTest = Callable[[Marks], bool]

_STATES: dict[str, MarkTest] = {
    "kept": lambda marks: marks.decision == "keep",
    "maybe": lambda marks: marks.decision == "maybe",
    "skipped": lambda marks: marks.decision == "skip",
    "marked": lambda marks: bool(marks.decision or marks.note or marks.tags),
    "read": lambda marks: marks.read or marks.decision is not None,
}
_UNREAD = "unread"
_NEW = "new"
_MARKED_STATES = ("kept", "maybe", "skipped", "marked")
IS_VALUES = (*_STATES, _UNREAD, _NEW)

_HAS_IN_INDEX = ("code", "pdf", "link", "title", "abstract", "session")
_HAS_IN_MARKS: dict[str, MarkTest] = {
    "note": lambda marks: bool(marks.note),
    "tag": lambda marks: bool(marks.tags),
}
HAS_VALUES = (*_HAS_IN_INDEX, *_HAS_IN_MARKS)

CLOSE_FIELD_NAME = 0.7  # as difflib measures it

_SYNONYMS = {"keep": "kept", "notes": "note", "tags": "tag", "links": "link"}

_NUMBER = r"(?: [0-9]{1,9} (?: \. [0-9]{1,9} )? )"
_COMPARISON = lazy_pattern(
    rf"(?P<sign> [<>]=? | = )? (?P<number> {_NUMBER} )? \.? (?P<plus> \+ )?", re.VERBOSE
)
_SPAN = lazy_pattern(
    rf"(?P<first> {_NUMBER} )? (?: \.{{2,3}} | [-–] ) (?P<last> {_NUMBER} )?", re.VERBOSE
)
_THOUSANDS = lazy_pattern(r"(?<=[0-9]),(?=[0-9]{3})")
_COMPARE = {">": np.greater, ">=": np.greater_equal, "<": np.less, "<=": np.less_equal}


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
    return single_spaced(fold(text))


def _holds_words(name: str, typed: str) -> bool:
    """Whether each typed word starts one of the name's."""
    own = words(name)
    return all(any(word.startswith(start) for word in own) for start in words(typed))


def _in_range(typed: str, values: Array) -> Array | None:
    """(values,): whether `>=7`, `6..8` or `7` means each. None where it is no such range."""
    typed = _THOUSANDS.sub("", typed.strip()).replace("≥", ">=").replace("≤", "<=")
    if span := _SPAN.fullmatch(typed):
        least, most = sorted([float(span["first"] or 0), float(span["last"] or "inf")])
        return (values >= least) & (values <= most)
    found = _COMPARISON.fullmatch(typed)
    if not found:
        return None
    if not found["number"]:  # It is still being typed.
        return ~np.isnan(values)
    number = float(found["number"])
    sign = ">=" if found["plus"] else found["sign"]
    if sign in _COMPARE:
        mask: Array = _COMPARE[sign](values, number)
        return mask
    # One number stands for all that are written with its digits first: 7 for 7.25, too.
    _, _, decimals = found["number"].partition(".")
    return (values >= number) & (values < round(number + 10.0 ** -len(decimals), 9))


class Filters:
    def __init__(self, papers: Papers, marks: Mapping[str, Marks]) -> None:
        self._papers = papers
        self._marks = marks

    def options(self, leaf: Leaf) -> tuple[list[q.Query], str]:
        """A query for each value that the leaf may mean, and the hint to give if there is none."""
        papers = self._papers
        typed = leaf.text
        match leaf.field:
            case QueryField.VENUE:
                editions = editions_of_venue(typed, papers.facets.editions)
                hint = "no such edition" if typed[-2:].isdigit() else "no such venue"
                return edition_queries(editions), hint
            case QueryField.YEAR:
                editions = editions_of_year(typed, papers.facets.editions)
                return edition_queries(editions), "no such year"
            case QueryField.TRACK:
                tracks = _names_meant(typed, papers.facets.tracks)
                return [q.Term(TRACK, track) for track in tracks], "no such track"
            case QueryField.AREA:
                areas = [area for area in papers.snapshot.terms(AREA) if _holds_words(area, typed)]
                return [q.Term(AREA, area) for area in areas], "no such area"
            case QueryField.SOURCE:
                files = files_meant(leaf, papers)
                return [q.Prefix(PART, part_prefix(file.number)) for file in files], "no such file"
            case QueryField.SCORE:
                return self._number(typed, "score", example=">=7 or 6..8")
            case QueryField.CITATIONS:
                return self._number(typed, "citations", example=">100 or 10..50")
            case QueryField.HAS:
                names = _keywords_meant(leaf, HAS_VALUES)
                return list(map(self._has, names)), "try " + ", ".join(HAS_VALUES)
            case QueryField.IS:
                names = _keywords_meant(leaf, IS_VALUES)
                return list(map(self._is, names)), "try " + ", ".join(IS_VALUES)
            case QueryField.TAG:
                tags = self._tags_meant(leaf)
                tagged = self._marked(lambda marks: not tags.isdisjoint(marks.tags))
                return [tagged] if tags else [], "no such tag"
            case QueryField.NOTE:
                wanted = _one_line(typed)
                return [self._marked(lambda marks: wanted in _one_line(marks.note))], ""
            case QueryField.ID:
                docs = papers.starting_with(typed.lower())
                found = MaskQuery.of(docs, papers.snapshot.size)
                return [found] if len(docs) else [], "no such paper"
        raise NotImplementedError(leaf.field)

    def of_one_edition(self, nodes: list[Node]) -> list[q.Query]:
        """For nodes that must all hold. `venue:icml year:2025` is not met by a 2025 preprint."""
        leaves = [node for node in nodes if isinstance(node, Leaf)]
        venues = [leaf.text for leaf in leaves if leaf.field is QueryField.VENUE]
        years = [leaf.text for leaf in leaves if leaf.field is QueryField.YEAR]
        if not venues or not years:
            return []
        known = self._papers.facets.editions
        editions = [edition for venue in venues for edition in editions_of_venue(venue, known)]
        for year in years:
            editions = editions_of_year(year, editions)
        return [q.ConstantScoreQuery(q.Or(edition_queries(editions)))]

    def _number(self, typed: str, name: Number, example: str) -> tuple[list[q.Query], str]:
        values = numbers(self._papers.snapshot, name)
        mask = _in_range(typed, values)
        if mask is None:
            return [], f"try {example}"
        if np.isnan(values).all():
            return [], f"no source gives {'scores' if name == 'score' else name}"
        return [MaskQuery(mask)], ""

    def _has(self, name: str) -> q.Query:
        return self._marked(_HAS_IN_MARKS[name]) if name in _HAS_IN_MARKS else q.Term(HAS, name)

    def _is(self, name: str) -> MaskQuery:
        if name == _NEW:
            return MaskQuery(self._papers.new)
        if name == _UNREAD:
            return MaskQuery(~self._is("read").mask)
        return self._marked(_STATES[name])

    def _tags_meant(self, leaf: Leaf) -> set[str]:
        try:
            typed = clean_tag(leaf.text).casefold()
        except Problem:
            return set()
        tags = {tag for marks in self._marks.values() for tag in marks.tags}
        if leaf.starred or (leaf.unfinished and typed not in tags):
            return {tag for tag in tags if tag.casefold().startswith(typed)}
        return {tag for tag in tags if tag.casefold() == typed}

    def _marked(self, test: MarkTest) -> MaskQuery:
        ids = [id for id, marks in self._marks.items() if test(marks)]
        return MaskQuery(self._papers.marked_with(ids))
