"""A class in an example doesn't fit the project's class that it derives from.

The rule reports:

- a method that can't take the arguments that the project calls it with;
- a `def` that the project awaits, or an `async def` that it doesn't;
- a property in place of a method, or the reverse;
- a method that is never called, because its name is one slip from a hook's or was removed from the base;
- a class that the page instantiates, although it lacks an abstract method.

Wrong:

    -- shop/__init__.py --
    class Till:
        def pay(self, order):
            return self.charge(order.total, order.currency)

        def charge(self, amount, currency): ...
    -- README.md --
    ```python
    from shop import Till

    class CardTill(Till):
        def charge(self, amount):
            print(amount)
    ```

Right:

    -- README.md --
    ```python
    from shop import Till

    class CardTill(Till):
        def charge(self, amount, currency):
            print(amount, currency)
    ```

The project's own calls decide, not the signatures:

- It is `proved` where a call on `self`, or on something that is annotated with the base, would fail.
- It is `likely` where the call is on something else, and no unrelated class has such a method.
- Where no call is in sight, a method is reported only if it fits no call that the base allows. That is `likely` only if
  the base is abstract, or two of the project's own overrides agree with the base.

A misnamed method is `likely`. So is a class that lacks more abstract members than it shows.

It stays silent on:

- constructors, decorated methods and abridged signatures. `def charge(self): ...` is taken for a sketch;
- renamed parameters that are passed by position, and optional ones that the project never passes;
- a method that its caller inspects first, or that differs in the same way as one of the project's own overrides;
- missing abstract methods, where a comment or a stand-in shows the class to be a part, or a `...` stands beside its
  instantiation.
"""

import ast
from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.examples.circumstances import in_setting, why_expected
from truedoc.examples.guesses import with_guess
from truedoc.examples.hooks import Misnamed, is_abstract, misnamed, missing_abstract, whole_instantiation
from truedoc.examples.overrides import (
    Unfit,
    methods_shown,
    overridden,
    plainly_fits,
    project_bases,
    unfit,
    why_rewritten,
)
from truedoc.examples.page import example_uses
from truedoc.examples.uses import ClassUse
from truedoc.examples.values import PageFunction
from truedoc.examples.ways import unless_a_namesake_accepts
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.python.classes import family
from truedoc.python.other_definitions import Definition
from truedoc.python.symbols import PyClass
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text import Location
from truedoc.text.listing import in_backticks
from truedoc.text.plurals import counted, noun_for
from truedoc.text.suggest import did_you_mean
from truedoc.vocabulary.lookups import occurs_in_core

RULE = Rule("error", "code", needs=("code_blocks", "includes"), skips_history=True)
_CONSTRUCTORS = ("__init__", "__new__", "__init_subclass__", "__post_init__")
_FEWEST_AGREEING = 2
_FAULTS = {
    "not-async": ("is a plain `def`, but `{base}` is awaited", "write `async def`"),
    "async": ("is `async`, but `{base}` isn't awaited", "write `def`"),
    "property": ("is a property, but `{base}` is a method", "leave out `@property`"),
    "not-property": ("is a method, but `{base}` is a property", "add `@property`"),
}


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for use in example_uses(project, document).classes:
        bases = project_bases(project, use.cls)
        for outcome in _outcomes(project, document, use, bases) if bases else ():
            if isinstance(outcome, Problem):
                grounds = _with_other_bases(project, document, use, outcome)
                outcome = outcome._replace(grounds=with_guess(grounds, use.guess).among(None))
            yield outcome


def _with_other_bases(project: Project, document: Document, use: ClassUse, problem: Problem) -> Grounds:
    """The problem's grounds, lowered where the base may be a namesake against which the same method is verified."""

    def accepts(namesake: Definition) -> bool:
        if not isinstance(namesake, PyClass):
            return False
        outcomes = _outcomes(project, document, use, list(family(project, namesake)))
        return any(isinstance(each, Verified) and problem.location in each.places for each in outcomes)

    base = project_bases(project, use.cls)[0]
    return unless_a_namesake_accepts(
        project, document, problem.grounds, base, setting=use.setting, guess=use.guess, accepts=accepts
    )


def left_to_history(document: Document, project: Project) -> Iterator[Location]:
    for use in example_uses(project, document).classes:
        methods = methods_shown(use.cls) if project_bases(project, use.cls) else ()
        yield from (method.location for method in methods if not occurs_in_core(project, method.node.name))


def _outcomes(project: Project, document: Document, use: ClassUse, bases: list[PyClass]) -> Iterator[Outcome]:
    cls, meant = use.cls, set()
    expected = why_expected(use.setting, "TypeError")
    for method in methods_shown(cls):
        name, problem = method.node.name, None
        base = None if name in _CONSTRUCTORS else overridden(project, bases, name)
        if base and plainly_fits(project, method, base):
            yield Verified.at(method.location)
        elif base and _is_called_by_script(document, name):
            yield Unverified(method.location, f"the script calls `{name}` itself, and may be its only caller")
        elif base and (found := unfit(project, bases, method, base)):
            problem = _unfit(use, method, found)
            problem = problem._replace(grounds=problem.grounds.doubted("model", why_rewritten(project, bases)))
        elif base:
            yield Unverified(method.location, f"nothing shows whether it fits the calls of `{base.qualname}`")
        elif slip := misnamed(project, document, cls, bases, name):
            meant.add(slip.meant.facts.name if slip.meant else slip.removal and slip.removal.successor)
            problem = _misnamed(use, method, slip)
        if problem:
            reason = expected or _why_never_reached(document, name, problem)
            yield problem._replace(grounds=problem.grounds.doubted("context", reason))
    call = whole_instantiation(project, document, cls)
    abstract = missing_abstract(project, document, cls, bases) if call else []
    missing = [each for each in abstract if each.facts.name not in meant]
    if call and missing:
        listed = in_backticks(each.facts.name for each in missing)
        grounds = CERTAIN
        if len(missing) > len(cls.members):
            grounds = grounds.doubted("referent", "the page may show only some of its many methods")
            grounds = grounds.witnessed("source", "it instantiates the class, and marks nothing as left out")
        yield Problem(
            # With its bracket, since a bare `MyTill` would be taken for a stand-in, and this one is defined.
            call.text.source.location(call.text.start, call.text.end + 1),
            f"`{cls.node.name}` can't be instantiated without the abstract {noun_for(len(missing), 'method')} {listed}",
            f"{cls.node.name}()",
            related=(Related(missing[0].location, "declared here"),),
            grounds=in_setting(project, document, grounds, call.setting, "TypeError"),
        )


def _is_called_by_script(document: Document, name: str) -> bool:
    text = document.text.text
    return document.page.kind == "script" and (f"self.{name}(" in text or f"cls.{name}(" in text)


def _why_never_reached(document: Document, name: str, problem: Problem) -> str | None:
    """Why a script may never run into the fault. It doesn't apply to a sure call, or a hook that has a successor."""
    is_unseen = problem.grounds.doubt_about("namespace") or (problem.grounds.witness("history") and not problem.fix)
    if document.page.kind == "script" and is_unseen:
        return f"the script may work without the project ever calling `{name}`"
    return None


def _unfit(use: ClassUse, method: PageFunction, found: Unfit) -> Problem:
    name, base = f"{use.cls.node.name}.{method.node.name}", found.base
    if found.fault == "parameters":
        fault, advice = _fault_of_parameters(found), f"`{base.qualname}` takes {_parameters(found)}"
    else:
        fault, advice = _FAULTS[found.fault][0].format(base=base.qualname), _FAULTS[found.fault][1]
    related = [Related(base.location, "overrides this")]
    grounds = CERTAIN
    if found.site:
        related.append(Related(found.site.location, "used here"))
        if not found.is_site_certain:
            grounds = grounds.doubted("namespace", "the project's call may be on something else")
            grounds = grounds.witnessed("source", f"no unrelated class has a `{method.node.name}`")
    else:
        is_contract = is_abstract(base.facts) or "NotImplementedError" in base.facts.raises
        grounds = grounds.doubted("namespace", "the project isn't seen to use it")
        grounds = grounds.witnessed("source", f"`{base.qualname}` is abstract" if is_contract else None)
        if found.agreeing >= _FEWEST_AGREEING:
            grounds = grounds.witnessed("source", f"the project's {found.agreeing} overrides all take those arguments")
    if found.fault == "parameters" and _is_sketch(method):
        grounds = grounds.doubted("context", "a method with neither parameters nor a body may be a sketch")
    return Problem(method.location, f"`{name}` {fault}", name, advice, tuple(related), grounds=grounds)


def _fault_of_parameters(found: Unfit) -> str:
    caller = "the project passes" if found.site else f"a caller of `{found.base.qualname}` passes"
    match found.mismatch:
        case ("too-many", _, int(most)) if found.arguments:
            return f"takes {counted(most, 'positional argument')}, but {caller} {found.arguments.positional}"
        case ("missing", name, _):
            return f"requires `{name}`, but {caller} none"
        case (_, name, _):
            return f"can't take the keyword `{name}`, which {caller}"
    return "has other parameters than its base"


def _parameters(found: Unfit) -> str:
    stars = {"var-positional": "*", "var-keyword": "**"}
    return f"`({', '.join(stars.get(each.kind, '') + each.name for each in found.base.facts.parameters)})`"


def _is_sketch(method: PageFunction) -> bool:
    parts = [each.value if isinstance(each, ast.Expr) else each for each in method.node.body]
    is_empty = all(isinstance(each, (ast.Pass, ast.Constant)) for each in parts)
    named = [*method.node.args.posonlyargs, *method.node.args.args, *method.node.args.kwonlyargs]
    return is_empty and all(each.arg in RECEIVERS for each in named)


def _misnamed(use: ClassUse, method: PageFunction, found: Misnamed) -> Problem:
    name = f"{use.cls.node.name}.{method.node.name}"
    grounds = CERTAIN.doubted("referent", "it may be a method of the page's own")
    message, near, related = f"`{name}` overrides nothing, so it is never called", None, []
    if found.meant:
        near = found.meant.facts.name
        grounds = grounds.witnessed("slip", f"it is one slip from `{found.meant.qualname}`")
        related.append(Related(found.meant.location, "the hook"))
    elif found.removal:
        near = found.removal.successor
        grounds = grounds.witnessed(
            "history", f"it was removed from `{found.removal.defined.owner}` {found.removal.when}"
        )
    fix = Fix.unsafe(method.location, near) if near else None
    return Problem(method.location, message, name, did_you_mean(near), tuple(related), fix, grounds=grounds)
