"""The fields that take names."""

import re
from collections.abc import Iterable, Sequence

from molehill.errors import BadValue
from molehill.language import tr
from molehill.season import typed
from molehill.season.names import NOT, Complement, Reference, Roster, bare, tidy
from molehill.season.typed_prizes import prizes
from molehill.tui.forms.fields import Completer, Field
from molehill.tui.session import Session


def one_or_list(names: Sequence[str]) -> str | list[str]:
    return names[0] if len(names) == 1 else list(names)


class Names(Field):
    """The starts of names and sets. The `likely` go first, and with nothing typed it stands for `default`."""

    line_break = ", "

    def __init__(
        self,
        name: str,
        label: str,
        session: Session,
        likely: Sequence[str],
        value: Iterable[str] = (),
        default: Sequence[str] = (),
        hint: str = "",
    ) -> None:
        super().__init__(name, label, ", ".join(value), hint)
        self.session, self.likely, self.default = session, likely, default
        # Whom "rest" stands for, if not all the likely.
        self.rest: Sequence[str] | None = None
        self.suggester = Completer(self._completed)

    @property
    def roster(self) -> Roster:
        return self.session.sight.roster

    def _completed(self, value: str) -> str | None:
        word = re.split(r"[,;:\s]", value)[-1]
        matches = self.roster.starting(word, self.likely, sets=True) if word else []
        fits = len(matches) == 1 and bare(matches[0][: len(word)]) == bare(word)
        return value + matches[0][len(word) :] if fits else None

    def read(self) -> list[str]:
        return self.roster.complete_all(self.value, self.likely, self.rest)

    @property
    def items(self) -> list[str]:
        """Names and sets, as they go in the file."""
        return self.read() if self.text else list(self.default)

    @property
    def people(self) -> tuple[str, ...]:
        return self.roster.expand(self.items, self.likely or None)

    def required(self, question: str) -> list[str]:
        if not (items := self.items):
            raise BadValue(question)
        return items

    def spelt_out(self, items: Sequence[str], pool: Sequence[str] = ()) -> str:
        """A set is followed by those whom it stands for, of the `pool` or else the likely."""
        among = pool or self.likely or None

        def shown(item: str) -> str:
            if not isinstance(item, Reference):
                return item
            words = tr("not {set}", set=item.subject) if isinstance(item, Complement) else item
            people = () if self.roster.waiting_for([item]) else self.roster.expand([item], among)
            return f"{words} ({', '.join(people) or '?'})"

        return ", ".join(map(shown, items))

    def understood(self) -> str:
        return self.spelt_out(self.items)

    def set_in_mind(self) -> str:
        """What is typed and is nobody yet, or else the last set that is typed."""
        text, last = tidy(self.value), ""
        while text := text.lstrip(", "):
            try:
                item, text = self.roster.complete_item(text, self.likely)
            except BadValue:
                first, _, rest = text.partition(" ")
                return (rest if first.lower() in NOT else text).split(",")[0]
            last = item.subject if isinstance(item, Reference) else last
        return last


class Numbered(Names):
    """Names, each with an optional number after it: "ann 2, bo"."""

    @property
    def pairs(self) -> dict[str, str]:
        return (
            typed.numbered(self.value, self.roster, self.likely)
            if self.text
            else dict.fromkeys(self.default, "")
        )

    def wholes(self, otherwise: int = 1) -> dict[str, int]:
        return {name: typed.whole(number) if number else otherwise for name, number in self.pairs.items()}

    def understood(self) -> str:
        return ", ".join(f"{name} {number}".rstrip() for name, number in self.pairs.items())


class Jokers(Numbered):
    """The prize may be named, as in "ann 2 jokers, bo vrijstelling"."""

    @property
    def pairs(self) -> dict[str, str]:
        return prizes(self.value, self.roster, self.likely).jokers if self.text else super().pairs

    @property
    def exempt(self) -> list[str]:
        return prizes(self.value, self.roster, self.likely).exempt

    def understood(self) -> str:
        exempt = tr("exempt: {names}", names=self.spelt_out(self.exempt)) if self.exempt else ""
        return "; ".join(filter(None, (super().understood(), exempt)))

    def along_with(self, exempt: Names) -> list[str]:
        """All who are exempt, by this field or by their own."""
        return list(dict.fromkeys([*exempt.items, *self.exempt]))


def with_numbers(numbers: dict[str, int]) -> list[str]:
    """As a Numbered takes them."""
    return [f"{name} {number}" for name, number in numbers.items()]
