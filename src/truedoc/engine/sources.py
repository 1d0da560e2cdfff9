"""The text of the files that a report names."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path

from truedoc.model.project import SITE_PACKAGES
from truedoc.text import Source, Unreadable, decode
from truedoc.workspace.disk import DiskTree
from truedoc.workspace.tree import FileTree, MountedTree


def tree_on_disk(root: Path, mounts: dict[str, Path], main: FileTree | None = None) -> FileTree:
    """The files of a run. `main` takes the place of the root, as a revision or an editor's buffers do."""
    mounted = {name: DiskTree(folder, confined=name != SITE_PACKAGES) for name, folder in mounts.items()}
    main = main or DiskTree(root)
    return MountedTree(main, mounted) if mounted else main


def source_reader(tree: FileTree) -> Callable[[str], Source | None]:
    @cache
    def source(path: str) -> Source | None:
        try:
            return Source(path, decode(path, tree.read_bytes(path)).text)
        except Unreadable:
            return None

    return source
