"""A definition has one signature, whether a page shows it, the project holds it or Python runs it."""

import inspect

import pytest

from truedoc.examples.page import example_uses
from truedoc.markup.documents import documents

from support.projects import open_project

IMPORTS = "from dataclasses import dataclass, field\nfrom typing import ClassVar, NamedTuple\n"
DEFINITIONS = {
    "function": "def order(sku, /, count=1, *rest, gift, note=None, **more): pass",
    "constructor": "class order:\n    def __init__(self, sku, count=1): pass",
    "constructor without self": "class order:\n    def __init__(*parts, gift): pass",
    "named tuple": "class order(NamedTuple):\n    sku: str\n    count: int = 1",
    "dataclass": """
@dataclass
class order:
    limit: ClassVar[int] = 9
    sku: str = field(repr=False)
    tags: list = field(default_factory=list)
""",
    "inherited fields": """
@dataclass
class Base:
    sku: str
    count: int = 1

@dataclass
class order(Base):
    count: int
    gift: bool = False
""",
}
KINDS = {"POSITIONAL_OR_KEYWORD": "positional"}


def real_slots(code):
    namespace = {"__name__": __name__}
    exec(code, namespace)
    for each in inspect.signature(namespace["order"]).parameters.values():
        kind = KINDS.get(each.kind.name, each.kind.name.lower().replace("_", "-"))
        yield each.name, kind, each.default is each.empty and not kind.startswith("var-")


@pytest.mark.parametrize("is_on_page", [True, False])
@pytest.mark.parametrize("definition", DEFINITIONS.values(), ids=DEFINITIONS)
def test_a_call_meets_the_signature_that_python_gives(tmp_path, definition, is_on_page):
    code = IMPORTS + definition
    example = code if is_on_page else "from shop import order"
    project = open_project(tmp_path, {"shop/__init__.py": code, "README.md": f"```python\n{example}\norder()\n```\n"})
    (call,) = (each for each in example_uses(project, documents(project, "README.md")[0]).calls if each.name == "order")
    slots = call.answer.value.signature.slots
    assert [(each.name, each.kind, each.is_required) for each in slots] == list(real_slots(code))
