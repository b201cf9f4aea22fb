"""Looking back on finished seasons: the scores, the rivals, and who was on the mole's trail."""

from bisect import bisect_right
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from molehill.analysis.cautious import cautious_odds
from molehill.analysis.polls import polls_by_source
from molehill.analysis.score import Score, pooled, score
from molehill.analysis.why import Push, explain
from molehill.engine.replay import replay
from molehill.engine.timeline import Timeline
from molehill.season.entries import Answer
from molehill.season.model import Season
from molehill.season.names import fold

_BIN_EDGES = (0.05, 0.1, 0.2, 0.35, 0.5, 0.75)


class Rival(NamedTuple):
    """A poll source, the viewer and an even blend of the two, on the episodes that the source covers."""

    theirs: Score
    yours: Score
    blend: Score


class Trail(NamedTuple):
    """A candidate's answers: how many fitted the mole, and from which episode on all of them did."""

    name: str
    hits: int
    answers: int
    by_chance: float
    since: int | None


class SeasonReview(NamedTuple):
    timeline: Timeline
    mole: str
    yours: Score
    cautious: Score
    rivals: dict[str, Rival]
    pushes: list[Push]
    trails: list[Trail]


class Bin(NamedTuple):
    """Of the `calls` times that someone stood between `low` and `high`, `moles` were the mole."""

    low: float
    high: float
    said: float
    moles: int
    calls: int


class Review(NamedTuple):
    """`unscored` are the titles of seasons with no reveal, or no episode to score."""

    seasons: list[SeasonReview]
    unscored: list[str]

    @property
    def yours(self) -> Score:
        return pooled(season.yours for season in self.seasons)

    @property
    def cautious(self) -> Score:
        return pooled(season.cautious for season in self.seasons)

    @property
    def rivals(self) -> dict[str, Rival]:
        groups: dict[str, tuple[str, list[Rival]]] = {}
        for season in self.seasons:
            for source, rival in season.rivals.items():
                groups.setdefault(fold(source), (source, []))[1].append(rival)
        return {source: Rival(*map(pooled, zip(*rivals, strict=True))) for source, rivals in groups.values()}

    @property
    def calibration(self) -> list[Bin]:
        groups: dict[int, list[tuple[float, bool]]] = {}
        for mark in self.yours.marks:
            for name, chance in mark.odds.items():
                groups.setdefault(bisect_right(_BIN_EDGES, round(chance, 9)), []).append(
                    (chance, name == mark.mole)
                )
        edges = (0, *_BIN_EDGES, 1)
        return [
            Bin(
                edges[at],
                edges[at + 1],
                fmean(said for said, _ in calls),
                sum(hit for _, hit in calls),
                len(calls),
            )
            for at, calls in sorted(groups.items())
        ]


def review(seasons: Sequence[Season]) -> Review:
    reviews = [(season, _review_season(season)) for season in seasons]
    return Review(
        [found for _, found in reviews if found], [season.title for season, found in reviews if not found]
    )


def _review_season(season: Season) -> SeasonReview | None:
    if not season.reveal:
        return None
    timeline, mole = replay(season.until(season.reveal.episode)), season.reveal.who[0]
    yours = score(timeline)
    if not yours.marks:
        return None
    cautious = score(timeline, cautious_odds(timeline).by_episode)
    pushes = explain(timeline, mole).pushes
    return SeasonReview(
        timeline, mole, yours, cautious, _rivals(timeline, yours), pushes, _trails(timeline, mole)
    )


def _rivals(timeline: Timeline, yours: Score) -> dict[str, Rival]:
    rivals = {}
    for source, views in polls_by_source(timeline).items():
        covered = [mark for mark in yours.marks if mark.episode in views]
        theirs = [mark._replace(odds=views[mark.episode]) for mark in covered]
        blend = [
            mark._replace(
                odds={name: (odds + views[mark.episode][name]) / 2 for name, odds in mark.odds.items()}
            )
            for mark in covered
        ]
        if covered:
            rivals[source] = Rival(Score(theirs), Score(covered), Score(blend))
    return rivals


def _trails(timeline: Timeline, mole: str) -> list[Trail]:
    steps = timeline.current_steps
    first_episode = steps[0].entry.episode if len(steps) < len(timeline.steps) else 0
    given: dict[str, list[tuple[int, bool, float]]] = {}
    for step in steps:
        answer = step.entry
        if not isinstance(answer, Answer) or answer.off or answer.by == mole:
            continue
        episode = answer.given_episode
        state = step.before if episode == answer.episode else timeline.at_end_of(episode - 1)
        suspects = [name for name in state.game.playing if name != answer.by]
        fitting = sum(name in answer.who for name in suspects)
        if episode >= first_episode and 0 < fitting < len(suspects):
            given.setdefault(answer.by, []).append((episode, mole in answer.who, fitting / len(suspects)))
    trails = []
    for name, answers in given.items():
        last_miss = max((episode for episode, hit, _ in answers if not hit), default=-1)
        since = min((episode for episode, _, _ in answers if episode > last_miss), default=None)
        hits, by_chance = sum(hit for _, hit, _ in answers), sum(chance for _, _, chance in answers)
        trails.append(Trail(name, hits, len(answers), by_chance, since))
    return sorted(
        trails, key=lambda trail: (trail.since is None, trail.since or 0, trail.by_chance - trail.hits)
    )
