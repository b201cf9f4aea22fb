"""Changing values in a TOML text while all else stays: comments, order, spelling and layout."""

import re
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from molehill.errors import KeyPath
from molehill.store.toml import layout
from molehill.store.toml.layout import line_end, line_start
from molehill.store.toml.nodes import COMMENT, Node, comments_in, nodes_in, skip_gap
from molehill.store.toml.writing import key_text, pair_text, table_text, value_text

_COMMA = re.compile(r"[ \t]*,")
_COMMENT_AFTER = re.compile(rf"[ \t]*,?([ \t]*{COMMENT})")


class ItemsText(NamedTuple):
    """The text of items that are being moved. In an inline list, the comments around them are apart."""

    text: str
    items: int
    above: tuple[str, ...] = ()
    after: str = ""


class Patcher:
    """Holds a valid TOML text, and keeps it valid through each change."""

    def __init__(self, text: str, newline: str) -> None:
        self.text = text
        self.newline = newline

    def patch(self, path: KeyPath, old: Any, new: Any) -> None:
        """Turns the value at `path` from `old` into `new`, touching only the parts that differ."""
        if old == new:
            return
        # Additions come first: a table written as dotted keys exists only while it has one.
        if isinstance(old, dict) and isinstance(new, dict) and new:
            for key, value in new.items():
                if key in old:
                    self.patch((*path, key), old[key], value)
                else:
                    self.add_key(path, key, value)
            for key in old.keys() - new.keys():
                self.delete((*path, key))
        elif isinstance(old, list) and isinstance(new, list) and new:
            self._patch_list(path, old, new)
        elif node := self._value_at(path):
            kept = layout.comment_lines(self.text[node.value_start : node.end], self.newline)
            self._splice(node.value_start, node.end, value_text(new))
            self._insert(self._top_of_statement(node), kept)
        else:
            self.delete(path)
            self.add_key(path[:-1], path[-1], new)

    def add_key(self, table: KeyPath, key: str | int, value: Any) -> None:
        """Adds a key to a table in that table's own style: inline, under a header or with dotted keys."""
        header = self._header_at(table)
        if inline_table := self._value_at(table):
            self._add_inline(inline_table, None, f"{key_text(key)} = {value_text(value)}")
        elif not table and isinstance(value, dict):
            last = max(node.end for node in self._nodes)
            self._add_block(line_end(self.text, last), table_text(f"[{key_text(key)}]", value))
        elif header or not table:
            self._add_line(layout.section_end(self.text, header), pair_text(key, value))
        else:
            siblings = [node for node in self._nodes if node.kind == "pair" and node.within(table)]
            dotted = [node for node in siblings if len(node.holder) < len(table)][-1]
            prefix = self.text[dotted.start : dotted.keys[len(table) - len(dotted.holder)].start]
            pair = f"{prefix}{key_text(key)} = {value_text(value)}"
            if dotted.inline:
                self._insert(dotted.end, f", {pair}")
            else:
                self._add_line(line_end(self.text, dotted.end), pair)

    def add_item(self, path: KeyPath, index: int, value: Any, written: ItemsText | None = None) -> None:
        """Inserts an item in a list or an array of tables. `written` may give an inline one's text."""
        if array := self._value_at(path):
            text = written.text if written else value_text(value)
            self._add_inline(array, self._value_at((*path, index)), text)
            if written and (written.above or written.after):
                self._add_comments(path, index, written)
            return
        if following := self._header_at((*path, index)):
            position = self._above_comments(following)
        else:
            position = line_end(self.text, max(node.end for node in self._nodes if node.within(path)))
        name = ".".join(key_text(key) for key in path if isinstance(key, str))
        self._add_block(position, table_text(f"[[{name}]]", value))

    def lift_items(self, path: KeyPath, index: int, count: int) -> ItemsText:
        """Takes items out of an inline list, with the comments in, above and after them."""
        first, last = self._first_and_last(path, index, count)
        text, after = self.text[first.start : last.end], _COMMENT_AFTER.match(self.text, last.end)
        end = line_start(self.text, first.start)
        top = self._above_comments(first) if self._starts_line(first) else end
        above = tuple(comments_in(self.text[top:end]))
        if after:
            self._splice(*after.span(1), "")
        # One bare item in their place is deleted with its comma, and leaves no comment behind.
        self._splice(first.start, last.end, "0")
        self._splice(top, end, "")
        self.delete((*path, index))
        return ItemsText(text, count, above, after[1] if after else "")

    def delete(self, path: KeyPath) -> None:
        """Removes a key, a table or an item. Comments within it stay behind, on lines of their own."""
        doomed = [
            node
            for node in self._nodes
            if node.within(path) and (node.kind == "header" or len(node.holder) < len(path))
        ]
        for node in reversed(doomed):
            if node.inline:
                self._delete_inline(node)
                continue
            start, is_table = line_start(self.text, node.start), node.kind == "header"
            end = layout.section_end(self.text, node) if is_table else line_end(self.text, node.end)
            kept = layout.comment_lines(self.text[start:end], self.newline)
            if is_table:
                self.text = layout.without_block(self.text[:start], kept, self.text[end:])
            else:
                self._splice(start, end, kept)

    def _patch_list(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        matcher = SequenceMatcher(None, list(map(repr, old)), list(map(repr, new)), autojunk=False)
        for _, old_start, old_end, new_start, new_end in reversed(matcher.get_opcodes()):
            paired = min(old_end - old_start, new_end - new_start)
            for offset in range(paired):
                self.patch((*path, old_start + offset), old[old_start + offset], new[new_start + offset])
            for offset in range(paired, new_end - new_start):
                self.add_item(path, old_start + offset, new[new_start + offset])
            for index in reversed(range(old_start + paired, old_end)):
                self.delete((*path, index))

    def _add_line(self, position: int, text: str) -> None:
        added = f"{self._indent_at(max(0, position - 1))}{text}\n".replace("\n", self.newline)
        self.text = layout.with_line_end(self.text[:position], self.newline) + added + self.text[position:]

    def _add_block(self, position: int, block: str) -> None:
        block = block.replace("\n", self.newline)
        self.text = layout.with_block(self.text[:position], block, self.text[position:], self.newline)

    def _add_inline(self, holder: Node, following: Node | None, text: str) -> None:
        """Adds a member to an inline list or table, before `following` or else at its end."""
        members = [node for node in self._nodes if node.inline and node.holder == holder.path]
        if following and self._starts_line(following):
            top = self._above_comments(following)
            self._insert(top, f"{self._indent_at(following.start)}{text},{self.newline}")
        elif following:
            self._insert(following.start, f"{text}, ")
        elif not members:
            self._insert(holder.value_start + 1, text)
        else:
            last = members[-1]
            after = skip_gap(self.text, last.end)
            comma = "," if self.text[after] == "," else ""
            below = line_end(self.text, after if comma else last.end)
            if (self._starts_line(last) or _COMMENT_AFTER.match(self.text, last.end)) and below < holder.end:
                self._insert(below, f"{self._indent_at(last.start)}{text}{comma}{self.newline}")
                self._insert(last.end, "" if comma else ",")
            else:
                self._insert(last.end, f", {text}")

    def _add_comments(self, path: KeyPath, index: int, written: ItemsText) -> None:
        """Puts back the comments that stood above and after items that were moved."""
        first, last = self._first_and_last(path, index, written.items)
        new_line = self.newline + (self._indent_at(first.start) or "  ")
        if written.after:
            comma = _COMMA.match(self.text, last.end)
            end = comma.end() if comma else last.end
            rest = self.text[end : line_end(self.text, end)]
            self._insert(end, written.after + (new_line if rest.strip() else ""))
        if written.above:
            opening = "" if self._starts_line(first) else new_line
            self._insert(first.start, opening + new_line.join((*written.above, "")))

    def _delete_inline(self, node: Node) -> None:
        top = self._top_of_statement(node)
        kept = layout.comment_lines(self.text[node.start : node.end], self.newline)
        start, end, after = node.start, node.end, skip_gap(self.text, node.end)
        if self.text[after] == ",":
            self._splice(after, after + 1, "")
            end += len(self.text[end:]) - len(self.text[end:].lstrip(" \t"))
        elif comma := re.search(r",[ \t]*\Z", self.text[line_start(self.text, start) : start]):
            start -= len(comma[0])
        self._splice(start, end, "")
        first, last = line_start(self.text, start), line_end(self.text, start)
        if not self.text[first:last].strip():
            self._splice(first, last, "")
        self._insert(top, kept)

    @property
    def _nodes(self) -> list[Node]:
        return nodes_in(self.text)

    def _value_at(self, path: KeyPath) -> Node | None:
        return next((node for node in self._nodes if node.path == path and node.kind != "header"), None)

    def _header_at(self, path: KeyPath) -> Node | None:
        return next((node for node in self._nodes if node.path == path and node.kind == "header"), None)

    def _first_and_last(self, path: KeyPath, index: int, count: int) -> tuple[Node, Node]:
        first, last = self._value_at((*path, index)), self._value_at((*path, index + count - 1))
        assert first
        assert last
        return first, last

    def _top_of_statement(self, inner: Node) -> int:
        """The start of the line on which the outermost pair around a node begins."""
        statement = [node for node in self._nodes if not node.inline and node.start <= inner.start][-1]
        return line_start(self.text, statement.start)

    def _above_comments(self, node: Node) -> int:
        return layout.above_comments(self.text, line_start(self.text, node.start))

    def _indent_at(self, position: int) -> str:
        text = self.text[line_start(self.text, position) : line_end(self.text, position)]
        return text[: len(text) - len(text.lstrip(" \t"))]

    def _starts_line(self, node: Node) -> bool:
        return not self.text[line_start(self.text, node.start) : node.start].strip()

    def _insert(self, position: int, text: str) -> None:
        self._splice(position, position, text)

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
