"""Workbooks (.xlsx, .ods and .xls), through calamine. A formula gives the value that was saved with it."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import tidy
from molehill.sheets.sheet import Sheet, cell_name

MOST_UNPACKED_BYTES = 60 * 10**6
MOST_CELLS = 2 * 10**6

_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?(?<=\s)r=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>]*(?<!/)>""")
# The record that follows a sheet's settings: its first and last row, then its first and last column.
_XLS_DIMENSIONS = re.compile(rb"(?s)\x00\x02\x0e\x00..\0\0(..[\0\x01]\0).\0(.[\0\x01])\0\0")
_ODS_PART = re.compile(rb"<table:(table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,20})""")
_ODS_ROWS_SPANNED = re.compile(rb"""rows-spanned=["'](\d{1,20})""")

_MergedCells = list[tuple[tuple[int, int], tuple[int, int]]]


class _Extent(NamedTuple):
    """How far a tab reaches. `merged` is only for .ods, where calamine does not give it."""

    rows: int
    columns: int
    merged: _MergedCells | None = None


def read_workbook(content: bytes, with_hidden: bool) -> list[Sheet]:
    """A workbook's tabs that hold anything, or else one empty sheet. Raises BadValue."""
    try:
        # calamine sets memory aside for every cell up to the furthest, so one stray cell could take it all.
        cells = 0
        extents = list(_zipped_extents(content) if content.startswith(b"PK") else _xls_extents(content))
        for extent in extents:
            cells = _add_cells(cells, extent.rows, extent.columns)
        merged_in_ods = [extent.merged for extent in extents if extent.merged is not None]
        book, sheets, cells = CalamineWorkbook.from_filelike(io.BytesIO(content)), [], 0
        for at, tab in enumerate(book.sheets_metadata):
            is_wanted = with_hidden or tab.visible == SheetVisibleEnum.Visible
            if is_wanted and tab.typ == SheetTypeEnum.WorkSheet:
                found = book.get_sheet_by_name(tab.name, load_merged_cells=not merged_in_ods)
                merged = merged_in_ods[at] if merged_in_ods else found.merged_cell_ranges
                if found.end:
                    cells = _add_cells(cells, found.end[0] + 1, found.end[1] + 1)
                    sheets.append(Sheet(_rows(found, merged), tab.name))
    except PasswordError:
        raise BadValue(tr("this workbook has a password."), tr("Save a copy without one.")) from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, IndexError):
        cause = tr("this workbook is damaged, or of a kind that Molehill cannot read.")
        raise BadValue(cause, tr("Save it as .xlsx, .ods or CSV.")) from None
    return sheets or [Sheet([])]


def _rows(sheet: CalamineSheet, merged: _MergedCells) -> list[list[str]]:
    rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    # A cell that is merged downwards holds for each of its rows. One that is merged across is a heading.
    for (top, left), (bottom, _) in merged:
        if left < len(rows[0]):
            for row in rows[top + 1 : bottom + 1]:
                row[left] = rows[top][left]
    return rows


def _text(value: object) -> str:
    if isinstance(value, float):
        # With three decimals it could be taken for thousands.
        return re.sub(r"(\.\d{3})$", r"\g<1>0", f"{value:.15g}")
    if isinstance(value, date):
        return value.isoformat()
    return value.value if isinstance(value, CellError) else tidy(str(value))


def _add_cells(cells: int, rows: int, columns: int) -> int:
    """The count of `cells` with one more tab's. Raises BadValue past the limit."""
    if cells + rows * columns > MOST_CELLS:
        cause = tr(
            "the workbook is past the limit of {most:,} cells: a tab reaches to {cell}.",
            most=MOST_CELLS,
            cell=cell_name(rows - 1, columns - 1),
        )
        raise BadValue(cause, tr("Copy the table to a new workbook."))
    return cells + rows * columns


def _xls_extents(content: bytes) -> Iterator[_Extent]:
    for rows, columns in _XLS_DIMENSIONS.findall(content):
        yield _Extent(int.from_bytes(rows, "little"), int.from_bytes(columns, "little"))


def _zipped_extents(content: bytes) -> Iterator[_Extent]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [
            part for part in archive.infolist() if not re.search(r"(?i)\.(png|jpe?g|gif)$", part.filename)
        ]
        if sum(part.file_size for part in parts) > MOST_UNPACKED_BYTES:
            most = MOST_UNPACKED_BYTES // 10**6
            cause = tr("unpacked, the workbook is past the limit of {most} MB.", most=most)
            raise BadValue(cause, tr("Copy the table to a new workbook."))
        for part in parts:
            if part.filename == "xl/workbook.bin":
                raise zipfile.BadZipFile
            # Reading fails where a part is larger than it says.
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)
            yield from _ods_extents(xml) if part.filename == "content.xml" else [_xlsx_extent(xml)]


def _xlsx_extent(xml: bytes) -> _Extent:
    rows, columns = 0, {b""}
    for cell in _XLSX_CELL.finditer(xml):
        columns.add(cell[1].upper())
        rows = max(rows, int(cell[2]))
    last = max(columns, key=lambda letters: (len(letters), letters))
    return _Extent(rows, sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last))))


def _ods_extents(xml: bytes) -> Iterator[_Extent]:
    for table in re.split(rb"<table:table(?=[\s/>])", xml)[1:]:
        row = column = rows = columns = 0
        merged: _MergedCells = []
        for part in _ODS_PART.finditer(table):
            repeats = int(found[1]) if (found := _ODS_REPEATS.search(part[2])) else 1
            if part[1] == b"table-row":
                row, column = row + repeats, 0
                continue
            if b"value" in part[2] or b"formula" in part[2]:
                rows, columns = row, max(columns, column + repeats)
                if spanned := _ODS_ROWS_SPANNED.search(part[2]):
                    merged.append(((row - 1, column), (row - 2 + int(spanned[1]), column)))
            column += repeats
        yield _Extent(rows, columns, merged)
