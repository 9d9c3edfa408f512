"""Reads a sample of papers for the phrases that several of them use."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import NamedTuple

from index.model import Paper
from index.search.analysis import STOP_WORDS, stem, stem_each, words
from index.search.papers import Papers
from index.store.arrayfile import Array

PAPERS_SAMPLED = 900  # papers
MOST_CANDIDATES = 400
LONGEST_TOPIC = 4  # words
FRAGMENT_SHARE = 0.7  # A phrase is a fragment if a longer one accounts for this share of its uses.

# Words with which papers talk about themselves. Outside a compound, no topic holds one.
_RHETORIC_WORDS = """
    ability able accurate achieve across address advance aim allow analysis application approach
    art available based baseline benchmark best better broad capability capable challenge com
    compared complex comprehensive consistently critical crucial current dataset demonstrate design
    develop different diverse effective efficient empirical enable end enhance evaluate even
    existing experiment experimental extensive finding first framework fundamental furthermore gap
    github high https idea important improve including insight introduce issue key lack lead
    leverage like limitation limited main make many method moreover multiple new novel offer often
    one outperform paper performance potential practical present previous prior problem promising
    propose provide range real recent rely remain remarkable require result scale setting several
    show significant simple specifically standard strong struggle study substantial suggest
    superior task three two typically use validate various well wide without work world yield
"""
_RHETORIC = frozenset(map(stem, _RHETORIC_WORDS.split()))
# Where titles vouch for a phrase these are allowed, as in `world models` and `scaling laws`.
_SOMETIMES_TOPICAL = frozenset(map(stem, "world design efficient scale analysis".split()))

_CLAUSE_BREAK = re.compile(
    r"""  [.,;:!?()\[\]"“”—]+ (?: \s | $ )
        | [(\[]
        | https?://\S+
    """,
    re.VERBOSE,
)

Stems = tuple[str, ...]


class Phrase(NamedTuple):
    stems: Stems
    text: str


class CandidateReader:
    def __init__(self, papers: Papers, asked: set[str], *, titles_vouch: bool) -> None:
        self._papers = papers
        self._asked = asked
        self._rhetoric = _RHETORIC
        if titles_vouch:
            self._rhetoric -= _SOMETIMES_TOPICAL
        self._word = cache(self._read_word)
        # A list of one year is read both for its topics and for the rising ones.
        self._phrases = cache(self._read_phrases)

    def phrases(self, docs: Array) -> list[Phrase]:
        """The commonest first, each in its commonest spelling."""
        step = max(1, ceil(len(docs) / PAPERS_SAMPLED))
        sample = docs[::step].tolist()
        return self._phrases(tuple(sample))

    def _read_phrases(self, sample: tuple[int, ...]) -> list[Phrase]:
        uses: Counter[Stems] = Counter()  # in papers
        spellings: dict[Stems, Counter[str]] = defaultdict(Counter)
        for doc in sample:
            found = self._phrases_of(self._papers.at(doc))
            uses.update(found.keys())
            for stems, text in found.items():
                if uses[stems] > 1:  # Most phrases are used once, and need no counter.
                    spellings[stems][text] += 1

        phrases = []
        for stems in self._commonest(uses):
            [(text, _)] = spellings[stems].most_common(1)
            phrases.append(Phrase(stems, text))
        return phrases

    def _commonest(self, uses: Counter[Stems]) -> list[Stems]:
        with_spares = uses.most_common(2 * MOST_CANDIDATES)
        repeated = [stems for stems, papers in with_spares if papers > 1]
        fragments = _fragments(repeated, uses)
        kept = []
        for stems in repeated:
            if stems not in fragments and not self._asked.issuperset(stems):
                kept.append(stems)
        return kept[:MOST_CANDIDATES]

    def _phrases_of(self, paper: Paper) -> dict[Stems, str]:
        found: dict[Stems, str] = {}
        for text in (paper.title or "", paper.text):
            for clause in _CLAUSE_BREAK.split(text):
                found.update(self._phrases_in(clause))
        return found

    def _phrases_in(self, clause: str) -> Iterator[tuple[Stems, str]]:
        """Each run of a few topical words. A compound is never cut in two."""
        earlier: deque[Phrase] = deque(maxlen=LONGEST_TOPIC - 1)  # the nearest first
        for chunk in clause.split():
            word = self._word(chunk)
            if word is None:
                earlier.clear()
                continue
            stems, text = word
            if 2 < len(stems) <= LONGEST_TOPIC:  # `chain-of-thought` is a phrase by itself.
                yield stems, text
            for before in earlier:
                stems = before.stems + stems
                text = f"{before.text} {text}"
                if len(stems) <= LONGEST_TOPIC:
                    yield stems, text
            earlier.appendleft(word)

    def _read_word(self, chunk: str) -> Phrase | None:
        """None where it can be part of no topic."""
        parts = words(chunk)
        if not parts or not self._is_topical(parts):
            return None
        return Phrase(stem_each(parts), "-".join(parts))

    def _is_topical(self, parts: list[str]) -> bool:
        """A compound is judged by its ends."""
        first = parts[0]
        last = parts[-1]
        if _is_stop_word_or_number(last):
            return False
        if _is_stop_word_or_number(first):
            return True  # in-context
        ends = {stem(first), stem(last)}
        return not ends.issubset(self._rhetoric)


def _is_stop_word_or_number(word: str) -> bool:
    return word in STOP_WORDS or word.isdigit()


def _fragments(phrases: list[Stems], uses: Counter[Stems]) -> set[Stems]:
    """`large language` is hardly ever more than the start of `large language models`."""
    fragments = set()
    for stems in phrases:
        if len(stems) <= 2:
            continue
        for shorter in (stems[:-1], stems[1:]):
            if uses[stems] >= FRAGMENT_SHARE * uses[shorter]:
                fragments.add(shorter)
    return fragments
