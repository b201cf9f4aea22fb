"""Telling a sheet's layout from its cells."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from molehill.errors import BadValue, MolehillError
from molehill.importing import labels
from molehill.importing.candidates import without_leavers
from molehill.importing.cells import Mark, SheetCell
from molehill.importing.layout import (
    CandidateTable,
    Line,
    TableColumn,
    cells_of,
    filled_rows,
    find_tasks,
    turned,
)
from molehill.importing.weekly_tables import find_chart, find_standings, find_suspicions
from molehill.language import tr
from molehill.season.names import bare
from molehill.season.values import quoted
from molehill.sheets.sheet import Sheet

READINGS = ("standings", "tasks", "ticks", "exits")

_TICKS = ("v", "✓", "✔", "✅", "☑", "true", "waar", "ja", "yes")
_UNTICKED = ("false", "onwaar", "nee", "no", "☐")
_JUDGED = (Mark.MOLE_GROUP, Mark.OTHER_GROUP)


class Recognised(NamedTuple):
    """A table and its layout. `tick` is the sign that was read as an m."""

    layout: Literal["tasks", "standings", "suspicions"]
    table: CandidateTable
    is_export: bool = False
    tick: str = ""
    x_says_nothing: bool = False
    leavers: Line | None = None


class TwoReadings(MolehillError):
    """A sheet that fits two of the READINGS. `options` has each with a few words for it."""

    def __init__(self, cause: str, options: dict[str, str]) -> None:
        one, other = options
        super().__init__(cause, tr("Add --as {one} or --as {other}.", one=one, other=other))
        self.options = options


def no_table() -> BadValue:
    return BadValue(
        tr("there is no table of candidates and tasks here whose cells Molehill can read."), _what_is_read()
    )


def _what_is_read() -> str:
    return tr(
        "Molehill reads a line for each candidate, with m, k, o and x, ticks or chances for each task, "
        "standings for each week, or whom they suspect in each week."
    )


def _a_chart(word: str) -> BadValue:
    cause = tr("this looks like an elimination chart, with {word} in its cells.", word=quoted(word))
    advice = tr("It has no clues: start a new season, and name those who are already out.")
    return BadValue(cause, f"{advice} {_what_is_read()}")


def _ticks_all_who_are_in(table: CandidateTable) -> bool:
    rows = ["".join(map(_mark_of, row)) for row in turned([task.cells for task in table.tasks])]
    return len(table.tasks) > 2 and all(re.fullmatch("m+ *|m*x[x ]*", row) for row in rows)


def _mark_of(cell: SheetCell) -> str:
    """x, a space for a blank, m, or else k."""
    if cell.is_blank:
        return " "
    return "x" if cell.meaning is Mark.GONE else "m" if cell.meaning is Mark.MOLE_GROUP else "k"


def recognise(sheet: Sheet) -> Recognised | None:
    """The table on a sheet. Raises BadValue for a layout that Molehill knows and does not read."""
    rows = filled_rows(sheet)
    rows, leavers = without_leavers(rows)
    if not (rows and (found := _layout_of(rows))):
        return None
    names, tasks = found.table.names, found.table.tasks
    if found.layout != "suspicions" and len(tasks) == 1:
        written = {name.text for name in names}
        if 2 * sum(cell.text in written for row in rows for cell in row) > 3 * len(names):
            raise BadValue(tr("this has several lines for each candidate."), _what_is_read())
    return found._replace(leavers=leavers)


def _layout_of(rows: list[Line]) -> Recognised | None:
    tick, ticked = _with_ticks(rows)
    tasks = find_tasks(ticked)
    lettered = sum(cell.meaning in _JUDGED for cell in cells_of(tasks))

    def outweighs_letters(table: CandidateTable | None) -> bool:
        return sum(not cell.is_blank for cell in cells_of(table)) > 3 * lettered

    if (table := find_suspicions(rows)) and outweighs_letters(table):
        return Recognised("suspicions", table)
    if not _has_letters(tasks) and (table := find_standings(rows)):
        is_export = rows[0][0].text in ("episode", "step") and table.tasks[0].heading.label.text == "0"
        return Recognised("standings", table, is_export)
    if (table := find_chart(rows)) and outweighs_letters(table):
        raise _a_chart(Counter(cell.text for cell in cells_of(table)).most_common(1)[0][0])
    if tick and tasks and _ticks_all_who_are_in(tasks):
        raise _a_chart(tick)
    if tasks and 2 * sum(_names_of(tasks.names, task.heading.label) for task in tasks.tasks) > len(
        tasks.tasks
    ):
        cause = tr("this sets the candidates against each other, and does not say who did what when.")
        raise BadValue(cause, _what_is_read())
    return Recognised("tasks", tasks, tick=tick) if tasks else None


def settled(found: Recognised, read_as: str | None) -> Recognised:
    """`found`, by the one reading that fits or by the one asked for. Raises TwoReadings."""
    if found.layout == "suspicions":
        return found
    if read_as == "standings":
        return found._replace(layout="standings", table=_numbered_weeks(found.table))
    if read_as == "tasks":
        return _with_x_settled(found._replace(layout="tasks"), read_as)
    numbered = [task.heading for task in found.table.tasks if any(cell.number for cell in task.cells)]
    is_of_numbers = len(numbered) > 1 and not _has_letters(found.table)
    # Standings both add up and are weekly, and the chances of tasks are neither.
    if is_of_numbers and (found.layout == "standings") != labels.weeks_of(numbered)[1]:
        cause = tr(
            "These numbers could be standings, of which the last counts, "
            "or the chances of separate tasks, which all count."
        )
        raise TwoReadings(cause, {"standings": tr("standings"), "tasks": tr("tasks")})
    return found if found.layout == "standings" else _with_x_settled(found, read_as)


def _has_letters(table: CandidateTable | None) -> bool:
    return any(cell.is_letter and cell.meaning is not Mark.GONE for cell in cells_of(table))


def _with_x_settled(found: Recognised, read_as: str | None) -> Recognised:
    """An x is someone who left, unless it is all that the sheet has or hardly anyone stays away."""
    # A column with one sign for everyone was dragged down, or is still to come.
    rows = turned([cells for _, cells in found.table.tasks if len({cell.meaning for cell in cells}) > 1])
    meanings = {cell.meaning for cell in cells_of(found.table) if not cell.is_blank}
    if read_as == "exits" or Mark.GONE not in meanings:
        return found
    is_only_x = meanings <= {Mark.GONE, Mark.NOTHING}
    signs = ["".join(map(_mark_of, row)) for row in rows]
    back = sum(bool(re.search("x +x|x *k" if is_only_x else "x *[mk]", row)) for row in signs)
    many_return = back > 1 and 2 * back >= len(rows)
    is_no_exit = read_as == "ticks" or (bool(back) and (is_only_x or bool(found.tick)))
    if not is_no_exit and (is_only_x or many_return):
        cause = tr("An x here could be someone who has left, or a mark like any other.")
        other = tr("a tick") if is_only_x else tr("says nothing")
        raise TwoReadings(cause, {"exits": tr("has left"), "ticks": other})
    if not is_no_exit:
        return found
    instead = "m" if is_only_x else "k"
    tasks = [
        TableColumn(
            heading, [cell._replace(text=instead) if cell.meaning is Mark.GONE else cell for cell in cells]
        )
        for heading, cells in found.table.tasks
    ]
    table = found.table._replace(tasks=tasks)
    x = next(cell.text for cell in cells_of(found.table) if cell.meaning is Mark.GONE)
    return found._replace(table=table, tick=x if is_only_x else found.tick, x_says_nothing=not is_only_x)


def _with_ticks(rows: list[Line]) -> tuple[str, list[Line]]:
    """The sign that the sheet ticks with, if it has more ticks than letters, and its rows with m for it."""
    signs = Counter(cell.text for row in rows for cell in row if _sign(cell) in _TICKS)
    if signs.total() <= sum(cell.meaning in _JUDGED for row in rows for cell in row):
        return "", rows
    instead = dict.fromkeys(_TICKS, "m") | dict.fromkeys(_UNTICKED, "k")
    ticked = [[cell._replace(text=instead.get(_sign(cell), cell.text)) for cell in row] for row in rows]
    return signs.most_common(1)[0][0], ticked


def _sign(cell: SheetCell) -> str:
    return cell.text.lower().strip("\ufe0f")


def _names_of(names: Line, cell: SheetCell) -> bool:
    return bool(cell.text) and any(bare(name.text) == bare(cell.text) for name in names)


def _numbered_weeks(table: CandidateTable) -> CandidateTable:
    if not (weeks := [task for task in table.tasks if any(cell.number for cell in task.cells)]):
        raise BadValue(tr("there are no standings here."), _what_is_read())
    return table._replace(tasks=weeks)
