"""Nothing in a repository runs. Each canary would write a file if it did."""

import os
import shutil
import subprocess
import sys

import pytest
from robustness.reader_projects import EVERYTHING, READERS, places_in, read_files, reader_project
from robustness.running import KILL_AFTER_S, findings_of, run_capped, run_watched
from robustness.shapes import PROJECT, notebook

from support.projects import commit_all, git, write_files
from support.tools import require


@pytest.fixture
def sung(tmp_path):
    """The folder in which canaries leave their names."""
    (tmp_path / "sung").mkdir()
    return tmp_path / "sung"


def canary(sung, name):
    return f"open({str(sung / name)!r}, 'w').close()\n"


@pytest.mark.parametrize("arguments", [(), ("--since", "HEAD~1"), ("--fix", "--unsafe-fixes")])
def test_no_code_of_the_project_runs(arguments, sung, tmp_path):
    apply = f'!!python/object/apply:os.mkdir ["{sung}/tag"]'
    packages = "env/lib/python3.11/site-packages"
    files = PROJECT | {
        "docs/conf.py": canary(sung, "conf") + 'import shop\nextensions = ["sphinx.ext.autodoc", "shop"]\n',
        "docs/index.rst": f".. automodule:: shop\n   :members:\n\n.. program-output:: touch {sung}/directive\n",
        "setup.py": canary(sung, "setup") + f"setup(version=eval({canary(sung, 'eval')!r}))\n",
        "shop/__init__.py": canary(sung, "package") + "import other\n",
        "shop/cli.py": canary(sung, "program") + PROJECT["shop/cli.py"],
        "mkdocs.yml": f"site_name: {apply}\ndocs_dir: guide\nhooks: [hook.py]\nplugins: [macros]\n"
        "x: !!python/name:hook.x\n",
        "hook.py": canary(sung, "hook"),
        "main.py": canary(sung, "macros"),
        "Makefile": f"X := $(shell touch {sung}/make)\nall:\n",
        "guide/index.md": (
            f"---\ntitle: {apply}\n---\n\n```python\n{canary(sung, 'example')}import shop, other\nother.f()\n```\n\n"
            f"```sh\nshop --count $(touch {sung}/shell)\npython main.py --x\nmake all\n```\n\n"
            f"```yaml\na: {apply}\n```\n"
        ),
        "tour.ipynb": notebook(("code", canary(sung, "cell") + f"!touch {sung}/magic\n")),
        f"{packages}/other.py": canary(sung, "dependency") + "def f(): ...\n",
        f"{packages}/start.pth": "import os; " + canary(sung, "pth"),
        f"{packages}/sitecustomize.py": canary(sung, "sitecustomize"),
        "env/bin/python": f"#!/bin/sh\ntouch {sung}/interpreter\n",
    }
    root = write_files(tmp_path / "project", files)
    (root / "env/bin/python").chmod(0o755)
    commit_all(root)
    commit_all(write_files(root, {"new.md": "[a](gone.md)\n", "shop/cli.py": files["shop/cli.py"] + "x = 1\n"}))
    assert "new.md" in [each["path"] for each in findings_of(root, "--python", "env/bin/python", *arguments)]
    assert os.listdir(sung) == []


def _with_canaries(name, sung):
    return reader_project(name, change=lambda _, text: text.replace("SUNG", str(sung)))


@pytest.mark.parametrize("name", READERS)
def test_nothing_that_a_reader_meets_runs(name, sung, tmp_path):
    case = _with_canaries(name, sung)
    done = run_watched(case.lay_out(tmp_path / "project"), sung, "check", "--no-cache", *EVERYTHING, *case.args)
    # A canary of a tool that isn't installed can't sing, but the attempt to start that tool would show.
    assert (done.returncode, "STARTED" in done.stderr) == (1, False), done.stderr
    assert os.listdir(sung) == []


@pytest.mark.parametrize("name", READERS)
def test_each_file_of_a_reader_bears_on_the_report(name, tmp_path):
    """Otherwise its canaries would prove nothing."""
    case = reader_project(name)
    whole = places_in(case, tmp_path / "whole")
    assert "unreadable-file" not in [rule for rule, *_ in whole]
    for index, path in enumerate(read_files(name)):
        files = {other: data for other, data in case.files.items() if other != path}
        if path.startswith("build/"):
            files[path] = b""  # `--site` needs its folder.
        assert places_in(case._replace(files=files), tmp_path / str(index)) != whole, path


def test_the_watch_sees_a_program_that_the_user_asks_for(sung, tmp_path):
    root = write_files(tmp_path / "project", PROJECT)
    assert "STARTED" in run_watched(root, sung, "snapshot", "--name", "tool", f"{sys.executable} -m json.tool").stderr


@pytest.mark.parametrize(
    ("name", "command", "songs"),
    [
        ("recipes", "bash examples/run.sh", {"sourced", "substitution", "backticks", "eval", "redirection"}),
        ("make", "make test1", {"shell", "assignment", "recipe"}),
        ("just", "just lint1", {"backticks", "function", "recipe"}),
    ],
)
def test_the_real_tool_sets_the_canaries_off(name, command, songs, sung, tmp_path):
    program, *arguments = command.split()
    line = [require(shutil.which(program), program), *arguments]
    root = _with_canaries(name, sung).lay_out(tmp_path / "project")
    subprocess.run(line, cwd=root, capture_output=True, check=False, timeout=KILL_AFTER_S)
    assert songs <= set(os.listdir(sung))


def test_no_module_in_the_folder_stands_in_for_one_that_truedoc_imports(sung, tmp_path):
    # Python imports these for `-m` itself, before any of truedoc runs.
    code = "import runpy, sys; print(*sys.modules)"
    early = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    names = {*sys.stdlib_module_names, "yaml", "pyromark", "rapidfuzz", "pathspec", "platformdirs"} - set(early)
    root = write_files(tmp_path / "project", PROJECT | {f"{name}.py": canary(sung, name) for name in names})
    write_files(root, {f"page{index}.md": "```yaml\na: 1\n```\n" for index in range(400)})
    assert "README.md" in [each["path"] for each in findings_of(root)]
    spawning = "import truedoc.cli, truedoc.engine.workers as w; w.START_METHOD = 'spawn'; exit(truedoc.cli.main())"
    # Unlike -P, this isn't passed on to the workers.
    line = [sys.executable, "-c", f"import sys; del sys.path[0]; {spawning}", "check", "--no-cache"]
    assert subprocess.run(line, cwd=root, capture_output=True, timeout=KILL_AFTER_S).returncode == 1
    assert os.listdir(sung) == []


@pytest.mark.parametrize("arguments", [(), ("--since", "HEAD~2"), ("--since", "HEAD")])
def test_nothing_that_git_is_configured_with_runs(arguments, sung, tmp_path):
    root = write_files(tmp_path / "project", PROJECT | {"missing.md": "Text.\n", "shop/old.py": "def old(): ...\n"})
    write_files(root, {".gitattributes": "* diff=bird filter=bird merge=bird\n", "a.md": "See `shop/old.py`.\n"})
    commit_all(root)
    git(root, "mv", "missing.md", "moved.md")
    git(root, "mv", "shop/old.py", "shop/new.py")
    commit_all(write_files(root, {"shop/__init__.py": "def cost(count): ...\n"}))
    _commit_with_signature(root)
    write_files(root, {"new.md": "[a](missing.md)\n", "shop/cli.py": PROJECT["shop/cli.py"] + "x = 1\n"})
    # A partial clone fetches an object that it lacks.
    blob = git(root, "rev-parse", "HEAD~2:shop/__init__.py")
    (root / ".git/objects" / blob[:2] / blob[2:]).unlink()
    settings = {
        "log.showSignature": "true",
        "format.pretty": "%H %G?",
        "pager.log": "true",
        "core.hooksPath": "hooks",
        "remote.origin.url": str(tmp_path),
        "remote.origin.promisor": "true",
        "protocol.file.allow": "always",
    }
    programs = "core.fsmonitor core.pager core.alternateRefsCommand diff.external diff.bird.command diff.bird.textconv"
    programs += " filter.bird.clean filter.bird.smudge filter.bird.process gpg.program remote.origin.uploadpack"
    for name in [*programs.split(), "post-index-change", "reference-transaction"]:
        write_files(root, {f"hooks/{name}": f"#!/bin/sh\ntouch {sung}/{name}\nexit 1\n"})
        (root / "hooks" / name).chmod(0o755)
    for name, value in (settings | {name: str(root / "hooks" / name) for name in programs.split()}).items():
        git(root, "config", name, value)

    assert run_capped(root, "check", "--select", "all", *arguments).returncode == 1
    assert os.listdir(sung) == []

    # Plain git does set the canaries off.
    for command in ("status", "log -1", "diff", f"cat-file -p {blob}"):
        subprocess.run(["git", *command.split()], cwd=root, capture_output=True, check=False)
    assert {"core.fsmonitor", "gpg.program", "filter.bird.process"} <= set(os.listdir(sung))


def _commit_with_signature(root):
    person = "a <a@example.org> 1 +0000"
    header = f"tree {git(root, 'rev-parse', 'HEAD^{tree}')}\nparent {git(root, 'rev-parse', 'HEAD')}\n"
    signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n \n x\n -----END PGP SIGNATURE-----\n"
    write_files(root, {".git/signed": f"{header}author {person}\ncommitter {person}\n{signature}\nsigned\n"})
    git(root, "update-ref", "HEAD", git(root, "hash-object", "-t", "commit", "-w", ".git/signed"))
