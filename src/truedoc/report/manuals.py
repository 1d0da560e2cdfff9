"""The rules' manuals, for `truedoc rule` and the generated reference."""

from __future__ import annotations

from collections.abc import Iterable

from truedoc.rules.catalogue import expand, family_summary, load_rule

_DEFAULTS = {"on": "on by default", "off": "off by default", "since": "on by default only with `--since`"}


def rule_list(families: Iterable[str]) -> str:
    lines = []
    for family in families:
        lines.append(f"{family}: {family_summary(family)}")
        for rule in map(load_rule, sorted(expand([family]))):
            default = "" if rule.traits.default == "on" else f" ({_DEFAULTS[rule.traits.default]})"
            lines.append(f"  {rule.name:<22} {rule.summary}{default}")
        lines.append("")
    return "\n".join(lines)


def rule_manual(name: str, heading: str = "#") -> str:
    rule = load_rule(name)
    facts = f"Family `{rule.family}`, severity {rule.traits.severity}, {_DEFAULTS[rule.traits.default]}."
    return f"{heading} {name}\n\n{facts}\n\n{rule.manual}\n"
