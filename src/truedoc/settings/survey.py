"""Skims source for classes with fields, for keys read from mappings, and for schema files."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.settings.key_reads import key_reads
from truedoc.settings.model import DEFAULTS, Key, Survey, SurveyedClass
from truedoc.settings.tables import may_hold_tables
from truedoc.syntax.python.literals import COMPUTED, literal
from truedoc.syntax.python.structure import module_structure
from truedoc.syntax.python.trees import dotted_name, node_location, node_text, string_value, syntax_tree
from truedoc.text import Source
from truedoc.text.regex import regex
from truedoc.vocabulary.shards import shard_files, source_shards

_MAY_HOLD_MODELS = ("dataclass", "Model", "TypedDict", "Settings", "Config", "attrs", "Struct")
_FIELD = regex(r"\n(?: {2}| {4}|\t)([A-Za-z]\w*): ")
_ALIAS = regex(r"alias ?= ?[\"']([\w-]+)")

_PAIRED_DEFAULT = regex(r"_DEFAULT = ([^\n#]{1,200})")
_NAMED_STRING = regex(r"\n([A-Z]\w*) = [\"']([\w-]+)[\"']")
_DEFAULTS_MODULE = regex(r"(?:^|/)(?:(?:default|global)_(?:settings|config)|defaults|settings/defaults?)\.py$")
_DEFAULTS_TABLE = regex(r"_?default(?:s|_(?:config|settings|options))", re.IGNORECASE)
_DEFAULTS_MARKS = (
    "DEFAULTS =",
    "DEFAULTS:",
    "DEFAULT_CONFIG",
    "DEFAULT_SETTINGS",
    "default_config =",
    "default_config:",
)
_SCHEMA = regex(r"\$schema[\"']?\s*:\s*[\"']?https?://json-schema\.org")


@stored_query
def survey(project: Project, shard: str) -> Survey:
    """Where a shard of the vocabulary declares or reads settings."""
    classes: list[SurveyedClass] = []
    reads: dict[str, dict[tuple[str, tuple[str, ...]], Key]] = {}
    schemas: list[str] = []
    tables: list[str] = []
    for path in shard_files(project, shard):
        source = project.source(path) if path.endswith((".py", ".json", ".yaml", ".yml")) else None
        if source is None:
            continue
        if path.endswith(".py"):
            classes += _classes(project, source)
            if may_hold_tables(source.text):
                tables.append(path)
            for holder, key in (*key_reads(source), *_paired_defaults(source), *_declared_defaults(project, source)):
                reads.setdefault(holder, {}).setdefault((key.name, key.defaults), key)
        elif "properties" in source.text and ("schema" in path.lower() or _SCHEMA.search(source.text)):
            schemas.append(path)
    held = {holder: tuple(keys.values()) for holder, keys in reads.items()}
    return Survey(tuple(classes), held, tuple(schemas), tuple(tables))


def _classes(project: Project, source: Source) -> Iterator[SurveyedClass]:
    """The top-level classes that annotate names, with those names and any `alias="..."` among them."""
    if not any(mark in source.text for mark in _MAY_HOLD_MODELS):
        return
    structure = module_structure(project, source.path)
    # Fields come before methods in all but the rarest class, and a miss here only costs a match.
    first_methods = {each.parent: each for each in reversed(structure.definitions) if each.kind == "function"}
    for cls in structure.top_level_definitions():
        if cls.kind != "class":
            continue
        body = (cls.header[1], first_methods[cls].start if cls in first_methods else cls.end)
        if fields := _FIELD.findall(structure.masked, *body):
            yield SurveyedClass(source.path, cls.name, (*fields, *_ALIAS.findall(source.text, *body)))


def _paired_defaults(source: Source) -> Iterator[tuple[str, Key]]:
    """Keys declared as `NAME = "key"` beside `NAME_DEFAULT = value`."""
    text = source.text
    if "_DEFAULT = " not in text:
        return
    keys = dict(_NAMED_STRING.findall(text))
    for match in _PAIRED_DEFAULT.finditer(text):
        constant = text[text.rfind("\n", 0, match.start()) + 1 : match.start()]
        if constant in keys:
            yield DEFAULTS, Key(keys[constant], source.location(*match.span(1)), (literal(match[1]),))


def _declared_defaults(project: Project, source: Source) -> Iterator[tuple[str, Key]]:
    """The constants of a module of default settings, and the entries of a mapping of defaults."""
    is_module_of_defaults = bool(_DEFAULTS_MODULE.search(source.path))
    if not is_module_of_defaults and not _may_hold_a_table(source.text):
        return
    for name, value, is_indented in _assignments(syntax_tree(project, source.path)):
        # A table may be wrapped, as in `MappingProxyType({...})`.
        table = value.args[0] if isinstance(value, ast.Call) and value.args else value
        if _DEFAULTS_TABLE.fullmatch(name) and isinstance(table, ast.Dict):
            for key, item in zip(table.keys, table.values, strict=True):
                if written := string_value(key):
                    yield DEFAULTS, Key(written, node_location(source, item), (literal(node_text(source, item)),))
        elif is_module_of_defaults and name.isupper():
            default = COMPUTED if is_indented else literal(node_text(source, value))
            yield DEFAULTS, Key(name, node_location(source, value), (default,))


def _may_hold_a_table(text: str) -> bool:
    # Two searches rule out most files.
    return ("DEFAULT" in text or "default_config" in text) and any(mark in text for mark in _DEFAULTS_MARKS)


def _assignments(tree: ast.Module | None) -> Iterator[tuple[str, ast.expr, bool]]:
    """Each name and its value at the top level, in a class or under an `if`, and whether the statement is indented."""
    statements = list(tree.body) if tree else []
    for statement in statements:
        match statement:
            case ast.ClassDef():
                statements += statement.body
            case ast.If():
                statements += [*statement.body, *statement.orelse]
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                yield dotted_name(target) or "", value, statement.col_offset > 0


def core_surveys(project: Project) -> list[Survey]:
    shards = [shard.name for shard in source_shards(project) if shard.is_core]
    return list(ask_each(project, survey, shards).values())
