"""The settings of the generators on Node may have any shape, and what is computed in them adds no finding."""

import re

import pytest

from support.projects import check_json, write_files

DOCUSAURUS = """export default {url: «'https://shop.example.org'», baseUrl: «'/shop/'», trailingSlash: «false»,
  staticDirectories: «[«'public'»]», onBrokenLinks: «'warn'», markdown: «{anchors: «{}»}»,
  i18n: «{defaultLocale: «'en'», locales: «[«'en'», «'fr'»]», localeConfigs: «{}»}»,
  presets: «[«[«'classic'», «{blog: «false», docs: «{path: «'docs'», routeBasePath: «'/'», exclude: «[«'_*'»]»,
    versions: «{current: «{path: «'now'»}»}», lastVersion: «'current'», sidebarPath: «'./sidebars.js'»}»}»]»]»,
  plugins: «[«['client-redirects', «{redirects: «[«{from: «'/old'»}»]»}»]»]»,
  themeConfig: «{navbar: «{items: «[«{to: «'/now/till'»}», {docId: «'till'», docsPluginId: «'default'»}]»}»}»}"""
VITEPRESS = """export default {base: «'/shop/'», srcDir: «'docs'», srcExclude: «[«'_*'»]», cleanUrls: «true»,
  rewrites: «{'till.md': «'now/till.md'»}», ignoreDeadLinks: «[«'/old'»]», vite: «{publicDir: «'../public'»}»,
  sitemap: «{hostname: «'https://shop.example.org'»}», markdown: «{anchor: «{}»}», extends: «{}»,
  locales: «{fr: «{themeConfig: «{nav: «[«{link: «'/now/till'»}»]»}»}»}»,
  themeConfig: «{sidebar: «{'/': «{base: «'/now/'», items: «[«{link: «'till'», items: «[]»}»]»}»}»}»}"""
STARLIGHT = """import starlight from '@astrojs/starlight'
export default {site: «'https://shop.example.org'», base: «'/'», srcDir: «'src'», publicDir: «'public'»,
  build: «{format: «'directory'»}», trailingSlash: «'always'», redirects: «{'/old': «'/'»}», markdown: «{}»,
  integrations: «[«starlight(«{defaultLocale: «'root'», locales: «{root: «{}», fr: {}}», plugins: «[]»,
    sidebar: «[«'now/till'», {items: «[«{slug: «'now/till'»}», {link: «'/now/till'»}]»}]»}»)»]»}"""
PAGE = "See [the till](/now/till), [its old address](/old) and ![the logo](/logo.svg).\n"
SITES = {
    "docusaurus": ("docusaurus.config.js", DOCUSAURUS, {"docs/till.md": PAGE, "sidebars.js": "exports.a = ['till']"}),
    "vitepress": (".vitepress/config.js", VITEPRESS, {"docs/till.md": PAGE}),
    "starlight": ("astro.config.mjs", STARLIGHT, {"src/content/docs/now/till.md": PAGE}),
}
ODD_VALUES = ["null", "3", "''", "'../../x'", "[[], {}, 1]", "{type: [], id: {}}", "/x/"]


def variants(settings, value):
    """The settings with each value between `«` and `»` replaced in turn."""
    opened = []
    for mark in re.finditer("[«»]", settings):
        if mark[0] == "«":
            opened.append(mark.start())
        else:
            yield re.sub("[«»]", "", settings[: opened.pop()] + value + settings[mark.end() :])


def findings(root, name, settings):
    config, _, files = SITES[name]
    write_files(root, {**files, config: settings, "public/logo.svg": "<svg/>"})
    return check_json(
        root, "--no-cache", "--select", "link", "--select", "unreadable-file", "--min-confidence", "likely"
    )["findings"]


@pytest.mark.parametrize("name", SITES)
def test_a_computed_value_adds_no_finding(tmp_path, name):
    settings = SITES[name][1]
    assert findings(tmp_path, name, re.sub("[«»]", "", settings)) == []
    assert {each: found for each in variants(settings, "compute()") if (found := findings(tmp_path, name, each))} == {}


@pytest.mark.parametrize("value", ODD_VALUES)
@pytest.mark.parametrize("name", SITES)
def test_a_value_of_any_shape_is_read(tmp_path, name, value):
    for settings in variants(SITES[name][1], value):
        assert "unreadable-file" not in [each["rule"] for each in findings(tmp_path, name, settings)]
