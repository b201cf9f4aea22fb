"""Scoring a finished season: how high did the odds put the mole, episode by episode?"""

import math
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.season.entries import Entry
from molehill.season.model import Season

LOWEST_SCORED_ODDS = 0.001
_TIE = 1e-9


class Forecast(NamedTuple):
    """The odds at the end of one scored episode, over those in the game."""

    episode: int
    mole: str
    odds: Mapping[str, float]

    @property
    def on_mole(self) -> float:
        return self.odds[self.mole]

    @property
    def bits(self) -> float:
        """The log score: the surprise at the mole, in bits. Lower is better."""
        return max(0.0, -math.log2(max(self.on_mole, LOWEST_SCORED_ODDS)))

    @property
    def brier(self) -> float:
        return sum((chance - (name == self.mole)) ** 2 for name, chance in self.odds.items())

    @property
    def rank(self) -> int:
        return 1 + sum(chance > self.on_mole + _TIE for chance in self.odds.values())

    @property
    def tied(self) -> bool:
        return sum(abs(chance - self.on_mole) <= _TIE for chance in self.odds.values()) > 1


class Score(NamedTuple):
    """The mean scores of some forecasts, and those of even odds. A mean needs at least one forecast."""

    forecasts: list[Forecast]

    @property
    def episodes(self) -> int:
        return len(self.forecasts)

    @property
    def bits(self) -> float:
        return fmean(forecast.bits for forecast in self.forecasts)

    @property
    def even_bits(self) -> float:
        return fmean(math.log2(len(forecast.odds)) for forecast in self.forecasts)

    @property
    def brier(self) -> float:
        return fmean(forecast.brier for forecast in self.forecasts)

    @property
    def even_brier(self) -> float:
        return fmean(1 - 1 / len(forecast.odds) for forecast in self.forecasts)

    @property
    def highest_innocent(self) -> tuple[float, str, int] | None:
        """The highest odds that any innocent had, with their name and the episode."""
        innocents = (
            (chance, name, forecast.episode)
            for forecast in self.forecasts
            for name, chance in forecast.odds.items()
            if name != forecast.mole
        )
        return max(innocents, key=lambda innocent: innocent[0], default=None)

    @property
    def led_from(self) -> int | None:
        """The episode from which the last mole stood alone on top."""
        episode = None
        for forecast in reversed(self.forecasts):
            if forecast.rank > 1 or forecast.tied or forecast.mole != self.forecasts[-1].mole:
                break
            episode = forecast.episode
        return episode


def score(timeline: Timeline) -> Score:
    """The score of a timeline's odds. It has no forecasts if there is no reveal."""
    season, by_episode = timeline.season, timeline.by_episode
    replacements = [entry for _, entry in season.entries if entry.restarts_odds and not entry.off]
    forecasts = []
    for episode in range(1, season.reveal.episode + 1 if season.reveal else 0):
        mole, playing = _mole_at(season, replacements, episode), timeline.at_end_of(episode).game.playing
        if mole is not None and mole in playing:
            forecasts.append(Forecast(episode, mole, {name: by_episode[episode][name] for name in playing}))
    return Score(forecasts)


def pooled(scores: Iterable[Score]) -> Score:
    return Score([forecast for each in scores for forecast in each.forecasts])


def steps_with_moles(timeline: Timeline) -> list[tuple[Step, str | None]]:
    """Each counted step, with who the mole was just before it, if the season tells."""
    mole = timeline.season.reveal.who[0] if timeline.season.reveal else None
    pairs = []
    for step in reversed(timeline.steps):
        if not step.entry.off:
            mole = step.entry.unmasked if step.entry.restarts_odds else mole
            pairs.append((step, mole))
    return pairs[::-1]


def _mole_at(season: Season, replacements: list[Entry], episode: int) -> str | None:
    """Who the mole was at the end of `episode`, if the season tells."""
    unmasking = next((entry for entry in replacements if entry.episode > episode), season.reveal)
    return unmasking.unmasked if unmasking else None
