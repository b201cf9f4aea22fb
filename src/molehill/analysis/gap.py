"""Why the chance differs from face value, where it differs much."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from operator import mul

from molehill.analysis.chance import panel_of, trust_in_judgements
from molehill.analysis.doubt import Pile
from molehill.analysis.panel import softened_pile
from molehill.engine.timeline import Timeline

_MUCH = 0.10
_MUCH_IF_ANOTHER_LEADS = 0.05
# Judgements start out counting for half.
_LOW_TRUST = 0.4
_A_PILE = 3


class Reason(Enum):
    PILE = auto()  # `count` judgements single this person out, and it may simply be how they are
    ONE_JUDGEMENT = auto()  # a single one does
    EXITS = auto()  # who left went against the judgements
    JUDGEMENTS = auto()  # `count` judgements, about anyone, may be worth less than was said
    FACTS = auto()  # and so may `count` observed facts
    FACTS_BORNE_OUT = auto()  # they count for more than at face value


@dataclass(frozen=True)
class Gap:
    """The person for whom the two differ most."""

    name: str
    chance: float
    face_value: float
    reason: Reason
    count: int


def gap_of(chance: Timeline) -> Gap | None:
    face_value, panel = chance.face_value, panel_of(chance)
    gaps = {name: face_value.odds[name] - chance.odds[name] for name in chance.now.game.playing}
    name = max(gaps, key=lambda name: (round(abs(gaps[name]), 9), gaps[name]))
    enough = _MUCH if set(chance.leaders) & set(face_value.leaders) else _MUCH_IF_ANOTHER_LEADS
    if panel is None or abs(gaps[name]) < enough:
        return None
    sign = 1 if gaps[name] > 0 else -1
    lifts = {pile: _lifts(chance, pile, sums, name) for pile, sums in panel.piles.items()}
    pile = max(lifts, key=lambda pile: sign * (lifts[pile][0] - panel.worth_of(pile) * lifts[pile][1]))
    if pile is Pile.FACTS:
        reason = Reason.FACTS if sign * lifts[pile][0] > 0 else Reason.FACTS_BORNE_OUT
        count = sum(step.entry.role == "fact" and bool(step.effects) for step in chance.current_steps)
    else:
        reason, count = _among_judgements(chance, name, sign)
    return Gap(name, chance.odds[name], face_value.odds[name], reason, count)


def _lifts(chance: Timeline, pile: Pile, sums: Sequence[float], name: str) -> tuple[float, float]:
    """How far a pile puts `name` above the likeliest of the others: as stated, and once softened."""
    playing = chance.now.game.playing
    weights = [0 if other == name else chance.odds[other] for other in playing]

    def lift(values: Sequence[float]) -> float:
        return values[playing.index(name)] - sum(map(mul, values, weights)) / (sum(weights) or 1)

    return lift(sums), lift(softened_pile(pile, sums))


def _among_judgements(chance: Timeline, name: str, sign: int) -> tuple[Reason, int]:
    stated = [
        step.effects[0].counted
        for step in chance.current_steps
        if step.effects and step.effects[0].role == "judgement" and step.effects[0].counted.named
    ]
    about = sum(len(each.named) == 1 and sign * (each.of(name) - each.rest) > 0 for each in stated)
    if about >= _A_PILE:
        return Reason.PILE, about
    if trust_in_judgements(chance) < _LOW_TRUST:
        return Reason.EXITS, len(stated)
    if about > 1:
        return Reason.PILE, about
    if about and len(stated) < _A_PILE:
        return Reason.ONE_JUDGEMENT, 1
    return Reason.JUDGEMENTS, len(stated)
