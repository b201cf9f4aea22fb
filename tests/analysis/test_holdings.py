from made_up import entry, season, toml

from molehill.analysis.record import has_money, holdings, pot, purses


def test_a_prize_is_held_until_a_test_uses_it():
    logged = season(
        entry("prize", jokers={"Ann": 3, "Di": 1}, exempt="Bo"),
        entry("prize", jokers={"Cy": 9}, off=True),
        entry("test", out="Di", jokers={"Ann": 1}),
        entry("prize", 2, jokers={"Ann": -1}),
        entry("test", 3, exempt="Bo", jokers={"Cy": 2}),
        entry("prize", 4, jokers={"Cy": 1}),
    )
    assert holdings(logged, before=2) == {"Ann": (3, False), "Bo": (0, True), "Di": (1, False)}
    assert holdings(logged.until(1)) == {"Ann": (2, False), "Bo": (0, True)}
    assert holdings(logged) == {"Ann": (1, False), "Cy": (1, False)}


def test_the_halves_of_a_cliffhanger_spend_a_joker_once():
    halves = [
        entry("test", unseen=["Ann", "Bo"], jokers={"Ann": 1}),
        entry("test", 2, out="Bo", settles=True, jokers={"Ann": 1}),
    ]
    assert holdings(season(entry("prize", jokers={"Ann": 2}), *halves)) == {"Ann": (1, False)}


def test_the_pot_has_the_group_s_money_and_no_purse_does():
    logged = season(
        entry("money", amount=1000),
        entry("money", amount=-300, who=["Ann", "Bo"]),
        entry("money", amount=50, who="Ann", off=True),
        entry("money", 2, amount=25, helpers="Cy"),
    )
    assert (pot(logged.until(1)), pot(logged)) == (700, 725)
    assert purses(logged) == {"Ann": (0, 150), "Bo": (0, 150), "Cy": (0, 0), "Di": (0, 0)}
    assert has_money(logged) and not has_money(logged.until(0))


def test_a_joker_played_in_both_halves_of_a_cliffhanger_is_spent_once_for_check_too(molehill, write):
    log = [
        entry("prize", jokers={"Ann": 2}),
        entry("test", unseen=["Ann", "Bo"], jokers={"Ann": 1}),
        entry("test", 2, out="Bo", settles=True, jokers={"Ann": 1}),
        entry("prize", 2, jokers={"Ann": -1}),
    ]
    assert "more jokers" not in molehill("check", write(toml(*log)))[1]
    assert "Ann gives up more jokers" in molehill("check", write(toml(*log, log[-1])))[1]
