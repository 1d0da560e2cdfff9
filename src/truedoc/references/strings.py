"""Import paths that blocks give as data: `_target_: shop.tills.Till`, `"shop.hooks.Audit"`, `"shop.cli:main"`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.context.lexicon.names import IMPORTING_KEYS
from truedoc.context.stand_ins import is_stand_in
from truedoc.document.blocks import CodeBlock
from truedoc.document.languages import language_of
from truedoc.document.model import Document
from truedoc.evidence.lookup import Found, Missing
from truedoc.packaging.packages import packages
from truedoc.python.survey import homes_of
from truedoc.python.symbols import PyClass, PyFunction, PyModule
from truedoc.queries.project import Project, query
from truedoc.references.meanings import DOTTED, absolute, example_names, holder_of
from truedoc.references.model import Meaning, PythonReference
from truedoc.text.regex import regex
from truedoc.text.spelling import style_of
from truedoc.vocabulary.lookups import occurs, spelled_out_in

_KEY = regex(r"""(?P<key>[\w()-]+)["']?[ \t]*[:=][ \t]*["']?$""")
_ITEM = regex(r"[ \t]*- +")
_NOT_A_VALUE = regex(r"(?:^|\s)(?:#|//)|<class |Error\b")
_END_OF_VALUE = regex(r"[ \t]*(?:$|[#,\\}\]])|[ \t]+[\w.-]+=", re.MULTILINE)
_LONGEST_LEAD = 200


@query
def _path_pattern(project: Project) -> re.Pattern[str] | None:
    names = "|".join(sorted({re.escape(package.name) for package in packages(project)}))
    return re.compile(rf"(?:{names})\.{DOTTED}(?::{DOTTED})?") if names else None


def in_strings(project: Project, document: Document) -> Iterator[PythonReference]:
    """The strings and values in blocks that are wholly a dotted name in one of the project's packages."""
    pattern = _path_pattern(project) if document.code_blocks else None
    for block in document.code_blocks if pattern else ():
        code = block.code.text
        matches = list(pattern.finditer(code)) if pattern and language_of(block) != "diff" else []
        # Beside `shop.hooks.my_hook`, the block's other paths may be made up too.
        for match in () if any(is_stand_in(each[0]) for each in matches) else matches:
            before = code[max(0, match.start() - _LONGEST_LEAD) : match.start()].rpartition("\n")[2]
            key = keyed["key"] if (keyed := _KEY.search(before)) else None
            if _is_whole_value(block, match, before, key):
                yield from _reference(project, document, block, match, key)


def _is_whole_value(block: CodeBlock, match: re.Match[str], before: str, key: str | None) -> bool:
    if _NOT_A_VALUE.search(before):
        return False
    if before.endswith(("'", '"')):
        return match.string.startswith(before[-1], match.end())
    # Without quotes it is code in most languages, and the examples' own rules read that.
    is_data = language_of(block) == "yaml" or block.language in ("ini", "cfg") or key in IMPORTING_KEYS
    return is_data and bool(key or _ITEM.fullmatch(before)) and bool(_END_OF_VALUE.match(match.string, match.end()))


def _reference(
    project: Project, document: Document, block: CodeBlock, match: re.Match[str], key: str | None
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
    elif is_imported or reference.names_a_class:
        yield reference._replace(support=_why_gone(project, meaning, answer, is_imported))
    elif key and _is_unheard_of(project, meaning, answer):
        # Loggers, tasks, metrics and files are named like this too. It takes a slip, or the key's other values.
        yield reference


def _is_another_thing(project: Project, document: Document, written: str, meaning: Meaning) -> bool:
    """Whether the page has the reader write it, or the source knows the same string."""
    parts, module = meaning.name.split("."), written.partition(":")[0]
    if holder_of(project, meaning) is None or spelled_out_in(project, meaning.name):
        return True
    if example_names(project, document).get(parts[-1], "") is None:
        return True
    is_module_missing = isinstance(meaning.answer, Missing) and meaning.answer.name != parts[-1]
    file = "/".join(module.split(".") if ":" in written else parts[:-1])
    return f"{file}.py" in document.text.text and (is_module_missing or not occurs(project, parts[-1]))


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
    return is_in_submodule and not occurs(project, last)
