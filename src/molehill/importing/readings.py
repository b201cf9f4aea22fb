"""The ways to read a table. Where its cells allow more than one, the viewer chooses."""

import re

from molehill.errors import BadValue, MolehillError
from molehill.importing import labels
from molehill.importing.cells import LETTERS
from molehill.importing.episodes import are_weeks
from molehill.importing.recognising import Recognised, what_is_read
from molehill.importing.rewriting import REWRITERS, ReadTable, has_letters, signs_of, tick_in, with_numbers
from molehill.importing.table import FIGURES, CandidateTable, are_shares, contents_of, turned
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
NONE_FITS = N_("If nothing here fits, Molehill cannot read this sheet.")


class SeveralReadings(MolehillError):
    """A sheet whose cells do not say what they mean. `options` has the meaning of each reading that fits."""

    def __init__(self, cause: str, options: dict[str, str]) -> None:
        lines = [f"  --as {option}: {meaning}" for option, meaning in options.items()]
        super().__init__(cause, "\n".join([tr("Add the option that fits:"), *lines, tr(NONE_FITS)]))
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
        if "ticks" in meanings and has_letters(found.table):
            meanings["ticks"] = tr("An x says nothing.")
        raise SeveralReadings(tr("This sheet cannot be read that way.") if read_as else doubt, meanings)
    return REWRITERS[read_as if read_as in options else options[0]](found.table, ratio)


def _for_numbers(found: Recognised) -> tuple[list[str], str]:
    """The readings that fit a table of numbers, the likeliest first, and the doubt if there is one."""
    table = with_numbers(found.table)
    if not (cells := [cell for cell in table.cells if cell.is_number]):
        return [], ""
    numbers, count = [cell.number for cell in cells], len(table.tasks)
    chances = [task.cells for task in table.tasks if contents_of(task.cells) == "chances"]
    are_chances = (
        min(numbers) >= 0 and bool(chances) and (len(chances) == count or all(c.is_chance for c in cells))
    )
    add_up = 2 * sum(map(are_shares, chances)) > count
    are_amounts = all(re.match(r"[.\d]", cell.text) for cell in cells)
    is_in_time = any(labels.is_numbered(label) for label, _ in table.headings)
    fits = {
        "standings": are_amounts,
        "tasks": are_chances,
        "points": not are_chances,
        "ranks": are_amounts and not are_chances and set(numbers) != {0, 1},
        "opinions": are_amounts and not is_in_time and count > 1,
    }
    options = [reading for reading, is_fit in fits.items() if is_fit]
    is_weekly = are_weeks(table.headings)
    # Standings both add up and are weekly, and the chances of tasks are neither.
    if found.is_export or (add_up and (is_weekly or count == 1)):
        return list(dict.fromkeys(["standings", *options])), ""
    if are_chances and not add_up and (count == 1 or not is_weekly):
        return list(dict.fromkeys(["tasks", *options])), ""
    # A +1 or -1 may stand for the sheet's own sign.
    written = [cell for cell in cells if cell.number and cell.text not in ("+1", "-1")] or cells
    examples = list(dict.fromkeys(quoted(cell.text) for cell in written))[:3]
    return options, tr("What do cells such as {numbers} mean here?", numbers=listed(examples))


def _for_marks(table: CandidateTable) -> tuple[list[str], str]:
    """The same for marks. An x is an exit, unless it is all there is or hardly anyone stays away."""
    # A column with one sign for everyone was dragged down, or is still to come.
    rows = turned([cells for _, cells in table.tasks if len({cell.meaning for cell in cells}) > 1])
    doubt = tr("An x here could be someone who has left, or a mark like any other.")
    if has_letters(table):
        back = sum(bool(re.search("x *[mk]", signs_of(row))) for row in rows)
        return ["exits", "ticks"], doubt if back > 1 and 2 * back >= len(rows) else ""
    if not (tick := tick_in(table)):
        return ["exits"], ""
    options = ["ticks", "cleared", *["exits"] * tick.is_gone]
    if tick.is_gone and not any(re.search("x +x|x *k", signs_of(row)) for row in rows):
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
