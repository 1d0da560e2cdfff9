"""The number of findings of each rule, for `--statistics`."""

from __future__ import annotations

import json
from collections import Counter

from truedoc.findings import Report
from truedoc.report import View
from truedoc.report.terminal import closing_lines


def render_statistics(report: Report, view: View, *, as_json: bool) -> str:
    rows = sorted(Counter((f.rule, f.family) for f in report.findings).items(), key=lambda row: (-row[1], row[0]))
    if as_json:
        listed = [{"rule": rule, "family": family, "count": count} for (rule, family), count in rows]
        return json.dumps(listed, indent=2) + "\n"
    lines = [f"{count:>5}  {family:<9}  {rule}" for (rule, family), count in rows]
    return "".join(f"{line}\n" for line in [*lines, *closing_lines(report, view)])
