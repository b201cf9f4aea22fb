"""An entry applies to the odds on screen."""

import pytest
from driving import DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, watching
from made_up import clue, entry, toml

from molehill.store.library import finished_seasons

SIX = ["Ann", "Bo", "Cy", "Dirk", "Eva", "Fay"]
STRONG_ON_BO = ["sb", UP, UP, UP]
CLIFFHANGER = entry("test", unseen=SIX[:3])


def kinds(viewer):
    return [(each.episode, each.kind) for each in viewer.log]


@pytest.mark.parametrize(
    ("cast", "keys", "odds"),
    [
        (SIX, ["aw", ENTER, *STRONG_ON_BO], {"Bo": 44}),
        (SIX, ["tb", ENTER, "acb", TAB, "10", ENTER, *STRONG_ON_BO], {"Bo": 31}),
        (SIX[:5], ["axb", ENTER, "gann cy 60%"], {"Ann": 30, "Cy": 30, "Dirk": 20, "Eva": 20}),
    ],
)
async def test_what_follows_an_event_counts_after_it_as_previewed(write, cast, keys, odds):
    async with watching(write(toml(candidates=cast))) as viewer:
        await viewer.press("f", *keys)
        name, points = next(iter(odds.items()))
        assert f"→ {points}%" in viewer.said
        await viewer.press(ENTER)
        assert {name: round(viewer.odds[name] * 100) for name in odds} == odds
        assert f"{points}%" in viewer.text_in("#candidates").partition(name)[2][:6]


async def test_the_preview_says_when_an_earlier_place_would_give_other_odds(write):
    async with watching(write(toml(entry("new-mole"), candidates=SIX))) as viewer:
        await viewer.press("f", *STRONG_ON_BO)
        assert "Moved before that in the log, Bo would be 17%" in viewer.said
    async with watching(write(toml(entry("test", out="Fay"), candidates=SIX))) as viewer:
        await viewer.press("f", *STRONG_ON_BO)
        assert "Moved before" not in viewer.said


async def test_a_leavers_answer_counts_the_same_after_their_test(write):
    async with watching(write(toml(candidates=SIX))) as viewer:
        await viewer.press("aaf b", ENTER, ESCAPE, "tf", ENTER)
        in_order = viewer.odds
        await viewer.press("uu")
        await viewer.press("tf", ENTER, "aaf b", ENTER, ESCAPE)
        assert kinds(viewer) == [(1, "test"), (1, "answer")]
        assert viewer.odds == pytest.approx(in_order)
        assert in_order["Bo"] < 0.19


@pytest.mark.parametrize(
    ("choice", "episodes"), [([], [1, 2, 2, 2]), ([DOWN], [1, 1, 1, 2]), ([DOWN, DOWN], [1, 1, 1, 1])]
)
async def test_a_second_test_offers_the_next_episode_first(write, choice, episodes):
    async with watching(write(toml(candidates=SIX))) as viewer:
        await viewer.press("tf", ENTER, "sa", ENTER, "sb", ENTER, "te", ENTER)
        assert "had its test already" in viewer.said
        assert len(viewer.log) == 3
        await viewer.press(*choice, ENTER)
        assert [each.episode for each in viewer.log] == episodes
        assert (viewer.log[-1].out, viewer.app.session.episode) == (("Eva",), episodes[-1])


async def test_the_test_after_one_that_ended_a_cliffhanger_is_no_second_test(write):
    log = [CLIFFHANGER, entry("test", 2, out="Bo", settles=True), clue("Ann", 2, 2)]
    async with watching(write(toml(*log, candidates=SIX))) as viewer:
        await viewer.press("te", ENTER)
        assert kinds(viewer)[-1] == (2, "test")


async def test_an_entry_moves_with_all_that_follows_it_and_the_log_keeps_the_focus(write):
    log = [entry("test", out="Fay"), clue("Ann", 2), clue("Bo", 2), clue("Cy", 2)]
    path = write(toml(*log, candidates=SIX))
    before = path.read_bytes()
    async with watching(path, episode=1) as viewer:
        await viewer.press(TAB, DOWN, DOWN, "o", UP, TAB, RIGHT, ENTER)
        assert [(each.episode, each.named()) for each in viewer.log[1:]] == [(2, (name,)) for name in SIX[:3]]
        assert "Episode 2" in viewer.screen
        await viewer.press("m", ENTER)
        assert viewer.log[1].off
        await viewer.press("uu")
        assert path.read_bytes() == before


@pytest.mark.parametrize("between", [[], [clue("Ann", 2, 2)]], ids=["at once", "after a clue"])
@pytest.mark.parametrize(("answer", "settles"), [("y", True), ("j", True), ("n", False)])
async def test_the_form_asks_whether_a_test_ends_a_cliffhanger(write, between, answer, settles):
    async with watching(write(toml(CLIFFHANGER, *between, candidates=SIX)), episode=2) as viewer:
        await viewer.press("tb", ENTER, ENTER)
        assert "Type y or n" in viewer.said
        assert len(viewer.log) == 1 + len(between)
        await viewer.press(answer, ENTER)
        assert viewer.log[-1].settles is settles


@pytest.mark.parametrize(("unseen", "settles"), [(SIX[:3], False), (SIX, True)])
async def test_it_does_not_ask_where_one_reading_fits_or_both_agree(write, unseen, settles):
    async with watching(write(toml(entry("test", unseen=unseen), candidates=SIX)), episode=2) as viewer:
        await viewer.press("te", ENTER)
        assert (viewer.log[-1].out, viewer.log[-1].settles) == (("Eva",), settles)


async def test_a_second_test_stays_put_if_the_next_episode_has_its_own(write):
    log = [entry("test", out="Fay"), entry("test", 2, out="Eva")]
    async with watching(write(toml(*log, candidates=SIX)), episode=1) as viewer:
        screen = await viewer.press("tc", ENTER, ENTER)
        assert kinds(viewer) == [(1, "test"), (1, "test"), (2, "test")]
        assert "Episode 1 of 2" in screen


async def test_a_newcomer_cannot_go_by_the_name_of_a_set(write):
    path = write(toml(entry("join", 3, who="Gus"), sets={"man": ["Bo", "Gus"]}))
    async with watching(path, episode=1) as viewer:
        assert "Gus" not in await viewer.press("ajman", ENTER)
        assert len(viewer.log) == 1


async def test_last_weeks_red_screen_does_not_end_the_episode_that_it_opens(write):
    async with watching(write(toml(clue("Ann", 2), entry("test", 2, out="Bo"), candidates=SIX))) as viewer:
        assert viewer.app.session.episode == 2
        assert "goes on to episode" not in viewer.said
        await viewer.press("sc", ENTER, "te", ENTER)
        assert kinds(viewer)[1:] == [(2, "test"), (2, "clue"), (2, "test")]


async def test_a_test_that_did_not_end_a_cliffhanger_is_its_episodes_own(write):
    log = [CLIFFHANGER, entry("test", 2, out="Bo"), clue("Ann", 2, 2)]
    async with watching(write(toml(*log, candidates=SIX)), episode=2) as viewer:
        await viewer.press("te", ENTER, ENTER)
        assert kinds(viewer)[1:] == [(2, "test"), (3, "clue"), (3, "test")]


async def test_a_prize_after_the_first_test_goes_along_with_the_second(write):
    log = [entry("test", out="Fay"), entry("note", note="what a night"), entry("prize", jokers={"Bo": 1})]
    async with watching(write(toml(*log, candidates=SIX)), episode=1) as viewer:
        await viewer.press("te", ENTER, ENTER)
        assert kinds(viewer) == [(1, "test"), (1, "note"), (2, "prize"), (2, "test")]


async def test_moving_a_test_warns_of_the_one_that_is_there(write):
    log = [clue("Ann", 2), entry("test", out="Fay"), entry("test", 2, out="Eva")]
    async with watching(write(toml(*log, candidates=SIX)), episode=1) as viewer:
        assert "had its test" not in await viewer.press(TAB, DOWN, "o2")
        assert "Episode 2 had its test already" in await viewer.press(TAB, RIGHT)


async def test_a_second_test_and_the_entries_that_went_along_are_one_step_of_undo(write):
    path = write(toml(entry("test", out="Fay"), clue("Ann", 2), clue("Bo", 2), candidates=SIX))
    before = path.read_bytes()
    async with watching(path, episode=1) as viewer:
        await viewer.press("te", ENTER, ENTER)
        after = path.read_bytes()
        assert kinds(viewer)[1:] == [(2, "clue"), (2, "clue"), (2, "test")]
        for key, content in [("u", before), ("U", after), ("u", before)]:
            await viewer.press(key)
            assert path.read_bytes() == content


@pytest.mark.parametrize(("answer", "settles"), [("y", True), ("n", False)])
@pytest.mark.parametrize(
    ("first", "keys"), [(clue("Ann", 2), ["t"]), (entry("test"), [TAB, "e"])], ids=["new", "edited"]
)
async def test_a_cliffhanger_that_is_logged_late_asks_about_the_next_test(
    write, first, keys, answer, settles
):
    path = write(toml(first, candidates=SIX))
    async with watching(path, episode=1) as viewer:
        await viewer.press(RIGHT, "tb", ENTER)
        before = path.read_bytes()
        await viewer.press(LEFT, *keys, TAB, TAB, TAB, "ann bo cy", ENTER)
        assert "Does the next test show one of these screens?" in viewer.said
        await viewer.press(answer, ENTER)
        assert (viewer.log[-2].unseen, viewer.log[-1].settles) == (tuple(SIX[:3]), settles)
        assert "likely slip" not in await viewer.press(RIGHT)
        await viewer.press("u")
        assert path.read_bytes() == before


async def test_a_test_that_was_not_watched_is_only_asked_about_once_it_is(write):
    async with watching(write(toml(entry("test", 2, out="Bo"), candidates=SIX)), episode=1) as viewer:
        assert "next test" not in await viewer.press("t", TAB, TAB, TAB, "ann bo cy")
        assert "likely slip" not in await viewer.press(ENTER)
        assert "1 likely slip" in await viewer.press(RIGHT)
        await viewer.press(TAB, "e", ENTER)
        assert "Type y or n" in viewer.said
        await viewer.press("n", ENTER)
        assert ("settles = false" in viewer.path.read_text(), viewer.app.session.derived.slips) == (True, ())


async def test_a_note_goes_along_to_the_next_episode_with_its_task(write):
    log = [entry("test", out="Fay"), entry("note", note="oars", task="Boats"), clue("Cy", 2, task="Boats")]
    async with watching(write(toml(*log, candidates=SIX)), episode=1) as viewer:
        await viewer.press("te", ENTER, ENTER)
        assert [each.episode for each in viewer.log] == [1, 2, 2, 2]


async def test_a_prize_that_is_logged_late_points_to_the_test_that_follows(write):
    async with watching(write(toml(entry("test", 2, out="Fay"), candidates=SIX)), episode=1) as viewer:
        await viewer.press("az", "dirk exempt")
        assert "The next test is in the log already" in viewer.said


async def test_a_season_counts_as_watched_once_its_reveal_is_logged(write):
    async with watching(write(toml(clue("Bo", 2)))) as viewer:
        await viewer.press("arb", ENTER)
        assert [each.path for each in finished_seasons()] == [viewer.path.resolve()]


async def test_an_open_question_shows_that_it_has_the_focus(write):
    async with watching(write(toml(CLIFFHANGER, candidates=SIX)), episode=2) as viewer:
        await viewer.press("tb")
        question = viewer.app.screen.panel.settles
        before = question.render()
        await viewer.press(ENTER)
        assert (question.has_focus, question.render().plain) == (True, before.plain)
        assert question.render().spans != before.spans
