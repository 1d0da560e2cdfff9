"""What the source must hold to, and no linter checks."""

import ast
import gc
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import truedoc
from truedoc.context.lexicon import names, stances
from truedoc.engine.queries import answer_codec
from truedoc.queries.project import Query
from truedoc.text.regex import regex


@pytest.fixture(scope="module")
def modules():
    return [importlib.import_module(each.name) for each in pkgutil.walk_packages(truedoc.__path__, "truedoc.")]


def syntax_of(module):
    return ast.parse(Path(module.__file__).read_text(encoding="utf-8"))


def is_deferred(value):
    """Whether `regex` made it. Its class changes once it is used, as it may have been by an earlier test."""
    return type(value).__module__ == regex.__module__


def test_every_deferred_pattern_compiles(modules):
    deferred = [each for each in gc.get_objects() if is_deferred(each)]
    assert len(deferred) > 100
    for pattern in deferred:
        assert pattern.groups >= 0


def test_no_function_of_re_is_given_a_deferred_pattern(modules):
    wrong = []
    for module in modules:
        for node in ast.walk(syntax_of(module)):
            if isinstance(node, ast.Call) and node.args and re.fullmatch(r"re\.\w+", ast.unparse(node.func)):
                given = vars(module).get(ast.unparse(node.args[0]))
                wrong += [f"{module.__name__}:{node.lineno}"] if is_deferred(given) else []
    assert wrong == []


def test_every_stored_query_has_a_codec(modules):
    values = (getattr(value, "query", None) for module in modules for value in vars(module).values() if callable(value))
    queries = {value for value in values if isinstance(value, Query)}
    assert len(queries) > 100
    for query in queries:
        if query.stored:
            assert answer_codec(query)


def imports_of(module):
    """Each dotted name that the module imports from truedoc."""
    for node in ast.walk(syntax_of(module)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("truedoc"):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_private_names_stay_in_their_module_and_private_modules_in_their_package(modules):
    wrong = []
    for module in modules:
        for name in imports_of(module):
            package, private, rest = re.sub(r"\.__\w+__$", "", name).partition("._")
            if private and (package != module.__package__ or "." not in rest or "._" in rest):
                wrong.append((module.__name__, name))
    assert wrong == []


def test_only_the_outer_packages_print_or_open_files(modules):
    wrong = [
        f"{module.__name__}:{node.lineno}"
        for module in modules
        if not module.__name__.startswith(("truedoc.cli", "truedoc.engine", "truedoc.workspace"))
        for node in ast.walk(syntax_of(module))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in ("print", "open")
    ]
    assert wrong == []


def test_no_rule_imports_another(modules):
    """With private modules kept to their family, what families share must live with its subject."""
    wrong = [
        (module.__name__, name)
        for module in modules
        for name in imports_of(module)
        if re.match(r"truedoc\.rules\.(?!base\.|catalogue\.)\w+\.(?!_)", name)
    ]
    assert wrong == []


def test_only_a_namespace_makes_a_missing(modules):
    wrong = [
        f"{module.__name__}:{node.lineno}"
        for module in modules
        if module.__name__ != "truedoc.evidence.lookup"
        for node in ast.walk(syntax_of(module))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "Missing"
    ]
    assert wrong == []


TELLING_WORDS = {
    "the past": {*stances.FORMERLY, *stances.TAKEN_AWAY, *stances.OUT_OF_USE},
    "the future": {*stances.PLANNED, *stances.NOT_YET},
    "counter-examples": {*stances.WRONG, *stances.FAILS},
    "stand-ins": {*names.OWNERS, *names.NONSENSE, *names.VAGUE_OPENERS},
}
# Deprecation notices are evidence for a finding, and the kinds of change are truedoc's own terms.
HOMES_OF_WORDS = ("truedoc.context", "truedoc.text.deprecation", "truedoc.changes")


def lists_of_words(tree):
    """The line and the members of each collection of strings, and of each pattern's alternatives."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.Tuple, ast.List, ast.Set)):
            yield node.lineno, {each.value for each in node.elts if isinstance(each, ast.Constant)}
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and "|" in node.value:
            yield node.lineno, set(re.split(r"\\b|\?:|[|()]", node.value))


def topics_listed(tree):
    return [
        (line, topic)
        for line, members in lists_of_words(tree)
        for topic, words in TELLING_WORDS.items()
        if len(members & words) > 1
    ]


def test_the_words_that_excuse_a_claim_are_listed_only_in_context(modules):
    offender = ast.parse('past = regex("(?:formerly|previously)")\nslots = ("foo", "baz")')
    assert sorted(topics_listed(offender)) == [(1, "the past"), (2, "stand-ins")]
    outside = [module for module in modules if not module.__name__.startswith(HOMES_OF_WORDS)]
    assert [(module.__name__, *each) for module in outside for each in topics_listed(syntax_of(module))] == []
