"""Nothing outside the repository is opened, and no named pipe inside it."""

import json
import os
import re
import sys

import pytest
from robustness.reader_projects import EVERYTHING, PAGE_SUFFIXES, READERS, read_files, reader_project
from robustness.running import findings_of, refusals, run_capped, run_watched
from robustness.shapes import CONF, MKDOCS, PROJECT

from truedoc.commands.model import SNAPSHOT_FOLDER
from truedoc.workspace import git
from truedoc.workspace.disk import DiskTree

from support.projects import check_json, commit_all, write_files

_NAMES = ["a.md", "a.rst", "a.py", "a.json", "a.yml", "a.txt", "a.toml", "index.md", "__init__.py", "other.py"]
_USES = "# Shop\n\n```python\nimport other, shop.a\nother.f()\n```\n\n```sh\ntool --x\nmake x\n```\n\n`no_such_name`\n"
READ_FILES = [
    *("page.md", "tour.ipynb", "shop/a.py", "docs/conf.py", "mkdocs.yml", "setup.py", "setup.cfg", "pyproject.toml"),
    *("docs/requirements.txt", ".readthedocs.yaml", "shop/a.schema.json", "Makefile", ".gitignore", "docs/.gitignore"),
    *(".gitattributes", ".gitmodules", "uv.lock", "tox.ini", ".venv/lib/python3.11/site-packages/other.py"),
    f"{SNAPSHOT_FOLDER}/tool.json",
]
_SHELF = re.compile(r"((?:\.\.?/)*)\bshelf\b")
OWN_FILES = ["truedoc.toml", ".truedoc-baseline"]


@pytest.fixture
def outside(tmp_path):
    return write_files(tmp_path.resolve() / "outside", dict.fromkeys(_NAMES, "secret = 1\n"))


@pytest.fixture
def root(tmp_path):
    return write_files(tmp_path / "project", PROJECT | {"docs/index.md": _USES})


def watched(root, outside, *arguments):
    done = run_watched(root, outside, "check", "--select", "all", *arguments)
    assert "secret" not in done.stdout + done.stderr or "--python" in arguments
    return done


def replace(path, make):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    make(path)


def test_the_watch_sees_what_the_user_asks_to_be_read(root, outside):
    assert "OUTSIDE" in watched(root, outside, "--python", str(outside)).stderr


@pytest.mark.parametrize("arguments", [None, (), ("--since", "HEAD~1")], ids=["no git", "git", "since"])
def test_symbolic_links(arguments, root, outside):
    for path in READ_FILES:
        replace(root / path, lambda link: link.symlink_to(outside / "a.py"))
    for path in ("guide", "shop/sub", "src", ".venv/lib/python3.11/site-packages/shop2"):
        (root / path).symlink_to(outside)
    if arguments is not None:
        (root / ".gitmodules").unlink()  # git refuses to add it as a link
        commit_all(root)
        commit_all(write_files(root, {"new.md": "[a](guide/a.md#x) [b](page.md#x) [c](gone.md) `shop.sub.a.x`\n"}))
    done = watched(root, outside, *arguments or ())
    assert (done.returncode, "OUTSIDE" in done.stderr) == (1, False), done.stderr


@pytest.mark.parametrize("way", ["../../outside", "{outside}", "/../../outside", "link"])
def test_includes_and_settings(way, root, outside):
    way = way.format(outside=outside)
    (root / "docs").joinpath("link").symlink_to(outside)
    rst = "".join(f".. {name}:: {way}/a.rst\n\n" for name in ("include", "literalinclude", "image"))
    markdown = f'--8<-- "{way}/a.md"\n\n{{% include "{way}/a.md" %}}\n\n[a]({way}/a.md#x) [b]({way}/)\n\n'
    schema = f'{{"$schema": "x", "properties": {{"a": {{"$ref": "{way}/a.json"}}, '
    schema += f'"b": {{"$ref": "file://{outside}/a.json"}}}}}}'
    files = {
        "docs/conf.py": f'{CONF}import sys\nsys.path.insert(0, "{way}")\nfrom other import *\n'
        f'exec(open("{way}/a.py").read())\nhtml_static_path = ["{way}"]\n',
        "docs/a.rst": f"{rst}.. toctree::\n   :glob:\n\n   {way}/*\n\n.. automodule:: other\n",
        "docs/b.md": f'```{{include}} {way}/a.md\n```\n\n```json\n{{"a": {{"x": 1}}, "b": {{"x": 1}}}}\n```\n',
        "docs/a.schema.json": schema,
        "docs/requirements.txt": f"-r {way}/a.txt\n-e {way}\n",
        ".readthedocs.yaml": "sphinx: {configuration: docs/conf.py}\n"
        "python: {install: [requirements: docs/requirements.txt]}\n",
        "one/mkdocs.yml": f"{MKDOCS}INHERIT: {way}/a.yml\nnav: [{way}/a.md]\n",
        "one/docs/index.md": markdown,
        "two/mkdocs.yml": f"{MKDOCS}docs_dir: {way}\n",
        "two/setup.py": f'setup(name="a", package_dir={{"": "{way}"}}, install_requires=open("{way}/a.txt").read())\n',
        "Makefile": f"include {way}/a.txt\n",
        "truedoc.toml": f'source-roots = [".", "{way}"]\ndocs-requirements = ["{way}/a.txt"]\n'
        f'config-schemas = [{{schema = "docs/a.schema.json", paths = ["**"]}}, '
        f'{{schema = "{way}/a.json", paths = ["**"]}}]\n'
        f'sites = [{{root = "{way}", generator = "sphinx", config = "{way}/a.py"}}]\n',
    }
    settings = {"truedoc.toml": files.pop("truedoc.toml")}
    # truedoc's own settings are refused outright.
    for written, code in ((files, 1), (settings, 2)):
        done = watched(write_files(root, written), outside)
        assert (done.returncode, "OUTSIDE" in done.stderr) == (code, False), done.stderr


def _moved_shelf(name, way, folder):
    """Lays a reader's project out with its shelf beside it, to which it leads in the given way. Gives its root."""
    shelf = folder / "shelf"
    spelling = {"relative": r"\1../shelf", "absolute": str(shelf)}.get(way, r"\g<0>")
    case = reader_project(name, change=lambda _, text: _SHELF.sub(spelling, text))
    shelved = {path: data for path, data in case.files.items() if path.startswith("shelf/")}
    write_files(folder, shelved)
    rest = {path: data for path, data in case.files.items() if path not in shelved}
    root = case._replace(files=rest).lay_out(folder / "project")
    for path in {"linked folder": ["shelf"], "linked files": shelved}.get(way, ()):
        replace(root / path, lambda link, path=path: link.symlink_to(folder / path))
    return root


@pytest.mark.parametrize("name", [name for name in READERS if any(map(_SHELF.match, READERS[name].files))])
def test_what_a_reader_follows_inside_it_does_not_follow_outside(name, tmp_path):
    """`test_each_file_of_a_reader_bears_on_the_report` shows that the ways to the shelf are read, and taken."""
    for way in ("relative", "absolute", "linked folder", "linked files"):
        folder = tmp_path.resolve() / way.replace(" ", "-")
        root = _moved_shelf(name, way, folder)
        arguments = ("--no-cache", *EVERYTHING, *READERS[name].args)
        done = run_watched(root, folder / "shelf", "check", "--output-format", "json", *arguments)
        assert (done.returncode, "OUTSIDE" in done.stderr) == (1, False), f"{way}: {done.stderr}"
        # Nor does the report tell whether anything is there.
        (folder / "shelf").rename(folder / "gone")
        assert check_json(root, *arguments)["findings"] == json.loads(done.stdout)["findings"], way


@pytest.mark.parametrize("name", READERS)
def test_the_files_of_a_reader_as_links_that_lead_outside(name, tmp_path):
    case = reader_project(name)
    root = case.lay_out(tmp_path / "project")
    paths = [path for path in read_files(name) if not path.startswith("@") and not path.endswith(PAGE_SUFFIXES)]
    outside = write_files(tmp_path.resolve() / "outside", {path: case.files[path] for path in paths})
    for path in paths:
        replace(root / path, lambda link, path=path: link.symlink_to(outside / path))
    done = watched(root, outside, "--no-cache", *case.args)
    assert (done.returncode in (0, 1, 2), "OUTSIDE" in done.stderr) == (True, False), done.stderr


@pytest.mark.parametrize("setting", ["../outside", "link", "env"])
def test_the_python_setting(setting, root, outside):
    (root / "link").symlink_to(outside)
    replace(root / "env/lib/python3.11/site-packages", lambda link: link.symlink_to(outside))
    done = watched(write_files(root, {"truedoc.toml": f'python = "{setting}"\n'}), outside)
    assert (done.returncode, "OUTSIDE" in done.stderr, "--python" in done.stderr) == (2, False, True)


@pytest.mark.parametrize("name", OWN_FILES)
@pytest.mark.parametrize("kind", ["link", "pipe"])
def test_own_files_must_be_regular_and_inside(name, kind, root, outside):
    replace(root / name, os.mkfifo if kind == "pipe" else lambda link: link.symlink_to(outside / "a.toml"))
    done = watched(root, outside)
    assert (done.returncode, "OUTSIDE" in done.stderr) == (2, False)
    assert f"{name} is not a regular file inside the project" in done.stderr


@pytest.mark.parametrize("name", ["docs/.gitignore", ".gitattributes", "shop/.gitattributes", ".mailmap"])
def test_a_named_pipe_that_git_would_wait_on(name, root, monkeypatch):
    monkeypatch.setattr(git, "_PATIENCE_S", 0.3)
    gave_up, finds_pipe = [], DiskTree._finds_pipe_for_git
    monkeypatch.setattr(DiskTree, "_finds_pipe_for_git", lambda tree: gave_up.append(finds_pipe(tree)) or gave_up[-1])
    commit_all(write_files(root, {"shop/a.py": "def no_such_name(): ...\n"}))
    commit_all(write_files(root, {"shop/a.py": "\n"}))
    os.mkfifo(root / name)
    assert "README.md" in [each["path"] for each in check_json(root, "--no-cache")["findings"]]
    assert gave_up == [True] or (name == ".mailmap" and not gave_up)


@pytest.mark.parametrize("in_git", [False, True])
def test_named_pipes(in_git, root):
    if in_git:
        commit_all(write_files(root, dict.fromkeys(READ_FILES, "")))
    for path in READ_FILES:
        replace(root / path, os.mkfifo)
    assert "not a regular file" in refusals(findings_of(root))["page.md"]
    done = run_capped(root, "snapshot", "--name", "tool", f"{sys.executable} -m json.tool")
    assert (done.returncode, "not a regular file" in done.stderr) == (2, True), done.stderr
