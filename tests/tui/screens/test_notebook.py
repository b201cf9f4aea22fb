"""What Molehill gives back: the notebook, why in sentences, the recap and help with a strength."""

import json
import math
from random import Random

import pytest
from driving import DOWN, ENTER, ESCAPE, RIGHT, TAB, UP, watching
from made_up import any_season, clue, entry, toml, toml_of, viewers_data, watch_until
from places import ROOT, SEASONS

from molehill import load, replay

SIX = ["Ann", "Bo", "Cy", "Dirk", "Eva", "Fay"]
LOG = [
    entry("suspicion", by="Ann", who=["Bo", "Cy"]),
    entry("suspicion", by="Ann", who="Bo"),
    entry("suspicion", by="Fay", who="Cy"),
    entry("money", amount=-500, who="Bo", task="Boats"),
    clue("Bo", 4, note="Dropped the oar"),
    entry("test", out="Fay"),
    entry("suspicion", 2, by="Ann", who="Bo"),
    entry("suspicion", 2, by="Eva", who="Bo", off=True),
    entry("prize", 2, jokers={"Bo": 2}),
]
SPOKEN = sorted((ROOT.parent / "shared" / "data" / "widm" / "spoken").glob("*.toml"))


@pytest.fixture
def path(write):
    return write(toml(*LOG, candidates=SIX, sets={"man": ["Bo", "Dirk"]}))


def words(output):
    return " ".join(output.split())


def test_the_notebook_counts_episodes_and_obeys_the_episode_on_view(molehill, path):
    result = json.loads(molehill("notebook", path, "b", "--json")[1])
    assert result["suspicions"] == {"Ann": {"Bo": 2, "Cy": 1}, "Fay": {"Cy": 1}}
    assert result["entries"] == [1, 2, 4, 5, 7, 8, 9]
    assert json.loads(molehill("notebook", path, "--json", "--episode", 1)[1])["suspicions"]["Ann"]["Bo"] == 1
    page = words(molehill("notebook", path, "bo")[1])
    assert all(
        each in page for each in ("by: Ann 2×", "lost €500", "2 jokers", "Sets: man", "Dropped the oar")
    )
    assert "Ann 2 1 Fay · 1 total 2 2" in words(molehill("notebook", path)[1])


@pytest.mark.parametrize(
    ("asked", "found"), [("oar", [5]), ("bo money", [4]), ("BOATS", [4]), ("fay test", [6])]
)
def test_a_search_by_name_word_or_kind(molehill, path, asked, found):
    assert json.loads(molehill("notebook", path, "--search", asked, "--json")[1])["entries"] == found


def test_neither_a_page_nor_a_search_gives_the_mole_away(molehill, write):
    path = write(toml(entry("reveal", who="Bo", note="wow")))
    assert (
        "Reveal" not in molehill("notebook", path, "bo")[1] + molehill("notebook", path, "--search", "bo")[1]
    )


async def test_a_search_leads_to_the_entry(path):
    async with watching(path) as viewer:
        await viewer.press("/", "oar", pace=0.6)
        await viewer.wait_for("Dropped the oar")
        await viewer.press(ENTER, ENTER)
        assert viewer.app.screen.log_pane.step.place == 4


def test_why_opens_with_groups_that_add_up_and_explains_an_odd_row(molehill, path):
    result = json.loads(molehill("why", path, "bo", "--json")[1])
    odds = result["cautious"] / (1 - result["cautious"])
    assert math.prod(result["cautious_groups"].values()) / 5 == pytest.approx(odds)
    assert "You logged 1 clue, 1 about Bo: " in words(molehill("why", path, "bo")[1])
    assert "a leaver, and they are mostly wrong" in molehill("why", path, "cy")[1]
    assert "early picks do worse" in molehill("why", path, "cy", "--episode", 1)[1]


async def test_the_recap_shows_after_a_test_until_the_next_episode_has_an_entry(molehill, write, clipboard):
    path = write(toml(*LOG[:6], candidates=SIX))
    result = json.loads(molehill("recap", path, "--json")[1])
    assert (result["episode"], result["moves"]["Fay"]) == (1, pytest.approx(-1 / 6))
    assert sum(result["moves"].values()) == pytest.approx(0)
    async with watching(path, size=(120, 40)) as viewer:
        assert "Out: Fay. Bo gained most, from 17% to" in viewer.said and "by your clues" in viewer.said
        await viewer.press("xj", "k", ESCAPE, pace=1)
        assert clipboard[0].startswith("Episode 1") and "Bo gained most" in clipboard[0]
        await viewer.press("sa", ENTER)
        assert "gained most" not in viewer.said


async def test_a_situation_sets_a_tag_and_a_strength_and_says_what_that_rests_on(path):
    async with watching(path) as viewer:
        assert "Measured on 65 cases" in await viewer.press("sc", "<ctrl+n>")
        assert "is a guess" in await viewer.press(*["<ctrl+n>"] * 3)
        await viewer.press(ENTER)
        assert (viewer.log[-1].tag, viewer.log[-1].ratio) == ("group choice", 1.25)
        assert "×0.5 and ×1.8" not in await viewer.press("sc", UP, UP)
        assert "×0.5 and ×1.8" in await viewer.press(UP)


@pytest.mark.skipif(not SPOKEN, reason="needs the real seasons")
async def test_the_measured_situations_are_what_the_seasons_give(path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "tests" / "benchmarks")
    from worth_logging import situations

    measured = situations(map(load, SPOKEN))
    offered = ["lost alone", "lost with others", "won alone", "key position", "first jokers", "exempt", "odd"]
    async with watching(path) as viewer:
        for presses, id in enumerate(offered, 1):
            await viewer.press("sc", *["<ctrl+n>"] * presses)
            cases, ratio, low, high = measured.get(id, (0, 1.25, 0, 0))
            basis = f"{cases} cases in the Dutch show: probably between ×{low:g} and ×{high:g}"
            assert (basis if cases else "is a guess") in viewer.said
            await viewer.press(ENTER)
            assert viewer.log[-1].ratio == ratio


async def test_the_questions_are_in_people_and_the_second_starts_from_the_attempts(write):
    tries = entry("attempts", failed={"Ann": 1, "Bo": 5}, passed={"Cy": 3})
    async with watching(write(toml(tries))) as viewer:
        assert "others failed 1 of 4" in await viewer.press("sb", *[TAB] * 4, "5")
        await viewer.press(ENTER, "sb", *[TAB] * 4, "75", TAB, "1", ENTER)
        assert [each.likelihoods for each in viewer.log[1:]] == [(0.5, 0.25), (0.75, 0.1)]


async def test_the_form_says_what_a_tag_was_worth_in_ones_own_seasons(write, private_home):
    (private_home / "seasons").mkdir()
    finished = private_home / "seasons" / "old.toml"
    finished.write_bytes((SEASONS / "lighthouse.toml").read_bytes())
    watch_until(finished, 8)
    async with watching(write(toml())) as viewer:
        await viewer.press("sb", TAB, "sab")
        assert await viewer.wait_for("earlier clues of “sabotage”")


def test_learning_ends_in_what_to_do_or_says_that_it_cannot_tell(molehill, write):
    assert "One season cannot tell yet" in molehill("learn", SEASONS / "lighthouse.toml")[1]
    for power, ending in ((3, "Pick a weaker strength for “loud”"), (1, "nothing to change yet")):
        seasons = {seed: viewers_data(Random(seed), 12, stated={"loud": power}) for seed in range(10, 13)}
        paths = [write(toml_of(data), f"{seed}.toml") for seed, data in seasons.items()]
        advice = molehill("learn", *paths)[1].split("\n\n")[-2]
        assert ending in " ".join(advice.split())


@pytest.mark.parametrize("seed", range(4))
def test_every_page_can_be_made_at_every_episode_of_any_season(molehill, write, seed):
    path = write(toml_of(any_season(Random(seed))))
    for episode in range(9):
        for command in (
            ["recap"],
            ["notebook"],
            ["notebook", "bo"],
            ["why", "bo"],
            ["export", "--standings"],
        ):
            assert molehill(command[0], path, *command[1:], "--episode", episode)[::2] == (0, "")


async def test_starting_late():
    async with watching() as viewer:
        await viewer.press("n", "Ann, Bo, Cy, Dirk, Eva, Fay", TAB, TAB, TAB, "5", TAB, "f e a b", ENTER)
        assert [(each.episode, *each.out) for each in viewer.log[:4]] == [
            (1, "Fay"),
            (2, "Eva"),
            (3, "Ann"),
            (4, "Bo"),
        ]
        assert (viewer.app.session.episode, viewer.app.session.rows()) == (
            5,
            ["Cy", "Dirk", "Bo", "Ann", "Eva", "Fay"],
        )


def test_starting_late_from_the_shell(molehill, tmp_path):
    molehill("new", tmp_path / "s.toml", *SIX, "--episode", 4, "--out", "fay, eva")
    season = load(tmp_path / "s.toml")
    assert (replay(season).now.game.left, season.opening_episode) == ({"Fay": 2, "Eva": 3}, 4)


async def test_the_arrow_goes_on_in_an_empty_season(write):
    async with watching(write(toml())) as viewer:
        await viewer.press(RIGHT, RIGHT, "sb", ENTER)
        assert viewer.log[0].episode == 3


async def test_the_list_has_one_example_and_a_real_season_opens_before_its_first_exit():
    async with watching() as viewer:
        assert "De Mol 2022" not in viewer.screen
        await viewer.press(DOWN, DOWN, ENTER)
        await viewer.click("De Mol 2022")
        assert (viewer.app.session.episode, viewer.app.session.timeline.now.game.left) == (1, {})
        await viewer.press(RIGHT, RIGHT)
        assert (viewer.app.session.episode, set(viewer.app.session.timeline.now.game.left.values())) == (
            2,
            {1},
        )


def test_a_recap_picks_nobody_out_of_a_tie_and_money_counts_help(molehill, write):
    said = molehill("recap", write(toml(entry("test", out="Fay"), candidates=SIX)))[1]
    assert "gained alike" in said and "Ann" not in said
    helped = write(toml(entry("money", amount=-70, who="Cy", helpers="Bo"), candidates=SIX), "b.toml")
    assert "helped to lose €70" in words(molehill("why", helped, "bo")[1])


async def test_the_dutch_example_is_the_english_one_in_other_words(in_dutch):
    assert (
        replay(load(SEASONS / "vuurtoren.toml")).by_episode
        == replay(load(SEASONS / "lighthouse.toml")).by_episode
    )
    async with watching() as viewer:
        assert "De Vuurtoren" in viewer.screen and "Lighthouse" not in viewer.screen
        await viewer.press(DOWN, ENTER, "<ctrl+p>")
        await viewer.press("vriend")
        await viewer.wait_for("vergelijk")
        await viewer.press("qqq")
        assert await viewer.wait_for("Niets gevonden")


async def test_a_question_can_rule_a_place_out(write):
    async with watching(write(toml(candidates=["Coat", "Car", "Bag"], about="question"))) as viewer:
        assert "I looked" in await viewer.press("a")
        await viewer.press("x", "co", ENTER)
        assert viewer.odds["Coat"] == 0


async def test_a_typed_episode_stays_when_an_arrow_follows(path):
    async with watching(path, episode=1) as viewer:
        await viewer.press(TAB, DOWN, "o", "2", DOWN, ENTER)
        assert [each.kind for each in viewer.log if each.episode == 2][:2] == ["clue", "test"]
