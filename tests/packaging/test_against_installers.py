"""Asks the real uv, Poetry and PDM what they would install from wheels on the disk, and compares that with a recipe."""

import re
import shlex
import zipfile

import pytest

from truedoc.packaging.recipe import Recipe

from support.generators import run_tool
from support.projects import open_project

WHEELS = ["apple", "bread", "cocoa", "dates", "eggs", "flour", "grapes", "honey", "jam", "kale", "leek", "mint"]


def declared(name, dependencies, rest=""):
    return (
        f'[project]\nname = "{name}"\nversion = "1"\nrequires-python = ">=3.9"\ndependencies = {dependencies}\n{rest}'
    )


UV = {
    "pyproject.toml": declared(
        "shop",
        ["apple", "till"],
        """
optional-dependencies = {Fast_Lane = ["bread"], cards = ["till[cards]"]}
[dependency-groups]
dev = ["cocoa"]
Store_Formats = ["dates"]
docs = ["eggs", {include-group = "store.formats"}]
lint = ["flour"]
weigh = ["scales", "shop[fast-lane]"]
[tool.uv]
default-groups = ["dev", "lint"]
workspace = {members = ["packages/*"], exclude = ["packages/old"]}
sources = {till = {workspace = true}, scales = {path = "vendor/scales"}}
""",
    ),
    "packages/till/pyproject.toml": declared(
        "till", ["grapes"], 'optional-dependencies = {cards = ["honey"]}\n[dependency-groups]\ndev = ["jam"]'
    ),
    "packages/rota/pyproject.toml": declared("rota", ["kale"]),
    "packages/old/pyproject.toml": declared("old", ["mint"]),
    "vendor/scales/pyproject.toml": declared("scales", ["leek"]),
}
POETRY = {
    "pyproject.toml": """
[tool.poetry]
name = "shop"
version = "1"
extras = {Fast_Lane = ["bread"], cards = ["jam"]}
[tool.poetry.dependencies]
python = ">=3.9"
apple = <apple>}
bread = <bread>, optional = true}
jam = <jam>, optional = true}
[tool.poetry.group.dev.dependencies]
cocoa = <cocoa>}
[tool.poetry.group.Store_Formats]
optional = true
dependencies = {dates = <dates>}}
[tool.poetry.group.docs]
optional = true
include-groups = ["store-formats"]
dependencies = {eggs = <eggs>}}
[tool.poetry.group.tills]
optional = true
dependencies = {till = {path = "vendor/till", extras = ["cards"]}}
[dependency-groups]
lint = ["flour @ <flour:url>"]
""",
    "vendor/till/pyproject.toml": declared(
        "till", ["grapes @ <grapes:url>"], 'optional-dependencies = {cards = ["honey @ <honey:url>"]}'
    ),
}
PDM = {
    "pyproject.toml": declared(
        "shop",
        ["apple"],
        """
optional-dependencies = {Fast_Lane = ["bread"], cards = ["jam"]}
[dependency-groups]
Store_Formats = ["dates"]
docs = ["eggs", {include-group = "store-formats"}]
[tool.pdm]
distribution = false
dev-dependencies = {lint = ["flour"], tills = ["till @ file:///${PROJECT_ROOT}/vendor/till"]}
source = [{name = "pypi", url = "<wheels>", type = "find_links"}]
""",
    ),
    "vendor/till/pyproject.toml": declared("till", ["grapes"]),
}


def write_wheel(folder, name):
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}-1.dist-info/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
        wheel.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{name}-1.dist-info/RECORD", "")


class Shop:
    """A project, before and after its tool has locked it."""

    def __init__(self, folder, files, *lock):
        wheels = folder / "wheels"
        wheels.mkdir()
        for name in WHEELS:
            write_wheel(wheels, name)
        files = {path: self._with_wheels(text, wheels) for path, text in files.items()}
        self.root = folder / "locked"
        self.variables = {
            "UV_NO_INDEX": "1",
            "UV_OFFLINE": "1",
            "UV_FIND_LINKS": str(wheels),
            "UV_PROJECT_ENVIRONMENT": str(folder / "venv"),
            "VIRTUAL_ENV": str(folder / "venv"),
            **{f"{tool}_CACHE_DIR": str(folder / "cache" / tool) for tool in ("UV", "POETRY", "PDM")},
        }
        self.unlocked = open_project(folder / "unlocked", files)
        open_project(self.root, files)
        self.run("uv", "venv", "--no-project", "--no-python-downloads", str(folder / "venv"))
        self.run(*lock)
        self.locked = open_project(self.root)

    @staticmethod
    def _with_wheels(text, wheels):
        text = text.replace("<wheels>", wheels.as_uri())
        text = re.sub(r"<(\w+):url>", rf"{wheels.as_uri()}/\1-1-py3-none-any.whl", text)
        return re.sub(r"<(\w+)>", rf'{{path = "{wheels}/\1-1-py3-none-any.whl"', text)

    def run(self, *words):
        return run_tool(self.root, *words, **self.variables)

    def really_installed(self, command, line_start):
        printed = self.run(*shlex.split(command), "--dry-run")
        return set(re.findall(rf"(?m)^\s*{line_start} (\w+)(?!.*Skipped)", printed)) & set(WHEELS)


def followed(project, command):
    recipe = Recipe(project)
    recipe.run(command)
    return recipe.locked | recipe.unlocked


@pytest.fixture(scope="module")
def uv(tmp_path_factory):
    return Shop(tmp_path_factory.mktemp("uv"), UV, "uv", "lock", "--no-index")


@pytest.fixture(scope="module")
def poetry(tmp_path_factory):
    return Shop(tmp_path_factory.mktemp("poetry"), POETRY, "poetry", "lock")


@pytest.fixture(scope="module")
def pdm(tmp_path_factory):
    return Shop(tmp_path_factory.mktemp("pdm"), PDM, "pdm", "lock", "-G", ":all")


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--group DOCS --no-dev",
        "--only-group docs",
        "--only-group weigh",
        "--only-dev",
        "--no-default-groups --extra fast-lane",
        "--all-groups --no-group lint",
        "--all-extras --no-extra fast_lane",
        "--all-packages",
        "--all-packages --all-extras --no-dev",
        "--package till",
        "--package rota --group docs",
        "--project packages/till --extra cards",
        "--no-install-project --no-install-workspace --no-install-package apple",
    ],
)
def test_uv(uv, options):
    command = f"uv sync --frozen {options}"
    assert followed(uv.locked, command) == followed(uv.unlocked, command) == uv.really_installed(command, r"\+")


@pytest.mark.parametrize(
    "options",
    [
        "",
        "--with docs,tills --without dev",
        "--only docs -E cards",
        "--only main,lint -E 'cards fast-lane'",
        "--all-groups --all-extras",
    ],
)
def test_poetry(poetry, options):
    command = f"poetry install --no-root {options}"
    real = poetry.really_installed(command, "- Installing")
    assert followed(poetry.locked, command) == followed(poetry.unlocked, command) == real


@pytest.mark.parametrize(
    "options",
    ["-dG docs", "--group fast-lane", "--prod -G:all", "--no-default --with cards,lint", "--without lint,cards"],
)
def test_pdm(pdm, options):
    command = f"pdm install {options}"
    assert followed(pdm.locked, command) == followed(pdm.unlocked, command) == pdm.really_installed(command, "-")


@pytest.mark.parametrize(
    ("tool", "options"),
    [
        ("uv", "--frozen --group docs --no-dev"),
        ("uv", "--frozen --format requirements-txt --only-group weigh"),
        ("pdm", "-f requirements -G docs"),
        ("pdm", "--prod -G cards"),
    ],
)
def test_an_exported_file_is_installed(request, tool, options):
    shop = request.getfixturevalue(tool)
    real = set(re.findall(r"(?m)^(\w+)(?:==| @)", shop.run(tool, "export", *options.split()))) & set(WHEELS)
    assert real
    for output in ("-o docs.txt", "> docs.txt"):
        assert followed(shop.locked, f"{tool} export {options} {output} && pip install -r docs.txt") == real


def test_without_options_pdm_installs_the_groups_of_its_lock_file(pdm):
    assert followed(pdm.locked, "pdm install") == pdm.really_installed("pdm install", "-")
    assert followed(pdm.unlocked, "pdm install") == pdm.really_installed("pdm install --dev", "-")
