"""What a path's names say that it is: a test, test data, someone else's code, a build's output or a template.

Paths are relative to the repository's root. Give a folder with its closing `/`, as in `tests/`.
"""

from __future__ import annotations

from truedoc.text.regex import regex

PYTHON_SUFFIXES = (".py", ".pyi")
YAML_SUFFIXES = (".yaml", ".yml")

_TEST_FOLDER = regex(r"(?i)(?:^|/)(?:tests?|__tests__|(?:unit|e2e|integration)[-_]?tests?|tests_\w+)/")
# Other languages call a test a spec. In Python, `tensor_spec.py` and `_mock.py` are ordinary modules.
_TEST_FILE = regex(r"(?:^|/)(?:test_|conftest\.)[^/]*$|[._]test\.\w+$|[._](?:spec|mock)\.(?!py)\w+$")
_FIXTURES = regex(r"(?i)(?:^|/)(?:_*fixtures?_*|test[-_]?(?:data|files|cases|roots)|_*snapshots_*|goldens?)/")
_VENDORED = regex(
    r"(?i)(?:^|/)(?:_*vendor(?:ed|s)?|_?(?:third|3rd)[-_]?party|_?extern|node_modules|bower_components|site-packages"
    r"|\.venv|\.tox|\.nox|\.eggs|_extensions)/"
    # Further down, `venv` may be a package of the project's own.
    r"|^venv/"
)
_LICENCE = regex(r"(?i)(?:^|/)(?:licen[cs]e|copying)(?:[.-][^/]*)?$")
_BUILD_OUTPUT = regex(r"(?i)(?:^|/)(?:[^/]*\.(?:egg|dist)-info|\.ipynb_checkpoints|_build|_site|_freeze)/")
_SUPPORTING_FOLDER = regex(
    r"(?:^|/)(?:(?:\w+[_-])?(?:tests?|examples?|docs?)|e2e|benchmarks?|samples|demos?|tutorials?|blogs?|\.[\w-]+)/"
)
_EXAMPLE_FOLDER = regex(r"(?i)(?:^|/)(?:\w+[_-])?(?:examples?|samples?|demos?|templates?)(?:[_-]\w+)?/")
_RECIPE_FOLDER = regex(
    r"(?i)(?:^|/)(?:(?:[\w-]+[_-])?(?:examples?|recipes|tutorials?|demos|samples)|examples?[_-][\w-]+"
    r"|recipe|demo|cookbooks?|quick[_-]?start|docs?[_-]src|docs?/(?:[^/]+/)*?(?:snippets|gallery))(?=/)"
)
_PROTOBUF_OUTPUT = regex(r"_pb2\w*\.pyi?$|\.pb(?:\.\w+)+$")
_TEMPLATE = regex(
    r"(?i)\{\{|\{%|(?:^|/)(?:(?:issue|pull_request|discussion|merge_request)_templates?(?:/|\.\w+$)"
    r"|_templates?/|_layouts/|_themes?/)|[._-](?:template|tmpl|tpl|jinja2?|j2)\.(?:md|rst)$"
)


def within_tests(path: str) -> str | None:
    """What follows the outermost folder of tests: `unit/a.py` for `shop/tests/unit/a.py`. None outside of one."""
    folder = _TEST_FOLDER.search(path)
    return path[folder.end() :] if folder else None


def is_in_tests(path: str) -> bool:
    return within_tests(path) is not None


def is_test_file(path: str) -> bool:
    """Whether the file's own name is a test's, in any language: `test_till.py`, `till_test.go`, `till.spec.ts`."""
    return bool(_TEST_FILE.search(path))


def is_test_data(path: str) -> bool:
    """Whether it lies in a folder such as `fixtures/` or `testdata/`."""
    return bool(_FIXTURES.search(path))


def is_vendored(path: str) -> bool:
    """Whether it is another project's, copied or installed here, as under `third_party/` or `node_modules/`."""
    return bool(_VENDORED.search(path))


def is_licence(path: str) -> bool:
    """Whether the file's name is that of a licence: `LICENSE`, `LICENCE-MIT`, `COPYING.txt`."""
    return bool(_LICENCE.search(path))


def is_generated(path: str) -> bool:
    """Whether a tool wrote it, as under `_build/`, or `orders_pb2.py`."""
    return bool(_BUILD_OUTPUT.search(path) or _PROTOBUF_OUTPUT.search(path))


def is_template(path: str) -> bool:
    """Whether other files are made from it, as from `{{cookiecutter.name}}/README.md` or an issue template."""
    return bool(_TEMPLATE.search(path))


def is_example(path: str) -> bool:
    """Whether it lies in a folder of things to look at or copy, such as `examples/` or `demo-site/`."""
    return bool(_EXAMPLE_FOLDER.search(path))


def recipe_folder(path: str) -> str | None:
    """The outermost folder around it whose scripts are there to be run or copied, as `examples` or `recipes`."""
    folder = _RECIPE_FOLDER.search(path)
    return path[: folder.end()] if folder else None


def is_outside_product(path: str) -> bool:
    """Whether it is surely no part of what the project offers: among tests or test data, vendored or generated."""
    return is_in_tests(path) or is_test_data(path) or is_vendored(path) or is_generated(path)


def may_be_outside_product(path: str) -> bool:
    """Whether it is outside the product, or its folder sounds like examples, docs or tooling, as `load_test/` does."""
    return is_outside_product(path) or bool(_SUPPORTING_FOLDER.search(path))
