"""Replays triage on abstracts alone, beside TF-IDF with a linear SVM.

The authors' keywords are the answer key. Both start from the first relevant and the first other
paper, and make twice as many decisions as there are relevant papers. The figure is the share of
the remaining relevant papers found.
"""

import json
from statistics import mean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from index.model import Record
from index.model.ids import paper_id
from tests.bench.common import CORPUS, open_library, read_lines, report, write_lines
from tests.needs import SHARED_DATA

TARGET = 0.79


def replay(relevant, choose):
    judged = [relevant.index(True), relevant.index(False)]
    for _ in range(2 * sum(relevant)):
        judged.append(choose(judged))
    return sum(relevant[number] for number in judged[2:]) / (sum(relevant) - 1)


def ours(library, ids, relevant):
    """Through the same session as the triage screen. The marks are left as they were found."""
    session = library.triage(library.search(""))
    number_of = {id: number for number, id in enumerate(ids)}
    decided = {}

    def choose(judged):
        for number in judged:
            if number not in decided:
                decided[number] = library.find(ids[number])
                session.decide(decided[number], "keep" if relevant[number] else "skip")
        return number_of[session.next().paper.id]

    try:
        return replay(relevant, choose)
    finally:
        library.marks.decide(list(decided.values()), None)


def peer(matrix, relevant):
    def choose(judged):
        model = LinearSVC(C=0.11, class_weight="balanced").fit(
            matrix[judged], [relevant[n] for n in judged]
        )
        scores = model.decision_function(matrix)
        scores[judged] = -np.inf
        return int(scores.argmax())

    return replay(relevant, choose)


def load(work):
    spec = json.loads((SHARED_DATA / "triage-topics.json").read_text())
    papers = [
        p for p in read_lines(CORPUS) if (p["venue"], p["year"]) == (spec["venue"], spec["year"])
    ]
    answers = [
        [any(t in k.lower() for k in p.get("keywords", ())) for p in papers] for t in spec["topics"]
    ]
    abstracts = [paper["abstract"] for paper in papers]
    library = open_library(
        work / "triage", write_lines(work / "triage.jsonl", ({"abstract": a} for a in abstracts))
    )
    return library, abstracts, answers


def run(work):
    library, abstracts, answers = load(work)
    ids = [paper_id(Record(abstract)) for abstract in abstracts]
    matrix = TfidfVectorizer(
        ngram_range=(1, 2), sublinear_tf=True, max_df=0.95, min_df=2
    ).fit_transform(abstracts)
    theirs = mean(peer(matrix, relevant) for relevant in answers)
    recall = mean(ours(library, ids, relevant) for relevant in answers)
    report(
        "triage, mean recall",
        recall,
        TARGET,
        f"TF-IDF and a linear SVM {theirs:.3f}",
        at_least=True,
    )
