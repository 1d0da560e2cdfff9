from truedoc.engine.rivals import outranking
from truedoc.rules.catalogue import rule_families


def test_no_two_rules_take_a_place_from_each_other():
    winners = {rule: outranking(rule, among=rule_families()) for rule in rule_families()}
    assert [(rule, other) for rule in winners for other in winners[rule] if rule in winners[other]] == []


def test_yielding_to_a_rule_by_name_counts_for_more_than_yielding_to_its_family():
    assert outranking("removed-name", among=["misspelled-name"]) == {"misspelled-name"}
    assert outranking("misspelled-name", among=["removed-name"]) == set()
