import json
import shutil
import tomllib
from pathlib import Path

import jsonschema
import pytest
from driving import DOWN, ENTER, ESCAPE, watching
from faces import KINDS, SeasonFile
from made_up import clue, entry, season_data
from places import SEASONS

from molehill import load, read_season, replay
from molehill.season.entries import Entry

FORMAT_1 = Path(__file__).with_name("format-1.toml")
SECOND = Path(__file__).with_name("format-1-second.toml")
THIRD = Path(__file__).with_name("format-1-third.toml")


@pytest.fixture
def schema(molehill):
    return json.loads(molehill("schema")[1])


def test_format_1_opens_whole():
    season, written = load(FORMAT_1), tomllib.loads(FORMAT_1.read_text("utf-8"))
    assert [entry.model_fields_set for entry in season.log] == [set(raw) for raw in written["log"]]
    assert [entry.kind for entry in season.log] == [raw["kind"] for raw in written["log"]]
    assert len({entry.kind for entry in season.log}) == 15
    assert (season.title, season.priors, season.trust) == ("Format 1", {"Ann": 0.25}, {"sabotage": 0.5})
    parts = {"Ann": 12, "Bo": 8, "Chloé": 4, "Dirk": 4, "Eva": 3, "Finn": 0}
    assert replay(season).by_episode[1] == pytest.approx({name: part / 31 for name, part in parts.items()})


def test_the_second_sample_opens_whole():
    season = load(SECOND)
    written = tomllib.loads(SECOND.read_text("utf-8"))
    assert [entry.as_written.model_fields_set for entry in season.log] == [set(raw) for raw in written["log"]]
    assert (season.about, season.currency, season.friends) == ("mole", "£", ("friends/Sam.toml",))
    assert season.sets == {"man": ("Bo", "Dirk", "Finn"), "over 40": ("Ann", "Dirk"), "has a dog": ()}
    assert [entry.waiting_for for entry in season.log if entry.off] == [("has a dog",)]
    assert sum(entry.pot_change for entry in season.log) == 1000
    # A clue of 2 on the men and one of 3 on those up to 40; then Eva leaves, and Ann was exempt.
    parts = {"Ann": 3, "Bo": 24, "Chloé": 12, "Dirk": 8, "Eva": 0}
    first = replay(season.until(1)).odds
    assert first == pytest.approx({name: part / 47 for name, part in parts.items()})


def test_the_third_sample_opens_whole(as_json):
    assert list(as_json("odds", THIRD)["holdings"]) == ["Cy"]
    assert as_json("points", THIRD)["standings"]["Sam"] == 150


def test_the_samples_use_every_key(schema):
    samples = [tomllib.loads(path.read_text("utf-8")) for path in FORMAT_1.parent.glob("format-*.toml")]
    assert {key for data in samples for key in data} == set(schema["properties"])
    used = {(raw["kind"], key) for data in samples for raw in data["log"] for key in raw}
    assert {key for _, key in used} >= set(Entry.model_fields)
    for kind, model in KINDS.items():
        assert {(kind, key) for key in model.model_fields.keys() - Entry.model_fields.keys()} <= used


@pytest.mark.parametrize(
    "data",
    [
        season_data(clue("bo", "1,5") | {"kind": "Clue"}),
        season_data(entry(" NEW-MOLE ", "2")),
        season_data(entry("money", amount="€ 1.500"), about="Question", format="1", friends="sam.toml"),
        season_data(entry("answer", by="Ann", who=[]), sets={"one": "Bo", "none": []}),
        season_data(entry("belief", who="Ann", chance="1 op 10"), trust={"clue": "50%"}),
    ],
)
def test_the_schema_accepts_what_molehill_does(schema, data):
    read_season(data)
    jsonschema.validate(data, schema)


@pytest.mark.parametrize(
    "path", [FORMAT_1, SECOND, THIRD, *sorted(SEASONS.glob("*.toml"))], ids=lambda path: path.stem
)
def test_the_schema_accepts_valid_seasons(schema, path):
    assert jsonschema.Draft202012Validator(schema).is_valid(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("raw", [clue("Bo", 2, woh=1), clue("Bo", -1), {"episode": 1, "who": "Bo"}])
def test_the_schema_refuses_slips(schema, raw):
    jsonschema.Draft202012Validator.check_schema(schema)
    assert not jsonschema.Draft202012Validator(schema).is_valid(season_data(raw))


CAST = 'candidates = ["Ann", "Bo", "Cy"]\n'


def left_behind(path, **samples):
    """Puts samples among the versions of the season at `path`, under the names that they had there."""
    shutil.rmtree(folder := SeasonFile(path).versions.folder)
    folder.mkdir()
    for name, sample in samples.items():
        shutil.copy(Path(__file__).parent / sample, folder / name)


@pytest.mark.parametrize("sample", ["waiting.json", "lost.json", "undone.json"])
async def test_what_version_2_3_left_waiting_or_held_is_pointed_to_until_it_is_answered(write, sample):
    path = write(CAST)
    left_behind(path, **{"waiting-1.json" if sample == "waiting.json" else "lost.json": sample})
    for _ in range(2):
        async with watching(path) as viewer:
            assert "x v has them at ★" in viewer.said
    async with watching(path) as viewer:
        assert "from last time" not in await viewer.press(ESCAPE)
    assert not SeasonFile(path).has_leftovers and path.read_text() == CAST


async def test_the_changes_that_waited_in_version_2_3_can_be_restored(write):
    left_behind(path := write(CAST), **{"waiting-1.json": "waiting.json"})
    async with watching(path) as viewer:
        assert "★" in await viewer.press("xv")
        await viewer.press(DOWN, ENTER)
    assert [(clue.who, clue.off) for clue in load(path).log] == [(("Bo",), False), (("Cy",), True)]


def test_the_waiting_changes_and_losses_of_version_2_4_are_put_back(write):
    state = Path(__file__).with_name("state-2.4")
    path = write((state / "season.toml").read_bytes())
    left_behind(path, **{each.name: each for each in state.iterdir() if each.name != "season.toml"})
    SeasonFile(path).undo()
    assert [clue.note for clue in load(path).log] == ["first", "lost", "waiting"]


def test_the_schema_gives_one_error_for_one_misspelt_key(schema):
    data = season_data({"episode": 1, "kind": "clue", "who": "Ann", "raito": 2})
    [error] = jsonschema.Draft202012Validator(schema).iter_errors(data)
    assert "raito" in error.message and not error.context
