"""The docs still show a name, option, key, variable or route that a recent change took out of the code.

A bare `keep_receipts` in a sentence, or `till.close()` on a variable of no evident type, could be anyone's, so no other
rule can place it. Git can: it shows that the project defined that very name, and when it stopped. This reads inline
code, roles, hand-written entries, docstrings and examples, against the uncommitted edits and the last 100 commits to
Python code.

It is `likely`, with git as the witness: one of the project's packages defined the name, the page showed it back then,
and it is now absent from all code, tests and settings files in any language. It is only `possible` on a page that has
since added or rewritten a line with the name, as a note on its removal does, and where the removed code took that same
name from a library.

Under `--since`, the base revision is the witness instead, and the rule sees more: hooks, commands, keys, environment
variables, routes and registered strings, in any block, table or heading, and in prose where the word can only be code.
A word counts by the role in which the code has it, so a test, a local variable or another program's flag of that name
doesn't keep it alive. Where the diff shows a rename, the fix writes the new word.

Wrong:

    -- README.md --
    Pass `keep_receipts=False` to save paper.
    -- shop/__init__.py --
    -- @old/shop/till.py --
    def close(keep_receipts=True): ...
    -- @new/shop/till.py --
    def close(printing=True): ...

Right:

    -- README.md --
    Pass `printing=False` to save paper.

It stays silent on names that the page's examples define or take from another package, and on a removed override,
setting or keyword that a base class, another program or `**kwargs` may still honour, unless a new name took its place.
Under `--since`, it also leaves alone what has moved or is now built from parts, and what the code only passed on.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.changes.vanishing.candidates import lost_words_of_file
from truedoc.document.claims import ApiEntry, Reference
from truedoc.document.model import Document
from truedoc.findings import Fix, Outcome, Problem, Related
from truedoc.findings.grounds import CERTAIN
from truedoc.history.commits import text_at
from truedoc.history.removals import Removal, removal
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.references.mentions import mentions
from truedoc.rules.base import Rule
from truedoc.syntax.python.standard_names import STANDARD_MODULES
from truedoc.text import Fragment, Location
from truedoc.text.regex import regex
from truedoc.text.spelling import is_compound
from truedoc.vocabulary.lookups import occurs, place_of

_SURER_OF_THIS_FAMILY = (
    *("unresolved-autodoc", "unresolved-reference", "signature-mismatch", "misspelled-name"),
    *("outdated-signature", "unknown-route"),
)

RULE = Rule(
    "warning",
    "code",
    needs=("has_names",),
    skips_history=True,
    yields_to=("snippet", "link", "example", "cli", "config", *_SURER_OF_THIS_FAMILY),
    hands_over=True,
)

_OPTION = regex(r"--(?<![\w-]--)[a-z][\w-]++")
_LAST_NAME = regex(r"(?<!\w)[A-Za-z]\w++(?=(?:\(\))?$)")
# An attribute, a call, a keyword argument or a setting.
_USED_IN_CODE = regex(r"(?<=[\w)]\.)[A-Za-z]\w++|(?<![\w.-])(?:[A-Z0-9]++_[A-Z0-9_]++\b|[A-Za-z]\w++(?=\(|=[^=]))")
_QUALIFIER = regex(r"(\w+)(?:\.\w+)*\.$")
_PYTHON_ROLES = frozenset({"class", "func", "meth", "attr", "data", "exc", "obj", "const"})
_SHORTEST_NAME = 3


def check(document: Document, project: Project) -> Iterator[Outcome]:
    lost = lost_words_of_file(project, document.path)
    if lost:
        from truedoc.rules.api._vanished import vanished_problems

        yield from vanished_problems(project, document)
    yield from _removed_lately(project, document, lost)


def check_project(project: Project) -> Iterator[Outcome]:
    if project.changed_files():
        from truedoc.rules.api._vanished import problems_in_recipes

        yield from problems_in_recipes(project)


def left_to_history(document: Document, project: Project) -> Iterator[Location]:
    used = (each.group(match) for pattern, each in _texts_with_names(document) for match in pattern.finditer(each.text))
    for name in (*_marked_names(project, document), *used):
        if len(name.text) >= _SHORTEST_NAME and not occurs(project, name.text.lstrip("-")):
            yield name.location()


def _removed_lately(project: Project, document: Document, settled: tuple[str, ...]) -> Iterator[Problem]:
    """What git's recent history shows. The words that are `settled` were judged against the base of `--since`."""
    texts, searched = _marked_names(project, document), _texts_with_names(document)
    names = [each.text for each in texts] + [name for pattern, each in searched for name in pattern.findall(each.text)]
    for name in dict.fromkeys(names):
        if len(name) < _SHORTEST_NAME or name.startswith("_") or name in settled:
            continue
        gone = None if occurs(project, name.lstrip("-")) else removal(project, name)
        back_then = (gone and text_at(project, gone.last_revision, document.path)) or ""
        if gone is None or name not in back_then or _is_the_pages_own(document, name):
            continue
        found = (each.group(match) for pattern, each in searched for match in pattern.finditer(each.text))
        by_start = {text.start: text for text in (*texts, *found) if text.text == name}
        places = sorted(by_start.values(), key=lambda text: text.start)
        grounds = CERTAIN.doubted("referent", "a bare name may be anyone's")
        # A page that has since said something new about the name knows what it shows.
        is_unchanged = _lines_with(name, document.text.source.text) <= _lines_with(name, back_then)
        if is_unchanged and not _was_borrowed(project, gone):
            grounds = grounds.witnessed("history", f"the page had it before it went {gone.when}")
        fitting = (text for text in places if _fits(project, document, text, gone))
        yield from (_problem(project, text, gone)._replace(grounds=grounds) for text in fitting)


def _was_borrowed(project: Project, gone: Removal) -> bool:
    """Whether its module took the same name from a library, as a subclass or a wrapper does. That one may live on."""
    name, _, owner, _ = gone.defined
    code = "" if owner else text_at(project, gone.last_revision, gone.path) or ""
    return bool(re.search(rf"\w\.{re.escape(name)}\b|\bimport {re.escape(name)} as\b", code))


def _lines_with(name: str, text: str) -> set[str]:
    return {line.strip() for line in text.splitlines() if name in line}


def _marked_names(project: Project, document: Document) -> list[Fragment]:
    return [each.text for each in mentions(project, document)] + [each.name for each in document.fields]


def _texts_with_names(document: Document) -> list[tuple[re.Pattern[str], Fragment]]:
    """Each reference, inline code and block of a page, paired with the pattern that finds the names in it."""
    roles = [
        each for each in document.references if each.kind == "api" or each.role.removeprefix("py:") in _PYTHON_ROLES
    ]
    claims: list[Reference | ApiEntry] = [*roles, *document.api_entries]
    return [
        *[(_LAST_NAME, each.target) for each in claims],
        *[(_OPTION, each.text) for each in document.inline_code if "--" in each.text.text],
        *[(_USED_IN_CODE, each.code) for each in document.code_blocks],
    ]


def _is_the_pages_own(document: Document, name: str) -> bool:
    word = re.escape(name)
    binding = re.compile(rf"\b(?:def|class|as|for) {word}\b|\bimport [\w, ]{{0,200}}\b{word}\b|\b{word}(?:: \w+)? = ")
    return any(binding.search(block.code.text) for block in document.code_blocks)


def _fits(project: Project, document: Document, text: Fragment, gone: Removal) -> bool:
    """Whether the page means what was removed, rather than something else of that name."""
    source, (_, kind, owner, _) = text.source.text, gone.defined
    if qualifier := _QUALIFIER.search(source[max(0, text.start - 80) : text.start]):
        head = qualifier[1]
        is_instance = head.islower() and head not in STANDARD_MODULES
        is_member = owner and kind != "parameter" and (head == owner or is_instance)
        if not is_member and not any(package.name == head for package in packages(project)):
            return False
    if source.startswith("=", text.end) and kind in ("class", "function"):
        return False
    if gone.successor:
        return True
    # Without the proof of a rename, a lone word, a term in running text or in another module's docstring is anyone's.
    is_prose = any(each.text.start == text.start and not each.is_code for each in mentions(project, document))
    is_elsewhere = document.owner and document.path != gone.path
    return is_compound(text.text) and not is_elsewhere and not (is_prose and (owner or kind == "variable"))


def _problem(project: Project, text: Fragment, gone: Removal) -> Problem:
    name, kind, owner, _ = gone.defined
    what = f"the {'method' if owner and kind == 'function' else kind} `{name}`" + (f" of `{owner}`" if owner else "")
    location, now = text.location(), gone.successor
    if now is None:
        return Problem(location, f"{what} was removed {gone.when}", name, f"it was defined in `{gone.path}`")
    place = place_of(project, now.lstrip("-"))
    related = (Related(place, f"`{now}` occurs here"),) if place else ()
    help = f"`{now}` took its place in `{gone.path}`"
    return Problem(location, f"{what} was replaced {gone.when}", name, help, related, Fix.unsafe(location, now))
