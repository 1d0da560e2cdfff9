"""Each line is given to truedoc and to the real just, tox, nox or npm, and the two must agree."""

import json
import shlex
import shutil
import subprocess
import sys

import pytest

from truedoc.commands.runners.targets import targets
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.markup.documents import documents

from support.projects import open_project, write_files
from support.tools import require


def answers(root, files, lines):
    """`Found`, `Missing` or `Unknown` for each line as a whole."""
    project = open_project(root, files | {"AGENTS.md": "```sh\n" + "\n".join(lines) + "\n```\n"})
    kinds = {line: set() for line in lines}
    for target in targets(project, documents(project, "AGENTS.md")[0]):
        kinds[lines[target.name.line - 2]].add(type(target.found))
    return {line: next((each for each in (Missing, Unknown, Found) if each in kinds[line]), None) for line in lines}


def assert_agreement(root, files, lines, accepted):
    assert True in accepted and False in accepted
    expected = {line: Found if is_accepted else Missing for line, is_accepted in zip(lines, accepted, strict=True)}
    assert answers(root, files, lines) == expected


def by_program(root, lines, *options):
    commands = [(name, *options, *rest) for name, *rest in map(shlex.split, lines)]
    return [subprocess.run(each, cwd=root, capture_output=True, check=False).returncode == 0 for each in commands]


def in_one_process(root, lines, definition):
    """Whether `accepts(words)`, which `definition` defines, holds for each line."""
    code = f"import json, shlex, sys\n{definition}\nprint(json.dumps([accepts(shlex.split(e)[1:]) for e in {lines!r}]))"
    done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


JUSTFILES = {
    "justfile": """\
set shell := ["sh", "-c"]
import 'tasks/more.just'
import? 'tasks/more.just'
mod docs
mod ship 'tasks/shipping.just'
alias t := test
export GREETING := "hello: it's me"
banner := '''
ghost:
'''
sizes := (
"small" + "large"
)

# lint: not a recipe
[group('checks')]
test size="a:b" kind=("x" + "y"): build
    echo "it's {{size}}
@build:
    echo built

[private]
serve $port +files:
    echo {{port}} {{files}}
_hidden: (serve "1" "2")
""",
    "tasks/more.just": "format:\n\techo tidy\n",
    "tasks/shipping.just": "post address:\n  echo {{address}}\n",
    "docs/mod.just": "html:\n  echo html\n",
}
JUST_LINES = """\
just test
just t small large build
just test small large lint
just build format _hidden
just build lint
just lint
just ghost
just banner
just set
just serve 80 lint test
just docs html
just docs::html build
just docs pdf
just docs::build
just ship post lint
just ship html
just --set banner x GREETING=hi build
just -f tasks/more.just format
just --justfile=tasks/more.just build
""".splitlines()


def test_just(tmp_path):
    require(shutil.which("just"), "just")
    write_files(tmp_path, JUSTFILES)
    assert_agreement(tmp_path, JUSTFILES, JUST_LINES, by_program(tmp_path, JUST_LINES, "--dry-run"))


TOX_INI = """\
[tox]
env_list =
    py3{11-13}-dj{42, 50}  # the supported ones
    lint
labels =
    static = lint, types
[testenv]
deps =
    sqlite,pg: driver
    !slow-cov: coverage
[testenv:docs-{build,watch}]
labels = prose
[testenv:types]
"""
TOX_TOML = """\
env_list = ["lint", { product = [{ prefix = "py3", start = 11, stop = 13 }, ["dj42", "dj50"]] }, "sqlite", "pg-cov"]
labels = { static = ["lint", "types"] }
[env_base.docs]
factors = ["build", "watch"]
labels = ["prose"]
[env.types]
"""
TOX_LINES = """\
tox -e lint
tox run -e py312-dj50,types
tox -e py312-dj51
tox -e py314-dj42-pg
tox -epy
tox -e 3.12-sqlite-cov
tox r -re docs-build
tox -e docs-serve
tox -e lint,typing
tox -e pypy3 -- -e nothing
tox -e format
""".splitlines()
TOX_ACCEPTS = """
from tox.report import HandledError
from tox.run import setup_state
def accepts(words):
    try:
        return bool(list(setup_state(words).envs.iter()))
    except HandledError:
        return False
    finally:
        sys.stdout = sys.__stdout__
"""


@pytest.mark.parametrize(
    ("files", "more_lines"),
    [
        ({"tox.ini": TOX_INI}, ["tox -e docs", "tox -m static", "tox -m prose", "tox -m slow"]),
        ({"pyproject.toml": f'[tool.tox]\nlegacy_tox_ini = """\n{TOX_INI}"""\n'}, []),
        ({"pyproject.toml": "[tool.other]\n", "tox.toml": TOX_TOML}, ["tox -m static", "tox -m slow"]),
    ],
    ids=["ini", "legacy", "toml"],
)
def test_tox(tmp_path, files, more_lines):
    lines = TOX_LINES + more_lines
    assert_agreement(tmp_path, files, lines, in_one_process(write_files(tmp_path, files), lines, TOX_ACCEPTS))


NOXFILE = """\
import nox
from nox import session as task

PYTHONS = ["3.11", "3.12"]

@nox.session(python=PYTHONS)
@nox.parametrize("django", ["4.2", "5.0"])
@nox.parametrize("size, fast", [("s", True), nox.param("l", False, id="large")])
def tests(session):
    session.run("pytest")

@nox.session(name="type-check", python="3.12", tags=["static"])
def types(session): ...

@task
def lint(session): ...

def helper(session): ...
"""
NOX_LINES = """\
nox -s lint type-check
nox -s lint types
nox -s helper
nox --session=tests
nox -rs tests-3.11 -- -s nothing
nox -e tests-3.9
nox -s type-check-3.12
nox -s lint-3.12
nox -s "tests-3.12(size='s', fast=True, django='5.0')"
nox -s 'tests-3.12(size="s",fast=True,django="5.0")'
nox -s "tests-3.12(large, django='4.2')"
nox -s "tests-3.12(size='s', fast=True, django='3.2')"
nox -s "lint(fast)"
nox -t static
""".splitlines()
NOX_ACCEPTS = """
from nox.__main__ import main
def accepts(words):
    sys.argv = ["nox", "--list", *words]
    try:
        main()
    except SystemExit as stop:
        return not stop.code
"""


def test_nox(tmp_path):
    files = {"noxfile.py": NOXFILE}
    assert_agreement(tmp_path, files, NOX_LINES, in_one_process(write_files(tmp_path, files), NOX_LINES, NOX_ACCEPTS))


MANIFESTS = {
    "package.json": '{"workspaces": ["web/*"], "scripts": {"build": "true", "lint:css": "true"}}',
    "web/till/package.json": '{"name": "@shop/till", "scripts": {"dev": "true", "test": "true"}}',
}
NPM_LINES = """\
npm run -s lint:css -- --fix
npm run-script lint
npm run dev -w @shop/till
npm run build --workspace=web/till
npm --prefix web/till test
npm start --prefix web/till
npm run dev --workspaces
""".splitlines()


def test_npm(tmp_path):
    require(shutil.which("npm"), "npm")
    write_files(tmp_path, MANIFESTS)
    assert_agreement(tmp_path, MANIFESTS, NPM_LINES, by_program(tmp_path, NPM_LINES, "--no-update-notifier"))


SESSION = "import nox\n@nox.session\ndef lint(session): ...\n"
UNKNOWABLE = {
    "a justfile that falls back": ("just serve", {"justfile": "set fallback\nlint:\n"}),
    "a justfile with a private import": ("just serve", {"justfile": "import? 'local.just'\nlint:\n"}),
    "a justfile with an open string": ("just serve", {"justfile": "name := 'shop\nlint:\n"}),
    "a justfile of brackets": ("just serve", {"justfile": "name := " + "(" * 100_000}),
    "a broken tox.ini": ("tox -e serve", {"tox.ini": "envlist"}),
    "a substituted list": ("tox -e serve", {"tox.ini": "[tox]\nenvlist = {[base]names}\n"}),
    "a huge product": ("tox -e serve", {"tox.ini": "[tox]\nenvlist = " + "{a,b,c}-" * 60 + "z\n"}),
    "a tox plugin": ("tox -e serve", {"tox.ini": "[tox]\nrequires = tox-shelves\n"}),
    "a reference in TOML": ("tox -e serve", {"tox.toml": 'env_list = [{replace = "ref", of = ["a"]}]\n'}),
    "sessions from a loop": ("nox -s serve", {"noxfile.py": SESSION + "for e in NAMES: nox.session(name=e)(run)\n"}),
    "sessions from a module": ("nox -s serve", {"noxfile.py": SESSION + "import tasks\n", "tasks.py": SESSION}),
    "computed Pythons": ("nox -s lint-3.9", {"noxfile.py": SESSION.replace("session\n", "session(python=all())\n")}),
    "a broken noxfile": ("nox -s serve", {"noxfile.py": "def"}),
    "a deep package.json": ("npm run serve", {"package.json": "[" * 100_000}),
    "an unlisted workspace": ("npm run serve -w till", {"package.json": "{}"}),
    "no file at all": ("just serve", {}),
}


@pytest.mark.parametrize("name", UNKNOWABLE)
def test_what_cannot_be_read_is_unknown(tmp_path, name):
    line, files = UNKNOWABLE[name]
    assert answers(tmp_path, files, [line]) == {line: Unknown}


def test_justfiles_that_import_each_other(tmp_path):
    files = {"justfile": "import 'a.just'\n", "a.just": "import 'justfile'\nlint:\n"}
    assert answers(tmp_path, files, ["just lint", "just serve"]) == {"just lint": Found, "just serve": Missing}


def test_a_variable_too_long_to_expand_may_name_any_target(tmp_path):
    names = " ".join(f"till-{number}" for number in range(500))
    files = {"Makefile": f"TILLS = {names}\n$(TILLS):\n\techo $@\n"}
    assert list(answers(tmp_path, files, ["make till-1", "make till-499"]).values()) == [Found, Unknown]
