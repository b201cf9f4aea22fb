"""Real votes, from survivoR by Daniel Oehm and Carly Levitz (MIT)."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from places import SHARED_DATA, needs_real_data

from molehill.rates.ranking import rank
from molehill.rates.reading.files import read_records
from molehill.rates.views.export import as_json

pytestmark = needs_real_data
SURVIVOR = SHARED_DATA / "survivor"
MODELS = {
    "one_us": {},
    "one_bbb": {},
    "one_s39": {},
    "two_bbb": {"by": "group"},
    "two_us": {"by": "group"},
    "reg_trials": {"against": "trials"},
    "reg_age": {"against": "age"},
}


def ends(interval):
    return [interval["median"], interval["lo"], interval["hi"]]


@pytest.mark.parametrize("model", MODELS)
def test_the_reference_values_hold(model):
    reference = json.loads((SURVIVOR / "reference.json").read_text())["models"][model]
    [records] = read_records([SURVIVOR / reference["file"]])
    if model == "one_s39":
        kept = records.matching("season", "39")
        records = replace(
            records,
            names=[records.names[row] for row in kept],
            hits=records.hits[kept],
            trials=records.trials[kept],
            columns={"season": ["39"] * len(kept)},
        )
    result = as_json(rank(records, **MODELS[model]))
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


def test_the_chance_of_being_lowest_is_that_of_missing_most():
    reference = json.loads((SURVIVOR / "reference.json").read_text())["models"]["two_bbb"]
    [records] = read_records([SURVIVOR / reference["file"]])
    misses = rank(replace(records, hits=records.trials - records.hits), by="group")
    found = {group.name: group.chance_highest for group in misses.groups}
    assert found == pytest.approx(reference["prob_lowest_group"], abs=0.01)


def test_the_vote_history_gives_the_published_counts():
    [votes] = read_records([SURVIVOR / "vote_history.json"], seasons="1-39")
    [table] = read_records([SURVIVOR / "hit_rates_us_1_39.csv"])
    assert (len(votes), votes.hits.sum(), votes.trials.sum()) == (702, 2765, 4143)
    counted, published = (
        Counter(zip(each.columns["season"], each.hits, each.trials, strict=True)) for each in (votes, table)
    )
    assert counted == published
    records = np.stack([votes.hits, votes.trials], axis=1).tolist()
    last = {votes.names[row]: records[row] for row in votes.matching("season", "39")}
    expected = {
        "Noura": [8, 9],
        "Tommy": [8, 9],
        "Janet": [5, 10],
        "Kellee": [2, 4],
        "Ronnie": [0, 1],
        "Molly": [0, 1],
    }
    assert {name: last[name] for name in expected} == expected


def test_the_double_exit_of_season_fifty_is_one_council():
    [votes] = read_records([SURVIVOR / "vote_history.json"], seasons="50")
    expected = {"Cirie": 11, "Ozzy": 10, "Christian": 9, "Rick": 8, "Emily": 11, "Joe": 11}
    expected |= {"Stephenie": 8, "Jonathan": 11, "Rizo": 9, "Chrissy": 3, "Tiffany": 9, "Aubry": 9}
    assert expected.items() <= dict(zip(votes.names, votes.trials.tolist(), strict=True)).items()
