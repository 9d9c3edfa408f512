"""Rules for HTML's tags and entities.

Only the elements listed here are markup: `<think>` and `<EOS>` are what a paper is about.
"""

import html.entities
import re

from index.model import Style
from index.text.render.markup.link_rules import label_ending, shown_link, unescaped
from index.text.render.markup.rewriter import Rewriter
from index.text.render.spans import CLOSE, OPEN, protect
from index.text.render.tex.commands import script
from index.text.safe import safe_text

_ELEMENT_STYLES: dict[str, Style] = {
    **dict.fromkeys(("b", "strong", "u", "bold"), "bold"),
    **dict.fromkeys(("i", "em", "italic"), "italic"),
    **dict.fromkeys(("code", "tt"), "code"),
}
_UNSTYLED_ELEMENTS = frozenset("span font small sc inline-formula tex-math fixed-case url".split())
_BLOCK_BREAKS = {"p": "\n\n", "br": " ", "li": "\n• ", "ul": "\n\n", "ol": "\n\n", "div": "\n\n"}
_SCRIPT_SIGNS = {"sup": "^", "sub": "_"}
_LONGEST_ELEMENT = 1000

_TAG = re.compile(
    r"""
    < (?P<slash>/?) (?P<name>[A-Za-z-]{1,14})
    (?P<attributes> (?: [ ][\w:-]+ = (?: "[^"<>]*" | '[^'<>]*' | [^\s<>]+ ) )*+ )
    [ ]? /? >
    """,
    re.VERBOSE,
)
_HREF = re.compile(r"""href=["']?(?P<target>[^"'\s]+)""")
_SCRIPT = re.compile(r"<(?P<name>su[bp])>(?P<text>[^<>\\$&]{1,40})</(?P=name)>")
_BRACKETED_ADDRESS = re.compile(r"<(?P<address>https?://[^\s<>]+)>")
_ENTITY = re.compile(
    r"""
    &
    (?: amp; (?=(?:amp|lt|gt|quot|\#\d+);) )?   # escaped twice
    (?P<name> \#\d{1,7} | \#[xX][\da-fA-F]{1,6} | [A-Za-z]\w{1,30} )
    ;
    """,
    re.VERBOSE,
)
_WHITE_SPACE = re.compile(r"\s")
_INVISIBLE = "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}"


def angle_bracket(rewriter: Rewriter, start: int) -> None:
    text = rewriter.text
    if found := _BRACKETED_ADDRESS.match(text, start):
        rewriter.replace(start, found.end(), shown_link(rewriter, unescaped(found["address"])))
    elif found := _SCRIPT.match(text, start):
        shown = script(_SCRIPT_SIGNS[found["name"]], found["text"])
        rewriter.replace(start, found.end(), protect(shown))
    elif found := _TAG.match(text, start):
        _replace_tag(rewriter, found)


def _replace_tag(rewriter: Rewriter, tag: re.Match[str]) -> None:
    name = tag["name"].lower()
    start, end = tag.span()
    is_one_letter = len(name) == 1 and not tag["slash"] and not tag["attributes"]
    if name in _UNSTYLED_ELEMENTS or (name == "li" and tag["slash"]):
        rewriter.delete(start, end)
    elif name in _BLOCK_BREAKS:
        rewriter.replace(start, end, _BLOCK_BREAKS[name])
    elif is_one_letter and _end_tag_place(tag) is None:
        return  # as in `a<b>c` and `the <i> token`
    elif name in _ELEMENT_STYLES:
        markers = CLOSE if tag["slash"] else OPEN
        rewriter.replace(start, end, markers[_ELEMENT_STYLES[name]])
    elif name == "a":
        _replace_anchor(rewriter, tag)


def _end_tag_place(tag: re.Match[str]) -> int | None:
    end_tag = f"</{tag['name']}>"
    place = tag.string.find(end_tag, tag.end(), tag.end() + _LONGEST_ELEMENT)
    return place if place >= 0 else None


def _replace_anchor(rewriter: Rewriter, tag: re.Match[str]) -> None:
    start, end = tag.span()
    href = _HREF.search(tag["attributes"])
    label_end = _end_tag_place(tag)
    if not href or label_end is None:
        rewriter.delete(start, end)
        return
    rewriter.replace(start, end, OPEN["link"])
    target = unescaped(href["target"])
    ending = label_ending(rewriter, target, rewriter.text[end:label_end])
    rewriter.replace_later(label_end, label_end + len("</a>"), ending)


def entity(rewriter: Rewriter, start: int) -> None:
    found = _ENTITY.match(rewriter.text, start)
    if not found:
        return
    name = found["name"]
    if name.startswith("#") or f"{name};" in html.entities.html5:
        shown = safe_text(html.unescape(f"&{name};"))
        shown = _WHITE_SPACE.sub(" ", shown).strip(_INVISIBLE)
        rewriter.replace(start, found.end(), protect(shown))
