"""Whether a list that only a heading or a sentence ties to a callable is about that callable."""

from __future__ import annotations

import re

from truedoc.findings.grounds import Grounds
from truedoc.python.definition_text import definition_text
from truedoc.queries.project import Project, stored_query
from truedoc.references.accepted import Accepted
from truedoc.references.parameters import ParameterList
from truedoc.vocabulary.lookups import matches_in_core, quoted_at

_DEFINERS = ("def", "class", "function", "func", "fn")
_LONGEST_HEADER = 3000


def with_whose_list(
    project: Project, listing: ParameterList, accepted: Accepted, name: str, grounds: Grounds
) -> Grounds:
    """The grounds of a problem about a listed name, with a doubt if only the nearby text says whose list it is."""
    if not listing.is_inferred:
        return grounds
    title = listing.symbol.qualname
    if name not in accepted.slots and name in _parameters_of_namesakes(project, listing.symbol.facts.name):
        return Grounds().doubted("referent", f"another `{listing.symbol.facts.name}` has a `{name}`")
    grounds = grounds.doubted("referent", f"only the text around it says that the list is about `{title}`")
    names = {each.name.text for each in listing.parameters}
    # A tool, a request or a settings file that wraps the callable shares most of its names, and adds its own.
    may_be_a_key = name not in accepted.slots and not listing.is_signature and quoted_at(project, name)
    fits = listing.is_signature or 2 * len(names & accepted.slots.keys()) >= len(names)
    return grounds.witnessed("source", "the rest of it fits" if fits and not may_be_a_key else None)


@stored_query
def _parameters_of_namesakes(project: Project, name: str) -> tuple[str, ...]:
    """The words in the headers of all definitions of this name, nested ones and other languages'."""
    word = re.escape(name)
    pattern = rf"{word}(?:{'|'.join(f'(?<={each} {word})' for each in _DEFINERS)})"
    places = [place for place, _ in matches_in_core(project, name, pattern)]
    texts = (definition_text(project, place)[:_LONGEST_HEADER] for place in places)
    headers = (re.split(r'''"""|\) ?(?:->|:\n|\{)''', text)[0] for text in texts)
    return tuple(sorted({word for header in headers for word in re.findall(r"\w+", header)}))
