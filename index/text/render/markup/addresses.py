"""Where a web address ends, and what it is without the markup around and inside it."""

import re

from index.text.safe import is_web_address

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
    (?P<host> (?:[\w-]+\.)* [\w-]+ (?::\d+)? )
    (?: [/?#].* )?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def address_end(text: str, start: int) -> int:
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


def unescape_address(address: str) -> str:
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
    if not parts or not is_web_address(address) or not _is_host(parts["host"]):
        return None
    return parts["scheme"].lower() + address[parts.end("scheme") :]


def _is_host(name: str) -> bool:
    return "." in name or ":" in name or name == "localhost"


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
