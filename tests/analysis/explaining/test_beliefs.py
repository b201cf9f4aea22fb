from random import Random

import pytest
from faces import chance_of, why_tab, words_of
from made_up import FOUR, clue, entry, timeline, toml


def belief(who, chance, **keys):
    return entry("belief", who=who, chance=chance, **keys)


@pytest.fixture
def books_in(as_json, write):
    return lambda *log: as_json("check", write(toml(*log)))["books"]


def test_a_book_by_hand(books_in):
    [book] = books_in(belief("Ann", 0.7), belief("Bo", 0.6), belief("Cy", 0))
    assert [(bet["who"], bet["stake"]) for bet in book["bets"]] == [
        (["Ann"], pytest.approx(1)),
        (["Bo"], pytest.approx(1)),
    ]
    assert [book["results"][name] for name in FOUR] == pytest.approx([-0.3, -0.3, -1.3, -1.3])
    assert book["sure_loss"] == pytest.approx(0.3)


@pytest.mark.parametrize(
    ("between", "books"),
    [(clue("Bo", 2), 0), (entry("test", out="Di"), 0), (clue("Bo", 1), 1), (entry("note", note="hm"), 1)],
)
def test_beliefs_belong_together_until_the_odds_move(books_in, between, books):
    assert len(books_in(belief("Ann", 0.7), between, belief("Ann", 0.2))) == books


@pytest.mark.parametrize("seed", range(20))
def test_beliefs_read_off_a_true_distribution_never_lose(books_in, seed):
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
    assert books_in(*log) == []


def test_a_belief_beside_the_odds():
    played = timeline(clue("Bo", 3), belief("Bo", 0.5, given=["Ann", "Bo"]))
    assert words_of(why_tab(played, "Bo", "beliefs")).endswith("Bo, if it is Ann or Bo 50% 75%")


def test_a_belief_is_set_beside_the_chance():
    played = chance_of(timeline(clue("Bo", 3), belief("Bo", 0.5)))
    assert played.odds["Bo"] < 0.45
    assert words_of(why_tab(played, "Bo", "beliefs")).endswith(f"Bo 50% {played.odds['Bo']:.0%}")
