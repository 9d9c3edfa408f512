"""What the library's papers say an acronym stands for, and when it is safe to expand one."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from index.indexing.contents.schema import ACRONYM, TEXT
from index.store.evaluator import Evaluator
from index.store.snapshot import Snapshot
from index.text.terms.acronyms import acronyms_prefix, long_form_key, long_forms_prefix
from index.text.terms.analysis import fold, stem, stems_of

# One long form must have this share of the definitions.
AGREEMENT = 0.8
# If fewer of the papers that use an acronym define it, it is an ordinary word too: MAP.
DEFINED_SHARE = 0.2
# An acronym is common if this share of the library defines it.
COMMON_SHARE = 0.0005
# A long form so many times commoner than its acronym, and by so many papers, is everyday language.
EVERYDAY_RATIO = 6
EVERYDAY_MARGIN = 25

CACHED_ANSWERS = 4096


class LongForm(NamedTuple):
    text: str  # in its commonest spelling
    definitions: int


class Glossary:
    """An acronym is asked for by its stem, in lower case: `pde` for PDEs."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._evaluator = Evaluator(snapshot)
        cached = lru_cache(CACHED_ANSWERS)
        self.long_forms = cached(self._long_forms)
        self.long_form = cached(self._long_form)
        self.acronym = cached(self._acronym)

    def is_common(self, acronym: str) -> bool:
        return self._definitions(acronym) > COMMON_SHARE * self._snapshot.size

    def is_ambiguous(self, acronym: str) -> bool:
        """DNA is not, just because two papers made it stand for methods of their own."""
        definitions = self._definitions(acronym)
        if not definitions or self._agreed(acronym):
            return False
        return not self._is_also_a_word(acronym, definitions)

    def _long_forms(self, acronym: str) -> list[LongForm]:
        """Commonest first."""
        prefix = long_forms_prefix(acronym)
        commonest_spellings: dict[str, str] = {}
        definitions: Counter[str] = Counter()
        for term, papers in self._snapshot.terms(ACRONYM, prefix).items():
            text = term.removeprefix(prefix)
            key = long_form_key(text.split())
            spelling = commonest_spellings.setdefault(key, text)
            definitions[spelling] += papers
        return [LongForm(text, papers) for text, papers in definitions.most_common()]

    def _long_form(self, acronym: str, in_capitals: bool) -> str | None:
        """What a search for the acronym should also find."""
        agreed = self._agreed(acronym)
        if agreed is None:
            return None
        if not in_capitals and self._is_also_a_word(acronym, agreed.definitions):
            return None
        spelled_out = len(self._evaluator.phrase(TEXT, tuple(stems_of(agreed.text))).docs)
        abbreviated = self._snapshot.frequency(TEXT, acronym)
        is_everyday = spelled_out > EVERYDAY_RATIO * abbreviated + EVERYDAY_MARGIN
        return None if is_everyday else agreed.text

    def _acronym(self, parts: tuple[str, ...]) -> str | None:
        """What a search for these words should also find, as papers write it."""
        key = long_form_key(parts)
        prefix = acronyms_prefix(key)
        commonest = self._snapshot.terms(ACRONYM, prefix, most=1)
        if not commonest:
            return None
        (term,) = commonest
        written = term.removeprefix(prefix)
        acronym = stem(fold(written))
        agreed = self._agreed(acronym)
        if agreed is None or long_form_key(agreed.text.split()) != key:
            return None
        return None if self._is_also_a_word(acronym, agreed.definitions) else written

    def _definitions(self, acronym: str) -> int:
        return sum(long_form.definitions for long_form in self.long_forms(acronym))

    def _agreed(self, acronym: str) -> LongForm | None:
        long_forms = self.long_forms(acronym)
        if long_forms and long_forms[0].definitions >= AGREEMENT * self._definitions(acronym):
            return long_forms[0]
        return None

    def _is_also_a_word(self, acronym: str, definitions: int) -> bool:
        uses = self._snapshot.frequency(TEXT, acronym)
        return definitions + 1 < DEFINED_SHARE * uses
