"""Little is spent on a script until a parser comes in sight, and that must not change what is found."""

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
