"""What a site's extensions, plugins and build scripts may add to what its sources show."""

from __future__ import annotations

import posixpath
import re

from truedoc.document.page import ALL_SETTINGS, Site
from truedoc.queries.project import Project, query
from truedoc.sites.slugs import skeleton
from truedoc.syntax.values import repository_path, strings
from truedoc.text.paths import is_within, relative_to
from truedoc.text.regex import regex

# Sphinx extensions that define no labels or substitutions of their own accord.
_PLAIN_EXTENSION = regex(
    r"sphinx\.ext\..*|myst_(?:parser|nb)|recommonmark|m2r2?|numpydoc|nbsphinx.*|.*theme.*|furo|alabaster|IPython\..*"
    r"|notfound\.extension|hoverxref\.extension|sphinxext\..*|matplotlib\.sphinxext\..*|sphinxarg\.ext|enum_tools\..*|jupyter_sphinx"
    r"|sphinx_(?:copybutton|design|tabs\.tabs|inline_tabs|togglebutton|panels|sitemap|reredirects|autodoc_typehints"
    r"|issues|markdown_tables|favicon|search\.extension|rtd_dark_mode|paramlinks|external_toc|codeautolink|mdinclude"
    r"|removed_in|last_updated_by_git|prompt|thebe|comments|gallery\..*)|sphinx-prompt|sphinxemoji.*"
    r"|sphinxcontrib[._](?:mermaid|spelling|jquery|log_cabinet|napoleon|katex|youtube|video|plantuml|httpdomain|bibtex"
    r"|autodoc_pydantic|googleanalytics|towncrier.*|trio|asyncio|rsvgconverter|inkscapeconverter)"
)
_DEFINES_NAMES = regex(
    r"""labels["'\]]|\.(?:anon)?labels\b|note_explicit_target|note_hyperlink_target|\.\. _[{%]|missing-reference"""
    r"|substitution_def|\.\. \|[{%]|intersphinx_mapping\W+(?:update|setdefault)"
)
_REWRITES_SOURCE = regex(r"source-read|include-read")
_SHORTCODE = regex(r"<!--[^\n<>]{1,200}-->|\{[{%][^\n{}]{1,200}[%}]\}")
_WRITES_DEFINITION = regex(r"""(?:["']|\\n)\[[^\[\]\n"']{1,80}\]: """)
_WRITES_FILES = regex(r"""write_text|\.write\(|copy(?:file|tree|2)?\(|symlink|File\.generated|["']w[bt+]?["']""")
_LANGUAGE_FOLDER = regex(r"(?<![^/])[a-z]{2}(?:[-_][a-zA-Z]{2,4})?/")
_WORD = regex(r"[\w.-]+")
_SCRIPT_NAME = regex(r"(?i)(?:.*\.(?:py|sh|mk|bat|js|mjs)|makefile|justfile|package\.json|tox\.ini)")
_ABOUT_DOCS = regex(r"(?i)doc|site|pages|sphinx")
_SCRIPT_FOLDERS = ("", "scripts", "tools", "bin", "ci", "utils", ".github/workflows")
_COPIES_OR_WRITES = regex(r"(?m)^.*(?:\b(?:cp|mv|ln|rsync|copy\w*|pandoc|nbconvert|jupytext)\b| >>? | -o |--out).*")

# Plugins that bring in pages under names that only running them would tell, or that resolve links their own way.
_OPEN_PLUGINS = regex(
    r"monorepo|multirepo|simple|.*autolinks?|ezlinks|roamlinks|wikilinks?|.*obsidian.*|.*abs-?links?|site-urls|alias"
    r"|awesome-autolinks|replace.*|.*redirect-?links"
)
_PAGE_GENERATORS = regex(
    r"gen-files|api-autonav|mkdocs-autoapi|mkapi|gallery|mkdoxy|(?:material/)?(?:blog|projects)|autoapi\.extension"
    r"|autodoc2|exhale|sphinx_gallery\.gen_gallery|sphinx_automodapi.*|.*apidoc|sphinx_?(?:contrib\.)?collections|ablog"
    r"|sphinx_tags"
)


def _text(project: Project, path: str | None) -> str:
    source = project.source(path) if path else None
    return source.text if source else ""


@query
def _local_extensions(project: Project, site: Site) -> dict[str, str | None]:
    """The source of each extension that isn't known to be plain; None where it isn't in the repository."""
    sources: dict[str, str | None] = {}
    for name in site.extensions:
        if not _PLAIN_EXTENSION.fullmatch(name):
            stem = "/" + name.replace(".", "/")
            endings = (f"{stem}.py", f"{stem}/__init__.py")
            paths = [path for path in project.files() if f"/{path}".endswith(endings)]
            sources[name] = "\n".join(_text(project, path) for path in paths) if paths else None
    return sources


@query
def hidden_names(project: Project, site: Site) -> str | None:
    """Why a Sphinx site may have labels and substitutions that none of its sources shows."""
    if ALL_SETTINGS in site.dynamic:
        return f"{site.config} takes settings from elsewhere"
    if _DEFINES_NAMES.search(_text(project, site.config)):
        return f"{site.config} defines names as it runs"
    for name, source in _local_extensions(project, site).items():
        if source is None or _DEFINES_NAMES.search(source):
            return f"the extension `{name}` may define it"
    return "the site's extensions are computed" if site.is_dynamic("extensions") else None


@query
def rewrites_sources(project: Project, site: Site) -> bool:
    """Whether code of the site's own may change a page's links before the generator reads them."""
    if site.generator == "sphinx":
        scripts = [_text(project, site.config), *filter(None, _local_extensions(project, site).values())]
        return any(_REWRITES_SOURCE.search(text) or "missing-reference" in text for text in scripts)
    if site.generator == "mkdocs":
        hooks = [_text(project, path) for path in _named_scripts(site)]
        return any(
            "on_page_markdown" in text and re.search(r"\\\]\\\(|\]\(\.\.?/|(?i:link_?pattern)", text) for text in hooks
        )
    return False


def is_rewritten(project: Project, site: Site, path: str) -> bool:
    """Whether an MkDocs hook that edits pages names this one."""
    hooks = (_text(project, script) for script in _named_scripts(site))
    name = relative_to(path, site.root)
    return any("on_page_" in text and (f'"{name}"' in text or f"'{name}'" in text) for text in hooks)


@query
def _page_editors(project: Project, site: Site) -> tuple[str, ...]:
    """The source of each MkDocs hook that edits pages."""
    hooks = (_text(project, script) for script in _named_scripts(site))
    return tuple(text for text in hooks if re.search(r"on_page_(?:markdown|content|read_source)|on_post_page", text))


@query
def _shortcodes(project: Project, path: str) -> str:
    return "\n".join(map(skeleton, _SHORTCODE.findall(_text(project, path))))


def hook_may_define(project: Project, site: Site, path: str, name: str) -> bool:
    """Whether a hook edits pages, and a comment or tag of this one, which the hook may expand, holds the name."""
    return bool(_page_editors(project, site) and skeleton(name)) and skeleton(name) in _shortcodes(project, path)


def hook_defines_labels(project: Project, site: Site) -> bool:
    return any(_WRITES_DEFINITION.search(text) for text in _page_editors(project, site))


def _named_scripts(site: Site) -> list[str | None]:
    names = strings(site.settings.get("hooks")) + strings(site.extensions.get("gen-files", {}).get("scripts"))
    return [repository_path(posixpath.dirname(site.config), name) for name in names]


@query
def _build_words(project: Project, site: Site) -> tuple[frozenset[str], frozenset[str]]:
    """The words of all that steers the site's build, and those of the scripts among it that write files."""
    home = posixpath.dirname(site.config)
    paths = set(_named_scripts(site))
    own_folders = {home, site.root, posixpath.dirname(site.root)} - {""}
    for folder in {*own_folders, *_SCRIPT_FOLDERS, *(posixpath.join(each, "scripts") for each in own_folders)}:
        for name in project.listing(folder):
            is_script = _SCRIPT_NAME.fullmatch(name) or (name.endswith(("ml",)) and folder in {"", ".github/workflows"})
            is_ours = (
                folder not in _SCRIPT_FOLDERS
                or _ABOUT_DOCS.search(name)
                or name in {"Makefile", "noxfile.py", "tox.ini"}
            )
            if is_script and is_ours and not name.startswith(("mkdocs.", "properdocs.")):
                paths.add(posixpath.join(folder, name))
    scripts = {path: _text(project, path) for path in paths if path}
    if site.generator == "sphinx":
        scripts |= {f"{name}.py": source or "" for name, source in _local_extensions(project, site).items()}
    writers = [text for path, text in scripts.items() if path.endswith((".py", "js")) and _WRITES_FILES.search(text)]
    commands = [
        line for path, text in scripts.items() if path != site.config for line in _COPIES_OR_WRITES.findall(text)
    ]
    options = [
        str(options) for name, options in site.extensions.items() if name not in {"redirects", "llmstxt", "exclude"}
    ]
    options += [str(value) for key, value in site.settings.items() if re.search(r"api|gallery|exhale|quartodoc", key)]
    written = frozenset(_WORD.findall("\n".join(writers)))
    return written | frozenset(_WORD.findall("\n".join(commands + options))), written


@query
def _submodules(project: Project) -> tuple[str, ...]:
    return tuple(re.findall(r"(?m)^\s*path\s*=\s*(.+?)/?\s*$", _text(project, ".gitmodules")))


def submodule_of(project: Project, path: str) -> str | None:
    return next((folder for folder in _submodules(project) if is_within(path, folder)), None)


def first_missing(project: Project, path: str) -> str:
    """The shortest start of a path that isn't there."""
    for slash in re.finditer(r"(?<=[^/])/", path):
        if project.kind(path[: slash.start()]) is None:
            return path[: slash.start()]
    return path


def why_absent(project: Project, site: Site | None, path: str) -> str | None:
    """Why a file that isn't in the repository may yet be there when the docs are built or read."""
    if folder := submodule_of(project, path):
        return f"`{folder}` is a submodule"
    gap = first_missing(project, path)
    if posixpath.basename(gap) in project.listing(posixpath.dirname(gap)) and project.kind(gap) is None:
        return f"`{gap}` is a symbolic link that can't be followed"
    if project.is_ignored(path):
        return f"git ignores `{path}`, so it is probably generated"
    if site and site.generator == "mkdocs" and is_within(path, site.root):
        original = _LANGUAGE_FOLDER.sub("en/", f"{site.root}/", 1) + relative_to(path, site.root)
        if project.kind(original.lstrip("/")):
            return "a translation falls back on the original"
    return _why_generated(project, site, path, gap) if site else None


def _why_generated(project: Project, site: Site, path: str, gap: str) -> str | None:
    if plugin := next(filter(_OPEN_PLUGINS.fullmatch, site.extensions), None):
        return f"the `{plugin}` plugin may supply `{path}`"
    if site.root and project.kind(site.root) is None:
        return f"the build may make `{site.root}`"
    words, written = _build_words(project, site)
    folder, name = posixpath.split(gap)
    stem = posixpath.splitext(name)[0]
    is_inside = is_within(folder, site.root) and folder != site.root
    if name in words or (stem in written and stem != "index"):
        return f"the site's build names `{name}`, so it may write it"
    generator = next(filter(_PAGE_GENERATORS.fullmatch, site.extensions), None)
    generator = generator or next((word for word in ("sphinx-apidoc", "apidoc") if word in words), None)
    generator = generator or ("quartodoc" if "quartodoc" in site.settings else None)
    if generator and is_within(path, site.root):
        top = relative_to(path, site.root).partition("/")[0]
        is_its_folder = top in {"api", "autoapi", "apidocs", "reference", "auto_examples", "generated", "blog", "_tags"}
        is_module_page = "apidoc" in generator and (stem == "modules" or project.kind(stem) or "." in stem)
        if is_its_folder or is_module_page or (is_inside and posixpath.basename(folder) in words):
            return f"`{generator}` may write `{path}`"
        if "apidoc" in generator and (gap != path or project.kind(f"src/{stem}")):
            return f"`{generator}` may write `{path}`"
    if is_inside and posixpath.basename(folder) in written and not _holds_pages(project, site, folder):
        return f"the site's build may write into `{folder}`"
    return None


def _holds_pages(project: Project, site: Site, folder: str) -> bool:
    return sum(name.endswith(tuple(site.suffixes)) for name in project.listing(folder)) > 1
