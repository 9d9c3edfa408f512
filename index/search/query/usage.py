"""How the library's papers use a word, which tells a name from a subject that is spelled alike."""

import re
from functools import lru_cache

from index.indexing.contents.papers import Papers
from index.indexing.contents.schema import TEXT, TITLE, WORD
from index.store.evaluate.evaluator import Evaluator
from index.text.terms.analysis import stem, stems_of

SAMPLED_PAPERS = 9
ORDINARY_SHARE = 1 / 3  # of the papers that use an ordinary word write it in lower case
MOSTLY_ORDINARY_SHARE = 0.6
CACHED_WORDS = 1024


class Usage:
    def __init__(self, papers: Papers, evaluator: Evaluator) -> None:
        self._papers = papers
        self._snapshot = papers.snapshot
        self._evaluator = evaluator
        self._lower_case_share = lru_cache(CACHED_WORDS)(self._share_in_lower_case)

    def papers_with(self, word: str) -> int:
        """As it is spelled, in a title, an abstract or a keyword."""
        return self._snapshot.frequency(WORD, word)

    def is_in_titles(self, word: str) -> bool:
        """As Fisher and Thompson are. An author who is merely cited never is."""
        return self.papers_with(word) > 0 and self._snapshot.frequency(TITLE, stem(word)) > 0

    def papers_with_phrase(self, text: str) -> int:
        return self._papers_with_phrase(TEXT, text)

    def titles_with_phrase(self, text: str) -> int:
        return self._papers_with_phrase(TITLE, text)

    def _papers_with_phrase(self, field: str, text: str) -> int:
        stems = tuple(stems_of(text))
        return len(self._evaluator.phrase(field, stems).docs) if stems else 0

    def is_ordinary(self, word: str) -> bool:
        return self._lower_case_share(word, SAMPLED_PAPERS) >= ORDINARY_SHARE

    def is_mostly_ordinary(self, word: str) -> bool:
        return self._lower_case_share(word, 3 * SAMPLED_PAPERS) >= MOSTLY_ORDINARY_SHARE

    def _share_in_lower_case(self, word: str, papers: int) -> float:
        """The index has no capitals, so a few of the abstracts are read."""
        docs = self._snapshot.postings(WORD, word).docs
        step = max(len(docs) // papers, 1)
        sample = docs[::step][:papers].tolist()
        in_lower_case = re.compile(rf"(?<![\w/.]){re.escape(word)}(?![\w/])")
        found = [in_lower_case.search(self._papers.at(doc).text) for doc in sample]
        return sum(map(bool, found)) / max(len(sample), 1)
