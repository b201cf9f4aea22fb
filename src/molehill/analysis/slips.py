"""What is allowed in a season, but probably not what the viewer meant."""

from collections.abc import Iterator

from molehill.engine.timeline import Step, Timeline
from molehill.errors import Problem
from molehill.season.entries import KINDS, Answer, Clue, Test
from molehill.season.names import listed, nearest
from molehill.season.values import quoted


def likely_slips(timeline: Timeline) -> Iterator[Problem]:
    season = timeline.season
    scalable = [kind for kind, model in KINDS.items() if model.role in ("judgement", "fact")]
    words = {entry.word for _, entry in season.entries if entry.tag} | {"jokers", *scalable}
    for word in season.trust:
        if word in words:
            continue
        if word in KINDS:
            yield Problem(
                f"trust in {quoted(word)} does nothing: that kind is never scaled.", ("trust",), True
            )
        elif match := nearest(word, words - season.trust.keys(), closeness=0.8):
            yield Problem(
                f"no entry is tagged {quoted(word)}. Did you mean {quoted(match)}?", ("trust",), True
            )
    for previous, step in zip([None, *timeline.steps], timeline.steps, strict=False):
        if not step.entry.off:
            for message in _slips_in(step, previous):
                yield Problem(message, ("log", step.place), warning=True)


def _slips_in(step: Step, previous: Step | None) -> Iterator[str]:
    entry, game = step.entry, step.before.game
    if entry.role in ("judgement", "fact"):
        # A leaver's answers and deeds are often shown an episode late.
        happened = entry.given_episode if isinstance(entry, Answer) else entry.episode
        for name in entry.named():
            if game.left.get(name, happened) < happened - (entry.role == "fact"):
                yield f"{name} left in episode {game.left[name]}. Check the name and the episode."
    if isinstance(entry, Clue) and set(entry.who) >= set(game.playing) and len(game.playing) > 1:
        yield "it names everyone in the game, so it moves nothing."
    if isinstance(entry, Test) and entry.settles and game.cliffhanger is None:
        yield "settles does nothing, as the test before has no unseen screens."
    if isinstance(entry, Test) and entry.reds != 1 and not entry.unseen:
        yield "reds does nothing without unseen."
    if entry.kind == "reveal" and not step.before.standing.odds[entry.named()[0]]:
        yield f"{listed(entry.named())} had been ruled out. Look for a 0% or 100% that was too sure."
    if previous and entry.episode > previous.entry.episode + 8:
        yield f"the entry before it is in episode {previous.entry.episode}. Check the episode."
