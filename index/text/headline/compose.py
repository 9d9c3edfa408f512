"""One line for an abstract without a title: its name, its subject, and what the paper does."""

from index.text.headline.choice import MAX_LENGTH, best_line
from index.text.headline.picker.abstract import Abstract, take_apart
from index.text.headline.picker.weights import shipped_weights
from index.text.headline.tokens import tokenize
from index.text.headline.word_kinds import capitalised

# These make up about a quarter of an English abstract in any field.
_ENGLISH_WORDS = frozenset(
    "the of and to for with that this we is are was were by from which on in".split()
)
_LEAST_ENGLISH_SHARE = 0.1
_SHORTEST_LAST_WORD = 4  # Shorter ones are mostly articles, prepositions and variables.


def headline(text: str, name: str | None) -> str:
    """`name: subject — clause`, less the parts that there is no need or no wording for."""
    prefix = f"{name}: " if name else ""
    if not text.strip() or len(prefix) >= MAX_LENGTH:
        return (name or "")[:MAX_LENGTH]
    abstract = take_apart(text, name, shipped_weights().tagger)
    room = MAX_LENGTH - len(prefix)
    is_short_note = abstract.main_sentence is None and len(abstract.text) <= room
    line = ""
    if _is_english(abstract) and not is_short_note:
        line = best_line(abstract)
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
