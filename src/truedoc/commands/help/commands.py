"""One command, from its help text. Its subcommands are only named; each has a help text of its own."""

from __future__ import annotations

import re

from truedoc.commands.help.options import choices_of, listed_in, options_in
from truedoc.commands.help.sections import HelpText, Row
from truedoc.commands.model import ANY_NUMBER, AT_LEAST_ONE, Arity, Command, Positional
from truedoc.commands.parsers.union import distinct_commands
from truedoc.text.deprecation import description_labels
from truedoc.text.regex import regex

UNLISTED = "its help doesn't list them"

_WORD = r"\w[\w.:+-]*"
_COMMAND_ROW = regex(rf"({_WORD})\*?( \({_WORD}(?:, ?{_WORD})*\)|(?:, ?{_WORD})*)( .*)?")
_USAGE_PART = regex(r"\[(?:[^\[\]]|\[[^\[\]]*\])*\](?:\.\.\.)?|\((?:[^()]|\([^()]*\))*\)|<[^<>]*>(?:\.\.\.)?|\S+")
_COMMAND_SLOT = regex(r"(?i)[\[<]?(?:sub)?command\d?[\]>]?")
_PASSED_ON = regex(r"(?i)\W*(?:command|cmd|(?:\w+[_-])?args?|arguments)\W*")
_NOT_COMMANDS = regex(
    r"option|flag|argument|args|example|usage|alias|environment|topic|learn|note|description|field|code"
)
_SUBCOMMAND_INDENT = 4
_OPTIONS_ELSEWHERE = regex(r"for a list of global")


def command_in(page: HelpText) -> Command:
    """The command that a help text describes, without its name."""
    options = options_in(page)
    command = Command("", _own_aliases(page), options)
    if _OPTIONS_ELSEWHERE.search(page.text):
        command = command._replace(open_options=UNLISTED)
    return _argparse(command, page) if page.style == "argparse" else _other(command, page)


def has_unnamed_commands(page: HelpText) -> bool:
    """Whether argparse's usage may hide subcommands behind a placeholder, rather than naming them all in braces."""
    return page.style == "argparse" and not re.search(r"\{[^{}]*\} \.\.\.", page.usages[0])


def names_in_refusal(printed: str) -> list[str]:
    """The subcommands that argparse offers in place of one that it doesn't have, hidden ones included."""
    found = re.search(r"invalid choice: [^\n]*\(choose from ([^\n]*)\)", printed)
    return [name for each in found[1].split(", ") if re.fullmatch(_WORD, name := each.strip("'"))] if found else []


def _own_aliases(page: HelpText) -> tuple[str, ...]:
    rows = [row for section in page.sections if section.title == "aliases" for row in section.rows]
    return tuple(each.split()[-1] for row in rows for each in row.head.split(",") if each.strip())


def command_in_row(row: Row) -> Command | None:
    """The subcommand that a row may name."""
    found = _COMMAND_ROW.fullmatch(row.head)
    if found is None:
        return None
    aliases = (*re.findall(_WORD, found[2]), *listed_in(row.text, "alias"))
    return Command(found[1].rstrip(":"), aliases, deprecated=description_labels(row.text))


def _argparse(command: Command, page: HelpText) -> Command:
    """The command with the subcommands and arguments of a help that argparse has printed."""
    usage = page.usages[0]
    rows = [row for section in page.sections for row in section.rows if section.title]
    commands = (
        [each for row in rows if row.indent == _SUBCOMMAND_INDENT and (each := command_in_row(row))]
        if "..." in usage
        else []
    )
    if braces := re.search(r"\{([^{} ]*)\} \.\.\.(?!\])", usage):
        known = {name for each in commands for name in (each.name, *each.aliases)}
        commands += [Command(name) for name in braces[1].split(",") if re.fullmatch(_WORD, name) and name not in known]
    if "[-h]" not in usage:
        return command._replace(commands=distinct_commands(commands), open_positionals=UNLISTED)
    tail = _without_required_options(usage.partition("[-h]")[2], rows)
    parts = [part for part in _USAGE_PART.findall(tail) if not re.match(r"[\[(]-", part)]
    positionals = _positionals(parts[:-2] if commands else parts, page)
    is_vague = any(part.startswith(("-", "(")) or " | " in part for part in parts) or bool(re.search(r"\| \[?\w", tail))
    return command._replace(
        positionals=positionals, commands=distinct_commands(commands), open_positionals=UNLISTED if is_vague else None
    )


def _without_required_options(usage: str, rows: list[Row]) -> str:
    """The usage without the options that stand in no brackets, such as `-s SIZE` for the row `-s, --size SIZE`."""
    for row in rows:
        if row.head.startswith("-"):
            first, *others = row.head.split(", ")
            value = "" if " " in first or not others else "".join(others[-1].partition(" ")[1:])
            written = f" {first}{value}"
            usage = usage.replace(f"{written} ", " ", 1) if f"{written} " in usage else usage.removesuffix(written)
    return usage


def _other(command: Command, page: HelpText) -> Command:
    """The command with the subcommands or the arguments of a help in any layout but argparse's."""
    parts = [part for usage in page.usages for part in _USAGE_PART.findall(usage)]
    rows = _rows_of_commands(page, has_slot=any(map(_COMMAND_SLOT.fullmatch, parts)))
    commands = distinct_commands(each for row in rows if (each := command_in_row(row)))
    operands = [part for part in parts if re.match(r"[\[<{(A-Z]", part) and not re.search(r"(?i)options|flags", part)]
    if not commands:
        return _with_arguments(command, operands, page)
    others = [part for part in operands if not _PASSED_ON.fullmatch(part) and not _COMMAND_SLOT.fullmatch(part)]
    is_open = others or any(row.head == "..." for row in rows)
    # click-default-group stars the default command. In other layouts a star means something else.
    starred = [row.head[:-1] for row in rows if row.head.endswith("*") and command_in_row(row)]
    default = starred[0] if len(starred) == 1 and page.style == "click" and " " not in starred[0] else None
    return command._replace(commands=commands, open_commands=UNLISTED if is_open else None, default_command=default)


def _rows_of_commands(page: HelpText, *, has_slot: bool) -> list[Row]:
    """The rows that may name subcommands. Where the usage has a slot such as `COMMAND`, any title may head some."""
    rows = []
    for section in page.sections:
        title = section.title
        is_listing = "command" in title and "option" not in title and "example" not in title
        if is_listing and page.style == "cobra":
            rows += section.rows
        elif is_listing or (has_slot and title and not _NOT_COMMANDS.search(title)):
            rows += [row for row in section.rows if row.text or " " not in row.head]
    return rows


def _with_arguments(command: Command, operands: list[str], page: HelpText) -> Command:
    listed = [each._replace(takes_rest=bool(_PASSED_ON.fullmatch(each.name))) for each in _positionals(operands, page)]
    if page.style != "cobra" and len(page.usages) == 1 and not re.search(r"[ <|\[]--", page.usages[0]):
        return command._replace(positionals=tuple(listed))
    # The usage is too loose to count words by. It shows only whether the rest of the line is passed on.
    passes_on = any(each.takes_rest for each in listed)
    positionals = (Positional("ARGS", ANY_NUMBER, takes_rest=True),) if passes_on else ()
    return command._replace(positionals=positionals, open_positionals=UNLISTED)


def _positionals(parts: list[str], page: HelpText) -> tuple[Positional, ...]:
    found: list[Positional] = []
    for part in parts:
        name = part.split()[0].strip("[]<>{}.") or "ARGS"
        is_optional, is_repeated = part.startswith("["), part.endswith(("...", "...]"))
        if part == "...":
            found.append(Positional(name, ANY_NUMBER, takes_rest=True))
        elif is_optional and is_repeated and found and found[-1].name == name:
            found[-1] = found[-1]._replace(arity=AT_LEAST_ONE)
        else:
            arity = Arity(least=0 if is_optional else 1, most=None if is_repeated else 1)
            found.append(Positional(name, arity, choices_of(part.removesuffix("..."), page.style)))
    return tuple(found)
