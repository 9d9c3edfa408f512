"""The lines of a Markdown file, and which of them are labelled fields or rules.

Lines are matched, not parsed into a tree: the lists are half HTML, and abstracts must keep their
source.
"""

import re
from typing import NamedTuple

from index.sources.formats.markdown.inline import with_bold_as_markdown
from index.sources.formats.venue_list.titles import is_title
from index.sources.normalize.fields import KNOWN_NAMES, plain_name

_HIDDEN = re.compile(
    r"""
      <!-- .*? (?: --> | \Z )                                # A comment.
    | (?m:^) [ ]* ``` [^`\n]* \n .*? (?: \n[ ]*``` | \Z )    # Code.
    | \A --- \n \w+: .{0,2000}? \n --- (?=\n)                # Front matter.
    """,
    re.DOTALL | re.VERBOSE,
)
_UNDERLINE = re.compile(r"(?:===+|---+)\s*")
_RULE = re.compile(r"\s*(?:[-*_=]\s*){3,}")
_LONGEST_RULE = 200

_LABELLED = re.compile(
    r"""
    [\s>]* (?: [-*+][ ]+ | \#+[ ]+ | \d+[.)][ ]+ )?    # A quotation, list item or heading.
    [^\w\s\[<*]{0,2} [ ]?                              # An emoji.
    [*_]{0,3} (?P<label> [A-Za-z] [\w ;/()-]{1,24}? )
    (?:
        # A colon, inside or outside the emphasis, that is not a link's.
        [*_]{0,3} [ ]? [:：] (?!//) (?: [*_]{1,3} (?=\s|$) | \*\* )?
        # The end of bold type, then a stop, a dash or nothing.
      | \.? [*_]{2,3} (?: \. | \s+ [-–—] (?=\s) | (?=\s*$) )
        # The label alone.
      | \s*$
    )
    \s* (?P<value> .* )
    """,
    re.VERBOSE,
)
_SUMMARY_END = re.compile(r"\s*</summary>")
_SUMMARY_BEFORE_LABEL = re.compile(
    r"^[\s*]*(?:<details[^<>]*>\s*)?<summary[^<>]*>\s*(?=[^:]{0,30}:)"
)
_LONGEST_LABEL_MARKUP = 80
_ABSTRACT_BUTTONS = ("showabstract", "fullabstract", "viewabstract")
_LABELS_WITHOUT_COLON = ("abstract", "authors")
# Known so that their lines are not taken for part of an abstract.
_OTHER_LABELS = frozenset(
    "code github project tldr details comment comments note notes bibtex rating video id".split()
)


class LabelledLine(NamedTuple):
    label: str
    """As a plain name."""
    value: str


def visible_lines(text: str) -> list[str]:
    """Comments, code and front matter are blanked, and underlined headings get their `#`."""
    text = _HIDDEN.sub(_line_ends_of, text.replace("\ufeff", ""))
    lines = text.split("\n")
    for index in range(len(lines) - 1):
        heading, underline = lines[index : index + 2]
        if not _UNDERLINE.fullmatch(underline):
            continue
        if follows_gap(lines, index) and is_title(heading.strip()):
            mark = "#" if "=" in underline else "##"
            lines[index] = f"{mark} {heading}"
            lines[index + 1] = ""
    return lines


def _line_ends_of(hidden: re.Match[str]) -> str:
    """They stay, so that later lines keep their numbers."""
    return "\n" * hidden[0].count("\n")


def follows_gap(lines: list[str], index: int) -> bool:
    return index == 0 or not lines[index - 1].strip()


def is_rule(line: str) -> bool:
    return _RULE.fullmatch(line[:_LONGEST_RULE]) is not None


def labelled_line(line: str) -> LabelledLine | None:
    """Reads a line such as `- **Authors**: ...`."""
    if "<" in line[:_LONGEST_LABEL_MARKUP]:
        line = _with_summary_as_label(line)
    found = _LABELLED.match(line)
    if not found:
        return None
    label = plain_name(found["label"])
    if label in _ABSTRACT_BUTTONS:
        label = "abstract"
    if label not in KNOWN_NAMES and label not in _OTHER_LABELS:
        return None
    value = found["value"]
    is_word_alone = not value and ":" not in line
    if is_word_alone and label not in _LABELS_WITHOUT_COLON:
        return None
    return LabelledLine(label, value.removeprefix(":").strip())


def _with_summary_as_label(line: str) -> str:
    """`<details><summary><b>Abstract</b></summary>` becomes `**Abstract**:`."""
    line = with_bold_as_markdown(line)
    line = _SUMMARY_END.sub(":", line, count=1)
    return _SUMMARY_BEFORE_LABEL.sub("", line)
