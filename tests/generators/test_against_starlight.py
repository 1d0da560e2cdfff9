"""Starlight's routes, anchors, broken links and asides, against a real build."""

import shutil

import pytest

from support.built_site import BuiltSite, links_to
from support.generators import link_node_modules, run_tool
from support.projects import check_json, write_files

CONFIG = """
import {defineConfig} from 'astro/config';
import starlight from '@astrojs/starlight';

export default defineConfig({
  base: '/shop',
  redirects: {'/tills': '/shop/guide/till/'},
  integrations: [
    starlight({
      title: 'Shop',
      pagefind: false,
      locales: {root: {label: 'English', lang: 'en'}, fr: {label: 'Français'}},
      sidebar: ['guide/till', {label: 'More', items: [{slug: 'paying'}, {label: 'Top', link: '/'}]}],
    }),
  ],
});
"""
COLLECTIONS = """
import {defineCollection} from 'astro:content';
import {docsLoader} from '@astrojs/starlight/loaders';
import {docsSchema} from '@astrojs/starlight/schema';

export const collections = {docs: defineCollection({loader: docsLoader(), schema: docsSchema()})};
"""
HEADINGS = """
## Pay & go
## Pay & go
## 2. The `open_till()` call
## Crème brûlée, "fresh"!
## Cards {#by-card}
## *Very* [late](/shop/) orders
## 价格 表
"""
FROM_TILL = """
../refunds/ ../refunds ./refunds/ ./refunds.md ../refunds/#late ../refunds/#early /shop/guide/refunds/ /guide/refunds/
/shop/ /shop/guide/ /shop/paying/ /shop/guide/pay/ /shop/guide/vouchers/ /shop/guide/_hours/ /shop/my-notes/v12/
/shop/My%20Notes/v1.2/ /shop/fr/guide/refunds/ /shop/de/guide/refunds/ /shop/fr/#bienvenue /shop/fr/seul/ /shop/seul/
/shop/tills/ /shop/about/ /shop/team/ /shop/goods/tea/ /shop/goods/tea/milk/ /shop/feed.txt /shop/list.txt
/shop/none.txt #_top #title ../../headings/#by-card ../../headings/#pay--go-1 /shop/none/ /shop/_parts/kept/
"""
ASIDES = [":::note", ":::tip[A title]", ':::danger{icon="heart"}', ":::warning", "::: note", ":::note A title"]


def page(body, **front_matter):
    return (
        "---\ntitle: Title\n" + "".join(f"{key}: {value}\n" for key, value in front_matter.items()) + f"---\n\n{body}\n"
    )


PAGES = {
    "index.mdx": page("Welcome."),
    "headings.md": page(HEADINGS),
    "guide/index.md": page("Guide."),
    "guide/till.md": page(links_to(FROM_TILL)),
    "guide/refunds.md": page("## Late\n\nNo."),
    "guide/pay.md": page("Pay.", slug="paying"),
    "guide/vouchers.md": page("Soon.", draft="true"),
    "guide/_hours.md": "At nine.\n",
    "_parts/kept.md": page("Kept."),
    "My Notes/v1.2.md": page("Notes."),
    "fr/index.md": page("## Bienvenue\n\nEntrez."),
    "fr/seul.md": page("Seul."),
    **{
        f"asides/{suffix}{number}.{suffix}": page(f"{opener}\nBring a bag.\n:::")
        for number, opener in enumerate(ASIDES)
        for suffix in ("md", "mdx")
    },
}
FILES = {
    "astro.config.mjs": CONFIG,
    "package.json": '{"type": "module", "dependencies": {"astro": "*", "@astrojs/starlight": "*"}}',
    "src/content.config.ts": COLLECTIONS,
    "src/pages/about.astro": "<p>About.</p>\n",
    "src/pages/team/index.md": "Team.\n",
    "src/pages/_card.astro": "<p>Card.</p>\n",
    "src/pages/feed.txt.js": "export const GET = () => new Response('tea');\n",
    "src/pages/goods/[name].astro": "---\nexport const getStaticPaths = () => [{params: {name: 'tea'}}];\n---\n",
    "public/favicon.svg": "<svg/>\n",
    "public/list.txt": "tea\n",
    **{f"src/content/docs/{path}": text for path, text in PAGES.items()},
}


def install_packages(folder):
    """Astro loses track of a component that lies outside the project, so the packages that have any are copied."""
    link_node_modules(folder)
    own = folder / "node_modules"
    installed = own.resolve()
    own.unlink()
    own.mkdir()
    for package in installed.glob("[!.]*"):
        if package.name in ("astro", "@astrojs", "astro-expressive-code"):
            shutil.copytree(package, own / package.name)
        else:
            (own / package.name).symlink_to(package)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    work = write_files(tmp_path_factory.mktemp("build"), FILES)
    install_packages(work)
    run_tool(work, "astro", "build")
    return BuiltSite(write_files(tmp_path_factory.mktemp("sources"), FILES), work / "dist", "/shop/")


def test_the_routes_are_the_built_ones(site):
    assert set(site.modelled_pages()) == site.built_pages() - {"goods/tea/index.html"}


def test_the_anchors_are_the_built_ones(site):
    built = site.built_ids("headings/index.html", ".sl-markdown-content [id]")
    assert site.modelled_ids("src/content/docs/headings.md") == built


def test_the_broken_links_are_the_dead_ones(site):
    path = "src/content/docs/guide/till.md"
    assert site.reported_links(path) == site.dead_links(path, "/shop/guide/till/") != set()
    assert site.reported_links(path, with_build=True) == site.reported_links(path)


def test_the_asides_that_are_reported_are_those_that_fail(site):
    built = {name: site.output / name.partition(".")[0] / "index.html" for name in PAGES if name.startswith("asides/")}
    shown = {name: file.read_text() for name, file in built.items()}
    failing = {name for name, html in shown.items() if 'class="starlight-aside' not in html}
    failing |= {name for name, html in shown.items() if "A title" in PAGES[name] and "A title" not in html}
    findings = check_json(site.root, "src/content/docs/asides")["findings"]
    assert {each["path"].removeprefix("src/content/docs/") for each in findings} == failing != set()
