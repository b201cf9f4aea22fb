import math
from itertools import product
from random import Random

import numpy as np
import pytest

from molehill.analysis.points.game import shared_out
from molehill.analysis.points.staking import best_stake, best_stake_for_reveal


def growth(held, stake, risks):
    """The expected logarithm of the points after one red screen."""
    ends = {name: held + sum(stake.values()) - 2 * stake[name] for name in risks}
    return sum(risk * (math.log(ends[name]) if ends[name] else -math.inf) for name, risk in risks.items())


def any_odds(random, count, power=3):
    weights = [random.uniform(0.05, 1) ** power for _ in range(count)]
    return {f"n{at}": weight / sum(weights) for at, weight in enumerate(weights)}


def test_equal_risks_give_a_stake_in_proportion_to_the_chance():
    chances = {"Ann": 0.5, "Bo": 0.3, "Cy": 0.2, "Di": 0.0}
    risks = {name: (1 - chance) / 3 for name, chance in chances.items()}
    assert best_stake(100, risks, chances) == {"Ann": 50, "Bo": 30, "Cy": 20, "Di": 0}
    assert best_stake(280, risks, chances) == {"Ann": 140, "Bo": 84, "Cy": 56, "Di": 0}


@pytest.mark.parametrize("seed", range(25))
def test_no_whole_stake_does_better(seed):
    random = Random(seed)
    risks, held = any_odds(random, random.randint(2, 4)), random.randint(2, 9)
    stakes = (each for each in product(range(held + 1), repeat=len(risks)) if sum(each) == held)
    best = max(growth(held, dict(zip(risks, each, strict=True)), risks) for each in stakes)
    advice = best_stake(held, risks, risks)
    assert sum(advice.values()) == held
    assert growth(held, advice, risks) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(8))
def test_it_meets_a_numerical_optimum_where_risks_differ(seed):
    risks = any_odds(Random(seed), 3 + seed, power=1)
    # Cover's iteration for the log-optimal portfolio. The last column is the points that are kept back.
    pays = np.column_stack([2 * (1 - np.eye(len(risks))), np.ones(len(risks))])
    shares, odds = np.full(len(risks) + 1, 1 / (len(risks) + 1)), np.array(list(risks.values()))
    for _ in range(5000):
        shares *= (odds / (pays @ shares)) @ pays
    advice = best_stake(10**6, risks, risks)
    assert [points / 10**6 for points in advice.values()] == pytest.approx(shares[:-1], abs=0.01)
    assert growth(10**6, advice, risks) - math.log(10**6) >= odds @ np.log(pays @ shares) - 1e-9


def test_a_near_certainty_still_keeps_a_point_elsewhere():
    assert best_stake(100, {"Ann": 1e-9, "Bo": 0.4, "Cy": 0.6}, {}) == {"Ann": 99, "Bo": 1, "Cy": 0}


def test_whoever_cannot_go_home_gets_everything():
    risks, chances = {"Ann": 0, "Bo": 0, "Cy": 1}, {"Ann": 0.1, "Bo": 0.4, "Cy": 0.5}
    assert best_stake(100, risks, chances) == {"Ann": 20, "Bo": 80, "Cy": 0}
    assert best_stake(100, risks, {"Ann": 0, "Bo": 0, "Cy": 1}) == {"Ann": 50, "Bo": 50, "Cy": 0}


@pytest.mark.parametrize("held", [0, 1, 7, 100 * 2**98])
def test_any_holding_is_shared_out_exactly_over_a_hundred(held):
    risks = any_odds(Random(1), 100, power=12)
    advice = best_stake(held, risks, risks)
    assert sum(advice.values()) == held
    assert min(advice.values()) >= 0


@pytest.mark.parametrize("chance", [0.34, 0.5, 0.52, 0.777, 0.999, 1])
def test_no_whole_stake_does_better_at_the_reveal(chance):
    chances, held = {"Ann": chance, "Bo": (1 - chance) / 2, "Cy": (1 - chance) / 2}, 12

    def value(stake):
        ends = {name: held - sum(stake.values()) + 2 * stake.get(name, 0) for name in chances}
        return sum(
            p * (math.log(ends[name]) if ends[name] else -math.inf) for name, p in chances.items() if p
        )

    stakes = (each for each in product(range(held + 1), repeat=3) if sum(each) <= held)
    best = max(value(dict(zip(chances, each, strict=True))) for each in stakes)
    assert value(best_stake_for_reveal(held, chances)) == pytest.approx(best)


def test_the_largest_remainders_round_up():
    assert shared_out(10, {"Ann": 14, "Bo": 17, "Cy": 69}) == {"Ann": 1, "Bo": 2, "Cy": 7}
