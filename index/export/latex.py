"""Readable Unicode as LaTeX that needs no package and that BibTeX can read.

pylatexenc spells most characters. Its table also uses macros from many packages, and some that
exist nowhere, so only the rows made of the macros listed here are taken.
"""

import re
import unicodedata
from functools import cache
from itertools import accumulate, groupby

from index.text.render.tex.commands import ACCENTS
from index.text.safe import safe_line

PLAIN = re.compile(r"[A-Za-z0-9 .,;:!?'()\[\]/*+=-]*")
"""Text that is the same in LaTeX."""

# These two have no command in the default font, and take the nearest.
_ACCENTS = ACCENTS | {
    "\N{COMBINING OVERLINE}": ACCENTS["\N{COMBINING MACRON}"],
    "\N{COMBINING COMMA BELOW}": ACCENTS["\N{COMBINING CEDILLA}"],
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
    **{sign: f"\\{sign}" for sign in "#$%&_"},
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
    **dict.fromkeys("‘‚ʻ", "`"),
    **dict.fromkeys("’´", "'"),
    **dict.fromkeys("“„«", "``"),
    **dict.fromkeys("”»", "''"),
    "–": "--",
    "—": "---",
    "⁄": "/",
    # Letters that the default font lacks.
    **dict.fromkeys("ĐÐ", "D"),
    **dict.fromkeys("đð", "d"),
    **dict.fromkeys("əɛ", "e"),
    "Þ": "Th",
    "þ": "th",
    "Ŋ": "Ng",
    "ŋ": "ng",
    "Ħ": "H",
    "ħ": "h",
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

_CLUSTER = re.compile(f"(?s).[{''.join(_ACCENTS)}]*")  # a character and the accents that follow it
_MACRO = re.compile(r"\\(?P<name>[A-Za-z]+|.)")
_MATHS_WITHOUT_SCRIPTS = re.compile(r"\\ensuremath\{(?P<formula>[^_^]*)\}")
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
    for macro, run in groupby(_CLUSTER.findall(text), key=_script_macro):
        if macro:
            on_baseline = to_latex(unicodedata.normalize("NFKC", "".join(run)))
            # The second pair of braces keeps BibTeX from changing the case inside.
            pieces.append(braced(braced(macro + braced(on_baseline))))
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


def braced(latex: str) -> str:
    return "{" + latex + "}"


def as_maths(formula: str) -> str:
    r"""In a group that opened with the backslash, BibTeX would lower \Delta to \delta."""
    return "{$" + formula + "$}"


@cache
def _symbols() -> dict[str, str]:
    from pylatexenc.latexencode import get_builtin_uni2latex_dict  # Plain text does without it.

    table = {}
    for code, latex in get_builtin_uni2latex_dict().items():
        character = chr(code)
        maths = _MATHS_WITHOUT_SCRIPTS.fullmatch(latex)
        macros = set(_MACRO.findall(maths["formula"] if maths else latex))
        if maths:
            if macros <= MATHS_MACROS and not unicodedata.combining(character):
                table[character] = as_maths(maths["formula"])
        elif macros and macros <= _TEXT_MACROS:
            table[character] = braced(latex)
        elif latex and PLAIN.fullmatch(latex) and "," not in latex:  # That would split a name.
            table[character] = latex
    return table | _OWN_SPELLINGS


def _is_approximated(letter: str) -> bool:
    latex = to_latex(letter)
    has_two_accents = len(unicodedata.normalize("NFD", letter)) > 2 and "U+" not in latex
    return has_two_accents or (latex.isalpha() and latex != unicodedata.normalize("NFKC", letter))


@cache
def _script_macro(cluster: str) -> str | None:
    """The macro that raises or lowers it, if it is a superscript or a subscript."""
    character = cluster[0]
    if character in _symbols():
        return None
    form, _, _codes = unicodedata.decomposition(character).partition(" ")
    return _SCRIPT_MACROS.get(form)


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
    if cluster in _symbols():
        return _symbols()[cluster]
    if cluster.isascii():
        return cluster
    is_dropped = len(cluster) == 1 and unicodedata.category(cluster) in _DROPPED_CATEGORIES
    if is_dropped or cluster == _OBJECT_PLACEHOLDER:
        return ""
    base, *accents = list(unicodedata.normalize("NFD", cluster))
    if accents and all(map(unicodedata.combining, accents)):
        return _spell_accented(_DOTTED.get(base, base), accents)
    plain = unicodedata.normalize("NFKC", cluster)  # of a ligature, or a maths alphabet's letter
    if plain == cluster:
        return None
    pieces = list(map(_spell, _CLUSTER.findall(plain)))
    return None if None in pieces else "".join(filter(None, pieces))


def _spell_accented(base: str, accents: list[str]) -> str | None:
    """A text accent fails on anything but a letter. Maths has its own, and the rest go without."""
    latex = _spell(base)
    # Dropping a stroke would turn "does not divide" into "divides".
    if latex is None or _STROKE in accents:
        return None
    known = [accent for accent in accents if accent in _ACCENTS]
    if maths := _MATHS.fullmatch(latex):
        formula = maths["formula"]
        for accent in known:
            _, name = _ACCENTS[accent]
            formula = "\\" + name + braced(formula) if name else formula
        return as_maths(formula)
    for accent in reversed(known):
        # biber turns an accent's macro into Unicode, and pdfLaTeX stops at the rarer letters.
        is_common = _COMMON_LETTER.fullmatch(unicodedata.normalize("NFC", base + accent))
        if is_common and _LETTER.fullmatch(latex):
            name, _ = _ACCENTS[accent]
            return braced("\\" + name + braced(latex.strip("{}")))
    return latex
