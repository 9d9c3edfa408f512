"""Turns text into terms, alike for papers and for queries, so that a word's spellings meet.

A chunk is what stands between spaces. A compound is a chunk of several words, as `fine-tuning`,
and its closed spelling is those words run together.
"""

import re
import threading
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

import Stemmer

from index.model.ids import short_hash
from index.text.patterns import lazy_pattern

STOP_WORDS = frozenset(
    """a about above after again all also am among an and any are as at be because been before being
    below between both but by can could did do does doing done during each either for from further
    had has have having he her here his how however i if in into is it its itself just may me might
    more most much must my no nor not of on once only or other our ours out over own s same shall
    she should so some such than that the their them then there these they this those through thus
    to too under until up upon us very via was we were what when where whether which while who whom
    whose why will with within would yet you your""".split()
)

COMPOUND_MARK = "-"  # Ends a compound's closed spelling: `fine-tuning` gives `finetuning-`.
LONGEST_COMPOUND = 4  # words
LONGEST_WORD = 60  # characters
CACHED_MATCHES = 4096
CACHED_WORDS = 1 << 16

# In Unicode's order, which has two sigmas.
_GREEK_NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron
    pi rho sigma sigma tau upsilon phi chi psi omega""".split()
_COMBINING_ACCENTS = range(0x300, 0x370)
_PLAIN_LETTERS = {"ł": "l", "ø": "o", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"}
_FOLDED = {
    **dict(enumerate(_GREEK_NAMES, ord("α"))),
    **dict.fromkeys(_COMBINING_ACCENTS, ""),
    **str.maketrans(_PLAIN_LETTERS),
}

_WORD = r"""
      [{ideographs}]                # Chinese and Japanese go by character.
    | \b [a-zA-Z] \* (?![\w*])      # A*
    | (?: [^\W_{ideographs}]        # letters and digits,
        | (?<=\d) \. (?=\d)         # with the point of 3.5
      )+
      (?: \+\+ | \# (?!\w) )?       # and the tail of C++ or C#
"""
_IDEOGRAPHS = "\u3040-\u30ff\u3400-\u9fff"
_POSSESSIVE = lazy_pattern(r"'s\b")
# Without these an ASCII text is split by a far quicker pattern.
_NEEDS_CARE = lazy_pattern(r"['*+#]|\.\d")
_LETTERS_AND_DIGITS = lazy_pattern("[a-z0-9]+")

# The stemmer leaves the s on these, as no vowel stands far enough before it.
_ACRONYM_PLURAL = lazy_pattern(
    r"""(?! this$ | thus$ | plus$ )
        (?: [^aeiouy]{2,} [aeiou]   # GPUs
          | [^aeiouy]+ [^aeiouys]   # LLMs
        ) s
    """,
    re.VERBOSE,
)

# A British spelling and what replaces it. They stay uncompiled until a word needs them.
_RESPELLINGS = {
    # optimise, but not noise or raise
    r"""(?<=\w{3}) (?<![aouvw]) is
        (?= (?: e | es | ed | er | ers | ing | able | ability | ation | ations | ational ) $ )
    """: "iz",
    # analyse
    r"(?<=[a-z]{2}l) ys (?= (?: e | ed | er | ers | ing ) $ )": "yz",
    # behaviour, but not four, contour or detour
    r"""(?<=[a-z]{3}) (?<!cont) (?<!det) our
        (?= (?: s | ed | ing | al | ally | able | ably | ful | hoods? | ites? | i[sz]\w+ )? $ )
    """: "or",
    # centre, metre, fibre
    r"(?: (?<=cent) | (?<=met) | (?<=fib) ) re (?=s?$)": "er",
    # centred
    r"(?<=cent) r (?= ed$ | ing$ )": "er",
    # dialogue
    r"(?: (?<=dialog) | (?<=analog) | (?<=catalog) ) ue (?=s?$)": "",
    # defence
    r"(?: (?<=defen) | (?<=licen) | (?<=offen) ) c (?=es?$)": "s",
    r"^grey": "gray",
    r"^artefact": "artifact",
    r"^judgement": "judgment",
    r"(?<=^program) me (?=s?$)": "",
}
# One quick test that spares most words all the patterns above.
_MAYBE_BRITISH = re.compile(r"[iy]s[aei]|...our|[tb]r[ei]|ogue|ence|grey|artef|dgem|mme")
_ALWAYS_ISE = re.compile(r"precis|concis|exercis|promis|premis|pris|expertis|advertis")

_stemmer = Stemmer.Stemmer("english", maxCacheSize=0)
_stemmer_lock = threading.Lock()


class LocatedWord(NamedTuple):
    word: str
    start: int  # in the text as it was given, before folding
    end: int


@cache
def _word_pattern(is_ascii: bool) -> re.Pattern[str]:
    """The wide ranges are slow to compile, and an ASCII text does as well with one character."""
    ideographs = _IDEOGRAPHS[0] if is_ascii else _IDEOGRAPHS
    return re.compile(_WORD.format(ideographs=ideographs), re.VERBOSE)


def fold(text: str) -> str:
    """Lower case, without accents, and with Greek letters spelled out."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFKD", text)
    return decomposed.casefold().translate(_FOLDED)


def words(text: str) -> list[str]:
    folded = fold(text)
    is_ascii = folded.isascii()
    if is_ascii and (bare := folded.strip("(),.:;")).isalnum():
        return [bare[:LONGEST_WORD]]
    if is_ascii and not _NEEDS_CARE.search(folded):
        found = _LETTERS_AND_DIGITS.findall(folded)
    else:
        found = _word_pattern(is_ascii).findall(_POSSESSIVE.sub("", folded))
    return [word[:LONGEST_WORD] for word in found]


def closed_up(text: str) -> str:
    return "".join(words(text))


_words_of_match = lru_cache(CACHED_MATCHES)(words)


def located_words(text: str) -> Iterator[LocatedWord]:
    pattern = _word_pattern(text.isascii())
    for match in pattern.finditer(text):
        for word in _words_of_match(match.group()):
            yield LocatedWord(word, *match.span())


def american(word: str) -> str:
    """A British word respelled, so that the stemmer gives both spellings one stem."""
    if not _MAYBE_BRITISH.search(word) or _ALWAYS_ISE.search(word):
        return word
    for british, replacement in _RESPELLINGS.items():
        word = re.sub(f"(?x){british}", replacement, word)
    return word


@lru_cache(CACHED_WORDS)
def stem(word: str) -> str:
    if _ACRONYM_PLURAL.fullmatch(word):
        return word.removesuffix("s")
    return stem_as_spelled(american(word))


def stem_as_spelled(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def stem_each(parts: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(stem, parts))


STOP_STEMS = frozenset(map(stem, STOP_WORDS))


@lru_cache(CACHED_WORDS)
def _stems_and_forms(chunk: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Both at once, as an import asks for both and splitting the chunk is most of the work."""
    parts = tuple(words(chunk))
    part_stems = stem_each(parts)
    if not 1 < len(parts) <= LONGEST_COMPOUND:
        return part_stems, parts
    closed = "".join(parts) + COMPOUND_MARK
    return part_stems, (*parts, closed)


def stems(chunk: str) -> tuple[str, ...]:
    return _stems_and_forms(chunk)[0]


def forms(chunk: str) -> tuple[str, ...]:
    """Its words as they are spelled, and for a compound also its closed spelling."""
    return _stems_and_forms(chunk)[1]


def stems_of(text: str) -> list[str]:
    found: list[str] = []
    for chunk in text.split():
        found += stems(chunk)
    return found


def singular_and_plural(word: str) -> list[str]:
    """Candidates, by the regular endings. Those that are no word match nothing."""
    candidates = [
        word,
        word.removesuffix("s"),
        word.removesuffix("es"),
        re.sub("ies$", "y", word),
        f"{word}s",
        f"{word}es",
        re.sub("y$", "ies", word),
    ]
    return [form for form in dict.fromkeys(candidates) if form]


def name_terms(name: str) -> list[str]:
    """A method's name closed up, as `rgrgrpo`, and as it is written, to tell LoRA from LoRA+."""
    closed = closed_up(name)
    if not closed:
        return []
    as_written = "".join(fold(name).split())
    return [closed, f"={as_written}"]


def key_term(key: str) -> str:
    """What a bibliography cites the paper by."""
    return "@" + key.lower()


def title_term(title: str) -> str:
    """A whole title as one term, so that typing it out brings its paper first."""
    return "#" + short_hash(closed_up(title))


def is_content(term: str) -> bool:
    """Whether a stem is neither a stop word's nor a number."""
    return term not in STOP_STEMS and not term.replace(".", "").isdigit()
