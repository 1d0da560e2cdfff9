"""Finds the generators: every other module or package here is one, and is named after it."""

from __future__ import annotations

import importlib
import pkgutil
from functools import cache
from typing import TYPE_CHECKING

from truedoc import generators

if TYPE_CHECKING:
    from truedoc.document.page import Site
    from truedoc.generators.base.generator import Generator


def _modules() -> dict[str, str]:
    """Each generator's name, with the module that sets its `GENERATOR`."""
    modules = {}
    for _, name, is_package in pkgutil.iter_modules(generators.__path__):
        if name not in {"base", "catalogue"}:
            module = f"{generators.__name__}.{name}"
            modules[name.replace("_", "-")] = f"{module}.generator" if is_package else module
    return modules


def generator_names() -> list[str]:
    """The names by which the `sites` setting knows them. This imports none of them."""
    return sorted(_modules())


@cache
def all_generators() -> dict[str, Generator]:
    """Each generator by its name."""
    return {name: importlib.import_module(module).GENERATOR for name, module in _modules().items()}


def generator_of(site: Site) -> Generator:
    return all_generators()[site.generator]


def read_the_docs_keys() -> list[str]:
    """The keys of `.readthedocs.yaml` under which a generator's settings file is named."""
    return [name for name, generator in all_generators().items() if generator.is_on_read_the_docs]
