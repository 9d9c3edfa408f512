"""Whether "time to stop?" is honest: how much has been found when it first shows."""

import random
from statistics import mean, median

from tests.bench.common import report
from tests.bench.topics import conference_topics, random_start, replay, screening_topics

ENOUGH = 0.7  # of the relevant papers
STARTS = 3  # from a random relevant paper


def replays(topic, chance, *, by_name):
    """The recall at each stop, and the decisions for each relevant paper."""
    starts = [{"first": random_start(topic, chance)} for _ in range(STARTS)]
    if by_name:
        starts.append({"query": f"{topic.name} "})
    for start in starts:
        kept = replay(topic, **start, until=lambda _, turn: turn.is_exhausted)
        yield sum(kept) / len(topic.relevant), len(kept) / len(topic.relevant)


def run(work):
    chance = random.Random(0)
    topics, _ = conference_topics(work)
    on_topics = [each for topic in topics for each in replays(topic, chance, by_name=True)]
    reviews = screening_topics(work)
    on_reviews = [each for topic in reviews for each in replays(topic, chance, by_name=False)]
    recalls = [recall for recall, _ in on_topics + on_reviews]
    honest = mean(recall >= ENOUGH for recall in recalls)
    detail = f"{len(recalls)} replays; median {median(recalls):.2f}, worst {min(recalls):.2f}"
    report(f"stops with a recall of {ENOUGH} or more", honest, 0.95, detail, at_least=True)
    on_them = f"on the reviews {median(cost for _, cost in on_reviews):.1f}"
    report("decisions a relevant paper, median", median(c for _, c in on_topics), 3, on_them)
