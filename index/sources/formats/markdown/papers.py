"""A Markdown list of papers: decides which of its headings, list items and table rows are papers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, groupby

from index.sources.entry import Entry, Unusable, bad
from index.sources.formats.markdown import lines as mdlines
from index.sources.formats.markdown.items import BULLET, LINE, ROW, Item, items_in
from index.sources.formats.venue_list.headings import heading_of
from index.sources.formats.venue_list.paragraphs import ends_sentence, is_title, unwrap
from index.sources.formats.venue_list.prose import (
    could_be_abstract,
    is_document_name,
    sounds_like_research,
)
from index.sources.normalize.fields import ROLES
from index.sources.normalize.venues import VENUES, edition_mentioned
from index.sources.textfile import TextFile

_STOCK_HEADING = re.compile(
    r"\W*(?:(?:table of )?contents?|about|introduction|overview|install\w*|usage|licen[cs]e|contribut\w+|citations?"
    r"|acknowledge?ments?|references|contact|news|updates?|notes?|requirements|getting started|features|faq"
    r"|star history|how to (?:use|cite|contribute))\W*",
    re.IGNORECASE,
)
_UNTITLED = "*Untitled; "
_AFTER_ABSTRACT = re.compile(r">|<https?://|\*\*(?:Mark|Tags):\*\*")
_NAME = re.compile(r"(?:(?:[^\Wa-z\d_][\w.'’-]*|van|von|der?|da|di|la)[*†\d]* ?){2,5}")


def entries(file: TextFile) -> Iterator[Entry]:
    found = map(_with_citation_read, items_in(unicodedata.normalize("NFC", file.whole())))
    items = [item for item in found if _is_candidate(item)]
    sure = [_is_sure(item) for item in items]
    if any(sure) and _only_cites(items, sure, file.name):
        sure = [False] * len(items)
    level = _level_of_papers(items, sure, file.name)
    if level is None:
        raise Unusable(
            "no list of papers in it: no titles with abstracts, authors or links to papers"
        )
    for index, item in enumerate(items):
        where = f"line {item.line}"
        has_children = (
            index + 1 < len(items) and items[index + 1].level > item.level and sure[index + 1]
        )
        if item.fault:
            yield bad(where, item.fault)
        elif sure[index] or (item.level == level and not has_children and _is_plausible(item)):
            yield Entry(where, _fields(item), item.header)
        elif item.level == level and not has_children and "](#" not in item.source:
            yield bad(where, f"'{item.title[:60]}' does not look like a paper")


def _with_citation_read(item: Item) -> Item:
    """Reads `Authors · ICML 2026 · Oral` under a heading, as our own export writes it.

    It may end by saying that the heading is no title, and a quotation after the abstract is the reader's note.
    """
    lines = list(dropwhile(lambda line: not line.strip(), item.text))
    if (
        not lines
        or not 0 < item.level < BULLET
        or item.abstract is not None
        or len(lines[0]) > 3000
    ):
        return item
    parts = lines[0].strip().split(" · ")
    if untitled := parts[-1].startswith(_UNTITLED):
        parts.pop()
    place = next(
        (at for at, part in enumerate(parts[:2]) if _is_edition(part)), 0 if untitled else None
    )
    if place is None or any(line.strip() for line in lines[1:2]):
        return item
    cited = dict(zip(("authors", "venue", "track")[1 - place :], parts, strict=False))
    body = [line for line in lines[1:] if not _AFTER_ABSTRACT.match(line)]
    if (
        not untitled
        and not any(map(str.strip, body))
        and any(line.startswith(">") for line in lines)
    ):
        return item  # The quotation may be the abstract.
    return replace(
        item, title="" if untitled else item.title, fields=cited | item.fields, abstract=body
    )


def _is_edition(text: str) -> bool:
    edition = heading_of(text)
    return edition is not None and edition.venue in VENUES


def _is_candidate(item: Item) -> bool:
    return bool(item.title or item.fault or item.abstract) and not _STOCK_HEADING.fullmatch(
        item.title
    )


def _is_sure(item: Item) -> bool:
    """It has something that only a paper has."""
    roles = {ROLES.get(name) for name in item.fields}
    if item.abstract is not None or "authors" in roles:
        return True
    if item.level == ROW and ("venue" in roles or item.header.venue):
        return True
    near = (
        item.source
        if item.level < 2
        else " ".join([item.source, *item.fields.values(), *_short_lines(item)])
    )
    return len(item.title.split()) > 1 and mdlines.address_in(near, of_paper=True) is not None


def _short_lines(item: Item) -> list[str]:
    """The lines of links and buttons, as against prose that happens to cite something."""
    return [line for line in item.text[:12] if len(mdlines.bare(line).split()) < 8]


def _only_cites(items: list[Item], sure: list[bool], file_name: str) -> bool:
    """A project's README may link a paper or name its author without being a list of papers."""
    abstracts = sum(
        item.abstract is not None and bool(item.title or item.level < BULLET) for item in items
    )
    if is_document_name(file_name):
        return abstracts < 2 and sum(sure) < 3 and (sum(sure) < 2 or sum(sure) < len(items) - 1)
    return not abstracts and sum(sure) < 3 and sum(sure) * 2 < len(items) - 1


def _level_of_papers(items: list[Item], sure: list[bool], file_name: str) -> int | None:
    """The heading level or kind of item at which this file lists papers."""
    if any(sure):
        return Counter(
            item.level for item, is_sure in zip(items, sure, strict=True) if is_sure
        ).most_common(1)[0][0]
    plausible = [item for item in items if _is_plausible(item)]
    if not plausible:
        return None
    level = Counter(item.level for item in plausible if _abstract(item)).most_common(1) or [
        (plausible[-1].level, 0)
    ]
    peers = [item for item in items if item.level == level[0][0]]
    abstracts = [text for item in peers if (text := _abstract(item))]
    research = sum(map(sounds_like_research, abstracts)) * 2 > len(peers)
    if is_document_name(file_name):
        return level[0][0] if research and len(peers) > 2 else None
    named = (
        peers[0].header.venue or edition_mentioned(file_name).venue or "paper" in file_name.lower()
    )
    fitting = sum(map(_is_plausible, peers)) * 3 >= len(peers) * 2
    return level[0][0] if fitting and (research or named) else None


def _is_plausible(item: Item) -> bool:
    if "](#" in item.source:  # A table of contents.
        return False
    if text := _abstract(item):
        return could_be_abstract(text)
    return (
        len(item.title.split()) > 2
        and (item.level >= BULLET or not any(item.text))
        and is_title(item.title.rstrip("."))
    )


def _paragraphs(lines: list[str]) -> list[str]:
    texts = (re.sub(r"^\s*(?:> ?)+", "", mdlines.without_layout(line)) for line in lines)
    return [
        unwrap(list(run))
        for filled, run in groupby(texts, lambda text: bool(text.strip()))
        if filled
    ]


def _abstract(item: Item) -> str:
    if item.abstract is not None:
        return "\n\n".join(text for text in _paragraphs(item.abstract) if not _is_buttons(text))
    byline = _byline(item)
    lines = [
        line
        for line in item.text
        if line is not byline and not (line.strip() and _is_buttons(line))
    ]
    paragraphs = [text.removeprefix("- ") for text in _paragraphs(lines)]
    return "\n\n".join(
        text for text in paragraphs if len(text) > 200 or (ends_sentence(text) and " " in text)
    )


def _is_buttons(text: str) -> bool:
    """Nothing but links: `[paper](...) | [code](...)`."""
    return (
        "](" in text
        and len(text) < 2000
        and not re.sub(r"\[[^()]{0,60}\]\([^()]*\)|[\W_]", "", text)
    )


def _byline(item: Item) -> str:
    """An unlabelled line of names straight under the title."""
    line = next((line for line in item.text if line.strip()), "")
    names = re.split(
        r"\s*[,;·]\s*(?:and )?| and ",
        mdlines.names_in(line.strip().lstrip(">- ")).removeprefix("by "),
    )
    return (
        line if line and len(line) < 3000 and all(_NAME.fullmatch(name) for name in names) else ""
    )


def _fields(item: Item) -> dict[str, str | None]:
    fields: dict[str, str | None] = {}
    for name, value in item.fields.items():
        role = ROLES.get(name)
        if role == "url" or name == "paper":
            fields[name if role == "url" else "url"] = mdlines.address_in(value)
        elif role and role != "title":
            fields[name] = mdlines.names_in(value) if role == "authors" else mdlines.bare(value)
    if byline := _byline(item):
        fields.setdefault(
            "authors", mdlines.names_in(byline.strip().lstrip(">- ")).removeprefix("by ")
        )
    near = " ".join([item.source, *_short_lines(item), *filter(_is_buttons, item.abstract or ())])
    fields["links"] = mdlines.address_in(near, of_paper=True) or mdlines.address_in(item.source)
    summary = (
        fields.get("summary") or fields.get("description")
        if item.level in (ROW, LINE) or not item.text
        else ""
    )
    return fields | {"title": item.title, "abstract": _abstract(item) or summary}
