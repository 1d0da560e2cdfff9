import ast

import pytest

from truedoc.syntax.python.import_lines import import_lines

STATEMENTS = [
    "import shop",
    "import shop.cart as cart, os.path  # both, please",
    "from shop import Cart as Basket, till; total = 1, 2",
    "from . import till",
    "from ..shop.stock import *",
    "from shop import(Cart)",
    "from shop import (\n    Cart,  # the old one (see below), for now\n    Till as T,\n)",
    "from shop import Cart, \\\n    Till",
]


@pytest.mark.parametrize("where", ["code", "page", "anywhere"])
@pytest.mark.parametrize("statement", STATEMENTS)
def test_a_statement_is_read_as_python_reads_it(statement, where):
    node = ast.parse(statement).body[0]
    (line,) = import_lines(f"{statement}\nimportant = 1\n", where)
    assert line.names == tuple((each.name, each.asname) for each in node.names if each.name != "*")
    assert (line.parent or None, line.level) == (getattr(node, "module", None), getattr(node, "level", 0))
    assert line.start == 0


@pytest.mark.parametrize(
    ("where", "expected"), [("code", "ab"), ("page", "abcde"), ("anywhere", "abcdef")], ids=["code", "page", "anywhere"]
)
def test_what_may_stand_before_a_statement(where, expected):
    text = 'import a\n  import b\n>>> import c\nIn [1]: import d\n "import e\\n",\npython -c "import f"\nreimport g'
    assert [name for line in import_lines(text, where) for name in line.modules()] == list(expected)


def test_bindings_and_modules():
    lines = list(import_lines("import a.b, c.d as e\nfrom .f import g as h, i\nfrom . import j\nfrom k import *"))
    bound = {name: dotted for line in lines for name, dotted in line.bindings()}
    assert bound == {"a": "a", "e": "c.d", "h": ".f.g", "i": ".f.i", "j": ".j"}
    assert [line.modules() for line in lines] == [["a.b", "c.d"], ["f", "f.g", "f.i"], ["j"], ["k"]]
