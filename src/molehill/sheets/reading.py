"""Opening a spreadsheet, whichever way it was saved. A fault is a BadValue that does not name the file."""

import csv
import io
import re
from itertools import islice
from pathlib import Path

from ftfy import guess_bytes

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import fold, suggestion, tidy
from molehill.season.values import quoted
from molehill.sheets.sheet import Sheet
from molehill.system.disk import reason_of

MOST_BYTES = 50 * 10**6
MOST_LINES = 2**20  # As in Excel.

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DELIMITERS = "\t;,|"
# Old code pages cannot be told apart from a few names, so the viewer is shown a word to judge by.
_ASSUMED = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}
_CONTROL = re.compile("[\0-\x08]")
_ACCENTED = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")
# Chloé is spelt rightly in a Central European file too, and would show nothing.
_TELLING = re.compile(r"(?i)\w{0,20}[^\x00-\x7fáâäçéëíîóôöúüýßšž€–—‘’“”\xa0]\w{0,20}")


def read_sheets(
    path: Path, tab: str | None = None, encoding: str | None = None, most_text_bytes: int = MOST_BYTES
) -> list[Sheet]:
    """The one sheet of a text file; or a workbook's visible sheets that hold anything, or the one named."""
    content = file_bytes(path)
    if content.startswith(_WORKBOOK_STARTS):
        from molehill.sheets.workbooks import read_workbook

        sheets = read_workbook(content, with_hidden=tab is not None)
        named = [sheet for sheet in sheets if tab is None or fold(sheet.tab) == fold(tab)]
        if tab is not None and not named:
            cause = tr("there is no tab called {tab}.", tab=quoted(tab))
            raise BadValue(cause, suggestion(tab, [sheet.tab for sheet in sheets]))
        return named
    _refuse_past(most_text_bytes, content)
    text, doubt = decoded(content, encoding)
    # Excel does not show a first line such as "sep=;".
    text = re.sub(r'\A"?sep=."?\r?\n', "", text)
    lines = list(islice(io.StringIO(text, newline=None), MOST_LINES + 1))
    if len(lines) > MOST_LINES:
        raise BadValue(tr("the file is past the limit of {most:,} lines.", most=MOST_LINES))
    start = [line[:5000] for line in islice(filter(str.strip, lines), 200)]
    delimiter = max(_DELIMITERS, key=lambda each: _suitability(each, start))
    return [Sheet(_rows(lines, delimiter), point_is_decimal=delimiter != ";", doubt=doubt)]


def file_bytes(path: Path) -> bytes:
    """A file's content. Raises BadValue if it cannot be read or is too large."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadValue(tr("the file cannot be read: {reason}.", reason=reason_of(error))) from None
    _refuse_past(MOST_BYTES, content)
    return content


def decoded(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and a sentence that says so if its encoding was assumed."""
    try:
        text, found = (content.decode(encoding), "") if encoding else guess_bytes(content)
    except LookupError:
        cause = tr("{name} is not an encoding.", name=quoted(encoding))
        raise BadValue(cause, _encoding_hint()) from None
    except UnicodeError:
        text = None
    if text is None or len(_CONTROL.findall(text[:1000])) > 3:
        raise BadValue(tr("this is not text that Molehill can read."), _encoding_hint())
    text = text.removeprefix("\ufeff")
    if found not in _ASSUMED or not (odd := _TELLING.search(text) or _ACCENTED.search(text)):
        return text, ""
    doubt = tr(
        "The file was taken to be Western European ({encoding}), which gives {word}. Is that misspelt?",
        encoding=_ASSUMED[found],
        word=quoted(odd[0]),
    )
    return text, f"{doubt} {_encoding_hint()}"


def _refuse_past(most: int, content: bytes) -> None:
    if len(content) > most:
        raise BadValue(tr("the file is past the limit of {most} MB.", most=most // 10**6))


def _encoding_hint() -> str:
    return tr(
        "Save it as CSV in UTF-8, or add --encoding with cp1250 (Central European), cp850 (DOS) or macroman."
    )


def _suitability(delimiter: str, lines: list[str]) -> int:
    """How well a delimiter splits these lines.

    Only a few cells of a line count, or a wordy note's commas would outvote the real separators.
    """
    rows = (next(csv.reader([line], delimiter=delimiter)) for line in lines)
    return sum(min(3, sum(not re.search("[\t;]", cell) for cell in row)) for row in rows if len(row) > 1)


def _rows(lines: list[str], delimiter: str) -> list[list[str]]:
    rows: list[list[str]] = []
    try:
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
            # A cell with whole rows after its first line comes from a quotation mark that was left open.
            later_lines = (cell.partition("\n")[2] for cell in cells if "\n" in cell)
            if any(text.count(delimiter) >= max(2, len(cells) - 1) for text in later_lines):
                raise csv.Error
            rows.append(list(map(tidy, cells)))
    except csv.Error:
        cause = tr("row {row}: a quotation mark opens here and swallows the next rows.", row=len(rows) + 1)
        raise BadValue(cause, tr("Close it, or take it out.")) from None
    return rows
