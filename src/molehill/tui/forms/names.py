"""The fields that take names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from molehill.errors import BadValue
from molehill.language import tr
from molehill.lines.reading import Incomplete, read
from molehill.season.names import NOT, Complement, Reference, Roster, tidy
from molehill.season.reading import Raw
from molehill.tui.forms.fields import Completer, Field, completed_to
from molehill.tui.session import Session


class NamesField(Field):
    """The starts of names and sets. The `likely` go first, and with nothing typed it stands for `default`."""

    line_break = ", "
    is_only_names = True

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
        return self.session.derived.roster

    def _completed(self, value: str) -> str | None:
        word = re.split(r"[,;:\s]", value)[-1]
        matches = self.roster.starting(word, self.likely, sets=True) if word else []
        return completed_to(value, word, matches)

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


class JokersField(NamesField):
    """Prizes, as their line takes them: "ann 2 bo", or "ann 2 jokers, bo exempt"."""

    is_only_names = False

    @property
    def prize(self) -> Raw:
        scene = replace(self.session.derived.scene, chosen="prize")
        try:
            entries = read(self.value, scene).entries if self.text else [{"kind": "prize"}]
        except Incomplete:
            entries = []
        if [entry["kind"] for entry in entries] != ["prize"] or entries[0].keys() & {"not_exempt", "note"}:
            raise BadValue(tr("Type names, each with how many jokers they played."))
        return entries[0]

    def understood(self) -> str:
        prize = self.prize
        jokers = ", ".join(with_numbers(prize.get("jokers", {})))
        exempt = tr("exempt: {names}", names=", ".join(prize["exempt"])) if "exempt" in prize else ""
        return "; ".join(filter(None, (jokers, exempt)))


def with_numbers(numbers: dict[str, int]) -> list[str]:
    """As JokersField takes them."""
    return [f"{name} {number}" for name, number in numbers.items()]
