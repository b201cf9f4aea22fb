"""The form for a split into groups."""

from contextlib import suppress

from molehill.errors import BadValue
from molehill.language import N_, tr
from molehill.season import typed
from molehill.season.reading import Raw
from molehill.season.values import read_chance
from molehill.tui.forms.entries.entry import EntryForm
from molehill.tui.forms.form import Labelled, Rows, relabel, show
from molehill.tui.forms.names import NamesField
from molehill.views.words import percent

_WIDEST_SHARE = ">99%"


class _GroupField(NamesField):
    """A group, typed as "Boat: ann bo 60%", in which the name and the chance are optional."""

    is_only_names = False
    # How much likelier the arrows have made it than its size alone would.
    factor = 1.0
    # Its chance, as last worked out.
    share: float | None = None

    @property
    def parts(self) -> typed.TypedGroup:
        return typed.group(self.value, self.roster, self.likely, self.rest)

    def read(self) -> list[str]:
        return self.parts.who or list(self.default)

    @property
    def weight(self) -> int:
        """The group's size. A set that is not filled yet counts as one person."""
        return len(self.people) or len(self.items)

    @property
    def goes_by_size(self) -> bool:
        """Whether its chance was neither typed nor set with the arrows."""
        return self.factor == 1 and not self.parts.chance

    def understood(self) -> str:
        if not self.text and self.default:
            return tr("everyone left: {names}", names=", ".join(self.default))
        return "" if super().understood() in self.value else super().understood()


class SplitForm(EntryForm):
    """A field for each group. The last is everyone left, and their chances add up to one."""

    kind = "split"
    label = N_("Groups")
    arrows = N_("this group's chance")

    def set_up(self) -> None:
        texts, listed = [", ".join(self.session.marked)], self.game.playing
        if self.old:
            listed = self.session.derived.roster.expand(self.old.named(), self.game.playing)
            texts = [
                ": ".join(filter(None, (group.name, ", ".join(group.who))))
                + f" {typed.retyped(raw['chance'])}"
                for group, raw in zip(self.old.groups, self.raw["groups"], strict=True)
            ]
        self._every_group = [self._group(number, text) for number, text in enumerate([*texts, ""], 1)]
        self.groups = self._every_group[:-1]
        resting = [name for name in self.game.playing if name not in listed]
        self.sat_out = NamesField("sat_out", tr("Sat out"), self.session, self.game.playing, resting)

    def _group(self, number: int, text: str) -> _GroupField:
        hint = tr("names, or as in “Boat: ann bo 60%”")
        return _GroupField(
            f"group {number}", _label(number, ""), self.session, self.game.playing, [text], hint=hint
        )

    def own_rows(self) -> Rows:
        return [*([group] for group in self._every_group), [self.sat_out, self.tag_field()], [self.note]]

    def align_fields(self) -> None:
        with suppress(BadValue):
            self._fill()
        for number, group in enumerate(self._every_group, 1):
            show(group, group in self.groups)
            relabel(group, _label(number, "" if group.share is None else percent(group.share)))

    async def on_input_changed(self) -> None:
        """Keeps one group ready out of sight, so that it is there when the next key needs it."""
        if self.is_attached and len(self.groups) == len(self._every_group):
            spare = Labelled(group := self._group(len(self.groups) + 1, ""), self.label_width)
            spare.display = False
            await self.body.mount(spare, after=self._every_group[-1].query_ancestor(Labelled))
            self._every_group.append(group)

    def _fill(self) -> None:
        """Keeps one last group for everyone left, and works out the chances."""
        groups, taken = self.groups, set(self.sat_out.people)
        for group in groups:
            group.default, group.share = (), None
            group.rest = [name for name in self.game.playing if name not in taken]
            taken.update(group.people)
        while len(groups) > 1 and groups[-1] is not self.focused and not (groups[-1].text or groups[-2].text):
            groups.pop()
        in_groups = {name for group in groups for name in group.people}
        if groups[-1].items and not in_groups >= set(self.game.playing):
            groups += self._every_group[len(groups) :][:1]
        if any(group.items for group in groups) and not groups[-1].items:
            groups[-1].default = [name for name in self.game.playing if name not in taken]
        filled = [group for group in groups if group.items]
        for group in filled:
            group.share = read_chance(typed.chance(group.parts.chance)) if group.parts.chance else None
        free = [group for group in filled if group.share is None]
        left = max(0, 1 - sum(group.share or 0 for group in filled))
        total = sum(group.weight * group.factor for group in free)
        for group in free:
            group.share = left * group.weight * group.factor / total

    def action_adjust(self, by: int) -> None:
        chosen = self.focused
        others = [group for group in self.groups if group.share is not None and group is not chosen]
        if not (isinstance(chosen, _GroupField) and chosen.share is not None and others):
            return
        wanted = typed.next_five(chosen.share * 100, by) / 100
        rest = sum(max(group.share or 0, 1e-6) for group in others)
        # Scaled so that a group that is added later starts out in proportion to its size.
        people = sum(group.weight for group in (chosen, *others))
        for group in (chosen, *others):
            share = wanted if group is chosen else max(group.share or 0, 1e-6) * (1 - wanted) / rest
            group.factor = share * people / group.weight
            if chance := group.parts.chance:
                group.put(group.value.rstrip().removesuffix(chance.rstrip()).rstrip())
        self.follow_season()

    def values(self) -> Raw:
        self._fill()
        filled = [group for group in self.groups if group.items]
        if len(filled) < 2:
            raise BadValue(tr("Type who is in the first group. The last group is everyone left."))
        if both := [name for group in filled for name in group.people if name in self.sat_out.people]:
            raise BadValue(tr("{name} is in a group, and also sat out.", name=both[0]))
        people = sum(group.weight for group in filled)
        if any(group.roster.waiting_for(group.items) and group.goes_by_size for group in filled):
            raise BadValue(tr("That set is still empty, so type the group's chance after it, such as 60%."))
        in_proportion = all(group.goes_by_size for group in filled)
        groups = []
        for group in filled:
            (name, _, written), size = group.parts, group.weight
            chance: str | float = f"{(group.share or 0) * 100:.3g}%"
            if written:
                chance = typed.chance(written)
            elif in_proportion:
                chance = typed.share(size, people)
            named: Raw = {"name": name} if name else {}
            groups.append(named | {"who": self._written(group, filled), "chance": chance})
        return {"groups": groups}

    def _written(self, group: _GroupField, filled: list[_GroupField]) -> list[str]:
        """Who is in a group. Everyone left beside one set is "not" that set, to follow when it changes."""
        others = [item for other in filled if other is not group for item in other.items]
        is_the_rest = not (group.parts.who or self.sat_out.text) and len(others) == 1
        if is_the_rest and others[0] in self.session.season.sets:
            return [f"not {others[0]}"]
        return group.items


def _label(number: int, share: str) -> str:
    return f"{tr('Group {number}', number=number)} {share:>{len(_WIDEST_SHARE)}}"
