from truedoc.findings import Problem, Unverified
from truedoc.markup.documents import documents
from truedoc.rules.config.unknown_config_key import check
from truedoc.settings.written import MOST_KEYS

from support.projects import open_project

OWN = {"pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n', "shop/__init__.py": 'KEYS = ["opening_hour"]\n'}


def outcomes(root, page):
    project = open_project(root, OWN | {"README.md": page})
    return list(check(documents(project, "README.md")[0], project))


def test_each_key_that_cannot_be_judged_is_its_own_unknown(tmp_path):
    keys = "".join(f"aisle_number_{number} = 1\n" for number in range(300))
    found = outcomes(tmp_path, f"```toml\n[tool.shop]\n{keys}```\n")
    assert {type(each) for each in found} == {Unverified}
    assert sorted(each.location.line for each in found) == list(range(3, 303))


def test_what_lies_beyond_the_budget_of_a_block_is_unknown(tmp_path):
    keys = ", ".join(f'"{number}": 1' for number in range(MOST_KEYS))
    found = outcomes(tmp_path, f'In `shop.json`:\n\n```json\n{{"till": {{{keys}}}, "van": {{"seat_count": 2}}}}\n```\n')
    assert [each.reason for each in found if "are read" in each.reason] == ["only 5,000 keys of a block are read"]
    assert not any(isinstance(each, Problem) for each in found)
