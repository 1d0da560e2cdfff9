"""Which Python environment a run reads."""

import pytest

from support.projects import check_json, write_files

PAGE = "```python\nfrom till import drawer\n```\n"
HOOK = "cache/repo1/py_env-python3.12"


@pytest.mark.parametrize(
    ("holder", "active", "is_in_hook", "is_read"),
    [
        ("shop/.venv", HOOK, True, True),
        ("shop/.venv", "other", True, True),
        ("shop/.venv", "other", False, False),
        (HOOK, HOOK, True, False),
        ("mine", "mine", True, True),
    ],
)
def test_the_environment_of_a_hook_is_not_the_project_s(tmp_path, monkeypatch, holder, active, is_in_hook, is_read):
    packages = "lib/python3.12/site-packages"
    files = {f"{holder}/{packages}/till/__init__.py": "def ring(): ...\n", f"{active}/{packages}/yaml.py": ""}
    write_files(tmp_path, {**files, "shop/README.md": PAGE})
    monkeypatch.setenv("VIRTUAL_ENV", str(tmp_path / active))
    if is_in_hook:
        monkeypatch.setenv("PRE_COMMIT", "1")
    subjects = [each["subject"] for each in check_json(tmp_path / "shop")["findings"]]
    assert subjects == (["till.drawer"] if is_read else [])
