"""What a `just` command asks for, and whether a justfile has it."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator, Sequence

from truedoc.commands.runners.justfiles import JUSTFILE_NAMES, justfile
from truedoc.commands.runners.model import Answer, Request, Runner, RunnerFile, is_named
from truedoc.evidence.lookup import Found, Unknown
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Word
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex

_RECIPE_PATH = regex(r"[A-Za-z_][\w-]*(?:::[A-Za-z_][\w-]*)*")
_OVERRIDE = regex(r"[A-Za-z_][\w-]*=")
_FLAGS = regex(
    r"-[nqv]+|-s|--(?:dry-run|quiet|verbose|yes|unstable|explain|one|timestamp|(?:no-)?highlight|no-deps|no-dotenv"
    r"|show|usage)"
)
_WITH_VALUE = regex(r"-[fdE]|--(?:justfile|working-directory|dotenv-\w+|shell(?:-arg)?|(?:command-)?color|tempdir)")


def _request(arguments: Sequence[Word]) -> Request:
    file, index = None, 0
    while index < len(arguments):
        text = arguments[index].value
        name, equals, value = text.partition("=")
        if _WITH_VALUE.fullmatch(name):
            index += 1 if equals else 2
            if name in ("-f", "--justfile") and index <= len(arguments):
                file = value or arguments[index - 1].value
        elif text == "--set":
            index += 3
        elif _FLAGS.fullmatch(text) or _OVERRIDE.match(text):
            index += 1
        elif text.startswith("-"):
            return Request()  # `--list` and its like run no recipe
        else:
            break
    words = arguments[index:]
    return Request(words, file=file) if words and _may_be_recipe(words[0]) else Request()


def _may_be_recipe(word: Word) -> bool:
    return is_named(word) and bool(_RECIPE_PATH.fullmatch(word.value))


def _answers(project: Project, file: RunnerFile, request: Request) -> Iterator[Answer]:
    """Looks up each recipe of the line.

    A recipe takes as many words as it has parameters, and the word after those names the next recipe.
    """
    pending = deque(request.words)
    current = file
    while pending and _may_be_recipe(word := pending.popleft()):
        for name in _parts(word):
            declared = justfile(project, current.path)
            if recipe := declared.recipes.get(name.text):
                yield name, Found(recipe.location)
                if recipe.arguments is None or _is_followed_by_a_remark(word):
                    return
                for _ in range(min(recipe.arguments, len(pending))):
                    pending.popleft()
                current = file
            elif module := declared.modules.get(name.text):
                yield name, Found(Location.of_line(module))
                current = file._replace(path=module)
            elif name.text in declared.modules or declared.open_to:
                yield name, Unknown(f"in `{current.path}`, {declared.open_to or 'the file of a module is missing'}")
                return
            else:
                yield name, current.lacks("recipe", name.text, (*declared.recipes, *declared.modules))
                return


def _parts(word: Word) -> list[Fragment]:
    return [word.content.group(match) for match in re.finditer(r"[\w-]+", word.value)]


def _is_followed_by_a_remark(word: Word) -> bool:
    """Whether the rest of the line stands in a column of its own, as in a list of recipes."""
    return word.code.text[word.end : word.end + 2] in ("  ", " \t") or word.code.text.startswith("\t", word.end)


RUNNER = Runner("justfile", JUSTFILE_NAMES, _request, _answers, searches_upward=True)
