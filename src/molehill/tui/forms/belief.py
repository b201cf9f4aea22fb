"""The form for a belief."""

from molehill.language import later, tr
from molehill.season import typed
from molehill.season.names import one_or_list
from molehill.season.reading import Raw
from molehill.text import Cell, dim
from molehill.tui.editing import Trial
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Rows

_EVEN = "50%"


class BeliefForm(EntryForm):
    kind = "belief"
    label = later("Belief")
    arrows = later("chance")
    joins_task = False

    def set_up(self) -> None:
        self.who = self.names_field(
            "who", tr("It is") if self.is_question else tr("The mole is"), self.session.chosen
        )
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
        return dim(
            tr(
                "It moves no chances. {keys} checks your beliefs.",
                keys=self.session.keymap.shown("menu", "beliefs"),
            )
        )
