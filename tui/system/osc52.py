"""OSC 52, the escape sequence that asks a terminal to set its clipboard."""

import base64

# The text that fits a sequence of 100,000 bytes, the customary ceiling.
OSC_52_BYTES = 74_994
# The text that fits the 16 kB at which mosh cuts a sequence.
MOSH_BYTES = 12_000
# The text that a tmux before 3.3 passes through whole. It cuts what far exceeds a screenful.
OLD_PASSTHROUGH_BYTES = 6_000

SCREEN_CHUNK_BYTES = 76

_OPENING = "\x1b]52;c;"


def plain(data: bytes) -> str:
    return _OPENING + _body(data)


def wrapped_for_tmux(data: bytes) -> str:
    escaped = plain(data).replace("\x1b", "\x1b\x1b")
    return _device_control_string("tmux;" + escaped)


def wrapped_for_screen(data: bytes) -> str:
    """GNU screen passes device control strings on, but prints what overflows its small buffer."""
    # The opening goes alone: a tmux that calls itself screen would copy any text beside it.
    chunks = [_OPENING]
    body = _body(data)
    for start in range(0, len(body), SCREEN_CHUNK_BYTES):
        chunks.append(body[start : start + SCREEN_CHUNK_BYTES])
    return "".join(map(_device_control_string, chunks))


def _body(data: bytes) -> str:
    return base64.b64encode(data).decode() + "\a"


def _device_control_string(content: str) -> str:
    return f"\x1bP{content}\x1b\\"
