"""The one way in which truedoc writes a file: all of it or none of it."""

from __future__ import annotations

import contextlib
import errno
import os
import stat

from truedoc.text.regex import regex

TEMPORARY_NAME = regex(r"\.truedoc-[0-9a-f]{16}\.tmp")
"""What a file is called until it is whole. A process that is killed may leave one behind."""


class ChangedMeanwhile(OSError):
    """The file no longer holds what the new content was derived from."""

    def __init__(self) -> None:
        super().__init__(errno.EAGAIN, "it changed while truedoc was running")


def write_atomically(
    path: str | os.PathLike[str], data: bytes, *, expected: bytes | None = None, durable: bool = True
) -> None:
    """Put `data` at `path` by a rename, keeping the mode and owner of a file that is there. Raises `OSError`.

    The folder must exist. A symbolic link is replaced, never followed: resolve one that is to be trusted. With
    `expected`, the file must still hold those bytes. What is disposable need not be `durable`, and is written faster.
    """
    old = _regular_file(path)
    if old:
        require_writable(path)
    temporary = os.path.join(os.path.dirname(path), f".truedoc-{os.urandom(8).hex()}.tmp")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    descriptor = os.open(temporary, flags, 0o600 if old else 0o666)
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(descriptor)
        if old:
            _inherit(temporary, old)
        if expected is not None:
            require_unchanged(path, expected)
        os.replace(temporary, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(temporary)
        raise


def require_writable(path: str | os.PathLike[str]) -> None:
    """Raises `PermissionError` for a read-only file or folder. A rename would replace even a read-only file."""
    if not (os.access(path, os.W_OK) and os.access(os.path.dirname(path) or ".", os.W_OK)):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def require_unchanged(path: str | os.PathLike[str], expected: bytes) -> None:
    if _regular_file(path) is None:
        raise ChangedMeanwhile
    with open(path, "rb") as file:
        if file.read(len(expected) + 1) != expected:
            raise ChangedMeanwhile


def _regular_file(path: str | os.PathLike[str]) -> os.stat_result | None:
    try:
        status = os.lstat(path)
    except FileNotFoundError:
        return None
    return status if stat.S_ISREG(status.st_mode) else None


def _inherit(path: str, old: os.stat_result) -> None:
    if hasattr(os, "chown"):
        with contextlib.suppress(OSError):  # only root may give a file away
            os.chown(path, old.st_uid, old.st_gid)
    os.chmod(path, stat.S_IMODE(old.st_mode))
