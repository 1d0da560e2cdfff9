"""The variables that truedoc makes of a settings class are those that pydantic-settings reads."""

import os
import runpy

import pytest

from truedoc.settings.prefixed import prefixed_variables

from support.projects import open_project, truedoc

SETTINGS = """
from pydantic import BaseModel
from pydantic_settings import BaseSettings, SettingsConfigDict

class Till(BaseModel):
    float_amount: str = ""

class Base(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="shop_", env_nested_delimiter="__")
    opening_hour: str = ""

class Settings(Base):
    closing_hour: str = ""
    till: Till = Till()
    prices: dict[str, str] = {}

postage_rate = 1
"""
FILES = {"pyproject.toml": "[project]\nname = 'shop'\n", "shop/__init__.py": SETTINGS}
NAMES = [
    "SHOP_OPENING_HOUR",
    "SHOP_CLOSING_HOUR",
    "SHOP_TILL__FLOAT_AMOUNT",
    "SHOP_PRICES__BREAD",
    "SHOP_TILL_FLOAT_AMOUNT",
    "SHOP_TILL__OPENING_HOUR",
    "SHOP_POSTAGE_RATE",
    "OPENING_HOUR",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_variable_is_known_just_where_it_is_read(tmp_path, monkeypatch, name):
    known = prefixed_variables(open_project(tmp_path, FILES))
    monkeypatch.setitem(os.environ, name, "marked")
    settings = runpy.run_path(str(tmp_path / "shop/__init__.py"))["Settings"]()
    assert (name in known.keys or name.startswith(known.stems)) == ("marked" in repr(settings))


def test_a_word_of_the_source_that_is_no_field_makes_no_variable(tmp_path):
    page = "".join(f"export {name}=1\n" for name in [*NAMES[:3], *NAMES[:2], "SHOP_POSTAGE_RATE"])
    open_project(tmp_path, FILES | {"README.md": f"```sh\n{page}```\n"})
    ran = truedoc(tmp_path, "check", "--output-format", "concise")
    assert [line.split(":")[1] for line in ran.out.splitlines() if "unknown-env-var" in line] == ["7"]
