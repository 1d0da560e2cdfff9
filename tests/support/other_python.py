"""The tasks that `test_interpreters.py` gives each interpreter: one named in `argv`, for each item of JSON on stdin."""

import ast
import importlib
import json
import sys
import warnings
from pathlib import Path

from truedoc.python import stdlib
from truedoc.syntax.python.nodes import TYPE_PARAMETERS
from truedoc.syntax.python.parsing import parse_python

from support.projects import check_json

_OUR_NAMES = {"TypeAlias": "TypeStatement", "TemplateStr": "TemplateString", "Interpolation": "FormattedValue"}
_ONLY_IN_LATER_TREES = ("type_params", "str", "kind", "is_lazy")


def outline(node, is_in_string=False):
    """A tree as plain data, be it ours or a later interpreter's own. The parts of an f-string have no place."""
    if isinstance(node, list):
        return [outline(each, is_in_string) for each in node]
    if not isinstance(node, ast.AST):
        return ascii(node)
    kind = _OUR_NAMES.get(type(node).__name__, type(node).__name__)
    place = [] if is_in_string else [getattr(node, name) for name in node._attributes]
    parameters = [each.name for each in getattr(node, "type_params", ()) or getattr(node, TYPE_PARAMETERS, ())]
    is_string = kind in ("JoinedStr", "TemplateString")
    fields = [name for name in node._fields if name not in _ONLY_IN_LATER_TREES]
    children = [outline(getattr(node, name), is_string or name == "format_spec") for name in fields]
    return [kind, place, parameters, children]


def native_trees(path):
    with warnings.catch_warnings(action="ignore"):
        return outline(ast.parse(Path(path).read_text(encoding="utf-8")))


def errors(text):
    try:
        parse_python(text, explain=True)
    except SyntaxError as error:
        return [error.msg, error.lineno, error.offset]


def classes(module):
    imported = importlib.import_module(module)
    names = {*dir(imported), *getattr(imported, "__all__", ())}
    found = {name: cls for name in names if (cls := stdlib.stdlib_class(f"{module}.{name}"))}
    return {name: [sorted(stdlib.definitions(cls)), sorted(stdlib.may_set(cls))] for name, cls in found.items()}


def reports(request):
    root, *arguments = json.loads(request)
    return check_json(root, "--no-cache", "--show-unknown", "--min-confidence", "possible", *arguments)


def library(_):
    return [sys.version_info[:2], str(Path(ast.__file__).parent)]


if __name__ == "__main__":
    task = globals()[sys.argv[1]]
    print(json.dumps([task(each) for each in json.load(sys.stdin)]))
