"""Other text that would pass for a list of abstracts, each kind with what to do instead."""

import re
from collections import Counter
from collections.abc import Sequence

from index.sources.entry import Unusable
from index.sources.formats.line_kinds.tagger import LineKind, kind_of, parts_of
from index.sources.normalize.venues import edition_mentioned

_EXPORT_INSTEAD = "export it as RIS, BibTeX or CSV instead"
_LINES_JUDGED = 400
_LONGEST_FIELD = 120
_FEWEST_TAGS = 3
_TEXT_JUDGED = 1500

_TAGGED = re.compile(r"(?P<tag>[A-Z][A-Z0-9]{1,3}|%\w|\{[\w ]{2,20}\}:|[A-Z][\w /-]{1,24}:)\s")
_OFFICE = re.compile(r"\b(?:chairs?|committee|organi[sz]ers|reviewers|board)\W*$", re.IGNORECASE)
_DOCUMENT_NAME = re.compile(
    r"(?:read_?me|licen[cs]e|copying|change(?:log|s)|contributing|authors|notice|todo)(?![a-z])",
    re.IGNORECASE,
)


def refuse_tagged_text(text: str) -> None:
    """A title may open as a tag does, with `LLM agents` or `Tidenet:`, but not again and again."""
    lines = [line for line in text.split("\n", _LINES_JUDGED)[:_LINES_JUDGED] if line[:1].strip()]
    short_lines = [line for line in lines if len(line) < _LONGEST_FIELD]
    uses = Counter(found["tag"] for found in map(_TAGGED.match, short_lines) if found)
    repeated = [count for count in uses.values() if count > 1]
    if len(repeated) >= _FEWEST_TAGS and sum(repeated) > len(lines) / 3:
        raise Unusable(f"its lines are tagged, in a format that is not known; {_EXPORT_INSTEAD}")


def refuse_other_text(texts: Sequence[str], file_name: str, *, has_heading: bool) -> None:
    """A heading speaks for a file, and a name like README against it. Else the texts decide."""
    if 2 * sum(map(is_reference, texts)) > len(texts):
        raise Unusable(f"a list of references, not of abstracts; {_EXPORT_INSTEAD}")
    kinds = [kind_of(text, _TEXT_JUDGED) for text in texts]
    if kinds.count(LineKind.AUTHORS) > max(1, len(texts) / 4):
        raise Unusable("names with no titles of papers to go with them, such as a committee's")
    if has_heading and not is_document_name(file_name):
        return
    titles = kinds.count(LineKind.TITLE) if edition_mentioned(file_name).venue else 0
    is_document = is_document_name(file_name) and not has_heading
    if is_document or 2 * (kinds.count(LineKind.ABSTRACT) + titles) <= len(texts):
        raise Unusable(
            "does not look like a list of abstracts; "
            "if it is one, begin it with a line like 'ICML 2026 Papers', "
            f"and if not, {_EXPORT_INSTEAD}"
        )


def is_office(title: str) -> bool:
    return _OFFICE.search(title) is not None


def is_document_name(file_name: str) -> bool:
    return _DOCUMENT_NAME.match(file_name) is not None


def is_reference(text: str) -> bool:
    """Authors first, and then where or when it appeared."""
    kinds = [part.kind for part in parts_of(text) if part.kind != LineKind.ASIDE]
    return kinds[:1] == [LineKind.AUTHORS] and not {LineKind.VENUE, LineKind.DATE}.isdisjoint(kinds)
