"""The rules of the game: who is in it, and what a test, an exit or a newcomer says."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from molehill.engine.likelihood import Likelihood
from molehill.engine.rounds import Occasion, Participants, Rounds
from molehill.errors import MolehillError
from molehill.language import listed, tr, trn
from molehill.logarithms import IMPOSSIBLE
from molehill.season.entries import Entry, Exit, Join, NewMole, Return, Reveal, Test
from molehill.season.entries.base import Whereabouts
from molehill.season.entries.facts import Opinion
from molehill.season.model import Season
from molehill.wording import Wording


class Impossible(MolehillError):
    """An entry that cannot be so, given those before it. `key` is the one at fault."""

    def __init__(self, cause: str, hint: str, key: str = "kind") -> None:
        super().__init__(cause, hint)
        self.key = key


class CastChange(NamedTuple):
    """Who leaves, or who arrives. An arrival gets `chance`, or the default for a return or a newcomer."""

    leaving: tuple[str, ...] = ()
    arriving: tuple[str, ...] = ()
    chance: float | None = None
    returning: bool = False
    restart: bool = False


class Game(NamedTuple):
    """The game between two entries. `names` are all of the season's, and `known` those that have come up.

    `possible` are those in the game whom nothing has ruled out. `cliffhanger` is the last test's unseen at
    risk.
    """

    names: tuple[str, ...]
    whereabouts: Whereabouts
    known: frozenset[str]
    possible: frozenset[str]
    wording: Wording
    rounds: Rounds = Rounds()
    cliffhanger: tuple[str, ...] | None = None
    revealed: bool = False

    @property
    def playing(self) -> tuple[str, ...]:
        return self.whereabouts.playing

    @property
    def left(self) -> Mapping[str, int]:
        """The episode in which each left."""
        return self.whereabouts.left

    def at_risk(self, test: Test) -> tuple[str, ...]:
        """Those who can see a red screen in this test."""
        pool = self.cliffhanger if test.settles and self.cliffhanger is not None else self.playing
        may_go = set(self.playing).difference(test.exempt)
        return tuple(name for name in pool if name in may_go)

    def participants(self, episode: int) -> Participants:
        """Everyone who has played in the current episode, also if they have just left."""
        return self.rounds.participants_in(episode, self.playing)

    def occasion(self, opinion: Opinion) -> Occasion | None:
        """When an answer or a suspicion was given. None if its giver left before this mole took over."""
        return self.rounds.occasion(opinion, self.whereabouts)

    def after(self, rule: Entry) -> "Game":
        """The game once those in this entry have left or arrived."""
        return self._replace(
            whereabouts=self.whereabouts.after(rule), rounds=self.rounds.after(rule, self.playing)
        )

    def ruling_out(self, likelihood: Likelihood) -> "Game":
        """The game once `likelihood` has ruled some out. Raises Impossible if that is everyone."""
        return self.leaving_possible(name for name in self.possible if likelihood.of(name) > IMPOSSIBLE)

    def leaving_possible(self, names: Iterable[str]) -> "Game":
        """The game in which only `names` can be the mole. Raises Impossible if there are none."""
        if not (possible := frozenset(names)):
            raise Impossible(
                tr("With what came before, this rules out everyone."),
                tr("Soften a 0% or 100% here or earlier, or check the names."),
            )
        return self._replace(possible=possible)


class RuleResult(NamedTuple):
    """The game after an entry of its rules, with the evidence in it and the change in who plays."""

    game: Game
    likelihood: Likelihood | None = None
    cast_change: CastChange | None = None


def start(season: Season) -> Game:
    possible = frozenset(name for name, odds in season.starting_odds.items() if odds > 0)
    whereabouts = Whereabouts(season.candidates, {}, ())
    return Game(season.names, whereabouts, frozenset(season.candidates), possible, season.wording)


def play_test(test: Test, game: Game) -> RuleResult:
    """A test, in which every set of red screens among the innocents at risk is equally likely."""
    at_risk = game.at_risk(test)
    _require_playing(game, test.out, "out")
    _require_at_risk(test, at_risk)
    after = game.after(test)._replace(cliffhanger=None)
    if not (shown := set(test.out or test.unseen)):
        return RuleResult(after)
    # A red screen that is shown is one among that many unseen screens, so one formula serves both.
    may_be_red = tuple(name for name in at_risk if name in shown)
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
    after = after.ruling_out(likelihood := Likelihood(named))
    if test.out:
        return RuleResult(after, likelihood, CastChange(leaving=test.out))
    return RuleResult(after._replace(cliffhanger=may_be_red), likelihood)


def play_exit(entry: Exit, game: Game) -> RuleResult:
    _require_playing(game, entry.who, "who")
    gone = Likelihood(dict.fromkeys(entry.who, IMPOSSIBLE))
    return RuleResult(game.after(entry).ruling_out(gone), gone, CastChange(leaving=entry.who))


def play_new_mole(entry: NewMole, game: Game) -> RuleResult:
    if game.revealed:
        raise Impossible(tr("This comes after the reveal."), tr("Move the reveal to the end."))
    _require_playing(game, entry.who, "who")
    after = game.after(entry)
    change = CastChange(leaving=entry.who, restart=True)
    return RuleResult(after.leaving_possible(after.playing), None, change)


def play_return(entry: Return, game: Game) -> RuleResult:
    for name in entry.who:
        if name not in game.left:
            cause = tr("{name} cannot return without having left.", name=name)
            raise Impossible(cause, tr("Check the name."), "who")
    return _arrive(entry, game, returning=True)


def play_join(entry: Join, game: Game) -> RuleResult:
    for name in entry.who:
        if name in game.playing or name in game.left:
            hint = tr("Use a new name, or a return for one that is out.")
            raise Impossible(tr("{name} is not new.", name=name), hint, "who")
    return _arrive(entry, game._replace(known=game.known.union(entry.who)))


def play_reveal(entry: Reveal, game: Game) -> RuleResult:
    if game.revealed:
        hint = game.wording.tr("Keep one reveal; for a replaced mole use new-mole.")
        raise Impossible(game.wording.tr("The mole was already revealed."), hint)
    _require_playing(game, entry.who, "who")
    return RuleResult(game.after(entry)._replace(revealed=True))


def not_joined(name: str, key: str = "kind") -> Impossible:
    hint = tr("Move this entry after that join, and make sure that the join counts.")
    return Impossible(tr("{name} has not joined yet.", name=name), hint, key)


def _arrive(entry: Join | Return, game: Game, returning: bool = False) -> RuleResult:
    after = game.after(entry).leaving_possible(game.possible.union(() if entry.chance == 0 else entry.who))
    return RuleResult(after, None, CastChange(arriving=entry.who, chance=entry.chance, returning=returning))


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
            cause = game.wording.tr(
                "{name} already left in episode {episode}.", name=name, episode=game.left[name]
            )
            raise Impossible(cause, tr("Check the name, or add a return."), key)
        if name not in game.playing:
            raise not_joined(name, key)
