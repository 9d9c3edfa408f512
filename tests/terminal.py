"""Runs a program as a user would: in a real pseudo-terminal, in tmux or in GNU screen.

`env` is laid over this process's environment, and a value of None removes a variable. Sizes are
(columns, rows). With `through`, an Sshd, the program runs at the far end of `ssh -t`.
"""

import base64
import contextlib
import fcntl
import os
import re
import select
import signal
import subprocess
import tempfile
import termios
import threading
import time

from tests.emulator import Emulator
from tests.needs import need_program

TIMEOUT_SECONDS = 20
POLL_SECONDS = 0.02
GRACE_SECONDS = 2

_OSC_52 = re.compile(rb"\x1b\]52;\w*;([A-Za-z0-9+/=]*)(?:\x07|\x1b\\)")
_OUTER_SESSION = (
    "TMUX",
    "STY",
    "SSH_",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "TERM",
    "COLORTERM",
    "COLUMNS",
    "LINES",
    "LC_",
)


def wait_until(condition, describe=lambda: "", timeout=TIMEOUT_SECONDS, pause=time.sleep):
    """The condition's first true value. When none comes, fail with the description."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"still waiting after {timeout} s {describe()}")
        pause(POLL_SECONDS)
    return value


def environment(env=None):
    """That of a fresh terminal, whichever terminal the tests themselves run in."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(_OUTER_SESSION)
    }
    fresh = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "SHELL": "/bin/sh"}
    merged = inherited | fresh | dict(env or {})
    return {name: str(value) for name, value in merged.items() if value is not None}


def stop(process):
    """End a process of our own, politely at first."""
    process.terminate()
    try:
        process.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


class _Terminal:
    _pause = staticmethod(time.sleep)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def wait_for(self, wanted, timeout=TIMEOUT_SECONDS):
        """The screen, once it holds a text or a function of it is true."""

        screen = ""

        def matches():
            nonlocal screen
            screen = self.screen()
            return wanted(screen) if callable(wanted) else wanted in screen

        wait_until(matches, lambda: f"for {wanted!r} on:\n{screen}", timeout, self._pause)
        return screen


class Pty(_Terminal):
    """A program on a terminal of ours. Output is read as it comes, and drawn only on request."""

    def __init__(self, argv, env=None, size=(80, 24), cwd=None, through=None):
        if through:
            argv, env, cwd = through.command(argv, env, tty=True, cwd=cwd), None, None
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        try:
            self._process = subprocess.Popen(
                [str(word) for word in argv],
                stdin=slave,
                stdout=slave,
                stderr=slave,
                env=environment(env),
                cwd=cwd,
                start_new_session=True,
                preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
            )
        finally:
            os.close(slave)
        self.pid = self._process.pid
        self._emulator = Emulator(size)
        self._output = bytearray()
        self.last_arrival = 0  # of output, by `time.perf_counter`
        self._drawn = 0
        self._arrived = threading.Event()
        self._hung_up = threading.Event()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        # Linux reports the end of a terminal's output as an error.
        with contextlib.suppress(OSError):
            while not self._hung_up.is_set():
                if select.select([self._master], [], [], POLL_SECONDS)[0]:
                    if not (data := os.read(self._master, 1 << 16)):
                        return
                    self.last_arrival = time.perf_counter()
                    self._output += data
                    self._arrived.set()

    def _pause(self, seconds):
        # Waking on output keeps the polling interval out of a benchmark's figures.
        self._arrived.wait(seconds)
        self._arrived.clear()

    @property
    def raw(self):
        return bytes(self._output)

    @property
    def received(self):
        return len(self._output)

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            data = data[os.write(self._master, data) :]

    def cells(self):
        """The pyte screen, for colours, styles and the cursor."""
        fresh = bytes(self._output[self._drawn :])
        self._drawn += len(fresh)
        self._emulator.feed(fresh)
        return self._emulator.cells

    def screen(self):
        self.cells()
        return self._emulator.text()

    def resize(self, cols, rows):
        self.cells().resize(rows, cols)
        termios.tcsetwinsize(self._master, (rows, cols))

    def clipboard(self):
        """Every text that has arrived as a complete OSC 52 sequence, oldest first."""
        return [base64.b64decode(payload).decode() for payload in _OSC_52.findall(self.raw)]

    def modes(self):
        """The terminal's termios attributes, to see that a program has put them back."""
        return termios.tcgetattr(self._master)

    def hang_up(self):
        """What closing the window does."""
        if not self._hung_up.is_set():
            self._hung_up.set()
            self._reader.join()
            os.close(self._master)

    def wait(self, timeout=TIMEOUT_SECONDS):
        """The exit status, negative for a signal. The last output is on the screen by then."""
        wait_until(
            lambda: self._process.poll() is not None,
            lambda: f"for the exit:\n{self.screen()}",
            timeout,
        )
        self._reader.join(GRACE_SECONDS)
        return self._process.returncode

    def close(self):
        self.hang_up()
        try:
            self._process.wait(GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(self.pid, signal.SIGKILL)
            self._process.wait()


class _Multiplexer(_Terminal):
    """A server with a socket of its own, and one client attached in `.client`, a Pty."""

    def __init__(self, prefix):
        # A socket's path holds about 100 bytes, which pytest's folders can exceed.
        self._folder = tempfile.TemporaryDirectory(prefix=prefix)

    def send(self, keys):
        """Type at the client's terminal."""
        self.client.send(keys)

    def clipboard(self):
        return self.client.clipboard()

    def close(self):
        self._end_server()
        self.client.close()
        self._folder.cleanup()


class Tmux(_Multiplexer):
    """A program in a pane of the given size, which stays readable after the program ends.

    `settings` are commands that change tmux's defaults: [("set", "-s", "set-clipboard", "on")].
    """

    def __init__(self, argv, env=None, size=(80, 24), cwd=None, through=None, settings=()):
        """With `LANG` removed in `env`, its client does not know UTF-8."""
        program = need_program("tmux")
        super().__init__("tmux-")
        self.argv = [program, "-S", f"{self._folder.name}/socket", "-f", os.devnull]
        self.argv += ["-u"] * ("LANG" in environment(env))
        commands = [
            ("set", "-g", "remain-on-exit", "on"),
            ("set", "-gq", "remain-on-exit-format", ""),
            *settings,
            # A command of one word would be given to a shell.
            ("new-session", "env", *argv),
        ]
        words = [word for command in commands for word in (*map(_tmux_word, command), ";")]
        self.client = Pty(self.argv + words[:-1], env, _with_status_line(*size), cwd, through)
        try:
            wait_until(
                lambda: self._run("list-clients").stdout,
                lambda: f"for tmux:\n{self.client.screen()}",
            )
        except AssertionError:
            self.close()
            raise

    def _run(self, *command):
        argv = [*self.argv, *map(_tmux_word, command)]
        return subprocess.run(
            argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=TIMEOUT_SECONDS
        )

    def run(self, *command):
        """The output of a tmux command on this server."""
        done = self._run(*command)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    @property
    def pid(self):
        return int(self.run("display-message", "-p", "#{pane_pid}"))

    def keys(self, *keys):
        """Keys as `tmux send-keys` names them ("Enter", "C-d"). Any other word is typed."""
        self.run("send-keys", "--", *keys)

    def screen(self):
        return self.run("capture-pane", "-p").removesuffix("\n")

    def buffer(self):
        """The newest paste buffer, or "" when there is none."""
        return self._run("save-buffer", "-").stdout.decode()

    def resize(self, cols, rows):
        self.client.resize(*_with_status_line(cols, rows))

    def wait(self, timeout=TIMEOUT_SECONDS):
        """The program's exit status, negative for a signal."""
        ending = "#{pane_dead_status}#{?pane_dead_signal,-#{pane_dead_signal},}"

        def status():
            # tmux can miss that a pane's program has ended, until any other child of it ends.
            self.run("run-shell", "-b", "true")
            return self.run("display-message", "-p", ending).strip()

        return int(wait_until(status, self.screen, timeout))

    def _end_server(self):
        self._run("kill-server")


class GnuScreen(_Multiplexer):
    """A program in GNU screen with default settings. The session ends with the program."""

    def __init__(self, argv, env=None, size=(80, 24), cwd=None, through=None):
        self._program = need_program("screen")
        super().__init__("screen-")
        self._own = {"SCREENDIR": self._folder.name, "SYSSCREENRC": os.devnull}
        command = [self._program, "-c", os.devnull, "-U", "-ln", "-q", "-S", "test", *argv]
        self.client = Pty(command, dict(env or {}) | self._own, size, cwd, through)

    def screen(self):
        return self.client.screen()

    def resize(self, cols, rows):
        self.client.resize(cols, rows)

    def _end_server(self):
        argv = [self._program, "-S", "test", "-X", "quit"]
        subprocess.run(
            argv, env=environment(self._own), capture_output=True, timeout=TIMEOUT_SECONDS
        )


def _with_status_line(cols, rows):
    return cols, rows + 1


def _tmux_word(word):
    # tmux takes a last semicolon as the end of the command.
    return re.sub(r";\Z", r"\\;", str(word))
