"""Telling the stakes in a pasted chat from the talk around them."""

from collections.abc import Sequence

from molehill.errors import MolehillError
from molehill.lines.reading import read, without_chat_stamp
from molehill.lines.scene import Scene


def sorted_chat(lines: Sequence[str], scene: Scene, wants_stakes: bool) -> tuple[list[str], set[int] | None]:
    """The lines, with a stake of several lines as one, and the places of those that are only talk.

    There is no talk, but None, unless the viewer `wants_stakes` or a chat's message is one.
    """

    def is_for_the_game(line: str) -> bool:
        try:
            return any(raw["kind"] in ("stake", "balance") for raw in read(line, scene).entries)
        except MolehillError:
            return False

    messages: list[list[str]] = []
    for line in lines:
        if messages and not _is_stamped(line) and _is_stamped(messages[-1][0]):
            messages[-1].append(line)
        else:
            messages.append([line])
    joined: list[str] = []
    for message in messages:
        is_one_stake = message[1:] and is_for_the_game(" ".join(message))
        joined += [" ".join(message)] if is_one_stake else message
    stakes = {
        at for at, line in enumerate(joined) if (wants_stakes or _is_stamped(line)) and is_for_the_game(line)
    }
    return joined, set(range(len(joined))) - stakes if stakes or wants_stakes else None


def _is_stamped(line: str) -> bool:
    return without_chat_stamp(line) != line
