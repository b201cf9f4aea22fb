"""Replaying a season's log into odds."""

from itertools import filterfalse

from molehill.engine import game as rules
from molehill.engine.facts.model import Finding
from molehill.engine.facts.models import DEFAULT_MODELS
from molehill.engine.game import Game
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.lifts import with_lifts
from molehill.engine.likelihood import Effect, Impossible
from molehill.engine.memory import Checkpointed
from molehill.engine.overlap import Overlaps
from molehill.engine.standing import Standing
from molehill.engine.timeline import Facts, State, Step, Timeline
from molehill.errors import Problem, SeasonError
from molehill.season.entries import Entry
from molehill.season.fields import names_in
from molehill.season.model import Season


def replay(season: Season, models: Facts = DEFAULT_MODELS, earlier: Timeline | None = None) -> Timeline:
    """The odds at face value after every entry. Raises SeasonError for entries that cannot be so.

    `models` give observed facts their weight. The steps of an `earlier` timeline are reused up to the
    first entry that differs.
    """
    game, standing = (
        rules.start(season.candidates, season.is_question),
        Standing.of(season.starting_odds),
    )
    start, steps = State(game, standing, Checkpointed(models), None), []
    if earlier and _starts_alike(season, start, earlier.face_value):
        start, steps = earlier.face_value.start, _shared_steps(season, earlier.face_value)
    if len(steps) == len(season.entries):
        return Timeline(season, start, steps)
    replayer, problems = _Replayer(season, models, steps[-1].after if steps else start), []
    for place, entry in season.entries[len(steps) :]:
        try:
            steps.append(replayer.step(place, entry))
        except Impossible as error:
            problems.append(Problem(error.cause, ("log", place, error.key), hint=error.hint))
    if problems:
        raise SeasonError(problems)
    replayer.state.memory.keep(replayer.facts)
    return Timeline(season, start, steps)


def _starts_alike(season: Season, start: State, earlier: Timeline) -> bool:
    ours, theirs = ((state.game, state.standing, state.facts) for state in (start, earlier.start))
    return ours == theirs and season.trust == earlier.season.trust


def _shared_steps(season: Season, earlier: Timeline) -> list[Step]:
    shared = len(earlier.steps)
    if season.entries[:shared] == earlier.season.entries:
        return list(earlier.steps)
    shared = 0
    for (place, entry), step in zip(season.entries, earlier.steps, strict=False):
        # After a save, entries that are written alike may have traded places.
        if place != step.place or (entry is not step.entry and entry != step.entry):
            break
        shared += 1
    return earlier.steps[:shared]


class _Replayer:
    """Takes one entry after another, from `state` on. One that is impossible leaves the odds as they were."""

    def __init__(self, season: Season, models: Facts, state: State) -> None:
        self._season, self._models = season, models
        self.state, self.facts, self._overlaps = state, state.facts, Overlaps(state.told)

    def step(self, place: int, entry: Entry) -> Step:
        before, game = self.state, self.state.game
        if entry.off:
            # The names of a muted join may still be used.
            if entry.brings_newcomers:
                game = game._replace(known=game.known.union(entry.arriving))
                self.state = State(game, before.standing, before.memory, before.told)
            return Step(place, entry, (), None, before, self.state)
        if len(game.known) < len(self._season.names) and not entry.brings_newcomers:
            unknown = filterfalse(game.known.__contains__, names_in(entry))
            if name := next(unknown, None):
                raise rules.not_joined(name)
        if entry.role == "comparison":
            return Step(place, entry, (), None, before, before)
        return self._moved(place, entry, before)

    def _moved(self, place: int, entry: Entry, before: State) -> Step:
        arithmetic, game, trust = ARITHMETIC[entry.kind], before.game, self._season.trust
        game_after, shown, turn = arithmetic.play(entry, game) if arithmetic.play else (game, None, None)
        effects = [Effect.trusted(place, "rule", entry.kind, shown)] if shown else []
        facts, memory, word = self.facts, before.memory, entry.word
        if turn and turn.restart:
            facts, memory = self._models, Checkpointed(self._models)
            self._overlaps.forget()
        elif judge := arithmetic.judge:
            effects.append(Effect.trusted(place, "judgement", word, judge(entry, game), trust.get(word, 1)))
        elif trust.get(word) != 0 or entry.role == "rule":
            facts, findings = _observed(facts, place, entry, game)
            memory = memory.then(facts, _remembered, place, entry, game)
            for source, found in findings:
                owed = word if source == place else self._season.log[source].word
                effects.append(Effect.trusted(source, "fact", owed, found, trust.get(owed, 1)))
        if arithmetic.tells_of_a_task:
            effects = [with_lifts(effect, entry, game.playing) for effect in effects]
            effects += self._overlaps.add(entry, effects)

        standing = before.standing
        if effects:
            standing, _ = standing.update(*[effect.counted for effect in effects])
        if turn:
            standing = standing.after(turn, before.standing)
        self.state, self.facts = State(game_after, standing, memory, self._overlaps.told), facts
        return Step(place, entry, tuple(effects), turn, before, self.state)


def _observed(facts: Facts, place: int, entry: Entry, game: Game) -> tuple[Facts, list[Finding]]:
    models, findings = [], list[Finding]()
    for model in facts:
        after, found = model.observe(place, entry, game)
        models.append(after)
        findings += found
    return tuple(models), findings


def _remembered(facts: Facts, place: int, entry: Entry, game: Game) -> Facts:
    return _observed(facts, place, entry, game)[0]
