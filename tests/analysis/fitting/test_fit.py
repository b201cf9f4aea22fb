"""The fit and the backtest, on simulated seasons."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
from faces import TrainingSeason, Weights, fit, review
from made_up import FOUR, any_season, clue, entry, season

from molehill import read_season, replay
from molehill.analysis.fitting import favourite_record, folds, standard_error, training_seasons


def lessons(seasons):
    return [TrainingSeason(read_season(data)) for data in seasons]


def on_mole(lesson, weights):
    """The odds on the mole at the end of each scored episode."""
    by_episode = replay(lesson.season, weights).by_episode
    return [by_episode[mark.episode][mark.mole] for mark in lesson.forecasts]


def bits_gained(fresh, weights):
    """Over an even guess among those who are left."""
    pairs = (pair for each in fresh for pair in zip(on_mole(each, weights), each.forecasts, strict=True))
    return np.mean([math.log2(ours * sum(map(bool, mark.odds.values()))) for ours, mark in pairs])


def all_folds(seasons):
    return list(folds(training_seasons({str(at): read_season(data) for at, data in enumerate(seasons)})))


def test_the_fit_finds_what_was_simulated_and_forecasts_fresh_seasons(simulate):
    weights = fit(lessons(map(simulate, range(40))))
    assert weights.answer_late > 1
    assert weights.answer_failed < -0.5
    assert weights.money_lost == pytest.approx(math.log(3), abs=0.3)
    assert weights.joker == pytest.approx(math.log(4), abs=0.5)
    assert weights.money_won == weights.money_lost_helping == 0
    assert bits_gained(lessons(map(simulate, range(100, 140))), weights) > 0.5


def test_facts_that_mean_nothing_forecast_like_an_even_guess(simulate):
    noise = lessons(simulate(seed, insight=0, losing=1, protection=1) for seed in range(200))
    weights = fit(noise[:100])
    assert bits_gained(noise[100:], weights) == pytest.approx(0, abs=0.1)


def test_one_loss_by_the_mole_is_shrunk_to_where_the_prior_balances_it():
    weight = fit(
        [TrainingSeason(season(entry("money", amount=-1, who="Ann"), entry("reveal", who="Ann")))]
    ).money_lost
    # The root of 1 − eʷ ÷ (eʷ + 3) = w ÷ 0.25².
    assert weight == 0.05


def test_suspicions_are_fitted_apart_from_answers(simulate):
    weights = fit(lessons(simulate(seed, kinds=("suspicion",)) for seed in range(30)))
    assert weights.suspicion_failed < -0.5 < 0 < weights.suspicion
    assert weights.answer == weights.answer_failed == 0
    fresh = lessons(simulate(seed, kinds=("suspicion",)) for seed in range(100, 130))
    assert bits_gained(fresh, weights) > 0.3


@pytest.mark.parametrize("episodes", [1, 9])
@pytest.mark.parametrize("times", [1, 3])
@pytest.mark.parametrize("kind", ["answer", "suspicion"])
def test_an_opinion_is_one_observation_however_often_it_is_said_and_however_long_it_stands(
    kind, times, episodes
):
    log = *[entry(kind, by="Ann", who="Bo")] * times, entry("reveal", episodes, who="Bo")
    # The root of 1 − eʷ ÷ (eʷ + 2) = w ÷ 1².
    assert getattr(fit([TrainingSeason(season(*log))]), kind) == 0.54


def test_an_answer_is_learned_from_in_proportion_before_and_after_its_giver_failed():
    log = entry("answer", by="Ann", who="Bo"), entry("test", 2, out="Ann"), entry("reveal", 4, who="Bo")
    opinions, _ = TrainingSeason(season(*log)).facts
    assert opinions.observations.tolist() == [1 / 4, 3 / 4]


def test_the_moles_own_opinions_teach_nothing():
    log = (
        entry("answer", by="Bo", who="Ann"),
        entry("suspicion", by="Bo", who="Cy"),
        entry("reveal", who="Bo"),
    )
    assert fit([TrainingSeason(season(*log))])._replace(ceiling=1) == Weights()


@pytest.mark.parametrize("new_mole", [[], [entry("new-mole", 3)]])
def test_the_ceiling_is_fitted_on_the_odds_that_a_replay_gives(simulate, new_mole):
    data = simulate(3, kinds=("answer", "suspicion", "money"))
    (one,) = lessons([data | {"log": data["log"] + new_mole}])
    weights = Weights(0.2, 3, -1, -0.3, -0.5, -0.1, 0.4, 0.3, joker=0)
    for ceiling in (0.5, 2.0):
        (quick,) = one.log_odds_on_mole(weights, np.array([ceiling]))
        assert np.exp(quick).tolist() == pytest.approx(on_mole(one, weights._replace(ceiling=ceiling)))


def test_one_red_screen_beside_a_joker_gives_the_weight_where_the_prior_balances_it():
    log = entry("test", out="Ann", jokers={"Bo": 1}), entry("reveal", who=FOUR[3])
    # The root of e⁻ʷ ÷ (2 + e⁻ʷ) = w ÷ 1².
    assert fit([TrainingSeason(season(*log))]).joker == 0.28


def test_a_kind_of_fact_that_the_seasons_lack_gets_no_weight(simulate):
    assert fit(lessons(simulate(seed, kinds=()) for seed in range(3))) == Weights()
    weights = fit(lessons(simulate(seed, kinds=("money",)) for seed in range(3)))
    assert weights.money_lost > 0
    assert weights._replace(money_lost=0, ceiling=1) == Weights()


def test_facts_from_before_a_new_mole_are_learned_against_the_old_one():
    def learned(**old):
        losses = [entry("money", amount=-1, who="Ann")] * 10
        return fit(
            [TrainingSeason(season(*losses, entry("new-mole", 2, **old), entry("reveal", 3, who="Bo")))]
        )

    assert learned(who="Ann").money_lost > 0
    assert learned(who="Cy").money_lost < 0
    assert learned() == Weights()


def test_the_viewers_own_numbers_and_muted_facts_play_no_part(simulate):
    plain = [simulate(seed) for seed in range(2)]
    extras = [clue("Ann", 9), entry("money", amount=-1, who="Ann", off=True)]
    own = {"priors": {"Bo": 0.5}, "trust": {"answer": 0}}
    assert all_folds([data | own | {"log": extras + data["log"]} for data in plain]) == all_folds(plain)


def test_a_left_out_season_has_no_influence_on_its_own_fit(simulate):
    others = [simulate(seed) for seed in range(3)]
    one, another = all_folds([simulate(8), *others]), all_folds([simulate(9), *others])
    assert one[0].weights == another[0].weights == fit(lessons(others))
    assert all(left.weights != right.weights for left, right in zip(one[1:], another[1:], strict=True))


def test_seasons_with_every_twist_can_be_backtested():
    for fold in all_folds(any_season(random.Random(seed), entries=80) for seed in range(5)):
        assert all(map(math.isfinite, (*fold.weights, fold.face_value.bits, fold.chance.bits)))


def marks(*chances):
    """The score of a season in which the mole has these chances, one after each episode."""
    steps = pairwise([1, *(chance / (1 - chance) for chance in chances)])
    log = [clue("Ann", after / before, episode) for episode, (before, after) in enumerate(steps, 1)]
    return review([season(*log, entry("reveal", len(log), who="Ann"), candidates=["Ann", "Bo"])]).face_value


def test_the_standard_error_treats_seasons_as_the_units():
    assert standard_error([marks(1 / 2), marks(1 / 8)]) == pytest.approx(1)
    assert standard_error([marks(1 / 2, 1 / 2), marks(1 / 8, 1 / 8)]) == pytest.approx(1)
    # The mean is 1.5, and the seasons miss it by −1.5 and 1.5 bits in all.
    assert standard_error([marks(1 / 2, 1 / 2, 1 / 2), marks(1 / 8)]) == pytest.approx(3 / 4)
    assert standard_error([marks(1 / 2)]) is None


def test_a_shared_lead_counts_in_part_towards_the_favourites_record():
    assert favourite_record(marks(0.8, 0.2, 0.5)) == pytest.approx((0.7, 0.5))
