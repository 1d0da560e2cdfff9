"""A docstring or hand-written reference lists a parameter that the code lacks, or states another default or exception.

A reader who trusts it gets a `TypeError`, or a result that they didn't ask for. This covers Google, NumPy and Sphinx
docstrings, Python directives, headings that are signatures, and lists or tables of a named callable's parameters. A
parameter that is listed twice is reported too: the second usually describes another one. A long list that is mostly
wrong is one mistake, and is reported once.

A table needs no label if it stands under a function's heading, and has a column of names and one of defaults or types.
A page's `title` counts as its first heading.

Wrong:

    -- shop/__init__.py --
    def price(sku, count=1):
        '''Return the cost.

        Args:
            amount: How many to buy.
        '''

Right:

    -- shop/__init__.py --
    def price(sku, count=1):
        '''Return the cost.

        Args:
            count: How many to buy.
        '''

A docstring's own list and a directive are `proved` against the definition. Anything else needs a witness to be
`likely`:

| The doubt | The witness |
|---|---|
| Only the text around a list says whose it is | The rest of the list fits, and no namesake has the name |
| `**kwargs` or an unknown base may take it | It is a slip for an unlisted parameter, or like the one due there |
| A decorator or a metaclass may take it | The same, or no source has it |
| The item may be a key, a remark or part of a nested list | It resembles an unlisted parameter |
| A factory of the class, or a subclass of something abstract, takes it | It resembles an unlisted parameter |
| No name fits an inherited constructor, and the module has this one | It resembles an unlisted parameter |
| The list may be of a request, a command line, a callback, a model or a method | It resembles an unlisted parameter |
| A callee may raise the exception | Another is raised on that condition, and none of the project's helpers raises it |

Exceptions are followed through a module (`errors.SoldOut`), through a class method or function that makes one, and
through up to twelve of the project's functions that are called by name or on `self`. A listed exception is also
reported if the function catches and replaces it, or if no source has its name and it resembles the raised one.

These are only `possible`:

- a default that is loosely right: rounded, worded more or less fully, or `None` for `False`;
- a default that is another name for the value, as `644` is for `0o644`;
- a default that is a template's slot, or may be another thing's;
- a default that a decorator, a `partial`, an overload or a subclass may give;
- a default that the module spells, where the signature's own is empty and may only mean "none given";
- `*args` or `**kwargs` listed twice, with two descriptions;
- a name that differs only in leading underscores;
- a name in which one letter stands for several unlisted parameters, as `size_x` does for `size_a` and `size_b`;
- a list that only its surroundings tie to a callable, and that is right for another of that name;
- an exception under a decorator that may translate exceptions.

The fix renames an entry only where its name, its type or its description bears the new parameter out. It replaces a
default unless the sentence goes on to explain the old one.

It stays silent on:

- undocumented parameters, and style;
- names that `*args`, `**kwargs`, an overload, a decorator or an unknown base class may take;
- attributes among a class's parameters, and `**options` as shorthand for the parameters that aren't listed;
- a positional parameter under another name, in a special method or in a hand-written reference with that habit;
- a default that is computed, conditional or `None` in the code;
- an exception that may come from something the function calls, or from Python itself, as from a division;
- a list in another tab than the one for Python, or whose lead-in names one of the parameters.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from truedoc.context.lexicon.parameters import NO_PARAMETER
from truedoc.document.blocks import Definition
from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import CERTAIN
from truedoc.python.other_definitions import namesakes_of_word, with_namesakes
from truedoc.python.symbols import PyClass, PyFunction
from truedoc.queries.project import Project
from truedoc.references.accepted import Accepted, accepted_by
from truedoc.references.inferred_lists import with_whose_list
from truedoc.references.parameters import Listed, ParameterList, parameter_lists
from truedoc.rules.api._lacking_parameters import Compared, lacking_verdict
from truedoc.rules.api._stated_defaults import default_verdicts
from truedoc.rules.api._stated_exceptions import exception_verdicts
from truedoc.rules.base import Rule
from truedoc.syntax.python.standard_names import RECEIVERS

RULE = Rule(
    "error",
    "code",
    needs=("fields", "api_entries", "headings", "tables"),
    skips_history=True,
    yields_to=("unknown-config-key", "wrong-default"),
)

_FEWEST_FOR_ONE_MISTAKE = 6
_LONGEST_LIST = 500


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for listing in parameter_lists(project, document):
        if listing.raises and isinstance(listing.symbol, PyFunction):
            yield from exception_verdicts(project, listing.symbol, listing.raises)
        parameters = listing.parameters
        if len(parameters) > _LONGEST_LIST:
            yield Unverified(parameters[0].name.location(), f"the list has more than {_LONGEST_LIST} parameters")
        elif parameters:
            outcomes = list(_parameters(project, document, listing))
            is_contested = listing.is_inferred and any(isinstance(each, Problem) for each in outcomes)
            yield from _with_other_callables(project, document, listing, outcomes) if is_contested else outcomes


def _with_other_callables(
    project: Project, document: Document, listing: ParameterList, outcomes: list[Outcome]
) -> Iterator[Outcome]:
    """The outcomes of a list, with its problems lowered where all of it is right for a callable of the same name."""

    def accepts(namesake: PyClass | PyFunction) -> bool:
        others = _parameters(project, document, listing._replace(symbol=namesake))
        return all(isinstance(each, Verified) for each in others)

    takers = list(filter(accepts, namesakes_of_word(project, listing.symbol)))
    reason = f"only the text around the list says which `{listing.symbol.facts.name}` it is about"
    for outcome in outcomes:
        if isinstance(outcome, Problem):
            outcome = outcome._replace(grounds=with_namesakes(outcome.grounds, reason, takers, accepts))
        yield outcome


def _parameters(project: Project, document: Document, listing: ParameterList) -> Iterator[Outcome]:
    accepted = accepted_by(project, listing.symbol)
    names = {each.name.text for each in listing.parameters}
    unlisted = [name for name in accepted.slots if name not in names and name not in RECEIVERS]
    compared = Compared(document, listing, accepted, unlisted)
    sharing = Counter(each.about[-1].start for each in listing.parameters if each.about)
    seen: dict[str, Listed] = {}
    lacking: list[Problem] = []
    for listed in listing.parameters:
        name = listed.name.text
        first = seen.setdefault(name, listed)
        if "." in name or name in NO_PARAMETER:
            continue
        if first is not listed and name in accepted.slots and not _lists_variants(document, listing):
            yield _repeated(project, listing, listed, first, accepted, unlisted)
        elif name in accepted.slots:
            yield Verified.at(listed.name.location())
            if not listed.about or sharing[listed.about[-1].start] == 1:
                yield from default_verdicts(project, listing, listed, accepted)
        elif name in accepted.tolerated:
            yield Verified.at(listed.name.location())
        elif isinstance(outcome := lacking_verdict(project, compared, listed), Problem):
            lacking.append(outcome)
        else:
            yield outcome
    # A doubt about one item says nothing of the others, so only those that rest on the same grounds are merged.
    alike = [each for each in lacking if not each.grounds.is_bare_guess]
    if len(alike) >= _FEWEST_FOR_ONE_MISTAKE and 2 * len(alike) > len(listing.parameters):
        lacking = [_as_one(alike), *(each for each in lacking if each.grounds.is_bare_guess)]
    yield from lacking


def _as_one(problems: list[Problem]) -> Problem:
    first, *others = problems
    return first._replace(
        message=f"{first.message}, nor {len(others)} more of those listed",
        help="the list may have been copied from elsewhere, or describe an earlier version",
        related=(*first.related, *(Related(each.location, "no such parameter") for each in others)),
        fix=None,
    )


def _lists_variants(document: Document, listing: ParameterList) -> bool:
    """Whether the text goes through the parameters once for each way of calling."""
    terms = Counter(each.term.text.lower() for each in document.blocks if isinstance(each, Definition))
    if document.owner and any(terms[title] > 1 for title in ("args", "arguments", "parameters", "returns", "return")):
        return True
    return listing.is_inferred and any(each.default for each in listing.parameters)


def _repeated(
    project: Project, listing: ParameterList, listed: Listed, first: Listed, accepted: Accepted, unlisted: list[str]
) -> Problem:
    name, title = listed.name.text, listing.symbol.qualname
    left = [each for each in unlisted if not accepted.slots[each].kind.startswith("var-")]
    meant = left[0] if len(left) == 1 else None
    has_two_types = listed.is_typed and first.is_typed and listed.about[0].text != first.about[0].text
    doubt = "it may be described once for each type that it takes" if has_two_types and not left else None
    is_reworded = [each.text for each in listed.about] != [each.text for each in first.about]
    catch_alls = [each for each in accepted.slots.values() if each.kind.startswith("var-")]
    if is_reworded and accepted.slots[name] in catch_alls and not any(each.name in unlisted for each in catch_alls):
        doubt = "it may be described once for each group of arguments that it gathers"
    return Problem(
        listed.name.location(),
        f"the parameter `{name}` of `{title}` is listed twice",
        f"{title} {name} twice",
        f"`{meant}` isn't listed; is this one about it?" if meant else None,
        (Related(first.name.location(), "first listed here"), Related(accepted.location, "defined here")),
        grounds=with_whose_list(project, listing, accepted, name, CERTAIN).doubted("context", doubt),
    )
