"""Where lists were joined with `cat`, puts a blank line back before the next one's heading."""

import re
from collections.abc import Iterator
from itertools import pairwise

from index.sources.formats.venue_list.headings import LONGEST_HEADING, ends_in_papers, heading_of
from index.sources.formats.venue_list.paragraphs import NumberedLine
from index.sources.normalize.known_venues import ACRONYMS

_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"
_START_OF_FILE = re.compile(rf"[{_BYTE_ORDER_MARK}\f](?=.{{0,{LONGEST_HEADING}}}$)")
_MAY_END_HEADING = re.compile(
    r"(?:\d\d|papers|abstracts|orals|posters|spotlights)[\s*_#:)]*$", re.IGNORECASE
)
_ENDS_IN_LINK = re.compile(r"(?:/|www)\S*$")
_FIRST_WORD = re.compile(r"[#* ]*(?P<word>[A-Za-z]*)")
_SHORTEST_HEADING = 5
# How far back a search goes, which keeps long lines cheap.
_LONGEST_WORD = 20
_LONGEST_LINK = 80


def separated_lines(text: str) -> Iterator[NumberedLine]:
    """The parts of a line that is cut all keep its number."""
    lines = text.rstrip(_DOS_END_OF_FILE).split("\n")
    line_pairs = pairwise([*lines, ""])
    for number, (line, following) in enumerate(line_pairs, 1):
        for part in _separated(line, following):
            yield NumberedLine(number, part)


def _separated(line: str, following: str) -> Iterator[str]:
    sentence_goes_on = following[:1].islower()
    for index, part in enumerate(_split_at_file_marks(line)):
        if index > 0:
            yield ""
        start = None if sentence_goes_on else _start_of_glued_heading(part)
        if start is None:
            yield part.replace(_BYTE_ORDER_MARK, "")
        else:
            yield part[:start]
            yield ""
            yield part[start:]


def _split_at_file_marks(line: str) -> list[str]:
    if line.isprintable():  # Much quicker than the search.
        return [line]
    return _START_OF_FILE.split(line)


def _start_of_glued_heading(line: str) -> int | None:
    """A file without a last line end leaves the next one's heading stuck to its last abstract."""
    ending = line[-_LONGEST_WORD:]
    if not _MAY_END_HEADING.search(ending):
        return None
    if heading_of(line):
        return None
    earliest = max(1, len(line) - LONGEST_HEADING)
    latest = len(line) - _SHORTEST_HEADING
    for start in range(earliest, latest + 1):
        before = line[max(0, start - _LONGEST_LINK) : start]
        after = line[start:]
        if not _could_be_join(before, after):
            continue
        heading = heading_of(after)
        if heading and heading.venue:
            return start
    return None


def _could_be_join(before: str, after: str) -> bool:
    last = before[-1]
    first = after[0]
    if last.isspace() or last in "([#*":
        return False
    if not first.isalpha() and first not in "#*":
        return False
    follows_stop = last in ".!?"
    if follows_stop and not _ENDS_IN_LINK.search(before[:-1]):
        return True
    # With no sure full stop to mark the join, as after a link, only a known venue's heading counts.
    if not _opens_with_acronym(after) or _splits_acronym(before, after):
        return False
    return follows_stop or first == "#" or ends_in_papers(before + after)


def _opens_with_acronym(text: str) -> bool:
    found = _FIRST_WORD.match(text)
    return found is not None and found["word"].lower() in ACRONYMS


def _splits_acronym(before: str, after: str) -> bool:
    """NAACL is not NA and ACL."""
    if not before[-1].isalpha():
        return False
    words_before = re.split(r"\W", before[-_LONGEST_WORD:])
    words_after = re.split(r"[\W\d]", after)
    whole_word = words_before[-1] + words_after[0]
    return whole_word.lower() in ACRONYMS
