"""What the library's words say of a typed one: how it may go on or split, and if it is a typo."""

from functools import lru_cache

from index.indexing.contents.schema import TEXT, WORD
from index.search.query.typos import correction, is_slip
from index.store.evaluate.evaluator import Evaluator
from index.store.snapshot import Snapshot
from index.text.terms.analysis import COMPOUND_MARK, STOP_WORDS, stem

COMPLETIONS = 4
SHORTEST_COMPLETED = 3  # letters
SHORTEST_HALF = 3  # letters, in each half of a compound that no paper hyphenates
BROKEN_WORDS = 20  # At most one use of a word in so many is broken at the end of a line.
SHORTEST_DOUBTED = 6  # letters
RARE = 10  # papers
FAR_COMMONER = 200  # times
INFLECTIONS = ("s", "ed", "ing")
CACHED_ANSWERS = 2048


class Vocabulary:
    def __init__(self, snapshot: Snapshot, evaluator: Evaluator) -> None:
        self._snapshot = snapshot
        self._evaluator = evaluator
        self._frequency = snapshot.frequency
        cached = lru_cache(CACHED_ANSWERS)
        self.completions = cached(self._completions)
        self.splits = cached(self._splits)
        self.correction = cached(self._correction)

    def has(self, field: str, term: str) -> bool:
        return self._frequency(field, term) > 0

    def has_stem_of(self, word: str) -> bool:
        return self.has(TEXT, stem(word))

    def _is_ever_hyphenated(self, closed: str) -> bool:
        return self.has(WORD, closed + COMPOUND_MARK)

    def is_hyphenated(self, closed: str) -> bool:
        """Often enough that it is a spelling, and not a word broken at the end of a line."""
        hyphenated = self._frequency(WORD, closed + COMPOUND_MARK)
        if not hyphenated:
            return False
        return hyphenated * BROKEN_WORDS >= self._frequency(WORD, closed)

    def knows(self, word: str) -> bool:
        """Whether any paper has the word, in any of its spellings."""
        if self.has_stem_of(word) or self._is_ever_hyphenated(word):
            return True
        for pair in self.splits(word):
            spaced = self._evaluator.phrase(TEXT, pair)
            if len(spaced.docs):
                return True
        return False

    def _completions(self, prefix: str) -> list[str]:
        """The commonest words that start so."""
        return list(self._snapshot.terms(WORD, prefix, most=COMPLETIONS))

    def completion_stems(self, prefix: str) -> list[str]:
        """Commonest first."""
        stems = []
        for word in self.completions(prefix):
            if not word.endswith(COMPOUND_MARK):
                stems.append(stem(word))
        return list(dict.fromkeys(stems))

    def likeliest(self, prefix: str) -> str:
        """The word that it will become: itself if that is common, and none if it is too short."""
        completions = [word for word in self.completions(prefix) if COMPOUND_MARK not in word]
        if not completions or stem(prefix) in map(stem, completions):
            return prefix
        return completions[0] if len(prefix) >= SHORTEST_COMPLETED else ""

    def _splits(self, word: str) -> list[tuple[str, str]]:
        """The pairs of stems that the word may be a closed spelling of: `finetuning`, `gpt2`."""
        is_ever_hyphenated = self._is_ever_hyphenated(word)
        pairs = []
        for cut in range(1, len(word)):
            head = word[:cut]
            tail = word[cut:]
            if head[-1].isdigit() and tail[0].isdigit():
                continue
            if not (is_ever_hyphenated or _looks_like_two_words(head, tail)):
                continue
            if self.has(WORD, head) and self.has_stem_of(tail):
                pairs.append((stem(head), stem(tail)))
        return pairs

    def _correction(self, word: str) -> str | None:
        return correction(word, self._snapshot)

    def likelier_word(self, word: str) -> str | None:
        """A word that finds papers may still be a typo."""
        if len(word) < SHORTEST_DOUBTED or self._starts_a_common_word(word):
            return None
        papers = self._frequency(TEXT, stem(word))
        if papers <= RARE and (other := self._far_commoner_word(word, max(papers, 1))):
            return other
        return self._instead_of_a_cousin(word)

    def _far_commoner_word(self, word: str, papers: int) -> str | None:
        """In a large library some paper has made every typo."""
        enough = FAR_COMMONER * papers
        other = self.correction(word) if self._snapshot.size >= enough else None
        return other if other and self._frequency(WORD, other) >= enough else None

    def _instead_of_a_cousin(self, word: str) -> str | None:
        """`shapely` finds `shape` by its stem, though hardly a paper has the word itself."""
        papers = self._frequency(WORD, word)
        is_unfinished = not papers and bool(self.completions(word))
        if papers > 1 or is_unfinished or word.endswith(INFLECTIONS):
            return None
        other = self.correction(word)
        if other is None or stem(other) == stem(word) or not is_slip(word, other):
            return None
        return other if self._frequency(WORD, other) > RARE * papers else None

    def _starts_a_common_word(self, prefix: str) -> bool:
        return any(self._frequency(WORD, word) > RARE for word in self.completions(prefix))


def _looks_like_two_words(head: str, tail: str) -> bool:
    is_name_and_number = len(head) > 1 and head.isalpha() and tail[0].isdigit()
    return is_name_and_number or (_may_be_half(head) and _may_be_half(tail))


def _may_be_half(word: str) -> bool:
    return len(word) >= SHORTEST_HALF and word not in STOP_WORDS
