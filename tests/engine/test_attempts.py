from itertools import pairwise

import pytest
from made_up import FOUR, entry, timeline


def ratio(failed, passed, **settings):
    """Ann's odds against those of Ed, who attempts nothing, while the others fail half of twenty tries."""
    others = dict.fromkeys(FOUR[1:], 10)
    log = [
        entry("attempts", failed=others, passed=others),
        entry("attempts", failed={"Ann": failed}, passed={"Ann": passed}),
    ]
    odds = timeline(*log, candidates=[*FOUR, "Ed"], **settings).odds
    return odds["Ann"] / odds["Ed"]


def test_one_failure_alone_is_worth_the_raised_mean_over_the_mean():
    # With the cast's mean m uniform: ∫ 2m ÷ (1 + m) dm over ∫ m dm = (2 − 2 ln 2) ÷ ½.
    odds = timeline(entry("attempts", failed={"Ann": 1})).odds
    assert odds["Ann"] / odds["Bo"] == pytest.approx(1.2274, abs=0.002)


def test_failing_as_often_as_everyone_else_moves_next_to_nothing():
    each = dict.fromkeys(FOUR, 2)
    assert timeline(entry("attempts", failed=each, passed=each)).odds == pytest.approx(
        dict.fromkeys(FOUR, 0.25)
    )
    more = each | {"Ann": 4}
    assert timeline(entry("attempts", failed=more, passed=more)).odds["Ann"] == pytest.approx(0.25, abs=0.025)


def test_one_of_one_moves_less_than_eight_of_eight_and_success_clears():
    assert ratio(0, 4) < 1 < ratio(1, 0) < ratio(8, 0)


def test_the_twentieth_failure_adds_far_less_than_the_second():
    gains = [after / before - 1 for before, after in pairwise(ratio(failed, 0) for failed in range(21))]
    assert 0 < gains[19] < gains[1] / 3


def test_it_does_not_matter_how_attempts_are_spread_over_entries():
    apart = [entry("attempts", failed={"Ann": 1}), entry("attempts", 2, failed={"Ann": 2}, passed={"Bo": 3})]
    together = entry("attempts", failed={"Ann": 3}, passed={"Bo": 3})
    assert timeline(*apart).odds == pytest.approx(timeline(together).odds)


def test_trust_scales_attempts():
    assert ratio(8, 0, trust={"attempts": 0.5}) == pytest.approx(ratio(8, 0) ** 0.5)
    assert ratio(8, 0, trust={"attempts": 0}) == 1
