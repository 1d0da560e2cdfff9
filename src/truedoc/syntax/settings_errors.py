"""Says why a settings file can't be read. The loaders themselves only give up."""

from __future__ import annotations

import ast
import re
import warnings

from truedoc.queries.project import Project
from truedoc.syntax.settings_files import MAX_ALIASED_NODES, is_alias_bomb, toml_file, yaml_file, yaml_loader
from truedoc.text import Fragment, Source, Unreadable
from truedoc.text.regex import regex

_TEMPLATE_TAG = regex(r"\{\{|\{%")


def refusal_of(project: Project, path: str) -> Unreadable | None:
    """None where the file is sound, is in a language that isn't parsed, or is a template for such a file."""
    try:
        source = project.read(path)
    except Unreadable as refusal:
        return refusal
    try:
        refusal_of_syntax = _syntax_refusal(project, source)
    except (RecursionError, MemoryError):
        return Unreadable("it is nested deeper than its parser's limit")
    return None if "/" in path and _TEMPLATE_TAG.search(source.text) else refusal_of_syntax


def _syntax_refusal(project: Project, source: Source) -> Unreadable | None:
    path = source.path
    if path.endswith(".py"):
        return _python_refusal(source.text) and _newer_python_refusal(source)
    if path.endswith((".yml", ".yaml")) and yaml_file(project, path) is None:
        return _yaml_refusal(source.text)
    if path.endswith(".toml") and toml_file(project, path) is None:
        return _toml_refusal(source.text)
    return _ini_refusal(source.text) if path.endswith(".cfg") else None


def _python_refusal(text: str) -> Unreadable | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(text)
    except SyntaxError as error:
        return Unreadable(f"it is not valid Python: {error.msg}", error.lineno or 1)
    except ValueError as error:
        return Unreadable(f"it is not valid Python: {error}")
    return None


def _newer_python_refusal(source: Source) -> Unreadable | None:
    from truedoc.syntax.python.newer import without_newer_syntax

    return _python_refusal(without_newer_syntax(Fragment.of(source)).text)


def _yaml_refusal(text: str) -> Unreadable | None:
    import yaml

    try:
        if is_alias_bomb(yaml.compose(text, yaml_loader()), text):
            return Unreadable(f"its aliases expand past the limit of {MAX_ALIASED_NODES:,} values")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        return Unreadable(f"it is not valid YAML: {error.problem}", min(line, text.count("\n") + 1))
    except (yaml.YAMLError, ValueError) as error:
        return Unreadable(f"it is not valid YAML: {str(error).splitlines()[0]}")
    return None


def _toml_refusal(text: str) -> Unreadable | None:
    import tomllib

    try:
        tomllib.loads(text)
    except ValueError as error:
        line = re.search(r"\(at line (\d+)", str(error))
        return Unreadable(f"it is not valid TOML: {str(error).partition(' (at ')[0]}", int(line[1]) if line else 1)
    return None


def _ini_refusal(text: str) -> Unreadable | None:
    import configparser

    try:
        configparser.RawConfigParser(strict=False).read_string(text)
    except configparser.Error as error:
        line = re.search(r"line:? +(\d+)", str(error))
        return Unreadable("it is not valid INI: expected a `[section]` or `key = value`", int(line[1]) if line else 1)
    return None
