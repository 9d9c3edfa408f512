"""The state of one left-to-right pass over a text's markup."""

import re
from functools import cached_property

_BRACE_OR_ESCAPE = re.compile(r"\\.|[{}]", re.DOTALL)


class Rewriter:
    def __init__(self, text: str, braces_protect_capitals: bool) -> None:
        self.text = text
        self.is_latex = "\\" in text
        # As in BibTeX's titles and names, where braces are hardly ever text.
        self.braces_protect_capitals = braces_protect_capitals
        self.done = 0  # Everything before this offset has been written.
        self.links: list[str] = []
        # For each open brace, what to write when it closes, innermost style last.
        self.open_groups: list[list[str]] = []
        # Replacements that lie ahead: by their start, their end and what is shown.
        self.closings: dict[int, tuple[int, str]] = {}
        self._written: list[str] = []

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

    def replace_later(self, start: int, end: int, shown: str) -> None:
        """For the second half of some markup, such as a closing quote, found with its first."""
        self.closings[start] = (end, shown)

    def delete(self, start: int, end: int) -> None:
        self.replace(start, end, "")

    def open_group(self, start: int, end: int, opening: str = "", ending: str = "") -> None:
        """Show `opening` for this markup, and `ending` for the brace that closes its group."""
        self.replace(start, end, opening)
        self.open_groups.append([ending])

    def result(self) -> str:
        """The rewritten text. Groups that were left open are ended, but no brace is made up."""
        parts = [*self._written, self.text[self.done :]]
        for endings in reversed(self.open_groups):
            parts += [ending for ending in reversed(endings) if ending != "}"]
        return "".join(parts)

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
