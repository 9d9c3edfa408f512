"""What Unicode has for LaTeX's symbols, accents and scripts."""

import re
import unicodedata
from functools import cache

from index.text.safe import safe_line


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in pairs.split())


# For these pylatexenc has no entry, or a character that is rare in terminal fonts.
_STANDARD_SYMBOLS = _table(
    """epsilon=ε eps=ε phi=φ ast=* star=* prime=′ ne=≠ colon=: coloneqq=:= defeq=:= eqdef=:= land=∧
    lor=∨ neg=¬ lnot=¬ iff=⇔ implies=⇒ gets=← Re=ℜ Im=ℑ S=§ P=¶ degree=° leqslant=≤ geqslant=≥
    setminus=∖ lvert=| rvert=| lbrack=[ rbrack=] lparen=( rparen=) bot=⊥ dotsc=… dotsb=… cdots=⋯
    dag=† Box=□ checkmark=✓ textmu=μ textless=< textgreater=> textbar=| textunderscore=_
    textasciicircum=^ LaTeX=LaTeX TeX=TeX varTheta=Θ varOmega=Ω bmod=mod"""
)
# Macros that many authors define, and whose definitions an abstract leaves behind.
_CUSTOMARY_SYMBOLS = _table(
    """R=ℝ RR=ℝ Real=ℝ real=ℝ reals=ℝ Reals=ℝ N=ℕ NN=ℕ Z=ℤ ZZ=ℤ EE=E bigO=O BigO=O bigo=O Otilde=Õ
    otilde=Õ tO=Õ ie=i.e. eg=e.g. etc=etc. wrt=w.r.t. iid=i.i.d. aka=a.k.a. vs=vs. cf=cf."""
)
_SYMBOLS = {**_STANDARD_SYMBOLS, **_CUSTOMARY_SYMBOLS, "etal": "et al."}
_CUSTOMARY_LETTER = re.compile(
    r"""
      (?:cal|c|mc|bf) (?P<after_font>[A-Z])   # \calX
    | (?P<before_font>[A-Z]) cal              # \Xcal
    | bb (?P<double_struck>[A-Z])             # \bbR
    """,
    re.VERBOSE,
)

# Each command's combining character.
MATHS_ACCENTS = {
    "tilde": "\N{COMBINING TILDE}",
    "widetilde": "\N{COMBINING TILDE}",
    "Tilde": "\N{COMBINING TILDE}",
    "wt": "\N{COMBINING TILDE}",
    "hat": "\N{COMBINING CIRCUMFLEX ACCENT}",
    "widehat": "\N{COMBINING CIRCUMFLEX ACCENT}",
    "bar": "\N{COMBINING MACRON}",
    "overline": "\N{COMBINING MACRON}",
    "vec": "\N{COMBINING RIGHT ARROW ABOVE}",
    "dot": "\N{COMBINING DOT ABOVE}",
    "ddot": "\N{COMBINING DIAERESIS}",
    "check": "\N{COMBINING CARON}",
    "breve": "\N{COMBINING BREVE}",
    "acute": "\N{COMBINING ACUTE ACCENT}",
    "grave": "\N{COMBINING GRAVE ACCENT}",
    "not": "\N{COMBINING LONG SOLIDUS OVERLAY}",
}
TEXT_ACCENTS = {
    "'": "\N{COMBINING ACUTE ACCENT}",
    "`": "\N{COMBINING GRAVE ACCENT}",
    "^": "\N{COMBINING CIRCUMFLEX ACCENT}",
    '"': "\N{COMBINING DIAERESIS}",
    "~": "\N{COMBINING TILDE}",
    "=": "\N{COMBINING MACRON}",
    ".": "\N{COMBINING DOT ABOVE}",
    "u": "\N{COMBINING BREVE}",
    "v": "\N{COMBINING CARON}",
    "H": "\N{COMBINING DOUBLE ACUTE ACCENT}",
    "c": "\N{COMBINING CEDILLA}",
    "k": "\N{COMBINING OGONEK}",
    "r": "\N{COMBINING RING ABOVE}",
    "d": "\N{COMBINING DOT BELOW}",
    "b": "\N{COMBINING MACRON BELOW}",
}

# Few terminal fonts have the other double-struck letters, or the calligraphic ones.
DOUBLE_STRUCK = str.maketrans("CHNPQRZ", "ℂℍℕℙℚℝℤ")

_SUPERSCRIPTS = str.maketrans(
    "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW⊤⊺∘*∗′†",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵀᵀ°**′†",
)
_SUBSCRIPTS = str.maketrans(
    "0123456789+-−=()aehijklmnoprstuvx",
    "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ",
)
_ORDINAL_ENDINGS = ("th", "st", "nd", "rd")
_WORD = re.compile(r"[A-Za-z]{3}")
_NEEDS_NO_BRACKETS = re.compile(
    r"""
      .[\u0300-\u036f]?   # one character, perhaps with an accent
    | [A-Za-z\d]+
    | \d+\.\d+
    | \([^()]*\) | \[[^\[\]]*\] | \{[^{}]*\}
    """,
    re.VERBOSE,
)


def symbol(name: str) -> str | None:
    """What a command without arguments stands for."""
    if known := _SYMBOLS.get(name) or _library_symbols().get(name):
        return known
    letter = _CUSTOMARY_LETTER.fullmatch(name)
    if not letter:
        return None
    if letter["double_struck"]:
        return letter["double_struck"].translate(DOUBLE_STRUCK)
    return letter["after_font"] or letter["before_font"]


def script(sign: str, text: str) -> str:
    """A superscript (`^`) or subscript (`_`), in small characters where Unicode has them all."""
    if sign == "^" and text in _ORDINAL_ENDINGS:
        return text
    small_forms = _SUPERSCRIPTS if sign == "^" else _SUBSCRIPTS
    has_small_form = all(ord(char) in small_forms for char in text)
    # A whole word stays full size, so that it can be read and searched for.
    if has_small_form and not _WORD.search(text):
        return text.translate(small_forms)
    if _NEEDS_NO_BRACKETS.fullmatch(text):
        return sign + text
    return f"{sign}({text})"


def accented(text: str, accent: str) -> str:
    r"""The accent goes on the first character, which also serves `\tilde{O(n)}`."""
    if not text:
        return ""
    letter = text[0].replace("ı", "i")
    return unicodedata.normalize("NFC", letter + accent) + text[1:]


def numbered_character(number: str) -> str:
    r"""The character that MathJax's `\unicode{x2013}` or `\unicode{8211}` stands for."""
    try:
        code = int(number[1:], 16) if number.startswith("x") else int(number)
        return safe_line(chr(code))
    except (ValueError, OverflowError):
        return number


@cache
def _library_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    symbols: dict[str, str] = {}
    for macro in get_default_latex_context_db().iter_macro_specs():
        text = macro.simplify_repl
        # A function, or a template with a %, belongs to a command that takes arguments.
        if not isinstance(text, str) or "%" in text:
            continue
        if text.strip() and text.isprintable():
            symbols.setdefault(macro.macroname, text)
    return symbols
