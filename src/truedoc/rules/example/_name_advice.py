"""What to write instead of an import or attribute that is missing."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.examples.uses import NameUse
from truedoc.findings import Edit, Fix, Related
from truedoc.history.hindsight import in_hindsight
from truedoc.packaging.packages import module_name
from truedoc.python.binding import Arguments
from truedoc.python.elsewhere import likely_home
from truedoc.python.inference import member
from truedoc.python.modules import find_module, is_own
from truedoc.python.suitability import Usage, fit_of, fit_of_member, is_other_kind, suggest_member
from truedoc.python.survey import homes_of, own_module_files
from truedoc.python.symbols import PyModule, Symbol, location_of
from truedoc.queries.project import Project, query
from truedoc.snippets.python.find import python_snippets
from truedoc.snippets.python.snippet import PythonSnippet
from truedoc.syntax.python.trees import Parents, is_ellipsis, parents_in
from truedoc.text import Location
from truedoc.text.listing import in_backticks
from truedoc.text.suggest import Fit, Suggestion, did_you_mean, sure_name, weigh, weigh_path

_MOST_MENTIONS = 200


class Advice(NamedTuple):
    help: str | None = None
    fix: Fix | None = None
    related: tuple[Related, ...] = ()


class _Index(NamedTuple):
    """What surrounds the names of a page's examples."""

    parents: Parents
    mentions: dict[str, list[tuple[PythonSnippet, ast.AST]]]
    """What reads or binds each name, in reading order."""


def advise(
    project: Project, document: Document, use: NameUse, missing: Missing, place: Location, resembled: str | None
) -> Advice:
    """The advice on a miss at `place`. `resembled` is the member whose likeness the finding rests on, if any."""
    if use.meant_owner:
        return Advice(did_you_mean(f"{use.meant_owner}.{missing.name}"))
    usage, owner = usage_of(project, document, use, missing), _owner(project, use, missing)
    meant = suggest_member(project, owner, missing, usage)
    if meant is None and resembled:
        fit = fit_of_member(project, owner, missing.name, resembled, usage)
        meant = weigh(missing.name, resembled, fit=fit, is_singled_out=True)
        meant = meant and meant.as_hint()
    if elsewhere := _elsewhere(project, use, missing, usage, meant):
        return elsewhere
    lacking = missing.where.path if missing.where else None
    fitting = tuple(each for each in missing.candidates if each not in usage.beside)
    meant = in_hindsight(project, missing.name, lacking, fitting, meant)
    fix = Fix.suggested(place, meant)
    if fix and meant and use.kind == "import":
        later = (Edit(each, meant.name) for each in _reads_of_import(project, document, use))
        fix = fix._replace(edits=(*fix.edits, *later))
    return Advice(did_you_mean(meant), fix)


def without_other_kinds(project: Project, document: Document, use: NameUse, missing: Missing) -> Missing:
    """The miss without a look-alike that can't be meant, so that this is no witness to a slip."""
    slip, owner = missing.slip(), _owner(project, use, missing)
    answer = member(project, owner, slip) if slip and owner else None
    if not isinstance(answer, Found):
        return missing
    if not is_other_kind(project, missing.name, answer.value, usage_of(project, document, use, missing)):
        return missing
    return missing.restated(missing.name, tuple(each for each in missing.candidates if each != slip))


def usage_of(project: Project, document: Document, use: NameUse, missing: Missing) -> Usage:
    statement, code = use.setting.statement, _index(project, document)
    imported = [each.name for each in statement.names] if isinstance(statement, ast.ImportFrom) else []
    if use.kind == "module":
        rest = f"{use.name}.".partition(f".{missing.name}.")[2]
        onward = [f"{rest}{name}" for name in imported if name != "*"] or [rest.rstrip(".")]
        return Usage(("module",), onward=tuple(filter(None, onward)))
    if use.kind == "import":
        reads = (node for _, node in code.mentions.get(use.name, [])[:_MOST_MENTIONS])
        calls = (_arguments(node, code.parents.get(node)) for node in reads)
        return Usage(call=next(filter(None, calls), None), beside=frozenset(imported))
    # Inline code is no snippet of the page, and is short.
    parents = parents_in(statement) if use.setting.is_inline else code.parents
    parent = parents.get(use.node) if use.node else None
    if isinstance(parent, ast.Attribute):
        return Usage(onward=(parent.attr,))
    is_read = isinstance(parent, (ast.BinOp, ast.Compare, ast.Subscript, ast.FormattedValue, ast.Expr, ast.For))
    is_read = is_read and not use.setting.is_inline
    return Usage(call=_arguments(use.node, parent), is_read=is_read, is_operand=_is_operand(use.node, parent))


def _is_operand(node: ast.AST | None, parent: ast.AST | None) -> bool:
    match parent:
        case ast.Subscript(value=operand) | ast.For(iter=operand) | ast.comprehension(iter=operand):
            return operand is node
        case ast.BinOp(op=operator):
            # Pipelines chain functions with `|` and `>>`.
            return not isinstance(operator, (ast.BitOr, ast.RShift))
    return False


@query
def _index(project: Project, document: Document) -> _Index:
    index = _Index({}, {})
    for snippet in python_snippets(project, document):
        index.parents.update(parents_in(snippet.tree) if snippet.tree else {})
        for node in snippet.nodes:
            if name := _name_in(node):
                index.mentions.setdefault(name, []).append((snippet, node))
    return index


def _name_in(node: ast.AST) -> str | None:
    match node:
        case ast.alias():
            return node.asname or node.name
        case ast.Name(name) | ast.arg(name) | ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            return name
    return None


def _arguments(callee: ast.AST | None, parent: ast.AST | None) -> Arguments | None:
    """The arguments that are certain, if the parent is a call of it. The call may be abridged."""
    if not isinstance(parent, ast.Call) or parent.func is not callee:
        return None
    positional = takewhile(lambda each: not isinstance(each, ast.Starred) and not is_ellipsis(each), parent.args)
    keywords = tuple(each.arg for each in parent.keywords if each.arg)
    return Arguments(len(list(positional)), keywords, has_star=True, has_double_star=True)


def _owner(project: Project, use: NameUse, missing: Missing) -> Symbol | None:
    if use.kind != "module":
        return use.owner
    parent = find_module(project, f"{use.name}.".partition(f".{missing.name}.")[0])
    return parent.value if isinstance(parent, Found) else None


def _elsewhere(
    project: Project, use: NameUse, missing: Missing, usage: Usage, meant: Suggestion | None
) -> Advice | None:
    """Where else the package has the module or the name. A sure suggestion comes before a doubtful namesake."""
    owner, name = use.owner, missing.name
    if use.kind == "module":
        moved = None if sure_name(meant) else _module_elsewhere(project, use, usage)
        return Advice(f"it lives at `{moved.name}`", Fix.suggested(use.location, moved)) if moved else None
    if not isinstance(owner, PyModule) or not is_own(project, owner.name):
        return None
    package = owner.name.partition(".")[0]
    homes = [each for each in homes_of(project, name) if each[0].partition(".")[0] == package]
    home = likely_home(project, f"{owner.name}.{name}", owner, homes, usage)
    if home is None or (not home.is_sure and sure_name(meant)):
        return None
    modules = in_backticks((each.rpartition(".")[0] for each in (home.dotted, *home.rivals)), " or ")
    place = location_of(home.symbol)
    return Advice(f"it lives in {modules}", related=(Related(place, f"`{home.dotted}` is here"),) if place else ())


def _module_elsewhere(project: Project, use: NameUse, usage: Usage) -> Suggestion | None:
    """The package's only module of that last name which has all that is imported."""
    statement = use.setting.statement
    package, last = use.name.partition(".")[0], use.name.rpartition(".")[2]
    paths = [each for each in own_module_files(project) if each.endswith((f"/{last}.py", f"/{last}/__init__.py"))]
    names = {name for path in paths if (name := module_name(project, path)) and name.startswith(f"{package}.")}
    aliases = statement.names if isinstance(statement, (ast.Import, ast.ImportFrom)) else []
    imported = tuple(each.name for each in aliases if each.name != "*" and isinstance(statement, ast.ImportFrom))
    modules = {name: found.value for name in names if isinstance(found := find_module(project, name), Found)}
    whole = usage._replace(onward=imported)
    fitting = [name for name, module in modules.items() if fit_of(project, module, whole) is Fit.GOOD]
    fitting = [name for name in fitting if all(_is_seen_in(project, modules[name], each) for each in imported)]
    if len(fitting) != 1:
        return None
    if imported:
        return Suggestion(fitting[0])
    meant = weigh_path(use.name.replace(".", "/"), fitting[0].replace(".", "/"))
    # Without `as`, the old path is written again wherever the module is used.
    has_alias = any(each.name == use.name and each.asname for each in aliases)
    return meant and Suggestion(fitting[0], meant.is_sure and has_alias)


def _is_seen_in(project: Project, module: PyModule, name: str) -> bool:
    """Whether the module has the name. One that computes its names must at least spell it."""
    sources = filter(None, map(project.source, module.files))
    is_spelled = any(f"{quote}{name}{quote}" in each.text for each in sources for quote in "\"'")
    return is_spelled or isinstance(member(project, module, name), Found)


def _reads_of_import(project: Project, document: Document, use: NameUse) -> Iterator[Location]:
    """Where the page reads an imported name, up to the next block that binds it anew."""
    statement, first = use.setting.statement, use.setting.snippet
    if not isinstance(statement, ast.ImportFrom) or any(e.name == use.name and e.asname for e in statement.names):
        return
    for snippet, node in _index(project, document).mentions.get(use.name, [])[:_MOST_MENTIONS]:
        if snippet.code.source is not first.code.source or snippet.code.start < first.code.start:
            continue
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield snippet.location(node)
        elif snippet.code.start > first.code.start:
            return
