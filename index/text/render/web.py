"""Web addresses, Markdown links and HTML. Each rule is given the offset of its first character."""

import html.entities
import re

from index.model import Style
from index.text.render.links import address_at, unescape_address, web_link
from index.text.render.scan import Scan
from index.text.render.styles import CLOSE, OPEN, literal
from index.text.render.symbols import script
from index.text.safe import safe_text

_TAG_STYLES: dict[str, Style] = {
    **dict.fromkeys(("b", "strong", "u", "bold"), "bold"),
    **dict.fromkeys(("i", "em", "italic"), "italic"),
    **dict.fromkeys(("code", "tt"), "code"),
}
_BLOCKS = {"p": "\n\n", "br": " ", "li": "\n• ", "ul": "\n\n", "ol": "\n\n", "div": "\n\n"}
_PLAIN_TAGS = frozenset("a span font small sc inline-formula tex-math fixed-case url".split())
_TAG = re.compile(
    r"""<(/?)(?:jats:)?([A-Za-z-]{1,14})((?: [\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*+) ?/?>"""
)
_HREF = re.compile(r"""href=["']?([^"'\s]+)""")
_SCRIPT = re.compile(r"<(su[bp])>([^<>\\$&]{1,40})</\1>")
_AUTOLINK = re.compile(r"<(https?://[^\s<>]+)>")
_ENTITY = re.compile(
    r"&(?:amp;(?=(?:amp|lt|gt|quot|#\d+);))?(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});"
)
_MARKDOWN_LINK = re.compile(
    r"\[([^\[\]]{1,300})\] ?[({] ?((?:[^\s(){}\[\]]|\([^\s()]*\)){1,500}+) ?[)}]"
)
_ADDRESS_START = re.compile(r"(?<![\w./@-])[\w.-]+$", re.IGNORECASE)
_SCHEME = re.compile(r"https?$", re.IGNORECASE)
# How far an element's end, or an address's start, is looked for.
_REACH = 1000
_LONGEST_HOST = 60


def address(scan: Scan, place: int) -> None:
    """Called inside an address, at its `://` or in a well-known host's name."""
    pattern = _SCHEME if scan.at(place) == ":" else _ADDRESS_START
    found = pattern.search(scan.text, max(scan.done, place - _LONGEST_HOST), place)
    if found:
        shown, end = address_at(scan.text, found.start())
        if end > place:
            scan.replace(found.start(), end, scan.link(shown))


def link_ending(scan: Scan, target: str, label: str) -> str:
    """What follows a link's label. The address is spelled out, or "available here" would be all that gets copied."""
    link = web_link(target)
    if link is None:
        return CLOSE["link"]
    shown = scan.link(target.rstrip(".,;"))
    label = unescape_address(label).lower()
    repeats = (
        "://" in label or link.lower().partition("://")[2].removeprefix("www.").rstrip("/") in label
    )
    return CLOSE["link"] + ("" if repeats else f" ({shown})")


def square_bracket(scan: Scan, start: int) -> None:
    found = _MARKDOWN_LINK.match(scan.text, start)
    if found and web_link(target := unescape_address(found[2])):
        scan.replace(start, start + 1, OPEN["link"])
        scan.closings[found.end(1)] = found.end(), link_ending(scan, target, found[1])


def angle_bracket(scan: Scan, start: int) -> None:
    """Only HTML's own elements are markup: `<think>` and `<EOS>` are what the paper is about."""
    if found := _AUTOLINK.match(scan.text, start):
        scan.replace(start, found.end(), scan.link(unescape_address(found[1])))
    elif found := _SCRIPT.match(scan.text, start):
        scan.replace(
            start, found.end(), literal(script("^" if found[1] == "sup" else "_", found[2]))
        )
    elif found := _TAG.match(scan.text, start):
        _tag(scan, found)


def _tag(scan: Scan, tag: re.Match[str]) -> None:
    closes, name, (start, end) = bool(tag[1]), tag[2].lower(), tag.span()
    style = _TAG_STYLES.get(name)
    if name in _BLOCKS:
        scan.replace(start, end, "" if closes and name == "li" else _BLOCKS[name])
    elif style or name in _PLAIN_TAGS:
        close = scan.text.find(f"</{tag[2]}>", end, end + _REACH)
        # In `a<b>c` and `the <i> token` a single letter is no tag.
        if len(name) == 1 and not closes and close < 0 and not tag[3]:
            return
        if name == "a" and close >= 0 and (href := _HREF.search(tag[3])):
            scan.replace(start, end, OPEN["link"])
            scan.closings[close] = (
                close + 4,
                link_ending(scan, unescape_address(href[1]), scan.text[end:close]),
            )
        else:
            scan.replace(start, end, (CLOSE if closes else OPEN)[style] if style else "")


def entity(scan: Scan, start: int) -> None:
    found = _ENTITY.match(scan.text, start)
    if found and (found[1][0] == "#" or f"{found[1]};" in html.entities.html5):
        decoded = re.sub(r"\s", " ", safe_text(html.unescape(f"&{found[1]};")))
        scan.replace(start, found.end(), literal(decoded.strip("\xad\u200b")))
