"""Takes titles, names and addresses out of the markup inside a line."""

import re
from collections.abc import Iterator

_LINK = re.compile(
    r"""
    \[ (?P<text> (?: [^\[\]] | \[ [^\[\]]* \] )*+ ) \]      # May hold brackets, one deep.
    \( <? (?: [^()\s<>] | \( [^()\s]* \) )*+ >?             # The address, likewise.
    (?: [ ] " [^"]* " )? \)                                 # A tooltip.
    """,
    re.VERBOSE,
)
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")
_EMPHASIS = re.compile(
    r"""
    (?P<mark> \*\*\* | \*\* | __ | \* | _ ) (?=\S)
    (?P<text> (?: (?!(?P=mark)) . )+ )
    (?P=mark)
    """,
    re.VERBOSE,
)
_QUOTED = re.compile(r'["“](?P<text>[^"“”]+)["”]')
_NUMBERING = re.compile(r"^(?:\[\d+\]|\d+\\?[.)]|#\d+|\(\d+\))\s+")
_ENDS_IN_INITIAL = re.compile(r"\b[A-Z]\.$")
_BUTTON_OR_PUNCTUATION = re.compile(r"\[[^()]{0,60}\]\([^()]*\)|[\W_]")

_TAG = re.compile(
    r"</?(?:details|summary|p|div|span|a|b|strong|font|sub|img|center|h\d|br|ul|li)\b[^<>]*>",
    re.IGNORECASE,
)
_BLOCK_TAG = re.compile(r"</?(?:details|summary|p|div|br|blockquote)\b[^<>]*>", re.IGNORECASE)
_BOLD_TAG = re.compile(r"</?(?:b|strong)>")
_SHORT_SUMMARY = re.compile(r"<summary[^<>]*>[^<>]{0,40}</summary>")

_ADDRESS = re.compile(r"https?://[^\s<>\"')\]|*]+")
_PAPER_ADDRESS = re.compile(
    r"""
      arxiv\.org/(?:abs|pdf)
    | openreview\.net/(?:forum|pdf)
    | doi\.org/
    | aclanthology\.org/. | aclweb\.org/anth
    | thecvf\.com/co
    | //proceedings\. | //papers\.
    | \.cc/+virtual/\d+/\w+/
    | dl\.acm\.org/ | ieeexplore | ojs\.aaai
    | /papers?/. | \.pdf$
    """,
    re.VERBOSE,
)

LONGEST_FIELD = 5000
_LONGEST_TITLE_LINE = 2000
_LONGEST_BUTTON_LINE = 2000
_FEWEST_TITLE_WORDS = 3


def without_markup(text: str) -> str:
    """A short field without images, links' addresses, tags, and the emphasis around all of it."""
    text = _IMAGE.sub("", text[:LONGEST_FIELD])
    text = _LINK.sub(r"\g<text>", text)
    text = _TAG.sub(" ", text).strip()
    while emphasis := _EMPHASIS.fullmatch(text):
        text = emphasis["text"].strip()
    return text


def without_block_tags(text: str) -> str:
    """An abstract without the HTML that folds it away."""
    text = _SHORT_SUMMARY.sub("", text)
    return _BLOCK_TAG.sub(" ", text).strip()


def with_bold_as_markdown(text: str) -> str:
    return _BOLD_TAG.sub("**", text)


def names_in(text: str) -> str:
    names = without_markup(text).replace("**", "").replace("\\*", "")
    names = names.strip("*_ .,")
    if _ENDS_IN_INITIAL.search(text):
        return f"{names}."
    return names


def title_in(text: str, *, among_other_text: bool = False) -> str:
    """In a list item or a cell, authors or links may stand beside the title."""
    text = with_bold_as_markdown(text[:_LONGEST_TITLE_LINE])
    text = _IMAGE.sub("", text).rstrip("# ").strip()
    text = _NUMBERING.sub("", text)
    if among_other_text:
        text = _marked_title(text) or text
    text = without_markup(_without_last_buttons(text))
    if among_other_text:
        text = _ADDRESS.sub("", text).strip(" |-–")
    # The number may have been inside the emphasis, or outside it.
    return without_markup(_NUMBERING.sub("", text))


def is_long_enough_for_title(text: str) -> bool:
    return len(text.split()) >= _FEWEST_TITLE_WORDS


def _marked_title(text: str) -> str | None:
    for part in _marked_parts(text):
        if is_long_enough_for_title(without_markup(part)):
            return part
    return None


def _marked_parts(text: str) -> Iterator[str]:
    """Those most likely to be the title come first: bold, linked, quoted."""
    for emphasis in _EMPHASIS.finditer(text):
        is_italic = emphasis["mark"] in ("*", "_")
        if not is_italic:
            yield emphasis["text"]
    for link in _LINK.finditer(text):
        yield link["text"]
    for quotation in _QUOTED.finditer(text):
        yield quotation["text"]


def _without_last_buttons(text: str) -> str:
    """Buttons are short links after the title: [paper] [code]."""
    links = list(_LINK.finditer(text))
    for link in reversed(links):
        before = text[: link.start()]
        after = text[link.end() :]
        is_first = not before.strip("*_[ ")
        is_last = not after.strip(" ])|,.")
        if is_last and not is_first and not is_long_enough_for_title(link["text"]):
            text = before.rstrip(" [(|,-–")
    return text


def is_only_buttons(text: str) -> bool:
    """Nothing but links: `[paper](...) | [code](...)`."""
    if "](" not in text or len(text) >= _LONGEST_BUTTON_LINE:
        return False
    return not _BUTTON_OR_PUNCTUATION.sub("", text)


def paper_address_in(text: str) -> str | None:
    """The first address that looks like a paper's."""
    for address in _addresses(text):
        if _PAPER_ADDRESS.search(address):
            return address
    return None


def address_in(text: str) -> str | None:
    """A paper's address, or else the first."""
    addresses = _addresses(text)
    if not addresses:
        return None
    return paper_address_in(text) or addresses[0]


def _addresses(text: str) -> list[str]:
    text = _IMAGE.sub("", text[:LONGEST_FIELD])
    return [address.rstrip(".,;") for address in _ADDRESS.findall(text)]
