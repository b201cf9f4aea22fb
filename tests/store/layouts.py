"""A season in each valid layout, and random changes to it."""

from faces import edits
from made_up import any_evidence, clue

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
