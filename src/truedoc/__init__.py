"""truedoc, a type checker for documentation.

The public API is `check`, the `Report` that it returns with its parts, and `UsageError`. Everything else is internal.
"""

# This file imports nothing when it loads: under `python -m truedoc`, the checked folder is still on `sys.path`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from truedoc.config.errors import UsageError
    from truedoc.engine.api import check
    from truedoc.findings import (
        Crash,
        Edit,
        Finding,
        Fix,
        Passage,
        Related,
        Report,
        UnknownClaim,
        UnparsedModule,
        UnreadProgram,
    )
    from truedoc.text import Location

__version__ = "0.1.0"
__all__ = [
    "Crash",
    "Edit",
    "Finding",
    "Fix",
    "Location",
    "Passage",
    "Related",
    "Report",
    "UnknownClaim",
    "UnparsedModule",
    "UnreadProgram",
    "UsageError",
    "check",
]

_HOMES = {"UsageError": "config.errors", "check": "engine.api", "Location": "text"}
_HOMES |= dict.fromkeys(("Finding", "Report", "UnknownClaim"), "findings.released")


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module 'truedoc' has no attribute {name!r}")
    import importlib

    return getattr(importlib.import_module(f"truedoc.{_HOMES.get(name, 'findings')}"), name)
