"""How much of a topic triage finds, and what `--like` finds from five of its papers."""

import random
from statistics import mean

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from tests.bench.common import report, write_lines
from tests.bench.topics import conference_topics, replay

GIVEN = 5  # papers
DRAWS = 3  # of them, for each topic
DAY = 300  # new papers


def first_of_each(topic):
    """The places of the first relevant paper and of the first other."""
    is_relevant = [id in topic.relevant for id in topic.ids]
    return [is_relevant.index(True), is_relevant.index(False)]


def from_one_paper(topic):
    most = 2 + 2 * len(topic.relevant)
    first = [topic.ids[place] for place in first_of_each(topic)]
    kept = replay(topic, first=first, until=lambda made, _: len(made) == most)
    return (sum(kept) - 1) / (len(topic.relevant) - 1)


def from_its_name(topic):
    most = 2 * len(topic.relevant)
    kept = replay(topic, query=f"{topic.name} ", until=lambda made, _: len(made) == most)
    return sum(kept) / len(topic.relevant)


def with_an_svm(topic, matrix):
    is_relevant = np.array([id in topic.relevant for id in topic.ids])
    judged = first_of_each(topic)
    for _ in range(2 * len(topic.relevant)):
        model = LinearSVC(C=0.11, class_weight="balanced").fit(matrix[judged], is_relevant[judged])
        scores = model.decision_function(matrix)
        scores[judged] = -np.inf
        judged.append(int(scores.argmax()))
    return is_relevant[judged[2:]].sum() / (len(topic.relevant) - 1)


def recalls_from_a_file(topic, given, abstracts, matrix, work):
    """Ours; and the peer's by the nearest of the given papers, and by their mean."""
    places = [topic.ids.index(id) for id in given]
    rest = topic.relevant - set(given)
    most = 2 * len(topic.relevant)
    file = write_lines(work / "like.jsonl", ({"abstract": abstracts[place]} for place in places))
    library = topic.library
    closest = library.closest_to(library.read_brief([file]), library.search(""), most)
    found = [[paper.id for paper in closest.top(most)]]

    cosines = (matrix @ matrix[places].T).toarray()
    cosines[places] = -1
    for scores in (cosines.max(axis=1), cosines.mean(axis=1)):
        found.append([topic.ids[place] for place in np.argsort(-scores)[:most]])
    return [len(rest.intersection(ids)) / len(rest) for ids in found]


def vectors(abstracts):
    vectorizer = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, max_df=0.95, min_df=2)
    return vectorizer.fit_transform(abstracts)


def run(work):
    topics, abstracts = conference_topics(work)
    matrix = vectors(abstracts)
    theirs = mean(with_an_svm(topic, matrix) for topic in topics)
    peer = f"TF-IDF and a linear SVM {theirs:.3f}"
    report("triage from one paper", mean(map(from_one_paper, topics)), 0.79, peer, at_least=True)
    report("triage from a topic's name", mean(map(from_its_name, topics)), 0.81, at_least=True)


def digest_after(topic, kept):
    library = topic.library
    papers = [library.find(id) for id in kept]
    library.marks.decide(papers, "keep")
    found = {paper.id for paper in library.digest(library.search(""), "is:new").top()}
    library.marks.decide(papers, None)
    return found


def run_digest(work):
    """The cut was chosen on every other topic, and is measured on the rest."""
    topics, _ = conference_topics(work)
    chance = random.Random(0)
    for count in (3, 8, 20):
        recalls, strays, quiet_days = [], [], []
        for topic in [topic for topic in topics[1::2] if len(topic.relevant) >= count + 8] * DRAWS:
            kept = chance.sample(sorted(topic.relevant), count)
            found = digest_after(topic, kept)
            recalls.append(len(found & topic.relevant) / (len(topic.relevant) - count))
            others = [id for id in topic.ids if id not in topic.relevant]
            strays.append(DAY * len(found - topic.relevant) / len(others))
            quiet_days += [found.isdisjoint(chance.sample(others, DAY)) for _ in range(20)]
        detail = f"{mean(strays):.1f} of {DAY} others; none on {mean(quiet_days):.0%} of such days"
        report(f"digest after {count} keeps, recall", mean(recalls), None, detail)


def run_like(work):
    topics, abstracts = conference_topics(work)
    matrix = vectors(abstracts)
    chance = random.Random(0)
    draws = [(topic, chance.sample(sorted(topic.relevant), GIVEN)) for topic in topics * DRAWS]
    recalls = [recalls_from_a_file(*draw, abstracts, matrix, work) for draw in draws]
    ours, nearest, by_mean = map(mean, zip(*recalls, strict=True))
    peer = f"TF-IDF: by the nearest {nearest:.3f}, by their mean {by_mean:.3f}"
    report("--like five papers, recall in 2R", ours, round(nearest, 3), peer, at_least=True)
