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
from truedoc.engine.copies import letters_of_line, telling_entry, telling_line
from truedoc.findings import Problem
from truedoc.findings.grounds import Lack
from truedoc.findings.report import Audience, Origin
from truedoc.queries.project import Project
from truedoc.rules.catalogue import rule_families
from truedoc.text import Location
from truedoc.text.path_kinds import PYTHON_SUFFIXES
from truedoc.text.paths import FULL_URL
from truedoc.text.regex import regex

_ABOUT_PATHS = frozenset(
    {"broken-link", "broken-site-link", "invalid-docs-setting", "missing-include", "missing-script", "stale-path"}
)
_ABOUT_A_BARE_NAME = frozenset({"misspelled-name", "removed-name"})
"""Rules whose subject is a word that the source has nowhere. Whatever else lacks that name lacks the same thing."""
_ABOUT_AN_ENTRY = frozenset({"outdated-signature", "signature-mismatch", "wrong-type"})
"""Rules whose subject is a function's name, a blank, and what is wrong in its list of parameters."""
_SAID_IN_FULL = frozenset({"banned-term", "leaked-markup", "packaging-mismatch", "unknown-config-key"})
"""Rules whose message names the thing, and one decision settles it wherever it stands."""

# How many must be alike before that is more than chance.
_FUNCTIONS_THAT_LACK_A_PARAMETER = 4
_COMMANDS_THAT_LACK_AN_OPTION = 3
_OWNERS_WITH_ONE_RENAMING = 3
_SLIPS_ON_ONE_PAGE = 3

_NAME = regex(r"[\w-]+")
_QUOTED = regex(r"`([^`]+)`")
_PAGE_ENDING = regex(r"(?:/(?:index|README))?(?:\.(?:md|mdx|markdown|rst|qmd|html))?$")


def audience_of(project: Project, rule: str, path: str) -> Audience:
    if rule_families()[rule] == "change":
        return "readme"  # It lies in the code, but concerns every user.
    if is_example_script(project, path):
        return "example"
    page = page_at(project, path)
    if page and page.kind == "module":
        return "docstring"
    if path.removeprefix(".github/").lower().startswith("readme") and posixpath.dirname(path) in ("", ".github"):
        return "readme"
    return "aside" if is_for_contributors(path) or (page and page.is_history) else "guide"


def origins_of(project: Project, rule: str, problem: Problem) -> tuple[Origin, ...]:
    origins = [*_of_the_thing(project, rule, problem), *_of_the_rule(project, rule, problem)]
    if not problem.grounds.is_lookup and not problem.grounds.lack:
        origins += _of_a_slip(project, rule, problem)
    return (*origins, *_of_a_copied_page(project, rule, problem))


def _of_a_copied_page(project: Project, rule: str, problem: Problem) -> Iterator[Origin]:
    """The same line of a page of the same name: in a notebook's Markdown twin, or in a second tree of docs."""
    path = problem.location.path
    if not path.endswith(PYTHON_SUFFIXES) and (letters := letters_of_line(project, problem.location)):
        # A folder's index page goes by the name of the folder.
        name = posixpath.basename(_PAGE_ENDING.sub("", path.removesuffix(".ipynb"), count=1))
        yield Origin(_key("twin", rule, problem.subject, name, letters))


def _of_the_thing(project: Project, rule: str, problem: Problem) -> Iterator[Origin]:
    """The origins that stand for the missing or contradicted thing, however the page spells it."""
    lack, is_link = problem.grounds.lack, rule_families()[rule] == "link"
    if rule in _ABOUT_A_BARE_NAME:
        yield Origin(_key("word", problem.subject))
    elif lack and lack.where:
        yield from _of_a_member(problem, lack, lack.where, is_link=is_link)
    elif lack and (rule in _ABOUT_PATHS or lack.site_path) and (path := _missing_path(project, problem, lack)):
        yield Origin(_key("path", _PAGE_ENDING.sub("", path, count=1)))
    elif problem.related:
        yield Origin(_key(rule, problem.subject, problem.related[0].location))
    elif problem.grounds.is_lookup:
        yield _of_a_target(project, rule, problem) if is_link else Origin(_key(rule, problem.message))
    if lack and not is_link:
        yield Origin(_key("word", lack.name), is_own=False)


def _of_the_rule(project: Project, rule: str, problem: Problem) -> Iterator[Origin]:
    """The origins that only the problems of one rule can share."""
    if rule in _SAID_IN_FULL:
        yield Origin(_key(rule, problem.message))
    elif rule in _ABOUT_AN_ENTRY:
        yield from _of_an_entry(project, rule, problem)
    elif rule == "unknown-option":
        yield from _of_an_option(problem)
    elif rule == "breaking-change" and (names := _NAME.findall(problem.subject)):
        yield Origin(_key("word", names[-1]), is_own=False)
    elif rule == "wrong-dialect":
        yield Origin(_key(rule, _QUOTED.sub("", problem.message)))  # Whichever directive or role it is.
    elif rule == "broken-link" and FULL_URL.match(problem.subject):
        yield Origin(_key(rule, problem.subject))  # Also from a page outside the site.


def _of_a_slip(project: Project, rule: str, problem: Problem) -> Iterator[Origin]:
    """The origins of a slip: the text with which it may have been copied, and a habit of the page's author."""
    if text := telling_line(project, problem.location):
        yield Origin(_key("copy", rule, problem.message, text))
    if problem.help and not problem.related:
        yield Origin(_key("habit", rule, problem.message, problem.help, problem.location.path), _SLIPS_ON_ONE_PAGE)


def _of_a_member(problem: Problem, lack: Lack, where: Location, *, is_link: bool) -> Iterator[Origin]:
    """A name that a module, class, function or page lacks. Its packages and base classes may have lost it too."""
    yield Origin(_key("member", where, lack.name))
    for holder in (*lack.bases, *_packages_around(where)):
        yield Origin(_key("member", holder, lack.name), is_own=False)
    if problem.help and not is_link:
        yield Origin(_key("renamed", lack.name, problem.help), _OWNERS_WITH_ONE_RENAMING)
        yield from (Origin(_key("renamed", lack.name, problem.help, base)) for base in lack.bases)


def _packages_around(module: Location) -> Iterator[Location]:
    if module.is_whole_file and module.path.endswith(PYTHON_SUFFIXES):
        folders = module.path.split("/")[:-1]
        for depth in range(1, len(folders) + 1):
            yield Location.of_line("/".join([*folders[:depth], "__init__.py"]))


def _of_a_target(project: Project, rule: str, problem: Problem) -> Origin:
    """What a site lacks, by the name that was looked up: `Setup` and `setup` are one label to Sphinx."""
    message, lack = problem.message, problem.grounds.lack
    if lack:
        message = message.replace(f"`{problem.subject}`", f"`{lack.name}`")
    return Origin(_key(rule, message, _site_root(project, problem)))


def _missing_path(project: Project, problem: Problem, lack: Lack) -> str | None:
    """Where the missing file would be, however a link spells the way there. None where something else is missing."""
    if lack.site_path is None:
        return lack.path and lack.path.rstrip("/")
    is_as_written = lack.site_path == problem.subject and not problem.subject.startswith("/")
    start = posixpath.dirname(problem.location.path) if is_as_written else _site_root(project, problem)
    return posixpath.normpath(posixpath.join(start, lack.site_path.strip("/")))


def _site_root(project: Project, problem: Problem) -> str:
    page = page_at(project, problem.location.path)
    return page.site.root if page and page.site else ""


def _of_an_entry(project: Project, rule: str, problem: Problem) -> Iterator[Origin]:
    """One parameter's entry in the lists of many functions. Its name alone ties only a good many of them."""
    fault = problem.subject.partition(" ")[2]
    if text := telling_entry(project, problem.location):
        yield Origin(_key("entry", rule, fault, text))
    if problem.grounds.lack is None:
        yield Origin(_key(rule, fault, problem.message))
        return
    yield Origin(_key("parameter", fault), _FUNCTIONS_THAT_LACK_A_PARAMETER)
    if problem.help:
        yield Origin(_key("parameter", fault, problem.help))


def _of_an_option(problem: Problem) -> Iterator[Origin]:
    """One option that several commands of a program lack."""
    command, _, option = problem.subject.rpartition(" ")
    words = command.split(" ")
    program = " ".join(words[:3]) if words[1:2] == ["-m"] else words[0]
    yield Origin(_key("option", command, option, problem.related[0].location if problem.related else ""))
    yield Origin(_key("option", program, option), _COMMANDS_THAT_LACK_AN_OPTION)
    if problem.help:
        yield Origin(_key("option", program, option, problem.help))


def _key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]
