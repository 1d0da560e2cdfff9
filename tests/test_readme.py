import re

from support.projects import REPOSITORY, truedoc, write_files

README = REPOSITORY / "README.md"


def test_the_opening_finding_is_real_output(tmp_path):
    files = {
        "shop/__init__.py": "def price(sku, count=1):\n    return 3 * count\n",
        "README.md": '# Shop\n\n```python\nfrom shop import price\n\nprice("tea", amount=2)\n```\n',
    }
    shown = re.search(r"```text\n(.*?)```", README.read_text(encoding="utf-8"), re.DOTALL)[1]
    assert truedoc(write_files(tmp_path, files), "check", "-q").out.strip() == shown.strip()
