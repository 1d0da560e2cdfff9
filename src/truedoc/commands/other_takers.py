"""Whether a program's file leaves some options to another program, a plugin or another package."""

from __future__ import annotations

import ast
import posixpath

from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.syntax.python.trees import all_nodes, dotted_name, last_name, syntax_tree
from truedoc.text.regex import regex
from truedoc.vocabulary.words import bare_code

# What the libraries call the ways to accept words that a parser doesn't know.
_LEAVES_OVER = regex(
    r"parse_known_\w*args|REMAINDER|ignore_unknown_options|UNPROCESSED|return_remaining_strings|return_unknown_args"
    r"|known_only|allow_leading_hyphen"
)
_DROPS_LEFTOVERS = regex(r", _\)? = [\w.()]+\.parse_known_args\(|\.parse_known_args\([^()\n]*\)\[0\]")
_SETS_ARGV = regex(r"sys\.argv(?:\[[\d:]*\])? = ")
_PLUGINS = regex(r"plugin|pluggy|entry_points")
_STARTS_A_PROGRAM = regex(r"subprocess\.|os\.exec|os\.system|runpy\.|\.main\([^)]")
_SET_OF_OPTIONS = regex(r".*(?:Args|Arguments|_arg_parser|_args_parser|_argparser|add_\w+_(?:args|arguments))")
_ARGUMENT_PARSER = regex(r"argparse|ArgumentParser|add_argument|parse_args")
_PARSER = regex(r"\w*(?:parser|_group)")
_PARSER_LIBRARIES = ("argcomplete", "shtab", "rich_argparse")


def drops_leftovers(project: Project, path: str) -> bool:
    """Whether a file throws away the words that a parser doesn't know: `args, _ = parser.parse_known_args()`."""
    return _DROPS_LEFTOVERS.search(bare_code(project, path)) is not None


def loads_plugins(project: Project, path: str) -> bool:
    return _PLUGINS.search(bare_code(project, path)) is not None


def names_command(project: Project, path: str, name: str) -> bool:
    """Whether a file may declare a subcommand: it is named after it, or has a function or string of that name."""
    word = name.replace("-", "_")
    code = bare_code(project, path)
    return word in path or any(each in code for each in (f"def {word}(", f'"{name}"', f"'{name}'"))


@stored_query
def why_others_take_options(project: Project, path: str) -> str | None:
    """What shows that a file passes options on to another program, or has another package declare some."""
    code = bare_code(project, path)
    starts_a_program = _STARTS_A_PROGRAM.search(code)
    # A file that parses strictly too looks at some options first, in order to know which others to declare.
    is_first_pass = ".parse_args(" in code and not starts_a_program and not _SETS_ARGV.search(code)
    kept = code.replace("parse_known_args", "") if is_first_pass else _DROPS_LEFTOVERS.sub("", code)
    if found := _LEAVES_OVER.search(kept):
        return f"`{path}` uses `{found[0]}`, so it may pass options on"
    if "argv[1:]" in code and starts_a_program:
        return f"`{path}` may pass its arguments on to another program"
    tree = syntax_tree(project, path)
    has_parser = _ARGUMENT_PARSER.search(code) is not None
    supplier = _supplier(tree, _foreign_names(project, path, tree), has_parser=has_parser) if tree else None
    return f"`{supplier}`, from outside the repository, may bring options of its own" if supplier else None


def _foreign_names(project: Project, path: str, tree: ast.Module) -> set[str]:
    """The names that a file binds by importing from other distributions."""
    known = {*STANDARD_MODULES, *_PARSER_LIBRARIES, *(each.name for each in packages(project))}
    for folder in (posixpath.dirname(path), ""):
        known |= {name.removesuffix(".py") for name in project.listing(folder)}
    found = set()
    for node in all_nodes(tree):
        if isinstance(node, ast.Import):
            tops = ((each.name.partition(".")[0], each.asname) for each in node.names)
            found |= {alias or top for top, alias in tops if top not in known}
        elif isinstance(node, ast.ImportFrom) and not node.level and (node.module or "").split(".")[0] not in known:
            found |= {each.asname or each.name for each in node.names}
    return found


def _supplier(tree: ast.Module, foreign: set[str], *, has_parser: bool) -> str | None:
    """A name from another distribution that may declare options.

    It is named like a set of options, is called with a parser, or is the base of a dataclass.
    """
    for node in all_nodes(tree):
        suspects: list[ast.AST] = []
        if isinstance(node, ast.Call) and has_parser:
            given = (dotted_name(each) or "" for each in (*node.args, *(each.value for each in node.keywords)))
            suspects = [node.func] if any(_PARSER.fullmatch(each.rpartition(".")[2]) for each in given) else []
        elif isinstance(node, ast.ClassDef) and any(map(_is_dataclass_decorator, node.decorator_list)):
            suspects = [each for each in node.bases if not (dotted_name(each) or "").endswith("Registry")]
        elif isinstance(node, (ast.Name, ast.Attribute)) and _SET_OF_OPTIONS.fullmatch(dotted_name(node) or ""):
            suspects = [node]
        for name in filter(None, map(dotted_name, suspects)):
            if name.partition(".")[0] in foreign:
                return name
    return None


def _is_dataclass_decorator(node: ast.expr) -> bool:
    return last_name(node).endswith("dataclass")
