"""Readable Unicode -> LaTeX that needs no package and that BibTeX can read.

pylatexenc supplies the symbols, but its table also uses macros from many packages, and some that exist nowhere:
only the entries made of the macros listed here are taken.
"""

import re
import unicodedata
from functools import cache
from itertools import groupby

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from index.text.safe import safe_line

_TEXT_MACROS = frozenset(
    """AE L O OE ae i l o oe ss textbullet textcent textcopyright textdagger textdaggerdbl textdegree textellipsis
    texteuro textexclamdown textonehalf textonequarter textparagraph textperiodcentered textperthousand
    textquestiondown textregistered textsection textsterling textthreequarters texttrademark textyen""".split()
)
_MATHS_MACROS = frozenset(
    """Delta Gamma Lambda Omega Phi Pi Psi Sigma Theta Upsilon Xi alpha beta chi delta epsilon eta gamma iota kappa
    lambda mu nu omega phi pi psi rho sigma tau theta upsilon varepsilon varphi varpi varrho varsigma vartheta xi zeta
    Downarrow Leftarrow Leftrightarrow Longleftarrow Longleftrightarrow Longrightarrow Rightarrow Uparrow Vert acute
    aleph angle approx asymp bigcap bigcirc bigcup bigtriangledown bigtriangleup bigvee bigwedge bowtie bullet cap cdot
    cdots circ cong coprod cup dashv ddot ddots diamond doteq ell equiv exists forall geq gg hbar hookleftarrow
    hookrightarrow in infty int langle lceil leftrightarrow leq lfloor ll longleftarrow longleftrightarrow longmapsto
    longrightarrow mapsto mid mp nabla nearrow neq ni not notin odot oint ominus oplus oslash otimes parallel partial
    perp pm prec preceq prod propto rangle rceil rfloor rightleftharpoons searrow sim simeq sqcap sqcup sqsubseteq
    sqsupseteq star subset subseteq succ succeq sum supset supseteq top uplus vdash vdots vee wedge wp""".split()
)
# BibTeX counts braces even after a backslash, and some parsers start an entry at any @ that is followed by one.
_SPELLED = {
    **{character: f"\\{character}" for character in "#$%&_"},
    "\\": r"{\textbackslash}",
    "{": r"{\textbraceleft}",
    "}": r"{\textbraceright}",
    "~": r"{\textasciitilde}",
    "^": r"{\textasciicircum}",
    "<": r"{\textless}",
    ">": r"{\textgreater}",
    "|": r"{\textbar}",
    "@": "{@}",
    **dict(
        zip(
            "‘’‚“”„«»–—ʻ´",
            ["`", "'", "`", "``", "''", "``", "``", "''", "--", "---", "`", "'"],
            strict=True,
        )
    ),
    # The default font lacks these letters.
    **dict(zip("ĐđÐðÞþŊŋĦħəɛ", "D d D d Th th Ng ng H h e e".split(), strict=True)),
    **{
        character: f"{{$\\{macro}$}}"
        for character, macro in zip(
            "×÷¬←↑→↓√∅∖⊨⩽⩾★",
            "times div neg leftarrow uparrow rightarrow downarrow surd emptyset setminus models leq geq star".split(),
            strict=True,
        )
    },
    "≲": r"{$\stackrel{<}{\sim}$}",
    "≳": r"{$\stackrel{>}{\sim}$}",
    "⁄": "/",
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0305\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328\u0331",
        # The ogonek and the comma below need another font; the cedilla is their nearest.
        "`'^~==u.\"rHvdcccb",
        strict=True,
    )
)
_MATHS_ACCENTS = dict(
    zip("`'^~=u.\"v", "grave acute hat tilde bar breve dot ddot check".split(), strict=True)
)
_SCRIPTS = {"<super>": r"\textsuperscript", "<sub>": r"\textsubscript"}
_PLAIN = re.compile(r"[A-Za-z0-9 .,;:!?'()\[\]/*+=-]*")
_MACRO = re.compile(r"\\([A-Za-z]+|.)")


def to_latex(text: str, *, printed: bool = True) -> str:
    """One line of LaTeX.

    pdfLaTeX stops at a character it has no form for, such as Chinese or an emoji. In a field that styles print, it
    becomes `[U+4E2D]`; in the others it stays, for reference managers to read.
    """
    text = unicodedata.normalize("NFC", safe_line(text))
    if _PLAIN.fullmatch(text):
        return text
    pieces = []
    for script, run in groupby(_clusters(text), _script):
        if script:
            # The second pair of braces keeps BibTeX from changing the case inside.
            pieces.append(
                f"{{{{{script}{{{to_latex(unicodedata.normalize('NFKC', ''.join(run)))}}}}}}}"
            )
        else:
            pieces += [_cluster(cluster, printed) for cluster in run]
    return "".join(pieces).strip()


def _clusters(text: str) -> list[str]:
    """Each character together with the accents that follow it."""
    clusters: list[str] = []
    for character in text:
        if clusters and character in _ACCENTS:
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


@cache
def _script(cluster: str) -> str | None:
    if cluster[0] in _symbols():
        return None
    return _SCRIPTS.get(unicodedata.decomposition(cluster[0]).partition(" ")[0])


@cache
def _cluster(cluster: str, printed: bool) -> str:
    if (latex := _spell(cluster)) is not None:
        return latex
    if len(cluster) > 1:
        return "".join(_cluster(character, printed) for character in cluster)
    return f"[U+{ord(cluster):04X}]" if printed else cluster


def _spell(cluster: str) -> str | None:
    if cluster in _symbols():
        return _symbols()[cluster]
    if cluster.isascii():
        return cluster
    if len(cluster) == 1 and (unicodedata.category(cluster) in ("Cf", "Mn") or cluster == "\ufffc"):
        return ""
    base, *accents = list(unicodedata.normalize("NFD", cluster))
    if accents and all(unicodedata.combining(accent) for accent in accents):
        # Dropping a stroke would turn "does not divide" into "divides".
        if (latex := _spell(base)) is None or "\u0338" in accents:
            return None
        return _accented(latex, [_ACCENTS[accent] for accent in accents if accent in _ACCENTS])
    # Ligatures, full-width forms and the letters of maths alphabets.
    plain = unicodedata.normalize("NFKC", cluster)
    if plain != cluster:
        parts = [_spell(part) for part in _clusters(plain)]
        return None if None in parts else "".join(filter(None, parts))
    return None


def _accented(latex: str, accents: list[str]) -> str:
    """A text accent fails on anything but a letter, so maths has its own and other things go without."""
    if maths := re.fullmatch(r"\{\$(.*)\$\}", latex):
        inner = maths[1]
        for macro in filter(None, map(_MATHS_ACCENTS.get, accents)):
            inner = f"\\{macro}{{{inner}}}"
        return f"{{${inner}$}}"
    if accents and re.fullmatch(r"[A-Za-z]|\{\\[A-Za-z]{1,2}\}", latex):
        inner = latex.strip("{}")
        for accent in accents:
            inner = f"\\{accent}{{{inner}}}"
        return f"{{{inner}}}"
    return latex


@cache
def _symbols() -> dict[str, str]:
    table = {}
    for code, latex in get_builtin_uni2latex_dict().items():
        maths = re.fullmatch(r"\\ensuremath\{([^_^]*)\}", latex)
        macros = set(_MACRO.findall(maths[1] if maths else latex))
        if maths and macros <= _MATHS_MACROS and not unicodedata.combining(chr(code)):
            # A group that opens with a backslash would have its \Delta lowered to \delta by BibTeX.
            table[chr(code)] = f"{{${maths[1]}$}}"
        elif macros and macros <= _TEXT_MACROS:
            table[chr(code)] = f"{{{latex}}}"
        elif latex and _PLAIN.fullmatch(latex) and "," not in latex:
            table[chr(code)] = latex
    return table | _SPELLED
