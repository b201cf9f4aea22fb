"""Forms take what people type on their way to an entry."""

import pytest
from driving import CLEAR, DOWN, ENTER, LEFT, RIGHT, TAB, UP, watching
from made_up import toml


@pytest.mark.parametrize(
    ("keys", "amount"),
    [
        (["bo lost 500", CLEAR, "cy 200"], 200),
        ([DOWN, "cy 200"], -200),
        ([DOWN, "cy won 200"], 200),
        (["cy 200", DOWN], -200),
    ],
)
async def test_a_loss_that_was_typed_goes_with_its_word(write, keys, amount):
    async with watching(write(toml())) as viewer:
        await viewer.press("am", *keys, ENTER)
        assert [(each.who, each.amount) for each in viewer.log] == [(("Cy",), amount)]


async def test_a_suspicion_and_a_prize_may_be_typed_as_sentences(write):
    async with watching(write(toml())) as viewer:
        await viewer.press("az", "cy 2 jokers, bo vrijstelling", ENTER, "as", "ann verdenkt bo", ENTER)
        prize, suspicion = viewer.log
        assert (prize.jokers, prize.exempt) == ({"Cy": 2}, ("Bo",))
        assert (suspicion.by, suspicion.who) == ("Ann", ("Bo",))


async def test_everyone_but_one_is_spelt_out(write):
    async with watching(write(toml())) as viewer:
        assert "not Bo: " in await viewer.press("aa", "ann niet bo")


async def test_a_test_that_nobody_leaves_is_pointed_to_its_result(write):
    async with watching(write(toml())) as viewer:
        await viewer.press("t", "niemand")
        assert "↑↓ choose the result" in viewer.said
        assert "set of names" not in viewer.said


@pytest.mark.parametrize(
    ("typed", "jokers", "exempt"),
    [
        ("bo 500 vrijstelling", {}, ("Bo",)),
        ("bo 500 joker", {"Bo": 1}, ()),
        ("bo 500 voor 2 jokers", {"Bo": 2}, ()),
        ("bo koopt veel jokers voor 500", None, None),
        ("bo koopt 5 jokers voor €500", {"Bo": 5}, ()),
        ("bo takes the exemption for 500", {}, ("Bo",)),
    ],
)
async def test_a_prize_from_the_pot_may_be_named_with_its_cost(write, typed, jokers, exempt):
    async with watching(write(toml())) as viewer:
        await viewer.press("ae", typed, ENTER)
        if jokers is None:
            assert viewer.log == ()
        else:
            loss, prize = viewer.log
            assert (loss.who, loss.amount, prize.jokers, prize.exempt) == (("Bo",), -500, jokers, exempt)


async def test_the_preview_of_a_test_shows_what_its_jokers_field_has_no_room_for(write):
    async with watching(write(toml())) as viewer:
        await viewer.press("ta", TAB, TAB, "cy twee jokers, bo vrijstelling")
        assert "Cy 2; exempt: Bo" in viewer.said


@pytest.mark.parametrize(
    ("choice", "cast"), [(RIGHT, ["Ann", "Bo", "Cy"]), (LEFT, ["Ann", "Gent", "Bo", "Mol", "Cy", "Lier"])]
)
async def test_a_cast_with_two_parts_on_each_line_is_asked_about(choice, cast):
    async with watching() as viewer:
        await viewer.press("n")
        await viewer.paste("Ann, Gent\nBo, Mol\nCy, Lier\n")
        assert "second half of each line" in await viewer.press(ENTER)
        await viewer.press(choice, ENTER)
        assert list(viewer.odds) == cast


async def test_a_pasted_cast_is_a_list_to_correct():
    async with watching() as viewer:
        await viewer.press("n")
        screen = await viewer.paste("Ann (imker)\nActrice Bo (51)\nAdvertentie\nCy (kok)\n")
        assert "4 candidates" in screen and "Ann without (imker)" in screen
        await viewer.press("Di", UP, UP, CLEAR, UP, CLEAR, "Bo", ENTER)
        assert list(viewer.odds) == ["Ann", "Bo", "Cy", "Di"]


@pytest.mark.parametrize("typed", ["bo 500", "bo did not"])
async def test_a_number_or_a_not_after_a_clues_names_is_no_note(write, typed):
    async with watching(write(toml())) as viewer:
        await viewer.press("s")
        await viewer.press(typed, ENTER)
        assert viewer.log == ()
