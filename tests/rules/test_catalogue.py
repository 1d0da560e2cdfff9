"""Each manual's wrong example fires its rule, and its right one doesn't."""

import re
import textwrap

import pytest

from truedoc.rules.catalogue import load_rule, rule_families, selectable_names

from support.projects import check_json
from support.txtar import parse_case


def example(manual, label):
    block = re.search(rf"(?m)^{label}:\n\n((?:    .*\n|\n)+)", manual + "\n")
    assert block, f"the manual has no `{label}:` example"
    return parse_case(textwrap.dedent(block[1]).rstrip("\n").encode() + b"\n")


@pytest.mark.parametrize("name", rule_families())
def test_manual(name, tmp_path):
    rule = load_rule(name)
    wrong, right = example(rule.manual, "Wrong"), example(rule.manual, "Right")
    # The right example shows only the files that differ.
    right = right._replace(files=wrong.files | right.files)
    arguments = ["--extend-select", name]
    if rule.family == "change" or rule.traits.default == "since":
        arguments += ["--since", "HEAD~1"]
    if rule.family == "site":
        arguments += ["--site", "site"]

    def rules_found(case, folder):
        return {each["rule"] for each in check_json(case.lay_out(tmp_path / folder), *arguments)["findings"]}

    assert name in rules_found(wrong, "wrong")
    assert name not in rules_found(right, "right")
    assert "stays silent" in " ".join(rule.manual.split())
    assert set(rule.traits.yields_to) <= selectable_names()
