"""Sets in a season's file, and the edits that follow through into them."""

from random import Random

import pytest
from driving import watching
from faces import MolehillError, SeasonFile, edits
from long_seasons import long_season
from made_up import clue, entry, season, timeline, toml

from molehill import SeasonError, read_season

SETS = {"man": ["Bo", "di"], "Café": ["Ann", "Bo"], "has a dog": []}


def split(one, other, episode=1):
    return entry("split", episode, groups=[{"who": one, "chance": 0.7}, {"who": other, "chance": 0.3}])


@pytest.mark.parametrize(
    ("with_sets", "with_names"),
    [
        (clue("MAN", 2), clue(["Bo", "Di"], 2)),
        (clue("Not  man", 2), clue(["Ann", "Cy"], 2)),
        (clue("niet Ann", 2), clue(["Bo", "Cy", "Di"], 2)),
        (clue(["man", "cafe", "Bo"], 2), clue(["Ann", "Bo", "Di"], 2)),
        (split("man", "not man"), split(["Bo", "Di"], ["Ann", "Cy"])),
        (entry("answer", by="Ann", who="man"), entry("answer", by="Ann", who=["Bo", "Di"])),
        (entry("test", out="Ann", exempt="man"), entry("test", out="Ann", exempt=["Bo", "Di"])),
        (entry("exit", who="man"), entry("exit", who=["Bo", "Di"])),
        (entry("money", amount=-500, who="man"), entry("money", amount=-500, who=["Bo", "Di"])),
        (
            entry("observation", likelihoods={"man": 0.9, "Di": 0.5, "not man": 0.1}),
            entry("observation", likelihoods={"Bo": 0.9, "Di": 0.5}, others=0.1),
        ),
    ],
)
def test_a_set_gives_the_odds_of_its_names(with_sets, with_names):
    assert timeline(with_sets, sets=SETS).odds == pytest.approx(timeline(with_names).odds)


def test_leavers_are_dropped_where_an_entry_needs_people_in_the_game():
    log = season(
        entry("test", out="Di"),
        entry("answer", by="Ann", who="man"),
        entry("answer", 2, by="Ann", who="man"),
        split("man", "not man", 2),
        entry("test", 2, exempt="man", jokers={"man": 1}),
        entry("return", 3, who="man"),
        sets=SETS,
    ).log
    assert (log[1].who, log[2].who, log[3].groups[0].who) == (("Bo", "Di"), ("Bo",), ("Bo",))
    assert (log[4].exempt, log[4].jokers, log[5].who) == (("Bo",), {"Bo": 1}, ("Di",))


def test_a_newcomer_is_in_a_set_only_once_they_join():
    both = [clue("man", 2), clue("not man", 2)]
    later = [each | {"episode": 2} for each in both]
    whole = season(*both, entry("join", 2, who=["Ed", "Flo"]), *later, sets={"man": ["Bo", "Ed"]})
    assert [each.who for each in whole.log[:2]] == [("Bo",), ("Ann", "Cy", "Di")]
    assert [each.who for each in whole.log[3:]] == [("Bo", "Ed"), ("Ann", "Cy", "Di", "Flo")]
    assert whole.until(1).roster.sets == {"man": ("Bo",)}


def test_a_set_may_join():
    assert list(timeline(entry("join", who="late"), sets={"late": ["Ed", "Flo"]}).odds)[4:] == ["Ed", "Flo"]


@pytest.mark.parametrize("who", ["has a dog", "not has a dog", ["Ann", "has a dog"]])
def test_an_entry_waits_for_an_empty_set_and_then_counts_from_its_own_episode(write, who):
    file = SeasonFile(write(toml(clue(who, 3), entry("note", 2, note="Later"), sets=SETS)))
    assert set(file.snapshot.timeline.odds.values()) == {0.25}
    [warning] = file.snapshot.warnings(file.snapshot.timeline)
    assert 'waiting for the set "has a dog"' in warning.cause
    file.apply("", lambda now: edits.set_sets(now, {"has a dog": ["Ann"]}))
    assert file.snapshot.timeline.by_episode[1]["Ann"] == pytest.approx(0.1 if "not" in who[:3] else 0.5)
    assert not file.snapshot.warnings(file.snapshot.timeline)


@pytest.mark.parametrize(
    ("log", "sets", "words"),
    [
        ([], {"bo": ["Ann"]}, "cannot have the name of Bo"),
        ([], {"man": [], "Man": []}, "two sets"),
        ([clue("man", 2)], {"man": ["Boo"]}, 'Did you mean "Bo"'),
        ([], {"man": ["Bo"], "woman": ["not man"]}, "is a set"),
        ([clue("not men", 2)], SETS, 'Did you mean "man"'),
        ([entry("answer", by="man", who="Ann")], SETS, "is a set"),
        ([entry("stake", points={"man": 10})], SETS, "is a set"),
        ([split("man", "Café")], SETS, "Bo is in two groups"),
        ([entry("reveal", who="man")], SETS, "one name"),
        ([entry("attempts", failed={"man": 1, "Café": 2})], SETS, "Bo is in two of these sets"),
    ],
)
def test_slips(log, sets, words):
    with pytest.raises(SeasonError, match=words) as caught:
        season(*log, sets=sets)
    assert len(caught.value.problems) == 1


def opened(write, *log):
    return SeasonFile(write(toml(*log, sets=SETS)))


def test_renaming_follows_through(write):
    poll = entry("stake", points={"Bo": 5}, by="Bo")
    file = opened(
        write, clue(["NOT man", "not bo"], 2), entry("attempts", failed={"man": 1}, task="man"), poll
    )
    odds = list(file.snapshot.timeline.odds.values())
    file.apply("", lambda now: edits.rename(now, "man", "a man"))
    file.apply("", lambda now: edits.rename(now, "Bo", "Bob"))
    data = file.snapshot.document.data
    assert data["sets"] == {"a man": ["Bob", "di"], "Café": ["Ann", "Bob"], "has a dog": []}
    assert data["log"] == [
        clue(["not a man", "not Bob"], 2),
        entry("attempts", failed={"a man": 1}, task="man"),
        entry("stake", points={"Bob": 5}, by="Bo"),
    ]
    assert list(file.snapshot.timeline.odds.values()) == odds


@pytest.mark.parametrize("name", ["ann", "cafe", "not Ann", " "])
def test_a_set_and_a_candidate_need_a_name_of_their_own(write, name):
    snapshot = opened(write).snapshot
    with pytest.raises(MolehillError):
        edits.rename(snapshot, "man", name)
    with pytest.raises(MolehillError):
        edits.add_candidate(snapshot, name)


def test_an_edit_keeps_the_reference_or_drops_it_as_asked(write):
    file = opened(write, clue("MAN", 2))
    for raw, written in [
        (clue("man", 3), "MAN"),
        (clue(["Bo", "Di"], 3), ["Bo", "Di"]),
        (clue("man", 3), ["man"]),
    ]:
        file.apply("", lambda now, raw=raw: edits.rewrite(now, edits.target_at(now, 0), [raw]))
        assert file.snapshot.document.log == [clue(written, 3)]


def test_removing(write):
    file = opened(write, clue("not man", 2))
    file.apply("", lambda now: edits.remove_candidate(now, "Bo"))
    file.apply("", lambda now: edits.remove_set(now, "has a dog"))
    assert file.snapshot.document.data["sets"] == {"man": ["di"], "Café": ["Ann"]}
    with pytest.raises(MolehillError, match="named in entry 1"):
        edits.remove_set(file.snapshot, "man")


def test_correcting_a_set_keeps_a_newcomer_who_is_not_on_view(write):
    file = SeasonFile(write(toml(entry("join", 3, who="Ed"), sets={"man": ["Bo", "Ed"]})))
    file.apply("", lambda now: edits.set_sets(now, {"Man": ["Di"]}, episode=1))
    assert file.snapshot.season.sets == {"man": ("Ed", "Di")}


def test_an_entry_in_a_form_is_checked_at_its_place():
    whole = season(entry("exit", who="Bo"), sets=SETS)
    assert edits.entry_of(split("man", "Café"), whole).named() == ("Di", "Ann")
    with pytest.raises(SeasonError, match="two groups"):
        edits.entry_of(split("man", "Café"), whole, place=0)


def test_a_hint_offers_no_set_where_only_a_name_will_do():
    with pytest.raises(SeasonError, match=r'"Zed" is not a candidate\. Choose from Ann, Bo, Cy or Di\.'):
        season(entry("stake", points={"Zed": 10}), sets={"man": ["Bo"]})


@pytest.mark.parametrize("seed", range(5))
def test_entries_that_are_added_at_the_end_give_the_season_that_reading_it_all_would(seed):
    data = long_season("sets", 40, Random(seed), cast=14, episodes=3)
    whole = read_season(data)
    shorter = read_season(data | {"log": data["log"][:-6]})
    assert shorter.reveal is None
    longer = shorter.with_entries(
        len(shorter.log), [edits.entry_of(raw, shorter) for raw in data["log"][-6:]]
    )
    assert (longer, longer.entries, longer.reveal) == (whole, whole.entries, whole.reveal)


@pytest.mark.parametrize("who", ["has a dog", "not has a dog", ["Ann", "has a dog"]])
async def test_the_app_does_not_call_an_entry_that_waits_a_slip(write, who):
    async with watching(write(toml(clue(who, 3), sets=SETS))) as viewer:
        assert "Waiting for “has a dog”" in viewer.said and "slip" not in viewer.said
