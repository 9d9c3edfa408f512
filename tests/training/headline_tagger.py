"""Teaches the headlines' small tagger what spaCy's parser makes of abstracts."""

from collections import Counter, defaultdict

import numpy as np
import spacy
from sklearn.neural_network import MLPClassifier

from index.text.headline.abstract import tokenize
from index.text.headline.tagger import Tag, stand_ins, windows
from index.text.headline.weights import Network, Table

TEACHER = "en_core_web_md"
FEWEST_USES = 4  # for a row in the lexicon
RARE = 20  # uses; such words show what unknown ones are like
HIDDEN = 96
EPOCHS = 6

BY_PENN_TAG = {
    "VBG": Tag.GERUND,
    "VBN": Tag.PARTICIPLE,
    "TO": Tag.TO,
    "PRP$": Tag.DETERMINER,
    "WDT": Tag.OPENS_CLAUSE,
    "WP": Tag.OPENS_CLAUSE,
    "WP$": Tag.OPENS_CLAUSE,
    "WRB": Tag.OPENS_CLAUSE,
    ",": Tag.COMMA,
}
BY_PART_OF_SPEECH = {
    "NOUN": Tag.NOUN,
    "PROPN": Tag.NOUN,
    "ADJ": Tag.ADJECTIVE,
    "ADV": Tag.ADVERB,
    "VERB": Tag.VERB,
    "AUX": Tag.AUXILIARY,
    "DET": Tag.DETERMINER,
    "ADP": Tag.PREPOSITION,
    "CCONJ": Tag.CONJUNCTION,
    "SCONJ": Tag.OPENS_CLAUSE,
    "PRON": Tag.PRONOUN,
    "NUM": Tag.NUMBER,
    "PUNCT": Tag.PUNCTUATION,
}


def teachers_tag(span):
    """spaCy splits `low-rank` in three, of which the root speaks for the whole."""
    if span.text.startswith("("):
        return Tag.OTHER
    word = span.root
    if word.dep_ in ("amod", "compound", "nmod") and word.head.i > word.i:
        is_noun = word.pos_ in ("NOUN", "PROPN") and word.i == span.end - 1
        return Tag.NOUN_MODIFIER if is_noun else Tag.MODIFIER
    return BY_PENN_TAG.get(word.tag_) or BY_PART_OF_SPEECH.get(word.pos_, Tag.OTHER)


def tagged(texts):
    """Each text's tokens, with their tags."""
    teacher = spacy.load(TEACHER, exclude=["ner", "lemmatizer"])
    for parsed in teacher.pipe(texts, batch_size=32):
        tokens = tokenize(parsed.text)
        spans = [parsed.char_span(t.start, t.end, alignment_mode="expand") for t in tokens]
        yield tokens, [teachers_tag(span) for span in spans]


def count_lexicon(examples):
    uses = Counter(token.text.lower() for tokens, _ in examples for token in tokens)
    counts = defaultdict(lambda: np.zeros(len(Tag)))
    counts[""] += 1
    for tokens, tags in examples:
        for token, tag in zip(tokens, tags, strict=True):
            word = token.text.lower()
            if " " not in word:
                counts[word][tag] += 1
            if uses[word] < RARE:
                for key in stand_ins(token.text):
                    counts[key][tag] += 1
    keys = sorted(key for key, row in counts.items() if row.sum() >= FEWEST_USES)
    shares = np.array([counts[key] / counts[key].sum() for key in keys], np.float32)
    return Table({key: row for row, key in enumerate(keys)}, shares)


def fit_network(rows, answers, hidden, epochs):
    """Trains on standardised inputs, and folds the standardising into the first layer."""
    mean = rows.mean(axis=0, dtype=np.float64).astype(np.float32)
    spread = rows.std(axis=0) + 0.1
    standard = (rows - mean) / spread
    model = MLPClassifier((hidden,), batch_size=512, alpha=0.003, random_state=0)
    classes = np.unique(answers)
    for _ in range(epochs):
        model.partial_fit(standard, answers, classes=classes)
    model.set_params(batch_size=8192)  # Larger steps average the noise of the small ones away.
    model.partial_fit(standard, answers, classes=classes)
    weights = model.coefs_[0] / spread[:, None]
    bias = model.intercepts_[0] - mean @ weights
    return Network(weights, bias, model.coefs_[1], model.intercepts_[1])


def train_tagger(examples):
    lexicon = count_lexicon(examples)
    rows = np.vstack([windows([token.text for token in own], lexicon) for own, _ in examples])
    answers = np.concatenate([tags for _, tags in examples])
    return lexicon, fit_network(rows, answers, HIDDEN, EPOCHS)
