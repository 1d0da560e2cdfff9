"""A report in which everything that came from the repository tries to be more than text."""

import pytest

from truedoc.findings import Finding, Fix, Passage, Related, Report, UnknownClaim
from truedoc.findings.coverage import Coverage, Cure, Gap, PageCoverage, Share, Unchecked
from truedoc.report import View
from truedoc.text import Location, Source

HOSTILE = (
    '</script><img src=x onerror="document.title=1"> [a](https://example.org) ![b](c) **d** `<b>` ``e`` | @team #1 '
    "&amp; {0} 50% \x1b[2J \ufffe \ud800 ##[error]f\r\n::error::g\n# h"
)
PATH = '::docs/a,b: "<i>`é`".md'


@pytest.fixture
def hostile(tmp_path):
    place = Location(PATH, 1, 3, 1, 8)
    related = (Related(Location("shop.py", 1, 1, 2, 1), HOSTILE),)
    details = place, HOSTILE, f"{HOSTILE}\n````\n<b>", related, Fix.unsafe(place, "x"), HOSTILE
    findings = (
        Finding("unreadable-file", "meta", "error", *details, "1" * 16),
        Finding(
            "unused-suppression", "meta", "warning", Location("b.md", 2, 1, 3, 1), "plain", None, (), None, "", "2"
        ),
    )
    unknown = (UnknownClaim("unreadable-file", "meta", place, HOSTILE),)
    passage = Passage(place, HOSTILE, "a.md#L1-L1", HOSTILE, HOSTILE, place, (f"-{HOSTILE}", "+````", "+::error::x"))
    gap = Gap(HOSTILE, Cure("edit", HOSTILE), is_summary=True)
    coverage = Coverage(
        {PATH: PageCoverage(Share(unchecked=1)), "fine.md": PageCoverage(Share(verified=2))},
        (Unchecked(place, "unreadable-file", "meta", "code", HOSTILE, gap),),
    )
    verified = {PATH: {}, "b.md": {}, "fine.md": {"api": 2}}
    report = Report(findings, verified, unknown, reread=(passage,), coverage=coverage)
    return report, View(lambda path: Source(path, HOSTILE), root=str(tmp_path), show_unknown=True, since="<b>main")
