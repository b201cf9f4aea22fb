"""Who sees the next red screen. The mole never does, and jokers lower an innocent's risk.

As in the engine, a set of red screens is as likely as the product of its members' risks.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

from molehill.analysis.record import holdings
from molehill.engine.facts.jokers import log_risk, log_ways
from molehill.engine.timeline import Odds, Timeline
from molehill.season.entries import Test

_FINALISTS = 3
# Some finals are played by four.
_MOST_FINALISTS = 4


class NextTest(NamedTuple):
    """The coming test.

    `chances` are of being the mole, for all in the game, and `log_risks` are for all who can go home.
    """

    chances: Odds
    log_risks: dict[str, float]
    jokers: dict[str, int]
    exempt: Collection[str]
    reds: int = 1
    is_cliffhanger: bool = False
    may_be_final: bool = False

    @property
    def is_likely_final(self) -> bool:
        return self.may_be_final and len(self.chances) <= _FINALISTS

    def chance_that_all_go(self, names: Collection[str]) -> float:
        if len(names) > self.reds or any(name not in self.log_risks for name in names):
            return 0.0
        # The mole only matters through their risk, and few risks differ.
        moles: dict[float | None, list[str]] = {}
        for name in self.chances:
            if name not in names:
                moles.setdefault(self.log_risks.get(name), []).append(name)
        return sum(
            sum(map(self.chances.__getitem__, alike)) * self._chance_if_mole(names, alike[0])
            for alike in moles.values()
        )

    def red_screens(self) -> Odds:
        """The chance of a red screen, for everyone in the game."""
        return {name: min(1.0, self.chance_that_all_go([name])) for name in self.chances}

    def _chance_if_mole(self, names: Collection[str], mole: str) -> float:
        innocents = {name: risk for name, risk in self.log_risks.items() if name != mole}
        if len(innocents) < self.reds:
            return 0.0
        others = [risk for name, risk in innocents.items() if name not in names]
        with_them = sum(innocents[name] for name in names) + log_ways(others, self.reds - len(names))
        return math.exp(with_them - log_ways(list(innocents.values()), self.reds))


def next_test(timeline: Timeline, before: int | None = None) -> NextTest | None:
    """The coming test. There is none after the reveal, with one person left, or for a question.

    `before` is the index in the log of the entry that `timeline` stops short of, if it does.
    """
    game = timeline.now.game
    if game.revealed or len(game.playing) < 2 or timeline.season.is_question:
        return None
    chances, trust = {name: timeline.odds[name] for name in game.playing}, timeline.season.trust
    weight = timeline.weights.joker
    unseen = [name for name in game.cliffhanger or () if name in chances]
    if unseen and (pending := _open_cliffhanger(timeline)):
        risks = {
            name: log_risk(pending.jokers.get(name, 0), weight * trust.get(pending.trust_key, 1))
            for name in unseen
        }
        return NextTest(chances, risks, pending.jokers, pending.exempt, min(pending.reds, len(unseen)), True)
    held = holdings(timeline.season, before)
    jokers = {name: holding.jokers for name, holding in held.items()}
    exempt = [name for name, holding in held.items() if holding.exempt]
    risks = {
        name: log_risk(jokers.get(name, 0), weight * trust.get("jokers", 1))
        for name in game.playing
        if name not in exempt
    }
    may_be_final = bool(game.left) and len(chances) <= _MOST_FINALISTS
    return NextTest(chances, risks, jokers, exempt, may_be_final=may_be_final)


def next_out(timeline: Timeline) -> Odds:
    """Everyone's chance of the red screen in the next test: 0 for whoever has left, or if none is to come."""
    test = next_test(timeline)
    return dict.fromkeys(timeline.odds, 0.0) | (test.red_screens() if test else {})


def _open_cliffhanger(timeline: Timeline) -> Test | None:
    """The test whose unseen screens are still to be shown. Once the next tasks have begun, they never are."""
    latest_evidence = 0
    for step in reversed(timeline.steps):
        entry = step.entry
        if entry.off:
            continue
        if isinstance(entry, Test):
            return entry if latest_evidence <= entry.episode else None
        if entry.role in ("judgement", "fact"):
            latest_evidence = max(latest_evidence, entry.episode)
    return None
