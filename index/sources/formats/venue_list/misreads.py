"""Other formats that would pass for paragraphs of prose, each with what to do instead."""

import re
from collections import Counter
from collections.abc import Sequence

from index.sources.entry import Unusable
from index.sources.formats.venue_list.plausibility import sounds_like_research

EXPORT_INSTEAD = "export it as RIS, BibTeX or CSV instead"

_LINES_JUDGED = 400
_LONGEST_FIELD = 120
_FEWEST_TAGS = 3
_LONGEST_REFERENCE = 600

_TAGGED = re.compile(r"(?P<tag>[A-Z][A-Z0-9]{1,3}|%\w|\{[\w ]{2,20}\}:|[A-Z][\w /-]{1,24}:)\s")
_OFFICE = re.compile(r"\b(?:chairs?|committee|organi[sz]ers|reviewers|board)\W*$", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?[).,;]")
_CITED_NAMES = re.compile(
    r"""[A-Z]\w+, [ ] [A-Z]\. | \b [A-Z]\. [ ] [A-Z]\w+ , | \w [ ] [A-Z]{1,2} , | et [ ] al\.
      | \w \. [ ] (?:19|20)\d\d \. [ ] | \b (?: In [ ] Proc | arXiv [ ] preprint | pp\. [ ] \d )
    """,
    re.VERBOSE,
)


def refuse_tagged_text(text: str) -> None:
    lines = [line for line in text.split("\n", _LINES_JUDGED)[:_LINES_JUDGED] if line[:1].strip()]
    if _are_mostly_fields(lines):
        raise Unusable(f"its lines are tagged, in a format that is not known; {EXPORT_INSTEAD}")


def refuse_references(paragraphs: Sequence[str]) -> None:
    if 2 * sum(map(_is_a_reference, paragraphs)) > len(paragraphs):
        raise Unusable(f"a list of references, not of abstracts; {EXPORT_INSTEAD}")


def refuse_committee(titles: Sequence[str]) -> None:
    if 2 * sum(map(is_office, titles)) > max(len(titles), 2):
        raise Unusable("a conference's committee, not its papers")


def is_office(title: str) -> bool:
    return _OFFICE.search(title) is not None


def _are_mostly_fields(lines: list[str]) -> bool:
    """A title may open as a tag does, with `LLM agents` or `Tidenet:`, but not again and again."""
    short_lines = [line for line in lines if len(line) < _LONGEST_FIELD]
    uses = Counter(found["tag"] for found in map(_TAGGED.match, short_lines) if found)
    repeated = [count for count in uses.values() if count > 1]
    return len(repeated) >= _FEWEST_TAGS and sum(repeated) > len(lines) / 3


def _is_a_reference(text: str) -> bool:
    if len(text) > _LONGEST_REFERENCE or sounds_like_research(text):
        return False
    return _YEAR.search(text) is not None and _CITED_NAMES.search(text) is not None
