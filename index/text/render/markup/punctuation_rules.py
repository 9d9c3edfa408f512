"""Rules for typewriter quotes, dashes and ties, code spans, and sentences glued together."""

import re

from index.text.render.markup.link_rules import shown_link, web_link
from index.text.render.markup.rewriter import Rewriter
from index.text.render.spans import protect, styled

_CODE = re.compile(
    r"""
      ``` (?P<triple> [^`]{1,500} ) ```
    | `` (?P<double> [^`'"\s]{1,200} ) ``
    | ` (?![\s`])
      (?P<single>
        (?: [^`'’]
          | ['’](?=\w)                 # an apostrophe; any other would close a quotation
          | (?<=[(=\[ ]) '[^`']*'      # a string in the code
        ){1,200}+
      )
      (?<![ ]) ` (?!`)
    """,
    re.VERBOSE,
)
_DOUBLE_QUOTATION = re.compile(
    r"""
    ``
    (?: [^`'"”] | '(?!') | `(?!`) ){0,400}+
    (?P<closing> '' | `` | " | ” )
    """,
    re.VERBOSE,
)
_SINGLE_QUOTATION = re.compile(
    r"""
    `
    (?: [^`'’] | ['’](?=\w) ){1,200}+
    (?P<closing> ['’] )
    """,
    re.VERBOSE,
)

_HYPHENS = re.compile(r"-+")
_DASHES = {"--": "–", "---": "—"}
# A second pair of hyphens soon after would make both of them dashes around an aside.
_COMMAND_LINE_OPTION = re.compile(r" --[a-z][\w-]*+(?!.{0,200}--)")

_AMOUNT = re.compile(r"\d[\d.,]*(?:\\?%|[x×kKMB]\b)")
_RANGE_START = re.compile(r"\d[%x×]?$")
_REFERENCE = re.compile(r"\\(?:cite|url|href|ref)|\([A-Z]")

_SENTENCE_END = re.compile(r"""(?:[^\W\d]{2}|[\d)\]}$%"'”’])$""")
_SENTENCE_START = re.compile(
    r"""
    (?: A
      | [A-Z][a-z] [A-Za-z-]{0,30}+ ,?
      | [A-Z]{3,12} (?=[ ][a-z]{3,}s[ ])   # an acronym and its verb
    )
    [ ]
    """,
    re.VERBOSE,
)
# Not every capital after a full stop begins a sentence: torch.Tensor, Character.Ai.
_MODULE = re.compile(r"(?:\b(?:torch|nn|np|numpy|tf|jax|keras|pd|sklearn)|\.[a-z]+)$")
_LONGEST_MODULE = 12
_DOMAIN_ENDING = re.compile(r"(?:Com|Org|Net|Ai|Io|Js) ")


def backtick(rewriter: Rewriter, start: int) -> None:
    text = rewriter.text
    if code := _CODE.match(text, start):
        inside = (code["triple"] or code["double"] or code["single"]).strip()
        if web_link(inside):
            rewriter.replace(start, code.end(), shown_link(rewriter, inside))
        else:
            rewriter.replace(start, code.end(), styled(protect(inside), "code"))
    elif text.startswith("``", start):
        rewriter.replace(start, start + 2, "“")
        if quotation := _DOUBLE_QUOTATION.match(text, start):
            rewriter.replace_later(*quotation.span("closing"), "”")
    elif quotation := _SINGLE_QUOTATION.match(text, start):
        rewriter.replace(start, start + 1, "‘")
        rewriter.replace_later(*quotation.span("closing"), "’")


def two_apostrophes(rewriter: Rewriter, start: int) -> None:
    end = start + 2
    before = rewriter.before(start)
    after = rewriter.at(end)
    is_second_derivative = before.isalpha() and after == "("
    if is_second_derivative:
        return
    opens = before in " \n([" and after not in " .,;)"
    rewriter.replace(start, end, "“" if opens else "”")


def dashes(rewriter: Rewriter, start: int) -> None:
    end = rewriter.skip(_HYPHENS, start)
    hyphens = rewriter.text[start:end]
    is_arrow = rewriter.before(start) == "<" or rewriter.at(end) == ">"
    is_option = start > 0 and _COMMAND_LINE_OPTION.match(rewriter.text, start - 1)
    # Even unchanged they are written out, so that the pass does not stop at the rest of the run.
    shown = hyphens if is_arrow or is_option else _DASHES.get(hyphens, hyphens)
    rewriter.replace(start, end, shown)


def tilde(rewriter: Rewriter, start: int) -> None:
    """TeX's tie is a space, but `~5%` means "about" and `3~5` is a range."""
    text = rewriter.text
    end = start + 1
    before = rewriter.before(start)
    after = rewriter.at(end)
    if after.isdecimal() and _RANGE_START.search(text, max(0, start - 2), start):
        return
    if before.isalpha() and _AMOUNT.match(text, end):
        rewriter.replace(start, end, " ~")
    elif before in " \n([=<>/~":
        # No space is needed here, so this is a tie only if a reference follows.
        if _REFERENCE.match(text, end):
            rewriter.delete(start, end)
    elif after != "~":
        rewriter.replace(start, end, " ")


def glued_sentence(rewriter: Rewriter, stop: int) -> None:
    """Put the space back into `It is hard.We solve it`."""
    text = rewriter.text
    if not _SENTENCE_START.match(text, stop + 1):
        return
    before = text[max(0, stop - _LONGEST_MODULE) : stop]
    if _MODULE.search(before) or _DOMAIN_ENDING.match(text, stop + 1):
        return
    follows_markup = rewriter.done == stop
    if follows_markup or _SENTENCE_END.search(before):
        rewriter.replace(stop, stop + 1, ". ")
