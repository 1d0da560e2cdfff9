"""What a sparse checkout changes in a run. What it left out is read from git, but nothing is reported there."""

from __future__ import annotations

from truedoc.engine.results import Result, RuleProblem
from truedoc.findings import Report
from truedoc.rules.catalogue import card_of

_UNFETCHED = "this sparse checkout lacks the content of files that may account for it"


def reads_other_files(rule: str) -> bool:
    return card_of(rule).traits.claim in ("code", "link")


def doubted_for_unfetched(result: Result) -> Result:
    """The result where some files can't be read. An inference may have missed the very file that refutes it."""

    def doubted(found: RuleProblem) -> RuleProblem:
        rule, problem = found
        if not problem.grounds.doubts or not reads_other_files(rule):
            return found
        return RuleProblem(rule, problem._replace(grounds=problem.grounds.doubted("context", _UNFETCHED)))

    return result._replace(problems=tuple(map(doubted, result.problems)))


def without_files(report: Report, left_out: frozenset[str]) -> Report:
    """The report with nothing that lies in these files."""
    pages = {path: page for path, page in report.coverage.pages.items() if path not in left_out}
    unchecked = tuple(each for each in report.coverage.unchecked if each.location.path not in left_out)
    return report._replace(
        findings=tuple(each for each in report.findings if each.path not in left_out),
        withheld=tuple(each for each in report.withheld if each.path not in left_out),
        verified_by_file={path: counts for path, counts in report.verified_by_file.items() if path not in left_out},
        unknown_claims=tuple(each for each in report.unknown_claims if each.location.path not in left_out),
        coverage=report.coverage._replace(pages=pages, unchecked=unchecked),
    )
