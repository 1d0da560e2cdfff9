"""A console script whose parser can't be read is named in the default output, with its obstacle."""

import pytest

from support.projects import check_json, truedoc, write_files

FILES = {
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop.cli:main"\n',
    "shop/__init__.py": "",
    "README.md": "```bash\nshop order\nshop refund\n```\n",
}
OBSTACLES = {
    "it calls `tills.run`, which is outside the repository": "import tills\ndef main():\n    return tills.run()\n",
    "the decorator `tills.command` can't be followed": "import tills\n\n@tills.command\ndef main(): pass\n",
    "it reads `sys.argv` by itself": "import sys\ndef main():\n    print(sys.argv[1])\n",
    "its arguments are passed to `subprocess.run`, which can't be followed": (
        "import subprocess, sys\ndef main():\n    subprocess.run(['till', *sys.argv[1:]])\n"
    ),
    "its parser is passed to `tills.run`, which is outside the repository": (
        "import argparse, tills\ndef main():\n    tills.run(argparse.ArgumentParser())\n"
    ),
    "it is too long to be followed to its end": (
        "def main():\n    n = range(200)\n    [a for a in n for b in n for c in n]\n"
    ),
}


@pytest.mark.parametrize("reason", OBSTACLES)
def test_the_obstacle_is_named_with_its_line(tmp_path, monkeypatch, reason):
    monkeypatch.setattr("truedoc.commands.parsers.budget.MAX_STEPS", 10_000)
    write_files(tmp_path, FILES | {"shop/cli.py": OBSTACLES[reason]})
    expected = {"name": "shop", "path": "shop/cli.py", "line": 3, "reason": reason, "claims": 2}
    assert check_json(tmp_path)["summary"]["unread_programs"] == [expected]
    assert (
        f"2 claims could not be checked: the program `shop`: `shop/cli.py:3`: {reason}."
        in truedoc(tmp_path, "check").out
    )


@pytest.mark.parametrize(
    "files",
    [
        {"shop/cli.py": "def main():\n    print('open')\n"},
        {"shop/cli.py": "import tills\ndef main():\n    tills.run()\n", "README.md": "A shop.\n"},
        {"tool.py": "import sys\nprint(sys.argv[1])\n", "README.md": "Run `python tool.py order`.\n"},
    ],
    ids=["takes no arguments", "no page runs it", "only a script"],
)
def test_other_programs_are_not_named(tmp_path, files):
    write_files(tmp_path, FILES | files)
    assert "unread_programs" not in check_json(tmp_path)["summary"]
