"""Invented seasons for the tests and the benchmarks."""

import math

import pytest
import tomli_w

from molehill import load, read_season, replay
from molehill.store.spoilers import Progress, remember_progress

FOUR = ["Ann", "Bo", "Cy", "Di"]
TWELVE = ["Ann", "Bo", "Chloé", "Dirk", "Eva", "Finn", "Gitte", "Hugo", "Ida", "Jan Willem", "Kim", "Lars"]
AWKWARD = ["[/]", "[@click=app.quit]x", "Es\x1b[31mc", "Maïté", "王", "=1+1", "a|b<c>&*d*"]


def entry(kind, episode=1, **keys):
    return {"episode": episode, "kind": kind, **keys}


def clue(who, ratio, episode=1, **keys):
    return entry("clue", episode, who=who, ratio=ratio, **keys)


def season_data(*log, candidates=FOUR, **settings):
    return {"candidates": list(candidates), **settings, "log": list(log)}


def season(*log, **settings):
    return read_season(season_data(*log, **settings))


def timeline(*log, **settings):
    return replay(season(*log, **settings))


def _inline(value):
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}" if value else "{}"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def _pairs(table):
    return [tomli_w.dumps({str(key): 0}).removesuffix("0\n") + _inline(value) for key, value in table.items()]


def block(raw):
    """One entry as TOML, with a line for each key."""
    return "\n".join(["[[log]]", *_pairs(raw), ""])


def toml_of(data):
    top = _pairs({key: value for key, value in data.items() if key != "log"})
    return "\n".join([*top, "", *map(block, data["log"])])


def toml(*log, **settings):
    return toml_of(season_data(*log, **settings))


def logistic(log_odds):
    return 1 / (1 + math.exp(-log_odds))


def alike(by_episode):
    """A list of odds, but for the rounding: a newcomer adds a column to every sum, also before they join."""
    return [pytest.approx(odds, rel=1e-12, abs=1e-15) for odds in by_episode]


def any_judgement(random, playing, episode):
    some = random.sample(playing, random.randint(1, len(playing) - 1))
    rest = [name for name in playing if name not in some]
    share = random.randint(10, 90)
    groups = [{"who": some, "chance": f"{share}%"}, {"who": rest, "chance": f"{100 - share}%"}]
    likelihoods = {name: random.randint(1, 9) / 10 for name in some}
    cases = [{"chance": 0.75, "likelihoods": likelihoods}, {"chance": 0.25, "likelihoods": {some[0]: "1/3"}}]
    tag = random.choice([{}, {"tag": "sabotage"}, {"tag": "egoism", "note": "Took the # joker"}])
    return tag | random.choice(
        [
            clue(some[0], random.choice([0.5, 0.8, 1.25, 2]), episode),
            clue(some[0], random.choice([0.5, 0.8, 1.25, 2]), episode),
            entry("clue", episode, who=some, if_mole="75%", if_not=0.5),
            entry("split", episode, groups=groups),
            entry("observation", episode, likelihoods=likelihoods, others="50%"),
            entry("observation", episode, cases=cases, others=0.4),
        ]
    )


def any_evidence(random, playing, episode):
    if random.random() < 0.6:
        return any_judgement(random, playing, episode)
    one, other = random.sample(playing, 2)
    return random.choice(
        [
            entry("answer", episode, by=one, who=random.sample(playing, random.randint(1, len(playing) - 1))),
            entry("money", episode, amount=random.choice([-500, 250, 1000]), who=one, helpers=[other]),
            entry("attempts", episode, failed={one: 1}, passed={other: 2}),
            entry("poll", episode, source=random.choice(["forum", "gut"]), shares={one: "40%"}),
            entry("poll", episode, source="paper", votes={one: 12, other: 3}),
            entry("belief", episode, who=[one], chance=random.choice([0.2, 0.6])),
            entry("note", episode, note="Looked at the camera", who=one),
        ]
    )


def any_season(random, entries=40, candidates=TWELVE, episodes=8, twists=True, reveal=True):
    """With `twists`: cliffhangers, returns, newcomers and new moles."""
    playing, left, log = list(candidates), [], []
    for episode in range(1, episodes + 1):
        log += [any_evidence(random, playing, episode) for _ in range(entries // episodes - 1)]
        twist = random.choice(["", "", "", "unseen", "return", "join", "new-mole", "exit"]) if twists else ""
        if twist == "join":
            playing.append(f"Newcomer {episode}")
            log.append(entry("join", episode, who=playing[-1]))
        elif twist == "return" and left:
            playing.append(left.pop())
            log.append(entry("return", episode, who=playing[-1]))
        elif twist == "unseen":
            log.append(entry("test", episode, unseen=random.sample(playing, 2)))
        elif len(playing) > 3:
            left.append(playing.pop(random.randrange(len(playing))))
            test = entry("test", episode, out=[left[-1]], exempt=playing[:1], jokers={playing[1]: 1})
            log.append(entry(twist, episode, who=left[-1]) if twist in ("new-mole", "exit") else test)
    log += [any_evidence(random, playing, episodes) for _ in range(entries - len(log) - reveal)]
    log += [entry("reveal", episodes, who=random.choice(playing))] * reveal
    return season_data(*log, candidates=candidates)


def viewers_data(random, clues_per_episode, stated=None, tests=True):
    """Ten candidates and eight episodes, in which the mole botches 75% of tasks and others 50%.

    `stated` gives each tag the power to which the viewer raises the true ratio.
    """
    playing, log = TWELVE[:10], []
    mole, stated = random.choice(playing), stated or {"right": 1}
    for episode in range(1, 9):
        for _ in range(clues_per_episode):
            who, tag = random.choice(playing), random.choice(list(stated))
            botched = random.random() < (0.75 if who == mole else 0.5)
            log.append(clue(who, (1.5 if botched else 0.5) ** stated[tag], episode, tag=tag))
        if tests and episode < 8:
            playing.remove(out := random.choice([name for name in playing if name != mole]))
            log.append(entry("test", episode, out=out))
    return season_data(*log, entry("reveal", 8, who=mole), candidates=TWELVE[:10])


def viewers_season(*arguments, **options):
    return read_season(viewers_data(*arguments, **options))


def watch_until(path, episode):
    """As if the viewer had viewed the season up to there in the app."""
    whole = load(path)
    remember_progress(path, whole, Progress().through(whole.until(episode)))
