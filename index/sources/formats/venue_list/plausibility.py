"""Tells abstracts from the other text that lies in a folder: a README, a licence, notes, code."""

import re

from index.sources.formats.venue_list.titles import ends_sentence

_DOCUMENT_NAME = re.compile(
    r"""
    (?: read_?me | licen[cs]e | copying | changelog | changes | contributing | authors | notice
      | install | todo | requirements | makefile | code_of_conduct
    )
    (?![a-z])
    """,
    re.IGNORECASE | re.VERBOSE,
)
_RESEARCH = re.compile(
    r"""
    \b(?: we | our | this[ ](?:paper|work|study|article|thesis)
        | propose[sd]? | introduce[sd] | outperforms? | experiments?
    )\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_HOUSEKEEPING = re.compile(
    r"""
    \b(?: you | your | please
        | (?:this|these|the)[ ](?:folder|director(?:y|ies)|repo|repository|files?|lists?|readme)
        | copyright | licen[cs]ed? | pip[ ]install | git[ ]clone | remember[ ]to | todo
    )\b
    | (?-i: \bI\b (?![ ][A-Z]) (?![-/.)]) )    # The writer, not the I of "Type I Error" or "I/O".
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CODE = re.compile(
    r"""
      \w= | =[ ] | \); | \w_\w | ::
    | \.\w+\(    # A method call.
    | [@%]\w     # A decorator or a format.
    """,
    re.VERBOSE,
)
_MATHS_OR_ADDRESS = re.compile(r"\$[^$]*\$|http\S+")
_PLAIN_WORDS = re.compile(r"[^\W_]+(?:[ ,:'’-]+[^\W_]+){2,}")

_JUDGED_START = 2000
_JUDGED_END = 1000
_JUDGED = _JUDGED_START + _JUDGED_END
_LEAST_SHARE_OF_LETTERS = 0.55
_CHARACTERS_PER_SIGN_OF_CODE = 100
_LONGEST_FRAGMENT = 300


def is_document_name(file_name: str) -> bool:
    return _DOCUMENT_NAME.match(file_name) is not None


def sounds_like_research(text: str) -> bool:
    text = text[:_JUDGED]
    research_words = _RESEARCH.findall(text)
    housekeeping_words = _HOUSEKEEPING.findall(text)
    return len(research_words) > len(housekeeping_words)


def could_be_abstract(text: str) -> bool:
    """Sentences, mostly of letters, that do not talk about files or to the reader."""
    if len(text) > _JUDGED:
        text = text[:_JUDGED_START] + text[-_JUDGED_END:]
    if not _is_running_text(text) or _is_code(text):
        return False
    return sounds_like_research(text) or not _HOUSEKEEPING.search(text)


def _is_running_text(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    if letters < len(text) * _LEAST_SHARE_OF_LETTERS:
        return False
    if ends_sentence(text) or len(text) > _LONGEST_FRAGMENT:
        return True
    return _PLAIN_WORDS.fullmatch(text) is not None


def _is_code(text: str) -> bool:
    signs = _CODE.findall(_MATHS_OR_ADDRESS.sub("", text))
    return len(signs) * _CHARACTERS_PER_SIGN_OF_CODE > len(text)
