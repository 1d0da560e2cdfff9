"""An example uses an attribute or method that its module, class or object doesn't have.

The reader gets an `AttributeError`. A page's examples share one scope, in order, and types are followed through
imports, assignments, constructors, annotations, `with`, `await`, `for`, `self` and the page's own classes. Calls in
inline code count too.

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

from truedoc.analysis.examples import example_uses
from truedoc.findings import Outcome
from truedoc.model.document import Document
from truedoc.model.project import Project
from truedoc.rules.base import Rule
from truedoc.rules.example._names import verdict

RULE = Rule(
    "error", needs=("code_blocks", "inline_code", "includes"), skips_history=True, yields_to=("unresolved-reference",)
)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for use in example_uses(project, document).names:
        if use.kind == "attribute":
            yield verdict(project, document, use, "AttributeError")
