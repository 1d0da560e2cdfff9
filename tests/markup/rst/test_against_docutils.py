"""The scanner sees what docutils sees, in generated documents."""

import random
from textwrap import indent

import pytest

from support.rst import doctree, read_rst, seen_by_docutils, seen_by_truedoc

INLINE = [
    *["shelf", "crate", "tea", "größe", "2 * 3", "a_b", "x|y", "(see this)", '"*"', "it's", "a:b", r"\*star", "(*)"],
    *["``code``", "``a b``", "``*x*``", "(``x``)", "``x``,", r"``x``\ s", "``a`b``", "*some*", "**bold**", "`title`"],
    *[":code:`f()`", "`g()`:code:", ":math:`x^2`", "`the shop <https://example.org/a>`__", "—``dash``—"],
    *["https://example.org/b.", "<https://example.org/c?q=1>", "(https://example.org/d)"],
]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def line(self):
        return " ".join(["Some", *self.random.choices(INLINE, k=self.random.randint(1, 4)), "words"])

    def paragraph(self, depth=0):
        return "\n".join(self.line() for _ in range(self.random.randint(1, 3)))

    def pad(self, text):
        return indent(text, " " * self.random.randint(2, 4))

    def body(self, depth):
        kinds = [self.paragraph, self.literal, self.doctest, self.code, self.comment, self.grid, self.simple]
        if depth < 3:
            kinds += [self.bullets, self.numbers, self.definition, self.fields, self.note, self.quote, self.options]
        chosen = self.random.choices(kinds, k=self.random.randint(0, 3))
        return "\n\n".join([self.paragraph(), *[kind(depth + 1) for kind in chosen]])

    def items(self, markers, depth):
        gap = self.random.choice(["\n", "\n\n"])
        return gap.join(marker + indent(self.body(depth), " " * len(marker)).lstrip() for marker in markers)

    def bullets(self, depth):
        return self.items([self.random.choice(["- ", "*   ", "+ "])] * 2, depth)

    def numbers(self, depth):
        markers = [["1. ", "2. "], ["9) ", "10) "], ["(a) ", "(b) "], ["#. ", "#. "], ["iii. ", "iv. "]]
        return self.paragraph() + "\n\n" + self.items(self.random.choice(markers), depth)

    def definition(self, depth):
        return f"{self.line()}\n{self.pad(self.body(depth))}"

    def fields(self, depth):
        return f":param size: {self.pad(self.body(depth)).lstrip()}\n:returns: {self.line()}"

    def options(self, depth):
        return f"-a, --all=WHAT  {self.pad(self.body(depth)).lstrip()}"

    def note(self, depth):
        opening = self.random.choice([".. note:: First\n", ".. tip::\n", ".. WARNING::\n\n", ".. hint ::\n\n"])
        return opening + self.pad(self.body(depth))

    def quote(self, depth):
        return f"{self.paragraph()}\n\n{self.pad(self.body(depth))}"

    def literal(self, depth):
        code = self.random.choice([self.pad("if *x:\n    ``y``\n\nz"), self.pad("  deep\nless"), "$ one\n$ two"])
        return self.paragraph() + self.random.choice(["::", " ::", "\n\n::"]) + "\n\n" + code

    def doctest(self, depth):
        return ">>> for x in y:\n...     x\n  1"

    def code(self, depth):
        return ".. code:: python\n" + self.pad(self.random.choice(["", ":class: wide\n"]) + "\nif x:\n    y\n\nz")

    def comment(self, depth):
        return self.random.choice([".. a remark\n   of ``two`` lines", "..\n   hidden"])

    def grid(self, depth):
        rule = self.random.choice("-=")
        middle = self.random.choice(["| ``a``  | 茶  b  |", "| wide ``cell``   |"])
        border = "+--------+--------+"
        return "\n".join([border, "| one    | two    |", border.replace("-", rule), middle, border])

    def simple(self, depth):
        border = "=====  ====="
        header = self.random.choice([[], ["Name   Size", border], ["Both columns", "------------"]])
        return "\n".join([border, *header, "``a``  first and long", "       line", "", "b      two", border]) + "\n"

    def document(self):
        parts, level = [], 0
        for _ in range(self.random.randint(1, 4)):
            level = self.random.randint(1, min(level + 1, 3))
            title = self.random.choice(["Shop", "The ``cart`` *class*", "茶 time"])
            rule = "==~"[level - 1] * 24
            parts += [f"{rule}\n {title}\n{rule}" if level == 1 else f"{title}\n{rule}", self.body(0)]
        return "\n\n".join(parts) + "\n"


@pytest.mark.parametrize("batch", range(4))
def test_generated_documents(batch):
    for seed in range(batch * 15, batch * 15 + 15):
        text = Writer(seed).document()
        assert seen_by_truedoc(text) == seen_by_docutils(text), text
        assert not doctree(text).parse_messages or all(m["level"] < 2 for m in doctree(text).parse_messages), text
        assert [fault.message for fault in read_rst(text).faults] == [], text


def damaged(text, generator):
    """The text with a blank line taken out, or with one line moved to the left or right."""
    lines = text.split("\n")
    index = generator.randrange(len(lines))
    line = lines[index]
    lines[index : index + 1] = [generator.choice([" " + line, line.removeprefix(" "), line.lstrip()])] if line else []
    return "\n".join(lines)


def test_damaged_layout_is_a_fault_where_docutils_warns():
    generator = random.Random(1)
    texts = [damaged(Writer(seed).body(2) + "\n", generator) for seed in range(300)]
    warned = {text for text in texts if any(each["level"] > 1 for each in doctree(text).parse_messages)}
    faulty = {text for text in texts if read_rst(text).faults}
    assert len(warned) > 30
    assert warned <= faulty
    # Some damage only runs two blocks together, of which docutils says nothing.
    assert all("no blank line" in read_rst(text).faults[0].message for text in faulty - warned)


def test_inline_markup_among_stray_punctuation():
    pieces = ["``", "`", "*", "**", " ", " ", " ", "a", "bc", "(", ")", ":code:", ",", "-", "'", "/"]
    generator = random.Random(1)
    lines = ["Text " + "".join(generator.choices(pieces, k=12)) + " end" for _ in range(600)]
    text = "\n\n".join(lines)
    ours = [code for code in seen_by_truedoc(text)["inline code"] if "`" not in code]
    assert ours == [code for code in seen_by_docutils(text)["inline code"] if "`" not in code]
