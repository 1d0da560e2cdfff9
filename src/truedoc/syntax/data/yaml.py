"""Reads the YAML of an example, with its placeholders, templates and elisions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from truedoc.syntax.data.tree import TOO_DEEP, Entry, Mapping, Node, Parsed, Scalar, Sequence, Unstated, walk
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.placeholders import ANGLE_PLACEHOLDER
from truedoc.text import Fragment
from truedoc.text.regex import regex

if TYPE_CHECKING:
    from truedoc.syntax.data.yaml_nodes import InvalidYaml

# Stands in for each character of a placeholder, so that the parser sees a plain word and no offset moves.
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
_TAG_OR_ALIAS = regex(r"\*|(?:&\S+\s+)?!")
_BRACED_PLACEHOLDER = regex(r"\{[\w .-]{1,198}\}")
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = regex(r"[-+]?(?:0|[1-9][\d_]{0,40})(?<!_)")
_FLOAT = regex(r"[-+]?(?:\d{1,40}\.\d{0,40}|\.\d{1,40}|\d{1,40}(?=[eE]))(?:[eE][-+]?\d{1,3})?")
_FIRST_INDENT = regex(r"(?m)^( *+)[^\s#]")
_EQUALS_FOR_COLON = regex(r"[\w.-]++ ?=")
_TOKEN = regex(r"[^\s:]{1,60}|\S")
_ELISIONS_SEARCHED = 50


def parse_yaml(code: Fragment) -> Parsed:
    from truedoc.syntax.data.yaml_nodes import InvalidYaml, parse_excerpt

    written = _UNPRINTABLE.sub(_MASK, code.text)
    text, templates = _TEMPLATE_LINE.subn(_blank, written)
    elisions = [match.start() for match in _ELLIPSIS_LINE.finditer(text)]
    # At the margin, `...` may also be YAML's own end of a document: then what follows starts another.
    ended = re.sub(r"(?m)^\.\.\.(?=[ \t]*$)", "---", text)
    # In a block scalar, a template's tag or a `...` is only text, and blanking it may upset the indentation.
    attempts = [_ELLIPSIS_LINE.sub(_blank, ended), _ELLIPSIS_LINE.sub(_blank, text), written]
    failures: list[tuple[InvalidYaml, str]] = []
    for attempt in dict.fromkeys(attempts):
        masked = _HOLE.sub(lambda hole: _MASK * len(hole[0]), attempt)
        try:
            documents = parse_excerpt(masked)
        except RecursionError:
            return Parsed(doubt=TOO_DEEP)
        except InvalidYaml as error:
            failures.append((error.with_traceback(None), masked))
        else:
            roots = [root for document in documents if (root := _tree(code, document)).text]
            # A `...` line's indentation is no sure guide to which mapping it abridges.
            for _, node in walk(roots if elisions or templates else ()):
                if isinstance(node, Mapping):
                    node.is_abridged = True
            return Parsed(tuple(roots))
    if templates and _BRANCH.search(code.text):
        return Parsed(doubt="it is a template with branches")
    failure, masked = max(failures, key=lambda each: each[0].offset or 0)
    at = failure.offset or 0
    if _is_excerpt(masked, at, elisions):
        return Parsed(doubt="it is an excerpt whose indentation can't be followed")
    return Parsed(flaws=(_flaw(code, failure, at),))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _is_excerpt(text: str, at: int, elisions: list[int]) -> bool:
    """Whether the parser failed just after a `...`, or on a line that is indented less than the first."""
    line = text.rfind("\n", 0, at) + 1
    if any(not text[start:line].strip() for start in elisions[-_ELISIONS_SEARCHED:] if start < line):
        return True
    first, failing = _FIRST_INDENT.search(text), _FIRST_INDENT.match(text, line)
    return bool(first and failing and len(failing[1]) < len(first[1]))


def _flaw(code: Fragment, error: InvalidYaml, at: int) -> Flaw:
    """The parser's complaint in a writer's words, at the token to mend."""
    problem, context = error.problem, error.context
    help_text = None
    is_left_open = "simple key" in context or "quoted scalar" in context or at >= len(code.text.rstrip())
    if is_left_open and error.context_offset is not None:
        at = error.context_offset
    if "quoted scalar" in context and "escape" not in problem:
        problem = "this quote is never closed"
    elif "simple key" in context or ("<document start>" in problem and _EQUALS_FOR_COLON.match(code.text, at)):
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


def _tree(code: Fragment, node: Any) -> Node:
    text = code[node.start_mark.index : node.end_mark.index]
    if node.id == "scalar":
        return _scalar(text, node)
    if node.id == "sequence":
        return Sequence(text, [_tree(code, item) for item in node.value])
    if _BRACED_PLACEHOLDER.fullmatch(text.text):
        return Unstated(text)
    mapping = Mapping(text)
    for key_node, value_node in node.value:
        key = _tree(code, key_node)
        if isinstance(key, Scalar) and key.text.text != "<<":
            written = key.text[1:-1] if key.text.text.startswith(("'", '"')) else key.text
            name = key.value if isinstance(key.value, str) else written.text
            mapping.entries.append(Entry(name, written, _tree(code, value_node)))
        else:
            mapping.is_abridged = True
    return mapping


def _scalar(text: Fragment, node: Any) -> Node:
    """The scalar's value, typed as YAML 1.2 does, in which `yes` and `off` are words."""
    value: str = node.value
    if _TAG_OR_ALIAS.match(text.text) or _UNSTATED.search(value):
        return Unstated(text)
    if node.style:
        return Scalar(text, value)
    if value.lower() in _WORDS:
        return Scalar(text, _WORDS[value.lower()])
    if _INTEGER.fullmatch(value):
        return Scalar(text, int(value.replace("_", "")))
    return Scalar(text, float(value) if _FLOAT.fullmatch(value) else value)
