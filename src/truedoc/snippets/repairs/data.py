"""The small repairs of JSON, YAML and TOML, and what makes the repaired data ordinary."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from truedoc.document.languages import Language
from truedoc.snippets.data import parse_data
from truedoc.snippets.repairs.punctuation import punctuation_repairs, tokens_near
from truedoc.snippets.repairs.search import Candidate, Reading, edited, is_repairable, replaced_throughout
from truedoc.syntax.data.tree import Mapping, Node, Scalar, Sequence, Unstated, walk
from truedoc.syntax.flaws import Flaw
from truedoc.syntax.python.scanner import indent_of
from truedoc.text import Fragment
from truedoc.text.regex import regex

_QUOTED_KEY = regex(r'"[ \t]*+:')
_QUOTED_VALUE = regex(r"""=[ \t]*+["'\[]""")
_BLANK = r"(?:\*{3,}+|@\w++@|%\w++%|%(?:\(\w++\))?[sd])"
"""A masked secret, or a slot that a build or a format string fills. Quotes would mend nothing."""
_THROUGHOUT = {
    "json": (
        (regex(r'(?<=")[ \t]?='), ":"),
        # In single quotes, the shell passes a continuation on to the program.
        (regex(r"\\(?=\n)"), ""),
        # In double quotes, it keeps a backslash that it has no need of.
        (regex(r"\\(?=[,:{}\[\]])"), ""),
        (regex(r'\\(?<!\\\\)(?![\\"/nu])'), r"\\\\"),
    ),
    "toml": (
        (regex(r"""(?m)((?:^|[{,])[ \t]*+["\w.-]++):(?= )"""), r"\1 ="),
        (regex(r'\\(?<!\\\\)(?![\\"\n])'), r"\\\\"),
    ),
    "yaml": (
        (regex(r"\t"), "  "),
        (regex(rf"(?m)(?<=[:-] )(?!{_BLANK}$)([@%*][^\s\"]*+)$"), r'"\1"'),
    ),
}
_TIGHT_PAIR = regex(r"[ \t]*+(?:- )?[a-z_][\w-]*+([:=])(?=[\w\"'\[])")
_KEY_AND_EQUALS = regex(r"(?m)^([ \t]*+[a-z_][\w-]*+)=")
_BARE_KEY = regex(r"[ \t]*+[a-z_][\w-]*+$")
_HEADING_WITH_FILLER = regex(r": (?:\.\.\.|…|<[^<>]++>)[ \t]*+(?:#.*+)?$")
"""`till: ...` above deeper lines sketches a mapping of which they are a part."""
_MOST_EDITS = 2
"""Data that needs more follows rules of its own."""
_INDENT_STEP = 2
_NEIGHBOURS = 12
"""A line is meant to align with one of so many lines above it."""


def is_data_slip(code: Fragment, language: Language) -> bool:
    """Whether a small repair makes ordinary data of this text."""
    return is_repairable(code.dedent().text, partial(_read, language), partial(_repairs, language), _MOST_EDITS)


def is_ordinary_data(roots: tuple[Node, ...]) -> bool:
    """Whether it is mappings and lists that state values, as opposed to output or a description of their shape.

    YAML takes nearly anything, so a key of several words or a bare value that runs over lines speaks against it.
    """
    nodes = [node for _, node in walk(roots)]
    keys = [entry.key for node in nodes if isinstance(node, Mapping) for entry in node.entries]
    stated = [node.text.text for node in nodes if isinstance(node, Scalar)]
    described = [node for node in nodes if isinstance(node, Unstated) and node.text.text[:1].isalpha()]
    if not roots or not all(isinstance(root, (Mapping, Sequence)) for root in roots):
        return False
    # The tree leaves out what stands under a placeholder, so an empty one vouches for nothing.
    if len(nodes) == len(roots):
        return False
    if any(" " in key.text and key.source.text[key.start - 1] not in "\"'" for key in keys):
        return False
    if any("\n" in value and value[0] not in "\"'|>" for value in stated):
        return False
    return len(described) <= len(stated)


def _read(language: Language, code: Fragment, _lines: tuple[int, ...]) -> Reading:
    parsed = parse_data(code, language)
    # The JSON reader has itself repaired each flaw with a replacement, and has read on.
    mended = [flaw for flaw in parsed.flaws if language == "json" and flaw.replacement is not None]
    if len(mended) < len(parsed.flaws):
        return Reading(next(flaw for flaw in parsed.flaws if language != "json" or flaw.replacement is None))
    missing_commas = sum(flaw.replacement == flaw.text.text + "," for flaw in mended)
    does_without_commas = missing_commas > max(_MOST_EDITS, code.text.count(","))
    return Reading(is_ordinary=not does_without_commas and is_ordinary_data(parsed.roots))


def _repairs(language: Language, text: str, flaw: Flaw) -> Iterator[Candidate]:
    yield from replaced_throughout(text, flaw, _THROUGHOUT[language])
    if language == "yaml":
        yield from _of_yaml_keys(text, flaw)
        yield from _of_indentation(text, flaw)
    else:
        yield from _of_json(text, flaw) if language == "json" else _of_toml(text, flaw)
    yield from punctuation_repairs(text, flaw)


def _of_json(text: str, flaw: Flaw) -> Iterator[Candidate]:
    start, end, written = flaw.text.start, flaw.text.end, flaw.text.text
    if "number" in flaw.message:
        yield edited(text, start, end, "0")
    # A block that quotes no key rightly is in another notation.
    if _QUOTED_KEY.search(text):
        if written.startswith("'"):
            yield Candidate(text.replace("'", '"'), flaw.text.line)
        elif written.isidentifier():
            yield edited(text, start, end, f'"{written}"')
    if "expected `:`" in flaw.message:
        yield edited(text, start, start, ":")
    yield from (edited(text, *token.span(), ",") for token in tokens_near(text, flaw) if token[0] == ":")


def _of_toml(text: str, flaw: Flaw) -> Iterator[Candidate]:
    # A block that quotes no value is in another notation.
    if flaw.replacement in ("true", "false") or (flaw.replacement and _QUOTED_VALUE.search(text)):
        yield edited(text, flaw.text.start, flaw.text.end, flaw.replacement or "")


def _of_yaml_keys(text: str, flaw: Flaw) -> Iterator[Candidate]:
    """Mends `opens:9` and `opens=9`, and gives a colon to a word that heads a deeper line."""
    # Overrides for a command line look the same, but seldom quote a value.
    if _QUOTED_VALUE.search(text) and (mended := _KEY_AND_EQUALS.sub(r"\1: ", text)) != text:
        yield Candidate(mended, flaw.text.line)
    source = flaw.text.source
    for number in range(max(1, flaw.text.line - 1), flaw.text.line + 1):
        start, line = source.offset(number), source.line_text(number)
        below = text[start + len(line) + 1 :]
        if pair := _TIGHT_PAIR.match(line):
            yield edited(text, start + pair.start(1), start + pair.end(1), ": ")
        elif _BARE_KEY.match(line) and indent_of(below) > indent_of(line):
            yield edited(text, start + len(line), start + len(line), ":")


def _of_indentation(text: str, flaw: Flaw) -> Iterator[Candidate]:
    """Aligns the flaw's line, or the one before, with a neighbour: alone, with its children, or with its siblings."""
    lines = text.split("\n")
    filled = [index for index, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")]
    above = [index for index in filled if index < flaw.text.line]
    if any(_HEADING_WITH_FILLER.search(lines[index]) for index in above[-2:-1]):
        return
    for index in reversed(above[-2:]):
        indent = indent_of(lines[index])
        below = [each for each in filled if each > index]
        widths = {indent_of(lines[each]) for each in above[-_NEIGHBOURS:] + below[:1]}
        children_end = next((each for each in below if indent_of(lines[each]) <= indent), len(lines))
        siblings_end = next((each for each in below if indent_of(lines[each]) < indent), len(lines))
        for width in sorted({*widths, *(each + _INDENT_STEP for each in widths)} - {indent}):
            for end in sorted({index + 1, children_end, siblings_end, len(lines)}):
                moved = [" " * (indent_of(line) + width - indent) + line.lstrip() for line in lines[index:end]]
                yield Candidate("\n".join([*lines[:index], *moved, *lines[end:]]), index + 1)
