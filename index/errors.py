"""The ways in which things fail."""


class Problem(Exception):
    """Something the user must hear: one line that names the file or value, and the cause."""


class FileExists(Problem):
    """The file is already there, and the caller may ask whether to overwrite it."""


class IndexDamaged(Exception):
    """The index does not hold what was written to it. This never leaves the library."""


def cause(error: Exception) -> str:
    """The reason an operation failed, without Python's error number and repeated file name."""
    reason = str(error)
    if isinstance(error, OSError) and error.strerror:
        reason = error.strerror
    if not reason:
        return type(error).__name__
    return reason[0].lower() + reason[1:]
