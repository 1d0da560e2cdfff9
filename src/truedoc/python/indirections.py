"""The steps between a module's name and a definition at which a run may take another way than we do."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.evidence.lookup import Found
from truedoc.python.facts.model import Import, ModuleFacts
from truedoc.python.facts.skeletons import bindings_in, module_skeleton
from truedoc.python.modules import absolute_name, readable_module
from truedoc.python.names import exported_names, module_attribute
from truedoc.python.survey import patches_of
from truedoc.python.symbols import PyModule
from truedoc.queries.project import Project, query

_LONGEST_WAY = 20


@query
def why_indirect(project: Project, module: PyModule, name: str) -> str | None:
    """Why a module's name may stand for another definition than the one we find. None if plain imports lead there."""
    return next(filter(None, (_why_unsure(project, *step) for step in _steps(project, module, name))), None)


def why_replaced(project: Project, module: PyModule, name: str) -> str | None:
    """Names a file that sets the name on a module along the way. Ask only before reporting: it surveys the package."""
    for holder, held in _steps(project, module, name):
        for target, path in patches_of(project, holder, held):
            if target == holder.name.rpartition(".")[2]:
                return f"{path} replaces `{holder.name}.{held}`"
    return None


def _steps(project: Project, module: PyModule, name: str) -> Iterator[tuple[PyModule, str]]:
    """Each module that an import by name leads through, with what the name is called there."""
    for _ in range(_LONGEST_WAY):
        if not module.files:
            return
        yield module, name
        last = bindings_in(project, module.files[0], name)[-1:]
        if not last or not isinstance(last[0], Import) or last[0].name is None:
            return
        origin = readable_module(project, absolute_name(module, last[0].module))
        if origin is None or (origin, last[0].name) == (module, name):
            return
        module, name = origin, last[0].name


def _why_unsure(project: Project, module: PyModule, name: str) -> str | None:
    path = module.files[0]
    facts = module_skeleton(project, path).facts
    answer = module_attribute(project, module, name)
    if isinstance(answer, Found) and answer.value == readable_module(project, f"{module.name}.{name}"):
        return None
    if path.endswith(".pyi"):
        return f"only a stub says what `{module.name}.{name}` is"
    if name in facts.members and name not in facts.conditional:
        is_replaced = _is_starred_over(project, module, facts, name)
        return f"a later star import of `{module.name}` binds `{name}` too" if is_replaced else None
    if "__getattr__" in facts.members or facts.open_because:
        return f"`{module.name}` may pick its `{name}` at run time"
    if name in facts.conditional:
        return f"`{module.name}` binds `{name}` only under a condition"
    return f"`{module.name}` gets `{name}` from {'a star import' if facts.stars else 'its stub'}"


def _is_starred_over(project: Project, module: PyModule, facts: ModuleFacts, name: str) -> bool:
    """Whether a star import below the name's own binding gives it something else."""
    bindings = bindings_in(project, module.files[0], name)
    for star in facts.stars if bindings else ():
        origin = readable_module(project, absolute_name(module, star.module))
        if origin is None or star.location.line < bindings[-1].location.line:
            continue
        answer, exports = module_attribute(project, origin, name), exported_names(project, origin)
        is_given = isinstance(answer, Found) and (exports is None or name in exports)
        if is_given and answer != module_attribute(project, module, name):
            return True
    return False
