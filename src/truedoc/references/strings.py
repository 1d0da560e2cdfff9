"""Import paths that blocks give as data: `_target_: shop.tills.Till`, `"shop.hooks.Audit"`, `"shop.cli:main"`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from truedoc.context.lexicon.names import IMPORTING_KEYS
from truedoc.context.stand_ins import has_stand_in, is_stand_in
from truedoc.discovery.scripts import is_example_script
from truedoc.document.blocks import CodeBlock
from truedoc.document.languages import language_of
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing, Namespace
from truedoc.packaging.packages import packages
from truedoc.python.inference import resolve
from truedoc.python.modules import is_own, own_names_pattern
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule
from truedoc.queries.project import Project, query
from truedoc.references.meanings import DOTTED, absolute, example_names, holder_of
from truedoc.references.model import Meaning, PythonReference
from truedoc.text.regex import regex
from truedoc.text.spelling import is_typo, style_of
from truedoc.vocabulary.by_file_kind import python_files_with
from truedoc.vocabulary.lookups import occurs_in_core, spelled_out_in

_KEY = regex(r"""(?P<key>[\w()-]+)["']?[ \t]*[:=][ \t]*["']?$""")
_ITEM = regex(r"[ \t]*- +")
_NOT_A_VALUE = regex(r"(?:^|\s)(?:#|//)|<class |Error\b")
_END_OF_VALUE = regex(r"[ \t]*(?:$|[#,\\}\]])|[ \t]+(?:[\w.+-]+=|~\w|--\w)", re.MULTILINE)
_OVERRIDE = regex(r"""[ \t]\+{0,2}[a-z_][\w.]*=["']?$""")
_IMPORTING_KEY = "|".join(map(re.escape, IMPORTING_KEYS))
_IMPORTED_VALUE = regex(rf"""(?m)^[ \t-]*+["']?(?:{_IMPORTING_KEY})["']?: *["']?(?P<path>[\w./-]++)["',]*+ *(?:#|$)""")
_MOST_DOTS = 12
_LONGEST_LEAD = 200


@query
def _path_pattern(project: Project) -> re.Pattern[str]:
    return re.compile(rf"{own_names_pattern(project)}\.{DOTTED}(?::{DOTTED})?")


def in_strings(project: Project, document: Document) -> Iterator[PythonReference]:
    """The strings and values in blocks that are wholly a dotted name in one of the project's packages."""
    for block in document.code_blocks:
        if language_of(block) == "diff":
            continue
        code = block.code.text
        matches = list(_path_pattern(project).finditer(code))
        # Beside `shop.hooks.my_hook`, the block's other paths may be made up too.
        for match in () if any(is_stand_in(each[0]) for each in matches) else matches:
            before = code[max(0, match.start() - _LONGEST_LEAD) : match.start()].rpartition("\n")[2]
            key = keyed["key"] if (keyed := _KEY.search(before)) else None
            if _is_whole_value(block, match, before, key):
                yield from _reference(project, document, block, match, key, is_override=_is_override(block, before))
        if any(key in code for key in IMPORTING_KEYS):
            yield from _garbled_paths(project, block)


def _is_whole_value(block: CodeBlock, match: re.Match[str], before: str, key: str | None) -> bool:
    if _NOT_A_VALUE.search(before):
        return False
    if before.endswith(("'", '"')):
        return match.string.startswith(before[-1], match.end())
    # Without quotes it is code in most languages, and the examples' own rules read that.
    is_data = language_of(block) == "yaml" or block.language in ("ini", "cfg") or key in IMPORTING_KEYS
    is_data |= _is_override(block, before)
    return is_data and bool(key or _ITEM.fullmatch(before)) and bool(_END_OF_VALUE.match(match.string, match.end()))


def _is_override(block: CodeBlock, before: str) -> bool:
    """Whether what follows is the value of `model.kind=` on a command line."""
    return language_of(block) == "shell" and bool(_OVERRIDE.search(before))


def _garbled_paths(project: Project, block: CodeBlock) -> Iterator[PythonReference]:
    """The values under a key such as `_target_` that would be paths of the project's, but for a damaged first part."""
    for match in _IMPORTED_VALUE.finditer(block.code.text):
        written = match["path"]
        if is_own(project, written) or has_stand_in(written) or written.count(".") > _MOST_DOTS:
            continue
        for dot, package in product(re.finditer(r"\.", written), packages(project)):
            start, rest = written[: dot.start()], written[dot.end() :]
            is_garbled = "/" in start or (is_typo(start, package.name) and not python_files_with(project, start))
            if is_garbled and "." in rest and isinstance(resolve(project, meant := f"{package.name}.{rest}"), Found):
                missing = Namespace(open_to=None).lacks(start, f"`{start}` is no package that can be imported")
                text = block.code.group(match, "path")
                yield PythonReference(text, "string", block, written, missing, f"the package has `{meant}`", home=meant)
                break


def _reference(
    project: Project, document: Document, block: CodeBlock, match: re.Match[str], key: str | None, *, is_override: bool
) -> Iterator[PythonReference]:
    meaning = absolute(project, match[0].replace(":", "."))
    reference = PythonReference(block.code.group(match), "string", block, *meaning)
    if key:
        reference = reference._replace(cause=f"import paths under the key `{key}`")
    is_imported = key in IMPORTING_KEYS or ":" in match[0]
    answer = meaning.answer
    if isinstance(answer, Found):
        if is_imported or isinstance(answer.value, (PyClass, PyFunction)):
            yield reference
    elif not isinstance(answer, Missing) or _is_another_thing(project, document, match[0], meaning):
        return
    elif is_imported or reference.names_a_class or (is_override and _is_unheard_of(project, meaning, answer)):
        yield reference._replace(support=_why_gone(project, meaning, answer, is_imported))
    elif key and _is_unheard_of(project, meaning, answer):
        # Loggers, tasks, metrics and files are named like this too. It takes a slip, or the key's other values.
        yield reference


def _is_another_thing(project: Project, document: Document, written: str, meaning: Meaning) -> bool:
    """Whether the page has the reader write it, or the source knows the same string."""
    parts, module = meaning.name.split("."), written.partition(":")[0]
    if holder_of(project, meaning) is None or _is_known_string(project, meaning.name):
        return True
    if example_names(project, document).get(parts[-1], "") is None:
        return True
    is_module_missing = isinstance(meaning.answer, Missing) and meaning.answer.name != parts[-1]
    file = "/".join(module.split(".") if ":" in written else parts[:-1])
    return f"{file}.py" in document.text.text and (is_module_missing or not _is_in_code(project, parts[-1]))


def _is_known_string(project: Project, name: str) -> bool:
    """Whether the source has it. An example's config or shell script only repeats the claim."""
    path = spelled_out_in(project, name)
    return path is not None and (path.endswith(".py") or not is_example_script(project, path))


def _is_in_code(project: Project, word: str) -> bool:
    return occurs_in_core(project, word) or bool(python_files_with(project, word))


def _why_gone(project: Project, meaning: Meaning, missing: Missing, is_imported: bool) -> str | None:
    """What shows that it is meant as an import path of the project's, and is neither a label nor the reader's own."""
    last, holder = meaning.name.rpartition(".")[2], holder_of(project, meaning)
    # `shop.Order` is also how frameworks label a model, wherever in the package it is.
    is_label = not is_imported and meaning.name.count(".") == 1
    if is_label or not isinstance(holder, PyModule):
        return None
    if (homes := homes_of(project, last)) and style_of(last) == "class":
        return f"the package has it as `{homes[0][0]}`"
    return "its module exists, and no source has that name" if _is_unheard_of(project, meaning, missing) else None


def _is_unheard_of(project: Project, meaning: Meaning, missing: Missing) -> bool:
    """Whether all but the last name is a submodule, and that name occurs in no source."""
    module, _, last = meaning.name.rpartition(".")
    is_in_submodule = "." in module and missing.name == last and isinstance(holder_of(project, meaning), PyModule)
    return is_in_submodule and not _is_in_code(project, last)
