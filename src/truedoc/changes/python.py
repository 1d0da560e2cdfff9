"""What became of each public Python name. It is followed by the name that the docs gave it, wherever that leads."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truedoc.changes import shims
from truedoc.changes.comparison import differences
from truedoc.changes.hooks import specification_mark
from truedoc.changes.members import is_handler, is_offered
from truedoc.changes.merging import merged
from truedoc.changes.model import Change, Effect
from truedoc.changes.renames import kind_of, replacement
from truedoc.changes.stubs import is_stub
from truedoc.changes.surface import Exposure, exposures
from truedoc.changes.suspects import suspect_words
from truedoc.deprecation.announcements import was_announced, was_retired
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.history.line_diff import place_now
from truedoc.python.attributes import class_names
from truedoc.python.classes import ancestors
from truedoc.python.deprecations import deprecations
from truedoc.python.facts.modules import module_facts
from truedoc.python.inference import member, resolve
from truedoc.python.modules import find_module, is_installed, submodule_names
from truedoc.python.survey import homes_of
from truedoc.python.symbols import (
    External,
    Opaque,
    PyClass,
    PyFunction,
    PyModule,
    PyVariable,
    Symbol,
    full_name,
    location_of,
)
from truedoc.queries.project import Project
from truedoc.text import Location

_KEEP = "keep it for a release, with a `FutureWarning` that says what to use"


class _Pair(NamedTuple):
    """What a public name stood for, and what it stands for now."""

    name: str
    old: Symbol
    new: Symbol


class _Fate(NamedTuple):
    """What became of a name that is gone."""

    predicate: str
    help: str | None = None
    place: Location | None = None
    """Where its successor is defined."""
    effect: Effect | None = None


_REMOVED = _Fate("is removed", effect=Effect("removed"))


def python_changes(project: Project, base: Project) -> list[Change]:
    words = suspect_words(project, base)
    return _Comparison(project, base, exposures(base, words)).changes() if words else []


class _Comparison:
    def __init__(self, project: Project, base: Project, exposed: list[Exposure]) -> None:
        self._project, self._base = project, base
        self._exposed: dict[tuple[str, str], Exposure] = {}
        self._deprecated: set[str] = set()
        self._inherited: set[str] = set()
        self._positions: dict[str, int] = {}
        """For each definition, the most arguments that the docs pass to it by position."""
        for each in sorted(exposed, key=lambda each: ("path", "name", "value").index(each.shown_by)):
            if isinstance(answer := resolve(base, each.name), Found):
                definition = full_name(answer.value) or each.name
                self._exposed.setdefault((each.name, each.shown_by), each)
                self._positions[definition] = max(each.positional, self._positions.get(definition, 0))
                if each.is_deprecated:
                    self._deprecated.add(definition)

    def changes(self) -> list[Change]:
        found: list[tuple[Change, str]] = []
        for exposure in self._exposed.values():
            found += [(each._replace(documented=exposure.location), exposure.name) for each in self._follow(exposure)]
        # A member is best called by the class that defines it, of all that have it.
        found.sort(key=lambda each: each[0].subject.partition("(")[0] in self._inherited)
        return merged(self._base, found)

    def _follow(self, exposure: Exposure) -> Iterator[Change]:
        """Walks down a dotted name in both revisions, and stops at the first part that is gone."""
        parts = exposure.name.split(".")
        owner: _Pair | None = None
        lost_module: Iterator[Change] | None = None
        for count in range(1, len(parts) + 1):
            name = ".".join(parts[:count])
            is_last = count == len(parts)
            old = _step(self._base, owner.old if owner else None, name, is_last=is_last)
            new = _step(self._project, owner.new if owner else None, name, is_last=is_last)
            if not isinstance(old, Found) or self._was_announced(owner, name, old.value):
                return
            if isinstance(new, Found) and _is_dangling(self._project, old.value, new.value):
                new = _absent(name)
            is_global = owner is None or isinstance(owner.old, PyModule)
            is_promised = exposure.shown_by == "path" and not any(each.startswith("_") for each in parts[:-1])
            if not isinstance(new, Found) and is_global and not is_promised:
                if isinstance(old.value, PyModule) and not is_last:
                    # What it held may live on elsewhere.
                    lost_module = lost_module or self._gone(owner, name, old.value, new)
                    new = Found(Opaque("it is gone"))
                else:
                    new = self._elsewhere(old.value) or new
            if not isinstance(new, Found):
                # The name by which the docs reach a value is followed in its own right.
                if exposure.shown_by != "value" or not is_global:
                    yield from (is_global and lost_module) or self._gone(owner, name, old.value, new)
                return
            if is_stub(self._project, new.value) and not is_stub(self._base, old.value):
                yield from _stubbed(name, old.value, new.value)
                return
            if is_last:
                yield from self._served_with_warning(owner, name, old.value)
            owner = _Pair(name, old.value, new.value)
        if owner:
            yield from self._differences(owner)
            if exposure.shown_by != "value" and isinstance(owner.old, PyClass) and isinstance(owner.new, PyClass):
                yield from self._methods(owner, owner.old)

    def _elsewhere(self, old: Symbol) -> Found[Symbol] | None:
        """The definition of the same name in any module, for a thing whose path the docs never promised."""
        homes = homes_of(self._project, full_name(old).rpartition(".")[2])
        if len(homes) > 1:
            return Found(Opaque("several definitions have its name"))
        return Found(homes[0][1]) if homes else None

    def _was_announced(self, owner: _Pair | None, name: str, old: Symbol) -> bool:
        # A hook, a command and a route are each compared as such.
        if (full_name(old) or name) in self._deprecated or specification_mark(self._base, old) or is_handler(old):
            return True
        return was_announced(self._base, owner.old if owner else None, name.rpartition(".")[2], old)

    def _differences(self, pair: _Pair) -> Iterator[Change]:
        return differences(self._project, self._base, *pair, self._positions.get(full_name(pair.old), 0))

    def _served_with_warning(self, owner: _Pair | None, name: str, old: Symbol) -> Iterator[Change]:
        """The deprecation of a name that its module's `__getattr__` now serves with a warning."""
        last = name.rpartition(".")[2]
        for mark in deprecations(self._project, owner.new) if owner and isinstance(owner.new, PyModule) else ():
            if mark.parameter == last:
                message = f"`{name}` is newly deprecated"
                yield Change("deprecation", name, message, mark.location, location_of(old) or name, (last,))

    def _methods(self, owner: _Pair, cls: PyClass) -> Iterator[Change]:
        """The changes to a class's methods and properties, which documenting the class makes public."""
        for last in class_names(self._base, cls):
            old, name = member(self._base, cls, last), f"{owner.name}.{last}"
            if last.startswith("_") or not isinstance(old, Found):
                continue
            if isinstance(old.value, External) and isinstance(member(self._project, owner.new, last), Missing):
                yield from self._lost_with(owner, old.value.name.split(".")[-2], last)
            if not isinstance(old.value, PyFunction) or is_installed(old.value.module):
                continue
            if self._was_announced(owner, name, old.value):
                continue
            new = member(self._project, owner.new, last)
            if isinstance(new, Found):
                found = list(self._differences(_Pair(name, old.value, new.value)))
            else:
                found = list(self._gone(owner, name, old.value, new))
            if found and is_offered(self._base, cls, old.value):
                if old.value.owner != cls:
                    self._inherited.add(name)
                yield from found

    def _gone(self, owner: _Pair | None, name: str, old: Symbol, answer: Missing | Unknown) -> Iterator[Change]:
        """The change for a name that the project lacks: a break, or a doubt where it may still exist."""
        project, base, last = self._project, self._base, name.rpartition(".")[2]
        cause, place = location_of(old) or name, self._place(owner, last, old)
        if place is None or was_retired(project, full_name(old)):
            return
        if isinstance(answer, Unknown):
            yield Change("doubt", name, f"`{name}` may still exist: {answer.reason}", place, cause, ())
            return
        if owner and (lost := self._lost_base(owner, old)):
            yield from self._lost_with(owner, lost.facts.name, last)
            return
        kind = kind_of(base, old)
        fate = (owner and (self._renamed(owner, last, old) or self._moved(owner, last, old))) or _REMOVED
        message = f"the {kind} `{name}` {fate.predicate}"
        help = fate.help or _KEEP
        yield Change("break", name, message, fate.place or place, cause, words=(last,), help=help, effect=fate.effect)

    def _renamed(self, owner: _Pair, last: str, old: Symbol) -> _Fate | None:
        """The fate of a name whose place another has taken in the same module or class."""
        renamed = replacement(self._project, self._base, (owner.old, owner.new), last, old)
        if renamed is None:
            return None
        successor, new = renamed
        kind, now = kind_of(self._base, old), kind_of(self._project, new)
        predicate = f"is renamed to `{successor}`" if now == kind else f"is replaced by the {now} `{successor}`"
        help = None
        if isinstance(owner.new, PyClass) and kind != "class":
            help = shims.for_member(owner.new.qualname, last, kind, successor, now)
        elif isinstance(owner.new, PyModule) and kind == "function":
            help = shims.for_function(owner.name, last, successor)
        elif isinstance(owner.new, PyModule) and kind != "module":
            help = shims.for_global(owner.name, last, successor)
        return _Fate(predicate, help, place=None if isinstance(new, PyModule) else location_of(new))

    def _moved(self, owner: _Pair, last: str, old: Symbol) -> _Fate | None:
        """The fate of a module's name that just one other module now has."""
        if not isinstance(owner.old, PyModule) or isinstance(old, PyModule):
            return None
        homes = [home for home, symbol in homes_of(self._project, last) if self._has_moved(old, symbol)]
        return _Fate(f"is now only at `{homes[0]}`", f"import it in `{owner.name}` too") if len(homes) == 1 else None

    def _lost_with(self, owner: _Pair, base_class: str, last: str) -> Iterator[Change]:
        """The break of a member that went with a base class.

        All such members share a cause, so `merged` lists them.
        """
        if place := location_of(owner.new):
            cause = f"{full_name(owner.old)}({base_class})"
            message = f"`{owner.name}` no longer derives from `{base_class}`, so it loses"
            words = (base_class, owner.name.rpartition(".")[2], last)
            help = "keep the base class, or keep what it gave for a release, with a `FutureWarning`"
            yield Change("break", cause, message, place, cause=cause, words=words, help=help, members=(last,))

    def _has_moved(self, old: Symbol, new: Symbol) -> bool:
        is_newcomer = not isinstance(resolve(self._base, full_name(new)), Found)
        return type(old) is type(new) and (is_newcomer or full_name(old) == full_name(new))

    def _lost_base(self, owner: _Pair, old: Symbol) -> PyClass | None:
        """The nearest base that gave the member, if the class no longer has that base."""
        definer = old.owner if isinstance(old, (PyFunction, PyVariable)) else None
        if definer is None or not isinstance(owner.old, PyClass) or not isinstance(owner.new, PyClass):
            return None
        left = {each.facts.name for each in ancestors(self._project, owner.new) if isinstance(each, PyClass)}
        if definer == owner.old or definer.facts.name in left:
            return None
        lost = (each for each in ancestors(self._base, owner.old)[1:] if isinstance(each, PyClass))
        return next(each for each in lost if each.facts.name not in left and definer in ancestors(self._base, each))

    def _place(self, owner: _Pair | None, last: str, old: Symbol) -> Location | None:
        """Where to report a name that is gone: where its definition was cut out.

        For a definition that lives on, or whose file is gone, it is where its re-export was.
        """
        project, changed = self._project, self._project.changed_files()
        defined = [location_of(old)]
        if isinstance(old, PyModule) and old.location and old.location.path in changed:
            return old.location
        paths = owner.old.files if owner and isinstance(owner.old, PyModule) else ()
        bound = [each.location for path in paths for each in module_facts(self._base, path).members.get(last, ())]
        lives_on = isinstance(resolve(project, full_name(old)), Found)
        places = [each for each in ([*bound, *defined] if lives_on else [*defined, *bound]) if each]
        places += [Location.of_line(path) for path in paths]
        if isinstance(old, PyModule) and not places:
            places = [Location.of_line(path) for path in changed if path.startswith(f"{old.folders[0]}/")]
        places.sort(key=lambda each: (each.path not in changed, project.kind(each.path) is None))
        return place_now(project, places[0]) if places else None


def _stubbed(name: str, old: Symbol, new: Symbol) -> Iterator[Change]:
    """The one break of a class that can't be made any more. What becomes of its members is no further news."""
    if place := location_of(new):
        message = f"the constructor of `{name}` now only raises"
        help = "keep it working for a release, with a `FutureWarning` that says what to use"
        yield Change("break", name, message, place, location_of(old) or name, (name.rpartition(".")[2],), help)


def _absent(name: str) -> Missing:
    return Namespace(open_to=None).lacks(name, f"nothing defines `{name}` any more")


def _step(project: Project, owner: Symbol | None, name: str, *, is_last: bool) -> Lookup[Symbol]:
    """Looks up the last part of a dotted name in its owner. A name without an owner is a top-level module."""
    if owner is None:
        found = find_module(project, name)
        is_there = isinstance(found, Found) and not is_installed(found.value)
        # Its files may only have moved to where the packaging isn't understood.
        stems = (f"{name}/__init__.py", f"{name}.py")
        return found if is_there or any(path.endswith(stems) for path in project.files()) else _absent(name)
    if isinstance(owner, Opaque):
        return Unknown(owner.reason)
    # A function may hide the module of its name, which can be imported all the same.
    last = name.rpartition(".")[2]
    module = find_module(project, f"{owner.name}.{last}") if isinstance(owner, PyModule) and not is_last else None
    return module if isinstance(module, Found) else member(project, owner, last)


def _is_dangling(project: Project, old: Symbol, new: Symbol) -> bool:
    """Whether all that is left is an import of something that is gone, or a folder with nothing but bytecode."""
    if isinstance(new, PyModule):
        return isinstance(old, PyModule) and bool(old.files) and not new.files and not submodule_names(project, new)
    if not isinstance(new, Opaque) or new.reason != f"`{full_name(old)}` can't be traced":
        return False
    return isinstance(resolve(project, full_name(old)), Missing)
