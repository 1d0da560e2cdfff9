"""The outcomes for pasted `--help` output, and for tables and lists of options."""

from __future__ import annotations

from collections.abc import Iterator

from truedoc.commands.listings.lookups import (
    listed_choices,
    listed_commands,
    listed_options,
    listings,
    option_grounds,
    owners_of,
    with_whose,
)
from truedoc.commands.listings.pasted import pasted_help
from truedoc.commands.listings.subjects import title_of
from truedoc.commands.newcomers import why_brought_along
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.findings import Fix, Outcome, Problem, Related, Unverified, Verified
from truedoc.findings.grounds import Grounds
from truedoc.queries.project import Project
from truedoc.text import Fragment
from truedoc.text.listing import listed
from truedoc.text.suggest import did_you_mean, suggest


def options_in_listings(document: Document, project: Project) -> Iterator[Outcome]:
    for listing in listings(project, document):
        subject = listing.subjects[0]
        for answer in listed_options(project, document, listing):
            name, _, lookup = answer
            if isinstance(lookup, Found):
                yield Verified.at(name.location())
            elif isinstance(lookup, Unknown):
                yield Unverified(name.location(), lookup.reason)
            else:
                owners = [title_of(each) for each in owners_of(subject, name.text)]
                message = f"`{title_of(subject)}` has no option `{name.text}`"
                grounds = option_grounds(project, document, listing, answer, lookup)
                advice = f"it belongs to {listed(owners, 3)}" if owners else None
                shown = {each.text for entry in listing.entries for each in entry.names}
                yield _problem(name, title_of(subject), message, _without(lookup, shown), grounds, advice)


def commands_in_listings(document: Document, project: Project) -> Iterator[Outcome]:
    for listing in pasted_help(project, document):
        title, answers = title_of(listing.subjects[0]), list(listed_commands(listing))
        held = sum(isinstance(lookup, Found) for _, lookup in answers)
        for name, lookup in answers:
            if isinstance(lookup, Found):
                yield Verified.at(name.location())
            elif isinstance(lookup, Unknown):
                yield Unverified(name.location(), lookup.reason)
            else:
                grounds = with_whose(listing, lookup.grounds())
                group = listing.subjects[0].lineage[-1]
                grounds = grounds.doubted("context", why_brought_along(project, document, group, name.text))
                if held > len(answers) - held:
                    grounds = grounds.witnessed("peers", f"`{title}` has {held} of the commands listed with it")
                missing = _without(lookup, {each.text for each in listing.commands})
                advice = f"it has {listed(lookup.candidates)}"
                yield _problem(name, title, f"`{title}` has no command `{name.text}`", missing, grounds, advice)


def choices_in_listings(document: Document, project: Project) -> Iterator[Outcome]:
    for listing in listings(project, document):
        title = title_of(listing.subjects[0])
        for choice, option, lookup in listed_choices(listing):
            if isinstance(lookup, Found):
                yield Verified.at(choice.location())
            elif isinstance(lookup, Unknown):
                yield Unverified(choice.location(), lookup.reason)
            else:
                message = f"`{choice.text}` is not a choice for `{option.name}` of `{title}`"
                advice = f"it takes {listed(lookup.candidates)}"
                yield _problem(choice, title, message, lookup, with_whose(listing, lookup.grounds()), advice)


def _without(missing: Missing, shown: set[str]) -> Missing:
    """The miss without the candidates that the listing shows already, since those can't be an entry's new name."""
    return missing.restated(missing.name, tuple(each for each in missing.candidates if each not in shown))


def _problem(
    name: Fragment, title: str, message: str, missing: Missing, grounds: Grounds, advice: str | None
) -> Problem:
    near = suggest(name.text, missing.candidates) if len(name.text) > len("-x") else None
    return Problem(
        name.location(),
        message,
        subject=f"{title} {name.text}",
        help=did_you_mean(near) or advice,
        related=(Related(missing.where, "defined here"),) if missing.where else (),
        fix=Fix.suggested(name.location(), near),
        grounds=grounds,
    )
