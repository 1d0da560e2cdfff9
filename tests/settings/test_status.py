import json

from truedoc.deprecation.settings import deprecated_entries
from truedoc.evidence.lookup import Found, Missing
from truedoc.markup.documents import documents
from truedoc.settings.schemas import schema_shapes
from truedoc.settings.status import declaration
from truedoc.settings.uses import setting_uses

from support.projects import open_project

REFERENCE = """\
# Settings

## `opening_hour`

When the doors open.

## `bell_volume` (deprecated)

How loud.

## `sign_colour`

This setting is deprecated.
"""


def schema(**properties):
    return json.dumps({"$schema": "http://json-schema.org/draft-07/schema#", "properties": properties})


def uses_by_name(project):
    return {use.setting.name: use for use in setting_uses(project, documents(project, "README.md")[0])}


def test_the_page_and_the_schema_each_say_what_is_deprecated(tmp_path):
    declared = schema(opening_hour={"deprecated": True}, bell_volume={}, sign_colour={})
    project = open_project(tmp_path, {"README.md": REFERENCE, "shop.json": declared})
    assert set(deprecated_entries(project)) == {"bell_volume", "sign_colour"}
    assert [name for name, use in uses_by_name(project).items() if use.deprecated_by] == ["opening_hour"]


def test_an_old_entry_is_looked_up_in_another_revision(tmp_path):
    files = {"README.md": REFERENCE, "shop.json": schema(opening_hour={}, bell_volume={}, sign_colour={})}
    old = uses_by_name(open_project(tmp_path / "old", files))
    new = open_project(tmp_path / "new", {"shop.json": schema(opening_hour={}, sign_colour={})})
    assert isinstance(declaration(new, old["sign_colour"]), Found)
    assert isinstance(declaration(new, old["bell_volume"]), Missing)


def test_cyclic_and_malformed_schemas_are_survived(tmp_path):
    files = {
        "loop.json": schema(next={"$ref": "#"}, both={"allOf": [{"$ref": "#/properties/both"}]}, odd={"type": 3}),
        "schema/alias.yaml": "&a {properties: {again: *a}, allOf: [*a], 3: {x: [1]}}\n",
        "schema/broken.json": '{"properties": ',
    }
    shapes = schema_shapes(open_project(tmp_path, files))
    assert shapes["loop.json"].keys["next"].holds == ("loop.json",)
    assert "schema/broken.json" not in shapes
