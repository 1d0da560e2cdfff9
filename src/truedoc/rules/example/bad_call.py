"""An example's call doesn't fit the signature that it meets.

It passes an unknown keyword, too few or too many arguments, one argument twice, or a value outside a `Literal`, so the
reader gets a `TypeError` or worse, silence. Inherited constructors, dataclasses, attrs and pydantic classes, overloads,
`**kwargs` that are handed to a known callee, and what the page itself defines all count. So does an entry of
`os.environ` that isn't a string. A misspelled keyword that a pydantic model or a catch-all drops counts too.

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

It is proved where the callee comes from an import or from the same block, and its parameters are written out. A callee
from a nearby block, or a distinctive one without an import, is `likely`; any other needs a slip, or git's record of the
removal. A keyword in inline code, one that forwarded `**kwargs` don't seem to take, and a value outside a `Literal`
must be a slip or be nowhere in the source. In inline code it must also resemble a parameter.

These stay `possible`: a missing argument in a call that passes nothing, or only options, to a callee from outside its
block; a surplus argument in inline code; a call under `except TypeError` or `pytest.raises`; and one that the page
shows as output, a mistake or the old way. So does an example that the project's own tests run, unless the keyword is
provably unknown, and a keyword that another block of the page adds to the callee, or that a subclass takes
which `__new__` may pick.

It stays silent where a decorator, a metaclass or a subclass may change the signature, where `**kwargs` go to an unknown
callee, on arguments that `...`, `*` or `**` may stand for, and on arguments left out in inline code. A value outside a
`Literal` passes where the code tests for it, or folds its letter case.
"""

import ast
import re
from collections.abc import Iterator

from truedoc.context.stand_ins import has_stand_in
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Namespace, Unknown
from truedoc.examples.additions import why_keyword_is_added
from truedoc.examples.circumstances import in_setting
from truedoc.examples.completeness import why_shorthand
from truedoc.examples.guesses import Guess, weaker, with_guess
from truedoc.examples.page import example_uses
from truedoc.examples.uses import Argument, CallUse
from truedoc.findings import VERIFIED, Fix, Outcome, Problem, Related, Unverified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.binding import Bound, Mismatch, Slot
from truedoc.python.callables import signatures
from truedoc.python.classes import flavour
from truedoc.python.survey import subclasses
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.python.type_hints import literal_values
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.example._names import grounds_of_miss, held, is_behind_stub
from truedoc.text.plurals import counted, noun_for
from truedoc.text.spelling import is_typo
from truedoc.text.suggest import did_you_mean, nearest, nearest_member
from truedoc.vocabulary.lookups import occurs, occurs_in_core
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
        else:
            yield from _judge(project, document, call, call.answer.value)
    for text, value, setting in uses.environment:
        if isinstance(value, (str, bytes)) or value is ...:
            yield VERIFIED
            continue
        message, quoted = f"`os.environ` takes only strings, not `{text.text}`", f'"{text.text}"'
        fix = None if value is None else Fix.unsafe(text.location(), quoted)
        advice, grounds = fix and f"write `{quoted}`", in_setting(project, document, CERTAIN, setting, "TypeError")
        yield Problem(text.location(), message, f"os.environ={text.text}", advice, fix=fix, grounds=grounds)


def _judge(project: Project, document: Document, call: CallUse, bound: Bound) -> Iterator[Outcome]:
    unknown = [each.name for each in bound.mismatches if each.kind == "unknown-keyword"]
    if any(is_behind_stub(project, bound.signature.location, name) for name in unknown):
        yield Unverified(call.location, "the stub lacks a keyword that the compiled source has")
        return
    problems = [
        *_mismatches(project, document, call, bound),
        *_swallowed(project, call, bound),
        *_bad_values(project, call, bound),
    ]
    if not problems:
        reason = call.doubt or "its arguments may be stand-ins"
        yield Unverified(call.location, reason) if bound.mismatches else held(call.guess)
        return
    # Whatever is passed to a callee that takes nothing, the mistake is one: it is the wrong callee.
    takes_nothing = all(each.name in ("self", "cls") for each in bound.signature.slots)
    raised = _raised_by(project, call, bound)
    for problem in problems[:1] if takes_nothing else problems:
        yield problem._replace(grounds=in_setting(project, document, problem.grounds, call.setting, *raised))


def _guess_at(call: CallUse) -> Guess | None:
    in_a_sentence = Guess("a sentence may outline a signature, or speak of one that doesn't exist")
    return weaker(call.guess, in_a_sentence) if call.setting.is_inline else call.guess


def _raised_by(project: Project, call: CallUse, bound: Bound) -> tuple[str, ...]:
    is_model = isinstance(call.callee, PyClass) and flavour(project, call.callee) == "pydantic"
    is_about_values = is_model or bound.signature.drops_unknown or not bound.mismatches
    return ("TypeError", "ValidationError", *(["ValueError"] if is_about_values else []))


def _mismatches(project: Project, document: Document, call: CallUse, bound: Bound) -> Iterator[Problem]:
    missing = [each.name for each in bound.mismatches if each.kind == "missing"]
    for mismatch in bound.mismatches:
        if mismatch.kind == "unknown-keyword":
            problem = _unknown_keyword(project, call, bound, mismatch.name, missing)
            added = why_keyword_is_added(project, document, call.setting.snippet, call.name, mismatch.name)
            grounds = problem.grounds.doubted("context", added if call.callee else None)
            yield problem._replace(grounds=grounds.doubted("context", _why_for_subclass(project, call, mismatch.name)))
        elif mismatch.kind != "missing" and not call.doubt:
            yield _misplaced(call, bound, mismatch)
    # Any other mismatch, or a repeated keyword, is the likely cause of a missing argument.
    has_repeat = len({each.key for each in call.arguments}) < len(call.arguments)
    if missing and len(missing) == len(bound.mismatches) and not has_repeat and not call.doubt:
        yield _missing_arguments(document, call, bound, missing)


def _why_for_subclass(project: Project, call: CallUse, keyword: str) -> str | None:
    """Why a keyword may go to a subclass, which the class's `__new__` picks."""
    if not isinstance(call.callee, PyClass) or "__new__" not in call.callee.facts.members:
        return None
    for child in subclasses(project, call.callee) or ():
        found = signatures(project, child)
        if isinstance(found, Found) and any(keyword in each.keywords for each in found.value):
            return f"`__new__` may pick the subclass `{child.qualname}`, which takes `{keyword}`"
    return None


def _misplaced(call: CallUse, bound: Bound, mismatch: Mismatch) -> Problem:
    """The problem of a surplus argument, or of one that is passed in the wrong way."""
    signature = bound.signature
    name, related = signature.name, (Related(signature.location, "defined here"),)
    places = {each.key: each.location for each in call.arguments}
    grounds = with_guess(CERTAIN, _guess_at(call))
    if mismatch.kind != "too-many":
        fault = "by position and by keyword" if mismatch.kind == "given-twice" else "by keyword, not by position"
        message, subject = f"`{name}()` is given `{mismatch.name}` {fault}", f"{name}({mismatch.name})"
        return Problem(places[mismatch.name], message, subject, related=related, grounds=grounds)
    given, most = sum(isinstance(key, int) for key in places), mismatch.position
    takes = f"at most {counted(most, 'positional argument')}" if most else "no positional arguments"
    by_name = [each.name for each in signature.slots if each.kind == "keyword-only"]
    advice = f"pass `{by_name[0]}` by keyword" if len(by_name) == 1 else None
    message = f"`{name}()` takes {takes}, but is given {given}"
    return Problem(places[most], message, f"{name}#", advice, related, grounds=grounds)


def _missing_arguments(document: Document, call: CallUse, bound: Bound, missing: list[str]) -> Problem:
    signature, callee = bound.signature, call.callee
    is_on_class = isinstance(callee, PyFunction) and callee.owner and signature.slots[0].name == "self"
    listed = ", ".join(f"`{each}`" for each in missing)
    shorthand = why_shorthand(document, call, bound)
    return Problem(
        call.location,
        f"`{signature.name}()` is missing the {noun_for(len(missing), 'argument')} {listed}",
        subject=f"{signature.name}({','.join(missing)})",
        help=f"`{call.name}` is a method: call it on an instance, not on the class" if is_on_class else None,
        related=(Related(signature.location, "defined here"),),
        grounds=with_guess(CERTAIN, Guess(shorthand) if shorthand else call.guess),
    )


def _unknown_keyword(project: Project, call: CallUse, bound: Bound, keyword: str, missing: list[str]) -> Problem:
    signature = bound.signature
    taken = {slot.name for slot in bound.slots.values()}
    unused = tuple(each for each in signature.keywords if each not in taken)
    free = [each for each in unused if not each.startswith("_")]
    near = nearest_member(keyword, unused) or next((each[0] for each in (missing, free) if len(each) == 1), None)
    location = next(each.location for each in call.arguments if each.key == keyword)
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
        grounds=_grounds_of_keyword(project, call, bound, keyword, unused),
    )


def _grounds_of_keyword(
    project: Project, call: CallUse, bound: Bound, keyword: str, unused: tuple[str, ...]
) -> Grounds:
    signature, guess = bound.signature, _guess_at(call)
    if signature.drops_unknown and call.callee is None:
        guess = weaker(guess, Guess("the page may be showing that its model drops what it doesn't know"))
    open_to = "its catch-all may take any keyword" if signature.takes("var-keyword") else signature.open_to
    namespace = Namespace(open_to=open_to, where=signature.location)
    missing = namespace.lacks(keyword, f"it has no parameter `{keyword}`", unused)
    grounds = grounds_of_miss(project, missing, guess)
    # That the source lacks the keyword says nothing of a callee that may be another package's, unless it is a slip.
    if not (open_to or call.setting.is_inline) or (call.doubt and not grounds.witness("slip")):
        return grounds
    # A sentence may weigh a parameter that never existed. One that resembles a real one was renamed.
    if call.setting.is_inline and not nearest_member(keyword, unused):
        return grounds
    absence = None if occurs_in_core(project, keyword) else f"the source spells `{keyword}` nowhere"
    # Like calls that hold say which callee is meant, but nothing of what its `**kwargs` take.
    return grounds.witnessed("source", absence).among(None)


def _swallowed(project: Project, call: CallUse, bound: Bound) -> Iterator[Problem]:
    """The problems of misspelled keywords that fall into `**kwargs`, where nothing in the project knows them."""
    signature = bound.signature
    if not signature.takes("var-keyword") or call.callee is None or signature.location.path.startswith("<"):
        return
    free = set(signature.keywords) - {slot.name for slot in bound.slots.values()}
    for key, location, _, _ in call.arguments:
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
                    grounds=_grounds_of_keyword(project, call, bound, key, (near,)),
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
                grounds=_grounds_of_value(project, call, written, near),
            )


def _grounds_of_value(project: Project, call: CallUse, written: str, near: str | None) -> Grounds:
    grounds = Grounds().doubted("namespace", "Python doesn't hold a call to a `Literal`, and plugins may add values")
    grounds = grounds.witnessed("slip", f"it is one slip from `{near}`" if near and is_typo(written, near) else None)
    if not written.isidentifier() or not occurs(project, written):
        grounds = grounds.witnessed("source", f"nothing in the source is named `{written}`")
    return with_guess(grounds, call.guess).among(None)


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
    return has_stand_in(value) or "|" in value
