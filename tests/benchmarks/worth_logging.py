"""What real seasons say about the situations in the clue's form, and about what is worth logging.

worth_logging.py SEASON.toml…
"""

import sys
from collections import defaultdict
from dataclasses import replace
from itertools import chain
from random import Random
from statistics import quantiles

from molehill import load, replay
from molehill.analysis.fitting import folds, training_seasons
from molehill.analysis.scoring.score import pooled, score, steps_with_moles
from molehill.engine.facts.weights import Weights
from molehill.engine.replay import chance_of

DRAWS, FEW = 400, 6


def cases_in(season):
    """By situation: for each time, how many were in it, how many were playing, and whether the mole was."""
    cases, has_played = defaultdict(list), False
    for step, mole in steps_with_moles(replay(season)):
        entry, playing, named = step.entry, step.before.playing, {}
        if entry.kind == "money" and entry.who:
            how = ("lost" if entry.amount < 0 else "won") + (" with others" if entry.who[1:] else " alone")
            named[how] = entry.who
        elif entry.kind == "test" and not entry.settles:
            named["exempt"] = entry.exempt
            named["jokers" if has_played else "first jokers"] = [
                name for name, count in entry.jokers.items() if count
            ]
            has_played |= any(entry.jokers.values())
        for situation, who in named.items():
            if mole in playing and 0 < len(who := set(who) & set(playing)) < len(playing):
                cases[situation].append((len(who), len(playing), mole in who))
    return cases


def ratio_of(cases):
    """The ratio at which the mole is expected among them as often as they were."""
    low, high = 0.01, 100
    for _ in range(30):
        ratio = (low * high) ** 0.5
        surplus = sum(hit - size * ratio / (size * ratio + cast - size) for size, cast, hit in cases)
        low, high = (ratio, high) if surplus > 0 else (low, ratio)
    return ratio


def situations(seasons):
    """Each with its cases, its ratio, and an 80% range from drawing whole seasons anew."""
    by_season, found = [cases_in(season) for season in seasons], {}
    for situation in sorted({each for cases in by_season for each in cases}):
        own, random = [cases[situation] for cases in by_season if cases[situation]], Random(1)
        draws = [ratio_of(list(chain(*random.choices(own, k=len(own))))) for _ in range(DRAWS)]
        low, *_, high = quantiles(draws, n=10)
        found[situation] = (
            len(cases := list(chain(*own))),
            *(round(each, 1) for each in (ratio_of(cases), low, high)),
        )
    return found


def is_money(step):
    return step.entry.kind == "money"


LEFT_OUT = {
    "nothing": lambda step: False,
    "money won": lambda step: is_money(step) and step.entry.amount > 0,
    "all money": is_money,
    f"facts before {FEW} are left": lambda step: step.entry.role == "fact" and len(step.before.playing) > FEW,
}


def savings(seasons):
    """Each season is scored with weights that were fitted on the others, in full."""
    weights = {fold.file: fold.weights for fold in folds(training_seasons(seasons))}
    for what, is_left_out in LEFT_OUT.items():
        scores, facts = [], 0
        for file, season in seasons.items():
            log = tuple(step.entry for step in replay(season).steps if not is_left_out(step))
            facts += sum(entry.role == "fact" for entry in log)
            scores.append(score(chance_of(replay(replace(season, log=log), weights[file]))))
        yield what, facts, pooled(scores).bits
    rules_alone = pooled(score(chance_of(replay(season, Weights()))) for season in seasons.values())
    yield "all facts, and jokers", 0, rules_alone.bits


if __name__ == "__main__":
    seasons = {file: load(file) for file in sys.argv[1:]}
    for situation, figures in situations(seasons.values()).items():
        print(situation, *figures)
    for what, facts, bits in savings(seasons):
        print(f"without {what}: {facts} facts, {bits:.3f} bits")
