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
    """The means are over `marks`, and need at least one."""

    marks: list[Forecast]

    @property
    def episodes(self) -> int:
        return len(self.marks)

    @property
    def bits(self) -> float:
        return fmean(mark.bits for mark in self.marks)

    @property
    def even_bits(self) -> float:
        return fmean(math.log2(len(mark.odds)) for mark in self.marks)

    @property
    def brier(self) -> float:
        return fmean(mark.brier for mark in self.marks)

    @property
    def even_brier(self) -> float:
        return fmean(1 - 1 / len(mark.odds) for mark in self.marks)

    @property
    def highest_innocent(self) -> tuple[float, str, int] | None:
        """Their odds, their name and the episode."""
        innocents = (
            (chance, name, mark.episode)
            for mark in self.marks
            for name, chance in mark.odds.items()
            if name != mark.mole
        )
        return max(innocents, key=lambda innocent: innocent[0], default=None)

    @property
    def led_from(self) -> int | None:
        """The episode from which the last mole stood alone on top."""
        episode = None
        for mark in reversed(self.marks):
            if mark.rank > 1 or mark.tied or mark.mole != self.marks[-1].mole:
                break
            episode = mark.episode
        return episode


def _mole_at(season: Season, replacements: list[Entry], episode: int) -> str | None:
    """Who the mole was at the end of `episode`, if the season tells."""
    unmasking = next((entry for entry in replacements if entry.episode > episode), season.reveal)
    return unmasking.unmasked if unmasking else None


def steps_with_moles(timeline: Timeline) -> list[tuple[Step, str | None]]:
    """Each counted step, with who the mole was just before it, if the season tells."""
    mole = timeline.season.reveal.who[0] if timeline.season.reveal else None
    pairs = []
    for step in reversed(timeline.steps):
        if not step.entry.off:
            mole = step.entry.unmasked if step.entry.restarts_odds else mole
            pairs.append((step, mole))
    return pairs[::-1]


def score(timeline: Timeline) -> Score:
    """The score of the timeline's odds. No reveal, no marks."""
    season, by_episode = timeline.season, timeline.by_episode
    replacements = [entry for _, entry in season.entries if entry.restarts_odds and not entry.off]
    marks = []
    for episode in range(1, season.reveal.episode + 1 if season.reveal else 0):
        mole, playing = _mole_at(season, replacements, episode), timeline.at_end_of(episode).game.playing
        if mole is not None and mole in playing:
            marks.append(Forecast(episode, mole, {name: by_episode[episode][name] for name in playing}))
    return Score(marks)


def pooled(scores: Iterable[Score]) -> Score:
    return Score([mark for each in scores for mark in each.marks])
