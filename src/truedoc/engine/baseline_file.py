"""The baseline on disk: JSON Lines, with the version first and then one accepted finding on each line."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from truedoc.config.errors import UsageError
from truedoc.text import Source, Unreadable
from truedoc.workspace.disk import DiskTree
from truedoc.workspace.locate import BASELINE

VERSION = 1

_CURE = "mend the line, restore the file from git, or delete it and run `truedoc baseline`"


class Entry(NamedTuple):
    """An accepted finding."""

    path: str
    rule: str
    subject: str
    fingerprint: str
    """It differs between equal findings, so that a line which a merge doubled counts once."""
    context: str
    """A digest of the finding's line. It only decides which of several equal findings is the old one."""

    @property
    def identity(self) -> tuple[str, ...]:
        """Entries that agree in this are one."""
        return self.path, self.rule, self.subject, self.fingerprint


class Baseline(NamedTuple):
    entries: tuple[Entry, ...]
    location: Path
    data: bytes | None
    """The file as it was read; None where there is none."""


def read_baseline(root: Path, *, both_sides: bool = False) -> Baseline:
    """The project's baseline. Raises `UsageError` for a file that is damaged or too new, so that no entry is lost.

    With `both_sides`, a merge conflict is read as the entries of either side.
    """
    if not os.path.lexists(root / BASELINE):
        return Baseline((), root / BASELINE, None)
    real = DiskTree(root).real_path(BASELINE)
    if real is None or not (root / real).is_file():
        raise UsageError(f"the baseline {BASELINE} is not a regular file inside the project")
    try:
        data = (root / real).read_bytes()
        text = Source.from_bytes(BASELINE, data).text
    except OSError as error:
        raise UsageError(f"can't read the baseline {BASELINE}: {error.strerror}") from None
    except Unreadable as error:
        raise UsageError(f"can't read the baseline {BASELINE}: {error}") from None
    return Baseline(_parse(text, both_sides), root / real, data)


def accepted_entries(root: Path, source: Callable[[str], Source | None]) -> tuple[Entry, ...]:
    """The entries that a check applies. `source` also reads a baseline that a sparse checkout left out."""
    baseline = read_baseline(root)
    left_out = source(BASELINE) if baseline.data is None else None
    return _parse(left_out.text, both_sides=False) if left_out else baseline.entries


def _parse(text: str, both_sides: bool) -> tuple[Entry, ...]:
    entries: dict[tuple[str, ...], Entry] = {}
    has_version = False
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        where = f"{BASELINE}:{number}"
        if line.startswith(("<<<<<<<", "=======", ">>>>>>>", "|||||||")):
            if both_sides:
                continue
            raise UsageError(f"{where}: the baseline has a merge conflict; `truedoc baseline --prune` resolves it")
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise UsageError(f"{where}: this line of the baseline is not a JSON object; {_CURE}")
        if "version" in record or not has_version:
            _require_version(record.get("version"), where)
            has_version = True
        elif missing := [name for name in Entry._fields if not isinstance(record.get(name), str)]:
            raise UsageError(f"{where}: this entry of the baseline lacks the string `{missing[0]}`; {_CURE}")
        else:
            entry = Entry(*(record[name] for name in Entry._fields))
            entries.setdefault(entry.identity, entry)
    if not has_version:
        raise UsageError(f"the baseline {BASELINE} is empty; restore it from git, or delete it")
    return tuple(entries.values())


def _require_version(version: object, where: str) -> None:
    if type(version) is not int or version < 1:
        raise UsageError(f'{where}: the baseline must start with {{"version": {VERSION}}}; {_CURE}')
    if version > VERSION:
        raise UsageError(f"{where}: the baseline has version {version}, which needs a newer truedoc; upgrade truedoc")


def write_baseline(old: Baseline, entries: Iterable[Entry]) -> None:
    from truedoc.workspace.writing import write_atomically

    lines = [json.dumps({"version": VERSION})]
    # git merges two changes only where a line that neither touched lies between them.
    for _, of_one_file in groupby(sorted(entries), key=lambda entry: entry.path):
        lines += ["", *(json.dumps(entry._asdict()) for entry in of_one_file)]
    data = "".join(line + ("\r\n" if b"\r\n" in (old.data or b"") else "\n") for line in lines).encode()
    try:
        if data != old.data:
            write_atomically(old.location, data, expected=old.data)
    except OSError as error:
        raise UsageError(f"can't write the baseline {BASELINE}: {error.strerror}") from None
