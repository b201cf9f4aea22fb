"""The forms that ask for chances outright: an observation, and a belief."""

import re

from molehill.errors import BadValue
from molehill.language import N_, tr
from molehill.season import typed
from molehill.season.names import one_or_list
from molehill.season.reading import Raw
from molehill.text import Cell, dim
from molehill.tui.editing import Trial
from molehill.tui.forms.entries.entry import EntryForm
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Rows, in_pairs

_EVEN = "50%"


class ObservationForm(EntryForm):
    """A chance for each candidate. With cases, each gets one for each case, with spaces between them."""

    kind = "observation"
    label = N_("Observation")

    def set_up(self) -> None:
        cases: list[Raw] = self.raw.get("cases") or [self.raw]
        find = self.session.derived.roster.find_item
        self._tables = [
            {find(name): chance for name, chance in case.get("likelihoods", {}).items()} for case in cases
        ]
        written = [name for table in self._tables for name in table]
        in_sets = self.session.derived.roster.expand(name for name in written if name not in self.game.known)
        names = dict.fromkeys((*(name for name in self.game.playing if name not in in_sets), *written))
        self.people = [Field(name, name, self._written(name)) for name in names]
        self.others = Field(
            "others", tr("Others"), typed.retyped(self.raw.get("others")), "" if self.old else "50%"
        )
        weights = " ".join(typed.retyped(case.get("chance")) for case in cases).strip()
        self.cases = Field("cases", tr("Cases"), weights, tr("if it depends: 90% 10%"))

    def _written(self, name: str) -> str:
        if not any(name in table for table in self._tables):
            return ""
        return " ".join(typed.retyped(table.get(name, self.raw.get("others", 0))) for table in self._tables)

    def own_rows(self) -> Rows:
        return [*in_pairs([*self.people, self.others]), [self.cases, self.tag_field()], [self.note]]

    def preview(self) -> list[Cell]:
        if any(field.text for field in self.people):
            return super().preview()
        return [dim(self.wording.tr("If this person is the mole, how often does it happen?"))]

    def values(self) -> Raw:
        weights = _chances(self.cases.text)
        others = typed.chance(written) if (written := self.others.text or self.others.hint) else None
        tables: list[Raw] = [{} for _ in weights or [1]]
        if not any(field.text for field in self.people):
            raise BadValue(tr("Type a chance for at least one name."))
        for field in self.people:
            name, chances = str(field.name), _chances(field.text)
            if len(chances) not in (0, 1, len(tables)):
                raise BadValue(tr("Give {name} one chance, or one for each case.", name=name))
            for at, chance in enumerate((chances * len(tables))[: len(tables)]):
                was_left_to_others = len(self._tables) == len(tables) > 1 and name not in self._tables[at]
                if not (was_left_to_others and chance == others):
                    tables[at][name] = chance
        names = [case.name for case in self.was("cases") or ()] + [""] * len(weights)
        cases = [
            {**({"name": name} if name else {}), "chance": weight, "likelihoods": table}
            for name, weight, table in zip(names, weights, tables, strict=False)
        ]
        return ({"cases": cases} if cases else {"likelihoods": tables[0]}) | {"others": others}


class BeliefForm(EntryForm):
    """A bet on who the mole is, to check against the viewer's other bets."""

    kind = "belief"
    label = N_("Belief")
    arrows = N_("chance")

    def set_up(self) -> None:
        self.who = self.names_field("who", self.wording.tr("The mole is"), self.session.chosen)
        self.chance = Field("chance", tr("Chance"), typed.retyped(self.raw.get("chance")), _EVEN)
        self.given = self.names_field(
            "given", tr("Provided"), hint=tr("the bet is off unless it is one of these")
        )

    def own_rows(self) -> Rows:
        return [[self.who], [self.chance], [self.given], [self.note]]

    def action_adjust(self, by: int) -> None:
        self.chance.put(typed.stepped(self.chance.text, by))

    def values(self) -> Raw:
        who = one_or_list(self.who.required(tr("Type the start of a name.")))
        return {"who": who, "chance": typed.chance(self.chance.text or _EVEN), "given": self.given.items}

    def summary(self, trial: Trial) -> Cell:
        keys = self.session.keymap.keys_for("menu", "beliefs")
        return dim(tr("It moves no chances. {keys} checks your beliefs.", keys=keys))


def _chances(text: str) -> list[str | float]:
    """The chances in a text. One may hold spaces itself, as "1 in 10" does."""
    return [typed.chance(part[0]) for part in re.finditer(rf"(?i){typed.NUMBER}|\S+", text)]
