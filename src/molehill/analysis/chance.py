"""The chance: what to believe if the evidence may be worth less than it seems. See docs/methods.md."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from molehill.analysis.doubt import Pile, worth_of
from molehill.analysis.panel import Panel
from molehill.engine.likelihood import Effect
from molehill.engine.memory import Checkpointed
from molehill.engine.overlap import NO_OVERLAPS, Overlaps, may_overlap
from molehill.engine.standing import Standing
from molehill.engine.timeline import State, Step, Timeline


class _Reading(NamedTuple):
    """The overlaps are weighed anew, as the stronger of a clue and a fact may be another once doubted."""

    panel: Panel
    overlaps: Overlaps


class _DoubtedState(State):
    """Its odds are only worked out if they are asked for."""

    __slots__ = ("_trust", "_worked_out", "reading")

    def __init__(self, face_value: State, reading: Checkpointed[_Reading], trust: dict[str, float]) -> None:
        super().__init__(face_value.game, face_value.standing, face_value.memory)
        self.reading, self._trust = reading, trust
        self._worked_out: Standing | None = None

    @property
    def standing(self) -> Standing:
        if self._worked_out is None:
            panel = self.reading.value.panel
            self._worked_out = panel.standing().packed() if panel.piles else self._standing
        return self._worked_out

    def standings_after(self, effects: Iterable[Effect]) -> Iterator[Standing]:
        panel = self.reading.value.panel
        for effect in effects:
            panel = panel.counting(effect, self._trust)
            yield panel.standing()


def chance_of(timeline: Timeline, earlier: Timeline | None = None) -> Timeline:
    """The same steps, with the chance as their odds. A question doubts nothing, and is its own chance.

    The steps of an `earlier` result are reused, as far as `replay` reused those behind it.
    """
    season = timeline.season
    if timeline.behind or season.is_question:
        return timeline
    if earlier and earlier.behind and earlier.behind.start is timeline.start:
        start, steps = earlier.start, earlier.steps[: _shared(timeline.steps, earlier.behind.steps)]
    else:
        first = Checkpointed(_Reading(Panel.of(timeline.start.standing), NO_OVERLAPS))
        start, steps = _DoubtedState(timeline.start, first, season.trust), []
    state = steps[-1].after if steps else start
    assert isinstance(state, _DoubtedState)
    reading = state.reading.value
    for step in timeline.steps[len(steps) :]:
        if steps and step.entry.episode > steps[-1].entry.episode:
            state.reading.keep(reading)
        before, effects = state, step.effects
        if effects or step.turn:
            read = partial(_read, step, season.trust)
            reading, effects = read(reading)
            state = _DoubtedState(
                step.after, state.reading.then(reading, partial(_again, read)), season.trust
            )
        elif step.after is not step.before:
            state = _DoubtedState(step.after, state.reading, season.trust)
        steps.append(Step(step.place, step.entry, effects, step.turn, before, state))
    state.reading.keep(reading)
    return Timeline(season, start, steps, timeline)


def panel_of(chance: Timeline) -> Panel | None:
    """The readers as they stand at the end. None where nothing is doubted."""
    return chance.now.reading.value.panel if isinstance(chance.now, _DoubtedState) else None


def trust_in_judgements(chance: Timeline) -> float:
    """How much a judgement counts whose tag has no `[trust]`, after what the game has shown."""
    return panel.worth_of(Pile.JUDGED) if (panel := panel_of(chance)) else 1.0


def trust_in_facts(chance: Timeline) -> float:
    """The same for an observed fact."""
    return panel.worth_of(Pile.FACTS) if (panel := panel_of(chance)) else 1.0


def _shared(steps: list[Step], earlier: list[Step]) -> int:
    """Two replays that share a step share all those before it."""
    return bisect_left(
        range(min(len(steps), len(earlier))), True, key=lambda at: steps[at] is not earlier[at]
    )


def _again(read: "partial[tuple[_Reading, tuple[Effect, ...]]]", reading: _Reading) -> _Reading:
    return read(reading)[0]


def _read(step: Step, trust: dict[str, float], reading: _Reading) -> tuple[_Reading, tuple[Effect, ...]]:
    panel, overlaps = reading
    effects = [effect for effect in step.effects if not effect.for_overlap]
    for effect in [effect for effect in effects if may_overlap(step.entry, step.place, effect)]:
        overlaps, corrections = overlaps.with_entry(step.entry, effect, panel.names, worth_of(effect, trust))
        effects += corrections
    before = panel = panel.caught_up() if step.turn else panel
    for effect in effects:
        panel = panel.counting(effect, trust)
    if step.turn:
        panel = panel.after(step.turn, before, step.after.standing)
        overlaps = NO_OVERLAPS if step.turn.restart else overlaps
    return _Reading(panel, overlaps), tuple(effects)
