"""Settings in JavaScript and TypeScript. Node is the oracle for what is plain."""

import json

import pytest

from truedoc.syntax.javascript.model import Call, Imported, Pattern, option
from truedoc.syntax.settings_errors import refusal_of
from truedoc.syntax.settings_files import javascript_file
from truedoc.syntax.values import COMPUTED, ROOT

from support.generators import run_tool
from support.projects import open_project

BESIDE = {
    "sidebars.mjs": "export const guide = ['till']; export default {guide}",
    "common.cjs": "exports.base = '/shop/'; module.exports.port = 80",
    "all.mjs": "export * from './sidebars.mjs'; export {default as whole} from './sidebars.mjs'",
    "versions.json": '["2.0", "1.0"]',
}
PLAIN = [
    ("a.cjs", "module.exports = {a: 1, 'b-c': \"x\", d: [true, null, 1.5], /* e: 1, */ f: `y`, // g: 2\n}"),
    ("a.cjs", "const base = '/shop'; const c = {base, url: `${base}/a` + '/b', [base]: 1}; module.exports = c"),
    ("a.cjs", "const a = {x: 1, y: 2}, b = [1]; module.exports = {y: 0, ...a, x: 3, l: [...b, 2]}"),
    ("a.cjs", "const c = {l: [2]}; c.base = '/'; c['x'] = 1; c.l.push(3); c.l.unshift(1); module.exports = c"),
    ("a.cjs", "const {base, port: p} = require('./common.cjs'); module.exports = {base, p}"),
    ("a.cjs", "module.exports = {last: require('./versions.json')[0]}"),
    ("a.cjs", r"module.exports = {a: 'it\'s \u00e9\x41\n\ud83d\ude00\u{1F600}', b: 'http://x/*y*/'}"),
    ("a.cjs", "const on = false; module.exports = {a: on ? 1 : 2, b: null ?? 3, c: '' || 4, ...(on && {d: 1})}"),
    ("a.cjs", "module.exports = {plugins: [false && 'a', 'b', null].filter(Boolean)}"),
    ("a.mjs", "import all, {guide as g} from './sidebars.mjs'; export default {all, g}"),
    ("a.mjs", "import * as all from './all.mjs'; export default {g: all.guide, w: all.whole}"),
    ("a.mjs", "export default async function make() { const base = '/'; return {base} }"),
    ("a.mjs", "export default {nav: nav('/fr')}\nfunction nav(top, end = '/') { return [top + end] }"),
    ("a.mjs", "const link = ({to}) => ({to}); const c = {a: link({to: 1})}; export {c as default}"),
    ("a.mjs", "const c = {a: 1}; if (process.env.X) console.log(c); export default Object.freeze(c)"),
    ("a.mts", "import type {C} from 'c'; const c: C = {a: 'x' as const, b: [1]!}; export default c satisfies C"),
]
PRINT = "let c = (await import('./%s')).default; console.log(JSON.stringify(typeof c == 'function' ? await c() : c))"


def read(root, text, name="a.ts", **others):
    return javascript_file(open_project(root, {name: text, **BESIDE, **others}), name)


@pytest.mark.parametrize(("name", "text"), PLAIN)
def test_a_plain_value_is_the_one_that_node_gives(tmp_path, name, text):
    value = read(tmp_path, text, name)
    assert value == json.loads(run_tool(tmp_path, "node", "--no-warnings", "--input-type=module", "-e", PRINT % name))


@pytest.mark.parametrize(
    "text",
    [
        "export default {base: process.env.BASE || '/'}",
        "export default {base: `/${process.env.NAME}/`}",
        "export default {base: process.env.CI ? '/a/' : '/'}",
        "export default {base: '/', ...load()}",
        "export default {base: '/', [name()]: 1}",
        "export default {...(process.env.CI && {base: '/a/'})}",
        "export default {get base() { return '/' }}",
        "import {base} from './absent'; export default {base}",
        "import {base} from './a'; export default {base}",
        "let base = '/'; if (process.env.CI) base = '/a/'; export default {base}",
        "const c = {base: '/'}; if (process.env.CI) { c.base = '/a/' } export default c",
        "const c = {base: '/'}; Object.assign(c, more); export default c",
        "const c = {base: '/'}; delete c.base; export default c",
        "const c = {base: '/'}; function move() { c.base = '/a/' } move(); export default c",
        "const c = {base: '/'}; for (const each of [c]) each.base = '/a/'; export default c",
        "export default () => { if (process.env.CI) return {}; return {base: '/'} }",
        "const loop = () => loop(); export default loop()",
        "import wrap from 'wrap'; export default wrap({base: '/'})",
    ],
)
def test_what_code_may_change_is_computed(tmp_path, text):
    assert not isinstance(option(read(tmp_path, text), "base", default="unset"), str)


@pytest.mark.parametrize(
    "text",
    [
        "export default {...load(), base: '/'}",
        "export default {base: '/', ...(process.env.CI ? {head: []} : {})}",
        "const c = {base: '/', head: []}; if (process.env.CI) c.head.push(1); export default c",
        "import {defineConfig as define} from 'vitepress'; export default define({base: '/'})",
        "export type * from 'a'; export {b} from './b.json' with {type: 'json'}; export default {base: '/'}",
        "export default {base: '/', head: [] as import('vitepress').Head[]}",
        "export default defineConfig<Theme>(<Config>{base: '/'})",
        "\ufeffexport default {\r\n  base: '/',\r\n  logo: <b>Shop</b>,\r\n}\r\n",
        "import data from './versions.json' with {type: 'json'}; export default {base: '/', data}",
    ],
)
def test_what_is_computed_leaves_the_rest_known(tmp_path, text):
    assert option(read(tmp_path, text), "base") == "/"


def test_packages_paths_and_patterns_are_named(tmp_path):
    text = """
        import starlight from '@astrojs/starlight'
        import path from 'node:path'
        export default [starlight({a: 1}), require('math'), /^a+$/i, path.join(__dirname, 'x'), require.resolve('./y')]
    """
    call, *rest = read(tmp_path, text, "web/a.mjs")
    assert isinstance(call, Call)
    assert (call.function, call.options) == (Imported("@astrojs/starlight"), {"a": 1})
    assert rest == [Imported("math"), Pattern("^a+$"), f"{ROOT}/web/x", f"{ROOT}/web/y"]


def test_a_string_has_its_place_in_its_own_file(tmp_path):
    value = read(
        tmp_path, "import nav from './nav.js'\nexport default nav", **{"nav.ts": "export default [\n'é', 'till']"}
    )
    place = value[1].location
    assert (place.path, place.line, place.column, place.end_column) == ("nav.ts", 2, 7, 11)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("export default {\n  a: 1\n  b: 2\n}", 2),
        ("const a = 1\nexport default {\n  a: [1,\n}", 3),
        (" " * 1_000_001, 1),
    ],
    ids=["comma", "bracket", "huge"],
)
def test_a_file_that_does_not_parse_is_refused(tmp_path, text, line):
    project = open_project(tmp_path, {"a.js": text})
    assert abs(refusal_of(project, "a.js").line - line) <= 1
    assert javascript_file(project, "a.js") is COMPUTED


@pytest.mark.parametrize(
    ("first", "step"), [("'x'", "{0} + {0}"), ("[1]", "[...{0}, ...{0}]"), ("() => 1", "() => [{0}(), {0}()]")]
)
def test_a_value_that_doubles_is_given_up(tmp_path, first, step):
    lines = [f"const a0 = {first}", *(f"const a{n + 1} = {step.format(f'a{n}')}" for n in range(60))]
    assert read(tmp_path, "\n".join([*lines, "export default a60"])) is COMPUTED


def test_deep_nesting_is_given_up(tmp_path):
    assert read(tmp_path, "export default " + "[" * 50_000 + "]" * 50_000) is COMPUTED
