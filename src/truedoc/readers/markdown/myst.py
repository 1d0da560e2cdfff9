"""MyST's directives and roles."""

from __future__ import annotations

import re

from truedoc.model.blocks import Block, CodeBlock, Directive
from truedoc.model.claims import Reference
from truedoc.readers.markdown.flavour import Flavour
from truedoc.readers.markdown.reading import Reading
from truedoc.readers.markdown.region import Region
from truedoc.text import Fragment

_OPTIONS = re.compile(r"---+\n(?:.*\n)*?---+(?:\n|\Z)|(?:[ \t]*:[\w-]+:(?: .*)?(?:\n|\Z))*")
_OPTION = re.compile(r"(?m)^[ \t]*:?([\w-]+):(.*)")
_TITLED = re.compile(r"(?s)(.*?)\s*<([^<>]+)>")


def lacks_extension(flavour: Flavour, name: str) -> bool:
    site = flavour.page.site
    if site is None or not site.config.endswith("conf.py") or "myst_enable_extensions" in site.dynamic:
        return False
    enabled = site.settings.get("myst_enable_extensions")
    return isinstance(enabled, list) and name not in enabled


def read_directive(
    reading: Reading, text: Fragment, name: Fragment, argument: Fragment, body: Region, parent: Block | None
) -> None:
    head = _OPTIONS.match(body.mask)
    length = head.end() if head else 0
    options = {match[1]: body.text.group(match, 2).strip() for match in _OPTION.finditer(body.mask, 0, length)}
    body, argument = body[length:], argument.strip()
    if name.text in ("code-block", "code", "code-cell"):
        reading.builder.add(CodeBlock(text, parent, body.text, argument.text.lower(), "directive", True, argument))
        return
    block = reading.builder.add(Directive(text, parent, name.text, argument or None, options, body.text or None))
    reading.read(body, block)


def read_role(reading: Reading, name: Fragment, content: Fragment, block: Block | None) -> None:
    titled = _TITLED.fullmatch(content.text)
    target, label = (content.group(titled, 2), content.group(titled, 1)) if titled else (content, None)
    reading.builder.references.append(Reference("role", target, block, name.text, label))
