"""Whether a path in a command is the repository's to have, and what it may have been meant to be."""

from __future__ import annotations

import posixpath
import re

from truedoc.commands.places import READERS_OWN, is_other_repository, locate
from truedoc.commands.steps import Step, steps
from truedoc.discovery.file_names import namesakes, with_slip_mended
from truedoc.document.blocks import CodeBlock, Heading, Paragraph
from truedoc.document.model import Document
from truedoc.document.sections import outline
from truedoc.evidence.lookup import Lookup, Missing, Unknown
from truedoc.queries.project import Project, query
from truedoc.syntax.shell.model import Word
from truedoc.text.regex import regex

_FOR_CONTRIBUTORS = regex(r"(?i)contribut|develop|hacking|releas|maintain|internals|(?:^|/)dev(?:/|\.)")
# A guide's reader has folders of these names too.
_COMMON_FOLDERS = frozenset({"src", "app", "lib", "bin", "test", "tests", "docs", "config", "configs", "data"})
_CREATION = r"(?:\b(?:creat|sav|writ|past[ei]|named|called|download|generat|cop[yi]|put\b|add\b)|创建|保存|新建|编写)"
_URL = regex(r"https?://\S+")


@query
def is_about_repository(project: Project, document: Document) -> bool:
    """Whether the page is for people who have a checkout, rather than for users who have a project of their own."""
    if (document.page.site is None and document.owner is None) or _FOR_CONTRIBUTORS.search(document.path):
        return True
    return any(step.place.clones or step.place.is_certain for step in steps(project, document))


def script_path(project: Project, document: Document, step: Step, word: Word) -> Lookup[str]:
    """The repository's file or folder that a word of a command names.

    `Missing.candidates` holds the path that was meant, where only one is likely.
    """
    found = locate(project, step.place, word.value) if word.is_literal else Unknown("it is a placeholder")
    if found == READERS_OWN:
        found = _beside_page(project, document, step, word.value) or found
    if not isinstance(found, Missing):
        return found
    if _is_supplied(document, step, posixpath.basename(found.name)):
        return Unknown("the page supplies it")
    top = found.name.partition("/")[0]
    moved = [path for path in namesakes(project, found.name) if path.partition("/")[0] == top]
    mended = with_slip_mended(project, found.name, keep_suffix=True)
    candidates = moved or ([mended] if mended else list(namesakes(project, found.name)))
    if any(path.endswith("/" + posixpath.normpath(word.value)) for path in candidates) and not step.place.is_certain:
        return Unknown("the page may mean another folder to start from")
    is_guide = not is_about_repository(project, document)
    if (is_guide and top in _COMMON_FOLDERS) or (
        not candidates and _points_elsewhere(project, document, step, is_guide)
    ):
        return READERS_OWN
    return Missing(found.evidence, found.name, tuple(candidates if len(candidates) == 1 else ()))


def _beside_page(project: Project, document: Document, step: Step, path: str) -> Missing | None:
    """The miss for a bare name in a README that is a slip for a script beside it, which it names without a folder."""
    folder, name = posixpath.dirname(document.path), posixpath.normpath(path)
    is_readme = posixpath.basename(document.path).lower().startswith("readme")
    if "/" in name or not name.endswith((".py", ".sh")) or not is_readme or step.place.may_have_more:
        return None
    missing = posixpath.join(folder, name)
    is_slip = with_slip_mended(project, missing, keep_suffix=True)
    return Missing("the repository doesn't have it", missing) if is_slip else None


def _points_elsewhere(project: Project, document: Document, step: Step, is_guide: bool) -> bool:
    """Whether a link to another repository comes before the command: in a guide, anywhere; otherwise in its section."""
    position = step.script.code.start
    section = None if is_guide else outline(project, document).section_at(position)
    start = section.heading.text.start if section else 0
    links = [link for link in document.links if start <= link.target.start < position and not link.is_image]
    return not step.place.is_certain and any(is_other_repository(project, link.target.text) for link in links)


def _is_supplied(document: Document, step: Step, name: str) -> bool:
    """Whether the page shows the file under its name, or tells the reader to make or fetch it."""
    if document.text.text.count(name) < 2:
        return False
    escaped = re.escape(name)
    header = re.compile(rf"#\s*(?:\w+:?\s+){{0,2}}\S*{escaped}\W*$")
    told = re.compile(rf"(?i){_CREATION}(?:[^.\n]|\.\w|\n(?!\n)){{0,100}}?{escaped}(?!/?\w)")
    is_announced = False
    for block in document.blocks:
        if isinstance(block, CodeBlock):
            titles = [block.options.get(key, "") for key in ("title", "caption", "filename")]
            firsts = block.code.text[:300].lstrip().split("\n")[:2]
            is_content = is_announced and name not in block.code.text and block.code.text.strip().count("\n") > 0
            is_content |= is_announced and name.endswith(".py") and block.language.startswith("py")
            if is_content or any(name in title for title in titles) or any(map(header.match, firsts)):
                return True
            is_announced = False
        elif isinstance(block, (Paragraph, Heading)):
            text = _URL.sub("", block.text.text[:4000]) if name in block.text.text else ""
            is_named = "." in name and name in text and not block.text.start <= step.script.code.start < block.text.end
            if name in text and told.search(text):
                return True
            is_announced = is_named or (is_announced and isinstance(block, Paragraph))
    is_bare = "/" not in step.launch.word.value.removeprefix("./")
    return is_bare and any(link.target.text.endswith(f"/{name}") for link in document.links)
