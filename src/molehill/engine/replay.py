"""Replaying a season's log into odds."""

from molehill.engine import game as rules
from molehill.engine.facts.model import FactModel
from molehill.engine.facts.models import DEFAULT_MODELS
from molehill.engine.game import Game
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.likelihood import Effect, Impossible
from molehill.engine.memory import Checkpointed
from molehill.engine.overlap import NO_OVERLAPS, with_lifts
from molehill.engine.standing import Standing
from molehill.engine.timeline import Memory, State, Step, Timeline
from molehill.errors import Problem, SeasonError
from molehill.season.entries import Entry
from molehill.season.model import Season


def replay(
    season: Season, models: tuple[FactModel, ...] = DEFAULT_MODELS, earlier: Timeline | None = None
) -> Timeline:
    """The odds at face value after every entry. Raises SeasonError for entries that cannot be so.

    `models` give observed facts their weight. The steps of an `earlier` timeline are reused up to the
    first entry that differs.
    """
    game, standing = (
        rules.start(season.candidates, season.is_question),
        Standing.of(season.starting_odds),
    )
    start, steps = State(game, standing, Checkpointed(Memory(models, NO_OVERLAPS))), []
    if earlier and _starts_alike(season, start, earlier.face_value):
        start, steps = earlier.face_value.start, _shared_steps(season, earlier.face_value)
    state = steps[-1].after if steps else start
    if len(steps) == len(season.entries):
        return Timeline(season, start, steps)
    memory, problems = state.memory.value, []
    for place, entry in season.entries[len(steps) :]:
        try:
            step, memory = _step(place, entry, state, memory, season, models)
        except Impossible as error:
            problems.append(Problem(error.cause, ("log", place, error.key), hint=error.hint))
        else:
            steps.append(step)
            state = step.after
    if problems:
        raise SeasonError(problems)
    state.memory.keep(memory)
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


def _step(
    place: int, entry: Entry, before: State, memory: Memory, season: Season, models: tuple[FactModel, ...]
) -> tuple[Step, Memory]:
    game, arithmetic = before.game, ARITHMETIC[entry.kind]
    if entry.off:
        # The names of a muted join may still be used.
        after = before
        if entry.brings_newcomers:
            after = State(
                game._replace(known=game.known.union(entry.arriving)), before.standing, before.memory
            )
        return Step(place, entry, (), None, before, after), memory
    if len(game.known) < len(season.names) and not entry.brings_newcomers:
        for name in entry.named():
            if name not in game.known:
                raise rules.not_joined(name)
    if entry.role == "comparison":
        return Step(place, entry, (), None, before, before), memory

    game_after, shown, turn = arithmetic.play(entry, game) if arithmetic.play else (game, None, None)
    effects = [Effect.trusted(place, "rule", entry.kind, shown)] if shown else []
    if turn and turn.restart:
        memory = Memory(models, NO_OVERLAPS)
        remembered = Checkpointed(memory)
    else:
        given = place, entry, game, season.trust, season.log
        memory, found = _weighed(memory, *given)
        remembered = before.memory.then(memory, _remembered, given)
        effects += found

    standing = before.standing
    if effects:
        standing, _ = standing.update(*[effect.counted for effect in effects])
    if turn:
        standing = standing.after(turn, before.standing)
    return Step(place, entry, tuple(effects), turn, before, State(game_after, standing, remembered)), memory


def _remembered(
    memory: Memory, given: tuple[int, Entry, Game, dict[str, float], tuple[Entry, ...]]
) -> Memory:
    return _weighed(memory, *given)[0]


def _weighed(
    memory: Memory, place: int, entry: Entry, game: Game, trust: dict[str, float], log: tuple[Entry, ...]
) -> tuple[Memory, list[Effect]]:
    """The evidence in an entry, apart from what the rules say."""
    facts, overlaps = memory
    effects, arithmetic, word = [], ARITHMETIC[entry.kind], entry.word
    if judge := arithmetic.judge:
        effects.append(Effect.trusted(place, "judgement", word, judge(entry, game), trust.get(word, 1)))
    elif trust.get(word) != 0 or entry.role == "rule":
        observed = []
        for model in facts:
            after, findings = model.observe(place, entry, game)
            observed.append(after)
            for source, found in findings:
                owed = word if source == place else log[source].word
                effects.append(Effect.trusted(source, "fact", owed, found, trust.get(owed, 1)))
        facts = tuple(observed)
    if arithmetic.tells_of_a_task:
        effects = [with_lifts(effect, entry, game.playing) for effect in effects]
        overlaps, corrections = overlaps.after(entry, effects)
        effects += corrections
    return Memory(facts, overlaps), effects
