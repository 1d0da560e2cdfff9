"""A fix is offered only where its claim then verifies, and never in history or generated text."""

import json

import pytest

from truedoc.engine.fixes import vetting
from truedoc.findings import Fix, Problem
from truedoc.rules import catalogue

from support.projects import check_json, truedoc, write_files

SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0"\n',
    "shop/__init__.py": "def price(sku, count=1): ...\n",
    "prices.md": "# Prices\n\n## Tea\n",
}
LAST_COMMA = "```json\n[1, 2,]\n```\n"


def python(code):
    return f"```python\n{code}\n```\n"


def findings(root, files, *arguments):
    return check_json(write_files(root, SHOP | files), *arguments)["findings"]


def fixed(root, path, *arguments):
    ran = truedoc(root, "check", "--fix", "--unsafe-fixes", *arguments)
    assert ran.code in (0, 1), ran.err
    return (root / path).read_text()


@pytest.fixture
def propose(monkeypatch):
    """Has a real rule suggest the given text for each subject, so that no test rests on how rules guess."""
    from truedoc.engine import applicable

    def install(name, texts):
        rule, load_rule = catalogue.load_rule(name), catalogue.load_rule

        def check(document, project):
            for outcome in rule.check(document, project):
                written = isinstance(outcome, Problem) and outcome.subject
                text = next((text for key, text in texts.items() if written and written.endswith(key)), None)
                if text:
                    outcome = outcome._replace(help=f"did you mean `{text}`?", fix=Fix.unsafe(outcome.location, text))
                yield outcome

        changed = rule._replace(check=check)
        monkeypatch.setattr(applicable, "load_rule", lambda each: changed if each == name else load_rule(each))
        applicable._applicable.cache_clear()

    yield install
    applicable._applicable.cache_clear()


@pytest.mark.parametrize(
    ("text", "is_offered"),
    [
        pytest.param("prices.md", True, id="verifies"),
        pytest.param("prices.md#tea", True, id="another rule verifies it"),
        pytest.param("costs.md", False, id="the same finding"),
        pytest.param("prices.md#jam", False, id="another rule's finding"),
        pytest.param("../../outside.md", False, id="an unknown"),
        pytest.param("no link at all", False, id="it only goes away"),
    ],
)
def test_a_link_must_verify(tmp_path, propose, text, is_offered):
    propose("broken-link", {"gone.md": text})
    [finding] = findings(tmp_path, {"README.md": "[Prices](gone.md)\n"})
    assert (bool(finding["fix"]), bool(finding["help"])) == (is_offered, is_offered)


def test_a_rule_that_is_not_selected_still_judges(tmp_path, propose):
    propose("broken-link", {"gone.md": "prices.md#jam"})
    [finding] = findings(tmp_path, {"README.md": "[Prices](gone.md)\n"}, "--select", "broken-link")
    assert finding["fix"] is None


@pytest.mark.parametrize("arguments", ['"tea", model="big"', '\n    "tea",\n    model="big",\n'])
def test_a_name_whose_call_does_not_fit_is_the_wrong_name(tmp_path, propose, arguments):
    propose("unknown-attribute", {"Cohere": "price"})
    [finding] = findings(tmp_path, {"README.md": python(f"import shop\nshop.Cohere({arguments})")})
    assert (finding["fix"], finding["help"]) == (None, None)


@pytest.mark.parametrize(("written", "is_offered"), [("max_item_cuont", True), ("max_count", False)])
def test_where_a_doubt_stays_only_a_slip_gets_a_fix(tmp_path, written, is_offered):
    code = "import elsewhere\n\n@elsewhere.task\ndef restock(max_item_count=1): ...\n"
    files = {"shop/__init__.py": code, "README.md": python(f"import shop\nshop.restock({written}=2)")}
    [finding] = findings(tmp_path, files, "--select", "bad-call", "--min-confidence", "possible")
    assert (bool(finding["fix"]), finding["help"]) == (is_offered, "did you mean `max_item_count`?")


def test_a_slip_is_mended_on_an_owner_of_unknown_type(tmp_path):
    code = "class Till:\n    def open_drawer(self): ...\n\ndef find(name):\n    return globals()[name]()\n"
    page = python("import shop\nshop.find('Till').open_darwer()\nshop.Till().open_drawers()")
    write_files(tmp_path, SHOP | {"shop/__init__.py": code, "README.md": page})
    assert fixed(tmp_path, "README.md").count("open_drawer()") == 2


def test_what_only_coverage_counts_as_unchecked_withdraws_no_fix(tmp_path):
    program = 'import argparse\ncli = argparse.ArgumentParser()\ncli.add_argument("--store")\ncli.parse_args()\n'
    page = "```sh\npython till.py --store 1\n```\n\nPass `-store` to choose one.\n"
    write_files(tmp_path, {"till.py": program, "README.md": page})
    assert fixed(tmp_path, "README.md") == page.replace("`-store", "`--store")


def test_right_fixes_survive_beside_wrong_ones(tmp_path, propose):
    propose("broken-link", {"gone.md": "prices.md", "lost.md": "costs.md", "vague.md": "no link at all"})
    names = ["gone", "lost", "gone", "vague", "gone"]
    found = findings(tmp_path, {"README.md": "".join(f"[A page]({name}.md)\n\n" for name in names)})
    assert [bool(each["fix"]) for each in found] == [name == "gone" for name in names]


def test_every_output_offers_the_same_fixes(tmp_path, propose):
    propose("broken-link", {"gone.md": "costs.md"})
    write_files(tmp_path, SHOP | {"README.md": "[Prices](gone.md)\n"})
    sarif = json.loads(truedoc(tmp_path, "check", "--output-format", "sarif").out)
    assert "fixes" not in sarif["runs"][0]["results"][0]
    assert "fixable" not in truedoc(tmp_path, "check").out
    assert truedoc(tmp_path, "check", "--diff", "--unsafe-fixes").code == 0
    assert fixed(tmp_path, "README.md") == "[Prices](gone.md)\n"


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (python("x = dict(a=1 b=2 c=3)"), python("x = dict(a=1, b=2, c=3)")),
        (python("dict(\n    a=1\n    b=2\n    c=3\n)"), python("dict(\n    a=1,\n    b=2,\n    c=3\n)")),
        (python("import shop\nshop.pirce('tea', cuont=2)"), python("import shop\nshop.price('tea', count=2)")),
        (python("import shop\nshop.pirce(1, 2, colour=3)"), python("import shop\nshop.price(1, 2, colour=3)")),
        (python("import shop\nshop.price(skuu=1, cuont=2)"), python("import shop\nshop.price(sku=1, count=2)")),
        (python("import shop\ndict(a=1 b=2)\nshop.gone()"), python("import shop\ndict(a=1, b=2)\nshop.gone()")),
        ('```json\n{"a": [1,], "b": [2,]}\n```\n', '```json\n{"a": [1], "b": [2]}\n```\n'),
    ],
)
def test_a_fix_may_mend_one_of_several_faults(tmp_path, propose, wrong, right):
    propose("unknown-attribute", {"pirce": "price"})
    write_files(tmp_path, SHOP | {"README.md": wrong})
    assert fixed(tmp_path, "README.md", "--min-confidence", "possible") == right


def test_the_cache_follows_what_only_the_trial_looked_at(tmp_path, propose):
    propose("broken-link", {"gone.md": "prices.md#jam"})
    assert findings(tmp_path, {"README.md": "[Prices](gone.md)\n"})[0]["fix"] is None
    write_files(tmp_path, {"prices.md": "# Prices\n\n## Jam\n"})
    assert check_json(tmp_path)["findings"][0]["fix"]
    write_files(tmp_path, {"prices.md": "# Prices\n"})
    assert check_json(tmp_path)["findings"][0]["fix"] is None


def test_many_fixes_in_a_file_take_one_trial(tmp_path, monkeypatch):
    batches, doubted = [], vetting.doubted
    monkeypatch.setattr(vetting, "doubted", lambda *given: batches.append(len(given[1])) or doubted(*given))
    function = 'def f{0}(count):\n    """Do it.\n\n    Args:\n        cuont: How many.\n    """\n\n\n'
    found = findings(tmp_path, {"shop/many.py": "".join(map(function.format, range(300)))})
    assert (sum(bool(each["fix"]) for each in found), batches) == (300, [300])


def test_many_blocks_may_each_have_a_second_fault(tmp_path):
    found = findings(tmp_path, {"README.md": python("x = dict(\n    a=1\n    b=2\n    c=3\n)") * 60})
    assert sum(bool(each["fix"]) for each in found) >= 60


def test_a_fix_is_tried_in_a_notebook(tmp_path):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "source": ["import shop\n", 'shop.pirce("tea")']}
    notebook = json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}, indent=1)
    write_files(tmp_path, SHOP | {"docs/tour.ipynb": notebook})
    assert fixed(tmp_path, "docs/tour.ipynb") == notebook.replace("pirce", "price")


def test_a_fix_in_a_sites_settings_is_tried_too(tmp_path):
    files = {"mkdocs.yml": "site_name: Shop\nnav:\n  - payng.md\n", "docs/paying.md": "# Paying\n\nBy card.\n"}
    write_files(tmp_path, files)
    assert fixed(tmp_path, "mkdocs.yml").endswith("  - paying.md\n")


def region(text):
    return f"# Shop\n\nTea.\n\n<!-- BEGIN GENERATED -->\n\n{text}\n<!-- END GENERATED -->\n"


def site(page):
    return {"docs/conf.py": 'extensions = ["myst_parser"]\n', "docs/index.md": page}


FROZEN = {
    "a changelog": ("CHANGELOG.md", {"CHANGELOG.md": f"# Changes\n\n## 1.0\n\n{LAST_COMMA}"}),
    "release notes in a README": (
        "README.md",
        {"README.md": f"# Shop\n\n## Changelog\n\n### 1.1.0\n\nJam.\n\n### 1.0.0\n\n{LAST_COMMA}"},
    ),
    "the setting history": ("README.md", {"README.md": LAST_COMMA, "truedoc.toml": 'history = ["README.md"]\n'}),
    "the setting generated": ("README.md", {"README.md": LAST_COMMA, "truedoc.toml": 'generated = ["README.md"]\n'}),
    "git's attributes": ("README.md", {"README.md": LAST_COMMA, ".gitattributes": "*.md linguist-generated=true\n"}),
    "a folder's attributes": (
        "docs/api/a.md",
        {"docs/api/a.md": LAST_COMMA, "docs/.gitattributes": "api/** linguist-generated\n"},
    ),
    "a header": ("README.md", {"README.md": f"<!-- Generated by a script. Do not edit. -->\n\n{LAST_COMMA}"}),
    "a region": ("README.md", {"README.md": region(LAST_COMMA)}),
    "an included changelog": ("CHANGES.md", site("```{include} ../CHANGES.md\n```\n") | {"CHANGES.md": LAST_COMMA}),
    "an included generated file": (
        "docs/made.py",
        site("```{literalinclude} made.py\n```\n")
        | {"docs/made.py": "# Generated by a script. Do not edit.\nimport shop\nshop.pirce(1)\n"},
    ),
    "a generated module": (
        "shop/made.py",
        {
            "shop/made.py": "# Generated by a script. Do not edit.\n"
            'def f(count):\n    """Do it.\n\n    Args:\n        cuont: How many.\n    """\n'
        },
    ),
    "generated settings": (
        "mkdocs.yml",
        {
            "mkdocs.yml": "site_name: Shop\nnav:\n  - payng.md\n",
            "docs/paying.md": "# Paying\n\nBy card.\n",
            "truedoc.toml": 'generated = ["mkdocs.yml"]\n',
        },
    ),
    "an example of the past": (
        "README.md",
        {"README.md": "Before 2.0, you wrote:\n\n" + python("import shop\nshop.pirce(1)")},
    ),
}


@pytest.mark.parametrize("name", FROZEN)
def test_history_and_generated_text_are_reported_but_not_edited(tmp_path, name):
    path, files = FROZEN[name]
    found = [each for each in findings(tmp_path, files, "--min-confidence", "possible") if each["path"] == path]
    assert found
    assert not any(each["fix"] for each in found)
    assert fixed(tmp_path, path, "--min-confidence", "possible") == files[path]


def test_the_rest_of_a_page_is_fixed_around_a_generated_region(tmp_path):
    write_files(tmp_path, {"README.md": f"{region(LAST_COMMA)}\n{LAST_COMMA}"})
    after = fixed(tmp_path, "README.md", "--min-confidence", "possible")
    assert after == f"{region(LAST_COMMA)}\n{LAST_COMMA.replace(',]', ']')}"


def test_a_page_that_is_marked_as_current_is_fixed(tmp_path):
    write_files(tmp_path, {"CHANGELOG.md": LAST_COMMA, "truedoc.toml": 'history = ["!CHANGELOG.md"]\n'})
    assert "[1, 2]" in fixed(tmp_path, "CHANGELOG.md")


@pytest.mark.parametrize(
    "exception", [{"docs/.gitattributes": "a.md -linguist-generated\n"}, {"truedoc.toml": 'generated = ["!a.md"]\n'}]
)
def test_a_page_that_is_excepted_from_gits_attributes_is_fixed(tmp_path, exception):
    write_files(tmp_path, {"docs/a.md": LAST_COMMA, ".gitattributes": "docs/** linguist-generated\n", **exception})
    assert "[1, 2]" in fixed(tmp_path, "docs/a.md")


def test_a_link_to_a_changelog_is_no_way_into_it(tmp_path):
    write_files(tmp_path, {"CHANGELOG.md": LAST_COMMA})
    (tmp_path / "README.md").symlink_to("CHANGELOG.md")
    assert fixed(tmp_path, "CHANGELOG.md") == LAST_COMMA


def test_a_renumbering_brings_no_edit_into_a_generated_region(tmp_path):
    page = region("- [4. Jam](#4-jam)\n") + "\n## 1. Tea\n\nHot.\n\n## 2. Milk\n\nCold.\n\n## 4. Jam\n\nSweet.\n"
    [finding] = findings(tmp_path, {"README.md": page})
    assert (finding["rule"], finding["fix"]) == ("section-numbering", None)


def test_no_hint_sends_a_reader_into_the_packages_tests(tmp_path):
    files = {"shop/tests/__init__.py": "", "shop/tests/test_till.py": "class FakeTill: ...\n"}
    [finding] = findings(tmp_path, files | {"README.md": python("from shop import FakeTill")})
    assert finding["help"] is None
