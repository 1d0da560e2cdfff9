"""From grounds and tallies to a confidence."""

import pytest

from truedoc.engine.results import Result, RuleProblem
from truedoc.engine.weighing import Tally, count_causes, rests_on_peers, weigh
from truedoc.evidence.lookup import Namespace
from truedoc.findings import Problem
from truedoc.findings.grounds import CERTAIN
from truedoc.text import Location

CLOSED = Namespace(open_to=None).lacks("tariff", "there is no `tariff`").grounds().among("links")
OPEN = Namespace(open_to="a plugin may add it").lacks("tariff", "there is no `tariff`").grounds().among("links")
GUESSED = CLOSED.doubted("referent", "it may be a variable")
BOTH = OPEN.doubted("referent", "it may be a variable")
WRITTEN = CERTAIN.among("links")

ALONE = Tally(held=0, failed=1, pages=1, subjects=1)
AMONG_GOOD = Tally(held=4, failed=1, pages=1, subjects=1)
EVERYWHERE = Tally(held=2, failed=9, pages=3, subjects=3)
ONE_NAME_EVERYWHERE = Tally(held=0, failed=50, pages=50, subjects=1)


def found(grounds, path="a.md", line=1, subject="tariff"):
    return RuleProblem("broken-link", Problem(Location.of_line(path, line), "broken", subject, grounds=grounds))


@pytest.mark.parametrize(
    ("grounds", "tally", "confidence"),
    [
        (CLOSED, ALONE, "proved"),
        (CLOSED, EVERYWHERE, "proved"),
        (CLOSED.doubted("model", "a strict build passes"), ALONE, "proved"),
        (CLOSED.doubted("context", "it is history").witnessed("history", "it was removed"), AMONG_GOOD, "possible"),
        (OPEN, ALONE, "possible"),
        (OPEN, AMONG_GOOD._replace(held=3), "possible"),
        (OPEN, AMONG_GOOD, "likely"),
        (OPEN.doubted("model", "a strict build passes"), AMONG_GOOD, "possible"),
        (GUESSED.witnessed("slip", "near"), ALONE, "likely"),
        (GUESSED.witnessed("slip", "near"), EVERYWHERE, "possible"),
        (GUESSED.witnessed("slip", "near"), ONE_NAME_EVERYWHERE, "likely"),
        (BOTH.witnessed("slip", "near").witnessed("slip", "near another"), ALONE, "possible"),
        (BOTH.witnessed("slip", "near"), AMONG_GOOD, "likely"),
        (BOTH.witnessed("history", "it was removed"), EVERYWHERE, "likely"),
        (WRITTEN, ALONE, "proved"),
        (WRITTEN, ONE_NAME_EVERYWHERE, "possible"),
        (WRITTEN, ONE_NAME_EVERYWHERE._replace(pages=2), "proved"),
        (WRITTEN._replace(is_harmless=True), Tally(failed=5, pages=1, subjects=5), "possible"),
        (WRITTEN._replace(is_harmless=True), Tally(failed=4, pages=4, subjects=4), "proved"),
    ],
)
def test_confidence(grounds, tally, confidence):
    verdict = weigh(found(grounds), {("broken-link", "links"): tally})
    assert verdict.confidence == confidence
    if not rests_on_peers(grounds):
        assert weigh(found(grounds), {}) == verdict


def test_a_slip_from_a_member_is_a_witness():
    missing = Namespace(open_to="a plugin may add it").lacks("postage_rats", "it is missing", ("postage_rates",))
    verdict = weigh(found(missing.grounds()), {})
    assert verdict[:2] == ("likely", "a plugin may add it, but it is one slip from `postage_rates`")


def test_a_place_counts_once_and_what_is_not_asserted_not_at_all():
    problems = (found(OPEN), found(OPEN, line=2), found(OPEN.doubted("context", "it is history"), "old.md"))
    page = Result(problems, {}, (), (), held={"broken-link": {"links": 3}, "broken-anchor": {"links": 100}})
    includer = Result((found(OPEN),), {}, (), (), held={"broken-link": {"links": 1}})
    tally = Tally(held=4, failed=2, pages=1, subjects=1, most_alike=2)
    assert count_causes([page, includer]) == {("broken-link", "links"): tally}
