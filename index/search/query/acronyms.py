"""Acronyms, learned from the library wherever a paper writes "long form (LF)", and when it is safe to expand one.

Each definition is indexed twice: as `pde=partial differential equations`, and under the long form, closed up,
as `<partialdifferentialequat=PDE`. Term frequencies then say how many papers agree.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from index.search.analysis import STOP_WORDS, american, fold, stem, stems_of, words
from index.search.evaluate import Evaluator
from index.search.schema import ACRONYM, TEXT
from index.store.snapshot import Snapshot

AGREEMENT = 0.8  # One meaning must have this share of the definitions.
DEFINED_SHARE = 0.2  # This share of the papers using a short form must define it, or it is an ordinary word too: MAP.
FLOOD = 6  # A long form this many times commoner than its acronym is everyday language, not what was asked for.
FLOOD_ALLOWANCE = 25  # papers
COMMON_SHARE = 0.0005  # of the library defines a common acronym
MOST_WORDS = 7

_BRACKETED = re.compile(r"\(([A-Za-z0-9][A-Za-z0-9-]{1,9})[),;]")
_CLAUSE_END = re.compile(r".*[.,;:()\[\]]\s", re.DOTALL)


class Meaning(NamedTuple):
    long_form: str
    definitions: int


def definition_terms(text: str) -> list[str]:
    terms = []
    for match in _BRACKETED.finditer(text):
        short = re.sub(r"(?<=[A-Z])s$|-", "", match[1])
        if sum(map(str.isupper, short)) < 2:
            continue
        before = _CLAUSE_END.sub("", text[max(0, match.start() - 120) : match.start()], count=1)
        if parts := _long_form(short.lower(), words(before)):
            long_form = " ".join(_with_whole_first_word(parts, before))
            key = stem(short.lower())
            terms += [f"{key}={long_form}", f"<{closed_form(long_form.split())}={short}"]
    return list(dict.fromkeys(terms))


def _long_form(short: str, before: list[str]) -> list[str] | None:
    """The words just before the bracket that spell the acronym: by initials if possible, else by letters in order."""
    tails = [before[-size:] for size in range(2, min(len(before), len(short) + 3, MOST_WORDS) + 1)]
    tails = [tail for tail in tails if tail[0][0] == short[0] and short not in tail]
    for tail in tails:
        if short in (
            "".join(word[0] for word in tail),
            "".join(word[0] for word in tail if word not in STOP_WORDS),
        ):
            return tail
    for tail in tails:
        letters = iter("".join(tail))
        if (
            tail[0] not in STOP_WORDS
            and all(letter in letters for letter in short)
            and tail[-1][0] in short[1:]
        ):
            return tail
    return None


def _with_whole_first_word(parts: list[str], before: str) -> list[str]:
    """The M of MLLM is that of `multi-modal`, though `modal` would spell it too."""
    whole: list[str] = []
    for chunk in reversed(before.split()):
        if len(whole) < len(parts):
            whole[:0] = words(chunk)
    return whole if whole[0][0] == parts[0][0] else parts


def closed_form(parts: Sequence[str]) -> str:
    """One key for `multi-layer perceptrons` and `multilayer perceptron`."""
    return "".join(map(american, parts[:-1])) + stem(parts[-1])


class Acronyms:
    def __init__(self, snapshot: Snapshot, evaluator: Evaluator) -> None:
        self._snapshot = snapshot
        self._evaluator = evaluator
        self.meanings = lru_cache(2048)(self._meanings)
        self.long_form = lru_cache(2048)(self._long_form)
        self.short_form = lru_cache(4096)(self._short_form)

    def _meanings(self, key: str) -> list[Meaning]:
        """Commonest first, each under its commonest spelling."""
        spellings: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for term, papers in self._snapshot.terms(ACRONYM, f"{key}=").items():
            long_form = term.partition("=")[2]
            counts[spellings.setdefault(closed_form(long_form.split()), long_form)] += papers
        return [Meaning(*meaning) for meaning in counts.most_common()]

    def _agreed(self, key: str) -> Meaning | None:
        meanings = self.meanings(key)
        agreed = meanings and meanings[0].definitions >= AGREEMENT * self._definitions(key)
        return meanings[0] if agreed else None

    def _definitions(self, key: str) -> int:
        return sum(meaning.definitions for meaning in self.meanings(key))

    def is_common(self, key: str) -> bool:
        return self._definitions(key) > COMMON_SHARE * self._snapshot.size

    def is_ambiguous(self, key: str) -> bool:
        """DNA is not, just because two papers made it stand for methods of their own."""
        definitions = self._definitions(key)
        return (
            bool(definitions)
            and self._agreed(key) is None
            and self._is_only_an_acronym(key, definitions)
        )

    def _is_only_an_acronym(self, key: str, definitions: int) -> bool:
        return definitions + 1 >= DEFINED_SHARE * self._snapshot.frequency(TEXT, key)

    def _long_form(self, key: str, in_capitals: bool) -> str | None:
        meaning = self._agreed(key)
        if meaning is None or not (
            in_capitals or self._is_only_an_acronym(key, meaning.definitions)
        ):
            return None
        spelled_out = len(self._evaluator.phrase(TEXT, tuple(stems_of(meaning.long_form))).docs)
        floods = spelled_out > FLOOD * self._snapshot.frequency(TEXT, key) + FLOOD_ALLOWANCE
        return None if floods else meaning.long_form

    def _short_form(self, closed: str) -> str | None:
        for term in self._snapshot.terms(ACRONYM, f"<{closed}=", most=1):
            short = term.partition("=")[2]
            meaning = self._agreed(key := stem(fold(short)))
            if (
                meaning
                and closed_form(meaning.long_form.split()) == closed
                and self._is_only_an_acronym(key, meaning.definitions)
            ):
                return short
        return None
