"""Opinions: does an innocent's test answer, or the suspect they name, fit the mole more often than by chance?

Not at first, and more so as the cast thins out. Once the giver fails a test, less often than by chance.
An opinion says nothing about its giver, as the mole may say anything.
"""

from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.weights import ZEROS, CappedSum, Contrast, Finding, Subgroup, Weights
from molehill.engine.game import Game
from molehill.engine.rounds import failures
from molehill.logarithms import Array
from molehill.season.entries import Answer, Entry, Suspicion

# Nobody is shown saying more in one episode, and a limit keeps the replay's cost linear.
MOST_PICKS_IN_AN_OPINION = 40
# People repeat a suspect from week to week and take them from each other, at no cost to themselves.
SUSPICION_POWER = 0.5


class Pick(NamedTuple):
    """The answer or suspicion at index `source`: whom of the `others` it fits, and how late it came."""

    source: int
    is_suspicion: bool
    fits: Sequence[str]
    others: Sequence[str]
    lateness: float

    @property
    def power(self) -> float:
        return SUSPICION_POWER if self.is_suspicion else 1.0

    def contrast(self, failed: float | None) -> Contrast:
        """Those whom it fits against the others. `failed` is as in `EpisodeOpinion`."""
        kind = "suspicion" if self.is_suspicion else "answer"
        traits = {kind: 1.0, "answer_late": self.lateness, f"{kind}_failed": failed or 0.0}
        return Contrast(self.others, [Subgroup(self.fits, traits)])


class EpisodeOpinion(NamedTuple):
    """All that one candidate answered and said in one episode. It counts as much as its strongest pick.

    `failed` is None until the giver fails a test, and then how early in the game that was. `summed` adds up
    the picks' log ratios, each times its power.
    """

    picks: tuple[Pick, ...]
    failed: float | None
    summed: Array

    @property
    def scale(self) -> float:
        """What `summed` counts for."""
        powers = [pick.power for pick in self.picks]
        return max(powers) / sum(powers) if powers else 0.0


class OpinionsModel(NamedTuple):
    """All answers and suspicions so far: by giver, and then by the episode in which they were given."""

    weights: Weights
    opinions: dict[str, dict[int, EpisodeOpinion]]
    capped: CappedSum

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
        giver, (episode, participants, failed) = entry.by, occasion
        others = [name for name in participants.names if name != giver]
        fits = [name for name in entry.who if name in others]
        own = self.opinions.get(giver, {})
        before = own.get(episode) or EpisodeOpinion((), failed, ZEROS)
        if not 0 < len(fits) < len(others) or len(before.picks) == MOST_PICKS_IN_AN_OPINION:
            return self, ()

        pick = Pick(index, type(entry) is Suspicion, fits, others, participants.lateness)
        said = pick.contrast(before.failed).log_ratios(self.weights, game.names) * pick.power
        after = EpisodeOpinion((*before.picks, pick), before.failed, before.summed + said)
        # The earlier picks make room for this one.
        capped, findings = self.capped.plus(index, after.summed * after.scale - before.summed * before.scale)
        opinions = self.opinions | {giver: own | {episode: after}}
        return OpinionsModel(self.weights, opinions, capped), findings

    def _failed(
        self, giver: str, how_early: float, names: Sequence[str]
    ) -> tuple["OpinionsModel", Sequence[Finding]]:
        """Weighs the giver's opinions anew, but for those from before an earlier red screen."""
        own, capped, findings = dict(self.opinions.get(giver, {})), self.capped, []
        for episode, opinion in own.items():
            if opinion.failed is not None:
                continue
            summed, scale = opinion.summed, opinion.scale
            for pick in opinion.picks:
                now, before = (
                    pick.contrast(each).log_ratios(self.weights, names) for each in (how_early, None)
                )
                change = (now - before) * pick.power
                capped, found = capped.plus(pick.source, change * scale)
                summed = summed + change
                findings += found
            own[episode] = EpisodeOpinion(opinion.picks, how_early, summed)
        return self._replace(opinions=self.opinions | {giver: own}, capped=capped), findings
