"""Finds the project's shapes: by id, by a key that they have, and by the name that holds them."""

from __future__ import annotations

from collections.abc import Sequence

from truedoc.config.patterns import matches
from truedoc.evidence.lookup import Found
from truedoc.python.facts.model import Class
from truedoc.python.facts.modules import module_facts
from truedoc.python.inference import resolve
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project, query, stored_query
from truedoc.settings.model import Key, Shape
from truedoc.settings.models import model_id, model_shape
from truedoc.settings.schemas import schema_shapes
from truedoc.settings.survey import core_surveys
from truedoc.settings.tables import tables_in
from truedoc.syntax.python.literals import COMPUTED

_READS = "reads "
_TABLE = "table "
_JOINT = " + "
_SMALLEST_TABLE = 3


def key_in(shape: Shape, name: str) -> Key | None:
    """The shape's key of this name. In a model, `max-size` finds `max_size`, as loaders commonly do."""
    return shape.keys.get(name) or (shape.keys.get(name.replace("-", "_")) if shape.kind == "model" else None)


@query
def shape_by_id(project: Project, shape_id: str) -> Shape | None:
    if shape_id.startswith(_READS):
        return shape_read_from(project, shape_id.removeprefix(_READS))
    if shape_id.startswith(_TABLE):
        return _table_shape(project, shape_id)
    if _JOINT in shape_id:
        parts = [shape for each in shape_id.split(_JOINT) if (shape := model_shape(project, each))]
        return joined(parts) if parts else None
    return schema_shapes(project).get(shape_id) or model_shape(project, shape_id)


def shapes_declared_in(project: Project, path: str) -> list[Shape]:
    """The schemas, models, tables and mappings that have a key in this file."""
    if not path.endswith(".py"):
        return [shape for shape in schema_shapes(project).values() if shape.location.path == path]
    classes = [name for name, each in module_facts(project, path).members.items() if isinstance(each[0], Class)]
    ids = [f"{path}:{name}" for name in classes]
    ids += _loose_shapes_by_file(project).get(path, ())
    return [shape for each in ids if (shape := shape_by_id(project, each))]


@query
def _loose_shapes_by_file(project: Project) -> dict[str, list[str]]:
    """The ids of the tables and mappings, whose keys may lie in any file."""
    declared = [(each.id, each.keys) for each in _tables(project).values()]
    declared += [(_READS + holder, keys) for holder, keys in _reads(project).items()]
    found: dict[str, list[str]] = {}
    for shape_id, keys in declared:
        for path in {key.location.path for key in keys.values()}:
            found.setdefault(path, []).append(shape_id)
    return found


def joined(models: Sequence[Shape]) -> Shape:
    """The shape of one mapping from which each of the models takes its own keys."""
    keys: dict[str, Key] = {}
    for key in (key for model in models for key in model.keys.values()):
        keys[key.name] = _either(keys.get(key.name), key)
    is_open = any(model.others == "welcome" for model in models)
    return Shape(
        _JOINT.join(model.id for model in models),
        _JOINT.join(model.name for model in models),
        "model",
        models[0].location,
        keys,
        "welcome" if is_open else "ignored",
    )


def _either(known: Key | None, key: Key) -> Key:
    """A key that may be declared twice, with what either declaration allows."""
    if known is None:
        return key
    return known._replace(
        defaults=tuple(dict.fromkeys((*known.defaults, *key.defaults))),
        holds=tuple(dict.fromkeys((*known.holds, *key.holds))),
        scalars=known.scalars if known.scalars == key.scalars else True,
    )


@stored_query
def _table_shape(project: Project, shape_id: str) -> Shape | None:
    return _tables(project).get(shape_id)


@query
def _tables(project: Project) -> dict[str, Shape]:
    """All that is declared with one callee, by id. A plugin, or a loop, may declare more."""
    declared: dict[str, dict[str, Key]] = {}
    for path in (path for survey in core_surveys(project) for path in survey.table_files):
        for callee, keys in tables_in(project, path).items():
            merged = declared.setdefault(callee, {})
            for key in keys:
                merged[key.name] = _either(merged.get(key.name), key)
    return {
        _TABLE + callee: Shape(_TABLE + callee, callee, "table", next(iter(keys.values())).location, keys, "welcome")
        for callee, keys in declared.items()
        # The entries of a menu are called options too, but have no defaults.
        if len(keys) >= _SMALLEST_TABLE and any(key.defaults != (COMPUTED,) for key in keys.values())
    }


@stored_query
def shapes_with(project: Project, name: str) -> tuple[str, ...]:
    """The ids of the schemas' objects, tables and classes that declare a key. A class may prove to be no model."""
    return tuple(_declarers(project).get(name.replace("-", "_"), ()))


@stored_query
def shape_read_from(project: Project, holder: str) -> Shape | None:
    """The keys that the code reads from mappings of this name. It may read more in ways that don't show."""
    keys = _reads(project).get(holder)
    if not keys:
        return None
    return Shape(_READS + holder, holder, "reads", next(iter(keys.values())).location, keys, "welcome")


@stored_query
def keys_read(project: Project, name: str) -> tuple[Key, ...]:
    """The reads of a key from mappings of any name."""
    return tuple(keys[name] for keys in _reads(project).values() if name in keys)


@stored_query
def holders_of(project: Project, name: str) -> tuple[str, ...]:
    """The names of the mappings from which the code reads a key."""
    return tuple(sorted(holder for holder, keys in _reads(project).items() if name in keys))


@query
def stated_shapes(project: Project, path: str) -> tuple[Shape | str, ...]:
    """What the `config-schemas` setting gives a page: each a shape, or the text that names none."""
    found: list[Shape | str] = []
    for entry in project.config.config_schemas:
        if matches(entry.paths, path):
            shape = schema_shapes(project).get(entry.schema.removeprefix("./"))
            answer = None if shape or "/" in entry.schema else resolve(project, entry.schema.replace(":", "."))
            if isinstance(answer, Found) and isinstance(answer.value, PyClass):
                shape = model_shape(project, model_id(answer.value))
            found.append(shape or entry.schema)
    return tuple(found)


@query
def _declarers(project: Project) -> dict[str, list[str]]:
    declarers: dict[str, list[str]] = {}
    declared = [
        (shape.id, tuple(shape.keys)) for shape in (*schema_shapes(project).values(), *_tables(project).values())
    ]
    for survey in core_surveys(project):
        declared += [(f"{each.path}:{each.name}", each.fields) for each in survey.classes]
    for shape_id, names in declared:
        for name in dict.fromkeys(name.replace("-", "_") for name in names):
            declarers.setdefault(name, []).append(shape_id)
    return declarers


@query
def _reads(project: Project) -> dict[str, dict[str, Key]]:
    reads: dict[str, dict[str, Key]] = {}
    for survey in core_surveys(project):
        for holder, keys in survey.reads.items():
            merged = reads.setdefault(holder.replace("-", "_"), {})
            for key in keys:
                known = merged.get(key.name, key)
                first = known if known.defaults else key
                merged[key.name] = first._replace(defaults=tuple(dict.fromkeys((*known.defaults, *key.defaults))))
    return reads
