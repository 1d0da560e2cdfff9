"""What became of the pluggy hooks that the old docs taught.

Users implement a hook rather than call it, so its breaks are the reverse of a function's. pluggy passes arguments by
name, and only those that an implementation asks for: a new one harms nobody, and neither does their order.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from truedoc.changes.edited import edited_modules
from truedoc.changes.model import Change
from truedoc.changes.pages import documents_with
from truedoc.changes.surface import definition_documented_at
from truedoc.changes.vanishing.mentions import mentions_of
from truedoc.context.doubts import why_not_asserted
from truedoc.deprecation.announcements import speaks_against, was_announced
from truedoc.history.line_diff import place_now
from truedoc.python.facts.model import Call, Parameter
from truedoc.python.facts.modules import module_facts
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol, own_member
from truedoc.python.symbols import PyClass, PyFunction, PyVariable, Symbol, full_name
from truedoc.queries.project import Project
from truedoc.text import Location
from truedoc.text.regex import regex, whole_name
from truedoc.text.spelling import is_compound
from truedoc.text.suggest import nearest

_MARKER = regex(r"(?i)(?:^|\.)hook_?spec$")
_MAY_SPECIFY = regex(r"@[\w.]*(?i:spec)")


def specification_mark(project: Project, symbol: Symbol) -> Call | None:
    """The decorator that makes a function the specification of a hook."""
    if not isinstance(symbol, PyFunction):
        return None
    for decorator in symbol.facts.decorators:
        if _MARKER.search(decorator.callee):
            return decorator
        marker = global_symbol(project, symbol.module, decorator.callee)
        if isinstance(marker, PyVariable) and marker.facts.call and marker.facts.call.callee.endswith("HookspecMarker"):
            return decorator
    return None


def hook_changes(project: Project, base: Project) -> Iterator[Change]:
    paths = edited_modules(project, base)
    before, after = _hooks_in(base, paths), _hooks_in(project, paths)
    for name, old in before.items():
        if "warn_on_impl" in _mark_keywords(base, old) or was_announced(base, old.owner, name, old):
            continue
        if name in after:
            found = list(_differences(project, base, old, after[name]))
        else:
            fresh = {other: hook for other, hook in after.items() if other not in before}
            found = list(_gone(project, old, fresh, lost_count=len(before.keys() - after.keys())))
        documented = _documented(base, old) if found else None
        yield from (each._replace(documented=documented) for each in found if documented)


def _hooks_in(project: Project, paths: list[str]) -> dict[str, PyFunction]:
    """The hooks that some files specify, by name. A hook is the same wherever it is specified, so it may move."""
    hooks = {}
    for path in paths:
        source = project.source(path)
        if source is None or not _MAY_SPECIFY.search(source.text):
            continue
        module = module_at(project, path)
        defined = [global_symbol(project, module, name) for name in module_facts(project, path).members]
        classes = (each for each in defined if isinstance(each, PyClass))
        methods = [own_member(project, cls, name) for cls in classes for name in cls.facts.members]
        for each in (*defined, *methods):
            if isinstance(each, PyFunction) and each.location.path == path and specification_mark(project, each):
                hooks[each.facts.name] = each
    return hooks


def _arguments(hook: PyFunction) -> dict[str, Parameter]:
    return {each.name: each for each in hook.facts.parameters if each.name != "self" and "var-" not in each.kind}


def _mark_keywords(project: Project, hook: PyFunction) -> Mapping[str, str]:
    """What the hook's marker is given, such as `firstresult`, each as it is written."""
    mark = specification_mark(project, hook)
    return mark.keywords if mark else {}


def _gone(project: Project, old: PyFunction, fresh: dict[str, PyFunction], *, lost_count: int) -> Iterator[Change]:
    name, path = old.facts.name, old.location.path
    # A file that can't be parsed shows no hooks at all.
    if project.kind(path) and not module_facts(project, path).members and f"def {name}(" in project.read(path).text:
        return
    twins = [other for other, hook in fresh.items() if _arguments(hook).keys() == _arguments(old).keys()]
    successor = twins[0] if len(twins) == 1 == lost_count else nearest(name, twins)
    message = f"the hook `{name}` is " + (f"renamed to `{successor}`" if successor else "removed")
    place = fresh[successor].location if successor else place_now(project, old.location)
    help = "go on calling it for a release, and specify it with `warn_on_impl=FutureWarning(...)`"
    yield Change("break", name, message, place, cause=old.location, words=(name,), help=help)


def _differences(project: Project, base: Project, old: PyFunction, new: PyFunction) -> Iterator[Change]:
    name, had, has = old.facts.name, _arguments(old), _arguments(new)
    was, now = _mark_keywords(base, old), _mark_keywords(project, new)
    if "warn_on_impl" in now:
        yield Change("deprecation", name, f"the hook `{name}` is newly deprecated", new.location, old.location, (name,))
    lost, fresh = [each for each in had if each not in has], [each for each in has if each not in had]
    for argument in lost:
        if argument in re.findall(r"\w+", was.get("warn_on_impl_args", "")) or speaks_against(base, old, argument):
            continue
        in_its_place = list(has)[list(had).index(argument)] if len(had) == len(has) else None
        successor = in_its_place if in_its_place in fresh else nearest(argument, fresh)
        fate = f"renamed to `{successor}`" if successor else "removed"
        message = f"the argument `{argument}` of the hook `{name}` is {fate}"
        place = has[successor].location if successor else new.location
        help = "a plugin that takes it won't load; go on passing it for a release, and name it in `warn_on_impl_args`"
        yield Change("break", f"{name}({argument})", message, place, had[argument].location, (argument, name), help)
    takes_first = now.get("firstresult") == "True"
    if takes_first != (was.get("firstresult") == "True"):
        how = "stops at the first plugin that answers" if takes_first else "gives a list of every plugin's answer"
        message, help = f"the hook `{name}` now {how}", "give the new behaviour to a hook of another name"
        yield Change("break", f"{name} firstresult", message, new.location, (old.location, how), (name,), help)


def _documented(base: Project, hook: PyFunction) -> Location | None:
    """Where a page implements or names the hook. A name of one plain word must be written as code."""
    name = hook.facts.name
    pattern = whole_name(name) if is_compound(name) else re.compile(rf"(?<=`){name}(?=`)|(?<!\w){name}(?=\()")
    for document in documents_with(base, [name]):
        for mention in mentions_of(base, document, pattern):
            if not why_not_asserted(base, document, mention.text, "code"):
                return mention.text.location()
    return definition_documented_at(base, full_name(hook))
