"""One line for an abstract without a title: what the paper does, in the abstract's own words."""

import re
from collections import Counter

from index.text.headline.sentences import split_sentences
from index.text.headline.wording.options import wordings_about_name, wordings_about_paper
from index.text.headline.wording.shorten import FIRST_GLANCE, cut_to_length, tighten
from index.text.headline.wording.stems import content_stems, share_a_stem
from index.text.headline.wording.subject import (
    as_within_sentence,
    opening_subject,
    spell_out_acronym,
)

_MAX_LENGTH = 160
_READ_AT_MOST = 4000

# An abstract's key stems are its first few and those that it keeps coming back to.
_OPENING_STEMS = 12
_FREQUENT = 3
# What a clause's first glance adds to the weight of its wording.
_KEY_STEM_BONUS = 0.7
_MOST_KEY_STEMS = 5
_STEM_BONUS = 0.15
_POINTING_BACK_PENALTY = 3
_FEW_STEMS_PENALTY = 2
_SHORT_CLAUSE_PENALTY = 1
_FEW_STEMS = 2
_SHORT_CLAUSE = 30

_POINTS_BACK = re.compile(
    r"\b(?:this|these|those|such|them|their|it|answer"
    r"|both (?:issues|problems)|the (?:latter|above))\b"
)
_BACKGROUND = re.compile(
    r"Recent(?:ly)?\b|In recent|Despite|However|While|Although|With the|Existing"
)
_OPENING_SENTENCES = 4
# A word that starts within the first glance is recognised even if it ends a little later.
_GLANCE_OVERHANG = 5


def headline(text: str, name: str | None) -> str:
    """`name: clause`, or the clause alone. A text without words gives only the name, if any."""
    text = text.strip()[:_READ_AT_MOST]
    sentences = [" ".join(sentence.split()) for sentence in split_sentences(text)]
    if not sentences:
        return name or ""
    clause = _best_clause(sentences, text, name)
    if clause:
        clause = spell_out_acronym(clause, text)
        clause = _with_subject(clause, sentences[0], text, name)
    else:
        clause = _first_beyond_background(sentences)
    if not name:
        return cut_to_length(_capitalised(clause), _MAX_LENGTH)
    prefix = f"{name}: "
    room = max(_MAX_LENGTH - len(prefix), FIRST_GLANCE)
    return prefix + cut_to_length(clause, room)


def _best_clause(sentences: list[str], text: str, name: str | None) -> str | None:
    wordings = wordings_about_name(sentences, name) if name else []
    wordings += wordings_about_paper(sentences, name)
    key_stems = _key_stems(text)
    best_clause = None
    best_score = float("-inf")
    for wording in wordings:
        clause = tighten(wording.clause)
        if not _says_something(clause):
            continue
        score = wording.weight + _glance_score(clause, key_stems)
        if score > best_score:
            best_clause = clause
            best_score = score
    return best_clause


def _key_stems(text: str) -> set[str]:
    stems = content_stems(text)
    frequent = {stem for stem, count in Counter(stems).items() if count >= _FREQUENT}
    return frequent.union(stems[:_OPENING_STEMS])


def _says_something(clause: str) -> bool:
    if "://" in clause[:FIRST_GLANCE] or clause.startswith(("we ", "and ")):
        return False
    return len(clause.split()) > 2


def _glance_score(clause: str, key_stems: set[str]) -> float:
    """How much the start of a clause tells a reader who sees nothing else."""
    glance = clause[:FIRST_GLANCE]
    stems = set(content_stems(glance))
    key_count = min(len(stems & key_stems), _MOST_KEY_STEMS)
    bonus = _KEY_STEM_BONUS * key_count + _STEM_BONUS * len(stems)
    penalty = 0
    if _POINTS_BACK.search(glance):
        penalty += _POINTING_BACK_PENALTY
    if len(stems) <= _FEW_STEMS:
        penalty += _FEW_STEMS_PENALTY
    if len(clause) < _SHORT_CLAUSE:
        penalty += _SHORT_CLAUSE_PENALTY
    return bonus - penalty


def _with_subject(clause: str, first_sentence: str, text: str, name: str | None) -> str:
    """Lead with the subject where the clause tells only how the method works."""
    subject = opening_subject(first_sentence)
    if not subject or (name and name in subject):
        return clause
    visible = FIRST_GLANCE + _GLANCE_OVERHANG - len(name or "")
    if share_a_stem(subject, clause[:visible]):
        return clause
    return f"{as_within_sentence(subject, text)} — {clause}"


def _first_beyond_background(sentences: list[str]) -> str:
    for sentence in sentences[:_OPENING_SENTENCES]:
        if not _BACKGROUND.match(sentence):
            return sentence
    return sentences[0]


def _capitalised(clause: str) -> str:
    """Only an ordinary word gets a capital: not k-means, cryoSplat or ε-greedy."""
    first, _, _ = clause.partition(" ")
    starts_like_word = first == "a" or first[:2].isalpha()
    if starts_like_word and first.isascii() and first.islower():
        return clause[0].upper() + clause[1:]
    return clause
