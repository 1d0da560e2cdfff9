"""Shell under a Python label is one mistake."""

from support.projects import check_json, write_files


def test_its_slips_are_left_to_the_rule_for_python(tmp_path):
    command = "python count.py --aisle ‘2’"
    write_files(tmp_path, {"README.md": f"```python\n{command}\n```\n\n```sh\n{command}\n```\n"})
    found = [(each["rule"], each["line"]) for each in check_json(tmp_path)["findings"]]
    assert found == [("invalid-python", 2), ("broken-shell", 6)]
