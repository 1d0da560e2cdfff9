"""What a name in a module stands for, through imports, star imports, aliases and lazy loading."""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.evidence.lookup import Found, Unknown
from truedoc.python.facts.model import Binding, Class, Function, Import, ModuleFacts, Variable
from truedoc.python.facts.skeletons import bindings_in, module_skeleton
from truedoc.python.installers import why_installed
from truedoc.python.modules import absolute_name, readable_module, submodule_names, why_unlisted
from truedoc.python.symbols import External, Opaque, PyClass, PyFunction, PyModule, PyVariable, Symbol
from truedoc.queries.project import Project, query
from truedoc.syntax.python.invalid import blame_module, blamed_module
from truedoc.syntax.python.standard_names import BUILTIN_NAMES, MODULE_ATTRIBUTES

_Answer = Found[Symbol] | Unknown | None
_DEEPEST_CHAIN = 60
_MOST_STAR_IMPORTS = 600


@query
def module_attribute(project: Project, module: PyModule, name: str) -> _Answer:
    """What a module has under a name. None where its source proves that it has no such name."""
    if answer := _Resolver(project).attribute(module, name):
        return answer
    reason = why_installed(project, module, name, global_symbol)
    return Unknown(reason) if reason else None


@query
def global_symbol(project: Project, module: PyModule, dotted: str) -> Symbol:
    """What a dotted name means at the top level of a module. It follows no inheritance and infers no type."""
    return _Resolver(project).dotted(module, dotted)


def scoped_symbol(project: Project, module: PyModule, owner: PyClass | None, dotted: str) -> Symbol:
    """Like `global_symbol`, for a name that is written in the body of a class."""
    if owner is not None and any(isinstance(each, Class) for each in owner.facts.members.get(dotted.split(".")[0], ())):
        return global_symbol(project, module, f"{owner.qualname}.{dotted}")
    return global_symbol(project, module, dotted)


@query
def own_member(project: Project, cls: PyClass, name: str) -> Symbol | None:
    """What the body of the class, or else one of its methods, binds to the name."""
    return _Resolver(project).class_member(cls, name)


@query
def exported_names(project: Project, module: PyModule) -> tuple[str, ...] | None:
    """The module's `__all__`. None where it has none, or where a part of it is computed."""
    names = _Resolver(project).exports(module, ())
    return None if names is None or "*" in names else tuple(dict.fromkeys(names))


@query
def module_names(project: Project, module: PyModule) -> tuple[str, ...]:
    """The names that the module is known to have, its submodules included."""
    return tuple(sorted({*_Resolver(project).names(module, set()), *submodule_names(project, module)}))


def is_dotted_name(text: str) -> bool:
    return all(part.isidentifier() for part in text.split("."))


def _answer_of(symbol: Symbol) -> _Answer:
    """The answer for a name that is bound to this symbol: `Unknown` if it comes from a module that doesn't parse."""
    return Unknown(symbol.reason) if isinstance(symbol, Opaque) and blamed_module(symbol.reason) else Found(symbol)


def _traced(answer: _Answer) -> Symbol | None:
    """The symbol of an answer. This reverses `_answer_of`, so the report can name a module that doesn't parse."""
    if isinstance(answer, Unknown) and blamed_module(answer.reason):
        return Opaque(answer.reason)
    return answer.value if isinstance(answer, Found) else None


class _Resolver:
    """One search. It remembers where it has been, because imports run in circles."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._answers: dict[tuple[PyModule | PyClass, str], _Answer] = {}
        self._depth = 0

    def _facts(self, module: PyModule) -> list[ModuleFacts]:
        return [module_skeleton(self._project, path).facts for path in module.files]

    def attribute(self, module: PyModule, name: str) -> _Answer:
        answer = self._bound(module, name)
        if isinstance(answer, Found) and not isinstance(answer.value, Opaque):
            return answer
        if submodule := readable_module(self._project, f"{module.name}.{name}"):
            return Found(submodule)
        return answer or self._unbound(module, name)

    def _bound(self, module: PyModule, name: str) -> _Answer:
        """What the module's own statements and star imports bind to the name. None where they don't bind it."""
        key = (module, name)
        if self._depth > _DEEPEST_CHAIN:
            return Unknown(f"`{name}` is passed on through too many modules")
        if key not in self._answers:
            self._answers[key] = None
            self._depth += 1
            self._answers[key] = self._search(module, name)
            self._depth -= 1
        return self._answers[key]

    def _search(self, module: PyModule, name: str) -> _Answer:
        doubt: _Answer = None
        for path, facts in zip(module.files, self._facts(module), strict=True):
            if bindings := bindings_in(self._project, path, name):
                answer: _Answer = _answer_of(self._symbol(module, None, name, bindings))
            elif name in facts.members:
                answer = Unknown(blame_module(path))
            else:
                answer = self._starred(module, facts, name)
            if isinstance(answer, Found) and not isinstance(answer.value, Opaque):
                return answer
            doubt = doubt or answer
        return doubt

    def _starred(self, module: PyModule, facts: ModuleFacts, name: str) -> _Answer:
        doubt: _Answer = None
        for star in reversed(facts.stars):
            origin = readable_module(self._project, absolute_name(module, star.module))
            if origin is None:
                doubt = doubt or Unknown(f"`{module.name}` imports everything from `{star.module}`")
                continue
            exports = self.exports(origin, ())
            if exports is not None and name in exports:
                return _answer_of(self._imported(origin.name, name))
            if (exports is None and not name.startswith("_")) or (exports is not None and "*" in exports):
                answer = self.attribute(origin, name)
                if isinstance(answer, Found):
                    return answer
                doubt = doubt or answer
        return doubt

    def _unbound(self, module: PyModule, name: str) -> _Answer:
        """The answer for a name that no statement binds: a `__getattr__`, a trick or the build may still supply it."""
        for facts in self._facts(module):
            if facts.lazy_names and name in facts.lazy_names:
                return Found(self._lazy(module, name, facts.lazy_names[name]))
            if facts.open_because:
                return Unknown(facts.open_because)
            if "__getattr__" in facts.members and facts.lazy_names is None:
                return Unknown(f"`{module.name}` has a `__getattr__`")
        if name in MODULE_ATTRIBUTES:
            return Found(Opaque("every module has it"))
        if name.startswith("_") and module.files and module.files[0].endswith(".pyi"):
            return Unknown(f"the stub of `{module.name}` may leave out private names")
        reason = why_unlisted(self._project, module, name)
        return Unknown(reason) if reason else None

    def _lazy(self, module: PyModule, name: str, home: str) -> Symbol:
        """What a `__getattr__` serves under a name, where its table says that the module `home` defines it."""
        home = home.removesuffix(f":{name}").removesuffix(f".{name}")
        for written in (home, f".{home}") if home else ():
            origin = readable_module(self._project, absolute_name(module, written))
            if origin and origin != module and isinstance(answer := self.attribute(origin, name), Found):
                return answer.value
        return Opaque(f"`{module.name}` serves `{name}` from its `__getattr__`")

    def exports(self, module: PyModule, trail: tuple[PyModule, ...]) -> list[str] | None:
        """The names in the module's `__all__`, with `*` for any part that isn't known. None where it has none."""
        entries = next((facts.exports for facts in self._facts(module) if facts.exports is not None), None)
        if entries is None:
            return None
        names = []
        for entry in entries:
            other = self.dotted(module, entry[1:]) if entry.startswith("*") and entry != "*" else None
            if isinstance(other, PyModule) and other not in trail and len(trail) < _DEEPEST_CHAIN:
                included = self.exports(other, (*trail, module))
                names += ["*"] if included is None else included
            else:
                names.append("*" if other else entry)
        return names

    def names(self, module: PyModule, seen: set[PyModule]) -> Iterable[str]:
        seen.add(module)
        for facts in self._facts(module):
            yield from facts.members
            yield from facts.lazy_names or ()
            for star in facts.stars:
                origin = readable_module(self._project, absolute_name(module, star.module))
                if origin and origin not in seen and len(seen) < _MOST_STAR_IMPORTS:
                    exports = self.exports(origin, ())
                    yield from (name for name in exports or () if name != "*")
                    if exports is None or "*" in exports:
                        yield from (name for name in self.names(origin, seen) if not name.startswith("_"))

    def dotted(self, module: PyModule, dotted: str) -> Symbol:
        if not is_dotted_name(dotted):
            return Opaque(f"`{dotted}` is computed")
        first, *rest = dotted.split(".")
        answer = self._bound(module, first)
        if not isinstance(answer, Found):
            if first in BUILTIN_NAMES:
                return External(f"builtins.{dotted}")
            answer = self.attribute(module, first)
        symbol = _traced(answer)
        for name in rest:
            symbol = self._step(symbol, name)
        return symbol or Opaque(f"`{dotted}` can't be traced in `{module.name}`")

    def _step(self, symbol: Symbol | None, name: str) -> Symbol | None:
        match symbol:
            case External():
                return External(f"{symbol.name}.{name}")
            case PyModule():
                return _traced(self.attribute(symbol, name))
            case PyClass():
                return self.class_member(symbol, name)
            case Opaque() if blamed_module(symbol.reason):
                return symbol
        return None

    def class_member(self, cls: PyClass, name: str) -> Symbol | None:
        key = (cls, name)
        if key not in self._answers:
            self._answers[key] = None
            bindings = cls.facts.members.get(name, ())
            if all(isinstance(each, Variable) for each in bindings):
                bindings += cls.facts.attributes.get(name, ())
            if bindings:
                self._answers[key] = Found(self._symbol(cls.module, cls, name, bindings))
        answer = self._answers[key]
        return answer.value if isinstance(answer, Found) else None

    def _symbol(self, module: PyModule, owner: PyClass | None, name: str, bindings: tuple[Binding, ...]) -> Symbol:
        """The one symbol that all the bindings of a name amount to. `Opaque` where they disagree."""
        qualname = f"{owner.qualname}.{name}" if owner else name
        functions = [each for each in bindings if isinstance(each, Function)]
        variables = tuple(each for each in bindings if isinstance(each, Variable))
        choices: list[Symbol] = [function_symbol(module, owner, qualname, functions)] if functions else []
        for binding in bindings:
            if isinstance(binding, Class):
                choices.append(PyClass(module, qualname, binding.location, binding))
            elif isinstance(binding, Import):
                choices.append(self._imported(absolute_name(module, binding.module), binding.name))
        # A mere declaration, or `None` for want of an optional dependency, doesn't compete with a definition.
        if variables and (not choices or any(each.value not in (None, "None") for each in variables)):
            variable = PyVariable(module, qualname, variables[0].location, variables, owner)
            choices.append(self._aliased(variable) or variable)
        if all(isinstance(each, External) for each in choices) or len(set(choices)) == 1:
            return choices[0]
        return Opaque(f"`{name}` has several definitions in `{module.name}`")

    def _aliased(self, variable: PyVariable) -> Symbol | None:
        """What `Basket = Cart` stands for."""
        value, owner = variable.facts.value, variable.owner
        if len(variable.assignments) > 1 or not value:
            return None
        if not is_dotted_name(value) or value in ("None", "True", "False"):
            return None
        if variable.facts.annotation and not variable.facts.annotation.endswith("TypeAlias"):
            return None
        if owner is None:
            target = self.dotted(variable.module, value)
            return target if isinstance(target, (PyModule, PyClass, PyFunction, External)) else None
        # Subclasses replace a class attribute at will, so only another name for a method is followed.
        method = self.class_member(owner, value) if value in owner.facts.members else None
        return method if isinstance(method, PyFunction) else None

    def _imported(self, module_name: str, name: str | None) -> Symbol:
        module = readable_module(self._project, module_name)
        dotted = f"{module_name}.{name}" if name else module_name
        if module is None:
            is_known = not module_name or readable_module(self._project, module_name.partition(".")[0])
            return Opaque(f"there is no source for `{module_name}`") if is_known else External(dotted)
        answer = self.attribute(module, name) if name else Found(module)
        if isinstance(answer, Found):
            return answer.value
        return Opaque(answer.reason if answer else f"`{dotted}` can't be traced")


def function_symbol(module: PyModule, owner: PyClass | None, qualname: str, functions: list[Function]) -> Symbol:
    """One symbol for the definitions that share a name: overloads, a property's accessors, or branches."""
    overloads = tuple(each for each in functions if each.is_overload)
    bodies = [each for each in functions if not each.is_overload and not each.is_accessor]
    headers = {tuple((one.name, one.kind, one.default) for one in each.parameters) for each in bodies}
    if len(headers) > 1:
        return Opaque(f"`{qualname}` has several definitions in `{module.name}`")
    main = (bodies or functions)[0]
    return PyFunction(module, qualname, main.location, main, overloads, owner)
