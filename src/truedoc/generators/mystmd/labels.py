"""The labels of a project. Each is known on all its pages, and so is each heading that has none."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from typing import NamedTuple

from truedoc.document.defined import normal_name
from truedoc.evidence.lookup import Found, Lookup, Missing, Namespace, Unknown
from truedoc.generators.base.files import files_under, linked_path
from truedoc.generators.base.slugs import skeleton
from truedoc.generators.base.view import SiteView
from truedoc.generators.mystmd.config import read_config
from truedoc.generators.mystmd.contents import absent_paths
from truedoc.generators.mystmd.glossary import terms
from truedoc.queries.ordering import in_order
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.pandoc_formats import CROSS_REFERENCE_TYPES
from truedoc.syntax.values import strings
from truedoc.text.regex import regex

# Each is sought in the source as it lies, which for a notebook is JSON.
_WRITTEN_LABELS = (
    regex(r"""(?m)(?:^[ \t]*+:?|[#%/]\|[ ]?|":?)label"?:[ \t]*+["']?([^\s"'\\][^\n"'\\]*+)"""),
    regex(r'(?m)^\+\+\+.*"id":\s*"([^"\n]+)"'),
    regex(r"\\label\{([^{}\n]+)\}"),
    regex(r"\$\$[ \t]*\(([^()\s]+)\)"),
    regex(r"\{[\w:-]++(?: ++[^\s#{}]++)*+ ++#([\w:.-]+)"),
    regex(r"(?m)^\(([^()\n]+)\)=[ \t]*$"),
)
_LABELLED_HEADING = regex(r"(?m)^\([^()\n]+\)=\s*\n#{1,6} +(.*\S)")
_OPENING_HEADING = regex(r"(?:---\n(?:.*\n)*?---\n)?+\s*+# +(.*\S)")
_CUSTOMARY_START = regex(rf"(?i)(?:{CROSS_REFERENCE_TYPES}|tab|table|figure|eqn)[-:_]")
_DERIVED = regex(r"-(?:code|outputs?(?:-\d+)?|[a-z])$")


def identifier(label: str) -> str:
    return normal_name(re.sub("['\"\u2018\u2019\u201c\u201d]", "", label))


def html_id(label: str) -> str:
    """`2. Pay & go` is `id-2-pay-go`."""
    words = re.sub(r"[^a-z0-9-]", "-", identifier(label))
    return re.sub(r"-+", "-", re.sub(r"^(?=[0-9-])", "id-", words)).strip("-")


@query
def labels_of(project: Project, view: SiteView, path: str) -> frozenset[str]:
    """Those of one page, with what it includes."""
    parts = view.assembled(path)
    texts = [text_of(project, each) for each in view.files_of(path)]
    written = [label for text in texts for pattern in _WRITTEN_LABELS for label in pattern.findall(text)]
    written += strings(view.front_matter(path).get("label"))
    written += [label for part in parts for label in part.labels | part.ids]
    # A heading has no label of its own making where it has another, or becomes the page's title.
    labelled = Counter(title for text in texts for title in _LABELLED_HEADING.findall(text))
    if "title" not in view.front_matter(path) and (opening := _OPENING_HEADING.match(texts[0])):
        labelled[opening[1]] += 1
    implicit = set()
    for title in (title for part in parts for title in part.titles):
        if labelled[title.written]:
            labelled[title.written] -= 1
        else:
            implicit.add(html_id(title.plain))
    return frozenset({*map(identifier, written), *implicit} - {""})


@query
def project_labels(project: Project, view: SiteView) -> dict[str, str]:
    """Each label, with the first page that has it."""
    pages = [*view.site.settings["urls"], *view.site.settings["parts"]]
    return {label: path for path in reversed(pages) for label in labels_of(project, view, path)}


def why_label_possible(view: SiteView, written: str) -> str | None:
    """Why the build may make a label that no page states."""
    name = identifier(written)
    if name.startswith("term-") and isinstance(find_term(view, name.removeprefix("term-")), Found):
        return "a glossary defines the term"
    if _DERIVED.search(name) and _DERIVED.sub("", name) in project_labels(view.project, view):
        return "a labelled cell or figure gives labels to its parts"
    return _why_written_later(view.project, view)


@query
def _why_written_later(project: Project, view: SiteView) -> str | None:
    """Which listed page is made before the build, with labels that nothing shows yet."""
    absent = absent_paths(project, read_config(project, view.site.config), view.site.root)
    return next((f"the build may write `{path}`" for path in absent if view.may_supply(path)), None)


def find_term(view: SiteView, written: str) -> Lookup[str]:
    """The page whose glossary has a term. Punctuation is overlooked, since the markup in a term isn't parsed."""
    defined = terms(view.project, view)
    if page := _by_skeleton(view.project, view).get(skeleton(written)):
        return Found(page)
    if page := project_labels(view.project, view).get(identifier(f"term-{written}")):
        return Found(page)
    if reason := _why_written_later(view.project, view):
        return Unknown(reason)
    namespace = Namespace(open_to=view.why_labels_unseen())
    return namespace.lacks(normal_name(written), f"no glossary defines the term `{written}`", tuple(defined))


@query
def _by_skeleton(project: Project, view: SiteView) -> dict[str, str]:
    return {skeleton(term): page for term, page in terms(project, view).items()}


def find_cross_reference(view: SiteView, written: str) -> Lookup[str]:
    """The page with the label of `@fig-till`. The same markup cites a work, and people mention each other with it."""
    answer = Names(view).find_label(written)
    if not isinstance(answer, Missing):
        return answer
    if not _CUSTOMARY_START.match(written) and not answer.slip():
        return Unknown("it may be a citation or a mention")
    bibliographies = (path for path in files_under(view.project, view.site.root) if path.endswith(".bib"))
    is_cited = any(written.lower() in text_of(view.project, path).lower() for path in bibliographies)
    return Unknown("it is the key of a citation") if is_cited else answer


class Names(NamedTuple):
    """The lookups of `{ref}` and `{doc}`."""

    view: SiteView

    def find_label(self, written: str) -> Lookup[str]:
        project, name = self.view.project, identifier(written)
        labels = project_labels(project, self.view)
        if name in labels:
            return Found(labels[name])
        if reason := why_label_possible(self.view, name):
            return Unknown(reason)
        namespace = Namespace(open_to=self.view.why_labels_unseen())
        return namespace.lacks(name, f"no page defines the label `{written}`", in_order(project, frozenset(labels)))

    def find_document(self, host: str, written: str) -> Lookup[str]:
        view, name = self.view, written.partition("#")[0]
        stem = linked_path(view.site.root, host, name)
        if stem is None:
            return Unknown("it leads out of the repository")
        if path := source_at(view.project, stem) or project_labels(view.project, view).get(identifier(name)):
            return Found(path)
        if view.serves(name.lstrip("/")):
            return Unknown("the site has a page at that address")
        answer = view.absent_file(stem if view.site.has_page_suffix(stem) else f"{stem}.md")
        if not isinstance(answer, Missing):
            return answer
        meant = (posixpath.relpath(f"/{each}", f"/{posixpath.dirname(host)}") for each in answer.candidates)
        return answer.restated(written, tuple(map(view.site.without_suffix, meant)))

    def find_matching(self, host: str, pattern: str) -> Lookup[str]:
        return Unknown("mystmd has no toctree")


def source_at(project: Project, path: str | None) -> str | None:
    """The file that a link to a path leads to. A page's suffix may be left out."""
    paths = [path + suffix for suffix in ("", ".md", ".ipynb")] if path else []
    return next((each for each in paths if project.kind(each) == "file"), None)
