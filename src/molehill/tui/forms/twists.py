"""The forms for exits, arrivals, a new mole and the reveal."""

from molehill.errors import BadValue
from molehill.language import later, tr
from molehill.season import typed
from molehill.season.entries import Entry
from molehill.season.names import bare
from molehill.season.reading import Raw
from molehill.season.typed_cast import people_in, without_details
from molehill.text import Cell, dim
from molehill.tui.forms.entry import EntryForm
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.form import Rows
from molehill.tui.forms.names import Names, one_or_list


class _Twist(EntryForm):
    joins_task = False
    who: Field

    def own_rows(self) -> Rows:
        return [[self.who], [self.note]]


class ExitForm(_Twist):
    kind = "exit"
    label = later("Leaves without a test")
    arrows = later("the mole or not")
    who: Names

    def set_up(self) -> None:
        self.who = self.names_field("who", tr("Who"), self.session.chosen)
        options = {"no": tr("no"), "yes": tr("yes, so there is a new mole")}
        self.was_mole = Choice("was_mole", tr("Was that the mole?"), options, "no")

    def own_rows(self) -> Rows:
        return [[self.who], [self.was_mole], [self.note]]

    def action_adjust(self, by: int) -> None:
        self.was_mole.action_step(by)

    def values(self) -> Raw:
        kind = "exit" if self.was_mole.chosen == "no" else "new-mole"
        return {"kind": kind, "who": one_or_list(self.who.required(tr("Type who left.")))}


class NewMoleForm(_Twist):
    kind = "new-mole"
    label = later("New mole")
    who: Names

    def set_up(self) -> None:
        self.who = self.names_field("who", tr("Old mole"), hint=tr("who leaves; empty if you were not told"))

    def values(self) -> Raw:
        return {"who": one_or_list(self.who.people)}

    def summary(self, entry: Entry) -> Cell:
        return dim(tr("Earlier evidence stops counting"))


class _Arrival(_Twist):
    def chance_field(self, hint: str) -> None:
        self.chance = Field("chance", tr("Chance"), typed.retyped(self.raw.get("chance")), hint)

    def own_rows(self) -> Rows:
        return [[self.who], [self.chance], [self.note]]

    def arrival_of(self, names: list[str]) -> Raw:
        return {
            "who": one_or_list(names),
            "chance": typed.chance(self.chance.text) if self.chance.text else None,
        }


class ReturnForm(_Arrival):
    kind = "return"
    label = later("Comes back")
    who: Names

    def set_up(self) -> None:
        gone = list(self.game.left)
        default = [name for name in self.session.chosen if name in gone] or gone[-1:]
        self.who = Names("who", tr("Who"), self.session, gone, self.was("who", ()), default)
        self.chance_field(tr("a third of their chance before leaving"))

    def values(self) -> Raw:
        return self.arrival_of(self.who.required(tr("Nobody has left yet.")))


class _NewNames(Field):
    line_break = ", "

    def pasted(self, text: str) -> str:
        return super().pasted(without_details(text))

    def understood(self) -> str:
        return ", ".join(people_in(f"{self.value},"))


class JoinForm(_Arrival):
    kind = "join"
    label = later("Joins")

    def set_up(self) -> None:
        self.who = _NewNames(
            "who", tr("New names"), ", ".join(self.was("who", ())), tr("separated by commas")
        )
        self.chance_field(tr("an even share"))

    def values(self) -> Raw:
        is_unchanged = self.old and self.who.value == ", ".join(self.old.who)
        if not (names := list(self.old.who) if is_unchanged else people_in(f"{self.who.value},")):
            raise BadValue(tr("Type the newcomer's name."))
        sets = () if is_unchanged else self.session.season.sets
        for known in self.game.known.difference(self.was("who", ())).union(sets):
            if bare(known) in map(bare, names):
                raise BadValue(
                    tr("{name} is already in this season.", name=known),
                    tr("Add an initial, or log a comeback."),
                )
        return self.arrival_of(names)


class RevealForm(_Twist):
    kind = "reveal"
    label = later("The reveal")
    label_for_a_question = later("The answer")
    who: Names

    def set_up(self) -> None:
        self.who = self.names_field(
            "who", tr("It was") if self.is_question else tr("The mole"), self.session.chosen
        )

    def values(self) -> Raw:
        return {"who": one_or_list(self.who.required(tr("Type the start of a name.")))}

    def summary(self, entry: Entry) -> Cell:
        return dim(
            tr("After this, {keys} shows how well you did.", keys=self.session.keymap.shown("menu", "review"))
        )
