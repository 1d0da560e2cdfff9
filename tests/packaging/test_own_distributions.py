"""The same project, declared in each packaging format."""

import pytest

from truedoc.packaging.installed import installed_distributions, installed_entry_points
from truedoc.packaging.own import distributions

from support.projects import open_project, write_files

FORMATS = {
    "pep621": {
        "pyproject.toml": """
[project]
name = "shop"
requires-python = ">=3.9,<4"
dependencies = ["PyYAML>=6; os_name == 'posix'"]
optional-dependencies.Fast_Wire = ["msgpack"]
scripts.till = "shop.cli:main"
"""
    },
    "poetry": {
        "pyproject.toml": """
[tool.poetry]
name = "shop"
dependencies = {python = "^3.9", PyYAML = "^6", msgpack = {version = "*", optional = true}}
extras.fast-wire = ["msgpack"]
scripts.till = "shop.cli:main"
"""
    },
    "setup.cfg": {
        "setup.py": "from setuptools import setup\nsetup()",
        "setup.cfg": """
[metadata]
name = shop
[options]
python_requires = >=3.9,<4
install_requires = file: requirements.txt
[options.extras_require]
fast_wire = msgpack
[options.entry_points]
console_scripts =
    till = shop.cli:main
""",
    },
    "setup.py": {
        "setup.py": """
import setuptools

def read(name):
    with open(name) as lines:
        return [line.strip() for line in lines if not line.startswith("#")]

extras = {}
extras["fast.wire"] = ["msgpack"]
if __name__ == "__main__":
    setuptools.setup(
        name="shop", python_requires=">=3.9,<4", install_requires=read("requirements.txt"), extras_require=extras,
        entry_points={"console_scripts": ["till=shop.cli:main"]},
    )
"""
    },
}


@pytest.mark.parametrize("files", FORMATS.values(), ids=FORMATS)
def test_formats_agree(tmp_path, files):
    (own,) = distributions(open_project(tmp_path, files | {"requirements.txt": "# wire\nPyYAML>=6\n"}))
    assert (own.name, own.requires_python, own.dynamic) == ("shop", ">=3.9,<4", frozenset())
    assert [each.name for each in own.dependencies] == ["pyyaml"]
    assert {extra: [each.name for each in listed] for extra, listed in own.extras.items()} == {"fast-wire": ["msgpack"]}
    assert [each[:3] for each in own.entry_points] == [("console_scripts", "till", "shop.cli:main")]


@pytest.mark.parametrize(
    "files",
    [
        {"pyproject.toml": "[project]\nname = 'shop'\ndynamic = ['optional-dependencies']"},
        {"pyproject.toml": "[project"},
        {"setup.py": "import tools\nsetup(name='shop', extras_require=tools.extras())"},
        {"setup.py": "import tools\nsetup(name='shop', **tools.more)"},
        {"setup.py": "import os\nx = {}\nfor n in os.listdir('.'):\n    x[n] = []\nsetup(extras_require=x)"},
    ],
)
def test_computed_extras(tmp_path, files):
    (own,) = distributions(open_project(tmp_path, files))
    assert "extras" in own.dynamic


def test_installed(tmp_path):
    points = "[console_scripts]\nbank = bank.cli:main [color]\n"
    write_files(tmp_path / "site-packages", {"Big_Bank-2.1.dist-info/entry_points.txt": points})
    project = open_project(tmp_path / "shop", {"README.md": ""}, python="../site-packages")
    (bank,) = installed_distributions(project)
    assert bank[:2] == ("big-bank", "2.1")
    assert [each[:3] for each in installed_entry_points(project, bank.metadata)] == [
        ("console_scripts", "bank", "bank.cli:main")
    ]


def test_the_conditional_parts_of_an_extra_add_up(tmp_path):
    extras = """{'docs': ['furo'], 'docs:os_name=="nt"': ['colorama', *more()]}"""
    (own,) = distributions(open_project(tmp_path, {"setup.py": f"setup(name='shop', extras_require={extras})"}))
    assert [each.name for each in own.extras["docs"]] == ["furo", "colorama"]
    assert own.open_extras == {"docs"}
