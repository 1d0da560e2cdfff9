"""The hook under the real pre-commit, which builds and installs truedoc from a git repository."""

import os
import shutil
import subprocess
import sys

from support.projects import REPOSITORY, commit_all, write_files


def test_the_hook_finds_a_page_that_an_edit_to_code_broke(tmp_path):
    hooks = tmp_path / "hooks"
    shutil.copytree(REPOSITORY / "src", hooks / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in (".pre-commit-hooks.yaml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, hooks)
    settings = f"repos:\n- repo: {hooks.as_uri()}\n  rev: '{commit_all(hooks)}'\n  hooks:\n  - id: truedoc\n"
    files = {
        ".pre-commit-config.yaml": settings,
        "docs/conf.py": 'extensions = ["sphinx.ext.autodoc"]\n',
        "docs/index.rst": ".. autofunction:: shop.price\n",
        "shop/__init__.py": "def price(): ...\n",
    }
    project = write_files(tmp_path / "project", files)
    commit_all(project)

    def run():
        subprocess.run(["git", "add", "-A"], cwd=project, check=True)
        environment = os.environ | {"PRE_COMMIT_HOME": str(tmp_path / "home")}
        command = [sys.executable, "-m", "pre_commit", "run"]
        return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True, check=False)

    clean = run()
    assert clean.returncode == 0, clean.stdout
    write_files(project, {"shop/__init__.py": "def cost(): ...\n"})
    broken = run()
    assert (broken.returncode, "docs/index.rst:1" in broken.stdout) == (1, True), broken.stdout

    # pre-commit makes the hook's own environment the active one.
    with_environment = {
        ".gitignore": ".venv\n",
        ".venv/lib/python3.11/site-packages/till/__init__.py": "def open_drawer(): ...\n",
        "README.md": "```python\nfrom till import close_drawer\n```\n",
    }
    write_files(project, with_environment)
    assert "`till` has no `close_drawer`" in run().stdout
