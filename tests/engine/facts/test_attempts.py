import math
import random
from itertools import pairwise, product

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


def log_beta(a, b):
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)


def log_sum(logs):
    return max(logs) + math.log(sum(math.exp(value - max(logs)) for value in logs))


@pytest.mark.parametrize("tries", [2, 40, 5000])
def test_the_odds_are_those_of_summing_over_every_possible_cast(tries):
    dice, cast = random.Random(tries), [f"N{number}" for number in range(30)]
    failed = {name: round(tries * dice.betavariate(3, 5)) for name in cast}

    def log_chance(mole, mean, concentration):
        total = 0
        for name in cast:
            own = 2 * mean / (1 + mean) if name == mole else mean
            a, b = own * concentration, (1 - own) * concentration
            total += log_beta(a + failed[name], b + tries - failed[name]) - log_beta(a, b)
        return total

    casts = list(product([(step + 0.5) / 16 for step in range(16)], (3, 8, 20)))
    logs = {mole: log_sum([log_chance(mole, *each) for each in casts]) for mole in cast}
    log = [
        entry("attempts", failed={name: failed[name]}, passed={name: tries - failed[name]}) for name in cast
    ]
    expected = {name: math.exp(value - log_sum(logs.values())) for name, value in logs.items()}
    assert timeline(*log, candidates=cast).odds == pytest.approx(expected)
