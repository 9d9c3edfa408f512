"""Repairs UTF-8 that was read as Windows-1252 or Latin-1."""

import re
from contextlib import suppress

WINDOWS_CHARACTERS = {
    byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)
}
_WINDOWS_BYTES = {ord(char): byte for byte, char in WINDOWS_CHARACTERS.items()}
_TAIL = f"[\x80-\xbf{''.join(WINDOWS_CHARACTERS.values())}]"
_SEQUENCE = re.compile(f"[ÂÃÅÎÏ]{_TAIL}|[âï]{_TAIL}{{2}}")


def repair_mojibake(text: str) -> str:
    return _SEQUENCE.sub(_decode_again, text)


def _decode_again(found: re.Match[str]) -> str:
    with suppress(UnicodeError):
        return found.group().translate(_WINDOWS_BYTES).encode("latin-1").decode()
    return found.group()
