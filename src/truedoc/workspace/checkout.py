"""The project's folder as a fresh, full clone would have it once the work in it is committed."""

from __future__ import annotations

import posixpath
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from truedoc.queries.project import Differences, Kind
from truedoc.text.paths import is_within, with_folders
from truedoc.workspace.disk import DiskTree
from truedoc.workspace.tree import is_ignored

if TYPE_CHECKING:
    from truedoc.workspace.sparse import LeftOut


class CheckoutTree(DiskTree):
    """What a sparse checkout left out is there, and what only this machine has is not.

    That is a folder in which git keeps nothing, or whatever is excluded by other means than the project's own
    `.gitignore` files. It can still be read, as an editor may have it open. Without git, this is the plain folder.
    """

    def __init__(self, root: Path, named: Sequence[str] = ()) -> None:
        """Whoever has `named` a path that only this machine has, means the folder as it is."""
        super().__init__(root)
        self._named = named

    def differences(self) -> Differences:
        if self._left_out is None:
            return Differences(self._local_only)
        return Differences(self._local_only, self._left_out.files, self._left_out.unfetched)

    def files(self) -> tuple[str, ...]:
        if self._left_out is None:
            return super().files()
        paths = {*super().files(), *self._left_out.files}
        return tuple(sorted(path for path in paths if self.kind(path) != "folder"))

    def kind(self, path: str) -> Kind | None:
        kind = self._kind_on_disk(path)
        if kind is None:
            return self._left_out.kind(super().real_path(path)) if self._left_out else None
        return None if self._is_local_only(path) else kind

    def listing(self, folder: str) -> tuple[str, ...]:
        names = super().listing(folder)
        if self._is_local_only(folder):
            return ()
        if self._local_only:
            names = tuple(name for name in names if posixpath.join(folder, name) not in self._local_only)
        if self._left_out:
            names = tuple(sorted({*names, *self._left_out.listing(super().real_path(folder))}))
        return names

    def real_path(self, path: str) -> str | None:
        real = super().real_path(path)
        if real and not self._has_entry(real) and self._left_out:
            return self._left_out.real_path(real)
        return real

    def read_bytes(self, path: str) -> bytes:
        if self._kind_on_disk(path) is None and self._left_out and self.kind(path) == "file":
            return self._left_out.read_bytes(super().real_path(path) or path)
        return super().read_bytes(path)

    @cached_property
    def _left_out(self) -> LeftOut | None:
        absent = [path for path in self._listed_by_git.skipped if not self._has_entry(path)]
        if not absent:
            return None
        from truedoc.workspace.sparse import LeftOut

        return LeftOut(self.root, absent)

    def _is_local_only(self, path: str) -> bool:
        if not self._local_only or path in self._listed_by_git.paths:
            return False
        real = super().real_path(path) or path
        return not self._local_only.keys().isdisjoint(with_folders([path, real]))

    @cached_property
    def _local_only(self) -> dict[str, str]:
        found = {path: self._why_uncloned(path) for path in self._unexplained()}
        is_meant = any(is_within(named, path) for named in self._named for path in found)
        return {} if is_meant else dict(sorted(found.items()))

    def _unexplained(self) -> Iterator[str]:
        """The topmost paths on disk that git doesn't list, and that no `.gitignore` of a clone would ignore."""
        listed = self._listed_by_git.paths
        kept = with_folders(listed)
        patterns_in = cache(lambda folder: self._ignore_patterns(folder) if _ignore_file(folder) in listed else ())
        # Some file systems keep another spelling of a name than git does.
        spellings = cache(lambda: set(map(_folded, kept)))
        for folder in ("", *(kept - listed)) if listed else ():
            for name, entry in self._entries(folder).items():
                path = f"{folder}/{name}" if folder else name
                if path in kept:
                    continue
                ending = "/" if entry.is_dir(follow_symlinks=False) else ""
                if not is_ignored(path + ending, patterns_in) and _folded(path) not in spellings():
                    yield path

    def _why_uncloned(self, path: str) -> str:
        if self._kind_on_disk(path) != "folder":
            return f"`{path}` is excluded from git on this machine, so a clone lacks it"
        if self._entries(path):
            return f"git keeps nothing in `{path}`, so a clone lacks it"
        return f"`{path}` is an empty folder, so a clone lacks it"


def _ignore_file(folder: str) -> str:
    return posixpath.join(folder, ".gitignore")


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
