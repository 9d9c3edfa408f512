"""Cuts a venue list's lines into titles and abstracts, whether they are wrapped, one a line or one a paragraph."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from index.sources.entry import Unusable

_SENTENCE_END = re.compile(r"""(?:[.!?…。！？][\s"'”’)\]}*_$]*|(?:https?://|www\.)\S+)$""")
_SENTENCE_INSIDE = re.compile(r"[a-z)]{3}\. +[A-Z]|\b(?:[Ww]e|[Tt]his (?:paper|work)) [a-z]")
_MINOR_WORDS = frozenset(
    "a an the of in on for to and or with by from as at that which is are via than such into like while when".split()
)
_LONGEST_TITLE = 250
# Lines this long are abstracts in their own right, not the paragraphs of one.
_WHOLE_ABSTRACT = 700
_LONGEST_ABSTRACT = 6000


class Line(NamedTuple):
    number: int
    text: str


class Paragraph(NamedTuple):
    number: int
    title: str
    abstract: str


Block = list[Line]


def paragraphs_of(blocks: list[Block]) -> Iterator[Paragraph]:
    """`blocks` are the runs of lines between blank ones, under one heading."""
    pieces = [piece for block in blocks for piece in _pieces(block, alone=len(blocks) == 1)]
    if len(pieces) > 2 and sum(bool(piece.title) for piece in pieces) * 2 > len(pieces):
        # Where most have a title, a doubtful first line is one too.
        by_line = {block[0].number: block for block in blocks}
        pieces = [
            piece if piece.title else _with_title(piece, by_line.get(piece.number, []))
            for piece in pieces
        ]
    bare = [not piece.title and is_title(piece.abstract) for piece in pieces]
    index = 0
    while index < len(pieces):
        piece = pieces[index]
        following = pieces[index + 1] if index + 1 < len(pieces) else None
        if bare[index] and following and not following.title and not bare[index + 1]:
            yield Paragraph(piece.number, _bare_title(piece.abstract), following.abstract)
            index += 1
        elif bare[index] and _is_title_case(piece.abstract):
            yield Paragraph(piece.number, _bare_title(piece.abstract), "")
        else:
            yield piece
        index += 1


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text.rstrip()[-300:]) is not None


def _pieces(block: Block, alone: bool) -> Iterator[Paragraph]:
    texts = [line.text for line in block]
    if len(block) == 1:
        yield Paragraph(block[0].number, "", unwrap(texts))
    elif _is_wrapped(texts):
        width = sorted(len(text.rstrip()) for text in texts)[len(texts) * 3 // 4]
        for run in _runs(block, width) if alone else [block]:
            yield _titled(run, _title_lines([line.text for line in run], width))
    elif alone or _are_whole_abstracts(texts):
        yield from (Paragraph(line.number, "", unwrap([line.text])) for line in block)
    else:
        yield _titled(block, 1 if is_title(texts[0].strip()) else 0)


def _are_whole_abstracts(texts: list[str]) -> bool:
    if len(texts) == 2 and len(texts[0]) <= _LONGEST_TITLE:
        return False
    return min(map(len, texts[1:])) >= _WHOLE_ABSTRACT or sum(map(len, texts)) > _LONGEST_ABSTRACT


def _with_title(piece: Paragraph, block: Block) -> Paragraph:
    texts = [line.text.strip() for line in block]
    if len(texts) > 1 and piece.abstract != unwrap(texts[:1]):
        for count in range(1, min(3, len(texts))):
            title = unwrap(texts[:count])
            is_apart = len(title) <= _LONGEST_TITLE and len(title) * 2 < len(texts[count])
            if is_apart or (is_title(title) and not texts[count].split()[0].islower()):
                return _titled(block, count)
    return piece


def _titled(block: Block, title_lines: int) -> Paragraph:
    texts = [line.text for line in block]
    return Paragraph(
        block[0].number, _bare_title(unwrap(texts[:title_lines])), unwrap(texts[title_lines:])
    )


def _is_wrapped(texts: list[str]) -> bool:
    """Wrapping breaks lines in mid-sentence; titles and whole abstracts do not."""
    broken = sum(_runs_on(text.strip(), following.strip()) for text, following in pairwise(texts))
    return broken * 3 >= len(texts) - 1


def _runs_on(text: str, following: str) -> bool:
    if ends_sentence(text):
        return False
    if is_title(text):
        return (
            following[0].islower()
            and following.split()[0].islower()
            and _could_be_wrapped(text, following)
        )
    return following[0].islower() or len(text) < _WHOLE_ABSTRACT // 2


def _could_be_wrapped(text: str, following: str) -> bool:
    """Two short unpunctuated lines of a few words are notes one a line, sooner than a wrapped sentence."""
    return len(text) >= 30 or ends_sentence(following)


def _runs(block: Block, width: int) -> list[Block]:
    """With wrapping and no blank lines, only an indent shows for certain where the next abstract begins."""
    seams = [index for index in range(1, len(block)) if ends_sentence(block[index - 1].text)]
    indented = [index for index, line in enumerate(block) if index and line.text[0].isspace()]
    if indented and set(indented) <= set(seams):
        return [block[start:end] for start, end in pairwise([0, *indented, len(block)])]
    short = sum(_stops_short(block[index - 1].text, block[index].text, width) for index in seams)
    if short > 2 or (short and sum(len(line.text) for line in block) > _LONGEST_ABSTRACT // 2):
        raise Unusable(
            f"ambiguous: the wrapped lines from line {block[0].number} need a blank line between abstracts"
        )
    return [block]


def _stops_short(text: str, following: str, width: int) -> bool:
    return len(text.rstrip()) + 1 + len(following.split()[0]) < width * 0.9


def _title_lines(texts: list[str], width: int) -> int:
    """How many of a wrapped paragraph's lines are its title: they end short of the margin, or are in title case."""
    for count in range(1, min(4, len(texts))):
        title, following = unwrap(texts[:count]), texts[count].strip()
        if not is_title(title) or following.split()[0].islower():
            continue
        overlong = len(texts[count - 1]) > width * 1.2
        if overlong or _stops_short(texts[count - 1], following, width):
            return count
        if _is_title_case(title) and not _is_title_case(following) and not following.istitle():
            return count
    return 0


def is_title(text: str) -> bool:
    if len(text) > _LONGEST_TITLE or not text:
        return False
    if re.match(r"#+ |title: ", text, re.IGNORECASE):
        return True
    if text.endswith(("?", "!")):
        return ". " not in text and not re.match(r"We [a-z]", text)
    last = text.rsplit(maxsplit=1)[-1]
    return not (
        ends_sentence(text)
        or last in _MINOR_WORDS
        or last[-1] in ",;:-"
        or _SENTENCE_INSIDE.search(text)
    )


def _is_title_case(text: str) -> bool:
    words = [word for word in text.split() if word[0].isalpha() and word not in _MINOR_WORDS]
    return len(words) > 1 and sum(word.islower() for word in words) * 6 <= len(words)


def _bare_title(text: str) -> str:
    text = re.sub(r"^(?:#+ +|title: +|\d{1,4}[.)] +)", "", text, flags=re.IGNORECASE)
    return (
        text[2:-2]
        if text.startswith("**") and text.endswith("**") and text.count("**") == 2
        else text
    )


def unwrap(texts: list[str]) -> str:
    # `fold` cuts every line at the same column, also inside a word.
    widths = {len(text.encode()) for text in texts[:-1]}
    if (
        len(texts) > 3
        and len(widths) == 1
        and any(text[0] == " " or text[-1] == " " for text in texts[1:-1])
    ):
        return " ".join("".join(texts).split())
    parts = []
    for text, following in pairwise([*texts, ""]):
        # A wrapper may break after a hyphen, but "pre- and post-training" has its space.
        hyphen = re.search(r"[^\s-](?:-+|—)$", text[-5:]) and not re.match(
            r"\s*(?:and|or|to)\s", following
        )
        dash = re.match(r"--\w", following)
        parts.append(text.strip() + ("" if hyphen or dash else " "))
    return " ".join("".join(parts).split())
