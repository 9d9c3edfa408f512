"""What Unicode has for LaTeX's symbols, accents and scripts."""

import re
import unicodedata
from functools import cache


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in pairs.split())


# Where pylatexenc has no entry, or one that is rare in terminal fonts; then authors' customary shorthands.
_SYMBOLS = _table(
    """epsilon=ε eps=ε phi=φ ast=* star=* prime=′ ne=≠ colon=: coloneqq=:= defeq=:= eqdef=:= land=∧ lor=∨ neg=¬
    lnot=¬ iff=⇔ implies=⇒ gets=← Re=ℜ Im=ℑ S=§ P=¶ degree=° leqslant=≤ geqslant=≥ setminus=∖ lvert=| rvert=|
    lbrack=[ rbrack=] lparen=( rparen=) bot=⊥ dotsc=… dotsb=… cdots=⋯ dag=† Box=□ checkmark=✓ textmu=μ
    textless=< textgreater=> textbar=| textunderscore=_ textasciicircum=^ LaTeX=LaTeX TeX=TeX varTheta=Θ varOmega=Ω
    R=ℝ RR=ℝ Real=ℝ real=ℝ reals=ℝ Reals=ℝ N=ℕ NN=ℕ Z=ℤ ZZ=ℤ EE=E bigO=O BigO=O bigo=O Otilde=Õ otilde=Õ tO=Õ
    ie=i.e. eg=e.g. etc=etc. wrt=w.r.t. iid=i.i.d. aka=a.k.a. vs=vs. cf=cf. bmod=mod"""
) | {"etal": "et al."}

COMBINING = _table(
    """tilde=\u0303 widetilde=\u0303 Tilde=\u0303 wt=\u0303 hat=\u0302 widehat=\u0302 bar=\u0304 overline=\u0304
    vec=\u20d7 dot=\u0307 ddot=\u0308 check=\u030c breve=\u0306 acute=\u0301 grave=\u0300 not=\u0338"""
)
TEXT_ACCENTS = _table(
    """'=\u0301 `=\u0300 ^=\u0302 "=\u0308 ~=\u0303 .=\u0307 u=\u0306 v=\u030c H=\u030b c=\u0327 k=\u0328 r=\u030a
    d=\u0323 b=\u0331"""
) | {"=": "\u0304"}

# The other double-struck letters, like the calligraphic ones, lie where few terminal fonts reach.
DOUBLE_STRUCK = str.maketrans("CHNPQRZ", "ℂℍℕℙℚℝℤ")

_SCRIPTS = {
    "^": dict(
        zip(
            "0123456789+-−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW⊤⊺∘*∗′†",
            "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵀᵀ°**′†",
            strict=True,
        )
    ),
    "_": dict(
        zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
    ),
}
_WORD = re.compile(r"[A-Za-z]{3}")
_NEEDS_NO_BRACKETS = re.compile(
    r".[\u0300-\u036f]?|[A-Za-z\d]+|\d+\.\d+|\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}"
)
_LETTER_SHORTHAND = re.compile(r"(?:cal|c|mc|bf)([A-Z])|([A-Z])cal|bb([A-Z])")


def symbol(name: str) -> str | None:
    """What a command without arguments stands for."""
    found = _SYMBOLS.get(name) or _library_symbols().get(name)
    if found is None and (letter := _LETTER_SHORTHAND.fullmatch(name)):
        return letter[1] or letter[2] or letter[3].translate(DOUBLE_STRUCK)
    return found


def script(sign: str, text: str) -> str:
    """A superscript (`^`) or subscript (`_`). A whole word stays full size, where it can be read and searched for."""
    small = _SCRIPTS[sign]
    if text in ("th", "st", "nd", "rd") and sign == "^":
        return text
    if all(char in small for char in text) and not _WORD.search(text):
        return "".join(small[char] for char in text)
    return sign + (text if _NEEDS_NO_BRACKETS.fullmatch(text) else f"({text})")


def accented(text: str, accent: str) -> str:
    """The accent goes on the first character, which also serves `\\tilde{O(n)}`."""
    return (
        unicodedata.normalize("NFC", text[:1].replace("ı", "i") + accent) + text[1:] if text else ""
    )


@cache
def _library_symbols() -> dict[str, str]:
    from pylatexenc.latex2text import get_default_latex_context_db

    specs = get_default_latex_context_db().iter_macro_specs()
    # Reversed, because the first definition of a name is the one that counts. A % marks a template.
    return {
        spec.macroname: text
        for spec in reversed(list(specs))
        if isinstance(text := spec.simplify_repl, str)
        and text.strip()
        and "%" not in text
        and text.isprintable()
    }
