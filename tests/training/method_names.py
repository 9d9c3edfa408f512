"""Trains the weights of a name's features: `python -m tests.training.method_names`.

A paper titled `Name: ...` shows what a name looks like in its abstract. One that christens nothing,
and coins only words that others use, shows what is none. Half of the corpus is held out.
"""

from collections import Counter

import numpy as np
from scipy import optimize, sparse

from index.text.headline.names import WEIGHTS_FILE, name_candidates
from tests.bench.text import import_paper, named_or_nameless, read_corpus

RAREST_FEATURE = 15  # abstracts that have it
RIDGE = 3.0
SMALLEST_WEIGHT = 0.05


def examples_from(labelled):
    """The candidates of each abstract, and its name. One that is no candidate teaches nothing."""
    for paper, name in labelled:
        candidates = name_candidates(paper.text)
        if candidates and (name is None or name in candidates):
            yield candidates, name


def fit(examples):
    """A conditional logit with a ridge penalty, in which "no name" scores zero."""
    counts = Counter(each for found, _ in examples for each in set().union(*found.values()))
    features = sorted(feature for feature, count in counts.items() if count >= RAREST_FEATURE)
    column_of = {feature: column for column, feature in enumerate(features)}
    rows, abstract_of, is_name = [], [], []
    for number, (candidates, true_name) in enumerate(examples):
        for name, own in candidates.items():
            rows.append(sorted(column_of[feature] for feature in own if feature in column_of))
            abstract_of.append(number)
            is_name.append(name == true_name)
    columns = np.concatenate(rows)
    starts = np.cumsum([0, *map(len, rows)])
    has = sparse.csr_array((np.ones(len(columns)), columns, starts))  # candidates x features
    abstract_of, is_name = np.array(abstract_of), np.array(is_name)  # one for each candidate

    def loss_and_slope(weights):
        scores = has @ weights  # one for each candidate
        odds = np.exp(scores)
        total_odds = 1 + np.bincount(abstract_of, odds)  # one for each abstract; 1 is "no name"
        loss = np.log(total_odds).sum() - scores[is_name].sum()
        slope = has.T @ (odds / total_odds[abstract_of] - is_name)  # one for each weight
        return loss + RIDGE * weights @ weights, slope + 2 * RIDGE * weights

    start = np.zeros(len(features))
    fitted = optimize.minimize(loss_and_slope, start, jac=True, method="L-BFGS-B").x
    weights = dict(zip(features, fitted, strict=True))
    return {feature: weight for feature, weight in weights.items() if abs(weight) > SMALLEST_WEIGHT}


if __name__ == "__main__":
    labelled = named_or_nameless([import_paper(line) for line in read_corpus(1)])
    weights = fit(list(examples_from(each for each in labelled if not each[0].is_held_out)))
    lines = [f"{feature}\t{weight:.2f}\n" for feature, weight in weights.items()]
    WEIGHTS_FILE.write_text("".join(lines), encoding="utf-8")
