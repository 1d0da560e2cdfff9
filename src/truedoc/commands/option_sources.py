"""What the source's text says about a long option, whichever parser reads it: is it declared, or spelled at all?"""

from __future__ import annotations

import re

from truedoc.commands.own_code import keys_beside, own_code
from truedoc.commands.programs import Target
from truedoc.queries.project import Project, stored_query, text_of
from truedoc.text.paths import is_within
from truedoc.text.regex import regex
from truedoc.vocabulary.joined import is_joined
from truedoc.vocabulary.lookups import core_files_with, names_starting, occurs, occurs_in_core
from truedoc.vocabulary.words import bare_code

_MOST_HOLES = 3
_MOST_DECLARING_FILES = 12
_ENDINGS_OF_SETTINGS = ("", "Options", "Config", "Settings", "Args", "Arguments", "Params")
_NEGATION = regex(r"^no[-_]?")
_HOLE = r"\{[^{}\n]*\}|%s"
_TEMPLATE = regex(rf"""["']--((?:[\w.-]*+(?:{_HOLE}))++[\w.-]*+|[\w.-]*+(?=["'] ?\+))["'=/]""")


def forms_of(name: str) -> tuple[str, ...]:
    """The words that a parser may make an option's name of: `use_cache` and others for `no-use-cache`."""
    stems = (name, _NEGATION.sub("", name))
    forms = (form for stem in stems for form in (stem, stem.replace("-", "_"), stem.replace("_", "-")))
    return tuple(form for form in dict.fromkeys(forms) if form)


def unspelled_part(project: Project, target: Target, option: str) -> str | None:
    """The part of an option that the source spells nowhere: all of `--gift-wrap`, or one between dots. Else None."""
    *sections, last = option.removeprefix("--").split(".")
    keys = keys_beside(project, target)
    for section in sections:
        if section not in keys and not _is_spelled(project, section):
            return section
        if _may_hold_any_key(project, target, section):
            return None
    if keys.intersection(forms_of(last)):
        return None
    if _is_spelled(project, last) or (not sections and _may_be_abbreviated(project, target, last)):
        return None
    return None if is_composed(project, target, option) else last


def declaring_files(project: Project, target: Target, option: str) -> tuple[str, ...]:
    """Some of the program's files that may declare an option: as a string, a typed field or parameter, or a key.

    For a key of a YAML file beside a script, that is the script itself.
    """
    name = option.removeprefix("--").rpartition(".")[2]
    found = (path for form in forms_of(name) for path in _files_matching(project, target, form, _declaration(form)))
    start = own_code(project, target).files[:1]
    is_key = keys_beside(project, target).intersection(forms_of(name))
    if is_key or any(_is_plainly_listed(bare_code(project, path), form) for path in start for form in forms_of(name)):
        return start
    return tuple(dict.fromkeys(found))[:_MOST_DECLARING_FILES]


def _declaration(form: str) -> str:
    """A pattern for the ways to declare `size`: `"--size"`, `add("size",`, `"size": (` and `size: int`."""
    word = re.escape(form)
    as_option = rf"""(?<=["'/ ]--{word})["'/=, ]"""
    as_first_argument = rf"""(?:(?<=\(["']{word})|(?<=    ["']{word}))["'],"""
    as_key = rf"""(?<=["']{word})["']: [(\[{{A-Z]"""
    as_field = rf"(?<=[ (]{word}): [\"'\w]"
    return f"{word}(?:{as_option}|{as_first_argument}|{as_key}|{as_field})"


def _is_plainly_listed(code: str, form: str) -> bool:
    """Whether a word is a global, or a string in a list. That says something only in a program's first file."""
    word = re.escape(form)
    return re.search(rf"""(?m)^{word} = |[\[(, ]["']{word}=?["'][,\])]""", code) is not None


def _may_hold_any_key(project: Project, target: Target, section: str) -> bool:
    """Whether the program declares the section as a dict or `Any`, so that it takes any key."""
    form = section.replace("-", "_")
    word = re.escape(form)
    pattern = rf"{word}(?<!\w{word}): [^=,\n]{{0,40}}\b(?:\w*[dD]ict\w*|\w*Mapping|Any)\b"
    return bool(_files_matching(project, target, form, pattern))


def _files_matching(project: Project, target: Target, word: str, pattern: str) -> list[str]:
    code = own_code(project, target)
    found = [path for path in code.files if re.search(pattern, bare_code(project, path))]
    if code.folders and occurs_in_core(project, word):
        found += [each for each in _core_matches(project, word, pattern) if code.is_in_a_package(each)]
    return found


@stored_query
def _core_matches(project: Project, word: str, pattern: str) -> tuple[str, ...]:
    paths = (path for path in core_files_with(project, word, pattern) if path.endswith(".py"))
    return tuple(path for path in paths if re.search(pattern, bare_code(project, path)))


def _is_spelled(project: Project, name: str) -> bool:
    # The vocabulary has no single letters, and nothing that starts with a digit.
    if len(name) < 2 or name[0].isdigit():
        return True
    camel_case = re.sub(r"[-_]([a-z])", lambda found: found[1].upper(), name)
    forms = (*forms_of(name), *(form.upper() for form in forms_of(name)), camel_case)
    return any(occurs(project, form) for form in forms)


def _may_be_abbreviated(project: Project, target: Target, name: str) -> bool:
    forms = (name, name.replace("-", "_"))
    if any(longer != form for form in forms for longer in names_starting(project, form)):
        return True
    return any(f"--{name}" in bare_code(project, path) for path in own_code(project, target).files)


def is_composed(project: Project, target: Target, option: str) -> bool:
    """Whether the program may put the name together of words that it has, as with `f"--{side}-margin"`."""
    code = own_code(project, target)
    templates = [each for path in code.files for each in _templates_in(project, path)]
    templates += [each for folder in code.folders for each in _templates_under(project, folder)]
    name = option.removeprefix("--").replace("_", "-")
    if any(_fills(project, each.split("*"), name) for each in set(templates) if each.strip("*-.")):
        return True
    if "*" in templates and is_joined(project, name):
        return True
    # `f"--{section}-{field}"` fits any two words, so they must be a section and a field.
    parts = name.split("-")
    splits = (("_".join(parts[:index]), "_".join(parts[index:])) for index in range(1, len(parts)))
    is_composing = any(each.count("*") > 1 for each in templates)
    return is_composing and any(_is_section_and_field(project, target, *split) for split in splits)


def _is_section_and_field(project: Project, target: Target, section: str, field: str) -> bool:
    """Whether the program has a field `field`, and something called `section` that may hold fields."""
    # A field may be given another name, as a string.
    patterns = {each: rf"""{each}(?:(?<=\n    {each})(?::| =) |(?<=["']{each})["'])""" for each in forms_of(field)}
    is_field = any(_files_matching(project, target, each, pattern) for each, pattern in patterns.items())
    # Sections may be nested, as in `--till-drawer-slots`.
    words = section.split("_")
    if not is_field or not all(_is_spelled(project, each) for each in words):
        return False
    return any(_may_hold_fields(project, target, "_".join(words[start:])) for start in range(len(words)))


def _may_hold_fields(project: Project, target: Target, name: str) -> bool:
    """Whether a name is that of a module, of a class of settings, or of a field whose type is a class."""
    code = own_code(project, target)
    files = (path for path in project.files() if path.endswith((f"/{name}.py", f"/{name}/__init__.py")))
    if any(path in code.files or code.is_in_a_package(path) for path in files):
        return True
    stems = (name.title().replace("_", ""), name.upper())
    classes = (stem + ending for stem in stems for ending in _ENDINGS_OF_SETTINGS)
    if any(_files_matching(project, target, each, rf"{each}(?<=class {each})\b") for each in classes):
        return True
    nested = rf"{name}(?<=\n    {name}): [\"']?(?:Optional\[)?[A-Z]\w*\b(?!\[)(?<! Path)(?<! Any)"
    return bool(_files_matching(project, target, name, nested))


def _fills(project: Project, fixed: list[str], name: str) -> bool:
    """Whether the name is these fixed texts with a word of the source between each two.

    `left-margin` fills `["", "-margin"]` if the source has `left`.
    """
    first, *others = fixed
    if not others or not name.startswith(first):
        return name == first and not others
    rest = name[len(first) :]
    ends = [end for end in range(2, len(rest) + 1) if end == len(rest) or rest[end] in "-."]
    return any(_fills(project, others, rest[end:]) and _is_spelled(project, rest[:end]) for end in ends)


@stored_query
def _templates_in(project: Project, path: str) -> tuple[str, ...]:
    """The computed names of options in a file, with `*` for each computed part: `*-margin`."""
    written = (each[1] for each in _TEMPLATE.finditer(text_of(project, path)))
    starred = (re.sub(_HOLE, "*", each) if re.search(_HOLE, each) else f"{each}*" for each in written)
    return tuple(sorted({each.replace("_", "-") for each in starred if each.count("*") <= _MOST_HOLES}))


@stored_query
def _templates_under(project: Project, folder: str) -> tuple[str, ...]:
    paths = (path for path in project.files() if path.endswith(".py") and is_within(path, folder))
    return tuple(sorted({each for path in paths for each in _templates_in(project, path)}))
