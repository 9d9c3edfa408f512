"""Reads a line that names its field, such as `- **Authors**: ...`."""

import re

from index.sources.formats.line_kinds.tagger import LineKind, parts_of
from index.sources.normalize.fields import KNOWN_NAMES, TITLE_NAMES, plain_name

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
_BOLD_TAG = re.compile(r"</?(?:b|strong)>")
_SUMMARY_END = re.compile(r"\s*</summary>")
_SUMMARY_BEFORE_LABEL = re.compile(
    r"^[\s*]*(?:<details[^<>]*>\s*)?<summary[^<>]*>\s*(?=[^:]{0,30}:)"
)
_LONGEST_LABEL_MARKUP = 80
_ABSTRACT_BUTTONS = ("showabstract", "fullabstract", "viewabstract")
_LABELS_WITHOUT_COLON = ("abstract", "authors")
_MAY_READ_LIKE_TITLES = ("abstract", "authors", "keywords", "tldr")
# The others are known so that their lines are not taken for part of an abstract.
LABELS = KNOWN_NAMES.union(
    "project tldr details comment comments note notes remark bibtex video id".split(),
    ("subjects", "journalref"),
)


def label_and_value(line: str) -> tuple[str, str] | None:
    """The label is a plain name."""
    if "<" in line[:_LONGEST_LABEL_MARKUP]:
        # `<details><summary><b>Abstract</b></summary>` becomes `**Abstract**:`.
        line = _SUMMARY_END.sub(":", _BOLD_TAG.sub("**", line), count=1)
        line = _SUMMARY_BEFORE_LABEL.sub("", line)
    found = _LABELLED.match(line)
    if not found:
        return None
    label = plain_name(found["label"])
    if label in _ABSTRACT_BUTTONS:
        label = "abstract"
    if label not in LABELS:
        return None
    if _is_a_methods_name(found, label):
        return None
    is_word_alone = not found["value"] and ":" not in line
    if is_word_alone and label not in _LABELS_WITHOUT_COLON:
        return None
    return label, found["value"].removeprefix(":").strip()


def _is_a_methods_name(found: re.Match[str], label: str) -> bool:
    """`DATE: Dual Attentive Tree Embedding` is a title."""
    if not found["label"].isupper() or label in (*TITLE_NAMES, *_MAY_READ_LIKE_TITLES):
        return False
    parts = parts_of(found["value"])
    return found["value"].count(" ") > 1 and bool(parts) and parts[0].kind == LineKind.TITLE
