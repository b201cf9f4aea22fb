"""Reading records from whichever files were named."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from molehill.errors import BadValue, MolehillError
from molehill.language import tr
from molehill.rates.reading.table import read_table
from molehill.rates.reading.votes import read_votes
from molehill.rates.records import Records
from molehill.sheets.reading import decoded, file_bytes, read_sheets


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
        from molehill.rates.reading.seasons import read_seasons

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
        return [read_table(read_sheets(path, tab, encoding), str(path))]
    except BadValue as fault:
        raise MolehillError(f"{path}: {fault.cause}", fault.hint) from None
