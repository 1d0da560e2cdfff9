"""Blanks out what an example only uses, or it would vouch for every name that it has fallen behind on.

What it defines or reads stays: its functions and options, and the variables that it takes from the environment.
"""

from __future__ import annotations

import posixpath
import re

from truedoc.config.patterns import verdict
from truedoc.document.languages import script_language
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.import_lines import import_lines
from truedoc.text.path_kinds import is_outside_product, is_test_file, may_be_outside_product, recipe_folder
from truedoc.text.regex import regex

# `$NAME`, a function, the labels of a `case`, what a test compares with, and what is looked up in a config.
_DEFINED_IN_SHELL = regex(
    r"""(?m)(\$\{?\w++|^[ \t]*+(?:function \w++|[-\w|*="' ]++\(?\))| ==? ["']?[-\w]++"""
    r"""|\b(?:yq|jq|shyaml) [^\n|)]*+|\b(?:grep|awk) [^\n|)]{1,200}\.(?:ya?ml|json|toml)\b)"""
)
# An interpolation, in OmegaConf's, Jinja's or HyperPyYAML's way.
_READ_IN_YAML = regex(r"(\$\{[^}\n]*+|\{\{[^}\n]*+|<\w++)")
_STANDS_FREE = r"""\b(?<![."'])(?<!def )(?<!class )"""
_BOUND_TO = regex(r"\b(\w++)(?::| =|: [\w.]++ =) (?:await )?\Z")
_ENTERED = regex(r"[.(].* as (\w++):")
_CHAIN = regex(r"(?:\.\w++)++\(?|\(")
_IN_CALL = regex(r"""(?P<keyword>(?<![\w.])\w++(?==[^=]))|[(\[{]|[)\]}]|"[^"\n]*+"|'[^'\n]*+'""")
_SET_IN_ENVIRONMENT = regex(r"""environ\[["'](\w++)["']\] = """)
_NO_BREAK = regex(r"[^\n]")
_LONGEST_CALL = 5000
_LONGEST_NAME = 60


def is_example_source(project: Project, path: str) -> bool:
    if script_language(path) is None:
        return False
    if (stated := verdict(project.config.example_scripts, path)) is not None:
        return stated
    folder = recipe_folder(path)
    if folder is None or is_test_file(path) or is_outside_product(path):
        return False
    parent, name = posixpath.split(folder)
    return name == "examples" or not (parent and project.kind(f"{parent}/__init__.py"))


def without_uses(project: Project, path: str, code: str) -> str:
    """An example's code, with blanks for the names that it takes from elsewhere."""
    language = script_language(path)
    if language == "python":
        return _without_spans(code, _python_uses(project, code))
    parts = (_DEFINED_IN_SHELL if language == "shell" else _READ_IN_YAML).split(code)
    parts[::2] = [_NO_BREAK.sub(" ", part) for part in parts[::2]]
    return "".join(parts)


def _python_uses(project: Project, code: str) -> list[tuple[int, int]]:
    """The imports from the repository, and the attributes and keywords that are used with what those give."""
    spans = [match.span(1) for match in _SET_IN_ENVIRONMENT.finditer(code)]
    ours: set[str] = set()
    for line in import_lines(code):
        own = [name for name, dotted in line.bindings() if dotted.partition(".")[0] in _importable_names(project)]
        if own:
            spans.append((line.start, line.end))
            ours.update(own)
    if not ours:
        return spans
    for match in _any_word(ours).finditer(code):
        spans.append(match.span())
        if bound := _BOUND_TO.search(code, max(0, match.start() - _LONGEST_NAME), match.start()):
            ours.add(bound[1])
        elif entered := _ENTERED.match(code, match.end()):
            ours.add(entered[1])
    for match in _any_word(ours).finditer(code):
        if chain := _CHAIN.match(code, match.end()):
            spans.append(chain.span())
            spans += _keywords(code, chain.end()) if chain[0].endswith("(") else ()
    return spans


def _any_word(words: set[str]) -> re.Pattern[str]:
    """Matches each where it is no attribute, string or definition."""
    return re.compile(rf"{_STANDS_FREE}(?:{'|'.join(sorted(words))})\b")


def _keywords(code: str, start: int) -> list[tuple[int, int]]:
    """The keywords of the call whose arguments begin here, without those of the calls in it."""
    spans: list[tuple[int, int]] = []
    depth = 0
    for match in _IN_CALL.finditer(code, start, start + _LONGEST_CALL):
        if match["keyword"]:
            spans += [match.span()] if depth == 0 else ()
        elif match[0] in "([{":
            depth += 1
        elif match[0] in ")]}" and (depth := depth - 1) < 0:
            break
    return spans


def _without_spans(code: str, spans: list[tuple[int, int]]) -> str:
    parts: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if end > done:
            parts += (code[done:start], _NO_BREAK.sub(" ", code[max(start, done) : end]))
            done = end
    return "".join([*parts, code[done:]])


@stored_query
def _importable_names(project: Project) -> frozenset[str]:
    """The product's outermost folders with an `__init__.py`, and the modules at the root or right in `src`."""
    sources = [path for path in project.files() if path.endswith(".py")]
    regular = {posixpath.dirname(path) for path in sources if path.endswith("/__init__.py")} - {"src"}
    outermost = (folder for folder in regular if posixpath.dirname(folder) not in regular)
    names = {posixpath.basename(folder) for folder in outermost if not may_be_outside_product(f"{folder}/")}
    modules = {posixpath.basename(path)[:-3] for path in sources if posixpath.dirname(path) in ("", "src")}
    return frozenset(names | modules)
