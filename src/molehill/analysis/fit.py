"""Fitting the weights of answers, money and jokers to finished seasons. See docs/forecast.md."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from molehill.analysis.score import Score, score, steps_with_moles
from molehill.engine.facts.answers import AnswersModel
from molehill.engine.facts.evidence import Part
from molehill.engine.facts.jokers import JokersModel
from molehill.engine.facts.models import models_with
from molehill.engine.facts.money import money_parts
from molehill.engine.facts.weights import Weights
from molehill.engine.replay import replay
from molehill.engine.timeline import Timeline
from molehill.season.entries import Money, Test
from molehill.season.model import Season

# The standard deviations of the priors, which are all centred on the defaults of `Weights`.
# Lateness runs to about a third where the other traits run to 1, hence its wider prior.
_ANSWER_SPREADS = (1.0, 3.0, 1.0)
_MONEY_SPREADS = (0.25, 0.25, 0.25)
_JOKER_SPREAD = 1.0
_LOG_CEILING_SPREAD = 0.5
# The odds change little from one episode to the next, so a season is far fewer trials than it has episodes.
_EPISODES_PER_TRIAL = 3
_MOST_NEWTON_STEPS = 100
_DECIMALS = 2


class _Trial(NamedTuple):
    """A fact's parts, the one that the mole was in, and how much of an observation that is."""

    parts: list[Part]
    with_mole: int
    share: float


class Lessons:
    """All that one finished season can teach. The viewer's judgements, priors and trust are set aside."""

    def __init__(self, season: Season) -> None:
        assert season.reveal
        log = tuple(entry for entry in season.log if entry.role in ("rule", "fact"))
        self.season = replace(season, priors={}, trust={}, log=log).until(season.reveal.episode)
        timeline = replay(self.season, (AnswersModel(Weights(), {}, {}),))
        steps = [(step, mole) for step, mole in steps_with_moles(timeline) if mole]
        self.answers = _answer_trials(timeline)
        self.money = [
            trial
            for step, mole in steps
            if isinstance(step.entry, Money)
            for trial in _trial(money_parts(step.entry, step.before.game.playing), mole, 1)
        ]
        self.tests = [(step, mole) for step, mole in steps if isinstance(step.entry, Test)]

    def score(self, weights: Weights) -> Score:
        return score(replay(self.season, models_with(weights)))

    def log_chance_of_exits(self, joker: float) -> float:
        """How much better than the rules alone the jokers explain the screens, given who the mole was."""
        model, total = JokersModel(joker), 0.0
        for step, mole in self.tests:
            model, findings = model.observe(step.place, step.entry, step.before.game)
            total += sum(finding.likelihood.of(mole) for finding in findings)
        return total


def fit(seasons: Sequence[Lessons]) -> Weights:
    """The most probable weights. A kind of fact that the seasons lack gets none."""
    answers = _best_weights([trial for season in seasons for trial in season.answers], _ANSWER_SPREADS)
    money = _best_weights([trial for season in seasons for trial in season.money], _MONEY_SPREADS)
    joker = _peak(lambda joker: sum(each.log_chance_of_exits(joker) for each in seasons), _JOKER_SPREAD, 1e-3)
    weights = Weights(*map(_rounded, (*answers, *money, joker)))

    def log_chance_of_moles(log_ceiling: float) -> float:
        tried = weights._replace(ceiling=math.exp(log_ceiling))
        bits = sum(mark.bits for season in seasons for mark in season.score(tried).marks)
        return -bits * math.log(2) / _EPISODES_PER_TRIAL

    return weights._replace(ceiling=_rounded(math.exp(_peak(log_chance_of_moles, _LOG_CEILING_SPREAD, 0.05))))


def _rounded(value: float) -> float:
    """Adding 0 turns −0 into 0."""
    return round(value, _DECIMALS) + 0.0


def _trial(parts: list[Part], mole: str, share: float) -> list[_Trial]:
    """None if the mole is in no part, as for the mole's own answers."""
    return [_Trial(parts, at, share) for at, part in enumerate(parts) if mole in part.names]


def _answer_trials(timeline: Timeline) -> list[_Trial]:
    """A paper is one observation, shared among its answers and among the episodes at whose end they count.

    So an answer is learned from as it looked at the time, both before and after its giver failed a test.
    """
    shares: dict[tuple[int, float], float] = {}
    looks: Counter[int] = Counter()
    picks = {}
    for mark in score(timeline).marks:
        (model,) = timeline.at_end_of(mark.episode).facts
        assert isinstance(model, AnswersModel)
        for paper in (paper for papers in model.papers.values() for paper in papers):
            for pick in paper.picks:
                look = (pick.source, paper.failed or 0.0)
                shares[look] = shares.get(look, 0.0) + 1 / len(paper.picks)
                looks[pick.source] += 1
                picks[pick.source] = (pick, mark.mole)
    trials = []
    for (source, failed), share in shares.items():
        pick, mole = picks[source]
        trials += _trial(pick.parts(failed), mole, share / looks[source])
    return trials


def _best_weights(trials: list[_Trial], spreads: tuple[float, ...]) -> list[float]:
    """Newton's method on the chance, as `evidence.log_ratios` gives it, of the part that the mole was in."""
    if not trials:
        return [0.0] * len(spreads)
    traits = np.array([[part.traits for part in trial.parts] for trial in trials])
    sizes = np.array([[len(part.names) for part in trial.parts] for trial in trials])
    shares = np.array([trial.share for trial in trials])
    of_mole = traits[np.arange(len(trials)), [trial.with_mole for trial in trials]]
    precision = np.diag(np.array(spreads) ** -2)
    weights = np.zeros(len(spreads))
    for _ in range(_MOST_NEWTON_STEPS):
        chances = sizes * np.exp(traits @ weights)
        chances /= chances.sum(axis=1, keepdims=True)
        expected = np.einsum("tp,tpw->tw", chances, traits)
        gaps = traits - expected[:, None]
        slope = shares @ (of_mole - expected) - precision @ weights
        curvature = np.einsum("t,tp,tpv,tpw->vw", shares, chances, gaps, gaps) + precision
        step = np.linalg.solve(curvature, slope)
        longest = np.abs(step).max()
        # A full step from far away can overshoot.
        weights += step / max(1.0, longest)
        if longest < 1e-8:
            break
    return list(map(float, weights))


def _peak(log_chance: Callable[[float], float], spread: float, tolerance: float) -> float:
    """The most probable value within three spreads of a prior around 0, by golden-section search."""

    def posterior(value: float) -> float:
        return log_chance(value) - (value / spread) ** 2 / 2

    golden = (3 - math.sqrt(5)) / 2
    low, best, high = -3 * spread, 0.0, 3 * spread
    height = posterior(best)
    while high - low > tolerance:
        tried = best + golden * (high - best if high - best >= best - low else low - best)
        if (there := posterior(tried)) > height:
            low, high = (best, high) if tried > best else (low, best)
            best, height = tried, there
        else:
            low, high = (low, tried) if tried > best else (tried, high)
    return best
