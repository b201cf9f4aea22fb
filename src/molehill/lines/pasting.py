"""Text that is pasted into the line: the stakes in a chat, and a poll in columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from molehill.errors import MolehillError
from molehill.lines.reading import read, without_chat_stamp
from molehill.lines.scene import Scene
from molehill.lines.tokens import tokens_of
from molehill.season.entries import Stake
from molehill.season.lists import BULLET, FOOTNOTE, visible
from molehill.season.names import bare
from molehill.season.reading import Raw
from molehill.season.roster import Roster


def sorted_chat(
    lines: Sequence[str], scene: Scene, wants_stakes: bool, settled: Sequence[Stake]
) -> tuple[list[str], set[int] | None]:
    """Sorts a chat into stakes and the rest: its lines, and the places of those to be left out.

    A stake of several lines becomes one. Left out are the talk, and all up to the last stake that is among
    the `settled`: that is last week's. The places are None unless the viewer `wants_stakes` or a chat's
    message is one.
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
    """Whether a line opens with a chat's time and sender."""
    return without_chat_stamp(line) != line


def poll_in(pasted: str, roster: Roster) -> tuple[str, list[str]]:
    """A pasted poll as one line of names and numbers, and the other rows with a number, to be checked."""
    lines = [re.split(r"[\t;|]", line) for line in visible(pasted).splitlines() if line.strip()]
    if lines and sum(roster.is_whole(cell) for cell in lines[0]) > 1:
        lines = list(map(list, zip(*lines, strict=False)))
    rows = [_row_of(cells, roster) for cells in lines]
    rows = [row for row in rows if row.name or row.numbers]
    # A page puts each number on a line of its own, under its name or over it.
    numbers_lead = bool(rows) and not rows[0].name and not rows[-1].numbers
    ordered = rows[::-1] if numbers_lead else rows
    for row, neighbour in pairwise(ordered):
        if row.name and not (row.numbers or neighbour.name) and neighbour.text[0].isdecimal():
            row.numbers, neighbour.numbers = neighbour.numbers, []
    counted = [row for row in rows if row.name and row.numbers]
    if all(any("%" in number for number in row.numbers) for row in counted):
        for row in counted:
            row.numbers = [number for number in row.numbers if "%" in number]
    line = ", ".join(f"{row.name} {' '.join(row.numbers)}" for row in counted)
    return line, [row.text for row in rows if row.numbers and not row.name]


@dataclass
class _PollRow:
    """A pasted row, with the candidate and the numbers that were found in it, if any."""

    text: str
    name: str
    numbers: list[str]


def _row_of(cells: list[str], roster: Roster) -> _PollRow:
    text = BULLET.sub("", FOOTNOTE.sub("", " | ".join(cell.strip(' "') for cell in cells)))
    tokens = tokens_of(text.replace('"', " "), roster)
    pasted = " ".join(" ".join(cells).split())

    def is_a_name(typed: str) -> bool:
        return roster.is_whole(typed) or any(
            bare(name).startswith(f"{bare(typed)} ") for name in roster.names
        )

    numbers = {at: token.text for at, token in enumerate(tokens) if token.kind in ("number", "ratio")}
    numbers = {at: re.sub(r"[.,]00$|^[x×]|[x×]$", "", number) for at, number in numbers.items()}
    at = next((at for at, each in enumerate(tokens) if each.kind == "name" and is_a_name(each.text)), None)
    if at is None or len(matches := roster.starting(tokens[at].text)) != 1:
        return _PollRow(pasted, "", list(numbers.values()))
    in_its_cell = len(list(takewhile(lambda token: token.text != "|", tokens[at:])))
    start = at + in_its_cell if at + in_its_cell < len(tokens) else at + 1
    after = {place: number for place, number in numbers.items() if place >= start}
    # In "Eva left in episode 2", the number is no count of votes.
    if after and sum(token.text.islower() for token in tokens[start : min(after)]) > 1:
        return _PollRow(pasted, "", list(after.values()))
    before = [number for place, number in numbers.items() if place < at]
    return _PollRow(pasted, matches[0], list(after.values()) or before)
