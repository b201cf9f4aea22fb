"""Where each key and value stands in a valid TOML text. tomli says what they mean."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

import tomli

from molehill.errors import KeyPath

# An unclosed string runs to the end of its line or of the text, so these never backtrack on broken input.
STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+(?:"{3,5})?'
    r"|'''(?:[^']++|'(?!''))*+(?:'{3,5})?"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
COMMENT = r"#[^\r\n]*+"
STRING_OR_COMMENT = re.compile(f"{STRING}|{COMMENT}")
_GAP = re.compile(rf"(?:\s++|{COMMENT})*+")
_KEY_PART = re.compile(rf"[ \t]*({STRING}|[\w-]+)[ \t]*(\.?)")
_SCALAR = re.compile(rf"{STRING}|[^,\]}}#\r\n]*[^,\]}}#\s]")


class KeyPart(NamedTuple):
    """One part of a dotted key, with the path that it leads to."""

    path: KeyPath
    start: int
    end: int


class Node(NamedTuple):
    """A `[header]`, a `key = value` pair or a list's item, with its place in the text.

    `holder` is the table or list that it is written in, and `inline` says that this has braces or brackets.
    """

    kind: Literal["header", "pair", "item"]
    path: KeyPath
    holder: KeyPath
    inline: bool
    start: int
    value_start: int
    end: int
    keys: tuple[KeyPart, ...] = ()

    def within(self, path: KeyPath) -> bool:
        return self.path[: len(path)] == path


@lru_cache(maxsize=4)
def nodes_in(text: str) -> list[Node]:
    """All the nodes of a text in order, with a list or table before what it holds."""
    return sorted(_Scanner(text).scan(), key=lambda node: node.start)


def comments_in(text: str) -> list[str]:
    return [found for found in STRING_OR_COMMENT.findall(text) if found.startswith("#")]


def skip_gap(text: str, position: int) -> int:
    """The first position from here that is neither space nor comment."""
    gap = _GAP.match(text, position)
    assert gap
    return gap.end()


@lru_cache(maxsize=1024)
def read_string(written: str) -> str:
    """What a key or a string says, without its quotes and escapes."""
    return str(tomli.loads(f"value = {written}")["value"]) if written[0] in "\"'" else written


class _Scanner:
    """One pass through a valid text. Each method reads a part from a position, and says where that ends."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.nodes: list[Node] = []
        self.table_counts: dict[KeyPath, int] = {}

    def scan(self) -> list[Node]:
        table: KeyPath = ()
        position = 0
        while (position := skip_gap(self.text, position)) < len(self.text):
            if self.text[position] == "[":
                table, position = self._header(position)
            else:
                position = self._pair(position, table, inline=False)
        return self.nodes

    def _keys(self, position: int, path: KeyPath) -> tuple[tuple[KeyPart, ...], int]:
        keys = []
        while part := _KEY_PART.match(self.text, position):
            if path in self.table_counts:
                path = (*path, self.table_counts[path] - 1)
            path = (*path, read_string(part[1]))
            keys.append(KeyPart(path, *part.span(1)))
            position = part.end()
            if not part[2]:
                break
        return tuple(keys), position

    def _header(self, start: int) -> tuple[KeyPath, int]:
        brackets = 2 if self.text.startswith("[[", start) else 1
        keys, position = self._keys(start + brackets, ())
        path = keys[-1].path
        if brackets == 2:
            self.table_counts[path] = self.table_counts.get(path, 0) + 1
            path = (*path, self.table_counts[path] - 1)
        self.nodes.append(Node("header", path, path, False, start, start, position + brackets, keys))
        return path, position + brackets

    def _pair(self, start: int, holder: KeyPath, inline: bool) -> int:
        keys, equals = self._keys(start, holder)
        value_start = skip_gap(self.text, equals + 1)
        end = self._value(value_start, keys[-1].path)
        self.nodes.append(Node("pair", keys[-1].path, holder, inline, start, value_start, end, keys))
        return end

    def _value(self, position: int, path: KeyPath) -> int:
        opener = self.text[position]
        if opener not in "[{":
            scalar = _SCALAR.match(self.text, position)
            assert scalar
            return scalar.end()
        count = 0
        position += 1
        while self.text[position := skip_gap(self.text, position)] not in "]}":
            if self.text[position] == ",":
                position += 1
            elif opener == "{":
                position = self._pair(position, path, inline=True)
            else:
                start, position = position, self._value(position, (*path, count))
                self.nodes.append(Node("item", (*path, count), path, True, start, start, position))
                count += 1
        return position + 1
