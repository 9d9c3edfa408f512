"""One line for an abstract without a title: its name, its subject, and what the paper does."""

from index.text.headline.capitals import capitalised
from index.text.headline.layout import MAX_LENGTH, Layout
from index.text.headline.opening_clauses import opening_clauses
from index.text.headline.phrase_clauses import phrase_clauses
from index.text.headline.picker.abstract import Abstract, take_apart
from index.text.headline.picker.pick import title_chances, title_phrases
from index.text.headline.picker.weights import Weights, shipped_weights
from index.text.headline.plain_cut import cut_at_word
from index.text.headline.stated_clauses import stated_clauses

# These make up about a quarter of an English abstract in any field.
_ENGLISH_WORDS = frozenset(
    "the of and to for with that this we is are was were by from which on in".split()
)
_LEAST_ENGLISH_SHARE = 0.1


def headline(text: str, name: str | None) -> str:
    """`name: subject — clause`, less the parts that there is no need or no wording for."""
    prefix = f"{name}: " if name else ""
    if not text.strip() or len(prefix) >= MAX_LENGTH:
        return (name or "")[:MAX_LENGTH]
    weights = shipped_weights()
    abstract = take_apart(text, name, weights.tagger)
    room = MAX_LENGTH - len(prefix)
    line = None
    if _is_english(abstract) and not _is_one_line(abstract, room):
        line = _picked_line(abstract, weights, start=len(prefix))
    line = line or cut_at_word(abstract.sentences[abstract.main_sentence or 0], room)
    return prefix + line if name else capitalised(line)


def _is_english(abstract: Abstract) -> bool:
    words = [token.text.lower() for token in abstract.tokens if token.text.isalpha()]
    english = sum(word in _ENGLISH_WORDS for word in words)
    has_meaning = any(token.stems for token in abstract.tokens)
    return has_meaning and english > _LEAST_ENGLISH_SHARE * len(words)


def _is_one_line(abstract: Abstract, room: int) -> bool:
    """A note this short, with no "we propose" to take out, is its own best headline."""
    return not abstract.wordings and len(abstract.text) <= room


def _picked_line(abstract: Abstract, weights: Weights, start: int) -> str | None:
    chances = title_chances(abstract, weights)
    phrases = title_phrases(abstract, chances, weights)
    clauses = list(stated_clauses(abstract, chances, weights.tagger))
    clauses += phrase_clauses(abstract, phrases)
    clauses += opening_clauses(abstract, weights.tagger)
    return Layout(abstract, chances, start).best(phrases, clauses)
