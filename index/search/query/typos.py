"""Finds the library's word that a typed one is a typo of."""

from collections.abc import Iterable
from string import ascii_lowercase

from index.indexing.contents.schema import WORD
from index.store.snapshot import Snapshot

SHORTEST_TYPO = 4  # letters
SHORTEST_DOUBLE_TYPO = 8
LONGEST_TYPO = 30
TRUSTED_LETTERS = 2  # Typos seldom touch the first letters of a word.
COMPARED_WORDS = 1500
MOST_UNSHARED_LETTERS = 3


def correction(word: str, snapshot: Snapshot, field: str = WORD) -> str | None:
    """The commonest word one edit away or, for a long word, two."""
    is_plain = word.isascii() and word.isalpha()
    if not is_plain or not SHORTEST_TYPO <= len(word) <= LONGEST_TYPO:
        return None
    found = _one_edit_away(word, snapshot, field)
    if not found and len(word) >= SHORTEST_DOUBLE_TYPO:
        found = _two_edits_away(word, snapshot, field)
    if not found:
        return None
    return max(sorted(found), key=lambda other: found[other])  # Ties go by the alphabet.


def is_slip(word: str, other: str) -> bool:
    """The likeliest kind of typo: one edit, after the first letters."""
    return word.startswith(other[:TRUSTED_LETTERS]) and other in _edits(word, ascii_lowercase)


def _one_edit_away(word: str, snapshot: Snapshot, field: str) -> dict[str, int]:
    """With how many papers hold each."""
    found = {}
    for edit in _edits(word, ascii_lowercase):
        if papers := snapshot.frequency(field, edit):
            found[edit] = papers
    return found


def _two_edits_away(word: str, snapshot: Snapshot, field: str) -> dict[str, int]:
    """Two words are two edits apart when one edit of each gives the same string."""
    edits = _edits(word, ascii_lowercase)
    letters = set(word)
    common_words = snapshot.terms(field, word[:TRUSTED_LETTERS], most=COMPARED_WORDS)
    found = {}
    for other, papers in common_words.items():
        if _may_be_close(word, other) and edits & _edits(other, letters):
            found[other] = papers
    return found


def _may_be_close(word: str, other: str) -> bool:
    """A quick test, which spares most words the listing of their edits."""
    length_gap = abs(len(other) - len(word))
    if length_gap > 2 or not other.isalpha():
        return False
    unshared = set(word) ^ set(other)
    return len(unshared) <= MOST_UNSHARED_LETTERS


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
