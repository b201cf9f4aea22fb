import math
from random import Random

import pytest
from made_up import TWELVE, alike, any_judgement, any_season, clue, entry, timeline, toml_of

from molehill import cautious_odds, load, read_season, replay

SEEDS = range(25)


@pytest.mark.parametrize("seed", SEEDS)
def test_odds_and_cautious_odds_sum_to_one(seed):
    played = replay(read_season(any_season(Random(seed))))
    for odds in (*(played.after(step).odds for step in played.steps), *cautious_odds(played).by_episode):
        assert math.fsum(odds.values()) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize("seed", SEEDS)
def test_judgements_commute(seed):
    random = Random(seed)
    log = [any_judgement(random, TWELVE, 1) for _ in range(20)]
    shuffled = random.sample(log, len(log))
    assert timeline(*shuffled, candidates=TWELVE).odds == pytest.approx(
        timeline(*log, candidates=TWELVE).odds
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_split_in_proportion_to_size_changes_nothing(seed):
    random = Random(seed)
    before = any_judgement(random, TWELVE, 1)
    names = random.sample(TWELVE, random.randint(3, 12))
    first, second = sorted(random.sample(range(1, len(names)), 2))
    parts = (names[:first], names[first:second], names[second:])
    split = entry("split", groups=[{"who": part, "chance": len(part) / len(names)} for part in parts])
    assert timeline(before, split, candidates=TWELVE).odds == pytest.approx(
        timeline(before, candidates=TWELVE).odds
    )


def test_two_thousand_clues_neither_underflow_nor_forget():
    down = [clue("Bo", 0.5)] * 2000
    assert list(timeline(*down).odds.values()) == pytest.approx([1 / 3, 0, 1 / 3, 1 / 3])
    assert timeline(*down, *[clue("Bo", 2)] * 2000).odds["Bo"] == pytest.approx(0.25)
    assert timeline(*down, entry("exit", who=["Ann", "Cy", "Di"])).odds["Bo"] == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_written_reads_back_the_same(seed, write):
    data = any_season(Random(seed))
    assert load(write(toml_of(data))) == read_season(data, "season")


@pytest.mark.parametrize("seed", SEEDS)
def test_cutting_a_season_off_changes_no_earlier_odds(seed):
    data = any_season(Random(seed))
    whole = replay(read_season(data))
    for last in range(1, 8):
        cut = replay(read_season(data | {"log": [raw for raw in data["log"] if raw["episode"] <= last]}))
        assert (
            cut.by_episode
            == replay(whole.season.until(last)).by_episode
            == alike(whole.by_episode[: last + 1])
        )
        assert cautious_odds(cut).by_episode == alike(cautious_odds(whole).by_episode[: last + 1])
