"""What shows from outside a page that a tool writes it: its path, a recipe's command or a note to contributors."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping

from truedoc.context.lexicon.origins import GENERATED_PATH, SAYS_PATH_IS_GENERATED
from truedoc.context.model import Sign
from truedoc.document.page import Page
from truedoc.generators.base.strict import commands_in, recipes_near
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

_WRITER = regex(
    r"\b(?:lazydocs|pydoc-markdown|pdoc3?|handsdown|mdxify|griffe2md|nbconvert|jupytext|pandoc|typer|jsonschema2md"
    r"|generate-schema-doc|git[- ]cliff|auto-changelog|gitchangelog|git-changelog|git-chglog|jinja2|j2|envsubst"
    r"|github_changelog_generator|terraform-docs|python3?)\s"
)
_OUTPUT = regex(r"(?:\s-o|\s--out(?:put)?(?:[-_](?:dir|path|file))?|\s>)[ =]*[\"']?([\w./-]+)")
_ANY_SCRIPT = regex(r"\bpython3?\s")
_CONVERTS_NOTEBOOKS = regex(r"\bnbconvert\b.*--to[ =](?:markdown|rst)\b")
_MIRRORS = regex(r"\brsync\b.*--delete\b")
_ASSIGNMENT = regex(r"(?m)^[ \t]*+(\w+)(?:=|: )[\"']?([\w./-]+)[\"']?$")
_VARIABLE = regex(r"\$\{?(\w+)\}?")
_PATH = regex(r"(?<![\w./-])[\w.-]++(?:/[\w.-]*+)++")
_GUIDE = regex(r"(?i)(?:readme|contributing|develop\w*|agents|claude)\.(?:md|rst)")
_LONGEST_LINE = 400


def output_sign(project: Project, page: Page) -> Sign | None:
    path = page.path
    if GENERATED_PATH.search(path):
        return Sign("generated", "its path says that a tool writes the page")
    config = page.site.config if page.site else ""
    for output, recipe in _outputs(project, config).items():
        if path == output or _is_in_part_of_the_site(page, output):
            return Sign("generated", f"a command in `{recipe}` writes `{output}`")
    notebook = f"{posixpath.splitext(path)[0]}.ipynb"
    if page.kind == "text" and project.kind(notebook) and (converter := _converter(project, config)):
        return Sign("generated", f"`{converter}` may make the page from `{notebook}`")
    for named, guide in _called_generated(project, posixpath.dirname(config)).items():
        if path == named or _is_in_part_of_the_site(page, named):
            return Sign("generated", f"`{guide}` says that a tool writes `{named}`")
    return None


def _is_in_part_of_the_site(page: Page, folder: str) -> bool:
    """Whether a folder holds the page but not all the docs. Tools write among people's pages too."""
    holds_the_site = page.site is not None and is_within(page.site.root, folder)
    return "/" in folder and is_within(page.path, folder) and not holds_the_site


@stored_query
def _outputs(project: Project, config: str) -> dict[str, str]:
    """Each path that a recipe gives to a tool as its output, with the path of that recipe."""
    recipes = recipes_near(project, config)
    outputs = dict(_mirrors(recipes))
    for recipe, line in commands_in(recipes, _WRITER):
        for output in _OUTPUT.findall(line):
            home = posixpath.dirname(recipe) if posixpath.basename(recipe).lower() == "makefile" else ""
            path = posixpath.normpath(posixpath.join(home, output))
            # An unknown script may add a few files, such as images, to a folder.
            if project.kind(path) == "file" or not _ANY_SCRIPT.search(line):
                outputs[path] = recipe
    return outputs


def _mirrors(recipes: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each folder that a recipe makes an exact copy of another, with the path of that recipe."""
    for recipe, line in commands_in(recipes, _MIRRORS):
        destination = line.split()[-1].strip("\"'")
        if variable := _VARIABLE.match(destination):
            value = dict(_ASSIGNMENT.findall(recipes[recipe])).get(variable[1], variable[0])
            destination = value + destination[variable.end() :]
        yield posixpath.normpath(destination), recipe


@stored_query
def _converter(project: Project, config: str) -> str | None:
    return next((recipe for recipe, _ in commands_in(recipes_near(project, config), _CONVERTS_NOTEBOOKS)), None)


@stored_query
def _called_generated(project: Project, home: str) -> dict[str, str]:
    """Each path that a guide at the top or in the site's folder calls generated, with the path of that guide."""
    called = {}
    for folder in dict.fromkeys(("", home)):
        for name in filter(_GUIDE.fullmatch, project.listing(folder)):
            guide = posixpath.join(folder, name)
            for named in _paths_called_generated(text_of(project, guide)):
                called[posixpath.normpath(named)] = guide
                called[posixpath.normpath(posixpath.join(folder, named))] = guide
    return called


def _paths_called_generated(text: str) -> Iterator[str]:
    for line in text.splitlines():
        if "generated" in line.lower() and len(line) <= _LONGEST_LINE:
            yield from (path[0] for path in _PATH.finditer(line) if SAYS_PATH_IS_GENERATED.search(line[path.end() :]))
