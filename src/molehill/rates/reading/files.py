"""Reading records from whichever files were named."""

from collections.abc import Sequence
from pathlib import Path

from charset_normalizer import from_bytes

from molehill.errors import MolehillError
from molehill.rates.reading.table import read_table
from molehill.rates.reading.votes import read_votes
from molehill.rates.records import Records

MOST_BYTES = 50 * 10**6
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def read_records(
    paths: Sequence[Path], country: str | None = None, seasons: str | None = None, episode: int | None = None
) -> list[Records]:
    """One set of records; or, from season files, one of attempts and one of answers, where there are any."""
    kinds = {path.suffix.lower() for path in paths}
    if kinds != {".json"} and (country is not None or seasons is not None):
        raise MolehillError(
            "--country and --seasons are for survivoR's vote_history.json. "
            "To show a part of another file, use --only COLUMN=VALUE."
        )
    if kinds == {".toml"}:
        # Seasons need pydantic, which takes longer to import than a table does to fit.
        from molehill.rates.reading.seasons import read_seasons

        return read_seasons(paths, episode)
    if len(paths) != 1:
        raise MolehillError("Name one table, one vote_history.json, or any number of season files (.toml).")
    if episode is not None:
        raise MolehillError("--episode is for season files (.toml).")
    text, source = _text(paths[0]), str(paths[0])
    if kinds == {".json"}:
        return [read_votes(text, source, "US" if country is None else country, seasons)]
    return [read_table(text, source)]


def _text(path: Path) -> str:
    if path.suffix.lower() in _WORKBOOKS:
        raise MolehillError(f"{path}: this is a workbook. Save the sheet as CSV, and name that file.")
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise MolehillError(f"{path}: the file cannot be read: {error.strerror}.") from None
    if len(content) > MOST_BYTES:
        raise MolehillError(f"{path}: the file is past the limit of {MOST_BYTES // 10**6} MB.")
    # All of it must decode, but only its start is judged: a list of names looks like noise in any encoding.
    text = from_bytes(content, steps=1, chunk_size=16, threshold=99, cp_isolation=_ENCODINGS).best()
    if text is None:
        raise MolehillError(f"{path}: this is not text that Molehill can read. Save it as CSV in UTF-8.")
    return str(text)
