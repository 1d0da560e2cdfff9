"""Writes the rule, command and settings references and the settings' JSON Schema. `--check` only compares."""

from __future__ import annotations

import argparse
import sys
import types
import typing
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal

from truedoc.cli.entry import build_parser
from truedoc.config.schema import NO_SITE, REQUIRED, Config, settings_of
from truedoc.generators.catalogue import generator_names
from truedoc.report.config_schema import config_json_schema
from truedoc.report.manuals import rule_manual
from truedoc.rules.catalogue import FAMILIES, expand, family_summary, load_rule

ROOT = Path(__file__).parents[1]
NOTICE = "<!-- Written by scripts/generate_docs.py. Change the source, not this page. -->\n"


def row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def rules_page() -> Iterator[str]:
    yield "# Rules\n"
    yield "A finding is an *error* where no step of it rests on a guess, and a *warning* where one does or the fault is"
    yield "minor; see [Confidence](confidence.md). Either can be a [false alarm](accuracy.md#precision-at-first-sight)."
    yield "`truedoc rule NAME` prints the same manuals. In the examples, `-- path --` opens a file,"
    yield "`@old/` and `@new/` are two commits, and the right example shows only the files that differ.\n"
    yield row("Rule", "Family", "Default", "Finds")
    yield "|---|---|---|---|"
    by_family = {family: [load_rule(name) for name in sorted(expand([family]))] for family in FAMILIES}
    for rules in by_family.values():
        for rule in rules:
            default = {"since": "with `--since`"}.get(rule.traits.default, rule.traits.default)
            yield row(f"[{rule.name}](#{rule.name})", rule.family, default, rule.summary)
    for family, rules in by_family.items():
        yield f"\n## {family}\n\n{family_summary(family)}"
        for rule in rules:
            yield "\n" + rule_manual(rule.name, "###").rstrip()


def commands_page() -> Iterator[str]:
    yield "# Command line\n"
    yield "Exit codes and formats are in [Output](output.md)."
    (verbs,) = (action for action in build_parser()._actions if isinstance(action, argparse._SubParsersAction))
    for verb, parser in verbs.choices.items():
        yield f"\n## truedoc {verb}\n\n{parser.description}"
        actions = [action for action in parser._actions if action.dest != "help" and action.help != argparse.SUPPRESS]
        if actions:
            yield f"\n{row('Argument', 'Meaning')}\n|---|---|"
        for action in actions:
            value = "|".join(action.choices) if action.choices else action.metavar or action.dest.upper()
            written = " ".join(filter(None, [", ".join(action.option_strings), "" if action.nargs == 0 else value]))
            yield row(f"`{written}`", action.help or "")


def choices(values: Iterable[str]) -> str:
    return ", ".join(f'`"{value}"`' for value in values)


def type_name(kind: Any) -> str:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin in (types.UnionType, typing.Union):
        return type_name(arguments[0])
    if origin is Literal:
        return choices(arguments)
    if origin is tuple:
        return "list of strings" if arguments[0] is str else "list of tables, below"
    return "table of lists" if origin is dict else "string"


def settings_table(kind: Any) -> Iterator[str]:
    yield f"{row('Key', 'Type', 'Meaning')}\n|---|---|---|"
    for setting in settings_of(kind):
        note = f' Default: `"{setting.default}"`.' if isinstance(setting.default, str) else ""
        if setting.default is REQUIRED:
            note = " Required."
        shape = choices([*generator_names(), NO_SITE]) if setting.names_generator else type_name(setting.kind)
        yield row(f"`{setting.key}`", shape, setting.manual + note)


def settings_page() -> Iterator[str]:
    yield "# Settings\n"
    yield "[Configuration](configuration.md) says where settings go. Patterns are written as in `.gitignore`.\n"
    yield from settings_table(Config)
    for setting in settings_of(Config):
        for table in (each for each in typing.get_args(setting.kind) if hasattr(each, "_fields")):
            yield f"\n## `[[{setting.key}]]`\n"
            yield from settings_table(table)


def generated() -> dict[str, str]:
    pages = {"rules": rules_page, "command-line": commands_page, "settings": settings_page}
    files = {f"docs/{name}.md": "\n".join([NOTICE, *page(), ""]) for name, page in pages.items()}
    return files | {"truedoc.schema.json": config_json_schema()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail where a file is out of date, and write nothing")
    check = parser.parse_args().check
    stale = {
        path: text
        for path, text in generated().items()
        if not (ROOT / path).exists() or (ROOT / path).read_text(encoding="utf-8") != text
    }
    for path, text in stale.items():
        if check:
            print(f"{path} is out of date; run scripts/generate_docs.py", file=sys.stderr)
        else:
            (ROOT / path).write_text(text, encoding="utf-8")
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
