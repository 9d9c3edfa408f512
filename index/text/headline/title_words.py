"""How likely each word of an abstract is to be in its title."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from index.text.headline.abstract import Abstract, Token, stems_in
from index.text.headline.tagger import Tag
from index.text.headline.weights import Floats, Table
from index.text.word_kinds import AUTHORS_VOICE

DULL = 0.2  # A word with a lower chance pads a phrase.

_TELLING_TAGS = [Tag.NOUN, Tag.NOUN_MODIFIER, Tag.MODIFIER, Tag.VERB, Tag.GERUND, Tag.ADVERB]
_FADE = 0.9  # for each word that lies between


class Use(NamedTuple):
    """A word, or a part of a hyphenated one, with the keys under which its rates are kept."""

    token: int
    stem: str
    left_pair: str
    right_pair: str
    cue: str  # the two words before its run of meaningful words, such as "problem of"


def title_chances(abstract: Abstract) -> dict[str, float]:
    """For each stem. The abstract must have one."""
    stems, rows = word_features(abstract)
    log_odds = abstract.weights.words.scores(rows)[:, 0]
    return dict(zip(stems, ((1 + np.tanh(log_odds / 2)) / 2).tolist(), strict=True))


def word_features(abstract: Abstract) -> tuple[list[str], Floats]:
    """The abstract's stems, and a row for each."""
    rates = abstract.weights.rates
    uses = uses_in(abstract.tokens)
    counts = Counter(use.stem for use in uses)
    stems = list(counts)
    row_of = {stem: row for row, stem in enumerate(stems)}
    rows = np.array([row_of[use.stem] for use in uses])  # (uses,)

    of_tokens = _token_features(abstract)[[use.token for use in uses]]
    of_uses = np.hstack([of_tokens, _neighbour_features(uses, counts, rates)])  # (uses, features)
    in_order = of_uses[np.argsort(rows, kind="stable")]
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
    is_authors = np.array([token.text.lower() in AUTHORS_VOICE for token in tokens])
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


def _neighbour_features(uses: list[Use], counts: Counter[str], rates: Table) -> Floats:
    """(uses, features): how the words around each one fare, here and in other papers."""
    pairs = Counter(use.right_pair for use in uses)
    own = rates.of([use.stem for use in uses])[:, 0]
    repeats = np.log([counts[use.stem] for use in uses])
    follows = np.array([pairs[use.left_pair] for use in uses])
    precedes = np.roll(follows, -1)
    columns = [
        *rates.of([use.left_pair for use in uses]).T,
        *rates.of([use.right_pair for use in uses]).T,
        rates.of([use.cue for use in uses])[:, 0],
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


def uses_in(tokens: Sequence[Token]) -> list[Use]:
    """Only of the words that have a meaning. The others serve as their neighbours."""
    words = [".", "."]
    places = []
    for number, token in enumerate(tokens):
        for stem in token.stems:
            places.append((number, len(words)))
            words.append(stem)
        if not token.stems:
            words.append(token.text.lower())
    words.append(".")

    uses = []
    cue = ""
    previous_place = 0
    for number, place in places:
        before, stem, after = words[place - 1 : place + 2]
        if place > previous_place + 1:
            cue = f"{words[place - 2]} {before} …"
        uses.append(Use(number, stem, f"{before} {stem}", f"{stem} {after}", cue))
        previous_place = place
    return uses
