from truedoc.settings.survey import core_surveys

from support.modules import AWKWARD
from support.projects import open_project


def classes_in(tmp_path, text):
    surveys = core_surveys(open_project(tmp_path, {"shop/models.py": text}))
    return {cls.name: cls.fields for survey in surveys for cls in survey.classes}


def test_fields_are_read_from_code_and_not_from_strings(tmp_path):
    assert classes_in(tmp_path, f"{AWKWARD}Settings = Basket\n") == {"Basket": ("colour", "color")}


def test_a_class_ends_with_its_indentation(tmp_path):
    text = "class Till(Model):\n    size: int\n\nasync def pay(\n    amount: int,\n): ...\n"
    assert classes_in(tmp_path, text) == {"Till": ("size",)}
