"""What became of the config keys that the old docs described or used."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.changes.model import Change
from truedoc.changes.pages import documents_with
from truedoc.changes.vanishing.composed import is_built_from_parts
from truedoc.deprecation.announcements import speaks_against
from truedoc.deprecation.settings import deprecated_entries
from truedoc.evidence.lookup import Found, Missing
from truedoc.history.line_diff import place_now, removed_lines
from truedoc.packaging.packages import module_name
from truedoc.python.facts.model import Class
from truedoc.python.facts.modules import module_facts
from truedoc.python.modules import module_at
from truedoc.python.names import global_symbol
from truedoc.queries.project import Project
from truedoc.settings.model import Key, Shape
from truedoc.settings.models import model_shape
from truedoc.settings.schemas import schema_shapes
from truedoc.settings.shapes import keys_read, shape_by_id
from truedoc.settings.status import declaration
from truedoc.settings.uses import Use, setting_uses
from truedoc.settings.variable_reads import variables_read
from truedoc.text.regex import regex
from truedoc.text.suggest import nearest
from truedoc.vocabulary.lookups import occurs_in_core

_QUOTED_KEY = regex(r"""["']([A-Za-z][\w-]{2,80})["']""")


def key_changes(project: Project, base: Project) -> Iterator[Change]:
    names = {name.replace("-", "_") for name in _suspect_keys(project, base)}
    for document in documents_with(base, sorted({*names, *(name.replace("_", "-") for name in names)})):
        for use in setting_uses(base, document):
            if use.setting.name.replace("-", "_") not in names or _was_announced(base, use):
                continue
            old = declared_key(base, use)
            if old and not is_variable(base, old):
                yield from _fate(project, use, old)


def declared_key(project: Project, use: Use) -> Key | None:
    """What declares a key. Without a schema or model, it takes code that reads it and a page that sets it."""
    if use.keys:
        return use.keys[0]
    is_config = use.group.is_called_settings or use.group.is_data_block
    return next(iter(keys_read(project, use.setting.name)), None) if is_config and "_" in use.setting.name else None


def is_variable(project: Project, key: Key) -> bool:
    """Whether the mapping that it is read from is the environment."""
    path = key.location.path
    return path.endswith(".py") and any(each.name == key.name for each in variables_read(project, path))


def _suspect_keys(project: Project, base: Project) -> Iterator[str]:
    """The names of the keys that the change may have removed or deprecated."""
    changed = [path for path in project.changed_files() if base.kind(path) == "file"]
    shapes: list[Shape | None] = []
    if any(path.endswith((".json", ".yaml", ".yml")) for path in changed):
        shapes += [shape for shape in schema_shapes(base).values() if shape.location.path in changed]
    for path in changed:
        if path.endswith(".py") and module_name(base, path):
            members = module_facts(base, path).members.items()
            shapes += [model_shape(base, f"{path}:{name}") for name, each in members if isinstance(each[0], Class)]
            strings = set(_QUOTED_KEY.findall("\n".join(removed_lines(project, path))))
            source = project.source(path)
            gone = (name for name in strings if source is None or name not in source.text)
            yield from (name for name in gone if not occurs_in_core(project, name))
    for old in filter(None, shapes):
        new = shape_by_id(project, old.id)
        for name, key in old.keys.items() if old.is_config else ():
            if new is None or name not in new.keys or new.keys[name].deprecation != key.deprecation:
                yield name


def _was_announced(base: Project, use: Use) -> bool:
    name = use.setting.name
    if use.deprecated_by or use.setting.is_marked_deprecated or name in deprecated_entries(base):
        return True
    models = (shape.id.partition(":") for shape in use.shapes if shape.kind == "model")
    return any(speaks_against(base, global_symbol(base, module_at(base, path), cls), name) for path, _, cls in models)


def _fate(project: Project, use: Use, old: Key) -> Iterator[Change]:
    name, dotted = use.setting.name, ".".join(use.path)
    answer, documented = declaration(project, use), use.setting.text.location()
    if isinstance(answer, Found) and answer.value.deprecation is not None:
        message = f"the config key `{dotted}` is newly deprecated"
        yield Change(
            "deprecation",
            dotted,
            message,
            answer.value.location,
            cause=old.location,
            words=(name,),
            documented=documented,
        )
    elif isinstance(answer, Missing) and old.location.path in project.changed_files():
        if _is_gone_with_its_holder(project, use) or (not use.keys and is_built_from_parts(project, name)):
            return
        new = _renamed(project, use, old)
        message = f"the config key `{dotted}` is " + (f"renamed to `{new.name}`" if new else "removed")
        help = "go on accepting it for a release, with a warning" + (f" that names `{new.name}`" if new else "")
        place = new.location if new else place_now(project, old.location)
        yield Change(
            "break",
            dotted,
            message,
            place,
            cause=old.location,
            words=(name, old.name),
            help=help,
            documented=documented,
        )


def _is_gone_with_its_holder(project: Project, use: Use) -> bool:
    """Whether the table above the key has left the code too, which is then the one break."""
    if len(use.path) < 2:
        return False
    holder = use.path[-2]
    return not occurs_in_core(project, holder.replace("-", "_")) and not occurs_in_core(project, holder)


def _renamed(project: Project, use: Use, old: Key) -> Key | None:
    """The new key of the same shape that has a near name, or that alone replaces it with the same type and default."""
    for before in use.shapes:
        after = shape_by_id(project, before.id)
        fresh = {name: key for name, key in after.keys.items() if name not in before.keys} if after else {}
        if name := nearest(old.name, fresh):
            return fresh[name]
        if after and len(fresh) == 1 == len(before.keys.keys() - after.keys.keys()):
            (key,) = fresh.values()
            if (key.defaults, key.scalars) == (old.defaults, old.scalars):
                return key
    return None
