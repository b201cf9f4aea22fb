"""The forms for a season's cast, title, priors and trust."""

from collections.abc import Callable, Mapping

from molehill.season.values import read_trust
from molehill.store import edits
from molehill.store.changes import Change
from molehill.store.loading import Snapshot
from molehill.text import Line, dim
from molehill.tui.forms import typed
from molehill.tui.forms.entry import Names
from molehill.tui.forms.fields import Text
from molehill.tui.forms.form import Form, Outcome, Question, Rows, in_columns
from molehill.tui.session import Session


def _one_candidate(session: Session) -> tuple[Names, Callable[[], str]]:
    field = Names("Who", session, (), default=[session.highlighted])

    def name() -> str:
        if len(field.names) != 1:
            raise ValueError("Type one name.")
        return field.names[0]

    return field, name


def rename(session: Session) -> Form:
    (who, old), new = _one_candidate(session), Text("New name")

    def act() -> None:
        name = old()
        session.apply(
            f"Renamed {name} to {new.text}", lambda now: edits.rename_candidate(now, name, new.text)
        )

    return Question("Rename", [who, new], act, "The name changes in every entry. Notes stay as they are.")


def add(session: Session) -> Form:
    name = Text("Name")
    return Question(
        "Add a candidate",
        [name],
        lambda: session.apply(f"Added {name.text}", lambda now: edits.add_candidate(now, name.text)),
        "For someone who was there from the start. A latecomer gets an entry in which they join.",
    )


def remove(session: Session) -> Form:
    who, name = _one_candidate(session)
    return Question(
        "Remove a candidate",
        [who],
        lambda: session.apply(f"Removed {name()}", lambda now: edits.remove_candidate(now, name())),
        "For someone who never played. Someone who left gets a test or an exit.",
        verb="remove",
    )


def title(session: Session) -> Form:
    field = Text("Title", session.season.title)
    return Question(
        "Title",
        [field],
        lambda: session.apply("Changed the title", lambda now: edits.set_title(now, field.text)),
    )


class _Numbers(Form):
    """A number for each name or tag. Only those that were changed are written."""

    def __init__(
        self,
        session: Session,
        title: str,
        about: str,
        values: Mapping[str, str],
        read: Callable[[str], object],
        change: Callable[[Snapshot, Mapping[str, object]], Change],
    ) -> None:
        super().__init__()
        self.session, self.title, self._about = session, title, about
        self._before, self._read, self._change = values, read, change
        self._fields = [Text(key, value, size=8) for key, value in values.items()]

    def rows(self) -> Rows:
        return in_columns(self._fields, 2)

    def preview(self) -> list[Line]:
        return [[dim(self._about)]]

    def submit(self) -> Outcome:
        changed = {
            field.label: self._read(field.text) if field.text else None
            for field in self._fields
            if field.text != self._before[field.label]
        }
        if changed:
            self.session.apply(f"Changed the {self.title.lower()}", lambda now: self._change(now, changed))
        return None


def priors(session: Session) -> Form:
    written = session.file.snapshot.document.data.get("priors", {})
    values = dict.fromkeys(session.season.candidates, "")
    values |= {session.roster.find(name): typed.retyped(chance) for name, chance in written.items()}
    about = "The odds before the first episode. Whoever is left empty shares the rest."
    return _Numbers(session, "Priors", about, values, typed.chance, edits.set_priors)


def trust(session: Session) -> Form:
    used = (
        effect.word for step in session.timeline.steps for effect in step.effects if effect.role != "rule"
    )
    values = dict.fromkeys((*used, "clue"), "") | {
        word: f"{power:g}" for word, power in session.season.trust.items()
    }
    about = "How much each tag counts: 0 not at all, 1 (or empty) at face value, 2 double."
    return _Numbers(session, "Trust", about, values, read_trust, edits.set_trust)


FORMS = {"rename": rename, "add": add, "remove": remove, "title": title, "priors": priors, "trust": trust}
