"""CSV that a spreadsheet opens without running anything in it."""

import csv
import io
from collections.abc import Iterable, Sequence

from molehill.text import printable


def csv_text(rows: Iterable[Sequence[str | int | float | None]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return buffer.getvalue()


def csv_bytes(text: str) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it starts with a BOM."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _as_text(cell: str) -> str:
    cell = printable(cell)
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
