"""Rules for bare web addresses, Markdown's links and LaTeX's."""

import re

from index.text.render.markers import CLOSE, OPEN
from index.text.render.markup.addresses import address_end, unescape_address, web_link
from index.text.render.markup.rewriter import Closing, Rewriter

_SCHEME = re.compile(r"https?$", re.IGNORECASE)
_START_OF_HOST = re.compile(r"(?<![\w./@-])[\w.-]+$", re.IGNORECASE)
_LONGEST_HOST = 60
_LONGEST_LABEL = 1000
_MARKDOWN_LINK = re.compile(
    r"""
    \[ (?P<label> [^\[\]]{1,300} ) \] [ ]?
    [({] [ ]?   # some authors write braces, as in LaTeX
    (?P<target> (?: [^\s(){}\[\]] | \([^\s()]*\) ){1,500}+ )
    [ ]? [)}]
    """,
    re.VERBOSE,
)
# As in `\href{\url{...}}{label}`.
_INNER_COMMAND = re.compile(r"^\\\w+\{")


def address_with_scheme(rewriter: Rewriter, colon: int) -> None:
    _address_around(rewriter, colon, _SCHEME)


def address_without_scheme(rewriter: Rewriter, dot: int) -> None:
    _address_around(rewriter, dot, _START_OF_HOST)


def _address_around(rewriter: Rewriter, place: int, beginning: re.Pattern[str]) -> None:
    text = rewriter.text
    earliest = max(rewriter.done, place - _LONGEST_HOST)
    found = beginning.search(text, earliest, place)
    if not found:
        return
    start = found.start()
    end = address_end(text, start)
    if end > place:
        address = unescape_address(text[start:end])
        rewriter.replace(start, end, rewriter.add_link(address))


def markdown_link(rewriter: Rewriter, start: int) -> None:
    link = _MARKDOWN_LINK.match(rewriter.text, start)
    if not link:
        return
    target = unescape_address(link["target"])
    if web_link(target):
        rewriter.replace(start, start + 1, OPEN["link"])
        ending = label_ending(rewriter, target, link["label"])
        rewriter.closings[link.end("label")] = Closing(link.end(), ending)


def latex_link(rewriter: Rewriter, start: int, name_end: int, *, takes_label: bool) -> None:
    r"""`\url{address}`, or `\href{address}{label}`."""
    text = rewriter.text
    brace = name_end + 1 if text.startswith(" {", name_end) else name_end
    end = rewriter.group_end(brace)
    if end is None:
        is_unclosed = rewriter.at(brace) == "{"
        rewriter.delete(start, brace + 1 if is_unclosed else brace)
        return
    argument = text[brace + 1 : end - 1].strip()
    if takes_label and rewriter.at(end) == "{":
        target = unescape_address(_INNER_COMMAND.sub("", argument))
        ending = label_ending(rewriter, target, _latex_label(rewriter, end))
        rewriter.open_group(start, end + 1, OPEN["link"], ending)
    elif _is_only_an_address(argument):
        address = unescape_address(argument)
        rewriter.replace(start, end, rewriter.add_link(address))
    else:
        rewriter.open_group(start, brace + 1)


def _latex_label(rewriter: Rewriter, brace: int) -> str:
    end = rewriter.group_end(brace) or brace
    return rewriter.text[brace : min(end, brace + _LONGEST_LABEL)]


def _is_only_an_address(argument: str) -> bool:
    if " " not in argument and "{" not in argument:
        return True
    return address_end(argument, 0) == len(argument)


def label_ending(rewriter: Rewriter, target: str, label: str) -> str:
    """Record a labelled link, and return what is shown after its label.

    The address is spelled out, or a copy of the text would hold only "available here".
    """
    link = web_link(target)
    if link is None:
        return CLOSE["link"]
    shown = rewriter.add_link(target.rstrip(".,;"))
    if _shows_address(label, link):
        return CLOSE["link"]
    return f"{CLOSE['link']} ({shown})"


def _shows_address(label: str, link: str) -> bool:
    label = unescape_address(label).lower()
    _, _, without_scheme = link.lower().partition("://")
    shortest_form = without_scheme.removeprefix("www.").rstrip("/")
    return "://" in label or shortest_form in label
