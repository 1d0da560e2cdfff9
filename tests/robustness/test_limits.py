"""Whatever a file holds, the run ends within its caps, and the rest of the project is checked."""

import json
import random

import pytest
from robustness.reader_projects import PAGE_SUFFIXES, READERS, places_in, read_files, reader_project
from robustness.running import findings_of, refusals, run_capped
from robustness.shapes import CONF, FORMATS, MKDOCS, PROJECT, SHAPES, notebook, repeated

from truedoc.discovery.file_names import first_missing

from support.projects import check_json, commit_all, open_project, write_files
from support.texts import ALIAS_BOMB

DEEP = 1000
BRACKETS = "[" * 100_000
NOISE = random.Random(0).randbytes(20_000)
MAP_BOMB = "m0: &m0 {x: 1}\n" + "".join(f"m{n}: &m{n} {{a: *m{n - 1}, b: *m{n - 1}}}\n" for n in range(1, 60))
BLOCKS = [
    *((language, "a = " + BRACKETS) for language in ("python", "toml", "sh", "")),
    *(("json", BRACKETS), ("json", '{"a":' * DEEP + "1" + "}" * DEEP), ("yaml", "a: " + BRACKETS)),
    *(("yaml", ALIAS_BOMB), ("yaml", MAP_BOMB), ("yaml", "- " * DEEP + "a"), ("sh", "a | " * 20_000 + "a")),
    ("toml", "a." * 50_000 + "a = 1"),
    *(("sh", f"python run.py --{'a_' * 40}x a.yml"), ("python", "import shop\nshop.price(" + "9" * 20_000)),
    *(("sh", "$(" * DEEP), ("sh", "sudo " * DEEP + "shop"), ("python", "import shop\nshop" + ".Cart()" * DEEP)),
]
PAGES = {
    "ten megabytes": ("Some words here. " * 60 + "\n\n") * 10_000,
    "megabyte line": "word " * 200_000,
    "long line": "word " * 90_000,
    "quotes": "> " * DEEP + "a\n",
    "lists": "".join(" " * 2 * depth + "- a\n\n" for depth in range(DEEP)),
    "directives": "".join(" " * depth + ".. note::\n\n" for depth in range(DEEP)),
    "containers": "".join(":" * (DEEP + 3 - depth) + "{note}\n" for depth in range(DEEP // 2)),
    "tags": "<div>\n<Tab>\n" * DEEP + "a\n" + "</Tab>\n</div>\n" * DEEP,
    "backticks": "`a ``b " * 10_000,
    "fences": "```a\n\n" * 20_000,
    "links": "[a](b " * 20_000,
    "rst links": "`a <b " * 20_000,
    "brackets": BRACKETS,
    "deep path": f"[a]({'a/' * 20_000}b) `{'a/' * 20_000}b.py`\n",
    "long name": "a_" * 200_000 + "a\n",
    "long command": f"```sh\n{'a/' * 200_000}a\n```\n",
    "long parameter list": "Args:\n" + "".join(f"    name{n} (int): Text.\n" for n in range(40_000)),
    "long word": f"```\n{'a_' * 50_000}\n```\n",
    "front matter": f"---\n{ALIAS_BOMB}{MAP_BOMB}redirect_from: *a39\nslug: *m59\ntitle: *a39\n---\n",
}
USES = "# Shop\n\n```python\nimport shop.a\nshop.a.A().x\nshop.a.f(x=1)\n```\n\n"
USES += "```sh\nshop --x\npip install shop[x]\n```\n"
USES += "\n```yaml\nbatch_size: 1\nmax_steps: {a: {a: 1}}\nother: 1\n```\n\n`shop.a.b.c`, `no_such_name`, [a](a.md#b)\n"
PYTHON = {
    "brackets": "a = " + BRACKETS,
    "sum": "extensions = a = " + "b + " * 50_000 + "b",
    "chain": "extensions = a = b" + ".c()" * 400,
    "doubling": 'a = ["x"]\ns = "x"\n' + "a = [a, a]\ns = s + s\n" * 80 + "extensions = a\nsetup(install_requires=a)\n",
    "power": 'a = 9**9**9**9\nb = "x" * 10**12\nc = list(range(10**12))\nd = f"{1:>999999999999}"\ne = 1 << 10**12\n',
    "loops": "def f(**k):\n    return f(**k), f(**k)\nextensions = a = [1]\nf()\n"
    "for b in a:\n    a.append(b)\nwhile 1: pass\n",
    "heirs": "class A0: pass\n" + "".join(f"class A{n + 1}(A{n}): pass\n" for n in range(DEEP)) + "A = A1000\n",
    "binary": NOISE,
}
DATA = {
    "brackets": "a: " + BRACKETS,
    "toml brackets": "a = " + BRACKETS,
    "toml key": "a." * 20_000 + "a = 1",
    "objects": '{"properties":{"a":' * DEEP + "{}" + "}}" * DEEP,
    "bomb": f"{ALIAS_BOMB}{MAP_BOMB}nav: *a39\nplugins: *a39\ntheme: *m59\nsections: *a39\npython: *m59\n"
    "INHERIT: _config.yml\n",
    "alias cycle": "nav: &a [*a]\nplugins: &b {group: {plugins: *b}}\n",
    "binary": NOISE,
}
SCRIPTS = {
    "brackets": "export default " + "[" * DEEP * 20 + "]" * DEEP * 20,
    "sum": "export default {base: " + '"a" + ' * 20_000 + '"a"}',
    "doubling": 'let a = ["x"], s = "x";\n'
    + "a = [...a, ...a]; s = s + s;\n" * 80
    + "export default {base: s, nav: a}",
    "shared": "let a = {};\n"
    + "a = {items: [a, a]};\n" * 80
    + "export default {docs: [a], themeConfig: {sidebar: [a]}}",
    "cycle": "const a = {items: []}; a.items.push(a);\nexport default {docs: [a], themeConfig: {nav: [a], navbar: a}}",
    "recursion": "function f() { return [f(), f()] }\nexport default f()",
    "megabytes": "export default [" + '"a",' * 300_000 + "]",
}
_DOUBLED = "".join(f"V{n + 1}=${{V{n}}}${{V{n}}}\n" for n in range(60))
CHAINS = {
    "hydra": {
        "conf/config.yaml": "defaults: [c0, c0, config]\n",
        **{f"conf/c{n}.yaml": f"defaults: [c{n + 1}@a, c{n + 1}@b]\n" for n in range(DEEP)},
    },
    "just": {"justfile": 'import "0.just"\n', **{f"{n}.just": f'import "{n + 1}.just"\n' for n in range(DEEP)}},
    "make": {
        "Makefile": f"V0=a\n{_DOUBLED}${{V60}}:\ninclude 0.mk\n",
        **{f"{n}.mk": f"include {n + 1}.mk\n" for n in range(DEEP)},
    },
    "recipes": {"examples/run.sh": f"V0=a\n{_DOUBLED}shop ${{V60}}\n" + "if a; then\n" * DEEP + "shop --x\n"},
    "runners": {"tox.ini": "[tox]\nenvlist = " + "{a,b}" * 60 + ", py{1-999999999}\n"},
    "docs-build": {
        "shelf/requirements.txt": "-r 0.txt\n",
        **{f"shelf/{n}.txt": f"-r {n + 1}.txt\n" * 2 for n in range(DEEP)},
    },
    "docusaurus": {
        "shelf/base.js": 'export * from "./0.js"; export {default} from "./0.js"',
        **{f"shelf/{n}.js": f'module.exports = {{...require("./{n + 1}.js")}}' for n in range(DEEP)},
    },
    "mintlify": {
        "shelf/group.json": '{"$ref": "./0.json"}',
        **{f"shelf/{n}.json": json.dumps({"pages": [{"$ref": f"./{n + 1}.json"}] * 2}) for n in range(DEEP)},
    },
    "mystmd": {
        "shelf/base.yml": "extends: [0.yml, base.yml, ..]\n",
        **{f"shelf/{n}.yml": f"extends: [{n + 1}.yml]\n" for n in range(DEEP)},
    },
    "routes": {
        "api/openapi.yaml": "openapi: 3.1.0\nservers:\n"
        + repeated("- url: /v§\n", 5000)
        + "paths:\n"
        + repeated("  /orders§: {get: {}}\n", 5000)
    },
    "built-site": {"build/index.html": "<div><p><a href=a>" * 100_000},
}
"""For some readers, files that lead on and on, or that double at each step."""
_PYTHON_FILES = ("docs/conf.py", "setup.py", "shop/a.py", "shop/cli.py")
_DATA_FILES = (
    *("mkdocs.yml", "_config.yml", "hub/_toctree.yml", "book/_quarto.yml", ".readthedocs.yaml", "environment.yml"),
    *("pyproject.toml", "setup.cfg", "tox.ini", "uv.lock", "docs/requirements.txt", "shop/config.schema.json"),
    *("shop/a.schema.yaml", "Makefile", ".gitmodules", "tour.ipynb"),
)


def survived(root, files, *arguments):
    """The refusals of a run that went on to the README's finding."""
    findings = findings_of(write_files(root, PROJECT | files), "--no-cache", *arguments)
    assert "README.md" in [each["path"] for each in findings]
    return refusals(findings)


def in_every_format(text):
    files = {f"{name}/{path}": data for name, place in FORMATS.items() for path, data in place(text).items()}
    return files | {"shop/big.py": files.pop("docstring/shop/big.py")}


@pytest.mark.parametrize("name", PAGES)
def test_pages(name, tmp_path):
    refused = survived(tmp_path, in_every_format(PAGES[name]))
    assert [message for message in refused.values() if "limit" not in message] == []
    if "megabyte" in name:
        assert len(refused) == len(FORMATS)


@pytest.mark.parametrize(("language", "code"), BLOCKS, ids=lambda value: value[:8])
def test_code_blocks(language, code, tmp_path):
    rst = f".. code-block:: {language}\n\n   " + code.replace("\n", "\n   ")
    files = {"a.md": f"```{language}\n{code}\n```\n", "a.rst": rst, "a.ipynb": notebook(("code", code))}
    assert survived(tmp_path, files) == {}


@pytest.mark.parametrize("name", PYTHON)
def test_python_files(name, tmp_path):
    pages = {"docs/index.md": USES, "docs/api.rst": ".. automodule:: shop.a\n   :members:\n   :inherited-members:\n"}
    assert set(survived(tmp_path, pages | dict.fromkeys(_PYTHON_FILES, PYTHON[name]))) <= set(_PYTHON_FILES)


@pytest.mark.parametrize("name", DATA)
def test_settings_files(name, tmp_path):
    pages = dict.fromkeys(("docs/index.md", "hub/index.md", "book/index.qmd"), USES)
    assert set(survived(tmp_path, pages | dict.fromkeys(_DATA_FILES, DATA[name]))) <= set(_DATA_FILES)


def _with_every_file(readers, content, suffixes):
    """The readers' projects side by side, with `content` in each of their files that has one of these endings."""
    files = {}
    for name in readers:
        replaced = [path for path in read_files(name) if path.endswith(suffixes) and not path.endswith(PAGE_SUFFIXES)]
        own = reader_project(name).files | dict.fromkeys(replaced, content)
        files |= {f"{name}/{path}": data for path, data in own.items() if path not in PROJECT or path == "README.md"}
    return files


@pytest.mark.parametrize("name", DATA)
def test_the_files_of_every_reader(name, tmp_path):
    readers = [each for each in READERS if not READERS[each].args]
    refused = survived(tmp_path, _with_every_file(readers, DATA[name], ""))
    assert [path for path in refused if path.endswith(PAGE_SUFFIXES)] == []


@pytest.mark.parametrize("name", SCRIPTS)
def test_settings_in_javascript(name, tmp_path):
    files = _with_every_file(("docusaurus", "vitepress", "starlight"), SCRIPTS[name], ("js", "ts"))
    assert [message for message in survived(tmp_path, files).values() if "limit" not in message] == []


@pytest.mark.parametrize("name", CHAINS)
def test_chains_and_doublings(name, tmp_path):
    case = reader_project(name)
    root = write_files(case.lay_out(tmp_path), CHAINS[name])
    assert all("limit" in each for each in refusals(findings_of(root, "--no-cache", *case.args)).values())


@pytest.mark.parametrize("name", [*DATA, "ten megabytes"])
def test_the_files_that_init_adds_to(name, tmp_path):
    content = DATA.get(name) or "a: b\n" * 2_000_000
    paths = (".pre-commit-config.yaml", ".gitlab-ci.yml", ".github/workflows/tests.yml")
    commit_all(write_files(tmp_path, PROJECT | dict.fromkeys(paths, content)))
    for service in ("github", "gitlab"):
        done = run_capped(tmp_path, "init", "--yes", "--ci", service, "--source", "https://git.example/me/truedoc@v1")
        assert done.returncode == 0, done.stderr
    assert (tmp_path / ".truedoc-baseline").exists()


def test_a_deep_key_in_front_matter(tmp_path):
    page = f"+++\n{'a.' * 40_000}a = 1\n+++\n"
    assert survived(tmp_path, {"hugo.toml": 'title = "Shop"\n', "content/a.md": page}) == {}


def test_cycles(tmp_path):
    twice = {f"docs/n{n}.rst": f".. include:: n{n + 1}.rst\n\n" * 2 for n in range(40)}
    files = twice | {
        "docs/conf.py": CONF + 'exec(open("conf.py").read())\nfrom conf import *\n',
        "docs/index.rst": ".. include:: index.rst\n\n.. toctree::\n\n   index\n\n"
        ".. automodule:: shop.a\n   :members:\n",
        "docs/a.md": "```{include} a.md\n```\n\n" + USES,
        "docs/requirements.txt": "-r requirements.txt\n",
        ".readthedocs.yaml": "sphinx: {configuration: docs/conf.py}\n"
        "python: {install: [requirements: docs/requirements.txt]}\n",
        "site/mkdocs.yml": MKDOCS + "INHERIT: mkdocs.yml\n",
        "site/docs/a.md": '--8<-- "docs/a.md"\n\n[a](#b)\n',
        "shop/a.py": "from shop.b import *\nfrom shop.b import B, f\nclass A(B): pass\n",
        "shop/b.py": "from shop.a import *\nfrom shop.a import A, f\nclass B(A): pass\n",
        "shop/config.schema.json": json.dumps(
            {"properties": {"batch_size": {"$ref": "#/properties/batch_size"}, "max_steps": {"$ref": "#"}}}
        ),
        "Makefile": "include Makefile\n",
    }
    (tmp_path / "shop").mkdir()
    for link, target in {"loop.md": "loop.md", "one": "two", "two": "one", "shop/shop": ".", "shop/up": ".."}.items():
        (tmp_path / link).symlink_to(target)
    assert list(survived(tmp_path, files)) == ["loop.md"]
    commit_all(tmp_path)
    assert {each["path"] for each in findings_of(tmp_path, "--since", "HEAD")} <= {"loop.md"}


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("a.md", lambda: "a\n" * 5_000_000, "limit of 8 MiB"),
        ("a.md", lambda: ("a" * 99 + "\n") * 50_000, "limit of 4,000,000 characters"),
        ("a.rst", lambda: "a\n\n" * 60_000, "limit of 100,000 lines"),
        ("a.md", lambda: "a" * 500_001, "limit of 500,000 characters"),
        ("a.md", lambda: ("`a` " * 20 + "\n") * 6_000, "limit of 200,000 backticks"),
        ("a.md", lambda: "[a](gone.md)\n\n" * 5_001, "limit of 5,000 findings"),
        ("pyproject.toml", lambda: "a." * 500_000 + "a = 1", "limit of 200 parts"),
        ("a.md", lambda: NOISE, "binary"),
        ("a.ipynb", lambda: notebook(("code", "a"))[:-9], "not valid JSON"),
        ("a.ipynb", lambda: '{"cells": [{"source": 1}]}', "not text"),
    ],
)
def test_a_refusal_names_its_cause(path, text, cause, tmp_path):
    assert cause in survived(tmp_path, {path: text()})[path]


def test_saved_output_and_embedded_images_count_for_nothing(tmp_path):
    cell = {"cell_type": "code", "source": "import shop.nope", "outputs": [{"data": {"image/png": "A" * 30_000_000}}]}
    page = f"![a](data:image/png;base64,{'A' * 5_000_000}) [a](gone.md)\n"
    files = PROJECT | {"a.ipynb": json.dumps({"cells": [cell]}), "a.md": page}
    found = {(each["path"], each["family"]) for each in findings_of(write_files(tmp_path, files))}
    assert {("a.ipynb", "example"), ("a.md", "link")} <= found


def test_the_search_up_an_absolute_path_ends(tmp_path):
    assert first_missing(open_project(tmp_path, PROJECT), "/gone/page") == "/gone"


def test_every_shape_is_checked_in_full(tmp_path):
    for index, shape in enumerate(SHAPES.values()):
        findings = check_json(write_files(tmp_path / str(index), PROJECT | shape(20)), "--select", "all")["findings"]
        assert refusals(findings) == {}


@pytest.mark.parametrize("name", READERS)
def test_every_repetition_of_a_reader_is_checked(name, tmp_path):
    few, many = (places_in(reader_project(name, count), tmp_path / str(count)) for count in (1, 5))
    assert len(many) > len(few)
