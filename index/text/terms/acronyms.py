"""Finds where a paper defines an acronym, as "long form (LF)", and makes index terms of that.

Each definition is indexed twice, to be looked up from either end: as
`pde=partial differential equations` and as `<partialdifferentialequat=PDE`. The terms' frequencies
then say how many papers agree.
"""

import re
from collections.abc import Sequence

from index.text.patterns import lazy_pattern
from index.text.terms.analysis import STOP_WORDS, stem, words
from index.text.terms.british import american

LONGEST_LONG_FORM = 7  # words
SPARE_WORDS = 3  # A long form has at most this many more words than its acronym has letters.
LOOKED_BACK = 120  # characters before the bracket

_BRACKETED = lazy_pattern(r"\((?P<acronym>[A-Za-z0-9][A-Za-z0-9-]{1,9})[),;]")
_PLURAL_OR_HYPHEN = lazy_pattern(r"(?<=[A-Z])s$|-")
_EARLIER_CLAUSES = lazy_pattern(r".*[.,;:()\[\]]\s", re.DOTALL)


def long_forms_prefix(acronym_stem: str) -> str:
    return f"{acronym_stem}="


def acronyms_prefix(key: str) -> str:
    return f"<{key}="


def long_form_key(parts: Sequence[str]) -> str:
    """The same for `multi-layer perceptrons` and `multilayer perceptron`."""
    *others, last = parts
    return "".join(map(american, others)) + stem(last)


def definition_terms(text: str) -> list[str]:
    terms = []
    for match in _BRACKETED.finditer(text):
        acronym = _PLURAL_OR_HYPHEN.sub("", match["acronym"])
        capitals = sum(map(str.isupper, acronym))
        if capitals < 2:
            continue
        letters = acronym.lower()
        clause = _clause_before(text, match.start())
        parts = _words_spelling(letters, words(clause))
        if parts is None:
            continue
        parts = _with_whole_first_word(parts, clause)
        terms.append(long_forms_prefix(stem(letters)) + " ".join(parts))
        terms.append(acronyms_prefix(long_form_key(parts)) + acronym)
    return list(dict.fromkeys(terms))


def _clause_before(text: str, end: int) -> str:
    start = max(0, end - LOOKED_BACK)
    return _EARLIER_CLAUSES.sub("", text[start:end], count=1)


def _words_spelling(letters: str, clause: list[str]) -> list[str] | None:
    """The fewest last words that spell the acronym: by their initials, or else by any letters."""
    longest = min(len(clause), len(letters) + SPARE_WORDS, LONGEST_LONG_FORM)
    candidates = []
    for size in range(2, longest + 1):
        parts = clause[-size:]
        if parts[0].startswith(letters[0]) and letters not in parts:
            candidates.append(parts)
    for spells in (_spells_by_initials, _spells_by_letters):
        for parts in candidates:
            if spells(parts, letters):
                return parts
    return None


def _spells_by_initials(parts: list[str], letters: str) -> bool:
    content = [word for word in parts if word not in STOP_WORDS]
    return letters in (_initials(parts), _initials(content))


def _initials(parts: list[str]) -> str:
    return "".join(word[0] for word in parts)


def _spells_by_letters(parts: list[str], letters: str) -> bool:
    """As `variational autoencoder` spells VAE."""
    last_initial = parts[-1][0]
    if parts[0] in STOP_WORDS or last_initial not in letters[1:]:
        return False
    remaining = iter("".join(parts))  # Each `in` uses up what it passes, which keeps the order.
    return all(letter in remaining for letter in letters)


def _with_whole_first_word(parts: list[str], clause: str) -> list[str]:
    """The M of MLLM is that of `multi-modal`, though `modal` would spell it too."""
    whole: list[str] = []
    for chunk in reversed(clause.split()):
        if len(whole) >= len(parts):
            break
        whole = words(chunk) + whole
    initial = parts[0][0]
    return whole if whole[0].startswith(initial) else parts
