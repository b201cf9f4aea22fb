"""Text that lands in the wrong field, or in the wrong order."""

import pytest
from driving import ENTER, watching
from made_up import entry, toml


@pytest.fixture
def path(write):
    return write(toml(candidates=["Ann", "Bo", "Cy", "Dirk"]))


async def test_a_poll_that_is_pasted_as_the_source_becomes_the_picks(path):
    async with watching(path) as viewer:
        await viewer.press("ap")
        await viewer.paste("Ann\t12\nBo\t30\n")
        await viewer.paste("Mum")
        await viewer.press(ENTER)
        assert (viewer.log[0].source, viewer.log[0].votes) == ("Mum", {"Ann": 12, "Bo": 30})


@pytest.mark.parametrize(("typed", "is_offered"), [("glasses", True), ("dirck", False)])
async def test_a_word_that_is_like_no_name_can_become_a_set(path, typed, is_offered):
    async with watching(path) as viewer:
        await viewer.press("s", typed)
        assert (f"ctrl+l makes “{typed}” a set" in viewer.said) == is_offered


async def test_keys_that_run_on_into_a_pictures_name_write_nothing(path):
    async with watching(path) as viewer:
        await viewer.press("xep", "xk", ENTER)
        assert "ends in .png" in viewer.said
        assert not list(path.parent.glob("*.png*"))


@pytest.mark.parametrize(("typed", "is_warned"), [("bo", True), ("man", False)])
async def test_only_a_leaver_who_is_named_in_person_is_a_slip(write, typed, is_warned):
    text = toml(entry("test", out="Bo")) + '\n[sets]\nman = ["Ann", "Bo"]\n'
    async with watching(write(text)) as viewer:
        await viewer.press("s", typed)
        assert ("Bo has left already" in viewer.said) == is_warned
