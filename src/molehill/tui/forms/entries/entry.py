"""What the forms for every kind of entry share: the task, the note, the preview, and saving."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from rich.text import Text
from textual.binding import Binding

from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.errors import Conflict, MolehillError
from molehill.language import listed, tr
from molehill.logarithms import IMPOSSIBLE
from molehill.season.entries import KINDS, Entry
from molehill.season.names import fold, nearest
from molehill.season.reading import Raw, plain
from molehill.season.strengths import USUAL_TAGS, tag_label, tag_of
from molehill.store.lines.draft import refuse_what_cannot_be
from molehill.store.text import edits
from molehill.text import Cell, bold, clip, dim, line, styled
from molehill.tui.editing import Trial, add, target_at, tried_out
from molehill.tui.forms.fields import Field, WordField
from molehill.tui.forms.form import Form, Rows
from molehill.tui.forms.names import NamesField
from molehill.tui.forms.panel import EntryPreviewed, EntrySaved, Outcome
from molehill.tui.forms.settings import SetForm
from molehill.tui.session import Session
from molehill.tui.widgets.drawing import set_titles
from molehill.views.lines import leaver_warnings
from molehill.views.words import percent_of

_CHANGES_SHOWN = 3
# Facts are weighed among those who played at the time, so their place makes only such slight differences.
_WORTH_SAYING = 0.005
_SHORTEST_SET = 3


class TagField(WordField):
    """Shows the usual tags in the viewer's language, and gives them as they go in the file."""

    def __init__(self, session: Session, value: str) -> None:
        used = most_used(fold(entry.tag) for _, entry in session.timeline.season.entries if entry.tag)
        self._was, self._used = value, [*used, *session.season.trust]
        usual = () if session.season.is_question else USUAL_TAGS
        choices = list(dict.fromkeys(map(tag_label, (*self._used, *usual))))
        hint = f"{', '.join(choices[:2])}…" if choices else ""
        super().__init__("tag", tr("Tag"), tag_label(value), hint, choices)

    @property
    def tag(self) -> str:
        return self._was if self.value == tag_label(self._was) else tag_of(self.text, self._used)

    def doubts(self) -> Iterator[str]:
        """A warning if the tag is new, and much like one in use."""
        is_new = self.text and fold(self.text) not in map(fold, self.choices)
        if is_new and (usual := nearest(self.text, self.choices, closeness=0.8)):
            yield tr("“{tag}” is a new tag. Did you mean “{usual}”?", tag=self.text, usual=usual)


class EntryForm(Form):
    """Adds an entry to the episode on view or, given a `step`, edits that one's.

    A subclass makes its fields in `set_up`, lays them out in `own_rows` and reads them in `values`.
    """

    BINDINGS = [Binding("ctrl+l,f2", "make_set", id="make_set", priority=True)]

    kind: ClassVar[str]
    label: str
    expects = "names"

    def __init__(self, session: Session, step: Step | None = None) -> None:
        self.session, self.is_question = session, session.season.is_question
        self.wording = session.season.wording
        self.target = target_at(session, step.place) if step else None
        self.raw: Raw = self.target.raw if self.target else {}
        # Typed loosely, as each form knows which kind of entry it edits.
        self.old: Any = step.entry.as_written if step else None
        self.episode = step.entry.episode if step else session.episode
        self.game = step.before if step else session.timeline.now.game
        task = self.was("task", session.task if self.joins_task else "")
        super().__init__(self._title(task))
        self.task_field = Field("task", tr("Task"), task)
        self.note = Field("note", tr("Note"), self.was("note", ""))
        self.tag: TagField | None = None
        if step:
            self.expects = "nothing"
        self.set_up()

    @property
    def joins_task(self) -> bool:
        """Whether a new entry belongs to the task that is going on."""
        return KINDS[self.kind].joins_task

    def follow_episode(self) -> None:
        """Takes on the episode and the task on view, for a form that stays open while those change."""
        session = self.session
        self.episode, self.game = session.episode, session.timeline.now.game
        self.heading = self._title(session.task if self.joins_task else "")
        set_titles(self, self.heading)

    def _title(self, task: str) -> str:
        label = self.wording.tr(self.label)
        words = self.wording.tr("{form}, episode {episode}")
        title = words.format(form=label, episode=self.episode) + (f" · {task}" if task else "")
        return tr("Edit: {form}", form=title) if self.old else title

    def set_up(self) -> None:
        """Makes the fields."""
        raise NotImplementedError

    def own_rows(self) -> Rows:
        raise NotImplementedError

    def values(self) -> Raw:
        """The keys of this kind. Those that are empty are left out."""
        raise NotImplementedError

    def about(self, entry: Entry) -> Sequence[str]:
        """Whose chances the preview shows, if not those that move most."""
        return ()

    def summary(self, trial: Trial) -> Cell:
        """What the form has to say about the entry, ahead of the chances."""
        return ""

    def remark(self, trial: Trial) -> Cell:
        """What the form has to say under the chances."""
        return ""

    def rows(self) -> Rows:
        rows = self.own_rows()
        lacks_task = all(self.task_field not in row for row in rows) and not self.is_question
        if self.old and lacks_task and (self.joins_task or self.old.task):
            return [*rows, [self.task_field]]
        return rows

    def was(self, key: str, otherwise: Any = None) -> Any:
        """A value of the entry that is being edited."""
        return getattr(self.old, key, otherwise)

    def names_field(self, key: str, label: str, default: Sequence[str] = (), hint: str = "") -> NamesField:
        return NamesField(
            key, label, self.session, self.game.playing, self.was(key, ()), () if self.old else default, hint
        )

    def tag_field(self) -> TagField:
        self.tag = TagField(self.session, self.was("tag", ""))
        return self.tag

    def entry_from(self, values: Raw) -> Raw:
        """An entry as it goes in the file. It is of this form's kind, unless `values` has another."""
        raw = {"episode": self.episode, "kind": self.kind, "task": self._kept(self.task_field)} | values
        return {key: plain(value) for key, value in raw.items() if value or type(value) in (int, float)}

    def _kept(self, field: Field) -> str:
        """A field's text, which keeps its outer spaces if it is unchanged."""
        return field.value if field.value == self.was(str(field.name)) else field.text

    def raws(self) -> list[Raw]:
        """The entries that the form holds, as they go in the file."""
        common = {
            "tag": self.tag.tag if self.tag else self.was("tag"),
            "note": self._kept(self.note),
            "off": self.was("off"),
        }
        return [self.entry_from(self.values() | common)]

    def edited_place(self) -> int | None:
        """Where the edited entry is in the log by now. Raises Conflict if it was changed outside."""
        return self.target.find(self.session.file.snapshot.document) if self.target else None

    def tried(self, raws: Sequence[Raw]) -> Trial:
        """The odds as these entries would make them. Raises MolehillError."""
        return tried_out(self.session, raws, self.edited_place(), replacing=1 if self.target else 0)

    def preview(self) -> list[Cell]:
        now, shown = self.session.timeline, None
        try:
            trial = self.tried(raws := self.raws())
            entry, parts = trial.steps[0].entry, [self.summary(trial)]
            warnings = [*_warnings(now, trial), *(self.tag.doubts() if self.tag else ())]
            if entry.moves_odds and not (self.session.odds_are_hidden or entry.waiting_for):
                shown = trial.timeline
                parts.append(_changes(now, shown, self.about(entry)))
                warnings += self._if_earlier(raws, trial)
            return [
                dim("  ·  ").join(line(part) for part in parts if part),
                self.remark(trial),
                *(styled(each, "warn") for each in warnings),
            ]
        finally:
            self.post_message(EntryPreviewed(shown))

    def _if_earlier(self, raws: Sequence[Raw], trial: Trial) -> Iterator[str]:
        """A warning if the entry would count otherwise before tonight's last test, exit or new mole."""
        session, entry = self.session, trial.steps[0].entry
        if self.target or not self._may_depend_on_its_place(entry):
            return
        if (place := session.timeline.season.earlier_place_for(entry)) is None:
            return
        try:
            earlier = tried_out(session, raws, place).timeline
        except MolehillError:
            return
        if names := _by_distance(trial.timeline, earlier, _WORTH_SAYING):
            name = next((name for name in names if name in self.about(entry)), names[0])
            yield tr(
                "This counts after “{event}”. Moved before that in the log, {name} would be {chance}.",
                event=clip(session.gist(session.season.log[place]), 24).plain,
                name=name,
                chance=percent_of(earlier, name),
            )

    def _may_depend_on_its_place(self, entry: Entry) -> bool:
        """Whether order can matter: if the odds were set anew tonight, or it is about tonight's leaver."""
        timeline = self.session.timeline
        tonight = timeline.steps[timeline.steps_through(self.episode - 1) :]
        were_set = any(
            step.cast_change and (step.cast_change.restart or step.cast_change.arriving) for step in tonight
        )
        return were_set or self.episode in map(self.game.left.get, entry.named())

    def done(self, entries: Sequence[Entry]) -> str:
        """The notice for new entries, without its full stop."""
        return tr("Logged {entry}", entry=self.session.gist(entries[0]))

    def submit(self) -> Outcome:
        session, target = self.session, self.target
        session.refresh()
        try:
            steps = self.tried(raws := self.raws()).steps
            if target:
                label = tr("Changed to {entry}", entry=session.gist(steps[0].entry))
                session.apply(label, lambda now: edits.rewrite(now, target, raws))
                return None
        except Conflict as conflict:
            self.target = None
            raise MolehillError(str(conflict), tr("Enter adds yours as a new entry.")) from None
        refuse_what_cannot_be(steps[0].entry, session.log_place())
        add(session, self.done([step.entry for step in steps]), raws)
        self.post_message(EntrySaved(steps[0].place))
        return None

    def own_key_labels(self) -> dict[str, str]:
        takes_names = any(isinstance(field, NamesField) for field in self.fields)
        return {"make_set": tr("set of names")} if takes_names else {}

    def typed_set(self) -> str:
        """The name to start from for a new or a corrected set."""
        return self.focused.typed_set() if isinstance(self.focused, NamesField) else ""

    def refusal_hint(self) -> Cell:
        field, word = self.focused, self.typed_set()
        if not (isinstance(field, NamesField) and field.is_only_names) or len(word) < _SHORTEST_SET:
            return ""
        if field.roster.means_nobody(word) or nearest(word, (*field.roster.names, *field.roster.sets)):
            return ""
        return line(" ", dim(tr("{key} makes “{word}” a set of names.", key="ctrl+l", word=word)))

    def action_make_set(self) -> None:
        form = SetForm(self.session, self.typed_set())
        form.opener = self
        self.conclude(lambda: form)


def most_used(words: Iterable[str]) -> list[str]:
    """The words without repeats, the most frequent first."""
    return [word for word, _ in Counter(filter(None, words)).most_common()]


def _changes(now: Timeline, trial: Timeline, about: Sequence[str]) -> Text:
    """How the chances would change: of those whom the entry is `about`, or else of those who move most."""
    if not (moved := _by_distance(now, trial, 1e-9)):
        return dim(tr("The chances stay as they are."))
    names = [name for name in moved if name in about]
    if not names:
        names = [
            name for name in moved[: _CHANGES_SHOWN * 3] if percent_of(now, name) != percent_of(trial, name)
        ]
    shown = (
        line(f"{name} {percent_of(now, name)} → ", bold(percent_of(trial, name)))
        for name in names[:_CHANGES_SHOWN]
    )
    return Text(", ").join(shown) or dim(tr("The chances hardly move."))


def _warnings(now: Timeline, trial: Trial) -> Iterator[str]:
    """What the viewer may not expect of an entry."""
    before, after = now.face_value.now.logs, trial.timeline.face_value.now.logs
    if cleared := [name for name, value in after.items() if value == IMPOSSIBLE != before.get(name)]:
        yield tr("This rules out {names} for good: no later clue can bring them back.", names=listed(cleared))
    step = trial.steps[0]
    yield from leaver_warnings(step.entry, step.before.left)
    if waiting := step.entry.waiting_for:
        sets = listed([f"“{name}”" for name in waiting])
        yield tr("This waits, and counts once you fill {sets}.", sets=sets)
    if once := trial.timeline.counted_once(step):
        yield tr(
            "A clue and a fact about {names} are one event here: only the stronger counts. "
            "If they are not, give them different tasks.",
            names=listed(once),
        )


def _by_distance(one: Timeline, other: Timeline, least: float) -> list[str]:
    """The names whose chances differ by more than `least`, the largest difference first."""
    gaps = {name: abs(odds - one.odds.get(name, 0)) for name, odds in other.odds.items()}
    return sorted((name for name in gaps if gaps[name] > least), key=lambda name: -round(gaps[name], 9))
