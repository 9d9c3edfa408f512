"""Reads plain words as people refer to a paper: by authors, a year and a venue, in any order."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from index.model import Edition
from index.search.query.editions import editions_by_word, editions_of_year
from index.search.query.names import TERM_PAPERS, Name, NameFinder
from index.search.query.tree import Leaf
from index.search.query.usage import Usage
from index.text.patterns import lazy_pattern
from index.text.terms.analysis import closed_up

MOST_WORDS = 12

_YEAR = lazy_pattern(r"(?P<year>(?:19|20)\d\d)[a-z]?")  # also the 2020b of a citation
_YEAR_BEGUN = lazy_pattern(r"[12]|19\d?|20\d?")
_JOINED_TO_YEAR = lazy_pattern(  # as in a BibTeX key
    r"(?P<before>[^\W\d]+)\W*(?P<year>(?:19|20)\d\d)\W*(?:[a-z]|(?P<after>[^\W\d]{2,}))?\W*"
)
_ET_AL = frozenset({"et", "etal"})
_BETWEEN_NAMES = frozenset({"and", "by"})


class When(NamedTuple):
    """What the words say of where and when the paper appeared."""

    year: Leaf | None
    venue: Leaf | None
    editions: list[Edition]
    is_a_year_off: bool = False  # The editions are those of the years before and after.


class Reference(NamedTuple):
    """One way of reading the words."""

    names: list[Name]
    written_names: list[list[Leaf]]  # each as it was typed
    when: When
    subject: list[Leaf]  # the other words

    @property
    def is_bare_citation(self) -> bool:
        """One name alone asks for a person, and not for a paper."""
        parts = len(self.names) + bool(self.when.year)
        return parts > 1 and not self.subject


class _Sorted(NamedTuple):
    others: list[Leaf]
    year: Leaf | None
    cited: int | None  # the place in `others` of the word before the year or the `et al.`
    has_et_al: bool


class References:
    def __init__(self, names: NameFinder, usage: Usage, editions: list[Edition]) -> None:
        self._names = names
        self._usage = usage
        self._editions = editions
        self._editions_by_word = editions_by_word(editions)

    def readings(self, leaves: Sequence[Leaf]) -> Iterator[Reference]:
        """The likeliest first. The caller takes the first that fits a paper."""
        if len(leaves) > MOST_WORDS or any(leaf.starred for leaf in leaves):
            return
        leaves = [part for leaf in leaves for part in self._split_at_year(leaf)]
        words = _sort_out(leaves)
        by_name = list(self._by_name(words))
        yield from by_name
        # A preprint is cited by the year before its conference, and the other way round.
        for reference in by_name:
            if words.year and not reference.names[0].is_also_a_subject:
                yield reference._replace(when=self._a_year_off(words.year, reference.when.venue))
        if not words.has_et_al and not self._year_belongs_to_subject(leaves, words.year):
            yield from self._by_edition(words)

    def _split_at_year(self, leaf: Leaf) -> list[Leaf]:
        """`ho2020denoising`, but not `WMT2014`, which papers write so."""
        joined = _JOINED_TO_YEAR.fullmatch(leaf.text)
        if not joined or self._is_venue(leaf):
            return [leaf]
        if not joined["after"] and self._usage.papers_with(closed_up(leaf.text)):
            return [leaf]
        return [Leaf(part) for part in joined.groups() if part]

    def _by_name(self, words: _Sorted) -> Iterator[Reference]:
        for when, others, cited in self._whens(words):
            for names in self._names.readings(others, cited, is_et_al=words.has_et_al):
                taken = {place for name in names for place in name.places}
                written = [[others[place] for place in name.places] for name in names]
                subject = [leaf for place, leaf in enumerate(others) if place not in taken]
                if all(closed_up(leaf.text) in _BETWEEN_NAMES for leaf in subject):
                    subject = []
                yield Reference(names, written, when, subject)

    def _by_edition(self, words: _Sorted) -> Iterator[Reference]:
        """`lora iclr 2022`, `lora iclr`. A year alone, or a venue alone, is only a word."""
        has_whole_year = words.year is not None and _YEAR.fullmatch(closed_up(words.year.text))
        for when, others, _ in self._whens(words):
            if when.venue is None:
                is_meant = bool(has_whole_year and others)
            elif when.year or when.venue.text[-1].isdigit():
                is_meant = True
            else:
                is_meant = bool(others) and not self._is_subject(when.venue, words.others)
            if is_meant:
                yield Reference([], [], when, others)

    def _is_subject(self, venue: Leaf, leaves: list[Leaf]) -> bool:
        """`acl anthology`, and `nature inspired` in a library that holds Nature."""
        if self._usage.is_ordinary(closed_up(venue.text)):
            return True
        pairs = [pair for pair in pairwise(leaves) if venue in pair]
        phrases = [f"{first.text} {second.text}" for first, second in pairs]
        return any(self._usage.papers_with_phrase(text) >= TERM_PAPERS for text in phrases)

    def _whens(self, words: _Sorted) -> Iterator[tuple[When, list[Leaf], int | None]]:
        """With the words that are left, and the cited one's place among those."""
        for place, leaf in enumerate(words.others):
            if self._is_venue(leaf):
                others = words.others[:place] + words.others[place + 1 :]
                cited = words.cited
                if cited is not None and place <= cited:
                    cited -= 1
                yield self._when(words.year, leaf), others, cited
                break
        yield self._when(words.year, None), words.others, words.cited

    def _is_venue(self, leaf: Leaf) -> bool:
        return closed_up(leaf.text) in self._editions_by_word

    def _of_venue(self, venue: Leaf | None) -> list[Edition]:
        return self._editions_by_word[closed_up(venue.text)] if venue else self._editions

    def _when(self, year: Leaf | None, venue: Leaf | None) -> When:
        editions = self._of_venue(venue)
        if year:
            editions = editions_of_year(year_digits(year), editions)
        return When(year, venue, editions)

    def _a_year_off(self, year: Leaf, venue: Leaf | None) -> When:
        meant = int(year_digits(year))
        near = [each for each in self._of_venue(venue) if each.year in (meant - 1, meant + 1)]
        return When(year, venue, near, is_a_year_off=True)

    def _year_belongs_to_subject(self, leaves: list[Leaf], year: Leaf | None) -> bool:
        """`imagenet 2012`, and `2000 classes`."""
        if year is None:
            return False
        place = leaves.index(year)
        pair = leaves[place - 1 : place + 1] if place else leaves[:2]
        if len(pair) < 2 or any(map(self._is_venue, pair)):
            return False
        return self._usage.papers_with_phrase(f"{pair[0].text} {pair[1].text}") > 0


def _sort_out(leaves: list[Leaf]) -> _Sorted:
    others: list[Leaf] = []
    year = None
    cited = None
    has_et_al = False
    for leaf in leaves:
        word = closed_up(leaf.text)
        is_al = word == "al" or (word == "a" and leaf.unfinished)
        is_et_al = has_et_al if is_al else bool(others) and word in _ET_AL
        is_year = year is None and _is_year(leaf, after_a_word=bool(others))
        if not (is_et_al or is_year):
            others.append(leaf)
            continue
        if cited is None and others:
            cited = len(others) - 1
        if is_year:
            year = leaf
        else:
            has_et_al = True
    return _Sorted(others, year, cited, has_et_al)


def _is_year(leaf: Leaf, *, after_a_word: bool) -> bool:
    if _YEAR.fullmatch(closed_up(leaf.text)):
        return True
    return after_a_word and leaf.unfinished and _YEAR_BEGUN.fullmatch(leaf.text) is not None


def year_digits(year: Leaf) -> str:
    return closed_up(year.text)[:4]
