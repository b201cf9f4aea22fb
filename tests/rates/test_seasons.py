import json

import pytest
from places import SEASONS

from molehill import load
from molehill.analysis.scoring.review import review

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


@pytest.fixture
def read(molehill):
    return lambda *words: json.loads(molehill("rates", *words, "--json")[1])


def tallies(result):
    return {each["name"]: (each["hits"], each["trials"]) for each in result["players"] if each["trials"]}


def test_attempts_are_summed_and_answers_set_against_guessing(season, read):
    attempts = read(season(OPENING + REVEAL))
    answers = attempts["answers"]
    assert tallies(attempts) == {"Ann": (1, 3), "Bo": (3, 4)}
    assert tallies(answers) == {"Bo": (1, 1), "Cy": (0, 1), "Dirk": (1, 1)}
    # Cy's answer was given while Eva still played; Dirk's after she left.
    guessing = {player["name"]: player["guessing"] for player in answers["players"]}
    assert guessing == pytest.approx({"Bo": 2 / 4, "Cy": 1 / 4, "Dirk": 1 / 3})


def test_an_answer_that_fits_nobody_or_waits_for_a_set_is_no_trial(season, read):
    more = """
    { episode = 2, kind = "answer", by = "Bo", who = [] },
    { episode = 2, kind = "answer", by = "Bo", who = "has a dog" },
    { episode = 2, kind = "answer", by = "Cy", who = "not man" },
    """
    path = season(OPENING + more + REVEAL)
    path.write_text(path.read_text() + '\n[sets]\n"has a dog" = []\nman = ["Bo", "Dirk"]')
    assert tallies(read(path)["answers"]) == {"Bo": (1, 1), "Cy": (1, 2), "Dirk": (1, 1)}


def test_a_sync_tools_copy_is_no_second_season(season, read):
    assert read(season(OPENING), season(OPENING, "autumn (conflicted copy 2026-01-05)"))["fitted"] == 5


def test_an_episode_hides_later_attempts_and_the_reveal(season, read, molehill):
    attempts = read(season(OPENING + REVEAL), "--episode", 1)
    assert "answers" not in attempts
    assert tallies(attempts) == {"Ann": (1, 3), "Bo": (3, 3)}
    assert "nothing to count so far" in molehill("rates", season(OPENING + REVEAL), "--episode", 0)[2]


def test_a_record_past_the_limit_is_refused(season, molehill):
    path = season('{ episode = 1, kind = "attempts", passed = { Bo = 700 } },' * 3)
    assert '"Bo": trials is "2100". The limit is 2,000' in molehill("rates", path)[2]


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
def test_answers_are_judged_against_the_mole_of_their_time(season, read, former, expected):
    later = f"""
    {{ episode = 2, kind = "new-mole"{former} }},
    {{ episode = 3, kind = "answer", by = "Bo", who = "Ann" }},
    {{ episode = 3, kind = "answer", by = "Cy", who = "Dirk", given_in = 1 }},
    """
    assert tallies(read(season(OPENING + later + REVEAL))["answers"]) == expected


def test_the_command_shows_both_for_several_seasons(season, molehill):
    paths = season(OPENING + REVEAL), season(OPENING, "spring")
    _, text, _ = molehill("rates", *paths)
    assert "Attempts passed: 10 players, 8 hits in 14 attempts" in text
    assert "67% of the answers were right, where guessing would give 36%" in text
    assert "Ann (spring)" in text
    result = json.loads(molehill("rates", *paths, "--json")[1])
    assert (len(result["players"]), len(result["answers"]["players"])) == (10, 3)
    assert len(json.loads(molehill("rates", *paths, "--json", "--only", "season=spring")[1])["players"]) == 5


def test_the_review_and_the_rates_agree_on_what_guessing_gives(read):
    path = SEASONS / "lighthouse.toml"
    lucky = {each["name"]: each["guessing"] * each["trials"] for each in read(path)["answers"]["players"]}
    [found] = review([load(path)]).seasons
    assert {trail.name: trail.by_chance for trail in found.trails} == pytest.approx(lucky)
    # Amira's red screen opened episode 5, so she was no suspect in its test: 3 of 8, and then 2 of 5.
    assert lucky["Hanna"] == pytest.approx(3 / 8 + 2 / 5)
