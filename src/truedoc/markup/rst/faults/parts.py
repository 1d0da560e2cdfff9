"""Directives that fail for what they are given: too little, too much, or an option that they refuse."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from truedoc.document.blocks import Block, Directive, ListItem, Table
from truedoc.document.model import Fault
from truedoc.document.page import Site
from truedoc.markup.directives.meaning import Written
from truedoc.markup.directives.names import ADMONITIONS, AUTODOC, VERSION_NOTES, words
from truedoc.text import Fragment
from truedoc.text.plurals import counted
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo

_NEED_CONTENT = ADMONITIONS | words(
    "compound container epigraph highlights list-table parsed-literal pull-quote sidebar table topic"
)
_NEED_ARGUMENT = (AUTODOC | VERSION_NOTES) | words(
    "admonition currentmodule figure highlight image include literalinclude only raw rubric topic"
)
_TAKE_NO_CONTENT = words("contents currentmodule highlight image include literalinclude rubric")
_TAKE_ONE_WORD = words("code code-block highlight sourcecode")

_IMAGE = "align alt class height loading name scale target width"
_CODE = "caption class dedent emphasize-lines force lineno-start linenos name"
_TABLE = "align class header-rows name stub-columns width widths"
_EXCERPT = "encoding end-before start-after tab-width"
_OPTIONS = {
    "code-block": words(_CODE),
    "contents": words("backlinks class depth local"),
    "csv-table": words(f"{_TABLE} delim encoding escape file header keepspace quote url"),
    "figure": words(f"{_IMAGE} figclass figname figwidth"),
    "image": words(_IMAGE),
    "include": words(f"{_EXCERPT} class code end-line literal name number-lines parser start-line"),
    "list-table": words(_TABLE),
    "literalinclude": words(
        f"{_CODE} {_EXCERPT} append diff end-at language lineno-match lines prepend pyobject start-at"
    ),
    "sourcecode": words(_CODE),
    "toctree": words("caption class glob hidden includehidden maxdepth name numbered reversed titlesonly"),
}
"""The options of the directives that refuse all others."""

_VALUES = (
    (words("force glob hidden includehidden lineno-match linenos literal local reversed titlesonly"), "", "no value"),
    (words("depth header-rows lineno-start maxdepth stub-columns tab-width"), r"[-+]?\d+", "a whole number"),
    (words("scale"), r"\d+ ?%?", "a percentage"),
    (words("height width"), r"[\d.]+ *(?:[a-zA-Z]{1,4}|%)?", "a length, such as `200px`"),
    (words("align"), "(?i:left|center|right|top|middle|bottom)", "`left`, `center` or `right`"),
)
_FORMS = {option: (regex(pattern), wanted) for options, pattern, wanted in _VALUES for option in options}


def part_fault(written: Written, opening: Fragment) -> Fault | None:
    """The first thing for which docutils or Sphinx refuses a directive. `opening` is its `.. name::`."""
    name, argument, body = written.name, written.argument, written.body
    if name in _NEED_ARGUMENT and not argument:
        return _fault(opening, f"`{name}` needs an argument", "put it after the `::`")
    if name in _NEED_CONTENT and not body:
        return _fault(opening, f"this `{name}` holds nothing", "indent its content under it, after a blank line")
    if name in _TAKE_NO_CONTENT and body:
        first = next(iter(body.lines())).strip()
        return _fault(first, f"`{name}` takes no content, but this is indented under it", "unindent it")
    if name in _TAKE_ONE_WORD and argument and len(argument.text.split()) > 1 and "{" not in argument.text:
        return _fault(argument, f"`{name}` takes one word, the language", "put code after a blank line")
    return None


def option_fault(directive: str, options: list[tuple[Fragment, Fragment]], site: Site | None) -> Fault | None:
    """The first of a directive's options, each a name and a value, that it refuses."""
    known = _OPTIONS.get(directive)
    if known is None:
        return None
    seen = set()
    for written, value in options:
        name = written.text.lower()
        if name not in known:
            return _unknown_option(directive, written, known, site)
        if name in seen:
            return _fault(written, f"the option `{name}` is given twice", "remove one")
        seen.add(name)
        if name in _FORMS and "{" not in value.text and not _FORMS[name][0].fullmatch(value.text):
            return _fault(value or written, f"the option `{name}` takes {_FORMS[name][1]}", None)
    return None


def _unknown_option(directive: str, written: Fragment, known: frozenset[str], site: Site | None) -> Fault:
    message = f"`{directive}` has no option `{written.text}`, so the directive is left out"
    name = _letters(written.text)
    for each in sorted(known):
        if name == _letters(each) or is_typo(name, _letters(each)):
            return Fault("malformed-directive", written, message, f"did you mean `{each}`?", each)
    is_plain = (
        site and not site.is_dynamic("extensions") and all(each.startswith("sphinx.") for each in site.extensions)
    )
    doubt = None if is_plain else "an extension, or whatever renders the page, may add the option"
    return Fault("malformed-directive", written, message, marker=written.text, doubt=doubt)


def _letters(option: str) -> str:
    """An option's name without what people vary: `Max_depths` gives `maxdepth`."""
    return option.lower().replace("-", "").replace("_", "").removesuffix("s")


def list_table_fault(directive: Block, held: list[Block], widths: Fragment | None) -> Fault | None:
    """What keeps the blocks in a `list-table` from being rows of equally many cells."""
    table = held[0] if held and isinstance(held[0], Table) else None
    for block in held:
        is_outside_cells = directive in (block.parent, block.parent and block.parent.parent)
        if is_outside_cells and block is not table and not isinstance(block, ListItem):
            first = next(iter(block.text.lines()))
            return _fault(first, "this stands in no cell of the table", "start a row with `* -` and a cell with `-`")
    rows = [row for row in (table.header, *table.rows) if row] if table else []
    columns = len(rows[0]) if rows else 0
    for row in rows:
        if len(row) != columns:
            cause = f"this row has {counted(len(row), 'cell')} and the first has {columns}"
            first = next(iter(row[0].lines()), row[0])
            return _fault(first, cause, "give every row the same cells; a lone `-` is an empty one")
    stated = widths.text.replace(",", " ").split() if widths else []
    if widths and rows and all(map(str.isdigit, stated)) and len(stated) != columns:
        return _fault(widths, f"these are {len(stated)} widths for {counted(columns, 'column')}", None)
    return None


def dangling_classes(blocks: Sequence[Block]) -> Iterator[Fault]:
    """An `rst-class` that ends a page. Without a body it styles the next block, and there is none."""
    last = blocks[-1] if blocks else None
    if isinstance(last, Directive) and last.name in ("cssclass", "rst-class") and not last.body:
        message = f"no block follows this `{last.name}` for it to style, which docutils takes for an error"
        opening = next(iter(last.text.lines()))
        yield Fault("malformed-directive", opening, message, "remove it", is_minor=True, needs_whole_page=True)


def _fault(token: Fragment, cause: str, advice: str | None) -> Fault:
    return Fault("malformed-directive", token, f"{cause}, so the directive is left out", advice)
