"""The failures that are the user's to hear about."""


class Problem(Exception):
    """Something the user can mend. The message is one line that names the file or value, and the cause."""


class IndexDamaged(Exception):
    """The index does not hold what was written to it. It is a cache, so the cure is to build it again."""


def cause(error: Exception) -> str:
    """The reason an operation failed, without Python's error number and repeated file name."""
    reason = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return reason[:1].lower() + reason[1:] or type(error).__name__
