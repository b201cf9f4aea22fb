"""Answers: does the option that an innocent picked fit the mole more often than by chance?

Hardly at first, and more so as the cast thins out. Once the giver fails a test, less often than by chance.
An answer says nothing about its giver, as the mole may answer anything.
"""

from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.evidence import LogRatios, Part, added, difference, log_ratios, tally
from molehill.engine.facts.model import Finding
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game
from molehill.season.entries import Answer, Entry, Test

# Nobody is shown giving more answers to one test, and a limit keeps the replay's memory linear.
MOST_ANSWERS_ON_A_PAPER = 40


class Pick(NamedTuple):
    """The answer at index `source`: the others in the game whom it fits and misses, and how late it came."""

    source: int
    fits: tuple[str, ...]
    misses: tuple[str, ...]
    late: float

    def parts(self, failed: float) -> list[Part]:
        """The traits are those of `Weights.of_answers`."""
        return [Part(self.fits, (1.0, self.late, failed)), Part(self.misses)]


class Paper(NamedTuple):
    """One candidate's answers in one episode. They voice one opinion, so only their `mean` counts.

    `failed` is None until the giver fails a test, and then how early in the game that was.
    """

    episode: int
    picks: tuple[Pick, ...]
    failed: float | None
    mean: LogRatios


class Round(NamedTuple):
    """Who played in an episode and who failed its test, for answers that are only shown later."""

    episode: int
    playing: tuple[str, ...]
    failed: dict[str, float]


def _nearness_of_the_end(playing: int) -> float:
    """Close to 0 for a crowd, and 1 for the last two."""
    return 2 / max(playing, 2)


class AnswersModel(NamedTuple):
    """`cast` is the most who have been in the game at once."""

    weights: Weights
    papers: dict[str, tuple[Paper, ...]]
    totals: LogRatios
    rounds: tuple[Round, ...] = ()
    cast: int = 0

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["AnswersModel", Sequence[Finding]]:
        model = self._replace(cast=len(game.playing)) if len(game.playing) > self.cast else self
        if type(entry) is Answer:
            return model._answered(index, entry, game)
        if entry.role != "rule":
            return model, ()
        out = entry.out if type(entry) is Test else ()
        failed = dict.fromkeys(out, 1 - _nearness_of_the_end(len(game.playing)))
        model = model._with_round(Round(entry.episode, game.playing, failed))
        findings: list[Finding] = []
        for name, how_early in failed.items():
            model, found = model._failed(name, how_early)
            findings += found
        return model, findings

    def _with_round(self, new: Round) -> "AnswersModel":
        if not self.rounds or self.rounds[-1].episode != new.episode:
            return self._replace(rounds=(*self.rounds, new))
        _, playing, failed = self.rounds[-1]
        merged = Round(new.episode, tuple(dict.fromkeys(playing + new.playing)), new.failed | failed)
        return self._replace(rounds=(*self.rounds[:-1], merged))

    def _when_given(self, answer: Answer, game: Game) -> tuple[int, tuple[str, ...], float | None]:
        """The episode of an answer, who played then, and whether its giver has failed a test since."""
        episode = answer.given_episode
        if answer.by in game.left:
            episode = min(episode, game.left[answer.by])
        elif episode == answer.episode:
            return episode, game.playing, None
        since = [each for each in self.rounds if each.episode >= episode]
        failed = next((each.failed[answer.by] for each in since if answer.by in each.failed), None)
        return episode, since[0].playing if since else game.playing, failed

    def _answered(self, index: int, answer: Answer, game: Game) -> tuple["AnswersModel", Sequence[Finding]]:
        episode, playing, failed = self._when_given(answer, game)
        fits = tuple([name for name in playing if name != answer.by and name in answer.who])
        misses = tuple([name for name in playing if name != answer.by and name not in answer.who])
        papers = self.papers.get(answer.by, ())
        paper = next((each for each in papers if each.episode == episode), Paper(episode, (), failed, {}))
        if not (fits and misses) or len(paper.picks) == MOST_ANSWERS_ON_A_PAPER:
            return self, ()
        late = max(0.0, _nearness_of_the_end(len(playing)) - _nearness_of_the_end(self.cast))
        picks = (*paper.picks, Pick(index, fits, misses, late))
        change = difference(self._log_ratios(picks[-1], paper.failed), paper.mean, 1 / len(picks))
        totals, findings = tally(self.totals, index, change, self.weights.ceiling)
        longer = Paper(episode, picks, paper.failed, added(paper.mean, change))
        papers = (*[each for each in papers if each is not paper], longer)
        return self._replace(papers=self.papers | {answer.by: papers}, totals=totals), findings

    def _failed(self, giver: str, how_early: float) -> tuple["AnswersModel", Sequence[Finding]]:
        """Weighs the giver's answers anew, but for those from before an earlier exit."""
        if giver not in self.papers:
            return self, ()
        totals, papers, findings = self.totals, [], []
        for paper in self.papers[giver]:
            if paper.failed is None:
                mean = paper.mean
                for pick in paper.picks:
                    now, before = self._log_ratios(pick, how_early), self._log_ratios(pick, None)
                    change = difference(now, before, 1 / len(paper.picks))
                    totals, found = tally(totals, pick.source, change, self.weights.ceiling)
                    mean = added(mean, change)
                    findings += found
                paper = Paper(paper.episode, paper.picks, how_early, mean)
            papers.append(paper)
        return self._replace(papers=self.papers | {giver: tuple(papers)}, totals=totals), findings

    def _log_ratios(self, pick: Pick, failed: float | None) -> LogRatios:
        return log_ratios(pick.parts(failed or 0.0), self.weights.of_answers)
