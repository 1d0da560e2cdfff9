"""The error for anything that the user must put right before a run can start."""


class UsageError(Exception):
    """A wrong flag, path or setting. The message is one line that names the cause."""
