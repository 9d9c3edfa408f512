"""Times a program in a real pseudo-terminal, from a key to the last byte that it causes."""

import time

from tests.terminal import Pty

SIZE = (120, 40)
QUIET_SECONDS = 0.12  # No output for this long ends a paint.


def paint(terminal, keys, quiet=QUIET_SECONDS):
    """Seconds from the keys to the last byte that they cause, and the number of bytes."""
    before = terminal.received
    start = time.perf_counter()
    terminal.send(keys)
    while (left := max(start, terminal.last_arrival) + quiet - time.perf_counter()) > 0:
        time.sleep(left)
    return max(terminal.last_arrival - start, 0), terminal.received - before


def opened(argv, env, ready=" 1/", size=SIZE):
    terminal = Pty(argv, env, size)
    terminal.wait_for(ready)
    paint(terminal, "", quiet=1)
    return terminal
