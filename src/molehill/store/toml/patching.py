"""Changing values in a TOML text while all else stays: comments, order, spelling and layout."""

import re
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from molehill.errors import KeyPath
from molehill.store.toml import lines
from molehill.store.toml.lines import line_end, line_start
from molehill.store.toml.spots import COMMENT, Spot, comments_in, skip_gap, spots_in
from molehill.store.toml.writing import key_text, pair_text, table_text, value_text

_COMMA = re.compile(r"[ \t]*,")
_COMMENT_AFTER = re.compile(rf"[ \t]*,?([ \t]*{COMMENT})")


class ItemsText(NamedTuple):
    """The text of some items. In an inline list, the comments that stood above and after them go apart."""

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
        elif spot := self.value_at(path):
            kept = lines.only_comments(self.text[spot.value_start : spot.end], self.newline)
            self._splice(spot.value_start, spot.end, value_text(new))
            self._splice(top := line_start(self.text, self._statement_of(spot).start), top, kept)
        else:
            self.delete(path)
            self.add_key(path[:-1], path[-1], new)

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

    def value_at(self, path: KeyPath) -> Spot | None:
        return next(
            (spot for spot in spots_in(self.text) if spot.path == path and spot.kind != "header"), None
        )

    def header_at(self, path: KeyPath) -> Spot | None:
        return next(
            (spot for spot in spots_in(self.text) if spot.path == path and spot.kind == "header"), None
        )

    def add_key(self, table: KeyPath, key: str | int, value: Any) -> None:
        siblings = [spot for spot in spots_in(self.text) if spot.kind == "pair" and spot.within(table)]
        header = self.header_at(table)
        if inline_table := self.value_at(table):
            self._add_inline(inline_table, None, f"{key_text(key)} = {value_text(value)}")
        elif not table and isinstance(value, dict):
            last = max(spot.end for spot in spots_in(self.text))
            self._add_block(line_end(self.text, last), table_text(f"[{key_text(key)}]", value))
        elif header or not table:
            self._add_line(lines.section_end(self.text, header), pair_text(key, value))
        else:
            dotted = [spot for spot in siblings if len(spot.holder) < len(table)][-1]
            prefix = self.text[dotted.start : dotted.keys[len(table) - len(dotted.holder)].start]
            pair = f"{prefix}{key_text(key)} = {value_text(value)}"
            if dotted.inline:
                self._splice(dotted.end, dotted.end, f", {pair}")
            else:
                self._add_line(line_end(self.text, dotted.end), pair)

    def add_item(self, path: KeyPath, index: int, value: Any, written: ItemsText | None = None) -> None:
        if array := self.value_at(path):
            self._add_inline(
                array, self.value_at((*path, index)), written.text if written else value_text(value)
            )
            if written and (written.above or written.after):
                self._add_comments(path, index, written)
            return
        if following := self.header_at((*path, index)):
            position = lines.above_comments(self.text, line_start(self.text, following.start))
        else:
            position = line_end(self.text, max(spot.end for spot in spots_in(self.text) if spot.within(path)))
        name = ".".join(key_text(key) for key in path if isinstance(key, str))
        self._add_block(position, table_text(f"[[{name}]]", value))

    def _run_of(self, path: KeyPath, index: int, count: int) -> tuple[Spot, Spot]:
        first, last = self.value_at((*path, index)), self.value_at((*path, index + count - 1))
        assert first
        assert last
        return first, last

    def lift_items(self, path: KeyPath, index: int, count: int) -> ItemsText:
        """Takes items out of an inline list, with the comments in, above and after them."""
        first, last = self._run_of(path, index, count)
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

    def _add_comments(self, path: KeyPath, index: int, written: ItemsText) -> None:
        first, last = self._run_of(path, index, written.items)
        new_line = self.newline + (self._indent_at(first.start) or "  ")
        if written.after:
            comma = _COMMA.match(self.text, last.end)
            end = comma.end() if comma else last.end
            rest = self.text[end : line_end(self.text, end)]
            self._splice(end, end, written.after + (new_line if rest.strip() else ""))
        if written.above:
            opening = "" if self._starts_line(first) else new_line
            self._splice(first.start, first.start, opening + new_line.join((*written.above, "")))

    def _above_comments(self, item: Spot) -> int:
        top = line_start(self.text, item.start)
        floor = max(
            spot.end if spot.end <= top else spot.start for spot in spots_in(self.text) if spot.start < top
        )
        while (start := line_start(self.text, top - 1)) >= floor and self.text[start:top].lstrip().startswith(
            "#"
        ):
            top = start
        return top

    def delete(self, path: KeyPath) -> None:
        """Comments within what goes stay behind, on lines of their own."""
        doomed = [
            spot
            for spot in spots_in(self.text)
            if spot.within(path) and (spot.kind == "header" or len(spot.holder) < len(path))
        ]
        for spot in reversed(doomed):
            if spot.inline:
                self._delete_inline(spot)
                continue
            start = line_start(self.text, spot.start)
            end = (
                lines.section_end(self.text, spot) if spot.kind == "header" else line_end(self.text, spot.end)
            )
            kept = lines.only_comments(self.text[start:end], self.newline)
            if spot.kind == "header":
                self.text = lines.without_block(self.text[:start], kept, self.text[end:])
            else:
                self._splice(start, end, kept)

    def _splice(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]

    def _statement_of(self, inner: Spot) -> Spot:
        return [spot for spot in spots_in(self.text) if not spot.inline and spot.start <= inner.start][-1]

    def _indent_at(self, position: int) -> str:
        text = self.text[line_start(self.text, position) : line_end(self.text, position)]
        return text[: len(text) - len(text.lstrip(" \t"))]

    def _starts_line(self, spot: Spot) -> bool:
        return not self.text[line_start(self.text, spot.start) : spot.start].strip()

    def _add_line(self, position: int, text: str) -> None:
        added = f"{self._indent_at(max(0, position - 1))}{text}\n".replace("\n", self.newline)
        self.text = lines.ended(self.text[:position], self.newline) + added + self.text[position:]

    def _add_block(self, position: int, block: str) -> None:
        block = block.replace("\n", self.newline)
        self.text = lines.with_block(self.text[:position], block, self.text[position:], self.newline)

    def _add_inline(self, holder: Spot, following: Spot | None, text: str) -> None:
        members = [spot for spot in spots_in(self.text) if spot.inline and spot.holder == holder.path]
        if following and self._starts_line(following):
            top = self._above_comments(following)
            self._splice(top, top, f"{self._indent_at(following.start)}{text},{self.newline}")
        elif following:
            self._splice(following.start, following.start, f"{text}, ")
        elif not members:
            self._splice(holder.value_start + 1, holder.value_start + 1, text)
        else:
            last = members[-1]
            after = skip_gap(self.text, last.end)
            comma = "," if self.text[after] == "," else ""
            below = line_end(self.text, after if comma else last.end)
            if (self._starts_line(last) or _COMMENT_AFTER.match(self.text, last.end)) and below < holder.end:
                self._splice(below, below, f"{self._indent_at(last.start)}{text}{comma}{self.newline}")
                self._splice(last.end, last.end, "" if comma else ",")
            else:
                self._splice(last.end, last.end, f", {text}")

    def _delete_inline(self, spot: Spot) -> None:
        top = line_start(self.text, self._statement_of(spot).start)
        kept = lines.only_comments(self.text[spot.start : spot.end], self.newline)
        start, end, after = spot.start, spot.end, skip_gap(self.text, spot.end)
        if self.text[after] == ",":
            self._splice(after, after + 1, "")
            end += len(self.text[end:]) - len(self.text[end:].lstrip(" \t"))
        elif comma := re.search(r",[ \t]*\Z", self.text[line_start(self.text, start) : start]):
            start -= len(comma[0])
        self._splice(start, end, "")
        first, last = line_start(self.text, start), line_end(self.text, start)
        if not self.text[first:last].strip():
            self._splice(first, last, "")
        self._splice(top, top, kept)
