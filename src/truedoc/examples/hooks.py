"""The methods that a project's base wants of a page's class: those that it misnames, and those that it leaves out."""

from __future__ import annotations

import ast
import re
from abc import ABCMeta
from typing import NamedTuple

from truedoc.context.stand_ins import is_stand_in
from truedoc.document.model import Document
from truedoc.examples.inventory import first_name
from truedoc.examples.page import example_uses
from truedoc.examples.page_classes import lineage
from truedoc.examples.uses import CallUse
from truedoc.examples.values import PageClass
from truedoc.history.removals import Removal, removal
from truedoc.python.call_sites import sites_of
from truedoc.python.classes import ancestors, is_pydantic_base, machinery, named_metaclass
from truedoc.python.facts.model import Function
from truedoc.python.names import own_member
from truedoc.python.symbols import PyClass, PyFunction, library_name
from truedoc.queries.project import Project, query
from truedoc.snippets.python.find import python_nodes, python_snippets
from truedoc.syntax.python.trees import FunctionNode, all_nodes
from truedoc.text.spelling import is_typo
from truedoc.vocabulary.lookups import occurs_in_core

# A comment that no definition follows stands for the members that are left out.
_LOOSE_COMMENT = r"(?m)^[ \t>.]{{{indent}}}#.*\n(?![ \t>.]*(?:#|@|def |async def |\w+ ?[:=]))"


class Misnamed(NamedTuple):
    """What a method was meant to override: a hook that is one slip away, or one that git shows was removed."""

    meant: PyFunction | None
    removal: Removal | None = None


def misnamed(project: Project, document: Document, cls: PageClass, bases: list[PyClass], name: str) -> Misnamed | None:
    """The hook that a method was meant to override, if neither the project nor the page ever calls the method."""
    if name.startswith("__") or any(own_member(project, each, name) for each in bases):
        return None
    if occurs_in_core(project, name) or name in _attributes_read(project, document):
        return None
    for base in bases:
        for other in base.facts.members:
            meant = own_member(project, base, other) if is_typo(name, other) and other not in cls.members else None
            if isinstance(meant, PyFunction) and _is_hook(project, meant):
                return Misnamed(meant)
    gone = removal(project, name)
    if gone and gone.defined.kind == "function" and gone.defined.owner in (each.qualname for each in bases):
        return Misnamed(None, gone)
    return None


def _is_hook(project: Project, method: PyFunction) -> bool:
    """Whether it is there to be overridden, or the project calls it."""
    if is_abstract(method.facts) or method.facts.is_placeholder:
        return True
    found = sites_of(project, method.facts.name)
    return found is not None and bool(found.reads)


def is_abstract(function: Function) -> bool:
    return any(each.callee.rpartition(".")[2].startswith("abstract") for each in function.decorators)


@query
def _attributes_read(project: Project, document: Document) -> set[str]:
    """The attributes that the page's code names, apart from `super().name`, which only repeats a method's own name."""
    attributes = (each for each in python_nodes(project, document) if isinstance(each, ast.Attribute))
    return {each.attr for each in attributes if first_name(each) != "super"}


def _instantiation(project: Project, document: Document, cls: PageClass) -> CallUse | None:
    """The first call of a class in the page's code, where the page defines only one class of that name."""
    uses, name = example_uses(project, document), cls.node.name
    if sum(each.cls.node.name == name for each in uses.classes) > 1:
        return None
    calls = (each for each in uses.calls if each.callee is None and each.name == each.root == name)
    return next((each for each in calls if not each.setting.is_inline), None)


def whole_instantiation(project: Project, document: Document, cls: PageClass) -> CallUse | None:
    """The first call of a page's class, if all its bases are known and neither it nor the call is abridged."""
    call, order = _instantiation(project, document, cls), lineage(cls)
    if call is None or not all(isinstance(each, (PageClass, PyClass)) for each in order):
        return None
    shown = [each for each in order if isinstance(each, PageClass)]
    if any(map(_is_partial, shown)) or call.setting.snippet.is_abridged(call.setting.statement):
        return None
    nodes = {node for each in shown for node in all_nodes(each.node)}
    unbound = example_uses(project, document).unbound
    has_stand_in = any(each.node in nodes and is_stand_in(each.name) for each in unbound)
    return None if has_stand_in else call


def missing_abstract(project: Project, document: Document, cls: PageClass, bases: list[PyClass]) -> list[PyFunction]:
    """The abstract methods that the page's class leaves out, so that Python refuses to instantiate it."""
    shown = [each for each in lineage(cls) if isinstance(each, PageClass)]
    if not all(_is_evident(project, each) for each in bases) or not any(
        _enforces_abstract_methods(project, each) for each in bases
    ):
        return []
    # A method outside any class continues one, as a tutorial's next step does.
    tops = [node for each in python_snippets(project, document) for node in each.statements]
    supplied = {name for each in shown for name in each.members}
    supplied |= {each.name for each in tops if isinstance(each, FunctionNode)}
    missing: dict[str, PyFunction] = {}
    for base in bases:
        for name, bindings in base.facts.members.items():
            is_required = any(isinstance(each, Function) and is_abstract(each) for each in bindings)
            if (
                is_required
                and name not in supplied
                and isinstance(method := own_member(project, base, name), PyFunction)
            ):
                missing[name] = method
            supplied.add(name)
    return list(missing.values())


def _is_partial(cls: PageClass) -> bool:
    """Whether the page evidently leaves out some members of the class."""
    if cls.open_because or all(isinstance(each, (ast.Pass, ast.Expr)) for each in cls.node.body):
        return True
    text, code = cls.snippet.text_of(cls.node), cls.snippet.piece.code
    # What follows the last statement is no part of the node.
    written = f"{text.source.text[text.start : code.end]}\n"
    indent = cls.snippet.location(cls.node.body[0]).column - 1
    if end := re.compile(rf"\n[ \t]{{0,{max(indent - 1, 0)}}}[^\s#.>]").search(written, len(text)):
        written = written[: end.start() + 1]
    return re.search(_LOOSE_COMMENT.format(indent=indent), written) is not None


def _is_evident(project: Project, base: PyClass) -> bool:
    """Whether nothing that we can't see may supply a method, or make another class in its place."""
    is_traced = all(isinstance(each, (type, PyClass)) or is_pydantic_base(each) for each in ancestors(project, base))
    hooks = {"__new__", "__init_subclass__"}.intersection(base.facts.members)
    return is_traced and not hooks and not machinery(project, base).adds_attributes


def _enforces_abstract_methods(project: Project, base: PyClass) -> bool:
    """Whether its metaclass is `ABCMeta`, without which `@abstractmethod` only informs."""
    metaclass = named_metaclass(project, base)
    if metaclass and library_name(metaclass) == "abc.ABCMeta":
        return True
    return any(isinstance(each, ABCMeta) or is_pydantic_base(each) for each in ancestors(project, base))
