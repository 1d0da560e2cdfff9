"""A README that a site shows through a symbolic link is read from both places."""

from support.projects import check_json, write_files

README = """\
# Tax

![rates](../_images/rates.png)

![zones](../_images/rtaes.png)

```{note}
Rates change.
```
"""


def test_a_link_is_dead_only_if_it_is_dead_from_both_places(tmp_path):
    files = {
        "docs/conf.py": 'extensions = ["myst_parser"]\n',
        "docs/index.md": "# Shop\n",
        "docs/_images/rates.png": "",
        "docs/cards/index.md": "# Cards\n",
        "plugins/tax/README.md": README,
    }
    write_files(tmp_path, files)
    before = {(each["rule"], each["line"]) for each in check_json(tmp_path)["findings"]}
    assert {("broken-link", 3), ("broken-link", 5)} <= before

    (tmp_path / "docs/cards/tax.md").symlink_to("../../plugins/tax/README.md")
    found = check_json(tmp_path, "--select", "link", "--min-confidence", "possible")["findings"]
    assert [(each["path"], each["line"]) for each in found] == [("plugins/tax/README.md", 5)]
    assert not [each for each in check_json(tmp_path)["findings"] if each["rule"] == "wrong-dialect"]
