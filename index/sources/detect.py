"""Tells a file's format from its opening. The name is asked only whether a doubtful table is one."""

import re

from index.sources.entry import Unusable
from index.sources.formats.sheet.header import sheet_in
from index.sources.formats.venue_list.headings import heading_of
from index.sources.textfile import TextFile

_JSON = re.compile(
    r'(?://.*\s*)*+(?:\{\s*(?:["\'}]|//|$)|\[\s*(?:[{\["]|//|\]\s*$|$|(?:null|true|-?\d+)\s*,|\d+\]$))'
)
_JSON_LINE = re.compile(r'\x1e? *\{\s*".*\}\s*')
_WEB_PAGE = re.compile(
    r"(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body)\b", re.I | re.DOTALL
)
_XML = re.compile(
    r"<\?xml|<!DOCTYPE|(?:<!--.*?-->\s*)?<(?!(?:div|p|h\d|a|img|details|center|b|br|table)\b)[\w:]+[\s>]"
)
_BIBTEX = re.compile(
    r"^[ \t]*@[ \t]*[A-Za-z]+\s*[{(]\s*(?:[^\n,={}]*,\s*(?:%.*\s*)*+)?[\w-]+\s*=", re.MULTILINE
)
_RIS = re.compile(
    r"^[ \t]*(?:TY[ \t\xa0]*[-–—][ \t\xa0]*\w+[ \t]*$|PMID- \d)", re.MULTILINE | re.IGNORECASE
)
_MARKDOWN = re.compile(
    r"^(?:[ >*+_-]{0,8}(?:Abstract|Authors?|Title|ABSTRACT|AUTHORS?|TITLE)[*_]{0,2}:"
    r"|[ >+-]{0,6}\*\*(?i:abstract|authors?)\b"
    r"| *```|.{0,8}<details|\*\*\[.{0,300}\]\(\S+\)\*\*$)",
    re.MULTILINE,
)
_TABLE_RULE = re.compile(r"^ {0,3}\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?$", re.MULTILINE)


def format_of(file: TextFile) -> str:
    """One of the names in `read.FORMATS`."""
    head = re.sub(r"\A```(?:jsonl?)?\n(?=[\[{])", "", file.head.lstrip("\ufeff \t\n"))
    lines = [line for line in head.split("\n", 200)[:200] if line.strip()]
    if _is_json_lines(lines):
        return "jsonl"
    if _JSON.match(head) or not head:
        return "json"
    if _WEB_PAGE.match(head):
        raise Unusable("a web page, not a list of papers")
    if (
        _XML.match(head)
        and ("</" in head or head.startswith(("<?", "<!D")))
        and not _ends_as_prose(lines[0])
    ):
        return "xml"
    is_table = _TABLE_RULE.search(head) is not None
    bibtex, ris = _BIBTEX.search(head), _RIS.search(head)
    # A cell or a code block may quote a BibTeX entry.
    quoted = bibtex is not None and ("```" in head[: bibtex.start()] or is_table)
    if bibtex and not quoted and not _sheet_above(head[: bibtex.start()], file.name):
        return "bibtex"
    if ris:
        return "ris"
    if not is_table and sheet_in(file.head, file.name):
        return "csv"
    return "markdown" if is_table or _MARKDOWN.search(head) or _has_outline(head) else "venue-list"


def _ends_as_prose(line: str) -> bool:
    """An abstract may open with a tag, such as `<think>`."""
    return not line.startswith(("<?", "<!")) and line.rstrip().endswith(".")


def _is_json_lines(lines: list[str]) -> bool:
    if not lines or lines[0].startswith("[") or lines[0].rstrip().endswith(("{", "[")):
        return False
    objects = [_JSON_LINE.fullmatch(line) is not None for line in lines[:20]]
    return (
        (objects[0] and len(lines) > 1)
        or (sum(objects) * 2 >= len(objects) > 1)
        or _is_one_record(lines)
    )


def _is_one_record(lines: list[str]) -> bool:
    return (
        len(lines) == 1
        and lines[0].startswith("{")
        and lines[0].endswith("}")
        and "[{" not in lines[0].replace(" ", "")
    )


def _sheet_above(text: str, file_name: str) -> bool:
    return not text.lstrip().startswith(("%", "@")) and sheet_in(text, file_name) is not None


def _has_outline(head: str) -> bool:
    """Items that are links or short, or headings other than a venue list's own and one name at the top."""
    headings = [
        found
        for found in re.finditer(r"(?:\A|\n\n)(#{1,6} .*)|\n(#{2,6} .*)", head)
        if not heading_of(found[0].strip())
    ]
    if len(headings) > 1 or (headings and (headings[0].start() > 0 or head.startswith("##"))):
        return True
    items = re.findall(r"^(?:[-*+]|\d+[.)]) (.*)", head, re.MULTILINE)
    if sum("http" in text and len(text) < 600 for text in items) * 2 > len(items) > 1:
        return True
    bullets = re.findall(r"^[-*+] (.*)", head, re.MULTILINE)
    return len(bullets) > 1 and sum(
        not text.rstrip().endswith(".") for text in bullets
    ) * 2 > head.count("\n\n") + len(bullets)
