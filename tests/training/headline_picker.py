"""Trains the word picker behind headlines: `python -m tests.training.headline_picker`.

Needs the `train` extra, the corpus, and `python -m spacy download en_core_web_md`. Run it again
when a feature of the tagger or of title words changes, then run `tests.training.headline_choice`
and raise the revision in `index/indexing/contents/manifest.py`.

Only the tuning half of the corpus is read. While the network trains, the rates come from other
papers than its own, or it would trust the rates of rare words too much.
"""

from collections import Counter
from itertools import groupby

import numpy as np

from index.text.headline.abstract import Abstract, stems_in, tokenize
from index.text.headline.names import method_name
from index.text.headline.title_words import uses_in, word_features
from index.text.headline.weights import STEPS, WEIGHTS_FILE, Table, Weights
from tests.bench.text import import_paper, read_corpus
from tests.training.headline_tagger import fit_network, tagged, train_tagger

TAGGED_EVERY = 10  # papers
EXAMPLE_EVERY = 3  # papers; the network trains on these
FEWEST_PAPERS = 8  # for a key to get a rate
PRIOR_PAPERS = 6  # A rate starts as if so many papers had shown the usual one.
USUAL_RATE = 0.08
EPOCHS = 8


def title_phrases(title):
    """The stems of each run of meaningful words."""
    runs = groupby(tokenize(title), key=lambda token: bool(token.stems))
    phrases = [[stem for token in run for stem in token.stems] for _, run in runs]
    return [phrase for phrase in phrases if phrase]


def outcomes(paper):
    """For each key that the paper has a say on, whether it counts for it or against."""
    in_title = stems_in(paper.title)
    tokens = tokenize(paper.text)
    in_abstract = {stem for token in tokens for stem in token.stems}
    found = {}
    for use in uses_in(tokens):
        found[use.stem] = found[use.cue] = use.stem in in_title
        for pair in (use.left_pair, use.right_pair):
            found[pair] = in_abstract.intersection(pair.split()) <= in_title
    for phrase in title_phrases(paper.title):
        for stem in phrase:
            found[f"|{stem}"] = stem == phrase[0]
            found[f"{stem}|"] = stem == phrase[-1]
    return found


def count_rates(papers):
    seen = Counter()
    hits = Counter()
    for paper in papers:
        found = outcomes(paper)
        seen.update(found.keys())
        hits.update(key for key, is_hit in found.items() if is_hit)
    keys = ["", *sorted(key for key in seen if seen[key] >= FEWEST_PAPERS and "\n" not in key)]
    seen_counts = np.array([seen[key] for key in keys])
    hit_counts = np.array([hits[key] for key in keys])
    rate = (hit_counts + PRIOR_PAPERS * USUAL_RATE) / (seen_counts + PRIOR_PAPERS)
    commonness = np.log1p(seen_counts) / np.log1p(len(papers))
    # The root spreads the many low rates over more of the steps that they are rounded to.
    values = np.column_stack([np.sqrt(rate), commonness]).astype(np.float32)
    return Table({key: row for row, key in enumerate(keys)}, values)


def train_words(titles, features):
    answers = []
    for title, (stems, _) in zip(titles, features, strict=True):
        in_title = stems_in(title)
        answers += [stem in in_title for stem in stems]
    rows = np.vstack([rows for _, rows in features])
    return fit_network(rows, np.array(answers), hidden=96, epochs=EPOCHS)


def train(papers, lexicon, tagger):
    rates = count_rates([paper for number, paper in enumerate(papers) if number % EXAMPLE_EVERY])
    so_far = Weights(lexicon, rates, tagger, words=None)
    examples = papers[::EXAMPLE_EVERY]
    titles = [paper.title for paper in examples]
    abstracts = [Abstract(paper.text, method_name(paper.text), so_far) for paper in examples]
    features = list(map(word_features, abstracts))
    return Weights(lexicon, count_rates(papers), tagger, train_words(titles, features))


def save(weights):
    arrays = {}
    for name, part in weights._asdict().items():
        if isinstance(part, Table):  # Its keys are in the order of their rows.
            arrays[f"{name}_keys"] = np.frombuffer("\n".join(part.rows).encode(), np.uint8)
            arrays[f"{name}_values"] = np.round(part.values * STEPS).astype(np.uint8)
        else:
            arrays |= {f"{name}_{field}": array for field, array in part._asdict().items()}
    np.savez_compressed(WEIGHTS_FILE, **arrays)


def main():
    papers = [paper for paper in map(import_paper, read_corpus(every=1)) if not paper.is_held_out]
    texts = [" ".join(paper.text.split()) for paper in papers[::TAGGED_EVERY]]
    lexicon, tagger = train_tagger(list(tagged(texts)))
    save(train(papers, lexicon, tagger))
    print(f"{WEIGHTS_FILE.name}: {WEIGHTS_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
