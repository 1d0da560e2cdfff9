"""An example's call doesn't fit the signature that it meets.

The reader gets a `TypeError` or worse, silence. The rule reports:

- an unknown keyword, also one that a pydantic model drops;
- too few or too many arguments, or one argument twice;
- a value outside a `Literal`. One beside a number, as in `int | Literal["auto"]`, lists all the words that may be
  passed;
- a variable that is named like one parameter, but is passed in the place of another;
- a method of the page's own class that lacks `self`, where a call fails for that reason;
- an entry of `os.environ` that isn't a string.

It knows inherited constructors, dataclasses, `dataclass_transform`, attrs and pydantic classes, overloads,
`Unpack[...]`, and what the page itself defines. `functools.partial(price, count=2)` is held to `price` as far as it
goes. A callback that is declared as a protocol may take more than that promises, but not less.

`**kwargs` are followed through copies, helpers, `functools.partial` and attributes of `self`, to the callee that gets
them or the `if kwargs: raise` that refuses them. That callee may be another argument, as in `Hook(Audit, level=2)`.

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

It is `proved` where the callee comes from an import or from the same block, and its parameters are written out or it
refuses all others. It is `likely` for a callee from a nearby block, or a distinctive one without an import. These need
a witness:

- Any other callee: a slip, or git's record of the removal.
- A value outside a `Literal`, or a keyword that forwarded `**kwargs` don't seem to take: it is a slip, or is nowhere in
  the source.
- A keyword in inline code: the same, and it also resembles a parameter.
- A keyword that an unknown decorator or base may take, or for `**kwargs` that go to another package, are kept as data
  or are ignored: it is nowhere in the source, and is also a slip or one that git shows the callee to have lost. Under a
  decorator, or where it is ignored, it may instead differ from a parameter by one word.
- A keyword for what another block defines as a stub or a stand-in, or defines while the prose names the keyword: a
  slip.

These are only `possible`:

- a missing argument in a call that passes nothing, or only options, to a callee from outside its block;
- a surplus argument in inline code;
- a call under `except TypeError` or `pytest.raises`, or that the page shows as output, a mistake or the old way;
- an example that the project's own tests run, unless the keyword is provably unknown;
- a keyword that another block of the page adds to the callee;
- a keyword of a subclass that `__new__` may pick;
- a call that fits a namesake, where the callee is guessed, or comes by a step such as a star import, a conditional
  import or a module's `__getattr__`. So are the calls into such a module, if most fail, in several different ways.

It stays silent on:

- the number of arguments, where a decorator, a metaclass or a subclass may change the signature;
- arguments that `...`, `*` or `**` may stand for, or that inline code leaves out;
- a value outside a `Literal`, where the code tests for it or folds its letter case.

A call counts as unknown, not as verified, if a keyword falls into a catch-all that can't be followed, if all its
arguments are left out, or if its callee is a bare guess that no keyword bears out.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.examples.circumstances import in_setting
from truedoc.examples.page import example_uses
from truedoc.examples.patched import why_patched
from truedoc.examples.uses import CallUse
from truedoc.examples.ways import called_definition, indirect_calls, unless_a_namesake_accepts
from truedoc.findings import Fix, Outcome, Problem, Unverified, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.binding import Bound, CatchAll
from truedoc.python.calls import accepted_call, presumed_call
from truedoc.python.classes import flavour
from truedoc.python.other_definitions import Definition
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.example._call_keywords import stray_keywords, unknown_keyword
from truedoc.rules.example._call_shapes import displaced, misplaced, missing_arguments
from truedoc.rules.example._literal_arguments import outside_literals
from truedoc.rules.example._names import held, is_behind_stub
from truedoc.rules.example._receivers import forgotten_receiver
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text import Location

RULE = Rule(
    "error",
    "code",
    needs=("code_blocks", "inline_code", "includes"),
    skips_history=True,
    yields_to=("signature-mismatch",),
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    uses = example_uses(project, document)
    reported: set[Location] = set()
    for call in uses.calls:
        if isinstance(call.answer, Found):
            bound = call.answer.value
            problem = forgotten_receiver(project, document, call, bound)
            if problem is None:
                yield from _judge(project, document, call, bound)
            elif isinstance(problem, Unverified):
                yield problem
            elif problem.location not in reported:
                reported.add(problem.location)
                yield from _in_setting(project, document, call, bound, [problem])
        elif problems := _presumed(project, document, call):
            yield from problems
        else:
            yield Unverified(call.location, call.answer.reason)
    for text, value, setting in uses.environment:
        if isinstance(value, (str, bytes)) or value is ...:
            yield Verified.at(text.location())
            continue
        message, quoted = f"`os.environ` takes only strings, not `{text.text}`", f'"{text.text}"'
        fix = None if value is None else Fix.unsafe(text.location(), quoted)
        advice, grounds = fix and f"write `{quoted}`", in_setting(project, document, CERTAIN, setting, "TypeError")
        yield Problem(text.location(), message, f"os.environ={text.text}", advice, fix=fix, grounds=grounds)


def _presumed(project: Project, document: Document, call: CallUse) -> list[Problem]:
    """The problems of a call's keywords, where a decorator, metaclass or base hides the signature."""
    keywords = tuple(each.key for each in call.arguments if isinstance(each.key, str))
    bound = presumed_call(project, call.callee, keywords) if call.callee else None
    if bound is None:
        return []
    return _in_setting(project, document, call, bound, list(stray_keywords(project, document, call, bound)))


def _judge(project: Project, document: Document, call: CallUse, bound: Bound) -> Iterator[Outcome]:
    unknown = [each.name for each in bound.mismatches if each.kind == "unknown-keyword"]
    if any(is_behind_stub(project, bound.signature.location, name) for name in unknown):
        yield Unverified(call.location, "the stub lacks a keyword that the compiled source has")
        return
    problems = [
        *_mismatches(project, document, call, bound),
        *stray_keywords(project, document, call, bound),
        *outside_literals(project, document, call, bound),
        *displaced(project, call, bound),
    ]
    # Whatever is passed to a callee that takes nothing, the mistake is one: it is the wrong callee.
    takes_nothing = all(each.name in RECEIVERS for each in bound.signature.slots)
    if problems:
        yield from _in_setting(project, document, call, bound, problems[:1] if takes_nothing else problems)
    elif call.setting.is_inline and not call.arguments:
        return  # `price()` in a sentence only names the function.
    elif reason := _why_unverified(call, bound):
        yield Unverified(call.location, reason)
    else:
        is_pages_own = call.callee is None and bound.signature.location.path == call.text.source.path
        verified = held(call.guess, None if is_pages_own else call.location)
        yield verified._replace(cause=verified.cause or indirect_calls(project, document, call))


def _why_unverified(call: CallUse, bound: Bound) -> str | None:
    """Why a call with no problem wasn't shown to fit either."""
    signature, shape = bound.signature, bound.arguments
    if bound.mismatches:
        return call.doubt or "its arguments may be stand-ins"
    rest = signature.catch_all or CatchAll("kept")
    is_passed_on = signature.takes("var-keyword") and shape.positional > len(signature.by_position)
    if bound.strays or (is_passed_on and not signature.by_position):
        return rest.reason
    if not call.arguments and (shape.has_star or shape.has_double_star):
        return "its arguments are left out or unpacked"
    if call.doubt and not shape.keywords:
        # Most callees take some number of positional arguments, so only a keyword bears the guess out.
        return call.doubt
    return None


def _in_setting(
    project: Project, document: Document, call: CallUse, bound: Bound, problems: list[Problem]
) -> list[Problem]:
    """The problems, with the doubts that follow from where the call stands and what it would raise."""
    if bound.mismatches and all(each.kind == "missing" for each in bound.mismatches):
        patched = why_patched(project, call.setting.snippet, call.name.rpartition(".")[2])
        problems = [each._replace(grounds=each.grounds.doubted("context", patched)) for each in problems]
    is_model = isinstance(call.callee, PyClass) and flavour(project, call.callee) == "pydantic"
    is_about_values = is_model or bound.signature.drops_unknown or not bound.mismatches
    raised = ["TypeError", "ValidationError", *(["ValueError"] if is_about_values else [])]
    # Code that refuses keywords by itself raises what it likes.
    raised += call.setting.caught if bound.signature.catch_all else ()
    weighed = []
    for problem in problems:
        grounds = _by_its_way(project, document, call, bound, problem.grounds)
        weighed.append(problem._replace(grounds=in_setting(project, document, grounds, call.setting, *raised)))
    return weighed


def _by_its_way(project: Project, document: Document, call: CallUse, bound: Bound, grounds: Grounds) -> Grounds:
    """The grounds, with what follows from an uncertain step between the call and its callee."""
    has_own_cause = grounds.cause or (call.guess and call.guess.cause)
    if not has_own_cause and (cause := indirect_calls(project, document, call)):
        grounds = grounds._replace(cause=cause, is_indirect=True)

    def accepts(namesake: Definition) -> bool:
        other = accepted_call(project, namesake, bound.arguments)
        if other is None or (grounds.witness("slip") and other.strays):
            return False
        as_other = call._replace(callee=namesake, answer=Found(other))
        return not any((*outside_literals(project, document, as_other, other), *displaced(project, as_other, other)))

    definition = called_definition(project, document, call)
    return unless_a_namesake_accepts(
        project, document, grounds, definition, setting=call.setting, guess=call.guess, accepts=accepts
    )


def _mismatches(project: Project, document: Document, call: CallUse, bound: Bound) -> Iterator[Problem]:
    missing = [each.name for each in bound.mismatches if each.kind == "missing"]
    for mismatch in bound.mismatches:
        if mismatch.kind == "unknown-keyword":
            yield unknown_keyword(project, document, call, bound, mismatch.name)
        elif mismatch.kind != "missing" and not call.doubt:
            yield misplaced(call, bound, mismatch)
    # Any other mismatch, or a repeated keyword, is the likely cause of a missing argument.
    has_repeat = len({each.key for each in call.arguments}) < len(call.arguments)
    if missing and len(missing) == len(bound.mismatches) and not has_repeat and not call.doubt:
        yield missing_arguments(document, call, bound, missing)
