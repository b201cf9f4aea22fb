"""Making a season's text say something else, while every line that need not change stays as it is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from molehill.errors import BadValue, KeyPath, MolehillError
from molehill.language import tr
from molehill.season.fields import Holds
from molehill.season.places import holding_at
from molehill.season.reading import Raw, roster_of
from molehill.season.roster import Complement
from molehill.store.text.document import Document, parse
from molehill.store.toml import layout
from molehill.store.toml.nodes import nodes_in, read_string
from molehill.store.toml.patching import ItemsText, Patcher
from molehill.store.toml.writing import key_text, table_text, value_text


class LogRow(NamedTuple):
    """An entry of a log to be. `origin` is its index in the log as it is, or None if it is new."""

    raw: Raw
    origin: int | None = None
    is_moved: bool = False


def rows_of(document: Document) -> list[LogRow]:
    """The log as it is, to be changed and given to `with_log`."""
    return [LogRow(raw, index) for index, raw in enumerate(document.log)]


def with_log(document: Document, rows: Sequence[LogRow]) -> Document:
    """The document with these entries. A removed one leaves its comments, and a moved one takes them."""
    wanted, old = document.data | {"log": [row.raw for row in rows]}, document.log
    kept = {origin: raw for raw, origin, _ in rows if origin is not None}
    document = _patched(document, {("log", at): (old[at], raw) for at, raw in kept.items() if raw != old[at]})
    for run in reversed(_runs([index for index in range(len(old)) if index not in kept])):
        document = _parsed(_without_entries(document, run), document)
    document = _reordered(document, list(kept), {row.origin for row in rows if row.is_moved})
    for run in _runs([index for index, row in enumerate(rows) if row.origin is None]):
        document = _with_new_entries(document, run[0], [rows[index].raw for index in run])
    return _verified(document, wanted)


def with_settings(document: Document, settings: Mapping[str, Any]) -> Document:
    """The document with these keys at its top. None removes one."""
    wanted = {key: value for key, value in (document.data | dict(settings)).items() if value is not None}
    for key, value in settings.items():
        if value != document.data.get(key):
            document = _patched(document, {(key,): (document.data.get(key), value)})
    return _verified(document, wanted)


def renamed(document: Document, names: Mapping[str, str]) -> Document:
    """The document with other names for some candidates or sets, wherever they stand."""
    if not names:
        return document
    roster, pieces = roster_of(document.data), []
    for piece, table in zip(document.pieces, document.tables, strict=True):
        for start, end, write in sorted(_names_written_in(piece, table), reverse=True):
            # A later episode may have a name that is nobody's.
            with suppress(BadValue):
                written = read_string(piece[start:end])
                item = "" if roster.means_nobody(written) else roster.find_item(written)
                if isinstance(item, Complement) and item.subject in names:
                    piece = piece[:start] + write(str(Complement.of(names[item.subject]))) + piece[end:]
                elif item in names:
                    piece = piece[:start] + write(names[item]) + piece[end:]
        pieces.append(piece)
    try:
        return parse("".join(pieces), document)
    except ValueError:
        cause = tr("{name} stands twice in one table.", name=next(iter(names)))
        raise MolehillError(cause, tr("Remove one in your editor.")) from None


def _names_written_in(piece: str, table: Raw) -> Iterator[tuple[int, int, Callable[[str], str]]]:
    """Where each name starts and ends, and how to write another there."""
    for node in nodes_in(piece):
        for key in node.keys:
            if holding_at(key.path[:-1], table) is Holds.TABLE:
                yield key.start, key.end, key_text
        holding = holding_at(node.path[:-1] if node.kind == "item" else node.path, table)
        if holding in (Holds.NAME, Holds.LIST) and piece[node.value_start] in "\"'":
            yield node.value_start, node.end, value_text


def _patched(document: Document, values: Mapping[KeyPath, tuple[Any, Any]]) -> Document:
    """The document with each path's old value turned into its new one. None stands for absent."""
    pieces = list(document.pieces)
    for path, (old, new) in values.items():
        number, inner = document.locate(path)
        patcher = Patcher(pieces[number], document.newline)
        if old is None:
            patcher.add_key(inner[:-1], inner[-1], new)
        elif new is None:
            patcher.delete(inner)
        else:
            patcher.patch(inner, old, new)
        pieces[number] = patcher.text
    return _parsed("".join(pieces), document) if values else document


def _without_entries(document: Document, run: list[int]) -> str:
    """The text without some entries. Their comments stay."""
    if document.has_piece_per_entry:
        return _cut_entries(document, run[0], len(run), take_comments=False)[0]
    patcher = Patcher(document.text, document.newline)
    for index in reversed(run):
        patcher.delete(("log", index))
    return patcher.text


def _reordered(document: Document, origins: list[int], moved: set[int | None]) -> Document:
    """The document with its entries put in the order of `origins`, by moving those that are `moved`."""
    order = sorted(origins)
    moving = [at for at, origin in enumerate(origins) if origin in moved]
    # Those that follow on each other before and after go as one.
    runs = (list(run) for places in _runs(moving) for _, run in groupby(places, lambda at: origins[at] - at))
    for places in runs:
        run = [origins[at] for at in places]
        start = order.index(run[0])
        del order[start : start + len(run)]
        place = order.index(origins[places[0] - 1]) + 1 if places[0] else 0
        order[place:place] = run
        if place != start:
            text, written = _lift_entries(document, start, len(run))
            rest = _parsed(text, document)
            document = _parsed(_with_entries_text(rest, place, document.log[start], written), document)
    return document


def _lift_entries(document: Document, index: int, count: int) -> tuple[str, ItemsText]:
    """The text without some entries, and their texts with their comments, to put somewhere else."""
    if document.has_piece_per_entry:
        return _cut_entries(document, index, count, take_comments=True)
    patcher = Patcher(document.text, document.newline)
    written = patcher.lift_items(("log",), index, count)
    return patcher.text, written


def _cut_entries(document: Document, first: int, count: int, take_comments: bool) -> tuple[str, ItemsText]:
    """The text without some [[log]] tables, and their own text. Their comments go with them, or stay."""
    newline, pieces = document.newline, document.pieces
    # From the last to the first, so that the work on each is in proportion to its own length.
    done, text, blocks = pieces[first + count + 1 :][::-1], pieces[first + count], []
    for index in reversed(range(first, first + count)):
        above, piece = pieces[index], pieces[index + 1]
        text, taken = above + text + (done.pop() if done else ""), ""
        headers = [node for node in nodes_in(piece) if node.kind == "header" and node.path[0] == "log"]
        for header in reversed(headers):
            start = layout.line_start(piece, header.start)
            if take_comments and start:
                start = layout.above_comments(piece, start)
            elif take_comments:
                start = layout.above_comments(above, len(above)) - len(above)
            start, end = len(above) + start, len(above) + layout.section_end(piece, header)
            taken = layout.with_line_end(text[start:end], newline) + (newline + taken if taken else "")
            kept = "" if take_comments else layout.comment_lines(text[start:end], newline)
            text = layout.without_block(text[:start], kept, text[end:])
        blocks.append(taken)
        done.append(text[len(above) :])
        text = text[: len(above)]
    return "".join([*pieces[:first], text, *reversed(done)]), ItemsText(newline.join(reversed(blocks)), count)


def _with_new_entries(document: Document, index: int, raws: Sequence[Raw]) -> Document:
    if document.has_piece_per_entry:
        blocks = "\n".join(table_text("[[log]]", raw) for raw in raws).replace("\n", document.newline)
        return _parsed(_with_entries_text(document, index, raws[0], ItemsText(blocks, len(raws))), document)
    patcher = Patcher(document.text, document.newline)
    for at, raw in enumerate(raws, index):
        patcher.add_item(("log",), at, raw)
    return _parsed(patcher.text, document)


def _with_entries_text(document: Document, index: int, first: Raw, written: ItemsText) -> str:
    """The text with some entries at `index` in the log."""
    newline, pieces = document.newline, document.pieces
    if not document.has_piece_per_entry:
        patcher = Patcher(document.text, newline)
        patcher.add_item(("log",), index, first, written)
        return patcher.text
    above = pieces[index]
    position = len(above)
    if index < len(document.log):
        position = layout.above_comments(above, position)
        if document.log[index].get("episode") != first.get("episode"):
            # A comment that stands apart, such as "# Episode 3", heads what follows it.
            last = max((node.end for node in nodes_in(above)), default=0)
            position = min(position, layout.past_comments(above, layout.line_end(above, last)))
    position += sum(map(len, pieces[:index]))
    return layout.with_block(document.text[:position], written.text, document.text[position:], newline)


def _runs(indexes: list[int]) -> list[list[int]]:
    """Indexes in groups of those that follow on each other."""
    groups = groupby(enumerate(indexes), key=lambda pair: pair[1] - pair[0])
    return [[index for _, index in group] for _, group in groups]


def _parsed(text: str, earlier: Document) -> Document:
    try:
        return parse(text, earlier)
    except ValueError:
        raise _does_not_fit() from None


def _verified(document: Document, wanted: Raw) -> Document:
    """The document, if it says exactly what was wanted. Raises MolehillError otherwise."""
    if {"log": []} | document.data != {"log": []} | wanted:
        raise _does_not_fit()
    return document


def _does_not_fit() -> MolehillError:
    cause = tr("This change does not fit the way the file is laid out.")
    return MolehillError(cause, tr("Make it in your editor."))
