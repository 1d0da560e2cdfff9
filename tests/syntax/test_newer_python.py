"""The syntax of later Pythons keeps its meaning and its place. `test_interpreters.py` has a later parser judge that."""

import ast
import builtins
import sys
import types
from pathlib import Path

import pytest

from truedoc.evaluation.scripts.script import evaluate_script
from truedoc.python import stdlib
from truedoc.python.facts.docstrings import docstrings
from truedoc.python.facts.glance import glance
from truedoc.python.facts.imports import import_time_imports
from truedoc.syntax.python.nodes import TemplateString, TypeStatement, Unpacked
from truedoc.syntax.python.scanner import logical_lines, mask
from truedoc.syntax.python.standard_names import BUILTIN_NAMES, MODULE_ATTRIBUTES, STANDARD_MODULES
from truedoc.syntax.python.structure import scan
from truedoc.syntax.python.trees import is_lazy, node_text, parse_expression, parse_text, type_parameters, unparsed
from truedoc.text import Source

from support.projects import open_project

SAMPLE = (Path(__file__).parents[1] / "support" / "newer_syntax.txt").read_text(encoding="utf-8")
SAMPLE += """\
lazy import json
lazy from shop import Cart
lines = [*cart.lines for cart in carts]
prices = {**each for each in lists}
pay(*each for each in carts)
match total:
    case +1 | -1: pass
"""


def test_each_name_lies_where_it_is_written():
    names = [node for node in ast.walk(parse_text(SAMPLE)) if isinstance(node, ast.Name)]
    assert {"sizes", "width", "cart", "marks", "customer", "errors", "Paar", "lists"} <= {node.id for node in names}
    assert [node_text(Source("m.py", SAMPLE), node) for node in names] == [node.id for node in names]


def test_type_parameters_belong_to_their_own_definition():
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, TypeStatement)
    nodes = [node for node in ast.walk(parse_text(SAMPLE)) if isinstance(node, kinds)]
    assert {getattr(node.name, "id", node.name): type_parameters(node) for node in nodes} == {
        **dict.fromkeys(("Sku", "Later", "Plain"), ()),
        "Paar": ("Größe", "Rest"),
        "Handler": ("T", "P"),
        "Box": ("T", "Ts"),
        "first": ("U",),
        "each": ("V",),
        "Inner": ("T",),
    }


def test_what_311_has_no_node_for():
    assert isinstance(parse_expression('t"{total}"'), TemplateString)
    assert isinstance(parse_expression("[*each for each in carts]").elt, Unpacked)
    assert isinstance(parse_expression("{**each for each in lists}"), ast.DictComp)
    assert isinstance(parse_expression("[*[each for each in carts]]").elts[0], ast.Starred)
    assert list(map(is_lazy, parse_text("lazy import json\nimport os\nlazy = 1").body)) == [True, False, False]


@pytest.mark.parametrize(
    "text",
    ["def f[](): 0", "def f[T:](): 0", "type X[1] = 2", 'f"{}"', 'f"{a!z}"', "[**a for a in b]", "lazy import", "a\0"],
)
def test_what_no_version_parses(text):
    assert parse_text(text) is None


@pytest.mark.parametrize("opening", ['f"{', "f'{(\n", "def f[", "[*a ", "type X[", "except A, (\n"])
def test_thousands_of_open_constructs_are_no_hang(opening):
    assert parse_text(opening * 2000) is None


def test_the_scan_reads_fields_as_part_of_their_string():
    text = 'a = f"{marks["("]} {marks["#"]}"\nb = f"{\n1}"\ndef total(): ...\n'
    assert [text[start] for start, _ in logical_lines(mask(text))] == ["a", "b", "d"]
    assert [each.name for each in scan(SAMPLE).definitions] == ["Box", "first", "each", "Plain", "Inner"]


def test_facts_that_need_no_parse_of_the_whole(tmp_path):
    project = open_project(tmp_path, {"m.py": SAMPLE + "import yaml\nclass Crate[T: list[int]](Box): ...\n"})
    assert {"Sku", "Handler"} <= set(glance(project, "m.py").defines)
    assert ("Box", "Crate") in glance(project, "m.py").subclasses
    assert [each[0] for each in import_time_imports(project, "m.py")] == ["yaml"]


def test_a_generic_alias_has_a_docstring(tmp_path):
    project = open_project(tmp_path, {"m.py": 'import os\ntype Pair[T] = tuple[T, T]\n"Two."\n'})
    assert [each.qualname for each in docstrings(project, "m.py")] == ["Pair"]


def test_a_script_is_evaluated(tmp_path):
    text = """\
type Name = str
about = {"name": "shop"}
project = f"{about["name"]}-docs"
letter = t"{project}"
extensions = [*each for each in [["a", "b"], ["c"]]]
options = {**each for each in [{"a": 1}, {"b": 2}]}
"""
    values = evaluate_script(open_project(tmp_path, {"conf.py": text}), "conf.py")[1]
    assert (values["project"], list(values["extensions"])) == ("shop-docs", ["a", "b", "c"])
    assert values["options"] == {"a": 1, "b": 2}
    assert not isinstance(values.get("letter"), str)


def test_any_tree_can_be_written_back():
    assert unparsed(parse_expression(r'log(f"{path.replace("\\", "/")}", 1)')) == "log(f'{...}', 1)"
    assert "def first" in unparsed(parse_text(SAMPLE))


def test_the_lists_of_names_cover_this_interpreter():
    assert sys.stdlib_module_names <= STANDARD_MODULES
    assert {name for name in dir(builtins) if name[0] not in "_@"} <= BUILTIN_NAMES
    assert set(dir(types.ModuleType)) <= MODULE_ATTRIBUTES


def test_a_standard_class_has_what_any_version_gives_it():
    assert stdlib.defines(int, "is_integer")
    assert not stdlib.defines(list, "push")
    assert stdlib.stdlib_class("typing.Dict") is dict
    assert stdlib.stdlib_class("queue.ShutDown") is None
