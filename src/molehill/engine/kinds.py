"""The arithmetic of each kind of entry. Observed facts get their weight from the models in `facts/`."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from molehill.engine import game, judgements
from molehill.engine.game import Game, Move
from molehill.engine.likelihood import Likelihood


class Arithmetic(NamedTuple):
    """Each function takes an entry of its own kind."""

    # For a judgement: the likelihood that it states, and the people who share each number in it.
    judge: Callable[[Any, Game], Likelihood] | None = None
    blocks: Callable[[Any], Sequence[Sequence[str]]] | None = None
    # The part of an error in a ratio that each of those numbers bears: half, if there are several.
    reach: float = 0.5
    # For an entry of the rules.
    play: Callable[[Any, Game], Move] | None = None
    # Whether it tells of what someone did in a task, which a judgement and a fact may both do.
    tells_of_a_task: bool = False
    # Whether it may stand between beliefs that are bets on one state of knowledge.
    keeps_bets_open: bool = False


_MOVES_NOTHING = _WEIGHED_BY_A_MODEL = Arithmetic()

ARITHMETIC: dict[str, Arithmetic] = {
    "clue": Arithmetic(judgements.of_clue, lambda clue: [clue.who], reach=1, tells_of_a_task=True),
    "split": Arithmetic(judgements.of_split, lambda split: [group.who for group in split.groups]),
    "observation": Arithmetic(judgements.of_observation, lambda seen: [[name] for name in seen.named()]),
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
