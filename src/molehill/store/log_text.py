"""Adding, removing and moving entries in a season's text."""

from collections.abc import Mapping
from typing import Any

from molehill.errors import KeyPath
from molehill.season.reading import Raw
from molehill.store.document import Document
from molehill.store.toml import lines
from molehill.store.toml.patching import Patcher, Written
from molehill.store.toml.spots import spots_in
from molehill.store.toml.writing import table_text, value_text


def with_entry(document: Document, index: int, raw: Raw, written: Written | None = None) -> str:
    """The text with `raw` at `index` in the log, or else the entries from `raw` on that were `lifted`."""
    newline, pieces = document.newline, document.pieces
    if not document.has_piece_per_entry:
        patcher = Patcher(document.text, newline)
        patcher.add_item(("log",), index, raw, written)
        return patcher.text
    above = pieces[index]
    position = len(above)
    if index < len(document.log):
        position = lines.above_comments(above, position)
        if document.log[index].get("episode") != raw.get("episode"):
            # A comment that stands apart, such as "# Episode 3", heads what follows it.
            last = max((spot.end for spot in spots_in(above)), default=0)
            position = min(position, lines.past_comments(above, lines.line_end(above, last)))
    block = written.text if written else table_text("[[log]]", raw).replace("\n", newline)
    position += sum(map(len, pieces[:index]))
    return lines.with_block(document.text[:position], block, document.text[position:], newline)


def with_episodes(document: Document, episodes: Mapping[int, Any]) -> str:
    """The text with another episode for the entries at these indexes."""
    values: dict[int, dict[KeyPath, Any]] = {}
    for index, episode in episodes.items():
        number, path = document.locate(("log", index, "episode"))
        values.setdefault(number, {})[path] = episode
    pieces = list(document.pieces)
    for number, by_path in values.items():
        parts, position, piece = [], 0, pieces[number]
        for spot in spots_in(piece):
            if spot.path in by_path:
                parts += [piece[position : spot.value_start], value_text(by_path[spot.path])]
                position = spot.end
        pieces[number] = "".join(parts) + piece[position:]
    return "".join(pieces)


def without_entry(document: Document, index: int) -> str:
    """The text without an entry. Its comments stay."""
    if not document.has_piece_per_entry:
        patcher = Patcher(document.text, document.newline)
        patcher.delete(("log", index))
        return patcher.text
    return _cut(document, index, 1, take_comments=False)[0]


def lifted(document: Document, index: int, count: int) -> tuple[str, Written]:
    """The text without some entries, and their texts with their comments, to put somewhere else."""
    if document.has_piece_per_entry:
        return _cut(document, index, count, take_comments=True)
    patcher = Patcher(document.text, document.newline)
    written = patcher.lift_items(("log",), index, count)
    return patcher.text, written


def _cut(document: Document, first: int, count: int, take_comments: bool) -> tuple[str, Written]:
    newline, pieces = document.newline, document.pieces
    # From the last to the first, so that the work on each is in proportion to its own length.
    done, text, blocks = pieces[first + count + 1 :][::-1], pieces[first + count], []
    for index in reversed(range(first, first + count)):
        above, piece = pieces[index], pieces[index + 1]
        text, taken = above + text + (done.pop() if done else ""), ""
        for header in reversed(
            [spot for spot in spots_in(piece) if spot.kind == "header" and spot.path[0] == "log"]
        ):
            start = lines.line_start(piece, header.start)
            if take_comments and start:
                start = lines.above_comments(piece, start)
            elif take_comments:
                start = lines.above_comments(above, len(above)) - len(above)
            start, end = len(above) + start, len(above) + lines.section_end(piece, header)
            taken = lines.ended(text[start:end], newline) + (newline + taken if taken else "")
            kept = "" if take_comments else lines.only_comments(text[start:end], newline)
            text = lines.without_block(text[:start], kept, text[end:])
        blocks.append(taken)
        done.append(text[len(above) :])
        text = text[: len(above)]
    return "".join([*pieces[:first], text, *reversed(done)]), Written(newline.join(reversed(blocks)), count)
