"""The forms for what is kept without moving the odds: polls, beliefs and notes."""

from molehill.analysis.polls import poll_odds
from molehill.season.entries import Entry, Poll
from molehill.season.reading import Raw
from molehill.season.values import read_chance
from molehill.text import Line, dim, line
from molehill.tui.forms import typed
from molehill.tui.forms.entry import EntryForm, Numbered, most_used, one_or_list
from molehill.tui.forms.fields import Text, Word
from molehill.tui.forms.form import Rows
from molehill.views.words import percent

_EVEN = "50%"


class PollForm(EntryForm):
    """One pick with how sure it is, or names with numbers: shares if they have a % sign, else votes."""

    kind = "poll"
    label = "Poll"
    arrows = "how sure"

    def set_up(self) -> None:
        entries = self.session.timeline.season.entries
        used = most_used(entry.source for _, entry in entries if isinstance(entry, Poll))
        self.source = Word(
            "Source", self.was("source", ""), "forum, or a friend's name", [*used, "forum", "gut"]
        )
        numbers = {name: typed.retyped(share) for name, share in (self.was("shares") or {}).items()}
        numbers |= {name: str(votes) for name, votes in (self.was("votes") or {}).items()}
        written = (f"{name} {number}" for name, number in numbers.items())
        hint = "a name; or shares: ann 40% bo 25%; or votes: ann 12 bo 5"
        self.picks = Numbered("Pick", self.session, self.game.playing, written, self.session.marked, hint)
        self.sure = Text("How sure", hint=_EVEN)

    def _has_numbers(self) -> bool:
        try:
            return any(self.picks.pairs.values())
        except ValueError:
            return False

    def rows(self) -> Rows:
        return [[self.source], [self.picks], [self.note] if self._has_numbers() else [self.sure, self.note]]

    def adjust(self, by: int) -> None:
        self.sure.set(typed.stepped(self.sure.text, by))

    def values(self) -> Raw:
        if not self.source.text:
            raise ValueError("Type whose view this is.")
        if not (picks := self.picks.pairs):
            raise ValueError("Type the start of a name.")
        source = {"source": self.source.text}
        if not any(picks.values()):
            sure = typed.chance(self.sure.text or _EVEN)
            return source | {
                "shares": dict.fromkeys(
                    picks, sure if len(picks) == 1 else f"{read_chance(sure) / len(picks) * 100:.4g}%"
                )
            }
        if not all(picks.values()):
            raise ValueError("Give every name a number, or none.")
        if all(number.isdecimal() for number in picks.values()):
            return source | {"votes": {name: int(number) for name, number in picks.items()}}
        return source | {"shares": {name: typed.chance(number) for name, number in picks.items()}}

    def summary(self, entry: Entry) -> Line:
        assert isinstance(entry, Poll)
        if not (odds := poll_odds(entry, self.game.playing)):
            return [dim("Nobody in the game has any support, so this will not be scored.")]
        shown = ", ".join(f"{name} {percent(odds[name])}" for name in entry.named()[:4] if name in odds)
        return line(
            f"{'Votes' if entry.votes else 'Shares'}: {shown}",
            dim("; the others none" if entry.votes else "; the others share the rest"),
        )


class GutForm(PollForm):
    label = "Your gut's pick"
    hides_odds = True

    def set_up(self) -> None:
        super().set_up()
        self.source.set("gut")
        self.picks.hint = "who do you feel it is?"

    def rows(self) -> Rows:
        return super().rows()[1:]


class BeliefForm(EntryForm):
    kind = "belief"
    label = "Belief"
    arrows = "chance"

    def set_up(self) -> None:
        self.who = self.names_field("The mole is", "who", self.session.chosen)
        self.chance = Text("Chance", typed.retyped(self.raw.get("chance")), _EVEN)
        self.given = self.names_field("Provided", "given", hint="the bet is off unless it is one of these")

    def rows(self) -> Rows:
        return [[self.who], [self.chance], [self.given], [self.note]]

    def adjust(self, by: int) -> None:
        self.chance.set(typed.stepped(self.chance.text, by))

    def values(self) -> Raw:
        who = one_or_list(self.who.required("Type the start of a name."))
        return {"who": who, "chance": typed.chance(self.chance.text or _EVEN), "given": self.given.names}

    def summary(self, entry: Entry) -> Line:
        keys = self.session.keys
        return [dim(f"It moves no odds. {keys.shown('menu')} {keys.shown('beliefs')} checks your beliefs.")]


class NoteForm(EntryForm):
    kind = "note"
    label = "Note"

    def set_up(self) -> None:
        self.who = self.names_field("About", "who", self.session.marked, "nobody in particular")

    def rows(self) -> Rows:
        return [[self.note], [self.who]]

    def values(self) -> Raw:
        if not self.note.text:
            raise ValueError("Type what you saw.")
        return {"who": one_or_list(self.who.names)}
