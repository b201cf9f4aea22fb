"""A sheet's cells, as text."""

from typing import NamedTuple


class Sheet(NamedTuple):
    """A table of text. Its rows are as the spreadsheet numbers them, from 0, and may differ in length.

    `tab` is its name in a workbook. `doubt` is a sentence about what had to be assumed to read it.
    """

    rows: list[list[str]]
    tab: str = ""
    point_is_decimal: bool = True
    doubt: str = ""


def column_letters(column: int) -> str:
    """A column's name: A for column 0, and AA for column 26."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"
