"""The file that `truedoc snapshot` writes and `truedoc check` reads. docs/commands.md describes the format."""

from __future__ import annotations

import json
import re
from typing import Any, NamedTuple, get_args

from truedoc.commands.model import (
    ANY_NUMBER,
    AT_LEAST_ONE,
    AT_MOST_ONE,
    FLAG,
    ONE,
    SNAPSHOT_FOLDER,
    Arity,
    Command,
    Option,
    Positional,
    Program,
    Style,
)
from truedoc.queries.project import Project, stored_query
from truedoc.syntax.data.strict import json_refusal
from truedoc.text import Location, Source, Unreadable

FORMAT = 1
_MAX_DEPTH = 32
_COUNTS = {"?": AT_MOST_ONE, "*": ANY_NUMBER, "+": AT_LEAST_ONE}
_OPEN_PARTS = {"options": "open_options", "arguments": "open_positionals", "commands": "open_commands"}
_REWRITE = "write it again with `truedoc snapshot`"


class NewerFormat(Unreadable):
    """A later release of truedoc wrote the file."""


class Recording(NamedTuple):
    program: Program
    hidden: tuple[str, ...] = ()
    """The subcommands that the help leaves out and that were asked for by name."""


def snapshot_path(name: str) -> str:
    return f"{SNAPSHOT_FOLDER}/{name}.json"


@stored_query
def snapshot(project: Project, name: str) -> Program | None:
    """The recorded program of this name. Raises `Unreadable` for a corrupt file, or one of a newer format."""
    path = snapshot_path(name)
    return parse_snapshot(project.read(path)).program if project.kind(path) == "file" else None


def render_snapshot(recording: Recording) -> str:
    """JSON with one line for each option and argument, so that a change to the program is a small diff."""
    program = recording.program
    header = {"format": FORMAT, "program": program.root.name, "version": program.version, "style": program.style}
    lines = [
        f"  {_json(key)}: {_json(value)}" for key, value in (header | {"hidden": recording.hidden}).items() if value
    ]
    entries = []
    for path, command in program.root.walk((program.root.name,)):
        parts = []
        for key, value in _command_data(command).items():
            if key in ("options", "arguments"):
                rows = ",\n".join(f"        {_json(row)}" for row in value)
                parts.append(f"      {_json(key)}: [\n{rows}\n      ]")
            else:
                parts.append(f"      {_json(key)}: {_json(value)}")
        body = "{\n" + ",\n".join(parts) + "\n    }" if parts else "{}"
        entries.append(f"    {_json(' '.join(path))}: {body}")
    return "{\n" + ",\n".join([*lines, '  "commands": {\n' + ",\n".join(entries) + "\n  }"]) + "\n}\n"


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _present(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def _count(arity: Arity | None, usual: Arity) -> dict[str, Any]:
    if arity == usual:
        return {}
    if arity and arity.least == arity.most:
        return {"values": arity.least}
    return {"values": next((sign for sign, each in _COUNTS.items() if each == arity), "unknown")}


def _command_data(command: Command) -> dict[str, Any]:
    options = [
        {"names": each.names}
        | _count(each.arity, FLAG)
        | _present(choices=each.choices, required=each.required, deprecated=each.deprecated, inherited=each.inherited)
        | _present(rest=each.takes_rest)
        for each in command.options
    ]
    arguments = [
        {"name": each.name} | _count(each.arity, ONE) | _present(choices=each.choices, rest=each.takes_rest)
        for each in command.positionals
    ]
    open_parts = [part for part, field in _OPEN_PARTS.items() if getattr(command, field)]
    return _present(
        aliases=command.aliases,
        deprecated=command.deprecated,
        default=command.default_command,
        open=open_parts,
        arguments=arguments,
        options=options,
    )


def parse_snapshot(source: Source) -> Recording:
    """The recording in a snapshot file. Raises `Unreadable` where it is corrupt or of a newer format."""
    try:
        data = json.loads(source.text)
    except json.JSONDecodeError as error:
        message, line = json_refusal(error)
        raise Unreadable(f"it is not valid JSON ({message}); {_REWRITE}", line) from None
    except (RecursionError, ValueError):
        raise Unreadable(f"it is not a snapshot; {_REWRITE}") from None
    version = _field(data, "format", int)
    if version > FORMAT:
        raise NewerFormat(f"it has format {version}, and this truedoc reads up to format {FORMAT}; upgrade truedoc")
    name, style = _field(data, "program", str), _field(data, "style", str)
    entries = _field(data, "commands", dict)
    if style not in get_args(Style) or not name or name not in entries:
        raise Unreadable(f"it has an unknown `style`, or no entry for `{name}` itself; {_REWRITE}")
    children: dict[str, list[str]] = {}
    for key in entries:
        parent = key.rpartition(" ")[0]
        if key != name and (parent not in entries or key.count(" ") > _MAX_DEPTH):
            raise Unreadable(f"`{key}` is below no command; {_REWRITE}")
        children.setdefault(parent, []).append(key)
    places = {match[1]: match.span(1) for match in re.finditer(r'(?m)^ *"([^"\n]*)": \{', source.text)}

    def build(key: str) -> Command:
        command = _command(entries[key], source.location(*places.get(key, (0, 0))))
        commands = tuple(map(build, children.get(key, ())))
        if command.default_command and command.default_command not in (each.name for each in commands):
            raise Unreadable(f"the `default` of `{key}` is none of its commands; {_REWRITE}")
        return command._replace(name=key.rpartition(" ")[2], commands=commands, abbreviates=style == "argparse")

    program = Program(build(name), style, version=_field(data, "version", str, "") or None, is_snapshot=True)
    return Recording(program, _texts(data, "hidden"))


def _field(data: object, key: str, kind: type, default: Any = None) -> Any:
    value = data.get(key, default) if isinstance(data, dict) else None
    if type(value) is not kind:
        raise Unreadable(f"`{key}` is missing or of the wrong type; {_REWRITE}")
    return value


def _texts(data: object, key: str) -> tuple[str, ...]:
    return tuple(_field({key: each}, key, str) for each in _field(data, key, list, []))


def _arity(data: dict[str, Any], usual: Arity) -> Arity | None:
    values = data.get("values")
    if values is None:
        return usual
    return Arity(values, values) if type(values) is int and values >= 0 else _COUNTS.get(_field(data, "values", str))


def _command(data: object, location: Location) -> Command:
    options = []
    for each in _field(data, "options", list, []):
        if not (names := _texts(each, "names")):
            raise Unreadable(f"an option has no `names`; {_REWRITE}", location.line)
        marks = {key: _field(each, key, bool, False) for key in ("required", "deprecated", "inherited")}
        marks["takes_rest"] = _field(each, "rest", bool, False)
        exits = bool({"--help", "--version"} & set(names))
        choices = _texts(each, "choices") or None
        options.append(Option(names, _arity(each, FLAG), choices, exits=exits, location=location, **marks))
    positionals = [
        Positional(
            _field(each, "name", str),
            _arity(each, ONE) or ANY_NUMBER,
            _texts(each, "choices") or None,
            _field(each, "rest", bool, False),
            location,
        )
        for each in _field(data, "arguments", list, [])
    ]
    reasons = {part: f"its help doesn't list all its {part}" for part in _texts(data, "open")}
    return Command(
        "",
        _texts(data, "aliases"),
        tuple(options),
        tuple(positionals),
        open_options=reasons.get("options"),
        open_positionals=reasons.get("arguments"),
        open_commands=reasons.get("commands"),
        deprecated=_field(data, "deprecated", bool, False),
        location=location,
        default_command=_field(data, "default", str, "") or None,
    )
