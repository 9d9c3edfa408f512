"""Restores the characters that an encoding, a PDF or a string escape got wrong.

Mojibake is UTF-8 that was read as Windows-1252 or Latin-1, so that é became Ã©. Valid text can have
the same form by accident. The bytes of `Å²` are also the UTF-8 for Ų, and those of `×–` for a
Hebrew letter. So a word is repaired only if some part of it has no plausible reading as it stands,
or if other words show the same damage.
"""

import re
import unicodedata

from index.text.safe import safe_text

_ODD_CHARACTER = re.compile(
    "["
    "\ufb00-\ufb06"  # ligatures
    "\x91-\x97"  # Windows-1252's quotes and dashes, read as Latin-1
    "\xad\u200b\u2060\ufeff"  # invisible ones
    "]"
)
# Each branch starts with its accent and looks back from there, which is much faster.
_LOOSE_ACCENT = re.compile(
    r"""
      ¨ (?<=[A-Za-z ]¨) [aouAOUı]   # Schr¨odinger
    | ´ (?<=[A-Za-z]´) [aeiouı]     # Fr´echet
    """,
    re.VERBOSE,
)
_COMBINING_FORMS = {"¨": "\u0308", "´": "\u0301"}

# A LaTeX command whose start was read as a string escape, such as the tab in "\times".
_EATEN_COMMAND = re.compile(
    r"""
      \t (?= imes\b | heta\b | ilde\b | ext(?:bf|it|tt|rm|sc|\{) )
    | \f (?= rac\b )
    | \x08 (?= eta\b | egin\b | oldsymbol )
    | \a (?= lpha\b )
    | \r (?= ightarrow | ight[)\]\\] )
    """,
    re.VERBOSE,
)
_STRING_ESCAPES = {"\t": r"\t", "\f": r"\f", "\b": r"\b", "\a": r"\a", "\r": r"\r"}
# PDF viewers copy a hyphen at the end of a line as U+0002.
_COPIED_HYPHEN = re.compile(r"\x02(?<=\w\x02)(?=\w)")
_PARAGRAPH_SEPARATOR = "\u2029"

# What PDF extraction writes for a glyph that it cannot name.
_GLYPH = re.compile(r"\(cid:(?P<number>\d{1,5})\)(?P<space>\s*)")
# The numbers depend on the font. These hold for TeX's fonts, and for most others in papers.
_GLYPH_LIGATURES = {2: "fi", 3: "fl", 11: "ff", 12: "fi", 13: "fl", 14: "ffi", 15: "ffl", 222: "fi"}
_GLYPH_SIGNS = {96: "ℓ", 147: "“", 148: "”"}
_SOFT_HYPHEN_GLYPH = 173

# What Windows-1252 shows for the bytes that Latin-1 takes as controls. It has no use for five.
_WINDOWS_CHARACTERS = {
    byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)
}
_WINDOWS_BYTES = {ord(char): byte for byte, char in _WINDOWS_CHARACTERS.items()}

# One misread character is a sequence: a lead, which looks like an accented letter, and its tails.
_TAIL = f"[\x80-\xbf{''.join(_WINDOWS_CHARACTERS.values())}]"
_LEAD_AND_TAIL = re.compile(f"[Â-ô]{_TAIL}")
_SEQUENCE = re.compile(f"(?:[Â-ß]{_TAIL}|[à-ï]{_TAIL}{{2}}|[ð-ô]{_TAIL}{{3}})")
# From a word's first sequence to its last.
_SUSPECT = re.compile(f"{_SEQUENCE.pattern}(?:[A-Za-z]*+{_SEQUENCE.pattern})*")

# The tails that valid text puts after a letter. A word may go on after a joiner, but not a closer.
_JOINER = "[\N{NO-BREAK SPACE}\N{SOFT HYPHEN}–—·]"
_CLOSER = "[’‘”“»«›…´¹²³¼½¾±°®©™†‡•]"
_AFTER_WORD = f"(?:{_JOINER}|{_CLOSER})"
_WORD_END = f"(?:{_JOINER}|[’´]s\\b|{_CLOSER}(?![A-Za-zÀ-ÖØ-ÿ]))"
_LETTER = r"[^\W\d_]"
_PLAUSIBLE_SEQUENCE = re.compile(
    rf"""
    # A capital that is a word, or ends one in capitals: «CAFÉ», CAFÉ’s, 5 Å±1. Å and a soft hyphen
    # is likelier ŭ.
      (?<![a-z]) (?!Å\xad) [Ä-ÍÐ-Þ] {_WORD_END}

    # Ã, Î and Ï lead most real mojibake, so they need more: “IRMÃ”. IFNÎ» is likelier IFNλ.
    | (?<=[A-Z]{{2}}) (?!Î[»”]) [ÃÎÏ] (?=[\xa0’”»…®]) {_WORD_END}

    # Units and sizes: 0.3 eÅ³, Å²K, 1×½×¼.
    | (?<![A-Za-z]{{2}}) Å [²³]
    | × [¹²³¼½¾]

    # These would give one Cyrillic, Hebrew or Arabic letter on its own: „Maß“, Ø½in, 2×€5, MÔŽE.
    | [Ð-ß] (?:{_AFTER_WORD}|[‹µ£€¥ŠŽšž]) (?![Ð-ß])

    # A small letter that ends a word: “café…”, café—“so”, à ±5. xâ†’y is likelier x→y.
    | (?<={_LETTER}) (?!â[†‡]) [à-ô] {_AFTER_WORD} {_WORD_END}
    | (?<={_LETTER}) [à-ô] (?: [–—][“‘«„] | \xa0{_TAIL} )
    | [àèé] \xa0{_TAIL}

    # Czech and Slovak: NÍŽE, „váš“.
    | (?<![a-z]) [ÉÍ] [ŠŽ]
    | [áéí] [šž] (?:[šž]|{_AFTER_WORD})
    """,
    re.VERBOSE,
)
# After a number Å is the unit, and no word begins with Ų.
_ANGSTROM = re.compile(r"(?<=\d)Å|(?<=\d[\s-])Å|(?<![A-Za-z])Å[²³]")
# Š is misread as Å and a no-break space. That is no unit where a name is expected.
_MISREAD_NAME = re.compile("Å\xa0[a-z]")
_BEFORE_NAME = re.compile(r"(?:^|\b[A-Z][\w.]*,? )$")
_REACH_BEFORE_NAME = 30


def repair_characters(text: str) -> str:
    """The result is also safe to print."""
    if not text.isascii():
        text = _repair_mojibake(text)
        text = _ODD_CHARACTER.sub(_plain_character, text)
        text = _LOOSE_ACCENT.sub(_attach_accent, text)
    if "(cid:" in text:
        text = _GLYPH.sub(_read_glyph, text)
    if text.isprintable():
        return text
    text = _EATEN_COMMAND.sub(lambda eaten: _STRING_ESCAPES[eaten.group()], text)
    text = _COPIED_HYPHEN.sub("-\n", text)
    text = text.replace(_PARAGRAPH_SEPARATOR, "\n\n")
    return safe_text(text)


def _plain_character(odd: re.Match[str]) -> str:
    char = odd.group()
    if char.isalpha():
        return unicodedata.normalize("NFKC", char)
    return _WINDOWS_CHARACTERS.get(ord(char), "")


def _attach_accent(loose: re.Match[str]) -> str:
    accent, letter = loose[0][0], loose[0][1]
    return letter.replace("ı", "i") + _COMBINING_FORMS[accent]


def _read_glyph(glyph: re.Match[str]) -> str:
    number = int(glyph["number"])
    if number == _SOFT_HYPHEN_GLYPH:
        return ""
    if number in _GLYPH_LIGATURES and _is_in_word(glyph):
        return _GLYPH_LIGATURES[number] + glyph["space"]
    return _GLYPH_SIGNS.get(number, "") + glyph["space"]


def _is_in_word(glyph: re.Match[str]) -> bool:
    text = glyph.string
    start, end = glyph.span()
    if start > 0 and text[start - 1].isalpha():
        return True
    if glyph["space"]:
        return False
    following = text[end : end + 2]
    return len(following) == 2 and following.isalpha() and following.islower()


def _repair_mojibake(text: str) -> str:
    if not _LEAD_AND_TAIL.search(text):
        return text
    # Windows-1252 text may itself have been read as Latin-1, so both are judged in one form.
    as_windows = text.translate(_WINDOWS_CHARACTERS)
    damaged_starts = _damaged_starts(as_windows)

    def repair(suspect: re.Match[str]) -> str:
        if suspect.start() in damaged_starts:
            return _SEQUENCE.sub(_decode, suspect.group())
        return suspect.group()

    return _SUSPECT.sub(repair, text)


def _damaged_starts(text: str) -> set[int]:
    starts = set()
    damaged_leads: set[str] = set()
    doubtful_starts = []
    for suspect in _SUSPECT.finditer(text):
        sequences = list(_SEQUENCE.finditer(text, suspect.start(), suspect.end()))
        if any(map(_is_damage, sequences)):
            starts.add(suspect.start())
            damaged_leads.update(text[sequence.start()] for sequence in sequences)
        else:
            doubtful_starts.append(suspect.start())
    # Characters with the same lead are neighbours in one alphabet. `Ð²` could be valid text, but
    # beside other misread Cyrillic it is the word в.
    for start in doubtful_starts:
        if text[start] in damaged_leads and not _ANGSTROM.match(text, start):
            starts.add(start)
    return starts


def _is_damage(sequence: re.Match[str]) -> bool:
    if _decode(sequence) == sequence.group():
        return False
    text = sequence.string
    start = sequence.start()
    if _MISREAD_NAME.match(text, start):
        earliest = max(0, start - _REACH_BEFORE_NAME)
        if _BEFORE_NAME.search(text, earliest, start):
            return True
    return not _PLAUSIBLE_SEQUENCE.match(text, start)


def _decode(sequence: re.Match[str]) -> str:
    """The character that was misread, or the sequence itself if it is not valid UTF-8."""
    misread = sequence.group()
    original_bytes = misread.translate(_WINDOWS_BYTES).encode("latin-1")
    try:
        return original_bytes.decode("utf-8")
    except UnicodeDecodeError:
        return misread
