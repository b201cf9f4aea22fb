"""The layouts with a column for each week: standings, and who suspects whom."""

import math
from collections.abc import Mapping

from molehill.errors import BadValue
from molehill.importing.cells import SheetCell
from molehill.importing.log import SMALL_CHANCE, ImportedLog
from molehill.importing.table import Line, TableColumn, whole_of
from molehill.language import tr
from molehill.season.name_runs import BRACKET, is_a_name
from molehill.season.names import nearest, one_or_list
from molehill.season.roster import Roster
from molehill.season.typed import name_list


def _who_plays(
    rows: list[Line], episodes: list[int], is_export: bool, zeros_may_be_exits: bool
) -> list[list[bool]]:
    """For each cell of standings, whether its candidate is in the game.

    A sheet shows its leavers in one way. An x says most, then an empty cell, and then a 0.
    """
    ends = [max((at + 1 for at, cell in enumerate(row) if cell.number), default=0) for row in rows]
    exits = [next((at for at, cell in enumerate(row) if cell.is_gone), None) for row in rows]
    zeros_are_exits = zeros_may_be_exits and all(
        row[-1].is_number and all(cell.number for cell in row[:end])
        for row, end in zip(rows, ends, strict=True)
    )
    has_marks = any(gone is not None for gone in exits)
    has_gaps = any(cell.is_blank for row, end in zip(rows, ends, strict=True) for cell in row[:end])
    # About one leaves in a week. Where far more have no share, the viewer just gave them none.
    unmarked = [end for end, gone in zip(ends, exits, strict=True) if gone is None]
    has_only_favourites = any(
        sum(end <= at for end in unmarked) > each + 1 for at, each in enumerate(episodes)
    )

    def is_in(row: Line, end: int, gone: int | None, at: int) -> bool:
        if is_export or row[at].is_gone or row[at].number:
            return row[at].number > 0
        if at < end or gone is not None:
            return at < end or at < (gone or 0)
        is_a_gap = (has_marks and has_gaps) or ((has_marks or has_gaps) and end >= len(row) - 1)
        return (
            has_only_favourites
            or is_a_gap
            or (not zeros_are_exits and any(cell.is_number for cell in row[at:]))
        )

    return [[is_in(*each, at) for at in range(len(episodes))] for each in zip(rows, ends, exits, strict=True)]


class StandingsLog(ImportedLog):
    """An observation for each week, which moves face value from the last week's standings to its own.

    A fan's 0% may be a rounded small chance. In Molehill's own export it is someone who is out, and an empty
    cell is someone who has yet to join.
    """

    def __init__(
        self,
        names: list[str],
        weeks: list[TableColumn],
        episodes: list[int],
        is_export: bool,
        zeros_may_be_exits: bool,
    ) -> None:
        rows = {name: [week.cells[at] for week in weeks] for at, name in enumerate(names)}
        super().__init__([name for name in names if not (is_export and rows[name][0].is_blank)])
        self._odds = dict.fromkeys(self.cast, 1 / len(self.cast))
        self._gone: dict[str, int] = {}
        self._are_shares = 2 * sum(bool(whole_of(week.cells)) for week in weeks) > len(weeks)
        playing = _who_plays(list(rows.values()), episodes, is_export, zeros_may_be_exits)
        # Someone leaves in nearly every first episode. If all have a share in it, shares precede the test.
        is_after_the_test = not episodes[0] or not all(row[0] for row in playing)
        for at, (week, episode) in enumerate(zip(weeks, episodes, strict=True)):
            cells = {name: row[at] for name, row in rows.items()}
            shares = self._shares(
                week,
                episode,
                {name: cell for (name, cell), row in zip(cells.items(), playing, strict=True) if row[at]},
            )
            if not is_after_the_test:
                self._leave(episodes[max(0, at - 1)], shares, cells)
            self._arrive(episode, shares, cells)
            self._move(episode, shares, week.heading.label)
            self._leave(episode, shares, cells)
            self._odds = shares

    def _shares(self, week: TableColumn, episode: int, playing: Mapping[str, SheetCell]) -> dict[str, float]:
        for cell in week.cells:
            if cell.number < 0 or not (cell.is_number or cell.is_blank or cell.is_gone):
                raise cell.not_a_chance()
        if self._are_shares and not whole_of(week.cells):
            for name, cell in playing.items():
                if cell.is_blank:
                    raise cell.fault(
                        tr("{name} has no share in a week that does not add up to 100%.", name=name)
                    )
            self.scaled.append(week.heading.label)
        self.lifted = {name: episode for name, cell in playing.items() if not cell.number} | self.lifted
        total = math.fsum(cell.number for cell in playing.values())
        shares = {name: cell.number / total or SMALL_CHANCE for name, cell in playing.items()}
        whole = math.fsum(shares.values())
        return {name: share / whole for name, share in shares.items()}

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
        # Whoever leaves in this episode keeps the odds that they had.
        has_leavers = len(shares) < len(self._odds) or episode in self._gone.values()
        rest = {"others": float(f"{1 / most:.9g}")} if has_leavers else {}
        self.add(episode, "observation", label, likelihoods=likelihoods, **rest, tag="standings")

    def _leave(self, episode: int, shares: Mapping[str, float], cells: Mapping[str, SheetCell]) -> None:
        if out := [name for name in self._odds if name not in shares]:
            self._gone |= dict.fromkeys(out, episode)
            self.unmarked += [name for name in out if not cells[name].is_gone]
            self.add(episode, "test", cells[out[0]], out=one_or_list(out))
            self._odds = {name: odds for name, odds in self._odds.items() if name in shares}


class SuspicionLog(ImportedLog):
    """A suspicion for each cell with names.

    Someone has left at an x or, unless the sheet `lists_leavers`, where they vanish from it.
    """

    def __init__(
        self, names: list[str], weeks: list[TableColumn], episodes: list[int], lists_leavers: bool
    ) -> None:
        super().__init__(names)
        roster, gone = Roster(names), set[str]()
        cells = [dict(zip(names, week.cells, strict=True)) for week in weeks]
        suspects = [{name: self._suspects(cell, roster) for name, cell in week.items()} for week in cells]
        last_seen = {
            name: at
            for at, week in enumerate(cells)
            for by, cell in week.items()
            if suspects[at][by] or cell.text == "?" or cell in self.remarks
            for name in (by, *suspects[at][by])
        }
        for at, (week, episode) in enumerate(zip(cells, episodes, strict=True)):
            # An empty cell only tells of an exit in a week for which everyone who goes on has one filled in.
            going_on = [name for name in names if last_seen.get(name, -1) >= at]
            is_complete = (
                not lists_leavers and len(going_on) > 1 and all(week[name].text for name in going_on)
            )
            vanished = [name for name in names if is_complete and last_seen.get(name) == at - 1]
            marked = [name for name in names if week[name].is_gone]
            if out := [name for name in names if name in marked + vanished and name not in gone]:
                gone.update(out)
                self.unmarked += [name for name in out if name not in marked]
                self.add(episodes[max(0, at - 1)], "test", week[out[0]], out=one_or_list(out))
            for name, who in suspects[at].items():
                if who:
                    self.add(episode, "suspicion", week[name], by=name, who=one_or_list(who))

    def _suspects(self, cell: SheetCell, roster: Roster) -> list[str]:
        if cell.is_blank or cell.is_gone:
            return []
        asides = [] if cell.text in self.cast else BRACKET.findall(cell.text)
        self.remarks += map(cell.saying, asides)
        text = BRACKET.sub("", cell.text) if asides else cell.text
        try:
            return name_list(text.replace("/", ",").replace("?", "").rstrip(".! "), roster)
        except BadValue as fault:
            # Words such as "not shown" are a remark, unless one of them is much like a name.
            firsts = [name.split()[0] for name in self.cast]
            is_like_a_name = any(nearest(word, firsts, 0.7) for word in text.split())
            if not is_a_name(text) and not is_like_a_name:
                self.remarks.append(cell)
                return []
            raise cell.fault(fault.cause, fault.hint) from None
