"""Odds in log space, and Bayes' rule on them."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from molehill.engine.game import Turn
from molehill.engine.likelihood import Impossible, Likelihood
from molehill.engine.tables import Names, Table, spread, table_of
from molehill.language import tr
from molehill.season.names import without
from molehill.stats.logs import IMPOSSIBLE, log, log_sum

Odds = dict[str, float]

# A real mole once survived a red screen, so a returner is not cleared.
RETURN_SHARE = 1 / 3


def _nobody_left() -> Impossible:
    return Impossible(
        tr("With what came before, this rules out everyone."),
        tr("Soften a 0% or 100% here or earlier, or check the names."),
    )


@lru_cache(maxsize=1)
def _staying(names: Names, leaving: Names) -> Names:
    """Each reader of the chance asks the same."""
    return without(names, leaving) if leaving else names


class Standing(NamedTuple):
    """The log odds of those in the game, and those that each leaver `held` just before they last left."""

    logs: Table
    held: Mapping[str, float]

    @classmethod
    def of(cls, odds: Odds) -> "Standing":
        return cls(table_of(tuple(odds), list(map(log, odds.values()))), {})

    @property
    def odds(self) -> Odds:
        return dict(zip(self.logs, map(math.exp, self.logs.values()), strict=True))

    def update(self, *likelihoods: Likelihood) -> tuple["Standing", float]:
        """Bayes' rule. Also gives the normaliser: the log of how likely the odds found this evidence."""
        logs = self.logs
        for likelihood in likelihoods:
            logs = logs.plus(likelihood.over(logs.names))
        normaliser = logs.log_sum()
        if normaliser == IMPOSSIBLE:
            raise _nobody_left()
        return Standing(logs.less(normaliser), self.held), normaliser

    def after(self, turn: Turn, before: "Standing") -> "Standing":
        """These odds once the cast has changed. `before` is from before the entry that changed it."""
        if not (staying := _staying(self.logs.names, turn.leaving)):
            raise _nobody_left()
        if turn.restart:
            return Standing(spread({}, staying, -math.log(len(staying))), {})
        if not turn.arriving:
            held = {**self.held, **{name: before.logs[name] for name in turn.leaving}}
            return Standing(spread(self.logs, staying), held)
        arrivals = [self._arrival(name, turn) for name in turn.arriving]
        taken = math.exp(log_sum(arrivals))
        if round(taken, 9) >= 1:
            cause = tr("The arrivals' chances reach {total:.0%}.", total=taken)
            raise Impossible(cause, tr("Give a lower chance."), "chance")
        logs = [*self.logs.less(-math.log1p(-taken)).values(), *arrivals]
        return Standing(table_of(staying + turn.arriving, logs), self.held)

    def _arrival(self, name: str, turn: Turn) -> float:
        if turn.chance is not None:
            return log(turn.chance)
        even = -math.log(len(self.logs) + len(turn.arriving))
        if not turn.returning:
            return even
        held = self.held.get(name, IMPOSSIBLE)
        return math.log(RETURN_SHARE) + (even if held == IMPOSSIBLE else held)
