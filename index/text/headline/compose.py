"""One line for an abstract without a title: its name, its subject, and what the paper does.

Each subject is paired with each clause, and the line with the best learned score is chosen.
`tests/training/headline_choice.py` trains the weights.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from index.text.headline.abstract import Abstract, Part, tokenize
from index.text.headline.clauses import clauses
from index.text.headline.subjects import promising_phrases, subject_part
from index.text.headline.title_words import title_chances
from index.text.headline.weights import Floats, shipped_weights, weights_by_feature
from index.text.word_kinds import capitalised

# These make up about a quarter of an English abstract in any field.
_ENGLISH_WORDS = frozenset(
    "the of and to for with that this we is are was were by from which on in".split()
)
_LEAST_ENGLISH_SHARE = 0.1
_SHORTEST_LAST_WORD = 4  # Shorter ones are mostly articles, prepositions and variables.

MAX_LENGTH = 160
WEIGHTS_FILE = Path(__file__).with_name("choice_weights.tsv")
_DASH = " — "
_NARROW_LIST = 43  # characters of a headline that a list shows at 80 columns
_WIDE_LIST = 60
_NEARBY = 3  # tokens between a subject and its own description, as in "sorter, a fast machine"
_MOST_REPEATS = 1  # One word may come twice. Two say a thing twice.
_NOTHING = Part("", slice(0, 0), {})

Grid = NDArray[Any]  # (subjects, clauses)


class Lines(NamedTuple):
    """Every subject with every clause. The first subject and the first clause are empty."""

    subjects: list[Part]
    clauses: list[Part]
    features: dict[str, Grid]
    is_possible: Grid

    def text(self, subject: int, clause: int) -> str:
        parts = (self.subjects[subject].text, self.clauses[clause].text)
        return _DASH.join(filter(None, parts))

    def best(self, weights: Mapping[str, float]) -> str:
        """Empty if no line is possible."""

        def score(part: Part) -> float:
            return sum(weights[feature] * value for feature, value in part.features.items())

        total = np.add.outer(list(map(score, self.subjects)), list(map(score, self.clauses)))
        total = total + sum(weights[feature] * grid for feature, grid in self.features.items())
        best = int(np.where(self.is_possible, total, -np.inf).argmax())
        return self.text(*divmod(best, len(self.clauses)))


def headline(text: str, name: str | None) -> str:
    """`name: subject — clause`, less the parts that there is no need or no wording for."""
    prefix = f"{name}: " if name else ""
    if not text.strip() or len(prefix) >= MAX_LENGTH:
        return (name or "")[:MAX_LENGTH]
    abstract = Abstract(text, name, shipped_weights())
    room = MAX_LENGTH - len(prefix)
    is_short_note = abstract.main_sentence is None and len(abstract.text) <= room
    line = ""
    if _is_english(abstract) and not is_short_note:
        line = possible_lines(abstract).best(weights_by_feature(WEIGHTS_FILE))
    line = line or _cut_at_word(abstract.sentences[abstract.main_sentence or 0], room)
    return prefix + line if name else capitalised(line)


def _is_english(abstract: Abstract) -> bool:
    words = [token.text.lower() for token in abstract.tokens if token.text.isalpha()]
    english = sum(word in _ENGLISH_WORDS for word in words)
    has_meaning = any(token.stems for token in abstract.tokens)
    return has_meaning and english > _LEAST_ENGLISH_SHARE * len(words)


def _cut_at_word(sentence: str, length: int) -> str:
    """With an ellipsis. Brackets and formulas are kept whole or left out."""
    sentence = sentence.rstrip(".。:, ") or sentence
    if len(sentence) <= length:
        return sentence
    for token in reversed(tokenize(sentence)):
        is_word = token.text.replace("-", "").isalpha() and len(token.text) >= _SHORTEST_LAST_WORD
        if token.end < length and is_word and token.stems:
            return sentence[: token.end] + "…"
    return sentence[: length - 1] + "…"


def possible_lines(abstract: Abstract) -> Lines:
    chances = title_chances(abstract)
    phrases = promising_phrases(abstract, chances)
    lefts = [subject_part(abstract, span, chances) for span in phrases]
    rights = clauses(abstract, chances, phrases)
    lefts = [_NOTHING, *(part for part in lefts if _stands_alone(part.text, abstract.name))]
    rights = [_NOTHING, *(part for part in rights if _stands_alone(part.text, abstract.name))]
    return _paired(abstract, chances, lefts, rights)


def _stands_alone(text: str, name: str | None) -> bool:
    has_open_quote = text.count("“") != text.count("”") or text.count('"') % 2 == 1
    has_open_bracket = text.count("(") != text.count(")")
    has_name = name is not None and name in text
    return text[0].isalnum() and not (has_open_quote or has_open_bracket or has_name)


def _paired(
    abstract: Abstract, chances: Mapping[str, float], lefts: list[Part], rights: list[Part]
) -> Lines:
    start = len(f"{abstract.name}: ") if abstract.name else 0
    left_length = np.array([[len(part.text)] for part in lefts])
    right_length = np.array([len(part.text) for part in rights])
    is_pair = (left_length > 0) & (right_length > 0)
    clause_start = start + left_length + len(_DASH) * is_pair
    length = clause_start + right_length
    gap = np.array([part.span.start for part in rights]) - [[part.span.stop] for part in lefts]

    stems = list(chances)
    worth = np.array([0 if stem in abstract.name_stems else chances[stem] for stem in stems])
    # (subjects, clauses, stems): the column at which each stem has been said, or infinity.
    in_subject = start + _stem_ends(abstract, lefts, stems)[:, None]
    in_clause = clause_start[:, :, None] + _stem_ends(abstract, rights, stems)
    said_at = np.minimum(in_subject, in_clause)
    repeated_at = np.maximum(in_subject, in_clause)
    repeats = np.isfinite(repeated_at).sum(axis=2)

    features = {
        "title words in a narrow list": (said_at <= _NARROW_LIST) @ worth,
        "title words in a wide list": (said_at <= _WIDE_LIST) @ worth,
        "title words": np.isfinite(said_at) @ worth,
        "likeliest word left out": (np.isinf(said_at) * worth).max(axis=2),
        "repeats the subject in a wide list": (repeated_at <= _WIDE_LIST).any(axis=2),
        "goes on from the subject": is_pair & (gap >= 0) & (gap <= _NEARBY),
        "has no clause": (right_length == 0) & (left_length > 0),
        "length": length / MAX_LENGTH,
    }
    is_possible = (length > start) & (length <= MAX_LENGTH) & (repeats <= _MOST_REPEATS)
    for acronym, long_form in abstract.long_forms.items():
        is_possible &= ~np.outer(_has(lefts, acronym), _has(rights, long_form))
        is_possible &= ~np.outer(_has(lefts, long_form), _has(rights, acronym))
    return Lines(lefts, rights, features, is_possible)


def _has(parts: list[Part], words: str) -> list[bool]:
    return [words in part.text for part in parts]


def _stem_ends(abstract: Abstract, parts: list[Part], stems: list[str]) -> Floats:
    """(parts, stems): how far into each part a stem first ends. Infinite if it is not there."""
    column_of = {stem: column for column, stem in enumerate(stems)}
    ends = np.full((len(parts), len(stems)), np.inf, np.float32)
    for row, part in enumerate(parts):
        tokens = abstract.tokens[part.span]
        for token in reversed(tokens):
            for number, stem in enumerate(token.stems, 1):
                end = token.start + len(token.text) * number / len(token.stems)
                ends[row, column_of[stem]] = end - tokens[0].start
    return ends
