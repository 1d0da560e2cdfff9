"""Reports the faults that a reader noticed, each with what it takes on trust about the renderer."""

from __future__ import annotations

import os
import posixpath
from collections.abc import Iterator
from itertools import pairwise

from truedoc.context.lexicon.conflicts import ABOUT_CONFLICTS, ABOUT_GIT
from truedoc.document.blocks import CodeBlock, Directive, Heading, Opaque, Paragraph
from truedoc.document.model import Document, Fault
from truedoc.document.page import Page, Site
from truedoc.findings import Fix, Outcome, Problem
from truedoc.findings.grounds import CERTAIN, Grounds
from truedoc.generators.catalogue import generator_of
from truedoc.markup import conflicts
from truedoc.markup.documents import read_as
from truedoc.queries.project import Project, query, text_of
from truedoc.references.shown import is_shown
from truedoc.sites.assembly import including_pages, is_left_out, is_note_on_folder
from truedoc.sites.gitlab import is_on_gitlab
from truedoc.sites.openness import why_open
from truedoc.sites.pointers import is_pointed_at
from truedoc.sites.readership import has_docs_site, why_not_on_github, with_inferred_reader
from truedoc.sites.references import sites_showing
from truedoc.sites.unmodelled import unmodelled_site
from truedoc.syntax.python.import_lines import import_lines
from truedoc.text import Fragment, Unreadable
from truedoc.text.path_kinds import is_example
from truedoc.text.regex import regex

_MARKER = regex(r"(?P<link>!?\[[^\[\]]*+\]\()|\.\. |[:{][\w:-]++\}?|[^\w\s]{1,3}")
_NUMBER = regex(r"\d+")
_ENDS_IN_PRINTED_TEXT = regex(r"(?m)^(?:>>>|\.\.\.) +print\(.*+(?:\n(?!>>>).*+)++\Z")
_CHARACTER_LEVEL = regex(r"(?im)^[^#\n]*?character[-_]level[-_]inline[-_]markup\W++(?:1|on|true|yes)\b")


def problems_of(project: Project, document: Document, rule: str) -> Iterator[Outcome]:
    """A rule's faults, each with its grounds."""
    for fault in document.faults:
        if fault.rule != rule:
            continue
        location = (fault.text.strip(" \t") or fault.text).location()
        fix = _fix(fault)
        subject = " ".join(fault.text.text.split())[:200]
        grounds = _grounds(project, document, fault)
        problem = Problem(location, fault.message, subject, fault.help, fix=fix, grounds=grounds)
        if fault.is_minor:
            grounds = grounds.among(f"build warnings that spoil no page (`--select {rule}` lists them)")
            problem = problem._replace(severity="warning", grounds=grounds._replace(is_harmless=True))
        elif rule == "unclosed-fence" and grounds.cause is None:
            problem = problem._replace(grounds=grounds.among(_like_fences(fault))._replace(is_rare=True))
        yield problem


def _like_fences(fault: Fault) -> str:
    """The cause of the open blocks that have the same mark and, but for its numbers, the same message."""
    mark = fault.text.text.strip()[:1]
    return f"blocks of {mark * 3} with the fault “{_NUMBER.sub('N', fault.message)}”"


def _fix(fault: Fault) -> Fix | None:
    old, new = fault.text if fault.replaced is None else fault.replaced, fault.replacement
    if new is None:
        return None
    if "\n" in old.text and old.source.text[old.start : old.end] != old.text:
        # Margins lie between its lines, which the replacement lacks. So only what differs is replaced.
        head = len(os.path.commonprefix([old.text, new]))  # noqa: RUF071 - these are not paths
        tail = len(os.path.commonprefix([old.text[head:][::-1], new[head:][::-1]]))  # noqa: RUF071
        old, new = old[head : len(old) - tail], new[head : len(new) - tail]
        if "\n" in new:
            return None
    return (Fix.safe if fault.is_safe else Fix.unsafe)(old.location(), new)


def _grounds(project: Project, document: Document, fault: Fault) -> Grounds:
    """The grounds of a fault. It is proved where all that renders the page is known.

    Under an unknown add-on, a botched construct still has a witness, since no add-on sets out to read that. Syntax that
    is well-formed elsewhere is just what an add-on may supply.
    """
    if fault.marker == conflicts.MARKER:
        return CERTAIN.doubted("context", _why_shown_on_purpose(document, fault))
    if doubt := fault.doubt or _why_shifted(document) or _why_output(document, fault):
        return CERTAIN.doubted("referent", doubt)
    if fault.anchor and not is_pointed_at(project, fault.anchor):
        return CERTAIN.doubted("context", f"nothing points at `{fault.anchor}`, so no reader is led astray")
    if fault.needs_whole_page and (reason := _why_partial(project, document)):
        return CERTAIN.doubted("namespace", reason)
    if fault.needs_word_bounds and (reason := _why_no_word_bounds(project, document.page.site)):
        return CERTAIN.doubted("namespace", reason)
    if fault.rule != "unclosed-fence" and (reason := _why_read_off_site(project, document, fault)):
        return CERTAIN.doubted("context", reason)
    if fault.rule == "unclosed-fence" and _is_unshown_module(project, document):
        return CERTAIN.doubted("context", "the project's site leaves this module's docstring out")
    if fault.rule == "malformed-directive" and document.page.dialect == "github" and is_on_gitlab(project):
        return CERTAIN.doubted("namespace", "GitLab may show this page, and has its own rules for alerts")
    grounds = _by_renderer(project, document, fault)
    if document.owner is None or all(each.rule != "wrong-dialect" for each in document.faults):
        return grounds
    if reason := _why_for_another_site(project, document):
        return CERTAIN.doubted("referent", reason)
    # Many tools read docstrings. Where they keep to another dialect, they are written for one that we don't know.
    is_foreign = fault.rule == "wrong-dialect"
    return grounds.among("uses of another dialect in docstrings" if is_foreign else "docstrings in another dialect")


def _is_unshown_module(project: Project, document: Document) -> bool:
    """Whether it is the docstring at the top of a file, such as a script's, that the project's site doesn't show."""
    is_of_module = document.owner is not None and document.owner.kind == "module"
    return is_of_module and not is_shown(project, document) and has_docs_site(project)


def _why_read_off_site(project: Project, document: Document, fault: Fault) -> str | None:
    """Whether Markdown in a site's folder is read in the repository, where the site's dialect doesn't apply."""
    page, path = document.page, document.path
    if page.site is None or page.kind != "text" or page.dialect == "rst":
        return None
    may_be_a_partial = "/_" in f"/{path}"
    is_off_site = is_left_out(project, document) or is_note_on_folder(project, page.site, path)
    if not is_off_site or may_be_a_partial or including_pages(project, path):
        return None
    if (fault.text.start, fault.message) in _faults_on_github(project, document):
        return None
    return "it is read in the repository rather than on the site, and may be written for GitHub"


@query
def _faults_on_github(project: Project, document: Document) -> frozenset[tuple[int, str]]:
    """The start and the message of each fault that a site's page has when GitHub shows it."""
    try:
        read = read_as(project, Page(document.path, "text", "github"), Fragment.of(project.read(document.path)))
    except Unreadable:
        return frozenset()
    return frozenset((fault.text.start, fault.message) for each in read for fault in each.faults)


def _why_for_another_site(project: Project, document: Document) -> str | None:
    """Whether a second API reference reads docstrings in other markup, as after a move from Sphinx to MkDocs."""
    is_rst = document.page.dialect == "rst"
    for site in sites_showing(project, document)[1:]:
        if (site.docstrings == "rst") != is_rst and not is_example(site.config):
            return f"it may be written for `{site.config}`, which reads docstrings in other markup"
    return None


def _by_renderer(project: Project, document: Document, fault: Fault) -> Grounds:
    site = document.page.site
    reason = _why_rewritten(project, site, document) if site else why_not_on_github(project, document.path)
    if reason is None:
        return with_inferred_reader(project, document.page, CERTAIN)
    grounds = CERTAIN.doubted("namespace", reason)
    if site is None and fault.rule == "malformed-directive" and unmodelled_site(project, document.path):
        return grounds  # Each of those generators has alerts and containers of its own.
    marker = _foreign_marker(fault)
    if marker is None:
        return grounds.witnessed("slip", "it is one slip from markup that the page's own dialect has")
    if site is None or marker in _build_code(project, site):
        return grounds
    grounds = grounds.witnessed("source", f"no code of the site's own spells `{marker}`")
    # An add-on from elsewhere would show as a habit, unless the same text is also written in the site's own dialect.
    has_own_roles = fault.rule == "wrong-dialect" and any(each.kind == "role" for each in document.references)
    return grounds if has_own_roles else grounds.among(f"uses of `{marker}`")


def _why_partial(project: Project, document: Document) -> str | None:
    """Why the renderer may see more than this file on its page."""
    if any(each.form == "include" for each in document.includes):
        return "the page includes other markup, which may set it right"
    hosts = including_pages(project, document.path)
    return f"`{hosts[0]}` includes it, which may set it right" if hosts else None


def _why_shown_on_purpose(document: Document, conflict: Fault) -> str | None:
    """Whether a conflict is an example: it stands in code or HTML, and is another tool's or on a page about git."""
    above = [each for each in document.blocks if each.text.start <= conflict.text.start]
    if not any(isinstance(each, CodeBlock | Opaque) and conflict.text.start < each.text.end for each in above):
        return None
    if not conflicts.is_labelled_by_git(conflict.text.text):
        return "another program may print or read such marks"
    lead_in = next((each.text.text for each in reversed(above) if isinstance(each, Paragraph | Heading)), "")
    is_about_git = ABOUT_GIT.search(lead_in) or ABOUT_CONFLICTS.search(document.text.text)
    return "the page is about conflicts" if is_about_git else None


def _why_no_word_bounds(project: Project, site: Site | None) -> str | None:
    """Whether a site lets inline markup stand inside a word, as those in Chinese or Japanese may."""
    paths = (site.config, posixpath.join(posixpath.dirname(site.config), "docutils.conf")) if site else ()
    path = next((each for each in paths if _CHARACTER_LEVEL.search(text_of(project, each))), None)
    return path and f"`{path}` lets markup stand inside a word"


def _why_shifted(document: Document) -> str | None:
    """Whether an escape starts a line of a docstring. That resets its margin, so a fault may only be a symptom."""
    lines = document.text.lines() if document.owner else ()
    if any(second.text.strip() and first.line == second.line for first, second in pairwise(lines)):
        return "an escape breaks a line of the docstring, which may be the real cause"
    return None


def _why_output(document: Document, fault: Fault) -> str | None:
    """Whether the fault follows a doctest that ends in printed text, which may go on after a blank line."""
    before = (each for each in reversed(document.blocks) if each.text.start < fault.text.start)
    last = next((each for each in before if isinstance(each, (CodeBlock, Directive, Heading))), None)
    if document.owner is None or not isinstance(last, CodeBlock) or last.text.end > fault.text.start:
        return None
    return "it may be more of what the example above prints" if _ENDS_IN_PRINTED_TEXT.search(last.code.text) else None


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
        imported = {module.partition(".")[0] for line in import_lines(text) for module in line.modules()}
        beside = (posixpath.join(posixpath.dirname(path), f"{name}.py") for name in sorted(imported))
        texts += [text, *(source.text for each in beside if (source := project.source(each)))]
    return "\n".join(texts).replace("\\", "")
