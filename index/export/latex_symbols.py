"""The LaTeX for single characters, in the macros that need no package.

pylatexenc supplies most of it. Its table also uses macros from many packages, and some that exist
nowhere, so only the rows made of the macros listed here are taken.
"""

import re
import unicodedata
from functools import cache

from pylatexenc.latexencode import get_builtin_uni2latex_dict

PLAIN = re.compile(r"[A-Za-z0-9 .,;:!?'()\[\]/*+=-]*")
"""Text that is the same in LaTeX."""

TEXT_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": r"\`",
    "\N{COMBINING ACUTE ACCENT}": r"\'",
    "\N{COMBINING CIRCUMFLEX ACCENT}": r"\^",
    "\N{COMBINING TILDE}": r"\~",
    "\N{COMBINING MACRON}": r"\=",
    "\N{COMBINING OVERLINE}": r"\=",
    "\N{COMBINING BREVE}": r"\u",
    "\N{COMBINING DOT ABOVE}": r"\.",
    "\N{COMBINING DIAERESIS}": r"\"",
    "\N{COMBINING RING ABOVE}": r"\r",
    "\N{COMBINING DOUBLE ACUTE ACCENT}": r"\H",
    "\N{COMBINING CARON}": r"\v",
    "\N{COMBINING DOT BELOW}": r"\d",
    "\N{COMBINING CEDILLA}": r"\c",
    "\N{COMBINING MACRON BELOW}": r"\b",
    "\N{COMBINING COMMA BELOW}": r"\c",  # It needs another font, and the cedilla is its nearest.
}
MATHS_ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": r"\grave",
    "\N{COMBINING ACUTE ACCENT}": r"\acute",
    "\N{COMBINING CIRCUMFLEX ACCENT}": r"\hat",
    "\N{COMBINING TILDE}": r"\tilde",
    "\N{COMBINING MACRON}": r"\bar",
    "\N{COMBINING OVERLINE}": r"\bar",
    "\N{COMBINING BREVE}": r"\breve",
    "\N{COMBINING DOT ABOVE}": r"\dot",
    "\N{COMBINING DIAERESIS}": r"\ddot",
    "\N{COMBINING CARON}": r"\check",
}

_TEXT_MACROS = frozenset(
    """
    AE L O OE ae i l o oe ss textbullet textcent textcopyright textdagger textdaggerdbl
    textdegree textellipsis texteuro textexclamdown textonehalf textonequarter textparagraph
    textperiodcentered textperthousand textquestiondown textregistered textsection textsterling
    textthreequarters texttrademark textyen
    """.split()
)
MATHS_MACROS = frozenset(
    """
    Delta Downarrow Gamma Lambda Leftarrow Leftrightarrow Longleftarrow Longleftrightarrow
    Longrightarrow Omega Phi Pi Psi Rightarrow Sigma Theta Uparrow Upsilon Vert Xi acute aleph
    alpha angle approx asymp beta bigcap bigcirc bigcup bigtriangledown bigtriangleup bigvee
    bigwedge bowtie bullet cap cdot cdots chi circ cong coprod cup dashv ddot ddots delta
    diamond doteq ell epsilon equiv eta exists forall gamma geq gg hbar hookleftarrow
    hookrightarrow in infty int iota kappa lambda langle lceil leftrightarrow leq lfloor ll
    longleftarrow longleftrightarrow longmapsto longrightarrow mapsto mid mp mu nabla nearrow
    neq ni not notin nu odot oint omega ominus oplus oslash otimes parallel partial perp phi pi
    pm prec preceq prod propto psi rangle rceil rfloor rho rightleftharpoons searrow sigma sim
    simeq sqcap sqcup sqsubseteq sqsupseteq star subset subseteq succ succeq sum supset supseteq
    tau theta top uplus upsilon varepsilon varphi varpi varrho varsigma vartheta vdash vdots vee
    wedge wp xi zeta
    """.split()
)
# These take the place of pylatexenc's rows.
_OWN_SPELLINGS = {
    "#": r"\#",
    "$": r"\$",
    "%": r"\%",
    "&": r"\&",
    "_": r"\_",
    "\\": r"{\textbackslash}",
    "~": r"{\textasciitilde}",
    "^": r"{\textasciicircum}",
    "<": r"{\textless}",
    ">": r"{\textgreater}",
    "|": r"{\textbar}",
    # BibTeX counts braces even after a backslash.
    "{": r"{\textbraceleft}",
    "}": r"{\textbraceright}",
    # Some parsers start an entry at any @ that is followed by a brace.
    "@": "{@}",
    # Punctuation that the default font makes from ASCII.
    "‘": "`",
    "’": "'",
    "‚": "`",
    "“": "``",
    "”": "''",
    "„": "``",
    "«": "``",
    "»": "''",
    "–": "--",
    "—": "---",
    "ʻ": "`",
    "´": "'",
    "⁄": "/",
    # Letters that the default font lacks.
    "Đ": "D",
    "đ": "d",
    "Ð": "D",
    "ð": "d",
    "Þ": "Th",
    "þ": "th",
    "Ŋ": "Ng",
    "ŋ": "ng",
    "Ħ": "H",
    "ħ": "h",
    "ə": "e",
    "ɛ": "e",
    # Maths.
    "×": r"{$\times$}",
    "÷": r"{$\div$}",
    "¬": r"{$\neg$}",
    "←": r"{$\leftarrow$}",
    "↑": r"{$\uparrow$}",
    "→": r"{$\rightarrow$}",
    "↓": r"{$\downarrow$}",
    "√": r"{$\surd$}",
    "∅": r"{$\emptyset$}",
    "∖": r"{$\setminus$}",
    "⊨": r"{$\models$}",
    "⩽": r"{$\leq$}",
    "⩾": r"{$\geq$}",
    "★": r"{$\star$}",
    "≲": r"{$\stackrel{<}{\sim}$}",
    "≳": r"{$\stackrel{>}{\sim}$}",
}

_MACRO = re.compile(r"\\(?P<name>[A-Za-z]+|.)")
_MATHS_WITHOUT_SCRIPTS = re.compile(r"\\ensuremath\{(?P<formula>[^_^]*)\}")


@cache
def symbols() -> dict[str, str]:
    table = {}
    for code, latex in get_builtin_uni2latex_dict().items():
        character = chr(code)
        usable = _without_packages(character, latex)
        if usable:
            table[character] = usable
    return table | _OWN_SPELLINGS


def as_maths(formula: str) -> str:
    r"""In a group that opened with the backslash, BibTeX would lower \Delta to \delta."""
    return "{$" + formula + "$}"


def _without_packages(character: str, latex: str) -> str | None:
    """One of pylatexenc's rows as we write it, or None where it is of no use."""
    maths = _MATHS_WITHOUT_SCRIPTS.fullmatch(latex)
    if maths:
        formula = maths["formula"]
        if unicodedata.combining(character) or not _macros_in(formula) <= MATHS_MACROS:
            return None
        return as_maths(formula)
    macros = _macros_in(latex)
    if macros and macros <= _TEXT_MACROS:
        return "{" + latex + "}"
    # A comma would split an author's name.
    if PLAIN.fullmatch(latex) and "," not in latex:
        return latex
    return None


def _macros_in(latex: str) -> set[str]:
    return {macro["name"] for macro in _MACRO.finditer(latex)}
