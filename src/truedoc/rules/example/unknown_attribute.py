"""An example uses an attribute or method that its module, class or object doesn't have.

The reader gets an `AttributeError`. A page's examples share one scope, in order, and types are followed through
imports, assignments, calls, annotations, `with`, `await`, loops, containers, generics and the page's own classes.
Branches that differ give a union, which lacks a name only if all its members do. Calls in inline code count too.

A name that an excerpt never binds, or a parameter with no annotation, gets a guessed type. That is what the page binds
the name to elsewhere, or else what three in four of the other pages do: `client` is a `Client` after their `client =
Client()`.

Wrong:

    -- shop/__init__.py --
    class Cart:
        def total(self): ...
    -- README.md --
    ```python
    from shop import Cart

    cart = Cart()
    cart.totals()
    ```

Right:

    -- README.md --
    ```python
    from shop import Cart

    cart = Cart()
    cart.total()
    ```

It is `proved` where the owner comes from an import or from the same block. It is `likely` where the owner is a variable
of a nearby block, the project's package, or a distinctive name of it that no other library has.

Any other owner is a guess. It needs a slip that the source spells nowhere, or git's record of the removal. So does an
owner that defines nothing public, lacks most of what a page asks of it, or is handed to a helper that may add the name.
A variable is a guess in a later section that compares libraries.

A name that neither the source nor a page spells or builds can also be `likely` wrong by these witnesses:

- The owner is a guess, or a decorator, a metaclass or a `setattr` may give it more: the name is near one of its
  members, and the page's other attributes on that owner hold.
- The owner has a `__getattr__` or another library's base: the name is a slip, or it shares two words with a member
  while all those attributes hold.
- No member is near: git records the removal, or several such attributes hold on a class that is all the project's and
  doesn't stand for a subclass.

These are only `possible`:

- a use under `except AttributeError`, or that the page shows as a mistake or the old way;
- an attribute that another block of the page adds;
- an attribute that a namesake of the class has, where the class is guessed or comes by an uncertain import;
- the start of a name, as in `shop.price_<currency>`. In a sentence, so is one that ends in `_` and starts several;
- an attribute of a function, which a mock or a wrapper may supply. That doesn't excuse one that the function's result,
  class or module has, or that a list, dict or string has.

It stays silent where the type differs between tabs, where the page sets the attribute or tests for it, and where a
module's name also stands for an object that has the attribute, as after `kiln = Kiln()`.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.examples.circumstances import in_setting
from truedoc.examples.guesses import Guess
from truedoc.examples.page import example_uses
from truedoc.examples.unspelled import suspect
from truedoc.examples.uses import NameUse
from truedoc.findings import Fix, Outcome, Problem, Related
from truedoc.findings.grounds import Grounds
from truedoc.python.inference import member
from truedoc.python.survey import subclasses
from truedoc.python.symbols import Instance, full_name
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.example._names import verdict
from truedoc.text.suggest import did_you_mean, weigh
from truedoc.vocabulary.lookups import matches_in_core, near_names, occurs

RULE = Rule(
    "error",
    "code",
    needs=("code_blocks", "inline_code", "includes"),
    skips_history=True,
    yields_to=("unresolved-reference",),
)

_SHORTEST_SLIP = 8


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for use in example_uses(project, document).names:
        if use.kind == "attribute":
            yield _outcome(project, document, use)


def _outcome(project: Project, document: Document, use: NameUse) -> Outcome:
    is_undecided = isinstance(use.answer, Unknown) or (isinstance(use.answer, Missing) and bool(use.doubt))
    case = suspect(project, document, use) if is_undecided else None
    # One witness can't answer a doubt about both the owner and its members. A slip needs no owner.
    is_strong = case is not None and len(case.witnesses) > 1
    slip = _slip(project, document, use) if use.is_via_project and not is_strong else None
    if case and not slip:
        return verdict(project, document, case.use, "AttributeError", case=case)
    return slip or verdict(project, document, _with_subclasses_in_mind(project, use), "AttributeError")


def _with_subclasses_in_mind(project: Project, use: NameUse) -> NameUse:
    """The use with a weaker guess, where its owner may just as well be of a subclass that has the name."""
    if use.guess and isinstance(use.answer, Missing) and isinstance(use.owner, Instance):
        for subclass in subclasses(project, use.owner.cls) or ():
            if isinstance(member(project, Instance(subclass), use.name), Found):
                reason = f"{use.guess.reason}, and `{full_name(subclass)}` has `{use.name}`"
                return use._replace(guess=Guess(reason, basis=use.guess.basis))
    return use


def _slip(project: Project, document: Document, use: NameUse) -> Problem | None:
    """The problem where the source has the name nowhere, but has a method a letter or two from it."""
    name = use.name
    if len(name) < _SHORTEST_SLIP or "_" not in name.strip("_") or occurs(project, name):
        return None
    for near in near_names(project, name).typos:
        places = matches_in_core(project, near, rf"{near}(?<=def {near})\(self")
        place = next((location for location, _ in places), None)
        if place:
            message, related = f"nothing in the project has an attribute `{name}`", (Related(place, "defined here"),)
            meant = weigh(name, near)
            fix = Fix.suggested(use.location, meant)
            grounds = Grounds().doubted("referent", "the type of its owner isn't evident")
            grounds = grounds.witnessed("slip", f"it is one slip from `{near}`, and the source spells it nowhere")
            grounds = in_setting(project, document, grounds, use.setting, "AttributeError")
            return Problem(use.location, message, name, did_you_mean(meant), related, fix=fix, grounds=grounds)
    return None
