"""The options in a help text."""

from __future__ import annotations

import re

from truedoc.commands.help.sections import HelpText, Row, Section
from truedoc.commands.model import ANY_NUMBER, AT_LEAST_ONE, AT_MOST_ONE, FLAG, ONE, Arity, Option, Style
from truedoc.commands.parsers.union import distinct_options
from truedoc.text.deprecation import description_labels
from truedoc.text.regex import regex

_NAME = regex(r"(?:^|, ?| ?/ ?|\|)(--?(?:\[no-\])?[\w?#](?:[\w-]|\.(?=\w))*)")
_PANEL_NAMES = regex(r"(?:--?[\w?][\w-]*[, /]*)+")
_PANEL_VALUE = regex(r"(?:[A-Z][A-Z_ ]*[A-Z]|\[[^\]:]*\]|<[^>]*>)(?:\.\.\.)?(?=  |$| \[)")
_LISTED = regex(r"\[(alias(?:es)?|short alias(?:es)?|possible values): ([^\]]*)\]")
_NOT_OPTIONS = ("example", "usage", "note", "description")
_DEEPEST_BRACKETS = 6


def options_in(page: HelpText) -> tuple[Option, ...]:
    found = []
    for section in page.sections:
        if lists_options(section):
            rows = [_from_panel(row) if section.is_panel else row for row in section.rows if row.head.startswith("-")]
            found += [option for row in rows if (option := _option(row, page))]
    if page.style == "argparse":
        known = {name for option in found for name in option.names}
        found += [
            Option((name,), None) for name in re.findall(r"[\[( ](--?\w[\w-]*)", page.usages[0]) if name not in known
        ]
    if not any("--help" in option.names for option in found):
        found.append(Option(("--help",), FLAG))
    return distinct_options(found)


def lists_options(section: Section) -> bool:
    return bool(section.title) and not section.title.startswith(_NOT_OPTIONS)


def names_in_panel(line: str) -> int:
    """How many characters the names take, with which a row of typer's panel opens."""
    names = _PANEL_NAMES.match(line)
    return names.end() if names else 0


def listed_in(text: str, kind: str) -> list[str]:
    """What clap lists in brackets, such as `[aliases: a, b]`."""
    lists = [names for label, names in _LISTED.findall(" ".join(text.split())) if kind in label]
    return [name.strip('"') for names in lists for name in names.split(", ")]


def _from_panel(row: Row) -> Row:
    """A row of typer's panel, where each spelling and the value have a column of their own, as a plain row."""
    line = f"{row.head}  {row.text}"
    names = _PANEL_NAMES.match(line)
    if names is None:
        return row
    rest = line[names.end() :]
    value = _PANEL_VALUE.match(rest.partition("\n")[0])
    return Row(row.indent, ", ".join(re.findall(r"--?[\w?][\w-]*", names[0])) + (f" {value[0]}" if value else ""), rest)


def _option(row: Row, page: HelpText) -> Option | None:
    matches = list(_NAME.finditer(row.head))
    if not matches or matches[0].start():
        return None
    names = [match[1].replace("[no-]", prefix) for match in matches for prefix in ("", "no-")]
    names += [name if name.startswith("-") else "-" * min(len(name), 2) + name for name in listed_in(row.text, "alias")]
    value = row.head[matches[-1].end() :]
    return Option(
        tuple(dict.fromkeys(names)),
        _arity(value, page.style),
        choices_of(value.strip(" ="), page.style) or tuple(listed_in(row.text, "possible values")) or None,
        required=page.style == "argparse" and names[0] in _unbracketed(page.usages[0]).split(),
        deprecated=description_labels(row.text),
        takes_rest=value == " ...",
    )


def _unbracketed(usage: str) -> str:
    for _ in range(_DEEPEST_BRACKETS):
        usage = re.sub(r"\[[^\[\]]*\]|\([^()]*\)", " ", usage)
    return usage if "[" not in usage else ""


def choices_of(placeholder: str, style: Style) -> tuple[str, ...] | None:
    pattern = r"\[?\{([^{} ]+)\}.*" if style == "argparse" else r"[\[{<]{1,2}([^\[\]{}<> ]+\|[^\[\]{}<> ]+)[\]}>]{1,2}"
    found = re.fullmatch(pattern, placeholder) if style in ("argparse", "click") else None
    names = found[1].split("," if style == "argparse" else "|") if found else []
    is_literal = len(names) > 1 and all(re.fullmatch(r"[\w+-][\w.+-]*", name) for name in names)
    return tuple(names) if is_literal else None


def _arity(value: str, style: Style) -> Arity | None:
    """How many values an option takes, going by what follows its name: one for ` FILE`. None where it is unclear."""
    if value in ("", "...", "=false:", "=true:", " <bool>"):
        return FLAG
    if "[=" in value:
        return FLAG if style in ("cobra", "clap") else AT_MOST_ONE
    value = value.strip()
    if style == "cobra":
        return ONE if value.startswith("=") or " " not in value else None
    if value.endswith(("...", "...]")):
        repeated = ANY_NUMBER if value.startswith("[") else AT_LEAST_ONE
        return None if style == "click" else repeated
    if value.startswith("[") and not (style == "click" and "|" in value):
        return AT_MOST_ONE if style != "click" and " " not in value else None
    return ONE if " " not in value.removesuffix(" RANGE") else None
