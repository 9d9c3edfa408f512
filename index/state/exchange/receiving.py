"""Takes in facts from another library, whether an export or a sync folder has brought them."""

from collections.abc import Callable, Sequence

from index.state import copies, notes
from index.state.facts import KEYS_MAY_CLASH, NOTE, Fact, Topic
from index.state.storage.change import Change


def receive(change: Change, facts: Sequence[Fact], warn: Callable[[str], None]) -> None:
    sides = [
        (ours, theirs)
        for theirs in facts
        if (theirs.topic, theirs.name) == (Topic.MARKS, NOTE) and (ours := change.stored(theirs))
    ]
    change.merge(facts, drop_repeats=True)
    for ours, theirs in sides:
        if warning := _about_blend(change, ours, theirs):
            warn(warning)
    has_news = any(fact.topic in (Topic.CITATION_KEYS, Topic.IDS) for fact in change.facts)
    if has_news and change.connection.execute("SELECT 1 FROM citation_keys LIMIT 1").fetchall():
        change.set_local(KEYS_MAY_CLASH, True)


def _about_blend(change: Change, ours: Fact, theirs: Fact) -> str | None:
    """Two edits of one sentence can add up to what neither side meant."""
    merged = (change.stored(ours) or ours).value
    if not notes.sentences_only_in(merged, ours.value, theirs.value):
        return None
    paper = copies.newest_paper(change.connection, [ours.subject])
    id = paper.id if paper else ours.subject
    here, there = (" ".join(notes.sentences_only_in(each.value, merged)) for each in (ours, theirs))
    return f"Check the note on {id}, which blends two edits: '{here}' here, and '{there}' there"
