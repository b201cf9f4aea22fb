"""The rules of the game: who is in it, and what a test, an exit or a newcomer says."""

import math
from typing import NamedTuple

from molehill.engine.likelihood import Impossible, Likelihood
from molehill.language import listed, tr, trn
from molehill.season.entries import Exit, Join, NewMole, Return, Reveal, Test
from molehill.stats.logs import IMPOSSIBLE


class Turn(NamedTuple):
    """Some leave, or some arrive. Those get `chance` each, or the default for a return or a newcomer."""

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
    is_question: bool = False

    def at_risk(self, test: Test) -> tuple[str, ...]:
        pool = self.cliffhanger if test.settles and self.cliffhanger is not None else self.playing
        may_go = set(self.playing).difference(test.exempt)
        return tuple([name for name in pool if name in may_go])


class Move(NamedTuple):
    """The game after an entry of its rules, with the evidence in it and the change in who plays."""

    game: Game
    shown: Likelihood | None = None
    turn: Turn | None = None


def start(candidates: tuple[str, ...], is_question: bool = False) -> Game:
    return Game(candidates, frozenset(candidates), {}, is_question=is_question)


def play_exit(entry: Exit, game: Game) -> Move:
    gone = Likelihood(dict.fromkeys(entry.who, IMPOSSIBLE))
    return Move(_leave(game, entry.who, entry.episode, "who"), gone, Turn(leaving=entry.who))


def play_new_mole(entry: NewMole, game: Game) -> Move:
    if game.revealed:
        raise Impossible(tr("This comes after the reveal."), tr("Move the reveal to the end."))
    return Move(_leave(game, entry.who, entry.episode, "who"), None, Turn(leaving=entry.who, restart=True))


def play_return(entry: Return, game: Game) -> Move:
    for name in entry.who:
        if name not in game.left:
            cause = tr("{name} cannot return without having left.", name=name)
            raise Impossible(cause, tr("Check the name."), "who")
    left = {name: episode for name, episode in game.left.items() if name not in entry.who}
    turn = Turn(arriving=entry.who, chance=entry.chance, returning=True)
    return Move(game._replace(playing=game.playing + entry.who, left=left), None, turn)


def play_join(entry: Join, game: Game) -> Move:
    for name in entry.who:
        if name in game.playing or name in game.left:
            hint = tr("Use a new name, or a return for one that is out.")
            raise Impossible(tr("{name} is not new.", name=name), hint, "who")
    after = game._replace(playing=game.playing + entry.who, known=game.known.union(entry.who))
    return Move(after, None, Turn(arriving=entry.who, chance=entry.chance))


def play_reveal(entry: Reveal, game: Game) -> Move:
    if game.revealed and game.is_question:
        raise Impossible(tr("The answer was already revealed."), tr("Keep one reveal."))
    if game.revealed:
        hint = tr("Keep one reveal; for a replaced mole use new-mole.")
        raise Impossible(tr("The mole was already revealed."), hint)
    _require_playing(game, entry.who, "who")
    return Move(game._replace(revealed=True))


def play_test(test: Test, game: Game) -> Move:
    at_risk = game.at_risk(test)
    after = _leave(game, test.out, test.episode, "out")._replace(cliffhanger=None)
    _require_at_risk(test, at_risk)
    if not (shown := set(test.out or test.unseen)):
        return Move(after)
    # A red screen that is shown is one among that many unseen screens, so one formula serves both.
    may_be_red = tuple([name for name in at_risk if name in shown])
    reds = len(test.out) or test.reds
    if len(may_be_red) < reds:
        cause = tr("Too few of the unseen are at risk for that many red screens.")
        raise Impossible(cause, tr("Check the names."), "unseen")

    def if_mole(is_at_risk: bool, is_shown: bool) -> float:
        ways = math.comb(len(may_be_red) - is_shown, reds)
        return math.log(ways / math.comb(len(at_risk) - is_at_risk, reds)) if ways else IMPOSSIBLE

    named = dict.fromkeys(game.playing, if_mole(False, False))
    if len(at_risk) > len(may_be_red):
        named |= dict.fromkeys(at_risk, if_mole(True, False))
    if may_be_red:
        named |= dict.fromkeys(may_be_red, if_mole(True, True))
    if test.out:
        return Move(after, Likelihood(named), Turn(leaving=test.out))
    return Move(after._replace(cliffhanger=may_be_red), Likelihood(named))


def _require_at_risk(test: Test, at_risk: tuple[str, ...]) -> None:
    if exempt := [name for name in test.out if name in test.exempt]:
        cause = trn(
            "{names} cannot be both exempt and out.",
            "{names} cannot all be both exempt and out.",
            len(exempt),
            names=listed(exempt),
        )
        hint = tr("Was it a black exemption? That does not protect, so leave them out of exempt.")
        raise Impossible(cause, hint, "out")
    if safe := [name for name in test.out if name not in at_risk]:
        cause = trn(
            "{names} was not among the last test's unseen screens.",
            "{names} were not among the last test's unseen screens.",
            len(safe),
            names=listed(safe),
        )
        raise Impossible(cause, tr("Check the names, or log this as a new test."), "out")


def _require_playing(game: Game, names: tuple[str, ...], key: str) -> None:
    for name in names:
        if name in game.left:
            cause = (
                tr("{name} was already ruled out in step {step}.", name=name, step=game.left[name])
                if game.is_question
                else tr("{name} already left in episode {episode}.", name=name, episode=game.left[name])
            )
            raise Impossible(cause, tr("Check the name, or add a return."), key)
        if name not in game.playing:
            raise not_joined(name, key)


def not_joined(name: str, key: str = "kind") -> Impossible:
    hint = tr("Move this entry after that join, and make sure that the join counts.")
    return Impossible(tr("{name} has not joined yet.", name=name), hint, key)


def _leave(game: Game, names: tuple[str, ...], episode: int, key: str) -> Game:
    if not names:
        return game
    _require_playing(game, names, key)
    playing = tuple([name for name in game.playing if name not in names])
    return game._replace(playing=playing, left=game.left | dict.fromkeys(names, episode))
