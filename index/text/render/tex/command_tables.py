"""LaTeX's commands, sorted by what they do in prose and in formulas."""

import re
from functools import lru_cache

from index.model import Style
from index.text.render.tex.unicode_forms import MATHS_ACCENTS, symbol


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# `\textbf{x}`. A span has no underline, and authors use underlines as they use bold: for the
# letters of an acronym.
STYLES: dict[str, Style] = {
    **dict.fromkeys(_names("textbf mathbf bold underline uline ul"), "bold"),
    **dict.fromkeys(_names("emph textit textsl"), "italic"),
    **dict.fromkeys(_names("texttt mathtt code"), "code"),
}
# `{\bf x}`: the style lasts to the end of the group.
STYLE_SWITCHES: dict[str, Style] = {
    **dict.fromkeys(_names("bf bfseries"), "bold"),
    **dict.fromkeys(_names("em it sl itshape slshape"), "italic"),
    **dict.fromkeys(_names("tt ttfamily"), "code"),
}
TEXT_FONTS = _names(
    "text textrm textsf textsc textup textnormal textmd textbf textit textsl texttt emph mbox hbox"
)
DOUBLE_STRUCK_FONTS = _names("mathbb mathds mathbbm Bbb")
MATHS_FONTS = DOUBLE_STRUCK_FONTS | _names(
    "mathcal mathrm mathsf mathbf mathit mathtt mathscr mathfrak boldsymbol bm pmb underline"
)
FRACTIONS = _names("frac tfrac dfrac cfrac nicefrac sfrac")
BINOMIALS = _names("binom tbinom dbinom")
SCRIPT_SIGNS = {"textsuperscript": "^", "textsubscript": "_"}
LINKS = _names("url href hyperlink")
CITATIONS = _names(
    "cite citep citet citealp citealt citeauthor citeyear parencite textcite autocite"
)
LETTERS = _names("ss o O l L i j aa AA ae AE oe OE")
SPACES = _names("quad qquad enspace thinspace space newline linebreak par hfill cr")
# These show nothing.
SILENT = _names(
    """rm sf sc cal scshape upshape rmfamily sffamily normalfont selectfont boldmath tiny scriptsize
    footnotesize small normalsize large Large LARGE huge Huge displaystyle textstyle scriptstyle
    limits nolimits nonumber notag noindent centering xspace protect relax allowbreak smallskip
    medskip bigskip footnotemark left right middle big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr
    Biggl Biggr bigm"""
)
_WITH_ONE_SETTING = _names(
    """color textcolor colorbox label vspace hspace phantom vphantom begin end ding fontfamily
    fontseries raisebox scalebox includegraphics"""
)
_WITH_TWO_SETTINGS = _names(
    "newcommand renewcommand providecommand DeclareMathOperator setlength fontsize"
)
# How many leading arguments are settings, and not words to show.
SETTING_COUNTS = dict.fromkeys(_WITH_ONE_SETTING, 1) | dict.fromkeys(_WITH_TWO_SETTINGS, 2)
# These show their own name.
OPERATORS = _names(
    """log ln lg exp sin cos tan sinh cosh tanh arctan min max sup inf lim liminf limsup arg argmin
    argmax det dim deg gcd ker Pr mod bmod poly polylog rank tr Tr diag sign nnz"""
)
# What is shown before and after the argument.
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
# These begin a formula even outside dollars.
MATHS_ONLY = frozenset().union(
    MATHS_FONTS.difference(STYLES),
    FRACTIONS,
    MATHS_ACCENTS,
    SCRIPT_SIGNS,
    ("sqrt", "binom", "unicode"),
)

_KNOWN = MATHS_ONLY.union(
    TEXT_FONTS,
    SPACES,
    SILENT,
    OPERATORS,
    STYLES,
    STYLE_SWITCHES,
    SETTING_COUNTS,
    WRAPPERS,
)
_GLUED_TO_ARGUMENT = re.compile(
    r"""
      emph | text(?:bf|it|sc|sl|tt|rm|sf)
    | math(?:cal|rm|sf|bf|bb|it|frak) | boldsymbol
    | sqrt
    | (?:wide)? (?: tilde | hat(?=.$) )
    | frac (?=.{1,2}$)
    | (?:begin|end) (?=itemize|enumerate|align|equation)
    | cite[pt]? (?=[A-Z])
    | log (?=[A-Zdnt]$)
    | url (?=http)
    """,
    re.VERBOSE,
)


@lru_cache(maxsize=4096)
def command_name(letters: str) -> str:
    r"""The command that these letters begin with. Some publishers strip braces: `\emphword`."""
    if letters in _KNOWN or symbol(letters) is not None:
        return letters
    glued = _GLUED_TO_ARGUMENT.match(letters)
    return glued.group() if glued else letters
