"""The form for a clue."""

from molehill.season.entries import Clue, Entry
from molehill.season.names import listed
from molehill.season.reading import Raw
from molehill.season.strengths import STRENGTHS, strength_of
from molehill.text import Line, clip, dim, line, plain
from molehill.tui.forms import typed
from molehill.tui.forms.entry import EntryForm, one_or_list
from molehill.tui.forms.fields import Text, options_line
from molehill.tui.forms.form import Rows
from molehill.views.words import clue_ratio, times

_LONGEST_IN_FULL = 6
_WORDS = list(STRENGTHS)


class _Strength(Text):
    """A word, picked with the arrows, unless a ratio is typed."""

    def __init__(self) -> None:
        super().__init__("Strength")
        self.word = _WORDS[0]
        self.is_overruled = False

    def show(self, width: int, focused: bool) -> Line:
        if self.value:
            return line("×", super().show(width - 1, focused))
        words = options_line(_WORDS, None if self.is_overruled else self.word, width, focused)
        return clip(line(words, dim("  or type a ratio" * focused)), width)


class ClueForm(EntryForm):
    kind = "clue"
    label = "Suspicious"
    arrows = "strength"
    against = True

    def set_up(self) -> None:
        self.who = self.names_field("Who", "who", self.session.chosen)
        self.tag = self.tag_field()
        self.strength = _Strength()
        self.if_mole = Text("", typed.retyped(self.raw.get("if_mole")), size=5)
        self.if_not = Text("And if not?", typed.retyped(self.raw.get("if_not")), size=5)
        if self.old:
            ratio = clue_ratio(self.old)
            self.against, self.title = ratio >= 1, f"Edit: Clue, episode {self.episode}"
            self.strength.word = strength_of(ratio) if strength_of(ratio) in STRENGTHS else _WORDS[0]
            if self.old.ratio is not None and self._worded_ratio() != self.raw["ratio"]:
                self.strength.set(str(self.raw["ratio"]))

    def rows(self) -> Rows:
        try:
            who = plain(clip(listed(self.who.names, "or"), 20)) or "one"
        except ValueError:
            who = "one"
        short, full = (f"If {who} is the mole, how often{end}?" for end in ("", " does this happen"))
        # Both questions stay on one row of 80 columns, so that the form keeps its height as a name is typed.
        self.if_mole.label, self.if_mole.short_label = full if len(who) <= _LONGEST_IN_FULL else short, short
        self.strength.is_overruled = bool(self.if_mole.text or self.if_not.text)
        return [[self.who], [self.tag, self.note], [self.strength], [self.if_mole, self.if_not]]

    def adjust(self, by: int) -> None:
        for field in (self.strength, self.if_mole, self.if_not):
            field.set("")
        position = _WORDS.index(self.strength.word) + by
        if position < 0 and self.target:
            self.against = not self.against
        self.strength.word = _WORDS[max(0, min(len(_WORDS) - 1, position))]

    def _worded_ratio(self) -> str | float:
        ratio = STRENGTHS[self.strength.word]
        if self.against:
            return typed.ratio(str(ratio))
        return "2/3" if ratio == 1.5 else 1 / ratio

    def values(self) -> Raw:
        values: Raw = {"who": one_or_list(self.who.required("Type the start of a name."))}
        if self.if_mole.text or self.if_not.text:
            if not (self.if_mole.text and self.if_not.text):
                raise ValueError("Answer both questions, such as 75% and 50%, or neither.")
            values |= {"if_mole": typed.chance(self.if_mole.text), "if_not": typed.chance(self.if_not.text)}
        else:
            values["ratio"] = typed.ratio(self.strength.text) if self.strength.text else self._worded_ratio()
        return values | {"tag": self.tag.text}

    def summary(self, entry: Entry) -> Line:
        assert isinstance(entry, Clue)
        ratio = clue_ratio(entry)
        side = "" if ratio == 1 else ", against" if ratio > 1 else ", in favour"
        return line(f"{times(ratio)} {strength_of(ratio)}{side}")


class ClearingForm(ClueForm):
    label = "Clears"
    against = False
