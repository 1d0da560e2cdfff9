"""Examples are checked as docs, but they make nothing public and vouch for nothing that they use."""

import re

import pytest

from truedoc.vocabulary.lookups import occurs

from support.projects import check_json, commit_all, open_project, write_files

SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0"\n',
    "shop/__init__.py": "def price(sku): ...\ndef weigh(sku): ...\n",
    "README.md": "# Shop\n",
}


def found(root, *arguments):
    return sorted((each["rule"], each["path"]) for each in check_json(root, *arguments)["findings"])


def test_a_file_is_checked_when_it_is_named(tmp_path):
    files = {"tools/a.py": "from shop import gone\n", "tools/b.sh": "ls \\ \n  -l\n", "tools/c.yml": "a: 1\n b: 2\n"}
    write_files(tmp_path, SHOP | files)
    assert found(tmp_path) == []
    assert [rule for rule, _ in found(tmp_path, *files)] == ["broken-shell", "invalid-yaml", "unknown-import"]


@pytest.mark.parametrize("is_named", [False, True])
def test_a_change_breaks_an_example_which_is_a_promise_only_if_named(tmp_path, is_named):
    files = {"examples/a.py": "import shop\n\nshop.weigh(1)\n", "examples/old.py": "from shop import gone\n"}
    settings = {"truedoc.toml": 'example-scripts = ["examples/a.py"]' if is_named else ""}
    commit_all(write_files(tmp_path, SHOP | files | settings))
    write_files(tmp_path, {"shop/__init__.py": "def price(sku): ...\n"})
    findings = found(tmp_path, "--since", "HEAD")
    assert ("unknown-attribute", "examples/a.py") in findings
    assert [rule for rule, path in findings if path != "examples/a.py"] == ["breaking-change"] * is_named


def test_the_cache_sees_a_page_start_to_run_a_script(tmp_path):
    write_files(tmp_path, SHOP | {"tools/a.py": "from shop import gone\n"})
    assert found(tmp_path) == []
    write_files(tmp_path, {"README.md": "# Shop\n\nRun `python tools/a.py`.\n"})
    assert found(tmp_path) == [("unknown-import", "tools/a.py")]


PYTHON = """
import os
import tea
from shop.used_module import UsedClass, used_function as short

os.environ["USED_VARIABLE"] = os.environ["KNOWN_VARIABLE"]
parser.add_argument("--known-option")
till = UsedClass(used_keyword=tea.brew(known_keyword=1))
till.used_method(used_argument=2)

def known_function(known_parameter, cart: UsedClass):
    return cart.used_attribute, tea.known_attribute, short()
"""
SHELL = """
export USED_EXPORT=$KNOWN_INPUT
known_step() { shop used_command --used-option till.used_key=1; }
case $1 in
  --known-flag) known_step;;
esac
"""
YAML = "used_section:\n  _target_: shop.UsedTarget\n  known_source: 1\n  used_entry: ${.known_source}\n"


@pytest.mark.parametrize(("name", "text"), [("a.py", PYTHON), ("a.sh", SHELL), ("a.yaml", YAML)])
def test_only_what_an_example_defines_is_in_the_vocabulary(tmp_path, name, text):
    project = open_project(tmp_path, SHOP | {f"examples/{name}": text})
    words = set(re.findall(r"(?i)(?:used|known)[\w-]+", text))
    assert {word for word in words if occurs(project, word)} == {word for word in words if word[0] in "kK"}


def test_bulk_data_among_the_examples_is_passed_over(tmp_path):
    write_files(tmp_path, SHOP | {"examples/dump.yaml": "- a: 1\n" * 120_000, "examples/packed.py": b"\xff\x00" * 9})
    assert found(tmp_path) == []
