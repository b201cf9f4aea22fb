"""Telling a sheet's layout from its cells."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from molehill.errors import BadValue, MolehillError
from molehill.importing import labels
from molehill.importing.cells import Cell, Mark
from molehill.importing.layout import (
    Line,
    Table,
    Task,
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


class Found(NamedTuple):
    """A table and its layout. `tick` is the sign that was read as an m."""

    layout: Literal["tasks", "standings", "suspicions"]
    table: Table
    is_export: bool = False
    tick: str = ""
    x_says_nothing: bool = False


class TwoReadings(MolehillError):
    """A sheet that fits two of the READINGS. `options` has each with a few words for it."""

    def __init__(self, cause: str, options: dict[str, str]) -> None:
        one, other = options
        super().__init__(cause, tr("Add --as {one} or --as {other}.", one=one, other=other))
        self.options = options


def no_table() -> BadValue:
    return BadValue(tr("there is no table of candidates and tasks here."), _what_is_read())


def _what_is_read() -> str:
    return tr(
        "Molehill reads a line for each candidate, with m, k, o and x, ticks or chances for each task, "
        "standings for each week, or whom they suspect in each week."
    )


def recognise(sheet: Sheet) -> Found | None:
    """The table on a sheet. Raises BadValue for a layout that Molehill knows and does not read."""
    rows = filled_rows(sheet)
    if not rows:
        return None
    tick, ticked = _with_ticks(rows)
    tasks = find_tasks(ticked)
    lettered = sum(cell.meaning in _JUDGED for cell in cells_of(tasks))

    def outweighs_letters(table: Table | None) -> bool:
        return sum(not cell.is_blank for cell in cells_of(table)) > 3 * lettered

    if (table := find_suspicions(rows)) and outweighs_letters(table):
        return Found("suspicions", table)
    has_letters = any(cell.is_letter and cell.meaning is not Mark.GONE for cell in cells_of(tasks))
    if not has_letters and (table := find_standings(rows)):
        is_export = rows[0][0].text in ("episode", "step") and table.tasks[0].heading.label.text == "0"
        return Found("standings", table, is_export)
    if (table := find_chart(rows)) and outweighs_letters(table):
        word = Counter(cell.text for cell in cells_of(table) if cell.is_words).most_common(1)[0][0]
        cause = tr("this looks like an elimination chart, with {word} in its cells.", word=quoted(word))
        advice = tr("It has no clues: start a new season, and name those who are already out.")
        raise BadValue(cause, f"{advice} {_what_is_read()}")
    if tasks and 2 * sum(_names_of(tasks.names, task.heading.label) for task in tasks.tasks) > len(
        tasks.tasks
    ):
        cause = tr("this sets the candidates against each other, and does not say who did what when.")
        raise BadValue(cause, _what_is_read())
    return Found("tasks", tasks, tick=tick) if tasks else None


def settled(found: Found, read_as: str | None) -> Found:
    """`found`, by the one reading that fits or by the one asked for. Raises TwoReadings."""
    if found.layout == "standings":
        if read_as == "tasks":
            return Found("tasks", found.table)
        headings = [week.heading for week in found.table.tasks]
        if read_as != "standings" and len(headings) > 1 and not labels.weeks_of(headings)[1]:
            cause = tr(
                "Each column adds up to 100%. These could be standings, of which the last counts, "
                "or the chances of separate tasks, which all count."
            )
            raise TwoReadings(cause, {"standings": tr("standings"), "tasks": tr("tasks")})
    if found.layout != "tasks":
        return found
    if read_as == "standings":
        return Found("standings", _numbered_weeks(found.table))
    return _with_x_settled(found, read_as)


def _with_x_settled(found: Found, read_as: str | None) -> Found:
    """An x is someone who left, unless it is all that the sheet has or hardly anyone stays away."""
    # A column with one sign for everyone was dragged down, or is still to come.
    rows = turned([cells for _, cells in found.table.tasks if len({cell.meaning for cell in cells}) > 1])
    meanings = {cell.meaning for cell in cells_of(found.table) if not cell.is_blank}
    if read_as == "exits" or Mark.GONE not in meanings:
        return found
    is_only_x = meanings == {Mark.GONE}
    signs = [
        "".join("x" if c.meaning is Mark.GONE else " " if c.is_blank else "m" for c in row) for row in rows
    ]
    back = sum(bool(re.search("x +x" if is_only_x else "x *m", row)) for row in signs)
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
        Task(heading, [cell._replace(text=instead) if cell.meaning is Mark.GONE else cell for cell in cells])
        for heading, cells in found.table.tasks
    ]
    table = found.table._replace(tasks=tasks)
    x = next(cell.text for cell in cells_of(found.table) if cell.meaning is Mark.GONE)
    return Found("tasks", table, tick=x if is_only_x else found.tick, x_says_nothing=not is_only_x)


def _with_ticks(rows: list[Line]) -> tuple[str, list[Line]]:
    """The sign that the sheet ticks with, if it has more ticks than letters, and its rows with m for it."""
    signs = Counter(cell.text for row in rows for cell in row if _sign(cell) in _TICKS)
    if signs.total() <= sum(cell.meaning in _JUDGED for row in rows for cell in row):
        return "", rows
    instead = dict.fromkeys(_TICKS, "m") | dict.fromkeys(_UNTICKED, "")
    ticked = [[cell._replace(text=instead.get(_sign(cell), cell.text)) for cell in row] for row in rows]
    return signs.most_common(1)[0][0], ticked


def _sign(cell: Cell) -> str:
    return cell.text.lower().strip("\ufe0f")


def _names_of(names: Line, cell: Cell) -> bool:
    return bool(cell.text) and any(bare(name.text) == bare(cell.text) for name in names)


def _numbered_weeks(table: Table) -> Table:
    if not (weeks := [task for task in table.tasks if any(cell.number for cell in task.cells)]):
        raise BadValue(tr("there are no standings here."), _what_is_read())
    return table._replace(tasks=weeks)
