"""What planning reads, and what it gathers on the way, for one side of a query.

A query has two sides: the words that it wants, and those that it excludes.
"""

from enum import Enum

from whoosh import query as q

from index.search.highlight import Highlights
from index.search.query.lexicon import Lexicon
from index.search.query.tree import Leaf

# What a word scores where a paper does not hold it as it was typed.
GUESS_WEIGHT = 0.5  # times the BM25F score of a completion, or of a compound's other spelling
PREFIX_SCORE = 0.1  # for any word that starts so


class Leniency(Enum):
    """How loosely words are taken. Each is tried only when the one before finds nothing."""

    AS_TYPED = ""
    WITH_AUTHORS = "also looked among the authors"
    AS_PREFIXES = "no exact match: took each word as a beginning"

    @property
    def note(self) -> str:
        return self.value


class QueryTerms:
    """What the words were taken for, after corrections. Ranking reads this; matching does not."""

    def __init__(self) -> None:
        self.words: list[str] = []  # corrected, and completed as far as that can be guessed
        self.compounds: list[str] = []  # as WORD has them, for words that were typed apart
        self.long_forms: dict[str, tuple[str, ...]] = {}  # the stems that an acronym stands for
        self.named: list[int] = []  # the papers whose method has the words as its name
        self.mentioned: list[int] = []  # those that some of the words are a well-known name of
        self.called: list[int] = []  # those that all of them surely are
        self.titled: list[list[int]] = []  # those whose whole title is there, the longest last
        self.referred_to: list[q.Query] = []  # the papers of the named authors, year and venue
        self.first_authors: list[q.Query] = []  # the papers that a named author leads
        self.names_a_person = False
        self.witnesses: q.Query | None = None  # papers that tell what the one sought is about


class QuerySide:
    """On the side that is not wanted nothing is guessed: no completion, and no correction."""

    def __init__(
        self,
        lexicon: Lexicon,
        *,
        is_wanted: bool,
        leniency: Leniency = Leniency.AS_TYPED,
    ) -> None:
        self.lexicon = lexicon
        self.vocabulary = lexicon.vocabulary
        self.glossary = lexicon.glossary
        self.is_wanted = is_wanted
        self.leniency = leniency
        self.terms = QueryTerms()
        self.highlights = Highlights()
        self.notes: list[str] = []

    def for_a_trial(self) -> "QuerySide":
        """One whose terms, highlights and notes are thrown away."""
        return QuerySide(self.lexicon, is_wanted=self.is_wanted, leniency=self.leniency)

    def is_prefix(self, leaf: Leaf) -> bool:
        return leaf.starred or (leaf.unfinished and self.is_wanted)

    def prefix_query(self, field: str, prefix: str) -> q.Query:
        return q.ConstantScoreQuery(q.Prefix(field, prefix), PREFIX_SCORE)

    def note_expansion(self, typed: str, added: str) -> None:
        also = "also" if self.is_wanted else "also without"
        self.notes.append(f"{typed}: {also} {added}")
