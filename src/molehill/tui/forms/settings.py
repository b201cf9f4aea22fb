"""The forms for a season's cast, sets, title, priors and trust."""

from collections.abc import Callable, Mapping

from molehill.errors import BadValue
from molehill.language import N_, number, tr
from molehill.season import typed
from molehill.season.names import fold
from molehill.season.values import read_trust
from molehill.store.text import edits
from molehill.text import Cell, dim
from molehill.tui.editing import remove_name, rename
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Form, Rows, SimpleForm, in_pairs
from molehill.tui.forms.names import NamesField
from molehill.tui.session import Session
from molehill.views.entries import word_label


def _rename_form(session: Session) -> Form:
    who, new = _OneName(session), Field("new", tr("New name"))
    about = tr("The name changes in every entry. Notes stay as they are.")
    return SimpleForm(tr("Rename"), [who, new], lambda: rename(session, who.one, new.text), about)


def _add_form(session: Session) -> Form:
    name = Field("name", tr("Name"))

    def act() -> None:
        label = tr("Added {name}", name=name.text)
        session.apply(label, lambda now: edits.add_candidate(now, name.text, session.episode))

    about = session.season.wording.tr(
        "For someone who was there from the start. A latecomer gets an entry in which they join."
    )
    return SimpleForm(tr("Add a name"), [name], act, about)


def _remove_form(session: Session) -> Form:
    who, wording = _OneName(session), session.season.wording
    about = wording.tr("For someone who never played. Someone who left gets a test or an exit.")
    return SimpleForm(tr("Remove a name"), [who], lambda: remove_name(session, who.one), about, N_("remove"))


def _title_form(session: Session) -> Form:
    field = Field("title", tr("Title"), session.season.title)

    def act() -> None:
        session.apply(tr("Changed the title"), lambda now: edits.set_title(now, field.text))

    return SimpleForm(tr("Title"), [field], act)


def _priors_form(session: Session) -> Form:
    written = session.file.snapshot.document.data.get("priors", {})
    values = dict.fromkeys(session.season.candidates, "")
    values |= {session.season.roster.find(name): typed.retyped(chance) for name, chance in written.items()}

    def write(changed: Mapping[str, str]) -> None:
        chances = {name: typed.chance(text) if text else None for name, text in changed.items()}
        session.apply(tr("Changed the starting chances"), lambda now: edits.set_priors(now, chances))

    about = tr("The chances before any evidence: the priors. Those left empty share the rest.")
    fields = [Field(name, name, text) for name, text in values.items()]
    return _NumbersForm(tr("Starting chances"), about, fields, write)


def _trust_form(session: Session) -> Form:
    used = (each.trust_key for step in session.timeline.steps for each in step.effects if each.role != "rule")
    values = dict.fromkeys((*used, "clue"), "")
    values |= {word: number(power, "g") for word, power in session.season.trust.items()}

    def write(changed: Mapping[str, str]) -> None:
        powers = {word: read_trust(text) if text else None for word, text in changed.items()}
        session.apply(tr("Changed the trust"), lambda now: edits.set_trust(now, powers))

    about = tr(
        "How much each tag counts: 0 not at all, 1 as you typed it, 2 double. Empty leaves it to Molehill."
    )
    fields = [Field(word, word_label(word), text) for word, text in values.items()]
    return _NumbersForm(tr("Trust"), about, fields, write)


# By the id of the key that opens it.
SETTINGS_FORMS = {
    "rename": _rename_form,
    "add_candidate": _add_form,
    "remove_candidate": _remove_form,
    "title": _title_form,
    "priors": _priors_form,
    "trust": _trust_form,
}


class SetForm(Form):
    """Makes or corrects a set. With `renames`, a changed name renames it, and otherwise is another set."""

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
        """The name, as the file has it, of the set that is typed. None if it is new."""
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
            rename(session, old, name)
            self._renamed, self._sets = name, session.timeline.season.roster.sets
        name = self._written_as() or name
        if self._sets.get(name) != members:
            session.apply(
                tr("Saved the set “{set}”", set=name),
                lambda now: edits.set_sets(now, {name: members}, session.episode),
            )


class _OneName(NamesField):
    """A field for one name or set, which is the highlighted candidate if none is typed."""

    def __init__(self, session: Session) -> None:
        super().__init__("name", tr("Name"), session, (), default=[session.highlighted])

    @property
    def one(self) -> str:
        if len(self.items) != 1:
            raise BadValue(tr("Type one name."))
        return self.items[0]


class _NumbersForm(SimpleForm):
    """A number for each name or tag. Only those that were changed go to `write`."""

    def __init__(
        self, title: str, about: str, fields: list[Field], write: Callable[[Mapping[str, str]], None]
    ) -> None:
        super().__init__(title, fields, self._write_changes, about)
        self._write, self._before = write, {field: field.text for field in fields}

    def rows(self) -> Rows:
        return in_pairs(list(self._before))

    def _write_changes(self) -> None:
        changed = {str(field.name): field.text for field, was in self._before.items() if field.text != was}
        if changed:
            self._write(changed)
