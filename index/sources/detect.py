"""Tells a file's format from its opening. Its name only settles whether a doubtful table is one."""

import re
from enum import StrEnum
from typing import Self

from index.sources.entry import Unusable
from index.sources.formats import tagged
from index.sources.formats.lists.headings import heading_of
from index.sources.formats.sheet import sheet_in
from index.sources.textfile import TextFile


class SourceFormat(StrEnum):
    """A row is the name that users see, the module of `formats` that reads it, and its signs.

    A sign is a pattern in the opening of such a file. Where none will do, `format_of` has a rule.
    """

    JSON_LINES = "jsonl", "json.lines"
    JSON = "json", "json.document"
    HTML = "html", "lists.web_page"
    XML = "xml", "xml.entries"
    BIBTEX = "bibtex", "bibtex.entries"
    RIS = "ris", "tagged", tagged.RIS.sign, tagged.PUBMED.sign
    WEB_OF_SCIENCE = "web-of-science", "tagged", tagged.WEB_OF_SCIENCE.sign
    REFWORKS = "refworks", "tagged", tagged.REFWORKS.sign
    ENDNOTE = "endnote", "tagged", tagged.ENDNOTE.sign
    ARXIV_MAIL = "arxiv-mail", "arxiv", r"(?m)^[> ]*\\\\[>\s]*\n[> ]*arXiv:"
    CSV = "csv", "sheet"
    XLSX = "xlsx", "workbook"
    BBL = "bbl", "bbl"
    MARKDOWN = "markdown", "lists.reading_list"
    TITLE_LIST = "title-list", "lists.reading_list"
    VENUE_LIST = "venue-list", "lists.venue_list"

    module: str
    signs: tuple[str, ...]

    def __new__(cls, name: str, module: str, *signs: str) -> Self:
        row = str.__new__(cls, name)
        row._value_ = name
        row.module = f"index.sources.formats.{module}"
        row.signs = signs
        return row


# In these a record shows that it is whole, by a closing bracket or tag.
CLOSE_THEIR_RECORDS = {
    SourceFormat.JSON_LINES,
    SourceFormat.JSON,
    SourceFormat.BIBTEX,
    SourceFormat.XML,
}
# What people keep their own references and reading lists in. For `check` they vouch for nothing.
SECOND_HAND = {
    SourceFormat.BIBTEX,
    SourceFormat.BBL,
    SourceFormat.RIS,
    SourceFormat.ENDNOTE,
    SourceFormat.REFWORKS,
    SourceFormat.MARKDOWN,
}

_FENCE_ABOVE_JSON = re.compile(r"\A```(?:jsonl?)?\n(?=[\[{])")
_JSON = re.compile(
    r"""
    (?: //.* \s* )*+                        # comments
    (?: \{ \s* (?: ["'}] | // | $ )         # an object
      | \[ \s* (?: [{\["] | // | $          # an array of objects, arrays or texts,
                 | \] \s* $                 # an empty one,
                 | (?: null | true | -?\d+ ) \s* ,   # or one of other values;
                 | \d+ \] $ ) )             # but not "[1] A. Author"
    """,
    re.VERBOSE,
)
_JSON_LINE = re.compile(r'\x1e? *\{\s*".*\}\s*')
_WEB_PAGE = re.compile(
    r"""
    (?: <\?xml [^>]* > \s* )?
    (?: <!-- .*? --> \s* )?
    < (?: !doctype[ ]html | html | head | body ) \b
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_XML_TAG = re.compile(
    r"""
    (?: <!-- .*? --> \s* )?
    < (?! (?: div|p|h\d|a|img|details|center|b|br|table ) \b )   # a README may open with these
    [\w:]+ [\s>]
    """,
    re.VERBOSE,
)
_BIBTEX = re.compile(
    r"""
    ^ [ \t]* @ [ \t]* [A-Za-z]+ \s* [{(] \s*    # @article{
    (?: [^\n,={}]* , \s* (?: %.* \s* )*+ )?     # the key, and comments after it
    [\w-]+ \s* =                                # the first field
    """,
    re.VERBOSE | re.MULTILINE,
)
_PIECE_OF_A_PAGE = re.compile(r"<(?:ul|ol|li|dl|table|div|p|h\d|section)[\s>]", re.IGNORECASE)
_PUBMED_TEXT = re.compile(r"^PMID: \d", re.MULTILINE)
_MARKDOWN = re.compile(
    r"""
    ^ (?: [ >*+_-]{0,8} (?: Abstract|Authors?|Title|ABSTRACT|AUTHORS?|TITLE ) [*_]{0,2} :
        | [ >+-]{0,6} \*\* (?i: abstract|authors? ) \b
        | [ ]* ```
        | .{0,8} <details
        | \*\* \[ .{0,300} \] \( \S+ \) \*\* $ )      # a link in bold
    """,
    re.VERBOSE | re.MULTILINE,
)
_PLAIN_ABSTRACT_LABEL = re.compile(r"^(?:Abstract|ABSTRACT):", re.MULTILINE)
_TABLE_RULE = re.compile(r"^ {0,3}\|?(?: *:?-+:? *\|)+(?: *:?-+:?)?[ \t]*$", re.MULTILINE)
# A single "#" needs a blank line above it, as it may also open a wrapped line.
_HEADING = re.compile(r"(?:\A|\n\n)#{1,6} .*|\n#{2,6} .*")
_UNSTOPPED_BULLET = re.compile(r"^[-*+] .*[^.\s] *$", re.MULTILINE)
_EMPHASIS_OR_LINK = re.compile(r"\*\*|\]\(")
_LATEX = re.compile(r"^ *\\(?:documentclass|(?:sub)*section|begin\{document)\b", re.MULTILINE)
_BBL = re.compile(r"^ *\\(?:bibitem|entry\{|begin\{thebib)|biblatex bbl format", re.MULTILINE)

_LINES_SPLIT = 200
_JSON_LINES_CHECKED = 20


def format_of(file: TextFile) -> SourceFormat:
    head = _FENCE_ABOVE_JSON.sub("", file.opening)
    if _is_json_lines(head):
        return SourceFormat.JSON_LINES
    # Only JSON is likely to be padded with more white space than the head holds.
    if _JSON.match(head) or not head:
        return SourceFormat.JSON
    if _WEB_PAGE.match(head) or _is_piece_of_a_page(head):
        return SourceFormat.HTML
    if _is_xml(head):
        return SourceFormat.XML
    has_table = _TABLE_RULE.search(head) is not None
    if not has_table and _is_bibtex(head, file.name):
        return SourceFormat.BIBTEX
    for source_format in SourceFormat:
        if any(re.search(sign, head) for sign in source_format.signs):
            return source_format
    if has_table:
        return SourceFormat.MARKDOWN
    if sheet_in(file.head, file.name):
        return SourceFormat.CSV
    if _PUBMED_TEXT.search(head):
        raise Unusable("PubMed's text for reading; save it in the format PubMed or CSV instead")
    unlabelled = _PLAIN_ABSTRACT_LABEL.sub("", head)
    if _MARKDOWN.search(unlabelled) or _has_outline(unlabelled):
        return SourceFormat.MARKDOWN
    if _LATEX.search(head):
        raise Unusable("LaTeX source, not a list of papers; add its .bib file instead")
    if _BBL.search(head):
        return SourceFormat.BBL
    return _format_of_plain_text(head)


def _format_of_plain_text(head: str) -> SourceFormat:
    from index.sources.formats.lists.reading_list import is_title_list  # It loads the tagger.

    if is_title_list(head):
        return SourceFormat.MARKDOWN if _EMPHASIS_OR_LINK.search(head) else SourceFormat.TITLE_LIST
    is_list_of_titles = len(_UNSTOPPED_BULLET.findall(head)) > max(1, head.count("\n\n"))
    if is_list_of_titles or _PLAIN_ABSTRACT_LABEL.search(head):
        return SourceFormat.MARKDOWN
    return SourceFormat.VENUE_LIST


def _is_json_lines(head: str) -> bool:
    lines = [line for line in head.split("\n")[:_LINES_SPLIT] if line.strip()]
    if not lines or lines[0].startswith("[") or lines[0].rstrip().endswith(("{", "[")):
        return False
    if len(lines) == 1:
        may_wrap_papers = "[{" in lines[0].replace(" ", "")
        return lines[0].startswith("{") and lines[0].endswith("}") and not may_wrap_papers
    if _JSON_LINE.fullmatch(lines[0]):
        return True
    # The first line may be a comment, or broken.
    checked = lines[:_JSON_LINES_CHECKED]
    objects = [line for line in checked if _JSON_LINE.fullmatch(line)]
    return len(objects) >= len(checked) / 2


def _is_xml(head: str) -> bool:
    if head.startswith(("<?xml", "<!DOCTYPE")):
        return True
    if not _XML_TAG.match(head) or "</" not in head:
        return False
    if head.startswith("<!--"):
        return True
    # An abstract may open with a tag, such as `<think>`.
    first_line = head.partition("\n")[0]
    return not first_line.rstrip().endswith(".")


def _is_bibtex(head: str, file_name: str) -> bool:
    """An entry does not count where a code block or a sheet's cell quotes it."""
    first_entry = _BIBTEX.search(head)
    if not first_entry:
        return False
    above = head[: first_entry.start()]
    if "```" in above:
        return False
    if above.lstrip().startswith(("%", "@")):
        return True
    return sheet_in(above, file_name) is None


def _is_piece_of_a_page(head: str) -> bool:
    """A README may open with a few tags, but goes on without."""
    lines = [line.strip() for line in head.split("\n")[:_LINES_SPLIT] if line.strip()]
    opening_with_tag = sum(line.startswith("<") for line in lines)
    is_marked_up = _PIECE_OF_A_PAGE.match(head) and opening_with_tag > len(lines) / 2
    return bool(is_marked_up) and not _MARKDOWN.search(head) and not _HEADING.search(head)


def _has_outline(head: str) -> bool:
    """Whether it has headings other than a venue list's own, and one name at the very top."""
    for heading in _HEADING.finditer(head):
        names_the_file = heading.start() == 0 and not head.startswith("##")
        if not names_the_file and not heading_of(heading[0].strip()):
            return True
    return False
