import json

import pytest
from places import SEASONS

from molehill import load
from molehill.analysis.scoring.review import review
from molehill.errors import MolehillError
from molehill.rates.reading.files import read_records

OPENING = """
{ episode = 1, kind = "attempts", failed = { Ann = 2 }, passed = { Ann = 1, Bo = 3 } },
{ episode = 1, kind = "attempts", failed = { Bo = 9 }, off = true },
{ episode = 1, kind = "answer", by = "Bo", who = ["Ann", "Bo", "Cy"] },
{ episode = 1, kind = "answer", by = "Ann", who = "Cy" },
{ episode = 1, kind = "test", out = "Eva" },
{ episode = 2, kind = "attempts", failed = { Bo = 1 } },
{ episode = 2, kind = "answer", by = "Cy", who = "Dirk", given_in = 1 },
{ episode = 2, kind = "answer", by = "Dirk", who = "Ann" },
{ episode = 2, kind = "answer", by = "Dirk", who = "Bo", off = true },
"""
REVEAL = '{ episode = 3, kind = "reveal", who = "Ann" },'


@pytest.fixture
def season(tmp_path):
    def write(log, name="autumn"):
        path = tmp_path / f"{name}.toml"
        path.write_text(f'candidates = ["Ann", "Bo", "Cy", "Dirk", "Eva"]\nlog = [{log}]')
        return path

    return write


def tallies(records):
    return {
        name: (hits, trials)
        for name, hits, trials in zip(records.names, records.hits, records.trials, strict=True)
        if trials
    }


def test_attempts_are_summed_and_answers_set_against_guessing(season):
    attempts, answers = read_records([season(OPENING + REVEAL)])
    assert tallies(attempts) == {"Ann": (1, 3), "Bo": (3, 4)}
    assert tallies(answers) == {"Bo": (1, 1), "Cy": (0, 1), "Dirk": (1, 1)}
    # Cy's answer was given while Eva still played; Dirk's after she left.
    assert answers.guesses.tolist() == pytest.approx([2 / 4, 1 / 4, 1 / 3])


def test_an_answer_that_fits_nobody_or_waits_for_a_set_is_no_trial(season):
    more = """
    { episode = 2, kind = "answer", by = "Bo", who = [] },
    { episode = 2, kind = "answer", by = "Bo", who = "has a dog" },
    { episode = 2, kind = "answer", by = "Cy", who = "not man" },
    """
    path = season(OPENING + more + REVEAL)
    path.write_text(path.read_text() + '\n[sets]\n"has a dog" = []\nman = ["Bo", "Dirk"]')
    assert tallies(read_records([path])[1]) == {"Bo": (1, 1), "Cy": (1, 2), "Dirk": (1, 1)}


def test_a_sync_tools_copy_is_no_second_season(season):
    [attempts] = read_records([season(OPENING), season(OPENING, "autumn (conflicted copy 2026-01-05)")])
    assert len(attempts) == 5


def test_an_episode_hides_later_attempts_and_the_reveal(season):
    [attempts] = read_records([season(OPENING + REVEAL)], episode=1)
    assert tallies(attempts) == {"Ann": (1, 3), "Bo": (3, 3)}
    with pytest.raises(MolehillError, match="nothing to count so far"):
        read_records([season(OPENING + REVEAL)], episode=0)


def test_an_episode_hides_a_later_slip_and_a_later_newcomer(season, molehill):
    later = '{ episode = 3, kind = "join", who = "Fay" }, { episode = 4, kind = "test", out = "Eva" },'
    path = season(OPENING + later)
    status, text, error = molehill("rates", path, "--episode", 2)
    assert (status, error) == (0, "") and "Fay" not in text
    assert "Fay" not in molehill("rates", path, "--episode", 2, "--compare", "Fa", "Bo")[2]


@pytest.mark.parametrize(
    ("former", "expected"),
    [(', who = "Dirk"', {"Ann": (0, 1), "Bo": (1, 2), "Cy": (2, 2)}), ("", {"Bo": (1, 1)})],
)
def test_answers_are_judged_against_the_mole_of_their_time(season, former, expected):
    later = f"""
    {{ episode = 2, kind = "new-mole"{former} }},
    {{ episode = 3, kind = "answer", by = "Bo", who = "Ann" }},
    {{ episode = 3, kind = "answer", by = "Cy", who = "Dirk", given_in = 1 }},
    """
    assert tallies(read_records([season(OPENING + later + REVEAL)])[1]) == expected


def test_the_command_shows_both_for_several_seasons(season, molehill):
    paths = season(OPENING + REVEAL), season(OPENING, "spring")
    _, text, _ = molehill("rates", *paths)
    assert "Attempts passed: 10 players, 8 hits in 14 attempts" in text
    assert "67% of the answers were right, where guessing would give 36%" in text
    assert "Ann (spring)" in text
    result = json.loads(molehill("rates", *paths, "--json")[1])
    assert (len(result["players"]), len(result["answers"]["players"])) == (10, 3)
    assert len(json.loads(molehill("rates", *paths, "--json", "--only", "season=spring")[1])["players"]) == 5


def test_the_review_and_the_rates_agree_on_what_guessing_gives():
    path = SEASONS / "lighthouse.toml"
    answers = read_records([path])[1]
    lucky = dict(zip(answers.names, answers.guesses * answers.trials, strict=True))
    [found] = review([load(path)]).seasons
    assert {trail.name: trail.by_chance for trail in found.trails} == pytest.approx(lucky)
    # Amira's red screen opened episode 5, so she was no suspect in its test: 3 of 8, and then 2 of 5.
    assert lucky["Hanna"] == pytest.approx(3 / 8 + 2 / 5)
