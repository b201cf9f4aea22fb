import json
import re
from random import Random

import pytest
from driving import watching
from made_up import AWKWARD, TWELVE, any_season, clue, entry, toml, toml_of
from rich.cells import cell_len

DOUBLING = [
    each
    for episode in range(1, 91)
    for each in (
        entry("stake", episode, points={"N99": 10**6}),
        entry("stake", episode, by="Sam", points={"N98": 100}),
        entry("test", episode, out=f"N{episode}"),
    )
]
EDGES = {
    "empty": toml(),
    "one left": toml(entry("stake", points={"Ann": 9}), entry("test", out=["Bo", "Cy", "Di"])),
    "certain": toml(*[clue("Bo", 1e300)] * 3, clue("Di", 0), entry("stake", points={"Di": 0})),
    "all exempt": toml(entry("prize", exempt=["Ann", "Bo", "Cy", "Di"])),
    "broke": toml(entry("stake", points={"Di": 100}), entry("test", out="Di")),
    "an unseen one left": toml(entry("test", unseen=["Ann", "Bo"], reds=2), entry("exit", who="Bo")),
    "odd paths": toml(friends=["~nobody-at-all/x.toml", "x" * 400, "..", "a:b?.toml"]),
    "long": toml(*DOUBLING, candidates=[f"N{at}" for at in range(100)]),
}


@pytest.mark.parametrize("edge", EDGES)
def test_the_commands_answer_at_the_edges(molehill, write, edge, tmp_path):
    path, sam = write(EDGES[edge]), write(EDGES[edge], "sam.toml")
    for words in (["compare", path, sam], ["points", path, sam]):
        status, output, errors = molehill(*words, "--ascii")
        assert (status, errors, output.isascii()) == (0, "", True)
        assert max(map(len, output.splitlines())) <= 80
        assert json.loads(molehill(*words, "--json")[1])
    assert molehill("export", path, "--format", "text")[1].startswith("Episode")
    assert molehill("export", path, "-o", tmp_path / "odds.png")[0] == 0


@pytest.mark.parametrize("seed", range(6))
def test_a_friend_with_my_file_agrees_and_everything_adds_up(molehill, write, seed):
    random = Random(seed)
    data = any_season(random)
    for episode in range(1, 8):
        data["log"].append(entry("stake", episode, points=dict.fromkeys(random.sample(TWELVE, 5), 30)))
    path, twin = write(toml_of(data)), write(toml_of(data), "twin.toml")
    for episode in range(8):
        sources = json.loads(molehill("compare", path, twin, "--json", "--episode", episode)[1])["sources"]
        assert sources["twin"] == pytest.approx(sources["me"])
        assert [sum(odds.values()) for odds in sources.values()] == pytest.approx([1] * len(sources))
        game = json.loads(molehill("points", path, twin, "--json", "--episode", episode)[1])
        assert sum(game["advice"].values()) == game["standings"]["me"] == game["standings"].get("twin", 100)
        assert sum(game["next_out"].values()) == pytest.approx(1)


@pytest.mark.parametrize("width", [56, 76])
async def test_the_pages_fit_with_long_names(molehill, write, monkeypatch, width):
    cast = [*AWKWARD, "Anne-Marie van den Heuvel tot Westerflier"]
    stakes = [entry("stake", by=name, points=dict.fromkeys(cast[2:], 10)) for name in ("", *cast)]
    log = [*stakes, entry("test", out=cast[0]), *stakes, entry("prize", jokers={cast[-1]: 2})]
    path = write(toml(*log, candidates=cast))
    monkeypatch.setenv("COLUMNS", str(width))
    output = molehill("points", path)[1]
    assert 0 < max(map(cell_len, output.splitlines())) <= width
    async with watching(path, size=(width + 4, 30)) as viewer:
        who_goes_home = await viewer.press("xg")
    assert re.search(r"Anne-Marie.* \d+% .* \d+%  2 jokers", who_goes_home)
    assert "\x1b" not in output + who_goes_home
