"""A link is a number that two records have in common if they may be one work.

Records that are linked, directly or through others, are a family. A family is always judged as a
whole, and nothing outside it bears on the verdict. That is why the order of files does not matter.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar
from zlib import crc32

from index.model import Record
from index.model.ids import essence
from index.text.person_name import split_name
from index.text.render.readable import render_line
from index.text.terms.addresses import names_of

Holder = TypeVar("Holder", bound=Hashable)

MOST_HOLDERS = 50  # A link that more papers share is boilerplate, and no evidence.
OPENING_LENGTH = 80  # letters and digits; 2% of the corpus shares its first 50 by chance
LONGEST_SENTENCES = 2
TITLE_END = 16  # letters and digits, beside the first two surnames
LONE_TITLE_END = 30  # with no author and no abstract
FEWEST_TITLE_WORDS = 3
PASSAGES = 3
PASSAGE_WORDS = 8


def links_of(record: Record) -> list[int]:
    """From its DOI and other names, its title, and pieces that a revision is likely to keep."""
    texts = [name.name for name in names_of(record) if name.is_exact]
    if record.title:
        title = title_essence(record.title)
        texts += [title, title_essence(without_name(record.title)), *_ends_of_title(title, record)]
    else:
        texts += _passages(record.abstract)
    if abstract := record.abstract:
        texts.append(essence(abstract[: OPENING_LENGTH * 2])[:OPENING_LENGTH])
        sentences = abstract.replace("\n", " ").split(". ")
        texts += map(essence, sorted(sentences, key=len)[-LONGEST_SENTENCES:])
    return [crc32(text.encode(errors="replace")) for text in texts if text]


def _ends_of_title(title: str, record: Record) -> list[str]:
    """A corrected or shortened title keeps one of them."""
    if record.authors:
        names = essence("".join(split_name(author).family for author in record.authors[:2]))
        return [names + title[:TITLE_END], names + title[-TITLE_END:]]
    return [] if record.abstract else [title[:LONE_TITLE_END], title[-LONE_TITLE_END:]]


def _passages(abstract: str) -> list[str]:
    """Which they are depends on their words alone, so an edit elsewhere leaves them."""
    words = abstract.split()
    starts = range(len(words) - PASSAGE_WORDS + 1)
    passages = [essence("".join(words[start : start + PASSAGE_WORDS])) for start in starts]
    return sorted(passages, key=lambda passage: crc32(passage.encode()))[:PASSAGES]


def without_name(title: str) -> str:
    """`Forecasting Harbour Levels`, for `TideNet: Forecasting Harbour Levels`. Or else nothing."""
    name, _, rest = title.partition(": ")
    return rest if " " not in name and len(rest.split()) >= FEWEST_TITLE_WORDS else ""


def title_essence(raw_title: str) -> str:
    return essence(render_line(raw_title))


def holders_of_shared(links: Mapping[Holder, Iterable[int]]) -> list[Sequence[Holder]]:
    """For each link that several have, but not too many, those that have it."""
    holders = defaultdict(list)
    for holder, own in links.items():
        for link in own:
            holders[link].append(holder)
    return [each for each in holders.values() if 1 < len(each) <= MOST_HOLDERS]
