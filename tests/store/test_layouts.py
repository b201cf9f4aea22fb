"""Changes keep what the user wrote, in any valid layout."""

from collections import Counter
from difflib import ndiff
from random import Random

import pytest
import tomli
from made_up import any_evidence, clue, entry

from molehill import SeasonError, load
from molehill.errors import MolehillError
from molehill.store.saving.season_file import SeasonFile
from molehill.store.text import edits
from molehill.store.toml.nodes import comments_in

TABLES = '''\
# top
title = 'Mine'   # about the title
candidates = [
  "Ann",  # the baker
  # between
  "Bo", "Chloé",
  "Di" # last, no comma
]

[priors]
ann = "40%"  # a feeling

# ---- Episode 1 ----

# above the clue
[[log]]   # on the header
kind    = "clue"
episode = 1
who     = 'bo'   # trailing
if_mole = "75%"
# inside
if_not  = 0.50
note = """
[[log]]
# not a comment
"""
[[ log ]]
  episode = 1
  kind = "split"
  # before a group
  [[log.groups]]
  who = ["Ann", "Bo"] # first group
  chance = "1/2"

  [[log.groups]] # second group
  who = "Chloe"
  chance = 0.5

[[log]]
episode = 2
kind = "observation"
others = 0.5

[trust] # in the middle
sabotage = 0.6

[log.likelihoods]
Ann = 0.9 # sure
"Chloé" = "10%"

[["log"]]
episode = 2
kind = "attempts"
failed.Ann = 1 # dotted
failed . "Bo" = 2
passed = { Di = 1,Bo=3 }
# the end, without a newline'''

INLINE = """\
candidates = ["Ann", "Bo", "Chloé", "Di"]
priors.Ann = "40%" # dotted
log = [ # opening
  # above
  { episode = 1, kind = "clue", who = "Bo", ratio = 2 }, # first
  { episode = 1, kind = "attempts", failed.Ann = 1, passed = { Bo = 1 } },
  { episode = 1, kind = "note", note = "a" }, { episode = 2, kind = "note", note = "a, ] #" }
  # before the comma
  , { episode = 2, kind = "split", groups = [
     { who = "Ann", chance = 0.5 }, # deep
     { who = ["Bo", "Di"], chance = 0.5 } ] } # last
]

[trust] # after the log
sabotage = 0.6
"""
OVER_LINES = """\
candidates = ["Ann", "Bo", "Chloé", "Di"]
priors = { # opening
  Ann = "40%", # sure
}
sets = {
  pair = ["Ann", "Bo"] }
log = [
  {
    episode = 1, # first
    # between
    kind = "attempts",
    failed = { Ann = 1, },
    passed = {
      Bo = 1 # no comma
    },
  },
  { episode = 2, kind = "clue", # half
    who = "pair", ratio = 2, },
]
"""
BARE = 'candidates = ["Ann", "Bo", "Chloé", "Di"] # all there is'
LAYOUTS = {
    "tables": TABLES,
    "windows": "\ufeff" + TABLES.replace("\n", "\r\n"),
    "inline": INLINE,
    "inline windows": INLINE.replace("\n", "\r\n"),
    "bare": BARE,
    "empty list": BARE + "\nlog = []\n",
    "tables over lines": OVER_LINES,
}


def any_plan(random, snapshot):
    season = snapshot.season
    names = list(season.candidates)
    raw = any_evidence(random, names, random.randint(1, 3))
    plans = [
        lambda now: edits.add(now, [raw]),
        lambda now: edits.add(now, [raw]),
        lambda now: edits.rename(now, random.choice(names), f'Zoë "{random.randrange(10**6)}'),
        lambda now: edits.add_candidate(now, f"N{random.randrange(10**6)}"),
        lambda now: (
            edits.remove_candidate(now, names[-1]) if len(names) > 4 else edits.set_title(now, "Short")
        ),
        lambda now: edits.set_title(now, random.choice(["", "A # title"])),
        lambda now: edits.set_friends(now, random.sample(["a.toml", "../b c.toml"], random.randint(0, 2))),
        lambda now: edits.set_sets(
            now, {f"set {random.random()}": random.sample(names, random.randint(0, 3))}
        ),
        lambda now: edits.set_priors(now, {name: random.choice([None, None, "5%"]) for name in names[:3]}),
        lambda now: edits.set_trust(
            now, {random.choice(["sabotage", "group choice"]): random.choice([None, 0.3])}
        ),
    ]
    if season.sets:
        some_set = random.choice(list(season.sets))
        plans += [
            lambda now: edits.add(now, [clue([f"not {some_set}", names[0]], 2)]),
            lambda now: edits.rename(now, some_set, f"Set {random.random()}"),
            lambda now: edits.set_sets(now, {some_set: [] if season.sets[some_set] else names[:2]}),
            lambda now: edits.remove_set(now, some_set),
        ]
    if season.log:
        target = edits.target_at(snapshot, random.randrange(len(season.log)))
        alike = (any_evidence(random, names, target.raw["episode"]) for _ in range(200))
        similar = next((each for each in alike if each["kind"] == target.raw["kind"]), raw)
        plans += 2 * [
            lambda now: edits.remove(now, target),
            lambda now: edits.toggle_mute(now, target),
            lambda now: edits.rewrite(now, target, [similar]),
            lambda now: edits.rewrite(now, target, [similar]),
            lambda now: edits.move_to_episode(now, target, random.randint(1, 3)),
            lambda now: edits.move_to_episode(now, target, random.randint(1, 3), with_following=True),
            lambda now: edits.move_within_episode(now, target, random.random() < 0.5),
        ]
    return random.choice(plans)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("layout", LAYOUTS)
def test_random_edits_lose_no_comment_and_undo_to_the_same_bytes(layout, seed, write):
    random, path = Random(seed), write(LAYOUTS[layout])
    file, history = SeasonFile(path), [path.read_bytes()]
    for _ in range(25):
        try:
            file.apply("", any_plan(random, file.snapshot))
        except MolehillError as refusal:
            assert "already the" in str(refusal) or "is named in" in str(refusal)
            continue
        history.append(path.read_bytes())
        text = history[-1].decode("utf-8-sig")
        assert Counter(comments_in(text)) == Counter(comments_in(LAYOUTS[layout]))
        assert tomli.loads(text) == file.snapshot.document.data
        assert load(path) == file.snapshot.season
        assert text.count("\r\n") == (text.count("\n") if "windows" in layout else 0)
        assert history[-1].startswith(b"\xef\xbb\xbf") == (layout == "windows")
    for earlier in reversed(history[:-1]):
        file.undo()
        assert path.read_bytes() == earlier
    while file.undone:
        file.redo()
    assert path.read_bytes() == history[-1]


def changed_lines(write, plan, text=TABLES):
    file = SeasonFile(write(text))
    file.apply("", plan)
    lines = ndiff(text.splitlines(), file.path.read_text("utf-8").splitlines())
    return [line for line in lines if line[0] in "+-"]


def test_an_edit_changes_only_its_line_and_keeps_every_spelling(write):
    def plan(now):
        old = now.season.log[0]
        raw = entry("clue", who="Bo", if_mole=0.75, if_not="40%", note=old.note)
        return edits.rewrite(now, edits.target_at(now, 0), [raw])

    assert changed_lines(write, plan) == ["- if_not  = 0.50", '+ if_not  = "40%"']


def test_a_rename_changes_names_and_no_other_text(write):
    text = 'candidates = ["Bo", "Al"]\n[trust]\nBo = 1\n'
    text += '[[log]]\nepisode = 1\nkind = "poll"\nsource = "Bo"\nvotes = { bo = 1 } # Bo\n'
    assert changed_lines(write, lambda now: edits.rename(now, "Bo", "Bö"), text)[1::2] == [
        '+ candidates = ["Bö", "Al"]',
        '+ votes = { "Bö" = 1 } # Bo',
    ]


def test_a_new_entry_reads_like_the_manual_and_goes_before_the_reveal_and_its_comment(write):
    file = SeasonFile(write(BARE + '\n\n# Sad\n[[log]]\nepisode = 1\nkind = "reveal"\nwho = "Di"\n'))
    file.apply("", lambda now: edits.add(now, [clue(["Ann", "Bo"], 2)]))
    added = '[[log]]\nepisode = 1\nkind = "clue"\nwho = ["Ann", "Bo"]\nratio = 2\n'
    assert file.path.read_text("utf-8").startswith(f"{BARE}\n\n{added}\n# Sad\n[[log]]")


@pytest.mark.parametrize("episode", [2, 3])
def test_an_entry_moved_in_an_inline_log_takes_its_comments_along(write, episode):
    file = SeasonFile(write(INLINE))
    file.apply("", lambda now: edits.move_to_episode(now, edits.target_at(now, 0), episode))
    moved = f'  {{ episode = {episode}, kind = "clue", who = "Bo", ratio = 2 }} # first\n]'
    assert f"] }}, # last\n  # above\n{moved}" in file.path.read_text("utf-8")
    file.apply("", lambda now: edits.move_to_episode(now, edits.target_at(now, 3), 0))
    text = file.path.read_text("utf-8")
    assert text.index("episode = 0") < text.index("# deep") < text.index("# last") < text.index("attempts")


def test_a_moved_entry_takes_its_comments_along(write):
    file = SeasonFile(write(TABLES))
    file.apply("", lambda now: edits.move_to_episode(now, edits.target_at(now, 0), 3))
    text = file.path.read_text("utf-8")
    assert (
        text.index("Episode 1")
        < text.index("attempts")
        < text.index("# above the clue\n[[log]]   # on the header")
    )


def test_a_change_that_later_entries_depend_on_is_refused(write):
    file = SeasonFile(write(BARE))
    file.apply("", lambda now: edits.add(now, [entry("exit", who="Bo"), entry("return", who="Bo")]))
    before = file.path.read_bytes()
    with pytest.raises(SeasonError, match=r"entry 2 \(return"):
        file.apply("", lambda now: edits.toggle_mute(now, edits.target_at(now, 0)))
    assert file.path.read_bytes() == before
