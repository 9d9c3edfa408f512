"""Typewriter quotes, dashes and ties, code spans, and sentences that lost the space between them."""

import re

from index.text.render.links import web_link
from index.text.render.scan import Scan
from index.text.render.styles import literal, styled

_CODE = re.compile(
    r"```([^`]{1,500})```|``([^`'\"\s]{1,200})``"
    r"|`(?![\s`])((?:[^`'’]|['’](?=\w)|(?<=[(=\[ ])'[^`']*'){1,200}+)(?<! )`(?!`)"
)
_DOUBLE_QUOTED = re.compile(r"""``((?:[^`'"”]|'(?!')|`(?!`)){0,400}+)(''|``|"|”)""")
_SINGLE_QUOTED = re.compile(r"`(?:[^`'’]|['’](?=\w)){1,200}+['’]")
_DASHES = re.compile(r"-+")
_ABOUT = re.compile(r"\d[\d.,]*(?:\\?%|[x×kKMB]\b)")
_RANGE_START = re.compile(r"\d[%x×]?$")
_OPTION = re.compile(r" --[a-z][\w-]*+(?!.{0,200}--)")
_SENTENCE_START = re.compile(r"(?:A|[A-Z][a-z][A-Za-z-]{0,30}+,?|[A-Z]{3,12}(?= [a-z]{3,}s )) ")
# Not every capital after a full stop begins a sentence: torch.Tensor, Character.Ai.
_MODULE = re.compile(r"(?:\b(?:torch|nn|np|numpy|tf|jax|keras|pd|sklearn)|\.[a-z]+)$")
_DOMAIN = re.compile(r"(?:Com|Org|Net|Ai|Io|Js) ")
_SENTENCE_END = re.compile(r"""(?:[^\W\d]{2}|[\d)\]}$%"'”’])$""")


def backtick(scan: Scan, start: int) -> None:
    text = scan.text
    if code := _CODE.match(text, start):
        inside = (code[1] or code[2] or code[3]).strip()
        scan.replace(
            start,
            code.end(),
            scan.link(inside) if web_link(inside) else styled(literal(inside), "code"),
        )
    elif text.startswith("``", start):
        scan.replace(start, start + 2, "“")
        if quoted := _DOUBLE_QUOTED.match(text, start):
            scan.closings[quoted.start(2)] = quoted.end(), "”"
    elif quoted := _SINGLE_QUOTED.match(text, start):
        scan.replace(start, start + 1, "‘")
        scan.closings[quoted.end() - 1] = quoted.end(), "’"


def two_apostrophes(scan: Scan, start: int) -> None:
    is_derivative = scan.at(start + 2) == "(" and scan.before(start).isalpha()
    if not is_derivative:
        opens = scan.before(start) in " \n([" and scan.at(start + 2) not in " .,;)"
        scan.replace(start, start + 2, "“" if opens else "”")


def dashes(scan: Scan, start: int) -> None:
    run = _DASHES.match(scan.text, start)
    end = run.end() if run else start
    is_arrow = scan.at(end) == ">" or scan.before(start) == "<"
    is_option = start > 0 and _OPTION.match(scan.text, start - 1)
    dash = None if is_arrow or is_option else {2: "–", 3: "—"}.get(end - start)
    scan.replace(start, end, dash or scan.text[start:end])


def tilde(scan: Scan, start: int) -> None:
    """TeX's tie is a space, but `~5%` means "about" and `3~5` is a range."""
    before, after = scan.before(start), scan.at(start + 1)
    if after.isdecimal() and _RANGE_START.search(scan.text, max(0, start - 2), start):
        return
    if before.isalpha() and _ABOUT.match(scan.text, start + 1):
        scan.replace(start, start + 1, " ~")
    elif before in " \n([=<>/~":
        if re.match(r"\\(?:cite|url|href|ref)|\([A-Z]", scan.text[start + 1 : start + 6]):
            scan.replace(start, start + 1, "")
    elif after != "~":
        scan.replace(start, start + 1, " ")


def full_stop(scan: Scan, start: int) -> None:
    before = scan.text[max(0, start - 12) : start]
    is_name = _MODULE.search(before) or _DOMAIN.match(scan.text, start + 1)
    has_ended = scan.done == start or _SENTENCE_END.search(before)
    if has_ended and _SENTENCE_START.match(scan.text, start + 1) and not is_name:
        scan.replace(start, start + 1, ". ")
