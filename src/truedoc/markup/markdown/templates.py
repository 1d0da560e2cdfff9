"""Liquid, Jinja, shortcodes and MDX comments, which a site expands before it reads the Markdown."""

from __future__ import annotations

import re
from typing import Any, Literal

from truedoc.document.claims import Include
from truedoc.markup.markdown import shortcodes
from truedoc.markup.markdown.flavour import Flavour
from truedoc.markup.markdown.marks import NOTHING, STATEMENT, VALUE
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import overwritten
from truedoc.text import Fragment
from truedoc.text.regex import regex

_BODY = r"(?:(?!\{[{%]).){0,2000}?"
_TAG = regex(rf"(?s)\{{\{{{_BODY}\}}\}}|\{{%[-+]?\s*+(?P<name>\w*+|#)(?P<rest>{_BODY})[-+]?%\}}|\{{#(?![\w-]+ ?[}}.])")
_SHORTCODE = regex(r"(?<!\{)\{\{<\s*+(?P<name>[\w-]++)(?P<rest>[^\n{}]{0,2000}?)>\}\}")
_ENDS = {name: regex(rf"\{{%[-+]?\s*end{name}\s*[-+]?%\}}") for name in ("raw", "comment")}
_ENDS["#"] = regex(r"#\}")
_FILE = regex(r"""\s*+(?:"([^"]+)"|'([^']+)'|((?:\{\{.*?\}\}|[^\s"'])+))""")
_OPTION = regex(r"""([\w-]+)=(?:"([^"]*)"|'([^']*)'|(\S+))""")
_LINE_REST = regex(r"[ \t]*(?:\n|\Z)")
_INCLUDE_FORMS: dict[str, Literal["macro", "liquid", "shortcode"]] = {
    "mkdocs": "macro",
    "jekyll": "liquid",
    "quarto": "shortcode",
}
_LONGEST_MARGIN = 80
_JINJA_PLUGINS = ("macros", "markdownextradata", "include-markdown", "jinja2")


def mask_templates(reading: Reading, text: Fragment) -> str:
    """Add the templates of a text, and return it with each of them overwritten."""
    flavour = reading.flavour
    if "{" not in text.text or flavour.is_docstring:
        return text.text
    settings = reading.builder.front_matter or {}
    if flavour.dialect == "quarto":
        patches = [_tag(reading, text, match) for match in _SHORTCODE.finditer(text.text)]
    elif flavour.dialect == "hugo":
        patches = [_shortcode(reading, text, match) for match in shortcodes.SHORTCODE.finditer(text.text)]
    elif _is_expanded(flavour, settings):
        patches = _tags(reading, text)
    else:
        return text.text
    return overwritten(text.text, patches)


def _is_expanded(flavour: Flavour, front_matter: dict[str, Any]) -> bool:
    """Whether Liquid or Jinja runs over the page."""
    if flavour.dialect == "jekyll":
        return front_matter.get("render_with_liquid") is not False
    is_enabled = flavour.dialect == "mkdocs" and flavour.has(*_JINJA_PLUGINS)
    return is_enabled and front_matter.get("render_macros") is not False


def _tags(reading: Reading, text: Fragment) -> list[tuple[int, str]]:
    """Adds the tags of Liquid or Jinja, and returns the patches that mask them. What `raw` holds stays as it is."""
    patches: list[tuple[int, str]] = []
    unclosed = {"#"} if reading.flavour.dialect == "jekyll" else set()
    position = 0
    while match := _TAG.search(text.text, position):
        position = match.end()
        name = "#" if match[0] == "{#" else match["name"]
        if name not in _ENDS:
            if name not in ("highlight", "endhighlight"):
                patches.append(_tag(reading, text, match))
            continue
        closing = None if name in unclosed else _ENDS[name].search(text.text, position)
        if closing is None:
            unclosed.add(name)
            continue
        position = closing.end()
        if name == "raw":
            reading.builder.templates += (text.group(match), text.group(closing))
            patches += [(tag.start(), NOTHING * len(tag[0])) for tag in (match, closing)]
        else:
            reading.builder.comments.append(text[match.end() : closing.start()].strip("-"))
            reading.builder.templates.append(text[match.start() : position])
            patches.append((match.start(), NOTHING * (position - match.start())))
    return patches


def _tag(reading: Reading, text: Fragment, match: re.Match[str]) -> tuple[int, str]:
    """Adds one tag, with the file that it includes if any, and returns its patch."""
    reading.builder.templates.append(text.group(match))
    if match["name"] in ("include", "include_relative", "include_cached"):
        _add_include(reading, text, match)
    return _patch(text, match)


def _shortcode(reading: Reading, text: Fragment, match: re.Match[str]) -> tuple[int, str]:
    reading.builder.templates.append(text.group(match))
    return _patch(text, match)


def _patch(text: Fragment, match: re.Match[str]) -> tuple[int, str]:
    """The offset of a tag, with the marks that overwrite it."""
    before = text.text[max(0, match.start() - _LONGEST_MARGIN) : match.start()].rpartition("\n")[2]
    stands_alone = not before.strip(" \t>") and _LINE_REST.match(text.text, match.end())
    return match.start(), (STATEMENT if stands_alone else VALUE) * len(match[0])


def _add_include(reading: Reading, text: Fragment, match: re.Match[str]) -> None:
    rest = text.group(match, "rest")
    options = {"tag": text.group(match, "name")}
    if rest.text.startswith("-markdown"):
        options["tag"] = text[match.start("name") : match.end("name") + len("-markdown")]
        rest = rest[len("-markdown") :]
    file = _FILE.match(rest.text)
    dialect = reading.flavour.dialect
    if file is None or (dialect == "mkdocs" and file[3]) or "ignore missing" in rest.text:
        return
    options |= {each[1]: rest.group(each, each.lastindex or 0) for each in _OPTION.finditer(rest.text, file.end())}
    target = rest.group(file, file.lastindex or 0)
    reading.builder.includes.append(Include(_INCLUDE_FORMS[dialect], target, None, options))
