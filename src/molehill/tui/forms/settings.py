"""The forms for a season's cast, title, priors and trust."""

from collections.abc import Callable, Mapping

from molehill.errors import BadValue
from molehill.language import N_, number, tr
from molehill.season import typed
from molehill.season.values import read_trust
from molehill.store.text import edits
from molehill.text import Cell, dim
from molehill.tui.forms.fields import Field
from molehill.tui.forms.form import Form, Rows, SimpleForm, in_pairs
from molehill.tui.forms.names import NamesField
from molehill.tui.session import Session
from molehill.views.entries import word_label


class _OneName(NamesField):
    def __init__(self, session: Session) -> None:
        super().__init__("name", tr("Name"), session, (), default=[session.highlighted])

    @property
    def one(self) -> str:
        if len(self.items) != 1:
            raise BadValue(tr("Type one name."))
        return self.items[0]


def rename(session: Session) -> Form:
    who, new = _OneName(session), Field("new", tr("New name"))

    def act() -> None:
        old = who.one
        session.apply(
            tr("Renamed {old} to {new}", old=old, new=new.text),
            lambda now: edits.rename(now, old, new.text, session.episode),
        )

    return SimpleForm(
        tr("Rename"), [who, new], act, tr("The name changes in every entry. Notes stay as they are.")
    )


def add(session: Session) -> Form:
    name = Field("name", tr("Name"))

    def act() -> None:
        session.apply(
            tr("Added {name}", name=name.text),
            lambda now: edits.add_candidate(now, name.text, session.episode),
        )

    about = tr("For someone who was there from the start. A latecomer gets an entry in which they join.")
    return SimpleForm(tr("Add a name"), [name], act, "" if session.season.is_question else about)


def remove(session: Session) -> Form:
    who = _OneName(session)

    def act() -> None:
        name = who.one
        change = edits.remove_set if name in session.season.sets else edits.remove_candidate
        session.apply(tr("Removed {name}", name=name), lambda now: change(now, name, session.episode))

    about = tr("For someone who never played. Someone who left gets a test or an exit.")
    return SimpleForm(
        tr("Remove a name"), [who], act, "" if session.season.is_question else about, N_("remove")
    )


def title(session: Session) -> Form:
    field = Field("title", tr("Title"), session.season.title)

    def act() -> None:
        session.apply(tr("Changed the title"), lambda now: edits.set_title(now, field.text))

    return SimpleForm(tr("Title"), [field], act)


class _Numbers(Form):
    """A number for each name or tag. Only those that were changed go to `write`."""

    def __init__(
        self, title: str, about: str, fields: list[Field], write: Callable[[Mapping[str, str]], None]
    ) -> None:
        super().__init__(title)
        self._about, self._write, self._before = about, write, {field: field.text for field in fields}

    def rows(self) -> Rows:
        return in_pairs(list(self._before))

    def preview(self) -> list[Cell]:
        return [dim(self._about)]

    def submit(self) -> None:
        if changed := {
            str(field.name): field.text for field, was in self._before.items() if field.text != was
        }:
            self._write(changed)


def priors(session: Session) -> Form:
    written = session.file.snapshot.document.data.get("priors", {})
    values = dict.fromkeys(session.season.candidates, "")
    values |= {session.season.roster.find(name): typed.retyped(chance) for name, chance in written.items()}

    def write(changed: Mapping[str, str]) -> None:
        chances = {name: typed.chance(text) if text else None for name, text in changed.items()}
        session.apply(tr("Changed the starting chances"), lambda now: edits.set_priors(now, chances))

    about = tr("The chances before any evidence: the priors. Those left empty share the rest.")
    return _Numbers(
        tr("Starting chances"), about, [Field(name, name, text) for name, text in values.items()], write
    )


def trust(session: Session) -> Form:
    used = (
        effect.trust_key
        for step in session.timeline.steps
        for effect in step.effects
        if effect.role != "rule"
    )
    values = dict.fromkeys((*used, "clue"), "") | {
        word: number(power, "g") for word, power in session.season.trust.items()
    }

    def write(changed: Mapping[str, str]) -> None:
        powers = {word: read_trust(text) if text else None for word, text in changed.items()}
        session.apply(tr("Changed the trust"), lambda now: edits.set_trust(now, powers))

    about = tr(
        "How much each tag counts: 0 not at all, 1 as you typed it, 2 double. Empty leaves it to Molehill."
    )
    return _Numbers(
        tr("Trust"), about, [Field(word, word_label(word), text) for word, text in values.items()], write
    )


FORMS = {
    "rename": rename,
    "add_candidate": add,
    "remove_candidate": remove,
    "title": title,
    "priors": priors,
    "trust": trust,
}
