"""The environment variables that a document names, and what the source says about them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.context.lexicon.variables import ABOUT_ENVIRONMENT, VARIABLE_COLUMN, VARIABLES_TITLE
from truedoc.document.blocks import Table
from truedoc.document.claims import Code
from truedoc.document.model import Document
from truedoc.document.sections import outline, sentence_around
from truedoc.packaging.model import canonical_name
from truedoc.packaging.own import distributions
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project, query, stored_query
from truedoc.settings.prefixed import prefixed_variables
from truedoc.text import Fragment
from truedoc.text.regex import regex
from truedoc.vocabulary.joined import is_joined
from truedoc.vocabulary.lookups import matches_in_core, names_starting, occurs

_NAME = r"[A-Z][A-Z0-9]*+(?:_++[A-Z0-9]++)++"
_VARIABLE = regex(rf"(?<![\w-]){_NAME}(?!\w)")
_PART_OF_VARIABLE = regex(r"_(?<=[A-Z0-9_]_)[A-Z0-9]")
_SETS = regex(
    r"(?:\b(?:export|unset|setenv|set|setx|ENV|env|Environment|-e|--env)[ =]+[\"']?|\s-e\s+[\"']?|\$[Ee]nv:|%env |"
    r"\benviron(?:\[|\.\w+\()[\"']|\b(?:get|put|set)env\([\"'])$"
)
_OPENS_COMMAND = regex(r"[ \t]*(?:[$>!-] ?)?[\"']?(?:(?:export|env|ENV) +)?(?:\w+=\S* +)*$")
_LOOKS_UP = regex(r"(?:environ(?:\[|\.(?:get|pop|setdefault)\()|getenv\()[\"']$")
_YAML_ITEM = regex(r" ++(?:- )?(?:name: )?[\"']?")


@query
def variables_named(project: Project, document: Document) -> tuple[Fragment, ...]:
    """The variables that examples set or read from Python, and those that the text calls environment variables."""
    found = [name for block in document.code_blocks for name in _in_example(block.code, block.language)]
    for code in document.inline_code:
        text = code.text.text
        if "_" not in text or text.islower():
            continue
        alone = re.fullmatch(rf"\$?\{{?({_NAME})\}}?(?:=\S*)?", text)
        if not alone:
            found += _in_example(code.text, "")
        elif text.startswith("$") or _is_called_variable(project, document, code) or _looks_like_own(project, code):
            found.append(code.text.group(alone, 1))
    found += [r.target for r in document.references if r.role.endswith("envvar")]
    found += [d.argument for d in document.directives if d.name.endswith("envvar") and d.argument]
    return tuple(name for name in found if _VARIABLE.fullmatch(name.text))


def _in_example(code: Fragment, language: str) -> Iterator[Fragment]:
    """The variables that code sets or looks up: `export NAME=1`, `NAME=1 shop`, `getenv("NAME")`, keys under `env:`."""
    text = code.text
    for match in _VARIABLE.finditer(text) if _PART_OF_VARIABLE.search(text) else ():
        window = text[max(0, match.start() - 600) : match.start()]
        before = window.rpartition("\n")[2][-200:]
        if before.lstrip().startswith("#"):
            continue
        is_assigned = text.startswith("=", match.end()) and not language.startswith(("py", "ipy", "make", "cmake"))
        is_listed = language in ("yaml", "yml") and _YAML_ITEM.fullmatch(before) and _is_under_environment(window)
        if _SETS.search(before[-30:]) or (is_assigned and _OPENS_COMMAND.match(before)) or is_listed:
            yield code.group(match)


def _is_under_environment(yaml: str) -> bool:
    """Whether the last line stands directly under a key that lists variables."""
    *lines, last = yaml.split("\n")
    depth = len(last) - len(last.lstrip(" -"))
    parent = next((line for line in reversed(lines) if line.strip() and len(line) - len(line.lstrip(" -")) < depth), "")
    return parent.strip(" -") in ("env:", "environment:", "environment_variables:", "variables:")


def _is_called_variable(project: Project, document: Document, code: Code) -> bool:
    """Whether the sentence around inline code speaks of the environment, or else its heading or column does."""
    if ABOUT_ENVIRONMENT.search(sentence_around(code.text)):
        return True
    # In a table, list or heading that only names the variable, its surroundings say what it is.
    line = code.text.source.line_text(code.text.line)
    if line[: code.text.location().column - 1].strip(" |`*#-+"):
        return False
    section = outline(project, document).section_at(code.text.start)
    titles = [each.heading.plain for each in section.lineage()[:2]] if section else []
    if isinstance(code.block, Table) and code.block.header:
        titles.append(code.block.header[0].text)
    return any(map(VARIABLES_TITLE.search, titles))


def _looks_like_own(project: Project, code: Code) -> bool:
    """Whether a name with the project's prefix is given a value as in a shell, or stands in a column of variables."""
    if not code.text.text.startswith(own_prefixes(project)):
        return False
    if isinstance(table := code.block, Table) and table.header and VARIABLE_COLUMN.search(table.header[0].text):
        return any(row and row[0].start <= code.text.start < row[0].end for row in table.rows)
    return "=" in code.text.text


@stored_query
def own_prefixes(project: Project) -> tuple[str, ...]:
    """What the project's own variables start with: its names, each with an underscore."""
    names = {package.name for package in packages(project)} | {each.name or "" for each in distributions(project)}
    return tuple(sorted({re.sub(r"\W", "_", name).upper() + "_" for name in names if len(name) > 1}))


@stored_query
def sister_project(project: Project, prefix: str) -> str | None:
    """A dependency that is named after the project, as `shop-telemetry` is, and so shares its prefix `SHOP_`."""
    own = distributions(project)
    names = {canonical_name(need.name) for each in own for need in each.dependencies}
    outside = names - {canonical_name(each.name or "") for each in own}
    return min((name for name in outside if name.upper().replace("-", "_").startswith(prefix)), default=None)


@stored_query
def is_used_as_variable(project: Project, name: str) -> bool:
    """Whether the core source has the name as a string, or as a shell does: `"NAME"`, `$NAME`, `NAME=1`, `NAME: 1`."""
    word = re.escape(name)
    return any(matches_in_core(project, name, rf"{word}(?:[\"'=:}}]|(?<=\${word}))"))


@stored_query
def may_be_composed(project: Project, name: str) -> bool:
    """Whether the source may put the name together, from a prefix and a setting's name or any other text."""
    parts = name.split("_")
    for count in range(1, len(parts)):
        head, tail = "_".join(parts[:count]), "_".join(parts[count:]).lstrip("_")
        if not any(is_prefix(project, each) for each in (head, head.lower())) or _is_only_declared(project, head):
            continue
        fields = [field for field in tail.split("__") if field]
        if all(occurs(project, field) or occurs(project, field.lower()) for field in fields):
            return True
        if is_joined(project, tail) or not _has_declared_fields(project, head):
            return True
    return is_joined(project, name)


@stored_query
def is_prefix(project: Project, word: str) -> bool:
    """Whether the source has `WORD_` on its own, or hands `WORD` to something as a prefix."""
    if occurs(project, word + "_") and (word.isupper() or _has_declared_fields(project, word.upper())):
        return True
    return any(_introduces_prefix(match) for _, match in matches_in_core(project, word, rf"{word}[\"']"))


def _introduces_prefix(match: re.Match[str]) -> bool:
    """Whether a quoted word follows something like `prefix=` or `env(`, and isn't looked up as a whole variable."""
    before = match.string[max(0, match.start() - 60) : match.start()].rpartition("\n")[2]
    if _LOOKS_UP.search(before) and match.string.startswith((",", ")", "]"), match.end()):
        return False  # it is a whole name
    return bool(re.search(r"(?i:prefix|environ|\benv)[^\"']*[\"']$", before))


def _has_declared_fields(project: Project, head: str) -> bool:
    """Whether the prefix is that of a settings class, which reads only its own fields."""
    return any(_declarations_among_spellings(project, head))


def _is_only_declared(project: Project, head: str) -> bool:
    """Whether the source has this prefix only as the `env_prefix` of settings classes whose fields are known."""
    return f"{head}_" in prefixed_variables(project).prefixes and all(_declarations_among_spellings(project, head))


def _declarations_among_spellings(project: Project, head: str) -> Iterator[bool]:
    """For each place that has `HEAD_` alone, whether it is the value of `env_prefix`."""
    for word in (head + "_", head.lower() + "_"):
        for _, match in matches_in_core(project, word, rf"{word}(?<=[\"']{word})"):
            yield bool(re.search(r"env_prefix\W+$", match.string[max(0, match.start() - 20) : match.start()]))


@stored_query
def composed_names(project: Project, prefix: str, name: str) -> tuple[str, ...]:
    """The variables with this prefix that the source spells out, or that a settings class may make of a word."""
    spelled = [each for each in names_starting(project, prefix) if each.isupper() and not each.endswith("_")]
    if declared := [each for each in prefixed_variables(project).keys if each.startswith(prefix)]:
        spelled += declared
    elif _has_declared_fields(project, prefix.rstrip("_")):
        start = name.removeprefix(prefix)[:3].lower()
        spelled += [prefix + each.upper() for each in names_starting(project, start) if each.islower()]
    return tuple(spelled)
