"""A suppression comment suppresses nothing, or names no rule.

Left in place, it would hide the next real mistake in that block.

Wrong:

    -- README.md --
    <!-- truedoc: ignore[unreadable-file] saved as Latin-1 -->
    Orders ship at noon.

Right:

    -- README.md --
    Orders ship at noon.

It stays silent when the named rule, or any default rule of the named family, didn't run.
"""

from truedoc.rules.base import Rule

# The engine reports this: only it sees what every other rule found.
RULE = Rule("warning", "policy")
