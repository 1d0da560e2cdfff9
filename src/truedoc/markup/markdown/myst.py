"""Splits MyST's directives into their parts. What they mean is the same as in reST."""

from __future__ import annotations

import re

from truedoc.document.blocks import Block, Directive
from truedoc.document.claims import Link
from truedoc.generators.catalogue import generator_of
from truedoc.markup.directives.meaning import Written, add_directive
from truedoc.markup.directives.names import is_code, is_known, takes_argument
from truedoc.markup.markdown.flavour import Flavour
from truedoc.markup.markdown.reading import Reading
from truedoc.markup.markdown.region import Region
from truedoc.syntax.values import mapping, strings
from truedoc.text import Fragment
from truedoc.text.regex import regex

DIRECTIVE_NAME = regex(r"\s*\{([A-Za-z][\w:.+-]*)\}")
"""What follows the backticks or colons that open a directive."""

_WITH_INLINE_OPTIONS = regex(r"\s*\{\s*([A-Za-z][\w:.+-]*+)(?:\s[^{}]*+)?\}")
_OPTIONS = regex(r"---+\n(?:.*\n)*?---+(?:\n|\Z)|(?:[ \t]*:[\w-]+:(?: .*)?(?:\n|\Z)(?:: .*\n)*)*")
_OPTION = regex(r"(?m)^(?:[ \t]*:)?([\w-]+):(.*)")
_FIRST_WORD = regex(r"\s*(\S+)")
_BLANK_LINES = regex(r"(?:[ \t]*\n)*")


def lacks_extension(reading: Reading, name: str) -> bool:
    """Whether the site's MyST extensions are known, and neither they nor the page's own have this one."""
    site = reading.flavour.page.site
    if site is None or not site.config.endswith("conf.py") or site.is_dynamic("myst_enable_extensions"):
        return False
    enabled = site.settings.get("myst_enable_extensions")
    on_page = strings(mapping(reading.builder.front_matter, "myst").get("enable_extensions"))
    return isinstance(enabled, list) and name not in enabled and name not in on_page


def _is_loose(flavour: Flavour) -> bool:
    """Whether a directive may have options in its braces, as in `{note #label}`, and needs no space after them."""
    return bool(flavour.setting("has_loose_directives"))


def directive_at(flavour: Flavour, text: str) -> re.Match[str] | None:
    """The braces that make a block a directive, with its name as the first group."""
    return (_WITH_INLINE_OPTIONS if _is_loose(flavour) else DIRECTIVE_NAME).match(text)


def named_fence(flavour: Flavour, text: str) -> re.Match[str] | None:
    """A fence's language as the first group, where the site takes it for the name of a directive."""
    names = strings(flavour.setting("myst_fence_as_directive"))
    word = _FIRST_WORD.match(text) if names else None
    return word if word and word[1] in names else None


def read_directive(
    reading: Reading, text: Fragment, label: Fragment, argument: Fragment, body: Region, parent: Block | None
) -> None:
    """Adds a directive, given its name as `label` and the rest of its first line as `argument`."""
    name = label.text.lower()
    if argument.text[:1].strip() and not _is_loose(reading.flavour):
        message = f"no space follows `{{{name}}}`, so MyST doesn't see a directive"
        mended = f" {argument.text}"
        # After `{note}:` or `{r},`, the mark would become the start of the text.
        replacement = None if argument.text[0] in ":,;=}" else mended
        help = f"write `{{{name}}}{mended}`"
        reading.fault("malformed-directive", argument, message, help, replacement, is_safe=is_known(name))
    if name == "eval-rst":
        from truedoc.markup.rst import reader as rst

        directive = reading.builder.add(Directive(text, parent, name, body=body.text or None))
        rst.scan(reading.builder, body.text, directive, reading.state)
        return
    options, body = _split_options(body)
    argument = argument.strip()
    if argument and not takes_argument(name):
        line_break = argument[len(argument) :].replaced("\n")
        body = Region(Fragment.join([argument, line_break]), argument.text + "\n").joined(body)
        argument = argument[:0]
    content = body.text if body.mask.strip() else None
    if content and not is_code(name):
        content = body.dedented().text
    block = add_directive(
        reading.state,
        Written(text, parent, name, argument or None, options, content),
        lambda holder: reading.read(body.dedented(), holder),
        lambda title, holder: reading.read_title(Region(title, title.text), holder),
    )
    if site := reading.flavour.page.site:
        targets = filter(None, map(options.get, generator_of(site).link_attributes.get(name, ())))
        reading.builder.links += [Link(target, block) for target in targets]


def _split_options(body: Region) -> tuple[dict[str, Fragment], Region]:
    head = _OPTIONS.match(body.mask)
    length = head.end() if head else 0
    options = {}
    for match in _OPTION.finditer(body.mask, 0, length):
        value = body.text.group(match, 2).strip()
        is_quoted = len(value) > 1 and value.text[0] in "\"'" and value.text[-1] == value.text[0]
        options[match[1]] = value[1:-1] if is_quoted else value
    blank = _BLANK_LINES.match(body.mask, length)
    return options, body[blank.end() if blank else length :]
