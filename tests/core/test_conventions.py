"""What the source must hold to, and no linter checks."""

import ast
import gc
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pytest

import truedoc
from truedoc.engine.queries import answer_codec, provider
from truedoc.model.project import Query
from truedoc.text.regex import regex


@pytest.fixture(scope="module")
def modules():
    return [importlib.import_module(each.name) for each in pkgutil.walk_packages(truedoc.__path__, "truedoc.")]


def test_every_deferred_pattern_compiles(modules):
    deferred = [each for each in gc.get_objects() if type(each) is type(regex(""))]
    assert len(deferred) > 100
    for pattern in deferred:
        assert pattern.groups >= 0


def test_no_function_of_re_is_given_a_deferred_pattern(modules):
    wrong = []
    for module in modules:
        for node in ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and re.fullmatch(r"re\.\w+", ast.unparse(node.func)):
                given = vars(module).get(ast.unparse(node.args[0]))
                wrong += [f"{module.__name__}:{node.lineno}"] if type(given) is type(regex("")) else []
    assert wrong == []


def test_every_query_has_a_provider_and_a_stored_one_a_codec(modules):
    values = (getattr(value, "query", None) for module in modules for value in vars(module).values() if callable(value))
    queries = {value for value in values if isinstance(value, Query)}
    assert len(queries) > 100
    for query in queries:
        assert len(inspect.signature(provider(query)).parameters) == len(inspect.signature(query.function).parameters)
        if query.stored:
            assert answer_codec(query)
