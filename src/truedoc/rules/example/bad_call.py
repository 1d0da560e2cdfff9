"""An example's call doesn't fit the signature that it meets.

It passes an unknown keyword, too few or too many arguments, one argument twice, or a value outside a `Literal`, so the
reader gets a `TypeError` or worse, silence. Inherited constructors, dataclasses, attrs and pydantic classes, overloads,
`**kwargs` that are handed to a known callee, and what the page itself defines all count. So does an entry of
`os.environ` that isn't a string. A misspelled keyword that a pydantic model or a catch-all drops is a warning.

Wrong:

    -- shop/__init__.py --
    def price(sku, count=1): ...
    -- README.md --
    ```python
    from shop import price

    price("tea", amount=2)
    ```

Right:

    -- README.md --
    ```python
    from shop import price

    price("tea", count=2)
    ```

It stays silent where a decorator, a metaclass or a subclass may change the signature, on arguments that `...`, `*` or
`**` may stand for, on arguments left out in inline code, under `except TypeError` and `pytest.raises`, and where the
page shows the call as a mistake, a proposal or the old way. A value outside a `Literal` passes where the code tests
for it, or folds its letter case.
"""

import ast
import re
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Unknown
from truedoc.examples.intent import is_a_sketch, is_deliberate
from truedoc.examples.page import example_uses
from truedoc.examples.uses import Argument, CallUse
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.python.binding import Bound, Mismatch, Slot
from truedoc.python.callables import signatures
from truedoc.python.classes import flavour
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.python.type_hints import literal_values
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.example._names import is_behind_stub, is_stand_in
from truedoc.text.plurals import counted, noun_for
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import did_you_mean, nearest, nearest_member
from truedoc.vocabulary.lookups import occurs
from truedoc.vocabulary.words import bare_code

RULE = Rule(
    "error",
    "code",
    needs=("code_blocks", "inline_code", "includes"),
    skips_history=True,
    yields_to=("signature-mismatch",),
)
_MOST_KEYWORDS_LISTED = 6
_MOST_VALUES_LISTED = 8
_SHORTEST_SWALLOWED = 8
"""A shorter keyword comes near a parameter by chance too easily."""


def check(document: Document, project: Project) -> Iterator[Outcome]:
    uses = example_uses(project, document)
    for call in uses.calls:
        if isinstance(call.answer, Unknown):
            yield Unverified(call.location, call.answer.reason)
            continue
        bound = call.answer.value
        problems = [*_mismatches(call, bound), *_swallowed(project, call, bound), *_bad_values(project, call, bound)]
        if not problems:
            yield (
                Unverified(call.location, call.doubt or "its arguments may be stand-ins")
                if bound.mismatches
                else VERIFIED
            )
        elif not call.arguments and is_a_sketch(project, document, call.setting):
            yield Unverified(call.location, "the page leaves its arguments to the reader")
        elif any(
            each.kind == "unknown-keyword" and is_behind_stub(project, bound.signature.location, each.name)
            for each in bound.mismatches
        ):
            yield Unverified(call.location, "the stub lacks a keyword that the compiled source has")
        elif is_deliberate(project, document, call.setting, call.text, *_raised_by(project, call, bound)):
            yield Unverified(call.location, "the page shows it as a mistake, or as the old way")
        else:
            # Whatever is passed to a callee that takes nothing, the mistake is one: it is the wrong callee.
            takes_nothing = all(each.name in ("self", "cls") for each in bound.signature.slots)
            yield from problems[:1] if takes_nothing else problems
    for text, value, setting in uses.environment:
        if isinstance(value, (str, bytes)) or value is ...:
            yield VERIFIED
        elif not is_deliberate(project, document, setting, text, "TypeError"):
            message, quoted = f"`os.environ` takes only strings, not `{text.text}`", f'"{text.text}"'
            fix = None if value is None else Fix.unsafe(text.location(), quoted)
            yield Problem(text.location(), message, f"os.environ={text.text}", fix and f"write `{quoted}`", fix=fix)


def _raised_by(project: Project, call: CallUse, bound: Bound) -> tuple[str, ...]:
    is_model = isinstance(call.callee, PyClass) and flavour(project, call.callee) == "pydantic"
    is_about_values = is_model or bound.signature.drops_unknown or not bound.mismatches
    return ("TypeError", "ValidationError", *(["ValueError"] if is_about_values else []))


def _mismatches(call: CallUse, bound: Bound) -> Iterator[Problem]:
    signature = bound.signature
    name, related = signature.name, (Related(signature.location, "defined here"),)
    places = {each.key: each.location for each in call.arguments}
    missing = [each.name for each in bound.mismatches if each.kind == "missing"]
    for mismatch in bound.mismatches:
        if mismatch.kind == "unknown-keyword":
            if problem := _unknown_keyword(call, bound, mismatch, missing):
                yield problem
        elif call.doubt or mismatch.kind == "missing":
            continue
        elif mismatch.kind == "too-many":
            given, most = sum(isinstance(key, int) for key in places), mismatch.position
            takes = f"at most {counted(most, 'positional argument')}" if most else "no positional arguments"
            by_name = [each.name for each in signature.slots if each.kind == "keyword-only"]
            advice = f"pass `{by_name[0]}` by keyword" if len(by_name) == 1 else None
            yield Problem(places[most], f"`{name}()` takes {takes}, but is given {given}", f"{name}#", advice, related)
        else:
            fault = "by position and by keyword" if mismatch.kind == "given-twice" else "by keyword, not by position"
            message = f"`{name}()` is given `{mismatch.name}` {fault}"
            yield Problem(places[mismatch.name], message, f"{name}({mismatch.name})", related=related)
    # Any other mismatch, or a repeated keyword, is the likely cause of a missing argument.
    is_explained = len(missing) < len(bound.mismatches) or len(places) < len(call.arguments)
    if missing and not is_explained and not call.doubt and not _is_a_mention(call):
        listed = ", ".join(f"`{each}`" for each in missing)
        callee = call.callee
        is_on_class = isinstance(callee, PyFunction) and callee.owner and signature.slots[0].name == "self"
        advice = f"`{call.name}` is a method: call it on an instance, not on the class" if is_on_class else None
        message = f"`{name}()` is missing the {noun_for(len(missing), 'argument')} {listed}"
        yield Problem(call.location, message, f"{name}({','.join(missing)})", advice, related)


def _is_a_mention(call: CallUse) -> bool:
    """Whether a comment stands in for the arguments."""
    line = call.setting.snippet.text_of(call.setting.statement)
    written = line.source.text[call.text.end : line.end]
    return any(each.lstrip(' \t("').startswith("#") for each in written.split("\n")[:50]) and not call.arguments


def _unknown_keyword(call: CallUse, bound: Bound, mismatch: Mismatch, missing: list[str]) -> Problem | None:
    signature, keyword = bound.signature, mismatch.name
    taken = {slot.name for slot in bound.slots.values()}
    near = nearest_member(keyword, tuple(each for each in signature.keywords if each not in taken))
    is_slip = near is not None and is_typo(keyword, near)
    if is_stand_in(keyword) or ((call.doubt or (signature.drops_unknown and call.callee is None)) and not is_slip):
        return None
    location = next(each.location for each in call.arguments if each.key == keyword)
    free = [each for each in signature.keywords if each not in taken and not each.startswith("_")]
    near = near or next((each[0] for each in (missing, free) if len(each) == 1), None)
    listed = f"it takes {', '.join(f'`{each}`' for each in free)}" if 0 < len(free) <= _MOST_KEYWORDS_LISTED else None
    message = f"`{signature.name}()` has no parameter `{keyword}`"
    return Problem(
        location,
        f"{message}, and drops it silently" if signature.drops_unknown else message,
        subject=f"{signature.name}({keyword})",
        help=did_you_mean(near) or listed,
        related=(Related(signature.location, "defined here"),),
        fix=Fix.unsafe(location, near) if near else None,
        severity="warning" if signature.drops_unknown else None,
    )


def _swallowed(project: Project, call: CallUse, bound: Bound) -> Iterator[Problem]:
    """The problems of misspelled keywords that fall into `**kwargs`, where nothing in the project knows them."""
    signature = bound.signature
    if not signature.takes("var-keyword") or call.callee is None or signature.location.path.startswith("<"):
        return
    free = set(signature.keywords) - {slot.name for slot in bound.slots.values()}
    for key, location, _ in call.arguments:
        if isinstance(key, str) and key not in bound.slots and len(key) >= _SHORTEST_SWALLOWED:
            near = next((each for each in sorted(free) if is_typo(key, each)), None)
            if near and not occurs(project, key):
                yield Problem(
                    location,
                    f"`{signature.name}()` has no parameter `{key}`, so it falls into its catch-all",
                    subject=f"{signature.name}({key})",
                    help=did_you_mean(near),
                    related=(Related(signature.location, "defined here"),),
                    fix=Fix.unsafe(location, near),
                    severity="warning",
                )


def _bad_values(project: Project, call: CallUse, bound: Bound) -> Iterator[Problem]:
    for argument in call.arguments:
        if not call.doubt and (allowed := _allowed_instead(project, call, bound, argument)):
            slot, text = bound.slots[argument.key], call.setting.snippet.text_of(argument.value)
            written = text.text.strip("\"'")
            near = nearest(written, [each for each in allowed if isinstance(each, str)])
            listed = ", ".join(f"`{each!r}`" for each in allowed[:_MOST_VALUES_LISTED])
            if len(allowed) > _MOST_VALUES_LISTED:
                listed += ", …"
            yield Problem(
                text.location(),
                f"`{slot.name}` of `{bound.signature.name}()` can't be `{text.text}`",
                f"{bound.signature.name}({slot.name}={written})",
                did_you_mean(near) or f"it is one of {listed}",
                (Related(slot.location, "declared here"),),
                Fix.unsafe(text[1:-1].location(), near) if near and len(written) + 2 == len(text) else None,
            )


def _allowed_instead(project: Project, call: CallUse, bound: Bound, argument: Argument) -> list[object]:
    """The values of the parameter's `Literal`, where the argument is none of them."""
    slot, node = bound.slots.get(argument.key), argument.value
    if not slot or not call.callee or not isinstance(node, ast.Constant) or node.value in (None, ...):
        return []
    if repr(node.value) == slot.default or (isinstance(node.value, str) and _is_blank(node.value)):
        return []
    found = signatures(project, call.callee)
    overloads = () if isinstance(found, Unknown) else found.value
    allowed: list[object] = []
    for each in [one for signature in overloads for one in signature.slots if one.name == slot.name]:
        values = literal_values(project, each.module, each.annotation) if each.module and each.annotation else None
        if values is None or node.value in values:
            return []
        allowed += [value for value in values if value not in allowed]
    return [] if allowed and _is_handled(project, slot, node.value, allowed) else allowed


def _is_handled(project: Project, slot: Slot, value: object, allowed: list[object]) -> bool:
    """Whether the code takes more than its annotation admits."""
    if not isinstance(value, str):
        return False
    code, name = bare_code(project, slot.location.path), re.escape(slot.name)
    is_other_case = value.lower() in [each.lower() for each in allowed if isinstance(each, str)]
    if is_other_case and re.search(rf"{name}\)?(?:\.strip\(\))?\.(?:lower|upper|casefold)\(", code):
        return True
    test = rf"""\b{name} (?:== |in [(\[{{][^\n)\]}}]{{0,200}})["']{re.escape(value)}["'][^\n]*\n(?!\s*raise)"""
    return bool(re.search(test, code))


def _is_blank(value: str) -> bool:
    return is_stand_in(value) or any(mark in value for mark in ("...", "<", "{", "|"))
