"""What a sparse checkout changes in a run. What it left out is read from git, but nothing is reported there."""

from __future__ import annotations

from truedoc.discovery.pages import page_at
from truedoc.discovery.sites import all_sites
from truedoc.engine.results import Result, RuleProblem
from truedoc.findings import Report
from truedoc.generators.catalogue import generator_of
from truedoc.packaging.packages import is_in_a_package
from truedoc.queries.project import Project, query
from truedoc.rules.catalogue import card_of, expand, rule_families
from truedoc.text.path_kinds import PYTHON_SUFFIXES

_UNFETCHED = "this sparse checkout lacks the content of files that may account for it"
_ABOUT_THE_LIST_OF_FILES = frozenset({"broken-link", "missing-include", "missing-script"})


@query
def blinded_rules(project: Project) -> frozenset[str]:
    """The rules whose very proofs rest on files that the clone didn't fetch."""
    unfetched = project.differences().unfetched
    code = {path for path in unfetched if path.endswith(PYTHON_SUFFIXES)}
    rules = expand(["cli", "config"]) if code else set()
    if any(is_in_a_package(project, path) for path in code):
        rules |= _claiming("code") | {"undefined-label", "unresolved-autodoc"}
    if any(page_at(project, path) for path in unfetched if path not in code):
        rules.add("undefined-label")
    builds = ((site.config, *generator_of(site).build_scripts(project, site)) for site in all_sites(project))
    if any(not set(build).isdisjoint(unfetched) for build in builds):
        rules |= _claiming("markup", "layout", "link")
    return frozenset(rules - _ABOUT_THE_LIST_OF_FILES)


def _claiming(*kinds: str) -> set[str]:
    return {rule for rule in rule_families() if card_of(rule).traits.claim in kinds}


def doubted_for_unfetched(project: Project, result: Result) -> Result:
    """The result where some files can't be read. Any inference may have missed the very file that refutes it."""
    blinded, inferring = blinded_rules(project), _claiming("code", "link")

    def doubted(found: RuleProblem) -> RuleProblem:
        rule, problem = found
        if rule in blinded or (problem.grounds.doubts and rule in inferring):
            return RuleProblem(rule, problem._replace(grounds=problem.grounds.doubted("context", _UNFETCHED)))
        return found

    return result._replace(problems=tuple(map(doubted, result.problems)))


def may_have_missed(project: Project, rule: str) -> bool:
    """Whether the rule might find more if the clone had fetched every file."""
    is_lacking = bool(project.differences().unfetched)
    return is_lacking and (rule in blinded_rules(project) or card_of(rule).traits.claim in ("code", "link"))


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
