"""What shows that a tool made a page from docstrings, going by its shape alone."""

from __future__ import annotations

from truedoc.context.model import Sign
from truedoc.document.model import Document
from truedoc.queries.project import Project, query
from truedoc.text.regex import regex

_TOOLS_MARKUP = regex(
    r'(?m)^<a id="(?P<name>\w+\.[\w.]+)"></a>\n\n#+ (?:[\w\\.]+ Objects|(?:Module )?(?P=name))$'  # pydoc-markdown
    r"|^#+ <kbd>(?:module|class|function)</kbd> "  # lazydocs
    r"|^#+ \*(?:class|exception)\* [\w\\]+\.[\w\\.]+"  # sphinx-markdown-builder
    r"|^Module [\w.]+\n=+\n(?=(?:.*\n){0,40}?(?:Functions|Classes|Sub-modules)\n-+\n\s*+(?:\* |`.*\n: ))"  # pdoc3
    r"|^> Auto-generated documentation for \["  # handsdown
    r'|^#+ `\w+` <sup><a href="[^"\n]{1,300}"[^>\n]{0,80}><Icon '  # mdxify
    r"|\A# `[\w-]+`\n\n(?:.+\n\n){0,3}\*\*Usage\*\*:\n\n```console\n\$ [\w-]+ \[OPTIONS\]"  # Typer
)
_MODULE = regex(r"(?:Module )?[a-z_][a-z_\d]*(?:\.[a-z_][a-z_\d]*)*")
_SECOND_LEVEL = 2
_MEMBER = regex(r"(?:\w+\.)*(\w+)")
_SIGNATURE_START = regex(r"(?:@.*\n)*(?:async )?(?:def |class )?(\w+)\(")
_FEWEST_SIGNATURES = 3
_LONGEST_GAP = 20
"""How many characters may lie between a heading's text and the heading or code right below it."""


@query
def api_dump_sign(project: Project, document: Document) -> Sign | None:
    """People write API pages too, so signatures alone are no sign."""
    marks = (document.text[slice(*mark.span())] for mark in _TOOLS_MARKUP.finditer(document.text.text))
    if any(not document.is_in_code_block(mark.start) for mark in marks):
        return Sign("generated", "the page has the markup of a tool that makes a reference from the source")
    if _lists_modules_and_signatures(document):
        return Sign("generated", "the page lists modules and signatures as a tool does that copies docstrings")
    return None


def _lists_modules_and_signatures(document: Document) -> bool:
    """Whether it opens with a module's name, and has signatures right under bare names."""
    if not _opens_with_a_module(document):
        return False
    blocks = iter(document.code_blocks)
    block = next(blocks, None)
    signatures = 0
    for heading in document.headings:
        while block and block.code.start < heading.text.end:
            block = next(blocks, None)
        if block is None or block.code.start - heading.text.end > _LONGEST_GAP:
            continue
        member, signature = _MEMBER.fullmatch(heading.plain), _SIGNATURE_START.match(block.code.text)
        # Markdown reads the underscores of `__init__` as emphasis.
        if member and signature and member[1].strip("_") == signature[1].strip("_"):
            signatures += 1
    return signatures >= _FEWEST_SIGNATURES


def _opens_with_a_module(document: Document) -> bool:
    """Whether a module's section comes first, with no title above it and no introduction within it."""
    if len(document.headings) < _FEWEST_SIGNATURES:
        return False
    first, second = document.headings[:2]
    is_bare = second.text.start - first.text.end <= _LONGEST_GAP
    return first.level == _SECOND_LEVEL and is_bare and _MODULE.fullmatch(first.plain) is not None
