"""What `docs/agents.md` tells an agent to run and to read."""

import json
import re
import shlex

import pytest

from support.projects import REPOSITORY, commit_all, truedoc, write_files

PAGE = (REPOSITORY / "docs/agents.md").read_text(encoding="utf-8")
ARGUMENTS = shlex.split(re.search(r"```sh\ntruedoc (.*)", PAGE)[1])
README = """\
# Shop

See the [lost page](lost.md).

## Prices

`price()` counts one item unless you give it a number.

```python
from shop import price

price("tea", count=2)
```
"""


@pytest.fixture
def shop(tmp_path):
    write_files(tmp_path, {"shop/__init__.py": "def price(sku, count=1):\n    return 3 * count\n", "README.md": README})
    commit_all(tmp_path)
    return tmp_path


def test_an_uncommitted_edit_gets_its_own_findings_with_the_fields_that_the_page_names(shop):
    write_files(shop, {"shop/__init__.py": "def price(sku, counts=1):\n    return 3 * counts\n"})
    write_files(shop, {"docs/README.md": "See the [hours](hours.md).\n"})
    ran = truedoc(shop, *ARGUMENTS)
    report = json.loads(ran.out)
    findings = {(each["rule"], each["path"]): each for each in report["findings"]}
    assert ran.code == 1
    assert ("broken-link", "docs/README.md") in findings
    assert ("broken-link", "README.md") not in findings

    table = PAGE.partition("## Reading the JSON")[2].partition("\n[")[0]
    named = {name for cell in re.findall(r"(?m)^\| (`.*?) \|", table) for name in re.findall(r"`(.*?)`", cell)}
    present = {*findings["bad-call", "README.md"], *report, *(f"summary.{key}" for key in report["summary"])}
    assert "related" in named
    assert named <= present


def test_a_change_of_behaviour_passes_but_lists_its_passage(shop):
    write_files(shop, {"shop/__init__.py": "def price(sku, count=1):\n    return 3 * max(count, 2)\n"})
    ran = truedoc(shop, *ARGUMENTS)
    assert ran.code == 0
    assert [each["path"] for each in json.loads(ran.out)["reread"]] == ["README.md"]


def test_a_usage_error_prints_no_report(shop):
    ran = truedoc(shop, *(each.replace("HEAD", "no-such-branch") for each in ARGUMENTS))
    assert (ran.code, ran.out) == (2, "")
    assert "no-such-branch" in ran.err
