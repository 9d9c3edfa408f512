"""What the records of one version say about which work it is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from index.identity.links import title_essence, without_name
from index.identity.standing import Standing, standing_of
from index.model import Record
from index.model.ids import essence
from index.text.person_name import split_names
from index.text.render.readable import render, render_line
from index.text.terms.addresses import PaperName, names_of
from index.text.terms.analysis import words

MOST_TITLES = 3  # A DOI or a page with more belongs to a whole volume.

_DBLP_NUMBER = re.compile(r" 0\d{3}\b")  # by which it tells namesakes apart


class Author(NamedTuple):
    surname: str  # its last word
    words: frozenset[str]
    written: str

    def may_be(self, other: "Author") -> bool:
        """Lists differ in the order of a name's parts, and in how much they shorten."""
        for surname in {self.surname, other.surname} & self.words & other.words:
            ours = {word[0] for word in self.words - {surname}}
            theirs = {word[0] for word in other.words - {surname}}
            if ours & theirs or not ours or not theirs:
                return True
        return False


def comparable_title(raw_title: str) -> str:
    """`Tides++` is the sequel to `Tides`."""
    return title_essence(raw_title) + ("++" if "++" in raw_title else "")


class Evidence:
    """Each piece is worked out when it is first asked for: most versions have no rival."""

    def __init__(self, records: Sequence[Record], files: frozenset[int] = frozenset()) -> None:
        self.records = records
        self.files = files

    @cached_property
    def names(self) -> set[PaperName]:
        return {name for record in self.records for name in names_of(record) if name.is_exact}

    @cached_property
    def titles(self) -> set[str]:
        return {comparable_title(record.title) for record in self.records if record.title}

    @cached_property
    def titles_without_name(self) -> set[str]:
        ends = [without_name(record.title) for record in self.records if record.title]
        return set(map(comparable_title, filter(None, ends)))

    @cached_property
    def is_a_citation(self) -> bool:
        """Whether all that is known of it is what some author typed into a bibliography."""
        return all(record.is_from_bibliography and not record.abstract for record in self.records)

    @cached_property
    def title_words(self) -> set[str]:
        titles = [render_line(record.title) for record in self.records if record.title]
        return set(words(" ".join(titles)))

    @cached_property
    def abstract(self) -> str:
        """Its essence, which all the records share."""
        return essence(self.records[0].abstract)

    @cached_property
    def words(self) -> set[str]:
        return set(words(render(min(record.abstract for record in self.records)).text))

    @cached_property
    def written_authors(self) -> list[str]:
        """The longest list that any record has."""
        _, longest = max((len(record.authors), record.authors) for record in self.records)
        return [author for author in longest if "anonymous" not in author.lower()]

    @cached_property
    def authors(self) -> list[Author]:
        found = []
        written = [_DBLP_NUMBER.sub("", render_line(author)) for author in self.written_authors]
        for whole, name in zip(written, split_names(written), strict=True):
            surname = words(name.family)
            every = surname + words(name.given)
            if surname:
                found.append(Author(surname[-1], frozenset(every), whole))
        return found

    @cached_property
    def standing(self) -> Standing:
        return max(map(standing_of, self.records))

    @cached_property
    def leading_records(self) -> list[Record]:
        return [record for record in self.records if standing_of(record) == self.standing]


def forget_names_of_volumes(versions: Sequence[Evidence]) -> None:
    titles: dict[PaperName, set[str]] = defaultdict(set)
    for version in versions:
        for name in version.names:
            titles[name] |= version.titles
    of_volumes = {name for name, its_titles in titles.items() if len(its_titles) > MOST_TITLES}
    for version in versions:
        version.names -= of_volumes
