"""Writes what differs between the standard classes of several Pythons, for `truedoc.python.stdlib`.

Give it one interpreter of each supported version: `scripts/compare_stdlib.py python3.11 python3.12 ...`.
"""

from __future__ import annotations

import importlib
import json
import os
import subprocess
import sys
import types
import warnings
from pathlib import Path
from typing import Any

SOURCE = Path(__file__).parents[1] / "src"
sys.path.insert(0, str(SOURCE))

from truedoc.python import stdlib  # noqa: E402


def describe() -> dict[str, dict[str, list[str]]]:
    """The classes as the running interpreter has them."""
    warnings.simplefilter("ignore")
    # A module may serve a deprecated name that it doesn't list.
    names = [f"{module}.{name}" for module in stdlib.MODULES for name in _names_in(importlib.import_module(module))]
    classes = {name: cls for name in names if (cls := stdlib.own_class(name))}
    unnamed = [each for each in vars(types).values() if isinstance(each, type)]
    found: dict[str, dict[str, list[str]]] = {"ancestors": {}, "defines": {}, "mentions": {}}
    found["ancestors"] = {name: [stdlib.key_of(each) for each in cls.__mro__] for name, cls in classes.items()}
    for ancestor in {each for cls in (*classes.values(), *unnamed) for each in cls.__mro__}:
        key = stdlib.key_of(ancestor)
        found["defines"].setdefault(key, []).extend(stdlib.own_definitions(ancestor))
        found["mentions"].setdefault(key, []).extend(stdlib.own_mentions(ancestor))
    return found


def _names_in(module: types.ModuleType) -> set[str]:
    return {*dir(module), *getattr(module, "__all__", ())}


def differences(versions: list[Any]) -> dict[str, Any]:
    """The classes that not all versions agree on, and for each class the names that only some have."""
    names = sorted({name for version in versions for name in version["ancestors"]})
    unsettled = [name for name in names if len({str(version["ancestors"].get(name)) for version in versions}) > 1]
    found: dict[str, Any] = {"unsettled": unsettled}
    for kind in ("defines", "mentions"):
        found[kind] = {}
        for key in sorted({key for version in versions for key in version[kind]}):
            sets = [set(version[kind][key]) for version in versions if key in version[kind]]
            if varying := set.union(*sets) - set.intersection(*sets):
                found[kind][key] = " ".join(sorted(varying))
    return found


if __name__ == "__main__":
    if interpreters := sys.argv[1:]:
        printed = [subprocess.check_output([each, os.path.abspath(__file__)]) for each in interpreters]
        stdlib.DIFFERENCES.write_text(json.dumps(differences([json.loads(each) for each in printed]), indent=1) + "\n")
    else:
        print(json.dumps(describe()))
