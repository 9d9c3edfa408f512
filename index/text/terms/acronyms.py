"""Finds where a paper defines an acronym, as "long form (LF)", and makes index terms of that.

Each definition is indexed twice, to be looked up from either end: as
`pde=partial differential equations` and as `<partialdifferentialequat=PDE`. The terms' frequencies
then say how many papers agree.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from index.text.patterns import lazy_pattern
from index.text.terms.analysis import STOP_WORDS, american, stem, words

LONGEST_LONG_FORM = 7  # words
SPARE_WORDS = 3  # A long form has at most this many more words than its acronym has letters.
LOOKED_BACK = 120  # characters before the bracket

_BRACKETED = lazy_pattern(r"\((?P<acronym>[A-Za-z0-9][A-Za-z0-9-]{1,9})[),;]")
_PLURAL_OR_HYPHEN = lazy_pattern(r"(?<=[A-Z])s$|-")
_EARLIER_CLAUSES = lazy_pattern(r".*[.,;:()\[\]]\s", re.DOTALL)


class Definition(NamedTuple):
    acronym: str  # in the singular, and without hyphens
    is_plural: bool
    parts: list[str]  # the words of its long form
    written: str  # the chunks that hold them, as the paper has them


def long_forms_prefix(acronym_stem: str) -> str:
    return f"{acronym_stem}="


def acronyms_prefix(key: str) -> str:
    return f"<{key}="


def long_form_key(parts: Sequence[str]) -> str:
    """The same for `multi-layer perceptrons` and `multilayer perceptron`."""
    *others, last = parts
    return "".join(map(american, others)) + stem(last)


def definitions(text: str) -> Iterator[Definition]:
    for match in _BRACKETED.finditer(text):
        acronym = _PLURAL_OR_HYPHEN.sub("", match["acronym"])
        if sum(map(str.isupper, acronym)) < 2:
            continue
        before = text[max(0, match.start() - LOOKED_BACK) : match.start()]
        clause = _EARLIER_CLAUSES.sub("", before, count=1)
        if parts := _words_spelling(acronym.lower(), words(clause)):
            written = _last_chunks(clause, len(parts))
            whole = words(written)
            # The M of MLLM is that of `multi-modal`, though `modal` would spell it too.
            parts = whole if whole[0][0] == parts[0][0] else parts
            is_plural = match["acronym"].endswith(f"{acronym[-1]}s")
            yield Definition(acronym, is_plural, parts, written)


def definition_terms(text: str) -> list[str]:
    terms = []
    for acronym, _, parts, _ in definitions(text):
        terms.append(long_forms_prefix(stem(acronym.lower())) + " ".join(parts))
        terms.append(acronyms_prefix(long_form_key(parts)) + acronym)
    return list(dict.fromkeys(terms))


def initials(parts: Iterable[str]) -> str:
    return "".join(word[0] for word in parts)


def spells(text: str, letters: Iterable[str]) -> bool:
    """Whether the text has the letters in their order, as `variational autoencoder` has `vae`."""
    remaining = iter(text)  # Each `in` uses up what it passes.
    return all(letter in remaining for letter in letters)


def _words_spelling(letters: str, clause: list[str]) -> list[str] | None:
    """The fewest last words that spell the acronym: by their initials, or else by any letters."""
    longest = min(len(clause), len(letters) + SPARE_WORDS, LONGEST_LONG_FORM)
    endings = [clause[-size:] for size in range(2, longest + 1)]
    candidates = [parts for parts in endings if parts[0][0] == letters[0] and letters not in parts]
    for parts in candidates:
        if letters in (initials(parts), initials(word for word in parts if word not in STOP_WORDS)):
            return parts
    for parts in candidates:
        has_fitting_ends = parts[0] not in STOP_WORDS and parts[-1][0] in letters[1:]
        if has_fitting_ends and spells("".join(parts), letters):
            return parts
    return None


def _last_chunks(clause: str, least_words: int) -> str:
    chunks = clause.split()
    endings = (" ".join(chunks[start:]) for start in reversed(range(len(chunks))))
    return next((ending for ending in endings if len(words(ending)) >= least_words), clause)
