"""How far each sampled paper is about each phrase, by where and how often it uses it."""

from collections.abc import Sequence

import numpy as np

from index.map.capitals import as_in_a_sentence
from index.map.phrase_counter import PhraseCounter
from index.map.phrases import Phrase, shared_phrases
from index.map.sample import Sampled
from index.map.word_stream import singular
from index.store.arrayfile import Array

IN_PASSING = 0.4  # for one use in an abstract; two, or one in a title, count 1
# A phrase has full merit if it is the subject of so many of the papers that use it,
AS_SUBJECT = 0.4
ALONE = 0.3  # stands alone in so many of its uses,
OUTSIDE_COMPOUNDS = 0.6  # and is so often no piece, as `thought` is of `chain-of-thought`.
PIECE_SHARE = 0.6
SPELLINGS_SEEN = 10  # abstracts
GAIN_OF_TWO_WORDS = 1.2  # `inverse problems` says more than `inverse`.


class Mentions:
    def __init__(self, papers: Sequence[Sampled]) -> None:
        found = shared_phrases(papers)
        counter = PhraseCounter([phrase.text for phrase in found])
        in_labels = counter.uses([paper.labels for paper in papers]) > 0
        in_abstracts = counter.uses([paper.abstract for paper in papers])
        strengths = np.float32(IN_PASSING) * (in_abstracts > 0)
        strengths[in_labels | (in_abstracts > 1)] = 1
        is_untitled = np.array([not paper.title for paper in papers])
        merits = _merits(found, in_labels | ((in_abstracts > 1) & is_untitled), strengths)
        texts = []
        for phrase, uses in zip(found, in_abstracts, strict=True):
            users = uses.nonzero()[0][:SPELLINGS_SEEN].tolist()
            texts.append(as_in_a_sentence(phrase.text, [papers[row].abstract for row in users]))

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
        self.merits[self._pieces()] = 0

    def _pieces(self) -> list[int]:
        """The rows of words that are mostly met in one phrase, as `cloud` is in `point cloud`."""
        rows = {singular(phrase.lower()): row for row, phrase in enumerate(self.phrases)}
        pieces = []
        for phrase, row in rows.items():
            for word in phrase.replace("-", " ").split():
                piece = rows.get(singular(word), row)
                if piece != row and self.shares[row] >= PIECE_SHARE * self.shares[piece]:
                    pieces.append(piece)
        return pieces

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
            by_initials.setdefault(_initials(words), words)
    for words in split:
        if len(words) > 3:  # `VLA`, from `vision-language-action models`
            by_initials.setdefault(_initials(words[:-1]), words)

    forms = []
    for words in split:
        in_full = []
        for word in words:
            letters = word.removesuffix("s")
            is_acronym = letters[-1:].isupper()
            in_full += by_initials.get(letters.lower(), [word]) if is_acronym else [word]
        forms.append(tuple(singular(word.lower()) for word in in_full))
    return forms


def _initials(words: list[str]) -> str:
    return "".join(word[0] for word in words).lower()


def _merits(phrases: list[Phrase], is_subject: Array, strengths: Array) -> Array:
    """Papers that mention `flow matching` have it in their titles, and those with `data` do not."""
    subjects = is_subject.sum(axis=1)
    as_subject = (subjects + 0.2) / (np.count_nonzero(strengths, axis=1) + 1)
    outside_compounds = np.array([phrase.papers for phrase in phrases]) / np.maximum(subjects, 1)
    alone = np.array([phrase.alone for phrase in phrases])
    is_one_word = np.array([" " not in phrase.text for phrase in phrases], bool)
    merits: Array = np.where(
        is_one_word, _up_to(np.maximum(alone, ALONE / 3), ALONE), GAIN_OF_TWO_WORDS
    )
    merits *= _up_to(as_subject, AS_SUBJECT) * _up_to(outside_compounds, OUTSIDE_COMPOUNDS) ** 2
    return merits.astype(np.float32)


def _up_to(shares: Array, enough: float) -> Array:
    factors: Array = np.sqrt(np.minimum(shares / enough, 1))
    return factors
