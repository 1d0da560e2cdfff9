"""The `generated` setting."""

import pytest

from support.projects import check_json, truedoc, write_files

WRONG = '[a](gone.md)\n\n```json\n{"a": 1,}\n```\n'
HEADER = "<!-- This file is generated. Do not edit. -->\n\n"
README = "[a](docs/api/a.md) [b](docs/api/index.md)\n"


def paths(root, *arguments):
    return {each["path"] for each in check_json(root, *arguments)["findings"]}


@pytest.mark.parametrize(
    ("header", "patterns", "reported"),
    [
        ("", "", {"docs/api/a.md", "docs/api/index.md"}),
        ("", '"docs/api/"', set()),
        ("", '"docs/api/**", "!docs/api/index.md"', {"docs/api/index.md"}),
        (HEADER, "", set()),
        (HEADER, '"!docs/api/index.md"', {"docs/api/index.md"}),
    ],
)
def test_the_setting_outranks_what_is_detected(tmp_path, header, patterns, reported):
    pages = dict.fromkeys(["docs/api/a.md", "docs/api/index.md"], header + WRONG)
    write_files(tmp_path, {"README.md": README, **pages, "truedoc.toml": f"generated = [{patterns}]"})
    assert paths(tmp_path) == reported


def test_its_findings_are_possible_and_it_is_still_a_link_target(tmp_path):
    readme = "[a](api.md#shop) [b](api.md#shopp)\n"
    write_files(tmp_path, {"README.md": readme, "api.md": f"# Shop\n\n{WRONG}", "truedoc.toml": 'generated=["api.md"]'})
    assert [each["rule"] for each in check_json(tmp_path)["findings"]] == ["broken-anchor"]
    withheld = check_json(tmp_path, "api.md", "--min-confidence", "possible")["findings"]
    assert {each["why"] for each in withheld} == {"the `generated` setting names it"}
    truedoc(tmp_path, "check", "--fix")
    assert (tmp_path / "api.md").read_text().endswith(WRONG)


def test_a_marked_region_stays_generated_in_a_page_that_people_write(tmp_path):
    page = f"# Shop\n\n[b](lost.md)\n\n<!-- BEGIN GENERATED table -->\n\n{WRONG}\n<!-- END GENERATED table -->\n"
    write_files(tmp_path, {"README.md": page, "truedoc.toml": 'generated = ["!README.md"]'})
    assert [each["subject"] for each in check_json(tmp_path)["findings"]] == ["lost.md"]


def test_it_covers_modules_and_included_files(tmp_path):
    files = {
        "docs/conf.py": "",
        "docs/index.rst": "Shop\n====\n\n.. literalinclude:: use.py\n   :language: python\n",
        "docs/use.py": "from shop import Gone\n",
        "shop/__init__.py": "",
        "shop/client.py": 'def get(url):\n    """Get.\n\n    Args:\n        uri: Where.\n    """\n',
    }
    write_files(tmp_path, files)
    assert paths(tmp_path) == {"docs/use.py", "shop/client.py"}
    write_files(tmp_path, {"truedoc.toml": 'generated = ["use.py", "shop/client.py"]'})
    assert paths(tmp_path) == set()


def test_it_covers_what_is_found_in_the_project_as_a_whole(tmp_path):
    write_files(tmp_path, {"mkdocs.yml": "site_name: a\nnav:\n  - index.md\n  - gone.md\n", "docs/index.md": "# A\n"})
    assert paths(tmp_path) == {"mkdocs.yml"}
    write_files(tmp_path, {"truedoc.toml": 'generated = ["mkdocs.yml"]'})
    assert paths(tmp_path) == set()


def test_a_link_to_a_page_that_only_the_build_writes_is_left_alone(tmp_path):
    files = {
        "truedoc.toml": 'generated = ["built/**", "!built/index.md", "kept/**"]\n',
        "README.md": "[a](built/a.md) [b](built/index.md) [c](kept/gone.md)\n",
        "kept/a.md": "# A\n",
    }
    findings = check_json(write_files(tmp_path, files))["findings"]
    assert [each["subject"] for each in findings] == ["built/index.md", "kept/gone.md"]
