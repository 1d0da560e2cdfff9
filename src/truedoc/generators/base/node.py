"""What the generators that run on Node share: their globs, their add-ons, and where they are published."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from truedoc.document.page import SettingString
from truedoc.evidence.lookup import Found, Missing, Unknown
from truedoc.generators.base.config import located
from truedoc.generators.base.effects import EVERY_EFFECT, AddOn, Effect, listed
from truedoc.generators.base.generator import Entry
from truedoc.generators.base.view import Answer, SiteView
from truedoc.syntax.javascript.model import Call, Imported, items, option
from truedoc.syntax.values import ROOT, Written
from truedoc.text.paths import FULL_URL, glob_pattern, respelled
from truedoc.text.regex import regex

ADDS_PAGES: frozenset[Effect] = frozenset({"pages"})

_CHOICE = regex(r"\{([^{}]*)\}")
_MOST_SPELLINGS = 64
_PARAMETER = regex(r"/?\[\.\.\.\w*\]|\[\w+\]")
_MARKDOWN_PLUGINS = (
    "remarkPlugins",
    "rehypePlugins",
    "recmaPlugins",
    "beforeDefaultRemarkPlugins",
    "beforeDefaultRehypePlugins",
)


def are_plain_globs(patterns: Iterable[str]) -> bool:
    """Whether `matches_globs` knows all their syntax, which it doesn't for `!draft.md` or `+(a|b)`."""
    return not any(each.startswith("!") or "(" in each for each in patterns)


def matches_globs(patterns: Iterable[str], path: str) -> bool:
    """Whether a pattern matches the path or a folder above it. `**/` may be no folder, and `{a,b}` is a choice."""
    return any(each.match(path) for pattern in patterns for each in _compiled(pattern))


@lru_cache(maxsize=256)
def _compiled(pattern: str) -> list[re.Pattern[str]]:
    pending, spellings = [pattern.removeprefix("./").rstrip("/").replace("**/", "{,**/}")], []
    for _ in range(2 * _MOST_SPELLINGS):
        if not pending:
            break
        text = pending.pop()
        if choice := _CHOICE.search(text):
            pending += [text[: choice.start()] + each + text[choice.end() :] for each in choice[1].split(",")]
        else:
            spellings.append(glob_pattern(text, "(?:/|$)"))
    return spellings


def has_parameters(route: str) -> bool:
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
    url = posixpath.normpath(
        href.lstrip("/") if href.startswith("/") else posixpath.join(posixpath.dirname(page_url), href)
    )
    is_folder = posixpath.basename(href) in ("", ".", "..")
    return "" if url == "." else f"{url}/" if is_folder else url


def local_path(link: Any) -> str | None:
    """The path of a link in the settings, without its query and fragment. None unless it is a literal in the site."""
    if not isinstance(link, Written) or FULL_URL.match(link):
        return None
    return re.split(r"[?#]", link)[0] or None


def entry_at(link: Written, answer: Answer) -> Entry:
    """The entry of a navigation for a link that leads there."""
    written: SettingString = located(link)
    if isinstance(answer, Missing):
        meant = (respelled(link.rstrip("/"), answer.name.rstrip("/"), each) for each in answer.candidates)
        return Entry(written, answer.restated(written.value, tuple(filter(None, meant))))
    return Entry(written, Found(answer.value.path) if isinstance(answer, Found) else answer)
