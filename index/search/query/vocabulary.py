"""What the library's own words say about a typed one: how it might go on, where it splits, what it is a typo of."""

from functools import lru_cache
from string import ascii_lowercase

from index.search.analysis import JOINED, STOP_WORDS, stem
from index.search.evaluate import Evaluator
from index.search.schema import TEXT, WORD
from index.store.snapshot import Snapshot

COMPLETIONS = 4
SHORTEST_TYPO = 4
SHORTEST_DOUBLE_TYPO = 8
LONGEST_TYPO = 30
SHORTEST_DOUBTED = 6
BROKEN_WORDS = 20  # At most one use of a word in so many is broken at a line end.
RARE = 10  # papers
FAR_COMMONER = 200  # times


class Vocabulary:
    def __init__(self, snapshot: Snapshot, evaluator: Evaluator) -> None:
        self._snapshot = snapshot
        self._evaluator = evaluator
        self.completions = lru_cache(2048)(self._completions)
        self.splits = lru_cache(2048)(self._splits)
        self.correction = lru_cache(256)(self._correction)

    def has(self, field: str, term: str) -> bool:
        return self._snapshot.frequency(field, term) > 0

    def is_hyphenated(self, closed: str) -> bool:
        """Often enough that it is a spelling, and not a word broken at the end of a line."""
        hyphenated = self._snapshot.frequency(WORD, closed + JOINED)
        return hyphenated > 0 and hyphenated * BROKEN_WORDS >= self._snapshot.frequency(
            WORD, closed
        )

    def knows(self, word: str) -> bool:
        """Whether any paper has the word, in any of its spellings."""
        return (
            self.has(TEXT, stem(word))
            or self.has(WORD, word + JOINED)
            or any(
                len(self._evaluator.phrase(TEXT, tuple(pair)).docs) for pair in self.splits(word)
            )
        )

    def _completions(self, prefix: str) -> list[str]:
        """The commonest words that start so."""
        return list(self._snapshot.terms(WORD, prefix, most=COMPLETIONS))

    def _splits(self, word: str) -> list[list[str]]:
        """The pairs of stems that the word may be a closed spelling of: `finetuning`, `kmeans`, `gpt2`."""
        hyphenated = self.has(WORD, word + JOINED)
        pairs = []
        for cut in range(1, len(word)):
            head, tail = word[:cut], word[cut:]
            if head[-1].isdigit() and tail[0].isdigit():
                continue
            weighty = (
                min(len(head), len(tail)) >= 3 and head not in STOP_WORDS and tail not in STOP_WORDS
            )
            likely = (
                weighty or hyphenated or (len(head) > 1 and head.isalpha() and tail[0].isdigit())
            )
            if likely and self.has(WORD, head) and self.has(TEXT, stem(tail)):
                pairs.append([stem(head), stem(tail)])
        return pairs

    def likelier_word(self, word: str) -> str | None:
        """In a large library some paper has made every typo, so a word can be found and still not be what was meant."""
        papers = self._snapshot.frequency(TEXT, stem(word))
        if len(word) < SHORTEST_DOUBTED or papers > RARE or self._snapshot.size < FAR_COMMONER:
            return None
        if any(self._snapshot.frequency(WORD, longer) > RARE for longer in self.completions(word)):
            return None
        other = self.correction(word)
        return (
            other
            if other and self._snapshot.frequency(WORD, other) >= FAR_COMMONER * max(papers, 1)
            else None
        )

    def _correction(self, word: str) -> str | None:
        """The commonest word one edit away or, for a long word, two."""
        if not (SHORTEST_TYPO <= len(word) <= LONGEST_TYPO and word.isascii() and word.isalpha()):
            return None
        edits = _edits(word)
        found = {edit: papers for edit in edits if (papers := self._snapshot.frequency(WORD, edit))}
        if not found and len(word) >= SHORTEST_DOUBLE_TYPO:
            # Two edits apart means one edit from a common neighbour. Typos seldom touch the first two letters.
            common = self._snapshot.terms(WORD, word[:2], most=1500)
            letters = set(word)
            found = {
                other: papers
                for other, papers in common.items()
                if other.isalpha()
                and abs(len(other) - len(word)) <= 2
                and len(letters.symmetric_difference(other)) <= 3
                and not edits.isdisjoint(_edits(other, "".join(letters)))
            }
        return max(sorted(found), key=found.__getitem__, default=None)


def _edits(word: str, alphabet: str = ascii_lowercase) -> set[str]:
    edits = set()
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        edits |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        edits.update(head + letter + rest for letter in alphabet for rest in (tail, tail[1:]))
    return edits - {word}
