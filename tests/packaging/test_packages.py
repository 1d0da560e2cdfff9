"""Which folders and files count as the project's packages."""

import os

import pytest

from truedoc.evidence.lookup import Found, Unknown
from truedoc.packaging.packages import module_name, packages
from truedoc.python.inference import resolve

from support.projects import open_project


def named(name, rest=""):
    return f'[project]\nname = "{name}"\n{rest}'


LAYOUTS = {
    "flat": ({"shop/__init__.py": "", "tests/__init__.py": "", "examples/demo/__init__.py": ""}, {"shop": "shop"}),
    "src": (
        {"src/shop/__init__.py": "", "src/till.py": "", "noxfile.py": ""},
        {"shop": "src/shop", "till": "src/till.py"},
    ),
    "setup.py for a later Python": (
        {"setup.py": 'type Name = str\nsetup(package_dir={"shop": "code"})\n', "code/__init__.py": ""},
        {"shop": "code"},
    ),
    "stray init in src": ({"src/__init__.py": "", "src/shop/__init__.py": ""}, {"shop": "src/shop"}),
    "nested": ({"harness/setup.py": "", "harness/shop/__init__.py": ""}, {"shop": "harness/shop"}),
    "nested with no packaging": (
        {"backend/shop/__init__.py": "", "backend/shop/a/__init__.py": ""},
        {"shop": "backend/shop"},
    ),
    "monorepo": (
        {"libs/a/pyproject.toml": named("shop"), "libs/a/src/shop/__init__.py": ""}
        | {"libs/b/pyproject.toml": named("till"), "libs/b/till.py": "", "libs/b/helper.py": ""},
        {"shop": "libs/a/src/shop", "till": "libs/b/till.py"},
    ),
    "namespace": ({"pyproject.toml": named("acme-shop"), "acme/shop/__init__.py": ""}, {"acme": "acme"}),
    "single module": ({"shop.py": "", "setup.py": "", "conftest.py": ""}, {"shop": "shop.py"}),
    "package-dir": (
        {"setup.py": 'setup(package_dir={"shop": "code"})', "code/__init__.py": ""},
        {"shop": "code"},
    ),
    "package-dir by variable": (
        {"setup.py": 'HOME = "code"\nsetup(package_dir={"": HOME})', "code/shop.py": ""},
        {"shop": "code/shop.py"},
    ),
    "setup call that isn't followed": (
        {"setup.py": 'go = lambda: setup(packages=find_packages(where="code"))', "code/shop.py": ""},
        {"shop": "code/shop.py"},
    ),
    "commented out": (
        {"setup.py": '# package_dir={"": "old"}\nsetup()', "old/till.py": "", "shop/__init__.py": ""},
        {"shop": "shop"},
    ),
    "named by Flit": (
        {"pyproject.toml": '[tool.flit.metadata]\nmodule = "shop"', "shop.py": "", "helper.py": ""},
        {"shop": "shop.py"},
    ),
    "setup.cfg": (
        {"setup.cfg": "[options]\npackage_dir =\n    =code\n", "code/shop/__init__.py": ""},
        {"shop": "code/shop"},
    ),
    "named like a tool": ({"pyproject.toml": named("tasks"), "tasks/__init__.py": ""}, {"tasks": "tasks"}),
    "setting": (
        {"truedoc.toml": 'source-roots = ["x/y"]', "x/y/shop/__init__.py": "", "other/__init__.py": ""},
        {"shop": "x/y/shop"},
    ),
    "broken packaging": ({"pyproject.toml": "", "setup.cfg": "[options", "shop/__init__.py": ""}, {"shop": "shop"}),
}


@pytest.mark.parametrize(("files", "expected"), LAYOUTS.values(), ids=LAYOUTS)
def test_packages(tmp_path, files, expected):
    assert {package.name: package.path for package in packages(open_project(tmp_path, files))} == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"setup.py": 'if FAST:\n    built = [CMakeExtension(name="shop._fast")]\nsetup()'}, "shop._fast"),
        ({"pyproject.toml": named("shop", '[build-system]\nbuild-backend = "maturin"')}, "shop.shop"),
    ],
)
def test_extension_modules(tmp_path, files, expected):
    (package,) = packages(open_project(tmp_path, files | {"shop/__init__.py": ""}))
    assert package.compiled == (expected,)


def test_a_linked_folder_is_named_by_its_link(tmp_path):
    files = {"shop/__init__.py": "", "builders/__init__.py": "", "builders/oven.py": "def bake(): ..."}
    open_project(tmp_path, files)
    os.symlink("../builders", tmp_path / "shop/kitchen")
    project = open_project(tmp_path)
    assert module_name(project, "builders/oven.py") == "shop.kitchen.oven"
    assert resolve(project, "shop.kitchen.oven.bake").value.location.path == "builders/oven.py"


def test_a_namespace_spans_its_folders_and_stays_open(tmp_path):
    files = {f"{name}/pyproject.toml": named(f"acme-{name}") for name in ("shop", "till")}
    files |= {f"{name}/src/acme/{name}/__init__.py": "" for name in ("shop", "till")}
    project = open_project(tmp_path, files)
    assert [type(resolve(project, f"acme.{name}")) for name in ("shop", "till", "bank")] == [Found, Found, Unknown]


def test_own_packages_win_over_installed_ones(tmp_path):
    files = {
        "repo/shop/__init__.py": "new = 1",
        "site-packages/shop/__init__.py": "old = 1",
        "site-packages/bank.py": "x = 1",
    }
    open_project(tmp_path, files)
    project = open_project(tmp_path / "repo", python=str(tmp_path / "site-packages"))
    assert [isinstance(resolve(project, name), Found) for name in ("shop.new", "shop.old", "bank.x")] == [
        True,
        False,
        True,
    ]
