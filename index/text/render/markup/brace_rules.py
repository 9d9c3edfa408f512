r"""Rules that tell TeX's braces, `{\em x}` and `{BERT}`, from the author's: `{0,1}`, `{class}`."""

import re

from index.text.render.markup.rewriter import Rewriter

_SET_MEMBER = r"[-+±]?[\w.…]{1,3}"
_SET_MEMBERS = re.compile(f"{_SET_MEMBER}(?:, ?{_SET_MEMBER})+")
_DATA_PUNCTUATION = re.compile(r'[,;:|="]')
# A group is judged by this many characters, so that nested ones cost no more than flat ones.
_GLANCE = 80


def opening_brace(rewriter: Rewriter, start: int) -> None:
    if _is_tex_group(rewriter, start):
        rewriter.open_group(start, start + 1)
    else:
        rewriter.open_groups.append(["}"])


def closing_brace(rewriter: Rewriter, start: int) -> None:
    if rewriter.open_groups:
        endings = rewriter.open_groups.pop()
        rewriter.replace(start, start + 1, "".join(reversed(endings)))
    elif rewriter.braces_protect_capitals or rewriter.is_latex:
        rewriter.delete(start, start + 1)


def _is_tex_group(rewriter: Rewriter, start: int) -> bool:
    end = rewriter.group_end(start)
    glance_end = start + _GLANCE
    if end is not None:
        glance_end = min(glance_end, end - 1)
    inside = rewriter.text[start + 1 : glance_end]

    if rewriter.braces_protect_capitals or inside.lstrip().startswith("\\"):
        return not _SET_MEMBERS.fullmatch(inside)
    if end is None:
        return False
    if inside.startswith(("http", "{")) and "," not in inside:
        return True
    is_empty_or_sign = len(inside) < 2 and not inside.isalnum()
    if is_empty_or_sign:
        return True
    if _DATA_PUNCTUATION.search(inside):
        return False
    is_within_word = rewriter.before(start).isalpha() or rewriter.at(end).isalpha()
    has_capitals = len(inside) > 1 and inside != inside.lower()
    return is_within_word or has_capitals or " " in inside or rewriter.is_latex
