"""What the words of a query are taken for. Planning fills it in, and ranking reads it."""

import re
from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import pairwise

from whoosh import query as q

from index.search.highlight import Highlights
from index.search.query.lexicon import Lexicon
from index.search.query.tree import Leaf
from index.text.terms.analysis import STOP_STEMS, stems_of

# What a word scores where a paper does not hold it as it was typed.
GUESS_WEIGHT = 0.5  # times the BM25F score of a completion, or of a compound's other spelling
PREFIX_SCORE = 0.1  # for any word that starts so

MOST_STEMS = 150
MOST_PAIRS = 40

# A citation's initials would match the letters of formulas.
_INITIAL = re.compile(r"(?<![^\s.-])[A-Z]\.(?=.)")


class Leniency(Enum):
    """How loosely words are taken, with its note. Each is tried if the one before finds nothing."""

    AS_TYPED = ""
    WITH_AUTHORS = "also looked among the authors"
    AS_PREFIXES = "no exact match: took each word as a beginning"


@dataclass
class Requirements:
    """In three parts, so that a fallback can ask for fewer of the words and keep the rest."""

    words: list[q.Query] = field(default_factory=list)  # one for each plain word
    conditions: list[q.Query] = field(default_factory=list)  # fields, quotations and brackets
    exclusions: list[q.Query] = field(default_factory=list)

    def query(self, *, with_words: bool = True) -> q.Query:
        wanted = self.words + self.conditions if with_words else self.conditions
        required = q.And(wanted) if wanted else q.Every()
        return q.AndNot(required, q.Or(self.exclusions)) if self.exclusions else required


class Prose:
    """Words without any syntax. That is what is ranked for, and all that a sentence is."""

    def __init__(self, text: str) -> None:
        self.text = text
        all_stems = stems_of(_INITIAL.sub("", text))
        self.stems = [stem for stem in all_stems if stem not in STOP_STEMS] or all_stems
        repeats = Counter(sorted(self.stems))  # Sorted, so that ties go by the alphabet.
        self.searched = dict(repeats.most_common(MOST_STEMS))  # with how often each stands
        neighbours = dict.fromkeys(pairwise(all_stems))
        self.pairs = [pair for pair in neighbours if STOP_STEMS.isdisjoint(pair)][:MOST_PAIRS]


class Reading:
    """Excluded words have one of their own, which is not wanted: it guesses nothing."""

    def __init__(
        self, lexicon: Lexicon, leniency: Leniency = Leniency.AS_TYPED, *, is_wanted: bool = True
    ) -> None:
        self.lexicon = lexicon
        self.leniency = leniency
        self.is_wanted = is_wanted
        self.is_sentence = False  # A paper then needs none of the words.
        self.highlights = Highlights()
        self.notes: list[str] = []  # what was added or corrected, for the user

        self.words: list[str] = []  # corrected, and completed as far as that can be guessed
        self.compounds: list[str] = []  # as WORD has them, for words that were typed apart
        self.long_forms: dict[str, tuple[str, ...]] = {}  # the stems that an acronym stands for

        self.named: list[int] = []  # the papers whose method has the words as its name
        self.known_by_some: list[int] = []  # those that some of the words are a well-known name of
        self.known_by_all: list[int] = []  # those that all of them are
        self.titled: list[list[int]] = []  # those whose whole title is there, the longest last

        self.names_a_person = False
        self.referred_to: list[q.Query] = []  # the papers of the named authors, year and venue
        self.first_authored: list[q.Query] = []  # those of them that a named author leads
        self.exemplars: q.Query | None = None  # papers that tell what the one sought is about

    @cached_property
    def prose(self) -> Prose:
        """Once all the words are there."""
        return Prose(" ".join(self.words))

    def for_a_trial(self) -> "Reading":
        """An empty one, to be thrown away."""
        return Reading(self.lexicon, self.leniency, is_wanted=self.is_wanted)

    def is_prefix(self, leaf: Leaf) -> bool:
        return leaf.starred or (leaf.unfinished and self.is_wanted)

    def note_expansion(self, typed: str, added: str) -> None:
        also = "also" if self.is_wanted else "also without"
        self.notes.append(f"{typed}: {also} {added}")


def prefix_query(field: str, prefix: str) -> q.Query:
    return q.ConstantScoreQuery(q.Prefix(field, prefix), PREFIX_SCORE)
