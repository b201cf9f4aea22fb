"""The rules of the game: who is in it, and what a test, an exit or a newcomer says."""

import math
from typing import NamedTuple

from molehill.engine.likelihood import Impossible, Likelihood
from molehill.season.entries import Entry, Exit, Join, NewMole, Return, Reveal, Test
from molehill.season.names import listed
from molehill.stats.logs import IMPOSSIBLE


class Turn(NamedTuple):
    """A change in who plays. Arrivals get `chance` each, or the default for a return or a newcomer."""

    leaving: tuple[str, ...] = ()
    arriving: tuple[str, ...] = ()
    chance: float | None = None
    returning: bool = False
    restart: bool = False


class Game(NamedTuple):
    """`left` gives the episode in which each left. `cliffhanger` is the last test's unseen at risk."""

    playing: tuple[str, ...]
    known: frozenset[str]
    left: dict[str, int]
    cliffhanger: tuple[str, ...] | None = None
    revealed: bool = False

    def at_risk(self, test: Test) -> tuple[str, ...]:
        pool = self.cliffhanger if test.settles and self.cliffhanger is not None else self.playing
        return tuple(name for name in pool if name in self.playing and name not in test.exempt)


def start(candidates: tuple[str, ...]) -> Game:
    return Game(candidates, frozenset(candidates), {})


def play(game: Game, entry: Entry) -> tuple[Game, Likelihood | None, Turn | None]:
    """The game after an entry of its rules, with the evidence in it and the change in who plays."""
    if isinstance(entry, Test):
        return _test(game, entry)
    if isinstance(entry, Exit):
        gone = Likelihood(dict.fromkeys(entry.who, IMPOSSIBLE))
        return _leave(game, entry.who, entry.episode, "who"), gone, Turn(leaving=entry.who)
    if isinstance(entry, NewMole):
        if game.revealed:
            raise Impossible("it comes after the reveal. Move the reveal to the end.")
        return _leave(game, entry.who, entry.episode, "who"), None, Turn(leaving=entry.who, restart=True)
    if isinstance(entry, Return | Join):
        turn = Turn(arriving=entry.who, chance=entry.chance, returning=isinstance(entry, Return))
        return _arrive(game, turn), None, turn
    assert isinstance(entry, Reveal)
    if game.revealed:
        raise Impossible("the mole was already revealed. Keep one reveal; for a replaced mole use new-mole.")
    _require_playing(game, entry.who, "who")
    return game._replace(revealed=True), None, None


def _require_playing(game: Game, names: tuple[str, ...], key: str) -> None:
    for name in names:
        if name in game.left:
            raise Impossible(
                f"{name} already left in episode {game.left[name]}. Check the name, or add a return.", key
            )
        if name not in game.playing:
            raise Impossible(f"{name} is not in the game. It needs the entry in which they join.", key)


def _leave(game: Game, names: tuple[str, ...], episode: int, key: str) -> Game:
    _require_playing(game, names, key)
    playing = tuple(name for name in game.playing if name not in names)
    return game._replace(playing=playing, left=game.left | dict.fromkeys(names, episode))


def _arrive(game: Game, turn: Turn) -> Game:
    for name in turn.arriving:
        if turn.returning and name not in game.left:
            raise Impossible(f"{name} cannot return without having left. Check the name.", "who")
        if not turn.returning and (name in game.playing or name in game.left):
            raise Impossible(f"{name} is not new. Use a new name, or a return for someone who left.", "who")
    return game._replace(
        playing=game.playing + turn.arriving,
        known=game.known.union(turn.arriving),
        left={name: episode for name, episode in game.left.items() if name not in turn.arriving},
    )


def _test(game: Game, test: Test) -> tuple[Game, Likelihood | None, Turn | None]:
    at_risk = game.at_risk(test)
    after = _leave(game, test.out, test.episode, "out")._replace(cliffhanger=None)
    if safe := [name for name in test.out if name not in at_risk]:
        reason = "exempt" if safe[0] in test.exempt else "not among the last test's unseen screens"
        raise Impossible(f"{listed(safe)} cannot be out, being {reason}. Check the names.", "out")
    if not (test.out or test.unseen):
        return after, None, None
    # A red screen that is shown is one among that many unseen screens, so one formula serves both.
    may_be_red = tuple(name for name in at_risk if name in (test.out or test.unseen))
    reds = len(test.out) or test.reds

    if len(may_be_red) < reds:
        raise Impossible(
            "too few of the unseen are at risk for that many red screens. Check the names.", "unseen"
        )

    def chance_if_mole(name: str) -> float:
        ways = math.comb(len(may_be_red) - (name in may_be_red), reds)
        return math.log(ways / math.comb(len(at_risk) - (name in at_risk), reds)) if ways else IMPOSSIBLE

    likelihood = Likelihood({name: chance_if_mole(name) for name in game.playing})
    if test.out:
        return after, likelihood, Turn(leaving=test.out)
    return after._replace(cliffhanger=may_be_red), likelihood, None
