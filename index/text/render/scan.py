"""The state of one left-to-right pass over a text's markup."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from index.text.render.links import web_link
from index.text.render.styles import literal, styled

_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)


@dataclass
class Scan:
    text: str
    bibtex: bool
    """In titles and names, braces protect capitals and are hardly ever text."""
    done: int = 0
    """Everything before this offset is in `out`."""
    out: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    groups: list[list[str]] = field(default_factory=list)
    """For each open brace, what to write when it closes, innermost style last."""
    closings: dict[int, tuple[int, str]] = field(default_factory=dict)
    """Markup that lies ahead and is already understood: its offset -> its end, and what to write for it."""

    def replace(self, start: int, end: int, new: str) -> None:
        self.out += (self.text[self.done : start], new)
        self.done = end

    def before(self, place: int) -> str:
        return self.text[place - 1] if place else " "

    def at(self, place: int) -> str:
        return self.text[place : place + 1] or " "

    def link(self, address: str) -> str:
        """Record the address if it is a link, and return it as it is shown."""
        link = web_link(address)
        if link is None:
            return literal(address)
        self.links.append(link)
        return styled(literal(address), "link")

    def group_end(self, place: int) -> int | None:
        """The offset just past the brace that closes the one at `place`."""
        return self._group_ends.get(place)

    @cached_property
    def is_latex(self) -> bool:
        return "\\" in self.text

    @cached_property
    def _group_ends(self) -> dict[int, int]:
        ends, opened = {}, []
        for brace in _BRACE.finditer(self.text):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                ends[opened.pop()] = brace.end()
        return ends
