"""The words and fixes of each kind of `undefined-name` problem."""

from truedoc.examples.unbound.model import Import, LookAlike
from truedoc.examples.unbound.renamings import Definition
from truedoc.examples.uses import Unbound
from truedoc.findings import Fix, Problem, Related
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.syntax.python.trees import last_name
from truedoc.text.kinship import Kinship, kinship
from truedoc.text.spelling import style_of
from truedoc.text.suggest import did_you_mean


def without_receiver(use: Unbound) -> Problem | None:
    method = use.method
    if method is None or (use.setting.snippet.is_abridged(method) and not method.args.args):
        return None
    if any(last_name(each) != "classmethod" for each in method.decorator_list) and use.name == "cls":
        return None
    related = (Related(use.setting.snippet.text_of(method).lines()[0].location(), "the method is defined here"),)
    return never_defined(use)._replace(help=f"`{method.name}` has no parameter `{use.name}`", related=related)


def left_to_reader(use: Unbound) -> Grounds:
    return Grounds().doubted("referent", f"the page may leave `{use.name}` to the reader")


def never_defined(use: Unbound, grounds: Grounds = CERTAIN) -> Problem:
    return Problem(use.text.location(), f"`{use.name}` is never defined", use.name, grounds=grounds)


def never_imported(use: Unbound, needed: Import, grounds: Grounds) -> Problem:
    related = (Related(needed.definition, "defined here"),) if needed.definition else ()
    message, advice = f"`{use.name}` is never imported", f"add `{needed.statement}`"
    return Problem(use.text.location(), message, use.name, help=advice, related=related, grounds=grounds)


def mistaken(use: Unbound, meant: LookAlike) -> Problem:
    # How the example uses a variable singles it out. Of two classes or functions, either may be the one to keep.
    is_definition = use.role == "callee" or style_of(use.name) == "class"
    is_sure = kinship(use.name, meant.name) >= (Kinship.REWORDED if is_definition else Kinship.NONE)
    return never_defined(use, left_to_reader(use).witnessed("slip", meant.reason))._replace(
        help=did_you_mean(meant.name),
        related=(Related(meant.text.location(), f"`{meant.name}` is bound here"),),
        fix=Fix.unsafe(use.text.location(), meant.name) if is_sure else None,
    )


def renamed_in_the_source(use: Unbound, renamed: Definition) -> Problem:
    related = (Related(renamed.place, f"`{renamed.name}` is defined here"),) if renamed.place else ()
    grounds = left_to_reader(use).witnessed("slip", renamed.reason)
    return never_defined(use, grounds)._replace(help=did_you_mean(renamed.name), related=related)


def misspelt_binding(use: Unbound, typo: LookAlike) -> Problem:
    place = typo.text.location()
    return Problem(
        place,
        f"the example binds `{typo.name}`, but reads `{use.name}`",
        use.name,
        help=did_you_mean(use.name),
        related=(Related(use.text.location(), f"`{use.name}` is read here"),),
        fix=Fix.unsafe(place, use.name),
        grounds=left_to_reader(use).witnessed("slip", f"nothing reads `{typo.name}`"),
    )
