"""CSV that a spreadsheet opens without running anything in it."""

import csv
import io
from collections.abc import Iterable, Sequence

from molehill.system.region import CsvMarks, spreadsheet_marks
from molehill.text import printable

CsvCell = str | int | float | None
CsvRows = Iterable[Sequence[CsvCell]]
_FOR_PROGRAMS = CsvMarks(",", ".")


def csv_text(rows: CsvRows, marks: CsvMarks = _FOR_PROGRAMS) -> str:
    """Rows as CSV text: by default for a program, with commas and decimal points wherever the user lives."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, delimiter=marks.separator, lineterminator="\n")
    writer.writerows([_written(cell, marks) for cell in row] for row in rows)
    return buffer.getvalue()


def csv_file(rows: CsvRows) -> bytes:
    """Rows as a CSV file, as the spreadsheets on this computer expect it."""
    text = csv_text(rows, spreadsheet_marks())
    # Excel reads a CSV file as UTF-8 only if it starts with a BOM.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _written(cell: CsvCell, marks: CsvMarks) -> str:
    """A cell's text. What could be taken for a formula gets an apostrophe before it."""
    if not isinstance(cell, str):
        return "" if cell is None else str(cell).replace(".", marks.decimal)
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
