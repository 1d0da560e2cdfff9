"""Compares the default that a parameter's description states with the one in the code."""

from __future__ import annotations

import ast
import builtins
import math
import re
from collections.abc import Iterator

from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.python.binding import Slot
from truedoc.python.names import global_symbol
from truedoc.python.symbols import Opaque, PyClass, PyFunction, PyVariable
from truedoc.queries.project import Project
from truedoc.references.parameters import Listed
from truedoc.syntax.python.trees import parse_expression
from truedoc.text import Fragment
from truedoc.text.regex import regex

_VALUE = r"""-?\d[\d_]*+(?:\.\d++)?(?:[eE][-+]?\d++)?|[Tt]rue|[Ff]alse|None|"[^"\n]{0,80}"|'[^'\n]{0,80}'"""
_BY_DEFAULT = regex(rf"(?:^|[,.;(]\s*)(?P<tick>`*+)(?P<value>{_VALUE})(?P=tick) by default(?=[.)]|$)")
_STATEMENT = regex(
    r"(?<![\w-])[Dd]efaults?(?:\s+value)?(?:\s+(?:to|is)\s+|\**\s*[:=]\**\s*|\s+)(?::\w+:)?(?P<tick>`*+)"
    rf"(?P<value>{_VALUE}|(?<=`)[a-z]++(?=`))(?P=tick)"
    r"(?=\s*(?:$|[)\]|]|[.;](?:\s|$|\))|,\s+(?:which|meaning|i\.e|in which|so)\b))"
)
_MENTION = regex(r"\bdefaults?\b", re.IGNORECASE)
_CONDITION = regex(
    r"\b(?:(?:if|when|unless|otherwise)\b[^.(]*|(?:for|in|on|with|whose|its|their|which)\b[^.(,]*(?:, it )?)$",
    re.IGNORECASE,
)
_UNIT = regex(r"(?i)\b(?:[kmg]i?b|(?:kilo|mega|giga)bytes|ms|milliseconds|minutes|hours|days|percent(?:age)?)\b|%")
_UNIT_RATIOS = (24, 60, 100, 1000, 1024, 3600, 86_400, 1000**2, 1024**2, 1000**3, 1024**3)
_NOT_LITERAL = object()


def default_verdicts(project: Project, owner: PyClass | PyFunction, listed: Listed, slot: Slot) -> Iterator[Outcome]:
    written = listed.default or _stated(listed)
    stated = _literal(written.text) if written else _NOT_LITERAL
    if written and stated is _NOT_LITERAL and _is_bare_string(project, owner, listed, written.text, slot):
        stated = written.text
    if written is None or stated is _NOT_LITERAL or slot.kind.startswith("var-"):
        return
    name, related = listed.name.text, (Related(slot.location, "defined here"),)
    subject = f"{owner.qualname} {name} default"
    if slot.is_required and any(each[:1] == "_" and not each.endswith("__") for each in owner.qualname.split(".")):
        yield Unverified(written.location(), "a private helper may give the default of its public caller")
        return
    if slot.is_required:
        message = f"`{name}` is said to default to `{written.text}`, but `{owner.qualname}` requires it"
        yield Problem(written.location(), message, subject, None, related, severity="warning")
        return
    actual = _actual(project, slot)
    if actual is _NOT_LITERAL:
        return
    if _agree(stated, actual):
        yield VERIFIED
    elif not _stands_for_unset(owner, name, actual, stated) and not _is_same_in_other_terms(listed, stated, actual):
        shown = slot.default if slot.default and _literal(slot.default) is not _NOT_LITERAL else repr(actual)
        message = f"`{name}` is said to default to `{written.text}`, but its default is `{shown}`"
        yield Problem(written.location(), message, subject, None, related, Fix.unsafe(written.location(), shown))


def _is_bare_string(project: Project, owner: PyClass | PyFunction, listed: Listed, word: str, slot: Slot) -> bool:
    """Whether a word in backticks is a string without its quotes, and not some other name in the code."""
    if listed.default or not isinstance(_actual(project, slot), str) or hasattr(builtins, word):
        return False
    others = [each.name for each in owner.facts.parameters] if isinstance(owner, PyFunction) else owner.facts.attributes
    return word not in others and isinstance(global_symbol(project, owner.module, word), Opaque)


def _stated(listed: Listed) -> Fragment | None:
    """The default, where the text speaks of one exactly once, and without a condition."""
    patterns = (_STATEMENT, _BY_DEFAULT)
    found = [(text, match) for text in listed.about for each in patterns for match in each.finditer(text.text[:4000])]
    if len(found) != 1:
        return None
    text, match = found[0]
    before = text.text[: match.start()]
    is_in_type = text is not listed.about[-1]
    if not is_in_type and sum(len(_MENTION.findall(each.text)) for each in listed.about) > 1:
        return None
    is_about_a_part = re.search(r"\n\s*(?:[-*+] |\w+(?: \(.*\))?: )", before)
    is_conditional = match[0][0] != "D" and not is_in_type and _CONDITION.search(before[-200:])
    return None if is_about_a_part or is_conditional else text.group(match, "value")


def _literal(text: str) -> object:
    match parse_expression({"true": "True", "false": "False"}.get(text, text)):
        case ast.Constant(value) if value is not Ellipsis:
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
    return _NOT_LITERAL


def _actual(project: Project, slot: Slot) -> object:
    text = slot.default
    if text and text.isupper() and text.isidentifier() and slot.module:
        constant = global_symbol(project, slot.module, text)
        text = constant.facts.value if isinstance(constant, PyVariable) and len(constant.assignments) == 1 else None
    return _literal(text) if text and text not in ("true", "false") else _NOT_LITERAL


def _agree(stated: object, actual: object) -> bool:
    if isinstance(stated, float) and isinstance(actual, float):
        return math.isclose(stated, actual)
    return stated == actual or str(stated).lower() == str(actual).lower()


def _is_same_in_other_terms(listed: Listed, stated: object, actual: object) -> bool:
    """The text gives a number by its name, as in `{0 or "rows"}`, or in another unit; or it spells a string loosely."""
    if isinstance(stated, str) and isinstance(actual, str):
        return _essence(stated) == _essence(actual)
    if type(actual) not in (int, float):
        return False
    if isinstance(stated, str):
        return stated.isidentifier()
    if (
        not (isinstance(stated, (int, float)) and isinstance(actual, (int, float)))
        or max(abs(stated), abs(actual)) > 1e18
    ):
        return False
    low, high = sorted((stated, actual))
    is_scaled = any(math.isclose(low * ratio, high) for ratio in _UNIT_RATIOS)
    return is_scaled and any(_UNIT.search(each.text) for each in listed.about)


def _essence(text: str) -> str:
    """Markup needs its backslashes doubled, once or twice, and a label is quoted without its padding or its dots."""
    text = re.sub(r"\\+", r"\\", text.encode("unicode_escape").decode())
    label = text.strip(" ").removesuffix("...").removesuffix(r"\u2026")
    return label if any(map(str.isalnum, label)) else text


def _stands_for_unset(owner: PyClass | PyFunction, name: str, actual: object, stated: object) -> bool:
    """The text gives the value that takes effect, where the code's own only means "not given"."""
    if actual is None or (stated is None and actual in ("", -1)):
        return True
    is_replaced = isinstance(owner, PyClass) or name in owner.facts.changes
    return is_replaced and not isinstance(actual, bool) and actual in ("", "auto", "default", -1)
