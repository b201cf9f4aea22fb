"""Opinions: does an innocent's test answer, or the suspect they name, fit the mole more often than by chance?

Not at first, and more so as the cast thins out. Once the giver fails a test, less often than by chance.
An opinion says nothing about its giver, as the mole may say anything.
"""

from collections.abc import Sequence
from typing import NamedTuple

from molehill.engine.facts.evidence import NOTHING, Comparison, Part, Tally, added
from molehill.engine.facts.model import Finding
from molehill.engine.facts.rounds import Rounds, failures
from molehill.engine.facts.weights import Weights
from molehill.engine.game import Game
from molehill.engine.tables import Names, Table, columns_of
from molehill.season.entries import Answer, Entry, Suspicion

# Nobody is shown saying more in one episode, and a limit keeps the replay's cost linear.
MOST_PICKS_IN_AN_OPINION = 40
# People repeat a suspect from week to week and take them from each other, at no cost to themselves.
SUSPICION_VOICE = 0.5


class Pick(NamedTuple):
    """The answer or suspicion at index `source`: whom of the `company` it fits, and how late it came."""

    source: int
    spoken: bool
    fits: Names
    company: Names
    left_out: Names
    late: float

    @property
    def voice(self) -> float:
        return SUSPICION_VOICE if self.spoken else 1.0

    def comparison(self, failed: float | None) -> Comparison:
        base, on_failing = ("suspicion", "suspicion_failed") if self.spoken else ("answer", "answer_failed")
        traits = {base: 1.0, "answer_late": self.late, on_failing: failed or 0.0}
        return Comparison(self.company, [Part(self.fits, traits)], self.left_out)


class Opinion(NamedTuple):
    """All that one candidate answered and said in one episode. It counts as much as its loudest pick.

    `failed` is None until the giver fails a test, and then how early in the game that was. `summed` adds up
    the picks' log ratios, each times its voice.
    """

    picks: tuple[Pick, ...]
    failed: float | None
    summed: Table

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
        present = columns_of(company.names)
        fits = tuple([name for name in entry.who if name in present and name != giver])
        left_out = (giver,) if giver in present else ()
        own = self.opinions.get(giver, {})
        before = own.get(episode) or Opinion((), failed, NOTHING)
        if not 0 < len(fits) < len(present) - len(left_out) or len(before.picks) == MOST_PICKS_IN_AN_OPINION:
            return self, ()

        pick = Pick(index, type(entry) is Suspicion, fits, company.names, left_out, company.late)
        change = pick.comparison(before.failed).log_ratios(self.weights).times(pick.voice)
        summed = added(before.summed, change) if before.picks else change
        after = Opinion((*before.picks, pick), before.failed, summed)
        if before.picks:
            # The earlier picks make room for this one.
            change = added(summed, before.summed, -before.scale / after.scale)
        tally, findings = self.tally.plus(index, change, after.scale)
        opinions = self.opinions | {giver: own | {episode: after}}
        return OpinionsModel(self.weights, opinions, tally, self.rounds), findings

    def _failed(self, giver: str, how_early: float) -> tuple["OpinionsModel", Sequence[Finding]]:
        """Weighs the giver's opinions anew, but for those from before an earlier red screen."""
        own, tally, findings = dict(self.opinions.get(giver, {})), self.tally, []
        for episode, opinion in own.items():
            if opinion.failed is not None:
                continue
            summed, scale = opinion.summed, opinion.scale
            for pick in opinion.picks:
                now, before = (pick.comparison(each).log_ratios(self.weights) for each in (how_early, None))
                change = now.plus(before, -1).times(pick.voice)
                tally, found = tally.plus(pick.source, change, scale)
                summed = added(summed, change)
                findings += found
            own[episode] = Opinion(opinion.picks, how_early, summed)
        return self._replace(opinions=self.opinions | {giver: own}, tally=tally), findings
