"""Rules for bare web addresses, Markdown's links and LaTeX's, and where an address ends."""

import re

from index.text.render.markup.rewriter import Rewriter
from index.text.render.spans import CLOSE, OPEN, protect, styled
from index.text.safe import is_web_address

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

# The spaces that this allows are those that a line break in a PDF leaves behind.
_ADDRESS = re.compile(
    r"""
    (?: https?:// [ ]?
        (?: [\w.-]{1,40} \.[ ]   # https://github. com/
            (?= (?:com|org|io)/ | [a-z][a-z.]*\.(?:io|com|org|gov|edu|uk)\b )
        )?
    )?
    (?=\w)
    (?: [\w/.:?=#%+@~!,;()-]
      | & (?![lg]t;|quot;|nbsp;)
      | \\[_%#&~] (?:\{\})?        # escaped for LaTeX
      | (?<=\w) </?em> (?=\w)      # an underscore that was taken for emphasis
      | (?<=/) [ ] (?=[\w.-]+/\w)  # github.com/ user/project
    )++
    """,
    re.VERBOSE | re.IGNORECASE,
)
# What follows an address with no space between.
_RUN_ON = re.compile(
    r"""
      \.(?:We|The|Our|This|In|It|Code) ,?$   # the next sentence
    | (?<=[^/=]) [,;.]? https?://            # a second address
    | ,(?=[A-Za-z]+$)                        # the next word
    | ---
    | [\u2e80-\U0010ffff]                    # scripts that are written without spaces
    """,
    re.VERBOSE,
)
_BRACKET = re.compile("[()]")
# A site that renders Markdown turns the underscores of a_b_c into these.
EMPHASIS_TAG = re.compile("</?em>")
_LATEX_OR_SPACE = re.compile(r"[\\{}\s]")

# A form's ready-made start, after which the author pasted a whole address.
_FALSE_START = re.compile(r"^https?://(?:github\.com/)?(?=https?://)")
_WITHOUT_SCHEME = re.compile(
    r"""
      www\.[\w-]+\.\w
    | (?:[\w-]+\.)+ (?:com|org|io|co|net|edu|ai) /\w
    | [\w-]+\.github\.io\b
    """,
    re.VERBOSE,
)
_ADDRESS_PARTS = re.compile(
    r"""
    (?P<scheme> https? ) ://
    (?: (?:[\w-]+\.)+ [\w-]+ (?::\d+)? | [\w-]+ :\d+ | (?-i:localhost) )   # the host
    (?: [/?#].* )?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def bare_address(rewriter: Rewriter, place: int) -> None:
    """`place` is that of the colon after its scheme, or else of a dot in its host."""
    beginning = _SCHEME if rewriter.at(place) == ":" else _START_OF_HOST
    earliest = max(rewriter.done, place - _LONGEST_HOST)
    if found := beginning.search(rewriter.text, earliest, place):
        start = found.start()
        end = _address_end(rewriter.text, start)
        if end > place:
            rewriter.replace(start, end, shown_link(rewriter, unescaped(rewriter.text[start:end])))


def markdown_link(rewriter: Rewriter, start: int) -> None:
    link = _MARKDOWN_LINK.match(rewriter.text, start)
    if not link:
        return
    target = unescaped(link["target"])
    if web_link(target):
        rewriter.replace(start, start + 1, OPEN["link"])
        ending = label_ending(rewriter, target, link["label"])
        rewriter.replace_later(link.end("label"), link.end(), ending)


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
    is_plain = " " not in argument and "{" not in argument
    if takes_label and rewriter.at(end) == "{":
        target = unescaped(_INNER_COMMAND.sub("", argument))
        label = text[end : min(rewriter.group_end(end) or end, end + _LONGEST_LABEL)]
        rewriter.open_group(start, end + 1, OPEN["link"], label_ending(rewriter, target, label))
    elif is_plain or _address_end(argument, 0) == len(argument):
        rewriter.replace(start, end, shown_link(rewriter, unescaped(argument)))
    else:
        rewriter.open_group(start, brace + 1)


def shown_link(rewriter: Rewriter, address: str) -> str:
    """Record the address if it can be opened, and return it as it is shown."""
    link = web_link(address)
    if link is None:
        return protect(address)
    rewriter.links.append(link)
    return styled(protect(address), "link")


def label_ending(rewriter: Rewriter, target: str, label: str) -> str:
    """Record a labelled link, and return what is shown after its label.

    The address is spelled out, or a copy of the text would hold only "available here".
    """
    link = web_link(target)
    if link is None:
        return CLOSE["link"]
    shown = shown_link(rewriter, target.rstrip(".,;"))
    if _shows_address(label, link):
        return CLOSE["link"]
    return f"{CLOSE['link']} ({shown})"


def _shows_address(label: str, link: str) -> bool:
    label = unescaped(label).lower()
    _, _, without_scheme = link.lower().partition("://")
    shortest_form = without_scheme.removeprefix("www.").rstrip("/")
    return "://" in label or shortest_form in label


def _address_end(text: str, start: int) -> int:
    """The offset after the address that starts here, or `start` if none does."""
    found = _ADDRESS.match(text, start)
    if not found:
        return start
    address = found.group()
    if run_on := _RUN_ON.search(address):
        address = address[: run_on.start()]
    address = _up_to_unpaired_bracket(address).rstrip(".,;:!?(")
    is_emphasised = text.endswith("_", 0, start)
    if is_emphasised:
        address = address.rstrip("_")
    return start + len(address)


def unescaped(address: str) -> str:
    address = address.replace("&amp;", "&")
    address = EMPHASIS_TAG.sub("_", address)
    address = address.replace(r"\textasciitilde", "~")
    return _LATEX_OR_SPACE.sub("", address)


def web_link(address: str) -> str | None:
    """The address as a link that can be opened, if it is one."""
    address = _FALSE_START.sub("", address.rstrip(".,;"))
    if _WITHOUT_SCHEME.match(address):
        address = "https://" + address
    parts = _ADDRESS_PARTS.fullmatch(address)
    if not parts or not is_web_address(address):
        return None
    return parts["scheme"].lower() + address[parts.end("scheme") :]


def _up_to_unpaired_bracket(address: str) -> str:
    """A bracket belongs to an address only as one of a pair, as in /wiki/Go_(game)."""
    open_places = []
    for bracket in _BRACKET.finditer(address):
        if bracket.group() == "(":
            open_places.append(bracket.start())
        elif open_places:
            open_places.pop()
        else:
            return address[: bracket.start()]
    if open_places:
        return address[: open_places[0]]
    return address
