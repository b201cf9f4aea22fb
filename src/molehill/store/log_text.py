"""Adding, removing and moving entries in a season's text."""

from molehill.season.reading import Raw
from molehill.store.document import Document
from molehill.store.toml import lines
from molehill.store.toml.patching import Patcher
from molehill.store.toml.spots import spots_in
from molehill.store.toml.writing import table_text


def with_entry(document: Document, index: int, raw: Raw, written: str | None = None) -> str:
    """The text with `raw` at `index` in the log. `written` is its own text, if `lifted` gave one."""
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
    block = written or table_text("[[log]]", raw).replace("\n", newline)
    position += sum(map(len, pieces[:index]))
    return lines.with_block(document.text[:position], block, document.text[position:], newline)


def without_entry(document: Document, index: int) -> str:
    """The text without an entry. Its comments stay."""
    if not document.has_piece_per_entry:
        patcher = Patcher(document.text, document.newline)
        patcher.delete(("log", index))
        return patcher.text
    return _cut(document, index, take_comments=False)[0]


def lifted(document: Document, index: int) -> tuple[str, str | None]:
    """The text without an entry, and that entry's text with its comments, to put somewhere else."""
    if document.has_piece_per_entry:
        return _cut(document, index, take_comments=True)
    spot = Patcher(document.text, document.newline).value_at(("log", index))
    written = document.text[spot.start : spot.end] if spot else None
    return without_entry(document, index), None if written is None or "\n" in written else written


def _cut(document: Document, index: int, take_comments: bool) -> tuple[str, str]:
    text, newline, piece = document.text, document.newline, document.pieces[index + 1]
    offset = sum(map(len, document.pieces[: index + 1]))
    taken = ""
    for header in reversed(
        [spot for spot in spots_in(piece) if spot.kind == "header" and spot.path[0] == "log"]
    ):
        start = lines.line_start(piece, header.start)
        if take_comments and start:
            start = lines.above_comments(piece, start)
        elif take_comments:
            above = document.pieces[index]
            start = lines.above_comments(above, len(above)) - len(above)
        start, end = offset + start, offset + lines.section_end(piece, header)
        taken = lines.ended(text[start:end], newline) + (newline + taken if taken else "")
        kept = "" if take_comments else lines.only_comments(text[start:end], newline)
        text = lines.without_block(text[:start], kept, text[end:])
    return text, taken
