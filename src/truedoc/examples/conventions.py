"""What a name that an excerpt never binds conventionally is, as the rest of the docs bind it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from truedoc.document.model import Document
from truedoc.evidence.lookup import Found
from truedoc.examples.guesses import Guess
from truedoc.examples.implied import exported, has_namesake
from truedoc.examples.page_scan import Origin, origins_of, page_origins
from truedoc.examples.values import Typed
from truedoc.python.inference import awaited, call_result, member, resolve, resolve_in, value_of
from truedoc.python.modules import is_own
from truedoc.python.survey import homes_of
from truedoc.python.symbols import External, Instance, PyClass, PyFunction, PyModule, Symbol, full_name
from truedoc.queries.project import Project, query
from truedoc.text.spelling import style_of, words_of

_FEWEST_VOTES_FOR_EACH_RIVAL = 3
_MOST_ORIGINS = 12
"""Each may cost the parsing of a module. The rarer ones wouldn't change the count."""
_NOT_OURS = External("")
"""Another library's thing, or one that a page defines."""


@query
def conventional(project: Project, document: Document, name: str) -> Typed | None:
    """What a name that nothing binds here most likely is.

    That is what the page binds it to elsewhere. Failing that, it is what most other pages bind it to, or the project's
    only class of that name.
    """
    on_the_page = readings_on_the_page(project, document, name)
    in_the_docs = readings_in_the_docs(project, name)
    symbol = _prevailing(on_the_page or in_the_docs)
    if not on_the_page and not in_the_docs and style_of(name) == "class":
        symbol = _only_class(project, name)
    if symbol is None:
        return None if on_the_page else _told_apart(project, document, name, in_the_docs)
    if isinstance(symbol, (Instance, PyModule)):
        what = f"an instance of `{symbol.cls.qualname}`" if isinstance(symbol, Instance) else f"`{symbol.name}`"
        return Typed(symbol, Guess(f"`{name}` may not be {what} here, as it is elsewhere", basis="convention"))
    reason = f"the page doesn't import `{name}`"
    is_distinctive = len(words_of(name)) > 1 and list(in_the_docs) == [symbol]
    if not is_distinctive or len(homes_of(project, name)) > 1 or has_namesake(project, document, name):
        return Typed(symbol, Guess(reason, basis="convention"))
    support = f"the docs import only `{full_name(symbol)}` under that distinctive name"
    return Typed(symbol, Guess(reason, support, basis="convention"))


def _told_apart(project: Project, document: Document, name: str, votes: Counter[Symbol]) -> Typed | None:
    """The reading to take where the docs disagree: the only class with a compound attribute that the page reads."""
    instances = [each for each in votes if isinstance(each, Instance)]
    read = set(re.findall(rf"(?<![\w.]){re.escape(name)}\.([a-z]++_\w++)", document.text.text)) if instances else ()
    fitting = [each for each in instances if any(isinstance(member(project, each, one), Found) for one in read)]
    if len(fitting) != 1:
        return None
    reason = f"only some pages make `{name}` from `{fitting[0].cls.qualname}`"
    return Typed(fitting[0], Guess(reason, basis="contested"))


@query
def readings_in_the_docs(project: Project, name: str) -> Counter[Symbol]:
    """What the docs bind a name to, each with the number of files that do."""
    return _readings(project, origins_of(project, name)[:_MOST_ORIGINS])


def readings_on_the_page(project: Project, document: Document, name: str) -> Counter[Symbol]:
    origins = page_origins(project, document.path).get(name, ())
    return _readings(project, [(each, 1) for each in origins[:_MOST_ORIGINS]])


def foreign_origins(project: Project, document: Document, name: str) -> list[Origin]:
    """The ways in which the page binds the name to something of another library's, or of its own."""
    origins = page_origins(project, document.path).get(name, ())
    return [each for each in origins[:_MOST_ORIGINS] if _reading(project, each) == _NOT_OURS]


def _readings(project: Project, origins: Iterable[tuple[Origin, int]]) -> Counter[Symbol]:
    """How many files bind a name to each thing. An origin that can't be traced has no vote."""
    votes: Counter[Symbol] = Counter()
    for origin, files in origins:
        if symbol := _reading(project, origin):
            votes[symbol] += files
    return votes


def _prevailing(votes: Counter[Symbol]) -> Symbol | None:
    """The reading that far outnumbers all the others together, if it is one of the project's."""
    for symbol, count in votes.most_common(1):
        if symbol != _NOT_OURS and count >= _FEWEST_VOTES_FOR_EACH_RIVAL * (votes.total() - count):
            return symbol
    return None


@query
def _reading(project: Project, origin: Origin) -> Symbol | None:
    """What a name of this origin holds: something of the project's, `_NOT_OURS`, or None where that isn't known."""
    if origin.kind == "definition" or (origin.is_absolute and not is_own(project, origin.dotted)):
        return _NOT_OURS
    symbol = _named(project, origin.dotted)
    if symbol is None:
        # A class that is neither imported nor the project's is someone else's.
        return _NOT_OURS if not origin.is_absolute and origin.dotted.rpartition(".")[2][:1].isupper() else None
    if origin.kind == "import":
        value = value_of(project, symbol)
    elif isinstance(symbol, PyClass):
        value = Instance(symbol)
    elif origin.kind == "call":
        result = call_result(project, symbol)
        value = result if isinstance(result, Instance) else awaited(project, result)
    else:
        return None
    if isinstance(value, Instance):
        return Instance(value.cls)
    return value if isinstance(value, (PyModule, PyClass, PyFunction)) else None


def _named(project: Project, dotted: str) -> Symbol | None:
    """What a dotted name stands for, if it starts with a package of the project's or with something that it offers."""
    first, _, rest = dotted.partition(".")
    if is_own(project, first):
        answer = resolve(project, dotted)
        return answer.value if isinstance(answer, Found) else None
    head = exported(project, first) or (_only_class(project, first) if first[:1].isupper() else None)
    if head is None or not rest:
        return head
    answer = resolve_in(project, head, rest)
    return answer.value if isinstance(answer, Found) else None


def _only_class(project: Project, name: str) -> PyClass | None:
    homes = [symbol for _, symbol in homes_of(project, name)]
    return homes[0] if len(homes) == 1 and isinstance(homes[0], PyClass) else None
