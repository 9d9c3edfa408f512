"""What the reader asks to see. Cheap to import, as the reader holds one before the library is open."""

from typing import Literal, NamedTuple

from index.model.paper import Paper

Sort = Literal["match", "year", "source"]
SORTS: tuple[Sort, ...] = ("match", "year", "source")


class Request(NamedTuple):
    query: str = ""
    scope: str = ""  # itself a query: see `index.browse`
    sort: Sort | None = None
    like: Paper | None = None  # "more like this", in place of the query
    toggled: frozenset[str] = frozenset()  # the scopes that the user folded or unfolded
