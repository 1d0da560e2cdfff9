"""`--site` settles claims from HTML that has none of a theme's markup."""

import pytest

from support.projects import check_json, write_files

MKDOCS = {"mkdocs.yml": "site_name: Shop\nplugins: [shelves]\n"}
TILL = {"docs/till.md": "# Till\n\nYou can pay here with most cards.\n"}
BUILT_TILL = '<h1 id="till">Till</h1><p>You can pay here with most cards.</p><h2 id="cards">Cards</h2>'
TO_ANCHORS = {"docs/index.md": "# Shop\n\n[cards](till.md#cards)\n\n[cheques](till.md#cheques)\n"}
FROM_ROOT = "# Shop\n\n[made](/made/)\n\n[absent](/absent/)\n"
BUILT_FROM_ROOT = {
    "../site/index.html": '<h1>Shop</h1><a href="/made/">made</a> <a href="/absent/">absent</a>',
    "../site/made/index.html": "<p>Made</p>",
}

# On each page, the claim of line 3 holds and that of line 5 fails.
SITES = {
    "a page without its links": {
        **MKDOCS,
        **TILL,
        **TO_ANCHORS,
        "../site/index.html": "<h1>Shop</h1><p>cards cheques</p>",
        "../site/till/index.html": BUILT_TILL,
    },
    "a page in other words": {
        **MKDOCS,
        **TILL,
        **TO_ANCHORS,
        "../site/index.html": '<h1>Shop</h1><a href="till/#cards">cards</a> <a href="till/#cheques">cheques</a>',
        "../site/till/index.html": BUILT_TILL.replace("You can pay here", "Pay"),
    },
    "links from the root, with no address stated": {**MKDOCS, "docs/index.md": FROM_ROOT, **BUILT_FROM_ROOT},
    "Starlight": {
        "astro.config.mjs": "import starlight from '@astrojs/starlight';\nimport shelves from 'shelves';\n"
        "export default {integrations: [starlight({title: 'Shop', plugins: [shelves()]})]};\n",
        "src/content/docs/index.md": FROM_ROOT,
        **BUILT_FROM_ROOT,
    },
    "Liquid under a base": {
        "_config.yml": "baseurl: /shop\nplugins: [shelves]\n",
        "index.md": "---\n---\n[made]({{ '/made/' | relative_url }})\n\n[absent]({{ site.baseurl }}/absent/)\n",
        "../site/index.html": '<a href="/shop/made/">made</a> <a href="/shop/absent/">absent</a>',
        "../site/made/index.html": "<p>Made</p>",
    },
    "a role as plain text": {
        "docs/conf.py": "extensions = ['shelves']\n",
        "docs/index.rst": "Shop.\n\nSee :ref:`made`.\n\nSee :ref:`absent`.\n",
        "../site/index.html": '<p>Shop.</p><p>See <a href="#made">Prices</a>.</p><p id="made">See absent.</p>',
    },
}


def findings_of(tmp_path, files):
    root = write_files(tmp_path / "repository", files)
    return check_json(root, "--site", "../site", "--min-confidence", "possible")["findings"]


@pytest.mark.parametrize("name", SITES)
def test_one_claim_is_verified_and_one_proved(tmp_path, name):
    assert [(each["line"], each["confidence"]) for each in findings_of(tmp_path, SITES[name])] == [(5, "proved")]


def test_a_dead_link_is_not_blamed_on_its_namesake(tmp_path):
    files = {
        "mkdocs.yml": "site_name: Shop\n",
        "docs/index.md": "# Shop\n\n[here](tea/list.txt)\n\n[here](cake/list.txt)\n",
        "docs/tea/list.txt": "Green\n",
        "../site/index.html": '<h1>Shop</h1><a href="tea/list.txt">here</a> <a href="cake/list.txt">here</a>',
        "../site/tea/list.txt": "Green\n",
    }
    assert [each["line"] for each in findings_of(tmp_path, files)] == [5]


def test_an_entry_beside_the_site_is_left_alone(tmp_path):
    files = {
        "mkdocs.yml": "site_name: Shop\nnav: [index.md, Bank: ../bank/]\n",
        "docs/index.md": "# Shop\n\nWelcome.\n",
        "../site/index.html": '<nav><a href="../bank/">Bank</a></nav><main><h1>Shop</h1><p>Welcome.</p></main>',
    }
    assert findings_of(tmp_path, files) == []
