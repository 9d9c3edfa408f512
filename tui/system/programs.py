"""Runs other programs so that they neither draw on the terminal nor keep paperpane waiting."""

import os
import signal
import subprocess
import sys
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO

REPLY_SECONDS = 1.5


@dataclass(frozen=True)
class ProgramReply:
    ok: bool
    output: str = ""
    errors: str = ""
    timed_out: bool = False


def run_program(
    argv: list[str], stdin: bytes = b"", seconds: float = REPLY_SECONDS
) -> ProgramReply:
    """When its time is up, the program is ended together with its children."""
    try:
        # Not pipes: xclip's daemon and the tmux server would keep them open after the program ends.
        with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
            given.write(stdin)
            given.seek(0)
            child = subprocess.Popen(
                argv, stdin=given, stdout=output, stderr=errors, start_new_session=True
            )
            try:
                status = child.wait(seconds)
            finally:
                if child.returncode is None:
                    _kill(child)
            return ProgramReply(status == 0, _text_of(output), _text_of(errors))
    except subprocess.TimeoutExpired:
        return ProgramReply(ok=False, timed_out=True)
    except OSError:
        return ProgramReply(ok=False)


def _text_of(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode(errors="replace")


def _kill(child: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        child.kill()
    else:
        os.killpg(child.pid, signal.SIGKILL)
    child.wait()
