import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from rates import brute_force

from molehill.rates.models.likelihood import Likelihood
from molehill.rates.models.one_level import fit_one_level
from molehill.rates.models.regression import fit_regression
from molehill.rates.models.two_levels import fit_two_levels

STRONG, WEAK = [(9, 11), (4, 4), (5, 8)], [(1, 4), (0, 1), (3, 10)]
HITS, TRIALS = np.array(STRONG + WEAK).T
SIDES = np.array([0, 0, 0, 1, 1, 1])
MILLION = 10**6

MODELS = {
    "one level": fit_one_level,
    "two levels": lambda hits, trials: fit_two_levels(hits, trials, np.arange(len(hits)) % 2),
    "regression": lambda hits, trials: fit_regression(hits, trials, np.arange(len(hits)) % 3 * 1.0),
}
every_model = pytest.mark.parametrize("fit", MODELS.values(), ids=MODELS)


def test_one_level_agrees_with_brute_force():
    fit, masses = fit_one_level(HITS, TRIALS), brute_force.one_level(STRONG + WEAK)
    mu = brute_force.expit(brute_force.interval(brute_force.LOGITS, masses.sum(axis=0)))
    assert_allclose(fit.mu, mu, atol=5e-4)
    assert_allclose(
        np.log(fit.kappa), brute_force.interval(brute_force.LOG_KAPPAS, masses.sum(axis=1)), atol=0.05
    )
    assert_allclose(fit.players, [brute_force.player(masses, *record) for record in STRONG + WEAK], atol=5e-4)
    assert fit.chance_better(3, 4) == pytest.approx(
        brute_force.chance_better(masses, (1, 4), (0, 1)), abs=1e-3
    )


def test_two_levels_agree_with_brute_force():
    fit = fit_two_levels(HITS, TRIALS, SIDES)
    masses, mu, higher = brute_force.two_groups(STRONG, WEAK)
    means = [brute_force.expit(brute_force.interval(brute_force.LOGITS, each.sum(axis=0))) for each in masses]
    assert_allclose(fit.mu, mu, atol=1e-3)
    assert_allclose(fit.groups.intervals, means, atol=1e-3)
    assert_allclose(fit.groups.chances_highest, [higher, 1 - higher], atol=2e-3)
    for row in (1, 4):
        assert_allclose(
            fit.players[row], brute_force.player(masses[SIDES[row]], HITS[row], TRIALS[row]), atol=1e-3
        )
    assert fit.chance_better(3, 4) == pytest.approx(
        brute_force.chance_better(masses[1], (1, 4), (0, 1)), abs=2e-3
    )


def test_regression_agrees_with_brute_force():
    fit = fit_regression(HITS, TRIALS, 20.0 + 10 * SIDES)
    masses, slope, positive = brute_force.regression(STRONG, WEAK)
    assert_allclose(fit.slope.slope, slope, atol=2e-3)
    assert fit.slope.chance_positive == pytest.approx(positive, abs=1e-3)
    assert positive < 0.1
    assert (fit.slope.mean, fit.slope.deviation) == pytest.approx((25, 5))
    for row in (1, 4):
        assert_allclose(
            fit.players[row], brute_force.player(masses[SIDES[row]], HITS[row], TRIALS[row]), atol=1e-3
        )


@pytest.mark.parametrize("record", [(3, 4), (0, 1), (7, 7)])
def test_one_row_agrees_with_brute_force(record):
    fit = fit_one_level(*np.array([record]).T)
    assert_allclose(fit.players[0], brute_force.player(brute_force.one_level([record]), *record), atol=2e-3)


def test_no_trials_give_the_priors_back():
    nothing = np.zeros(4, dtype=int)
    fits = {name: fit(nothing, nothing) for name, fit in MODELS.items()}
    for fit in fits.values():
        assert_allclose(fit.kappa, 10 * np.exp([0, -1.96 * 1.5, 1.96 * 1.5]), rtol=2e-3)
        assert fit.chance_better(0, 1) == pytest.approx(0.5, abs=3e-3)
    assert_allclose(fits["one level"].mu, [0.5, 0.025, 0.975], atol=1e-4)
    assert_allclose(fits["two levels"].mu, [0.5, 0.025, 0.975], atol=1e-4)
    assert_allclose(fits["regression"].slope.slope, [0, -1.96, 1.96], atol=1e-3)


@every_model
def test_all_hits_mirror_all_misses(fit):
    trials = np.array([1, 4, 14, 0, 300, MILLION])
    perfect, hopeless = fit(trials, trials), fit(0 * trials, trials)
    assert_allclose(perfect.players, 1 - hopeless.players[:, [0, 2, 1]], atol=1e-4)
    assert perfect.players[-1, 1] > 1 - 1e-5
    assert perfect.chance_better(5, 0) == pytest.approx(hopeless.chance_better(0, 5), abs=3e-3)


@every_model
@pytest.mark.parametrize("trials", [MILLION, 10**9])
def test_a_long_record_speaks_for_itself(fit, trials):
    found = fit(np.array([trials * 6 // 10, 1, 0]), np.array([trials, 4, 0])).players[0]
    assert_allclose((found - 0.6) / math.sqrt(0.24 / trials), [0, -1.96, 1.96], atol=0.02)


def test_long_records_are_compared_as_finely_as_they_are_known():
    hits, trials = np.array([600_700, 600_000, 1, 9]), np.array([MILLION, MILLION, 9, 10])
    expected = 0.5 * math.erfc(-700 / math.sqrt(2 * 0.24 * MILLION) / math.sqrt(2))
    for fit in MODELS.values():
        assert fit(hits, trials).chance_better(0, 1) == pytest.approx(expected, abs=3e-3)


def test_groups_of_one_leave_kappa_and_tau_to_trade_places():
    hits = np.array([0, 20] * 21)
    fit = fit_two_levels(hits, np.full(42, 20), np.arange(42))
    assert fit.kappa.lo < 0.03 and fit.kappa.hi > 30
    assert fit.groups.tau.lo < 0.03 and fit.groups.tau.hi > 30
    assert fit.mu.median == pytest.approx(0.5, abs=1e-3)


def test_many_groups_that_all_miss_leave_tau_near_its_prior():
    fit = fit_two_levels(np.zeros(200, dtype=int), np.full(200, 10), np.arange(200) % 45)
    assert 2 < fit.groups.tau.median < 10
    assert fit.players.max() < 0.01


def test_a_second_peak_of_kappa_is_found():
    hits, trials = np.array([MILLION // 2] * 20 + [0, 5] * 12), np.array([MILLION] * 20 + [5] * 24)
    fit = fit_one_level(hits, trials)
    assert fit.kappa.lo > 10_000
    assert_allclose(fit.players, 0.5, atol=0.005)


def test_gathering_many_distinct_counts_keeps_the_likelihood():
    random = np.random.default_rng(1)
    trials = random.integers(0, MILLION, 3000)
    hits = random.binomial(trials, random.beta(6, 4, 3000))
    likelihood = Likelihood(np.zeros(3000, dtype=int), hits, trials)
    logits, kappas = np.array([0.3, 0.5]), np.array([8.0, 12.0])
    a, b = (brute_force.expit(side * logits) * kappas[:, None] for side in (1, -1))
    exact = brute_force.log_beta(a[..., None] + hits, b[..., None] + (trials - hits)).sum(axis=-1)
    exact -= 3000 * brute_force.log_beta(a, b)
    found = likelihood(logits[None], kappas)[0]
    assert_allclose(found - found[0, 0], exact - exact[0, 0], atol=1e-3)
    assert likelihood.cost < Likelihood(np.arange(3000), hits, trials).cost / 20


@pytest.mark.parametrize("model", MODELS)
def test_intervals_cover_the_true_rates_of_many_distinct_records(model):
    random = np.random.default_rng(2)
    trials, z, groups = random.integers(0, 400, 5000), random.normal(size=5000), np.arange(5000) % 100
    means = {
        "one level": np.full(5000, 0.6),
        "two levels": random.beta(12, 8, 100)[groups],
        "regression": brute_force.expit(0.4 + 2 * z),
    }[model]
    rates = random.beta(30 * means, 30 * (1 - means))
    hits = random.binomial(trials, rates)
    if model == "regression":
        fit = fit_regression(hits, trials, z)
        assert fit.slope.slope.median == pytest.approx(2 * z.std(), abs=0.03)
    else:
        fit = fit_two_levels(hits, trials, groups) if model == "two levels" else fit_one_level(hits, trials)
    covered = (fit.players[:, 1] - 1e-6 <= rates) & (rates <= fit.players[:, 2] + 1e-6)
    assert covered.mean() == pytest.approx(0.95, abs=0.01)
    assert fit.kappa.median == pytest.approx(30, rel=0.06)


def test_the_order_of_rows_does_not_matter():
    forwards, backwards = (fit_two_levels(HITS[::way], TRIALS[::way], SIDES[::way]) for way in (1, -1))
    assert_allclose(forwards.players, backwards.players[::-1], atol=1e-9)
    assert forwards.chance_better(0, 5) == pytest.approx(1 - backwards.chance_better(0, 5), abs=1e-6)
