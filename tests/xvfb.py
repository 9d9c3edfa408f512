"""A desktop of our own, for the clipboard: an X server that can also be frozen or stopped."""

import itertools
import os
import signal
import subprocess
from pathlib import Path

from tests.needs import need_program
from tests.terminal import TIMEOUT_SECONDS, environment, stop

# Far from a real desktop's, and apart for each process, so that no test reuses a stopped server's.
_NUMBERS = itertools.count(1000 + os.getpid() % 100_000 * 100)
_OPTIONS = "-displayfd 1 -nolisten tcp -noreset -screen 0 64x64x8".split()


class Xvfb:
    def __init__(self):
        program = need_program("Xvfb")
        self._xclip = need_program("xclip")
        number = next(n for n in _NUMBERS if not Path(f"/tmp/.X11-unix/X{n}").exists())
        # With a bare ":N", clients go on to try a TCP port once the socket is gone.
        self.display = f"unix:{number}"
        self._process = subprocess.Popen(
            [program, f":{number}", *_OPTIONS],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert self._process.stdout.readline(), "Xvfb did not start"

    def clipboard(self):
        argv = [self._xclip, "-selection", "clipboard", "-o"]
        env = environment({"DISPLAY": self.display})
        return subprocess.run(
            argv, env=env, capture_output=True, timeout=TIMEOUT_SECONDS
        ).stdout.decode()

    def freeze(self):
        """Leave `display` accepting connections and answering none."""
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._process.send_signal(signal.SIGCONT)

    def stop(self):
        """Leave `display` stale. Programs that hold its clipboard end with it."""
        self.thaw()
        stop(self._process)
        self._process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
