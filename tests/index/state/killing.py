"""For a child process: dies at each step of some work in turn."""

import itertools
import os
import shutil
import signal
import sys

from filelock import FileLock  # noqa: F401  # Loaded once, instead of by every fork.

from index.state.storage import recovery  # noqa: F401  # Likewise.
from tests.index.state.examples import Store


def kill_at_each_step(work, folder, calls, inside):
    """Prints one copy of the folder for each death, until the work gets through.

    A step is a call to a built-in that `calls` names, or to any from a function in `inside`.
    """
    for steps in itertools.count():
        target = folder.with_name(f"killed-{steps}")
        if folder.exists():
            shutil.copytree(folder, target)
        child = os.fork()
        if not child:
            store = Store(target)
            sys.setprofile(_killer(steps, calls, inside))
            work(store)
            os._exit(0)
        _, status = os.waitpid(child, 0)
        if status != signal.SIGKILL:
            return
        print(target)


def _killer(steps, calls, inside):
    taken = itertools.count()

    def on_event(frame, event, function):
        if event != "c_call" or "filelock" in frame.f_code.co_filename:
            return
        is_step = function.__qualname__ in calls or frame.f_code.co_name in inside
        if is_step and next(taken) == steps:
            os.kill(os.getpid(), signal.SIGKILL)

    return on_event
