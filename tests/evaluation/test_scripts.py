"""What is said to be certain of a settings script is what Python gives, and the rest is marked."""

import contextlib

import pytest

from truedoc.evaluation.scripts.script import evaluate_script
from truedoc.syntax.values import COMPUTED, plain

from support.projects import open_project

FILES = {"docs/needs.txt": "# Tools\nsphinx>=7  # pinned\n\nfuro\n" + "# padding\n" * 500}


def evaluated(tmp_path, text):
    return evaluate_script(open_project(tmp_path, FILES | {"docs/conf.py": text}), "docs/conf.py")


@pytest.mark.parametrize(
    "text",
    [
        "value = sorted(['b', 'a'])",
        "value = ['b', 'c', 'a']\nvalue.sort()\nvalue.remove('b')",
        "table = {'a': ['x'], 'b': ['y']}\nvalue = [sum(table.values(), []), table]",
        "value = {name: [name + '.txt'] for name in ('a', 'b')}",
        "import copy\nvalue = {'a': ['x', 'y']}\ncopy.deepcopy(value)['a'].remove('x')",
        "value = ['a']\ndef add(name):\n    global value\n    value = [*value, name]\nadd('b')",
        "value = [bool([]), '{0}-{b}'.format('a', b=1)]",
        "with open('needs.txt') as lines:\n    value = [n for line in lines if (n := line.split('#')[0].strip())]",
        "from pathlib import Path\nvalue = Path(__file__).with_name('needs.txt').read_text().splitlines()[1]",
        "from pathlib import Path\nup = Path('a/b/c').parents[1]\nvalue = [f'{up}/d', '%s/e' % up, str(up / 'f')]",
        "import os\nvalue = os.path.normpath(os.path.join('a', 'b', os.pardir))",
        "import sys\nvalue = ['a']\nif sys.version_info < (3,):\n    sys.exit(1)\nvalue.append('b')",
        "name = 'a'\nvalue = ['b']\nother = '%(name)s' % locals()",
    ],
)
def test_certain_values_are_pythons(tmp_path, text):
    script = evaluated(tmp_path, text)
    names = {"__file__": str(tmp_path / "docs/conf.py")}
    with contextlib.chdir(tmp_path / "docs"):
        exec(text, names)
    assert plain(script.names["value"]) == (names["value"], True)
    assert "value" not in script.uncertain
    assert not script.is_open


@pytest.mark.parametrize(
    ("text", "known"),
    [
        ("value = ['a']\ntry:\n    import b\n    value.append('b')\nexcept ImportError:\n    pass", ["a", "b"]),
        ("value = ['a']\nif unknown:\n    value = ['b']", ["a", "b"]),
        ("value = []\n" + "".join(f"if unknown:\n    value = value + ['{n}']\n" for n in "abcdef"), list("abcdef")),
        ("value = ['a']\nif first | second:\n    pass\nelse:\n    value.append('b')", ["a", "b"]),
        ("value, n = [], 0\nfor each in unknown:\n    n += 1\n    if n > 5:\n        value.append('a')", ["a"]),
        ("value = ['a']\nother = unknown(value)", ["a"]),
        ("lines = open('needs.txt')\nlines.readline()\nvalue = list(lines)", []),
        ("value = list(open('../../needs.txt'))", []),
    ],
)
def test_a_list_has_all_that_it_may_hold(tmp_path, text, known):
    items, is_whole = plain(evaluated(tmp_path, text).names["value"])
    assert (sorted(items), is_whole) == (known, False)


def test_an_uncertain_name_has_the_value_and_the_place_of_one_assignment(tmp_path):
    script = evaluated(tmp_path, "if unknown:\n    theme = 'a'\nelse:\n    theme = 'b'\nother = theme\n")
    assert (script.names["theme"], script.locations["theme"].line, script.uncertain) == ("a", 2, {"theme"})
    assert script.names["other"] is COMPUTED


@pytest.mark.parametrize("text", ["from base import *", "exec(code)", "globals().update(more)", "globals()[name] = 1"])
def test_names_bound_out_of_sight(tmp_path, text):
    assert evaluated(tmp_path, text).is_open


def test_a_script_that_seems_sure_to_fail_goes_on(tmp_path):
    script = evaluated(tmp_path, "version = None\nexec(code)\nif version is None:\n    raise OSError\nsetup(name='a')")
    assert script.setup_keywords == {"name": "a"}


def test_keywords_of_setup_outlast_a_doubtful_addition(tmp_path):
    text = (
        "try:\n    from setuptools import setup\nexcept ImportError:\n    from distutils.core import setup\n"
        "more = dict(name='a', install_requires=['b'])\nif unknown:\n    more['zip_safe'] = False\nsetup(**more)"
    )
    expected = {"name": "a", "install_requires": ["b"], "zip_safe": False, COMPUTED: COMPUTED}
    assert evaluated(tmp_path, text).setup_keywords == expected


LONG = "text = 'ab'\n" + "text += text\n" * 18


@pytest.mark.parametrize(
    "text",
    [
        LONG + "value = text.replace('a', text)",
        LONG + "value = text.join(text)",
        LONG + "value = text.replace('ab', '{0}').format(text)",
        LONG + "value = [text + str(n) for m in range(200) for n in range(200)]",
        "from pathlib import Path\nvalue = Path('a')\n" + "value = value / value\n" * 60,
        f"value = str(0x{'f' * 5000})",
        "value = '{}'.format(**{1: 2})",
        "value = []\nvalue.append(value)",
    ],
    ids=range(8),
)
def test_what_is_too_large_or_wrong_is_unknown(tmp_path, text):
    assert not plain(evaluated(tmp_path, text).names.get("value", COMPUTED))[1]


def test_recursion_over_unknown_data_leaves_steps_for_the_rest(tmp_path):
    text = (
        "def walk(node):\n    for group in node:\n        for child in group:\n            walk(child)\n"
        "            walk(child.next)\nwalk(unknown)\nsetup(name='a')"
    )
    assert evaluated(tmp_path, text).setup_keywords == {"name": "a"}
