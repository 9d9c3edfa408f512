"""What the reader asks to see, and the rows of its venue pane."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple, get_args

from index.model.marks import Brief, Decision
from index.model.paper import Edition, Paper

Sort = Literal["match", "importance", "year", "oldest", "source", "score", "citations", "interest"]
SORTS: tuple[Sort, ...] = get_args(Sort)


class Scope(NamedTuple):
    """A part of the library: a venue, an edition or a track, or one of the user's own shelves."""

    venue: str | None = None
    edition: Edition | None = None  # with its venue
    track: str | None = None  # with its venue and edition
    decision: Decision | None = None
    tag: str | None = None
    saved_query: str | None = None
    is_new: bool = False
    is_for_you: bool = False  # the unjudged papers, in order of interest

    @property
    def parents(self) -> list["Scope"]:
        """The rows that it is listed under."""
        parents = []
        if self.edition:
            parents.append(Scope(self.venue))
        if self.track:
            parents.append(Scope(self.venue, self.edition))
        return parents


EVERYTHING = Scope()
NEW = Scope(is_new=True)
FOR_YOU = Scope(is_for_you=True)


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    """Some papers that were chosen on a map."""

    name: str
    ids: tuple[str, ...]
    order: str = "leading papers first"  # that of the ids, in words


class Request(NamedTuple):
    query: str = ""
    scope: Scope = EVERYTHING
    sort: Sort | None = None  # None leaves it to the query
    like: Paper | None = None  # "more like this", in place of the query
    brief: Brief | None = None  # likewise, the papers closest to it
    part: Part | None = None  # The query then looks only among its papers.
    toggled: frozenset[Scope] = frozenset()  # folded or unfolded by the user

    @property
    def is_for_likeness(self) -> bool:
        return bool(self.like or self.brief)

    @property
    def is_a_search(self) -> bool:
        """Whether its query and its scope are all that it takes to find the list again."""
        return not (self.is_for_likeness or self.part)


class Place(NamedTuple):
    """Where the user is."""

    request: Request
    paper_id: str | None = None  # None for the top of the list


class Row(NamedTuple):
    """As much of a paper as one line of a list shows."""

    id: str
    exact_id: str
    edition: Edition
    headline: str


class Fold(Enum):
    NOTHING_INSIDE = auto()
    FOLDED = auto()
    UNFOLDED = auto()


class AuthorsWork(NamedTuple):
    name: str  # as the paper gives it
    query: str  # finds their papers
    papers: int | None  # None where they were not counted


class Shelf(NamedTuple):
    """One row of the venue pane."""

    label: str
    scope: Scope
    hits: int
    depth: int = 0
    short_label: str = ""  # what is left of the label under the row that holds it: a year, a track
    fold: Fold = Fold.NOTHING_INSIDE
    papers: int = 0  # whatever the query
    read: int = 0  # of those papers
    saved_name: str | None = None  # where this is a saved search
    new: int = 0  # of a saved search's papers


class ScoreRank(NamedTuple):
    """Where a score stands among those of its venue and year. Each share counts its equals."""

    as_high: float
    as_low: float
