"""A conference site lists an oral twice, as a talk and as a poster, and may give only one of them the abstract."""

from collections.abc import Iterable, Iterator

from index.sources.entry import Entry
from index.sources.normalize import values

# Many times the largest conference. Past either, the rest of a file's events go through as they are.
_MOST_EVENTS = 50_000
_MOST_TEXT = 100_000_000


def with_shared_abstracts(entries: Iterable[Entry]) -> Iterator[Entry]:
    """An event without an abstract comes last, and has that of its namesake if there is exactly one."""
    abstracts: dict[str, set[str]] = {}
    bare: list[tuple[str, Entry]] = []
    events = size = 0
    for entry in entries:
        name = "virtualsite_url" in entry.fields and " ".join(
            values.text_of(entry.fields.get("name")).lower().split()
        )
        if name and events < _MOST_EVENTS and size < _MOST_TEXT:
            events += 1
            if not (abstract := values.abstract_of(entry.fields.get("abstract"))):
                size += len(str(entry.fields))
                bare.append((name, entry))
                continue
            size += len(name) + len(abstract)
            abstracts.setdefault(name, set()).add(abstract)
        yield entry
    for name, entry in bare:
        shared = [*abstracts.get(name, ())]
        yield (
            entry._replace(fields={**entry.fields, "abstract": shared[0]})
            if len(shared) == 1
            else entry
        )
