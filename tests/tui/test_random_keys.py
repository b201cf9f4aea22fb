import os
import shutil
from random import Random

import pytest
from driving import DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP, watching
from faces import chance_of
from places import SEASONS

from molehill import load, replay

EXAMPLES = ["lighthouse", "de-mol-2022", "cliffhanger", "pomegranates", "dutch-book-later", "author-country"]
SPECIAL = [ENTER] * 8 + [ESCAPE] * 4 + [TAB] * 5 + [UP, DOWN, LEFT, RIGHT] * 2
SPECIAL += [
    "<backspace>",
    "<delete>",
    "<home>",
    "<end>",
    "<pagedown>",
    "<shift+tab>",
    "<ctrl+w>",
    "<ctrl+l>",
    "<shift+up>",
    "<ctrl+z>",
]
# No q, which would quit, and no / or ~, which could lead a file out of the test's folder.
TYPED = [*"abcdefghijklmnoprstuvwxyz", *"aaxxsstgw", *"UE -+?,0159%:[é王"]
TYPED += ["b lost 5", " out", " suspects c", " gets a joker", " is back", "task ", "ep 2", "x = a", " 60 "]


def as_shown(chance):
    """A float can be 0 or 1 for what is only nearly so."""
    rounded = f" {chance:.0%}"
    ends = {" 0%": ["<1%", *[" 0%"] * (chance == 0)], " 100%": [">99%", *["100%"] * (chance == 1)]}
    return ends.get(rounded, [rounded])


@pytest.mark.parametrize("seed", range(int(os.environ.get("MOLEHILL_STRESS_SEEDS", len(EXAMPLES)))))
async def test_random_keys_never_crash_and_the_file_is_what_is_on_screen(
    seed, tmp_path, monkeypatch, clipboard
):
    random = Random(seed)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    path = tmp_path / shutil.copy(SEASONS / f"{EXAMPLES[seed % len(EXAMPLES)]}.toml", tmp_path)
    async with watching(path) as viewer:
        for _ in range(10):
            for _ in range(5):
                keys = [random.choice(random.choice([SPECIAL, TYPED])) for _ in range(10)]
                await viewer.press(*keys, pace=random.choice([0, 2, 2]))
            await viewer.pilot.resize_terminal(random.randint(5, 170), random.randint(3, 55))
            if session := viewer.app.session:
                assert not session.file.unsaved
                assert load(session.file.path).log == session.season.log
            else:
                viewer.app.open_season(path)
        await viewer.pilot.resize_terminal(160, 50)
        await viewer.press(*[ESCAPE] * 6)
        session = viewer.app.session
        screen = await viewer.press("xi" * session.hides_odds)
        fresh = replay(load(session.file.path).until(session.episode))
        assert fresh.odds == pytest.approx(viewer.odds)
        fresh = fresh if session.at_face_value else chance_of(fresh)
        assert fresh.odds == pytest.approx(viewer.chances)
        for name, row in zip(session.rows(), screen.splitlines()[3:], strict=False):
            assert (
                any(words in row for words in as_shown(fresh.odds[name]))
                if name in fresh.now.game.playing
                else "out" in row
            )
