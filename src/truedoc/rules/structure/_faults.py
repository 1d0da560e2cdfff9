"""Reports the faults that a reader noticed, each with what it takes on trust about the renderer."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator

from truedoc.document.model import Document, Fault
from truedoc.document.page import Site
from truedoc.findings import Fix, Outcome, Problem, Unverified
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.generators.catalogue import generator_of
from truedoc.queries.project import Project, query
from truedoc.references.shown import is_shown
from truedoc.sites.openness import why_open
from truedoc.sites.readership import why_not_on_github, with_inferred_reader
from truedoc.text.regex import regex

_MARKER = regex(r"(?P<link>!?\[[^\[\]]*+\]\()|\.\. |[:{][\w:-]++\}?|[^\w\s]{1,3}")
_IMPORT = regex(r"(?m)^[ \t]*+(?:from|import) \.?(\w++)")


def problems_of(project: Project, document: Document, rule: str) -> Iterator[Outcome]:
    """A rule's faults. In a docstring that no page shows they are harmless, since it is read as it is written."""
    for fault in document.faults:
        if fault.rule != rule:
            continue
        location = (fault.text.strip(" \t") or fault.text).location()
        if not is_shown(project, document):
            yield Unverified(location, "no page shows this docstring")
            continue
        fix = None
        if fault.replacement is not None:
            place = (fault.text if fault.replaced is None else fault.replaced).location()
            fix = (Fix.safe if fault.is_safe else Fix.unsafe)(place, fault.replacement)
        subject = " ".join(fault.text.text.split())[:200]
        yield Problem(location, fault.message, subject, fault.help, fix=fix, grounds=_grounds(project, document, fault))


def _grounds(project: Project, document: Document, fault: Fault) -> Grounds:
    """A fault is proved where all that renders the page is known.

    Otherwise a botched construct is still one, since no add-on sets out to read that. But syntax that is well-formed
    elsewhere is just what an add-on supplies.
    """
    if fault.doubt:
        return CERTAIN.doubted("referent", fault.doubt)
    site = document.page.site
    reason = _why_rewritten(project, site, document) if site else why_not_on_github(project, document.path)
    if reason is None:
        return with_inferred_reader(project, document.page, CERTAIN)
    grounds = CERTAIN.doubted("namespace", reason)
    marker = _foreign_marker(fault)
    if marker is None:
        return grounds.witnessed("slip", "it is one slip from markup that the page's own dialect has")
    if site is None or marker in _build_code(project, site):
        return grounds
    grounds = grounds.witnessed("source", f"no code of the site's own spells `{marker}`")
    # An add-on from elsewhere would show as a habit, unless the same text is also written in the site's own dialect.
    has_own_roles = fault.rule == "wrong-dialect" and any(each.kind == "role" for each in document.references)
    return grounds if has_own_roles else grounds.among(f"uses of `{marker}`")


def _why_rewritten(project: Project, site: Site, document: Document) -> str | None:
    return why_open(project, site, "markup") or (why_open(project, site, "docstrings") if document.owner else None)


def _foreign_marker(fault: Fault) -> str | None:
    """The text by which an add-on would know the construct, such as `[!`, `:ref:` or `](`. None for a botched one."""
    if fault.marker or fault.rule != "wrong-dialect":
        return fault.marker
    match = _MARKER.search(fault.text.text)
    if match is None:
        return fault.text.text
    return "](" if match["link"] else match[0]


@query
def _build_code(project: Project, site: Site) -> str:
    """The site's own scripts and the modules beside them that they import, without the backslashes of patterns."""
    config = project.source(site.config) if site.config.endswith(".py") else None
    texts = [config.text] if config else []
    for path, text in generator_of(site).build_scripts(project, site).items():
        beside = (posixpath.join(posixpath.dirname(path), f"{name}.py") for name in sorted(set(_IMPORT.findall(text))))
        texts += [text, *(source.text for each in beside if (source := project.source(each)))]
    return "\n".join(texts).replace("\\", "")
