"""What tells whether a word of an abstract is in its title."""

from collections import Counter

import numpy as np

from index.text.headline.picker.abstract import Abstract
from index.text.headline.picker.network import Floats
from index.text.headline.picker.rates import Part, Rates, parts_of
from index.text.headline.picker.tagger import Tag
from index.text.headline.tokens import stems_in

_TELLING_TAGS = [Tag.NOUN, Tag.NOUN_MODIFIER, Tag.MODIFIER, Tag.VERB, Tag.GERUND, Tag.ADVERB]
_AUTHORS = ("we", "our", "paper")
_FADE = 0.9  # for each word that lies between


def word_features(abstract: Abstract, rates: Rates) -> tuple[list[str], Floats]:
    """The abstract's stems, and a row for each. It must have a stem."""
    parts = parts_of(abstract.tokens)
    counts = Counter(part.stem for part in parts)
    stems = list(counts)
    row_of = {stem: row for row, stem in enumerate(stems)}
    rows = np.array([row_of[part.stem] for part in parts])  # (parts,)

    of_tokens = _token_features(abstract)[[part.token for part in parts]]
    uses = np.hstack([of_tokens, _neighbour_features(parts, counts, rates)])  # (parts, features)
    in_order = uses[np.argsort(rows, kind="stable")]
    use_counts = np.bincount(rows)  # (stems,)
    first_uses = np.cumsum(use_counts) - use_counts
    highest = np.maximum.reduceat(in_order, first_uses)
    mean = np.add.reduceat(in_order, first_uses) / use_counts[:, None]

    of_stems = _stem_features(abstract, counts)
    return stems, np.hstack([rates.of(stems), of_stems, highest, mean], dtype=np.float32)


def _token_features(abstract: Abstract) -> Floats:
    """(tokens, features): where each stands, and what kind of word it is."""
    tokens = abstract.tokens
    place = np.arange(len(tokens))
    sentence = np.array(abstract.sentence_of)
    tags = np.array(abstract.tags)
    is_authors = np.array([token.text.lower() in _AUTHORS for token in tokens])
    last_authors = np.maximum.accumulate(np.where(is_authors, place, -len(tokens)))
    after_first_authors = place - is_authors.argmax()
    opens_sentence = np.diff(sentence, prepend=-1) > 0
    has_capital = np.array([token.text[0].isupper() for token in tokens])
    main = -1 if abstract.main_sentence is None else abstract.main_sentence
    columns = [
        _FADE**place,
        1 - place / len(tokens),
        sentence == 0,
        sentence == 1,
        sentence == sentence[-1],
        sentence == main,
        sentence < main,
        _FADE ** (place - last_authors),
        _FADE ** np.abs(after_first_authors) * (after_first_authors > 0),
        _FADE ** (place - last_authors) * (sentence == main),
        has_capital & ~opens_sentence,
        [token.text[1:2].isupper() for token in tokens],
        [len(token.stems) > 1 for token in tokens],
        *(tags == tag for tag in _TELLING_TAGS),
    ]
    return np.array(columns, np.float32).T


def _neighbour_features(parts: list[Part], counts: Counter[str], rates: Rates) -> Floats:
    """(parts, features): how the words around each one fare, here and in other papers."""
    pairs = Counter(part.right_pair for part in parts)
    own = rates.of([part.stem for part in parts])[:, 0]
    repeats = np.log([counts[part.stem] for part in parts])
    follows = np.array([pairs[part.left_pair] for part in parts])
    precedes = np.roll(follows, -1)
    columns = [
        *rates.of([part.left_pair for part in parts]).T,
        *rates.of([part.right_pair for part in parts]).T,
        rates.of([part.cue for part in parts])[:, 0],
        np.log1p(follows),
        np.log1p(precedes),
        np.roll(own, 1) * (follows > 0),
        np.roll(own, -1) * (precedes > 0),
        np.roll(repeats, 1) * (follows > 0),
        np.roll(repeats, -1) * (precedes > 0),
    ]
    return np.array(columns, np.float32).T


def _stem_features(abstract: Abstract, counts: Counter[str]) -> Floats:
    """(stems, features): how much the abstract makes of each."""
    uses_as_acronym = {}
    acronym_stems = set()
    spells_name = set()
    for acronym, long_form in abstract.long_forms.items():
        acronym_stems |= stems_in(acronym)
        for stem in stems_in(long_form):
            uses_as_acronym[stem] = 1 + abstract.text.count(acronym)
        if acronym == abstract.name:
            spells_name = stems_in(long_form)
    repeats = np.array(list(counts.values()))
    columns = [
        np.log(repeats),
        repeats / repeats.max(),
        np.full(len(counts), np.log(len(counts))),
        np.full(len(counts), abstract.name is not None),
        np.log1p([uses_as_acronym.get(stem, 0) for stem in counts]),
        [stem in acronym_stems for stem in counts],
        [stem in spells_name for stem in counts],
        [stem in abstract.name_stems for stem in counts],
    ]
    return np.array(columns, np.float32).T
