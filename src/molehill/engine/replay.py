"""Replaying a season's log into odds."""

from functools import partial

from molehill.engine import game as rules
from molehill.engine.facts.model import FactModel
from molehill.engine.facts.models import DEFAULT_MODELS
from molehill.engine.game import Game, Move
from molehill.engine.kinds import ARITHMETIC
from molehill.engine.likelihood import Effect, Impossible
from molehill.engine.memory import Checkpointed
from molehill.engine.overlap import NO_OVERLAPS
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
    memory, problems = state.memory.value, []
    for place, entry in season.entries[len(steps) :]:
        if steps and entry.episode > steps[-1].entry.episode:
            state.memory.keep(memory)
        try:
            step, memory = _step(place, entry, state, memory, season, models)
        except Impossible as error:
            problems.append(Problem(error.cause, ("log", place, error.key), hint=error.hint))
        else:
            steps.append(step)
            state = step.after
    if problems:
        raise SeasonError(problems)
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

    move = arithmetic.play(entry, game) if arithmetic.play else Move(game)
    effects = [Effect.trusted(place, "rule", entry.kind, move.shown)] if move.shown else []
    if move.turn and move.turn.restart:
        memory = Memory(models, NO_OVERLAPS)
        remembered = Checkpointed(memory)
    else:
        weigh = partial(_weighed, place, entry, game, season.trust, season.log)
        memory, found = weigh(memory)
        remembered = before.memory.then(memory, lambda earlier: weigh(earlier)[0])
        effects += found

    standing = before.standing
    for effect in effects:
        standing, _ = standing.update(effect.counted)
    if move.turn:
        standing = standing.after(move.turn, before.standing)
    after = State(move.game, standing.packed(), remembered)
    return Step(place, entry, tuple(effects), move.turn, before, after), memory


def _weighed(
    place: int, entry: Entry, game: Game, trust: dict[str, float], log: tuple[Entry, ...], memory: Memory
) -> tuple[Memory, list[Effect]]:
    """The evidence in an entry, apart from what the rules say."""
    facts, overlaps = memory
    effects = []
    if judge := ARITHMETIC[entry.kind].judge:
        word = entry.word
        effects.append(Effect.trusted(place, "judgement", word, judge(entry, game), trust.get(word, 1)))
    elif entry.role == "rule" or trust.get(entry.word) != 0:
        observed = [model.observe(place, entry, game) for model in facts]
        facts = tuple([model for model, _ in observed])
        for source, found in (finding for _, findings in observed for finding in findings):
            word = log[source].word
            effects.append(Effect.trusted(source, "fact", word, found, trust.get(word, 1)))
    overlaps, corrections = overlaps.after(place, entry, effects, game.playing)
    return Memory(facts, overlaps), effects + corrections
