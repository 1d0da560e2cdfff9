"""The settings that a page gives to the project's own programs: `shop config till.size 8`, `shop open size=8`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from truedoc.commands.steps import Step, steps
from truedoc.document.blocks import CodeBlock
from truedoc.document.languages import language_of
from truedoc.document.model import Document
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import own_names
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query
from truedoc.settings.written import Group, Setting
from truedoc.syntax.shell.model import Word
from truedoc.text.regex import regex

_KEY = r"[A-Za-z][\w-]*(?:\.[A-Za-z][\w-]*){0,8}"
_NAME = regex(rf"{_KEY}(?=$|=)")
_OVERRIDE = regex(rf"{_KEY}(?==)")
_OVERRIDE_LINE = regex(rf"\s*([+~]*)({_KEY})=")
_NO_WORDS = regex(r"\s*(?:#.*|\.\.\.\s*\\?\s*)?")
_SUBCOMMANDS = ("config", "configure", "settings")
_VERBS = ("set", "get", "unset")
_OPTIONS = ("--setting", "--set", "--override", "--override-ini", "--config-option")


@query
def command_groups(project: Project, document: Document) -> tuple[Group, ...]:
    groups: list[Group] = []
    for step in steps(project, document):
        if not step.launch.arguments or not _is_own(project, step):
            continue
        program, words = step.launch.word.value, step.launch.arguments
        for verb, word in _named_settings(words):
            if name := _NAME.match(word.value):
                setting = Setting(name[0], word.content.group(name))
                groups.append(Group([setting], "example", form="command", owner=f"{program} {verb}"))
        if overrides := list(_overrides(words)):
            groups.append(Group(overrides, "example", form="overrides"))
    return (*groups, *filter(None, map(_bare_overrides, document.code_blocks)))


def _bare_overrides(block: CodeBlock) -> Group | None:
    """A block of nothing but `till.size=8` lines, as cut from a longer command."""
    if language_of(block) not in ("shell", "text") or "=" not in block.code.text:
        return None
    if not all(_OVERRIDE_LINE.match(line) or _NO_WORDS.fullmatch(line) for line in block.code.text.split("\n")):
        return None
    matches = [(line, match) for line in block.code.lines() if (match := _OVERRIDE_LINE.match(line.text))]
    if not any("." in match[2] for _, match in matches):
        return None
    settings = [Setting(match[2], line.group(match, 2)) for line, match in matches if not match[1]]
    return Group(settings, "example", form="overrides") if settings else None


def _is_own(project: Project, step: Step) -> bool:
    name = step.launch.word.value
    if step.launch.kind == "module":
        return any(package.name == name.partition(".")[0] for package in packages(project))
    return step.launch.kind == "program" and canonical_name(name) in own_names(project)


def _named_settings(words: Sequence[Word]) -> Iterator[tuple[str, Word]]:
    """Each word that names a setting, as `size` does in `--set size` and `config set size`, paired with what announces
    it.
    """
    for option, word in pairwise(words):
        if option.value in _OPTIONS:
            yield option.value, word
    if words[0].value in _SUBCOMMANDS:
        operands = [each for each in words[1:] if not each.value.startswith("-")]
        if len(operands) > 1 and operands[0].value in _VERBS:
            yield words[0].value, operands[1]
        # A lone plain word is a subcommand, as in `shop config show`.
        elif operands and ("." in operands[0].value or len(operands) > 1):
            yield words[0].value, operands[0]


def _overrides(words: Sequence[Word]) -> Iterator[Setting]:
    """The `key=value` words that are the value of no option."""
    previous = ""
    for word in words:
        if word.value == "--":
            return
        is_value = previous.startswith("-") and "=" not in previous
        if not is_value and (name := _OVERRIDE.match(word.value)):
            yield Setting(name[0], word.content.group(name))
            previous = ""
        elif not (is_value and "=" in word.value):
            # An option that has taken one pair may take the next ones too.
            previous = word.value
