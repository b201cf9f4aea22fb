"""A menu: one key for each choice."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from textual.binding import Binding

from molehill.text import Line, Span, dim, fit, line, width_of, wrap
from molehill.tui.forms.form import Form, Outcome
from molehill.tui.keys import Keys, shown_key


class Item(NamedTuple):
    """`action` is the name of one on the screen, or a function."""

    key: str
    label: str
    action: str | Callable[[], Outcome]
    help: str = ""


def items_of(bindings: Iterable[Binding], keys: Keys) -> list[Item]:
    return [Item(keys.of(str(each.id))[0], each.description, each.action, each.tooltip) for each in bindings]


class Menu(Form):
    """Nothing is highlighted until an arrow is pressed, so a stray Enter chooses nothing."""

    def __init__(self, title: str, items: Sequence[Item], question: str = "") -> None:
        super().__init__()
        self.title, self.items, self.question = title, items, question
        self.at: int | None = None
        self._columns = 1

    def hints(self) -> list[tuple[str, str]]:
        return [("a letter", "choose"), ("↑↓←→", "look around"), ("Esc", "leave")]

    def paste(self, text: str) -> None:
        pass

    def press(self, key: str, character: str | None) -> Outcome:
        chosen = next((item for item in self.items if item.key in (key, character)), None)
        if key == "enter" and self.at is not None:
            chosen = self.items[self.at]
        if chosen:
            return chosen.action if isinstance(chosen.action, str) else chosen.action()
        moves = {
            "left": -1,
            "shift+tab": -1,
            "right": 1,
            "tab": 1,
            "up": -self._columns,
            "down": self._columns,
        }
        if key in moves:
            self.at = 0 if self.at is None else (self.at + moves[key]) % len(self.items)
        return self

    def lines(self, width: int) -> list[Line]:
        cells = [
            line(
                Span(shown_key(item.key), "accent bold"),
                " ",
                Span(item.label, "reverse" if at == self.at else ""),
            )
            for at, item in enumerate(self.items)
        ]
        self._columns = max(1, min(4, width // (max(map(width_of, cells)) + 2)))
        lines = wrap(self.question, width) if self.question else []
        self.focus_row = len(lines) + (self.at or 0) // self._columns
        for start in range(0, len(cells), self._columns):
            lines.append(
                line(*(fit(cell, width // self._columns) for cell in cells[start : start + self._columns]))
            )
        words = self.error or ("" if self.at is None else self.items[self.at].help)
        foot = wrap(Span(words, "bad bold") if self.error else dim(words), width) if words else []
        self.foot_rows = len(foot)
        return lines + foot
