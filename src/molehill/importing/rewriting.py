"""A table's cells rewritten, by what they mean, as those of a layout that has a log."""

import re
from collections.abc import Callable
from itertools import groupby
from statistics import fmean
from typing import Literal, NamedTuple

from molehill.importing.cells import LETTERS, Mark, SheetCell
from molehill.importing.episodes import Heading
from molehill.importing.table import CandidateTable, TableColumn, turned, whole_of
from molehill.language import N_, tr
from molehill.season.values import quoted


class ReadTable(NamedTuple):
    """A table in the cells of its `layout`, and a sentence on how it was read. An m counts as `ratio`."""

    layout: Literal["tasks", "standings", "suspicions"]
    table: CandidateTable
    ratio: float
    understood: str = ""
    zeros_may_be_exits: bool = False
    tag: str = "group choice"


def has_letters(table: CandidateTable) -> bool:
    """Whether it has m, k or chances. An o is also found among ticks."""
    letters = set(LETTERS) - {Mark.NOTHING}
    return any(cell.is_number or cell.meaning in letters for cell in table.cells)


def with_numbers(table: CandidateTable) -> CandidateTable:
    """The table without the columns that are still to come."""
    return table.with_tasks(lambda task: any(cell.number for cell in task.cells))


def signs_of(row: list[SheetCell]) -> str:
    """A character for each cell: x, a space for a blank, m, or else k."""
    signs: dict[object, str] = {Mark.BLANK: " ", Mark.GONE: "x", Mark.MOLE_GROUP: "m", Mark.TICKED: "m"}
    return "".join(signs.get(cell.meaning, "k") for cell in row)


def tick_in(table: CandidateTable) -> SheetCell | None:
    ticks = (cell for cell in table.cells if cell.meaning is Mark.TICKED)
    return next(ticks, None) or next((cell for cell in table.cells if cell.is_cross), None)


def _as_they_are(table: CandidateTable, ratio: float) -> ReadTable:
    return ReadTable("tasks", table, ratio)


def _ticks(table: CandidateTable, ratio: float) -> ReadTable:
    if has_letters(table) or not (tick := tick_in(table)):
        table = table.with_cells(lambda cell: cell.saying("k") if cell.is_cross else cell)
        return ReadTable("tasks", table, ratio, tr("An x was taken to say nothing."))
    # Beside ticks, a cross is a "no" if anyone is ticked after one.
    is_no = any(re.search("x *m", signs_of(row)) for row in table.rows)
    cross = "m" if tick.is_gone else "k" if is_no else "x"
    letters = {Mark.TICKED: "m", Mark.UNTICKED: "k"}

    def lettered(cell: SheetCell) -> SheetCell:
        if isinstance(cell.meaning, Mark) and cell.meaning in letters:
            return cell.saying(letters[cell.meaning])
        return cell.saying(cross) if cell.is_cross else cell

    understood = tr(
        N_("Each {tick} makes someone {ratio:g} times as suspect.")
        if ratio >= 1
        else N_("Each {tick} makes someone {ratio:g} times less suspect."),
        tick=quoted(tick.text),
        ratio=float(f"{max(ratio, 1 / ratio):.3g}"),
    )
    return ReadTable("tasks", table.with_cells(lettered), ratio, understood)


def _points(table: CandidateTable, ratio: float) -> ReadTable:
    """Each number as a likelihood, on a scale where the largest is as strong as an m."""
    table = with_numbers(table)
    # An empty cell is 0 points if the sheet has gaps or marks its leavers. Otherwise it is an exit.
    is_zero = any(re.search("x| +k", signs_of(row)) for row in table.rows)
    largest = max(table.cells, key=lambda cell: abs(cell.number))
    # The largest is 60% where a 0 is 40%. At 100% it would look like a certainty in the log.
    most = 1 + max(ratio, 1 / ratio)
    after_exit = {
        cell for row in table.rows if (x := re.search("x *$", signs_of(row))) for cell in row[x.start() :]
    }

    def likelihood(cell: SheetCell) -> SheetCell:
        if cell.is_number or (cell.is_blank and is_zero and cell not in after_exit):
            return cell.saying(f"{ratio ** (cell.number / abs(largest.number)) / most:.4g}")
        return cell

    understood = tr(
        "These are points. A {points:g} makes someone {ratio:g} times as suspect, and others in proportion.",
        points=abs(largest.number),
        ratio=ratio,
    )
    return ReadTable("tasks", table.with_cells(likelihood), ratio, understood, tag="points")


def _standings(table: CandidateTable, ratio: float) -> ReadTable:
    table = with_numbers(table)
    understood = tr("These are standings, so each week replaces the one before.")
    nearly_add_up = all(whole_of(task.cells, slack=0.25) for task in table.tasks)
    return ReadTable("standings", table, ratio, understood, zeros_may_be_exits=nearly_add_up)


def _ranks(table: CandidateTable, ratio: float) -> ReadTable:
    table = with_numbers(table)
    # Marks that start at 0 count from 1, as ranks do.
    shift = max(0, 1 - min(cell.number for cell in table.cells if cell.is_number))
    inverted = table.with_cells(
        lambda cell: cell.saying(1 / (cell.number + shift)) if cell.is_number else cell
    )
    weeks = [TableColumn(heading, _as_shares(cells)) for heading, cells in inverted.tasks]
    understood = tr("These are ranks or odds: a 2 gets half the chance of a 1, and the last column counts.")
    return ReadTable("standings", table._replace(tasks=weeks), ratio, understood)


def _opinions(table: CandidateTable, ratio: float) -> ReadTable:
    """The average of each episode's columns, or of them all if the headings name no episodes."""
    table, weeks, places = with_numbers(table), [], []
    for episode, group in groupby(
        zip(table.places, table.tasks, strict=True), lambda each: each[1].heading.episode
    ):
        columns = dict(group)
        means = list(map(_mean, turned([_as_shares(column.cells) for column in columns.values()])))
        weeks.append(TableColumn(Heading(means[0].saying(""), episode), means))
        places.append(min(columns))
    understood = tr("Each column is an opinion, and their average counts.")
    return ReadTable("standings", table._replace(tasks=weeks, places=places), ratio, understood)


def _mean(cells: list[SheetCell]) -> SheetCell:
    """The mean of some cells. One that cannot be read stands for them all, so that it is reported."""
    unread = [cell for cell in cells if cell.meaning is None]
    if unread or not any(cell.is_number for cell in cells):
        return [*unread, *cells][0]
    return cells[0].saying(fmean(cell.number for cell in cells))


def _as_shares(cells: list[SheetCell]) -> list[SheetCell]:
    total = sum(cell.number for cell in cells)
    return [cell.saying(cell.number / total) if cell.is_number else cell for cell in cells]


REWRITERS: dict[str, Callable[[CandidateTable, float], ReadTable]] = {
    "standings": _standings,
    "points": _points,
    "ranks": _ranks,
    "opinions": _opinions,
    "tasks": _as_they_are,
    "exits": _as_they_are,
    "ticks": _ticks,
    "cleared": lambda table, ratio: _ticks(table, float(f"{1 / ratio:.3g}")),
}
