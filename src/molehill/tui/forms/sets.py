"""The form that makes or corrects a set."""

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season.names import fold
from molehill.store.text import edits
from molehill.text import Cell, dim
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Form, Rows
from molehill.tui.forms.names import NamesField
from molehill.tui.session import Session


class SetForm(Form):
    """With `renames`, another name is that of the same set. Otherwise it is another set."""

    def __init__(self, session: Session, name: str = "", renames: bool = False) -> None:
        super().__init__(tr("A set of names"))
        self.session, self._renamed = session, name if renames else ""
        self._sets = session.timeline.season.roster.sets
        self.title_field = Field("set", tr("Its name"), name, tr("such as man, or has a dog"))
        members = self._sets.get(name, ())
        self.members = NamesField(
            "members", tr("Who is in it"), session, (), members, hint=tr("leave empty if you do not know yet")
        )

    def rows(self) -> Rows:
        return [[self.title_field], [self.members]]

    def take_focus(self) -> None:
        self.go_to(self.members if self.title_field.text else self.title_field)

    def _written_as(self) -> str | None:
        return next((each for each in self._sets if fold(each) == fold(self.title_field.text)), None)

    def preview(self) -> list[Cell]:
        if not self.members.people:
            return [dim(tr("Entries that use it wait, and count from their own place once it is filled."))]
        if self._renamed or self._written_as():
            return [dim(tr("Every entry that uses this set follows."))]
        return [dim(tr("It can be typed wherever names can, also after “not”."))]

    def submit(self) -> None:
        session, name, old, members = self.session, self.title_field.text, self._renamed, self.members.people
        if not name:
            raise BadValue(tr("Type a name for the set."))
        if old and name != old:
            session.apply(
                tr("Renamed {old} to {new}", old=old, new=name),
                lambda now: edits.rename(now, old, name, session.episode),
            )
            self._renamed, self._sets = name, session.timeline.season.roster.sets
        name = self._written_as() or name
        if self._sets.get(name) != members:
            session.apply(
                tr("Saved the set “{set}”", set=name),
                lambda now: edits.set_sets(now, {name: members}, session.episode),
            )
