"""Little is spent on a script until a parser comes in sight, and that must not change what is found."""

from truedoc.commands.parsers.budget import steps_for
from truedoc.commands.parsers.python_program import python_program

from support.projects import open_project


def test_what_was_passed_over_is_read_once_a_parser_is_in_sight(tmp_path):
    padding = "# padding\n" * 7000
    files = {
        "run.py": "import sizes, modes, cli\nsizes.ALL\nmodes.ALL\ncli.main()\n",
        "sizes.py": f"ALL = ['small']\n{padding}",
        "modes.py": f"ALL = ['fast', 'slow']\n{padding}",
        "cli.py": "import argparse, modes\n"
        "def main():\n"
        "    parser = argparse.ArgumentParser()\n"
        "    parser.add_argument('--mode', choices=modes.ALL)\n"
        "    parser.parse_args()\n",
    }
    program = python_program(open_project(tmp_path, files), "run.py", "", "")
    assert program.root.option("--mode").choices == ("fast", "slow")


def test_a_parser_is_found_behind_work_that_a_scout_cuts_short(tmp_path):
    files = {
        "run.py": "import cli\ndef square(n):\n    return [n * m for m in range(40)]\n"
        + "square(2)\n" * 200
        + "cli.main()\n",
        "cli.py": "import argparse\n"
        "def main():\n"
        "    parser = argparse.ArgumentParser()\n"
        "    parser.add_argument('--mode')\n"
        "    parser.parse_args()\n"
        "if __name__ == '__main__':\n"
        "    main()\n",
    }
    assert python_program(open_project(tmp_path, files), "run.py", "", "").root.option("--mode")


def test_the_budget_falls_with_the_number_of_scripts_but_not_for_console_scripts(tmp_path):
    files = {
        "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop.cli:main"\n',
        "shop/__init__.py": "",
        "shop/cli.py": "",
        "examples/0.py": "",
    }
    few = open_project(tmp_path / "few", files)
    many = open_project(tmp_path / "many", files | {f"examples/{number}.py": "" for number in range(100)})
    assert steps_for(many, "examples/0.py") * 4 < steps_for(few, "examples/0.py")
    assert steps_for(many, "shop/cli.py") == steps_for(few, "shop/cli.py")


def test_lists_that_are_filtered_in_turn_do_not_use_up_the_budget(tmp_path):
    source = (
        "import argparse, sys, plugins\n"
        "def without(name, words):\n"
        "    kept, index = [], 0\n"
        "    while index < len(words):\n"
        "        if words[index] == name:\n"
        "            index += 2\n"
        "            continue\n"
        "        kept.append(words[index])\n"
        "        index += 1\n"
        "    return kept\n"
        "words = sys.argv[1:]\n" + "for name in plugins.NAMES:\n    words = without(name, words)\n" * 8 + ""
        "parser = argparse.ArgumentParser()\n"
        "parser.add_argument('--mode')\n"
        "parser.parse_args(words)\n"
    )
    assert python_program(open_project(tmp_path, {"run.py": source}), "run.py", "", "").root.option("--mode")


def test_a_version_check_does_not_load_the_library_unless_it_may_change_the_line(tmp_path):
    script = (
        "import argparse\nfrom shop import require\nrequire('2.0')\n"
        "parser = argparse.ArgumentParser()\nparser.add_argument('--mode')\nparser.parse_args()\n"
    )
    endless = "def require(version):\n    n = range(200)\n    [a for a in n for b in n for c in n]\n"
    rewriting = "import sys\ndef require(version):\n    sys.argv = ['run']\n"
    for name, library, is_open in (("endless", endless, False), ("rewriting", rewriting, True)):
        project = open_project(tmp_path / name, {"run.py": script, "shop.py": library})
        assert bool(python_program(project, "run.py", "", "").root.open_options) == is_open
