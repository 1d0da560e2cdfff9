"""The other reading of a module's name in the docs: a variable that is named after it, as in `kiln = Kiln()`."""

from __future__ import annotations

from truedoc.evidence.lookup import Found, Missing
from truedoc.python.attributes import attribute
from truedoc.python.names import exported_names, module_names
from truedoc.python.survey import homes_of
from truedoc.python.symbols import Instance, PyClass, PyModule
from truedoc.queries.project import Project, query
from truedoc.text.spelling import words_of

_MOST_OFFERED = 200
"""Among more classes than this, one has any given member by chance, and reading them all is slow."""


@query
def instance_named_like(project: Project, module: PyModule, member: str) -> Instance | None:
    """The object that `kiln.member` may be about, where the module `kiln` lacks the member.

    The first choice is a class that is named like the module, such as `Kiln`, and may have the member. The second is
    any class that the module offers and that surely has it. Ask only where the text doesn't import the module.
    """
    offered = _offered_names(project, module)
    for instance in instances_named_after(project, module):
        if not isinstance(attribute(project, instance, member), Missing):
            return instance
    for instance in _instances(project, module, offered if len(offered) <= _MOST_OFFERED else []):
        if isinstance(attribute(project, instance, member), Found):
            return instance
    return None


@query
def instances_named_after(project: Project, module: PyModule) -> tuple[Instance, ...]:
    """What a variable with the module's name most likely holds: a `Kiln` for `kiln`, then a `GasKiln`."""
    variable = module.name.rpartition(".")[2]
    letters = "".join(words_of(variable))
    names = [each for each in _offered_names(project, module) if "".join(words_of(each)).endswith(letters)]
    anywhere = homes_of(project, "".join(word.capitalize() for word in words_of(variable)))
    found = _instances(project, module, sorted(names, key=len)[:_MOST_OFFERED])
    found += [Instance(symbol) for _, symbol in anywhere if isinstance(symbol, PyClass)]
    return tuple(dict.fromkeys(found))


def _offered_names(project: Project, module: PyModule) -> list[str]:
    """The module's public names that are written like a class."""
    return [name for name in exported_names(project, module) or module_names(project, module) if name[:1].isupper()]


def _instances(project: Project, module: PyModule, names: list[str]) -> list[Instance]:
    answers = [attribute(project, module, name) for name in names]
    return [Instance(each.value) for each in answers if isinstance(each, Found) and isinstance(each.value, PyClass)]
