"""Replaying a season's log into odds."""

from molehill.engine import game as rules
from molehill.engine.facts.model import FactModel
from molehill.engine.facts.models import DEFAULT_MODELS
from molehill.engine.likelihood import Effect, Impossible, judged
from molehill.engine.standing import Standing
from molehill.engine.timeline import State, Step, Timeline
from molehill.errors import Problem, SeasonError
from molehill.season.entries import Entry, Join
from molehill.season.model import Season


def replay(
    season: Season, models: tuple[FactModel, ...] = DEFAULT_MODELS, earlier: Timeline | None = None
) -> Timeline:
    """The odds after every entry. Raises SeasonError for entries that cannot be so.

    `models` give observed facts their weight. The steps of an `earlier` timeline are reused up to the
    first entry that differs.
    """
    start = State(rules.start(season.candidates), Standing.of(season.starting_odds), models)
    steps = _shared_steps(season, start, earlier) if earlier else []
    state = steps[-1].after if steps else start
    problems = []
    for place, entry in season.entries[len(steps) :]:
        try:
            steps.append(_step(place, entry, state, season, models))
            state = steps[-1].after
        except Impossible as error:
            problems.append(Problem(str(error), ("log", place, error.key)))
    if problems:
        raise SeasonError(problems)
    return Timeline(season, start, steps)


def _shared_steps(season: Season, start: State, earlier: Timeline) -> list[Step]:
    if (earlier.start, earlier.season.trust) != (start, season.trust):
        return []
    shared = 0
    for (place, entry), step in zip(season.entries, earlier.steps, strict=False):
        if entry is not step.entry or place != step.place:
            break
        shared += 1
    return earlier.steps[:shared]


def _step(place: int, entry: Entry, before: State, season: Season, models: tuple[FactModel, ...]) -> Step:
    game, standing, facts = before
    if entry.off:
        if isinstance(entry, Join):
            game = game._replace(known=game.known.union(entry.who))
        return Step(place, entry, (), None, before, State(game, standing, facts))
    if len(game.known) < len(season.names) and not isinstance(entry, Join):
        for name in entry.named():
            if name not in game.known:
                raise Impossible(f"{name} has not joined yet. Move this entry after their join.")

    effects: list[Effect] = []
    turn = None
    if entry.role == "judgement":
        stated, word = judged(entry, game.playing), entry.word
        effects.append(Effect(place, "judgement", word, stated, stated.to_power(season.trust.get(word, 1))))
    elif entry.role == "rule":
        game, likelihood, turn = rules.play(game, entry)
        if likelihood:
            effects.append(Effect(place, "rule", entry.kind, likelihood, likelihood))
    if turn and turn.restart:
        facts = models
    elif entry.role == "rule" or (entry.role == "fact" and season.trust.get(entry.word) != 0):
        observed = [model.observe(place, entry, before.game) for model in facts]
        facts = tuple(model for model, _ in observed)
        for source, found in (finding for _, findings in observed for finding in findings):
            word = season.log[source].word
            effects.append(Effect(source, "fact", word, found, found.to_power(season.trust.get(word, 1))))

    for effect in effects:
        standing, _ = standing.update(effect.counted)
    if turn:
        standing = standing.after(turn, before.standing)
    return Step(place, entry, tuple(effects), turn, before, State(game, standing, facts))
