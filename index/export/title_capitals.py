"""A title in LaTeX. Styles put it in lower case, so the words that must keep theirs get braces."""

import re
from collections.abc import Callable

from index.export.formulas import formulas_in
from index.export.latex import to_latex
from index.model import Paper
from index.text.ordinary_words import ordinary_words
from index.text.safe import safe_line

LONGEST_MINOR_WORD = 4  # Title Case leaves some of these in lower case.

_WORD = re.compile(r"[^\W_]+")


def title_in_latex(paper: Paper) -> str:
    title = safe_line(paper.title or "")
    names = _names_in(title, paper)
    formulas = formulas_in(paper.raw_title or "")
    longest_first = sorted(map(re.escape, formulas), key=len, reverse=True)
    formula = "|".join(longest_first) or "(?!)"

    def in_latex(text: str) -> str:
        pieces = re.split(f"({formula})", text)
        return "".join(formulas.get(piece) or to_latex(piece) for piece in pieces)

    chunks = re.findall(rf"(?:{formula}|\S)+", title)
    return " ".join(_chunk_in_latex(chunk, names, in_latex) for chunk in chunks)


def _names_in(title: str, paper: Paper) -> set[str]:
    """A capitalised word is taken for a name unless it is known to be an ordinary one."""
    words = _WORD.findall(title)
    names = set(filter(_has_telling_capitals, words))
    names.update(_WORD.findall(" ".join([*paper.kept_whole, paper.name or ""])))
    if _is_in_sentence_case(words):
        inside_sentences = re.findall(r"(?<![:.?!] )(?<!^)\b\w+", title)
        return names | set(inside_sentences)
    in_abstract = set(_WORD.findall(paper.text))
    for word in words[1:]:
        if word.lower() not in ordinary_words() and word.lower() not in in_abstract:
            names.add(word)
    return names


def _has_telling_capitals(word: str) -> bool:
    if any(map(str.isupper, word[1:])):  # BERT, ResNet, 3D
        return True
    if len(word) == 1:  # The Q of Q-learning, but not the article.
        return word != "A"
    return not word.isalpha()  # Go2


def _is_in_sentence_case(words: list[str]) -> bool:
    major = [word for word in words[1:] if len(word) > LONGEST_MINOR_WORD]
    return 2 * sum(map(str.islower, major)) > len(major)


def _chunk_in_latex(chunk: str, names: set[str], in_latex: Callable[[str], str]) -> str:
    if not any(word in names and word != word.lower() for word in _WORD.findall(chunk)):
        return in_latex(chunk)
    core = chunk.rstrip(":,;?!")  # BibTeX keeps the capital after a colon only if it sees that.
    latex = in_latex(core)
    if latex.startswith("\\"):
        # BibTeX takes a group that opens with a backslash for one accented letter, and lowers it.
        latex = "{}" + latex
    return "{" + latex + "}" + chunk[len(core) :]
