"""The likelihood that each kind of judgement states."""

import math

from molehill.engine.game import Game
from molehill.engine.likelihood import Impossible, Likelihood
from molehill.language import listed, tr
from molehill.season.entries import Clue, Observation, Split
from molehill.stats.logs import log


def of_clue(clue: Clue, game: Game) -> Likelihood:
    if_mole, if_not = clue.likelihoods
    return Likelihood(dict.fromkeys(clue.who, log(if_mole)), log(if_not))


def of_split(split: Split, game: Game) -> Likelihood:
    # A group that is a set may have nobody left in it.
    groups = [group for group in split.groups if group.who]
    scale = sum(len(group.who) for group in groups) / math.fsum(group.chance for group in groups)
    named: dict[str, float] = {}
    for group in groups:
        named |= dict.fromkeys(group.who, log(group.chance * scale / len(group.who)))
    return Likelihood(named)


def of_observation(seen: Observation, game: Game) -> Likelihood:
    cases = [(case.chance, case.likelihoods) for case in seen.cases or ()] or [(1, seen.likelihoods or {})]
    if seen.others is None and (
        unlisted := [name for name in game.playing if any(name not in table for _, table in cases)]
    ):
        raise Impossible(
            tr("There is no likelihood for {names}.", names=listed(unlisted)),
            tr('List them, or add others = "50%".'),
        )
    others, total = seen.others or 0, math.fsum(chance for chance, _ in cases)
    return Likelihood(
        {
            name: log(math.fsum([chance * table.get(name, others) for chance, table in cases]) / total)
            for name in seen.named()
        },
        0.0 if seen.others is None else log(others),
    )
