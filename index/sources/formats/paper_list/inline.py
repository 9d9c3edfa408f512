"""The markup inside a line: its links, and the text of a part without what stands around it."""

import re
from typing import NamedTuple

from index.sources.formats.line_kinds.pieces import LINK_END, LINK_START

LONGEST_FIELD = 6000

_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)|<sup>[^<>]{0,20}</sup>")
_LINK = re.compile(
    r"""
      \[ (?P<text> (?: [^\[\]] | \[ [^\[\]]* \] )*+ ) \]            # May hold brackets, one deep.
      \( [ ]? <? (?P<address> (?: [^()\s<>] | \( [^()\s]* \) )*+ ) >?     # Likewise.
      (?: [ ] " [^"]* " )? [ ]? \)                                  # A tooltip.
    | <a [^<>]*? href=["'] (?P<href> [^"'<>]* ) [^<>]* > (?P<shown> .{0,500}? ) </a>
    | <? (?P<bare> https?:// [^\s<>"')\]|*]* [^\s<>"')\]|*.,;] ) >?
    """,
    re.VERBOSE,
)
_TAG = re.compile(
    r"</?(details|summary|p|div|span|a|b|strong|i|em|font|sub|small|img|center|h\d|br|ul|li)\b[^<>]*>",
    re.IGNORECASE,
)
_MARK_FOR_TAG = {"b": "**", "strong": "**", "i": "*", "em": "*", "br": " | "}
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,2})(?=\S)((?:(?!\1).)+)\1")
_STARRED_LETTER = re.compile(r"(?<![\w*])[A-Z]\*")
_PAIRS = (("(", ")"), ("[", "]"), ("“", "”"), *((mark, mark) for mark in ('"', "`", "**", "*")))
_PAPER_ADDRESS = re.compile(
    r"""
      arxiv\.org/(?:abs|pdf) | openreview\.net/(?:forum|pdf) | doi\.org/ | rxiv\.org/content
    | aclanthology\.org/. | aclweb\.org/anth | thecvf\.com/co | \.cc/+virtual/\d+/\w+/
    | //proceedings\. | //papers\. | dl\.acm\.org/ | ieeexplore | ojs\.aaai
    | /papers?/. | \.pdf$
    """,
    re.VERBOSE,
)


class Link(NamedTuple):
    text: str
    address: str

    @property
    def is_to_paper(self) -> bool:
        return _PAPER_ADDRESS.search(self.address) is not None


class Marked(NamedTuple):
    text: str
    """As the tagger reads it: without images and addresses, and with Markdown for HTML."""
    links: list[Link]


def marked(source: str) -> Marked:
    links = []

    def without_address(found: re.Match[str]) -> str:
        text = found["text"] or found["shown"] or ""
        links.append(Link(plain(text), found["address"] or found["href"] or found["bare"] or ""))
        return f"{LINK_START}{'' if text.startswith('http') else text}{LINK_END}"

    text = _LINK.sub(without_address, _IMAGE.sub("", source[:LONGEST_FIELD]))
    text = _TAG.sub(lambda tag: _MARK_FOR_TAG.get(tag[1].lower(), " "), text)
    return Marked(text.removesuffix("\\").strip(" |"), links)


def plain(text: str) -> str:
    """Marked text without its links' marks, and without the emphasis around all of it."""
    text = " ".join(text.replace(LINK_START, "").replace(LINK_END, "").split())
    while emphasis := _EMPHASIS.fullmatch(text):
        text = emphasis[2].strip()
    return text


def whole_part(text: str, start: int, end: int) -> str:
    """A part runs from word to word. This adds the brackets, quotes and `?` that belong to it."""
    for _ in range(2):
        while text[end : end + 1] in ("?", "!"):
            end += 1
        for opening, closing in _PAIRS:
            part = _STARRED_LETTER.sub("", text[start:end])
            surplus = part.count(opening) - part.count(closing) * (opening != closing)
            if surplus % 2 and text.startswith(closing, end):
                end += len(closing)
            elif surplus % 2 and text.endswith(opening, 0, start):
                start -= len(opening)
    return plain(text[start:end])
