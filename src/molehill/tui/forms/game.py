"""The forms for the game's own events: tests, exits, arrivals and the reveal."""

from collections.abc import Sequence

from molehill.season.entries import Entry
from molehill.season.names import bare, listed, split_cast
from molehill.season.reading import Raw
from molehill.text import Line, dim
from molehill.tui.forms import typed
from molehill.tui.forms.entry import EntryForm, Names, Numbered, one_or_list
from molehill.tui.forms.fields import Choice, Echoed, Field, Text
from molehill.tui.forms.form import Rows

_LEAVES, _SURVIVES, _NO_SCREENS = "leaves", "survives a red screen", "no screens shown"


class TestForm(EntryForm):
    kind = "test"
    label = "Test"
    arrows = "result"

    def set_up(self) -> None:
        self.out = self.names_field("Out", "out")
        self.exempt = self.names_field("Exempt", "exempt")
        jokers = (f"{name} {count}" for name, count in self.was("jokers", {}).items())
        self.jokers = Numbered("Jokers", self.session, self.game.playing, jokers, hint="names, how many")
        self.unseen = self.names_field("Unseen", "unseen", hint="screens not shown")
        self.reds = Text("Red screens among the unseen", str(self.raw.get("reds", "")), "1", size=3)
        nothing_shown = self.old and not self.old.out
        self.result = Choice(
            "Result", [_LEAVES, _SURVIVES, _NO_SCREENS], _NO_SCREENS if nothing_shown else None
        )
        settles = self.was("settles", self._opens_episode())
        self.settles = Choice("Ends the last test's cliffhanger?", ["yes", "no"], "yes" if settles else "no")
        self._chosen = [] if self.old else [name for name in self.session.chosen if name in self.game.playing]

    def _opens_episode(self) -> bool:
        """A cliffhanger is ended before the next episode's tasks begin."""
        steps = self.session.timeline.steps
        latest = next((step.entry for step in reversed(steps) if step.entry.role != "comparison"), None)
        return bool(
            self.game.cliffhanger and latest and (latest.kind == "test" or latest.episode < self.episode)
        )

    def rows(self) -> Rows:
        if self.old and self.out.text and not self.old.out and self.result.chosen == _NO_SCREENS:
            self.result.chosen = _LEAVES
        self.out.default = () if self.unseen.text or self.result.chosen == _NO_SCREENS else self._chosen
        rows: list[list[Field]] = [[self.out, self.exempt], [self.jokers, self.unseen]]
        rows.append([self.reds if self.unseen.text else self.result])
        return [
            *rows,
            *([[self.settles]] if self.game.cliffhanger or self.was("settles") else []),
            [self.note],
        ]

    def adjust(self, by: int) -> None:
        (self.settles if self.focused is self.settles else self.result).step(-by)

    def values(self) -> Raw:
        self.rows()
        if self.out.text and (self.unseen.text or self.result.chosen == _NO_SCREENS):
            raise ValueError("Someone is out, so their screen was shown. Empty Out, or Unseen and Result.")
        shown = not self.unseen.text and self.result.chosen != _NO_SCREENS
        reds = typed.whole(self.reds.text or "1", "") if self.unseen.text else 1
        return {
            "out": self.out.required("Type who saw a red screen.") if shown else [],
            "unseen": self.unseen.names,
            "reds": None if reds == 1 else reds,
            "exempt": self.exempt.names,
            "jokers": {name: typed.whole(count or "1", "") for name, count in self.jokers.pairs.items()},
            "settles": self.settles in self.fields and self.settles.chosen == "yes",
        }

    def done(self, entries: Sequence[Entry]) -> str:
        return (
            f"that {listed(entries[1].named())} survived a red screen"
            if entries[1:]
            else super().done(entries)
        )

    def raws(self) -> list[Raw]:
        test = super().raws()[0]
        if self.result.chosen != _SURVIVES or "out" not in test:
            return [test]
        return [
            test,
            {"episode": self.episode, "kind": "return", "who": test["out"], "note": "Survived a red screen"},
        ]


class ExitForm(EntryForm):
    kind = "exit"
    label = "Leaves without a test"
    arrows = "the mole or not"

    def set_up(self) -> None:
        self.who = self.names_field("Who", "who", self.session.chosen)
        self.was_mole = Choice("Was that the mole?", ["no", "yes, so there is a new mole"])

    def rows(self) -> Rows:
        return [[self.who], [self.was_mole], [self.note]]

    def adjust(self, by: int) -> None:
        self.was_mole.step(by)

    def values(self) -> Raw:
        kind = "exit" if self.was_mole.chosen == "no" else "new-mole"
        return {"kind": kind, "who": one_or_list(self.who.required("Type who left."))}


class NewMoleForm(EntryForm):
    kind = "new-mole"
    label = "New mole"

    def set_up(self) -> None:
        self.who = self.names_field("Old mole", "who", hint="who leaves; empty if you were not told")

    def rows(self) -> Rows:
        return [[self.who], [self.note]]

    def values(self) -> Raw:
        return {"who": one_or_list(self.who.names)}

    def summary(self, entry: Entry) -> Line:
        return [dim("Earlier evidence stops counting")]


class ReturnForm(EntryForm):
    kind = "return"
    label = "Comes back"

    def set_up(self) -> None:
        gone = list(self.game.left)
        default = [name for name in self.session.chosen if name in gone] or gone[-1:]
        self.who = Names("Who", self.session, gone, self.was("who", ()), default)
        self.chance = Text(
            "Chance", typed.retyped(self.raw.get("chance")), "a third of their odds before leaving"
        )

    def rows(self) -> Rows:
        return [[self.who], [self.chance], [self.note]]

    def values(self) -> Raw:
        chance = typed.chance(self.chance.text) if self.chance.text else None
        return {"who": one_or_list(self.who.required("Nobody has left yet.")), "chance": chance}


class JoinForm(EntryForm):
    kind = "join"
    label = "Joins"

    def set_up(self) -> None:
        self.who = Echoed(
            "New names",
            ", ".join(self.was("who", ())),
            "separated by commas",
            lambda: ", ".join(self._names()),
        )
        self.chance = Text("Chance", typed.retyped(self.raw.get("chance")), "an even share")

    def _names(self) -> list[str]:
        unchanged = self.old and self.who.value == ", ".join(self.old.who)
        return list(self.old.who) if unchanged else split_cast(f"{self.who.value},")

    def rows(self) -> Rows:
        return [[self.who], [self.chance], [self.note]]

    def values(self) -> Raw:
        if not (names := self._names()):
            raise ValueError("Type the newcomer's name.")
        for known in self.game.known.difference(self.was("who", ())):
            if bare(known) in map(bare, names):
                raise ValueError(f"{known} is already in this season. Add an initial, or log a comeback.")
        return {
            "who": one_or_list(names),
            "chance": typed.chance(self.chance.text) if self.chance.text else None,
        }


class RevealForm(EntryForm):
    kind = "reveal"
    label = "The reveal"

    def set_up(self) -> None:
        self.who = self.names_field("The mole", "who", self.session.chosen)

    def rows(self) -> Rows:
        return [[self.who], [self.note]]

    def values(self) -> Raw:
        return {"who": one_or_list(self.who.required("Type who the mole was."))}

    def summary(self, entry: Entry) -> Line:
        keys = self.session.keys
        return [dim(f"After this, {keys.shown('menu')} {keys.shown('review')} scores your season.")]
