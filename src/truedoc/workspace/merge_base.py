"""Finds the commit that `--since` compares with."""

from __future__ import annotations

from pathlib import Path

from truedoc.config.errors import UsageError
from truedoc.workspace.disk import DiskTree
from truedoc.workspace.gaps import DEEPEN, history_gap
from truedoc.workspace.git import run_git


def find_merge_base(root: Path, revision: str) -> str:
    gap = history_gap(root, DiskTree(root).git)
    if gap and gap.kind == "no repository":
        raise UsageError(f"--since needs git, and {root} is in no repository that git can read; {gap.cure}")
    if gap and gap.kind in ("no git", "refused"):
        raise UsageError(f"--since needs git, but {gap.reason}; {gap.cure}")
    is_shallow = gap is not None and gap.kind == "shallow"
    commit = run_git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if not commit:
        cure = f"this clone is shallow, so {DEEPEN}" if is_shallow else "check its spelling, or `git fetch` it"
        raise UsageError(f"git doesn't know the revision `{revision}`; {cure}")
    base = run_git(root, "merge-base", commit.strip(), "HEAD")
    if not base and is_shallow:
        raise UsageError(f"this shallow clone lacks the merge base with `{revision}`; {DEEPEN}")
    if not base:
        raise UsageError(f"`{revision}` and HEAD share no history; name the branch that this work started from")
    return base.strip()
