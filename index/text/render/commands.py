"""LaTeX commands by what they do, for prose and for maths."""

import re
from functools import lru_cache

from index.model import Style
from index.text.render.symbols import COMBINING, symbol
from index.text.safe import safe_line


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# A terminal span has no underline; authors use it as they use bold, for the letters of an acronym.
STYLES: dict[str, Style] = {
    **dict.fromkeys(_names("textbf mathbf bold underline uline ul"), "bold"),
    **dict.fromkeys(_names("emph textit textsl"), "italic"),
    **dict.fromkeys(_names("texttt mathtt code"), "code"),
}
SWITCHES: dict[str, Style] = {
    **dict.fromkeys(_names("bf bfseries"), "bold"),
    **dict.fromkeys(_names("em it sl itshape slshape"), "italic"),
    **dict.fromkeys(_names("tt ttfamily"), "code"),
}
TEXT_FONTS = _names(
    "text textrm textsf textsc textup textnormal textmd textbf textit textsl texttt emph mbox hbox"
)
MATHS_FONTS = _names(
    "mathcal mathrm mathsf mathbf mathit mathtt mathscr mathfrak mathbb mathds mathbbm Bbb boldsymbol bm pmb underline"
)
FRACTIONS = _names("frac tfrac dfrac cfrac nicefrac sfrac")
CITATIONS = _names(
    "cite citep citet citealp citealt citeauthor citeyear parencite textcite autocite"
)
SPACES = _names("quad qquad enspace thinspace space newline linebreak par hfill cr")
SILENT = _names(
    """rm sf sc cal scshape upshape rmfamily sffamily normalfont selectfont boldmath tiny scriptsize footnotesize small
    normalsize large Large LARGE huge Huge displaystyle textstyle scriptstyle limits nolimits nonumber notag noindent
    centering xspace protect relax allowbreak smallskip medskip bigskip footnotemark left right middle big Big bigg Bigg
    bigl bigr Bigl Bigr biggl biggr Biggl Biggr bigm"""
)
# How many leading arguments are settings and not words.
SETTINGS = {
    **dict.fromkeys(
        _names("color textcolor colorbox label vspace hspace phantom vphantom begin end ding"), 1
    ),
    **dict.fromkeys(_names("fontfamily fontseries raisebox scalebox includegraphics"), 1),
    **dict.fromkeys(
        _names("newcommand renewcommand providecommand DeclareMathOperator setlength fontsize"), 2
    ),
}
OPERATORS = _names(
    """log ln lg exp sin cos tan sinh cosh tanh arctan min max sup inf lim liminf limsup arg argmin argmax det dim deg
    gcd ker Pr mod bmod poly polylog rank tr Tr diag sign nnz"""
)
WRAPPERS = {
    "norm": ("‖", "‖"),
    "abs": ("|", "|"),
    "ceil": ("⌈", "⌉"),
    "floor": ("⌊", "⌋"),
    "set": ("{", "}"),
    "paren": ("(", ")"),
    "ket": ("|", "⟩"),
    "pmod": (" (mod ", ")"),
    "bigO": ("O(", ")"),
    "BigO": ("O(", ")"),
    "poly": ("poly(", ")"),
    "polylog": ("polylog(", ")"),
    "enquote": ("“", "”"),
    "say": ("“", "”"),
    "footnote": (" (", ")"),
    "footnotetext": (" (", ")"),
    **dict.fromkeys(CITATIONS, ("[", "]")),
}
SCRIPTS = {"textsuperscript": "^", "textsubscript": "_"}
MATHS_ONLY = (
    (MATHS_FONTS - STYLES.keys())
    | FRACTIONS
    | COMBINING.keys()
    | SCRIPTS.keys()
    | {"sqrt", "binom"}
)

_KNOWN = (
    MATHS_ONLY
    | TEXT_FONTS
    | SPACES
    | SILENT
    | OPERATORS
    | {*STYLES, *SWITCHES, *SETTINGS, *WRAPPERS}
)
_LOST_BRACES = re.compile(
    r"emph|text(?:bf|it|sc|sl|tt|rm|sf)|math(?:cal|rm|sf|bf|bb|it|frak)|boldsymbol|sqrt|(?:wide)?(?:tilde|hat(?=.$))"
    r"|frac(?=.{1,2}$)|(?:begin|end)(?=itemize|enumerate|align|equation)|cite[pt]?(?=[A-Z])|log(?=[A-Zdnt]$)|url(?=http)"
)


@lru_cache(maxsize=4096)
def command_name(letters: str) -> str:
    """The command among the letters after a backslash: some publishers strip braces, leaving `\\emphword`."""
    if letters in _KNOWN or symbol(letters) is not None:
        return letters
    glued = _LOST_BRACES.match(letters)
    return glued[0] if glued else letters


def code_point(number: str) -> str:
    """The argument of MathJax's `\\unicode`: `x2013` or `8211`."""
    try:
        return safe_line(chr(int(number[1:], 16) if number.startswith("x") else int(number)))
    except (ValueError, OverflowError):
        return number
