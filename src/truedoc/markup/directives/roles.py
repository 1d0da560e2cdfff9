"""What a role claims."""

from __future__ import annotations

from truedoc.document.blocks import Block
from truedoc.document.claims import Code, Link, Reference
from truedoc.markup.directives.names import CODE_ROLES, TEXT_ROLES
from truedoc.markup.directives.state import DirectiveState
from truedoc.text import Fragment
from truedoc.text.regex import regex

_ESCAPE = regex(r"\\(?:[ \n]|(.))")
_LINE_BREAK = regex(r"\n[ \t]*")
_MARKED_AS_LINK = regex(r"~\.?\w++(?:\.\w++)++(?:\(\))?|~\.\w++|[^<>]+\s<~?\w*+(?:\.\w++)++>")
_TO_OBJECTS = frozenset({"any", "attr", "class", "data", "func", "meth", "mod", "obj"})


def split_title(content: Fragment) -> tuple[Fragment | None, Fragment]:
    """The title and target of `title <target>`. Anything else is all target."""
    text = content.text
    opening = text.rfind("<") if text.endswith(">") else -1
    if opening < 0 or text[opening - 1 : opening] == "\\":
        return None, content
    return content[:opening].strip() if opening else None, content[opening + 1 : -1].strip()


def as_one_line(text: Fragment) -> Fragment:
    """The text without backslash escapes, and with a space for each line break."""
    if "\\" in text.text:
        text = text.sub(_ESCAPE, lambda match: match[1] or "")
    return text.sub(_LINE_BREAK, " ") if "\n" in text.text else text


def add_default_role(state: DirectiveState, content: Fragment, block: Block | None) -> None:
    """Adds text in single backticks. People write code that way whatever role it has, unless they mark it as a link."""
    role, reference = state.default_role, None
    if role.removeprefix("std:") in ("ref", "doc"):
        add_role(state, role, content, block)
        return
    if role.removeprefix("py:") in _TO_OBJECTS:
        if _MARKED_AS_LINK.fullmatch(content.text):
            add_role(state, role, content, block)
            return
        reference = Reference("role", content, block, role, module=state.module, within=state.within)
    state.builder.inline_code.append(Code(content, block, as_reference=reference))


def add_role(state: DirectiveState, name: str, content: Fragment, block: Block | None) -> None:
    builder = state.builder
    name = name.lower()
    if name in CODE_ROLES:
        builder.inline_code.append(Code(content, block, name))
    elif name not in TEXT_ROLES:
        title, target = split_title(content)
        target = as_one_line(target)
        if name == "download":
            builder.links.append(Link(target, block, title, form="directive"))
        else:
            builder.references.append(
                Reference("role", target, block, role=name, label=title, module=state.module, within=state.within)
            )
