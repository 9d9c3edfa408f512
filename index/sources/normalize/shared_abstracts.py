"""A conference site lists an oral twice, as a talk and as a poster.

It may give the abstract to only one of the two events.
"""

from collections.abc import Iterable, Iterator

from index.sources.entry import Entry
from index.sources.normalize.values import abstract_of, single_spaced, text_of

# Many times the largest conference. Past either, the remaining events go through as they are.
_MOST_EVENTS = 50_000
_MOST_CHARACTERS = 100_000_000


def with_shared_abstracts(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Events without an abstract come last, with that of their title if there is exactly one."""
    abstracts_by_title: dict[str, set[str]] = {}
    held_back: list[Entry] = []
    events = 0
    characters = 0
    for entry in entries:
        is_event = "virtualsite_url" in entry.fields
        title = _comparable_title(entry) if is_event else ""
        if not title or events >= _MOST_EVENTS or characters >= _MOST_CHARACTERS:
            yield entry
            continue
        events += 1
        if abstract := abstract_of(entry.fields.get("abstract")):
            characters += len(title) + len(abstract)
            abstracts_by_title.setdefault(title, set()).add(abstract)
            yield entry
        else:
            characters += len(str(entry.fields))
            held_back.append(entry)

    for entry in held_back:
        abstracts = abstracts_by_title.get(_comparable_title(entry), set())
        yield _with_only_abstract(entry, abstracts)


def _comparable_title(entry: Entry) -> str:
    title = text_of(entry.fields.get("name"))
    return single_spaced(title.lower())


def _with_only_abstract(entry: Entry, abstracts: set[str]) -> Entry:
    if len(abstracts) != 1:
        return entry
    [abstract] = abstracts
    return entry._replace(fields={**entry.fields, "abstract": abstract})
