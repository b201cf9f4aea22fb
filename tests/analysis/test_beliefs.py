from random import Random

import pytest
from made_up import FOUR, clue, entry, timeline

from molehill.analysis.explaining.beliefs import bets_in, dutch_books


def belief(who, chance, **keys):
    return entry("belief", who=who, chance=chance, **keys)


def test_a_book_by_hand():
    [book] = dutch_books(timeline(belief("Ann", 0.7), belief("Bo", 0.6), belief("Cy", 0)))
    assert [(bet.belief.who, stake) for bet, stake in book.stakes] == [
        (("Ann",), pytest.approx(1)),
        (("Bo",), pytest.approx(1)),
    ]
    assert [book.result(name) for name in FOUR] == pytest.approx([-0.3, -0.3, -1.3, -1.3])
    assert book.sure_loss == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("between", "books"),
    [(clue("Bo", 2), 0), (entry("test", out="Di"), 0), (clue("Bo", 1), 1), (entry("note", note="hm"), 1)],
)
def test_beliefs_belong_together_until_the_odds_move(between, books):
    assert len(dutch_books(timeline(belief("Ann", 0.7), between, belief("Ann", 0.2)))) == books


@pytest.mark.parametrize("seed", range(20))
def test_beliefs_read_off_a_true_distribution_never_lose(seed):
    random = Random(seed)
    weights = {name: random.random() for name in FOUR}
    log = []
    for number in range(12):
        if number == 6:
            log.append(entry("exit", who="Di"))
            weights["Di"] = 0
        who, given = random.sample(FOUR, random.randint(1, 4)), random.sample(FOUR, random.randint(2, 4))
        chance = sum(weights[name] for name in given if name in who) / sum(weights[name] for name in given)
        log.append(belief(who, chance, given=given))
    assert dutch_books(timeline(*log)) == []


def test_a_belief_beside_the_odds():
    [bet] = bets_in(timeline(clue("Bo", 3), belief("Bo", 0.5, given=["Ann", "Bo"])))
    assert bet.by_the_odds == pytest.approx(0.75)
