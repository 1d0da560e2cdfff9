"""Finds the blocks that pyromark would misread or doesn't know, by how their first line starts."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from truedoc.markup.markdown import containers, fenced, imported_files, jsx, leaves, mkdocs, shortcodes
from truedoc.markup.markdown.marks import NOTHING, STATEMENT
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import LINE_PREFIX, Carved, Region
from truedoc.text.regex import regex

Carver = Callable[[Reading, Region, re.Match[str]], Carved | int | None]
"""Gives the block that starts at the match, or an offset up to which nothing is carved, or None for no block."""

_JSX = ("mdx", "doc-builder")
_CODE = NOTHING + r"*+(?:`{3,}+(?=[^`\n]*+$)|~{3,}+)"

# How a line starts, what carves the block, and in which dialects (none for all).
_SYNTAXES: tuple[tuple[str, Carver, tuple[str, ...]], ...] = (
    (_CODE, fenced.carve_fence, ()),
    (r"<!--|<(?:pre|script|style|textarea)\b", leaves.skip_raw_html, ()),
    (r"!!!|\?\?\?|===[+!]{0,2} *[^\s=]", mkdocs.carve_indented, ()),
    (r":{3,}+(?= *[^\s:])", containers.carve_colons, ()),
    (r"/{3,}+(?= *\w)", containers.carve_slashes, ("mkdocs",)),
    (r";*-+8<-+", mkdocs.carve_snippet, ()),
    (r"#{1,6}+(?=[^\s#])", mkdocs.carve_tight_heading, ("mkdocs",)),
    (r"\*\[[^\]\n]+\] ?:", leaves.carve_unseen, ("mkdocs", "jekyll")),
    (r"\$\$", leaves.carve_mathematics, ()),
    (r"\\begin\{|\\\[[ \t]*$", leaves.carve_latex, ()),
    (r"\.\. [\w:-]+::(?= |$)", leaves.note_rst_directive, ()),
    (rf"[{STATEMENT}{NOTHING}]++[ \t]*$", leaves.carve_template, ("jekyll", "mkdocs", "quarto")),
    (STATEMENT, shortcodes.carve_shortcode, ("hugo",)),
    (r"\{%-? *highlight\b", fenced.carve_highlight, ("jekyll",)),
    (r"\{:[^\n]*\}[ \t]*$", leaves.carve_attributes, ("jekyll",)),
    (r"\{[#.][^\n{}]*\}[ \t]*$", leaves.carve_attributes, ("myst", "hugo", "vitepress")),
    (r"<<<(?!<)", imported_files.carve_snippet, ("vitepress",)),
    (r"\([^\n()]+\)=[ \t]*$", leaves.carve_target, ("myst",)),
    (r"%|\+\+\+", leaves.carve_line_comment, ("myst",)),
    (r"\[\[autodoc\]\]", leaves.carve_autodoc, ("doc-builder",)),
    (r"\{/\*", jsx.carve_comment, ("mdx",)),
    (r"(?:import|export) ", jsx.carve_module_code, ("mdx",)),
    (r"<(?:[A-Z]|hfoption|frameworkcontent|pt>|tf>|jax>|literalinclude>|include>)", jsx.carve_element, _JSX),
)
_DOCTEST = r"(?P<doctest>[ \t]*+>>>(?: |$))"
# Only MDX's `import` and `export` start with a letter, and nothing starts with a table's pipe.
_MAY_START = regex(r"\n(?! *+(?:[-*] )?(?!import |export )[A-Za-z|\n])")


@cache
def _starts(dialect: str, is_docstring: bool) -> re.Pattern[str]:
    leads = [f"(?P<s{index}>{lead})" for index, (lead, _, only) in enumerate(_SYNTAXES) if not only or dialect in only]
    return re.compile(rf"(?m)^(?:{_DOCTEST + '|' if is_docstring else ''}{LINE_PREFIX}(?:{'|'.join(leads)}))")


def _search(starts: re.Pattern[str], mask: str, position: int) -> re.Match[str] | None:
    """The same as `starts.search`, but faster: that would try every character, and every syntax on every line."""
    if match := starts.match(mask, position):
        return match
    for line in _MAY_START.finditer(mask, position):
        if match := starts.match(mask, line.end()):
            return match
    return None


def carve(reading: Reading, region: Region) -> list[Carved]:
    """The blocks of a region that pyromark must not see, in order."""
    starts = _starts(reading.flavour.dialect, reading.flavour.is_docstring)
    carved: list[Carved] = []
    position = 0
    while match := _search(starts, region.mask, position):
        name = match.lastgroup or ""
        carver = leaves.carve_doctest if name == "doctest" else _SYNTAXES[int(name[1:])][1]
        found = carver(reading, region, match)
        if isinstance(found, Carved):
            carved.append(found)
            found = found.end
        position = max(found or 0, match.end())
    return carved
