"""What is green in a full clone is green in every checkout that knows less."""

import os
import shutil

import pytest

from support.checkouts import clone, export, found
from support.projects import commit_all, git, truedoc, write_files

BASELINE = ".truedoc-baseline"
PACKAGING = '[project]\nname = "shop"\nversion = "1"\n[project.urls]\nSource = "https://github.com/acme/shop"\n'
CLAIMS = {
    "removed-name": "Pass `keep_receipts=False` to save paper.",
    "stale-path": "The prices are in `prices.py`, beside `tools/rota.py`.",
    "bad-call": "```python\nimport shop\nshop.Till(loudly=True)\n```",
    "bad-override": "```python\nimport shop\nclass Mine(shop.Till):\n    def on_closing(self): ...\n```",
    "misleading-link": "See [hours.md](times.md).",
}
OLD_CODE = """\
def close(keep_receipts=True): ...
class Till:
    def __init__(self, loudly=False, **options): self.options = options
    def on_closing(self): ...
"""
NEW_CODE = """\
def close(printing=True): ...
class Till:
    def __init__(self, **options): self.options = options
    def after_hours(self): ...
"""


def shop_with_a_past(root, *, suppressed=False):
    """Each rule of `CLAIMS` has a finding that only history shows."""
    comment = "<!-- truedoc: ignore[{}] on purpose -->\n" if suppressed else ""
    page = "".join(f"{comment.format(rule)}{claim}\n\n" for rule, claim in CLAIMS.items())
    files = {"pyproject.toml": PACKAGING, "README.md": page, "shop/__init__.py": OLD_CODE, "hours.md": "Nine.\n"}
    commit_all(write_files(root, files | {"tools/rota.py": "NAMES = []\n"}))
    git(root, "mv", "hours.md", "times.md")
    git(root, "rm", "-q", "tools/rota.py")
    commit_all(write_files(root, {"shop/__init__.py": NEW_CODE}))
    return root


def without_git_program(source, target, monkeypatch):
    clone(source, target)
    monkeypatch.setenv("PATH", "")
    return target


def refused(source, target, monkeypatch):
    clone(source, target)
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return target


BARER = {
    "this clone is shallow": lambda source, target, _: clone(source, target, "--depth", "1"),
    "this partial clone": lambda source, target, _: clone(source, target, "--filter=blob:none"),
    "in no git repository": lambda source, target, _: export(source, target),
    "git is not installed": without_git_program,
    "safe.directory": refused,
}


@pytest.mark.parametrize("reason", BARER)
def test_a_baseline_is_green_and_survives_and_the_reason_is_said_once(reason, tmp_path, monkeypatch):
    full = shop_with_a_past(tmp_path / "full")
    assert {rule for rule, _, _ in found(full)} == set(CLAIMS)
    assert truedoc(full, "baseline")[::2] == (0, "")
    commit_all(full)
    root = BARER[reason](full, tmp_path / "ci", monkeypatch)

    cold, warm, fixing = truedoc(root, "check"), truedoc(root, "check"), truedoc(root, "check", "--fix")
    assert cold == warm
    for ran in (cold, fixing):
        assert (ran.code, ran.err.count("\n"), reason in ran.err, reason in ran.out) == (0, 1, True, False), ran
    assert truedoc(root, "check", "-q").err == ""
    for arguments in (["--prune"], []):
        assert "0 dropped" in truedoc(root, "baseline", *arguments).out
        assert (root / BASELINE).read_text() == (full / BASELINE).read_text()


@pytest.mark.parametrize("reason", BARER)
def test_suppressions_are_used_up(reason, tmp_path, monkeypatch):
    full = shop_with_a_past(tmp_path / "full", suppressed=True)
    assert found(full) == []
    assert found(BARER[reason](full, tmp_path / "ci", monkeypatch)) == []


def test_without_history_what_is_surely_idle_or_mended_is_still_known(tmp_path):
    full = shop_with_a_past(tmp_path / "full")
    write_files(full, {"NOTES.md": "[Rota](rota.md) and [built](build/a.md)\n", ".gitignore": "build/\n"})
    truedoc(full, "baseline")
    commit_all(full)
    root = clone(full, tmp_path / "ci", "--depth", "1")
    page = (root / "README.md").read_text().replace("keep_receipts", "printing")
    write_files(root, {"README.md": page, "rota.md": "", "tools/rota.py": ""})
    assert "3 dropped" in truedoc(root, "baseline", "--prune").out
    write_files(root, {"a.md": "<!-- truedoc: ignore[removed-name, link] -->\nPass `printing` to `tools/rota.py`.\n"})
    assert found(root) == [("unused-suppression", "a.md", 1)] * 2


def test_a_worktree_has_the_history_of_its_repository(tmp_path):
    full = shop_with_a_past(tmp_path / "full")
    git(full, "worktree", "add", "-q", "--detach", str(tmp_path / "tree"))
    assert found(tmp_path / "tree") == found(full)
    assert truedoc(tmp_path / "tree", "check").err == ""


def test_the_history_of_a_repository_that_ignores_the_project_is_not_its_own(tmp_path):
    commit_all(write_files(tmp_path / "outer", {".gitignore": "unpacked/\n"}))
    root = export(shop_with_a_past(tmp_path / "full", suppressed=True), tmp_path / "outer/unpacked")
    assert found(write_files(root, {"truedoc.toml": ""})) == []


def test_a_plain_folder_is_remarked_on_only_where_history_was_wanted(tmp_path):
    assert truedoc(write_files(tmp_path, {"README.md": "Open at nine.\n"}), "check").err == ""


FRUIT = "class Basket:\n    def add(self, item): ...\ndef weigh(item): ...\n"


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("unknown-import", "from fruit import (\n    Bucket,\n)"),
        ("unknown-attribute", "f.wiegh()"),
        ("bad-call", "f.weigh(itme=1)"),
        ("bad-call", "shop.weigh(itme=1)"),
        ("bad-call", "basket.add(1, 2)"),
        ("bad-override", "class Mine(f.Basket):\n    def add(self): ..."),
    ],
)
def test_without_the_environment_its_findings_stay_accepted(rule, code, tmp_path):
    packages = write_files(tmp_path / "packages", {"fruit/__init__.py": FRUIT})
    start = "```python\nimport fruit as f\nimport shop\nbasket = f.Basket()\n```\n\n"
    files = {"pyproject.toml": PACKAGING, "shop/__init__.py": "from fruit import weigh\ndef pay(): ...\n"}
    root = write_files(tmp_path / "shop", files | {"README.md": f"{start}```python\n{code}\n```\n"})
    assert "1 added" in truedoc(root, "baseline", "--python", packages, "--min-confidence", "possible").out
    assert "0 dropped" in truedoc(root, "baseline", "--prune").out

    comment = f"<!-- truedoc: ignore[{rule}] -->\n"
    page = f"{start}{comment}```python\n{code}\n```\n\n{comment}```python\nshop.pay()\n```\n"
    write_files(root, {"README.md": page})
    idle = ("unused-suppression", "README.md", page.count("\n") - 3)
    assert found(root, "--no-baseline") == found(root, "--no-baseline", "--python", packages) == [idle]


def published(tmp_path, default, others, url):
    """A full clone of a repository that has these branches, and whose README links to a file that it lacks."""
    source = write_files(tmp_path / "source", {"pyproject.toml": PACKAGING, "README.md": f"[Till]({url}/till.py)\n"})
    commit_all(source)
    git(source, "branch", "-m", default)
    for name in others:
        git(source, "branch", name)
    return source


def as_on_github(root, repository="acme/shop"):
    git(root, "remote", "set-url", "origin", f"https://github.com/{repository}")
    return root


@pytest.mark.parametrize(("default", "linked"), [("develop", "main"), ("main", "master"), ("master", "main")])
def test_a_link_into_another_branch_is_no_finding_in_any_clone(default, linked, tmp_path):
    source = published(tmp_path, default, [linked], f"https://github.com/acme/shop/blob/{linked}")
    for name, options in {"full": (), "shallow": ("--depth", "1")}.items():
        root = as_on_github(clone(source, tmp_path / name, *options))
        assert found(root) == []
        git(root, "remote", "set-head", "origin", "--delete")
        assert found(root) == []
        git(root, "checkout", "-q", "--detach")
        assert found(root) == []


def test_a_link_into_the_default_branch_is_a_finding_without_origin_head(tmp_path):
    source = published(tmp_path, "main", ["feature"], "https://github.com/acme/shop/blob/main")
    root = as_on_github(clone(source, tmp_path / "ci"), "someone/shop")
    git(root, "remote", "set-head", "origin", "--delete")
    git(root, "checkout", "-q", "--detach")
    assert found(root) == [("broken-link", "README.md", 1)]


@pytest.mark.parametrize("packaging", [PACKAGING, ""])
def test_a_link_into_a_default_branch_that_ci_does_not_know_stays_accepted(packaging, tmp_path):
    url = "https://github.com/acme/shop/blob/develop"
    source = published(tmp_path, "develop", [], url)
    page = f"<!-- truedoc: ignore[broken-link] -->\n[Rota]({url}/rota.py)\n"
    commit_all(write_files(source, {"pyproject.toml": packaging, "docs/README.md": page}))
    root = as_on_github(clone(source, tmp_path / "ci"))
    assert "holds 1 finding:" in truedoc(root, "baseline").out
    git(root, "remote", "set-head", "origin", "--delete")
    git(root, "checkout", "-q", "--detach")
    for barer in (export(root, tmp_path / "plain"), root):
        assert found(barer) == []
        assert "0 dropped" in truedoc(barer, "baseline", "--prune").out
        write_files(barer, {"till.py": "", "rota.py": ""})
        assert "1 dropped" in truedoc(barer, "baseline", "--prune").out
        assert found(barer) == [("unused-suppression", "docs/README.md", 1)]


def test_a_link_into_a_renamed_branch_stays_accepted_at_depth_1(tmp_path):
    source = published(tmp_path, "main", [], "https://github.com/acme/shop/blob/master")
    full = as_on_github(clone(source, tmp_path / "full"))
    assert "1 added" in truedoc(full, "baseline").out
    shallow = as_on_github(clone(source, tmp_path / "ci", "--depth", "1"))
    shutil.copy(full / BASELINE, shallow)
    assert "0 dropped" in truedoc(shallow, "baseline", "--prune").out


def test_a_baseline_holds_what_only_a_checkout_without_branches_reports(tmp_path):
    source = published(tmp_path, "develop", ["main"], "https://github.com/acme/shop/blob/main")
    full = as_on_github(clone(source, tmp_path / "full"))
    assert "Included: 1 finding" in truedoc(full, "baseline").out
    for arguments in (["--prune"], []):
        assert "holds 1 finding: 0 added, 0 dropped" in truedoc(full, "baseline", *arguments).out
    assert found(export(full, tmp_path / "plain")) == []
    write_files(full, {"till.py": ""})
    assert "1 dropped" in truedoc(full, "baseline", "--prune").out


def test_a_baseline_holds_what_only_a_run_without_the_environment_reports(tmp_path):
    entry_points = "[console_scripts]\nshop_cli = fruit:main\n"
    installed = {"fruit/__init__.py": "def main(): ...\n", "fruit-1.dist-info/entry_points.txt": entry_points}
    packages = write_files(tmp_path / "packages", installed)
    packaging = f'{PACKAGING}[project.scripts]\nshop-cli = "shop:main"\n'
    files = {
        "pyproject.toml": packaging,
        "shop/__init__.py": "def main(): ...\n",
        "README.md": "```sh\nshop_cli run\n```\n",
    }
    root, every = write_files(tmp_path / "shop", files), ("--min-confidence", "possible")
    assert len(found(root, *every)) > len(found(root, *every, "--python", packages))
    for arguments in ([], ["--prune"]):
        truedoc(root, "baseline", *every, "--python", packages, *arguments)
        assert found(root, *every) == []


def test_an_archive_may_lack_what_git_leaves_out_of_it(tmp_path):
    files = {".gitattributes": "/tests export-ignore\n", "tests/a.py": "", "README.md": "[a](tests/a.py)\n[b](b.py)\n"}
    commit_all(write_files(tmp_path / "full", files))
    git(tmp_path / "full", "archive", "-o", str(tmp_path / "shop.zip"), "HEAD")
    shutil.unpack_archive(tmp_path / "shop.zip", tmp_path / "plain")
    assert found(tmp_path / "plain") == found(tmp_path / "full") == [("broken-link", "README.md", 2)]


def test_a_plugin_without_a_remote_is_not_taken_for_its_main_project(tmp_path):
    packaging = PACKAGING.replace('name = "shop"', 'name = "shop-coupons"')
    link = "[Till](https://github.com/acme/shop/blob/main/till.py)\n"
    assert found(write_files(tmp_path, {"pyproject.toml": packaging, "README.md": link})) == []


def test_the_cache_follows_history_that_changes_under_head(tmp_path):
    full = shop_with_a_past(tmp_path / "full")
    for _ in range(2):
        commit_all(full)
    root = clone(full, tmp_path / "ci", "--depth", "1")
    everything = found(full)
    steps = [
        (("fetch", "-q", "--deepen", "1"), []),
        (("fetch", "-q", "--deepen", "2"), everything),
        (("fetch", "-q", "--depth", "1"), []),
        (("fetch", "-q", "--unshallow"), everything),
        (("replace", "--graft", "HEAD~1"), []),
        (("replace", "-d", git(full, "rev-parse", "HEAD~1")), everything),
    ]
    assert found(root) == []
    for command, expected in steps:
        git(root, *command)
        assert found(root) == expected, command


def test_the_cache_follows_origin_head(tmp_path):
    source = published(tmp_path, "main", ["develop"], "https://github.com/acme/shop/blob/develop")
    root = as_on_github(clone(source, tmp_path / "full"))
    assert found(root) == []
    git(root, "remote", "set-head", "origin", "develop")
    assert found(root) == [("broken-link", "README.md", 1)]


@pytest.mark.parametrize(
    ("command", "fault", "reason"),
    [
        ("log", "echo 'fatal: the disk is full' >&2; exit 128", "the disk is full"),
        ("log", "exit 1", "status 1"),
        ("log", "exec sleep 5", "did not finish"),
        ("cat-file", "kill -9 $$", "status -9"),
        ("rev-parse", "echo 'fatal: the disk is full' >&2; exit 128", "the disk is full"),
    ],
)
def test_a_failure_of_git_is_told_and_not_kept(command, fault, reason, tmp_path, monkeypatch):
    root = shop_with_a_past(tmp_path / "full", suppressed=True)
    script = f'#!/bin/sh\ncase " $* " in *" {command} "*) {fault};; esac\nexec {shutil.which("git")} "$@"\n'
    (write_files(tmp_path / "bin", {"git": script}) / "git").chmod(0o755)
    write_files(root, {"README.md": (root / "README.md").read_text().replace("ignore[removed-name]", "seen")})
    with monkeypatch.context() as patch:
        patch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
        if "sleep" in fault:
            patch.setattr("truedoc.workspace.git._PATIENCE_S", 0.5)
            patch.setattr("truedoc.workspace.git._TIME_LIMIT_S", 1)
        for _ in ("cold", "warm"):
            ran = truedoc(root, "check")
            assert (ran.code, ran.err.count(reason)) == (0, 1), ran
    assert found(root) == [("removed-name", "README.md", 2)]
    assert truedoc(root, "check").err == ""


def test_a_partial_clone_is_remarked_on_only_in_a_run_that_it_cut_short(tmp_path):
    root = clone(shop_with_a_past(tmp_path / "full"), tmp_path / "ci", "--filter=blob:none")
    for _ in range(2):
        assert truedoc(root, "check", "--select", "invalid-json").err == ""
        assert "partial clone" in truedoc(root, "check").err
    write_files(root, {"README.md": "Open at nine.\n"})
    for _ in range(2):
        assert truedoc(root, "check").err == ""


def test_the_advice_for_a_partial_clone_cures_it(tmp_path):
    full = shop_with_a_past(tmp_path / "full")
    root = clone(full, tmp_path / "ci", "--filter=blob:none")
    git(root, *truedoc(root, "check").err.split("`")[1].split()[1:])
    assert (found(root), truedoc(root, "check").err) == (found(full), "")


def test_a_repository_that_lost_an_object_is_not_called_partial(tmp_path):
    root = shop_with_a_past(tmp_path / "full")
    blob = git(root, "rev-parse", "HEAD~:shop/__init__.py")
    lost = root / ".git/objects" / blob[:2] / blob[2:]
    lost.chmod(0o600)
    lost.unlink()
    note = truedoc(root, "check").err
    assert "has lost some of its objects" in note
    assert "--filter" not in note


@pytest.mark.parametrize("flags", [(), ("--no-cache",)])
def test_pruning_keeps_what_a_passing_failure_of_git_hid(flags, tmp_path, monkeypatch):
    root = shop_with_a_past(tmp_path / "full")
    truedoc(root, "baseline", "--no-cache")
    once = f'[ -e "{tmp_path}/failed" ] || {{ : > "{tmp_path}/failed"; exit 128; }}'
    script = f'#!/bin/sh\ncase " $* " in *" --first-parent "*) {once};; esac\nexec {shutil.which("git")} "$@"\n'
    (write_files(tmp_path / "bin", {"git": script}) / "git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    ran = truedoc(root, "baseline", "--prune", *flags)
    assert "git failed" in ran.err
    assert "0 dropped" in ran.out


OLDER_BASELINE = """\
{"version": 1}
{"path": "README.md", "rule": "removed-name", "subject": "count_coins", "fingerprint": "0", "context": "635e00e8"}
"""


def test_what_was_accepted_as_a_removed_name_stays_so_under_a_more_specific_rule(tmp_path):
    block = "```python\ntill.count_coins()\n```\n"
    code = "class Till:\n    def total(self): ...\n"
    files = {"pyproject.toml": PACKAGING, "README.md": block}
    root = write_files(tmp_path, files | {"shop/__init__.py": f"{code}    def count_coins(self): ...\n"})
    commit_all(root)
    commit_all(write_files(root, {"shop/__init__.py": code}))
    assert found(root) == [("unknown-attribute", "README.md", 2)]

    write_files(root, {BASELINE: OLDER_BASELINE})
    assert found(root) == []
    assert "0 added, 0 dropped" in truedoc(root, "baseline").out
    write_files(root, {"README.md": f"{block}\n{block}"})
    assert len(found(root)) == 1

    write_files(root, {"README.md": f"<!-- truedoc: ignore[removed-name] -->\n{block}\n{block}"})
    assert found(root, "--no-baseline") == [("unknown-attribute", "README.md", 7)]


def test_an_index_that_git_cannot_read_is_told(tmp_path):
    root = write_files(shop_with_a_past(tmp_path / "full"), {".git/index": "damaged"})
    assert "git failed (" in truedoc(root, "check").err
