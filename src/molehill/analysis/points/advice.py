"""What to stake in the points game: whatever makes the expected logarithm of your points highest.

With all points staked, a share x on someone leaves 2(1 − x) of them if that person goes home. So the sum of
risk × log(1 − x) is to be maximised, and at its top x = 1 − risk ÷ level for everyone who gets a share.
"""

import math
from collections.abc import Mapping
from fractions import Fraction

from molehill.engine.timeline import Odds

Points = dict[str, int]


def shared_out(total: int, weights: Mapping[str, Fraction | float]) -> Points:
    """Whole numbers in proportion to `weights`, that add up to `total`. The largest remainders round up."""
    whole = sum(Fraction(weight) for weight in weights.values())
    exact = {name: total * Fraction(weight) / whole for name, weight in weights.items()}
    points = {name: math.floor(share) for name, share in exact.items()}
    for name in sorted(exact, key=lambda name: points[name] - exact[name])[: total - sum(points.values())]:
        points[name] += 1
    return points


def best_stake(held: int, risks: Odds, chances: Odds) -> Points:
    """`risks` are of the next red screen, for everyone in the game, and `chances` of being the mole."""
    if safe := [name for name, risk in risks.items() if not risk]:
        # Any stake on these is sure to double. Following the chances keeps it sensible if it stays open.
        weights = {name: chances[name] for name in safe}
        stake = shared_out(held, weights if any(weights.values()) else dict.fromkeys(safe, 1))
        return dict.fromkeys(risks, 0) | stake
    return _polished(shared_out(held, _best_shares(risks)), risks)


def best_stake_for_reveal(held: int, chances: Odds) -> Points:
    """Only the mole doubles, so nobody under 50% is worth a point (Kelly's rule). The rest is kept."""
    name = max(chances, key=chances.__getitem__)
    chance = Fraction(chances[name])
    stake = max(0, math.ceil(held * (2 * chance - 1)))
    if stake and chance < 1 and (stake == held or _last_point_loses(stake, held, chances[name])):
        stake -= 1
    return {name: stake} if stake else {}


def _last_point_loses(stake: int, held: int, chance: float) -> bool:
    return chance * math.log1p(1 / (held + stake - 1)) <= (1 - chance) * math.log1p(1 / (held - stake))


def _best_shares(risks: Odds) -> dict[str, Fraction]:
    # Points double every week, and soon have more digits than a float.
    exact = {name: Fraction(risk) for name, risk in risks.items()}
    lowest, *others = sorted(exact.values())
    total, level = lowest, None
    for backed, risk in enumerate(others, 1):
        if level is None or risk < level:
            total += risk
            level = total / backed
    return {
        name: max(Fraction(0), 1 - risk / level) if level else Fraction(1) for name, risk in exact.items()
    }


def _polished(stake: Points, risks: Odds) -> Points:
    """Moves single points while that helps. Each term is concave, so this ends at the best whole stake."""
    held = sum(stake.values())

    def cost(name: str, point: int) -> float:
        return risks[name] * math.log1p(1 / (held - point)) if point < held else math.inf

    while held:
        dearest = max((name for name in stake if stake[name]), key=lambda name: cost(name, stake[name]))
        cheapest = min(stake, key=lambda name: cost(name, stake[name] + 1))
        if cost(cheapest, stake[cheapest] + 1) >= cost(dearest, stake[dearest]) * (1 - 1e-9):
            break
        stake[dearest] -= 1
        stake[cheapest] += 1
    return stake
