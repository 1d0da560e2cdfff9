import pytest

from truedoc.deprecation.definitions import marks_of
from truedoc.python.inference import resolve
from truedoc.settings.models import model_shape

from support.projects import open_project

MODEL = """
from pydantic import BaseModel, Field

class Settings(BaseModel):
    volume: str = Field({})
"""


@pytest.mark.parametrize(
    ("options", "notice"),
    [
        ('deprecated="use gain"', "use gain"),
        ("deprecated=True", ""),
        ('json_schema_extra={"deprecated": True}', ""),
        ('description="Deprecated: use gain"', ""),
        ("deprecated=False", None),
        ('json_schema_extra={"deprecated": False}', None),
        ('default="deprecated"', None),
    ],
)
def test_a_field_is_deprecated_alike_as_an_argument_and_as_a_key(tmp_path, options, notice):
    project = open_project(tmp_path, {"shop/__init__.py": MODEL.format(options)})
    marks = marks_of(project, resolve(project, "shop.Settings").value)
    assert {each.parameter: each.message for each in marks}.get("volume") == notice
    assert model_shape(project, "shop/__init__.py:Settings").keys["volume"].deprecation == notice
