"""A repository path that the text names is gone.

Files move, and the sentences that name them stay behind. This reads paths in inline code, in text, and in the comments
and captions of blocks. It tries each from the repository's root, from the page's folder and those above it, and from
the packages. Where git shows a move, the finding names the commit and today's path. After a later change of name,
that path is only a suggestion. It is not offered where the file now lacks a name that the sentence looks for in it.

Wrong:

    -- README.md --
    The prices are in `shop/prices.py`.
    -- shop/__init__.py --
    -- @old/shop/prices.py --
    APPLE = 3
    -- @new/shop/till/prices.py --
    APPLE = 3

Right:

    -- README.md --
    The prices are in `shop/till/prices.py`.

That a word in prose is one of the repository's paths is a guess. One of these witnesses makes it `likely`:

- Git shows that the page named the path while it was there, and either the file has moved or the line is unchanged. For
  a path that a command or recipe passes to a program, this is the only witness.
- A file beside it is one slip away.
- Exactly one file under the same top folder has that name.
- The page names a real file of the same folder too, and is either a coding agent's instructions or a README that
  describes the scripts beside it.

Without a witness, a path is `possible` if git remembers it or it leads into one of the project's packages. So is the
text of a link that leads to a file of that name.

It stays silent on files that a command on the page or the build produces, that the code names as its users' data, that
git ignores, and that may lie in another repository which the page clones.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from truedoc.commands.arguments import part_of
from truedoc.commands.steps import steps
from truedoc.discovery.file_names import in_another_case, paths_ending
from truedoc.document.blocks import CodeBlock
from truedoc.document.model import Document
from truedoc.evidence.lookup import Namespace
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.history.hindsight import meant_path
from truedoc.history.moves import Departure, departure, why_departures_are_unknown
from truedoc.history.pages import page_text_at
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.references.path_mentions import PathMention, path_mentions
from truedoc.rules.base import Rule
from truedoc.rules.link._path_maps import real_neighbour
from truedoc.rules.link._path_places import COMMON_NAME, SOURCE_SUFFIXES, places_of
from truedoc.rules.link._path_readings import is_named_by_code, other_reading, why_only_a_label
from truedoc.rules.link._successor import fit_of, story_of
from truedoc.sites.tooling import why_absent
from truedoc.text import Fragment, Location
from truedoc.text.paths import is_within, respelled
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import did_you_mean

RULE = Rule(
    "warning", "code", needs=("has_names",), skips_history=True, yields_to=("link", "cli", "file-never-created")
)

_ARGUMENT = regex(r"(?a)(?:[^=]*+=)?((?:[\w.-]++/)++[\w-]++\.(?:py|sh|ya?ml))")
_WORD = regex(r"\w+")


class _WrongPath(NamedTuple):
    path: str
    """The reading, from the repository's root, under which the mention is wrong."""
    problem: Problem


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for mention in path_mentions(document):
        written = mention.text.text.removeprefix("./").rstrip("/")
        places = places_of(project, document, written)
        if any(map(project.kind, places)):
            yield Verified.at(mention.text.location())
        elif places and (mention.has_suffix or "/" in written) and _may_be_ours(project, mention, written, places):
            yield from _judge(project, document, mention, written, places)
    for mention in _arguments(project, document):
        written = mention.text.text.removeprefix("./")
        places = places_of(project, document, written)
        if places and not any(map(project.kind, places)):
            yield from _left_in_a_command(project, document, mention, written, places)


def left_to_history(document: Document, project: Project) -> Iterator[Location]:
    for mention in (*path_mentions(document), *_arguments(project, document)):
        places = places_of(project, document, mention.text.text.removeprefix("./").rstrip("/"))
        if places and not any(map(project.kind, places)):
            yield mention.text.location()


def _arguments(project: Project, document: Document) -> Iterator[PathMention]:
    """The source files that commands give to a program, as a word or after `=`, with their folder."""
    for step in steps(project, document):
        if not isinstance(block := step.script.block, CodeBlock):
            continue
        for word in step.launch.arguments:
            if match := _ARGUMENT.fullmatch(word.value):
                yield PathMention(part_of(word, match.start(1)).text, block, is_argument=True)


def _may_be_ours(project: Project, mention: PathMention, written: str, places: list[str]) -> bool:
    """Whether it looks enough like a path of the repository to read the history for, unlike a model's `org/name`."""
    if mention.has_suffix or mention.text.text.endswith("/"):
        return True
    below_top = len(written) - written.index("/")
    return any(project.kind(place[:-below_top]) == "folder" for place in places)


def _judge(
    project: Project, document: Document, mention: PathMention, written: str, places: list[str]
) -> Iterator[Outcome]:
    location = mention.text.location()
    elsewhere = paths_ending(project, written)
    if elsewhere and "/" not in written:
        yield Verified.at(location)
        return
    if reason := other_reading(project, document, mention):
        yield Unverified(location, reason)
        return
    gone = next(filter(None, (departure(project, place) for place in places)), None)
    has_moved = gone is not None and gone.now is not None
    if not (has_moved and "/" in written) and is_named_by_code(project, written):
        yield Unverified(location, "the code reads or writes a file of this name")
        return
    if elsewhere and not (gone and has_moved and _held_until(project, document, mention.text, gone)):
        yield Verified.at(location)
        return
    path = gone.path if gone else next((place for place in places if project.kind(posixpath.dirname(place))), places[0])
    evident = next(filter(None, (_evidently_wrong(project, mention, written, place) for place in places)), None)
    problem = _departed(project, document, mention, written, gone) if gone else None
    if problem and evident:
        witnesses = (*problem.grounds.witnesses, *evident.problem.grounds.witnesses)
        problem = problem._replace(grounds=problem.grounds._replace(witnesses=witnesses))
    elif evident:
        path, problem = evident
    is_confirmed = problem is not None and bool(problem.grounds.witnesses)
    if not is_confirmed and not elsewhere and (neighbour := real_neighbour(project, document, mention, path)):
        grounds = _guess(path).witnessed("source", f"the page names `{neighbour}` too, which is there")
        problem = Problem(location, f"`{path}` doesn't exist", written, grounds=grounds)
    reason = why_absent(project, document.page.site, path)
    if problem and not reason:
        yield problem._replace(grounds=problem.grounds.doubted("context", why_only_a_label(project, document, mention)))
    elif "/" in written:
        yield Unverified(
            location, reason or why_departures_are_unknown(project) or "it may be no path of this repository"
        )


def _left_in_a_command(
    project: Project, document: Document, mention: PathMention, written: str, places: list[str]
) -> Iterator[Problem]:
    """The problem of a command's argument that is gone. It may be any file, so git must show that it was ours."""
    gone = next(filter(None, (departure(project, place) for place in places)), None)
    if gone is None or not _held_until(project, document, mention.text, gone):
        return
    if other_reading(project, document, mention) or why_absent(project, document.page.site, gone.path):
        return
    if problem := _departed(project, document, mention, written, gone):
        yield problem


def _guess(path: str) -> Grounds:
    missing = Namespace(open_to=None).lacks(path, f"`{path}` doesn't exist", path=path)
    return missing.grounds().doubted("referent", "a path in prose may be the reader's, another project's or made up")


def _held_until(project: Project, document: Document, text: Fragment, gone: Departure) -> bool:
    """Whether the page named the path while it was there, and has been left behind since.

    Whoever has reworded the line since a removal, or has added the new path to it, knew what they wrote.
    """
    before = page_text_at(project, gone.last_revision, document.path) or ""
    if text.text.removeprefix("./").rstrip("/") not in before:
        return False
    line = text.source.line_text(text.line)
    if _words(line) in _words(before):
        return True
    return gone.now is not None and gone.now not in line.replace(text.text, "")


def _words(text: str) -> str:
    return " ".join(_WORD.findall(text))


def _in_package(project: Project, written: str, path: str) -> bool:
    """Whether the path, as written, passes through one of the project's packages by name."""
    start = len(path) - len(written)
    return any(path.startswith(f"{each.path}/") and len(each.path) > start for each in packages(project))


def _departed(
    project: Project, document: Document, mention: PathMention, written: str, gone: Departure
) -> Problem | None:
    """The problem of a path that git shows to have gone. None where its name is too common to mean that file."""
    is_common = COMMON_NAME.fullmatch(posixpath.basename(written))
    fewest_folders = 2 if is_common else 1
    is_telling = written.count("/") >= fewest_folders or _in_package(project, written, gone.path)
    # Many a reader has a `setup.py` or a `tests/conftest.py`, whatever became of the project's own.
    is_beside = is_within(gone.path, posixpath.dirname(document.path)) and document.page.site is None
    if is_common and not is_beside and "/" not in written:
        return None
    has_held = _held_until(project, document, mention.text, gone)
    if not is_telling and not has_held:
        return None
    # A block that is headed by a removed file's name still serves as an example.
    is_left_behind = has_held and (gone.now is not None or mention.block is None or mention.is_argument)
    story = f"the page named it before it went {gone.when}" if is_left_behind else None
    grounds = _guess(gone.path).witnessed("history", story)
    location = mention.text.location()
    if gone.now is None:
        return Problem(location, f"`{gone.path}` is gone: it was removed {gone.when}", written, grounds=grounds)
    meant = _spelled(mention, gone.path, gone.now)
    fit = fit_of(project, gone, mention.text)
    if fit.lacks:
        return Problem(location, story_of(gone, fit), written, grounds=grounds)
    if not gone.is_sure:
        return Problem(
            location, gone.story, written, did_you_mean(meant), fix=Fix.unsafe(location, meant), grounds=grounds
        )
    related = (Related(Location.of_line(gone.now), "it is here now"),) if project.kind(gone.now) == "file" else ()
    # A line that has both paths tells of the move.
    names_both = meant in mention.text.source.line_text(location.line).replace(mention.text.text, "")
    fix = None if names_both else (Fix.safe if fit.is_sure and has_held else Fix.unsafe)(location, meant)
    return Problem(location, gone.story, written, f"write `{meant}`", related, fix, grounds=grounds)


def _evidently_wrong(project: Project, mention: PathMention, written: str, path: str) -> _WrongPath | None:
    """The problem of one reading of the path, where today's files alone show it wrong: by a slip or a namesake."""
    folder, name = posixpath.split(path)
    if "/" not in written or not name.endswith(SOURCE_SUFFIXES):
        return None
    is_in_package = _in_package(project, written, path)
    top = path[: len(path) - len(written) + written.index("/")]
    if not is_in_package and (written.startswith("../") or project.kind(top) != "folder"):
        return None
    namesakes = [each for each in paths_ending(project, name) if is_within(each, top)]
    is_distinct = is_in_package or not COMMON_NAME.fullmatch(name)
    stem, suffix = posixpath.splitext(name)
    siblings = (each for each in project.listing(folder) if each.endswith(suffix))
    misspelt = (f"{folder}/{each}" for each in siblings if is_typo(stem, each.removesuffix(suffix)))
    package = f"{folder}/{stem}" if project.kind(f"{folder}/{stem}/__init__.py") else None
    slip = in_another_case(project, path) or next(misspelt, None)
    namesake = namesakes[0] if len(namesakes) == 1 and is_distinct else None
    meant = package or slip or namesake
    if not meant and not is_in_package:
        return None
    grounds = _guess(path).witnessed("slip", slip and f"it is one slip from `{slip}`")
    if namesake and not mention.block:  # A block's caption or comment often names the reader's file.
        grounds = grounds.witnessed("source", f"only `{namesake}` has that name")
    location = mention.text.location()
    weighed = meant_path(project, path, meant)
    suggestion = weighed and weighed.spelled(lambda each: _spelled(mention, path, each))
    fix = Fix.suggested(location, suggestion)
    problem = Problem(location, f"`{path}` doesn't exist", written, did_you_mean(suggestion), fix=fix, grounds=grounds)
    return _WrongPath(path, problem)


def _spelled(mention: PathMention, old: str, new: str) -> str:
    written = mention.text.text
    meant = respelled(written.rstrip("/"), old, new)
    if not meant or (meant.startswith("../") and not written.startswith("../")):
        meant = new  # a way round through `..` is harder to read than the path from the root
    return f"{meant}/" if written.endswith("/") else meant
