"""The ways to read a table. Where its cells allow more than one, the viewer chooses.

Each reading rewrites the cells as those of a layout that has a log: tasks, standings or suspicions.
"""

import re
from collections.abc import Callable
from itertools import groupby
from statistics import fmean
from typing import Literal, NamedTuple

from molehill.errors import BadValue, MolehillError
from molehill.importing import labels
from molehill.importing.cells import LETTERS, Mark, SheetCell
from molehill.importing.episodes import Heading, are_weeks
from molehill.importing.recognising import Recognised, what_is_read
from molehill.importing.table import FIGURES, CandidateTable, TableColumn, contents_of, turned, whole_of
from molehill.language import N_, listed, tr
from molehill.season.values import quoted

# The word for each reading in the app, and what it means.
READINGS = {
    "standings": (N_("standings"), N_("The highest is the most suspect, and only the last column counts.")),
    "points": (N_("points"), N_("The highest is the most suspect, and the columns add up.")),
    "ranks": (N_("ranks"), N_("The lowest is the most suspect, as in a ranking or betting odds.")),
    "opinions": (N_("opinions"), N_("Each column is someone's opinion, and their average counts.")),
    "tasks": (N_("tasks"), N_("Each is the chance of a task's outcome if that person is the mole.")),
    "exits": (N_("exits"), N_("An x is someone who has left.")),
    "ticks": (N_("ticks"), N_("A tick makes someone more suspect.")),
    "cleared": (N_("cleared"), N_("A tick makes someone less suspect.")),
}


class ReadTable(NamedTuple):
    """A table in the cells of its `layout`, and a sentence on how it was read. An m counts as `ratio`."""

    layout: Literal["tasks", "standings", "suspicions"]
    table: CandidateTable
    ratio: float
    understood: str = ""
    zeros_may_be_exits: bool = False
    tag: str = "group choice"


class SeveralReadings(MolehillError):
    """A sheet whose cells do not say what they mean. `options` has the meaning of each reading that fits."""

    def __init__(self, cause: str, options: dict[str, str]) -> None:
        lines = [f"  --as {option}: {meaning}" for option, meaning in options.items()]
        closing = tr("If none of these fits, Molehill cannot read this sheet.")
        super().__init__(cause, "\n".join([tr("Add the option that fits:"), *lines, closing]))
        self.options = options


def read_table(found: Recognised, read_as: str | None, ratio: float) -> ReadTable:
    """The table by the reading asked for, or else by the only one that fits. Raises SeveralReadings."""
    if found.contents == "words":
        return ReadTable("suspicions", found.table, ratio)
    is_of_numbers = found.contents in FIGURES and not any(c.meaning in LETTERS for c in found.table.cells)
    options, doubt = _for_numbers(found) if is_of_numbers else _for_marks(found.table)
    if not options:
        raise BadValue(tr("these numbers say nothing about who the mole is."), what_is_read())
    if read_as not in options and (doubt or (read_as and is_of_numbers)):
        meanings = {option: tr(READINGS[option][1]) for option in options}
        if "ticks" in meanings and _has_letters(found.table):
            meanings["ticks"] = tr("An x says nothing.")
        raise SeveralReadings(doubt or tr("This sheet cannot be read that way."), meanings)
    return _READERS[read_as if read_as in options else options[0]](found.table, ratio)


def _has_letters(table: CandidateTable) -> bool:
    """Whether it has m, k or chances. An o is also found among ticks."""
    return any(cell.is_number or cell.meaning in set(LETTERS) - {Mark.NOTHING} for cell in table.cells)


def _with_numbers(table: CandidateTable) -> CandidateTable:
    """The table without the columns that are still to come."""
    return table.with_tasks(lambda task: any(cell.number for cell in task.cells))


def _for_numbers(found: Recognised) -> tuple[list[str], str]:
    """The readings that fit a table of numbers, the likeliest first, and the doubt if there is one."""
    table = _with_numbers(found.table)
    if not (cells := [cell for cell in table.cells if cell.is_number]):
        return [], ""
    lowest, count = min(cell.number for cell in cells), len(table.tasks)
    chances = [task.cells for task in table.tasks if contents_of(task.cells) == "chances"]
    are_chances = lowest >= 0 and bool(chances) and (len(chances) == count or all(c.is_chance for c in cells))
    add_up = 2 * sum(bool(whole_of(column)) for column in chances) > count
    are_amounts = all(cell.text[0] in ".0123456789" for cell in cells)
    is_in_time = any(labels.is_numbered(label) for label, _ in table.headings)
    fits = {
        "standings": are_amounts,
        "tasks": are_chances,
        "points": not are_chances,
        "ranks": are_amounts and lowest >= 1 and not add_up,
        "opinions": are_amounts and not is_in_time and count > 1,
    }
    options = [reading for reading, is_fit in fits.items() if is_fit]
    is_weekly = are_weeks(table.headings)
    # Standings both add up and are weekly, and the chances of tasks are neither.
    if found.is_export or (add_up and (is_weekly or count == 1)):
        return list(dict.fromkeys(["standings", *options])), ""
    if are_chances and not add_up and (count == 1 or not is_weekly):
        return list(dict.fromkeys(["tasks", *options])), ""
    examples = list(dict.fromkeys(quoted(cell.text) for cell in cells if cell.number))[:3]
    return options, tr("What do numbers such as {numbers} mean here?", numbers=listed(examples))


def _for_marks(table: CandidateTable) -> tuple[list[str], str]:
    """The same for marks. An x is an exit, unless it is all there is or hardly anyone stays away."""
    # A column with one sign for everyone was dragged down, or is still to come.
    rows = turned([cells for _, cells in table.tasks if len({cell.meaning for cell in cells}) > 1])
    doubt = tr("An x here could be someone who has left, or a mark like any other.")
    if _has_letters(table):
        back = sum(bool(re.search("x *[mk]", _signs(row))) for row in rows)
        return ["exits", "ticks"], doubt if back > 1 and 2 * back >= len(rows) else ""
    if not (tick := _tick(table)):
        return ["exits"], ""
    options = ["ticks", "cleared", *["exits"] * tick.is_gone]
    if tick.is_gone and not any(re.search("x +x|x *k", _signs(row)) for row in rows):
        return options, doubt
    if words := _own_words(table):
        question = N_("What does {tick} mean here? The sheet says {words}.")
        return options, tr(question, tick=quoted(tick.text), words=quoted(words))
    return options, ""


def _own_words(table: CandidateTable) -> str:
    """A legend or a title. Molehill cannot read it, and it may well say that a tick clears someone."""
    headings = {heading.label for heading in table.headings}
    lines = (
        [cell for cell in row if cell.text and cell not in headings] for row in (*table.below, *table.above)
    )
    firsts = (
        " ".join(cell.text for cell in cells[: 1 + cells[0].is_mark])
        for cells in lines
        if cells and not labels.is_usual(cells[0])
    )
    return next((words for words in firsts if any(map(str.isalpha, words))), "")


def _signs(row: list[SheetCell]) -> str:
    """A character for each cell: x, a space for a blank, m, or else k."""
    signs: dict[object, str] = {Mark.BLANK: " ", Mark.GONE: "x", Mark.MOLE_GROUP: "m", Mark.TICKED: "m"}
    return "".join(signs.get(cell.meaning, "k") for cell in row)


def _tick(table: CandidateTable) -> SheetCell | None:
    ticks = (cell for cell in table.cells if cell.meaning is Mark.TICKED)
    return next(ticks, None) or next((cell for cell in table.cells if cell.is_cross), None)


def _as_they_are(table: CandidateTable, ratio: float) -> ReadTable:
    return ReadTable("tasks", table, ratio)


def _ticks(table: CandidateTable, ratio: float) -> ReadTable:
    if _has_letters(table) or not (tick := _tick(table)):
        table = table.with_cells(lambda cell: cell.saying("k") if cell.is_cross else cell)
        return ReadTable("tasks", table, ratio, tr("An x was taken to say nothing."))
    # Beside ticks, a cross is a "no" if anyone is ticked after one.
    is_no = any(re.search("x *m", _signs(row)) for row in table.rows)
    cross = "m" if tick.is_gone else "k" if is_no else "x"
    letters = {Mark.TICKED: "m", Mark.UNTICKED: "k"}

    def lettered(cell: SheetCell) -> SheetCell:
        if isinstance(cell.meaning, Mark) and cell.meaning in letters:
            return cell.saying(letters[cell.meaning])
        return cell.saying(cross) if cell.is_cross else cell

    understood = tr("Each {tick} was read as a tick, which counts as an m.", tick=quoted(tick.text))
    return ReadTable("tasks", table.with_cells(lettered), ratio, understood)


def _points(table: CandidateTable, ratio: float) -> ReadTable:
    """Each number as a likelihood, on a scale where the largest is as strong as an m."""
    table = _with_numbers(table)
    # An empty cell is 0 points if the sheet has gaps or marks its leavers. Otherwise it is an exit.
    is_zero = any(re.search("x| +k", _signs(row)) for row in table.rows)
    largest = max(table.cells, key=lambda cell: abs(cell.number))
    most = max(ratio, 1 / ratio)
    after_exit = {
        cell for row in table.rows for at, cell in enumerate(row) if re.search("x *$", _signs(row[: at + 1]))
    }

    def likelihood(cell: SheetCell) -> SheetCell:
        if cell.is_number or (cell.is_blank and is_zero and cell not in after_exit):
            return cell.saying(round(ratio ** (cell.number / abs(largest.number)) / most, 4))
        return cell

    understood = tr(
        "These are points. A {points:g} makes someone {ratio:g} times as suspect, and others in proportion.",
        points=abs(largest.number),
        ratio=ratio,
    )
    return ReadTable("tasks", table.with_cells(likelihood), ratio, understood, tag="points")


def _standings(table: CandidateTable, ratio: float) -> ReadTable:
    table = _with_numbers(table)
    last = table.headings[-1].label
    understood = tr(
        "These are standings. Each became the change since the one before, so face value ends on {last}.",
        last=quoted(last.text or last.name),
    )
    are_shares = all(whole_of(task.cells, slack=0.25) for task in table.tasks)
    return ReadTable("standings", table, ratio, understood, zeros_may_be_exits=are_shares)


def _ranks(table: CandidateTable, ratio: float) -> ReadTable:
    inverted = _with_numbers(table).with_cells(
        lambda cell: cell.saying(1 / cell.number) if cell.number else cell
    )
    weeks = [TableColumn(heading, _as_shares(cells)) for heading, cells in inverted.tasks]
    understood = tr("These are ranks or odds: a 2 gets half the chance of a 1, and the last column counts.")
    return ReadTable("standings", table._replace(tasks=weeks), ratio, understood)


def _opinions(table: CandidateTable, ratio: float) -> ReadTable:
    """The average of each episode's columns, or of them all if the headings name no episodes."""
    table, weeks, places = _with_numbers(table), [], []
    for episode, group in groupby(
        zip(table.places, table.tasks, strict=True), lambda each: each[1].heading.episode
    ):
        columns = dict(group)
        rows = turned([_as_shares(column.cells) for column in columns.values()])
        means = [
            row[0].saying(fmean(c.number for c in row)) if any(c.is_number for c in row) else row[0]
            for row in rows
        ]
        weeks.append(TableColumn(Heading(means[0].saying(""), episode), means))
        places.append(min(columns))
    understood = tr("Each column is an opinion, and their average counts.")
    return ReadTable("standings", table._replace(tasks=weeks, places=places), ratio, understood)


def _as_shares(cells: list[SheetCell]) -> list[SheetCell]:
    total = sum(cell.number for cell in cells)
    return [cell.saying(cell.number / total) if cell.is_number else cell for cell in cells]


_READERS: dict[str, Callable[[CandidateTable, float], ReadTable]] = {
    "standings": _standings,
    "points": _points,
    "ranks": _ranks,
    "opinions": _opinions,
    "tasks": _as_they_are,
    "exits": _as_they_are,
    "ticks": _ticks,
    "cleared": lambda table, ratio: _ticks(table, round(1 / ratio, 3)),
}
