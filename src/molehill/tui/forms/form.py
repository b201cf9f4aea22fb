"""A form: fields in rows, with a preview or an error under them."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from molehill.errors import MolehillError
from molehill.text import Line, Span, dim, fit, line, width_of, wrap
from molehill.tui.forms.fields import Field, Text
from molehill.views.words import sentence

# What follows a form: itself or another, an action for the screen, or nothing.
Outcome: TypeAlias = "Form | str | None"
Rows = Sequence[Sequence[Field]]

_ALIGNED_LABEL = 12
_NARROWEST_FIELD = 24


class Form:
    title = ""
    verb = "save"
    # What ↑ and ↓ do, if they do not move between the fields.
    arrows = ""
    hides_odds = False

    def __init__(self) -> None:
        self.error = ""
        self.focus = 0
        self.focus_row = 0
        self.foot_rows = 0

    def rows(self) -> Rows:
        raise NotImplementedError

    def submit(self) -> Outcome:
        """Raises MolehillError or ValueError, and the form stays as it was typed."""
        raise NotImplementedError

    def preview(self) -> list[Line]:
        """May raise as `submit` does."""
        return []

    def adjust(self, by: int) -> None:
        """↑ is 1 and ↓ is -1."""
        self._move(-by)

    def hints(self) -> list[tuple[str, str]]:
        arrows = [("↑↓", self.arrows)] if self.arrows else []
        tab = [("Tab", "next field")] if len(self.fields) > 1 else []
        return [("Enter", self.verb), *arrows, *tab, ("Esc", "leave")]

    @property
    def fields(self) -> list[Field]:
        return [field for row in self.rows() for field in row if field.takes_focus]

    @property
    def focused(self) -> Field:
        fields = self.fields
        return fields[min(self.focus, len(fields) - 1)]

    def _move(self, by: int) -> None:
        self.focus = (min(self.focus, len(self.fields) - 1) + by) % len(self.fields)

    def press(self, key: str, character: str | None) -> Outcome:
        self.error = ""
        if key == "enter":
            try:
                return self.submit()
            except ValueError as error:
                raise MolehillError(str(error)) from None
        if key in ("tab", "shift+tab"):
            self._move(1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self.adjust(1 if key == "up" else -1)
        else:
            self.focused.press(key, character)
        return self

    def paste(self, text: str) -> None:
        try:
            self.error = ""
            self.focused.paste(text)
        except MolehillError as error:
            self.error = str(error)

    def lines(self, width: int) -> list[Line]:
        rows = [part for row in self.rows() for part in _fitting(row, width)]
        label_width = max(
            (size for row in rows for field in row if (size := width_of(field.label)) <= _ALIGNED_LABEL),
            default=0,
        )
        focused = self.focused
        self.focus_row = next(at for at, row in enumerate(rows) if focused in row)
        foot = [part for text in self._foot() for part in wrap(text, width)]
        self.foot_rows = len(foot)
        return [_row_line(row, width, label_width, focused) for row in rows] + foot

    def _foot(self) -> list[Line]:
        if self.error:
            return [[Span(sentence(self.error), "bad bold")]]
        try:
            return self.preview()
        except (MolehillError, ValueError) as error:
            return [[Span(sentence(str(error)), "warn")]]


def _least_width(field: Field) -> int:
    size = field.size if isinstance(field, Text) else None
    return width_of(field.label) + 3 + (size or _NARROWEST_FIELD)


def _fitting(row: Sequence[Field], width: int) -> list[list[Field]]:
    """`row`, broken where the pane is too narrow for it."""
    parts: list[list[Field]] = [[]]
    for field in row:
        if parts[-1] and sum(map(_least_width, (*parts[-1], field))) > width + 1:
            parts.append([])
        parts[-1].append(field)
    return parts


def _row_line(row: Sequence[Field], width: int, label_width: int, focused: Field) -> Line:
    even = all(_least_width(field) <= width // len(row) + 1 for field in row)
    spare = (width + 1 - sum(map(_least_width, row))) // len(row)
    cells: Line = []
    for field in row:
        room = width // len(row) if even else _least_width(field) + spare
        room = width - width_of(cells) if field is row[-1] else room - 1
        words = field.label if width_of(field.label) <= room - 6 else field.short_label or field.label
        label_room = min(max(label_width, width_of(words)), max(4, room - 6))
        label = fit(Span(words, "accent bold" if field is focused else "dim"), label_room)
        cells += line(
            label, " ", fit(field.show(room - label_room - 1, field is focused), room - label_room - 1), " "
        )
    return cells[:-1]


class Question(Form):
    """A form of a few fields, a row each, whose answer goes to `act`."""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        act: Callable[[], Outcome],
        about: str = "",
        verb: str = "save",
    ) -> None:
        super().__init__()
        self.title, self.verb = title, verb
        self._fields, self._act, self._about = fields, act, about

    def rows(self) -> Rows:
        return [[field] for field in self._fields]

    def preview(self) -> list[Line]:
        return [[dim(self._about)]] if self._about else []

    def submit(self) -> Outcome:
        return self._act()


def in_columns(fields: Sequence[Field], columns: int) -> Rows:
    return [fields[at : at + columns] for at in range(0, len(fields), columns)]
