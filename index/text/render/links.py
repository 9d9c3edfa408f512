"""Where a web address ends, and what it is once the markup around and inside it is gone."""

import re

from index.text.safe import is_web_address

# The spaces are those that a line break in a PDF leaves behind.
_ADDRESS = re.compile(
    r"""(?:https?://\ ?(?:[\w.-]{1,40}\.\ (?=(?:com|org|io)/|[a-z][a-z.]*\.(?:io|com|org|gov|edu|uk)\b))?)?(?=\w)
    (?: [\w/.:?=\#%+@~!,;()-] | &(?![lg]t;|quot;|nbsp;) | \\[_%\#&~](?:\{\})?
      | (?<=\w)</?em>(?=\w) | (?<=/)\ (?=[\w.-]+/\w) )++""",
    re.VERBOSE | re.IGNORECASE,
)
# A sentence or a second address that follows with no space.
_RUN_ON = re.compile(
    r"\.(?:We|The|Our|This|In|It|Code)(?:,?$)|(?<=[^/=])[,;.]?https?://|,(?=[A-Za-z]+$)|---|[\u2e80-\U0010ffff]"
)
_PARTS = re.compile(r"(https?)://((?:[\w-]+\.)*[\w-]+(?::\d+)?)([/?#].*)?", re.IGNORECASE)
_SCHEME = re.compile(r"https?://", re.IGNORECASE)
_FALSE_START = re.compile(r"^https?://(?:github\.com/)?(?=https?://)")
_BARE = re.compile(
    r"www\.[\w-]+\.\w|(?:[\w-]+\.)+(?:com|org|io|co|net|edu|ai)/\w|[\w-]+\.github\.io\b"
)


def address_at(text: str, start: int) -> tuple[str, int]:
    """The address that starts here, as it should be shown, and where it ends."""
    found = _ADDRESS.match(text, start)
    if not found:
        return "", start
    address = found[0]
    if run_on := _RUN_ON.search(address):
        address = address[: run_on.start()]
    address = address[: _balanced_length(address)].rstrip(".,;:!?(")
    if text[start - 1 : start] == "_":
        address = address.rstrip("_")
    return unescape_address(address), start + len(address)


def unescape_address(address: str) -> str:
    # A site that renders Markdown turns the underscores of a_b_c into <em> tags.
    address = re.sub("</?em>", "_", address.replace("&amp;", "&"))
    return re.sub(r"[\\{}\s]", "", address.replace("\\textasciitilde", "~"))


def web_link(address: str) -> str | None:
    """The address as a link that can be opened, if it is one. Well-known hosts may leave out the scheme."""
    address = _FALSE_START.sub("", address.rstrip(".,;"))
    if not _SCHEME.match(address) and _BARE.match(address):
        address = "https://" + address
    parts = _PARTS.fullmatch(address)
    if not parts or not is_web_address(address) or not re.search(r"[.:]|^localhost$", parts[2]):
        return None
    return parts[1].lower() + address[len(parts[1]) :]


def _balanced_length(address: str) -> int:
    """A bracket belongs to the address only as one of a pair, as in /wiki/Go_(game)."""
    opened: list[int] = []
    for bracket in re.finditer("[()]", address):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
        else:
            return bracket.start()
    return opened[0] if opened else len(address)
