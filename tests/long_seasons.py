"""Invented seasons of one shape each, as long as is asked for: for the benchmark and the tests of growth."""

from made_up import clue, entry, season_data

# The limits of docs/format.md.
MOST_CANDIDATES, LAST_EPISODE = 100, 200
_SETS = 20
_SHARE_OUT_AND_BACK = {"churn": 1 / 9, "turnover": 1 / 2}


def _clue(random, playing, episode, tag="sabotage"):
    return clue(random.choice(playing), random.choice([0.5, 0.8, 1.25, 2]), episode, tag=tag)


def _newcomer(random, playing, episode):
    """Whoever joined last is last in `playing`, and gets a category of clues."""
    return clue(playing[-1], 1.25, episode) if random.random() < 0.1 else _clue(random, playing, episode)


def _split(random, playing, episode):
    some, share = random.sample(playing, 10), random.randint(30, 70)
    groups = [{"who": some[:5], "chance": f"{share}%"}, {"who": some[5:], "chance": f"{100 - share}%"}]
    return entry("split", episode, groups=groups)


def _observation(random, playing, episode):
    likelihoods = {name: random.randint(3, 7) / 10 for name in random.sample(playing, 10)}
    return entry("observation", episode, likelihoods=likelihoods, others=0.5)


def _attempts(random, playing, episode):
    one, other = random.sample(playing, 2)
    return entry("attempts", episode, failed={one: 1}, passed={other: random.randint(1, 3)})


def _crowded_attempts(random, playing, episode):
    some = random.sample(playing, random.randint(2, min(16, len(playing))))
    counts = {name: random.randint(1, 3) for name in some}
    passed = {name: counts.pop(name) for name in some[::2]}
    return entry("attempts", episode, failed=counts, passed=passed)


def _answer(random, playing, episode):
    return entry("answer", episode, by=random.choice(playing), who=random.sample(playing, 10))


def _suspicion(random, playing, episode):
    by, who = random.sample(playing, 2)
    return entry("suspicion", episode, by=by, who=who)


def _money(random, playing, episode):
    one, other = random.sample(playing, 2)
    return entry("money", episode, amount=random.choice([-500, 250]), who=one, helpers=[other])


def _poll(random, playing, episode):
    votes = {name: random.randint(1, 99) for name in random.sample(playing, 10)}
    return entry("poll", episode, source=f"forum {random.randrange(100)}", votes=votes)


def _belief(random, playing, episode):
    return entry("belief", episode, who=random.sample(playing, 5), chance=random.randint(1, 20) / 100)


def _about_a_set(random, playing, episode):
    some = f"set {random.randrange(_SETS)}"
    return random.choice(
        [
            clue(some, random.choice([0.8, 1.25]), episode),
            entry("attempts", episode, failed={some: 1}),
            entry("answer", episode, by=random.choice(playing), who=some),
        ]
    )


def _cliffhanger(random, playing, episode):
    unseen = random.sample(playing, len(playing) * 3 // 5)
    return entry("test", episode, unseen=unseen, jokers={random.choice(playing): 1})


def _out_and_back(who, episode):
    return [entry("exit", episode, who=who), entry("return", episode, who=who)]


def _one_of(*makers):
    return lambda random, playing, episode: random.choice(makers)(random, playing, episode)


SHAPES = {
    "newcomer": _newcomer,
    "tags": lambda random, playing, episode: _clue(random, playing, episode, f"tag {random.getrandbits(14)}"),
    "splits": _split,
    "observations": _observation,
    "attempts": _attempts,
    "crowds": _crowded_attempts,
    "answers": _answer,
    "suspicions": _suspicion,
    "polls": _poll,
    "beliefs": _belief,
    "books": _one_of(_belief, _belief, _clue),
    "returns": _one_of(_clue, _money),
    "churn": _one_of(_clue, _money),
    "overlaps": _one_of(_clue, _attempts, _money),
    "clashes": _one_of(_clue, _crowded_attempts),
    "sets": _about_a_set,
    "turnover": _one_of(_clue, _money),
    "cliffhangers": _one_of(_clue, _clue, _clue, _cliffhanger),
    "mixed": _one_of(_clue, _clue, _split, _observation, _attempts, _answer, _money, _poll, _belief),
}


def long_season(shape, entries, random, cast=MOST_CANDIDATES, episodes=LAST_EPISODE):
    """A test ends every third episode, a newcomer joins halfway, and the last entry is the reveal.

    In "returns" someone leaves and comes back in every episode. In "churn" that is a fifth of all entries,
    and in "turnover" two thirds. In "sets" each entry is about half of the cast.
    In "overlaps" the fewer the episodes, the more often a clue and a fact tell of the same event.
    """
    playing = [f"P{number}" for number in range(1, cast)]
    candidates, log = list(playing), []
    for episode in range(1, episodes + 1):
        if episode == episodes // 2:
            playing.append("New")
            log.append(entry("join", episode, who="New"))
        if shape == "returns":
            log += _out_and_back(random.choice(playing), episode)
        while len(log) < entries * episode // episodes - 2:
            if shape in _SHARE_OUT_AND_BACK and random.random() < _SHARE_OUT_AND_BACK[shape]:
                log += _out_and_back(random.choice(playing), episode)
            else:
                log.append(SHAPES[shape](random, playing, episode))
        if episode % 3 == 0 and episode < episodes and len(playing) > 12:
            out = playing.pop(random.randrange(len(playing) - 1))
            log.append(entry("test", episode, out=out, jokers={playing[0]: 1}))
    data = season_data(*log, entry("reveal", episodes, who=playing[0]), candidates=candidates)
    if shape == "sets":
        data["sets"] = {f"set {number}": random.sample(candidates, cast // 2) for number in range(_SETS)}
    return data
