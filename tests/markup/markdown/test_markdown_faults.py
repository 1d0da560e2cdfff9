"""Each slip is a fault under the renderers that trip on it, and under no other."""

import pytest

from support.markdown import read_markdown

ALL = "github myst mkdocs mdx jekyll quarto doc-builder"
COMMONMARK = "github myst mdx doc-builder"
FENCE, MARKUP, DIRECTIVE, DIALECT = "unclosed-fence", "malformed-markup", "malformed-directive", "wrong-dialect"


def but(*dialects):
    return " ".join(dialect for dialect in ALL.split() if dialect not in dialects)


SLIPS = [
    ("```python\na = 1\n", FENCE, 1, "mkdocs jekyll quarto"),
    ("```python\na = 1\n\nThat is all there is.\n", FENCE, 1, ALL),
    ("```python\na = 1\n\n## Next\n", FENCE, 1, ALL),
    ("```python\na = 1\n\n```python\nb = 2\n```\n", FENCE, 1, ALL),
    ("```\na\n\nNow run the other one:\n\n```\nb\n```\n\nDone with that.\n", FENCE, 1, ALL),
    ("```python\na = 1\n``\n\nsome text\n", FENCE, 1, ALL),
    ("```python\na = 1```\n\nsome text\n", FENCE, 1, ALL),
    ("```python\na = 1\n~~~\n\nsome text\n", FENCE, 1, ALL),
    ("```python\na = 1\n````\n\ntext\n", FENCE, 1, "mkdocs"),
    ("```python\na = 1\n  ```\n\ntext\n", FENCE, 1, "mkdocs"),
    ("```markdown\nRun:\n```sh\nls\n```\n```\n\ntext\n", FENCE, 1, ALL),
    ("```sh\nls\n```\n```\n\nThen do the rest.\n\n```sh\nls\n```\n", FENCE, 4, ALL),
    ("1. A\n\n    ```sh\nls\n    ```\n\ntext\n", FENCE, 3, "github myst mkdocs mdx"),
    ("```python\na = 1\nThen pay for it\n", FENCE, 1, ALL),
    ("|---|---|\n| a | b |\n", MARKUP, 1, "github myst mkdocs mdx"),
    ("- A\n\n      ```sh\n      ls\n      ```\n", MARKUP, 3, "github myst"),
    ("[a]((b.md))\n", MARKUP, 1, ALL),
    ("(a)[https://b.org]\n", MARKUP, 1, ALL),
    ("[a] (https://b.org)\n", MARKUP, 1, ALL),
    ("[a]（b.md）\n", MARKUP, 1, ALL),
    ("See [a](b.md for more.\n", MARKUP, 1, ALL),
    ("See a](b.md).\n", MARKUP, 1, ALL),
    ("[a](b c.md)\n", MARKUP, 1, COMMONMARK),
    ("Call `price first.\n", MARKUP, 1, ALL),
    ("**Note: ** this\n", MARKUP, 1, "github myst mdx"),
    ("##Prices\n", MARKUP, 1, but("mkdocs")),
    ("a\n\n  ## Prices\n", MARKUP, 3, "mkdocs"),
    ("Goods:\n- tea\n- jam\n", MARKUP, 2, "mkdocs quarto"),
    ("Goods:\n| a | b |\n|---|---|\n| c | d |\n", MARKUP, 2, "mkdocs jekyll quarto"),
    ("| a | b |\n|---|\n| c | d |\n", MARKUP, 2, "github myst mkdocs mdx"),
    ("| a | b |\n|---|---|\n| c | d | e |\n", MARKUP, 3, but("jekyll", "doc-builder")),
    ("| a | b |\n|---|---|\n| c | `d|e` |\n", MARKUP, 3, "github myst mdx"),
    ("<details>\n## Prices\n</details>\n", MARKUP, 2, "github myst mkdocs"),
    ("\n---\ntitle: A\n---\n", MARKUP, 1, but("github", "quarto")),
    ("---\nlayout: a\ntitle: B: c\n---\n", MARKUP, 3, ALL),
    ("```python a.py\nb\n```\n", MARKUP, 1, "mkdocs jekyll"),
    ("!! note\n    a\n", DIRECTIVE, 1, "mkdocs"),
    ("> [!NOTE] a\n", {"github": DIRECTIVE, "mkdocs": DIALECT}, 1, "github mkdocs"),
    ("!!! Note:\n    a\n", dict.fromkeys(ALL.split(), DIALECT) | {"mkdocs": DIRECTIVE}, 1, ALL),
    ("=== One\n\n    a\n", DIRECTIVE, 1, "mkdocs"),
    ("!!! note\n    a\n", DIALECT, 1, but("mkdocs")),
    ("```{note}\na\n```\n", DIALECT, 1, but("myst", "quarto")),
    (":::tip\na\n:::\n", DIALECT, 1, but("myst", "mdx", "quarto")),
    ("See :func:`a`.\n", DIALECT, 1, ALL),
    ("See {ref}`a`.\n", DIALECT, 1, but("myst")),
    ("See `a <https://b.org>`_.\n", DIALECT, 1, ALL),
    (".. note::\n\n   a\n", DIALECT, 1, ALL),
    ("See {external+bank:doc}`rates`.\n", DIALECT, 1, but("myst")),
    ("Mended in :issue:`120`.\n", DIALECT, 1, ALL),
    ("````python\na = 1\n\n## Next\n\n```python\nb = 2\n````\n", FENCE, 1, ALL),
    ("````sh\nls\n```\n\nThen:\n\n```sh\npwd\n````\n", FENCE, 1, ALL),
    ("```3:9:shop/till.py\na\n```\n", MARKUP, 1, ALL),
    ('```py test="skip"\na\n```\n', MARKUP, 1, "mkdocs jekyll"),
    ("> [!TIP}\n> a\n", DIRECTIVE, 1, ALL),
    (">![NOTE]\n> a\n", DIRECTIVE, 1, ALL),
    ("> [NOTE]\n> a\n", DIRECTIVE, 1, ALL),
    ("> [!NOTE:]\n> a\n", DIRECTIVE, 1, ALL),
    ("(prices)=\n# Prices\n", DIALECT, 1, "mkdocs"),
    ("[[autodoc]] shop.Till\n", DIALECT, 1, "mkdocs"),
    ("1. a\n\n![b](b.png)\n\n1. c\n", MARKUP, 3, ALL),
    ("> [!Tips]\n> a\n", DIRECTIVE, 1, "github doc-builder"),
    ("> [!INFO]\n> a\n", DIRECTIVE, 1, "github doc-builder"),
    ("[!NOTE]\na\n", DIRECTIVE, 1, "github doc-builder"),
    ("> a\n> [!NOTE]\n> b\n", DIRECTIVE, 2, "github doc-builder"),
    ("> [!NOTE]\n\na\n", {"github": DIRECTIVE, "mkdocs": DIALECT}, 1, "github mkdocs"),
    ("- a\n\n    > [!NOTE]\n    > b\n", {"github": DIRECTIVE, "mkdocs": DIALECT}, 3, "github mkdocs"),
    ("**Note:**this\n", MARKUP, 1, "github myst"),
    ("<div>\n\nSee [a](b.md).\n\n</div>\n", MARKUP, 3, "mkdocs"),
    ("1. a\n\nText.\n\n2. b\n", MARKUP, 3, "mkdocs jekyll"),
    ("a\n\n<<<<<<< HEAD\nb\n=======\n- c\n>>>>>>> main\n", MARKUP, 3, ALL),
    ("a\n\n> > > > > > > main\n", MARKUP, 3, ALL),
    ("[a] and [b]\n\n[a]: b.md\n[A]: c.md\n", "duplicate-label", 4, ALL),
    ("a[^1] b[^1]\n\n[^1]: One.\n\n[^1]: Two.\n", "duplicate-label", 5, ALL),
]

FINE = [
    "````text\n```python\n````\n",
    "```text\nAll done.\n\nThe order was sent.\n```\n\nThen:\n\n```\nls\n```\n",
    "```\nAll done.\n```\n\nls shows\n\n```\nb\n```\n",
    "```python\ndef f():\n    '''\n    ```python\n    f()\n    ```\n    '''\n```\n",
    "- a\n\n    ```sh\n    ls\n    ```\n\n- b\n    - c\n",
    "It printed `require': no such file.\n",
    "```a``` is code\n",
    "[1] (https://a.org) and f(x)[0] and [a] (see b)\n",
    "Press the ` key, or \\`a.\n",
    "a ** b ** c, and **kwargs\n",
    "Wow!!! note that\n\n!!!\n",
    "Title\n===\n\n---\n\na: b: c\n\n---\n",
    "<!--\n[a]((b))\n```\n-->\n",
    "`[a]((b))` and `` :ref:`a` ``\n",
    "| a | b |\n|---|---|\n| c \\| d | e | |\n",
    "Use :bulb:`a`, {name}`b` and ${ref}`c`.\n",
    '````python\nprompt = """Go on:\n```python\n"""\n````\n',
    "````sh\ncat <<EOF\n```sh\nEOF\n````\n",
    "````markdown\nRun:\n\n```sh\nls\n````\n",
    "````python\n# Shown as:\n```python\na\n```\n````\n",
    "> ![note](a.png)\n",
    "\\begin{align}\na &= b\n- c\n\\end{align}\n",
    "\\[\na\n- b\n+ c\n\\]\n",
    '<div>\n<img alt="see [a](b)" src="c.png">\n</div>\n',
    "> [NOTE]\n> a\n\n[note]: b.md\n",
    "[a]\n\n[a]: b/c.md#d\n[a]: b/c.md\n[a]: https://e.org/b/c/\n",
    "Write `> [!TIP}` or [!x] and f(**a, b)**c.\n",
    "<div markdown>\n\nSee [a](b.md).\n\n</div>\n",
    "1. a\n\nText.\n\n1. b\n",
    "<<<<<<<<<<<< a\n\n<<<<<<< a >>>>>>>\n",
    "[a]\n\n[a]: https://b.org/\n[a]: https://b.org\n[c]: d.md\n[c]: e.md\n\n[//]: # (f)\n[//]: # (g)\n",
]


@pytest.mark.parametrize(("source", "rule", "line", "dialects"), SLIPS, ids=[slip[0] for slip in SLIPS])
def test_slip(source, rule, line, dialects):
    found = {
        each: [(fault.rule, fault.text.line) for fault in read_markdown(source, each).faults] for each in ALL.split()
    }
    assert {each: faults for each, faults in found.items() if faults} == {
        each: [(rule if isinstance(rule, str) else rule[each], line)] for each in dialects.split()
    }


@pytest.mark.parametrize("source", [slip[0] for slip in SLIPS])
def test_a_replacement_mends_its_fault(source):
    for dialect in ALL.split():
        for fault in read_markdown(source, dialect).faults:
            if fault.replacement is not None:
                place = fault.text if fault.replaced is None else fault.replaced
                mended = source[: place.start] + fault.replacement + source[place.end :]
                assert read_markdown(mended, dialect).faults == (), (dialect, mended)


@pytest.mark.parametrize("source", FINE)
def test_no_slip(source):
    assert [(each, fault.message) for each in ALL.split() for fault in read_markdown(source, each).faults] == []


@pytest.mark.parametrize("rest", ["\\", "<br>", " <!-- no lint -->"])
def test_a_break_or_a_comment_after_an_alert_is_no_title(rest):
    assert read_markdown(f"> [!NOTE]{rest}\n> a\n", "github").faults == ()


def test_a_fence_in_another_block_closes_none_in_indented_code():
    assert read_markdown("Type:\n\n    ```python\n    a\n\n~~~\n```\n~~~\n", "github").faults == ()


@pytest.mark.parametrize("dialect", ["github", "mkdocs"])
def test_a_diagram_in_html_is_no_markdown(dialect):
    assert read_markdown('<div class="mermaid">\nmindmap\n- a\n- b\n</div>\n', dialect).faults == ()
