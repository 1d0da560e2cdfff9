"""How the processes of one run pass things to each other: each appends to its own log and reads the others'.

There are no locks, so a process that dies holds nobody up. The logs are private temporary files.
"""

from __future__ import annotations

import contextlib
import os
import struct
import tempfile
from collections.abc import Iterator, Sequence
from io import FileIO

_LENGTHS = struct.Struct("<II")
_USUAL_HEAD = 400


@contextlib.contextmanager
def empty_logs(count: int, *, for_forks: bool) -> Iterator[list[str]]:
    """The paths of so many logs. Those for Linux's forks are in no folder, so not even a killed run leaves them."""
    with contextlib.ExitStack() as stack:
        if for_forks:
            files = [stack.enter_context(tempfile.TemporaryFile()) for _ in range(count)]
            yield [f"/proc/self/fd/{file.fileno()}" for file in files]
        else:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="truedoc-"))
            paths = [os.path.join(folder, str(number)) for number in range(count)]
            for path in paths:
                open(path, "xb").close()
            yield paths


class Exchange:
    def __init__(self, logs: Sequence[str], me: int) -> None:
        self._own = open(logs[me], "ab", buffering=0)  # noqa: SIM115
        others = [path for path in logs if path != logs[me]]
        self._read_up_to = {open(path, "rb", buffering=0): 0 for path in others}  # noqa: SIM115
        self._unwritten: list[bytes] = []
        self._places: dict[str, tuple[FileIO, int, int]] = {}
        """Where each value lies. Most are never asked for, so they stay in the logs."""

    def close(self) -> None:
        for file in (self._own, *self._read_up_to):
            file.close()

    def publish(self, key: str, value: bytes = b"", *, can_wait: bool = False) -> None:
        """What can wait is written along with the next thing that can't."""
        name = key.encode(errors="surrogatepass")
        self._unwritten += (_LENGTHS.pack(len(name), len(value)), name, value)
        if not can_wait:
            self.flush()

    def flush(self) -> None:
        records, self._unwritten = b"".join(self._unwritten), []
        try:
            is_whole = not self._own.closed and self._own.write(records) == len(records)
        except OSError:
            is_whole = False
        if not is_whole:  # the disk is full; the others do without
            self._own.close()

    def fetch(self, key: str, *, is_awaited: bool = True) -> bytes | None:
        """What another process has published under the key. Unless it is awaited, only earlier readings count."""
        if is_awaited and key not in self._places:
            for log in self._read_up_to:
                self._catch_up(log)
        if key not in self._places:
            return None
        log, start, size = self._places[key]
        return _read_at(log, start, size) if size else b""

    def _catch_up(self, log: FileIO) -> None:
        position, end = self._read_up_to[log], log.seek(0, os.SEEK_END)
        while end - position >= _LENGTHS.size:
            head = _read_at(log, position, _USUAL_HEAD)
            name_size, value_size = _LENGTHS.unpack_from(head)
            middle = _LENGTHS.size + name_size
            if position + middle + value_size > end:
                break
            name = (head if middle <= len(head) else _read_at(log, position, middle))[_LENGTHS.size : middle]
            self._places[name.decode(errors="surrogatepass")] = log, position + middle, value_size
            position += middle + value_size
        self._read_up_to[log] = position


def _read_at(log: FileIO, start: int, size: int) -> bytes:
    log.seek(start)
    return log.read(size)
