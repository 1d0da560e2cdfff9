"""All that truedoc asks of a site generator.

A generator states `name` and `config_names`, and implements `read_site`. The rest has defaults, which describe a plain
generator: it builds `a/b.md` as `a/b.html`, copies other files, rewrites links to sources and makes GitHub's slugs.
A `path` is from the repository's root, and a `url` from the top of the built site.
"""

from __future__ import annotations

import enum
import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, Protocol

from truedoc.document.claims import Reference
from truedoc.document.defined import Definitions
from truedoc.document.page import ALL_SETTINGS, Dialect, SettingString, Site
from truedoc.evidence.lookup import Lookup, Unknown
from truedoc.generators.base import slugs
from truedoc.generators.base.effects import AddOn, unknown
from truedoc.generators.base.files import as_file, copied_files
from truedoc.generators.base.links import SiteLink
from truedoc.generators.base.view import Answer, SiteView
from truedoc.queries.project import Project
from truedoc.text.paths import matches_glob, relative_to

FrontMatter = Callable[[str], dict[str, Any]]
"""Gives the `routing_keys` and `redirect_keys` of a page's front matter. It parses the page, so ask only if need be."""

FIRST_HEADING = "#"
"""A further key in what `FrontMatter` gives: the page's first heading as it is written, if that is of level 1."""

Fault = Literal["file", "anchor", "label", "object", "import", "setting"]
"""What a build may warn of.

- `file`: a source file that a link, an image, an include or the navigation names is missing.
- `anchor`: a Markdown link to a source file has a fragment that the page lacks.
- `label`: a label, document, target or substitution isn't defined.
- `object`: a reference to an object of the code isn't resolved.
- `import`: the object of an API entry can't be loaded.
- `setting`: a setting has a wrong value, or names a missing path.
"""

Runner = Literal["notebook", "jupyter-execute", "doctest", "ipython", "plot"]
"""What runs a page's blocks, in a namespace of its own. `notebook` stands for MyST's and Quarto's cells too."""

BodyUse = Literal["markdown", "verbatim", "dropped"]
"""A shortcode renders its body, puts it out as it is written, or shows none of it."""

FROM_ANOTHER_PROJECT = "intersphinx may supply it"
"""As `Missing.open_to`: the name may well be another project's, so it takes a witness to be listed at all."""

COMMON_REDIRECT_KEYS = ("redirect_from", "aliases")


class Versioning(enum.Enum):
    """Whether a published site's addresses start with a version, as `/en/latest/` does."""

    NEVER = enum.auto()
    POSSIBLE = enum.auto()
    USUAL = enum.auto()
    """So a link from the host's root likely leaves the site."""
    BY_RELEASE = enum.auto()
    """The settings say so, and `latest` is the last release rather than this revision."""


class Platform(NamedTuple):
    """A host that serves the sites of many projects."""

    url: str
    name: str


class Entry(NamedTuple):
    """A page that a site's navigation lists. In `Missing`, the candidate is the entry as it should be written."""

    written: SettingString
    answer: Lookup[str]


class SettingLink(NamedTuple):
    """A link that a site's settings put on its pages."""

    written: SettingString
    answer: Answer


class NeededPath(NamedTuple):
    """A path in a site's settings. In `Missing`, the candidate is the path as it should be written."""

    setting: str
    written: SettingString
    answer: Lookup[str]


class Strictness(NamedTuple):
    stated_in: str
    """The file that makes the build strict."""
    faults: frozenset[Fault]
    """Those on which it fails."""


class SiteNames(Protocol):
    """The names by which any page of a site refers to another, with no path or URL. Each lookup finds a page."""

    def find_label(self, written: str) -> Lookup[str]:
        """The page with a label, as `:ref:` takes it."""

    def find_document(self, host: str, written: str) -> Lookup[str]:
        """The page with a document's name, as `:doc:` or a toctree on the page `host` takes it."""

    def find_matching(self, host: str, pattern: str) -> Lookup[str]:
        """A page whose name matches a glob of documents' names."""


class Generator(ABC):
    """It holds no state: all that is known of one site is in its `Site`."""

    # Finding a site and its pages

    name: str
    """That of its module, with `-` for `_`. Commands that build its sites are taken to hold it."""
    config_names: tuple[str, ...]
    """The names that its settings file may have, the usual one first."""
    yields_to_others = False
    """Where another generator's settings claim the same folder, this one's are taken for a leftover."""
    outranks_others = False
    """Where another generator's settings claim the same folder, and the host names neither, this one's count."""
    markdown_docstrings: Dialect = "github"
    """The dialect of docstrings where the `docstring-markup` setting asks for Markdown and the site states none."""

    @abstractmethod
    def read_site(self, project: Project, config: str) -> Site:
        """The site of a settings file, which may be missing, unreadable or of any shape."""

    @property
    def detected_by(self) -> tuple[str, ...]:
        """The names of the files that `detect` is asked about."""
        return self.config_names

    def detect(self, project: Project, path: str) -> Site | None:
        """The site of such a file; None where the file is another tool's."""
        return self.read_site(project, path)

    def detect_by_content(self, project: Project) -> Iterable[Site]:
        """The sites whose settings have another name than those of `detected_by`. It reads only likely files."""
        return ()

    def settings_files(self, project: Project, site: Site) -> Iterable[str]:
        """The files that its settings are read from. Each must parse."""
        return (site.config,)

    def translations(self, project: Project, site: Site) -> list[Site]:
        """The sites in other languages that have no settings file of their own."""
        return []

    def dialect_of(self, project: Project, site: Site, path: str) -> Dialect | None:
        """The markup of a file in the site's folders; None where the site neither builds nor includes it."""
        dialect = next((dialect for suffix, dialect in site.suffixes.items() if path.endswith(suffix)), None)
        return dialect if dialect and self.renders(project, site, path) else None

    def renders(self, project: Project, site: Site, path: str) -> bool:
        """Whether the site builds a file with one of its suffixes, or may include it in a page that it builds."""
        return True

    def adopts(self, project: Project, site: Site, path: str) -> bool:
        """Whether a page that lies in no site's folders is to be read as part of this one."""
        return False

    def is_excluded(self, site: Site, path: str) -> bool:
        """Whether the site's settings keep a file of its folder out of the build."""
        return matches_glob(site.excluded, relative_to(path, site.root))

    # Where files are served

    routing_keys: tuple[str, ...] = ()
    """The keys of front matter that `built_paths` reads."""
    redirect_keys: tuple[str, ...] = ()
    """The keys of front matter that list a page's old URLs. The first that a page has counts."""
    has_urls_from_root = True
    """A page's URL is, as a rule, its source's path from `Site.root`."""
    made_urls: re.Pattern[str] | None = None
    """What a build may serve with no source, beside the sitemaps, feeds, styles and scripts that any may."""

    def built_paths(self, site: Site, path: str, front_matter: FrontMatter) -> list[str]:
        """A page's file in the built site; several where that depends on how or when it is built."""
        return [f"{posixpath.splitext(relative_to(path, site.root))[0]}.html"]

    def static_files(self, project: Project, site: Site) -> dict[str, str]:
        """Each file of the built site that is no page, with its source."""
        return self.assets_in(project, site, site.root)

    def assets_in(self, project: Project, site: Site, folder: str | None) -> dict[str, str]:
        """The `static_files` of a folder that is copied to the site's top, but for its pages and what is excluded."""
        suffixes = tuple(site.suffixes)
        copied = copied_files(project, folder).items()
        return {url: path for url, path in copied if not path.endswith(suffixes) and not self.is_excluded(site, path)}

    def sourceless_files(self, project: Project, site: Site) -> Iterable[str]:
        """The files of the built site that the settings ask for, such as redirects."""
        return ()

    def redirected_files(self, folder: str, url: str) -> Iterable[str]:
        """The files that an old URL under `redirect_keys` may give. `folder` is that of its page, from the top."""
        return as_file(posixpath.normpath(posixpath.join("/", folder, url))), as_file(url)

    def fallback_files(self, url: str) -> Iterable[str]:
        """The files that its own server tries for a URL, after those that any web server does."""
        return ()

    def why_served(self, view: SiteView, url: str) -> str | None:
        """Why the site may serve a URL that is not among its routes."""
        return None

    def withheld_files(self, view: SiteView) -> Mapping[str, str]:
        """The files that the built site would have but for a setting, each with a clause that names the cause."""
        return {}

    def url_to_suggest(self, route: str, written: str) -> str:
        """How a link should name a file of the built site, in place of the URL `written`."""
        return route.removesuffix("index.html")

    # Where the site is published

    is_on_read_the_docs = False
    """Read the Docs builds it, and `.readthedocs.yaml` has a key of its `name`."""
    platform: Platform | None = None
    """Where all its sites are published, so that a link that starts with `/` is from the root of that host."""
    owns_root_links = False
    """A link that starts with `/` always leads into the site, never to another part of its host."""

    is_whole_of_its_host = False
    """Its host serves nothing among its pages, and follows no redirect, that the repository doesn't show."""

    def versioning(self, site: Site) -> Versioning:
        return Versioning.NEVER

    def base_path(self, site: Site) -> str | None:
        """The site's folder on its host, where a setting states that apart from `Site.url`."""
        return None

    def customary_urls(self, site: Site, distribution: str) -> Iterable[str]:
        """Where the site of a distribution is published although no setting says so."""
        return ()

    def site_serving(self, site: Site, url: str, sites: Sequence[Site]) -> tuple[Site, str]:
        """Which of the project's sites serves a URL under this one's address, with the URL from that site's top."""
        return site, url

    # Links

    has_partials = False
    """A file in `_includes`, or whose name starts with `_`, is there to be included in pages that aren't known."""
    serves_plain_markdown = False
    """It also publishes the Markdown in its folder that `renders` leaves to GitHub."""
    allows_space_before_label = False
    """Unlike in CommonMark, `[text] [label]` is one link."""
    includes_start_at_host = False
    """An include in an included file is from the page that is built, not from that file."""

    imports_start_at_root = False
    """An MDX import that starts with `/` is from the site's folder."""
    link_attributes: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """Its own MDX components or MyST directives that take URLs, each with those attributes in lower case."""
    snippet_folders: tuple[str, ...] = ()
    """Where `<Snippet file="…" />` looks, from the site's folder. Empty where that element includes nothing."""

    def resolve_link(self, written: SiteLink) -> Answer:
        return written.as_source_or_url()

    def resolve_scheme(self, view: SiteView, target: str) -> Answer | None:
        """Where a target leads that starts with a scheme of its own. None for any other scheme."""
        return None

    def tagged_source(self, project: Project, site: Site, target: str) -> tuple[str, str] | None:
        """The file that a template tag in a link's target names, and the fragment after the tag."""
        return None

    def why_withheld(self, project: Project, site: Site, path: str) -> str | None:
        """Why the site has no page for a source that a template tag names, as a clause about that source."""
        return None

    def without_base(self, target: str) -> str:
        """A link's target, with `/` in place of a template that stands for the site's top."""
        return target

    def link_roles(self, project: Project, site: Site) -> dict[str, str]:
        """The roles that are short for a URL, each with that URL. `%s` stands for the role's text."""
        return {}

    def setting_links(self, view: SiteView) -> Iterable[SettingLink]:
        return ()

    # Anchors and names

    made_anchors: re.Pattern[str] | None = None
    """The ids that it makes up, such as those of footnotes."""
    takes_titles_from_labels = False
    """A reference without a title of its own is no link unless its label stands before a heading or a caption."""
    needs_settings_for_names = False
    """Extensions that its settings list may add anchors and names to any page."""

    def is_unreadable(self, site: Site) -> bool:
        """Whether any anchor or name may exist, since nothing at all is known of the settings."""
        return self.needs_settings_for_names and not site.settings and ALL_SETTINGS in site.dynamic

    def anchors(self, site: Site, path: str, parts: Sequence[Definitions]) -> set[str]:
        """The ids that it makes for a page, beside those that the page states."""
        titles = slugs.titles_in(parts)
        slugger = self.slugger(site)
        return slugs.heading_ids(titles, slugger) | slugs.typeset_ids(titles, slugger)

    def further_anchors(self, view: SiteView, path: str) -> Iterable[str]:
        """The ids that a page answers to and that its definitions don't show, such as those that components make."""
        return ()

    def is_plain_component(self, project: Project, site: Site, path: str, name: str) -> bool:
        """Whether an MDX component on a page makes no id beyond `anchors` and `further_anchors`."""
        return False

    def slugger(self, site: Site) -> slugs.Slugger:
        """What turns the text of a Markdown heading into its id."""
        return slugs.github

    def has_unknown_slugs(self, site: Site) -> bool:
        """Whether the settings put a way of their own in place of `slugger`."""
        return False

    def may_write_anchor(self, project: Project, site: Site, path: str, fragment: str) -> bool:
        """Whether code of the site's own edits a page so that it may have this id."""
        return False

    def why_anchor_possible(self, view: SiteView, path: str, fragment: str) -> str | None:
        """Why a page's own markup may make an id that `anchors` lacks."""
        return None

    def pages_sharing_ids(self, view: SiteView, path: str) -> Sequence[str]:
        """The other pages to which a bare `#id` on this one is sent, where one of their headings has it."""
        return ()

    cites_any_label = False
    """`@name` may refer to any label, whatever that starts with."""

    def find_cross_reference(self, view: SiteView, host: str, label: str) -> Lookup[str]:
        """The page that has the label of `@fig-till`, as the page `host` sees it."""
        return Unknown("the site has no such cross-references")

    def why_defined(self, project: Project, site: Site, path: str, reference: Reference) -> str | None:
        """A sign that the build gives a page this very link label, target or substitution, which no source defines."""
        return None

    def expands_templates(self, site: Site) -> bool:
        """Whether `{{ … }}` may be expanded on a page although its dialect has no templates."""
        return False

    def use_of_body(self, site: Site, shortcode: str) -> BodyUse | None:
        """What a shortcode does with the text between its tags. None where its template isn't known."""
        return None

    def shared_markup(self, site: Site) -> str:
        """The text that the settings add to every page."""
        return ""

    def why_shared_markup_unseen(self, site: Site) -> str | None:
        """Why they may add more than `shared_markup` shows."""
        return None

    def site_names(self, view: SiteView) -> SiteNames | None:
        """The lookups for the site's labels and documents. None where pages refer to each other only by links."""
        return None

    def find_role(self, project: Project, site: Site, role: str) -> Lookup[str] | None:
        """Whether anything defines a role. In `Missing`, the candidate is the role that it is a slip for."""
        return None

    def resolve_role(self, view: SiteView, role: str, name: str) -> Lookup[str] | None:
        """What a role names that refers to no label, document or Python object. None where it is no such reference."""
        return None

    def labels_in(self, site: Site, path: str, part: Definitions) -> Iterable[str]:
        """The labels that a part of a built page gives the whole site, as `normal_name` spells them."""
        return ()

    def makes_titles_labels(self, site: Site) -> bool:
        """Whether the title of every section is a label too."""
        return False

    # Docstrings

    def shows_constructors(self, site: Site) -> bool:
        """Whether a constructor's docstring is shown with its class."""
        return True

    def stubs_show_members(self, project: Project, site: Site) -> bool:
        """Whether the page that is generated for an object in a summary holds its members' docstrings."""
        return False

    # Settings

    setting_choices: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    """The settings that take one of a few values, each with them."""
    navigation_lists_urls = False
    """The entries of `navigation` are URLs, not source files."""

    def navigation(self, view: SiteView) -> Iterable[Entry]:
        """Each page that the site's settings list."""
        return ()

    def needed_paths(self, view: SiteView) -> Iterable[NeededPath]:
        """Each other path in the site's settings."""
        return ()

    def template_folders(self, site: Site) -> list[str]:
        """The folders of the site's own HTML templates, from the folder of its settings."""
        return []

    # The build

    imports_documented_code = False
    """The build imports each module of an `autodoc` or `autosummary` entry."""
    build_marks: tuple[str, ...] = ()
    """Files and folders at the top of its output. With none, the `site` rules leave its builds alone."""
    has_directives = False
    """Add-ons give it directives, which may write anything into the page that uses them."""

    def add_ons(self, project: Project, site: Site) -> Iterable[AddOn]:
        """All that takes part in the site's build. Settings that can't be read count as one that may do anything."""
        if ALL_SETTINGS in site.dynamic:
            yield unknown(f"a setting that `{site.config}` doesn't show")
        for name in site.extensions:
            yield unknown(f"the plugin `{name}`")

    def build_scripts(self, project: Project, site: Site) -> dict[str, str]:
        """The repository's own code that the settings have the build run: each file's name, with its text."""
        return {}

    def why_supplied(self, project: Project, site: Site, path: str) -> str | None:
        """Why the build may have a source file that the repository lacks."""
        return None

    def fetches_names(self, site: Site) -> bool:
        """Whether a build takes labels from other projects, so that one without a network leaves them unresolved."""
        return False

    def other_projects(self, site: Site) -> Iterable[str]:
        """The names, in lower case, of those projects as far as they are known."""
        return ()

    def may_drop_pages(self, site: Site) -> bool:
        """Whether a build may leave out, on purpose, a page that isn't excluded."""
        return True

    def strictness(self, site: Site, recipes: Mapping[str, str]) -> Strictness | None:
        """What makes its build fail on a warning. `recipes` are the files that may run it, each with its text."""
        return None

    def preamble(self, site: Site, runner: Runner) -> str | None:
        """The Python that the runner runs before a page's first block. None where the settings compute it."""
        return ""

    def stops_at_error(self, site: Site, runner: Runner, recipes: Mapping[str, str]) -> bool:
        """Whether an exception in one of the runner's blocks fails the project's own checks."""
        return True
