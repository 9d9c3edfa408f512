"""A heading, list item or table row, with the fields and text under it. It may be a paper."""

from dataclasses import dataclass, field
from enum import IntEnum

from index.sources.entry import VenueHint
from index.sources.formats.markdown.inline import LONGEST_FIELD
from index.sources.formats.markdown.lines import LabelledLine, is_rule


class OutlineLevel(IntEnum):
    """What opened an item. Each item lies under the last one before it with a lower number."""

    NO_TITLE = 0
    """The start of the file, the end of a table, or a heading that only names a venue or track."""
    HEADING_1 = 1
    HEADING_2 = 2
    HEADING_3 = 3
    HEADING_4 = 4
    HEADING_5 = 5
    HEADING_6 = 6
    BULLET = 7
    TITLE_LINE = 8
    TABLE_ROW = 9

    @property
    def is_heading(self) -> bool:
        return OutlineLevel.HEADING_1 <= self <= OutlineLevel.HEADING_6


@dataclass(slots=True, kw_only=True)
class OutlineItem:
    line_number: int = 0
    """Zero for the text that opens the file or follows a table."""
    level: OutlineLevel = OutlineLevel.NO_TITLE
    edition: VenueHint
    """What the headings above it say."""
    title: str = ""
    title_source: str = ""
    """The text that holds the title, links and all."""
    fields: dict[str, str] = field(default_factory=dict)
    abstract_lines: list[str] | None = None
    """The lines under an Abstract label. None where there is no such label."""
    unlabelled_lines: list[str] = field(default_factory=list)
    fault: str = ""
    open_label: str | None = None
    """The label whose value may go on in the next line."""

    @property
    def has_abstract_label(self) -> bool:
        return self.abstract_lines is not None

    @property
    def has_abstract_text(self) -> bool:
        return any(self.abstract_lines or ())

    @property
    def has_labels(self) -> bool:
        return bool(self.fields) or self.has_abstract_label

    @property
    def has_unlabelled_text(self) -> bool:
        return any(self.unlabelled_lines)

    def add_line(self, line: str, labelled: LabelledLine | None) -> None:
        if labelled and labelled.label == "abstract":
            self.abstract_lines = [labelled.value]
            self.open_label = "abstract"
        elif labelled and not self._abstract_runs_on(line):
            self._add_field(labelled)
        elif is_rule(line):
            self.open_label = None
        elif self.open_label == "abstract" and self.abstract_lines:
            self.abstract_lines.append(line)
        elif self.open_label and line.strip():
            self._extend_field(self.open_label, line)
        else:
            self.unlabelled_lines.append(line)
        if self.open_label == "abstract" and "</details>" in line:
            self.open_label = None

    def _abstract_runs_on(self, line: str) -> bool:
        """Wrapping can bring a word such as `code:` to the start of a line."""
        if self.open_label != "abstract" or not self.abstract_lines:
            return False
        follows_text = self.abstract_lines[-1] != ""
        return follows_text and line[0].islower()

    def _add_field(self, labelled: LabelledLine) -> None:
        label, value = labelled
        self.fields.setdefault(label, value)
        goes_on = not value or value.endswith(",")
        self.open_label = label if goes_on else None

    def _extend_field(self, label: str, line: str) -> None:
        more = line.strip()
        value = f"{self.fields[label]} {more}"
        self.fields[label] = value[:LONGEST_FIELD]
        if not more.endswith(","):
            self.open_label = None
