"""What a problem may have in common with others, and who reads its page. `findings/causes.py` groups by that.

An origin is worked out from one problem alone, so it is the same whichever rules and paths a run covers.
"""

from __future__ import annotations

import hashlib
import posixpath
from collections.abc import Iterator

from truedoc.context.role_signs.marks import is_for_contributors
from truedoc.discovery.pages import page_at
from truedoc.discovery.scripts import is_example_script
from truedoc.findings import Problem
from truedoc.findings.grounds import Lack
from truedoc.findings.report import Audience, Origin
from truedoc.queries.project import Project
from truedoc.rules.catalogue import rule_families
from truedoc.text import Location
from truedoc.text.regex import regex

_ABOUT_PATHS = frozenset(
    {"broken-link", "broken-site-link", "invalid-docs-setting", "missing-include", "missing-script", "stale-path"}
)
_ABOUT_A_BARE_NAME = frozenset({"misspelled-name", "removed-name"})
"""Their subject is a word that the source has nowhere, so whatever else lacks that name lacks the same thing."""
_ABOUT_AN_ENTRY = frozenset({"outdated-signature", "signature-mismatch", "wrong-type"})
"""Their subject is a function's name, a blank, and what is wrong in its list of parameters."""
_SAID_IN_FULL = frozenset({"banned-term", "leaked-markup", "packaging-mismatch", "wrong-dialect"})
"""Their message names the thing, and one decision settles it wherever it stands."""

_FUNCTIONS_FOR_A_PATTERN = 4
"""Fewer may lack a parameter of the same name by chance."""
_COMMANDS_FOR_A_PATTERN = 3
_SHORTEST_COPY = 24
"""In characters other than blanks. Shorter texts are alike by chance."""
_FARTHEST_CONTEXT = 300
_MOST_LINES_OF_AN_ENTRY = 3

_FIRST_QUOTED = regex(r"`([^`]+)`")
_PAGE_ENDING = regex(r"(?:/(?:index|README))?(?:\.(?:md|mdx|markdown|rst|qmd|html))?$")


def audience_of(project: Project, rule: str, path: str) -> Audience:
    if rule_families()[rule] == "change":
        return "readme"  # It lies in the code, but concerns every user.
    page = page_at(project, path)
    if page and page.kind == "module" and not is_example_script(project, path):
        return "docstring"
    if path.removeprefix(".github/").lower().startswith("readme") and posixpath.dirname(path) in ("", ".github"):
        return "readme"
    return "aside" if is_for_contributors(path) or (page and page.is_history) else "guide"


def origins_of(project: Project, rule: str, problem: Problem) -> tuple[Origin, ...]:
    return tuple(dict.fromkeys(_origins(project, rule, problem)))


def _origins(project: Project, rule: str, problem: Problem) -> Iterator[Origin]:
    lack = problem.grounds.lack
    if rule in _ABOUT_A_BARE_NAME:
        yield Origin(_key("word", problem.subject))
    elif lack and lack.where:
        yield from _of_a_member(rule, problem, lack, lack.where)
    elif lack and rule in _ABOUT_PATHS and (path := _missing_path(project, problem, lack)):
        yield Origin(_key("path", _PAGE_ENDING.sub("", path, count=1)))
    elif problem.related:
        yield Origin(_key(rule, problem.subject, problem.related[0].location))
    elif problem.grounds.is_lookup:
        yield Origin(
            _key(rule, problem.message, _site_root(project, problem) if rule_families()[rule] == "link" else "")
        )

    if rule in _SAID_IN_FULL:
        yield Origin(_key(rule, problem.message))
    if rule in _ABOUT_AN_ENTRY:
        yield from _of_an_entry(project, rule, problem)
    if rule == "unknown-option":
        yield from _of_an_option(problem)
    if lack and rule_families()[rule] != "link":
        yield Origin(_key("word", lack.name), is_own=False)
    if not problem.grounds.is_lookup and (text := _surroundings(project, problem.location)):
        yield Origin(_key("copy", rule, problem.message, text))


def _of_a_member(rule: str, problem: Problem, lack: Lack, where: Location) -> Iterator[Origin]:
    """A name that a module, class, function or page lacks. Its packages and base classes may have lost it too."""
    yield Origin(_key("member", where, lack.name))
    yield Origin(_key(rule, problem.message, where))
    for holder in (*lack.bases, *_packages_around(where)):
        yield Origin(_key("member", holder, lack.name), is_own=False)


def _packages_around(module: Location) -> Iterator[Location]:
    if module.is_whole_file and module.path.endswith((".py", ".pyi")):
        folders = module.path.split("/")[:-1]
        for depth in range(1, len(folders) + 1):
            yield Location.of_line("/".join([*folders[:depth], "__init__.py"]))


def _missing_path(project: Project, problem: Problem, lack: Lack) -> str | None:
    """Where the missing file would be, however a link spells the way there. None where something else is missing."""
    quoted = _FIRST_QUOTED.search(lack.evidence)
    if quoted is None:
        return lack.name if "/" in lack.name or "." in lack.name else None
    if lack.evidence.startswith(("the site has", "the built site has")):
        return posixpath.normpath(posixpath.join(_site_root(project, problem), quoted[1].strip("/")))
    return lack.name.rstrip("/") if quoted[1] == lack.name else None


def _site_root(project: Project, problem: Problem) -> str:
    page = page_at(project, problem.location.path)
    return page.site.root if page and page.site else ""


def _of_an_entry(project: Project, rule: str, problem: Problem) -> Iterator[Origin]:
    """One parameter's entry in the lists of many functions. Its name alone ties only a good many of them."""
    fault = problem.subject.partition(" ")[2]
    if text := _entry(project, problem.location):
        yield Origin(_key("entry", rule, fault, text))
    if problem.grounds.lack:
        yield Origin(_key("parameter", fault), quorum=_FUNCTIONS_FOR_A_PATTERN)
        if problem.fix:
            yield Origin(_key("renamed", fault, problem.fix.edits[0].text))
    else:
        yield Origin(_key(rule, fault, problem.message))


def _of_an_option(problem: Problem) -> Iterator[Origin]:
    """One option that several commands of a program lack."""
    command, _, option = problem.subject.rpartition(" ")
    words = command.split(" ")
    program = " ".join(words[:3]) if words[1:2] == ["-m"] else words[0]
    yield Origin(_key("option", command, option, problem.related[0].location if problem.related else ""))
    yield Origin(_key("option", program, option), quorum=_COMMANDS_FOR_A_PATTERN)


def _surroundings(project: Project, location: Location) -> str | None:
    """The line of a place between its neighbours, if that is enough text to know a copy by."""
    before, after = _around(project, location)
    return _telling("\n".join(before.split("\n")[-2:]) + "\n".join(after.split("\n")[:2]))


def _entry(project: Project, location: Location) -> str | None:
    """The line of a place with the deeper lines that continue it, if that is enough text to know a copy by."""
    before, after = _around(project, location)
    first, *rest = (before.rpartition("\n")[2] + after).split("\n")[:_MOST_LINES_OF_AN_ENTRY]
    lines = [first]
    for line in rest:
        if _indent(line) <= _indent(first):
            break
        lines.append(line)
    return _telling("\n".join(lines).rstrip().removesuffix('"""'))


def _around(project: Project, location: Location) -> tuple[str, str]:
    """The text before the start of a place, and from there on."""
    source = project.source(location.path)
    if source is None or location.is_whole_file:
        return "", ""
    start = source.offset(location.line, location.column)
    return source.text[max(0, start - _FARTHEST_CONTEXT) : start], source.text[start : start + _FARTHEST_CONTEXT]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _telling(text: str) -> str | None:
    squeezed = "".join(text.split())
    return squeezed if len(squeezed) >= _SHORTEST_COPY else None


def _key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
