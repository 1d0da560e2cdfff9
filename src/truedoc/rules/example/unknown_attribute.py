"""An example uses an attribute or method that its module, class or object doesn't have.

The reader gets an `AttributeError`. A page's examples share one scope, in order, and types are followed through
imports, assignments, constructors, annotations, `with`, `await`, `for`, `self` and the page's own classes. Calls in
inline code count too. Where the type is lost on the way from something of the project's, a name that the source has
nowhere is a warning if it is a letter or two from one of the project's methods.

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

It stays silent where the type isn't evident or differs between branches or tabs, where a `__getattr__`, an unknown base
or a subclass may supply the name, where the page sets the attribute or tests for it, and where it shows the use as a
mistake or as the old way. On `self` in a page's class, and on a variable from a distant section, only a near miss is
reported: the page may show only part of the class, or mean another object by now.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.examples.intent import is_deliberate
from truedoc.examples.page import example_uses
from truedoc.examples.uses import NameUse
from truedoc.findings import Fix, Outcome, Problem, Related
from truedoc.queries.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.example._names import verdict
from truedoc.text.suggest import did_you_mean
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
            slip = _slip(project, document, use) if use.is_via_project else None
            yield slip or verdict(project, document, use, "AttributeError")


def _slip(project: Project, document: Document, use: NameUse) -> Problem | None:
    """The problem where the source has the name nowhere, but has a method a letter or two from it."""
    name = use.name
    if len(name) < _SHORTEST_SLIP or "_" not in name.strip("_") or occurs(project, name):
        return None
    for near in near_names(project, name).typos:
        places = matches_in_core(project, near, rf"{near}(?<=def {near})\(self")
        place = next((location for location, _ in places), None)
        if place and not is_deliberate(project, document, use.setting, use.text, "AttributeError"):
            message, related = f"nothing in the project has an attribute `{name}`", (Related(place, "defined here"),)
            fix = Fix.unsafe(use.location, near)
            return Problem(use.location, message, name, did_you_mean(near), related, fix=fix, severity="warning")
    return None
