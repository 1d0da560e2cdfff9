"""`--fix`, `--unsafe-fixes` and `--diff`, as a user meets them."""

import json
import subprocess

import pytest

from support.projects import check_json, commit_all, truedoc, write_files
from support.texts import TRAILING_COMMA

MENDED = TRAILING_COMMA.replace("1,", "1")
TYPO = "\nSee [the guide](giude.md).\n"


@pytest.fixture
def root(tmp_path):
    return write_files(tmp_path, {"README.md": TRAILING_COMMA + TYPO, "guide.md": "# Guide\n", "truedoc.toml": ""})


def test_the_summary_counts_what_is_fixable_and_nothing_is_written(root):
    assert "1 fixable with --fix (1 more with --unsafe-fixes)." in truedoc(root, "check").out
    assert "2 fixable with --fix --unsafe-fixes." in truedoc(root, "check", "--unsafe-fixes").out
    assert (root / "README.md").read_text() == TRAILING_COMMA + TYPO


def test_fix_applies_safe_fixes_and_reports_the_rest(root):
    (root / "README.md").chmod(0o755)
    ran = truedoc(root, "check", "--fix")
    assert (ran.code, (root / "README.md").read_text()) == (1, MENDED + TYPO)
    assert "Fixed 1 finding.\nFound 1 error" in ran.out
    assert (root / "README.md").stat().st_mode & 0o777 == 0o755


@pytest.mark.parametrize(("flags", "code"), [([], 0), (["--exit-non-zero-on-fix"], 1)])
def test_exit_code_where_all_was_fixed(root, flags, code):
    assert truedoc(root, "check", "--fix", "--unsafe-fixes", *flags).code == code
    assert (root / "README.md").read_text() == MENDED + TYPO.replace("giude", "guide")
    assert truedoc(root, "check", "--fix", "--unsafe-fixes", *flags).code == 0


def test_diff_writes_nothing_and_git_can_apply_it(root):
    write_files(root, {"a page é.md": TRAILING_COMMA.rstrip().replace("\n", "\r\n")})
    ran = truedoc(root, "check", "--diff", "--fix")
    assert (ran.code, ran.err) == (1, "Would fix 2 findings in 2 files (1 more with --unsafe-fixes).\n")
    assert (root / "README.md").read_text() == TRAILING_COMMA + TYPO
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=ran.out.encode(), cwd=root, check=True)
    assert (root / "README.md").read_text() == MENDED + TYPO
    assert truedoc(root, "check", "--diff")[:2] == (0, "")


def test_a_shown_diff_steers_no_terminal_or_log(root):
    write_files(root, {"README.md": TRAILING_COMMA + "::error::x \x1b[2J\n"})
    shown = truedoc(root, "check", "--diff").out
    assert "error" in shown
    assert "\x1b" not in shown
    assert "::error::" not in shown


def test_only_what_is_reported_is_fixed(root):
    write_files(root, {"other.md": TRAILING_COMMA})
    truedoc(root, "check", "--fix", "--ignore", "snippet")
    truedoc(root, "check", "--fix", "other.md")
    truedoc(root, "baseline")
    truedoc(root, "check", "--fix")
    assert [(root / name).read_text() for name in ("README.md", "other.md")] == [TRAILING_COMMA + TYPO, MENDED]


def test_with_since_only_new_findings_are_fixed(root):
    commit_all(root)
    write_files(root, {"other.md": TRAILING_COMMA.replace("size", "count")})
    assert truedoc(root, "check", "--fix", "--since", "HEAD").code == 0
    assert ((root / "README.md").read_text(), "1}" in (root / "other.md").read_text()) == (TRAILING_COMMA + TYPO, True)


def test_a_notebook_changes_by_one_byte(tmp_path):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ("é😀\n" + TRAILING_COMMA).splitlines(keepends=True)}
    notebook = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1)
    write_files(tmp_path, {"tour.ipynb": notebook})
    assert check_json(tmp_path, "--fix")["summary"]["fixed"] == 1
    assert (tmp_path / "tour.ipynb").read_text() == notebook.replace("1,}", "1}")
