"""File contents that tests of several areas use."""

TRAILING_COMMA = '# Shop\n\n```json\n{"size": 1,}\n```\n'
"""A page with one finding, which has a safe fix."""

ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 40))
"""YAML whose aliases would expand to more items than memory holds."""
