"""Whether a file has the test that pytest is asked for: `TestCart::test_total[large]`."""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.parametrized import Case, Constants, cases_of
from truedoc.evidence.lookup import Found, Lookup, Namespace, Unknown
from truedoc.queries.project import Project, query
from truedoc.syntax.python.trees import FunctionNode, all_nodes, called_name, dotted_name, name_bound_by, syntax_tree
from truedoc.text import Location
from truedoc.text.paths import folders_above
from truedoc.vocabulary.lookups import occurs

_BASES_WITHOUT_TESTS = ("object", "ABC", "Generic", "TestCase", "IsolatedAsyncioTestCase", "SimpleTestCase")
_WAYS_TO_ADD_NAMES = ("globals", "locals", "vars", "setattr", "exec")
_MOST_BASES = 50
_LONGEST_IMPORT_CHAIN = 8


class _Member(NamedTuple):
    path: str
    node: ast.AST


class _Scope(NamedTuple):
    """A module, or a class with all that it inherits."""

    members: dict[str, _Member]
    open_to: str | None


def find_test(project: Project, path: str, test_id: str) -> Lookup[Location]:
    """Where a test is defined. `Missing.name` and its candidates are whole ids, as they would follow the file."""
    written, bracket, parameters = test_id.partition("[")
    names = written.split("::")
    tree = syntax_tree(project, path) if path.endswith(".py") else None
    if tree is None or not all(name.isidentifier() for name in names):
        return Unknown("it is no test of a Python file that can be read")
    member = _Member(path, tree)
    for index, name in enumerate(names):
        scope = _scope(project, member)
        if name not in scope.members:
            return _lacking(project, path, scope, names, index, bracket + parameters)
        member = _followed(project, scope.members[name])
    where = Location.of_line(member.path, getattr(member.node, "lineno", 1))
    return _case(project, member, written, parameters.removesuffix("]"), where) if bracket else Found(where)


def _lacking(project: Project, path: str, scope: _Scope, names: list[str], index: int, tail: str) -> Lookup[Location]:
    name, before, after = names[index], names[:index], names[index + 1 :]
    if scope.open_to:
        return Unknown(scope.open_to)
    tests = [each for each in scope.members if "test" in each.lower()]
    # Libraries for parameters and devices make `test_total_0_cpu` of `test_total`.
    if any(name.startswith(each) and _may_be_multiplied(project, scope.members[each]) for each in tests):
        return Unknown("a decorator or a call may generate it")
    classes = [each for each in tests if isinstance(scope.members[each].node, ast.ClassDef)]
    owners = [each for each in classes if name in _scope(project, scope.members[each]).members]
    meant = [f"{owner}::{name}" for owner in owners] or tests
    candidates = tuple("::".join((*before, each, *after)) + tail for each in meant)
    evidence = f"`{'::'.join((path, *before))}` has no {'class' if after else 'test'} `{name}`"
    return Namespace(open_to=None, where=Location.of_line(path)).lacks("::".join(names) + tail, evidence, candidates)


def _may_be_multiplied(project: Project, member: _Member) -> bool:
    """Whether a decorator, or a call in its module, may make several tests of this one."""
    decorators = getattr(member.node, "decorator_list", [])
    names = [called_name(each) for each in decorators]
    if any(not name.startswith(("pytest.", "mark.")) for name in names):
        return True
    tree = syntax_tree(project, member.path)
    return tree is None or any(isinstance(each, ast.Expr) and isinstance(each.value, ast.Call) for each in tree.body)


@query
def _scope(project: Project, owner: _Member) -> _Scope:
    members: dict[str, _Member] = {}
    open_to = None
    pending = [owner]
    seen: set[ast.AST] = set()
    while pending:
        path, node = pending.pop(0)
        if not isinstance(node, (ast.Module, ast.ClassDef)) or len(seen) > _MOST_BASES:
            open_to = "a class that may supply it is out of sight"
            continue
        if node in seen:
            continue
        seen.add(node)
        members = {name: _Member(path, each) for name, each in _bindings(node)} | members
        open_to = open_to or _why_open(project, path, node)
        if isinstance(node, ast.ClassDef):
            pending += filter(None, (_base(project, path, each) for each in node.bases))
    return _Scope(members, open_to)


def _bindings(scope: ast.Module | ast.ClassDef) -> Iterator[tuple[str, ast.AST]]:
    """The names that a body binds, also under `if` and `try`. An import's node is the whole statement."""
    pending: list[ast.AST] = list(reversed(scope.body))
    while pending:
        node = pending.pop()
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            for alias in node.names:
                only = ast.ImportFrom(node.module, [alias], node.level) if isinstance(node, ast.ImportFrom) else alias
                yield name_bound_by(alias) or "", only
        elif name := name_bound_by(node):
            yield name, node
        else:
            pending += reversed(list(ast.iter_child_nodes(node)))


def _why_open(project: Project, path: str, scope: ast.Module | ast.ClassDef) -> str | None:
    if isinstance(scope, ast.ClassDef):
        names = [called_name(each) for each in scope.decorator_list]
        is_marked_only = all(re.search(r"mark\.|skip|require|patch|slow", name) for name in names)
        if scope.keywords or not is_marked_only or "__init_subclass__" in dict(_bindings(scope)):
            return f"a metaclass or a decorator of `{scope.name}` may add tests"
    elif "*" in dict(_bindings(scope)):
        return f"`{path}` imports `*`"
    tree = syntax_tree(project, path)
    running = [each for each in tree.body if not isinstance(each, ast.ClassDef)] if tree else []
    helpers = (each for each in running if not (isinstance(each, FunctionNode) and each.name.startswith("test")))
    calls = (node for each in helpers for node in all_nodes(each) if isinstance(node, ast.Call))
    is_dynamic = any(dotted_name(call.func) in _WAYS_TO_ADD_NAMES for call in calls)
    if isinstance(scope, ast.ClassDef) and not is_dynamic:
        targets = (target for each in running if isinstance(each, ast.Assign) for target in each.targets)
        is_dynamic = any((dotted_name(each) or "").startswith(f"{scope.name}.") for each in targets)
    return f"`{path}` defines names as it runs" if is_dynamic else None


def _base(project: Project, path: str, base: ast.expr) -> _Member | None:
    """A base class, or the expression itself where it can't be followed. None for one that is known to add no test."""
    name = dotted_name(base.value if isinstance(base, ast.Subscript) else base) or ""
    tree = syntax_tree(project, path)
    node = dict(_bindings(tree)).get(name) if tree else None
    found = _followed(project, _Member(path, node or base))
    is_standard = not isinstance(found.node, ast.ClassDef) and name.rpartition(".")[2] in _BASES_WITHOUT_TESTS
    return None if is_standard else found


def _followed(project: Project, member: _Member) -> _Member:
    """The definition behind a `from` import of one of the repository's files."""
    for _ in range(_LONGEST_IMPORT_CHAIN):
        node = member.node
        path = _imported_file(project, member.path, node) if isinstance(node, ast.ImportFrom) else None
        tree = syntax_tree(project, path) if path else None
        if not (path and tree and isinstance(node, ast.ImportFrom)):
            break
        if (defined := dict(_bindings(tree)).get(node.names[0].name)) is None:
            break
        member = _Member(path, defined)
    return member


def _imported_file(project: Project, importer: str, node: ast.ImportFrom) -> str | None:
    """The file that a `from` import names.

    pytest puts a folder above the test on the path, so an absolute import may start from any of them.
    """
    above = folders_above(posixpath.dirname(importer))
    for root in above[node.level - 1 : node.level] if node.level else (*above, "src"):
        stem = posixpath.join(root, *filter(None, (node.module or "").split(".")))
        for path in (f"{stem}.py", posixpath.join(stem, "__init__.py")):
            if project.kind(path) == "file":
                return path
    return None


def _case(project: Project, test: _Member, name: str, written: str, where: Location) -> Lookup[Location]:
    """Looks up the `large` of `test_total[large]`.

    Fixtures and hooks may add parts to an id, but each `parametrize` of the test always gives one.
    """
    tree = syntax_tree(project, test.path)
    if tree is None or not isinstance(test.node, FunctionNode) or occurs(project, "pytest_make_parametrize_id"):
        return Unknown("its parameters aren't known")
    constants, unmatched, is_whole = Constants(tree), f"-{written}-", True
    for decorator in test.node.decorator_list:
        if not (isinstance(decorator, ast.Call) and (dotted_name(decorator.func) or "").endswith("mark.parametrize")):
            continue
        ids = [_id_of(case) for case in cases_of(decorator, constants) or ()]
        # pytest escapes what isn't ASCII, and numbers the ids that are alike.
        if not ids or len(set(ids)) < len(ids) or not all(re.fullmatch(r"[ -\[\]-~]+", each) for each in ids):
            is_whole = False
        elif matching := [each for each in ids if f"-{each}-" in f"-{written}-"]:
            unmatched = unmatched.replace(f"-{max(matching, key=len)}-", "-", 1)
        else:
            candidates = tuple(f"{name}[{each}]" for each in ids)
            evidence = f"`{name}` has no case `{written}`"
            return Namespace(open_to=None, where=where).lacks(f"{name}[{written}]", evidence, candidates)
    return Found(where) if is_whole and unmatched == "-" else Unknown("fixtures or code may give it that parameter")


def _id_of(case: Case) -> str:
    """The id that pytest gives a case: its own, or its values joined by `-`."""
    parts = (each.decode("latin-1") if isinstance(each, bytes) else str(each) for each in case.values.values())
    return case.id or "-".join(parts)
