"""LaTeX's commands: what each does in prose and in formulas, and what Unicode has for it."""

import re
import unicodedata
from functools import cache, lru_cache

from index.model import Style
from index.text.safe import safe_line


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split("=", 1) for pair in pairs.split())


# For these pylatexenc has no entry, or a character that is rare in terminal fonts.
_STANDARD_SYMBOLS = _table(
    """epsilon=ε eps=ε phi=φ ast=* star=* prime=′ ne=≠ colon=: coloneqq=:= defeq=:= eqdef=:= land=∧
    lor=∨ neg=¬ lnot=¬ iff=⇔ implies=⇒ gets=← Re=ℜ Im=ℑ S=§ P=¶ degree=° leqslant=≤ geqslant=≥
    setminus=∖ lvert=| rvert=| lbrack=[ rbrack=] lparen=( rparen=) bot=⊥ dotsc=… dotsb=… cdots=⋯
    dag=† Box=□ checkmark=✓ textmu=μ textless=< textgreater=> textbar=| textunderscore=_
    textasciicircum=^ slash=/ LaTeX=LaTeX TeX=TeX varTheta=Θ varOmega=Ω bmod=mod"""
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

# For each combining character, its command in prose and its command in formulas.
ACCENTS = {
    "\N{COMBINING GRAVE ACCENT}": ("`", "grave"),
    "\N{COMBINING ACUTE ACCENT}": ("'", "acute"),
    "\N{COMBINING CIRCUMFLEX ACCENT}": ("^", "hat"),
    "\N{COMBINING TILDE}": ("~", "tilde"),
    "\N{COMBINING MACRON}": ("=", "bar"),
    "\N{COMBINING BREVE}": ("u", "breve"),
    "\N{COMBINING DOT ABOVE}": (".", "dot"),
    "\N{COMBINING DIAERESIS}": ('"', "ddot"),
    "\N{COMBINING CARON}": ("v", "check"),
    "\N{COMBINING RING ABOVE}": ("r", ""),
    "\N{COMBINING DOUBLE ACUTE ACCENT}": ("H", ""),
    "\N{COMBINING DOT BELOW}": ("d", ""),
    "\N{COMBINING CEDILLA}": ("c", ""),
    "\N{COMBINING MACRON BELOW}": ("b", ""),
}
# Each command's combining character. Those that are added here are read, and never written.
TEXT_ACCENTS = {name: accent for accent, (name, _) in ACCENTS.items()}
TEXT_ACCENTS["k"] = "\N{COMBINING OGONEK}"  # The default font lacks it.
MATHS_ACCENTS = {
    **{name: accent for accent, (_, name) in ACCENTS.items() if name},
    **dict.fromkeys(("widetilde", "Tilde", "wt"), "\N{COMBINING TILDE}"),
    "widehat": "\N{COMBINING CIRCUMFLEX ACCENT}",
    "overline": "\N{COMBINING MACRON}",
    "vec": "\N{COMBINING RIGHT ARROW ABOVE}",
    "not": "\N{COMBINING LONG SOLIDUS OVERLAY}",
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
    "poly": ("poly(", ")"),
    "polylog": ("polylog(", ")"),
    **dict.fromkeys(_names("bigO BigO"), ("O(", ")")),
    **dict.fromkeys(_names("enquote say"), ("“", "”")),
    **dict.fromkeys(_names("footnote footnotetext"), (" (", ")")),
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
    TEXT_FONTS, SPACES, SILENT, OPERATORS, STYLES, STYLE_SWITCHES, SETTING_COUNTS, WRAPPERS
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
