"""Where an edit puts an entry, which applies to the odds on view, and what it does to the priors."""

import pytest
from faces import MolehillError, SeasonFile, change_once, edits
from made_up import clue, entry, season, toml

from molehill import load

SIX = ["Ann", "Bo", "Cy", "Dirk", "Eva", "Fay"]
GROUPS = [{"who": ["Ann", "Cy"], "chance": "60%"}, {"who": ["Dirk", "Eva"], "chance": "40%"}]


@pytest.mark.parametrize(
    ("cast", "log", "name", "odds"),
    [
        (SIX, [entry("new-mole"), clue("Bo", 4)], "Bo", 4 / 9),
        (SIX, [entry("test", out="Bo"), entry("return", who="Bo", chance=0.1), clue("Bo", 4)], "Bo", 4 / 13),
        (SIX[:5], [entry("exit", who="Bo"), entry("split", groups=GROUPS)], "Ann", 0.3),
    ],
)
def test_a_new_entry_goes_to_the_end_of_its_episode(write, cast, log, name, odds):
    file = SeasonFile(write(toml(entry("note", 2, note="Later"), candidates=cast)))
    for raw in log:
        file.apply("", lambda now, raw=raw: edits.add(now, [raw]))
    assert file.snapshot.document.log[:-1] == log
    assert file.snapshot.timeline.odds[name] == pytest.approx(odds)


@pytest.mark.parametrize(
    ("log", "place"),
    [
        ([clue("Bo", 2)], None),
        ([clue("Bo", 2), entry("test", out="Di")], 1),
        ([entry("exit", who="Cy"), entry("test", out="Di"), clue("Bo", 2)], 0),
        ([entry("exit", who="Cy"), clue("Bo", 2), entry("new-mole")], 2),
        ([entry("test", out="Di", off=True)], None),
        ([entry("test", 0, out="Di")], None),
    ],
)
def test_the_earlier_place(log, place):
    assert season(*log).earlier_place_for(season(clue("Ann", 2)).log[0]) == place


@pytest.mark.parametrize(
    ("log", "episode"),
    [
        ([clue("Bo", 2, 3)], 3),
        ([entry("test", 3, out="Di")], 4),
        ([entry("test", 3, out="Di"), entry("answer", 3, by="Di", who="Bo")], 4),
        ([entry("test", 3, out="Di"), clue("Bo", 2, 3)], 3),
        ([clue("Bo", 2, 3), entry("test", 3, out="Di"), clue("Bo", 2, 3)], 4),
        ([entry("test", 3, unseen=["Bo", "Di"])], 3),
        ([entry("test", 2, unseen=["Bo", "Di"]), entry("test", 3, out="Di", settles=True)], 3),
        ([entry("new-mole", 3, who="Di"), clue("Bo", 2, 3)], 3),
        ([entry("exit", 3, who="Di"), clue("Bo", 2, 3)], 3),
        ([entry("reveal", 3, who="Di")], 1),
    ],
)
def test_where_a_viewer_picks_up(log, episode):
    assert season(*log).opening_episode == episode


def notes(text):
    """ "a1 b2" is note a in episode 1, and note b in episode 2."""
    return [entry("note", int(word[1]), note=word[0]) for word in text.split()]


@pytest.mark.parametrize(
    ("before", "index", "episode", "after"),
    [
        ("a1 b1 c1", 1, 2, "a1 b2 c2"),
        ("a1 b1 c1 d2", 1, 2, "a1 b2 c2 d2"),
        ("a1 b1 c1 d2 e3", 1, 3, "a1 d2 b3 c3 e3"),
        ("a1 b2 c2 d2 e3", 2, 1, "a1 c1 d1 b2 e3"),
        ("a2 b1 c2 d3 e1", 1, 2, "b2 e2 a2 c2 d3"),
        ("a1 b1", 0, 1, "a1 b1"),
    ],
)
def test_an_entry_moves_with_all_that_follows_it_as_one_change(write, before, index, episode, after):
    file = SeasonFile(path := write(toml(*notes(before))))
    file.apply("", lambda now: edits.move_to_episode(now, edits.target_at(now, index), episode, True))
    assert file.snapshot.document.log == notes(after)
    path.write_text(path.read_text("utf-8") + "# from outside\n", "utf-8")
    file.undo()
    assert file.snapshot.document.log == notes(before)


def test_the_refusal_to_remove_a_candidate_is_the_same_whoever_leaves_later(write):
    snapshot = SeasonFile(write(toml(clue("Ann", 2), entry("test", 5, out=["Ann", "Bo"])))).snapshot
    refusals = {}
    for name in ("Ann", "Bo", "Cy"):
        with pytest.raises(MolehillError) as caught:
            edits.remove_candidate(snapshot, name, episode=1)
        refusals[name] = caught.value.cause.replace(name, "X")
    assert refusals["Ann"] == "X is named in entry 1."
    assert refusals["Bo"] == refusals["Cy"]


@pytest.mark.parametrize(
    ("priors", "expected"),
    [
        ({"Ann": "40%", "Bo": "30%", "Cy": "10%", "Di": "20%"}, {"Ann": 0.5, "Bo": 0.375, "Cy": 0.125}),
        ({"Ann": "40%", "Di": "20%"}, {"Ann": 0.4}),
    ],
    ids=["everyone has one", "some have none"],
)
def test_the_starting_odds_still_add_up(write, priors, expected):
    path = write(toml(priors=priors))
    change_once(path, lambda now: edits.remove_candidate(now, "Di"))
    assert load(path).candidates == ("Ann", "Bo", "Cy")
    assert load(path).priors == pytest.approx(expected)
