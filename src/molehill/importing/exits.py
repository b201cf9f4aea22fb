"""Who left and when, where a sheet says so in its own way: in its table, beside it or after a name.

A wrong exit rules someone out for good, so a sentence never counts. A line states exits if its heading has
a word for leaving, or else if it fits the table: it names different people, whose cells stop where it says.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from molehill.importing import labels
from molehill.importing.cells import DAGGERS, Mark, SheetCell
from molehill.importing.table import CandidateTable, Line, end_of

_SAY_NOTHING = (Mark.BLANK, Mark.GONE, Mark.NOTHING, Mark.UNTICKED, 0)
_MOST_IN_AN_EPISODE = 2
_MOST_WORDS_IN_A_MARK = 4
# One leaver whose cells stop could be a coincidence.
_LEAST_TO_FIT = 2


class _Statement(NamedTuple):
    """What a cell would mean, if it is about leaving."""

    name: str
    episode: int | None
    cell: SheetCell


class StatedExits:
    """The episode in which each left, or None if the sheet does not say when, and the `cells` that say so.

    `last` has the last episode in which someone's row says anything, or else 0. Those `in_doubt` stand in
    what may be a line of leavers, but play to the end.
    """

    def __init__(self, table: CandidateTable, names: Sequence[str], episodes: Sequence[int]) -> None:
        self._table, self._names, self._episodes = table, names, episodes
        self.last = {
            name: max(
                (e for e, cell in zip(episodes, row, strict=True) if cell.meaning not in _SAY_NOTHING),
                default=0,
            )
            for name, row in zip(names, table.rows, strict=True)
        }
        self._now = max(self.last.values())
        self.episodes: dict[str, int | None] = {}
        self.cells: set[SheetCell] = set()
        self.in_doubt: list[str] = []
        for name, episode, cell in (*self._in_table(), *self._in_columns(), *self._in_rows()):
            if episode is not None or name not in self.episodes:
                self.episodes[name] = episode and max(episode, self.last[name])
            self.cells.add(cell)

    @property
    def is_last_row_of_leavers(self) -> bool:
        """Whether the last row of a table of suspicions is no speaker's, but names each week's leaver."""
        if any(self._names[-1] in labels.named_in(cell.text, self._names) for cell in self._table.cells):
            return False
        cells = zip(self._table.rows[-1], self._episodes, strict=True)
        return self._fit([each for cell, episode in cells for each in self._about_whom(cell, episode)])

    def _in_table(self) -> Iterator[_Statement]:
        """A mark in a row that gives its episode, and a note after a name."""
        # Nobody leaves before the first week, so a mark there shows that each stands in the week of its exit.
        is_weekly = len(set(self._episodes)) == len(self._episodes)
        are_prompt = is_weekly and any(cell.is_gone for cell in self._table.tasks[0].cells)
        for name, written, row in zip(self._names, self._table.names, self._table.rows, strict=True):
            if (end := end_of(row)) < len(row) and row[end].is_gone:
                stated = _episode_in(row[end]) or (self._episodes[end] if are_prompt else None)
                if stated:
                    yield _Statement(name, stated, row[end])
            note = written.saying(written.text.partition(name)[2].strip(" -–:,*()[]"))
            episode = _episode_in(note) if note.is_gone or labels.names_an_episode(note) else None
            if (
                note.is_gone
                or written.text[:1] in f"{DAGGERS}❌"
                or self.last[name] <= (episode or -1) < self._now
            ):
                yield _Statement(name, episode, written)

    def _in_columns(self) -> Iterator[_Statement]:
        read = [self._table.names[0], *self._table.rows[0], *(cells[0] for _, cells in self._table.beside)]
        for (heading, _), cells in self._table.beside:
            about = [_Statement(name, _episode_in(c), c) for name, c in zip(self._names, cells, strict=True)]
            if labels.heads_who_is_in(heading):
                yield from (each for each in about if _answer_in(each.cell) in (Mark.UNTICKED, Mark.GONE))
            elif labels.says_left(heading) and not _is_a_sentence(heading):
                named = [each for cell in cells for each in self._about_whom(cell, None)]
                yield from named or (
                    e for e in about if e.episode or _answer_in(e.cell) in (Mark.TICKED, Mark.GONE)
                )
            elif (
                _adjoins(cells[0], self._table.names[0], read)
                and not labels.is_a_total(heading)
                and not any(cell.meaning == 0 for cell in cells)
            ):
                brief = [each for each in about if not each.cell.is_cross and not _is_a_sentence(each.cell)]
                do_fit = self._fit(brief)
                yield from (each for each in brief if each.cell.is_gone or (do_fit and each.episode))

    def _in_rows(self) -> Iterator[_Statement]:
        """A row with names under the episodes, and a list that has a row for each leaver."""
        episodes = dict(zip(self._table.places, self._episodes, strict=True))
        listed, is_headed = list[_Statement](), False
        for row in (*self._table.above, *self._table.below):
            if not (filled := {place: cell for place, cell in enumerate(row) if not cell.is_blank}):
                continue
            found = [each for at, cell in filled.items() for each in self._about_whom(cell, episodes.get(at))]
            yield from (each for each in found if _before_colon(each.cell).is_gone)
            own = next(filter(None, map(_episode_in, filled.values())), None)
            first = next(iter(filled.values()))
            heading = _before_colon(first)
            says_left = labels.says_left(heading) and not (
                _is_a_sentence(heading) or labels.named_in(heading.text, self._names)
            )
            if says_left and not found:
                self.cells.add(first)
            if own and len(found) == 1 and len(filled) < 4:
                listed.append(found[0]._replace(episode=own))
                is_headed |= says_left
            elif found:
                # Under "Afvaller (mijn gok)" stands someone who plays on.
                is_a_guess = any(
                    each.episode and each.episode < self.last[each.name] == self._now for each in found
                )
                yield from found if says_left and not is_a_guess else self._those_that_hold(found)
            elif not listed:
                is_headed = any(map(labels.says_left, filled.values()))
        yield from listed if is_headed else self._those_that_hold(listed)

    def _those_that_hold(self, statements: list[_Statement]) -> list[_Statement]:
        """The exits in a row with no such heading. One who plays to the end may be the viewer's suspect."""
        if not self._fit(brief := [each for each in statements if not _is_a_sentence(each.cell)]):
            return []
        confirmed = [each for each in brief if (each.episode or self._now) < self._now]
        self.in_doubt += [each.name for each in brief if each not in confirmed]
        return confirmed

    def _fit(self, statements: list[_Statement]) -> bool:
        dated = [(each.name, each.episode) for each in statements if each.episode]
        named = sorted(each.episode or 0 for each in statements if labels.names_an_episode(each.cell))
        is_a_series = len(named) > _LEAST_TO_FIT and named == list(range(1, len(dated) + 1))
        return (
            len(dict(dated)) == len(dated) <= len(self._names) - 2
            and all(self.last[name] <= episode <= max(self._now + 1, len(dated)) for name, episode in dated)
            and (is_a_series or sum(episode < self._now for _, episode in dated) >= _LEAST_TO_FIT)
            and max(Counter(episode for _, episode in dated).values()) <= _MOST_IN_AN_EPISODE
        )

    def _about_whom(self, cell: SheetCell, episode: int | None) -> Iterator[_Statement]:
        """The people in a cell, each with the episode that stands by their name or else `episode`."""
        for part in re.split(r"[,;]|(?<=\)) ", cell.text[:400]) if cell.is_words else ():
            for name in labels.named_in(part, self._names):
                yield _Statement(name, _episode_in(cell.saying(part)) or episode, cell)


def _before_colon(cell: SheetCell) -> SheetCell:
    return cell.saying(cell.text.partition(":")[0])


def _is_a_sentence(cell: SheetCell) -> bool:
    return len(cell.text.split()) > _MOST_WORDS_IN_A_MARK and not cell.is_gone


def _adjoins(cell: SheetCell, name: SheetCell, row: Line) -> bool:
    """Whether no empty cell of the sheet parts `cell` from `name`, as it would a legend or another list."""
    low, high = sorted(each.row + each.column for each in (cell, name))
    return sum(low < each.row + each.column <= high for each in row) >= high - low


def _answer_in(cell: SheetCell) -> Mark | float | None:
    """The yes or no that a cell starts with, or that it says that someone left."""
    return Mark.GONE if labels.says_left(cell) else cell.saying(re.split("[ ,]", cell.text)[0]).meaning


def _episode_in(cell: SheetCell) -> int | None:
    """The episode that a cell names, or the only number in it if that comes last."""
    alone = re.fullmatch(r"(?![-+])(?:\D*\W)?x?(\d\d?)\)?", labels.words_of(cell))
    if labels.names_an_episode(cell) or not alone:
        return labels.episode_named(cell)
    return int(alone[1])
