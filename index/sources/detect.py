"""Tells a file's format from its opening. Its name only settles whether a doubtful table is one."""

import re
from enum import StrEnum

from index.sources.entry import Unusable
from index.sources.formats.sheet.header import sheet_in
from index.sources.formats.tagged import dialects
from index.sources.formats.venue_list.headings import heading_of
from index.sources.textfile import BYTE_ORDER_MARK, TextFile


class SourceFormat(StrEnum):
    """The values are the names that users see."""

    VENUE_LIST = "venue-list"
    MARKDOWN = "markdown"
    JSON_LINES = "jsonl"
    JSON = "json"
    CSV = "csv"
    BIBTEX = "bibtex"
    RIS = "ris"
    WEB_OF_SCIENCE = "web-of-science"
    REFWORKS = "refworks"
    ENDNOTE = "endnote"
    XML = "xml"
    XLSX = "xlsx"
    ARXIV_MAIL = "arxiv-mail"
    TITLE_LIST = "title-list"
    HTML = "html"
    BBL = "bbl"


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
_DIALECTS = (
    (SourceFormat.RIS, dialects.RIS),
    (SourceFormat.RIS, dialects.PUBMED),
    (SourceFormat.WEB_OF_SCIENCE, dialects.WEB_OF_SCIENCE),
    (SourceFormat.REFWORKS, dialects.REFWORKS),
    (SourceFormat.ENDNOTE, dialects.ENDNOTE),
)
_ARXIV_MAIL = re.compile(r"^[> ]*\\\\[>\s]*\n[> ]*arXiv:", re.MULTILINE)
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
_BBL = re.compile(r"^ *\\(?:bibitem|entry\{)|biblatex bbl format", re.MULTILINE)

_LINES_SPLIT = 200
_JSON_LINES_CHECKED = 20


def format_of(file: TextFile) -> SourceFormat:
    head = file.head.lstrip(BYTE_ORDER_MARK + " \t\n")
    head = _FENCE_ABOVE_JSON.sub("", head)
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
    if tagged := tagged_format_in(head):
        return tagged[0]
    if _ARXIV_MAIL.search(head):
        return SourceFormat.ARXIV_MAIL
    if has_table:
        return SourceFormat.MARKDOWN
    if sheet_in(file.head, file.name):
        return SourceFormat.CSV
    if _PUBMED_TEXT.search(head):
        raise Unusable("PubMed's text for reading; save it in the format PubMed or CSV instead")
    if _has_markdown(_PLAIN_ABSTRACT_LABEL.sub("", head)):
        return SourceFormat.MARKDOWN
    if _LATEX.search(head):
        raise Unusable("LaTeX source, not a list of papers; add its .bib file instead")
    if _BBL.search(head):
        return SourceFormat.BBL
    return _format_of_plain_text(head)


def _format_of_plain_text(head: str) -> SourceFormat:
    from index.sources.formats.paper_list.papers import is_title_list  # It loads the tagger.

    if is_title_list(head):
        return SourceFormat.MARKDOWN if _EMPHASIS_OR_LINK.search(head) else SourceFormat.TITLE_LIST
    is_list_of_titles = len(_UNSTOPPED_BULLET.findall(head)) > max(1, head.count("\n\n"))
    if is_list_of_titles or _PLAIN_ABSTRACT_LABEL.search(head):
        return SourceFormat.MARKDOWN
    return SourceFormat.VENUE_LIST


def tagged_format_in(head: str) -> tuple[SourceFormat, dialects.Dialect] | None:
    head = head.lstrip(BYTE_ORDER_MARK)
    return next((row for row in _DIALECTS if row[1].sign.search(head)), None)


def _is_json_lines(head: str) -> bool:
    first_lines = head.split("\n")[:_LINES_SPLIT]
    lines = [line for line in first_lines if line.strip()]
    if not lines or _opens_document(lines[0]):
        return False
    if len(lines) == 1:
        return _is_one_record(lines[0])
    if _JSON_LINE.fullmatch(lines[0]):
        return True
    # The first line may be a comment, or broken.
    checked = lines[:_JSON_LINES_CHECKED]
    objects = [line for line in checked if _JSON_LINE.fullmatch(line)]
    return len(objects) >= len(checked) / 2


def _opens_document(line: str) -> bool:
    return line.startswith("[") or line.rstrip().endswith(("{", "["))


def _is_one_record(line: str) -> bool:
    is_object = line.startswith("{") and line.endswith("}")
    may_wrap_papers = "[{" in line.replace(" ", "")
    return is_object and not may_wrap_papers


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
    tagged = sum(line.startswith("<") for line in lines)
    is_marked_up = _PIECE_OF_A_PAGE.match(head) and tagged > len(lines) / 2
    return bool(is_marked_up) and not _MARKDOWN.search(head) and not _HEADING.search(head)


def _has_markdown(head: str) -> bool:
    return _MARKDOWN.search(head) is not None or _has_outline(head)


def _has_outline(head: str) -> bool:
    """Whether it has headings other than a venue list's own, and one name at the very top."""
    for heading in _HEADING.finditer(head):
        names_the_file = heading.start() == 0 and not head.startswith("##")
        if not names_the_file and not heading_of(heading[0].strip()):
            return True
    return False
