"""absl's flags, which any imported module may define in one table that the whole program shares."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

from truedoc.commands.model import FLAG, ONE, Command, Exclusion, Number, Option
from truedoc.commands.parsers.argv import Argv
from truedoc.commands.parsers.frameworks.absl_imports import Imported, imported_by
from truedoc.commands.parsers.frameworks.common import COMPUTED_NAMES, Library, StandIn, literal, says_deprecated
from truedoc.commands.parsers.machine import ParserMachine
from truedoc.commands.parsers.union import distinct_options
from truedoc.evaluation.certainties import strings, truth
from truedoc.evaluation.joining import alternatives, either
from truedoc.evaluation.standard import harmless
from truedoc.evaluation.values import SURELY, UNKNOWN, Call, Class, External, Function, Instance, Module, Seq, Value
from truedoc.text.regex import regex

_SWITCHES = (
    *("logtostderr", "alsologtostderr", "showprefixforinfo", "run_with_pdb", "pdb_post_mortem", "pdb"),
    *("run_with_profiling", "use_cprofile_for_profiling"),
)
_BUILT_IN = (
    *(Option((f"--{name}", f"--no{name}"), FLAG) for name in _SWITCHES),
    *(Option((f"--{name}",)) for name in ("log_dir", "logger_levels", "stderrthreshold", "profile_file", "undefok")),
    Option(("--verbosity", "-v")),
    Option(("--help", "-?", "--helpshort", "--helpfull", "--helpxml"), FLAG, exits=True),
)
_UNUSUAL = ("only_check_args", "only_check_flags", "flagfile")
"""With one of these, a required flag may be absent from the line."""
_KINDS = ("string", "bool", "boolean", "integer", "float", "enum", "enum_class", "list", "spaceseplist")
_REPEATED_KINDS = ("string", "integer", "float", "enum", "enum_class")
_ARITIES = {"bool": FLAG, "boolean": FLAG, "alias": None}
_DEFINITION = regex(r"""\bDEFINE_?\w*\(\s*(?:name\s*=\s*)?(?:["']([\w.-]+)["']\s*,)?""")
_ADDS_FOREIGN_FLAGS = regex(r"\w+_with_absl\(|\bappend_flag_values\(")
_IMPORTS_BY_NAME = regex(r"\b(?:import_module|__import__)\(")


@dataclass(eq=False)
class _Flags:
    """What a program has defined so far."""

    options: dict[str, list[Option]] = field(default_factory=dict)
    required: dict[str, Module] = field(default_factory=dict)
    """With the module that says so."""
    exclusions: list[tuple[tuple[str, ...], bool, Module]] = field(default_factory=list)
    lines: dict[Module, set[int]] = field(default_factory=dict)
    """Where a definition was followed."""
    reason: str | None = None
    has_new_defaults: bool = False


_FLAGS: WeakKeyDictionary[ParserMachine, _Flags] = WeakKeyDictionary()


def _flags(machine: ParserMachine) -> _Flags:
    return _FLAGS.setdefault(machine, _Flags())


def _define(kind: str, machine: ParserMachine, call: Call) -> Value:
    flags, name = _flags(machine), call.get("name", 0)
    flags.lines.setdefault(call.module, set()).update(range(call.node.lineno, (call.node.end_lineno or 0) + 1))
    for each in alternatives(name):
        if not isinstance(each, str):
            flags.reason = machine.here(COMPUTED_NAMES)
            continue
        flags.options.setdefault(each, []).extend(_options(kind, each, machine, call))
    if call.keywords.get("required") is True:
        _require(machine, call, name)
    return Instance(None, machine.branch, {"name": name})


def _options(kind: str, name: str, machine: ParserMachine, call: Call) -> list[Option]:
    """The flag, and for a switch its opposite."""
    short = call.keywords.get("short_name")
    stems = (name, short) if isinstance(short, str) else (name,)
    has_choices = kind in ("enum", "enum_class")
    option = Option(
        (f"--{name}", *(f"-{each}" for each in stems[1:])),
        _ARITIES.get(kind, ONE),
        _choices(kind, call) if has_choices else None,
        default=None if kind in ("alias", "config") else literal(call.get("default", 1)),
        deprecated=says_deprecated(call.get("help", 3 if has_choices else 2)),
        location=machine.locate(name, call),
        number=_number(kind, call) if kind in ("integer", "float") else None,
        open_fields="its fields come from a config" if kind == "config" else None,
        ignores_case=has_choices and call.get("case_sensitive", default=kind == "enum") is not True,
    )
    if option.arity == ONE:
        return [option]
    return [option, Option(tuple(f"--no{each}" for each in stems), FLAG, location=option.location)]


def _choices(kind: str, call: Call) -> tuple[str, ...] | None:
    if kind == "enum":
        return strings(call.get("enum_values", 2))
    cls = call.get("enum_class", 2)
    return tuple(each.attributes["name"] for each in cls.members) if isinstance(cls, Class) and cls.members else None


def _number(kind: str, call: Call) -> Number:
    bounds = (call.get("lower_bound", 3), call.get("upper_bound", 4))
    least, most = (each if isinstance(each, (int, float)) else None for each in bounds)
    return Number("int" if kind == "integer" else "float", least, most)


def _names(value: Value) -> tuple[str, ...] | None:
    """The flags that a name, a holder or a list of them surely stands for."""
    if isinstance(value, Seq) and not value.is_exact:
        return None
    items = value.items if isinstance(value, Seq) else [value]
    names = [each.attributes.get("name") if isinstance(each, Instance) else each for each in items]
    return tuple(map(str, names)) if all(isinstance(each, str) for each in names) else None


def _require(machine: ParserMachine, call: Call, value: Value) -> None:
    if machine.branch == SURELY and "flag_values" not in call.keywords:
        _flags(machine).required |= dict.fromkeys(_names(value) or (), call.module)


def _mark_required(machine: ParserMachine, call: Call) -> None:
    _require(machine, call, call.get("flag_name", 0) or call.get("flag_names"))


def _mark_exclusive(machine: ParserMachine, call: Call) -> None:
    if machine.branch == SURELY and (names := _names(call.get("flag_names", 0))):
        _flags(machine).exclusions.append((names, call.get("required", 1) is True, call.module))


def _set_default(machine: ParserMachine, call: Call) -> None:
    _flags(machine).has_new_defaults = True


def _define_alias(machine: ParserMachine, call: Call) -> Value:
    originals = _flags(machine).options.get(str(call.get("original_name", 1)), [])
    takes_value = bool(originals) and all(each.arity == ONE for each in originals)
    return _define("string" if takes_value else "alias", machine, call.given(call.get("name", 0), UNKNOWN))


def _define_otherwise(machine: ParserMachine, call: Call) -> Value:
    """Stands in for `DEFINE` and `DEFINE_multi`, which take parsers before the name."""
    name = call.keywords.get("name") or next((each for each in call.args if isinstance(each, str)), UNKNOWN)
    return _define("alias", machine, call.given(name))


def _command(machine: ParserMachine, call: Call, main: Value = None) -> Command:
    flags = _flags(machine)
    roots = [machine.importing, call.module, main.frame.module if isinstance(main, Function) else None]
    imported = imported_by(machine, [each for each in roots if each])
    for module in imported.modules:
        if "DEFINE" in module.text or "_flags(" in module.text:
            machine.start_module(module)
    unfollowed, reason = _unfollowed(flags, imported)
    required = {name for name, module in flags.required.items() if imported.modules.get(module)}
    options = [
        option._replace(required=name in required and option.default == "None" and not flags.has_new_defaults)
        for name, defined in flags.options.items()
        for option in defined
    ]
    # A switch can also be supplied by its opposite.
    options = [each._replace(required=False) if each.arity != ONE else each for each in options]
    unusual = [Option((f"--{name}",), None, exits=True, location=call.location) for name in _UNUSUAL]
    return Command(
        "",
        options=distinct_options((*options, *unfollowed, *_BUILT_IN, *unusual)),
        open_options=flags.reason or reason or _why_open(imported),
        open_positionals="its `main` is given the other words",
        location=call.location,
        exclusions=tuple(
            Exclusion(tuple(f"--{name}" for name in names), is_required and not flags.has_new_defaults)
            for names, is_required, module in flags.exclusions
            if imported.modules.get(module) and all(_is_unset(flags, name) for name in names)
        ),
        unseen_options=_why_more_may_be_imported(imported),
    )


def _is_unset(flags: _Flags, name: str) -> bool:
    """Whether a flag's default is None. Only then does an exclusive group notice whether it is given."""
    return [each.default for each in flags.options.get(name, ())] == ["None"]


def _unfollowed(flags: _Flags, imported: Imported) -> tuple[list[Option], str | None]:
    """The flags whose definitions stand in the text but weren't reached, and why there may be more."""
    options, reason = [], None
    for module in imported.modules:
        source = module.source
        if source is None or "DEFINE" not in source.text:
            continue
        for found in _DEFINITION.finditer(source.text):
            line = source.line_of(found.start())
            is_commented_out = "#" in source.text[source.offset(line) : found.start()]
            if is_commented_out or line in flags.lines.get(module, ()):
                continue
            if found[1] is None:
                reason = f"a flag is defined in a way that can't be followed, at {module.path}:{line}"
            elif found[1] not in flags.options:
                location = source.location(*found.span(1))
                fields = "its definition wasn't followed"
                options.append(
                    Option((f"--{found[1]}", f"--no{found[1]}"), None, location=location, open_fields=fields)
                )
    return options, reason


def _why_open(imported: Imported) -> str | None:
    if not imported.is_complete:
        return "it imports too many modules to be followed"
    known = ("absl.", "ml_collections.", "tensorflow.")
    if name := next((each for each in imported.foreign if "flag" in each and not each.startswith(known)), None):
        return f"`{name}`, which is outside the repository, may define flags"
    adder = next((each for each in imported.modules if _ADDS_FOREIGN_FLAGS.search(each.text)), None)
    return f"`{adder.path}` adds the flags of another library" if adder else None


def _why_more_may_be_imported(imported: Imported) -> str | None:
    if name := next((each for each in imported.foreign if each.partition(".")[0] != "absl"), None):
        return f"any library may define flags, and it imports `{name}`"
    importer = next((each for each in imported.modules if _IMPORTS_BY_NAME.search(each.text)), None)
    return f"`{importer.path}` imports modules by name, which may define flags" if importer else None


def _words(argv: Value) -> Value:
    """The words after the program's name."""
    return either(each.get_item(slice(1, None)) if isinstance(each, Argv) else each for each in alternatives(argv))


def _parse(machine: ParserMachine, call: Call) -> Value:
    is_tolerant = truth(call.get("known_only", 1)) is not False
    machine.parsed(_command(machine, call), "absl", _words(call.get("argv", 0)), is_tolerant=is_tolerant)
    return UNKNOWN


def _run(machine: ParserMachine, call: Call, *, is_tolerant: bool = False) -> Value:
    argv, parser = call.get("argv", 1), call.get("flags_parser", 2)
    parses = len(machine.parses)
    if parser is not None:
        machine.call(parser, call.given(Argv(machine.caveats) if argv is None else argv))
    if len(machine.parses) == parses:
        command = _command(machine, call, call.get("main", 0))
        if parser is not None and parser != External("absl.app.parse_flags_with_usage"):
            command = command.opened("it has a parser of its own for its flags")
        if is_tolerant:
            command = command.tolerating("it takes unknown flags", takes_unknown=True)
        machine.parsed(command, "absl", _words(argv))
    return UNKNOWN


_STAND_INS: dict[str, StandIn] = {
    **{f"absl.flags.DEFINE_{kind}": partial(_define, kind) for kind in _KINDS},
    **{f"absl.flags.DEFINE_multi_{kind}": partial(_define, kind) for kind in _REPEATED_KINDS},
    **{
        f"ml_collections.config_flags.DEFINE_config_{kind}": partial(_define, "config")
        for kind in ("file", "dict", "dataclass")
    },
    **dict.fromkeys(("absl.flags.DEFINE", "absl.flags.DEFINE_multi", "absl.flags.DEFINE_flag"), _define_otherwise),
    **dict.fromkeys(("absl.flags.mark_flag_as_required", "absl.flags.mark_flags_as_required"), _mark_required),
    **dict.fromkeys(("absl.flags.set_default", "absl.flags.FLAGS.set_default"), _set_default),
    **dict.fromkeys(("absl.flags.override_value", "absl.flags.FLAGS.__setattr__"), _set_default),
    **dict.fromkeys(("absl.flags.FLAGS", "absl.app.parse_flags_with_usage"), _parse),
    **dict.fromkeys(("absl.flags.register_validator", "absl.flags.declare_key_flag"), harmless),
    **dict.fromkeys(("tensorflow.app.run", "tensorflow.compat.v1.app.run"), partial(_run, is_tolerant=True)),
    "absl.flags.mark_flags_as_mutual_exclusive": _mark_exclusive,
    "absl.flags.DEFINE_alias": _define_alias,
    "absl.app.run": _run,
}
_IN_TENSORFLOW = ("flags", "app.flags", "compat.v1.flags", "compat.v1.app.flags")
LIBRARY = Library(
    _STAND_INS,
    other_names={f"tensorflow.{name}": "absl.flags" for name in _IN_TENSORFLOW}
    | {"ml_collections.config_flags.config_flags": "ml_collections.config_flags"},
    packages=("absl",),
    mentions=("flags.DEFINE", "absl.flags", "absl import app", "absl import flags"),
    makers=("flags.DEFINE",),
)
