"""The errors that end a run: those that the user must put right, and truedoc's own."""


class UsageError(Exception):
    """A wrong flag, path or setting. The message is one line that names the cause."""


def internal_error(error: Exception) -> str:
    """The line that tells the user of an error which nothing was meant to raise."""
    return f"internal error: {type(error).__name__}: {error}. This is a bug in truedoc."
