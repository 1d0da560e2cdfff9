"""A repository path that the text names is gone.

Files move, and the sentences that name them stay behind. This reads paths in inline code, in text, and in the comments
and captions of blocks. It tries each from the repository's root, from the page's folder and those above it, and from
the packages. Where git shows a move, the finding names the commit and today's path.

It is a warning. It rests on git's history having had the path, and for a short or common name also on the page having
named it back then. With no history, it rests on the path leading into one of the project's own packages, or into a
folder beside which the file stands under the same name or one a letter away.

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

It stays silent on files that the reader is told to create, that a command or the build produces, that git ignores or
that belong to another project, on placeholders, and on changelogs and sentences about the past.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.discovery.file_names import in_another_case, paths_ending
from truedoc.document.model import Document
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.history.commits import text_at
from truedoc.history.moves import Departure, departure, history_gap
from truedoc.packaging.packages import packages
from truedoc.queries.project import Project
from truedoc.references.path_mentions import PathMention, path_mentions
from truedoc.rules.base import Rule
from truedoc.rules.link._path_excuses import excuse, is_named_by_code, may_illustrate
from truedoc.sites.own_urls import own_repositories
from truedoc.sites.tooling import why_absent
from truedoc.syntax.values import repository_path
from truedoc.text import Location
from truedoc.text.paths import is_within, respelled
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import did_you_mean

RULE = Rule(
    "warning", "code", needs=("has_names",), skips_history=True, yields_to=("link", "cli", "file-never-created")
)

_SOURCE_SUFFIXES = (".py", ".pyx", ".sh", ".md", ".rst", ".ipynb", ".c", ".cc", ".cpp", ".cu", ".h", ".go", ".rs")
_COMMON_NAME = regex(r"(?i)[^_-]*|(?:__\w+__|requirements.*|docker-compose.*|.*config.*|.*settings.*)\.\w+")


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for mention in path_mentions(document):
        written = mention.text.text.removeprefix("./").rstrip("/")
        places = _places(project, document, written)
        if any(map(project.kind, places)):
            yield VERIFIED
        elif places and (mention.has_suffix or "/" in written) and _may_be_ours(project, mention, written, places):
            yield from _judge(project, document, mention, written, places)


def _places(project: Project, document: Document, written: str) -> list[str]:
    """All that the path may stand for."""
    folders = [posixpath.dirname(document.path)]
    if not written.startswith("../"):
        while folders[-1]:
            folders.append(posixpath.dirname(folders[-1]))
        if "/" in written:
            homes = (each.path for each in packages(project))
            folders += [folder for home in homes for folder in (posixpath.dirname(home), home)]
    places = [repository_path(folder, written) for folder in folders]
    # A path may start with the name of the folder that the repository is cloned into.
    checkout, _, inner = written.partition("/")
    if "/" in inner and (project.kind(inner) or not project.kind(checkout)) and _is_own_name(project, checkout):
        places.append(inner)
    return list(dict.fromkeys(filter(None, places)))


def _is_own_name(project: Project, name: str) -> bool:
    names = [each.name for each in packages(project)] + [each.partition("/")[2] for each in own_repositories(project)]
    return name.lower() in names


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
        yield VERIFIED
        return
    if reason := excuse(project, document, mention):
        yield Unverified(location, reason)
        return
    if "/" not in written and is_named_by_code(project, written):
        yield Unverified(location, "the code reads or writes a file of this name")
        return
    gone = next(filter(None, (departure(project, place) for place in places)), None)
    if elsewhere and not (gone and gone.now and _was_named_then(project, document, written, gone)):
        yield VERIFIED
        return
    problem = _departed(project, document, mention, written, gone) if gone else None
    path = gone.path if gone else next((place for place in places if project.kind(posixpath.dirname(place))), places[0])
    for place in () if gone else places:
        if problem := _evidently_wrong(project, mention, written, place):
            path = place
            break
    reason = why_absent(project, document.page.site, path)
    if problem and not (gone and (gone.now or not mention.block)) and may_illustrate(project, document, mention):
        reason = "it may be an example"
    if problem and not reason:
        yield problem
    elif "/" in written:
        yield Unverified(location, reason or history_gap(project) or "it may be no path of this repository")


def _was_named_then(project: Project, document: Document, written: str, gone: Departure) -> bool:
    return written in (text_at(project, gone.last_revision, document.path) or "")


def _in_package(project: Project, written: str, path: str) -> bool:
    """Whether the path, as written, passes through one of the project's packages by name."""
    start = len(path) - len(written)
    return any(path.startswith(f"{each.path}/") and len(each.path) > start for each in packages(project))


def _departed(
    project: Project, document: Document, mention: PathMention, written: str, gone: Departure
) -> Problem | None:
    is_common = _COMMON_NAME.fullmatch(posixpath.basename(written))
    fewest_folders = 2 if is_common else 1
    is_telling = written.count("/") >= fewest_folders or _in_package(project, written, gone.path)
    if not is_telling:
        # Many a reader has a `setup.py` or a `tests/conftest.py`, whatever became of the project's own.
        is_beside = is_within(gone.path, posixpath.dirname(document.path)) and document.page.site is None
        if (is_common and not is_beside and "/" not in written) or not _was_named_then(
            project, document, written, gone
        ):
            return None
    location = mention.text.location()
    if gone.now is None:
        return Problem(location, f"`{gone.path}` is gone: it was removed {gone.when}", written)
    meant = _spelled(mention, gone.path, gone.now)
    related = (Related(Location.of_line(gone.now), "it is here now"),) if project.kind(gone.now) == "file" else ()
    return Problem(location, gone.story, written, f"write `{meant}`", related, Fix.safe(location, meant))


def _evidently_wrong(project: Project, mention: PathMention, written: str, path: str) -> Problem | None:
    folder, name = posixpath.split(path)
    if "/" not in written or not name.endswith(_SOURCE_SUFFIXES):
        return None
    is_in_package = _in_package(project, written, path)
    top = path[: len(path) - len(written) + written.index("/")]
    if not is_in_package and (written.startswith("../") or project.kind(top) != "folder"):
        return None
    namesakes = [each for each in paths_ending(project, name) if is_within(each, top)]
    is_distinct = is_in_package or not _COMMON_NAME.fullmatch(name)
    stem, suffix = posixpath.splitext(name)
    siblings = (each for each in project.listing(folder) if each.endswith(suffix))
    meant = (
        in_another_case(project, path)
        or (f"{folder}/{stem}" if project.kind(f"{folder}/{stem}/__init__.py") else None)
        or next((f"{folder}/{each}" for each in siblings if is_typo(stem, each.removesuffix(suffix))), None)
        or (namesakes[0] if len(namesakes) == 1 and is_distinct else None)
    )
    if not meant and not is_in_package:
        return None
    location = mention.text.location()
    meant = meant and _spelled(mention, path, meant)
    fix = Fix.unsafe(location, meant) if meant else None
    return Problem(location, f"`{path}` doesn't exist", written, did_you_mean(meant), fix=fix)


def _spelled(mention: PathMention, old: str, new: str) -> str:
    written = mention.text.text
    meant = respelled(written.rstrip("/"), old, new)
    if not meant or (meant.startswith("../") and not written.startswith("../")):
        meant = new  # a way round through `..` is harder to read than the path from the root
    return f"{meant}/" if written.endswith("/") else meant
