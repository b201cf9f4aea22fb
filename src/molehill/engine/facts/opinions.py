"""Opinions: does an innocent's test answer, or the suspect they name, fit the mole more often than by chance?

Not at first, and more so as the cast thins out. Once the giver fails a test, less often than by chance.
An opinion says nothing about its giver, as the mole may say anything.
"""

from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.tally import NOTHING, CappedSum, Contrast, Finding, Subgroup
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game
from molehill.engine.rounds import failures
from molehill.logarithms import Array
from molehill.season.entries import Answer, Entry, Suspicion

# Nobody is shown saying more in one episode, and a limit keeps the replay's cost linear.
MOST_PICKS_IN_AN_OPINION = 40
# People repeat a suspect from week to week and take them from each other, at no cost to themselves.
SUSPICION_VOICE = 0.5


class Pick(NamedTuple):
    """The answer or suspicion at index `source`: whom of the `others` it fits, and how late it came."""

    source: int
    spoken: bool
    fits: Sequence[str]
    others: Sequence[str]
    late: float

    @property
    def voice(self) -> float:
        return SUSPICION_VOICE if self.spoken else 1.0

    def comparison(self, failed: float | None) -> Contrast:
        base, on_failing = ("suspicion", "suspicion_failed") if self.spoken else ("answer", "answer_failed")
        traits = {base: 1.0, "answer_late": self.late, on_failing: failed or 0.0}
        return Contrast(self.others, [Subgroup(self.fits, traits)])


class EpisodeOpinion(NamedTuple):
    """All that one candidate answered and said in one episode. It counts as much as its loudest pick.

    `failed` is None until the giver fails a test, and then how early in the game that was. `summed` adds up
    the picks' log ratios, each times its voice.
    """

    picks: tuple[Pick, ...]
    failed: float | None
    summed: Array

    @property
    def scale(self) -> float:
        """What `summed` counts for."""
        voices = [pick.voice for pick in self.picks]
        return max(voices) / sum(voices) if voices else 0.0


class OpinionsModel(NamedTuple):
    """`opinions` are by giver, and then by the episode in which they were given."""

    weights: Weights
    opinions: dict[str, dict[int, EpisodeOpinion]]
    tally: CappedSum

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["OpinionsModel", Sequence[Finding]]:
        if type(entry) is Answer or type(entry) is Suspicion:
            return self._given(index, entry, game)
        if entry.role != "rule":
            return self, ()
        model, findings = self, list[Finding]()
        for giver, how_early in failures(entry, game.playing).items():
            model, found = model._failed(giver, how_early, game.names)
            findings += found
        return model, findings

    def _given(
        self, index: int, entry: Answer | Suspicion, game: Game
    ) -> tuple["OpinionsModel", Sequence[Finding]]:
        if not (occasion := game.occasion(entry)):
            return self, ()
        giver, (episode, company, failed) = entry.by, occasion
        others = [name for name in company.names if name != giver]
        fits = [name for name in entry.who if name in others]
        own = self.opinions.get(giver, {})
        before = own.get(episode) or EpisodeOpinion((), failed, NOTHING)
        if not 0 < len(fits) < len(others) or len(before.picks) == MOST_PICKS_IN_AN_OPINION:
            return self, ()

        pick = Pick(index, type(entry) is Suspicion, fits, others, company.late)
        said = pick.comparison(before.failed).log_ratios(self.weights, game.names) * pick.voice
        after = EpisodeOpinion((*before.picks, pick), before.failed, before.summed + said)
        # The earlier picks make room for this one.
        tally, findings = self.tally.plus(index, after.summed * after.scale - before.summed * before.scale)
        opinions = self.opinions | {giver: own | {episode: after}}
        return OpinionsModel(self.weights, opinions, tally), findings

    def _failed(
        self, giver: str, how_early: float, names: Sequence[str]
    ) -> tuple["OpinionsModel", Sequence[Finding]]:
        """Weighs the giver's opinions anew, but for those from before an earlier red screen."""
        own, tally, findings = dict(self.opinions.get(giver, {})), self.tally, []
        for episode, opinion in own.items():
            if opinion.failed is not None:
                continue
            summed, scale = opinion.summed, opinion.scale
            for pick in opinion.picks:
                now, before = (
                    pick.comparison(each).log_ratios(self.weights, names) for each in (how_early, None)
                )
                change = (now - before) * pick.voice
                tally, found = tally.plus(pick.source, change * scale)
                summed = summed + change
                findings += found
            own[episode] = EpisodeOpinion(opinion.picks, how_early, summed)
        return self._replace(opinions=self.opinions | {giver: own}, tally=tally), findings
