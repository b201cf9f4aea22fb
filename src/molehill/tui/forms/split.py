"""The form for a split into groups."""

import re
from contextlib import suppress
from typing import NamedTuple

from molehill.season.reading import Raw
from molehill.season.values import read_chance
from molehill.text import Line, Span, bold, dim, line
from molehill.tui.forms import typed
from molehill.tui.forms.entry import EntryForm, Names
from molehill.tui.forms.form import Rows

_PARTS = re.compile(r"(?:(?P<name>[^:]*[^\d:]):)?(?P<who>.*?)(?:(?:^|[\s,])(?P<chance>\d[\d.,/:]*\s*%?))?\s*")


class _Parts(NamedTuple):
    name: str
    who: list[str]
    chance: str


class _Group(Names):
    """Typed as "Boat: ann bo 60%", with an optional name and chance. The arrows set `lean`."""

    lean = 1.0
    share: float | None = None

    @property
    def parts(self) -> _Parts:
        roster = self.session.roster
        try:
            return _Parts("", roster.complete_all(self.value, self.likely), "")
        except ValueError:
            if not (found := _PARTS.fullmatch(self.value)):
                raise
        return _Parts(
            (found["name"] or "").strip(),
            roster.complete_all(found["who"], self.likely),
            found["chance"] or "",
        )

    @property
    def names(self) -> list[str]:
        return self.parts.who or list(self.default)

    def after_text(self) -> Line:
        if not self.text and self.default:
            return [dim(f"everyone left: {', '.join(self.default)}")]
        return [] if self.value.count(", ") and not self.is_shortened() else super().after_text()

    def is_shortened(self) -> bool:
        try:
            return ", ".join(self.names) not in self.value
        except ValueError:
            return True

    def show(self, width: int, focused: bool) -> Line:
        share = Span("     ") if self.share is None else bold(f"{self.share:>4.0%} ")
        return line(share, super().show(width - 5, focused))


class SplitForm(EntryForm):
    kind = "split"
    label = "Groups"
    arrows = "this group's chance"

    def set_up(self) -> None:
        self.tag = self.tag_field()
        self.groups = [self._group(", ".join(self.session.marked))]
        listed: tuple[str, ...] = self.game.playing
        if self.old:
            listed = self.old.named()
            self.groups = [
                self._group(
                    ": ".join(filter(None, (group.name, ", ".join(group.who))))
                    + f" {typed.retyped(raw['chance'])}"
                )
                for group, raw in zip(self.old.groups, self.raw["groups"], strict=True)
            ]
        resting = [name for name in self.game.playing if name not in listed]
        self.sat_out = Names("Sat out", self.session, self.game.playing, resting)

    def _group(self, text: str) -> _Group:
        return _Group("", self.session, self.game.playing, [text], hint="names, or as in “Boat: ann bo 60%”")

    def rows(self) -> Rows:
        with suppress(ValueError):
            self._fill()
        for number, group in enumerate(self.groups, 1):
            group.label = f"Group {number}"
        return [*([group] for group in self.groups), [self.sat_out, self.tag], [self.note]]

    def _fill(self) -> None:
        """Keeps one last group for everyone left, and works out the chances."""
        for group in self.groups:
            group.default, group.share = (), None
        taken = {name for group in self.groups for name in group.names}
        while len(self.groups) > self.focus + 2 and not (self.groups[-1].text or self.groups[-2].text):
            self.groups.pop()
        if self.groups[-1].names and not taken >= set(self.game.playing):
            self.groups.append(self._group(""))
        if taken and not self.groups[-1].names:
            taken |= set(self.sat_out.names)
            self.groups[-1].default = [name for name in self.game.playing if name not in taken]
        filled = [group for group in self.groups if group.names]
        for group in filled:
            group.share = read_chance(typed.chance(group.parts.chance)) if group.parts.chance else None
        free = [group for group in filled if group.share is None]
        left = max(0, 1 - sum(group.share or 0 for group in filled))
        total = sum(len(group.names) * group.lean for group in free)
        for group in free:
            group.share = left * len(group.names) * group.lean / total

    def adjust(self, by: int) -> None:
        chosen = self.focused
        others = [group for group in self.groups if group.share is not None and group is not chosen]
        if not (isinstance(chosen, _Group) and chosen.share is not None and others):
            return
        wanted = typed.next_five(chosen.share * 100, by) / 100
        rest = sum(max(group.share or 0, 1e-6) for group in others)
        for group in (chosen, *others):
            share = wanted if group is chosen else max(group.share or 0, 1e-6) * (1 - wanted) / rest
            group.lean = share / len(group.names)
            if chance := group.parts.chance:
                group.set(group.value.rstrip().removesuffix(chance.rstrip()).rstrip())
        # A group that is added later starts out in proportion to its size.
        mean = 1 / sum(len(group.names) for group in (chosen, *others))
        for group in (chosen, *others):
            group.lean /= mean

    def values(self) -> Raw:
        self._fill()
        filled = [group for group in self.groups if group.names]
        if len(filled) < 2:
            raise ValueError("Type who is in the first group. The last group is everyone left.")
        if both := [name for group in filled for name in group.names if name in self.sat_out.names]:
            raise ValueError(f"{both[0]} is in a group, and also sat out.")
        people = sum(len(group.names) for group in filled)
        in_proportion = all(group.lean == 1 and not group.parts.chance for group in filled)
        groups = []
        for group in filled:
            name, _, written = group.parts
            chance: str | float = f"{(group.share or 0) * 100:.3g}%"
            if written:
                chance = typed.chance(written)
            elif in_proportion:
                size = len(group.names)
                chance = f"{size}:{people - size}" if size + people == 100 else f"{size}/{people}"
            groups.append({**({"name": name} if name else {}), "who": group.names, "chance": chance})
        return {"groups": groups, "tag": self.tag.text}
