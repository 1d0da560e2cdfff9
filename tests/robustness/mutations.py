"""Random slips of the hand in the cases, and what must hold of any run."""

import json
import random
import re

from robustness.reader_projects import EVERYTHING, READERS, reader_project
from robustness.samples import CASES
from robustness.shapes import FLOODS

from truedoc.text import Source, decode

from support.projects import truedoc

_TOKEN = re.compile(r"\w+|\s+|.")
_ODD = [*FLOODS, "", "```", "\n\n", "    ", "..", "../", "/", "%", "%00", "None", "[]", "{}", "0", "-1", "9" * 30, "*"]
_ODD += ["'", '"""', ",", ".", "@", "~", "!", "\r", "\f", "\u2028", "\u00a0", "²", "İ", "ß", "😀", "\\ud800", "\\x00"]
_VALUE = re.compile(r""""[^"\n]*"|\[[^\[\]\n]*\]|\{[^{}\n]*\}|\b(?:true|false|\d+)\b""")
_OTHER_VALUES = [
    *("null", "true", "0", "-1.5", "9" * 5000, "[]", "{}", "[[]]", "[1, [2]]", "[{}]", "[null]", '["a", {"a": 1}]'),
    *('{"a": []}', "{a = 1}", "{1: 2}", "2024-01-02", "!tag a", "!!python/object/apply:a {b: 1}", "!ENV [A, 1]"),
    *('""', '" "', '"."', '".."', '"/"', '"//"', '"*"', '"**/["', '"("', '"#"', '":"', '"${"', '"http://["', '"²"'),
    *('"a\\u0000"', '"a\\nb"', '"\\\\"', '"\\ud800"', f'"{"a/" * 3000}"'),
]


def mutated(seed):
    """A case with slips, or for an odd seed a reader's project with values of the wrong shape."""
    if seed % 2:
        return _misshapen(random.Random(seed))
    chance = random.Random(seed)
    case = CASES[chance.choice(list(CASES))]
    files = dict(case.files)
    for path, data in case.files.items():
        if chance.random() < 0.6 and not path.endswith("truedoc.toml"):
            text = data.decode(errors="ignore")
            # Code and settings must mostly still parse, or nothing would be asked of them.
            is_page = path.endswith((".md", ".mdx", ".qmd", ".rst", ".txt", ".html"))
            for _ in range(chance.randint(1, 12 if is_page else 2)):
                text = slip(chance, text)
            files[path] = text.encode()
    return case._replace(files=files)


def _misshapen(chance):
    def change(_, text):
        for _ in range(chance.randint(0, 3)):
            text = other_value(chance, text) if chance.random() < 0.8 else slip(chance, text)
        return text

    return reader_project(chance.choice(list(READERS)), change=change)


def other_value(chance, text):
    """The text with one string, number, list or mapping in another shape. Mostly it still parses."""
    values = [match for start in range(len(text)) if (match := _VALUE.match(text, start))]
    # What starts at a closing quote is no string, and a key is better left as it is.
    values = [each for each in values if text.count('"', 0, each.start()) % 2 == 0 and text[each.end() :][:1] != ":"]
    if not values:
        return text
    start, end = chance.choice(values).span()
    return text[:start] + chance.choice(_OTHER_VALUES) + text[end:]


def slip(chance, text):
    parts = text.splitlines(keepends=True) if chance.random() < 0.3 else _TOKEN.findall(text)
    if not parts:
        return text
    at = chance.randrange(len(parts))
    other, odd = chance.choice(parts), chance.choice(_ODD)
    parts[at] = chance.choice(["", other, odd, parts[at] + odd, odd + parts[at], parts[at] + other, parts[at] * 2])
    return "".join(parts)


def assert_sound(case, root):
    """No rule crashes, and every span of a finding or a fix lies in its file."""
    case.lay_out(root)
    ran = truedoc(root, "check", "-v", "--no-cache", *EVERYTHING, "--output-format", "json", *case.args)
    assert ran.code in (0, 1, 2), ran.err or f"exit code {ran.code}"
    for finding in json.loads(ran.out)["findings"] if ran.out else ():
        for span in [finding, *(finding["fix"]["edits"] if finding["fix"] else ())]:
            start, end = (span["line"], span["column"]), (span["end_line"], span["end_column"])
            assert (1, 1) <= start <= end, f"{finding['rule']}: the span is backward\n{span}"
            if end > (1, 1) and finding["rule"] != "unreadable-file":
                source = Source(span["path"], decode(span["path"], (root / span["path"]).read_bytes()).text)
                for line, column in (start, end):
                    fits = line <= len(source.line_starts) and 1 <= column <= len(source.line_text(line)) + 1
                    assert fits, f"{finding['rule']}: the span leaves its file\n{span}"
