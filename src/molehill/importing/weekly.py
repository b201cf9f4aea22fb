"""The layouts with a column for each week: standings, and who suspects whom."""

import math
from collections.abc import Mapping

from molehill.errors import BadValue
from molehill.importing.cells import Mark, SheetCell
from molehill.importing.layout import TableColumn, adds_up
from molehill.importing.log import SMALL_CHANCE, ImportedLog
from molehill.language import tr
from molehill.season.names import one_or_list
from molehill.season.roster import Roster
from molehill.season.typed import name_list
from molehill.season.values import quoted


class StandingsLog(ImportedLog):
    """An observation for each week, which moves face value from the last week's standings to its own.

    A fan's 0% may be a rounded small chance. In Molehill's own export it is someone who is out, and an empty
    cell is someone who has yet to join.
    """

    def __init__(
        self, names: list[str], weeks: list[TableColumn], episodes: list[int], is_export: bool
    ) -> None:
        rows = {name: [week.cells[at] for week in weeks] for at, name in enumerate(names)}
        super().__init__([name for name in names if not (is_export and rows[name][0].is_blank)])
        self._odds = dict.fromkeys(self.cast, 1 / len(self.cast))
        self._gone: set[str] = set()
        # Where leavers have an x or an empty cell, a 0 is someone who is still in.
        marks_leavers = not all(row[-1].is_number for row in rows.values())
        # About one leaves in a week. Where far more have no share, the viewer just gave them none.
        has_only_favourites = any(
            sum(not any(cell.number for cell in row[at:]) for row in rows.values()) > episode + 1
            for at, episode in enumerate(episodes)
        )

        def is_in(row: list[SheetCell]) -> bool:
            if is_export or row[0].meaning is Mark.GONE:
                return row[0].number > 0
            if has_only_favourites and row[0].is_number:
                return True
            return any(cell.number > 0 for cell in row) or (marks_leavers and row[-1].is_number)

        for at, (week, episode) in enumerate(zip(weeks, episodes, strict=True)):
            cells = {name: row[at] for name, row in rows.items()}
            shares = self._shares(week, {name: cells[name] for name in names if is_in(rows[name][at:])})
            self._arrive(episode, shares, cells)
            self._move(episode, shares, week.heading.label)
            self._leave(episode, shares, cells)
            self._odds = shares

    def _shares(self, week: TableColumn, playing: Mapping[str, SheetCell]) -> dict[str, float]:
        for cell in week.cells:
            if cell.number < 0 or not (cell.is_number or cell.is_blank or cell.meaning is Mark.GONE):
                cause = tr("{text} is not a chance.", text=quoted(cell.text))
                raise cell.fault(cause, tr("Write it as 60% or 0.6."))
        if not adds_up(week.cells):
            for name, cell in playing.items():
                if cell.is_blank:
                    raise cell.fault(
                        tr("{name} has no share in a week that does not add up to 100%.", name=name)
                    )
            self.scaled.append(week.heading.label)
        self.lifted += [cell for cell in playing.values() if not cell.number]
        total = math.fsum(cell.number for cell in playing.values())
        shares = {name: cell.number / total or SMALL_CHANCE for name, cell in playing.items()}
        return {name: share / math.fsum(shares.values()) for name, share in shares.items()}

    def _arrive(self, episode: int, shares: Mapping[str, float], cells: Mapping[str, SheetCell]) -> None:
        for name in [name for name in shares if name not in self._odds]:
            chance = 1 / (len(self._odds) + 1)
            self._odds = {other: odds * (1 - chance) for other, odds in self._odds.items()} | {name: chance}
            kind = "return" if name in self._gone else "join"
            self.add(episode, kind, cells[name], who=name, chance=f"1/{len(self._odds)}")

    def _move(self, episode: int, shares: Mapping[str, float], label: SheetCell) -> None:
        staying = math.fsum(self._odds[name] for name in shares)
        changes = {name: share * staying / self._odds[name] for name, share in shares.items()}
        most = max(changes.values())
        if math.isclose(min(changes.values()), most, rel_tol=1e-6):
            return
        likelihoods = {name: float(f"{change / most:.9g}") for name, change in changes.items()}
        # Whoever is about to leave keeps the odds that they had.
        rest = {"others": float(f"{1 / most:.9g}")} if len(shares) < len(self._odds) else {}
        self.add(episode, "observation", label, likelihoods=likelihoods, **rest, tag="standings")

    def _leave(self, episode: int, shares: Mapping[str, float], cells: Mapping[str, SheetCell]) -> None:
        if out := [name for name in self._odds if name not in shares]:
            self._gone.update(out)
            self.unmarked += [name for name in out if cells[name].meaning is not Mark.GONE]
            self.add(episode, "test", cells[out[0]], out=one_or_list(out))


class SuspicionLog(ImportedLog):
    """A suspicion for each cell with names. Someone has left at an x, or where they vanish from the sheet."""

    def __init__(self, names: list[str], weeks: list[TableColumn], episodes: list[int]) -> None:
        super().__init__(names)
        roster, gone = Roster(names), set[str]()
        cells = [dict(zip(names, week.cells, strict=True)) for week in weeks]
        suspects = [{name: _suspects(cell, roster) for name, cell in week.items()} for week in cells]
        last_seen = {
            name: at
            for at, week in enumerate(cells)
            for by, cell in week.items()
            if suspects[at][by] or cell.text == "?"
            for name in (by, *suspects[at][by])
        }
        for at, (week, episode) in enumerate(zip(cells, episodes, strict=True)):
            # An empty cell only tells of an exit in a week for which everyone who goes on has one filled in.
            going_on = [name for name in names if last_seen.get(name, -1) >= at]
            is_complete = len(going_on) > 1 and all(week[name].text for name in going_on)
            vanished = [name for name in names if is_complete and last_seen.get(name) == at - 1]
            marked = [name for name in names if week[name].meaning is Mark.GONE]
            if out := [name for name in names if name in marked + vanished and name not in gone]:
                gone.update(out)
                self.unmarked += [name for name in out if name not in marked]
                self.add(episodes[max(0, at - 1)], "test", week[out[0]], out=one_or_list(out))
            for name, who in suspects[at].items():
                if who:
                    self.add(episode, "suspicion", week[name], by=name, who=one_or_list(who))


def _suspects(cell: SheetCell, roster: Roster) -> list[str]:
    if cell.is_blank or cell.meaning is Mark.GONE:
        return []
    try:
        return name_list(cell.text.replace("/", ",").replace("?", "").rstrip(".!"), roster)
    except BadValue as fault:
        raise cell.fault(fault.cause, fault.hint) from None
