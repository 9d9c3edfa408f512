"""A version is the records that have one id: those of one abstract, or of one bare title."""

from collections import defaultdict
from functools import cached_property

from index.identity.evidence import Evidence, comparable_title
from index.identity.exact_ids import exact_id
from index.identity.links import links_of, title_essence
from index.indexing.parts import Part
from index.model import Record
from index.model.ids import essence, short_hash
from index.text.terms.addresses import names_of


class Version:
    def __init__(self, id: str, parts: list[Part]) -> None:
        """The parts have one key, and are in source order."""
        self.id = id
        self.parts = parts
        self.key = parts[0].key
        self.is_bare = not parts[0].record.abstract
        self.links = {link for part in parts for link in links_of(part.record)}
        self.look_alikes: set[str] = set()  # exact ids

    @cached_property
    def exact_id(self) -> str:
        titled = next((part for part in self.parts if part.record.title), self.parts[0])
        return exact_id(titled.record, self.key)

    @property
    def is_copied(self) -> bool:
        return all(part.record.copied_at for part in self.parts)

    @cached_property
    def evidence(self) -> Evidence:
        files = frozenset(part.source for part in self.parts)
        return Evidence([part.record for part in self.parts], files)


def versions_of(key: str, parts: list[Part]) -> list[Version]:
    """Where records with one key may be different works, the ids also hash what sets them apart."""
    if len(parts) == 1:
        return [Version(key, parts)]
    if not any(part.record.abstract for part in parts):
        return _of_one_title(key, parts)
    return _of_one_abstract(key, parts)


def _of_one_title(key: str, parts: list[Part]) -> list[Version]:
    alike = defaultdict(list)
    for part in parts:
        alike[_what_sets_apart(part.record)].append(part)
    return [Version(short_hash(key + difference), own) for difference, own in alike.items()]


def _what_sets_apart(record: Record) -> str:
    venue = "" if record.is_venue_guessed else record.venue  # A file may be renamed.
    names = [name.name for name in names_of(record) if name.is_exact]
    place = f"{venue} {record.year} {record.volume} {record.issue} {record.pages}"
    return essence(f"{record.authors[:1]} {place} {names}") + comparable_title(record.title or "")


def _of_one_abstract(key: str, parts: list[Part]) -> list[Version]:
    """The first source's title keeps the plain id, and with it the untitled records."""
    by_title = defaultdict(list)
    for part in parts:
        if part.record.title:
            by_title[title_essence(part.record.title)].append(part)
    if len(by_title) < 2:
        return [Version(key, parts)]
    leading = by_title.pop(_leading_title(by_title))
    first = Version(key, [part for part in parts if part in leading or not part.record.title])
    return [first, *(Version(short_hash(key + title), own) for title, own in by_title.items())]


def _leading_title(by_title: dict[str, list[Part]]) -> str:
    """Within the first file it goes by the alphabet, so that reordering the file changes no id."""
    sources = {title: parts[0].source for title, parts in by_title.items()}
    first_source = next(iter(sources.values()))
    return min(title for title, source in sources.items() if source == first_source)
