"""What the forms for every kind of entry share: names, the preview of the odds, and saving."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from molehill.analysis.overlap import possible_twin
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError, SeasonError
from molehill.season.entries import Entry
from molehill.season.names import fold, listed, nearest
from molehill.season.reading import Raw
from molehill.season.strengths import USUAL_TAGS
from molehill.stats.logs import IMPOSSIBLE
from molehill.store import edits
from molehill.store.changes import Conflict, Target
from molehill.text import Line, Span, bold, clip, dim, join, line, plain
from molehill.tui.forms.fields import Echoed, Text, Word
from molehill.tui.forms.form import Form, Outcome
from molehill.tui.session import Session
from molehill.views.words import gist, live_percent, reweighing

_NUMBER_NEXT = re.compile(r"[\s=:]*(\d+(?:[.,/:]\d+)?(?:\s*%)?)(?![^\s,])")
_CHANGES_SHOWN = 3
EVERYONE_ELSE = ("*", "rest")


class Names(Echoed):
    """The starts of names. With nothing typed it stands for `default`."""

    def __init__(
        self,
        label: str,
        session: Session,
        likely: Sequence[str],
        value: Iterable[str] = (),
        default: Sequence[str] = (),
        hint: str = "",
    ) -> None:
        super().__init__(label, ", ".join(value), hint, self._understood)
        self.session, self.likely, self.default = session, likely, default

    def _understood(self) -> str:
        return ", ".join(self.names)

    @property
    def names(self) -> list[str]:
        return self.session.roster.complete_all(self.value, self.likely) if self.text else list(self.default)

    def required(self, question: str) -> list[str]:
        if not self.names:
            raise ValueError(question)
        return self.names


class Numbered(Names):
    """Names, each with an optional number after it: "ann 2, bo"."""

    def _understood(self) -> str:
        return ", ".join(f"{name} {number}".rstrip() for name, number in self.pairs.items())

    @property
    def pairs(self) -> dict[str, str]:
        pairs, rest = {}, self.text.strip(", ")
        while rest:
            name, rest = self.session.roster.complete_first(rest, self.likely)
            if name in pairs:
                raise ValueError(f"{name} is there twice. Type the name once, with a number after it.")
            number = _NUMBER_NEXT.match(rest)
            pairs[name], rest = (number[1], rest[number.end() :]) if number else ("", rest)
            rest = rest.lstrip(", ")
        return pairs if self.text else dict.fromkeys(self.default, "")


def one_or_list(names: Sequence[str]) -> str | list[str]:
    return names[0] if len(names) == 1 else list(names)


def most_used(words: Iterable[str]) -> list[str]:
    return [word for word, _ in Counter(filter(None, words)).most_common()]


class EntryForm(Form):
    """Adds an entry to the episode on view or, given a `target`, edits that one."""

    kind = ""
    label = ""
    repeats = False

    def __init__(self, session: Session, target: Target | None = None) -> None:
        super().__init__()
        self.session, self.target = session, target
        self.raw: Raw = target.raw if target else {}
        # Typed loosely, as each form knows which kind of entry it edits.
        self.old: Any = session.season.log[target.near] if target else None
        self.episode: int = self.old.episode if self.old else session.episode
        self.game = session.game_before(self.kind, target)
        self.title = f"{'Edit: ' * bool(target)}{self.label}, episode {self.episode}"
        self.note = Text("Note", self.was("note", ""))
        self.just_saved: Line = []
        self._tags: list[str] = []
        self.set_up()

    def set_up(self) -> None:
        raise NotImplementedError

    def values(self) -> Raw:
        """The keys of this kind. Those that are empty are left out."""
        raise NotImplementedError

    def was(self, key: str, otherwise: Any = None) -> Any:
        return getattr(self.old, key, otherwise)

    def names_field(self, label: str, key: str, default: Sequence[str] = (), hint: str = "") -> Names:
        return Names(
            label, self.session, self.game.playing, self.was(key, ()), () if self.target else default, hint
        )

    def tag_field(self) -> Word:
        used = most_used(fold(entry.tag) for _, entry in self.session.timeline.season.entries if entry.tag)
        choices = list(dict.fromkeys((*used, *self.session.season.trust, *USUAL_TAGS)))
        self._tags = choices
        return Word("Tag", self.was("tag", ""), f"{', '.join(choices[:2])}…", choices)

    def raws(self) -> list[Raw]:
        values = self.values()
        note = self.note.value if self.note.value == self.was("note") else self.note.text
        raw = {"episode": self.episode, "kind": self.kind, **values}
        raw |= {"tag": raw.pop("tag", self.was("tag")), "note": note, "off": self.was("off")}
        return [{key: value for key, value in raw.items() if value or type(value) in (int, float)}]

    def _tried(self) -> tuple[list[Raw], list[Entry], Timeline]:
        raws = self.raws()
        try:
            entries = [edits.entry_of(raw, self.session.season) for raw in raws]
        except SeasonError as error:
            raise MolehillError(error.problems[0].message) from None
        return raws, entries, self.session.trial(entries, self.target)

    def summary(self, entry: Entry) -> Line:
        """What the form has to say about the entry, ahead of the odds."""
        return []

    def done(self, entries: Sequence[Entry]) -> str:
        return gist(entries[0])

    def preview(self) -> list[Line]:
        if self.just_saved:
            return [self.just_saved]
        _, entries, trial = self._tried()
        hidden = self.session.odds_are_hidden or entries[0].role == "comparison" or self.kind == "reveal"
        parts = [self.summary(entries[0]), [] if hidden else self._changes(entries[0], trial)]
        return [join(filter(None, parts), dim("  ·  ")), *self._warnings(entries[0], trial)]

    def _changes(self, entry: Entry, trial: Timeline) -> Line:
        now = self.session.timeline
        moved = {name: abs(odds - now.odds.get(name, 0)) for name, odds in trial.odds.items()}
        about = entry.named() if entry.kind == "clue" else ()
        names = sorted(
            (name for name in moved if moved[name] > 1e-9),
            key=lambda name: (name not in about, -round(moved[name], 9)),
        )
        shown = {
            name: (live_percent(now.odds, name, now.now), live_percent(trial.odds, name, trial.now))
            for name in names
        }
        names = [name for name in names if name in about or shown[name][0] != shown[name][1]]
        changes = [
            line(f"{name} {shown[name][0]} → ", bold(shown[name][1]))
            for name in names[: min(len(about), _CHANGES_SHOWN) or _CHANGES_SHOWN]
        ]
        step = next((step for step in reversed(trial.steps) if step.entry is entry), None)
        return (
            line(join(changes, ", "), dim(reweighing(step) if step else ""))
            if changes
            else [dim("The odds hardly move." if shown else "The odds stay as they are.")]
        )

    def _warnings(self, entry: Entry, trial: Timeline) -> list[Line]:
        before = self.session.timeline.now.standing.logs
        warnings = []
        cleared = [
            name for name, value in trial.now.standing.logs.items() if value == IMPOSSIBLE != before.get(name)
        ]
        if cleared:
            warnings.append(f"This rules out {listed(cleared)} for good: no later clue can bring them back.")
        if entry.kind == "clue" and (gone := [name for name in entry.named() if name in self.game.left]):
            warnings.append(f"{listed(gone)} had left by then.")
        if (
            entry.tag
            and entry.word not in self._tags
            and (usual := nearest(entry.word, self._tags, closeness=0.8))
        ):
            warnings.append(f"“{entry.tag}” is a new tag. Did you mean “{usual}”?")
        if twin := possible_twin(self.session.timeline.season, entry):
            warnings.append(f"This may count one event twice, with “{plain(clip(gist(twin), 36))}”.")
        return [[Span(warning, "warn")] for warning in warnings]

    def press(self, key: str, character: str | None) -> Outcome:
        self.just_saved = []
        return super().press(key, character)

    def submit(self) -> Outcome:
        session, target = self.session, self.target
        session.refresh()
        try:
            raws, entries, _ = self._tried()
            if target:
                session.apply(f"Changed to {gist(entries[0])}", lambda now: edits.rewrite(now, target, raws))
                return None
        except Conflict as conflict:
            self.target = None
            raise MolehillError(f"{conflict} Enter adds yours as a new entry.") from None
        place = session.season.place_for(entries[0])
        session.apply(f"Logged {self.done(entries)}", lambda now: edits.add(now, raws))
        session.marked, session.just_logged = [], place
        return self._again(entries[0]) if self.repeats else None

    def _again(self, saved: Entry) -> "EntryForm":
        following = type(self)(self.session)
        following.just_saved = line(Span(f"Logged {gist(saved)}. ", "good"), dim("Type the next, or Esc."))
        return following
