"""Which stance a page takes towards the text between « and »."""

import pytest

BLOCK = "```python\nCart().«restore»()\n```"
VALUE = "```python\n[«Stage»(950)]\n```"


LEAD_INS = {
    "past": [
        "Before 1.0, you wrote:",
        "Before:",
        "**Before (0.9):**",
        "Previously, you had to write:",
        "In earlier versions, this was:",
        "For shop 1.4 and earlier, use:",
        "Instead of writing:",
        "The old syntax still works:",
        "This form is deprecated:",
        "`Cart.restore` was removed in 2.0:",
        "### Old way",
    ],
    "future": ["The proposed API looks like this:", "In the future, you might write:"],
    "counter-example": [
        "This raises an error:",
        "The following won't work, because carts are frozen:",
        "Passing two prices raises `TypeError`:",
        "If you pass two prices, you get an error:",
        "Don't do this:",
        "For example, this is not allowed:",
        "You can't write:",
        "Examples of incorrect code for this rule:",
        "❌ Calling it twice",
        "**Wrong:**",
    ],
    "sketch": ["In pseudo-code:"],
    None: [
        "## Restoring removed items",
        "Items that are no longer wanted go like this:",
        "The receipt is discarded if the till raises an exception.",
        "The receipt is discarded if the till raises an exception:",
        "This raises an error if the cart is empty:",
        "If this fails, restore the cart:",
        "Before you start, restore the cart:",
        "Previously, we filled a cart. Now restore it:",
        "Restore the cart that you previously saved:",
        "This is used to restore the cart:",
        "Before 1.0 this was slow, but now you write:",
        "Before Python 3.9, write:",
        "The old syntax is deprecated, so use this:",
        "`undo` is deprecated. Use `restore` instead:",
        "Use a cart instead of a list:",
        "Instead of a list, use a cart:",
        "This example prints the total:",
        "To write the output:",
        "Old receipts are removed, as in this example:",
        "Your future orders might look like this:",
        "To avoid this common mistake, write:",
        "Error handling works like this:",
        "This raises the price of the following items:",
        "Invalid prices are rejected:",
        "Here is an example for your shop:",
        "Enable rich output:",
        "This prints a receipt:",
        "The old config is backed up first:",
        "Previously bought items were cheaper:",
        "In 2.0 the default was changed:",
        "Inspect the job logs:",
        "To print the following receipts, run:",
        "Rather than paying twice you can restore it:",
        "It may be removed in a future version, like this:",
        "Paying raises an error unless you restore it:",
        "### DeepSeek V2\n\nIt is slower than v3.",
    ],
}


def cases_of(table):
    return [(text, expected) for expected, texts in table.items() for text in texts]


@pytest.mark.parametrize(("lead", "expected"), cases_of(LEAD_INS))
def test_a_lead_in_counts_only_where_it_speaks_of_the_block(stance, lead, expected):
    assert stance(f"{lead}\n\n{BLOCK}\n") == expected


@pytest.mark.parametrize(
    "lead",
    [
        "The output is:",
        "Output:",
        "**Expected output**",
        "Listing the settings prints something like this:",
        "You should see the following:",
        "which returns:",
        "The script prints:",
        "Which outputs",
        "The function returns a dictionary with the following structure:",
        "<details><summary>Click to see the output</summary>",
        "预期输出：",
        "Running it would then display:",
        "You should see the following message in the terminal:",
        "It succeeds, and the following information is displayed on node 0:",
        "Send it, and your response will be:",
        "Here is the final output:",
        "The result of the call will look like this:",
        "This gives the following output:",
        "```python\nschedule()\n```",
    ],
)
def test_output_is_announced_and_holds_no_source(stance, lead):
    assert stance(f"{lead}\n\n{VALUE}\n") == "output"
    assert stance(f"{lead}\n\n```python\nfrom kiln import «Stage»\n```\n") is None


def test_printed_json_must_still_parse(stance):
    page = 'The output is:\n\n```json\n{"«peak»": 1,}\n```\n'
    assert (stance(page, "code"), stance(page, "syntax")) == ("output", None)


SENTENCES = {
    "past": [
        "`«undo»` was removed in 2.0.",
        "The `«undo»` and `redo` methods have been renamed.",
        "`Cart.«undo»()` is no longer available.",
        "Use `restore` (formerly `«undo»`).",
        "- `«undo»` → `restore`",
        "It replaces the old `«undo»`.",
        "`restore` was renamed from `«undo»`.",
        "Before 1.0, you called `«undo»`.",
        "The following methods were removed:\n\n- `redo`\n- `«undo»`",
        "| Old name | New name |\n|-|-|\n| `«undo»` | `restore` |",
        "| 1.x | 2.x |\n|-|-|\n| `«undo»` | `restore` |",
        "| Name | Status |\n|-|-|\n| `«undo»` | Removed |",
    ],
    "future": [
        "`«undo»` is not yet implemented.",
        "We could add an `«undo»` method.",
        "Create a file `«tools/till.py»`.",
        "The report is written to `«out/report.html»`.",
        "Save this as `till.py`.\n\n## Run\n\n```sh\npython «till.py»\n```",
    ],
    "counter-example": ["Call `restore`, not `«undo»`.", "There is no `«undo»`.", "`«undo(1)»` raises `TypeError`."],
    "stand-in": [
        "Call `shop.«my_hook»`.",
        "Write a function called `«undo»`.",
        "Suppose you have a module `«shop.extras»`.",
        "Any test, such as `«tests/test_till.py»`, will do.",
    ],
    None: [
        "`«undo»` brings back removed items.",
        "Items passed to `«undo»` were removed.",
        "`«undo»` no longer rounds prices.",
        "`«undo»` raises `ValueError` if the cart is empty.",
        "`redo` was renamed to `«undo»`.",
        "`redo` is deprecated; use `«undo»`.",
        "Before 1.0 you called `redo`, but now it is `«undo»`.",
        "Create a `«shop.Kart»` for your order.",
        "See `«tools/till.py»` for an example of the output.",
        "Pass `«class_name»=`.",
        "Read `config.«model_name»`.",
        "The `«undo»` method is used to restore a cart.",
        "It fails if the cart is older than `«max_age»`.",
        "Users should provide `«undo»`.",
        "It runs `pay` → `«undo»` → `restore`.",
        "Make sure `«tools/till.py»` runs.",
        "Create `demo/till.py`. It uses `«shop/till.py»`.",
        "| Old name | New name |\n|-|-|\n| `redo` | `«undo»` |",
        "| Name | Async |\n|-|-|\n| `«undo»` | ❌ |",
        "`undo` was removed.\n\n## Carts\n\n```python\nCart().«undo»()\n```",
    ],
}


@pytest.mark.parametrize(("page", "expected"), cases_of(SENTENCES))
def test_a_sentence_counts_only_where_it_speaks_of_the_name(stance, page, expected):
    assert stance(page) == expected


CODE = {
    "past": [
        "# Before\nfill()\n\n«undo»()",
        "pay()\n# Old\nfill()\n\n«undo»()\n# New\nrestore()",
        "# Before\nfill()\n«undo»()",
        "«undo»()  # deprecated",
        "# v1\n«undo»()\n\n# v2\nrestore()",
    ],
    "counter-example": [
        "«undo»()  # raises AttributeError",
        "undo(  # ❌\n    «price»=1,\n)",
        "«undo»()  # ¡Esto lanza un error!",
        "# This will fail\n«undo»()",
        "«undo»()\n# TypeError: no price",
        ">>> «undo»()\nTraceback (most recent call last):\nValueError: no",
    ],
    None: [
        "# Before\nredo()\n# After\n«undo»()",
        "# Before paying, undo\n«undo»()",
        "«undo»()  # brings back removed items",
        "«undo»()  # raises ValueError if the cart is empty",
        "# Handle the error\n«undo»()",
        "# Remove old receipts\n«undo»()",
        "redo()\n# TypeError: no price\n«undo»()",
        "redo()  # fails\n«undo»()",
        "fill()\n# Deprecated\nredo()\n\n«undo»()",
        ">>> «undo»()\n>>> redo()\nTraceback (most recent call last):",
    ],
}


@pytest.mark.parametrize(("code", "expected"), cases_of(CODE))
def test_a_comment_counts_only_for_its_statement(stance, code, expected):
    assert stance(f"```python\n{code}\n```\n") == expected


STRUCTURES = {
    "output": ['```python title="till.py output"\n[«Stage»(950)]\n```'],
    "past": [
        '=== "Before"\n\n    ```python\n    «undo»()\n    ```',
        '```python title="Legacy API"\n«undo»()\n```',
        "```diff\n- «undo»()\n+ restore()\n```",
        f"{BLOCK}\n\nbecomes:\n\n```python\nundo()\n```",
    ],
    "counter-example": [
        f"{BLOCK}\n\n```\nAttributeError: no\n```",
        f"{BLOCK}\n\nThis fails, because carts are frozen.",
        "```console\n$ shop «--fast»\nError: No such option\n```",
    ],
    None: [
        '```python title="old_orders.py"\n«undo»()\n```',
        "```diff\n- undo()\n+ «restore»()\n```",
        "```python\nfrom shop import «Kart»\npay(-1)\n```\n\n```\nValueError: no\n```",
        "This raises an error:\n\n```python\nfrom shop import «Kart»\npay(-1)\n```",
        f"{BLOCK}\n\nIf you see this, log in:\n\n```\nPermissionError: no\n```",
        f"{BLOCK}\n\nThis fails:\n\n```python\npay(-1)\n```",
    ],
}


@pytest.mark.parametrize(("page", "expected"), cases_of(STRUCTURES))
def test_structure(stance, page, expected):
    assert stance(f"{page}\n") == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [("It took `«undo»`.", "past"), ("Use `«undo»` instead.", None), ("It took {func}`«undo»`.", None)],
)
def test_a_note_on_a_change_asserts_its_advice_and_its_roles(stance, body, expected):
    assert stance(f"```{{versionchanged}} 2.0\n{body}\n```\n", dialect="myst") == expected


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("Before 1.0, you followed [the guide](«guide.md»).", None),
        ("[The guide](«guide.md») was removed.", "past"),
        ("Cite in this format: [the paper](«link-to-paper»).", "stand-in"),
        ("Read [the guide](«your-first-till.md»).", None),
    ],
)
def test_a_link_is_asserted_unless_its_target_is_said_to_be_gone(stance, page, expected):
    assert stance(page, "link") == expected
