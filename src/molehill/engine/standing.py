"""Odds in log space, and Bayes' rule on them."""

import math
from typing import NamedTuple

from molehill.engine.game import Turn
from molehill.engine.likelihood import Impossible, Likelihood
from molehill.stats.logs import IMPOSSIBLE, log, log_sum

Odds = dict[str, float]

# A real mole once survived a red screen, so a returner is not cleared.
RETURN_SHARE = 1 / 3
_NOBODY = (
    "with what came before, it rules out everyone. Soften a 0% or 100% here or earlier, or check the names."
)


class Standing(NamedTuple):
    """The log odds of those in the game, and those that each leaver `held` just before leaving."""

    logs: dict[str, float]
    held: dict[str, float]

    @classmethod
    def of(cls, odds: Odds) -> "Standing":
        return cls({name: log(chance) for name, chance in odds.items()}, {})

    @property
    def odds(self) -> Odds:
        return {name: math.exp(value) for name, value in self.logs.items()}

    def update(self, likelihood: Likelihood) -> tuple["Standing", float]:
        """Bayes' rule. Also gives the normaliser: the log of how likely the odds found this evidence."""
        named, rest = likelihood
        logs = {name: value + named.get(name, rest) for name, value in self.logs.items()}
        normaliser = log_sum(logs.values())
        if normaliser == IMPOSSIBLE:
            raise Impossible(_NOBODY)
        return Standing({name: value - normaliser for name, value in logs.items()}, self.held), normaliser

    def after(self, turn: Turn, before: "Standing") -> "Standing":
        """These odds once the cast has changed. `before` is from before the entry that changed it."""
        logs = {name: value for name, value in self.logs.items() if name not in turn.leaving}
        if not logs:
            raise Impossible(_NOBODY)
        if turn.restart:
            return Standing(dict.fromkeys(logs, -math.log(len(logs))), {})
        arrivals = {name: self._arrival(name, turn) for name in turn.arriving}
        taken = math.exp(log_sum(arrivals.values()))
        if round(taken, 9) >= 1:
            raise Impossible(f"the arrivals' chances reach {taken:.0%}. Give a lower chance.", "chance")
        shrink = math.log1p(-taken)
        return Standing(
            {name: value + shrink for name, value in logs.items()} | arrivals,
            self.held | {name: before.logs[name] for name in turn.leaving},
        )

    def _arrival(self, name: str, turn: Turn) -> float:
        if turn.chance is not None:
            return log(turn.chance)
        even = -math.log(len(self.logs) + len(turn.arriving))
        if not turn.returning:
            return even
        held = self.held.get(name, IMPOSSIBLE)
        return math.log(RETURN_SHARE) + (even if held == IMPOSSIBLE else held)
