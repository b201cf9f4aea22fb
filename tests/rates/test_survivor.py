"""Real votes, from survivoR by Daniel Oehm and Carly Levitz (MIT)."""

import csv
import json
from collections import Counter

import pytest
from numpy.testing import assert_allclose
from places import SHARED_DATA, needs_real_data

pytestmark = needs_real_data
SURVIVOR = SHARED_DATA / "survivor"
MODELS = {
    "one_us": [],
    "one_bbb": [],
    "one_s39": [],
    "two_bbb": ["--by", "group"],
    "two_us": ["--by", "group"],
    "reg_trials": ["--against", "trials"],
    "reg_age": ["--against", "age"],
}


@pytest.fixture
def fit(molehill, tmp_path):
    """The JSON that a file gives, or a table of these rows."""

    def run(source, *options):
        if isinstance(source, list):
            rows, source = source, tmp_path / "table.csv"
            with source.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
        return json.loads(molehill("rates", source, "--json", *options)[1])

    return run


def reference_and_rows(model):
    reference = json.loads((SURVIVOR / "reference.json").read_text())["models"][model]
    return reference, list(csv.DictReader((SURVIVOR / reference["file"]).read_text("utf-8").splitlines()))


def ends(interval):
    return [interval["median"], interval["lo"], interval["hi"]]


@pytest.mark.parametrize("model", MODELS)
def test_the_reference_values_hold(fit, model):
    reference, rows = reference_and_rows(model)
    result = fit([row for row in rows if model != "one_s39" or row["season"] == "39"], *MODELS[model])
    players = {(player["name"], int(player["columns"]["season"])): player for player in result["players"]}
    assert len(players) == reference["rows"]
    for expected in reference["players"]:
        assert_allclose(ends(players[expected["name"], expected["season"]]), ends(expected), atol=5e-4)
    for name, expected in reference.get("groups", {}).items():
        assert_allclose(ends(result["groups"][name]), ends(expected), atol=5e-4)
    for theirs, ours in {"mu": "mu", "a": "intercept", "b": "slope"}.items():
        if theirs in reference:
            assert_allclose(ends(result[ours]), ends(reference[theirs]), atol=5e-4)
    for key in {"kappa", "tau"} & set(reference):
        assert_allclose(ends(result[key]), ends(reference[key]), rtol=0.02)


def test_the_chance_of_being_lowest_is_that_of_missing_most(fit):
    reference, rows = reference_and_rows("two_bbb")
    misses = fit([row | {"hits": int(row["trials"]) - int(row["hits"])} for row in rows], "--by", "group")
    found = {name: group["chance_highest"] for name, group in misses["groups"].items()}
    assert found == pytest.approx(reference["prob_lowest_group"], abs=0.01)


def test_the_vote_history_gives_the_published_counts(fit):
    votes = fit(SURVIVOR / "vote_history.json", "--seasons", "1-39")["players"]
    table = fit(SURVIVOR / "hit_rates_us_1_39.csv")["players"]
    assert [len(votes), *(sum(each[key] for each in votes) for key in ("hits", "trials"))] == [
        702,
        2765,
        4143,
    ]
    counted, published = (
        Counter((each["columns"]["season"], each["hits"], each["trials"]) for each in players)
        for players in (votes, table)
    )
    assert counted == published
    last = {
        each["name"]: [each["hits"], each["trials"]] for each in votes if each["columns"]["season"] == "39"
    }
    expected = {
        "Noura": [8, 9],
        "Tommy": [8, 9],
        "Janet": [5, 10],
        "Kellee": [2, 4],
        "Ronnie": [0, 1],
        "Molly": [0, 1],
    }
    assert {name: last[name] for name in expected} == expected


def test_the_double_exit_of_season_fifty_is_one_council(fit):
    votes = fit(SURVIVOR / "vote_history.json", "--seasons", "50")["players"]
    expected = {"Cirie": 11, "Ozzy": 10, "Christian": 9, "Rick": 8, "Emily": 11, "Joe": 11}
    expected |= {"Stephenie": 8, "Jonathan": 11, "Rizo": 9, "Chrissy": 3, "Tiffany": 9, "Aubry": 9}
    assert expected.items() <= {each["name"]: each["trials"] for each in votes}.items()
