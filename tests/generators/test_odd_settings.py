"""Settings of any shape give Hugo, Mintlify and mystmd no crash."""

import json

import pytest

from support.projects import check_json, write_files

ODD_VALUES = [
    None,
    7,
    "",
    "../../out",
    ":a/*(",
    [None, [], {"source": 1}],
    {"a": {"b": None}, "source": [], "$ref": "."},
]
LINKS = '# Shop\n\n[a](/gone/) [b](gone.md) [c](#gone) [d]({{< ref "gone" >}}) [e](xref:gone) ![f](/gone.png) @fig-g\n'
SITES = {
    "hugo.json": (
        "content/docs/till.md",
        "baseURL theme themesDir staticDir languages permalinks.docs permalinks.page uglyURLs taxonomies menus.main "
        "module.mounts module.imports markup.goldmark.parser.autoIDType markup.goldmark.renderHooks.link ignoreFiles "
        "defaultContentLanguage cascade outputFormats",
    ),
    "docs.json": ("till.mdx", "navigation.pages navigation.openapi redirects logo favicon seo.metatags.canonical api"),
    "myst.yml": (
        "till.md",
        "project.toc project.exclude project.plugins project.references project.bibliography site.options site.parts "
        "extends",
    ),
}


@pytest.mark.parametrize("value", ODD_VALUES, ids=repr)
@pytest.mark.parametrize("config", SITES)
def test_a_value_of_any_shape(tmp_path, config, value):
    page, keys = SITES[config]
    settings = {"$schema": "https://mintlify.com/docs.json"}
    for *above, last in (key.split(".") for key in keys.split()):
        holder = settings
        for key in above:
            holder = holder.setdefault(key, {})
        holder[last] = value
    front_matter = json.dumps(dict.fromkeys(("url", "slug", "aliases", "tags", "build", "label", "date"), value))
    files = {config: json.dumps(settings), page: f"---\n{front_matter}\n---\n{LINKS}"}
    assert check_json(write_files(tmp_path, files), "--select", "link")["summary"]["files"] >= 1


def test_references_that_lead_in_a_circle_open_the_site(tmp_path):
    files = {
        "docs.json": '{"colors": {}, "navigation": {"$ref": "a.json"}}',
        "a.json": '{"pages": [{"$ref": "a.json"}, {"$ref": "docs.json"}]}',
        "till.mdx": "[Gone](/gone)\n",
    }
    assert check_json(write_files(tmp_path, files))["findings"] == []
