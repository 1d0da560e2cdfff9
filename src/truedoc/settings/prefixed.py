"""The environment variables that pydantic-settings classes make of a prefix and their fields."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from truedoc.python.class_fields import pydantic_settings
from truedoc.python.classes import ancestors
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project, stored_query
from truedoc.settings.model import Key, Shape
from truedoc.settings.models import model_id, model_shape
from truedoc.settings.shapes import shape_by_id
from truedoc.syntax.python.trees import syntax_tree
from truedoc.vocabulary.lookups import core_files_with

_DEEPEST_NESTING = 3
_MOST_VARIABLES = 2_000


class Prefixed(NamedTuple):
    """What the product's settings classes read. Names are in capitals, as pydantic matches them in any case."""

    prefixes: tuple[str, ...]
    keys: dict[str, Key]
    stems: tuple[str, ...]
    """The starts of further names, such as `SHOP_PRICES__` for a field that holds a dict."""


@stored_query
def prefixed_variables(project: Project) -> Prefixed:
    prefixes, stems = set(), set()
    keys: dict[str, Key] = {}
    for cls in _settings_classes(project):
        settings = pydantic_settings(project, cls)
        prefix, shape = settings["env_prefix"].upper(), model_shape(project, model_id(cls))
        prefixes.add(prefix)
        # A source of the class's own may read any name.
        if shape is None or "**" in settings or _has_own_sources(project, cls):
            stems.add(prefix)
        delimiter = settings.get("env_nested_delimiter", "__")
        for name, key in islice(_variables(project, shape, prefix, delimiter, 0), _MOST_VARIABLES) if shape else ():
            if key:
                keys[name] = key._replace(name=name)
            else:
                stems.add(name)
    return Prefixed(tuple(sorted(prefixes)), keys, tuple(sorted(stems)))


def _variables(
    project: Project, shape: Shape, start: str, delimiter: str, depth: int
) -> Iterator[tuple[str, Key | None]]:
    """Each field's variable with its key. The start of names that can't be listed, as below a dict, comes with None."""
    for name, key in shape.keys.items():
        variable = start + name.upper()
        yield variable, key
        inner = [shape_by_id(project, each) for each in key.holds]
        known = [each for each in inner if each and each.keys and each.others != "welcome"]
        if not inner or known != inner or depth == _DEEPEST_NESTING:
            yield variable + delimiter, None
        else:
            for each in known:
                yield from _variables(project, each, variable + delimiter, delimiter, depth + 1)


def _has_own_sources(project: Project, cls: PyClass) -> bool:
    """Whether it picks its sources, in a module that defines one for the environment."""
    for each in ancestors(project, cls):
        if isinstance(each, PyClass) and "settings_customise_sources" in each.facts.members:
            source = project.source(each.location.path)
            if source and "EnvSettingsSource" in source.text:
                return True
    return False


def _settings_classes(project: Project) -> list[PyClass]:
    """The classes with a literal prefix, and the subclasses of those."""
    found = _with_prefix(project, set(core_files_with(project, "env_prefix")))
    heirs = {path for cls in found for path in core_files_with(project, cls.qualname, rf"\(.*\b{cls.qualname}\b.*\):")}
    return list(dict.fromkeys([*found, *_with_prefix(project, heirs)]))


def _with_prefix(project: Project, paths: set[str]) -> list[PyClass]:
    found = []
    for path in sorted(path for path in paths if path.endswith(".py")):
        tree = syntax_tree(project, path)
        names = [node.name for node in tree.body if isinstance(node, ast.ClassDef)] if tree else []
        for name in names:
            cls = global_symbol(project, module_at(project, path), name)
            if isinstance(cls, PyClass) and _has_prefix(project, cls):
                found.append(cls)
    return found


def _has_prefix(project: Project, cls: PyClass) -> bool:
    names = (getattr(each, "name", None) or getattr(each, "qualname", "") for each in ancestors(project, cls))
    is_settings = any(name.endswith("BaseSettings") for name in names)
    return is_settings and pydantic_settings(project, cls).get("env_prefix", "").endswith("_")
