"""Finds `--help` output in a page's blocks, and whose it is."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from itertools import takewhile

from truedoc.commands.help.commands import command_in_row
from truedoc.commands.help.options import lists_options, names_in_panel
from truedoc.commands.help.sections import HelpText, Section, split_help
from truedoc.commands.invocations import Invocation, invocations
from truedoc.commands.listings.heads import entry_in
from truedoc.commands.listings.model import Entry, Listing, Subject
from truedoc.commands.listings.subjects import subject_for
from truedoc.commands.model import HELP_NAMES, Command
from truedoc.commands.programs import Target, providers, snapshot_names
from truedoc.context.lexicon.commands import ARGUMENT_SLOTS, COMMAND_SLOTS
from truedoc.document.blocks import CodeBlock
from truedoc.document.languages import language_of
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.syntax.shell.programs import PYTHON
from truedoc.text import Fragment
from truedoc.text.regex import regex

_SIGN_OF_HELP = regex(r"sage:|USAGE|--help| -h\b")
_USAGE = regex(r"(?i) ?usage:")
_PROMPT = regex(r"(?:\S{0,60}[$#]|>{1,3}|❯) ")
_IN_USAGE = regex(r"(?:(?<=[\[( ])--|(?<=[\[(])-)[A-Za-z][\w-]*+(?![.*<{])")
_COMMANDS_IN_USAGE = regex(r"\{([\w,:-]+)\}\s+\.\.\.")
_WORD = regex(r"[a-z][\w:-]*")
_GAP = regex(r"[, /]+")
_MOST_LINES = 5_000


@query
def pasted_help(project: Project, document: Document) -> tuple[Listing, ...]:
    blocks = [each for each in document.code_blocks if _may_hold_help(each)]
    if not blocks:
        return ()
    asking = {each.step.command.words[-1].text.line: each for each in invocations(project, document) if _asks(each)}
    found = []
    for block in blocks:
        for invocation, lines in _pastes(block.code.dedent().lines(keep_ends=True)[:_MOST_LINES], asking):
            if listing := _listing(project, document, invocation, lines):
                found.append(listing)
    return tuple(found)


def _may_hold_help(block: CodeBlock) -> bool:
    is_plain = language_of(block) in ("shell", "text") or not block.is_labelled
    return is_plain and block.form != "script" and _SIGN_OF_HELP.search(block.code.text) is not None


def _asks(invocation: Invocation) -> bool:
    """Whether it is a line of a block that asks for help: `shop order --help`."""
    words = [word.value for word in invocation.step.launch.arguments]
    is_in_block = invocation.step.script.origin != "inline"
    return is_in_block and bool(words) and words[-1] in HELP_NAMES


def _pastes(lines: list[Fragment], asking: dict[int, Invocation]) -> Iterator[tuple[Invocation | None, list[Fragment]]]:
    """Each run of lines that follows a request for help or opens with a usage line, up to the next one or a prompt."""
    invocation: Invocation | None = None
    paste: list[Fragment] | None = None
    has_usage = False
    for line in lines:
        is_usage = _USAGE.match(line.text)
        asked = None if line.text.startswith(" ") else asking.get(line.line)
        if asked or _PROMPT.match(line.text) or (is_usage and (has_usage or paste is None)):
            if paste:
                yield invocation, paste
            invocation, has_usage = asked, False
            paste = [] if asked or is_usage else None
        has_usage |= bool(is_usage)
        if paste is not None and not asked:
            paste.append(line)
    if paste:
        yield invocation, paste


def _listing(project: Project, document: Document, asked: Invocation | None, lines: list[Fragment]) -> Listing | None:
    # Pasting often loses the indent of the rows, and an excerpt may lack its usage line.
    texts = [f"  {line.text}" if line.text.startswith("-") else line.text for line in lines]
    page = split_help("".join(texts)) or split_help("".join([*texts, "\n\nUsage:"]))
    if page is None:
        return None
    usage = page.usages[0].split() if page.usages else []
    root, words = _named_in_usage(project, document, usage)
    if asked:
        given = [word.value for word in asked.step.launch.arguments[:-1]]
        # The usage line shows where a default command has led.
        is_deeper = root is not None and root.target == asked.target and words[: len(given)] == given
        subject = _below(Subject(asked.target, asked.program), words if is_deeper else given)
        # After `shop run till`, it may be another program that answers.
        if subject and subject.lineage and not is_deeper and len(subject.path) < len(given):
            return None
    else:
        subject = _below(root, words) if root else None
    if subject is None:
        return None
    commands = _commands(page, lines, subject.lineage[-1]) if subject.lineage else ()
    entries = _entries(page, lines)
    return Listing(entries, (subject,), "help", subject.count_held(entries), tuple(commands))


def _named_in_usage(project: Project, document: Document, usage: list[str]) -> tuple[Subject | None, list[str]]:
    """The program that a usage line opens with, and the plain words after it."""
    is_python = bool(usage) and PYTHON.fullmatch(usage[0]) is not None
    is_module = is_python and usage[1:2] == ["-m"]
    name, *rest = usage[2 if is_module else int(is_python) :] or [""]
    target = Target("module", name) if is_module else _target(project, document, name.replace("\\", "/"))
    words = list(takewhile(_WORD.fullmatch, rest))
    return subject_for(project, document, target) if target and name else None, words


def _target(project: Project, document: Document, path: str) -> Target | None:
    name = posixpath.basename(path)
    if name in providers(project) or name in snapshot_names(project):
        return Target("program", name)
    run = {each.target for each in invocations(project, document) if posixpath.basename(each.target.name) == name}
    if run or not name.endswith(".py"):
        return run.pop() if len(run) == 1 else None
    paths = [posixpath.normpath(each) for each in (posixpath.join(posixpath.dirname(document.path), path), path)]
    inside = (each for each in paths if not each.startswith(("/", "..")))
    return next((Target("script", each) for each in inside if project.kind(each) == "file"), None)


def _below(subject: Subject, words: list[str]) -> Subject | None:
    """The subcommand that these words lead to. None where they lead to one that isn't known."""
    for word in words if subject.lineage else ():
        command = subject.lineage[-1]
        if below := command.subcommand(word):
            subject = subject._replace(path=(*subject.path, below.name))
        elif word in (*COMMAND_SLOTS, *ARGUMENT_SLOTS):
            break
        elif command.commands or command.open_commands:
            return None
    return subject


def _entries(page: HelpText, lines: list[Fragment]) -> tuple[Entry, ...]:
    entries: list[Entry] = []
    for section in filter(_is_about_options, page.sections):
        for row in section.rows:
            line = lines[row.lines.start]
            start = line.text.find(row.head)
            if row.head.startswith("-") and start >= 0 and not line.text.rstrip().endswith("\\"):
                whole = Fragment.join([line[start:], *lines[row.lines.start + 1 : row.lines.stop]])
                head = _head_in_panel(line[start:]) if section.is_panel else line[start : start + len(row.head)]
                entries += filter(None, [entry_in(head, whole)])
    # argparse names each option in its usage too, and an excerpt may have no more than that.
    seen = {name.text for entry in entries for name in entry.names}
    for line in lines[page.usage_lines.start : page.usage_lines.stop]:
        for found in _IN_USAGE.finditer(line.text):
            is_slot = found[0].lstrip("-") in ARGUMENT_SLOTS
            if found[0] not in seen and not is_slot and (page.style == "argparse" or found[0].startswith("--")):
                seen.add(found[0])
                entries.append(Entry((line.group(found),), line.group(found)))
    return tuple(entries)


def _is_about_options(section: Section) -> bool:
    """Whether a section lists options, by its title or by its first row.

    A later row isn't enough: in a section of examples, it may be the continuation of a command.
    """
    is_called_so = any(word in section.title for word in ("option", "argument", "flag"))
    return lists_options(section) and (is_called_so or (bool(section.rows) and section.rows[0].head.startswith("-")))


def _head_in_panel(line: Fragment) -> Fragment:
    """The names and choices of a row of typer's, which stand in columns, as others print them: `--size,-s [a|b]`."""
    end = names_in_panel(line.text)
    if "…" in line.text[: end + 1]:
        return line
    names = line[:end].strip(" ,").sub(_GAP, ",")
    return Fragment.join([names, line[end - 1 :]]) if line.text.startswith((" [", " <"), end - 1) else names


def _commands(page: HelpText, lines: list[Fragment], command: Command) -> Iterator[Fragment]:
    """The subcommands that the help lists. Whatever its title, a section lists them if most of its rows are some."""
    seen = set()
    for section in page.sections:
        rows = [(row, each.name) for row in section.rows if (each := command_in_row(row))]
        rows = [(row, name) for row, name in rows if row.text or " " not in row.head]
        indents = [row.indent for row, name in rows if command.subcommand(name)]
        rows = [(row, name) for row, name in rows if row.indent in indents]
        for row, name in rows if 2 * len(indents) >= len(rows) else ():
            line = lines[row.lines.start]
            if (start := line.text.find(name)) >= 0:
                seen.add(name)
                yield line[start : start + len(name)]
    for line in lines[page.usage_lines.start : page.usage_lines.stop] if command.commands else ():
        if braces := _COMMANDS_IN_USAGE.search(line.text):
            names = line.group(braces, 1)
            yield from (names.group(each) for each in re.finditer(r"[^,]+", names.text) if each[0] not in seen)
