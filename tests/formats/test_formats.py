import shutil
import tomllib
from pathlib import Path

import jsonschema
import pytest
from made_up import clue, entry, season_data, toml
from places import SEASONS

from molehill import load, read_season, replay
from molehill.season.entries import KINDS, Entry
from molehill.season.schema import season_schema
from molehill.season.settings import Settings
from molehill.store.season_file import SeasonFile
from molehill.store.versions import Versions

FORMAT_1 = Path(__file__).with_name("format-1.toml")
SECOND = Path(__file__).with_name("format-1-second.toml")


def test_format_1_opens_whole():
    season, written = load(FORMAT_1), tomllib.loads(FORMAT_1.read_text("utf-8"))
    assert [entry.model_fields_set for entry in season.log] == [set(raw) for raw in written["log"]]
    assert {entry.kind for entry in season.log} == set(KINDS) - {"suspicion", "prize", "stake"}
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


def test_the_samples_use_every_key():
    samples = [tomllib.loads(path.read_text("utf-8")) for path in (FORMAT_1, SECOND)]
    assert {key for data in samples for key in data} == {*Settings.model_fields, "log"}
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
def test_the_schema_accepts_what_molehill_does(data):
    read_season(data)
    jsonschema.validate(data, season_schema())


@pytest.mark.parametrize(
    "path", [FORMAT_1, SECOND, *sorted(SEASONS.glob("*.toml"))], ids=lambda path: path.stem
)
def test_the_schema_accepts_valid_seasons(path):
    assert jsonschema.Draft202012Validator(season_schema()).is_valid(tomllib.loads(path.read_text("utf-8")))


@pytest.mark.parametrize("raw", [clue("Bo", 2, woh=1), clue("Bo", -1), {"episode": 1, "who": "Bo"}])
def test_the_schema_refuses_slips(raw):
    jsonschema.Draft202012Validator.check_schema(season_schema())
    assert not jsonschema.Draft202012Validator(season_schema()).is_valid(season_data(raw))


def test_changes_that_waited_and_entries_that_were_lost_outlive_an_upgrade(write):
    """Those records name their classes by module, so moving one of those would lose them."""
    path = write('candidates = ["Ann", "Bo", "Cy"]\n')
    (folder := Versions(path).folder).mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("lost.json"), folder)
    shutil.copy(Path(__file__).with_name("waiting.json"), folder / "waiting-1.json")
    file = SeasonFile(path)
    assert (file.recovered, file.lost) == (["Logged Bo", "Muted Cy"], 1)
    file.undo()
    assert {(clue.who, clue.off) for clue in load(path).log} == {
        (("Ann",), False),
        (("Bo",), False),
        (("Cy",), True),
    }


def test_changes_that_a_stale_save_undid_outlive_an_upgrade(write):
    path = write(
        toml(clue("Ann", 2), clue("Bo", 3), clue("Cy", 5), clue("Bo", 8), candidates=["Ann", "Bo", "Cy"])
    )
    (folder := Versions(path).folder).mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("undone.json"), folder / "lost.json")
    file = SeasonFile(path)
    assert file.losses == (0, 1, 1)
    file.undo()
    season = load(path)
    assert (season.title, season.log[0].off) == ("Ours", True)
    assert [(*each.who, each.ratio) for each in season.log[1:]] == [
        ("Cyril", 5),
        ("Bo", 3),
        ("Bo", 7),
        ("Bo", 8),
    ]
