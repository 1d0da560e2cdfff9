"""`truedoc init --yes`, from the first look to a green job."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

from support.projects import REPOSITORY, check_json, commit_all, git, truedoc, write_files

SOURCE = ("--source", "https://git.example/me/truedoc@v1")
PYPROJECT = '# The shop\n[project]\nname = "shop"  # taken\n\n[project.scripts]\nshop = "shop:main"\n'
FILES = {
    "pyproject.toml": PYPROJECT,
    "shop/__init__.py": "def main(): ...\n",
    "README.md": "# Shop\n\n[Gone](gone.md)\n\n```python\nfrom shop import Basket\n```\n",
    "CHANGELOG.md": "# Changes\n\n## 1.0\n\nFirst.\n",
    "mkdocs.yml": "site_name: Shop\n",
    "docs/index.md": "# Shop\n",
}
WRITTEN = {".truedoc-baseline", ".github/workflows/truedoc.yml", ".pre-commit-config.yaml"}


@pytest.fixture
def shop(tmp_path):
    root = write_files(tmp_path / "shop", FILES)
    commit_all(root)
    return root


def contents(root):
    """Each file's bytes, and each empty folder."""
    paths = (path for path in root.rglob("*") if ".git" not in path.parts)
    kept = (path for path in paths if path.is_file() or not any(path.iterdir()))
    return {path.relative_to(root).as_posix(): path.is_file() and path.read_bytes() for path in kept}


def init(root, *arguments):
    ran = truedoc(root, "init", "--yes", *arguments)
    assert ran.code == 0, ran.err
    return ran.out


def with_truedoc_on_the_path():
    return os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def run_job(top, tmp_path):
    """The exit code of the written job in a depth-1 clone. truedoc is installed already."""
    commit_all(top)
    git(tmp_path, "clone", "-q", "--depth=1", top.as_uri(), "ci")
    clone = tmp_path / "ci"
    if (clone / ".gitlab-ci.yml").exists():
        (job,) = yaml.safe_load((clone / ".gitlab-ci.yml").read_text()).values()
        folder, commands = ".", [*job["script"], f"test -s '{clone / job['artifacts']['reports']['codequality']}'"]
    else:
        (workflow,) = clone.glob(".github/workflows/*")
        job = yaml.safe_load(workflow.read_text())["jobs"]["truedoc"]
        folder = job["defaults"]["run"]["working-directory"] if "defaults" in job else "."
        commands = [step["run"] for step in job["steps"] if "run" in step]
    script = "\n".join(each for each in commands if not each.startswith("pip install "))
    environment = with_truedoc_on_the_path()
    return subprocess.run(["bash", "-ec", script], cwd=clone / folder, env=environment, check=False).returncode


def run_hook(root, tmp_path, **variables):
    environment = with_truedoc_on_the_path() | {"PRE_COMMIT_HOME": str(tmp_path / "home")} | variables
    command = [sys.executable, "-m", "pre_commit", "run", "--all-files"]
    return subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True, check=False)


def test_it_shows_what_it_found_and_the_check_is_then_green(shop, tmp_path):
    assert truedoc(shop, "check").code == 1
    shown = init(shop, *SOURCE)
    for row in ("docs/, by mkdocs.yml", "shop in shop/", "shop (shop:main)", "1 about the past: CHANGELOG.md"):
        assert row in shown
    assert contents(shop).keys() == FILES.keys() | WRITTEN
    assert check_json(shop)["summary"]["baselined"] == 2
    assert run_job(shop, tmp_path) == 0


def test_a_second_run_changes_nothing_and_accepts_no_new_finding(shop):
    init(shop, *SOURCE)
    write_files(shop, {"docs/index.md": "[Lost](lost.md)\n"})
    before = contents(shop)
    assert "It lacks 1 finding" in init(shop, *SOURCE)
    assert contents(shop) == before


@pytest.mark.parametrize("old", [PYPROJECT, PYPROJECT.rstrip(), "\ufeff" + PYPROJECT.replace("\n", "\r\n")])
def test_pyproject_keeps_its_comments_and_line_endings(shop, old):
    write_files(shop, {"pyproject.toml": old})
    git(shop, "remote", "add", "origin", "https://me:s3cret@github.com/me/shop.git")
    assert "s3cret" not in init(shop)
    new = (shop / "pyproject.toml").read_bytes().decode()
    assert new.startswith(old)
    assert new.count("\r\n") == (new.count("\n") if "\r" in old else 0)
    assert tomllib.loads(new.lstrip("\ufeff"))["tool"]["truedoc"] == {"repository": "https://github.com/me/shop"}


@pytest.mark.parametrize("old", ["tool = {ruff = {}}\n", "[project\n"])
def test_a_pyproject_that_can_take_no_table_gets_a_neighbour(shop, old):
    init(write_files(shop, {"pyproject.toml": old}))
    assert (shop / "pyproject.toml").read_text() == old
    assert (shop / "truedoc.toml").exists()
    assert truedoc(shop, "check").code == 0


@pytest.mark.parametrize(("name", "text"), [("truedoc.toml", ""), ("pyproject.toml", "[tool.truedoc]\n")])
def test_existing_settings_stay_and_count(shop, name, text):
    settings = f'{text}ignore = ["link"]  # later\n'
    git(write_files(shop, {name: settings}), "remote", "add", "origin", "git@github.com:me/shop.git")
    shown = init(shop)
    assert (shop / name).read_text() == settings
    assert 'repository = "https://github.com/me/shop"' in shown
    assert "holds 1 finding" in shown


def test_it_proposes_what_the_repository_says_of_its_pages(shop):
    attributes = "docs/api/** linguist-generated\ndocs/api/index.md -linguist-generated\n*.ipynb linguist-generated\n"
    pages = [f"docs/{folder}{name}.md" for folder in ("", "v1/", "api/") for name in ("index", "a", "b")]
    notebook = '{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}'
    init(write_files(shop, {".gitattributes": attributes, "tour.ipynb": notebook, **dict.fromkeys(pages, "# A\n")}))
    settings = tomllib.loads((shop / "pyproject.toml").read_text())["tool"]["truedoc"]
    assert settings == {"generated": ["docs/api/**", "!docs/api/index.md"], "exclude": ["/docs/v1/"]}


@pytest.mark.parametrize("service", ["github", "gitlab"])
def test_a_project_below_the_top(tmp_path, service):
    top = write_files(tmp_path / "top", {"README.md": "[Not ours](gone.md)\n"})
    root = write_files(top / "libs/my shop", {**FILES, "truedoc.toml": ""})
    commit_all(top)
    init(root, *SOURCE, "--ci", service)
    assert (root / ".truedoc-baseline").exists()
    assert (top / ".pre-commit-config.yaml").exists()
    assert run_job(top, tmp_path) == 0


def test_the_real_pre_commit_runs_the_hook_of_a_project_below_the_top(tmp_path):
    # The hook's own test has pre-commit install truedoc. Here the installed one will do.
    declared = (REPOSITORY / ".pre-commit-hooks.yaml").read_text().replace(": python", ": system")
    hooks = write_files(tmp_path / "hooks", {".pre-commit-hooks.yaml": declared})
    root = write_files(tmp_path / "top/libs/Jo's shop", {**FILES, "truedoc.toml": ""})
    commit_all(tmp_path / "top")
    init(root, "--source", f"{hooks.as_uri()}@{commit_all(hooks)}")
    assert run_hook(root, tmp_path).returncode == 0
    write_files(root, {"docs/index.md": "[Lost](lost.md)\n"})
    assert "docs/index.md:1" in run_hook(root, tmp_path).stdout


def test_ci_gets_no_more_history_than_the_baseline_had(shop, tmp_path):
    commit_all(shop)
    git(tmp_path, "clone", "-q", "--depth=1", shop.as_uri(), "shallow")
    assert "fetch-depth: 1" in init(tmp_path / "shallow", *SOURCE)
    assert "fetch-depth: 0" in init(shop, *SOURCE)


def test_a_sparse_checkout_is_refused(shop):
    git(shop, "sparse-checkout", "set", "shop")
    ran = truedoc(shop, "init", "--yes")
    assert (ran.code, "sparse" in ran.err, git(shop, "status", "--porcelain")) == (2, True, "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_folder_that_yaml_cannot_name_still_gets_its_baseline(shop):
    root = write_files(shop / os.fsdecode(b"caf\xe9"), {"truedoc.toml": "", "README.md": FILES["README.md"]})
    init(root, *SOURCE)
    assert truedoc(root, "check").code == 0
    assert not (shop / ".github").exists()


@pytest.mark.parametrize("folder", ["docs", "assets"])
def test_from_a_subfolder_it_sets_up_the_whole_project(shop, folder):
    init(write_files(shop, {"assets/logo.svg": "<svg/>"}) / folder, *SOURCE)
    assert contents(shop).keys() == {*FILES, *WRITTEN, "assets/logo.svg"}
    assert (truedoc(shop, "check").code, truedoc(shop / "docs", "check").code) == (0, 0)


def test_without_git_there_are_only_settings_and_a_baseline(tmp_path):
    init(write_files(tmp_path, {"README.md": FILES["README.md"]}), *SOURCE)
    assert contents(tmp_path).keys() == {"README.md", "truedoc.toml", ".truedoc-baseline"}
    assert truedoc(tmp_path, "check").code == 0


@pytest.mark.parametrize("settings", ["", 'python = ".venv"\n'])
def test_the_baseline_holds_with_the_environment_and_without(shop, tmp_path, settings):
    files = {
        ".venv/lib/python3.12/site-packages/till/__init__.py": "def ring(): ...\n",
        ".gitignore": ".venv\n",
        "truedoc.toml": settings,
        "docs/index.md": "```python\nfrom till import ring\n\nring(loud=True)\n```\n",
    }
    assert "holds 3 findings" in init(write_files(shop, files), *SOURCE)
    assert truedoc(shop, "check").code == 0
    assert run_job(shop, tmp_path) == 0


@pytest.mark.parametrize("service", ["github", "gitlab"])
def test_without_a_source_it_names_the_variable_to_set(shop, tmp_path, monkeypatch, service):
    monkeypatch.setattr("truedoc.cli.init.installed_origin", lambda: None)
    assert "until you set TRUEDOC_SOURCE" in init(shop, "--ci", service).splitlines()[-1]
    before = contents(shop)
    assert "TRUEDOC_SOURCE" not in init(shop, "--ci", service)
    assert contents(shop) == before
    assert run_job(shop, tmp_path) == 0


@pytest.mark.parametrize("folder", ["", "libs/Jo's shop"])
def test_without_a_source_the_hook_runs_the_truedoc_on_the_path(tmp_path, monkeypatch, folder):
    monkeypatch.setattr("truedoc.cli.init.installed_origin", lambda: None)
    root = write_files(tmp_path / "top" / folder, {**FILES, "truedoc.toml": ""})
    commit_all(tmp_path / "top")
    init(root)
    assert run_hook(root, tmp_path).returncode == 0
    write_files(root, {"docs/index.md": "[Lost](lost.md)\n"})
    ran = run_hook(root, tmp_path)
    assert (ran.returncode, "docs/index.md:1" in ran.stdout) == (1, True)
    folders = [each for each in os.get_exec_path() if not Path(each, "truedoc").exists()]
    ran = run_hook(root, tmp_path, PATH=os.pathsep.join(folders))
    assert (ran.returncode, "the docs were not checked" in ran.stdout) == (0, True)


def test_flags_decline_the_job_and_the_hook(shop):
    init(shop, *SOURCE, "--ci", "none", "--no-hook")
    assert contents(shop).keys() == {*FILES, ".truedoc-baseline"}


def test_it_says_how_to_commit_a_file_that_git_ignores(shop):
    assert "git add --force pyproject.toml" in init(write_files(shop, {".gitignore": ".truedoc*\n"}))


def test_no_link_leads_it_out_of_the_repository(shop, tmp_path):
    outside = write_files(tmp_path / "outside", {"hooks.yaml": "repos: []\n"})
    (shop / ".github").symlink_to(outside)
    (shop / ".pre-commit-config.yaml").symlink_to(outside / "hooks.yaml")
    init(shop, *SOURCE)
    assert contents(outside) == {"hooks.yaml": b"repos: []\n"}


@pytest.mark.parametrize(("error", "code"), [(KeyboardInterrupt, 130), (RuntimeError, 101)])
def test_a_failure_at_the_last_step_takes_everything_back(shop, monkeypatch, error, code):
    def fail(*arguments):
        (shop / ".truedoc-baseline").write_text("")
        raise error

    monkeypatch.setattr("truedoc.cli.init.accept_findings", fail)
    before = contents(shop)
    assert truedoc(shop, "init", "--yes", *SOURCE).code == code
    assert contents(shop) == before


@pytest.mark.parametrize("files", [{".github": "a file\n"}, {".truedoc-baseline": "damaged\n"}, {"truedoc.toml": "a"}])
def test_an_error_leaves_nothing_behind(shop, files):
    before = contents(write_files(shop, files))
    assert truedoc(shop, "init", "--yes", *SOURCE).code == 2
    assert contents(shop) == before
