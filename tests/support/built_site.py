"""Compares truedoc's model of a site with the HTML that its real generator has built."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

from truedoc.sites.anchors import page_anchors

from support.projects import check_json, open_project
from support.real_sites import built_files, our_routes

_LABEL = re.compile(r"\[(to-\d+)\]")


def links_to(targets):
    """Markdown with a link to each of the targets, which white space separates. `BuiltSite` finds them again."""
    return "".join(f"\n[to-{number}]({target})\n" for number, target in enumerate(targets.split()))


class BuiltSite(NamedTuple):
    root: Path
    """The repository, which holds only the sources."""
    output: Path
    base: str

    def built_pages(self):
        return {path for path in built_files(self.output) if path.endswith(".html") and not path.endswith("404.html")}

    def modelled_pages(self):
        """Each page of the model, with its source."""
        return {url: path for url, path in our_routes(open_project(self.root)).items() if url.endswith(".html")}

    def built_ids(self, file, selector="[id]"):
        return {each.attributes["id"] for each in LexborHTMLParser((self.output / file).read_text()).css(selector)}

    def modelled_ids(self, path):
        return set(page_anchors(open_project(self.root), path, False).ids)

    def dead_links(self, path, url):
        """The targets from `links_to` on a page that lead nowhere for a reader who has it open at this URL."""
        page = LexborHTMLParser((self.output / self._file_at(url)).read_text())
        hrefs = {each.text(): each.attributes["href"] for each in page.css("a[href]")}
        written = self._targets(path).values()
        return {target for label, target in written if not self._holds(urljoin(url, hrefs[label]))}

    def reported_links(self, path, *, with_build=False):
        """The targets on a page that a default run reports, or one with `--site`."""
        findings = check_json(self.root, path, *(("--site", str(self.output)) if with_build else ()))["findings"]
        targets = self._targets(path)
        return {targets[each["line"]][1] for each in findings if each["path"] == path}

    def _targets(self, path):
        lines = enumerate((self.root / path).read_text().split("\n"), 1)
        return {
            number: (label[1], line[label.end() + 1 : -1]) for number, line in lines if (label := _LABEL.match(line))
        }

    def _file_at(self, url):
        """The file that a static host serves for a path."""
        if not f"{url}/".startswith(self.base):
            return None
        name = unquote(url[len(self.base) :])
        tried = (name, f"{name}/index.html".lstrip("/"), f"{name}.html")
        return next((each for each in tried if (self.output / each).is_file()), None)

    def _holds(self, href):
        url = urlsplit(href)
        file = self._file_at(url.path)
        return file is not None and (not url.fragment or unquote(url.fragment) in self.built_ids(file))
