"""Telling the stakes in a pasted chat from the talk around them."""

from collections.abc import Sequence

from molehill.errors import MolehillError
from molehill.lines.reading import read, without_chat_stamp
from molehill.lines.scene import Scene
from molehill.season.entries import Stake
from molehill.season.reading import Raw


def sorted_chat(
    lines: Sequence[str], scene: Scene, wants_stakes: bool, settled: Sequence[Stake]
) -> tuple[list[str], set[int] | None]:
    """The lines, with a stake of several lines as one, and the places of those that are to be left out.

    Those are the talk, and all up to the last stake that is among the `settled`: that is last week's.
    It is None unless the viewer `wants_stakes` or a chat's message is one.
    """

    def moves_in(line: str) -> list[Raw]:
        try:
            return [raw for raw in read(line, scene).entries if raw["kind"] in ("stake", "balance")]
        except MolehillError:
            return []

    messages: list[list[str]] = []
    for line in lines:
        if messages and not is_stamped(line) and is_stamped(messages[-1][0]):
            messages[-1].append(line)
        else:
            messages.append([line])
    joined: list[str] = []
    for message in messages:
        is_one_stake = message[1:] and moves_in(" ".join(message))
        joined += [" ".join(message)] if is_one_stake else message
    moves = {
        at: found[0]
        for at, line in enumerate(joined)
        if (wants_stakes or is_stamped(line)) and (found := moves_in(line))
    }
    known = [(stake.by, stake.points) for stake in settled]
    old = (
        at
        for at, raw in moves.items()
        if is_stamped(joined[at]) and (raw.get("by"), raw.get("points")) in known
    )
    last_old = max(old, default=-1)
    left_out = {at for at in range(len(joined)) if at not in moves or at <= last_old}
    return joined, left_out if moves or wants_stakes else None


def is_stamped(line: str) -> bool:
    return without_chat_stamp(line) != line
