"""Only a generator's own module knows which generator it is. Other code asks the protocol what a site can do."""

import ast
import typing
from pathlib import Path

import pytest

import truedoc
from truedoc.document.page import Dialect
from truedoc.generators.catalogue import all_generators, generator_names

SOURCE = Path(truedoc.__file__).parent
# They check a name, from a `Site` or from the `sites` setting, or turn it into its generator.
MAY_READ_THE_NAME = {"generators/catalogue.py", "discovery/sites.py", "config/load.py"}
# A markup dialect, or the syntax of an API entry, may be called after the generator that brought it.
ALSO_A_SYNTAX = set(typing.get_args(Dialect))


def home_of(name):
    return f"generators/{name.replace('-', '_')}"


def bases_of(path):
    """The generator that a source file belongs to, with those that it is a subclass of, and so may import."""
    own = [
        each for name, each in all_generators().items() if path.startswith((f"{home_of(name)}.", f"{home_of(name)}/"))
    ]
    return {name for name, base in all_generators().items() if any(isinstance(each, type(base)) for each in own)}


def compared_literals(node):
    """The strings that a node compares with, matches or keys a table by."""
    match node:
        case ast.Compare(left, _, others):
            operands = [each for side in (left, *others) for each in getattr(side, "elts", [side])]
        case ast.Dict(keys):
            operands = keys
        case ast.MatchValue(value) | ast.Subscript(_, value):
            operands = [value]
        case _:
            operands = []
    return [each.value for each in operands if isinstance(each, ast.Constant)]


def is_about_syntax(path, node):
    spoken_of = {getattr(each, "attr", getattr(each, "id", None)) for each in ast.walk(node)}
    return path.startswith("markup/") or bool(spoken_of & {"dialect", "tool", "form"})


def breaches(path, text):
    """The lines of a source file that tell one generator from another, unless the file is that generator's."""
    others = [name for name in generator_names() if name not in bases_of(path)]
    lines = set()
    for node in ast.walk(ast.parse(text)):
        named = set(others).intersection(compared_literals(node))
        if named - ALSO_A_SYNTAX or (named and not is_about_syntax(path, node)):
            lines.add(node.lineno)
        if isinstance(node, ast.Attribute) and node.attr == "generator" and path not in MAY_READ_THE_NAME:
            lines.add(node.lineno)
        if isinstance(node, ast.Import | ast.ImportFrom):
            imported = [f"{getattr(node, 'module', '')}/{alias.name}/".replace(".", "/") for alias in node.names]
            if any(f"/{home_of(name)}/" in each for name in others for each in imported):
                lines.add(node.lineno)
    return sorted(lines)


def test_no_code_tells_generators_apart():
    files = {path.relative_to(SOURCE).as_posix(): path for path in SOURCE.rglob("*.py")}
    found = {name: breaches(name, path.read_text(encoding="utf-8")) for name, path in files.items()}
    assert {name: lines for name, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    ("code", "is_breach"),
    [
        ("TABLE[site.generator]", True),
        ("generator_of(site).name == 'sphinx'", True),
        ("name in {'jekyll', 'quarto'}", True),
        ("TABLE = {'mkdocs': 1}", True),
        ("all_generators()['mkdocs']", True),
        ("match name:\n case 'docusaurus': pass", True),
        ("from truedoc.generators.sphinx.labels import find_label", True),
        ("from truedoc.generators import doc_builder", True),
        ("import truedoc.generators.jekyll", True),
        ("page.dialect == 'mkdocs'", False),
        ("generator_of(site).has_partials", False),
    ],
)
def test_what_counts_as_telling_them_apart(code, is_breach):
    assert bool(breaches("sites/links.py", code)) == is_breach


def test_a_generator_may_import_its_base_but_not_the_other_way():
    assert not breaches("generators/zensical.py", "from truedoc.generators.mkdocs import links")
    assert breaches("generators/mkdocs/links.py", "from truedoc.generators import zensical")


def test_each_generator_is_named_after_its_module():
    assert [generator.name for generator in all_generators().values()] == generator_names()
