"""Opinions: does an innocent's test answer, or the suspect they name, fit the mole more often than by chance?

Not at first, and more so as the cast thins out. Once the giver fails a test, less often than by chance.
An opinion says nothing about its giver, as the mole may say anything.
"""

from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from molehill.engine.facts.evidence import Part, Sums, Tally, by_name, log_ratios
from molehill.engine.facts.model import Finding
from molehill.engine.facts.rounds import Rounds, failures
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game
from molehill.season.entries import Answer, Entry, Suspicion

# Nobody is shown saying more in one episode, and a limit keeps the replay's cost linear.
MOST_PICKS_IN_AN_OPINION = 40
# People repeat a suspect from week to week and take them from each other, at no cost to themselves.
SUSPICION_VOICE = 0.5


class Pick(NamedTuple):
    """The answer or suspicion at index `source`: the others whom it fits and misses, and how late it came."""

    source: int
    spoken: bool
    fits: tuple[str, ...]
    misses: tuple[str, ...]
    late: float

    @property
    def voice(self) -> float:
        return SUSPICION_VOICE if self.spoken else 1.0

    def parts(self, failed: float | None) -> list[Part]:
        base, on_failing = ("suspicion", "suspicion_failed") if self.spoken else ("answer", "answer_failed")
        traits = {base: 1.0, "answer_late": self.late, on_failing: failed or 0.0}
        return [Part(self.fits, traits), Part(self.misses, {})]


class Opinion(NamedTuple):
    """All that one candidate answered and said in one episode. It counts as much as its loudest pick.

    `failed` is None until the giver fails a test, and then how early in the game that was. `summed` adds up
    the picks' log ratios, each times its voice.
    """

    picks: tuple[Pick, ...]
    failed: float | None
    summed: Sums

    @property
    def scale(self) -> float:
        """What `summed` counts for."""
        voices = [pick.voice for pick in self.picks]
        return max(voices) / sum(voices) if voices else 0.0


class OpinionsModel(NamedTuple):
    """`opinions` are by giver, and then by the episode in which they were given."""

    weights: Weights
    opinions: dict[str, dict[int, Opinion]]
    tally: Tally
    rounds: Rounds

    @classmethod
    def empty(cls, weights: Weights) -> "OpinionsModel":
        return cls(weights, {}, Tally(weights.ceiling), Rounds())

    def observe(self, index: int, entry: Entry, game: Game) -> tuple["OpinionsModel", Sequence[Finding]]:
        if type(entry) is Answer or type(entry) is Suspicion:
            return self._given(index, entry, game)
        if entry.role != "rule":
            return self, ()
        model = self._replace(rounds=self.rounds.after(entry, game))
        findings: list[Finding] = []
        for giver, how_early in failures(entry, game).items():
            model, found = model._failed(giver, how_early)
            findings += found
        return model, findings

    def _given(
        self, index: int, entry: Answer | Suspicion, game: Game
    ) -> tuple["OpinionsModel", Sequence[Finding]]:
        giver = entry.by
        occasion = self.rounds.occasion(giver, entry.happened_in, entry.episode, game)
        if not occasion:
            return self, ()
        episode, company, failed = occasion
        named = set(entry.who)
        fits = tuple([name for name in company.names if name in named and name != giver])
        misses = tuple([name for name in company.names if name not in named and name != giver])
        own = self.opinions.get(giver, {})
        before = own.get(episode) or Opinion((), failed, Sums())
        if not (fits and misses) or len(before.picks) == MOST_PICKS_IN_AN_OPINION:
            return self, ()

        pick = Pick(index, type(entry) is Suspicion, fits, misses, company.late)
        parts = pick.parts(before.failed)
        ratios = by_name(parts, [ratio * pick.voice for ratio in log_ratios(parts, self.weights)])
        after = Opinion((*before.picks, pick), before.failed, before.summed.plus(ratios))
        if before.picks:
            # The earlier picks make room for this one.
            ratios = after.summed.plus(before.summed.table(), -before.scale / after.scale).table()
        tally, findings = self.tally.plus(index, ratios, after.scale)
        return self._replace(opinions=self.opinions | {giver: own | {episode: after}}, tally=tally), findings

    def _failed(self, giver: str, how_early: float) -> tuple["OpinionsModel", Sequence[Finding]]:
        """Weighs the giver's opinions anew, but for those from before an earlier red screen."""
        own, tally, findings = dict(self.opinions.get(giver, {})), self.tally, []
        for episode, opinion in own.items():
            if opinion.failed is not None:
                continue
            summed, scale = opinion.summed, opinion.scale
            for pick in opinion.picks:
                now, before = pick.parts(how_early), pick.parts(None)
                gains = map(sub, log_ratios(now, self.weights), log_ratios(before, self.weights))
                change = by_name(now, [gain * pick.voice for gain in gains])
                tally, found = tally.plus(pick.source, change, scale)
                summed = summed.plus(change)
                findings += found
            own[episode] = Opinion(opinion.picks, how_early, summed)
        return self._replace(opinions=self.opinions | {giver: own}, tally=tally), findings
