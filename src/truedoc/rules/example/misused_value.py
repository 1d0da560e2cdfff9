"""An example awaits, calls, enters, iterates over or indexes a value whose type doesn't allow that.

The reader gets a `TypeError`, or a coroutine that never runs. It reports:

- a coroutine that is used as its result, or that a statement of an `async def` makes and drops;
- `await` on a plain value, or on a call of a plain function that returns nothing;
- a call of a property's value, a module, or an object without `__call__`;
- `with`, `for`, unpacking or a subscript on what doesn't support it, and the plain form where the `async` one is
  needed, or the reverse;
- a key that a typed dict doesn't declare;
- a generic class with more or fewer type arguments than it takes.

Wrong:

    -- shop/__init__.py --
    class Cart:
        async def lines(self) -> list[str]:
            return []
    -- README.md --
    ```python
    from shop import Cart

    async def show():
        for line in Cart().lines():
            print(line)
    ```

Right:

    -- README.md --
    ```python
    from shop import Cart

    async def show():
        for line in await Cart().lines():
            print(line)
    ```

Types are followed as for `unknown-attribute`, and a guess about the value lowers the confidence in the same way. A
typed dict may hold more than it declares, so a key is `likely` wrong only where the source spells it nowhere.

It stays silent on a coroutine that is stored, returned or handed on, on inline code, and on a value of an abstract type
such as `Iterable` or `Awaitable`. So it does where a decorator, a metaclass, a subclass or a patch may make a method
async or plain, and where a plain method passes on a result that may be awaitable.
"""

from collections.abc import Iterator

from truedoc.document.model import Document
from truedoc.examples.circumstances import in_setting
from truedoc.examples.guesses import with_guess
from truedoc.examples.page import example_uses
from truedoc.findings import Outcome, Problem, Related
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.rules.base import Rule

RULE = Rule("error", "code", needs=("code_blocks", "includes"), skips_history=True)


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for misuse in example_uses(project, document).misuses:
        grounds = with_guess(Grounds(), misuse.guess)
        grounds = in_setting(project, document, grounds, misuse.setting, "TypeError", "AttributeError", "KeyError")
        related = (Related(misuse.definition, "defined here"),) if misuse.definition else ()
        yield Problem(misuse.text.location(), misuse.message, misuse.text.text, misuse.advice, related, grounds=grounds)
