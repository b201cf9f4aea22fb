"""The arithmetic of each kind of entry. Observed facts get their weight from the models in `facts/`."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from molehill.engine import game
from molehill.engine.game import Game, Impossible, RuleResult
from molehill.engine.likelihood import Likelihood
from molehill.language import listed, tr
from molehill.logarithms import log
from molehill.season.entries import Clue, Observation, Split


def of_clue(clue: Clue, game: Game) -> Likelihood:
    if_mole, if_not = clue.likelihoods
    return Likelihood(dict.fromkeys(clue.who, log(if_mole)), log(if_not))


def of_split(split: Split, game: Game) -> Likelihood:
    """Each group's chance against its share of the people. Whoever is in no group is not moved."""
    # A group that is a set may have nobody left in it.
    groups = [group for group in split.groups if group.who]
    scale = sum(len(group.who) for group in groups) / math.fsum(group.chance for group in groups)
    named: dict[str, float] = {}
    for group in groups:
        named |= dict.fromkeys(group.who, log(group.chance * scale / len(group.who)))
    return Likelihood(named)


def of_observation(seen: Observation, game: Game) -> Likelihood:
    """Each candidate's likelihood, averaged over the cases. Raises Impossible if someone has none."""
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


class Arithmetic(NamedTuple):
    """What the engine does with one kind of entry. Each function takes an entry of that kind."""

    # For a judgement: the likelihood that it states, and the people who share each number in it.
    judge: Callable[[Any, Game], Likelihood] | None = None
    blocks: Callable[[Any], Sequence[Sequence[str]]] | None = None
    # The part of an error in a ratio that each of those numbers bears: half, if there are several.
    error_share: float = 0.5
    # For an entry of the rules.
    play: Callable[[Any, Game], RuleResult] | None = None
    # Whether it tells of what someone did in a task, which a judgement and a fact may both do.
    tells_of_a_task: bool = False
    # Whether it may stand between beliefs that are bets on one state of knowledge.
    keeps_bets_open: bool = False


_MOVES_NOTHING = _WEIGHED_BY_A_MODEL = Arithmetic()

ARITHMETIC: dict[str, Arithmetic] = {
    "clue": Arithmetic(of_clue, lambda clue: [clue.who], error_share=1, tells_of_a_task=True),
    "split": Arithmetic(of_split, lambda split: [group.who for group in split.groups]),
    "observation": Arithmetic(of_observation, lambda seen: [[name] for name in seen.named()]),
    "test": Arithmetic(play=game.play_test),
    "exit": Arithmetic(play=game.play_exit, keeps_bets_open=True),
    "return": Arithmetic(play=game.play_return),
    "join": Arithmetic(play=game.play_join),
    "new-mole": Arithmetic(play=game.play_new_mole),
    "reveal": Arithmetic(play=game.play_reveal),
    "answer": _WEIGHED_BY_A_MODEL,
    "suspicion": _WEIGHED_BY_A_MODEL,
    "money": Arithmetic(tells_of_a_task=True),
    "attempts": Arithmetic(tells_of_a_task=True),
    "poll": _MOVES_NOTHING,
    "belief": _MOVES_NOTHING,
    "note": _MOVES_NOTHING,
    "prize": _MOVES_NOTHING,
    "stake": _MOVES_NOTHING,
    "balance": _MOVES_NOTHING,
}
