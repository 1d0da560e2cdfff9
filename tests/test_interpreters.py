"""Nothing depends on which Python runs truedoc. `.ci/tools.sh` installs a later one, and names it in `OTHER_PYTHON`."""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import truedoc
from truedoc.python import stdlib
from truedoc.syntax.python.parsing import parse_python

from support import other_python
from support.tools import require
from support.txtar import CASE_FOLDER, parse_case

TESTS = Path(__file__).parent
NEWER_SYNTAX = re.compile(r"(?m)^ *(?:type \w+.* = |(?:def|class) \w+\[|except [\w.]+, )")
MISTAKES = [
    "from shop import",
    "order(sku=, count=2)",
    'print(f"Total: {total})',
    'print(f"Total: {total")',
    'print(f"Total: total}")',
    'print(f"{total tip}")',
    'print("a "large" tea")',
    'label = "tea\\"',
    "[line for line lines]",
    "def order(count=1, sku): ...",
    "def order(*): ...",
    "if paid:\n    pass\nelse:\n    pass\nelif due:\n    pass",
    "import Cart from shop",
    "import shop as shop.cart",
    "try:\n    pay()\nexcept KeyError, OSError as error:\n    pass",
    "assert total = 3",
    "class Box[1]: ...",
    "type Sku =",
    'print "tea"',
    'order("Größe", sku=)',
]


@pytest.fixture(scope="module")
def elsewhere():
    """Has the other interpreter do a task of `support.other_python` for each item."""
    other = require(os.environ.get("OTHER_PYTHON"), "a second Python")
    path = os.pathsep.join([str(Path(truedoc.__file__).parents[1]), str(TESTS)])

    def run(task, items, python=other):
        command = [python, "-m", "support.other_python", task.__name__]
        environment = os.environ | {"PYTHONPATH": path}
        return json.loads(subprocess.check_output(command, input=json.dumps(items), text=True, env=environment))

    return run


def test_every_case_has_the_same_report(elsewhere, tmp_path):
    paths = sorted(CASE_FOLDER.rglob("*.txtar"))
    cases = [parse_case(path.read_bytes()) for path in paths]
    requests = [json.dumps([str(case.lay_out(tmp_path / str(index))), *case.args]) for index, case in enumerate(cases)]
    with ThreadPoolExecutor() as pool:
        theirs = pool.submit(elsewhere, other_python.reports, requests)
        ours = [other_python.reports(request) for request in requests]
    for path, one, other in zip(paths, ours, theirs.result(), strict=True):
        assert one == other, path


def test_our_trees_are_those_of_the_later_parser(elsewhere):
    [(version, library)] = elsewhere(other_python.library, [None])
    assert version >= [3, 14]
    modules = [path for path in Path(library).glob("*.py") if NEWER_SYNTAX.search(path.read_text(encoding="utf-8"))]
    paths = [TESTS / "support" / "newer_syntax.txt", *modules]
    for path, theirs in zip(paths, elsewhere(other_python.native_trees, list(map(str, paths))), strict=True):
        assert other_python.outline(parse_python(path.read_text(encoding="utf-8"))) == theirs, path


def test_a_syntax_error_has_the_same_words_and_place(elsewhere):
    ours = list(map(other_python.errors, MISTAKES))
    assert all(ours)
    assert ours == elsewhere(other_python.errors, MISTAKES)


def test_the_standard_classes_have_the_same_attributes(elsewhere):
    """Where this fails, run `scripts/compare_stdlib.py`."""
    modules = sorted(stdlib.MODULES)
    # In this process, other tests may have added to the classes.
    assert elsewhere(other_python.classes, modules, sys.executable) == elsewhere(other_python.classes, modules)
