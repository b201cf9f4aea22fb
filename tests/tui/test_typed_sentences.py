"""Forms take what people type on their way to an entry."""

import pytest
from driving import CLEAR, DOWN, ENTER, watching
from made_up import toml


@pytest.mark.parametrize(
    ("keys", "amount"),
    [
        (["bo lost 500", CLEAR, "cy 200"], 200),
        ([DOWN, "bo lost 500", CLEAR, "cy 200"], -200),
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


async def test_everyone_but_one_is_shown_without_the_giver(write):
    async with watching(write(toml())) as viewer:
        assert "Ann: not Bo (Cy, Di)" in await viewer.press("aa", "ann niet bo")


async def test_a_test_that_nobody_leaves_is_pointed_to_its_result(write):
    async with watching(write(toml())) as viewer:
        await viewer.press("t", "niemand")
        assert "↑↓ choose the result" in viewer.said
        assert "set of names" not in viewer.said


async def test_a_pasted_cast_loses_its_ages_and_jobs():
    async with watching() as viewer:
        await viewer.press("n")
        assert "2 candidates: Ann, Bo" in await viewer.paste("Ann (34), arts uit Gent\nBo (28), leraar")
