"""Repairs mojibake: UTF-8 that was read as Windows-1252 or Latin-1, so that é became Ã©.

Valid text can have the same form by accident. The bytes of `Å²` are also the UTF-8 for Ų, and
those of `×–` for a Hebrew letter. So a word is repaired only if some part of it has no plausible
reading as it stands, or if other words show the same damage.
"""

import re

# What Windows-1252 shows for the bytes that Latin-1 takes as controls. It has no use for five.
WINDOWS_CHARACTERS = {
    byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)
}
_WINDOWS_BYTES = {ord(char): byte for byte, char in WINDOWS_CHARACTERS.items()}

# One misread character is a sequence: a lead, which looks like an accented letter, and its tails.
_TAIL = f"[\x80-\xbf{''.join(WINDOWS_CHARACTERS.values())}]"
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


def repair_mojibake(text: str) -> str:
    if not _LEAD_AND_TAIL.search(text):
        return text
    # Windows-1252 text may itself have been read as Latin-1, so both are judged in one form.
    as_windows = text.translate(WINDOWS_CHARACTERS)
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
