"""Tells abstracts from the other text that lies in a folder: a README, a licence, notes, code."""

import re

from index.sources.formats.venue_list.paragraphs import ends_sentence

_DOCUMENT_NAME = re.compile(
    r"(?:read_?me|licen[cs]e|copying|changelog|changes|contributing|authors|notice|install|todo|requirements|makefile"
    r"|code_of_conduct)(?![a-z])",
    re.IGNORECASE,
)
_RESEARCH = re.compile(
    r"\b(?:we|our|this (?:paper|work|study|article|thesis)|propose[sd]?|introduce[sd]|outperforms?|experiments?)\b",
    re.IGNORECASE,
)
_HOUSEKEEPING = re.compile(
    r"\b(?:you|your|please|(?:this|these|the) (?:folder|director(?:y|ies)|repo|repository|files?|lists?|readme)"
    r"|copyright|licen[cs]ed?|pip install|git clone|remember to|todo)\b|(?-i:\bI\b(?! [A-Z])(?![-/.)]))",
    re.IGNORECASE,
)
_PLAIN_WORDS = re.compile(r"[^\W_]+(?:[ ,:'’-]+[^\W_]+){2,}")


def is_document_name(file_name: str) -> bool:
    return _DOCUMENT_NAME.match(file_name) is not None


def sounds_like_research(text: str) -> bool:
    return len(_RESEARCH.findall(text[:3000])) > len(_HOUSEKEEPING.findall(text[:3000]))


def could_be_abstract(text: str) -> bool:
    """Sentences, mostly of letters, that do not talk about files or to the reader."""
    text = text if len(text) < 3000 else text[:2000] + text[-1000:]
    letters = sum(map(str.isalpha, text))
    if letters < len(text) * 0.55 or not (
        ends_sentence(text) or _PLAIN_WORDS.fullmatch(text) or len(text) > 300
    ):
        return False
    if len(
        re.findall(r"\w=|= |\);|\w_\w|::|\.\w+\(|[@%]\w", re.sub(r"\$[^$]*\$|http\S+", "", text))
    ) * 100 > len(text):
        return False
    return sounds_like_research(text) or not _HOUSEKEEPING.search(text)
