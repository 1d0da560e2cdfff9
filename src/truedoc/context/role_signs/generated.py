"""What shows that a tool writes a file or a region of it, so that a fix there would be lost."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from truedoc.config.patterns import matches
from truedoc.context.lexicon.roles import (
    GENERATED_FILE,
    GENERATED_FOOTER,
    GENERATED_KEY,
    GENERATED_NOTICE,
    GENERATED_REGION,
    REGION_END,
    REGION_START,
)
from truedoc.context.model import Sign
from truedoc.context.role_signs.marks import is_marked_handwritten
from truedoc.document.blocks import Paragraph
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text import Fragment
from truedoc.text.regex import regex

_BOT_MARKER = regex(r"\s*(?:[A-Z][A-Z_-]*:START\b|START_SECTION:|\[\[\[cog\b)")
"""The markers of all-contributors and its like, of the actions that fill a README, and of cog."""
_COMMENT_LINE = regex(r"(?m)^[ \t]*+#(.*)")
_WORD = regex(r"[a-z0-9]+")

_MANIFEST = ".openapi-generator/FILES"
"""Where OpenAPI Generator lists the files that it wrote, from the folder above."""

_OPENING = 2000
"""How many characters at the top of a file may hold its header. A licence often comes first."""
_LONGEST_MARKER = 200


def generated_signs(project: Project, document: Document, offset: int) -> Iterator[Sign]:
    """The signs that a tool writes the file, or the region of it that holds this offset.

    A `!pattern` of the setting silences only the signs of the whole file: people may still leave a region to a tool.
    """
    if stated := stated_generated_sign(project, document.path):
        yield stated
    if not is_marked_handwritten(project, document.path):
        yield from _signs_of_the_file(project, document)
    regions = _regions_of_page(project, document)
    if document.page.kind in {"module", "script"}:
        regions += _regions_of_code(project, document.path)
    if any(offset in region for region in regions):
        yield Sign("generated", "a tool writes what stands between the comments around it")


def stated_generated_sign(project: Project, path: str) -> Sign | None:
    """The sign that the `generated` setting names a file, which need not be a page."""
    return Sign("generated", "the `generated` setting names it") if matches(project.config.generated, path) else None


def _signs_of_the_file(project: Project, document: Document) -> Iterator[Sign]:
    if _has_header(project, document):
        yield Sign("generated", "the file's header says that a tool writes it")
    if document.page.kind == "text" and _has_footer(document):
        yield Sign("generated", "the page's last line says that a tool writes it")
    if document.page.kind == "text" and (manifest := _manifest_with(project, document.path)):
        yield Sign("generated", f"`{manifest}` lists it among the files that a tool writes")
    if any(value and GENERATED_KEY.fullmatch(str(key)) for key, value in (document.front_matter or {}).items()):
        yield Sign("generated", "its front matter shows that a tool writes the page")


@query
def _has_header(project: Project, document: Document) -> bool:
    """Whether the comments before a file's content, or a page's first paragraph, say that it is generated."""
    lines = document.text.source.text[:_OPENING].splitlines()
    if document.page.kind in {"module", "script"}:
        return _says_generated(takewhile(lambda line: not line.strip() or line.startswith("#"), lines))
    front_matter = takewhile(lambda line: line != "---", lines[1:]) if document.front_matter is not None else ()
    if _says_generated(line for line in front_matter if line.startswith("#")):
        return True
    first = next((block for block in document.blocks if isinstance(block, Paragraph)), None)
    content = min((block.text.start for block in (first, *document.headings[1:2]) if block), default=_OPENING)
    if first and first.text.start == content and GENERATED_NOTICE.search(first.text.text, 0, _OPENING):
        return True
    opening = [comment.text for comment in document.comments if comment.start < content]
    return _says_generated(opening) and not any(map(REGION_START.search, opening))


def _has_footer(document: Document) -> bool:
    last_line = document.text.text[-_OPENING:].rstrip().rpartition("\n")[2]
    ends_in_prose = bool(document.blocks) and isinstance(document.blocks[-1], Paragraph)
    return ends_in_prose and GENERATED_FOOTER.match(last_line) is not None


@query
def _manifest_with(project: Project, path: str) -> str | None:
    """The generator's list of its own files that has this one."""
    folder = path
    while folder := folder.rpartition("/")[0]:
        manifest = f"{folder}/{_MANIFEST}"
        if path.removeprefix(f"{folder}/") in _listed_in(project, manifest):
            return manifest
    return _MANIFEST if path in _listed_in(project, _MANIFEST) else None


@query
def _listed_in(project: Project, manifest: str) -> frozenset[str]:
    source = project.source(manifest) if project.kind(manifest) == "file" else None
    return frozenset(source.text.splitlines() if source else ())


def _says_generated(comments: Iterable[str]) -> bool:
    return any(GENERATED_FILE.search(comment, 0, _OPENING) for comment in comments)


@query
def _regions_of_page(project: Project, document: Document) -> tuple[range, ...]:
    return _regions(document.comments)


@query
def _regions_of_code(project: Project, path: str) -> tuple[range, ...]:
    source = project.source(path)
    if source is None:
        return ()
    comments = [Fragment.of(source, *match.span(1)) for match in _COMMENT_LINE.finditer(source.text)]
    # Ordinary comments start and stop things too, so in code a marker has its word in capitals.
    return _regions([each for each in comments if not (word := REGION_START.search(each.text)) or word[0].isupper()])


def _regions(comments: Sequence[Fragment]) -> tuple[range, ...]:
    """The offsets from each comment that opens a tool's region to the one that closes it.

    A bare pair such as `start intro` and `end intro` marks what another page includes, and people write that.
    """
    regions = []
    opened: Fragment | None = None
    for comment, following in pairwise((*comments, None)):
        if comment is None:
            continue
        if opened and _closes(comment.text, opened.text):
            regions.append(range(opened.start, comment.end))
            opened = None
        elif _opens(comment, following):
            opened = comment
    return tuple(regions)


def _opens(comment: Fragment, following: Fragment | None) -> bool:
    if _BOT_MARKER.match(comment.text):
        return True
    if not REGION_START.search(comment.text, 0, _LONGEST_MARKER):
        return False
    is_adjacent = following and comment.source.text.count("\n", comment.end, following.start) <= 1
    notes = [comment, following] if following and is_adjacent else [comment]
    return any(GENERATED_REGION.search(each.text) for each in notes)


def _closes(comment: str, opening: str) -> bool:
    """Whether a comment says "end", either alone or with a word of the opening comment."""
    if len(comment) > _LONGEST_MARKER or not REGION_END.search(comment):
        return False
    label = set(_WORD.findall(REGION_END.sub("", comment).lower()))
    return not label or not label.isdisjoint(_WORD.findall(opening[:_LONGEST_MARKER].lower()))
