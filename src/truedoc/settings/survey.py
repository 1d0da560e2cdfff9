"""Skims source for classes with fields, for keys read from mappings, and for schema files."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from truedoc.queries.project import Project, ask_each, stored_query
from truedoc.settings.model import DEFAULTS, ENVIRONMENT, Key, Survey, SurveyedClass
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

# Each pattern opens with fixed text and looks back for the rest, which keeps the search fast.
_KEY = r"\s*[\"']([\w-]{1,80})[\"']"
# A simple default, or else the comma before one that is computed.
_FALLBACK = r"(?:,\s*(?:(?:default|fallback)=)?([^(),\n]{1,80})[,\s]*\)|(,))?"
_READS = (
    regex(rf"\.(?:get|pop|setdefault|getenv)\({_KEY}{_FALLBACK}"),
    # The empty groups stand for those of the fallback.
    regex(rf"\[(?<=[gfsnt\]]\[){_KEY}\]()()"),
)
_ATTRIBUTE_READ = regex(rf"getattr\(\s*(?:\w+\.)*_?(?i:settings|conf|config|cfg),{_KEY}{_FALLBACK}")
_SECTION_READ = regex(rf"\.get(?:int|float|boolean)?\({_KEY},{_KEY},\s*fallback=([^(),\n]{{1,80}})[,\s]*\)")
_SECTIONS_TAKEN = (
    regex(rf"\.(?:get|pop)\({_KEY}(?:, ?\{{\}})?\)(?: or \{{\}})?\n"),
    regex(rf"\[(?<=[gfst]\[){_KEY}\]\n"),
)
_ASSIGNED_FROM = regex(r"[ \t]*+(\w++) = (?:\w++\.)*+(\w++)")
_RECEIVER = regex(r"[\w.]+$")
_LONGEST_SCOPE = 4000
_FALSE_FALLBACKS = ("0", "0.0", "False")
_TESTED_AND_SET = regex(r"[ \t]*+([\w.]++) = [^\n]*+\s++if (?:not \1|\1 (?:==|<=) 0):\s++\1 = ")
_MEMBERSHIP = regex(r" in (?:(?<=[\"'] in )|(?<=[\"'] not in ))(?:\w+\.)*(\w+)")
_TESTED = regex(r"[\"']([\w-]+)[\"'](?: not)?$")
_HOLDER = regex(r"(?:\b(\w+)|[\"']([\w-]+)[\"'](?:\]|(?:, ?\{\})?\)))$")
_HOLDS_SETTINGS = regex(r"(?:conf|config|cfg|settings|options|params|environ)(?:_dict)?$|^os$", re.IGNORECASE)
# The last character of each such name, and of `["key"]` and `.get("key")`: a test that spares most searches.
_ENDS_A_HOLDER = "gfsntGS])"
_LONGEST_HOLDER = 70
_LONGEST_TESTED_KEY = 90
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
            for holder, key in (*_reads(source), *_paired_defaults(source), *_declared_defaults(project, source)):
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


def _reads(source: Source) -> Iterator[tuple[str, Key]]:
    """Keys in `config["key"]`, `config.get("key", 1)` and `"key" in config`, each after the name of its holder.

    Also those in `getattr(settings, "KEY", 1)`, and in `parser.getint("section", "key", fallback=1)`.
    """
    text = source.text
    for pattern in _READS:
        for match in pattern.finditer(text):
            if (holder := _holder_before(text, match.start())) and not _SECTION_READ.match(text, match.start()):
                yield holder, _key_read(source, match)
    yield from _reads_of_sections(source)
    for match in _ATTRIBUTE_READ.finditer(text):
        # In lower case, a fallback mostly stands for an object that lacks the field, not for a user who leaves it out.
        if match[1].isupper():
            yield DEFAULTS, _key_read(source, match)
    for match in _SECTION_READ.finditer(text) if "fallback=" in text else ():
        yield match[1], Key(match[2], source.location(*match.span(2)), (_default(text, match[3]),))
    for match in _MEMBERSHIP.finditer(text):
        if not _HOLDS_SETTINGS.search(match[1]):
            continue
        if tested := _TESTED.search(text, max(0, match.start() - _LONGEST_TESTED_KEY), match.start()):
            yield match[1].lstrip("_"), Key(tested[1], source.location(*tested.span(1)))


def _reads_of_sections(source: Source) -> Iterator[tuple[str, Key]]:
    """The `size` of `till`, where a function says `first = config["till"]` and then `first.get("size", 8)`."""
    text = source.text
    for taken in (match for pattern in _SECTIONS_TAKEN for match in pattern.finditer(text)):
        line_start = text.rfind("\n", 0, taken.start()) + 1
        assigned = _ASSIGNED_FROM.fullmatch(text, line_start, taken.start())
        if not assigned or not _HOLDS_SETTINGS.search(assigned[2]) or assigned[2] in (ENVIRONMENT, "os"):
            continue
        variable = assigned[1]
        scope = text[taken.end() : taken.end() + _LONGEST_SCOPE].partition("def ")[0].partition(f" {variable} = ")[0]
        for read in _READS[0].finditer(text, taken.end(), taken.end() + len(scope)):
            receiver = _RECEIVER.search(text, max(0, read.start() - _LONGEST_HOLDER), read.start())
            if receiver and receiver[0] == variable:
                yield taken[1].replace("-", "_"), _key_read(source, read)


def _key_read(source: Source, read: re.Match[str]) -> Key:
    defaults = (_default(source.text, read[2] or ""),) if read[2] or read[3] else ()
    if read[2] in _FALSE_FALLBACKS and _is_replaced_when_false(source.text, read):
        defaults = (COMPUTED,)
    return Key(read[1], source.location(*read.span(1)), defaults)


def _is_replaced_when_false(text: str, read: re.Match[str]) -> bool:
    """Whether `or` follows a read, or the next statement tests the variable that took it and sets it anew."""
    line_start = text.rfind("\n", 0, read.start()) + 1
    return text.startswith(" or ", read.end()) or _TESTED_AND_SET.match(text, line_start) is not None


def _default(module: str, written: str) -> str:
    """A fallback as a literal, also where it is a constant that the module assigns once."""
    name = written.strip()
    if name.isidentifier() and name.isupper() and module.count(f"{name} = ") == 1:
        assigned = re.search(rf"\n{name} = ([^\n#]*)", module)
        return literal(assigned[1]) if assigned else COMPUTED
    return literal(written)


def _holder_before(text: str, offset: int) -> str | None:
    """The mapping of settings that ends here: `config` in `self._config`, or `db` in `anything["db"]`."""
    before = text[max(0, offset - _LONGEST_HOLDER) : offset].rpartition("\n")[2]
    if before[-1:] not in _ENDS_A_HOLDER or "# " in before:
        return None
    found = _HOLDER.search(before)
    if found is None:
        return None
    variable, outer_key = found.groups()
    holder = (variable or outer_key).lstrip("_")
    if not outer_key and not _HOLDS_SETTINGS.search(holder):
        return None
    return ENVIRONMENT if holder == "os" else holder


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
