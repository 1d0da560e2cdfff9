"""A setting of any shape is survived."""

import json

import pytest

from support.projects import check_json, write_files

SHAPES = [None, 3, True, "", "../..", ["a", 1, None, {"b": []}], {"a": {"b": None}, "posts": 1}]
MARKDOWN = "---\nslug: [1]\ndate: x\npermalink: 3\n---\n# A\n\n[a](b.md) [b](/c/) [c](#d) [d](e.html) [e f][g-h]\n"
SITES = {
    "mkdocs.yml": "site_url repo_url nav theme plugins markdown_extensions hooks"
    " extra_css exclude_docs INHERIT redirects",
    "docs/_config.yml": "url baseurl collections defaults permalink exclude plugins kramdown repository redirects",
    "docs/_quarto.yml": "project website book quartodoc redirects",
    "docs/conf.py": "extensions source_suffix exclude_patterns extlinks intersphinx_mapping rst_epilog html_context"
    " html_static_path html_css_files redirects autoclass_content root_doc myst_heading_anchors html_baseurl",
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
        "docs/index.rst": "A\n=\n\n:ref:`a` :doc:`b` |c| `d <e.html>`_\n",
    }
    assert check_json(write_files(tmp_path, files), "--select", "link,invalid-docs-setting")["summary"]["files"]
