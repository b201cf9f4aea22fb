"""Cautious odds: what to believe if the viewer's judgements may be worth less than they think.

Several readers follow the season, each with a trust of their own in the judgements. Whenever the game shows
something, such as a prime suspect going home, the readers who expected it gain weight. See docs/methods.md.
"""

import math
from typing import NamedTuple

from molehill.engine.likelihood import Impossible, Likelihood
from molehill.engine.standing import Odds, Standing
from molehill.engine.timeline import Step, Timeline
from molehill.stats.logs import IMPOSSIBLE, log_sum

TRUSTS = (0.0, 0.25, 0.5, 0.75, 1.0)
STARTING_WEIGHTS = (1, 2, 2, 2, 1)
# Someone may simply look suspicious, so their pile of clues grows ever more slowly past this log ratio.
PILE_SCALE = 4.0


class Cautious(NamedTuple):
    """`trust` is the readers' mean trust, by the weight that the season has given them."""

    by_episode: list[Odds]
    trust: float

    @property
    def odds(self) -> Odds:
        return self.by_episode[-1]


def cautious_odds(timeline: Timeline) -> Cautious:
    panel = _Panel(timeline.start.standing)
    by_episode, taken = [], 0
    for episode in range(timeline.episode + 1):
        through = timeline.steps_through(episode)
        for step in timeline.steps[taken:through]:
            panel.follow(step)
        taken = through
        by_episode.append(timeline.listing(timeline.at_end_of(episode), panel.odds()))
    trust = sum(weight * trust for weight, trust in zip(panel.weights(), TRUSTS, strict=True))
    return Cautious(by_episode, trust)


class _Panel:
    """Judgements and facts only add up here; the readers take them in when the odds are next needed."""

    def __init__(self, start: Standing) -> None:
        self.readers = [start] * len(TRUSTS)
        self.log_weights = [math.log(weight) for weight in STARTING_WEIGHTS]
        self.piles = dict.fromkeys(start.logs, 0.0)
        self.counted = dict(self.piles)
        self.facts: dict[str, float] = {}
        self.is_behind = False

    def follow(self, step: Step) -> None:
        shown = []
        if step.turn:
            self._catch_up()
        before = list(self.readers)
        for effect in step.effects:
            likelihood = effect.counted
            if effect.role == "rule":
                shown.append(likelihood)
                continue
            if likelihood.rules_out:
                shown.append(likelihood.certain_part())
                likelihood = likelihood.graded_part()
            totals = self.piles if effect.role == "judgement" else self.facts
            for name, value in likelihood.named.items():
                if name in self.piles:
                    totals[name] = totals.get(name, 0) + value - likelihood.rest
            self.is_behind = True
        if shown or step.turn:
            self._catch_up()
            self._see(step, shown, before)

    def _see(self, step: Step, shown: list[Likelihood], before: list[Standing]) -> None:
        turn = step.turn
        for reader, standing in enumerate(self.readers):
            for likelihood in shown:
                standing, expected = standing.update(likelihood)
                self.log_weights[reader] += expected
            for old_mole in turn.leaving if turn and turn.restart else ():
                if standing.logs[old_mole] > IMPOSSIBLE:
                    self.log_weights[reader] += standing.logs[old_mole]
            try:
                self.readers[reader] = standing.after(turn, before[reader]) if turn else standing
            except Impossible:
                # Many returners' default chances can reach 100% for one reader alone.
                self.readers[reader] = step.after.standing
        if turn:
            middle = sum(self.piles.values()) / len(self.piles)
            kept = {} if turn.restart else self.piles
            self.piles = {name: kept.get(name, middle) for name in step.after.game.playing}
            self.counted = self._softened()

    def _softened(self) -> dict[str, float]:
        middle = sum(self.piles.values()) / len(self.piles)
        return {
            name: PILE_SCALE * math.asinh((pile - middle) / PILE_SCALE) for name, pile in self.piles.items()
        }

    def _catch_up(self) -> None:
        if not self.is_behind:
            return
        softened = self._softened()
        for reader, trust in enumerate(TRUSTS):
            news = {
                name: trust * (value - self.counted[name]) + self.facts.get(name, 0)
                for name, value in softened.items()
            }
            self.readers[reader], _ = self.readers[reader].update(Likelihood(news))
        self.counted, self.facts, self.is_behind = softened, {}, False

    def weights(self) -> list[float]:
        total = log_sum(self.log_weights)
        return [math.exp(value - total) for value in self.log_weights]

    def odds(self) -> Odds:
        self._catch_up()
        views = list(zip(self.weights(), self.readers, strict=True))
        return {
            name: min(1.0, sum([weight * math.exp(reader.logs[name]) for weight, reader in views]))
            for name in self.piles
        }
