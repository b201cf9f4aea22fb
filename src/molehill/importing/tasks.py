"""The layout with a column for each task, which holds letters or chances."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from molehill.importing.cells import TICKS, Mark, SheetCell
from molehill.importing.log import SMALL_CHANCE, ImportedLog
from molehill.importing.table import TableColumn, whole_of
from molehill.language import tr
from molehill.season.names import one_or_list
from molehill.season.values import quoted

_ABSENT = (Mark.GONE, Mark.BLANK, 0)


class _TaskColumn(NamedTuple):
    """A task's cells by name."""

    label: SheetCell
    episode: int
    cells: dict[str, SheetCell]

    def marked(self, mark: Mark) -> list[str]:
        return [name for name, cell in self.cells.items() if cell.meaning is mark]


class TaskLog(ImportedLog):
    """A clue or an observation for each task, and a test where an x appears."""

    def __init__(
        self, names: list[str], tasks: list[TableColumn], episodes: list[int], ratio: float, tag: str
    ) -> None:
        super().__init__(names)
        self._names, self._ratio, self._tag = names, ratio, tag
        self._gone: set[str] = set()
        self._unseen: list[str] = []
        self._tasks_since_unseen = 0
        columns = [
            _TaskColumn(task.heading.label, episode, dict(zip(names, task.cells, strict=True)))
            for task, episode in zip(tasks, episodes, strict=True)
        ]
        for column in columns:
            _refuse_unknown(column)
        endings = dict(_endings(names, columns))
        before = None
        for at, column in enumerate(columns):
            if self._is_aired(column):
                self._leave(column, before or column, [name for name in endings if endings[name] == at])
                self._return(column)
                self._judge(column, columns[at + 1 :])
                self._hide_screens(column)
                before = column
            else:
                self.unaired += 1

    def _is_aired(self, column: _TaskColumn) -> bool:
        """Whether a task has been shown. One that is still to come counts if it has a new leaver's x."""
        if any(cell.meaning not in _ABSENT for cell in column.cells.values()):
            return True
        return 0 < 2 * len(set(column.marked(Mark.GONE)) - self._gone) < len(self._names) - len(self._gone)

    def _leave(self, column: _TaskColumn, before: _TaskColumn, ending: list[str]) -> None:
        marked = column.marked(Mark.GONE)
        out = [name for name in self._names if name not in self._gone and name in (*marked, *ending)]
        if not out:
            return
        self.unmarked += [name for name in out if name not in marked]
        self._gone.update(out)
        # After unseen screens, the red one opens the next episode. One at its end is from a new test.
        is_prompt = not self._tasks_since_unseen or (
            column.episode == before.episode and self._tasks_since_unseen < 3
        )
        if is_prompt and len(out) == 1 and out[0] in self._unseen:
            self.add(column.episode, "test", column.cells[out[0]], out=out[0], settles=True)
        else:
            self.add(before.episode, "test", column.cells[out[0]], out=one_or_list(out))
        self._unseen = []

    def _return(self, column: _TaskColumn) -> None:
        # An o that was dragged down a whole column brings nobody back.
        if len(self._gone) > 1 and len(column.marked(Mark.NOTHING)) == len(self._names):
            return
        back = [
            name for name, cell in column.cells.items() if name in self._gone and cell.meaning not in _ABSENT
        ]
        if back:
            self._gone.difference_update(back)
            self.add(column.episode, "return", column.cells[back[0]], who=one_or_list(back))

    def _judge(self, column: _TaskColumn, later: list[_TaskColumn]) -> None:
        about = {"tag": self._tag, **({"task": column.label.text} if column.label.text else {})}
        playing = {name: cell for name, cell in column.cells.items() if name not in self._gone}
        if chances := _chances(playing):
            for name in [name for name, chance in chances.items() if not chance]:
                if any(each.cells[name].meaning not in _ABSENT for each in later):
                    chances[name] = SMALL_CHANCE
                    self.lifted.setdefault(name, column.episode)
            # Whoever has an o keeps about the odds that they had.
            others = round(fmean(chances.values()), 6)
            rest = {"others": others} if len(chances) < len(self._names) else {}
            self.add(column.episode, "observation", column.label, likelihoods=chances, **rest, **about)
        elif who := column.marked(Mark.MOLE_GROUP):
            self.add(column.episode, "clue", column.label, who=one_or_list(who), ratio=self._ratio, **about)

    def _hide_screens(self, column: _TaskColumn) -> None:
        unseen = column.marked(Mark.UNSEEN)
        if unseen and (unseen != self._unseen or self._tasks_since_unseen):
            self.add(column.episode, "test", column.cells[unseen[0]], unseen=one_or_list(unseen))
        self._unseen = unseen or self._unseen
        self._tasks_since_unseen = 0 if unseen else self._tasks_since_unseen + 1


def _refuse_unknown(column: _TaskColumn) -> None:
    for cell in column.cells.values():
        if cell.meaning is None or cell.meaning in TICKS:
            cause = tr("{text} is neither a letter that Molehill knows nor a chance.", text=quoted(cell.text))
            hint = tr(
                "Write m (the mole's group), k (another group), o (says nothing), x (has left), "
                "a (screen not shown), or a chance such as 60%."
            )
            raise cell.fault(cause, hint)


def _endings(names: list[str], columns: list[_TaskColumn]) -> Iterator[tuple[str, int]]:
    """Those whose row stops, or turns to zeros, while the others go on, and the column where it does."""
    aired = [
        at for at, each in enumerate(columns) if any(c.meaning not in _ABSENT for c in each.cells.values())
    ]
    rows = {name: [columns[at].cells[name].meaning for at in aired] for name in names}
    ends = {
        name: max((at + 1 for at, meaning in enumerate(row) if meaning not in _ABSENT), default=0)
        for name, row in rows.items()
    }
    # In a sheet that marks its leavers, one empty cell at the end is only a gap.
    least = 2 if any(Mark.GONE in row for row in rows.values()) else 1
    for name, end in ends.items():
        rest = rows[name][end:]
        if not (end and rest) or Mark.GONE in rest or len(rest) < (2 if rest[0] == 0 else least):
            continue
        others = [row[end] for other, row in rows.items() if ends[other] > end]
        is_filled_in = Mark.BLANK not in others and any(each is not Mark.MOLE_GROUP for each in others)
        if is_filled_in and len(others) >= list(ends.values()).count(end):
            yield name, aired[end]


def _chances(cells: dict[str, SheetCell]) -> dict[str, float]:
    """The chances in a column. Nothing for a column of letters, or of one and the same number."""
    numbers = {name: cell.meaning for name, cell in cells.items() if isinstance(cell.meaning, float)}
    if not numbers:
        return {}
    first = cells[next(iter(numbers))]
    if any(cell.meaning in (Mark.MOLE_GROUP, Mark.OTHER_GROUP) for cell in cells.values()):
        cause = tr("{text} is a number in a task that has letters.", text=quoted(first.text))
        raise first.fault(cause, tr("Give one task either letters or chances."))
    whole = whole_of(list(cells.values())) or 1
    for name, cell in cells.items():
        if cell.is_blank:
            cause = tr("{name} has no chance in a task where others do.", name=name)
            raise cell.fault(cause, tr("Write one, or o if the task says nothing, or x if they have left."))
        if not 0 <= numbers.get(name, 0) <= whole:
            raise cell.not_a_chance()
    if set(numbers.values()) == {0, 1} and list(numbers.values()).count(0) > 1:
        cause = tr("a task of ones and zeros could mark a group, or rule people out for good.")
        raise first.fault(cause, tr("Write m for the mole's group and k for the others."))
    if len(set(numbers.values())) == 1:
        return {}
    return {name: float(f"{number / whole:.12g}") for name, number in numbers.items()}
