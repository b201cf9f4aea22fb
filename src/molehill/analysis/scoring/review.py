"""Looking back on finished seasons: the scores, the rivals, and who was on the mole's trail."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

from molehill.analysis.explaining.why import Contribution, explain
from molehill.analysis.friends.compare import polls_by_source
from molehill.analysis.scoring.score import Score, pooled, score, steps_with_moles
from molehill.engine.replay import chance_of, replay
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.season.entries import Answer
from molehill.season.model import Season
from molehill.season.names import fold

_BIN_EDGES = (0.05, 0.1, 0.2, 0.35, 0.5, 0.75)

# By source and episode.
Views = Mapping[str, Mapping[int, Mapping[str, float]]]
ViewsOf = Callable[[Timeline], Views]


class Rival(NamedTuple):
    """A poll source, the viewer and an even blend of the two, on the episodes that the source covers."""

    theirs: Score
    yours: Score
    blend: Score

    def bits_over(self, all_of_yours: Score) -> float:
        """Their score on all the episodes, with an even guess wherever they had no view."""
        lead = (self.theirs.even_bits - self.theirs.bits) * self.theirs.episodes
        return all_of_yours.even_bits - lead / all_of_yours.episodes

    def blend_bits_over(self, all_of_yours: Score) -> float:
        """The blend's score on all the episodes, with the viewer's odds where the source had no view."""
        lead = (self.yours.bits - self.blend.bits) * self.yours.episodes
        return all_of_yours.bits - lead / all_of_yours.episodes


class Trail(NamedTuple):
    """A candidate's answers: how many fitted the mole, and from which episode on all of them did."""

    name: str
    hits: int
    answers: int
    by_chance: float
    since: int | None


@dataclass(frozen=True)
class SeasonReview:
    """The review of one season.

    `timeline` has the odds that are reviewed, and `main` is their score: that of the chance or of face value.
    """

    timeline: Timeline
    mole: str
    chance: Score
    face_value: Score
    main: Score
    views_of: ViewsOf

    @cached_property
    def rivals(self) -> dict[str, Rival]:
        return _rivals(self.views_of(self.timeline), self.main)

    @cached_property
    def contributions(self) -> list[Contribution]:
        return explain(self.timeline, self.mole).contributions

    @cached_property
    def trails(self) -> list[Trail]:
        return _trails(self.timeline, self.mole)


class Bin(NamedTuple):
    """A range of odds, for calibration.

    Of the `calls` times that someone stood in it, at `said` on average, `moles` were the mole.
    """

    low: float
    high: float
    said: float
    moles: int
    calls: int


class Review(NamedTuple):
    """The reviews of some seasons. `unscored` has the titles of those with no reveal, or nothing to score."""

    seasons: list[SeasonReview]
    unscored: list[str]

    @property
    def chance(self) -> Score:
        return pooled(season.chance for season in self.seasons)

    @property
    def face_value(self) -> Score:
        return pooled(season.face_value for season in self.seasons)

    @property
    def main(self) -> Score:
        return pooled(season.main for season in self.seasons)

    def at_face_value(self) -> "Review":
        """The same review of face value, without a replay."""
        seasons = [
            replace(each, timeline=each.timeline.face_value, main=each.face_value) for each in self.seasons
        ]
        return Review(seasons, self.unscored)

    @property
    def rivals(self) -> dict[str, Rival]:
        """Each source's scores, pooled over the seasons that it covers."""
        groups: dict[str, tuple[str, list[Rival]]] = {}
        for season in self.seasons:
            for source, rival in season.rivals.items():
                groups.setdefault(fold(source), (source, []))[1].append(rival)
        return {source: Rival(*map(pooled, zip(*rivals, strict=True))) for source, rivals in groups.values()}

    @property
    def calibration(self) -> list[Bin]:
        groups: dict[int, list[tuple[float, bool]]] = {}
        for forecast in self.main.forecasts:
            for name, chance in forecast.odds.items():
                at = bisect_right(_BIN_EDGES, round(chance, 9))
                groups.setdefault(at, []).append((chance, name == forecast.mole))
        edges, bins = (0, *_BIN_EDGES, 1), []
        for at, calls in sorted(groups.items()):
            said, are_moles = zip(*calls, strict=True)
            bins.append(Bin(edges[at], edges[at + 1], fmean(said), sum(are_moles), len(calls)))
        return bins


def review(
    seasons: Sequence[Season],
    face_value: bool = False,
    rivals: Sequence[ViewsOf] = (),
    earlier: Sequence[Timeline] = (),
) -> Review:
    """Reviews the chance, or else face value. Either way it has the scores of both.

    `rivals` gives, for each season, the views to set beside it: by default its polls. `earlier` has their
    timelines, which spare a replay.
    """
    result = Review([], [])
    for season, views_of, known in zip_longest(seasons, rivals, earlier):
        if found := _review_season(season, views_of or polls_by_source, known):
            result.seasons.append(found)
        else:
            result.unscored.append(season.title)
    return result.at_face_value() if face_value else result


class Guess(NamedTuple):
    """An innocent's answer in `episode`. `by_chance` is how often a blind guess would fit the mole."""

    by: str
    episode: int
    mole: str
    is_hit: bool
    by_chance: float


def guesses(timeline: Timeline) -> Iterator[Guess]:
    """The answers whose mole is known, but for those that fit everyone or nobody."""
    replacements: list[tuple[Step, str | None]] = []
    for step, mole in steps_with_moles(timeline):
        if step.entry.restarts_odds:
            replacements.append((step, mole))
        if not isinstance(answer := step.entry, Answer):
            continue
        given_in = min(answer.happened_in, step.before.left.get(answer.by, answer.episode))
        then, mole = next((each for each in replacements if _comes_after(each[0], given_in)), (step, mole))
        if occasion := then.before.occasion(answer):
            # Everyone but the mole knows of one person that they are innocent.
            suspects = set(occasion.participants.names) - {answer.by}
            fitting = suspects.intersection(answer.who)
            if mole in suspects and 0 < len(fitting) < len(suspects):
                yield Guess(answer.by, occasion.episode, mole, mole in fitting, len(fitting) / len(suspects))


def _review_season(season: Season, views_of: ViewsOf, earlier: Timeline | None) -> SeasonReview | None:
    if not season.reveal:
        return None
    chance = chance_of(replay(season.until(season.reveal.episode), earlier=earlier), earlier)
    if not (main := score(chance)).forecasts:
        return None
    return SeasonReview(chance, season.reveal.who[0], main, score(chance.face_value), main, views_of)


def _rivals(sources: Views, yours: Score) -> dict[str, Rival]:
    forecasts, rivals = {forecast.episode: forecast for forecast in yours.forecasts}, {}
    for source, views in sources.items():
        covered = [forecasts[episode] for episode in views if episode in forecasts]
        theirs = [forecast._replace(odds=views[forecast.episode]) for forecast in covered]
        blend = [each._replace(odds=_blended(each.odds, views[each.episode])) for each in covered]
        if covered:
            rivals[source] = Rival(Score(theirs), Score(covered), Score(blend))
    return rivals


def _blended(yours: Mapping[str, float], theirs: Mapping[str, float]) -> Mapping[str, float]:
    return {name: (yours[name] + odds) / 2 for name, odds in theirs.items()}


def _trails(timeline: Timeline, mole: str) -> list[Trail]:
    """Everyone's answers about this mole, with those who were right for longest first."""
    given: dict[str, list[Guess]] = {}
    for guess in guesses(timeline):
        if guess.mole == mole:
            given.setdefault(guess.by, []).append(guess)
    trails = []
    for name, own in given.items():
        last_miss = max((guess.episode for guess in own if not guess.is_hit), default=-1)
        since = min((guess.episode for guess in own if guess.episode > last_miss), default=None)
        hits, by_chance = sum(guess.is_hit for guess in own), sum(guess.by_chance for guess in own)
        trails.append(Trail(name, hits, len(own), by_chance, since))
    return sorted(trails, key=lambda each: (each.since is None, each.since or 0, each.by_chance - each.hits))


def _comes_after(replacement: Step, episode: int) -> bool:
    """Whether the mole was replaced after the test of `episode`."""
    rounds = replacement.before.rounds.past
    return replacement.entry.episode > episode or any(each.episode == episode for each in rounds)
