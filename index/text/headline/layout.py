"""Pairs each subject with each clause, and finds the line whose start tells most.

A line's score is the number of title words that it is expected to hold, less its costs.
"""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from index.text.headline.capitals import as_within_sentence
from index.text.headline.clause import Clause
from index.text.headline.endings import Ending, Pause
from index.text.headline.picker.abstract import Abstract
from index.text.headline.picker.pick import Phrase
from index.text.headline.tokens import Token, stems_in
from index.text.headline.word_kinds import GENERIC_NOUNS

MAX_LENGTH = 160
_DASH = " — "
_MOST_SUBJECTS = 10
_LEAST_SHARE_OF_BEST = 0.35  # A phrase that is worth less is beside the subject.
_FEWEST_CLAUSE_STEMS = 3

# A word is worth more the sooner it ends. At 80 columns a list shows 43 characters.
_NARROW_LIST = 43
_WIDE_LIST = 60
_WORTH_IN_NARROW_LIST = 1.45
_WORTH_IN_WIDE_LIST = 1.0
_WORTH_BEYOND = 0.22
# The first sentence names the field, which a list of many papers needs more than a title does.
_WORTH_OF_OPENING_WORD = 1.2

_COST_OF_LATE_SUBJECT = 0.25  # for one that the abstract does not open with
_COST_OF_NO_CLAUSE = 1.2
_COST_OF_PAUSE = {Pause.FULL: 0.0, Pause.LIGHT: 0.1, Pause.FAINT: 0.2, Pause.BEFORE_OF: 0.25}
_COST_OF_GENERIC_END = 0.4
_COST_OF_THINNESS = 0.02  # for each character that a wide list has to spare
_COST_OF_BARENESS = 0.08  # and for each that even a narrow one has
# A clause stops this many characters early to stop at a clearer pause.
_PAUSE_IN_CHARACTERS = {Pause.FULL: 0, Pause.LIGHT: 45, Pause.FAINT: 70, Pause.BEFORE_OF: 70}


class _Line(NamedTuple):
    score: float
    text: str


class _Word(NamedTuple):
    """A token, or a part of a hyphenated one."""

    start: int  # of its token
    end: float
    stem: str
    chance: float


class Layout:
    def __init__(self, abstract: Abstract, chances: Mapping[str, float], start: int) -> None:
        """`start` is the column after the name."""
        self._abstract = abstract
        self._chances = dict(chances)
        for stem in stems_in(abstract.sentences[0]) & chances.keys():
            self._chances[stem] *= _WORTH_OF_OPENING_WORD
        self._start = start
        self._acronyms = [
            (stems_in(acronym), stems_in(long_form))
            for acronym, long_form in abstract.long_forms.items()
        ]

    def best(self, phrases: list[Phrase], clauses: list[Clause]) -> str | None:
        worded = [(clause, self._words(clause.tokens)) for clause in clauses if clause.endings]
        lines = [_clause_line(*each, self._start, said=set()) for each in worded]
        for subject in phrases[:_MOST_SUBJECTS]:
            if subject.worth >= _LEAST_SHARE_OF_BEST * phrases[0].worth:
                lines += self._lines_about(subject, worded)
        best = max(filter(None, lines), default=None)
        return best.text if best else None

    def _lines_about(
        self, subject: Phrase, worded: list[tuple[Clause, list[_Word]]]
    ) -> Iterator[_Line]:
        text = as_within_sentence(subject.text, self._abstract.text)
        end = self._start + len(text)
        if end > MAX_LENGTH:
            return
        words = self._words(self._abstract.tokens[subject.span.first : subject.span.last + 1])
        score = _worth(words, shift=self._start - words[0].start) - subject.doubt
        if not subject.is_in_opening:
            score -= _COST_OF_LATE_SUBJECT
        if _ends_generically(text):
            score -= _COST_OF_GENERIC_END
        yield _Line(score - _COST_OF_NO_CLAUSE - _thinness(end), text)

        said = self._with_synonyms([word.stem for word in words])
        for clause, clause_words in worded:
            if line := _clause_line(clause, clause_words, end + len(_DASH), said):
                yield _Line(score + line.score, text + _DASH + line.text)

    def _words(self, tokens: list[Token]) -> list[_Word]:
        """One that the name or an earlier word has said has no chance of adding anything."""
        words = []
        said = set(self._abstract.name_stems)
        for token in tokens:
            for number, stem in enumerate(token.stems, 1):
                end = token.start + len(token.text) * number / len(token.stems)
                chance = 0 if stem in said else self._chances.get(stem, 0)
                words.append(_Word(token.start, end, stem, chance))
                said.add(stem)
        return words

    def _with_synonyms(self, stems: list[str]) -> set[str]:
        """An acronym says its long form, and three words say their initials."""
        initials = "".join(stem[0] for stem in stems)
        said = {initials[place : place + 3] for place in range(len(initials) - 2)}.union(stems)
        for acronym, long_form in self._acronyms:
            if acronym <= said or len(long_form & said) > 1:
                said |= acronym | long_form
        return said


def _clause_line(clause: Clause, words: list[_Word], start: int, said: set[str]) -> _Line | None:
    """The clause as it reads from that column on, if enough of it is left."""
    ending = _best_ending(clause, start, _first_repeat(clause, words, start, said))
    if ending is None:
        return None
    text = clause.text[: ending.end]
    new_words = [word for word in words if word.start < ending.end and word.stem not in said]
    ends_generically = _ends_generically(text)
    if len(new_words) - ends_generically < _FEWEST_CLAUSE_STEMS:
        return None
    cost = clause.cost + _COST_OF_PAUSE[ending.pause] + _thinness(start + ending.end)
    if ends_generically:
        cost += _COST_OF_GENERIC_END
    return _Line(_worth(new_words, shift=start) - cost, text)


def _ends_generically(text: str) -> bool:
    return text.rpartition(" ")[-1] in GENERIC_NOUNS


def _first_repeat(clause: Clause, words: list[_Word], start: int, said: set[str]) -> int:
    """One word of the subject may open a new compound, if that is too far on for a list to show."""
    repeats = [word.start for word in words if word.stem in said]
    if repeats and start + repeats[0] >= _WIDE_LIST and _opens_compound(clause, repeats[0]):
        del repeats[0]
    return repeats[0] if repeats else len(clause.text)


def _opens_compound(clause: Clause, start: int) -> bool:
    for token, following in pairwise(clause.tokens):
        if token.start == start:
            is_ending = any(ending.end == token.end for ending in clause.endings)
            return token.text.islower() and bool(following.stems) and not is_ending
    return False


def _best_ending(clause: Clause, start: int, repeat: int) -> Ending | None:
    room = min(MAX_LENGTH - start, repeat)
    fitting = [
        ending
        for ending in clause.endings
        if ending.end <= room
        and (ending.pause is not Pause.BEFORE_OF or ending.end + len(" of ") == repeat)
    ]
    ample = [ending for ending in fitting if start + ending.end >= _WIDE_LIST]
    if ample:
        return max(ample, key=lambda ending: ending.end - _PAUSE_IN_CHARACTERS[ending.pause])
    return fitting[-1] if fitting else None


def _worth(words: list[_Word], shift: int) -> float:
    """Of the words, once they are moved right by so many columns."""
    worth = 0.0
    for word in words:
        if word.end + shift <= _NARROW_LIST:
            worth += word.chance * _WORTH_IN_NARROW_LIST
        elif word.end + shift <= _WIDE_LIST:
            worth += word.chance * _WORTH_IN_WIDE_LIST
        else:
            worth += word.chance * _WORTH_BEYOND
    return worth


def _thinness(length: int) -> float:
    spare_in_wide_list = max(0, _WIDE_LIST - length)
    spare_in_narrow_list = max(0, _NARROW_LIST - length)
    return _COST_OF_THINNESS * spare_in_wide_list + _COST_OF_BARENESS * spare_in_narrow_list
