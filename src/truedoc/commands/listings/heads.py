"""Reads the options with which an entry opens, in help or in markup."""

from __future__ import annotations

from truedoc.commands.listings.model import Entry
from truedoc.text import Fragment
from truedoc.text.regex import regex

_MARKS = r"(?:[`*]|</?(?:code|b|strong|kbd)>)"
_NAME = regex(rf"{_MARKS}{{0,8}}+(--?[A-Za-z](?:[A-Za-z\d-]|\\?_|\.(?=[A-Za-z_]))*+)")
_VALUE = regex(
    r"(?:[ =](?:[A-Z][A-Z\d_:=-]*+(?![a-z])|<[^<>\n]{1,80}>|\{[^{}\n]{1,999}\}"
    r"|\[[^\[\]\n]{1,999}\]|\.\.\.)|\[=[^\]\n]*\])*+"
)
_SEPARATOR = regex(rf"{_MARKS}{{0,8}}+(?:\\ )? ?(?:[,/(]|\\?\||or\b|<br ?/?>) ?")
_CHOICES = regex(r"[ =](?:\{([\w+.-]+(?:,[\w+.-]+)+)\}|[\[<{]([\w+.-]+(?:\|[\w+.-]+)+)[\]>}])")
_CHOICE = regex(r"[^,|]+")
# Code that goes on like this after a name is a pattern or a command line: `--cache*`, `--fast --size 3`.
_GOES_ON = regex(r"[{<*]|\[(?!=)|\.[{<*\[]|[^`,/(|]{0,80} --?[a-z]")
_MOST_NAMES = 8


def entry_in(head: Fragment, whole: Fragment) -> Entry | None:
    """The entry whose text is `whole`, if `head` opens with options: `-s, --size {small,large}`, "`--size` (`-s`)"."""
    text, position = head.text, 0
    names: list[Fragment] = []
    choices: tuple[Fragment, ...] = ()
    while len(names) < _MOST_NAMES and (name := _NAME.match(text, position)):
        is_code = "`" in name[0]
        # A table that is drawn for a narrow terminal cuts long names short.
        is_cut = name[1].endswith(("-", "_")) or text.startswith("…", name.end())
        if is_cut or (is_code and _GOES_ON.match(text, name.end())):
            return None
        names.append(_unescaped(head.group(name, 1)))
        if listed := _CHOICES.match(text, name.end()):
            values = head.group(listed, listed.lastindex or 0)
            choices = tuple(values.group(each) for each in _CHOICE.finditer(values.text))
        value = _VALUE.match(text, name.end())
        separator = _SEPARATOR.match(text, value.end() if value else name.end())
        if separator is None:
            break
        position = separator.end()
    return Entry(tuple(names), whole, choices) if names else None


def _unescaped(name: Fragment) -> Fragment:
    return name.replaced(name.text.replace("\\", "")) if "\\" in name.text else name
