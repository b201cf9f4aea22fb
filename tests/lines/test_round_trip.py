"""Facts that are written as lines read back as the same facts, and only once."""

import io
import json
from random import Random

import pytest
from faces import Roster, poll_in
from made_up import AWKWARD, TWELVE, alike, any_season, entry, toml, toml_of

from molehill import load

WORDY = [
    "Won",
    "Joker",
    "An",
    "Isa",
    "Kim",
    "Kim-Lian",
    "Jan van Dam",
    "Out",
    "Player 12",
    "O'Neil",
    "Eva B.",
]
CASTS = {"plain": TWELVE, "wordy": WORDY, "awkward": [name for name in AWKWARD if name.isprintable()]}


def with_facts(random, cast):
    """A random season's facts, with prizes, tasks and a set among them."""
    data, log = any_season(random, 50, cast, reveal=False), []
    for raw in data["log"]:
        if raw["kind"] in ("clue", "split", "observation", "poll", "belief", "note", "stake"):
            one, other = random.sample(cast, 2)
            choices = [
                entry("prize", jokers={one: random.randint(-2, 3)}, exempt=[other]),
                entry("prize", not_exempt=[one]),
                entry("answer", by=one, who=[random.choice(["man", "not man", f"not {other}"])]),
                entry(
                    "money",
                    amount=random.randint(-9999, 9999),
                    helpers=[one],
                    task=random.choice(["", "A: b"]),
                ),
            ]
            if raw["episode"] > 1 or any(each["kind"] in ("test", "exit", "new-mole") for each in log):
                continue
            raw = random.choice(choices) | {"episode": raw["episode"]}
        log.append(raw)
    return {"candidates": cast, "sets": {"man": cast[:3]}, "currency": "$", "log": log}


def facts_of(season):
    left_out = ("note", "tag", "settles", "expansion")
    return [
        {
            key: sorted(value)
            if isinstance(value, tuple)
            else round(value, 9)
            if isinstance(value, float)
            else value
            for key, value in each
            if key not in left_out
        }
        for _, each in season.entries
    ]


@pytest.mark.parametrize("code", ["en", "nl"])
@pytest.mark.parametrize("cast", CASTS)
@pytest.mark.parametrize("seed", range(5))
def test_exported_facts_read_back_and_pasting_twice_adds_nothing(
    molehill, as_json, tmp_path, seed, cast, code
):
    source, copy = tmp_path / "source.toml", tmp_path / "copy.toml"
    source.write_text(toml_of(with_facts(Random(seed), CASTS[cast])), "utf-8")
    copy.write_text(toml(candidates=CASTS[cast]), "utf-8")
    lines = molehill("export", source, "--format", "lines", "--lang", code)[1]
    assert molehill("log", copy, "--", lines)[::2] == (0, "")
    theirs, ours = load(source), load(copy)
    assert facts_of(ours) == facts_of(theirs)
    assert (ours.sets, ours.currency) == (theirs.sets, "$")
    copied, original = as_json("odds", copy), as_json("odds", source)
    assert copied["holdings"] == original["holdings"]
    assert copied["by_episode"] == alike(original["by_episode"])
    before = copy.read_bytes()
    again = json.loads(molehill("log", copy, "--json", "--", lines)[1])
    assert (again["added"], len(again["skipped"]), copy.read_bytes()) == ([], len(ours.log), before)


def test_an_export_has_no_hunches_no_later_episode_and_no_reveal(molehill, write):
    log = [
        entry("clue", who="Bo", ratio=2),
        entry("money", amount=5, who="Bo", note="Odd", tag="x"),
        entry("test", out="Cy"),
    ]
    path = write(toml(*log, entry("test", 2, out="Di"), entry("reveal", 2, who="Bo")))
    assert (
        molehill("export", path, "--format", "lines", "--episode", 1)[1] == "Episode 1\nBo won €5\nCy out\n"
    )
    assert molehill("export", path, "--format", "lines")[1].endswith("\nEpisode 2\nDi out\n")


def test_two_people_share_the_logging(molehill, write):
    path = write(toml())
    molehill("log", path, "ann suspects bo", "bo won 5 with rest", "cy out")
    molehill(
        "log",
        path,
        "--episode",
        1,
        "ann verdenkt bo",
        "ann verdenkt bo",
        "bo won 5 with rest",
        "di 2 jokers",
        "cy eruit",
    )
    assert [each.kind for each in load(path).log] == ["suspicion", "money", "suspicion", "prize", "test"]


def test_all_lines_are_saved_or_none(molehill, write):
    path = write(toml())
    before = path.read_bytes()
    status, _, error = molehill("log", path, "bo lost 5", "cy out", "cy quits")
    assert (status, "cy quits: " in error, path.read_bytes()) == (1, True, before)
    status, said, _ = molehill("log", path, "--dry-run", "bo lost 5", "bo lost his coat")
    assert (status, path.read_bytes()) == (0, before)
    assert "Money: Bo lost €5" in said and "“his” is in the way" in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_lines_come_from_standard_input_and_start_where_the_app_would_open(
    molehill, write, monkeypatch, encoding
):
    path = write(toml(entry("test", out="Di")))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("• bo verloor €5\r\n\r\n".encode(encoding))))
    assert json.loads(molehill("log", path, "--json")[1]) == {
        "added": [entry("money", 2, amount=-5, who="Bo")],
        "skipped": [],
    }


def test_a_forgotten_heading_shows(molehill, write):
    said = molehill("log", write(toml()), "--dry-run", "di out", "cy out", "afl 2", "di suspects bo")[1]
    assert "had its test already" in said.splitlines()[1] and "Di has left already" in said


def test_only_the_repeated_part_of_a_line_is_called_logged_already(molehill, write):
    path = write(toml())
    molehill("log", path, "ann suspects bo", "bo lost 5")
    said = molehill("log", path, "ann suspects bo, cy lost 500", "bo lost 5")[1]
    assert said.splitlines()[:2] == [
        "Money: Cy lost €500; Logged already: Ann suspects Bo",
        "Logged already: bo lost 5",
    ]


def test_too_many_lines_are_refused(molehill, write):
    assert "2,000 lines" in molehill("log", write(toml()), "x\n" * 2001)[2]


def test_only_the_first_amount_sets_the_currency(molehill, write):
    path = write(toml())
    molehill("log", path, "all won $20,000", "bo lost €5")
    assert (load(path).currency, [each.amount for each in load(path).log]) == ("$", [20000, -5])


def test_a_balance_holds_from_its_place_on(molehill, as_json, write):
    path = write(toml())
    molehill("log", path, "Sam: 50 bo", "di out", "episode 2", "balance sam 400", "Sam: all on bo", "cy out")
    assert as_json("points", path)["by_episode"]["Sam"] == [100, 150, 800]


ROSTER = Roster(["Ann", "Bo", "Cy", "Eva de Wit"])


@pytest.mark.parametrize(
    ("pasted", "left_out"),
    [
        ("Naam\tStemmen\r\nAnn\t12\r\nBo\t30\r\nTotaal\t42\r\n", ["Totaal 42"]),
        ("12\tAnn\n30\tBo", []),
        ("1\tAnn\t12\n2\tBo\t30\nCy\t\n", []),
        ("Ann\tBo\tTotal\n12\t30\t42", ["Total 42"]),
        ('"Ann","12"\n"Bo","30"', []),
        ("Ann;12,00\nBo;30,00\nBoo;7", ["Boo 7"]),
        ("Ann (37)\t12\nBo[1] (28)\t30", []),
        ("Poll\n1. Ann Smit - 12 votes\n2. Bo - 30 votes\nShare this", []),
        ("Wie is de Mol?\nAnn\n12 stemmen\nBo\n30 stemmen", []),
        ("12\nAnn\n30\nBo", []),
        ("OPTION: Ann (12 votes)\nOPTION: Bo (30 votes)", []),
        ("Ann 12\nBo 30x\nEva viel af in aflevering 2", ["Eva viel af in aflevering 2"]),
    ],
)
def test_pasted_columns_give_their_names_and_say_what_they_leave_out(pasted, left_out):
    assert poll_in(pasted, ROSTER) == ("Ann 12, Bo 30", left_out)


def test_of_votes_and_shares_the_shares_are_taken():
    assert poll_in("Ann\n29% (12 stemmen)\nBo\n71% (30 stemmen)", ROSTER)[0] == "Ann 29%, Bo 71%"


@pytest.mark.parametrize(
    ("typed", "read_as"),
    [("all won $20,000", "€20,000"), ("bo lost €5, cy won £7", "€5 and €7"), ("all won €20", "")],
)
def test_an_amount_in_another_currency_is_said_to_be_read_in_the_seasons(molehill, write, typed, read_as):
    path = write(toml())
    molehill("log", path, "bo lost 500")
    said = molehill("log", path, typed)[1].splitlines()[0]
    assert said.partition("A season has one currency, so this is read as ")[2].rstrip(".") == read_as
    assert load(path).currency == "€"
