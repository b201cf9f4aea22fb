"""A table of names, hits and trials, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

import numpy as np

from molehill.errors import MolehillError
from molehill.rates.reading.numbers import BadCell, read_counts
from molehill.rates.records import MOST_ROWS, Records
from molehill.season.names import fold, listed, tidy
from molehill.season.values import quoted

MOST_TRIALS_IN_ALL = 10**12
_NEEDED = {
    "name": ("name", "names", "player", "candidate"),
    "hits": ("hits", "hit", "successes"),
    "trials": ("trials", "trial", "attempts"),
}
_DELIMITERS = "\t;,|"
_TOTALS = {"", "total", "totals", "totaal", "grand total", "sum"}
_MOST_LINES_ABOVE = 200

Row = tuple[int, list[str]]


def read_table(text: str, source: str) -> Records:
    try:
        return _records(io.StringIO(text, newline=None).readlines(), source)
    except ValueError as error:
        raise MolehillError(f"{source}: {error}") from None


def _records(lines: list[str], source: str) -> Records:
    start = _header_line(lines)
    delimiter = _delimiter(lines[start])
    rows = _rows(lines, start, delimiter)
    header_row, header = next(rows)
    places = _places(header, header_row)
    body = _body(rows, header)
    if not body:
        raise ValueError(f"there are no players below the header in row {header_row}.")
    numbers = [number for number, _ in body]
    columns = {title: [cells[place] for _, cells in body] for title, place in places.items()}
    names = columns.pop("name")
    hits, trials = (np.array(_counts(title, columns.pop(title), numbers)) for title in ("hits", "trials"))
    kept = _without_totals(names, hits, trials)
    for index in kept:
        if not names[index]:
            raise ValueError(f"row {numbers[index]}: name is empty. Write one, or delete the row.")
    for index in np.flatnonzero(hits > trials)[:1]:
        raise ValueError(
            f"row {numbers[index]}: {quoted(names[index])} has more hits ({hits[index]}) than trials "
            f"({trials[index]}). Trials count the hits and the misses together."
        )
    if trials[kept].sum() > MOST_TRIALS_IN_ALL:
        raise ValueError(f"the trials add up to more than the limit of {MOST_TRIALS_IN_ALL:,}.")
    return Records(
        source,
        "hits",
        [names[index] for index in kept],
        hits[kept],
        trials[kept],
        {title: [cells[index] for index in kept] for title, cells in columns.items()},
        [numbers[index] for index in kept],
        point_is_decimal=delimiter != ";",
    )


def _header_line(lines: Sequence[str]) -> int:
    """The first line that names most of the needed columns. Whatever stands above it is a title."""

    def likeness(number: int) -> tuple[int, bool]:
        words = {_key(word) for word in re.split(f"[{_DELIMITERS}]", lines[number][:100_000])}
        return sum(not words.isdisjoint(titles) for titles in _NEEDED.values()), len(words - {""}) > 2

    filled = [number for number, line in enumerate(lines[:_MOST_LINES_ABOVE]) if line.strip()]
    if not filled:
        raise ValueError("there is no table here. It needs a header with name, hits and trials.")
    if lines[filled[0]].count("\0") > 3:
        raise ValueError("this is not text that Molehill can read. Save it as CSV in UTF-8.")
    return max(filled, key=likeness)


def _key(title: str) -> str:
    return fold(title).strip(" \"'#:*_\ufeff\u200b")


def _delimiter(header: str) -> str:
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    try:
        return sniffer.sniff(header[:2000], _DELIMITERS).delimiter
    except csv.Error:
        return ","


def _rows(lines: Sequence[str], start: int, delimiter: str) -> Iterator[Row]:
    number = start
    try:
        for number, cells in enumerate(
            csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True), start + 1
        ):
            if any(
                "\n" in cell and cell.partition("\n")[2].count(delimiter) >= max(2, len(cells) - 1)
                for cell in cells
            ):
                raise ValueError(f"row {number}: a quotation mark opens here and swallows the next rows.")
            yield number, list(map(tidy, cells))
    except csv.Error:
        raise ValueError(f"row {number + 1}: a cell is too long. Is a quotation mark left open?") from None


def _places(header: list[str], row: int) -> dict[str, int]:
    """Where each column is, under the title that it goes by."""
    keys = list(map(_key, header))
    places = {}
    for needed, titles in _NEEDED.items():
        title = next((title for title in titles if title in keys), None)
        if keys.count(title or needed) > 1:
            raise ValueError(f"row {row}: two columns are called {title}. Rename one.")
        if title:
            places[needed] = keys.index(title)
    if missing := [needed for needed in _NEEDED if needed not in places]:
        found = ", ".join(quoted(title) for title in header[:12] if title) or "nothing"
        raise ValueError(
            f"row {row}: there is no column called {listed(missing, 'or')}. "
            f"The header needs name, hits and trials, and has {found}."
        )
    taken, seen = set(places.values()), set(places)
    for place, title in enumerate(header):
        if title and place not in taken:
            places[f"{title} ({place + 1})" if keys[place] in seen else title] = place
            seen.add(keys[place])
    return places


def _body(rows: Iterator[Row], header: list[str]) -> list[Row]:
    body: list[Row] = []
    for number, cells in rows:
        is_comment = cells and cells[0].startswith("#") and not any(map(str.isdecimal, cells[1:]))
        if not any(cells) or cells == header or is_comment:
            continue
        if any(cells[len(header) :]):
            raise ValueError(
                f"row {number}: there are more cells than the header's {len(header)}. "
                "Put quotation marks around a cell that holds the separator."
            )
        if len(body) == MOST_ROWS:
            raise ValueError(f"the table is past the limit of {MOST_ROWS:,} rows.")
        body.append((number, cells + [""] * (len(header) - len(cells))))
    return body


def _counts(title: str, cells: list[str], numbers: list[int]) -> list[int]:
    try:
        return read_counts(cells)
    except BadCell as bad:
        raise ValueError(f"row {numbers[bad.index]}: {title} {bad}") from None


def _without_totals(names: list[str], *counts: np.ndarray) -> list[int]:
    """The indexes of the players: a first or last row that is called a total, and is one, is no player."""
    everyone = list(range(len(names)))
    for index in (-1, 0) if len(names) > 1 else ():
        if _key(names[index]) in _TOTALS and all(2 * column[index] == column.sum() for column in counts):
            return everyone[:-1] if index else everyone[1:]
    return everyone
