"""Neither the pot nor the order of the names tells what the viewer has chosen not to see."""

from driving import ESCAPE, RIGHT, watching
from made_up import FOUR, clue, entry, toml


async def test_the_pot_is_that_of_the_episode_on_view(write):
    log = [entry("money", 2, amount=500, who="Bo"), entry("money", 3, amount=250, who="Cy")]
    async with watching(write(toml(*log)), episode=1) as viewer:
        assert "€" not in viewer.screen
        assert "pot €500" in await viewer.press(RIGHT)
        assert "pot €750" in await viewer.press(RIGHT)


async def test_names_are_not_sorted_by_chances_that_are_hidden(write):
    async with watching(write(toml(clue("Di", 4), clue("Cy", 2)))) as viewer:

        async def order_after(*keys):
            await viewer.press(*keys, pace=2)
            return [word for word in viewer.text_in("#candidates").split() if word in FOUR]

        by_chance = ["Di", "Cy", "Ann", "Bo"]
        assert await order_after("xo") == by_chance
        assert await order_after("ag") == FOUR
        assert await order_after(ESCAPE) == by_chance
        assert await order_after("xi") == FOUR
