"""The chance: what to believe if the evidence may be worth less than it seems. See docs/methods.md."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Protocol, Self

from molehill.analysis.doubt import Pile, worth_of
from molehill.analysis.panel import Panel
from molehill.engine.game import Turn
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.likelihood import Effect
from molehill.engine.memory import Checkpointed
from molehill.engine.overlap import Overlaps, Told
from molehill.engine.standing import Standing
from molehill.engine.tables import LARGE_CAST
from molehill.engine.timeline import State, Step, Timeline

# Past this many names times steps, numpy repays the time that it takes to import.
_LARGE_SEASON = 60_000


class Readers(Protocol):
    """A `Panel`, or the same in numpy."""

    @property
    def piles(self) -> dict[Pile, Sequence[float]]: ...
    def counting(self, effect: Effect, trust: dict[str, float]) -> Self: ...
    def caught_up(self) -> Self: ...
    def after(self, turn: Turn, before: Self, at_face_value: Standing) -> Self: ...
    def standing(self) -> Standing: ...
    def worth_of(self, pile: Pile) -> float: ...


class _DoubtedState(State):
    """Its odds are only worked out if they are asked for.

    It weighs the overlaps anew, as the stronger of a clue and a fact may be the other one once doubted.
    """

    __slots__ = ("_trust", "_worked_out", "panel")

    def __init__(
        self,
        face_value: State,
        panel: Checkpointed[Readers],
        told: Told | None,
        trust: dict[str, float],
    ) -> None:
        super().__init__(face_value.game, face_value.standing, face_value.memory, told)
        self.panel, self._trust = panel, trust
        self._worked_out: Standing | None = None

    @property
    def standing(self) -> Standing:
        if self._worked_out is None:
            self._worked_out = self.panel.value.standing()
        return self._worked_out

    def standings_after(self, effects: Iterable[Effect]) -> Iterator[Callable[[], Standing]]:
        panel = self.panel.value
        for effect in effects:
            panel = panel.counting(effect, self._trust)
            yield panel.standing


def chance_of(timeline: Timeline, earlier: Timeline | None = None) -> Timeline:
    """The same steps, with the chance as their odds. A question doubts nothing, and is its own chance.

    The steps of an `earlier` result are reused, as far as `replay` reused those behind it.
    """
    season, trust = timeline.season, timeline.season.trust
    if timeline.behind or season.is_question:
        return timeline
    start, steps = _resumed(timeline, earlier)
    state = steps[-1].after if steps else start
    assert isinstance(state, _DoubtedState)
    panels, panel = state.panel, state.panel.value
    overlaps = Overlaps(state.told, partial(worth_of, trust=trust))
    for step in timeline.steps[len(steps) :]:
        if steps and step.entry.episode > steps[-1].entry.episode:
            panels.keep(panel)
        before, effects = state, step.effects
        if step.turn and step.turn.restart:
            overlaps.forget()
        elif effects and ARITHMETIC[step.entry.kind].tells_of_a_task:
            corrections = overlaps.add(step.entry, effects)
            if corrections or effects[-1].for_overlap:
                effects = (*[effect for effect in effects if not effect.for_overlap], *corrections)
        if effects or step.turn:
            panel = _read(panel, step, effects, trust)
            panels = panels.then(panel, _read, step, effects, trust)
        if step.after is not step.before:
            state = _DoubtedState(step.after, panels, overlaps.told, trust)
        steps.append(Step(step.place, step.entry, effects, step.turn, before, state))
    panels.keep(panel)
    return Timeline(season, start, steps, timeline)


def panel_of(chance: Timeline) -> Readers | None:
    """The readers as they stand at the end. None where nothing is doubted."""
    return chance.now.panel.value if isinstance(chance.now, _DoubtedState) else None


def trust_in_judgements(chance: Timeline) -> float:
    """How much a judgement counts whose tag has no `[trust]`, after what the game has shown."""
    return panel.worth_of(Pile.JUDGED) if (panel := panel_of(chance)) else 1.0


def trust_in_facts(chance: Timeline) -> float:
    """The same for an observed fact."""
    return panel.worth_of(Pile.FACTS) if (panel := panel_of(chance)) else 1.0


def _resumed(timeline: Timeline, earlier: Timeline | None) -> tuple[State, list[Step]]:
    names, ours = timeline.season.names, timeline.steps
    if (
        earlier
        and earlier.behind
        and earlier.behind.start is timeline.start
        and earlier.season.names == names
    ):
        # Two replays that share a step share all those before it.
        theirs = earlier.behind.steps
        shared = bisect_left(
            range(min(len(ours), len(theirs))), True, key=lambda at: ours[at] is not theirs[at]
        )
        return earlier.start, earlier.steps[:shared]
    panel: Readers = Panel.of(timeline.start.standing)
    if len(names) > LARGE_CAST or len(names) * len(ours) > _LARGE_SEASON:
        from molehill.analysis.array_panel import ArrayPanel

        panel = ArrayPanel(names, timeline.start.standing, list(Pile))
    return _DoubtedState(timeline.start, Checkpointed(panel), None, timeline.season.trust), []


def _read(panel: Readers, step: Step, effects: tuple[Effect, ...], trust: dict[str, float]) -> Readers:
    before = panel = panel.caught_up() if step.turn else panel
    for effect in effects:
        panel = panel.counting(effect, trust)
    return panel.after(step.turn, before, step.after.standing) if step.turn else panel
