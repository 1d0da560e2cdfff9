"""The scans that stand in for parsing, against `ast`."""

import ast
import inspect
import itertools

import click.core
import flask.app
import pydantic.fields
import pydantic.types
import pytest

from truedoc.python.facts.docstring_scan import docstrings
from truedoc.python.facts.import_scan import import_time_imports
from truedoc.python.facts.modules import module_facts
from truedoc.python.facts.skeletons import bindings_in, module_skeleton

from support.projects import open_project

AWKWARD = '''\
# "a comment"
r"""The module."""
import os; from a import (
b,
)
LIMIT: int = max(
    1,
    "not a docstring"
)
"""Of LIMIT."""
TEXT = """
def hidden():
    'in a string'
import nothing
"""
def inline(): "On its line."
async def tricky(a={"x":
        "not one"
    }) -> "é":  # def commented():
    'Single quotes.'
    local = 1
    "Not of an attribute."
    def inner():
        """Inner."""
class Cart:
    size = 0
    "Of size."
    def __init__(self):
        self.owner = None
        """Of owner."""
    def formatted(self):
        f"{self} is no docstring"
if os.name:
    def later():
        """Not in the class."""
'''


def docstrings_by_parsing(node, prefix="", kind="module"):
    body = getattr(node, "body", [])
    if ast.get_docstring(node, clean=False) is not None:
        yield prefix.removesuffix(".").removesuffix(".<locals>"), kind, body[0].value.value
    pending = list(reversed(body))
    while pending:
        child = pending.pop()
        if isinstance(child, ast.ClassDef):
            yield from docstrings_by_parsing(child, f"{prefix}{child.name}.", "class")
        elif isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef):
            yield from docstrings_by_parsing(child, f"{prefix}{child.name}.<locals>.", "function")
        else:
            pending += reversed(list(ast.iter_child_nodes(child)))


TEXTS = {"awkward": AWKWARD} | {
    m.__name__: inspect.getsource(m) for m in (click.core, flask.app, pydantic.fields, pydantic.types)
}


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_scans_agree_with_ast(tmp_path, text):
    project, tree = open_project(tmp_path, {"m.py": text}), ast.parse(text)
    found = [each for each in docstrings(project, "m.py") if each.kind != "attribute"]
    scanned = [(each.qualname, each.kind, ast.literal_eval(text[each.start : each.end])) for each in found]
    assert scanned == list(docstrings_by_parsing(tree))
    imports = [each for each in tree.body if isinstance(each, ast.Import | ast.ImportFrom)]
    assert {each.location.line for each in import_time_imports(project, "m.py")} == {each.lineno for each in imports}


def test_attribute_docstrings(tmp_path):
    found = docstrings(open_project(tmp_path, {"m.py": AWKWARD}), "m.py")
    assert [(each.qualname, each.line) for each in found if each.kind == "attribute"] == [
        ("LIMIT", 6),
        ("Cart.size", 26),
        ("Cart.owner", 29),
    ]


HOSTILE = {
    "brackets": "x = " + "[" * 5000 + "]" * 5000,
    "long sum": "__all__ = " + " + ".join(itertools.repeat("['a']", 20000)),
    "long elif": "if a: import b\n" + "elif a: import b\n" * 3000,
    "open string": "import a\nx = '''" + "\\" * 100001,
    "lone strings": "x = (\n" + "'a'\n1\n" * 20000,
    "newer syntax": "import a\ndef f() => int: ...",
}


@pytest.mark.parametrize("text", HOSTILE.values(), ids=HOSTILE)
def test_what_cannot_be_parsed_is_open(tmp_path, text):
    project = open_project(tmp_path, {"m.py": text})
    assert module_facts(project, "m.py").open_because
    assert docstrings(project, "m.py") == ()
    assert {each.module for each in import_time_imports(project, "m.py")} <= {"a"}


FILLER = "    é = 1\n" * 600
SEPARABLE = {
    "decorated": f"@first(\n    1,\n)\n# why\n@second\nclass A(B):\n{FILLER}x = 1\nasync def f(\n    a,\n):\n{FILLER}",
    "replaced": f"def f():\n{FILLER}f = wrap(f)\ndef g():\n{FILLER}",
    "in a string": f"def f():\n{FILLER}    return '''\ndef g(): ...\n'''\n",
    "global": f"def f():\n    global made\n{FILLER}def g():\n{FILLER}",
}
WHOLE = {
    "perhaps replaced": f"def f():\n{FILLER}if fast:\n    from quick import f\n",
    "overloads": f"@overload\ndef f(a):\n{FILLER}def f(a, b):\n{FILLER}",
    "unindented items": f"def f():\n{FILLER}    return [\nitem,\n]\n",
}


@pytest.mark.parametrize("title", TEXTS | SEPARABLE | WHOLE)
def test_a_module_read_in_parts_is_the_same(tmp_path, title):
    project = open_project(tmp_path, {"m.py": (TEXTS | SEPARABLE | WHOLE)[title]})
    skeleton = module_skeleton(project, "m.py")
    members = {name: bindings_in(project, "m.py", name) for name in skeleton.facts.members}
    assert skeleton.facts._replace(members=members) == module_facts(project, "m.py")
    assert bool(skeleton.unread) == (title not in (*WHOLE, "awkward"))


def test_a_definition_that_cannot_be_parsed_keeps_its_name(tmp_path):
    project = open_project(tmp_path, {"m.py": f"def f() => int:\n{FILLER}def g():\n{FILLER}"})
    assert list(module_skeleton(project, "m.py").facts.members) == ["f", "g"]
    assert (len(bindings_in(project, "m.py", "f")), len(bindings_in(project, "m.py", "g"))) == (0, 1)
