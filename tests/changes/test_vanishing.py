"""The words that a change takes out of the code, and what `--since` makes of them."""

import pytest

from truedoc.changes.vanishing.in_strings import route_template
from truedoc.changes.vanishing.spellings import spellings

from support.projects import check_json, commit_all, open_project, truedoc, write_files


def findings_after(root, before, after, *flags):
    commit_all(write_files(root, {"shop/__init__.py": ""} | before))
    write_files(root, after)
    return check_json(root, "--since", "HEAD", "--ignore", "change", *flags)["findings"]


@pytest.mark.parametrize(
    ("code", "word", "role", "is_firm"),
    [
        ('parser.add_argument("-n", "--dry-run")', "--dry-run", "option", True),
        ('@click.option("--fast/--slow")\ndef f(): ...', "--slow", "option", True),
        ('def f(): return "--dry-run" in sys.argv', "--dry-run", "option", True),
        ('def f(): run(["git", "--no-pager"])', "--no-pager", "passed", True),
        ('def f(cmd): cmd.append("--no-pager")', "--no-pager", "passed", True),
        ('def f(): os.environ.get("TILL_DIR")', "TILL_DIR", "variable", True),
        ('def f(env): env["TILL_DIR"] = "a"', "TILL_DIR", "passed", True),
        ('def f(config): config["paper"]', "paper", "key", True),
        ('def f(response): response["paper"]', "paper", "key", False),
        ('def f(font="courier"): ...', "courier", "value", False),
        ('def f(x: Optional["Till"]): ...', "Till", "value", False),
        ('def f(x: Literal["cash", "card"]): ...', "cash", "string", True),
        ('def f(x):\n    if x == "cash": return 1\n    raise ValueError(x)', "cash", "string", True),
        ('def f(x):\n    if x == "cash": return 1', "cash", "string", False),
        ("@cli.command()\ndef list_orders(): ...", "list-orders", "command", True),
        ('urls = [path("orders/<int:id>/", show)]', "/orders/{}", "route", True),
        ('def f(): requests.get("/orders")', "/orders", "route", False),
        ("import bank\ndef f(): bank.pay_in()", "pay_in", "borrowed", True),
    ],
)
def test_the_code_around_a_word_gives_its_role(tmp_path, code, word, role, is_firm):
    project = open_project(tmp_path, {"shop/__init__.py": code})
    assert [(each.role, each.is_firm) for each in spellings(project, "shop/__init__.py")[word]] == [(role, is_firm)]


def test_a_local_variable_a_comment_and_a_docstring_have_no_role(tmp_path):
    project = open_project(tmp_path, {"shop/__init__.py": 'def f():\n    "total"\n    total = 1  # total\n'})
    assert "total" not in spellings(project, "shop/__init__.py")


@pytest.mark.parametrize("path", ["/orders/<int:id>/", "orders/{id}", r"^/orders/(?P<id>[^/]+)$", "/orders/:id"])
def test_every_way_to_write_a_route_gives_one_template(path):
    assert route_template(path) == "/orders/{}"


def test_the_fix_spells_the_new_word_as_the_page_spelled_the_old(tmp_path):
    code = 'class Options:\n    paper_width: int = 1\n\n@site.page("/orders/<id>/receipt")\ndef show(id): ...\n'
    page = "Set paper\\_width, or pass `--paper-width`.\nOr `--paper-width`.\n\n`GET /orders/7/receipt`\n"
    commit_all(write_files(tmp_path, {"shop/__init__.py": code, "README.md": page}))
    write_files(tmp_path, {"shop/__init__.py": code.replace("paper", "roll").replace("receipt", "invoice")})
    truedoc(tmp_path, "check", "--since", "HEAD", "--fix", "--unsafe-fixes")
    assert (tmp_path / "README.md").read_text() == page.replace("paper", "roll").replace("receipt", "invoice")


def test_a_module_that_no_longer_parses_has_lost_nothing(tmp_path):
    code = 'import os\nDIR = os.getenv("SHOP_DIR")\n'
    found = findings_after(tmp_path, {"shop/a.py": code, "README.md": "Set `SHOP_DIR`.\n"}, {"shop/a.py": "def (:\n"})
    assert [each for each in found if each["rule"] == "removed-name"] == []


def test_a_warm_run_follows_each_edit(tmp_path):
    code = 'def f(config): return config["paper_width"]\n'
    before = {"shop/a.py": code, "README.md": "Set `paper_width`.\n"}
    assert [each["line"] for each in findings_after(tmp_path, before, {"shop/a.py": ""})] == [1]
    write_files(tmp_path, {"shop/b.py": code})
    assert check_json(tmp_path, "--since", "HEAD", "--ignore", "change")["findings"] == []


def test_a_rule_that_is_switched_off_still_wins_its_place(tmp_path):
    before = {"shop/a.py": "def price_list(): ...\n", "README.md": "```python\nfrom shop.a import price_list\n```\n"}
    assert findings_after(tmp_path, before, {"shop/a.py": ""}, "--ignore", "unknown-import") == []


@pytest.mark.parametrize(
    "page",
    [
        "`paper_width` " * 1000,
        "```python\n" + "f(" * 1000 + "paper_width=1\n```\n",
        "```python\n" + "till.paper_width(paper_width=1)\n" * 300 + "```\n",
        "```toml\n" + "[a]\npaper_width = 1\n" * 300 + "```\n",
        "```bash\nshop \\\n" + "  --paper-width 1 \\\n" * 300 + "  x\n```\n",
    ],
    ids=["one line", "open brackets", "many calls", "many tables", "one command"],
)
def test_a_page_full_of_the_word_is_read_to_its_end(tmp_path, page):
    before = {
        "shop/a.py": "class Options:\n    paper_width: int = 1\n",
        "README.md": f"{page}\n\n`Options.paper_width`\n",
    }
    found = findings_after(tmp_path, before, {"shop/a.py": "class Options:\n    roll_width: int = 1\n"})
    assert found[-1]["line"] == page.count("\n") + 3


def test_a_word_vanishes_however_many_files_have_a_part_of_it(tmp_path):
    others = {f"shop/part_{number}.py": "orders = []\n" for number in range(30)}
    before = others | {
        "shop/cli.py": '@app.command("list-orders")\ndef show(): ...\n',
        "README.md": "Run `list-orders`.\n",
    }
    assert [each["rule"] for each in findings_after(tmp_path, before, {"shop/cli.py": ""})] == ["removed-name"]
