"""The form for an observation: a likelihood for each candidate."""

import re

from molehill.season.reading import Raw
from molehill.text import Line, dim
from molehill.tui.forms import typed
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.fields import Text
from molehill.tui.forms.form import Rows, in_columns


def _chances(text: str) -> list[str | float]:
    return [typed.chance(part) for part in re.sub(r"\s+%", "%", text).split()]


class ObservationForm(EntryForm):
    """With cases, each candidate gets one chance for each case, separated by spaces."""

    kind = "observation"
    label = "Observation"

    def set_up(self) -> None:
        self.tag = self.tag_field()
        cases: list[Raw] = self.raw.get("cases") or [self.raw]
        tables = [
            {self.session.roster.find(name): chance for name, chance in case.get("likelihoods", {}).items()}
            for case in cases
        ]
        self._tables = tables
        names = dict.fromkeys((*self.game.playing, *(name for table in tables for name in table)))
        self.people = [Text(name, self._written(name, tables), size=8) for name in names]
        self.others = Text(
            "Others", typed.retyped(self.raw.get("others")), "" if self.target else "50%", size=8
        )
        weights = " ".join(typed.retyped(case.get("chance")) for case in cases)
        self.cases = Text("Cases", weights, "if it depends: 90% 10%")

    def _written(self, name: str, tables: list[Raw]) -> str:
        if not any(name in table for table in tables):
            return ""
        return " ".join(typed.retyped(table.get(name, self.raw.get("others", 0))) for table in tables)

    def rows(self) -> Rows:
        return [*in_columns([*self.people, self.others], 2), [self.cases, self.tag], [self.note]]

    def preview(self) -> list[Line]:
        if not any(field.text for field in self.people):
            return [[dim("If this person is the mole, how often does it happen?")]]
        return super().preview()

    def values(self) -> Raw:
        weights = _chances(self.cases.text)
        others = typed.chance(written) if (written := self.others.text or self.others.hint) else None
        tables: list[Raw] = [{} for _ in weights or [1]]
        if not any(field.text for field in self.people):
            raise ValueError("Type a chance for at least one candidate.")
        for field in self.people:
            chances = _chances(field.text)
            if len(chances) not in (0, 1, len(tables)):
                raise ValueError(f"Give {field.label} one chance, or one for each case.")
            for at, chance in enumerate((chances * len(tables))[: len(tables)]):
                was_left_to_others = (
                    len(self._tables) == len(tables) > 1 and field.label not in self._tables[at]
                )
                if not (was_left_to_others and chance == others):
                    tables[at][field.label] = chance
        names = [case.name for case in self.was("cases") or ()] + [""] * len(weights)
        cases = [
            {**({"name": name} if name else {}), "chance": weight, "likelihoods": table}
            for name, weight, table in zip(names, weights, tables, strict=False)
        ]
        return ({"cases": cases} if cases else {"likelihoods": tables[0]}) | {
            "others": others,
            "tag": self.tag.text,
        }
