import pytest

from truedoc.text import path_kinds

KINDS = ("is_in_tests", "is_test_file", "is_test_data", "is_vendored", "is_generated", "is_template")


@pytest.mark.parametrize(
    ("path", "kind"),
    [
        ("shop/Tests/cart.py", "is_in_tests"),
        ("e2e_tests/setup.py", "is_in_tests"),
        ("shop/till_test.go", "is_test_file"),
        ("shop/conftest.py", "is_test_file"),
        ("tools/test_files/a.md", "is_test_data"),
        ("shop/_vendor/six.py", "is_vendored"),
        ("venv/bin/activate", "is_vendored"),
        ("shop/orders_pb2_grpc.py", "is_generated"),
        ("Shop.egg-info/PKG-INFO", "is_generated"),
        ("{{cookiecutter.name}}/setup.py", "is_template"),
        ("web/till.spec.ts", "is_test_file"),
        ("shop/tensor_spec.py", None),
        ("src/shop/venv/core.py", None),
        ("shop/contests/latest.py", None),
    ],
)
def test_a_path_is_of_one_kind_at_most(path, kind):
    assert [each for each in KINDS if getattr(path_kinds, each)(path)] == ([kind] if kind else [])


@pytest.mark.parametrize("path", ["stats/hypothesis_tests/sign.py", "examples/till.py"])
def test_a_folder_that_only_sounds_like_support_is_not_surely_outside_the_product(path):
    assert path_kinds.may_be_outside_product(path)
    assert not path_kinds.is_outside_product(path)
