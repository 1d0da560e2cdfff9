"""`truedoc baseline`. A link to a missing page stands for any finding."""

import shutil
import subprocess
from pathlib import Path

import pytest

import truedoc as api

from support.projects import check_json, commit_all, git, truedoc, write_files

NAME = ".truedoc-baseline"
A = "# A\n\nSee [one](gone.md).\n"
B = '# B\n\nSee [two](lost.md).\n\n```json\n{"size": 1,}\n```\n'


@pytest.fixture
def root(tmp_path):
    write_files(tmp_path, {"a.md": A, "docs/b.md": B, "truedoc.toml": ""})
    assert truedoc(tmp_path, "baseline") == (0, f"{NAME} holds 3 findings: 3 added, 0 dropped.\n", "")
    return tmp_path


def places(root, *arguments):
    return [(finding["path"], finding["line"]) for finding in check_json(root, *arguments)["findings"]]


def test_check_and_the_api_pick_it_up(root):
    ran = truedoc(root / "docs", "check")
    assert (ran.code, "The baseline hides 2 older findings" in ran.out) == (0, True)
    report = api.check(root)
    assert (report.findings, report.baselined) == ((), 3)
    assert len(places(root, "--no-baseline")) == 3


def test_moved_lines_change_nothing(root):
    before = (root / NAME).read_bytes()
    write_files(root, {"a.md": "Intro.\n\n" + A})
    assert places(root) == []
    truedoc(root, "baseline")
    assert (root / NAME).read_bytes() == before


@pytest.mark.parametrize(("text", "line"), [("[New](gone.md)\n\n" + A, 1), (A + "\n[New](gone.md)\n", 5)])
def test_a_second_instance_is_reported_at_its_own_line(root, text, line):
    commit_all(root)
    write_files(root, {"a.md": text})
    assert places(root) == places(root, "--since", "HEAD") == [("a.md", line)]


def test_a_line_that_a_merge_doubled_counts_once(root):
    write_files(root, {NAME: (root / NAME).read_text() * 2, "a.md": A + "\nSee [one](gone.md).\n"})
    assert places(root) == [("a.md", 5)]


@pytest.mark.parametrize("scope", [["a.md"], ["--select", "structure"], ["--ignore", "snippet"], ["--exclude", "docs"]])
@pytest.mark.parametrize("flags", [[], ["--prune"]])
def test_a_partial_run_keeps_other_entries(root, scope, flags):
    before = (root / NAME).read_bytes()
    assert truedoc(root, "baseline", *flags, *scope).code == 0
    assert (root / NAME).read_bytes() == before


def test_prune_drops_what_was_mended_and_accepts_nothing(root):
    write_files(root, {"docs/b.md": B.replace("lost.md", "absent.md")})
    (root / "a.md").unlink()
    assert "holds 1 finding: 0 added, 2 dropped.\nNot accepted: 1 new" in truedoc(root, "baseline", "--prune").out
    assert places(root) == [("docs/b.md", 3)]


def test_entries_stay_while_their_file_is_unreadable(root):
    write_files(root, {"a.md": b"\xff" + A.encode()})
    assert "0 dropped" in truedoc(root, "baseline", "--prune").out


def mend_on_two_branches(root, theirs, ours):
    commit_all(root)
    git(root, "branch", "other")
    for branch, files in (("other", theirs), ("main", ours)):
        git(root, "checkout", "-q", branch)
        truedoc(write_files(root, files), "baseline", "--prune")
        commit_all(root)
    git(root, "merge", "-q", "--no-edit", "other")


def test_branches_that_mend_different_files_merge(root):
    mend_on_two_branches(root, {"a.md": "# A\n"}, {"docs/b.md": B.replace("1,", "1")})
    assert "holds 1 finding: 0 added, 0 dropped" in truedoc(root, "baseline").out


def test_pruning_resolves_a_conflict(root):
    with pytest.raises(subprocess.CalledProcessError):
        mend_on_two_branches(root, {"a.md": "# A\n"}, {"docs/b.md": B.replace("lost.md", "../a.md")})
    assert "holds 1 finding: 0 added, 2 dropped" in truedoc(root, "baseline", "--prune").out
    assert places(root) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"version": 2}\n[]\n', "needs a newer truedoc"),
        (b'{"version": 1}\n<<<<<<< HEAD\n', ":2: the baseline has a merge conflict"),
        (b'{"version": 1}\n{"path": "a.m', ":2: this line of the baseline is not a JSON object"),
        (b'{"version": 1}\n{"path": 1}', "lacks the string `path`"),
        (b'{"path": "a.md"}', "must start with"),
        (b"[" * 100_000, "not a JSON object"),
        (b"\xff\x00", "can't read"),
        (b"", "is empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("verb", ["check", "baseline"])
def test_a_damaged_or_newer_file_is_refused_and_kept(root, verb, content, cause):
    ran = truedoc(write_files(root, {NAME: content}), verb)
    assert (ran.code, cause in ran.err, (root / NAME).read_bytes()) == (2, True, content)


def test_a_link_out_of_the_project_is_not_written_through(tmp_path):
    write_files(tmp_path, {"project/a.md": A, "project/truedoc.toml": "", "outside": '{"version": 1}\n'})
    (tmp_path / "project" / NAME).symlink_to("../outside")
    assert truedoc(tmp_path / "project", "baseline").code == 2
    assert (tmp_path / "outside").read_text() == '{"version": 1}\n'


def test_the_frozen_file_of_version_1_still_works(root):
    """Never regenerate it: users have files like it, and every release must open them."""
    shutil.copy(Path(__file__).with_name("version-1.jsonl"), root / NAME)
    assert check_json(root)["summary"]["baselined"] == 3


@pytest.mark.parametrize(("old", "new"), [('"broken-link"', '"stale-path"'), ('"gone.md"', '"docs/gone.md"')])
def test_an_entry_outlasts_another_rule_or_subject_only_while_its_line_is_unchanged(root, old, new):
    write_files(root, {NAME: (root / NAME).read_text().replace(old, new)})
    assert places(root) == []
    assert places(write_files(root, {"a.md": A.replace("See", "Read")})) == [("a.md", 3)]
