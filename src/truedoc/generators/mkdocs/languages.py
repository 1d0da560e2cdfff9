"""Which file the plugin `i18n` (mkdocs-static-i18n) puts in a link's place, and where it builds a translation."""

from __future__ import annotations

import posixpath
from typing import NamedTuple

from truedoc.document.page import Site
from truedoc.generators.base.config import mappings_of
from truedoc.generators.base.files import LANGUAGE_FOLDER
from truedoc.syntax.values import mapping


class Languages(NamedTuple):
    """Each path here is from the site's folder."""

    default: str
    codes: tuple[str, ...]
    """Empty where the settings don't show them."""
    by_folder: bool
    """A translation is `de/pay.md`, not `pay.de.md`."""
    falls_back: bool

    def split(self, path: str) -> tuple[str | None, str]:
        """A file's language, if its path states one, and its path without that."""
        if self.by_folder:
            code, _, neutral = path.partition("/")
        else:
            stem, suffix = posixpath.splitext(path)
            stem, dotted = posixpath.splitext(stem)
            code, neutral = dotted[1:], stem + suffix
        is_code = code in self.codes if self.codes else LANGUAGE_FOLDER.fullmatch(code)
        return (code, neutral) if is_code and neutral else (None, path)

    def in_language(self, neutral: str, code: str) -> str:
        stem, suffix = posixpath.splitext(neutral)
        return f"{code}/{neutral}" if self.by_folder else f"{stem}.{code}{suffix}"

    def versions(self, path: str, host: str | None) -> list[str]:
        """The files that stand for a path on the page `host`, the preferred first; in any language without a host."""
        code, neutral = self.split(path)
        wanted = [self.split(host)[0] or self.default] if host else list(self.codes)
        if code and not (self.by_folder and code in (*wanted, self.default)):
            return [path]
        return [*(self.in_language(neutral, each) for each in (*wanted, self.default)), neutral]

    def lacks_translation(self, version: str, host: str) -> bool:
        """Whether the build in the language of `host` leaves out a page, because that is in the default language."""
        wanted, found = (self.split(each)[0] or self.default for each in (host, version))
        return not self.falls_back and wanted != found == self.default

    def served_as(self, path: str) -> str:
        """The path that a file would have in a site without the plugin, to be built in the same place."""
        code, neutral = self.split(path)
        return neutral if code in (None, self.default) else f"{code}/{neutral}"


def languages_of(site: Site) -> Languages | None:
    """None where the plugin is off. Before its release 1.0, `languages` was a mapping beside `default_language`."""
    options = site.extensions.get("i18n")
    if options is None:
        return None
    stated = options.get("languages")
    listed = [each for each in mappings_of(stated) if each.get("locale")]
    default = next((each["locale"] for each in listed if each.get("default")), options.get("default_language", "en"))
    codes = [each["locale"] for each in listed] or list(mapping(stated))
    return Languages(
        str(default),
        tuple(map(str, codes)),
        by_folder=options.get("docs_structure") == "folder",
        falls_back=options.get("fallback_to_default") is not False,
    )
