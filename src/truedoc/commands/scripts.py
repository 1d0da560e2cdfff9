"""Whether a path in a command is the repository's to have, and what it may have been meant to be."""

from __future__ import annotations

import posixpath
import re
from itertools import takewhile

from truedoc.commands.audience import is_about_repository, is_in_readers_project, is_readme
from truedoc.commands.neighbours import implied_folder, may_start_from, runs_own_script, why_folder_is_meant
from truedoc.commands.other_checkouts import why_in_another_checkout
from truedoc.commands.places import (
    READERS_OWN,
    absent_path,
    is_other_repository,
    leads_through_clone,
    locate,
    starting_place,
)
from truedoc.commands.steps import Step, steps
from truedoc.discovery.file_names import first_missing, namesakes, with_slip_mended
from truedoc.document.blocks import CodeBlock, Heading, Paragraph
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Lookup, Missing, Unknown
from truedoc.findings.grounds import Grounds
from truedoc.history.moves import Departure, departure
from truedoc.history.pages import page_text_at
from truedoc.queries.project import Project
from truedoc.syntax.shell.model import Word
from truedoc.syntax.values import repository_path
from truedoc.text.paths import is_within
from truedoc.text.regex import regex

# A guide's reader has folders of these names too.
_COMMON_FOLDERS = frozenset({"src", "app", "lib", "bin", "test", "tests", "docs", "config", "configs", "data"})
_URL = regex(r"https?://\S+")
_FILE_TEST = regex(r"(?:\[|test) +(?:! +)?-[defrsx] +([^\n\]]{1,200})")
_WINDOWS_SEPARATOR = regex(r"[\w.]\\[A-Za-z\d]")
_LONGEST_PARAGRAPH = 4000
_LONGEST_HEADER = 300
_MOST_STARTS = 20


def script_path(project: Project, document: Document, step: Step, word: Word, *, is_input: bool = False) -> Lookup[str]:
    """The repository's file or folder that a word of a command names.

    `Missing.candidates` holds the path that was meant, where only one is likely. `is_input` is for a file that a
    checkout is expected to bring, whatever its folder, as it does its requirements.
    """
    found = locate(project, step.place, word.value) if word.is_literal else Unknown("it is a placeholder")
    if found == READERS_OWN:
        found = (
            _beside_page(project, document, step, word.value)
            or _in_implied_folder(project, document, step, word.value)
            or _in_checkout(project, document, step, word.value, is_input=is_input)
            or found
        )
    if not isinstance(found, Missing):
        return found
    return _absence(project, document, step, word, found, is_input=is_input)


def _absence(
    project: Project, document: Document, step: Step, word: Word, found: Missing, *, is_input: bool
) -> Missing | Unknown:
    """The miss for a path that the repository lacks, or else why the path need not be there."""
    if _WINDOWS_SEPARATOR.search(word.text.text):
        return Unknown("it is written for Windows")
    if is_shown_on_page(document, step, posixpath.basename(found.name)):
        return Unknown("the page supplies it")
    if _is_tested_for(step, posixpath.basename(found.name)):
        return Unknown("the script looks whether it is there")
    top, written = found.name.partition("/")[0], posixpath.normpath(word.value)
    # Each example has its own `requirements.txt`, and another's is of no use to this one.
    home = posixpath.dirname(document.path) if is_input and "/" not in written and is_readme(document) else ""
    named_alike = [path for path in namesakes(project, found.name) if is_within(path, home)]
    moved = [path for path in named_alike if path.partition("/")[0] == top]
    mended = with_slip_mended(project, found.name, keep_suffix=True)
    candidates = moved or ([mended] if mended else named_alike)
    starts = [path.removesuffix(f"/{written}") for path in named_alike if path.endswith(f"/{written}")]
    if any(may_start_from(project, document, step, each) for each in starts[:_MOST_STARTS]):
        return Unknown("the page may mean another folder to start from")
    is_guide = not is_about_repository(project, document) and not runs_own_script(project, step, word)
    if is_guide and top in _COMMON_FOLDERS:
        return READERS_OWN
    if not candidates and points_elsewhere(project, document, step, is_guide=is_guide):
        return READERS_OWN
    if not candidates and is_in_readers_project(project, document, step):
        return READERS_OWN
    open_to = _what_may_supply(project, document, step, found.name)
    return absent_path(found.name, tuple(candidates if len(candidates) == 1 else ()), open_to=open_to)


def path_grounds(project: Project, document: Document, step: Step, word: Word, missing: Missing) -> Grounds:
    """The doubts and witnesses for a miss of `script_path`.

    The path is surely the repository's only where the page has led the reader here.
    """
    grounds = Grounds(is_lookup=True, lack=missing.lack).doubted("namespace", missing.open_to)
    grounds = grounds.doubted("context", why_in_another_checkout(project, document, step))
    if not step.place.is_certain and not leads_through_clone(project, step.place, word.value):
        grounds = grounds.doubted("referent", "the page doesn't say that the reader is in this repository")
        grounds = grounds.witnessed("source", _why_path_is_ours(project, document, missing))
        if not grounds.witnesses and posixpath.dirname(missing.name):
            grounds = grounds.witnessed("source", why_folder_is_meant(project, document, step, missing.name))
    if not grounds.doubts:
        return grounds
    mended = with_slip_mended(project, missing.name, keep_suffix=True)
    gone = departure(project, missing.name)
    grounds = grounds.witnessed("slip", mended and f"it is one slip from `{mended}`")
    return grounds.witnessed("history", gone.story if gone else None)


def _why_path_is_ours(project: Project, document: Document, missing: Missing) -> str | None:
    """What ties a missing path to this repository, apart from where the reader stands."""
    folder = posixpath.dirname(first_missing(project, missing.name))
    if "/" in folder:
        return f"it leads through `{folder}`"
    if not folder or folder in _COMMON_FOLDERS:
        return None
    if missing.candidates:
        return f"the repository has `{missing.candidates[0]}`"
    return f"the page is read in a checkout, which has `{folder}`" if is_about_repository(project, document) else None


def _what_may_supply(project: Project, document: Document, step: Step, path: str) -> str | None:
    """What on the page may bring a missing path into being: `shop new demo` may make `demo/run.py`."""
    gap = posixpath.basename(first_missing(project, path))
    earlier = takewhile(lambda each: each.command is not step.command, steps(project, document))
    # A command that is given a script runs it, as `torchrun train.py` does.
    may_be_made = not gap.endswith((".py", ".sh")) and document.text.text.count(gap) > 1
    for other in earlier if may_be_made else ():
        names = (re.split(r"[/=]", word.value.rstrip("/"))[-1] for word in other.launch.arguments)
        is_the_same_use = _opening(other) == _opening(step)
        if gap in names and other.launch.word.value not in ("cd", "pushd") and not is_the_same_use:
            return f"an earlier command may make `{gap}`"
    name = posixpath.basename(path)
    texts = (block.text for block in document.blocks if isinstance(block, (Paragraph, Heading)))
    for text in texts if "." in name else ():
        holds_command = text.start <= step.script.code.start < text.end
        if _URL.sub("", text.text[:_LONGEST_PARAGRAPH]).count(name) > (1 if holds_command else 0):
            return f"the text names `{name}` too, and may have the reader supply it"
    return None


def _opening(step: Step) -> list[str]:
    """The program and the first argument of a command."""
    return [word.value for word in (step.launch.word, *step.launch.arguments[:1])]


def _beside_page(project: Project, document: Document, step: Step, path: str) -> Missing | None:
    """The miss for a script that a README names without a folder, if it is one slip from a script beside it."""
    folder, name = posixpath.dirname(document.path), posixpath.normpath(path)
    if "/" in name or not name.endswith((".py", ".sh")) or not is_readme(document) or step.place.may_have_more:
        return None
    missing = posixpath.join(folder, name)
    is_slip = with_slip_mended(project, missing, keep_suffix=True)
    return absent_path(missing) if is_slip else None


def _is_tested_for(step: Step, name: str) -> bool:
    """Whether the shell code asks if a file of this name exists, as `[ -f env.sh ] && source env.sh` does."""
    return any(name in tested for tested in _FILE_TEST.findall(step.script.code.text))


def _in_implied_folder(project: Project, document: Document, step: Step, path: str) -> Lookup[str] | None:
    """Locates a path from the folder that the other commands of its section show the reader to be in."""
    folder = implied_folder(project, document, step) if is_about_repository(project, document) else None
    found = locate(project, step.place._replace(folders=(folder,)), path) if folder else None
    return None if isinstance(found, Unknown) else found


def _in_checkout(project: Project, document: Document, step: Step, path: str, *, is_input: bool) -> Missing | None:
    """The miss for a path whose first part is missing too, on a page whose reader has a checkout."""
    place = step.place
    if not is_about_repository(project, document) or place.may_have_more or place.has_other_checkout:
        return None
    has_moved = place.folders != starting_place(document).folders
    folder = place.folders[0] if has_moved or is_readme(document) else ""
    missing = repository_path(folder, path)
    if missing and (is_input or ("/" in posixpath.normpath(path) and left_behind(project, document, path, missing))):
        return absent_path(missing)
    return None


def left_behind(project: Project, document: Document, written: str, path: str) -> Departure | None:
    """What became of a path, if the page named it while it was there."""
    gone = departure(project, path)
    return gone if gone and written in (page_text_at(project, gone.last_revision, document.path) or "") else None


def points_elsewhere(project: Project, document: Document, step: Step, *, is_guide: bool) -> bool:
    """Whether a link to another repository comes before the command: in a guide, anywhere; otherwise in its section.

    The repository of the program itself doesn't count: that link only says where to get it.
    """
    position = step.script.code.start
    section = None if is_guide else outline(project, document).section_at(position)
    start = section.heading.text.start if section else 0
    links = [link for link in document.links if start <= link.target.start < position and not link.is_image]
    targets = (link.target.text for link in links)
    urls = (url for url in targets if f"/{step.launch.program}/" not in url.partition("#")[0] + "/")
    return not step.place.is_certain and any(is_other_repository(project, url) for url in urls)


def is_shown_on_page(document: Document, step: Step, name: str) -> bool:
    """Whether the page shows the file under its name, or links to a file of that name."""
    if document.text.text.count(name) < 2:
        return False
    escaped = re.escape(name)
    header = re.compile(rf"#\s*(?:\w+:?\s+){{0,2}}\S*{escaped}\W*$")
    is_announced = False
    for block in document.blocks:
        if isinstance(block, CodeBlock):
            titles = [block.options.get(key, "") for key in ("title", "caption", "filename")]
            firsts = block.code.text[:_LONGEST_HEADER].lstrip().split("\n")[:2]
            is_content = is_announced and name not in block.code.text and block.code.text.strip().count("\n") > 0
            is_content |= is_announced and name.endswith(".py") and block.language.startswith("py")
            if is_content or any(name in title for title in titles) or any(map(header.match, firsts)):
                return True
            is_announced = False
        elif isinstance(block, (Paragraph, Heading)):
            text = _URL.sub("", block.text.text[:_LONGEST_PARAGRAPH]) if name in block.text.text else ""
            is_named = "." in name and name in text and not block.text.start <= step.script.code.start < block.text.end
            is_announced = is_named or (is_announced and isinstance(block, Paragraph))
    return step.launch.is_bare and any(link.target.text.endswith(f"/{name}") for link in document.links)
