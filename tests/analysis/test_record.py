from made_up import entry, toml


def held(jokers, exempt=False):
    return {"jokers": jokers, "exempt": exempt}


def test_a_prize_is_held_until_a_test_uses_it(as_json, write):
    log = [
        entry("prize", jokers={"Ann": 3, "Di": 1}, exempt="Bo"),
        entry("prize", jokers={"Cy": 9}, off=True),
        entry("test", out="Di", jokers={"Ann": 1}),
        entry("prize", 2, jokers={"Ann": -1}),
        entry("test", 3, exempt="Bo", jokers={"Cy": 2}),
        entry("prize", 4, jokers={"Cy": 1}),
    ]
    before_the_test = as_json("odds", write(toml(*log[:2])))
    assert before_the_test["holdings"] == {"Ann": held(3), "Bo": held(0, exempt=True), "Di": held(1)}
    path = write(toml(*log))
    assert as_json("odds", path, "--episode", 1)["holdings"] == {"Ann": held(2), "Bo": held(0, exempt=True)}
    assert as_json("odds", path)["holdings"] == {"Ann": held(1), "Cy": held(1)}


def test_the_halves_of_a_cliffhanger_spend_a_joker_once(as_json, write):
    halves = [
        entry("test", unseen=["Ann", "Bo"], jokers={"Ann": 1}),
        entry("test", 2, out="Bo", settles=True, jokers={"Ann": 1}),
    ]
    path = write(toml(entry("prize", jokers={"Ann": 2}), *halves))
    assert as_json("odds", path)["holdings"] == {"Ann": held(1)}


def test_the_pot_has_the_group_s_money_and_no_purse_does(molehill, as_json, as_words, write):
    log = [
        entry("money", amount=1000),
        entry("money", amount=-300, who=["Ann", "Bo"]),
        entry("money", amount=50, who="Ann", off=True),
        entry("money", 2, amount=25, helpers="Cy"),
    ]
    path = write(toml(*log))
    assert [as_json("odds", path, "--episode", episode)["pot"] for episode in (1, 2)] == [700, 725]
    rows = [row.split() for row in molehill("odds", path, "--money")[1].splitlines()[2:6]]
    purses = {name: amounts for _, name, _, *amounts in rows}
    assert purses == {"Ann": ["−150"], "Bo": ["−150"], "Cy": [], "Di": []}
    assert "pot €725" in as_words("odds", path) and "pot" not in as_words("odds", path, "--episode", 0)


def test_a_joker_played_in_both_halves_of_a_cliffhanger_is_spent_once_for_check_too(molehill, write):
    log = [
        entry("prize", jokers={"Ann": 2}),
        entry("test", unseen=["Ann", "Bo"], jokers={"Ann": 1}),
        entry("test", 2, out="Bo", settles=True, jokers={"Ann": 1}),
        entry("prize", 2, jokers={"Ann": -1}),
    ]
    assert "more jokers" not in molehill("check", write(toml(*log)))[1]
    assert "Ann gives up more jokers" in molehill("check", write(toml(*log, log[-1])))[1]
