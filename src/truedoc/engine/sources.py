"""The text of the files that a report names."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from truedoc.engine.inputs import SEPARATOR, Inputs
from truedoc.queries.project import SITE_PACKAGES
from truedoc.text import Source
from truedoc.workspace.disk import DiskTree
from truedoc.workspace.tree import FileTree, MountedTree


def tree_on_disk(root: Path, mounts: dict[str, Path], main: FileTree) -> FileTree:
    """The files of a run. `main` shows the root: a checkout, a revision or an editor's buffers."""
    mounted = {
        name: DiskTree(folder, project=root if name == SITE_PACKAGES else None) for name, folder in mounts.items()
    }
    return MountedTree(main, mounted) if mounted else main


def source_reader(tree: FileTree | Inputs) -> Callable[[str], Source | None]:
    inputs = tree if isinstance(tree, Inputs) else Inputs(tree)

    def source(path: str) -> Source | None:
        read = inputs.answer(f"read{SEPARATOR}{path}")
        return read if isinstance(read, Source) else None

    return source
