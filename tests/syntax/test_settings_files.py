"""A settings file has a value, or else a reason why not."""

import pytest

from truedoc.syntax.settings_errors import refusal_of
from truedoc.syntax.settings_files import ini_file, toml_file, yaml_file
from truedoc.syntax.values import COMPUTED, Default

from support.projects import open_project
from support.texts import ALIAS_BOMB


def test_yaml_settings_follow_aliases_and_keep_their_places(tmp_path):
    text = "base: &base {version: 3.10, strict: yes}\nsite: {<<: *base, é: !ENV [PORT, 80], nav: !include x.yml}\n"
    site = yaml_file(open_project(tmp_path, {"a.yml": text}), "a.yml")["site"]
    assert site == {"version": "3.10", "strict": True, "é": Default(80), "nav": COMPUTED}
    assert site["version"].location == ("a.yml", 1, 23, 1, 27)


@pytest.mark.parametrize(
    ("load", "path", "text", "cause", "line"),
    [
        (yaml_file, "a.yml", "a: 1\nb: c: d\n", "it is not valid YAML: mapping values", 2),
        (yaml_file, "a.yml", "a: 1\nb: *gone\n", "it is not valid YAML: found undefined alias", 2),
        (yaml_file, "a.yml", "a: \x01", "it is not valid YAML: unacceptable character", 1),
        (yaml_file, "a.yml", ALIAS_BOMB, "its aliases expand past the limit", 1),
        (yaml_file, "a.yml", "[" * 5000 + "]" * 5000, "it is nested deeper", 1),
        (toml_file, "a.toml", "a = 1\nb = c\n", "it is not valid TOML: Invalid value", 2),
        (ini_file, "a.cfg", "[a]\nb = 1\nc\n", "it is not valid INI", 3),
    ],
    ids=["syntax", "alias", "character", "bomb", "depth", "toml", "ini"],
)
def test_a_file_with_no_value_says_why(tmp_path, load, path, text, cause, line):
    project = open_project(tmp_path, {path: text})
    refusal = refusal_of(project, path)
    assert load(project, path) is None
    assert (str(refusal)[: len(cause)], refusal.line) == (cause, line)


def test_neither_an_empty_file_nor_a_template_is_refused(tmp_path):
    files = {"a.yml": "", "template/a.toml": "{% if x %}"}
    project = open_project(tmp_path, files)
    assert [refusal_of(project, path) for path in files] == [None, None]
