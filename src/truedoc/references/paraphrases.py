"""Hand-written signatures that give a positional parameter a more telling name than the code does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from truedoc.markup.documents import readable_documents
from truedoc.queries.project import Project, query, stored_query
from truedoc.references.accepted import accepted_by
from truedoc.references.parameters import ParameterList, parameter_lists
from truedoc.references.rendered import reference_pages
from truedoc.syntax.python.standard_names import RECEIVERS
from truedoc.text.spelling import is_typo

# One or two are more likely renames that the docs missed.
_FEWEST_FOR_A_HABIT = 3


def paraphrased(project: Project, listing: ParameterList) -> Iterator[tuple[str, str]]:
    """The written and the declared name of each required parameter that differs in nothing but its name."""
    if not listing.is_signature:
        return
    slots = accepted_by(project, listing.symbol).slots
    written = [each for each in listing.parameters if each.name.text not in RECEIVERS]
    declared = [each for each in slots.values() if each.name not in RECEIVERS]
    names = {each.name.text for each in written}
    for listed, slot in zip(written, declared, strict=False):
        name = listed.name.text
        if listed.stars or listed.default or slot.kind != "positional" or not slot.is_required:
            continue
        is_slip = is_typo(name, slot.name) and name != slot.name.strip("_")
        if name not in slots and slot.name not in names and not is_slip:
            yield name, slot.name


@stored_query
def paraphrases_on(project: Project, path: str) -> tuple[tuple[str, str, str], ...]:
    """The callable, the written name and the declared name of each parameter that a page paraphrases."""
    listings = (each for document in readable_documents(project, path) for each in parameter_lists(project, document))
    return tuple((each.symbol.qualname, *pair) for each in listings for pair in paraphrased(project, each))


@query
def paraphrase_has_synonym(project: Project, path: str) -> dict[tuple[str, str], bool]:
    """For each callable and paraphrased name on the page, whether the page has yet another name for that parameter."""
    meant = {(title, written): real for title, written, real in paraphrases_on(project, path)}
    counts = Counter((title, real) for (title, _), real in meant.items())
    return {key: counts[key[0], real] > 1 for key, real in meant.items()}


@stored_query
def is_paraphrasing_a_habit(project: Project) -> bool:
    """Whether the reference paraphrases several parameters. One rename that touched many callables counts once."""
    declared: set[str] = set()
    for path in reference_pages(project):
        declared.update(name for _, _, name in paraphrases_on(project, path))
        if len(declared) >= _FEWEST_FOR_A_HABIT:
            return True
    return False
