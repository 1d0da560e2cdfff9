"""The data file of effects, what a site's own code is taken to do, and the real builds that bear both out."""

import io
import re
from typing import get_args

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from truedoc.discovery.sites import all_sites
from truedoc.generators.base.effects import EVERY_EFFECT, Effect, known_add_ons
from truedoc.sites.openness import directive_effects, why_open

from support.projects import open_project, write_files

ENTRIES = [(table, name, entry) for table, entries in known_add_ons().items() for name, entry in entries.items()]
INDEX = "Shop\n====\n\nWelcome.\n"


def only_site(root, files):
    write_files(root, files)
    project = open_project(root)
    (site,) = all_sites(project)
    return project, site


def effects_of(root, files):
    project, site = only_site(root, files)
    return {effect for effect in EVERY_EFFECT if why_open(project, site, effect)}


def test_every_effect_has_a_phrase():
    assert set(get_args(Effect)) == EVERY_EFFECT


def test_every_entry_is_well_formed():
    for table, name, entry in ENTRIES:
        assert re.fullmatch(r"[a-z0-9-]+ \d[\w.]*", entry["read"]), name
        assert entry.keys() - {"roles"} <= {
            "read",
            "effects",
            "loads",
            "keeps-to-a-folder",
            "drops-pages",
            "directives",
        }, name
        assert set(entry.get("effects", ())) <= EVERY_EFFECT, name
        assert entry.get("directives", {}).keys() <= {*EVERY_EFFECT, "nothing", "anything"}, name
        assert set(entry.get("loads", ())) <= known_add_ons()[table].keys(), name
        assert "pages" in entry.get("effects", ()) or "keeps-to-a-folder" not in entry, name


@pytest.mark.parametrize(
    ("conf", "expected"),
    [
        ("extensions = ['sphinx_markdown_builder']\nhtml_theme = 'furo'", set()),
        ("extensions = ['autoapi.extension']", {"pages", "objects"}),
        ("extensions = ['shelves']", EVERY_EFFECT),
        ("html_theme = 'shelves'", EVERY_EFFECT),
        ("import shelves\nextensions = shelves.all()", EVERY_EFFECT),
        ("import os\nextensions = []\nif os.getenv('CI'):\n    extensions.append('sphinx_design')", set()),
        ("import os\nextensions = []\nif os.getenv('CI'):\n    extensions += ['shelves']", EVERY_EFFECT),
        ("import os\nextensions = []\nextensions.append(os.environ['MORE'])", EVERY_EFFECT),
        ("import os\nhtml_theme = 'furo'\nif os.getenv('CI'):\n    html_theme = 'classic'", set()),
        ("def setup(app):\n    app.add_css_file('shop.css')", set()),
        ("def setup(app):\n    app.connect('doctree-read', tidy)", {"anchors", "links"}),
        ("def setup(app):\n    app.connect(EVENT, tidy)", EVERY_EFFECT),
        ("import shelves\ndef setup(app):\n    shelves.setup(app)", EVERY_EFFECT),
        ("from shelves import setup", EVERY_EFFECT),
    ],
)
def test_effects_of_a_sphinx_site(tmp_path, conf, expected):
    assert effects_of(tmp_path, {"docs/conf.py": conf, "docs/index.rst": INDEX}) == expected


@pytest.mark.parametrize(
    ("settings", "hook", "expected"),
    [
        ("plugins: [material/search]\nmarkdown_extensions: [markdown.extensions.toc]", "", set()),
        ("plugins: [shelves]", "", EVERY_EFFECT),
        ("theme: shelves", "", {"anchors", "pages"}),
        ("INHERIT: elsewhere.yml", "", EVERY_EFFECT),
        ("hooks: [absent.py]", "", EVERY_EFFECT),
        ("hooks: [hook.py]", "def on_nav(nav, **_): ...", set()),
        ("hooks: [hook.py]", "def on_files(files, **_): ...", {"pages"}),
        ("hooks: [hook.py]", "def on_page_markdown(text, **_): ...", {"markup", "links", "anchors", "labels"}),
    ],
)
def test_effects_of_a_mkdocs_site(tmp_path, settings, hook, expected):
    files = {"mkdocs.yml": f"site_name: Shop\n{settings}\n", "hook.py": hook, "docs/index.md": "# Shop\n"}
    assert effects_of(tmp_path, files) == expected


def test_a_directive_is_plain_only_where_its_extension_is_on(tmp_path):
    conf = "extensions = ['sphinx.ext.inheritance_diagram']"
    project, site = only_site(tmp_path, {"docs/conf.py": conf, "docs/index.rst": INDEX})
    assert directive_effects(project, site, "note") == set()
    assert directive_effects(project, site, "graphviz") == set()
    assert directive_effects(project, site, "dropdown") == EVERY_EFFECT


def built_by_sphinx(root, extensions):
    """The directives, labels, documents and ids of a real build."""
    from docutils.parsers.rst import directives

    write_files(root, {"conf.py": f"extensions = {extensions}", "index.rst": INDEX})
    with docutils_namespace():
        app = Sphinx(root, root, root / "_out", root / "_trees", "html", status=None, warning=io.StringIO())
        app.build()
        registered = set(directives._directives)
    ids = set(re.findall(r' id="([^"]+)"', (root / "_out/index.html").read_text()))
    return registered, (set(app.env.domains["std"].labels), app.env.found_docs, ids)


def test_sphinx_extensions_without_effects_add_only_their_directives(tmp_path):
    names = [f"sphinx.ext.{name}" for name in ("autosummary", "doctest", "graphviz", "ifconfig", "napoleon", "todo")]
    own_directives, plain = built_by_sphinx(tmp_path / "plain", [])
    all_directives, extended = built_by_sphinx(tmp_path / "extended", names)
    assert extended == plain
    project, site = only_site(tmp_path / "read", {"conf.py": f"extensions = {names}", "index.rst": INDEX})
    assert not any(why_open(project, site, effect) for effect in EVERY_EFFECT)
    added = all_directives - own_directives
    assert "autosummary" in added
    assert [name for name in added if directive_effects(project, site, name) == EVERY_EFFECT] == []


def built_by_mkdocs(root, extensions):
    page = "# Shop\n\n## Till\n\nSee [prices][list].\n\n!!! note\n    Cash only.\n"
    write_files(root, {"mkdocs.yml": f"site_name: Shop\nmarkdown_extensions: {extensions}\n", "docs/index.md": page})
    build(load_config(str(root / "mkdocs.yml")))
    html = (root / "site/index.html").read_text()
    return set(re.findall(r' id="([^"]+)"', html)), "[prices][list]" in html


def test_markdown_extensions_without_effects_add_no_id_or_label(tmp_path):
    installed = ("markdown ", "pymdown-extensions ")
    entries = known_add_ons()["markdown"].items()
    names = [name for name, entry in entries if entry["read"].startswith(installed) and "effects" not in entry]
    assert built_by_mkdocs(tmp_path / "extended", names) == built_by_mkdocs(tmp_path / "plain", [])
