"""What one line of a Markdown list of papers is: a title, a labelled field, a table row or plain text.

Lines are matched, not parsed into a tree: the lists are half HTML, and abstracts must keep their source.
"""

import re

from index.sources.normalize.fields import ROLES, plain_name

_LABEL = re.compile(
    r"[\s>]*(?:[-*+] +|#+ +|\d+[.)] +)?[^\w\s\[<*]{0,2} ?[*_]{0,3}([A-Za-z][\w ;/()-]{1,24}?)"
    r"(?:[*_]{0,3} ?[:：](?!//)(?:[*_]{1,3}(?=\s|$)|\*\*)?|\.?[*_]{2,3}(?:\.|\s+[-–—](?=\s)|(?=\s*$))|\s*$)\s*(.*)"
)
_OTHER_LABELS = frozenset(
    "code github project tldr details comment comments note notes bibtex rating video id".split()
)
_TAG = re.compile(
    r"</?(?:details|summary|p|div|span|a|b|strong|font|sub|img|center|h\d|br|ul|li)\b[^<>]*>",
    re.IGNORECASE,
)
_LAYOUT_TAG = re.compile(r"</?(?:details|summary|p|div|br|blockquote)\b[^<>]*>", re.IGNORECASE)
_LINK = re.compile(
    r"\[((?:[^\[\]]|\[[^\[\]]*\])*+)\]\(<?((?:[^()\s<>]|\([^()\s]*\))*+)>?(?: \"[^\"]*\")?\)"
)
_IMAGE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)")
_ADDRESS = re.compile(r"https?://[^\s<>\"')\]|*]+")
_PAPER_SITE = re.compile(
    r"arxiv\.org/(?:abs|pdf)|openreview\.net/(?:forum|pdf)|doi\.org/|aclanthology\.org/.|aclweb\.org/anth|thecvf\.com/co"
    r"|//proceedings\.|//papers\.|\.cc/+virtual/\d+/\w+/|dl\.acm\.org/|ieeexplore|ojs\.aaai|/papers?/.|\.pdf$"
)
_COUNTER = re.compile(r"^(?:\[\d+\]|\d+\\?[.)]|#\d+|\(\d+\))\s+")
_EMPHASIS = re.compile(r"(\*\*\*|\*\*|__|\*|_)(?=\S)((?:(?!\1).)+)\1")

TABLE_RULE = re.compile(r"^ {0,3}\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?\s*$", re.MULTILINE)
HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*)")
BULLET = re.compile(r" ?(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\] +)?(.*)")
RULE = re.compile(r"\s*(?:[-*_=]\s*){3,}")


def label_of(line: str) -> tuple[str, str] | None:
    """A line such as `- **Authors**: ...` as its label and value."""
    if "<" in line[:80]:
        line = re.sub(r"\s*</summary>", ":", re.sub(r"</?(?:b|strong)>", "**", line), count=1)
        line = re.sub(r"^[\s*]*(?:<details[^<>]*>\s*)?<summary[^<>]*>\s*(?=[^:]{0,30}:)", "", line)
    found = _LABEL.match(line)
    if not found:
        return None
    name = plain_name(found[1])
    name = "abstract" if name in ("showabstract", "fullabstract", "viewabstract") else name
    if name not in ROLES and name not in _OTHER_LABELS:
        return None
    if not found[2] and ":" not in line and name not in ("abstract", "authors"):
        return None
    return name, found[2].removeprefix(":").strip()


def without_layout(text: str) -> str:
    """An abstract without the HTML that folds it away."""
    text = re.sub(r"<summary[^<>]*>[^<>]{0,40}</summary>", "", text) if "<summary" in text else text
    return _LAYOUT_TAG.sub(" ", text).strip()


def bare(text: str) -> str:
    """A short field without its links' addresses, tags, and the emphasis around all of it."""
    text = _TAG.sub(" ", _LINK.sub(r"\1", _IMAGE.sub("", text[:5000]))).strip()
    while found := _EMPHASIS.fullmatch(text):
        text = found[2].strip()
    return text


def names_in(text: str) -> str:
    return bare(text).replace("**", "").replace("\\*", "").strip("*_ .,") + (
        "." if re.search(r"\b[A-Z]\.$", text) else ""
    )


def title_in(text: str, *, listed: bool = False) -> str:
    """In a list item, the title is the bold, quoted or linked part, and authors or links follow."""
    text = _IMAGE.sub("", re.sub(r"</?(?:b|strong)>", "**", text[:2000])).rstrip("# ").strip()
    text = _COUNTER.sub("", text)
    if listed:
        marked = [
            *(found[2] for found in _EMPHASIS.finditer(text) if len(found[1]) > 1),
            *(found[1] for found in _LINK.finditer(text)),
            *re.findall(r'["“]([^"“”]+)["”]', text),
        ]
        text = next((part for part in marked if len(bare(part).split()) > 2), text)
    # Short links after the title are buttons: [paper] [code]
    for link in reversed(list(_LINK.finditer(text))):
        if (
            len(link[1].split()) < 3
            and text[: link.start()].strip("*_[ ")
            and not text[link.end() :].strip(" ])|,.")
        ):
            text = text[: link.start()].rstrip(" [(|,-–")
    text = _ADDRESS.sub("", bare(text)).strip(" |-–") if listed else bare(text)
    return bare(_COUNTER.sub("", text))


def address_in(text: str, *, of_paper: bool = False) -> str | None:
    addresses = [found.rstrip(".,;") for found in _ADDRESS.findall(_IMAGE.sub("", text[:5000]))]
    best = next(filter(_PAPER_SITE.search, addresses), None)
    return best or (None if of_paper else next(iter(addresses), None))


def cells_of(row: str, count: int | None = None) -> list[str]:
    """A table row's cells. When there are too many, the bars inside maths and folded abstracts do not part them."""
    row = row.strip().removeprefix("|")
    row = row[:-1] if row.endswith("|") and not row.endswith("\\|") else row
    cells = re.split(r"(?<!\\)\|", row)
    if count and len(cells) > count:
        shielded = re.sub(
            r"<details.{0,20000}?</details>|\$[^$]{1,200}\$", lambda m: m[0].replace("|", "\0"), row
        )
        cells = re.split(r"(?<!\\)\|", shielded.replace("\\\0", "\\|"))
    return [cell.replace("\0", "|").replace("\\|", "|").strip() for cell in cells]
