"""The form for the test at the end of an episode."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from molehill.analysis.record import holdings
from molehill.errors import BadValue, MolehillError
from molehill.language import N_, listed, tr, trn
from molehill.season import typed
from molehill.season.entries import Entry, Test
from molehill.season.entries.game import is_counted_test
from molehill.season.limits import LAST_EPISODE
from molehill.season.reading import Raw
from molehill.store.lines.scenes import only_reading
from molehill.store.text import edits
from molehill.store.text.edits import Target
from molehill.text import Cell, styled
from molehill.tui.editing import Trial, next_logged_test, target_at
from molehill.tui.forms.entries.entry import EntryForm
from molehill.tui.forms.fields import Choice, Field
from molehill.tui.forms.form import Rows, show
from molehill.tui.forms.names import JokersField, with_numbers
from molehill.tui.forms.panel import Outcome
from molehill.tui.session import Session

_ANSWERS = {True: "yes", False: "no"}


class TestForm(EntryForm):
    """The result of a test. It also asks what the log leaves open: which episode, and which cliffhanger."""

    kind = "test"
    label = N_("Test")
    arrows = N_("choose")

    def set_up(self) -> None:
        held = {} if self.old else holdings(self.session.timeline.season)
        self.out = self.names_field("out", tr("Out"))
        self.exempt = self.names_field("exempt", tr("Exempt"))
        jokers_held = {name: each.jokers for name, each in held.items() if each.jokers}
        jokers = with_numbers(self.was("jokers", jokers_held))
        self.jokers = JokersField(
            "jokers", tr("Jokers"), self.session, self.game.playing, jokers, hint=tr("names, how many")
        )
        if held:
            self.exempt.put(", ".join(name for name, each in held.items() if each.exempt))
            self.exempt.select_on_focus = self.jokers.select_on_focus = True
        self.unseen = self.names_field("unseen", tr("Unseen"), hint=tr("screens not shown"))
        self.reds = Field("reds", tr("Red screens among the unseen"), str(self.raw.get("reds", "")), "1", 3)
        results = {
            "leaves": tr("leaves"),
            "survives": tr("survives a red screen"),
            "hidden": tr("no screens shown"),
        }
        result = "hidden" if self.old and not self.old.out else "leaves"
        self.result = Choice("result", tr("Result"), results, result)
        is_open = not self.old or self.old.may_settle(self.game.cliffhanger or ())
        settled = None if is_open else _ANSWERS[self.old.settles]
        answers = {"yes": tr("yes"), "no": tr("no")}
        self.settles = Choice("settles", tr("Ends the last test's cliffhanger?"), answers, settled)
        self.is_settled = Choice("is_settled", tr("Ended by the next test in the log?"), answers, None)
        self._may_settle = bool(self.game.cliffhanger or self.was("settles"))
        self._chosen = [] if self.old else [name for name in self.session.chosen if name in self.game.playing]
        self._since_test = None if self.old else self._since_the_last_test()
        self.place = Choice("place", tr("It is in"), places := self._places(), next(iter(places)))
        self._has_asked = self._since_test is None

    @classmethod
    def asking_about(cls, session: Session, raws: Sequence[Raw]) -> Self | None:
        """The form for a test that was typed as a line, if there is a question that only the form can ask."""
        form, test = cls(session), raws[0]
        for field in (form.out, form.exempt, form.unseen):
            field.put(", ".join(test.get(str(field.name), ())))
        form.jokers.put(", ".join(with_numbers(test.get("jokers", {}))))
        form.reds.put(str(test.get("reds", "")))
        form.note.put(test.get("note", ""))
        form.result.chosen = "survives" if raws[1:] else "leaves" if test.get("out") else "hidden"
        form.settles.chosen = _ANSWERS[test["settles"]] if "settles" in test else None
        form.starts_at = form.is_settled if form._since_test is None else form.place
        form._has_asked = True
        is_one_test = [raw["kind"] for raw in raws[1:]] in ([], ["return"])
        return form if is_one_test and (form._since_test is not None or form._next_test) else None

    def _since_the_last_test(self) -> list[int] | None:
        """The places of all entries from the first evidence after this episode's test, if it had one."""
        steps = [step for step in self.session.timeline.steps if step.entry.episode == self.episode]
        tests = [at for at, step in enumerate(steps) if is_counted_test(step.entry)]
        if not tests or not steps[tests[-1]].entry.can_end_episode or self.episode == LAST_EPISODE:
            return None
        if self.session.timeline.season.is_last_weeks_test(steps[tests[-1]].entry):
            return None
        later_steps = steps[tests[-1] + 1 :]
        first = next((at for at, step in enumerate(later_steps) if _is_on_screen(step.entry)), None)
        return [] if first is None else [step.place for step in later_steps[first:]]

    def _places(self) -> dict[str, str]:
        """The episodes that a second test may be in, with the likeliest first."""
        following = self.episode + 1
        places = {
            "next": tr("episode {episode}", episode=following),
            "here": tr("still {episode}", episode=self.episode),
        }
        if any(isinstance(entry, Test) and entry.episode == following for entry in self.session.season.log):
            return dict(reversed(places.items()))
        if not self._since_test:
            return places
        words = trn(
            "{episode}, with the last entry",
            "{episode}, with the last {count} entries",
            len(self._since_test),
            episode=places["next"],
        )
        return {"along": words} | places | {"next": tr("{episode} alone", episode=following)}

    def own_rows(self) -> Rows:
        optional = ((self.settles, self._may_settle), (self.place, self._since_test is not None))
        rows: Rows = [[self.out, self.exempt], [self.jokers, self.unseen], [self.result], [self.reds]]
        return [*rows, *([choice] for choice, applies in optional if applies), [self.is_settled], [self.note]]

    def align_fields(self) -> None:
        if self.old and self.out.text and not self.old.out and self.result.chosen == "hidden":
            self.result.chosen = "leaves"
        self.out.default = self._chosen if self._is_shown else ()
        show(self.reds, bool(self.unseen.text))
        show(self.result, not self.unseen.text)
        show(self.is_settled, self._next_test is not None)

    @property
    def _next_test(self) -> Target | None:
        """The next test in the log, if the viewer has watched it and it may end this one's cliffhanger."""
        if not self.unseen.text or (self._since_test is not None and self.place.chosen != "here"):
            return None
        session = self.session
        with suppress(MolehillError):
            unseen = set(self.unseen.people).difference(self.exempt.people)
            shows_nobody = unseen.union(self.exempt.people).issuperset(self.game.playing)
            if not shows_nobody and (found := next_logged_test(session, self.edited_place())):
                place, test = found
                if test.may_settle(unseen) and test.episode <= max(session.episode, session.progress.episode):
                    return target_at(session, place)
        return None

    @property
    def _is_shown(self) -> bool:
        """Whether a red screen was shown."""
        return not self.unseen.text and self.result.chosen != "hidden"

    def action_adjust(self, by: int) -> None:
        (self.focused if isinstance(self.focused, Choice) else self.result).action_step(-by)

    def on_choice_changed(self) -> None:
        self._has_asked |= self.focused is self.place

    def values(self) -> Raw:
        if self.out.text and not self._is_shown:
            raise BadValue(
                tr("Someone is out, so their screen was shown."), tr("Empty Out, or Unseen and Result.")
            )
        if self.out.text and not self.out.items:
            hint = tr(
                "Empty Out. Then ↑↓ choose the result, or Unseen takes the screens that were not shown."
            )
            raise BadValue(tr("Out is for whoever saw a red screen."), hint)
        reds = typed.whole(self.reds.text or "1") if self.unseen.text else 1
        out = self.out.required(tr("Type who saw a red screen.")) if self._is_shown else []
        unseen, exempt, prize = self.unseen.items, self.exempt.items, self.jokers.prize
        values = {
            "out": out,
            "unseen": unseen,
            "reds": None if reds == 1 else reds,
            "exempt": list(dict.fromkeys([*exempt, *prize.get("exempt", ())])),
            "jokers": prize.get("jokers", {}),
        }
        if self._may_settle and self.settles.chosen is None:
            return values | {"settles": self._only_reading(values)}
        return values | {"settles": self.settles.chosen == "yes"}

    def _only_reading(self, values: Raw) -> bool:
        if (settles := only_reading(self.entry_from(values), lambda raw: self.tried([raw]).timeline)) is None:
            raise _Unclear(
                tr("Is this one of the screens that were not shown?"), tr("Type y or n, and press Enter.")
            )
        return settles

    def raws(self) -> list[Raw]:
        [test] = super().raws()
        if self.settles.chosen == "no" and self._was_a_question(test):
            test["settles"] = False
        if self.result.chosen != "survives" or "out" not in test:
            return [test]
        comeback = {"kind": "return", "who": self.out.people, "note": tr("Survived a red screen")}
        return [test, self.entry_from(comeback)]

    def _was_a_question(self, test: Raw) -> bool:
        """Whether the test could end the cliffhanger, so that the file has to say that it does not."""
        shown = self.out.people if "out" in test else self.unseen.people
        return bool(shown) and set(shown) <= set(self.game.cliffhanger or ())

    def summary(self, trial: Trial) -> Cell:
        return self.jokers.understood() if self.jokers.has_focus and self.jokers.cuts_its_echo else ""

    def remark(self, trial: Trial) -> Cell:
        if self._since_test is not None and self.starts_at is self.place:
            return styled(tr("Episode {episode} had its test already.", episode=self.episode), "warn")
        return ""

    def done(self, entries: Sequence[Entry]) -> str:
        if entries[1:]:
            return tr("Logged that {names} survived a red screen", names=listed(entries[1].named()))
        return super().done(entries)

    def submit(self) -> Outcome:
        try:
            self.tried(self.raws())
        except _Unclear:
            self.go_to(self.settles)
            raise
        if not self._has_asked:
            self._has_asked = True
            self.go_to(self.place)
            cause = tr("Episode {episode} had its test already.", episode=self.episode)
            raise BadValue(cause, tr("Choose where this one belongs, and press Enter."))
        if (next_test := self._next_test) and not self.is_settled.chosen:
            self.go_to(self.is_settled)
            raise BadValue(tr("Does the next test show one of these screens? Type y or n, and press Enter."))
        moves_entries = bool(self._since_test) and self.place.chosen == "along"
        if self._since_test is not None and self.place.chosen != "here":
            self._go_on_to_the_next_episode()
        super().submit()
        if moves_entries:
            self.session.file.join_last_two()
        if next_test:
            self._write_whether_it_settles(next_test)
        if not self.old:
            self.session.named_task = None
        return None

    def _write_whether_it_settles(self, test: Target) -> None:
        """Puts the viewer's answer in the next test, as a part of the change that was just made."""
        file, raw = self.session.file, test.raw | {"settles": self.is_settled.chosen == "yes"}
        self.session.apply(file.done[-1].label, lambda now: edits.replace_entry(now, test, raw))
        file.join_last_two()

    def _go_on_to_the_next_episode(self) -> None:
        session, following = self.session, self.episode + 1
        if self._since_test and self.place.chosen == "along":
            target = target_at(session, self._since_test[0])
            label = trn(
                "Moved {count} entry to episode {episode}",
                "Moved {count} entries to episode {episode}",
                len(self._since_test),
                episode=following,
            )
            session.apply(
                label, lambda now: edits.move_to_episode(now, target, following, with_following=True)
            )
        session.view(following)
        self.episode, self._since_test = following, None


class _Unclear(BadValue):
    """The test may or may not end the cliffhanger, and that matters."""


def _is_on_screen(entry: Entry) -> bool:
    """Whether an entry is from the episode itself. A note, a poll or a stake may be from the week after."""
    return entry.role == "judgement" or (entry.is_seen_by_all and entry.role != "rule") or bool(entry.task)
