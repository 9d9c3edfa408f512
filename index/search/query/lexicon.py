"""What a library says of a typed word: how it may go on, split or be mistyped, and its use."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from string import ascii_lowercase

from whoosh import query as q

from index.indexing.contents.known_names import rows_for
from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import AUTHOR, NAME, TEXT, TITLE, WORD
from index.model import Edition
from index.search.query.authors import Authors
from index.search.query.editions import editions_by_word
from index.search.query.glossary import Glossary
from index.search.tfidf import TfIdf
from index.store.arrayfile import Array
from index.store.evaluator import Evaluator
from index.store.runs import mask_of
from index.text.terms.analysis import COMPOUND_MARK, STOP_WORDS, stem, stems_of

CACHED_ANSWERS = 2048

COMPLETIONS = 4
SHORTEST_COMPLETED = 3  # letters
SHORTEST_HALF = 3  # letters, in each half of a compound that no paper hyphenates
BROKEN_WORDS = 20  # At most one use of a word in so many is broken at the end of a line.

SHORTEST_TYPO = 4  # letters
SHORTEST_DOUBTED = 6
SHORTEST_DOUBLE_TYPO = 8
LONGEST_TYPO = 30
TRUSTED_LETTERS = 2  # Typos seldom touch the first letters of a word.
COMPARED_WORDS = 1500
MOST_UNSHARED_LETTERS = 3
RARE = 10  # papers
FAR_COMMONER = 200  # times
INFLECTIONS = ("s", "ed", "ing")

SAMPLED_PAPERS = 9
ORDINARY_SHARE = 1 / 3  # of the papers that use an ordinary word write it in lower case
MOSTLY_ORDINARY_SHARE = 0.6


class Lexicon:
    """Of one snapshot, so it and its parts remember their answers."""

    def __init__(self, papers: Papers) -> None:
        self.papers = papers
        self.snapshot = snapshot = papers.snapshot
        self.evaluator = evaluator = Evaluator(snapshot)
        self.tfidf = TfIdf(papers)
        self.glossary = Glossary(snapshot)
        self.authors = Authors(snapshot, evaluator)
        cached = lru_cache(CACHED_ANSWERS)
        self.completions = cached(self._completions)
        self.splits = cached(self._splits)
        self.correction = cached(self._correction)
        self._lower_case_share = cached(self._share_in_lower_case)

    @cached_property
    def editions_by_word(self) -> dict[str, list[Edition]]:
        return editions_by_word(self.papers.facets.editions)

    def mask(self, query: q.Query) -> Array:
        """(documents,): whether each matches."""
        return mask_of(self.evaluator.search(query).docs, self.snapshot.size)

    def papers_with(self, term: str, field: str = WORD) -> int:
        """By default as it is spelled, in a title, an abstract or a keyword."""
        return self.snapshot.frequency(field, term)

    def papers_with_phrase(self, text: str, field: str = TEXT) -> int:
        stems = tuple(stems_of(text))
        return len(self.evaluator.phrase(field, stems).docs) if stems else 0

    def has_stem_of(self, word: str) -> bool:
        return self.papers_with(stem(word), TEXT) > 0

    def knows(self, word: str) -> bool:
        """Whether any paper has the word, in any of its spellings."""
        if self.has_stem_of(word) or self.papers_with(word + COMPOUND_MARK):
            return True
        return any(len(self.evaluator.phrase(TEXT, pair).docs) for pair in self.splits(word))

    def is_hyphenated(self, closed: str) -> bool:
        """Often enough that it is a spelling, and not a word broken at the end of a line."""
        hyphenated = self.papers_with(closed + COMPOUND_MARK)
        return hyphenated > 0 and hyphenated * BROKEN_WORDS >= self.papers_with(closed)

    def _splits(self, word: str) -> list[tuple[str, str]]:
        """The pairs of stems that the word may be a closed spelling of: `finetuning`, `gpt2`."""
        is_ever_hyphenated = self.papers_with(word + COMPOUND_MARK) > 0
        pairs = []
        for cut in range(1, len(word)):
            head, tail = word[:cut], word[cut:]
            if head[-1].isdigit() and tail[0].isdigit():
                continue
            may_be_two = is_ever_hyphenated or _looks_like_two_words(head, tail)
            if may_be_two and self.papers_with(head) and self.has_stem_of(tail):
                pairs.append((stem(head), stem(tail)))
        return pairs

    def _completions(self, prefix: str) -> list[str]:
        """The commonest words and compounds that start so, the commonest first."""
        return list(self.snapshot.terms(WORD, prefix, most=COMPLETIONS))

    def completed_words(self, prefix: str) -> list[str]:
        return [word for word in self.completions(prefix) if COMPOUND_MARK not in word]

    def likeliest(self, prefix: str) -> str:
        """The word that it will become: itself if that is common, and none if it is too short."""
        completed = self.completed_words(prefix)
        if not completed or stem(prefix) in map(stem, completed):
            return prefix
        return completed[0] if len(prefix) >= SHORTEST_COMPLETED else ""

    def _correction(self, word: str, field: str = WORD) -> str | None:
        """The commonest word one edit away or, for a long word, two."""
        is_plain = word.isascii() and word.isalpha()
        if not is_plain or not SHORTEST_TYPO <= len(word) <= LONGEST_TYPO:
            return None
        edits = _edits(word, ascii_lowercase)
        found = [edit for edit in edits if self.papers_with(edit, field)]
        if not found and len(word) >= SHORTEST_DOUBLE_TYPO:
            # Two words are two edits apart when one edit of each gives the same string.
            for other in self.snapshot.terms(field, word[:TRUSTED_LETTERS], most=COMPARED_WORDS):
                if _may_be_close(word, other) and edits & _edits(other, set(word)):
                    found.append(other)
        found.sort()  # Ties go by the alphabet.
        return max(found, key=lambda other: self.papers_with(other, field), default=None)

    def surname_meant(self, word: str) -> str | None:
        """Unless it is unfinished, or likelier a slip for a subject."""
        if self.completions(word) or self.snapshot.terms(AUTHOR, word, most=1):
            return None
        name = self.correction(word, AUTHOR)
        subject = self.correction(word)
        if name is None or subject is None or subject == name:
            return name
        return name if self.papers_with(name, AUTHOR) >= self.papers_with(subject) else None

    def likelier_word(self, word: str) -> str | None:
        """A word that finds papers may still be a typo."""
        if len(word) < SHORTEST_DOUBTED:
            return None
        if any(self.papers_with(longer) > RARE for longer in self.completions(word)):
            return None
        return self._far_commoner_word(word) or self._slip_behind_a_stem(word)

    def _far_commoner_word(self, word: str) -> str | None:
        """In a large library some paper has made every typo."""
        papers = self.papers_with(stem(word), TEXT)
        enough = FAR_COMMONER * max(papers, 1)
        if papers > RARE or self.snapshot.size < enough:
            return None
        other = self.correction(word)
        return other if other and self.papers_with(other) >= enough else None

    def _slip_behind_a_stem(self, word: str) -> str | None:
        """`shapely` finds `shape` by its stem, though hardly a paper has the word itself."""
        papers = self.papers_with(word)
        is_unfinished = not papers and bool(self.completions(word))
        if papers > 1 or is_unfinished or word.endswith(INFLECTIONS):
            return None
        other = self.correction(word)
        if other is None or stem(other) == stem(word) or self.papers_with(other) <= RARE * papers:
            return None
        starts_alike = word.startswith(other[:TRUSTED_LETTERS])
        return other if starts_alike and other in _edits(word, ascii_lowercase) else None

    def is_surname(self, word: str) -> bool:
        """Rather than a subject, whatever stands around it."""
        authored = self.authors.papers_with_surname(word)
        if not authored:
            return False
        if authored > self.papers_with(word):
            return True
        return not (self.is_in_titles(word) or self.is_ordinary(word))

    def is_method(self, word: str) -> bool:
        is_a_name = bool(self.papers_with(word, NAME) or rows_for(word))
        return is_a_name or self.glossary.is_common(stem(word))

    def is_in_titles(self, word: str) -> bool:
        """As Fisher and Thompson are. An author who is merely cited never is."""
        return self.papers_with(word) > 0 and self.papers_with(stem(word), TITLE) > 0

    def is_ordinary(self, word: str) -> bool:
        return self._lower_case_share(word, SAMPLED_PAPERS) >= ORDINARY_SHARE

    def is_mostly_ordinary(self, word: str) -> bool:
        return self._lower_case_share(word, 3 * SAMPLED_PAPERS) >= MOSTLY_ORDINARY_SHARE

    def _share_in_lower_case(self, word: str, papers: int) -> float:
        """The index has no capitals, so a few of the abstracts are read."""
        docs = self.snapshot.postings(WORD, word).docs
        step = max(len(docs) // papers, 1)
        sample = docs[::step][:papers].tolist()
        in_lower_case = re.compile(rf"(?<![\w/.]){re.escape(word)}(?![\w/])")
        found = [in_lower_case.search(self.papers.at(doc).text) for doc in sample]
        return sum(map(bool, found)) / max(len(sample), 1)


def _looks_like_two_words(head: str, tail: str) -> bool:
    if len(head) > 1 and head.isalpha() and tail[0].isdigit():  # a name and a number
        return True
    return all(len(half) >= SHORTEST_HALF and half not in STOP_WORDS for half in (head, tail))


def _may_be_close(word: str, other: str) -> bool:
    """A quick test, which spares most words the listing of their edits."""
    if abs(len(other) - len(word)) > 2 or not other.isalpha():
        return False
    return len(set(word) ^ set(other)) <= MOST_UNSHARED_LETTERS


def _edits(word: str, alphabet: Iterable[str]) -> set[str]:
    """With one letter dropped, added or replaced, or with two neighbours swapped."""
    edits = set()
    for cut in range(len(word) + 1):
        head = word[:cut]
        tail = word[cut:]
        rest = tail[1:]
        edits.add(head + rest)
        if rest:
            swapped = tail[1] + tail[0]
            edits.add(head + swapped + tail[2:])
        for letter in alphabet:
            edits.add(head + letter + tail)
            edits.add(head + letter + rest)
    edits.discard(word)
    return edits
