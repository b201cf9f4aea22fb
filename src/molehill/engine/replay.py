"""Replaying a season's log into odds: at face value, or as the chance."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from molehill.engine import game as rules
from molehill.engine.evidence import Evidence
from molehill.engine.facts.fitted import FITTED
from molehill.engine.facts.models import FactModels
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game, Impossible
from molehill.engine.overlap import claims_in
from molehill.engine.scenarios import CHANCE, FACE_VALUE, Category
from molehill.engine.steps import Step, steps_through, take_step
from molehill.engine.timeline import Odds, Timeline, WeighedEpisode
from molehill.engine.weighing import Posterior, TooManyArrivals, weigh
from molehill.errors import Problem, SeasonError
from molehill.logarithms import Array
from molehill.season.model import Season


def replay(season: Season, weights: Weights = FITTED, earlier: Timeline | None = None) -> Timeline:
    """The odds at face value after every entry. Raises SeasonError for entries that cannot be so.

    `weights` are those of the observed facts. What an `earlier` timeline shares with this one is reused.
    """
    game, facts = rules.start(season), FactModels.none_yet(weights)
    prior = Posterior.at_the_start(FACE_VALUE, season.names, season.starting_odds)
    steps: list[Step] = []
    episodes: list[WeighedEpisode] = []
    if earlier and _starts_alike(season, weights, earlier):
        steps = _shared_steps(season, earlier)
    problems = _add_steps(steps, season, game, facts)
    if earlier:
        episodes = list(takewhile(lambda each: _is_whole(each, steps), earlier.face_value.episodes))
    try:
        for last_step, evidence in _evidence_after(episodes, steps, facts):
            episodes.append(_weighed(last_step, evidence, episodes[-1].posterior if episodes else prior))
    except TooManyArrivals as error:
        problems.append(_problem(next(step.place for step in steps if error.row in step.rows), error))
    if problems:
        raise SeasonError(problems)
    return Timeline(season, weights, game, prior, steps, episodes)


def chance_of(timeline: Timeline, earlier: Timeline | None = None) -> Timeline:
    """The same steps, with the chance as their odds. A question doubts nothing, and is its own chance.

    The episodes of an `earlier` result are reused, as far as `replay` reused them at face value.
    """
    season = timeline.season
    if timeline.at_face_value or season.is_question:
        return timeline
    prior = Posterior.at_the_start(CHANCE, season.names, season.starting_odds)
    known = earlier.episodes if earlier and earlier.at_face_value else []
    episodes = list(takewhile(lambda each: _is_whole(each, timeline.steps), known))
    for last_step, evidence, _, _ in timeline.episodes[len(episodes) :]:
        start = episodes[-1].posterior if episodes else prior
        episodes.append(_weighed(last_step, evidence, start, timeline.logs))
    return replace(timeline, prior=prior, episodes=episodes, at_face_value=timeline)


class Cautious(NamedTuple):
    """The chance at the end of each episode, and the `trust` that a judgement has by now."""

    by_episode: list[Odds]
    trust: float

    @property
    def odds(self) -> Odds:
        return self.by_episode[-1]


def cautious_odds(timeline: Timeline) -> Cautious:
    """The chance, for a timeline at face value. See docs/python.md."""
    chance = chance_of(timeline)
    return Cautious(chance.by_episode, chance.worth_of(Category.JUDGEMENTS))


def _starts_alike(season: Season, weights: Weights, earlier: Timeline) -> bool:
    ours, theirs = (
        (each.names, each.starting_odds, each.trust, each.is_question) for each in (season, earlier.season)
    )
    return ours == theirs and weights == earlier.weights


def _shared_steps(season: Season, earlier: Timeline) -> list[Step]:
    """The first steps of `earlier`, up to the first entry that differs in `season`."""
    shared = 0
    for (place, entry), step in zip(season.entries, earlier.steps, strict=False):
        # After a save, entries that are written alike may have traded places.
        if place != step.place or (entry is not step.entry and entry != step.entry):
            break
        shared += 1
    return earlier.steps[:shared]


def _add_steps(steps: list[Step], season: Season, game: Game, facts: FactModels) -> list[Problem]:
    """Takes the entries that `steps` lacks. One that is impossible is a problem, and is passed over."""
    problems, row = [], 0
    for place, _ in season.entries[len(steps) :]:
        if steps:
            game, facts, row = steps[-1].after, steps[-1].facts, steps[-1].rows.stop
        try:
            steps.append(take_step(season, place, game, facts, row))
        except Impossible as error:
            problems.append(_problem(place, error))
    return problems


def _problem(place: int, error: Impossible) -> Problem:
    return Problem(error.cause, ("log", place, error.key), hint=error.hint)


def _is_whole(episode: WeighedEpisode, steps: Sequence[Step]) -> bool:
    """Whether `steps` end that episode on the very same step, and so share all those before it."""
    taken = steps_through(steps, episode.last_step.entry.episode)
    return bool(taken) and steps[taken - 1] is episode.last_step


def _evidence_after(
    known: Sequence[WeighedEpisode], steps: Sequence[Step], facts: FactModels
) -> Iterator[tuple[Step, Evidence]]:
    """The last step and the evidence of each episode after those that are `known`."""
    first = steps_through(steps, known[-1].last_step.entry.episode) if known else 0
    while first < len(steps):
        own = steps[first : steps_through(steps, steps[first].entry.episode)]
        claims = claims_in(own, steps[first - 1].facts if first else facts)
        effects = [effect for step in own for effect in step.effects]
        yield own[-1], Evidence(effects, claims, len(own[0].before.names), own[0].rows.start)
        first += len(own)


def _weighed(
    last_step: Step, evidence: Evidence, start: Posterior, at_face_value: Array | None = None
) -> WeighedEpisode:
    """One episode's evidence, weighed from `start` on."""
    parts, now = [evidence.logs[:0]], start
    for by_row, now in weigh(start, evidence.row_by_row(start.scenarios), at_face_value):
        parts += by_row.mixed()[:, :-1, 0].T, now.mixed()[..., 0].T
    logs = np.concatenate(parts)
    return WeighedEpisode(last_step, evidence, logs, now)
