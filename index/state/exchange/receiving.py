"""Takes in facts from another library, whether an export or a sync folder has brought them."""

from collections.abc import Iterable

from index.state.facts import KEYS_MAY_CLASH, Fact, Topic
from index.state.storage.change import Change


def receive(change: Change, facts: Iterable[Fact]) -> None:
    change.merge(facts, drop_repeats=True)
    has_news = any(fact.topic in (Topic.CITATION_KEYS, Topic.IDS) for fact in change.facts)
    if has_news and change.connection.execute("SELECT 1 FROM citation_keys LIMIT 1").fetchall():
        change.set_local(KEYS_MAY_CLASH, True)
