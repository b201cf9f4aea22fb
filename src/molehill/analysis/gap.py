"""Why the chance differs from face value, where it differs much."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from molehill.engine.scenarios import Pile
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
    face_value = chance.face_value
    gaps = {name: face_value.odds[name] - chance.odds[name] for name in chance.now.game.playing}
    name = max(gaps, key=lambda name: (round(abs(gaps[name]), 9), gaps[name]))
    enough = _MUCH if set(chance.leaders) & set(face_value.leaders) else _MUCH_IF_ANOTHER_LEADS
    if abs(gaps[name]) < enough:
        return None
    sign, posterior = 1 if gaps[name] > 0 else -1, chance.posterior
    # How far each pile puts them above the likeliest of the others: as stated, and as it counts.
    contrast = -np.exp(chance.logs[-1])
    contrast[column := chance.season.names.index(name)] = 0
    contrast /= -contrast.sum() or 1
    contrast[column] = 1
    stated = sign * posterior.piles[..., 0, 0] @ contrast
    counted = sign * posterior.softened(posterior.piles)[..., 0, 0] @ contrast * posterior.worth()
    pile = max((pile for pile in Pile if posterior.piles[pile].any()), key=(stated - counted).item, default=0)
    if pile >= Pile.FACTS:
        reason = Reason.FACTS if stated[pile] > 0 else Reason.FACTS_BORNE_OUT
        count = sum(step.entry.role == "fact" and bool(step.effects) for step in chance.current_steps)
    else:
        reason, count = _among_judgements(chance, name, sign)
    return Gap(name, chance.odds[name], face_value.odds[name], reason, count)


def _among_judgements(chance: Timeline, name: str, sign: int) -> tuple[Reason, int]:
    stated = [step.stated for step in chance.current_steps if step.stated and step.effects[0].power]
    about = sum(len(each.named) == 1 and sign * (each.of(name) - each.rest) > 0 for each in stated)
    if about >= _A_PILE:
        return Reason.PILE, about
    if chance.worth_of(Pile.JUDGEMENTS) < _LOW_TRUST:
        return Reason.EXITS, len(stated)
    if about > 1:
        return Reason.PILE, about
    if about and len(stated) < _A_PILE:
        return Reason.ONE_JUDGEMENT, 1
    return Reason.JUDGEMENTS, len(stated)
