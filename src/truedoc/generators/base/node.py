"""What the generators that run on Node share: their dynamic routes, their add-ons, and where they are published."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import Any

from truedoc.evidence.lookup import Missing, Unknown
from truedoc.generators.base.effects import EVERY_EFFECT, AddOn, Effect, listed
from truedoc.generators.base.files import files_under, page_name
from truedoc.generators.base.strict import recipes_near
from truedoc.generators.base.view import Answer, SiteView
from truedoc.queries.project import Project, query, text_of
from truedoc.syntax.javascript.model import Call, Imported, items, option
from truedoc.syntax.values import ROOT, repository_path
from truedoc.text.paths import glob_pattern
from truedoc.text.regex import regex

ADDS_PAGES: frozenset[Effect] = frozenset({"pages"})

_PLUGIN_FOLDERS = ("plugins", "src/plugins", "integrations", "src/integrations")
_NODE_RECIPES = ("package.json", "typedoc.json", "netlify.toml", "vercel.json")
_OUTPUT_FOLDER = regex(
    r"""(?m)(?:\b(?:build|dist|public|static)/|(?:"out":| --out[\w-]*+| -o)[ ="]++(?:[\w.-]++/(?=[\w.]))*+)"""
    r"""([\w-]++)/?(?=["'\s]|$)"""
)
_PARAMETER = regex(r"/?\[\.\.\.\w*\]|\[\w+\]")
_MARKDOWN_PLUGINS = (
    "remarkPlugins",
    "rehypePlugins",
    "recmaPlugins",
    "beforeDefaultRemarkPlugins",
    "beforeDefaultRehypePlugins",
)


def has_parameters(route: str) -> bool:
    """Whether a route is dynamic, as `goods/[id]` is."""
    return _PARAMETER.search(route) is not None


def fits_route(route: str, name: str) -> bool:
    """Whether a route such as `goods/[id]` or `news/[...path]` may stand for a page, named without its ending."""
    pattern = _PARAMETER.sub(lambda parameter: "**" if "..." in parameter[0] else "*", route.removesuffix("/index"))
    return glob_pattern(pattern).match(name) is not None


def package_of(plugin: Any) -> str | None:
    """The package of a plugin that is written as a name, an import or a call, or as `[plugin, options]`."""
    named = plugin[0] if isinstance(plugin, list) and plugin else plugin
    if isinstance(named, Call):
        named = named.function
    if isinstance(named, Imported):
        return named.package
    return str(named) if isinstance(named, str) and not named.startswith((".", ROOT)) else None


def script_at(project: Project, folder: str, name: str) -> str | None:
    """The script of the repository that a setting names, with or without its ending."""
    from truedoc.syntax.javascript.modules import module_file

    path = repository_path(folder, name)
    return module_file(project, path) if path else None


def enabled(plugins: Any) -> list[Any]:
    """The plugins of a list, without the `false` and `null` that stand for one which is switched off."""
    return [each for each in items(plugins) if each is not None and each is not False]


def add_on_of(package: str | None, config: str, otherwise: frozenset[Effect] = EVERY_EFFECT) -> AddOn:
    """The add-on from a package, or from the project's own code. One that isn't listed has the effects `otherwise`."""
    title = f"the plugin `{package}`" if package else f"a plugin in `{config}`"
    return listed("npm", package or "", title) or AddOn(title, otherwise)


def markdown_add_ons(options: Any, config: str) -> Iterator[AddOn]:
    """The remark and rehype plugins among some options."""
    for key in _MARKDOWN_PLUGINS:
        yield from (add_on_of(package_of(each), config) for each in enabled(option(options, key)))


def why_added(view: SiteView, add_ons: Iterable[AddOn], url: str) -> str | None:
    """Why a plugin, or another tool of the build, likely adds a URL."""
    gap = _first_unserved(view, url)
    if recipe := _written_folders(view.project, view.site.config).get(gap):
        return f"`{recipe}` may write `{gap}` into the site"
    adder = next((each for each in add_ons if "pages" in each.effects), None)
    if adder and gap.lower() in _plugin_words(view.project, view.site.config):
        return f"{adder.title} may add pages, and the site's code names `{gap}`"
    return None


def _first_unserved(view: SiteView, url: str) -> str:
    """The first part of a URL under which the site has nothing."""
    parts, routes = page_name(url).split("/"), view.routes()
    folders = ((part, "/".join(parts[:depth]) + "/") for depth, part in enumerate(parts, 1))
    return next((part for part, folder in folders if not any(each.startswith(folder) for each in routes)), parts[-1])


@query
def _written_folders(project: Project, config: str) -> dict[str, str]:
    """The name of each folder that a command puts among the site's files, as in `pdoc -o build/api`, with its file."""
    home = posixpath.dirname(config)
    nearby = (posixpath.join(folder, name) for folder in (home, posixpath.dirname(home), "") for name in _NODE_RECIPES)
    recipes = recipes_near(project, config) | {path: text_of(project, path) for path in nearby}
    return {name: path for path, text in recipes.items() for name in _OUTPUT_FOLDER.findall(text)}


@query
def _plugin_words(project: Project, config: str) -> frozenset[str]:
    """The words, in lower case, of the settings and of the site's own plugins."""
    home = posixpath.dirname(config)
    own = (path for name in _PLUGIN_FOLDERS for path in files_under(project, posixpath.join(home, name)))
    text = "\n".join(text_of(project, path) for path in (config, *own)).lower()
    return frozenset(re.findall(r"[\w-]+", text) + re.findall(r"\w+", text))


def as_base(written: str | None) -> str | None:
    """`/shop/` for `shop`, `/shop` and `https://example.org/shop`."""
    if written is None:
        return None
    folder = re.sub(r"^\w+://[^/]*", "", written).strip("/.")
    return f"/{folder}/" if folder else "/"


def without_unknown_base(view: SiteView, url: str, answer: Answer) -> Answer:
    """The answer for a link from the host's root, where the site's computed base may be its first folder."""
    _, _, rest = url.strip("/").partition("/")
    if isinstance(answer, Missing) and view.serves(rest):
        return Unknown("the site's base URL is computed")
    return answer


def from_page(page_url: str, href: str) -> str:
    """The path from the site's top at which a browser ends up. It starts with `../` if it leaves the site."""
    start = "" if href.startswith("/") else posixpath.dirname(page_url)
    url = posixpath.normpath(posixpath.join(start, href.lstrip("/")))
    is_folder = posixpath.basename(href) in ("", ".", "..")
    if url == ".":
        return ""
    return f"{url}/" if is_folder else url


def leaves_site(url: str) -> bool:
    """Whether a path that `from_page` gave climbs above the site's top."""
    return f"{url}/".startswith("../")


def stopped_at_root(url: str) -> str:
    """Where such a path ends on a site at its host's root, above which a browser can't go: `pay` for `../pay/`."""
    return f"{url}/".replace("../", "").rstrip("/")
