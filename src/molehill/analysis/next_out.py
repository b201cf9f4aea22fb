"""Who sees the next red screen. The mole never does, and jokers lower an innocent's risk.

As in the engine, a set of red screens is as likely as the product of its members' risks.
"""

import math
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from molehill.analysis.holdings import holdings
from molehill.engine.facts.jokers import risk_with
from molehill.engine.standing import Odds
from molehill.engine.timeline import Timeline
from molehill.season.entries import Test

_FINALISTS = 3


class NextTest(NamedTuple):
    """`chances` are of being the mole, for all in the game, and `risks` relative, for all who can go home."""

    chances: Odds
    risks: dict[str, float]
    jokers: dict[str, int]
    exempt: Collection[str]
    reds: int = 1
    is_cliffhanger: bool = False
    may_be_final: bool = False

    def chance_that_all_go(self, names: Collection[str]) -> float:
        if len(names) > self.reds or any(name not in self.risks for name in names):
            return 0.0
        everyone = tuple(sorted(self.risks.values()))
        others = tuple(sorted(risk for name, risk in self.risks.items() if name not in names))
        # The mole only matters through their risk, and few risks differ.
        moles: dict[float | None, float] = {}
        for name, chance in self.chances.items():
            if name not in names:
                moles[self.risks.get(name)] = moles.get(self.risks.get(name), 0) + chance
        together = math.prod(self.risks[name] for name in names)
        return sum(
            chance * together * _ways(others, mole, self.reds - len(names)) / ways
            for mole, chance in moles.items()
            if (ways := _ways(everyone, mole, self.reds))
        )

    def red_screens(self) -> Odds:
        """For everyone in the game."""
        return {name: min(1.0, self.chance_that_all_go([name])) for name in self.chances}


@lru_cache(maxsize=256)
def _ways(risks: tuple[float, ...], mole: float | None, reds: int) -> float:
    """The sum, over every way to pick `reds` of these people but the mole, of the product of their risks."""
    innocents, by_size = list(risks), [1.0] + [0.0] * reds
    if mole is not None:
        innocents.remove(mole)
    for risk in innocents:
        for size in range(reds, 0, -1):
            by_size[size] += risk * by_size[size - 1]
    return by_size[reds]


def next_test(timeline: Timeline, before: int | None = None) -> NextTest | None:
    """None if there will be none: after the reveal, with one person left, or for a question.

    `before` is the index in the log of the entry that `timeline` stops short of, if it does.
    """
    game = timeline.now.game
    if game.revealed or len(game.playing) < 2 or timeline.season.is_question:
        return None
    chances, trust = {name: timeline.odds[name] for name in game.playing}, timeline.season.trust
    unseen = [name for name in game.cliffhanger or () if name in chances]
    if unseen and (pending := _open_cliffhanger(timeline)):
        risks = {
            name: risk_with(pending.jokers.get(name, 0)) ** trust.get(pending.word, 1) for name in unseen
        }
        return NextTest(chances, risks, pending.jokers, pending.exempt, min(pending.reds, len(unseen)), True)
    held = holdings(timeline.season, before)
    jokers = {name: holding.jokers for name, holding in held.items()}
    exempt = [name for name, holding in held.items() if holding.exempt]
    risks = {
        name: risk_with(jokers.get(name, 0)) ** trust.get("jokers", 1)
        for name in game.playing
        if name not in exempt
    }
    return NextTest(
        chances, risks, jokers, exempt, may_be_final=bool(game.left) and len(chances) <= _FINALISTS
    )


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
