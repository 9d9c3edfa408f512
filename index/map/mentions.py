"""How far each sampled paper is about each phrase, by where and how often it uses it."""

import re
import string
from collections.abc import Collection, Sequence
from itertools import chain, repeat

import numpy as np

from index.map.phrases import Phrase, Sampled, shared_phrases
from index.store.arrayfile import Array
from index.text.terms.acronyms import initials
from index.text.terms.analysis import STOP_WORDS
from index.text.word_kinds import ordinary_words, plural, singular

IN_PASSING = 0.4  # for one use in an abstract; two, or one in a title, count 1
# A phrase has full merit if it is the subject of so many of the papers that use it,
AS_SUBJECT = 0.4
ALONE = 0.3  # stands alone in so many of its uses,
OUTSIDE_COMPOUNDS = 0.6  # and is so often no piece, as `thought` is of `chain-of-thought`.
SPELLINGS_SEEN = 10  # abstracts
GAIN_OF_TWO_WORDS = 1.2  # `inverse problems` says more than `inverse`.

_MARKS_AS_SPACES = bytes.maketrans(string.punctuation.encode(), b" " * len(string.punctuation))
_OTHER_WORD = 0
_NEXT_TEXT = 1
_PLAIN_WORD = re.compile(r"\b[A-Za-z][a-z]+\b")


class Mentions:
    def __init__(self, papers: Sequence[Sampled]) -> None:
        found = shared_phrases(papers)
        in_labels = _uses(found, [paper.labels for paper in papers]) > 0
        in_abstracts = _uses(found, [paper.abstract for paper in papers])
        strengths = np.float32(IN_PASSING) * (in_abstracts > 0)
        strengths[in_labels | (in_abstracts > 1)] = 1
        is_untitled = np.array([not paper.title for paper in papers])
        merits = _merits(found, in_labels | ((in_abstracts > 1) & is_untitled), strengths)
        texts = []
        for phrase, uses in zip(found, in_abstracts, strict=True):
            users = uses.nonzero()[0][:SPELLINGS_SEEN].tolist()
            texts.append(_as_in_a_sentence(phrase, [papers[row].abstract for row in users]))

        synonyms: dict[tuple[str, ...], list[int]] = {}
        for row, form in enumerate(_full_forms(texts)):
            synonyms.setdefault(form, []).append(row)
        for first, *others in synonyms.values():
            if others:
                strengths[first] = strengths[[first, *others]].max(axis=0)
                merits[first] = merits[[first, *others]].max()
        firsts = [rows[0] for rows in synonyms.values()]

        self.forms = list(synonyms)  # the same for a phrase in any sample
        self.spellings = [[texts[row] for row in rows] for rows in synonyms.values()]
        self.phrases = [texts[row] for row in firsts]  # the commonest spelling of each
        self.strengths: Array = strengths[firsts]  # (phrases, papers): from 0 to 1
        self.merits: Array = merits[firsts]  # (phrases,): by how each is used
        self.shares: Array = self.strengths.mean(axis=1)  # (phrases,)

    def repeats_of(self, row: int) -> Array:
        """(phrases,): whether each holds all the words of that one, or only words of it."""
        own = set(self.forms[row])
        return np.array([own.issubset(form) or own.issuperset(form) for form in self.forms])


def _full_forms(phrases: list[str]) -> list[tuple[str, ...]]:
    """Each one's words in the singular, with `RL` as the first phrase that spells it."""
    split = [phrase.replace("-", " ").split() for phrase in phrases]
    by_initials: dict[str, list[str]] = {}
    for words in split:
        if len(words) > 1:
            by_initials.setdefault(initials(words).lower(), words)
    for words in split:
        if len(words) > 3:  # `VLA`, from `vision-language-action models`
            by_initials.setdefault(initials(words[:-1]).lower(), words)

    forms = []
    for words in split:
        in_full = []
        for word in words:
            letters = word.removesuffix("s")
            is_acronym = letters[-1:].isupper()
            in_full += by_initials.get(letters.lower(), [word]) if is_acronym else [word]
        forms.append(tuple(singular(word.lower()) for word in in_full))
    return forms


def _merits(phrases: dict[str, Phrase], is_subject: Array, strengths: Array) -> Array:
    """Papers that mention `flow matching` have it in their titles, and those with `data` do not."""
    subjects = is_subject.sum(axis=1)
    as_subject = (subjects + 0.2) / (np.count_nonzero(strengths, axis=1) + 1)
    outside_compounds = [phrase.papers for phrase in phrases.values()] / np.maximum(subjects, 1)
    alone = np.maximum([phrase.alone for phrase in phrases.values()], ALONE / 3)
    is_one_word = [" " not in text for text in phrases]
    merits: Array = np.where(is_one_word, _up_to(alone, ALONE), GAIN_OF_TWO_WORDS)
    merits *= _up_to(as_subject, AS_SUBJECT) * _up_to(outside_compounds, OUTSIDE_COMPOUNDS) ** 2
    return merits.astype(np.float32)


def _up_to(shares: Array, enough: float) -> Array:
    return np.sqrt(np.minimum(shares / enough, 1))


def _uses(phrases: Collection[str], texts: list[str]) -> Array:
    """(phrases, texts): how often each text has each, singular or plural, with hyphens or not."""
    split = [_words([phrase]) for phrase in phrases]
    numbers = {b"\0": _NEXT_TEXT}  # one for a word's singular and plural
    for word in chain.from_iterable(split):
        text = word.decode()
        number = numbers.setdefault(singular(text).encode(), len(numbers) + 1)
        numbers.setdefault(plural(text).encode(), number)
        numbers.setdefault(word, number)

    stream = np.fromiter(map(numbers.get, _words(texts), repeat(_OTHER_WORD)), np.int16)
    owners = np.cumsum(stream == _NEXT_TEXT)  # (words,): each one's text
    places = stream.argsort(kind="stable")
    starts = stream[places].searchsorted(np.arange(len(numbers) + 2)).tolist()
    uses = np.zeros((len(phrases), len(texts)), np.int16)
    for row, words in enumerate(split):
        first, *rest = (numbers[word] for word in words)
        found = places[starts[first] : starts[first + 1]]
        for distance, number in enumerate(rest, 1):
            found = found[stream.take(found + distance, mode="clip") == number]
        uses[row] = np.bincount(owners[found], minlength=len(texts))
    return uses


def _words(texts: list[str]) -> list[bytes]:
    """Cruder than the index's words, and many times as quick. A NUL stands between the texts."""
    lowered = (text.lower().replace("\0", " ").encode(errors="replace") for text in texts)
    return b" \0 ".join(lowered).translate(_MARKS_AS_SPACES).split()


def _as_in_a_sentence(phrase: str, abstracts: Sequence[str]) -> str:
    """A word has a capital only if the abstracts that use the phrase never write it without."""

    def as_written(found: re.Match[str]) -> str:
        lower = found[0].lower()
        is_ordinary = lower in ordinary_words() or lower in STOP_WORDS
        if is_ordinary and phrase[: found.start()].endswith("-"):
            return lower
        for word in (lower, lower.title(), lower.upper()):
            if any(f" {word}" in text or f"-{word}" in text for text in abstracts):
                return word
        return lower if is_ordinary else found[0]

    return _PLAIN_WORD.sub(as_written, phrase)
