"""A season file's text, cut at each [[log]] so that a change parses only the entry that it touched."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any

import tomli

from molehill.errors import BadValue, KeyPath, Problem, SeasonError
from molehill.language import tr
from molehill.season.fields import read_episode
from molehill.season.limits import DEEPEST_NESTING, MOST_CANDIDATES, MOST_ENTRIES
from molehill.season.names import bare
from molehill.season.reading import Raw, refuse_past_limits, too_many_candidates, too_many_entries
from molehill.store.toml.nodes import COMMENT, STRING, nodes_in

LOG_HEADER = r"""[ \t]*\[\[[ \t]*(?:log|"log"|'log')[ \t]*\]\]"""
_PIECE = re.compile(rf"""(?:[^"'#\n]++|{STRING}|{COMMENT}|\n(?!{LOG_HEADER}))*+\n?""")
_DEEP_KEY = rf"\.(?:[\w \t-]*+\.){{{DEEPEST_NESTING}}}"
_DEEP_VALUE = rf"(?:[\[{{][^\[\]{{}}]*+){{{DEEPEST_NESTING + 1}}}"
_CAST = r"candidates[ \t]*=[ \t]*\[[^\]=]*"
_LATE_EPISODE = r"episode[ \t]*=[ \t]*([2-9]\d\d|\d{4,9})\b"
# Below these, parsing is as quick as any look ahead. tomli's time is quadratic in a key's dots.
_LARGE = 200_000
_MANY_DOTS = 1_000


@dataclass(frozen=True, eq=False, repr=False)
class Document:
    """A season's text, with the data that it holds.

    `pieces` are the top of the file and then one for each entry, or else one for the whole text.
    `tables` has what each piece says.
    """

    text: str
    pieces: list[str]
    tables: list[Raw]
    data: Raw

    @property
    def log(self) -> list[Raw]:
        log: list[Raw] = self.data.get("log", [])
        return log

    @property
    def has_piece_per_entry(self) -> bool:
        """Whether the log is written as [[log]] tables that can each be read alone."""
        return "log" not in self.tables[0]

    @property
    def newline(self) -> str:
        return "\r\n" if self.text.partition("\n")[0].endswith("\r") else "\n"

    def locate(self, path: KeyPath) -> tuple[int, KeyPath]:
        """The piece that holds `path`, and the path within that piece."""
        if self.has_piece_per_entry and len(path) > 1 and path[0] == "log":
            return int(path[1]) + 1, ("log", 0, *path[2:])
        return next((at for at, table in enumerate(self.tables) if path and path[0] in table), 0), path

    def line_of(self, path: KeyPath) -> int:
        """The line of `path`, or of the nearest thing that holds it."""
        number, inner = self.locate(path)
        lines = _lines_in(self.pieces[number])
        holders = (each[:length] for length in range(len(inner), 0, -1) for each in (inner, _folded(inner)))
        return self._first_lines[number] + next((lines[each] for each in holders if each in lines), 0)

    @cached_property
    def _first_lines(self) -> list[int]:
        return list(accumulate((piece.count("\n") for piece in self.pieces), initial=1))


def parse(text: str, earlier: Document | None = None) -> Document:
    """Reads a text, but for the pieces that it shares with an `earlier` document.

    Raises ValueError for what is not TOML, and SeasonError past a limit.
    """
    known = dict(zip(earlier.pieces, earlier.tables, strict=True)) if earlier else {}
    # Versions of a text share the strings of their pieces, so that the steps of undo take little memory.
    shared = dict(zip(known, known, strict=True))
    pieces = [shared.get(piece, piece) for piece in cut_into_pieces(text)]
    to_parse = "".join([piece for piece in pieces if piece not in known])
    if len(to_parse) > _LARGE or to_parse.count(".") > _MANY_DOTS:
        _refuse_before_parsing(text)
    try:
        head = known.get(pieces[0]) or tomli.loads(pieces[0])
        if len(to_parse) > _LARGE:
            _refuse_head_past_limits(Document(pieces[0], pieces[:1], [head], head))
        tables = [head, *(known.get(piece) or tomli.loads(piece) for piece in pieces[1:])]
        if (data := _combined(tables)) is None:
            pieces, tables = [text], [data := tomli.loads(text)]
    except RecursionError:
        _refuse_before_parsing(text)
        raise _too_deep(text, 0) from None
    return Document(text, pieces, tables, data)


def cut_into_pieces(text: str) -> list[str]:
    """The top of a text, which may be empty, and then the part from each [[log]] on."""
    pieces = [piece for piece in _PIECE.findall(text) if piece]
    return ["", *pieces] if not pieces or re.match(LOG_HEADER, text) else pieces


def _combined(tables: list[Raw]) -> Raw | None:
    """The data of the whole text, from that of its pieces. None if those bear on each other."""
    data: dict[str, Any] = dict(tables[0])
    if len(tables) == 1:
        return data
    if "log" in data:
        return None
    data["log"] = [entry for table in tables[1:] for entry in table["log"]]
    for table in tables[1:]:
        if len(table) > 1:
            if len(table.keys() & data.keys()) > 1:
                return None
            data = table | data
    return data if len(data["log"]) == len(tables) - 1 else None


@lru_cache(maxsize=1)
def _lines_in(piece: str) -> dict[KeyPath, int]:
    """The first line, from 0, of each path in a piece."""
    lines: dict[KeyPath, int] = {}
    line = position = 0
    for node in nodes_in(piece):
        line, position = line + piece.count("\n", position, node.start), node.start
        for length in range(len(node.path), 0, -1):
            if node.path[:length] in lines:
                break
            lines[node.path[:length]] = line
    return {_folded(path): line for path, line in lines.items() if path[0] != "log"} | lines


def _folded(path: KeyPath) -> KeyPath:
    """A path with its tags and names in one spelling, as the file may have another than the season."""
    return tuple(bare(part) if isinstance(part, str) and at else part for at, part in enumerate(path))


def _refuse_head_past_limits(head: Document) -> None:
    try:
        refuse_past_limits(head.data)
    except SeasonError as error:
        problems = (problem._replace(line=head.line_of(problem.where)) for problem in error.problems)
        raise SeasonError(problems) from None


def _refuse_before_parsing(text: str) -> None:
    """Raises SeasonError for a text that would take seconds to parse, only to be past a limit."""
    skeleton = re.sub(f"{STRING}|{COMMENT}", _blanked, text)
    if deep := re.search(_DEEP_KEY, skeleton) or re.search(_DEEP_VALUE, skeleton):
        raise _too_deep(skeleton, deep.start())
    entries = max(len(re.findall(r"\[\[ *log *\]\]", skeleton)), len(re.findall(r"kind[ \t]*=", skeleton)))
    if entries > MOST_ENTRIES:
        raise SeasonError([too_many_entries(entries)])
    if (cast := re.search(_CAST, skeleton)) and cast[0].count(",") > MOST_CANDIDATES:
        raise SeasonError([too_many_candidates()._replace(line=_line_at(skeleton, cast.start()))])
    for late in re.finditer(_LATE_EPISODE, skeleton):
        try:
            read_episode(late[1])
        except BadValue as error:
            raise SeasonError([Problem(error.cause, line=_line_at(skeleton, late.start()))]) from None


def _blanked(found: re.Match[str]) -> str:
    """The line breaks of a string or a comment. A number in quotes stays, as it may be an episode."""
    text = found[0]
    is_quoted_number = text[1:-1].isdecimal() and not text.startswith("#")
    return text[1:-1] if is_quoted_number else "\n" * text.count("\n")


def _too_deep(text: str, position: int) -> SeasonError:
    cause = tr("this is nested past the limit of {limit} levels.", limit=DEEPEST_NESTING)
    hint = tr("A season needs five at most.")
    return SeasonError([Problem(cause, line=_line_at(text, position), hint=hint)])


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
