import json
import math
from pathlib import Path

import pytest
from faces import TrainingSeason, Weights, fit
from made_up import entry, toml, toml_of
from places import ROOT, SHARED_DATA, needs_real_data

from molehill import cautious_odds, load, replay

REAL = sorted((SHARED_DATA / "widm" / "spoken").glob("*.toml"))


@pytest.fixture
def files(tmp_path, monkeypatch, simulate):
    monkeypatch.chdir(tmp_path)
    names = ["a.toml", "b.toml", "c.toml"]
    for seed, name in enumerate(names):
        Path(name).write_text(toml_of(simulate(seed)), encoding="utf-8")
    return names


def test_json_goes_to_standard_output_and_progress_to_standard_error(molehill, files):
    status, output, progress = molehill("backtest", *files, "--json")
    result = json.loads(output)
    assert status == 0
    assert list(result["seasons"]) == files
    assert result["bits"] == pytest.approx(sum(result["seasons"].values()) / 3)
    assert result["bits"] < result["even_bits"]
    assert result["standard_error"] > 0
    assert [text[:5] for text in progress.splitlines()] == ["[1/3]", "[2/3]", "[3/3]"]


def test_the_report_gives_the_score_with_its_standard_error(molehill, files):
    result = json.loads(molehill("backtest", *files, "--json")[1])
    output = molehill("backtest", *files, "--ascii")[1]
    assert (
        f"{result['cautious_bits']:.2f} bits (standard error {result['cautious_standard_error']:.2f})"
        in output
    )
    at_face_value = molehill("backtest", *files, "--face-value")[1]
    assert f"{result['bits']:.2f} bits (standard error {result['standard_error']:.2f})" in at_face_value
    assert all(name in output for name in files)
    assert output.isascii()


def test_the_cautious_keys_score_the_chance_and_the_others_face_value(molehill, files):
    result = json.loads(molehill("backtest", *files, "--json")[1])
    timeline = replay(load(Path("a.toml")), Weights(**result["weights"]["a.toml"]))
    [mole] = timeline.season.reveal.named()
    for key, played in (("seasons", timeline), ("cautious_seasons", cautious_odds(timeline))):
        bits = [-math.log2(odds[mole]) for odds in played.by_episode[1:]]
        assert result[key]["a.toml"] == pytest.approx(sum(bits) / len(bits))
    assert result["cautious_bits"] != pytest.approx(result["bits"])


def test_kinds_of_fact_can_be_set_aside(molehill, files):
    weights = json.loads(molehill("backtest", *files, "--without", "answer", "--json")[1])["weights"][
        "a.toml"
    ]
    assert weights["answer_failed"] == 0 < weights["money_lost"]


def test_wildcards_are_expanded_where_the_shell_does_not(molehill, files):
    result = json.loads(molehill("backtest", "*.toml", "--fit-only", "c*.toml", "--json")[1])
    assert (list(result["seasons"]), result["pooled"]) == (files, files[:2])


@pytest.mark.parametrize("listed", [3, 1])
def test_fit_only_seasons_are_learned_from_but_not_pooled(molehill, files, listed):
    everything = json.loads(molehill("backtest", *files, "--json")[1])
    words = "backtest", *files[:listed], "--fit-only", "b.toml", "./c.toml"
    result = json.loads(molehill(*words, "--json")[1])
    assert result["bits"] == pytest.approx(everything["seasons"]["a.toml"])
    assert (result["pooled"], result["standard_error"]) == (["a.toml"], None)
    assert molehill(*words)[1].count("not pooled") == 2


def test_the_module_holds_the_fit_on_every_season(molehill, files):
    names = {}
    exec(molehill("backtest", *files, "--module")[1], names)
    assert names["FITTED"] == fit([TrainingSeason(load(Path(name))) for name in files])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["a.toml"], "two finished seasons or more"),
        (["a.toml", "b.toml", "./a.toml"], "./a.toml is given twice"),
        (["a.toml", "b.toml", "open.toml"], "open.toml: no mole has been revealed"),
        (["a.toml", "b.toml", "--episode", "2"], "a.toml: no mole has been revealed"),
        (["a.toml", "gone.toml"], "gone.toml: no episode ends with the mole in the game"),
        (["a.toml", "keys.toml"], "keys.toml: only a season of the show"),
        (["a.toml", "missing.toml"], "missing.toml"),
        (["a.toml", "b.toml", "--fit-only", "a.toml", "b.toml"], "none is left to score"),
        (["a.toml", "b.toml", "--module", "--json"], "Keep one of"),
    ],
)
def test_what_cannot_be_backtested_gets_a_clear_message(molehill, files, words, message):
    Path("keys.toml").write_text(toml(about="question"))
    Path("open.toml").write_text(toml(entry("test", out="Ann")))
    Path("gone.toml").write_text(toml(entry("reveal", who="Ann"), entry("exit", who="Ann")))
    status, output, error = molehill("backtest", *words)
    assert (status, output) == (1, "")
    assert message in error


def test_a_sync_tools_copy_is_neither_scored_nor_learned_from(molehill, files):
    Path("a (conflicted copy).toml").write_bytes(Path("a.toml").read_bytes())
    _, output, error = molehill("backtest", *files, "a (conflicted copy).toml", "--json")
    assert output == molehill("backtest", *files, "--json")[1]
    assert "left out, as it is a copy of a.toml" in error


def test_a_copy_of_a_season_is_warned_of(molehill, files):
    Path("copy.toml").write_bytes(Path("a.toml").read_bytes())
    status, _, error = molehill("backtest", "a.toml", "copy.toml")
    assert status == 0
    assert "copy.toml: warning: it has the same log as a.toml" in error


@needs_real_data
def test_the_shipped_numbers_are_what_the_command_makes(molehill):
    [shipped] = (ROOT / "src").rglob("fitted.py")
    assert molehill("backtest", *REAL, "--module")[1] == shipped.read_text(encoding="utf-8")


@needs_real_data
def test_the_chance_on_left_out_real_seasons(molehill):
    result = json.loads(molehill("backtest", *REAL, "--json")[1])
    assert len(result["pooled"]) == 18
    assert result["even_bits"] == pytest.approx(2.47, abs=0.005)
    assert result["cautious_bits"] <= 2.10
    assert max(result["cautious_seasons"].values()) <= 2.9
    assert result["cautious_highest_innocent"] <= 0.8


@needs_real_data
def test_suspicions_alone_beat_the_rules_on_left_out_real_seasons(molehill):
    result = json.loads(molehill("backtest", *REAL, "--without", "answer", "money", "--json")[1])
    assert result["cautious_bits"] <= 2.38


@needs_real_data
def test_cutting_a_real_season_off_changes_no_earlier_odds():
    for season in map(load, REAL[::3]):
        whole = replay(season).by_episode
        for episode in range(1, season.last_episode):
            assert replay(season.until(episode)).by_episode == whole[: episode + 1]
