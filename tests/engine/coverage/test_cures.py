"""Each cure raises the coverage when it is applied, and none is named where it wouldn't."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from support.covered import SHOP, cures, fenced, page_of
from support.projects import truedoc, write_files

INSTALLED = {
    "tills/__init__.py": "class Till:\n    def ring(self): pass\n\ndef open_till(number): pass\n",
    "tills/report.py": "import argparse\np = argparse.ArgumentParser()\np.add_argument('--day')\np.parse_args()\n",
}
HIDDEN_PARSER = """\
import argparse, copy, pickle

def main():
    parser = argparse.ArgumentParser()
    for name in pickle.loads(pickle.dumps(["--" + "".join(reversed("rl"))])):
        parser.add_argument(name)
    {}

if __name__ == "__main__":
    main()
"""
OPAQUE = HIDDEN_PARSER.format("pickle.loads(pickle.dumps(argparse.ArgumentParser.parse_args))(parser)")
PARTLY_KNOWN = HIDDEN_PARSER.format("parser.parse_args()")


def only_cure(page, kind):
    assert page["unchecked"]
    assert {cure["kind"] for cure in cures(page)} == {kind}
    return cures(page)[0]["advice"]


def assert_cured(before, after):
    assert after["checked"] > before["checked"]
    assert after["percent"] == 100


@pytest.mark.parametrize(
    "text",
    [
        fenced("python", "import tills\ntills.open_till(1)"),
        fenced("python", "from shop.own import OwnTill\nOwnTill().ring"),
        fenced("bash", "python -m tills.report --day 1"),
    ],
)
def test_an_environment(tmp_path, text):
    files = {
        "README.md": text,
        "shop/own.py": "from tills import Till\n\nclass OwnTill(Till):\n    def __init__(self): pass\n",
    }
    root = write_files(tmp_path / "shop", SHOP | files)
    environment = write_files(tmp_path / "site-packages", INSTALLED)
    before = page_of(root)
    assert "`tills`" in only_cure(before, "python")
    assert_cured(before, page_of(root, "--python", environment))


def test_an_environment_that_lacks_the_package_is_told_to_get_it(tmp_path):
    root = write_files(tmp_path / "shop", SHOP | {"README.md": fenced("python", "import scales")})
    environment = write_files(tmp_path / "site-packages", INSTALLED)
    before = page_of(root, "--python", environment)
    assert only_cure(before, "python").startswith("install `scales`")
    write_files(environment, {"scales.py": ""})
    assert_cured(before, page_of(root, "--python", environment))


@pytest.mark.parametrize(
    ("path", "source", "command"),
    [
        ("train.py", OPAQUE, "python train.py --lr 3"),
        ("train.py", PARTLY_KNOWN, "python train.py --lr 3"),
        ("train.py", PARTLY_KNOWN.replace('"rl"', '"etar"'), "python train.py --rate 1"),
        ("shop/fit.py", OPAQUE, "python -m shop.fit --lr 3"),
        ("bin/trainer", f"#!{sys.executable}\n{OPAQUE}", "trainer --lr 3"),
    ],
)
def test_a_snapshot(tmp_path, monkeypatch, path, source, command):
    write_files(tmp_path, SHOP | {path: source, "README.md": fenced("bash", command)})
    (tmp_path / path).chmod(0o755)
    monkeypatch.setenv("PATH", os.pathsep.join([str(tmp_path / "bin"), os.path.dirname(sys.executable)]), os.pathsep)
    before = page_of(tmp_path)
    advised = shlex.split(only_cure(before, "snapshot").split("`")[-2])
    assert truedoc(tmp_path, *advised[1:]).code == 0
    assert_cured(before, page_of(tmp_path))


@pytest.mark.parametrize(
    ("files", "build"),
    [
        (
            {
                "mkdocs.yml": "site_name: Shop\nhooks: [hook.py]\n",
                "hook.py": "def on_page_markdown(markdown, **rest):\n    return markdown + '\\n## Pri' + 'ces\\n'\n",
                "docs/index.md": "# Shop\n\nSee the [list](#prices).\n",
            },
            ["mkdocs", "build", "-q", "-d", "out"],
        ),
        (
            {
                "docs/conf.py": "def setup(app):\n    app.connect('source-read', add)\n\n"
                "def add(app, name, text):\n    text[0] += '\\n.. _pri' + 'ces:\\n\\nPrices\\n------\\n'\n",
                "docs/index.rst": "Shop\n====\n\nSee :ref:`prices`.\n",
            },
            ["sphinx", "-q", "docs", "out"],
        ),
    ],
)
def test_a_built_site(tmp_path, files, build):
    write_files(tmp_path, files | {".gitignore": "out\n"})
    path = next(each for each in files if "index" in each)
    before = page_of(tmp_path, path=path)
    assert "`--site`" in only_cure(before, "site")
    subprocess.run([sys.executable, "-m", *build], cwd=tmp_path, check=True, capture_output=True)
    assert_cured(before, page_of(tmp_path, "--site", "out", path=path))


SCHEMA = json.dumps({"type": "object", "properties": {"tax_rate": {}, "colour": {}}})
SETTINGS = {
    "config-schemas": (
        {"README.md": fenced("toml", "[tool.shop]\ncolour = 1"), "shop/look.py": "colour = 1\n"},
        {"truedoc.toml": '[[config-schemas]]\nschema = "keys.json"\npaths = ["README.md"]\n', "keys.json": SCHEMA},
    ),
    "config-schemas, for a key that the source lacks": (
        {"README.md": fenced("toml", "[tool.shop]\ncolour = 1")},
        {"truedoc.toml": '[[config-schemas]]\nschema = "keys.json"\npaths = ["README.md"]\n', "keys.json": SCHEMA},
    ),
    "config-schemas, for a block of no known owner": (
        {"README.md": fenced("yaml", "tax_rate: 1"), "shop/tax.py": "tax_rate = 1\n"},
        {"truedoc.toml": '[[config-schemas]]\nschema = "keys.json"\npaths = ["README.md"]\n', "keys.json": SCHEMA},
    ),
    "docs-requirements": (
        {
            "docs/index.rst": "Shop\n====\n\n.. autofunction:: shop.weigh.weigh\n",
            "docs/conf.py": "extensions = ['sphinx.ext.autodoc']\n",
            "shop/weigh.py": "import scales\n\ndef weigh(): pass\n",
        },
        {"truedoc.toml": 'docs-requirements = [".", "scales"]\n'},
    ),
    "source-roots": (
        {"README.md": fenced("python", "import tills"), "third_party/x/tills/__init__.py": ""},
        {"truedoc.toml": 'source-roots = [".", "third_party/x"]\n'},
    ),
}


@pytest.mark.parametrize("name", SETTINGS)
def test_a_setting(tmp_path, name):
    files, setting = SETTINGS[name]
    path = next(iter(files))
    before = page_of(write_files(tmp_path, SHOP | files), path=path)
    assert f"`{name.partition(',')[0]}`" in only_cure(before, "setting")
    assert_cured(before, page_of(write_files(tmp_path, setting), path=path))


def test_mending_a_module(tmp_path):
    files = {"README.md": fenced("python", "from shop.till import ring"), "shop/till.py": "def ring(:\n"}
    before = page_of(write_files(tmp_path, SHOP | files))
    assert "`shop/till.py`" in only_cure(before, "edit")
    assert_cured(before, page_of(write_files(tmp_path, {"shop/till.py": "def ring(): pass\n"})))


TOLERANT = "import argparse\nargs, rest = argparse.ArgumentParser().parse_known_args()\nprint(rest)\n"
INCURABLE = {
    "the reader's package": (fenced("python", "import my_plugin"), {}),
    "a module beside the examples": (fenced("python", "import helpers"), {"examples/helpers.py": ""}),
    "a folder of the repository": (fenced("bash", "python -m recipes.gone --lr 1"), {"recipes/a.txt": ""}),
    "a parser that takes anything": (fenced("bash", "python train.py --lr 3"), {"train.py": TOLERANT}),
    "no parser": (fenced("bash", "python train.py --lr 3"), {"train.py": "print(1)\n"}),
    "no help": (fenced("bash", "python train.py --lr 3"), {"train.py": "import sys\nprint(sys.argv[2])\n"}),
    "a namesake": (fenced("bash", "python a/train.py --lr 3"), {"a/train.py": OPAQUE, "b/train.py": ""}),
    "another version": (fenced("bash", "pip install shop==0.1\nshop --mode fast"), {}),
    "a launcher": (fenced("bash", "torchrun --nnodes 1 $SCRIPT"), {}),
    "a page of no site": ("[a](out/a.html)\n", {".gitignore": "out\n"}),
}


@pytest.mark.parametrize("name", INCURABLE)
def test_no_cure_where_none_would_help(tmp_path, name):
    text, files = INCURABLE[name]
    page = page_of(write_files(tmp_path, SHOP | files | {"README.md": text}))
    assert page["unchecked"]
    assert not cures(page)


@pytest.mark.parametrize("target", ["../../elsewhere/a.html", "{{ base }}/a.md"])
def test_no_build_settles_a_link_out_of_the_site(tmp_path, target):
    write_files(tmp_path, {"mkdocs.yml": "site_name: Shop\n", "docs/index.md": f'<a href="{target}">a</a>\n'})
    page = page_of(tmp_path, path="docs/index.md")
    assert page["unchecked"]
    assert not cures(page)
