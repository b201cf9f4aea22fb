import json
import math

import numpy as np
import pytest
from numpy.testing import assert_allclose
from rates import brute_force

STRONG, WEAK = [(9, 11), (4, 4), (5, 8)], [(1, 4), (0, 1), (3, 10)]
SIDES = [0, 0, 0, 1, 1, 1]
LONGEST = 2000

ONE_LEVEL, TWO_LEVELS, REGRESSION = [], ["--by", "x"], ["--against", "x"]
every_model = pytest.mark.parametrize(
    "model", [ONE_LEVEL, TWO_LEVELS, REGRESSION], ids=["one level", "two levels", "regression"]
)


@pytest.fixture
def table(write):
    """Writes (hits, trials) records as players named P0, P1 and so on, with a column x."""

    def written(records, column=None):
        column = np.arange(len(records)) % 2 if column is None else column
        rows = [f"P{row},{hits},{trials},{column[row]}" for row, (hits, trials) in enumerate(records)]
        return write("\n".join(["name,hits,trials,x", *rows]), "table.csv")

    return written


@pytest.fixture
def fit(molehill, table):
    """The JSON for these records. `players` becomes a row (median, lo, hi) for each, in the order given."""

    def run(records, model=ONE_LEVEL, column=None, compare=()):
        options = ["--compare", *(f"P{row}" for row in compare)] if compare else []
        result = json.loads(molehill("rates", table(records, column), "--json", *model, *options)[1])
        players = sorted(result["players"], key=lambda player: int(player["name"][1:]))
        return result | {"players": np.array([ends(player) for player in players])}

    return run


def ends(interval):
    return [interval["median"], interval["lo"], interval["hi"]]


def mean_interval(masses):
    return brute_force.expit(brute_force.interval(brute_force.LOGITS, masses.sum(axis=0)))


def test_one_level_agrees_with_brute_force(fit):
    result, masses = fit(STRONG + WEAK, compare=(3, 4)), brute_force.one_level(STRONG + WEAK)
    assert_allclose(ends(result["mu"]), mean_interval(masses), atol=5e-4)
    log_kappa = brute_force.interval(brute_force.LOG_KAPPAS, masses.sum(axis=1))
    assert_allclose(np.log(ends(result["kappa"])), log_kappa, atol=0.05)
    players = [brute_force.player(masses, *record) for record in STRONG + WEAK]
    assert_allclose(result["players"], players, atol=5e-4)
    chance = brute_force.chance_better(masses, (1, 4), (0, 1))
    assert result["compare"]["chance"] == pytest.approx(chance, abs=1e-3)


def test_two_levels_agree_with_brute_force(fit):
    result = fit(STRONG + WEAK, TWO_LEVELS, SIDES, compare=(3, 4))
    masses, mu, higher = brute_force.two_groups(STRONG, WEAK)
    groups = [result["groups"][name] for name in "01"]
    assert_allclose(ends(result["mu"]), mu, atol=1e-3)
    assert_allclose(list(map(ends, groups)), list(map(mean_interval, masses)), atol=1e-3)
    assert_allclose([group["chance_highest"] for group in groups], [higher, 1 - higher], atol=2e-3)
    assert_allclose(result["players"][1], brute_force.player(masses[0], 4, 4), atol=1e-3)
    assert_allclose(result["players"][4], brute_force.player(masses[1], 0, 1), atol=1e-3)
    chance = brute_force.chance_better(masses[1], (1, 4), (0, 1))
    assert result["compare"]["chance"] == pytest.approx(chance, abs=2e-3)


def test_regression_agrees_with_brute_force(fit):
    result = fit(STRONG + WEAK, REGRESSION, [20 + 10 * side for side in SIDES])
    masses, slope, positive = brute_force.regression(STRONG, WEAK)
    assert_allclose(ends(result["slope"]), slope, atol=2e-3)
    assert result["chance_positive"] == pytest.approx(positive, abs=1e-3)
    assert positive < 0.1
    assert (result["against"]["mean"], result["against"]["sd"]) == pytest.approx((25, 5))
    assert_allclose(result["players"][1], brute_force.player(masses[0], 4, 4), atol=1e-3)
    assert_allclose(result["players"][4], brute_force.player(masses[1], 0, 1), atol=1e-3)


@pytest.mark.parametrize("record", [(3, 4), (0, 1), (7, 7)])
def test_one_row_agrees_with_brute_force(fit, record):
    expected = brute_force.player(brute_force.one_level([record]), *record)
    assert_allclose(fit([record])["players"][0], expected, atol=2e-3)


@every_model
def test_no_trials_give_the_priors_back(fit, model):
    result = fit([(0, 0)] * 4, model, compare=(0, 1))
    assert_allclose(ends(result["kappa"]), 10 * np.exp([0, -1.96 * 1.5, 1.96 * 1.5]), rtol=2e-3)
    assert result["compare"]["chance"] == pytest.approx(0.5, abs=3e-3)
    if model == REGRESSION:
        assert_allclose(ends(result["slope"]), [0, -1.96, 1.96], atol=1e-3)
    else:
        assert_allclose(ends(result["mu"]), [0.5, 0.025, 0.975], atol=1e-4)


@every_model
def test_all_hits_mirror_all_misses(fit, model):
    trials = [1, 4, 14, 0, 300, LONGEST]
    perfect = fit([(count, count) for count in trials], model, compare=(5, 0))
    hopeless = fit([(0, count) for count in trials], model, compare=(0, 5))
    assert_allclose(perfect["players"], 1 - hopeless["players"][:, [0, 2, 1]], atol=1e-4)
    assert perfect["players"][-1, 1] > 0.998
    assert perfect["compare"]["chance"] == pytest.approx(hopeless["compare"]["chance"], abs=3e-3)


@every_model
def test_long_records_speak_for_themselves(fit, model):
    result = fit(
        [(1220, LONGEST), (1200, LONGEST), *[(0, 9), (0, 9), (9, 9), (9, 9)] * 2], model, compare=(0, 1)
    )
    deviation = math.sqrt(0.24 / LONGEST)
    assert_allclose((result["players"][1] - 0.6) / deviation, [0, -1.96, 1.96], atol=0.05)
    assert result["compare"]["chance"] == pytest.approx(0.5 * math.erfc(-0.01 / deviation / 2), abs=3e-3)


def test_groups_of_one_leave_kappa_and_tau_to_trade_places(fit):
    result = fit([(0, 20), (20, 20)] * 21, TWO_LEVELS, range(42))
    for key in ("kappa", "tau"):
        assert result[key]["lo"] < 0.03 and result[key]["hi"] > 30
    assert result["mu"]["median"] == pytest.approx(0.5, abs=1e-3)


def test_many_groups_that_all_miss_leave_tau_near_its_prior(fit):
    result = fit([(0, 10)] * 200, TWO_LEVELS, np.arange(200) % 45)
    assert 2 < result["tau"]["median"] < 10
    assert result["players"].max() < 0.01


def test_a_second_peak_of_kappa_is_found(fit):
    result = fit([(LONGEST // 2, LONGEST)] * 20 + [(0, 5), (5, 5)] * 12)
    assert result["kappa"]["lo"] > 1000
    assert_allclose(result["players"], 0.5, atol=0.02)


def test_a_slope_that_nothing_is_known_about_keeps_its_prior(fit):
    result = fit([(LONGEST // 2, LONGEST)] * 24 + [(0, 0)], REGRESSION, [0] * 24 + [1])
    # The records fix the logit at 0 where z is −1/√24, so the intercept is the slope divided by √24.
    slope = 1.96 / math.sqrt(1 + 1 / 24 / 1.5**2)
    assert_allclose(ends(result["slope"]), [0, -slope, slope], atol=5e-3)
    assert_allclose(ends(result["intercept"]), np.array([0, -slope, slope]) / math.sqrt(24), atol=5e-3)


@every_model
def test_intervals_cover_the_true_rates_of_many_distinct_records(fit, model):
    random = np.random.default_rng(2)
    trials, z, groups = random.integers(0, 400, 5000), random.normal(size=5000), np.arange(5000) % 100
    means = np.full(5000, 0.6)
    if model:
        means = random.beta(12, 8, 100)[groups] if model == TWO_LEVELS else brute_force.expit(0.4 + 2 * z)
    rates = random.beta(30 * means, 30 * (1 - means))
    records = list(zip(random.binomial(trials, rates), trials, strict=True))
    result = fit(records, model, z if model == REGRESSION else groups)
    _, lows, highs = result["players"].T
    assert ((lows - 1e-6 <= rates) & (rates <= highs + 1e-6)).mean() == pytest.approx(0.95, abs=0.01)
    assert result["kappa"]["median"] == pytest.approx(30, rel=0.06)
    if model == REGRESSION:
        assert result["slope"]["median"] == pytest.approx(2 * z.std(), abs=0.03)


def test_the_order_of_rows_does_not_matter(fit):
    forwards, backwards = (
        fit((STRONG + WEAK)[::way], TWO_LEVELS, SIDES[::way], compare=(0, 5)) for way in (1, -1)
    )
    assert_allclose(forwards["players"], backwards["players"][::-1], atol=1e-9)
    assert forwards["compare"]["chance"] == pytest.approx(1 - backwards["compare"]["chance"], abs=1e-6)


def test_one_group_far_from_hundreds_of_identical_ones_is_refused(molehill, table):
    path = table([(LONGEST // 2, LONGEST)] * 598 + [(0, LONGEST)] * 2, np.arange(600) // 2)
    assert "no figures would be reliable" in molehill("rates", path, *TWO_LEVELS)[2]
