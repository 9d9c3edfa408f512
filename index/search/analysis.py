"""Turns text into terms, the same way for papers and for queries, so that different spellings of a word meet."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache

import Stemmer

from index.model.ids import short_hash

STOP_WORDS = frozenset(
    """a about above after again all also am among an and any are as at be because been before being below between both
    but by can could did do does doing done during each either for from further had has have having he her here his how
    however i if in into is it its itself just may me might more most much must my no nor not of on once only or other
    our ours out over own s same shall she should so some such than that the their them then there these they this those
    through thus to too under until up upon us very via was we were what when where whether which while who whom whose
    why will with within would yet you your""".split()
)

JOINED = "-"  # Ends the closed form of a compound in the unstemmed field: `fine-tuning` gives `finetuning-`.

_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau
    upsilon phi chi psi omega""".split()
_FOLDED = {
    **{ord("α") + offset: name for offset, name in enumerate(_GREEK)},
    **dict.fromkeys(range(0x300, 0x370), ""),
    **str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"}),
}
# A run of letters and digits, with the point of `3.5` and the tail of `C++`, `C#` or `A*`.
# Chinese and Japanese go by character.
# The wide ranges are slow to compile, so that waits for a text that needs them.
_WORD = r"[{han}]|\b[a-zA-Z]\*(?![\w*])|(?:[^\W_{han}]|(?<=\d)\.(?=\d))+(?:\+\+|#(?!\w))?"
_POSSESSIVE = re.compile(r"'s\b")
_LONGEST_WORD = 60

_BRITISH = (
    (
        r"(?<=\w{3})(?<![aouvw])is(?=(?:e|es|ed|er|ers|ing|able|ability|ation|ations|ational)$)",
        "iz",
    ),
    (r"(?<=[a-z]{2}l)ys(?=(?:e|ed|er|ers|ing)$)", "yz"),
    (
        r"(?<=[a-z]{3})(?<!cont)(?<!det)our(?=(?:s|ed|ing|al|ally|able|ably|ful|hood|hoods|ite|ites|i[sz]\w+)?$)",
        "or",
    ),
    (r"(?:(?<=cent)|(?<=met)|(?<=fib))re(?=s?$)", "er"),
    (r"(?<=cent)r(?=ed$|ing$)", "er"),
    (r"(?:(?<=dialog)|(?<=analog)|(?<=catalog))ue(?=s?$)", ""),
    (r"(?:(?<=defen)|(?<=licen)|(?<=offen))c(?=es?$)", "s"),
    (r"^grey", "gray"),
    (r"^artefact", "artifact"),
    (r"^judgement", "judgment"),
    (r"(?<=^program)me(?=s?$)", ""),
)
_MAYBE_BRITISH = re.compile(r"[iy]s[aei]|our|[tb]r[ei]|ogue|ence|grey|artef|dgem|mme")
_ALWAYS_ISE = re.compile(r"precis|concis|exercis|promis|premis|pris|expertis|advertis")
# The stemmer leaves the s on `LLMs` and `GPUs`, as no vowel stands far enough before it.
_ACRONYM_PLURAL = re.compile(r"(?!this$|thus$|plus$)(?:[^aeiouy]{2,}[aeiou]|[^aeiouy]+[^aeiouys])s")

_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


@cache
def _word_pattern(for_ascii: bool) -> re.Pattern[str]:
    return re.compile(_WORD.format(han="\u3040" if for_ascii else "\u3040-\u30ff\u3400-\u9fff"))


def fold(text: str) -> str:
    """Lower case, without accents, and with Greek letters spelled out."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKD", text).casefold().translate(_FOLDED)


def words(text: str) -> list[str]:
    folded = fold(text)
    if folded.isascii() and folded.isalnum():
        return [folded[:_LONGEST_WORD]]
    return [
        word[:_LONGEST_WORD]
        for word in _word_pattern(folded.isascii()).findall(_POSSESSIVE.sub("", folded))
    ]


def american(word: str) -> str:
    if _MAYBE_BRITISH.search(word) and not _ALWAYS_ISE.search(word):
        for british, replacement in _BRITISH:
            word = re.sub(british, replacement, word)
    return word


@lru_cache(1 << 16)
def stem(word: str) -> str:
    if _ACRONYM_PLURAL.fullmatch(word):
        return word[:-1]
    with _stemmer_lock:
        return str(_stemmer.stemWord(american(word)))


@lru_cache(1 << 16)
def _analysed(chunk: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    parts = words(chunk)
    closed = ["".join(parts) + JOINED] if 1 < len(parts) <= 4 else []
    return tuple(map(stem, parts)), (*parts, *closed)


def stems(chunk: str) -> tuple[str, ...]:
    """The stems of a stretch of text that holds no white space."""
    return _analysed(chunk)[0]


def forms(chunk: str) -> tuple[str, ...]:
    """Its words as they are spelled, and for a compound also its closed form."""
    return _analysed(chunk)[1]


def stems_of(text: str) -> list[str]:
    return [term for chunk in text.split() for term in stems(chunk)]


def singular_and_plural(word: str) -> list[str]:
    """Candidates, by the regular endings; those that are no word match nothing."""
    singulars = [word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)]
    return [
        form
        for form in dict.fromkeys([*singulars, f"{word}s", f"{word}es", re.sub("y$", "ies", word)])
        if form
    ]


def name_terms(name: str) -> list[str]:
    """A method's name closed up, as `rgrgrpo`; and as it is written, which tells LoRA from LoRA+."""
    closed = "".join(words(name))
    return [closed, "=" + "".join(fold(name).split())] if closed else []


def title_term(title: str) -> str:
    """A whole title as one term, so that typing it out brings its paper first."""
    return "#" + short_hash("".join(words(title)))


def located_words(text: str) -> Iterator[tuple[int, int, str]]:
    """Each word with where it stands in the unfolded text."""
    for run in _word_pattern(text.isascii()).finditer(text):
        for word in words(run[0]):
            yield run.start(), run.end(), word
