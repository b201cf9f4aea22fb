import json
import re
from pathlib import Path
from random import Random

import pytest
from driving import CLEAR, ENTER, watching
from made_up import AWKWARD, FOUR, TWELVE, any_season, clue, entry, toml, toml_of
from rich.cells import cell_len

from molehill import cautious_odds, load, replay


@pytest.fixture
def compared(molehill):
    def run(*words):
        status, output, errors = molehill("compare", *words, "--json")
        assert (status, errors) == (0, "")
        return json.loads(output)

    return run


def poll(source, episode=1, **shares):
    return entry("poll", episode, source=source, shares=shares)


def headline(path):
    return cautious_odds(replay(load(path)))


def test_you_the_latest_poll_and_a_friend(compared, molehill, write):
    mine = write(toml(clue("Ann", 3), poll("forum", Ann="70%"), poll("Forum", 2, Bo="70%")))
    sam = write(
        toml(clue("CY", 5), entry("stake", 2, points={"Di": 1}), candidates=["ann", "Bó", "CY", "Di"]),
        "sam.toml",
    )
    result = compared(mine, sam)
    assert list(result["sources"]) == ["me", "forum", "sam"]
    assert result["sources"]["me"] == pytest.approx(headline(mine).odds)
    assert result["sources"]["forum"] == pytest.approx({"Ann": 0.1, "Bo": 0.7, "Cy": 0.1, "Di": 0.1})
    assert result["sources"]["sam"]["Cy"] == pytest.approx(headline(sam).odds["CY"])
    assert result["as_of"] == {"forum": 2, "sam": 1}
    assert compared(mine, sam, "--face-value")["sources"]["sam"]["Cy"] == pytest.approx(5 / 8)
    output = molehill("compare", mine, sam)[1]
    assert "You disagree most about Bo: forum says 70%" in output
    assert re.search(r"forum +up to date .*\nsam +1 episode old", output)


def test_an_old_view_drops_whoever_has_left(compared, molehill, write):
    mine = write(toml(poll("forum", Ann="40%", Bo="40%"), poll("gut", Bo="100%"), entry("test", 2, out="Bo")))
    result = compared(mine, write(toml(), "sam.toml"))
    assert result["sources"]["forum"] == pytest.approx({"Ann": 2 / 3, "Bo": 0, "Cy": 1 / 6, "Di": 1 / 6})
    assert result["sources"]["sam"] == pytest.approx({"Ann": 1 / 3, "Bo": 0, "Cy": 1 / 3, "Di": 1 / 3})
    assert result["problems"] == {"gut": "outdated"}
    assert "all of its picks are out" in molehill("compare", mine)[1]


@pytest.mark.parametrize("episode", [1, 2])
@pytest.mark.parametrize(
    "twist",
    [
        [entry("test", out="Ann")],
        [entry("test", unseen=["Ann", "Bo"])],
        [entry("exit", who="Ann")],
        [entry("join", who="Zed"), clue("Zed", 9)],
        [entry("new-mole")],
        [entry("reveal", who="Ann"), clue("Ann", 99)],
    ],
    ids=lambda twist: twist[0]["kind"],
)
def test_nothing_shows_that_my_own_log_has_not_reached(molehill, write, twist, episode):
    mine = write(toml(clue("Bo", 2), friends=["sam.toml"]))

    def everything():
        return [
            molehill(command, mine, *more) for command in ("compare", "points") for more in ([], ["--json"])
        ]

    write(toml(clue("Cy", 3)), "sam.toml")
    before = everything()
    later = [each | {"episode": episode} for each in [*twist, entry("stake", points={"Bo": 9})]]
    write(toml(clue("Cy", 3), *later, title="Ann did it"), "sam.toml")
    assert everything() == before


def test_a_later_problem_in_a_friends_file_does_not_show(compared, write):
    mine, sam = write(toml(clue("Bo", 2))), write(toml(clue("Cy", 3)), "sam.toml")
    before = compared(mine, sam)
    write(toml(clue("Cy", 3), entry("test", 2, out="Ann"), entry("test", 3, out="Ann")), "sam.toml")
    assert compared(mine, sam) == before


def test_a_test_that_we_both_logged_counts_with_what_follows_it(compared, write):
    mine = write(toml(entry("test", out="Di")))
    sam = write(toml(entry("test", out="Di"), clue("Cy", 4)), "sam.toml")
    assert compared(mine, sam)["sources"]["sam"] == pytest.approx(headline(sam).odds)


def test_files_that_cannot_be_used_are_lines_in_the_table(compared, molehill, write, tmp_path):
    write(toml(entry("test", out="Ann"), entry("test", out="Ann")), "broken.toml")
    write(b"\xff\x00", "binary.toml")
    write(toml(candidates=["Ann", "Xan", "Yves", "Zed"]), "other.toml")
    (tmp_path / "folder").mkdir()
    friends = ["gone.toml", "broken.toml", "binary.toml", "other.toml", "folder", "season.toml"]
    mine = write(toml(clue("Bo", 2), friends=friends))
    assert list(compared(mine)["problems"].values()) == [
        "missing", "broken", "broken", "other cast", "missing", "own file",
    ]  # fmt: skip
    status, output, _ = molehill("compare", mine)
    assert status == 0
    assert re.search("gone +the file is missing", output)
    assert not {"Ann", "Zed"} & set(output.split())


def test_a_name_that_matches_nobody_keeps_its_share(compared, as_json, molehill, write):
    mine = write(toml(clue("Bo", 2)))
    sam = write(
        toml(clue("Bo", 1), candidates=["Ann", "Bo", "Cy", "Dirk"], priors={"Dirk": "70%"}), "sam.toml"
    )
    assert compared(mine, sam)["sources"]["sam"] == pytest.approx({"Ann": 0.1, "Bo": 0.1, "Cy": 0.1})
    assert "sam has no view of Di." in molehill("compare", mine, sam)[1]
    finished = write(toml(clue("Bo", 2), entry("reveal", who="Di"), friends=["sam.toml"]))
    assert 2 ** -as_json("review", finished)["rivals"]["sam"]["bits"] == pytest.approx(0.7)


def test_clashing_names_stay_apart_and_a_file_counts_once(compared, write, tmp_path):
    for folder in ("ada", "ben"):
        (tmp_path / folder).mkdir()
    paths = [write(toml(), name) for name in ("me.toml", "sam.toml", "ada/mol.toml", "ben/mol.toml")]
    mine = write(toml(poll("Me", Ann="90%"), poll("Sam", Bo="90%"), friends=["ada\\..\\sam.toml"]))
    sources = compared(mine, *paths)["sources"]
    assert list(sources) == ["me", "Me (3)", "Sam (2)", "sam", "me (2)", "ada/mol", "ben/mol"]
    assert sources["me"]["Ann"] == pytest.approx(0.25)


def test_a_friends_file_is_only_read(compared, write, tmp_path, private_home):
    sam = write(toml(clue("Cy", 3), friends=["season.toml"]), "sam.toml")
    mine = write(toml(friends=["sam.toml"]))
    before = sam.read_bytes(), sam.stat().st_mtime_ns, sorted(tmp_path.iterdir())
    assert list(compared(mine)["sources"]) == ["me", "sam"]
    assert (sam.read_bytes(), sam.stat().st_mtime_ns, sorted(tmp_path.iterdir())) == before
    assert not list(private_home.iterdir())


async def test_a_typed_path_becomes_one_from_the_seasons_folder(write, tmp_path):
    (tmp_path / "mine").mkdir()
    mine = write(toml(friends=["kim.toml"]), "mine/season.toml")
    sam, kim = write(toml(), "sam b.toml"), write(toml(), "mine/kim.toml")
    write(toml(), "mine/lee.toml")
    refusals = {
        "": "Which file",
        kim: "already",
        mine: "your own",
        Path("nowhere.toml"): "no such file",
        write("?", "broken.toml"): "cannot be read",
        write(toml(candidates=TWELVE), "other.toml"): "other names",
    }
    async with watching(mine) as viewer:
        await viewer.press("xfa")
        for typed, reason in refusals.items():
            await viewer.press(CLEAR)
            await viewer.paste(str(typed))
            await viewer.press(ENTER)
            assert reason in viewer.said
        await viewer.press(CLEAR)
        await viewer.paste(f'"{sam}"')
        await viewer.press(ENTER)
        await viewer.press("a")
        await viewer.press("lee.toml", ENTER)
    assert load(mine).friends == ("kim.toml", "../sam b.toml", "lee.toml")


@pytest.mark.parametrize("cast", [FOUR, TWELVE, [*AWKWARD, "Anne-Marie van den Heuvel tot Westerflier"]])
@pytest.mark.parametrize("width", [56, 76, 140])
def test_the_page_fits_with_many_friends(molehill, write, monkeypatch, cast, width):
    def anyones(seed, name):
        return write(toml_of(any_season(Random(seed), 8, cast, episodes=1, twists=False, reveal=False)), name)

    mine = anyones(0, "mine.toml")
    friends = [anyones(seed, f"a friend with a long name {seed}.toml") for seed in range(1, 10)]
    monkeypatch.setenv("COLUMNS", str(width))
    rows = molehill("compare", mine, *friends)[1].splitlines()
    assert max(map(cell_len, rows)) <= width
    assert sum("up to date" in row for row in rows) >= 9


@pytest.mark.parametrize("my_test", [entry("test", unseen=["Bo", "Cy"]), entry("test")])
@pytest.mark.parametrize(
    ("since", "is_out"), [(clue("Ann", 2, 2), False), (entry("test", 2, out="Bo"), True)]
)
def test_a_friend_who_filled_in_last_weeks_result_does_not_give_it_away(
    compared, write, my_test, since, is_out
):
    mine, theirs = write(toml(my_test, since), "mine.toml"), write(toml(entry("test", out="Bo")), "kim.toml")
    assert (not compared(mine, theirs)["sources"]["kim"].get("Bo")) == is_out
