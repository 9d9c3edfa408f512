"""LaTeX in prose: commands, braces and the edges of formulas. Each rule is given the offset of its first character."""

import html
import re

from index.text.render import commands
from index.text.render.links import address_at, unescape_address
from index.text.render.maths import render_maths
from index.text.render.scan import Scan
from index.text.render.styles import CLOSE, OPEN, literal
from index.text.render.symbols import TEXT_ACCENTS, accented, script, symbol
from index.text.render.web import link_ending
from index.text.safe import safe_line

_LETTERS = re.compile(r"[A-Za-z]+")
_DOLLARS = re.compile(r"\$\$((?:[^$\\]|\\.)++)\$\$|\$((?:[^$\\\n]|\\.)++)\$")
_BRACKETED_MATHS = re.compile(r"\\\(((?:[^\\]|\\[^()])*+)\\\)|\\\[((?:[^\\]|\\[^\[\]])*+)\\\]")
_ENVIRONMENT = re.compile(
    r"\\begin\{(?:equation|align|gather|eqnarray|displaymath)\*?\}((?:[^\\]|\\(?!begin|end).)*+)"
)
_ACCENT = re.compile(
    r"""\\(?:(['`^"~=.])|([uvHckrdb])(?=[ {\\]) ?)(?:\{ ?\\?([^\W\d_]) ?\}|\\([ij])\b ?|([^\W\d_]))"""
)
_OPTIONS = re.compile(r"\*?(?:\[[^\[\]]{0,60}\]){0,2}")
_PROSE = re.compile(r"(?<![\\\w])[a-z]{2,} [a-z]{2,}\b")
_FORMULA_SIGN = re.compile(r"\\[A-Za-z]|[\^_=]")
_SET = re.compile(r"[-+±]?[\w.…]{1,3}(?:, ?[-+±]?[\w.…]{1,3})+")
_BARE_POWER = re.compile(r"\^([-−]?\d+(?![.,/]?\d)|[a-zT*](?!\w))")
_NUMERAL = re.compile(r" ?\{?(\d)\}?")
_ROMAN = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_LETTER_COMMANDS = frozenset("ss o O l L i j aa AA ae AE oe OE".split())
_ESCAPES = {",": " ", ";": " ", ":": " ", "\\": " ", "!": "", "/": "", "-": "", "@": "", "|": "‖"}
# A bare group is judged by this many characters, so that nested ones cost no more than flat ones.
_GLANCE = 80


def dollar(scan: Scan, start: int) -> None:
    found = _DOLLARS.match(scan.text, start)
    if found and (found[1] or _is_formula(found[2], scan.at(found.end()))):
        scan.replace(start, found.end(), _maths(found[1] or found[2]))
    elif scan.at(start + 1) == "\\" or scan.before(start) == "}":
        scan.replace(start, start + 1, "")


def _is_formula(inside: str, following: str) -> bool:
    """Tell `$5$` from the stretch between two prices."""
    unbalanced = inside[-1] in " (" and inside[0] != " "
    if inside[0].isdecimal() and not _FORMULA_SIGN.search(inside):
        return not (
            following.isdecimal()
            or (unbalanced and len(inside.split()) > 1)
            or _PROSE.search(inside)
        )
    if following.isdecimal() and inside[0] in " ,.)" and not _FORMULA_SIGN.search(inside):
        return False
    return not (
        (unbalanced or inside[0] in " ,.)")
        and "\\text" not in inside
        and len(_PROSE.findall(inside)) > 1
    )


def _maths(source: str) -> str:
    if "&" in source:
        source = safe_line(re.sub(r"&#?\w{1,30};", lambda entity: html.unescape(entity[0]), source))
    if "<" in source:
        # A site that renders Markdown mistakes two subscripts for emphasis.
        source = re.sub("</?em>", "_", source)
    padding = " " if source[-1:] == " " and source[:1] != " " else ""
    return literal(render_maths(source)) + padding


def backslash(scan: Scan, start: int) -> None:
    text = scan.text
    if found := _BRACKETED_MATHS.match(text, start) or _ENVIRONMENT.match(text, start):
        inside = found[found.lastindex or 0]
        is_escaped_bracket = text[start + 1] == "[" and not _FORMULA_SIGN.search(inside)
        scan.replace(
            start, found.end(), f"[{_maths(inside)}]" if is_escaped_bracket else _maths(inside)
        )
    elif found := _ACCENT.match(text, start):
        scan.replace(
            start,
            found.end(),
            accented(found[3] or found[4] or found[5], TEXT_ACCENTS[found[1] or found[2]]),
        )
    elif found := _LETTERS.match(text, start + 1):
        name = commands.command_name(found[0])
        _command(scan, name, start, start + 1 + len(name))
    else:
        char = scan.at(start + 1)
        scan.replace(start, start + 2, literal(_ESCAPES.get(char, char)))


def _command(scan: Scan, name: str, start: int, end: int) -> None:
    text = scan.text
    if name in ("url", "href", "hyperlink"):
        _link(scan, name, start, end)
    elif name in commands.MATHS_ONLY or name == "unicode":
        end = _maths_end(scan, name, end)
        scan.replace(start, end, _maths(text[start:end]))
    elif name in commands.SETTINGS:
        scan.replace(start, _settings_end(scan, name, end), "")
        if name != "color" and scan.at(scan.done) == "{":
            _open_group(scan, scan.done, scan.done + 1, "", "")
    elif name in commands.SWITCHES and scan.groups and scan.at(end) != "{":
        style = commands.SWITCHES[name]
        scan.replace(start, end + (scan.at(end) == " "), OPEN[style])
        scan.groups[-1].append(CLOSE[style])
    elif name == "item" or name in commands.SPACES:
        scan.replace(start, end, "\n• " if name == "item" else " ")
    elif name == "romannumeral" and (numeral := _NUMERAL.match(text, end)):
        scan.replace(start, numeral.end(), _ROMAN[int(numeral[1])])
    else:
        _word_command(scan, name, start, end)


def _word_command(scan: Scan, name: str, start: int, end: int) -> None:
    """A command that keeps its argument, or else stands for a symbol, for nothing or for its own name."""
    style = commands.STYLES.get(name) or commands.SWITCHES.get(name)
    is_font = bool(style) or name in commands.TEXT_FONTS
    brace = _skip(_OPTIONS, scan, end) if name in commands.WRAPPERS else end
    if (is_font or name in commands.WRAPPERS) and scan.text.startswith(" {", brace):
        brace += 1
    text = None if name in commands.WRAPPERS else symbol(name)
    if name in commands.OPERATORS and scan.at(brace) != "{":
        spaced = scan.before(start).isalnum(), scan.at(end).isalnum()
        scan.replace(start, end, " " * spaced[0] + name + " " * spaced[1])
    elif scan.at(brace) == "{" and scan.at(brace + 1) != "}" and text is None:
        before, after = (
            (OPEN[style], CLOSE[style]) if style else commands.WRAPPERS.get(name, ("", ""))
        )
        if name in commands.CITATIONS:
            notes = ", ".join(filter(None, re.split(r"[\[\]*]", scan.text[end:brace].strip())))
            before = " " * scan.before(start).isalnum() + before
            after = (", " + re.sub(r"[~\\]", " ", notes) if notes else "") + after
        _open_group(
            scan,
            start,
            brace + 1 + (name == "footnote" and scan.at(brace + 1) in " ~"),
            before,
            after,
        )
    elif is_font or name in commands.SILENT or name in commands.CITATIONS:
        scan.replace(start, end + (scan.at(end) == " " and scan.before(start) in "{("), "")
    else:
        ends_name = name in _LETTER_COMMANDS or (
            name.startswith("text") and scan.before(start) != " "
        )
        shown = text or symbol(name) or name
        if shown.endswith(".") and scan.at(end) == ".":
            shown = shown[:-1]
        scan.replace(start, end + (ends_name and scan.at(end) == " "), literal(shown))


def _skip(pattern: re.Pattern[str], scan: Scan, place: int) -> int:
    found = pattern.match(scan.text, place)
    return found.end() if found else place


def _maths_end(scan: Scan, name: str, end: int) -> int:
    """Where a maths command ends that stands outside any dollars."""
    for _ in range(2 if name in commands.FRACTIONS or name == "binom" else 1):
        end = _skip(_OPTIONS, scan, end) if name == "sqrt" else end
        end += scan.text.startswith(" ", end)
        # An accent over a font over a letter, with no braces: \tilde\mathcal O.
        if scan.at(end) == "\\":
            end = _skip(_LETTERS, scan, end + 1)
            end = scan.group_end(end) or end
        else:
            end = scan.group_end(end) or end + 1
    return end


def _settings_end(scan: Scan, name: str, end: int) -> int:
    if scan.at(end).isalpha():
        return _skip(_LETTERS, scan, end)
    for _ in range(commands.SETTINGS[name]):
        end = _skip(_OPTIONS, scan, end)
        end = scan.group_end(end) or end
    return end


def _link(scan: Scan, name: str, start: int, end: int) -> None:
    end += scan.text.startswith(" {", end)
    close = scan.group_end(end)
    if close is None:
        scan.replace(start, end + (scan.at(end) == "{"), "")
        return
    inside = scan.text[end + 1 : close - 1].strip()
    if name != "url" and scan.at(close) == "{":
        label_end = min(scan.group_end(close) or close, close + 1000)
        address = unescape_address(re.sub(r"^\\\w+\{", "", inside))
        _open_group(
            scan,
            start,
            close + 1,
            OPEN["link"],
            link_ending(scan, address, scan.text[close:label_end]),
        )
    elif address_at(inside, 0)[1] == len(inside) or (" " not in inside and "{" not in inside):
        scan.replace(start, close, scan.link(unescape_address(inside)))
    else:
        _open_group(scan, start, end + 1, "", "")


def _open_group(scan: Scan, start: int, end: int, before: str, after: str) -> None:
    scan.replace(start, end, before)
    scan.groups.append([after])


def open_brace(scan: Scan, start: int) -> None:
    end = scan.group_end(start)
    inside = scan.text[start + 1 : min(end - 1 if end else len(scan.text), start + _GLANCE)]
    if _is_grouping(scan, inside, start, end):
        _open_group(scan, start, start + 1, "", "")
    else:
        scan.groups.append(["}"])


def _is_grouping(scan: Scan, inside: str, start: int, end: int | None) -> bool:
    """Tell TeX's braces, `{\\em x}` and `{BERT}`, from the author's: `{0,1}`, `{subject, object}`, `a {class}`."""
    if inside.lstrip().startswith("\\") or scan.bibtex:
        return not _SET.fullmatch(inside)
    if end is None:
        return False
    if inside.startswith(("http", "{")) and "," not in inside:
        return True
    if len(inside) < 2 and not inside.isalnum():
        return True
    if re.search(r'[,;:|="]', inside):
        return False
    in_word = scan.before(start).isalpha() or scan.at(end).isalpha()
    return (
        in_word or scan.is_latex or " " in inside or (inside != inside.lower() and len(inside) > 1)
    )


def close_brace(scan: Scan, start: int) -> None:
    if scan.groups:
        scan.replace(start, start + 1, "".join(reversed(scan.groups.pop())))
    elif scan.bibtex or scan.is_latex:
        scan.replace(start, start + 1, "")


def bare_script(scan: Scan, start: int) -> None:
    """`n^2` and `x_{t+1}` outside dollars. A lone underscore is left alone: it is likelier part of a name."""
    if scan.before(start).isspace():
        return
    if end := scan.group_end(start + 1):
        scan.replace(start, end, _maths(scan.text[start:end]))
    elif power := _BARE_POWER.match(scan.text, start):
        scan.replace(start, power.end(), literal(script("^", power[1])))
