"""Holds every case that has history to one answer, in a full clone, at depth 1 and as a plain folder."""

import shutil

import pytest

from support.checkouts import clone, export
from support.projects import check_json, git, truedoc
from support.txtar import CASE_FOLDER, parse_case

PATHS = [path for path in sorted(CASE_FOLDER.rglob("*.txtar")) if b"\n-- @old/" in path.read_bytes()]
COMMENTS = {".md": "\n\n<!-- truedoc: ignore-file[{}] -->\n", ".rst": "\n\n.. truedoc: ignore-file[{}]\n"}


def shown(root):
    findings = check_json(root, "--no-baseline")["findings"]
    return {(each["rule"], each["path"], each["line"], each["column"], each["subject"]) for each in findings}


def suppress(root, findings):
    for rule, path in sorted({finding[:2] for finding in findings}):
        if comment := COMMENTS.get((root / path).suffix):
            with (root / path).open("a") as page:
                page.write(comment.format(rule))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_less_history_adds_no_finding_and_drops_no_acceptance(path, tmp_path):
    full = parse_case(path.read_bytes()).lay_out(tmp_path / "full")
    shallow, plain = clone(full, tmp_path / "shallow", "--depth=1"), export(full, tmp_path / "plain")
    git(shallow, "remote", "remove", "origin")
    findings = shown(full)
    for root in (shallow, plain):
        assert shown(root) <= findings, root.name
    if not findings - shown(shallow):
        return

    truedoc(full, "baseline")
    shutil.copy(full / ".truedoc-baseline", shallow)
    assert ", 0 dropped" in truedoc(shallow, "baseline", "--prune").out
    for root in (full, shallow):
        suppress(root, findings)
    assert shown(shallow) <= shown(full)
