"""Code that keeps an old spelling working: it warns, names the replacement and forwards to it.

Each function gives a finding's help: a line of advice, then the code.
"""

from __future__ import annotations

import re

_ADVICE = "keep `{old}` working for a release: import {imports}, and {action}"
_DECORATORS = {
    "property": "@property\n",
    "attribute": "@property\n",
    "classmethod": "@classmethod\n",
    "staticmethod": "@classmethod\n",
}


def _help(old: str, action: str, code: str, imports: str = "`warnings`") -> str:
    return f"{_ADVICE.format(old=old, imports=imports, action=action)}\n{code}"


def _warning(old: str, new: str) -> str:
    return f'warnings.warn("{old} is deprecated; use {new}", FutureWarning, stacklevel=2)'


def for_function(module: str, old: str, new: str) -> str:
    code = f"def {old}(*args, **kwargs):\n    {_warning(f'{old}()', f'{new}()')}\n    return {new}(*args, **kwargs)"
    return _help(old, f"add this to `{module}`", code)


def for_global(module: str, old: str, new: str) -> str:
    """The help for a renamed class or constant. It serves the very same object, so `isinstance` and `except` match."""
    code = (
        f'def __getattr__(name):\n    if name == "{old}":\n        {_warning(old, new)}\n        return {new}\n'
        '    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")'
    )
    return _help(old, f"add this to `{module}`", code)


def for_member(cls: str, old: str, old_kind: str, new: str, new_kind: str) -> str:
    """The help for a renamed member. A kind is `method`, `classmethod`, `staticmethod`, `property` or `attribute`."""
    was_read, is_read = (kind in ("property", "attribute") for kind in (old_kind, new_kind))
    warning = _warning(old if was_read else f"{old}()", new if is_read else f"{new}()")
    this = "cls" if old_kind in ("classmethod", "staticmethod") else "self"
    passed = "" if was_read or is_read else "*args, **kwargs"
    decorator = _DECORATORS.get(old_kind, "")
    result = f"{this}.{new}" if is_read else f"{this}.{new}({passed})"
    code = f"{decorator}def {old}({', '.join(filter(None, (this, passed)))}):\n    {warning}\n    return {result}"
    if old_kind == new_kind == "attribute":
        code += f"\n\n@{old}.setter\ndef {old}(self, value):\n    {warning}\n    self.{new} = value"
    return _help(old, f"add this to `{cls}`", code)


def for_parameter(callee: str, old: str, new: str, *, is_class: bool) -> str:
    name = f"_accept_{old}"
    code = (
        f"def {name}(function):\n"
        "    @functools.wraps(function)\n"
        "    def wrapper(*args, **kwargs):\n"
        f'        if "{old}" in kwargs:\n'
        f"            {_warning(f'{old}=', f'{new}=')}\n"
        f'            kwargs["{new}"] = kwargs.pop("{old}")\n'
        "        return function(*args, **kwargs)\n\n"
        "    return wrapper"
    )
    if is_class:
        code += f"\n\n{callee}.__init__ = {name}({callee}.__init__)"
    action = f"add this after `{callee}`" if is_class else f"decorate `{callee}` with this"
    return _help(old, action, code, "`functools` and `warnings`")


def for_option(old: str, new: str) -> str:
    """The help for a renamed option. The parser itself forwards, once the option has both names."""
    name = "_warn_of_" + re.sub(r"\W", "_", old.lstrip("-"))
    code = (
        f"def {name}(arguments):\n"
        f'    if any(each.partition("=")[0] == "{old}" for each in arguments):\n'
        f"        {_warning(old, new)}"
    )
    return _help(old, f'declare the option as `"{new}", "{old}"`, and pass this the arguments before parsing', code)
