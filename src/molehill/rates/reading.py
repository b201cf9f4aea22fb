"""Reading records from whichever files were named, and above all from a table of names, hits and trials."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from molehill.errors import BadValue, MolehillError
from molehill.language import either, tr
from molehill.rates.quadrature import Ints
from molehill.rates.records import BadCell, Records, in_row, read_counts
from molehill.rates.votes import read_votes
from molehill.season.names import fold
from molehill.season.values import quoted
from molehill.sheets.reading import decoded, file_bytes, read_sheets
from molehill.sheets.sheet import Sheet

_NEEDED = {
    "name": ("name", "names", "player", "candidate", "naam", "speler", "kandidaat"),
    "hits": ("hits", "hit", "successes", "raak", "treffers"),
    "trials": ("trials", "trial", "attempts", "pogingen"),
}
_TOTALS = {"", "total", "totals", "totaal", "grand total", "eindtotaal", "sum", "som"}
_MOST_ROWS_ABOVE = 200


def read_records(
    paths: Sequence[Path],
    country: str | None = None,
    seasons: str | None = None,
    episode: int | None = None,
    tab: str | None = None,
    encoding: str | None = None,
) -> list[Records]:
    """One set of records; or, from season files, one of attempts and one of answers, where there are any."""
    kinds = {path.suffix.lower() for path in paths}
    if kinds != {".json"} and (country is not None or seasons is not None):
        raise MolehillError(
            tr("--country and --seasons are for survivoR's vote_history.json."),
            tr("To show a part of another file, use --only COLUMN=VALUE."),
        )
    if kinds == {".toml"}:
        # Seasons need pydantic, which takes longer to import than a table does to fit.
        from molehill.rates.seasons import read_seasons

        return read_seasons(paths, episode)
    if len(paths) != 1:
        raise MolehillError(
            tr("Name one table, one vote_history.json, or any number of season files (.toml).")
        )
    if episode is not None:
        raise MolehillError(tr("--episode is for season files (.toml)."))
    [path] = paths
    try:
        if kinds == {".json"}:
            text, doubt = decoded(file_bytes(path), encoding)
            votes = read_votes(text, str(path), "US" if country is None else country, seasons)
            return [replace(votes, doubt=doubt)]
        return [_read_table(read_sheets(path, tab, encoding), str(path))]
    except BadValue as fault:
        raise MolehillError(f"{path}: {fault.cause}", fault.hint) from None


def _read_table(sheets: Sequence[Sheet], source: str) -> Records:
    sheet, top = _header(sheets)
    header = sheet.rows[top]
    places, body = _places(header, top + 1), _body(sheet.rows, top)
    if not body:
        raise BadValue(tr("there are no players below the header in row {row}.", row=top + 1))
    numbers = [number for number, _ in body]
    columns = {title: [cells[place] for _, cells in body] for title, place in places.items()}
    names = columns.pop("name")
    try:
        hits, trials = (np.array(read_counts(title, columns.pop(title))) for title in ("hits", "trials"))
    except BadCell as bad:
        raise in_row(numbers[bad.index], bad.cause, bad.hint) from None
    kept = _without_totals(names, hits, trials)
    for index in kept:
        if not names[index]:
            raise in_row(numbers[index], tr("name is empty."), tr("Write one, or delete the row."))
    for index in np.flatnonzero(hits > trials)[:1].tolist():
        record = {"name": quoted(names[index]), "hits": int(hits[index]), "trials": int(trials[index])}
        cause = tr("{name} has more hits ({hits}) than trials ({trials}).", **record)
        raise in_row(numbers[index], cause, tr("Trials count the hits and the misses together."))
    tab = tr("This is the tab {tab}. Choose another with --tab.", tab=quoted(sheet.tab))
    return Records(
        source,
        "hits",
        [names[index] for index in kept],
        hits[kept],
        trials[kept],
        {title: [cells[index] for index in kept] for title, cells in columns.items()},
        [numbers[index] for index in kept],
        point_is_decimal=sheet.point_is_decimal,
        doubt=tab if len(sheets) > 1 else sheet.doubt,
    )


def _header(sheets: Sequence[Sheet]) -> tuple[Sheet, int]:
    """The first row that names most of the needed columns. Whatever stands above it is a title."""

    def likeness(place: tuple[Sheet, int]) -> tuple[int, bool]:
        words = set(map(_key, place[0].rows[place[1]]))
        return sum(not words.isdisjoint(titles) for titles in _NEEDED.values()), len(words - {""}) > 2

    filled = [
        (each, at) for each in sheets for at, row in enumerate(each.rows[:_MOST_ROWS_ABOVE]) if any(row)
    ]
    if not filled:
        raise BadValue(tr("there is no table here."), tr("It needs a header with name, hits and trials."))
    return max(filled, key=likeness)


def _key(title: str) -> str:
    return fold(title).strip(" \"'#:*_\ufeff\u200b")


def _places(header: list[str], row: int) -> dict[str, int]:
    """Where each column is, under the title that it goes by."""
    keys = list(map(_key, header))
    places = {}
    for needed, titles in _NEEDED.items():
        title = next((title for title in titles if title in keys), None)
        if keys.count(title or needed) > 1:
            raise in_row(row, tr("two columns are called {title}.", title=title), tr("Rename one."))
        if title:
            places[needed] = keys.index(title)
    if missing := [needed for needed in _NEEDED if needed not in places]:
        found = ", ".join([quoted(title) for title in header if title][:12])
        cause = tr("there is no column called {title}.", title=either(missing))
        raise in_row(row, cause, tr("The header needs name, hits and trials, and has {found}.", found=found))
    taken, seen = set(places.values()), set(places)
    for place, title in enumerate(header):
        if title and place not in taken:
            places[f"{title} ({place + 1})" if keys[place] in seen else title] = place
            seen.add(keys[place])
    return places


def _body(rows: list[list[str]], top: int) -> list[tuple[int, list[str]]]:
    """The rows under the header that hold a record, each with its row number."""
    header = rows[top]
    body = []
    for number, cells in enumerate(rows[top + 1 :], top + 2):
        is_comment = cells and cells[0].startswith("#") and not any(map(str.isdecimal, cells[1:]))
        if not any(cells) or cells == header or is_comment:
            continue
        if any(cells[len(header) :]):
            cause = tr("there are more cells than the header's {count}.", count=len(header))
            raise in_row(number, cause, tr("Put quotation marks around a cell that holds the separator."))
        body.append((number, cells + [""] * (len(header) - len(cells))))
    return body


def _without_totals(names: list[str], *counts: Ints) -> list[int]:
    """The indexes of the players: a first or last row that is called a total, and is one, is no player."""
    everyone = list(range(len(names)))
    for index in (-1, 0) if len(names) > 1 else ():
        if _key(names[index]) in _TOTALS and all(2 * column[index] == column.sum() for column in counts):
            return everyone[:-1] if index else everyone[1:]
    return everyone
