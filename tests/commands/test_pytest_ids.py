"""Test ids, compared with those that the real pytest collects."""

import subprocess
import sys

import pytest

from truedoc.commands.pytest_ids import find_test
from truedoc.evidence.lookup import Found, Missing, Unknown

from support.projects import open_project

FILES = {
    "pytest.ini": "",
    "tests/__init__.py": "",
    "tests/shared.py": "class Refunds:\n    def test_refund(self): ...\n\ndef test_shared(): ...\n",
    "tests/test_plain.py": """\
import sys, unittest
import pytest
from tests.shared import test_shared as test_borrowed
from .shared import Refunds

SIZES = ["small", "extra-large"]

class Base(Refunds):
    def test_total(self): ...

@pytest.mark.filterwarnings("ignore")
class TestCart(Base):
    class TestEmpty:
        def test_zero(self): ...

class TillCase(unittest.TestCase):
    def test_open(self): ...

if sys.version_info > (3,):
    def test_guarded(): ...

@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(("count", "paid"), [(1, True), pytest.param([], None, id="nothing")])
def test_order(size, count, paid): ...

@pytest.mark.parametrize("price", [{}, 2.5], ids=["free", "dear"])
def test_price(price): ...
""",
    "tests/test_computed.py": """\
import pytest
from collections import UserDict

@pytest.fixture(params=["cash", "card"])
def payment(request): ...

@pytest.mark.parametrize("size", ["s", "l"])
def test_pay(payment, size): ...

@pytest.mark.parametrize("size", ["s", "s", "é", object(), -1])
def test_odd(size): ...

def with_more(cls):
    return type(cls.__name__, (cls,), {"test_added": lambda self: None})

@with_more
class TestDecorated: ...
""",
    "tests/test_generated.py": "for name in 'ab':\n    globals()[f'test_{name}'] = lambda: None\n",
    "tests/test_starred.py": "from tests.shared import *\n",
}
WRONG = (
    "test_total",
    "TestCart::test_open",
    "TestCart::TestEmpty::test_total",
    "TestTill::test_open",
    "TillCase::test_close",
    "test_shared",
    "test_order[1-True-medium]",
    "test_order[2-True-small]",
    "test_price[cheap]",
)


@pytest.fixture(scope="module")
def collected(tmp_path_factory):
    root = tmp_path_factory.mktemp("shop")
    project = open_project(root, FILES)
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q", "-p", "no:cacheprovider"]
    printed = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True).stdout
    return project, [tuple(line.split("::", 1)) for line in printed.splitlines() if "::" in line]


def test_no_collected_test_is_missing(collected):
    project, tests = collected
    assert {path for path, _ in tests} == {path for path in FILES if "/test_" in path}
    for path, name in tests:
        assert isinstance(find_test(project, path, name), Found if "plain" in path else (Found, Unknown)), name


@pytest.mark.parametrize("name", WRONG)
def test_what_pytest_does_not_collect_is_missing(collected, name):
    project, tests = collected
    assert ("tests/test_plain.py", name) not in tests
    assert isinstance(find_test(project, "tests/test_plain.py", name), Missing)


def test_bases_and_imports_in_a_cycle(tmp_path):
    files = {
        "test_a.py": "from b import B, c\nclass TestA(B): ...\n",
        "b.py": "from test_a import TestA, c\nclass B(TestA): ...\n",
    }
    project = open_project(tmp_path, files)
    assert isinstance(find_test(project, "test_a.py", "TestA::test_total"), Missing)
    assert isinstance(find_test(project, "test_a.py", "c::test_total"), Unknown)
