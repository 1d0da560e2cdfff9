"""Reads YAML from the parser's events, so that aliases are never followed and tags never run."""

from __future__ import annotations

import re
from typing import Any

from truedoc.syntax.data.tree import MAX_DEPTH, TOO_DEEP, Entry, Mapping, Node, Parsed, Scalar, Sequence, Unstated, walk
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.settings_files import yaml_loader
from truedoc.syntax.shell.words import ANGLE_PLACEHOLDER
from truedoc.text import Fragment
from truedoc.text.regex import regex

_MASK = "\ue000"
_HOLE = regex(
    rf"\$?\{{\{{[^\n]{{0,300}}?\}}\}}|\$\{{[^{{}}\n]{{1,200}}\}}|(?<!<){ANGLE_PLACEHOLDER}|\{{%.{{0,300}}?%\}}"
)
_UNPRINTABLE = regex("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_TEMPLATE_LINE = regex(r"(?m)^[ \t]*+(?:\{%.*%\}|\{\{.*\}\}|\{#.*#\}|--8<--.*)[ \t]*$")
_ELLIPSIS_LINE = regex(
    rf"(?m)^[ \t]*+(?:(?:\.\.++|…|⋮|\. \. \.|[\[(]\.\.\.[\])])[^:\n]*|{ANGLE_PLACEHOLDER}[ \t]*(?:#.*)?)$"
)
_BRANCH = regex(r"\{[{%]-? *(?:else|elif)")
_UNSTATED = regex(rf"{_MASK}|^(?:\.\.+|…)$|^\$\w+$")
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = regex(r"[-+]?(?:0|[1-9][\d_]{0,40})(?<!_)")
_FLOAT = regex(r"[-+]?(?:\d{1,40}\.\d{0,40}|\.\d{1,40}|\d{1,40}(?=[eE]))(?:[eE][-+]?\d{1,3})?")
_FIRST_INDENT = regex(r"(?m)^( *+)[^\s#]")
_TOKEN = regex(r"[^\s:]{1,60}|\S")


class _TooDeep(Exception):
    pass


def parse_yaml(code: Fragment) -> Parsed:
    import yaml

    text = _UNPRINTABLE.sub(_MASK, code.text)
    text, templates = _TEMPLATE_LINE.subn(_blank, text)
    elisions = [match.start() for match in _ELLIPSIS_LINE.finditer(text)]
    # At the margin, `...` may also be YAML's own end of a document: then what follows starts another.
    ended = re.sub(r"(?m)^\.\.\.(?=[ \t]*$)", "---", text)
    failure: yaml.MarkedYAMLError | None = None
    for attempt in dict.fromkeys([ended, text]):
        masked = _HOLE.sub(lambda hole: _MASK * len(hole[0]), _ELLIPSIS_LINE.sub(_blank, attempt))
        try:
            roots = _read(code, masked)
        except _TooDeep:
            return Parsed(doubt=TOO_DEEP)
        except yaml.MarkedYAMLError as error:
            if "nesting depth" in str(error.problem):
                return Parsed(doubt=TOO_DEEP)
            failure = error.with_traceback(None)
        else:
            # A `...` line's indentation is no sure guide to which mapping it abridges.
            for _, node in walk(roots if elisions or templates else ()):
                if isinstance(node, Mapping):
                    node.is_abridged = True
            return Parsed(tuple(roots))
    if templates and _BRANCH.search(code.text):
        return Parsed(doubt="it is a template with branches")
    assert failure is not None
    at = failure.problem_mark.index if failure.problem_mark else 0
    if _is_excerpt(masked, at, elisions):
        return Parsed(doubt="it is an excerpt whose indentation can't be followed")
    return Parsed(flaws=(_flaw(code, failure, at),))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _is_excerpt(text: str, at: int, elisions: list[int]) -> bool:
    """Whether the parser stumbled just after a `...`, or on a line to the left of the first."""
    line = text.rfind("\n", 0, at) + 1
    if any(not text[start:line].strip() for start in elisions[-50:] if start < line):
        return True
    first, failing = _FIRST_INDENT.search(text), _FIRST_INDENT.match(text, line)
    return bool(first and failing and len(failing[1]) < len(first[1]))


def _flaw(code: Fragment, error: Any, at: int) -> Flaw:
    problem, context = str(error.problem), str(error.context or "")
    help_text = None
    if error.context_mark and ("simple key" in context or "quoted scalar" in context or at >= len(code.text.rstrip())):
        at = error.context_mark.index
    if "quoted scalar" in context and "escape" not in problem:
        problem = "this quote is never closed"
    elif "simple key" in context:
        problem, help_text = "this line is neither `key: value` nor a list item", "a key needs a colon and a space"
    elif code.text.startswith("\t", at):
        problem = "YAML can't be indented with tabs"
    elif problem.startswith("mapping values are not allowed"):
        problem = "a key can't start here"
        help_text = "check the indentation, and the colon on the line above; quote a value that holds `: `"
    elif "block" in context and "did not find expected" in problem:
        problem, help_text = "this doesn't fit the mapping or list above it", "check its indentation and quotes"
    elif "cannot start any token" in problem:
        problem, help_text = f"a plain value can't start with `{code.text[at : at + 1]}`", "quote the value"
    else:
        problem = problem.replace("did not find expected", "expected").replace("'", "`")
    at = min(at, len(code.text.rstrip()) - 1)
    token = _TOKEN.match(code.text, at)
    return Flaw(code.group(token) if token else code[at : at + 1], problem, help_text)


def _read(code: Fragment, masked: str) -> list[Node]:
    import yaml

    top = Sequence(code)
    # Each open collection, with its start and, for a mapping, the key that awaits its value.
    stack: list[tuple[Mapping | Sequence, int, list[Node]]] = [(top, 0, [])]
    event: Any
    for event in yaml.parse(masked, yaml_loader()):
        start, end = event.start_mark.index, event.end_mark.index
        node: Node
        if isinstance(event, yaml.CollectionStartEvent):
            if len(stack) > MAX_DEPTH:
                raise _TooDeep
            stack.append((Mapping(code) if isinstance(event, yaml.MappingStartEvent) else Sequence(code), start, []))
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            node, start, _ = stack.pop()
            node.text = code[start:end]
            node = Unstated(node.text) if re.fullmatch(r"\{[\w .-]+\}", node.text.text[:200]) else node
        elif isinstance(event, yaml.ScalarEvent):
            node = _scalar(code[start:end], event)
        elif isinstance(event, yaml.AliasEvent):
            node = Unstated(code[start:end])
        else:
            continue
        _attach(stack[-1][0], stack[-1][2], node)
    return [root for root in top.items if root.text.text]


def _attach(parent: Mapping | Sequence, keys: list[Node], node: Node) -> None:
    if isinstance(parent, Sequence):
        parent.items.append(node)
    elif not keys:
        keys.append(node)
    elif isinstance(key := keys.pop(), Scalar) and key.text.text != "<<":
        text = key.text[1:-1] if key.text.text[:1] in ("'", '"') else key.text
        parent.entries.append(Entry(key.value if isinstance(key.value, str) else text.text, text, node))
    else:
        parent.is_abridged = True


def _scalar(text: Fragment, event: Any) -> Node:
    value: str = event.value
    if event.tag or _UNSTATED.search(value):
        return Unstated(text)
    if event.style:
        return Scalar(text, value)
    if value.lower() in _WORDS:
        return Scalar(text, _WORDS[value.lower()])
    if _INTEGER.fullmatch(value):
        return Scalar(text, int(value.replace("_", "")))
    return Scalar(text, float(value) if _FLOAT.fullmatch(value) else value)
