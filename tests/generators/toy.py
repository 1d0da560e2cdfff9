"""A generator that doesn't exist, written against the protocol alone.

`toy.yml` names its folder and menu. It serves `a/b.toy` as `p/a/b/`, or where `at` in the front matter says, and joins
the words of a heading with `_`.
"""

import posixpath
from dataclasses import replace

from truedoc.generators.base.config import site_from
from truedoc.generators.base.files import as_file
from truedoc.generators.base.generator import Generator
from truedoc.generators.base.model import Entry
from truedoc.syntax.settings_files import yaml_file
from truedoc.text.paths import relative_to


class Toy(Generator):
    name = "toy"
    config_names = ("toy.yml",)
    routing_keys = ("at",)

    def read_site(self, project, config):
        site = site_from(self.name, posixpath.dirname(config), config, yaml_file(project, config))
        root = posixpath.join(site.root, site.settings["pages"])
        return replace(site, root=root, suffixes={".toy": "github"}, url="https://toy.example.org")

    def built_paths(self, site, path, front_matter):
        name = site.without_suffix(relative_to(path, site.root))
        return [as_file(front_matter(path).get("at", f"p/{name}/"))]

    def slugger(self, site):
        return lambda title: "_".join(title.lower().split())

    def navigation(self, view):
        return [Entry(each, view.find_entry(each.value, (".toy",))) for each in view.site.strings["menu"]]


GENERATOR = Toy()
