"""A setting of any shape is survived."""

import json

import pytest

from support.projects import check_json, write_files

SHAPES = [None, 3, True, "", "../..", ["a", 1, None, {"b": []}], {"a": {"b": None}, "posts": 1}]
MARKDOWN = "---\nslug: [1]\ndate: x\npermalink: 3\n---\n# A\n\n"
MARKDOWN += "[a](b.md) [b](/c/) [c](#d) [d](e.html) [e f][g-h] @fig-a\n"
SITES = {
    "mkdocs.yml": "site_url repo_url nav theme plugins markdown_extensions hooks"
    " extra_css exclude_docs draft_docs INHERIT redirects",
    "docs/_config.yml": "url baseurl collections defaults permalink exclude plugins kramdown repository redirects"
    " include collections_dir markdown_ext plugins_dir theme relative_links",
    "docs/_quarto.yml": "project website book quartodoc redirects format from metadata-files",
    "docs/conf.py": "extensions source_suffix exclude_patterns extlinks intersphinx_mapping rst_epilog html_context"
    " html_static_path html_css_files redirects autoclass_content root_doc myst_heading_anchors html_baseurl"
    " include_patterns default_role rst_prolog html_file_suffix html_link_suffix html_theme_options nitpick_ignore"
    " nitpick_ignore_regex intersphinx_disabled_reftypes intersphinx_resolve_self myst_substitutions primary_domain",
}


@pytest.mark.parametrize("config", SITES)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_any_shape(tmp_path, config, shape):
    keys = SITES[config].split()
    text = (
        "\n".join(f"{key} = {shape!r}" for key in keys)
        if "conf.py" in config
        else json.dumps(dict.fromkeys(keys, shape))
    )
    hosting = {"version": 2, **dict.fromkeys(("python", "build", "sphinx"), shape)}
    files = {
        config: text,
        ".readthedocs.yaml": json.dumps(hosting),
        "docs/index.md": MARKDOWN,
        "docs/_notes/a.md": MARKDOWN,
        "docs/index.rst": "A\n=\n\n:ref:`a` :doc:`b` :term:`t` :z:`z` `y` |c| `d <e.html>`_\n",
    }
    rules = "link,invalid-docs-setting,malformed-markup"
    assert check_json(write_files(tmp_path, files), "--select", rules)["summary"]["files"]


OPTIONS = {
    "blog": "blog_dir post_dir post_url_format post_url_date_format post_url_max_categories draft",
    "i18n": "languages default_language docs_structure fallback_to_default",
    "redirects": "redirect_maps",
    "group": "plugins",
    "awesome-nav": "filename",
    "literate-nav": "nav_file",
    "toc": "slugify separator",
    "pymdownx.tabbed": "slugify separator combine_header_slug",
}


@pytest.mark.parametrize("builder", ["mkdocs", "zensical"])
@pytest.mark.parametrize("shape", [*SHAPES, {"kwds": {"case": [], "normalize": {}}}], ids=str)
def test_any_shape_of_a_plugins_options_and_of_front_matter(tmp_path, builder, shape):
    plugins = [{name: dict.fromkeys(keys.split(), shape)} for name, keys in OPTIONS.items()]
    keys = "title slug date categories category draft published permalink output-file format from aliases"
    page = "---\n" + "".join(f"{key}: {json.dumps(shape)}\n" for key in keys.split()) + "---\n"
    page += '# A\n\n=== "B"\n\n    [a](b.md) [b](/c/) [c](#d) [d](e.html) [e](2024-01-01-a.md)\n'
    files = {
        "mkdocs.yml": json.dumps({"plugins": plugins, "markdown_extensions": plugins, "nav": ["a.md"]}),
        "Makefile": f"docs:\n\t{builder} build",
        "docs/.nav.yml": json.dumps({"nav": shape}),
        "jekyll/_config.yml": "",
        "quarto/_quarto.yml": "",
    }
    pages = ["docs/index.md", "docs/blog/posts/a.md", "jekyll/a.md", "jekyll/_posts/2024-01-01-a.md", "quarto/a.qmd"]
    assert check_json(write_files(tmp_path, files | dict.fromkeys(pages, page)), "--select", "link")["summary"]["files"]
