"""How the processes of one run pass things to each other: each appends to its own log and reads the others'.

There are no locks, so a process that dies holds nobody up. The logs are in a private temporary folder.
"""

from __future__ import annotations

import os
import struct

_LENGTHS = struct.Struct("<II")


class Exchange:
    @staticmethod
    def prepare(folder: str, members: int) -> None:
        for member in range(members):
            with open(os.path.join(folder, str(member)), "xb"):
                pass

    def __init__(self, folder: str, me: int) -> None:
        self._own = open(os.path.join(folder, str(me)), "ab", buffering=0)  # noqa: SIM115
        others = [os.path.join(folder, name) for name in os.listdir(folder) if name != str(me)]
        self._unread = {open(path, "rb", buffering=0): bytearray() for path in others}  # noqa: SIM115
        self._received: dict[str, bytes] = {}

    def close(self) -> None:
        for file in (self._own, *self._unread):
            file.close()

    def publish(self, key: str, value: bytes = b"") -> None:
        name = key.encode(errors="surrogatepass")
        record = _LENGTHS.pack(len(name), len(value)) + name + value
        try:
            is_whole = not self._own.closed and self._own.write(record) == len(record)
        except OSError:
            is_whole = False
        if not is_whole:  # the disk is full; the others do without
            self._own.close()

    def fetch(self, key: str, *, is_awaited: bool = True) -> bytes | None:
        """What another process has published under the key. Unless it is awaited, only earlier readings count."""
        if is_awaited and key not in self._received:
            for file, unread in self._unread.items():
                if not file.closed and (data := file.read()):
                    unread += data
                    self._take_records(unread)
        return self._received.get(key)

    def _take_records(self, unread: bytearray) -> None:
        while len(unread) >= _LENGTHS.size:
            name_size, value_size = _LENGTHS.unpack_from(unread)
            middle = _LENGTHS.size + name_size
            if len(unread) < middle + value_size:
                return
            name = unread[_LENGTHS.size : middle].decode(errors="surrogatepass")
            self._received[name] = bytes(unread[middle : middle + value_size])
            del unread[: middle + value_size]
