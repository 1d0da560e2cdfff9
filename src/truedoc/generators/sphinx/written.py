"""What directives define, found by their text anywhere in the repository. It errs towards finding too much."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.document.defined import normal_name
from truedoc.queries.project import Project, query, stored_query, text_of
from truedoc.text.regex import regex

_MAY_HOLD_MARKUP = (".rst", ".txt", ".md", ".ipynb", ".py", ".pyi", ".pyx", ".inc", ".in", ".jinja", ".j2", ".rst_t")
_RST_DIRECTIVE = regex(r"\.\. +(?:std:)?([\w:.+-]{1,80}?)::")
_MYST_DIRECTIVE = regex(r"\{(?:std:|\.)?([\w:.+-]++)\}")
_RST_GLOSSARY = regex(r"(?m)^([ \t]*+)\.\. +(?:std:)?glossary::.*\n((?:\1[ \t]++.*\n?|[ \t]*+\n)*+)")
_MYST_GLOSSARY = regex(r"\{(?:std:|\.)?glossary\}")
_INLINE_MARKUP = regex(r":[\w:-]++:(?=`)|\{[\w:-]++\}(?=`)|[`*\\]")
_LONGEST_TERM = 80


@stored_query
def arguments_of(project: Project, directive: str) -> frozenset[str]:
    """Each line of a directive's argument."""
    opening = rf"(?:\.\. +(?:std:)?{re.escape(directive)}::|\{{(?:std:)?{re.escape(directive)}\}})"
    pattern = re.compile(rf"{opening}(.*(?:\n[ \t]+[^\s:].*)*)")
    arguments = (each for text in _texts_with(project, directive) for each in pattern.findall(text))
    return frozenset(filter(None, (" ".join(line.split()) for each in arguments for line in each.split("\n"))))


@stored_query
def glossary_terms(project: Project) -> frozenset[str]:
    """The terms of all glossaries, as `normal_name` spells them."""
    lines: list[str] = []
    for text in _texts_with(project, "glossary"):
        for _, body in _RST_GLOSSARY.findall(text):
            lines += _outermost(body)
        if opening := _MYST_GLOSSARY.search(text):
            lines += (line for line in text[opening.end() :].split("\n") if len(line) <= _LONGEST_TERM)
    return frozenset(filter(None, (normal_name(_INLINE_MARKUP.sub("", line.split(" : ")[0])) for line in lines)))


def _outermost(body: str) -> list[str]:
    """The least indented lines of a directive's body, which its options are no part of."""
    lines = [line for line in body.split("\n") if line.strip() and not re.fullmatch(r"\s*:\w+:\s*", line)]
    margin = min((len(line) - len(line.lstrip()) for line in lines), default=0)
    return [line for line in lines if not line[margin].isspace()]


def _texts_with(project: Project, directive: str) -> Iterator[str]:
    for path in _files_by_directive(project).get(directive, ()):
        text = text_of(project, path)
        # A notebook keeps its lines in JSON strings.
        yield text.replace('\\n",', "").replace('    "', "") if path.endswith(".ipynb") else text


@query
def _files_by_directive(project: Project) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in project.files():
        text = text_of(project, path) if path.endswith(_MAY_HOLD_MARKUP) else ""
        for name in {*_RST_DIRECTIVE.findall(text), *_MYST_DIRECTIVE.findall(text)}:
            found.setdefault(name, []).append(path)
    return found
