import pytest

from truedoc.text.spelling import is_typo
from truedoc.vocabulary.lookups import near_names, occurs, occurs_in_core, place_of, quoted_at

from support.projects import open_project

FILES = {
    "shop/till.py": '"""in_docstring"""\n# in_comment\nQUERY = """\nin_query\n"""\n'
    'settings["opening_hour"]  # trailing\n',
    "server/main.go": '/* in_block\n*/\n// in_line\nvar url = "http://x/in_url" // after\nflag("dry-run")\n',
    "tests/test_till.py": "only_tested = 1\n",
    "README.md": "in_docs\n",
    "uv.lock": "in_lock\n",
    ".truedoc-baseline": "in_baseline\n",
}


def test_only_code_vouches_for_a_word(tmp_path):
    project = open_project(tmp_path, FILES)
    assert all(occurs(project, word) for word in ["in_query", "in_url", "dry-run", "dry", "only_tested"])
    absent = ["in_docstring", "in_comment", "trailing", "in_block", "in_line", "in_docs", "in_lock", "in_baseline"]
    assert [word for word in absent if occurs(project, word)] == []
    assert not occurs_in_core(project, "only_tested")


def test_places_survive_the_removal_of_comments(tmp_path):
    project = open_project(tmp_path, FILES)
    assert place_of(project, "url")[:3] == ("server/main.go", 4, 5)
    assert [place[:3] for place in quoted_at(project, "opening_hour")] == [("shop/till.py", 6, 11)]
    assert quoted_at(project, "settings") == ()


def test_near_names_come_from_core_source(tmp_path):
    project = open_project(tmp_path, FILES)
    assert near_names(project, "opneing_hour").typos == ("opening_hour",)
    assert near_names(project, "opening_shop_hour").reworded == ("opening_hour",)
    assert near_names(project, "only_testde").typos == ()


@pytest.mark.parametrize(
    ("name", "known", "expected"),
    [
        ("wallclock_time", "wall_clock_time", True),
        ("recieve_goods", "receive_goods", True),
        ("min_basket_size", "max_basket_size", False),
        ("q_projection", "k_projection", False),
        ("layer1_size", "layer2_size", False),
        ("unlock_the_till", "lock_the_till", False),
        ("_open_till", "open_till", False),
    ],
)
def test_typos_differ_from_siblings(name, known, expected):
    assert is_typo(name, known) is expected
