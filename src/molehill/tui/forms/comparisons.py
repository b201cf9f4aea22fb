"""The forms for what is kept without moving the odds: polls, stakes, beliefs and notes."""

from contextlib import suppress

from textual import events

from molehill.analysis.polls import poll_odds
from molehill.analysis.staking import Staking, staking
from molehill.errors import BadValue
from molehill.language import later, tr
from molehill.season import typed, typed_poll
from molehill.season.entries import Entry, Poll, Stake
from molehill.season.reading import Raw
from molehill.season.strengths import source_label
from molehill.season.values import read_chance
from molehill.store.friends import read_friends
from molehill.text import Cell, dim, line
from molehill.tui.forms.entry import EntryForm, most_used
from molehill.tui.forms.fields import Field, Word
from molehill.tui.forms.form import Rows, show
from molehill.tui.forms.names import Names, Numbered, one_or_list, with_numbers
from molehill.views.points import stake_words
from molehill.views.words import percent

_EVEN = "50%"
_NAMES_SHOWN = 4


class _Picks(Names):
    # A paste that was refused, on one line, and why. As one line it would be refused for a poorer reason.
    _refused: tuple[str, BadValue] | None = None

    @property
    def poll(self) -> typed_poll.TypedPoll:
        if not self.text:
            return typed_poll.TypedPoll("names", dict.fromkeys(self.default, ""))
        try:
            return typed_poll.poll(self.value, self.roster, self.likely)
        except BadValue:
            if self._refused and self._refused[0] == self.value:
                raise self._refused[1] from None
            raise

    def pasted(self, text: str) -> str:
        """Columns from a spreadsheet or a page become one line, as it could have been typed."""
        try:
            return str(typed_poll.poll(text, self.roster, self.likely))
        except BadValue as error:
            self._refused = super().pasted(text.replace("\t", " ")), error
            return self._refused[0]

    def understood(self) -> str:
        return str(self.poll)


class _Source(Word):
    """The form opens here, so this is where a whole poll gets pasted."""

    picks: _Picks

    def on_paste(self, event: events.Paste) -> None:
        try:
            is_poll = typed_poll.poll(event.text, self.picks.roster, self.picks.likely).key != "names"
        except BadValue:
            is_poll = len(event.text.strip().splitlines()) > 1
        if is_poll:
            self.picks.select_all()
            self.picks.on_paste(event)


class PollForm(EntryForm):
    """One pick with how sure it is, or names with numbers: shares if they have a % sign, else votes."""

    kind = "poll"
    label = later("Poll")
    arrows = later("how sure")
    joins_task = False

    def set_up(self) -> None:
        used = most_used(
            entry.source for _, entry in self.session.timeline.season.entries if isinstance(entry, Poll)
        )
        self.source = _Source(
            "source",
            tr("Source"),
            source_label(self.was("source", "")),
            tr("forum, or a friend's name"),
            [source_label(each) for each in (*used, "forum", "gut")],
        )
        numbers = {name: typed.retyped(share) for name, share in (self.was("shares") or {}).items()}
        written = [
            *(f"{name} {share}" for name, share in numbers.items()),
            *with_numbers(self.was("votes") or {}),
        ]
        hint = tr("a name; or shares: ann 40% bo 25%; or votes: ann 12 bo 5")
        self.picks = _Picks(
            "picks", tr("Pick"), self.session, self.game.playing, written, self.session.marked, hint
        )
        self.source.picks = self.picks
        self.sure = Field("sure", tr("How sure"), hint=_EVEN)

    def own_rows(self) -> Rows:
        return [[self.source], [self.picks], [self.sure, self.note]]

    def align_fields(self) -> None:
        with suppress(BadValue):
            show(self.sure, self.picks.poll.key == "names")

    def action_adjust(self, by: int) -> None:
        self.sure.put(typed.stepped(self.sure.text, by))

    def values(self) -> Raw:
        key, picks = self.picks.poll
        if not self.source.text:
            raise BadValue(tr("Type whose view this is."))
        source = "gut" if self.source.text == source_label("gut") else self.source.text
        if not picks:
            raise BadValue(tr("Type the start of a name."))
        if key != "names":
            return {"source": source, key: picks}
        sure = typed.chance(self.sure.text or _EVEN)
        each = sure if len(picks) == 1 else f"{read_chance(sure) / len(picks) * 100:.4g}%"
        return {"source": source, "shares": dict.fromkeys(picks, each)}

    def summary(self, entry: Entry) -> Cell:
        assert isinstance(entry, Poll)
        if not (odds := poll_odds(entry, self.game.playing)):
            return dim(tr("Nobody in the game has any support, so this will not be scored."))
        named = [name for name in entry.named() if name in odds]
        shown = ", ".join(f"{name} {percent(odds[name])}" for name in named[:_NAMES_SHOWN])
        shown += ", …" if named[_NAMES_SHOWN:] else ""
        words = (
            tr("By the votes: {shares}.", shares=shown)
            if entry.votes
            else tr("Shares: {shares}.", shares=shown)
        )
        if not (others := [name for name in odds if name not in named]):
            return words
        rest = (
            tr("The others share what is left.")
            if odds[others[0]]
            else tr("That leaves nothing for the others.")
        )
        return line(words, " ", dim(rest))


class GutForm(PollForm):
    label = later("Your gut's pick")
    hides_odds = True

    def set_up(self) -> None:
        super().set_up()
        self.source.put("gut")
        self.picks.hint = tr("which do you feel it is?") if self.is_question else tr("who do you feel it is?")

    def own_rows(self) -> Rows:
        return super().own_rows()[1:]


class StakeForm(EntryForm):
    """It starts from the advice. Names without a number share the points that are left."""

    kind = "stake"
    label = later("Stake your points")
    joins_task = False

    def set_up(self) -> None:
        session = self.session
        self._friends = read_friends(session.timeline, session.file.path)
        used = most_used(entry.by for _, entry in session.timeline.season.entries if isinstance(entry, Stake))
        players = list(dict.fromkeys([*used, *(friend.name for friend in self._friends)]))
        self.by = Word("by", tr("Player"), self.was("by", ""), tr("you, or else a friend's name"), players)
        most_first = sorted(self._staking().advice().items(), key=lambda pair: -pair[1])
        self._advice = {name: points for name, points in most_first if points}
        written = with_numbers(self.was("points", self._advice))
        self.points = Numbered(
            "points", tr("Points"), session, self.game.playing, written, hint=tr("ann 60 bo 40")
        )
        self.points.select_on_focus = not self.old

    def _staking(self) -> Staking:
        return staking(
            self.session.timeline, self._friends, self.by.text, self.target.place if self.target else None
        )

    def own_rows(self) -> Rows:
        return [[self.points], [self.by, self.note]]

    def values(self) -> Raw:
        if not (pairs := self.points.pairs):
            raise BadValue(tr("Type names, each with its points."))
        points, desk = self.points.wholes(otherwise=0), self._staking()
        if free := [name for name, number in pairs.items() if not number]:
            each, extra = divmod(max(0, desk.held - sum(points.values())), len(free))
            points |= {name: each + (at < extra) for at, name in enumerate(free)}
        is_unchanged = self.old and (points, self.by.text) == (self.old.points, self.old.by)
        self._words = "" if is_unchanged else stake_words(desk, points)
        return {"by": self.by.text, "points": points}

    def summary(self, entry: Entry) -> Cell:
        is_advice = isinstance(entry, Stake) and not entry.by and entry.points == self._advice
        if not is_advice:
            return self._words
        words = tr("This is the advice: type over it if you like.")
        if len(self.points.value) >= self.points.size.width > 0:
            words = tr("The advice is {stake}. Type over it if you like.", stake=self.points.value)
        return line(dim(words), " ", self._words)


class BeliefForm(EntryForm):
    kind = "belief"
    label = later("Belief")
    arrows = later("chance")
    joins_task = False

    def set_up(self) -> None:
        self.who = self.names_field(
            "who", tr("It is") if self.is_question else tr("The mole is"), self.session.chosen
        )
        self.chance = Field("chance", tr("Chance"), typed.retyped(self.raw.get("chance")), _EVEN)
        self.given = self.names_field(
            "given", tr("Provided"), hint=tr("the bet is off unless it is one of these")
        )

    def own_rows(self) -> Rows:
        return [[self.who], [self.chance], [self.given], [self.note]]

    def action_adjust(self, by: int) -> None:
        self.chance.put(typed.stepped(self.chance.text, by))

    def values(self) -> Raw:
        who = one_or_list(self.who.required(tr("Type the start of a name.")))
        return {"who": who, "chance": typed.chance(self.chance.text or _EVEN), "given": self.given.items}

    def summary(self, entry: Entry) -> Cell:
        return dim(
            tr(
                "It moves no chances. {keys} checks your beliefs.",
                keys=self.session.keymap.shown("menu", "beliefs"),
            )
        )


class NoteForm(EntryForm):
    kind = "note"
    label = later("Note")

    def set_up(self) -> None:
        self.who = self.names_field("who", tr("About"), self.session.marked, tr("nobody in particular"))

    def own_rows(self) -> Rows:
        return [[self.note], [self.who]]

    def values(self) -> Raw:
        if not self.note.text:
            raise BadValue(tr("Type what you saw."))
        return {"who": one_or_list(self.who.items)}
