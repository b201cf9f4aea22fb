"""The fields that take names."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from molehill.errors import BadValue
from molehill.language import tr
from molehill.lines.reading import Incomplete, read
from molehill.season.names import NOT, tidy
from molehill.season.reading import Raw
from molehill.season.roster import Complement, Reference, Roster
from molehill.season.typed import first_item, name_list
from molehill.tui.forms.fields import Completer, Field, completed_to
from molehill.tui.session import Session


class NamesField(Field):
    """Takes the starts of names and sets. The `likely` go first, and when empty it stands for `default`."""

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
        return name_list(self.value, self.roster, self.likely, self.rest)

    @property
    def items(self) -> list[str]:
        """The names and sets, as they go in the file."""
        return self.read() if self.text else list(self.default)

    @property
    def people(self) -> tuple[str, ...]:
        """The names, with each set replaced by its members."""
        return self.roster.expand(self.items, self.likely or None)

    def required(self, question: str) -> list[str]:
        """The items. Raises BadValue with `question` if there are none."""
        if not (items := self.items):
            raise BadValue(question)
        return items

    def _spelt_out(self, item: str) -> str:
        """A name, or a set followed by those of the likely whom it stands for."""
        if not isinstance(item, Reference):
            return item
        words = tr("not {set}", set=item.subject) if isinstance(item, Complement) else item
        people = () if self.roster.waiting_for([item]) else self.roster.expand([item], self.likely or None)
        return f"{words} ({', '.join(people) or '?'})"

    def understood(self) -> str:
        return ", ".join(map(self._spelt_out, self.items))

    def typed_set(self) -> str:
        """The set that the viewer may want to make or correct: an unknown word, or else the last set."""
        text, last = tidy(self.value), ""
        while text := text.lstrip(", "):
            try:
                item, text = first_item(text, self.roster, self.likely)
            except BadValue:
                first, _, rest = text.partition(" ")
                return (rest if first.lower() in NOT else text).split(",")[0]
            last = item.subject if isinstance(item, Reference) else last
        return last


class JokersField(NamesField):
    """Takes prizes as their line does: "ann 2 bo", or "ann 2 jokers, bo exempt"."""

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
    """Each name with its number, as a JokersField takes them."""
    return [f"{name} {number}" for name, number in numbers.items()]
