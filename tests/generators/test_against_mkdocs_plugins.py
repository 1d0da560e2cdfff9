"""Builds small sites with the real MkDocs and its common add-ons, and compares their pages and links with ours."""

import subprocess
import sys

import pytest

from truedoc.sites.anchors import page_anchors

from support.projects import check_json, open_project
from support.real_sites import assert_same_verdicts, built_files, built_ids, link_list, our_routes, real_verdicts

CONTENT = "[role=main]"
LOWER = "!!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}"


def build(tmp_path, settings, pages):
    files = {f"docs/{path}": text for path, text in pages.items()}
    project = open_project(tmp_path / "repository", files | {"mkdocs.yml": f"site_name: Shop\n{settings}"})
    command = [sys.executable, "-m", "mkdocs", "build", "-d", tmp_path / "site"]
    done = subprocess.run(command, cwd=tmp_path / "repository", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return project, tmp_path / "site", done.stderr


def html_of(files):
    return {each for each in files if each.endswith(".html")} - {"404.html"}


TABS = """\
=== "Above all"

    Tea.

# Shop

## Step_1

## Step_1

## Notes

## More { #notes }

A *word*{: #word } and a paragraph.
{: #30-days }

## Paying

=== "By card"

    ### Inside

    === "Chip & PIN"

        Tap.

=== "By `cash`"

    Count.

!!! note

    === "By card"

        Again.

/// tab | Größe
Big.
///
"""


@pytest.mark.parametrize(
    "options",
    [
        f"{{alternate_style: true, slugify: {LOWER}}}",
        f"{{alternate_style: true, combine_header_slug: true, separator: _, slugify: {LOWER}}}",
        "{combine_header_slug: true, slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: fold}}}",
    ],
)
def test_ids_of_tabs_and_attribute_lists(tmp_path, options):
    extensions = f"[attr_list, admonition, pymdownx.tabbed: {options}, pymdownx.blocks.tab: {options}]"
    project, out, _ = build(tmp_path, f"plugins: []\nmarkdown_extensions: {extensions}", {"index.md": TABS})
    assert page_anchors(project, "docs/index.md", False).ids == built_ids(out / "index.html", CONTENT)


def test_what_is_left_out_or_redirected(tmp_path):
    settings = "draft_docs: spring.md\nexclude_docs: notes/\nplugins: [redirects: {redirect_maps: {old.md: new.md}}]"
    links = link_list(
        *("new.md", "old.md", "old/", "spring.md", "spring/", "notes/a.md", "notes/a/", "both/README.md", "both/"),
        "#no-attr-list",
    )
    pages = dict.fromkeys(["new.md", "spring.md", "notes/a.md", "both/README.md", "both/index.md"], "# Tea\n")
    project, out, _ = build(tmp_path, settings, pages | {"index.md": "Tea.\n{: #no-attr-list }\n" + links})
    assert html_of(our_routes(project)) == html_of(built_files(out))
    assert_same_verdicts(project, "docs/index.md", out, "index.html", CONTENT)


def post(front_matter, body="# Tea\n"):
    return f"---\n{front_matter}\n---\n\n{body}"


@pytest.mark.parametrize(
    "options",
    ["{}", "{post_url_format: '{categories}/{date}/{file}', post_url_date_format: yy-M, post_url_max_categories: 2}"],
)
def test_a_blog(tmp_path, options):
    links = link_list(
        *("blog/posts/open.md#hours", "blog/posts/open.md#days", "blog/posts/idea.md", "blog/posts/open/", "blog/"),
        *("blog/2024/03/01/were-open/", "blog/2024/03/02/were-open/", "blog/posts/key.png", "blog/key.png"),
    )
    pages = {
        "index.md": links,
        "blog/index.md": "# Blog\n",
        "blog/posts/key.png": "",
        "blog/posts/open.md": post("date: 2024-03-01\ncategories: [Shop News, Tea, Cake]", "# We're open!\n## Hours\n"),
        "blog/posts/more/titled.md": post("date: {created: 2024-11-12 10:00:00}\ntitle: Café & Co"),
        "blog/posts/slugged.md": post("date: 2024-03-05\nslug: Own_Slug"),
        "blog/posts/no-title.md": post("date: 2024-03-06", "Tea.\n"),
        "blog/posts/idea.md": post("date: 2024-03-07\ndraft: true"),
    }
    project, out, _ = build(tmp_path, f"theme: {{name: material, font: false}}\nplugins: [blog: {options}]", pages)
    real = {each for each in html_of(built_files(out)) if not each.startswith(("blog/archive/", "blog/category/"))}
    assert html_of(our_routes(project)) == real
    assert_same_verdicts(project, "docs/index.md", out, "index.html", "article")


@pytest.mark.parametrize("falls_back", [True, False])
@pytest.mark.parametrize("structure", ["suffix", "folder"])
def test_translations(tmp_path, structure, falls_back):
    def named(name, language):
        return f"{name}.{language}.md" if structure == "suffix" else f"{language}/{name}.md"

    links = link_list("pay.md#cards", "pay.md#cartes", "english.md#tea", "english.md#the", "french.md", "gone.md")
    pages = {
        named("index", "en"): links,
        named("index", "fr"): links,
        named("pay", "en"): "# Cards\n",
        named("pay", "fr"): "# Cartes\n",
        named("english", "en"): "# Tea\n",
        named("french", "fr"): "# Thé\n",
    }
    languages = "[{locale: en, name: English, default: true}, {locale: fr, name: French}]"
    options = f"{{docs_structure: {structure}, fallback_to_default: {falls_back}, languages: {languages}}}"
    project, out, _ = build(tmp_path, f"plugins: [i18n: {options}]", pages)
    assert html_of(our_routes(project)) <= built_files(out)
    assert_same_verdicts(project, f"docs/{named('index', 'en')}", out, "index.html", CONTENT)
    assert_same_verdicts(project, f"docs/{named('index', 'fr')}", out, "fr/index.html", CONTENT)


def test_a_folders_own_navigation(tmp_path):
    navigation = "nav:\n  - pay.md\n  - Gone: gone.md\n  - More: [../index.md, deep]\n  - '*'\n  - glob: x.md\n"
    pages = {
        "index.md": "# Shop\n",
        "guide/pay.md": "# Pay\n",
        "guide/deep/a.md": "# A\n",
        "guide/.nav.yml": navigation,
    }
    _, _, log = build(tmp_path, "plugins: [awesome-nav]", pages)
    findings = check_json(tmp_path / "repository", "--select", "link")["findings"]
    assert [(each["path"], each["line"]) for each in findings] == [("docs/guide/.nav.yml", 3)]
    assert "gone.md" in log


def test_navigation_in_markdown(tmp_path):
    summary = "* [Shop](index.md)\n* [Guide](guide/)\n* [Gone](gone.md)\n"
    pages = {"index.md": "# Shop\n", "guide/pay.md": "# Pay\n", "SUMMARY.md": summary}
    _, out, _ = build(tmp_path, "plugins: [literate-nav]", pages)
    findings = check_json(tmp_path / "repository", "--select", "link")["findings"]
    assert [(each["path"], each["line"]) for each in findings] == [("docs/SUMMARY.md", 3)]
    menu = real_verdicts(out, "index.html", ".navbar")
    assert (menu["Pay"], menu["Gone"]) == (True, False)
