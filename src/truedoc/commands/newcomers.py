"""Tells when a subcommand or option isn't the program's own to have: a plugin brings it, or the reader defines it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from truedoc.commands.model import Command
from truedoc.commands.plugins import plugin_for
from truedoc.context.lexicon.commands import ADDS, ADDS_BY, ANOTHER_PACKAGE, MAKES_A_COMMAND
from truedoc.document.model import Document
from truedoc.document.sections import sentence_around
from truedoc.examples.additions import why_declared
from truedoc.packaging.own import own_names
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.text.spelling import first_typo_of

_MOST_MENTIONS = 20
_QUOTED = regex(r"`([^`\n]{1,80})`")
_LINKED = regex(r"\[`?([\w. -]{1,60})`?\]\(https?://[^)\s]{0,200}\)|`([\w. -]{1,60})\s<https?://[^>]{0,200}>`_+")
_HYPHENATED = regex(r"(?<![\w-])[A-Za-z]\w{1,40}-[\w-]{1,40}")
_CLAUSE_BREAK = regex(r"[,;]\s(?!which\b)")
_SUBJECT_REACH = 150
"""How many characters before a verb, or after its "by", may name who acts."""
_ALIAS = regex(r"\balias(?:es)?(?:\.| (?:set |add )?)([\w-]+)")
_ALIAS_OF_THE_SHELL = regex(r"""(?m)(?:^[ \t$]*+|["'])alias [\w-]++=""")
_TABLE_OF_ALIASES = regex(r"\balias(?:es)?[\"']?[\]:][ {]*+\n((?:[^\n\[]{1,200}(?:\n|$)){1,50})")
_ENTRY = regex(r"(?m)^[ \t\"']*+([\w-]++)[\"' ]*+[=:]")


def why_brought_along(project: Project, document: Document, command: Command | None, word: str) -> str | None:
    """What shows that the page's code, the reader or another package adds this subcommand or option to `command`.

    Both the page and the module that defines the command may say so. Their prose excuses no typo.
    """
    if declared := why_declared(project, document, word):
        return declared
    if word in _aliases(project, document):
        return f"the page defines `{word}` as an alias"
    if command and first_typo_of(word, _names_in(command)):
        return None
    if plugin := plugin_for(project, document, word):
        return f"it may belong to `{plugin}`"
    on_page = list(_sentences_with(document.text, word))
    if any(map(MAKES_A_COMMAND.search, on_page)):
        return f"the text has the reader define `{word}`"
    module = project.source(command.location.path) if command and command.location else None
    in_module = _sentences_with(Fragment.of(module), word) if module else ()
    if any(_credits_another(project, sentence) for sentence in (*on_page, *in_module)):
        return f"`{word}` is said to come from another package"
    return None


def _names_in(command: Command) -> list[str]:
    return [*(each.name for each in command.commands), *(name for each in command.options for name in each.names)]


@query
def _aliases(project: Project, document: Document) -> frozenset[str]:
    """The names that the page's blocks define by `shop alias set ls`, `alias.ls`, or in a table of aliases."""
    code = "\n\n".join(block.code.text for block in document.code_blocks if "alias" in block.code.text)
    # The shell's own `alias ls="shop ls"` gives the program nothing.
    code = _ALIAS_OF_THE_SHELL.sub("", code)
    entries = (name for table in _TABLE_OF_ALIASES.findall(code) for name in _ENTRY.findall(table))
    return frozenset((*_ALIAS.findall(code), *entries))


def _sentences_with(text: Fragment, word: str) -> Iterator[str]:
    """The sentences that have the word in backticks, alone or in a command."""
    if word in text.text:
        mentions = (each for each in _QUOTED.finditer(text.text) if word in each[1].replace("=", " ").split())
        yield from (sentence_around(text.group(each, 1)) for each in islice(mentions, _MOST_MENTIONS))


def _credits_another(project: Project, sentence: str) -> bool:
    """Whether another package is the one that adds something: "`shop-gifts` adds", "is provided by a plugin"."""
    before = (sentence[: verb.start()][-_SUBJECT_REACH:] for verb in ADDS.finditer(sentence))
    after = (sentence[verb.end() :][:_SUBJECT_REACH] for verb in ADDS_BY.finditer(sentence))
    actors = [_CLAUSE_BREAK.split(each)[-1] for each in before] + [_CLAUSE_BREAK.split(each)[0] for each in after]
    return any(_names_another(project, actor) for actor in actors)


def _names_another(project: Project, words: str) -> bool:
    """Whether the words call something a plugin, link to another project, or name one after this one."""
    own = own_names(project)
    linked = ["".join(labels) for labels in _LINKED.findall(words)]
    akin = [name for name in _HYPHENATED.findall(words) if name.lower().partition("-")[0] in own]
    names = (re.sub(r"[_. ]", "-", name.lower()) for name in (*linked, *akin))
    return bool(ANOTHER_PACKAGE.search(words)) or any(name not in own for name in names)
