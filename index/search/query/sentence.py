"""Tells a sentence from a few keywords, and reads it for a search by meaning."""

from collections.abc import Sequence
from itertools import pairwise

from index.indexing.contents.meaning import shipped_table
from index.indexing.contents.papers import searchable_text
from index.model import Paper
from index.search.query.addressed import is_address
from index.search.query.called import titles_in
from index.search.query.lexicon import Lexicon
from index.search.query.reading import Reading
from index.search.query.tree import Leaf
from index.text.terms.analysis import STOP_WORDS, stem, stems_of, words

SHORTEST_SENTENCE = 5  # words
FEWEST_CONTENT_WORDS = 3
QUOTED_SHARE = 0.8  # of a quotation's pairs of neighbours stand so in the paper
MOST_CORRECTIONS = 4


def content_words(leaves: Sequence[Leaf]) -> list[str]:
    return [leaf.text for leaf in leaves if not STOP_WORDS.issuperset(words(leaf.text))]


def is_sentence(leaves: Sequence[Leaf]) -> bool:
    """Keywords have no words such as `the` and `of` between them, and no stop at the end."""
    content = len(content_words(leaves))
    if content < 2 or any(leaf.starred for leaf in leaves):
        return False
    has_stop_words = content < len(leaves) and len(leaves) >= SHORTEST_SENTENCE
    has_stop = content >= FEWEST_CONTENT_WORDS and leaves[-1].text.endswith(("?", "."))
    return has_stop_words or has_stop


def is_worth_reading(leaves: Sequence[Leaf]) -> bool:
    """Whether there are enough whole words to have a meaning."""
    content = len(content_words(leaves))
    is_enough = len(leaves) >= SHORTEST_SENTENCE or content >= FEWEST_CONTENT_WORDS
    return is_enough and not any(leaf.starred for leaf in leaves)


def is_quoted_from(paper: Paper, leaves: Sequence[Leaf]) -> bool:
    """Whether the words are the paper's own, rather than scattered through it by chance."""
    finished = [leaf.text for leaf in leaves if not leaf.unfinished]
    typed = list(pairwise(stems_of(" ".join(finished))))
    written = set(pairwise(stems_of(searchable_text(paper))))
    return sum(pair in written for pair in typed) >= QUOTED_SHARE * len(typed)


def is_nonsense(leaves: Sequence[Leaf], lexicon: Lexicon) -> bool:
    """Most of its words are no words, whatever a correction might make of them."""
    typed = words(" ".join(content_words(leaves)))
    unknown = [word for word in typed if not _is_a_word(word, lexicon)]
    return 2 * len(unknown) > len(typed)


def _is_a_word(word: str, lexicon: Lexicon) -> bool:
    if lexicon.has_stem_of(word) or stem(word) in shipped_table():
        return True
    return lexicon.authors.with_surname(word) is not None


def read_prose(text: str, lexicon: Lexicon) -> Reading:
    reading = titles_in(text, lexicon)
    reading.is_sentence = True
    reading.words.append(text)
    reading.highlights.phrases.update((each,) for each in reading.prose.stems)
    return reading


def read_sentence(leaves: Sequence[Leaf], unread: str, lexicon: Lexicon) -> Reading:
    """With the last word completed, and a few typos corrected."""
    texts = []
    notes: list[str] = []
    for leaf in leaves:
        text = f'"{leaf.text}"' if leaf.quoted else leaf.text
        if is_address(leaf):
            continue
        if completion := _completion(leaf, lexicon):
            text = completion
        elif len(notes) < MOST_CORRECTIONS and (correction := _correction(leaf, lexicon)):
            notes.append(f"corrected {text} to {correction}")
            text = correction
        texts.append(text)
    reading = read_prose(" ".join([*texts, unread]), lexicon)
    reading.notes += notes
    return reading


def _completion(leaf: Leaf, lexicon: Lexicon) -> str | None:
    """Only for what is hardly a word as it stands, since a pasted sentence ends in a word too."""
    parts = words(leaf.text)
    if not (parts and leaf.unfinished and leaf.text.isalpha()):
        return None
    word = parts[0]
    completions = lexicon.completions(word)
    if not completions or word in STOP_WORDS or stem(word) in map(stem, completions):
        return None
    if shipped_table().common_share([stem(word)]):
        return None
    return completions[0]


def _correction(leaf: Leaf, lexicon: Lexicon) -> str | None:
    """A word with a capital may be a name that the library lacks."""
    word = leaf.text
    if not (word.isalpha() and word.islower()) or _is_a_word(word, lexicon):
        return None
    return lexicon.correction(word)
