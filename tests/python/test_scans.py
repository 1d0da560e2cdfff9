"""The scans that stand in for parsing, against `ast`."""

import ast
import itertools

import pytest

from truedoc.python.facts.docstrings import docstrings
from truedoc.python.facts.glance import glance
from truedoc.python.facts.imports import import_time_imports
from truedoc.python.facts.modules import module_facts
from truedoc.python.facts.skeletons import bindings_in, module_skeleton

from support.modules import AWKWARD, MODULES
from support.projects import open_project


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


@pytest.mark.parametrize("text", MODULES.values(), ids=MODULES)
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
        ("Basket.colour", 44),
    ]


@pytest.mark.parametrize("text", MODULES.values(), ids=MODULES)
def test_a_glance_agrees_with_ast(tmp_path, text):
    found, tree = glance(open_project(tmp_path, {"m.py": text}), "m.py"), ast.parse(text)
    names = set()
    for statement in tree.body:
        match statement:
            case (
                ast.ClassDef(name)
                | ast.FunctionDef(name)
                | ast.AsyncFunctionDef(name)
                | ast.Assign([ast.Name(name), *_])
                | ast.AnnAssign(ast.Name(name), _, ast.expr())
            ):
                names.add(name)
    assert set(found.defines) == names
    classes = [node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    bases = {(ast.unparse(base).partition("[")[0].split(".")[-1], cls.name) for cls in classes for base in cls.bases}
    assert set(found.subclasses) >= bases
    assert {name for _, name in found.subclasses} <= {cls.name for cls in classes}


def test_a_module_that_no_interpreter_parses_is_still_read(tmp_path):
    text = '"Module."\nimport a\nclass Cart[T](Base):\n    "Class."\n    def f() => int:\n        "Method."\n'
    project = open_project(tmp_path, {"m.py": text})
    assert [each.qualname for each in docstrings(project, "m.py")] == ["", "Cart", "Cart.f"]
    assert [each.module for each in import_time_imports(project, "m.py")] == ["a"]
    assert glance(project, "m.py").subclasses == (("Base", "Cart"),)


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
    "unindented items": f"def f():\n{FILLER}    return [\nitem,\n]\n",
}
WHOLE = {
    "perhaps replaced": f"def f():\n{FILLER}if fast:\n    from quick import f\n",
    "overloads": f"@overload\ndef f(a):\n{FILLER}def f(a, b):\n{FILLER}",
}


@pytest.mark.parametrize("title", MODULES | SEPARABLE | WHOLE)
def test_a_module_read_in_parts_is_the_same(tmp_path, title):
    project = open_project(tmp_path, {"m.py": (MODULES | SEPARABLE | WHOLE)[title]})
    skeleton = module_skeleton(project, "m.py")
    members = {name: bindings_in(project, "m.py", name) for name in skeleton.facts.members}
    assert skeleton.facts._replace(members=members) == module_facts(project, "m.py")
    assert bool(skeleton.unread) == (title not in (*WHOLE, "awkward"))


def test_a_definition_that_cannot_be_parsed_keeps_its_name(tmp_path):
    project = open_project(tmp_path, {"m.py": f"def f() => int:\n{FILLER}def g():\n{FILLER}"})
    assert list(module_skeleton(project, "m.py").facts.members) == ["f", "g"]
    assert (len(bindings_in(project, "m.py", "f")), len(bindings_in(project, "m.py", "g"))) == (0, 1)


def test_a_module_in_a_legacy_encoding_still_gives_its_names(tmp_path):
    text = "# café\nimport a\nclass Cart(Base):\n" + "    size = 1\n" * 600
    project = open_project(tmp_path, {"m.py": text.encode("latin-1")})
    assert glance(project, "m.py").defines == ("Cart",)
    assert [each.module for each in import_time_imports(project, "m.py")] == ["a"]
    assert [each.name for each in bindings_in(project, "m.py", "Cart")] == ["Cart"]
