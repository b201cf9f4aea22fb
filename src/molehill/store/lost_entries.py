"""What a stale save from outside took away, and putting it back."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby, islice
from typing import NamedTuple

from molehill.errors import Conflict, MolehillError
from molehill.language import tr
from molehill.season.reading import Raw
from molehill.store import log_text
from molehill.store.changes import Add, Cast, Change, Gap, Remove, Rename, Set, Several, Target
from molehill.store.comparing import comparable
from molehill.store.document import Document, parse
from molehill.store.loading import Snapshot, checked
from molehill.store.toml.patching import Written
from molehill.store.toml.writing import table_text

# Each try replays the season.
_MOST_TRIED_ALONE = 100


class LostEntry(NamedTuple):
    """It is back once the log has `copies` equal entries. It `needs` the names and sets that went with it.

    Neighbours that were lost together share their `gap` and `lost_at`.
    """

    raw: Raw
    gap: Gap
    lost_at: int
    copies: int
    needs: tuple[Cast | Set, ...]

    @property
    def kind(self) -> str:
        return "removed"

    def is_back_in(self, _document: Document, copies: Counter[str]) -> bool:
        return copies[comparable(self.raw)] >= self.copies


class Replaced(LostEntry):
    """The save has an entry like it, which may be its edited self or a new one."""

    @property
    def kind(self) -> str:
        return "replaced"


class Undone(NamedTuple):
    """The other changes that one save undid: edits, deletions, moves, settings and names."""

    needs: tuple[Cast, ...]
    changes: tuple[Change, ...]
    lost_at: int

    @property
    def kind(self) -> str:
        return "undone"

    def is_back_in(self, document: Document, _copies: Counter[str]) -> bool:
        if any(need.name not in document.data["candidates"] for need in self.needs):
            return False
        for change in self.changes:
            with suppress(MolehillError):
                if change.apply(document)[0].text != document.text:
                    return False
        return True


Loss = LostEntry | Undone


def without_deleted(later: list[Loss], earlier: list[Loss]) -> list[Loss]:
    """Without the entries that the viewer had deleted anyway, and that an `earlier` save brought back."""
    changes = (change for loss in earlier if isinstance(loss, Undone) for change in loss.changes)
    deleted = [change.target.raw for change in changes if isinstance(change, Remove)]
    return [loss for loss in later if isinstance(loss, Undone) or loss.raw not in deleted]


class AddAll(NamedTuple):
    """As an `Add` for each, in the time of one."""

    raws: list[Raw]
    gap: Gap

    def apply(self, document: Document) -> tuple[Document, Change]:
        index = self.gap.index_in(document.log)
        log = [*document.log[:index], *self.raws, *document.log[index:]]
        if document.has_piece_per_entry:
            blocks = "\n".join(table_text("[[log]]", raw) for raw in self.raws).replace(
                "\n", document.newline
            )
            written = Written(blocks, len(self.raws))
            changed = parse(log_text.with_entry(document, index, self.raws[0], written), document)
        else:
            changed = document
            for at, raw in enumerate(self.raws, index):
                changed, _ = Add(raw, Gap(None, None, at)).apply(changed)
        if changed.data != document.data | {"log": log}:
            raise Conflict(tr("This change does not fit the way the file is laid out."))
        return changed, RemoveAll(self.raws, Target.at(index, log))


class RemoveAll(NamedTuple):
    raws: list[Raw]
    first: Target

    def apply(self, document: Document) -> tuple[Document, Change]:
        index = self.first.find(document)
        if document.log[index : index + len(self.raws)] != self.raws:
            raise Conflict(tr("That entry has been changed or removed in the file."))
        for _raw in self.raws:
            document, _ = Remove(Target.at(index, document.log)).apply(document)
        return document, AddAll(self.raws, Gap.at(index, document.log))


def putting_back(lost: list[Loss], snapshot: Snapshot) -> Several:
    """The change that puts back those that still fit the season."""
    with suppress(MolehillError):
        together = Several(tuple(_changes_for(lost, snapshot)))
        checked(together.apply(snapshot.document)[0], snapshot.path, snapshot, snapshot.sound_until)
        return together
    fitting: list[Loss] = []
    latest = snapshot
    for loss in islice(chain.from_iterable(map(_one_by_one, lost)), _MOST_TRIED_ALONE):
        with suppress(MolehillError):
            document, _ = Several(tuple(_changes_for([*fitting, loss], snapshot))).apply(snapshot.document)
            latest = checked(document, snapshot.path, latest, snapshot.sound_until)
            fitting.append(loss)
    return Several(tuple(_changes_for(fitting, snapshot)))


def left_out(put_back: Several, lost: list[Loss]) -> int:
    """How many of the changes that were undone are not among those `put_back`."""
    undone = {repr(change) for loss in lost if isinstance(loss, Undone) for change in loss.changes}
    return len(undone.difference(map(repr, put_back.changes)))


def _one_by_one(loss: Loss) -> list[Loss]:
    if isinstance(loss, LostEntry):
        return [loss]
    return [loss._replace(changes=()), *(loss._replace(changes=(change,)) for change in loss.changes)]


def _changes_for(lost: list[Loss], snapshot: Snapshot) -> Iterator[Change]:
    needs = {repr(need): need for loss in lost for need in loss.needs}.values()
    newcomers = {need.name: need for need in needs if isinstance(need, Cast)}
    yield from (need for name, need in newcomers.items() if name not in snapshot.season.names)
    sets = snapshot.document.data.get("sets", {})
    wanted = {need.key: need for need in needs if isinstance(need, Set) and not sets.get(need.key)}
    yield from (need._replace(old=sets.get(name)) for name, need in wanted.items())
    # Two stale saves of one copy undo the same changes.
    changes = {repr(change): change for loss in lost if isinstance(loss, Undone) for change in loss.changes}
    yield from (change for change in changes.values() if not isinstance(change, Rename))
    entries = (loss for loss in lost if isinstance(loss, LostEntry))
    for (_, gap), neighbours in groupby(entries, key=lambda entry: (entry.lost_at, entry.gap)):
        yield AddAll([entry.raw for entry in neighbours], gap)
    # The lost entries have the names that the file has now.
    yield from (change for change in changes.values() if isinstance(change, Rename))
