"""The points game: what everyone holds, and what they have staked. See docs/week.md."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import PureWindowsPath
from typing import NamedTuple

from molehill.analysis.friends.season import Friend
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.errors import Problem
from molehill.language import tr
from molehill.season.entries import Balance, Stake, Test
from molehill.season.entries.comparisons import ME, OfAPlayer
from molehill.season.names import fold

Points = dict[str, int]
STARTING_POINTS = 100


class Account(NamedTuple):
    """What a player held at the end of each episode from 0, and at the start of each round."""

    by_episode: list[int]
    by_round: list[int]
    open_stake: Points
    was_scaled_down: bool
    # What their stakes brought in, in the last episode that settled any.
    gain: int
    gained_in: int

    @property
    def held(self) -> int:
        return self.by_round[-1]

    def if_mole(self, name: str) -> int:
        """What would be held if `name` were revealed now."""
        return settled(self.held, self.open_stake, [name])


def accounts(timeline: Timeline, friends: Sequence[Friend] = ()) -> dict[str, Account]:
    """The account of the viewer, under ME, and of everyone who has staked. The viewer's log settles all."""
    rounds = [found for step in timeline.steps if (found := _payout_of(step))]
    spellings = {ME: ME} | {fold(friend.name): friend.name for friend in friends}
    stakes: dict[str, dict[int, Points]] = {ME: {}}
    balances: dict[str, list[tuple[int, Balance]]] = defaultdict(list)

    def note(player: str, turn: int, entry: OfAPlayer, spelling: Mapping[str, str] | None = None) -> None:
        placed = stakes.setdefault(player, {})
        if isinstance(entry, Balance):
            balances[player].append((turn, entry))
        elif isinstance(entry, Stake) and spelling is None:
            placed[turn] = entry.points
        elif isinstance(entry, Stake) and spelling is not None:
            placed[turn] = {spelling[name]: n for name, n in entry.points.items() if name in spelling}

    for _, entry, turn in _moves_in(timeline):
        note(spellings.setdefault(fold(entry.player), entry.player), turn, entry)
    for friend in friends:
        for turn, entry in _own_moves(friend, rounds):
            note(friend.name, turn, entry, friend.spelling)
    return {player: _account(placed, balances[player], rounds, timeline) for player, placed in stakes.items()}


def settled(held: int, stake: Mapping[str, int], doubling: Collection[str]) -> int:
    """What is held once a stake is paid out: points on `doubling` double, and others are lost."""
    return held + sum(points if name in doubling else -points for name, points in stake.items())


def shared_out(total: int, weights: Mapping[str, Fraction | float]) -> Points:
    """Whole numbers in proportion to `weights`, that add up to `total`. The largest remainders round up."""
    whole = sum(Fraction(weight) for weight in weights.values())
    exact = {name: total * Fraction(weight) / whole for name, weight in weights.items()}
    points = {name: math.floor(share) for name, share in exact.items()}
    for name in sorted(exact, key=lambda name: points[name] - exact[name])[: total - sum(points.values())]:
        points[name] += 1
    return points


def ranked(players: Mapping[str, Account]) -> Iterator[tuple[int, str, Account]]:
    """The players with their ranks, the richest first. Those who hold as much share a rank."""
    for player, account in sorted(players.items(), key=lambda pair: -pair[1].held):
        yield 1 + sum(other.held > account.held for other in players.values()), player, account


def winners_if(players: Mapping[str, Account], mole: str) -> list[str]:
    """Who would hold most if this were the mole."""
    top = max(account.if_mole(mole) for account in players.values())
    return [player for player, account in players.items() if account.if_mole(mole) == top]


def stakes_as_views(timeline: Timeline) -> dict[str, dict[int, dict[str, float]]]:
    """Each friend's last stake of an episode as chances.

    The points that they kept are spread evenly, and then as many again as they held: no stake on someone
    is not to say that they cannot be the mole.
    """
    players = {fold(player): (player, account) for player, account in accounts(timeline).items()}
    views: dict[str, dict[int, dict[str, float]]] = defaultdict(dict)
    for step, stake, turn in _moves_in(timeline):
        if isinstance(stake, Stake) and stake.player != ME and not step.before.revealed:
            (player, account), playing = players[fold(stake.player)], step.before.playing
            staked = sum(stake.points.values())
            spread = (2 * max(staked, account.by_round[turn]) - staked) / len(playing)
            points = {name: stake.points.get(name, 0) + spread for name in playing}
            if total := sum(points.values()):
                views[player][stake.episode] = {name: each / total for name, each in points.items()}
    return views


def stake_slips(timeline: Timeline) -> Iterator[Problem]:
    """Warnings about stakes that do not count as they were written."""
    stakes = [(step, entry, turn) for step, entry, turn in _moves_in(timeline) if isinstance(entry, Stake)]
    if not stakes:
        return
    players = {fold(player): account for player, account in accounts(timeline).items()}
    # What these hold may also depend on their own files.
    with_files = {fold(PureWindowsPath(path).stem) for path in timeline.season.friends} - {ME}
    for step, stake, turn in stakes:
        game, where = step.before, ("log", step.place)
        if game.revealed:
            cause, hint = tr("it comes after the reveal, so it is never settled."), tr("Move it before.")
            yield Problem(cause, where, warning=True, hint=hint)
            continue
        held, staked = players[fold(stake.player)].by_round[turn], sum(stake.points.values())
        if staked > held and fold(stake.player) not in with_files:
            cause = tr(
                "it stakes {staked} points of the {held} held, so it is scaled down.",
                staked=staked,
                held=held,
            )
            yield Problem(cause, where, warning=True, hint=tr("Stake {held} at most.", held=held))
        for name in (name for name, points in stake.points.items() if points and name in game.left):
            cause = tr("{name} has left, so the points on them are lost.", name=name)
            hint = tr("Check the name, or move the stake before they left.")
            yield Problem(cause, where, warning=True, hint=hint)


class _Payout(NamedTuple):
    """A test with a leaver, or the reveal. Points on `doubling` double, and other staked points are lost."""

    episode: int
    out: Collection[str]
    doubling: Collection[str]


def _payout_of(step: Step) -> _Payout | None:
    entry = step.entry
    if entry.off or step.before.revealed:
        return None
    if isinstance(entry, Test) and entry.out:
        return _Payout(entry.episode, entry.out, step.after.playing)
    return _Payout(entry.episode, (), entry.named()) if entry.reveals_mole else None


def _moves_in(timeline: Timeline) -> Iterator[tuple[Step, OfAPlayer, int]]:
    """The stakes and balances, each with the number of rounds before it."""
    turn = 0
    for step in timeline.steps:
        turn += _payout_of(step) is not None
        if isinstance(step.entry, OfAPlayer) and not step.entry.off:
            yield step, step.entry, turn


def _own_moves(friend: Friend, rounds: Sequence[_Payout]) -> Iterator[tuple[int, OfAPlayer]]:
    """A friend's stakes and balances, each with the first of our rounds that they had yet to see.

    Their notes on other players stay theirs.
    """
    for step, move, _ in _moves_in(friend.timeline) if friend.timeline else ():
        if move.player == ME and not step.before.revealed:
            gone = {friend.spelling.get(name) for name in step.before.left}
            unseen = (
                at
                for at, each in enumerate(rounds)
                if each.episode >= move.episode and gone.isdisjoint(each.out)
            )
            yield next(unseen, len(rounds)), move


def _account(
    stakes: Mapping[int, Points],
    balances: Sequence[tuple[int, Balance]],
    rounds: Sequence[_Payout],
    timeline: Timeline,
) -> Account:
    """One player's account, from their stakes and balances by round."""

    def affordable(turn: int) -> Points:
        stake = stakes.get(turn, {})
        return shared_out(by_round[turn], stake) if sum(stake.values()) > by_round[turn] else stake

    # All that was held in turn, each with the episode from which it was.
    by_round, history, gain = list[int](), [(0, STARTING_POINTS)], 0
    for turn in range(len(rounds) + 1):
        history += [(balance.episode, balance.amount) for at, balance in balances if at == turn]
        by_round.append(history[-1][1])
        if turn < len(rounds):
            episode, _, doubling = rounds[turn]
            history.append((episode, settled(by_round[turn], affordable(turn), doubling)))
            if episode == rounds[-1].episode:
                gain += history[-1][1] - by_round[turn]
    still_open = {} if timeline.now.game.revealed else affordable(len(rounds))
    episodes = range(timeline.episode + 1)
    return Account(
        [next(held for since, held in reversed(history) if since <= at) for at in episodes],
        by_round,
        {name: points for name, points in still_open.items() if points},
        any(affordable(turn) != stake for turn, stake in stakes.items()),
        gain,
        rounds[-1].episode if rounds else 0,
    )
