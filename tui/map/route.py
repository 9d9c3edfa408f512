"""Where the user is on a map. It outlasts the screen, so that the map reopens there."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from index.library import Overview, Page, View


@dataclass
class Stop:
    page: "Page"
    cursor: int = 0
    top: int = 0


@dataclass
class Route:
    view: "View"  # the list that is mapped
    name: str
    overview: "Overview | None" = None  # once it is made
    stops: list[Stop] = field(default_factory=list)  # from the first page to the open one

    @property
    def title(self) -> str:
        """The list's name gives way to those of the regions."""
        names = [stop.page.region.name for stop in self.stops[1:]]
        return " › ".join(["Map", *names[-2:]]) if names else f"Map · {self.name}"

    @property
    def is_incomplete(self) -> bool:
        """Whether the open page is the first, and still has only what the map opens on."""
        return self.overview is not None and self.stops[-1].page is self.overview.first_page
