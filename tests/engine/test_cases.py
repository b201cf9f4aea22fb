import json

import pytest
from places import ROOT, SEASONS

from molehill import load, replay

EXPECTED = json.loads((ROOT / "tests" / "engine" / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_the_examples_give_the_worked_answers(as_json, name):
    path, expected = SEASONS / f"{name}.toml", EXPECTED[name]
    for odds, wanted in zip(replay(load(path)).by_episode, expected["by_episode"], strict=True):
        assert odds == pytest.approx(dict.fromkeys(odds, 0) | wanted, abs=1e-8)
    if "review" in expected:
        scored = as_json("review", path)
        assert {key: scored[key] for key in expected["review"]} == pytest.approx(expected["review"], abs=1e-6)
    losses = [book["sure_loss"] for book in as_json("check", path)["books"]]
    assert losses == pytest.approx([expected["sure_loss"]] if "sure_loss" in expected else [], abs=1e-8)
