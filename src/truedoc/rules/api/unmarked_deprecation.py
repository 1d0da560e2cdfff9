"""The code or schema deprecates something, and its reference entry doesn't say so.

Readers adopt it from the reference, and learn the truth from a warning at run time or from its removal. This covers
what API entries render, members and listed parameters included; headings and lists that name a function or class; and
the entries of config keys and command-line options.

It is proved by a mark in the code: `@deprecated`, the project's own decorator, or a deprecated field, schema key or
option. A `warnings.warn` that always runs makes it `likely` where its message opens with the name, or has no subject.
It is only `possible` for a row of a summary, on a page that the navigation leaves out, for a member that an
`autodoc-skip-member` hook may hide, and in a reference that mostly leaves its deprecations unmarked.

Wrong:

    -- shop/__init__.py --
    import warnings

    def cost(sku):
        "Return the price."
        warnings.warn("cost() is deprecated; use price()", DeprecationWarning)
    -- docs/conf.py --
    extensions = ["sphinx.ext.autodoc"]
    -- docs/index.rst --
    .. autofunction:: shop.cost

Right:

    -- docs/index.rst --
    .. autofunction:: shop.cost

       .. deprecated:: 2.0
          Use ``price()``.

It stays silent where:

- the docstring, the entry, its section or its page says so, even misspelt;
- the class or module around it is marked;
- the decorator or the site adds the note by itself;
- only some values set off the warning;
- a decorator names a parameter without saying that this is what goes;
- it is a member of what an `autosummary` lists, and so may get no more than a row in a table.
"""

from collections.abc import Iterator

from truedoc.deprecation.entries import deprecated_in_reference
from truedoc.document.model import Document
from truedoc.findings import Outcome, Problem, Related, Unverified, Verified
from truedoc.queries.project import Project
from truedoc.rules.base import Rule

RULE = Rule("warning", "code", needs=("api_entries", "headings", "fields", "tables"), skips_history=True)

_ENTRIES = "entries of deprecated things"


def check(document: Document, project: Project) -> Iterator[Outcome]:
    for entry in deprecated_in_reference(project, document):
        if isinstance(entry, Unverified):
            yield entry
        elif entry.is_admitted:
            yield Verified(cause=_ENTRIES)
        else:
            message = f"{entry.title} is deprecated, but its reference entry doesn't say so"
            help = f"mark it as deprecated; the code says: {entry.notice}" if entry.notice else "mark it as deprecated"
            related = (Related(entry.mark.location, "deprecated here"),)
            # That other entries are marked doesn't show what this one's warning is about.
            grounds = entry.grounds if entry.grounds.is_bare_guess else entry.grounds.among(_ENTRIES)
            yield Problem(entry.location, message, entry.title, help, related, grounds=grounds)
