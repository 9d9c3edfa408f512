"""The state of one left-to-right pass over a text's markup."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from index.text.render.markers import protect, styled
from index.text.render.markup.addresses import web_link

_BRACE_OR_ESCAPE = re.compile(r"\\.|[{}]", re.DOTALL)


class Closing(NamedTuple):
    """The second half of some markup, such as a closing quote, found with its first half."""

    end: int
    shown: str


@dataclass
class Rewriter:
    text: str
    braces_protect_capitals: bool
    """As in BibTeX's titles and names, where braces are hardly ever text."""
    done: int = 0
    """Everything before this offset has been written."""
    links: list[str] = field(default_factory=list)
    open_groups: list[list[str]] = field(default_factory=list)
    """For each open brace, what to write when it closes, innermost style last."""
    closings: dict[int, Closing] = field(default_factory=dict)
    """Those that lie ahead, by offset."""
    _written: list[str] = field(default_factory=list)

    def at(self, place: int) -> str:
        """The character there, or a space past the end."""
        return self.text[place : place + 1] or " "

    def before(self, place: int) -> str:
        """The previous character, or a space at the start."""
        return self.text[place - 1] if place else " "

    def skip(self, pattern: re.Pattern[str], place: int) -> int:
        """The offset after whatever the pattern matches there."""
        found = pattern.match(self.text, place)
        return found.end() if found else place

    def group_end(self, place: int) -> int | None:
        """The offset after the group that opens there, if one does and is closed."""
        return self._group_ends.get(place)

    def replace(self, start: int, end: int, shown: str) -> None:
        self._written.append(self.text[self.done : start])
        self._written.append(shown)
        self.done = end

    def delete(self, start: int, end: int) -> None:
        self.replace(start, end, "")

    def open_group(self, start: int, end: int, opening: str = "", ending: str = "") -> None:
        """Show `opening` for this markup, and `ending` for the brace that closes its group."""
        self.replace(start, end, opening)
        self.open_groups.append([ending])

    def add_link(self, address: str) -> str:
        """Record the address if it can be opened, and return it as it is shown."""
        shown = protect(address)
        link = web_link(address)
        if link is None:
            return shown
        self.links.append(link)
        return styled(shown, "link")

    def result(self) -> str:
        """The rewritten text. Groups that were left open are ended, but no brace is made up."""
        parts = [*self._written, self.text[self.done :]]
        for endings in reversed(self.open_groups):
            parts += [ending for ending in reversed(endings) if ending != "}"]
        return "".join(parts)

    @cached_property
    def is_latex(self) -> bool:
        return "\\" in self.text

    @cached_property
    def _group_ends(self) -> dict[int, int]:
        ends = {}
        starts = []
        for found in _BRACE_OR_ESCAPE.finditer(self.text):
            if found.group() == "{":
                starts.append(found.start())
            elif found.group() == "}" and starts:
                ends[starts.pop()] = found.end()
        return ends
