"""A problem in a later episode neither stops nor spoils an earlier one."""

import re
from pathlib import Path

import pytest
from faces import MolehillError, SeasonFile, edits, load_snapshot
from made_up import clue, entry, toml

from molehill import SeasonError, load
from molehill.errors import Problem, without_spoilers
from molehill.store.loading import sound_part_of

GOOD = toml(clue("Ann", 3, tag="lies"), entry("exit", 5, who="Bo"))
TRUST = "\n[trust]\nlies = 0.5\n"
LATER = {
    "left twice": '[[log]]\nepisode = 6\nkind = "exit"\nwho = "Bo"',
    "unknown name": '[[log]]\nepisode = 6\nkind = "reveal"\nwho = "Boo"',
    "unknown kind": '[[log]]\nepisode = 6\nkind = "revael"\nwho = "Cy"',
    "no quotes": '[[log]]\nepisode = 6\nkind = "reveal"\nwho = Cy',
    "open quote": '[[log]]\nepisode = 6\nkind = "reveal"\nwho = "Cy',
    "past mending": "[[log]]\nepisode = 6\n= = Cy [",
    "single brackets": '[log]\nepisode = 6\nkind = "reveal"\nwho = "Cy"',
    "no heading": 'episode = 6\nkind = "reveal"\nwho = "Cy"',
    "misspelt episode": '[[log]]\nepsiode = 6\nkind = "reveal"\nwho = "Cy"',
    "no episode": '[[log]]\nkind = "reveal"\nwho = "Cy"',
    "episode past the limit": '[[log]]\nepisode = 6000\nkind = "reveal"\nwho = "Cy"',
    "empty entry": "[[log]]",
    "inline among blocks": '{ episode = 6, kind = "reveal", who = "Cy" },',
}
NOTICE = "warning: a later episode has a problem.\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("slip", LATER)
def test_the_odds_are_those_of_a_sound_file(molehill, write, slip, newline):
    expected = molehill("odds", write(GOOD + TRUST), "--episode", 1, "--json")[1]
    path = write(f"{GOOD}\n{LATER[slip]}\n{TRUST}".replace("\n", newline))
    assert molehill("odds", path, "--episode", 1, "--json") == (0, expected, f"{path}: {NOTICE}")
    assert molehill("odds", path)[0] == molehill("odds", path, "--episode", 6000)[0] == 1


@pytest.mark.parametrize("command", ["odds", "why", "chart", "check", "export", "review"])
def test_every_command_works(molehill, write, command):
    expected = molehill(command, write(GOOD), "--episode", 1)[1]
    path = write(f"{GOOD}\n{LATER['left twice']}\n")
    status, output, errors = molehill(command, path, "--episode", 1)
    assert (status, output.replace(f"{path}: {NOTICE}", "")) == (0, expected)
    assert NOTICE in output + errors


def test_a_later_entry_of_an_inline_log_that_is_valid_toml_stops_no_earlier_episode(write):
    path = write(
        'candidates = ["Ann", "Bo"]\nlog = [\n  { episode = 1, kind = "clue", who = "Ann", ratio = 3 },\n'
        '  { kind = "reveal", episode = 2, who = "Boo" },\n]\n'
    )
    assert load_snapshot(path, 1).timeline.odds["Ann"] == pytest.approx(0.75)


def test_a_set_may_name_someone_who_joins_after_the_problem(write):
    log = [clue("new", 3), entry("exit", 2, who="Nobody"), entry("join", 3, who="Eva")]
    path = write(toml(*log, sets={"new": ["Ann", "Eva"]}))
    odds = load_snapshot(path, 1).timeline.odds
    assert odds == pytest.approx({"Ann": 0.5, "Bo": 1 / 6, "Cy": 1 / 6, "Di": 1 / 6})


@pytest.mark.parametrize("early", [("ratio = 3", "ratio = -3"), ("ratio = 3", "ratio 3"), ("0.5", "7")])
def test_an_earlier_problem_is_named_and_a_later_one_is_not(molehill, write, early):
    path = write(f"{GOOD}\n{LATER['left twice']}\n{TRUST}".replace(*early))
    status, _, errors = molehill("odds", path, "--episode", 1)
    assert (status, len(errors.splitlines())) == (1, 2)
    assert errors.endswith(NOTICE)
    assert "Bo" not in errors


@pytest.mark.parametrize("slip", ["left twice", "no quotes"])
def test_the_app_opens_and_follows_the_sound_part_and_its_changes_wait(write, slip):
    path = write(text := f"{GOOD}\n{LATER[slip]}\n")
    with pytest.raises(SeasonError):
        SeasonFile(path, episode=6)
    file = SeasonFile(path, episode=1)
    assert file.snapshot.sound_until == 5
    assert [each.cause for each in without_spoilers(file.problems, 5)] == ["a later episode has a problem."]
    file.apply("mine", lambda now: edits.add(now, [clue("Cy", 2, note="mine")]))
    assert path.read_text() == text
    write(text.replace("ratio = 3", "ratio = 4"))
    assert file.refresh()
    assert [each.ratio for each in file.snapshot.season.log[:2]] == [4, 2]
    write(GOOD)
    assert SeasonFile(path).has_recovered
    assert [each.note for each in load(path).log] == ["", "mine", ""]


@pytest.mark.parametrize("slip", ["left twice", "no quotes"])
def test_a_question_has_steps(molehill, write, slip):
    path = write(f'about = "question"\n{GOOD}\n{LATER[slip]}\n')
    assert "a later step has a problem" in molehill("odds", path, "--episode", 1)[2]
    assert "episode" not in molehill("odds", path)[2].replace(str(path), "")


@pytest.mark.parametrize(
    "join",
    [
        'kind = "join"\nwho = "new"',
        'kind = "jion"\nwho = "Eva"',
        'kind = "join"\nwho = Eva',
        'kind = "join"\nwho = "new',
        'kind = "join"\nwhoo = "eva"',
    ],
)
def test_a_set_may_name_someone_whose_join_is_hard_to_read(write, join):
    text = toml(clue("new", 3), entry("exit", 4, who="Nobody"), sets={"new": ["Ann", "Eva"]})
    odds = load_snapshot(write(f"{text}\n[[log]]\nepisode = 3\n{join}\n"), 1).timeline.odds
    assert odds == pytest.approx({"Ann": 0.5, "Bo": 1 / 6, "Cy": 1 / 6, "Di": 1 / 6})


def test_a_misspelt_member_is_no_newcomer(write):
    with pytest.raises(SeasonError, match='"Boo" is not'):
        load_snapshot(write(toml(clue("man", 3), clue("Boo", 2, 3), sets={"man": ["Boo"]})), 1)


@pytest.mark.parametrize("slip", ["Zed", "Evi"])
def test_a_hint_names_a_newcomer_only_once_they_have_joined(molehill, write, slip):
    path = write(toml(clue(slip, 2), entry("join", 5, who="Eva"), clue(slip, 2, 5), sets={"new": [slip]}))
    early = molehill("odds", path, "--episode", 1)[2]
    assert early.count(slip) == 2
    assert "Eva" not in early
    assert molehill("odds", path)[2].count("Eva") == 1


def test_a_new_name_does_not_give_a_newcomer_away(write):
    now = load_snapshot(write(toml(entry("join", 5, who="Éva"), sets={"man": ["Bo"]})))
    for plan in (
        lambda episode: edits.add_candidate(now, "eva", episode),
        lambda episode: edits.rename(now, "Ann", "eva", episode),
        lambda episode: edits.rename(now, "man", "not eva", episode),
        lambda episode: edits.set_sets(now, {"eva": []}, episode),
    ):
        with pytest.raises(MolehillError, match="That name cannot be used"):
            plan(4)
        with pytest.raises(MolehillError, match="Éva"):
            plan(5)


@pytest.mark.parametrize("form", ["--ascii", "--csv", "--json"])
def test_rates_mention_a_later_problem(molehill, write, form):
    path = write(toml(entry("attempts", failed={"Ann": 1}), entry("exit", 3, who="Zed")))
    status, output, errors = molehill("rates", path, "--episode", 1, form)
    assert status == 0
    assert NOTICE.strip() in " ".join((output + errors).split())


ENTRIES = [
    'episode = 1|kind = "clue"|who = "Ann"|ratio = 3',
    'episode = 2|kind = "attempts"|failed = { Bo = 2 }|passed = { Cy = 1, Di = 2 }',
    'kind = "split"|episode = 3|groups = [{ who = ["Ann"], chance = 0.4 }, { who = ["Bo"], chance = 0.6 }]',
    'episode = 4|kind = "clue"|who = ["Bo", "Cy"]|ratio = 2',
]
CAST = 'candidates = ["Ann", "Bo", "Cy", "Di"]\n'
LAYOUTS = {
    "blocks": (CAST, "\n[[log]]\n", "\n", "\n", TRUST),
    "inline": (CAST + "log = [\n", "  { ", ", ", " },\n", "]\n" + TRUST),
    "inline, at the margin": (CAST + "log = [\n", "{ ", ", ", " }, # seen\n\n", ']\ntitle = "T"\n'),
    "inline over lines, flat": (CAST + "log = [\n", "{\n", ",\n", "\n},\n", "]\n"),
    "inline on one line": (CAST + "log = [", "{ ", ", ", " }, ", "]\n" + TRUST),
    "inline over lines": (CAST + "log = [\n", "  {\n    ", ",\n    ", ",\n  },\n", "]\n"),
}


def with_a_mark_missing_or_doubled(layout):
    """The sound text, and then every way to break one mark in an entry after the first."""
    top, opening, between, closing, bottom = LAYOUTS[layout]
    first, *later = (opening + keys.replace("|", between) + closing for keys in ENTRIES)
    rest = "".join(later) + bottom[:1] * bottom.startswith("]")
    bottom = bottom.removeprefix("]")
    yield top + first + rest + bottom
    first_said = rest.index("episode = 2")
    for at in (at for at, mark in enumerate(rest) if mark in '{}[],="' and at > first_said):
        for broken in (rest[:at] + rest[at + 1 :], rest[: at + 1] + rest[at:]):
            yield top + first + broken + bottom


def test_no_mark_that_is_missing_or_doubled_in_a_later_entry_stops_an_earlier_episode():
    sound, *broken = with_a_mark_missing_or_doubled("blocks")
    expected = sound_part_of(sound, Path("x"), 1).timeline.by_episode[1]
    for text in broken:
        assert sound_part_of(text, Path("x"), 1).timeline.by_episode[1] == expected, text


@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if layout != "blocks"])
def test_a_slip_in_an_inline_log_may_stop_the_file_but_shows_nothing_of_a_later_entry(
    molehill, write, layout
):
    for text in list(with_a_mark_missing_or_doubled(layout))[1::3]:
        errors = molehill("odds", write(text), "--episode", 1)[2]
        assert not re.search(r"\b(Bo|Cy|Di|split|attempts)\b", errors), text


def test_a_log_on_one_line_is_not_shown_to_mend_it(molehill, write):
    log = '{ episode = 1, kind = "exit", who = "Di" }, { episode = 6, kind = "reveal", who = Cy }'
    errors = molehill("odds", write(f"{CAST}log = [{log}]\n"), "--episode", 6)[2]
    assert errors.endswith(":2: names need quotes.\n")


def test_a_byte_that_is_not_utf8_is_a_problem_of_its_own_episode(molehill, write):
    path = write(GOOD)
    path.write_bytes(f'{GOOD}\n[[log]]\nepisode = 6\nkind = "note"\nnote = "café"\n'.encode("cp1252"))
    assert molehill("odds", path, "--episode", 5)[::2] == (0, f"{path}: {NOTICE}")
    assert "not UTF-8" in molehill("odds", path, "--episode", 6)[2]
    assert SeasonFile(path, episode=1).snapshot.sound_until == 5


def test_a_later_problem_that_stops_everything_says_so():
    [shown] = without_spoilers([Problem("Bo left.", line=9, hidden_before=6)], 1, blocks=True)
    assert str(shown).startswith("a later episode has a problem. It keeps the whole file from being read.")
