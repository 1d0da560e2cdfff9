"""Finds the keys that a module reads from mappings of settings, with their fallbacks. It searches the text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truedoc.settings.model import DEFAULTS, ENVIRONMENT, Key
from truedoc.syntax.python.literals import COMPUTED, literal
from truedoc.text import Source
from truedoc.text.regex import regex

# Each pattern opens with fixed text and looks back for the rest, which keeps the search fast.
_KEY = r"\s*[\"']([\w-]{1,80})[\"']"
# A simple default, or else the comma before one that is computed.
_FALLBACK = r"(?:,\s*(?:(?:default|fallback)=)?([^(),\n]{1,80})[,\s]*\)|(,))?"
_READS = (
    regex(rf"\.(?:get|pop|setdefault|getenv)\({_KEY}{_FALLBACK}"),
    # The empty groups stand for those of the fallback.
    regex(rf"\[(?<=[gfsnt\]]\[){_KEY}\]()()"),
)
_ATTRIBUTE_READ = regex(rf"getattr\(\s*(?:\w+\.)*_?(?i:settings|conf|config|cfg),{_KEY}{_FALLBACK}")
_SECTION_READ = regex(rf"\.get(?:int|float|boolean)?\({_KEY},{_KEY},\s*fallback=([^(),\n]{{1,80}})[,\s]*\)")
_SECTIONS_TAKEN = (
    regex(rf"\.(?:get|pop)\({_KEY}(?:, ?\{{\}})?\)(?: or \{{\}})?\n"),
    regex(rf"\[(?<=[gfst]\[){_KEY}\]\n"),
)
_ASSIGNED_FROM = regex(r"[ \t]*+(\w++) = (?:\w++\.)*+(\w++)")
_RECEIVER = regex(r"[\w.]+$")
_LONGEST_SCOPE = 4000
_FALSE_FALLBACKS = ("0", "0.0", "False")
_TESTED_AND_SET = regex(r"[ \t]*+([\w.]++) = [^\n]*+\s++if (?:not \1|\1 (?:==|<=) 0):\s++\1 = ")
_MEMBERSHIP = regex(r" in (?:(?<=[\"'] in )|(?<=[\"'] not in ))(?:\w+\.)*(\w+)")
_TESTED = regex(r"[\"']([\w-]+)[\"'](?: not)?$")
_HOLDER = regex(r"(?:\b(\w+)|[\"']([\w-]+)[\"'](?:\]|(?:, ?\{\})?\)))$")
_HOLDS_SETTINGS = regex(r"(?:conf|config|cfg|settings|options|params|environ)(?:_dict)?$|^os$", re.IGNORECASE)
# The last character of each such name, and of `["key"]` and `.get("key")`: a test that spares most searches.
_ENDS_A_HOLDER = "gfsntGS])"
_LONGEST_HOLDER = 70
_LONGEST_TESTED_KEY = 90


def key_reads(source: Source) -> Iterator[tuple[str, Key]]:
    """The holder's name and the key of each `config["key"]`, `config.get("key", 1)` and `"key" in config`.

    `getattr(settings, "KEY", 1)` and `parser.getint("section", "key", fallback=1)` count too.
    """
    text = source.text
    for pattern in _READS:
        for match in pattern.finditer(text):
            if (holder := _holder_before(text, match.start())) and not _SECTION_READ.match(text, match.start()):
                yield holder, _key_read(source, match)
    yield from _reads_of_sections(source)
    for match in _ATTRIBUTE_READ.finditer(text):
        # In lower case, a fallback mostly stands for an object that lacks the field, not for a user who leaves it out.
        if match[1].isupper():
            yield DEFAULTS, _key_read(source, match)
    for match in _SECTION_READ.finditer(text) if "fallback=" in text else ():
        yield match[1], Key(match[2], source.location(*match.span(2)), (_default(text, match[3]),))
    for match in _MEMBERSHIP.finditer(text):
        if not _HOLDS_SETTINGS.search(match[1]):
            continue
        if tested := _TESTED.search(text, max(0, match.start() - _LONGEST_TESTED_KEY), match.start()):
            yield match[1].lstrip("_"), Key(tested[1], source.location(*tested.span(1)))


def _reads_of_sections(source: Source) -> Iterator[tuple[str, Key]]:
    """The `size` of `till`, where a function says `first = config["till"]` and then `first.get("size", 8)`."""
    text = source.text
    for taken in (match for pattern in _SECTIONS_TAKEN for match in pattern.finditer(text)):
        line_start = text.rfind("\n", 0, taken.start()) + 1
        assigned = _ASSIGNED_FROM.fullmatch(text, line_start, taken.start())
        if not assigned or not _HOLDS_SETTINGS.search(assigned[2]) or assigned[2] in (ENVIRONMENT, "os"):
            continue
        variable = assigned[1]
        scope = text[taken.end() : taken.end() + _LONGEST_SCOPE].partition("def ")[0].partition(f" {variable} = ")[0]
        for read in _READS[0].finditer(text, taken.end(), taken.end() + len(scope)):
            receiver = _RECEIVER.search(text, max(0, read.start() - _LONGEST_HOLDER), read.start())
            if receiver and receiver[0] == variable:
                yield taken[1].replace("-", "_"), _key_read(source, read)


def _key_read(source: Source, read: re.Match[str]) -> Key:
    defaults = (_default(source.text, read[2] or ""),) if read[2] or read[3] else ()
    if read[2] in _FALSE_FALLBACKS and _is_replaced_when_false(source.text, read):
        defaults = (COMPUTED,)
    return Key(read[1], source.location(*read.span(1)), defaults)


def _is_replaced_when_false(text: str, read: re.Match[str]) -> bool:
    """Whether `or` follows a read, or the next statement tests the variable that took it and sets it anew."""
    line_start = text.rfind("\n", 0, read.start()) + 1
    return text.startswith(" or ", read.end()) or _TESTED_AND_SET.match(text, line_start) is not None


def _default(module: str, written: str) -> str:
    """A fallback as a literal, also where it is a constant that the module assigns once."""
    name = written.strip()
    if name.isidentifier() and name.isupper() and module.count(f"{name} = ") == 1:
        assigned = re.search(rf"\n{name} = ([^\n#]*)", module)
        return literal(assigned[1]) if assigned else COMPUTED
    return literal(written)


def _holder_before(text: str, offset: int) -> str | None:
    """The mapping of settings that ends here: `config` in `self._config`, or `db` in `anything["db"]`."""
    before = text[max(0, offset - _LONGEST_HOLDER) : offset].rpartition("\n")[2]
    if before[-1:] not in _ENDS_A_HOLDER or "# " in before:
        return None
    found = _HOLDER.search(before)
    if found is None:
        return None
    variable, outer_key = found.groups()
    holder = (variable or outer_key).lstrip("_")
    if not outer_key and not _HOLDS_SETTINGS.search(holder):
        return None
    return ENVIRONMENT if holder == "os" else holder
