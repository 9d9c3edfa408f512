"""Trains the choice among an abstract's lines: `python -m tests.training.headline_choice`.

Needs the `train` extra and the corpus. Run it again when the candidates or their features change,
then raise the revision in `index/indexing/contents/manifest.py`. A graded line that is no longer a
candidate is left out, and a new kind of candidate needs grades of its own.

`headline_grades.txt` has model-graded candidates, all from the tuning half of the corpus.
A row has the CRC-32 of a title, and then that of each graded line, less its name, with the grade:
2 is good, 1 is clumsy, and 0 is wrong or unreadable. The grader saw the title, not the abstract.
The lines were drawn in five rounds from among the best by the weights of the round before.
"""

import zlib
from pathlib import Path

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge

from index.text.headline.abstract import Abstract
from index.text.headline.compose import WEIGHTS_FILE, possible_lines
from index.text.headline.names import method_name
from index.text.headline.weights import shipped_weights
from index.text.render.readable import render, render_line
from tests.bench.text import read_corpus

GRADES_FILE = Path(__file__).with_name("headline_grades.txt")
PENALTY = 5  # on the squared weights. From 1 to 30, cross-validation finds little difference.
# Lines compete only within an abstract, so most of what its lines have in common is taken out.
CENTRING = 0.7
# A grade is for the whole line, but a list shows only its start. With these, the start holds as
# many title words as it needs to, and more would make a keyword list of it.
BONUSES = {"title words in a narrow list": 0.12, "title words in a wide list": 0.28}


def checksum(text):
    return f"{zlib.crc32(text.encode()):08x}"


def read_grades():
    """By the checksum of the title, and then by that of the line."""
    rows = [row.split() for row in GRADES_FILE.read_text().splitlines()]
    return {title: dict(line.split("=") for line in lines) for title, *lines in rows}


def graded_lines(text, grades):
    """The features and the grade of each line that has one."""
    lines = possible_lines(Abstract(text, method_name(text), shipped_weights()))
    for subject, clause in np.argwhere(lines.is_possible):
        if grade := grades.pop(checksum(lines.text(subject, clause)), None):
            features = lines.subjects[subject].features | lines.clauses[clause].features
            features |= {key: grid[subject, clause] for key, grid in lines.features.items()}
            yield {key: float(value) for key, value in features.items()}, int(grade)


def centred(values, papers):
    values = values.astype(float)
    for paper in np.unique(papers):
        values[papers == paper] -= CENTRING * values[papers == paper].mean(axis=0)
    return values


def main():
    grades = read_grades()
    examples = []
    for number, paper in enumerate(read_corpus(every=1)):
        if graded := grades.get(checksum(render_line(paper["title"]))):
            text = render(paper["abstract"]).text
            examples += [(number, *example) for example in graded_lines(text, graded)]
    papers, features, answers = map(np.array, zip(*examples, strict=True))

    columns = DictVectorizer(sparse=False)
    rows = columns.fit_transform(features)
    model = Ridge(PENALTY).fit(centred(rows, papers), centred(answers, papers))
    with WEIGHTS_FILE.open("w", encoding="utf-8") as file:
        for feature, weight in zip(columns.feature_names_, model.coef_, strict=True):
            print(f"{feature}\t{weight + BONUSES.get(feature, 0):.3f}", file=file)
    print(f"{WEIGHTS_FILE.name}: {len(examples):,} lines of {len(set(papers))} abstracts")


if __name__ == "__main__":
    main()
