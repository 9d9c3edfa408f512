"""Readable Unicode as LaTeX that needs no package and that BibTeX can read.

A cluster is one character together with the accents that follow it.
"""

import re
import unicodedata
from functools import cache
from itertools import accumulate, groupby

from index.export.latex_symbols import MATHS_ACCENTS, PLAIN, TEXT_ACCENTS, as_maths, symbols
from index.text.safe import safe_line

_SCRIPT_MACROS = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}
_MATHS = re.compile(r"\{\$(?P<formula>.*)\$\}")
_LETTER = re.compile(r"[A-Za-z]|\{\\[A-Za-z]{1,2}\}")  # Such as e or {\o}.
_COMMON_LETTER = re.compile("[À-žǍ-ǔȘ-ț]")
_DROPPED_CATEGORIES = ("Cf", "Mn")  # Invisible formatting, and accents with no letter.
_OBJECT_PLACEHOLDER = "\N{OBJECT REPLACEMENT CHARACTER}"
_DOTTED = {"ı": "i", "ȷ": "j"}  # TeX takes the dot off for an accent.
_STROKE = "\N{COMBINING LONG SOLIDUS OVERLAY}"


def to_latex(text: str, *, printed: bool = True) -> str:
    """One line of LaTeX.

    pdfLaTeX stops at a character it has no form for, such as Chinese or an emoji. In a field that
    styles print, it becomes `[U+4E2D]`. In the others it stays, for reference managers to read.
    """
    text = unicodedata.normalize("NFC", safe_line(text))
    if PLAIN.fullmatch(text):
        return text
    pieces = []
    for macro, run in groupby(_clusters(text), key=_script_macro):
        if macro:
            pieces.append(_script(macro, "".join(run)))
        else:
            pieces += [_spell_or_stand_in(cluster, printed) for cluster in run]
    return "".join(pieces).strip()


def is_printable(text: str) -> bool:
    return to_latex(text) == to_latex(text, printed=False)


def loses_accents(text: str) -> bool:
    """Whether a letter would be written in its nearest form, as `ą` is."""
    letters = {letter for letter in unicodedata.normalize("NFC", text) if not letter.isascii()}
    return any(_is_approximated(letter) for letter in letters if letter.isalpha())


def has_balanced_braces(latex: str) -> bool:
    """As BibTeX counts them, also after a backslash."""
    depths = list(accumulate(1 if brace == "{" else -1 for brace in re.findall("[{}]", latex)))
    return not depths or min(depths) == depths[-1] == 0


def _is_approximated(letter: str) -> bool:
    latex = to_latex(letter)
    has_two_accents = len(unicodedata.normalize("NFD", letter)) > 2 and "U+" not in latex
    return has_two_accents or (latex.isalpha() and latex != unicodedata.normalize("NFKC", letter))


def _clusters(text: str) -> list[str]:
    clusters: list[str] = []
    for character in text:
        if clusters and character in TEXT_ACCENTS:
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


@cache
def _script_macro(cluster: str) -> str | None:
    """The macro that raises or lowers it, if it is a superscript or a subscript."""
    character = cluster[0]
    if character in symbols():
        return None
    form, _, _codes = unicodedata.decomposition(character).partition(" ")
    return _SCRIPT_MACROS.get(form)


def _script(macro: str, text: str) -> str:
    on_baseline = unicodedata.normalize("NFKC", text)
    latex = _call(macro, to_latex(on_baseline))
    # The second pair of braces keeps BibTeX from changing the case inside.
    return "{{" + latex + "}}"


@cache
def _spell_or_stand_in(cluster: str, printed: bool) -> str:
    latex = _spell(cluster)
    if latex is not None:
        return latex
    if len(cluster) > 1:
        return "".join(_spell_or_stand_in(character, printed) for character in cluster)
    if printed:
        return f"[U+{ord(cluster):04X}]"
    return cluster


def _spell(cluster: str) -> str | None:
    """None where LaTeX has no form for it."""
    if cluster in symbols():
        return symbols()[cluster]
    if cluster.isascii():
        return cluster
    if _is_dropped(cluster):
        return ""
    base, *accents = list(unicodedata.normalize("NFD", cluster))
    if accents and all(map(unicodedata.combining, accents)):
        return _spell_accented(base, accents)
    return _spell_plain_form(cluster)


def _is_dropped(cluster: str) -> bool:
    if len(cluster) > 1:
        return False
    return cluster == _OBJECT_PLACEHOLDER or unicodedata.category(cluster) in _DROPPED_CATEGORIES


def _spell_accented(base: str, accents: list[str]) -> str | None:
    """A text accent fails on anything but a letter. Maths has its own, and the rest go without."""
    latex = _spell(_DOTTED.get(base, base))
    # Dropping a stroke would turn "does not divide" into "divides".
    if latex is None or _STROKE in accents:
        return None
    maths = _MATHS.fullmatch(latex)
    if maths:
        formula = _with_accents(maths["formula"], accents, MATHS_ACCENTS)
        return as_maths(formula)
    usable = [
        accent for accent in accents if _makes_a_common_letter(_DOTTED.get(base, base), accent)
    ]
    if usable and _LETTER.fullmatch(latex):
        letter = _with_accents(latex.strip("{}"), usable[-1:], TEXT_ACCENTS)
        return "{" + letter + "}"
    return latex


def _makes_a_common_letter(base: str, accent: str) -> bool:
    """biber turns an accent's macro into Unicode, and pdfLaTeX stops at the rarer letters."""
    letter = unicodedata.normalize("NFC", base + accent)
    return accent in TEXT_ACCENTS and _COMMON_LETTER.fullmatch(letter) is not None


def _with_accents(latex: str, accents: list[str], macros: dict[str, str]) -> str:
    for accent in accents:
        if accent in macros:
            latex = _call(macros[accent], latex)
    return latex


def _spell_plain_form(cluster: str) -> str | None:
    """For ligatures, full-width forms and the letters of maths alphabets."""
    plain = unicodedata.normalize("NFKC", cluster)
    if plain == cluster:
        return None
    pieces = []
    for part in _clusters(plain):
        latex = _spell(part)
        if latex is None:
            return None
        pieces.append(latex)
    return "".join(pieces)


def _call(macro: str, argument: str) -> str:
    return macro + "{" + argument + "}"
