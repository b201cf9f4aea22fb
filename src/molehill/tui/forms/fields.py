"""The fields of a form."""

import re
from collections.abc import Callable, Sequence

from molehill.errors import MolehillError
from molehill.season.names import bare
from molehill.text import Line, Span, clip, dim, join, line, printable, width_of

_LONGEST_TEXT = 10_000


class Field:
    # Stands in for a label that does not fit.
    short_label = ""
    takes_focus = True

    def __init__(self, label: str) -> None:
        self.label = label

    def press(self, key: str, character: str | None) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        pass

    def show(self, width: int, focused: bool) -> Line:
        raise NotImplementedError


class Text(Field):
    """`hint` shows while it is empty. `size` is for a field that needs only a few columns."""

    line_break = " "

    def __init__(self, label: str, value: str = "", hint: str = "", size: int | None = None) -> None:
        super().__init__(label)
        self.hint = hint
        self.size = size
        self.set(value)

    def set(self, value: str) -> None:
        self.value, self.cursor = value, len(value)

    @property
    def text(self) -> str:
        return self.value.strip()

    def press(self, key: str, character: str | None) -> None:
        before, after = self.value[: self.cursor], self.value[self.cursor :]
        if character:
            before += character
        elif key == "backspace":
            before = before[:-1]
        elif key == "delete":
            after = after[1:]
        elif key == "ctrl+w":
            before = re.sub(r"\S*\s*$", "", before, count=1)
        elif key == "ctrl+u":
            before = ""
        elif key == "ctrl+k":
            after = ""
        self.value = before + after
        moves = {"left": len(before) - 1, "right": len(before) + 1, "home": 0, "ctrl+a": 0}
        place = len(self.value) if key in ("end", "ctrl+e") else moves.get(key, len(before))
        self.cursor = max(0, min(len(self.value), place))

    def paste(self, text: str) -> None:
        if len(self.value) + len(text) > _LONGEST_TEXT:
            raise MolehillError(f"That is past the limit of {_LONGEST_TEXT:,} characters for a field.")
        self.press("", printable(re.sub(r"\s*[\r\n\t]\s*", self.line_break, text.strip("\r\n"))))

    def after_text(self) -> Line:
        return [] if self.value or not self.hint else [Span(f"({self.hint})", "dim italic")]

    def show(self, width: int, focused: bool) -> Line:
        rest = self.after_text()
        if not focused:
            return clip(
                line(self.value, rest) if self.value or any(text for text, _ in rest) else dim("···"), width
            )
        before = self.value[max(0, self.cursor - width) : self.cursor]
        while before and width_of(before) > width - 2:
            before = before[1:]
        after = [span for span in line(self.value[self.cursor : self.cursor + width], rest) if span.text] or [
            Span(" ")
        ]
        under, style = after[0]
        return clip(line(before, Span(under[0], "reverse"), Span(under[1:], style), after[1:]), width)


class Word(Text):
    """Completes to the first of `choices` that it starts. → takes that; a space after it declines."""

    def __init__(self, label: str, value: str, hint: str, choices: Sequence[str]) -> None:
        super().__init__(label, value, hint)
        self.choices = choices

    @property
    def text(self) -> str:
        typed = bare(self.value)
        if not typed or self.value.endswith(" ") or typed in map(bare, self.choices):
            return self.value.strip()
        return next((choice for choice in self.choices if bare(choice).startswith(typed)), self.value.strip())

    def press(self, key: str, character: str | None) -> None:
        if key == "right" and self.cursor == len(self.value):
            self.set(self.text)
        else:
            super().press(key, character)

    def after_text(self) -> Line:
        return [dim(self.text[len(self.value.strip()) :])] if self.value else super().after_text()


class Echoed(Text):
    """Shows beside the text how it is understood. `read` raises ValueError if it cannot tell."""

    line_break = ", "

    def __init__(self, label: str, value: str, hint: str, read: Callable[[], str]) -> None:
        super().__init__(label, value, hint)
        self._read = read

    def after_text(self) -> Line:
        try:
            understood = self._read()
        except ValueError:
            return [Span("  ?", "warn")]
        if not self.text:
            return [Span(f"→ {understood}", "accent")] if understood else super().after_text()
        return [] if understood == self.text else [Span(f"  → {understood}", "accent")]


class Choice(Field):
    def __init__(self, label: str, options: Sequence[str], chosen: str | None = None) -> None:
        super().__init__(label)
        self.options = options
        self.chosen = chosen or options[0]

    def step(self, by: int) -> None:
        self.chosen = self.options[(self.options.index(self.chosen) + by) % len(self.options)]

    def press(self, key: str, character: str | None) -> None:
        if key in ("left", "right", "space"):
            self.step(-1 if key == "left" else 1)
        elif word := {"y": "yes", "n": "no"}.get(key):
            self.chosen = next((each for each in self.options if each.split(",")[0] == word), self.chosen)

    def show(self, width: int, focused: bool) -> Line:
        return options_line(self.options, self.chosen, width, focused)


def options_line(options: Sequence[str], chosen: str | None, width: int, focused: bool = False) -> Line:
    mark = Span(f"[{chosen}]", "accent bold reverse" if focused else "accent bold")
    gap = dim(" · ") if any(" " in option for option in options) else " "
    whole = join((mark if option == chosen else dim(option) for option in options), gap)
    return clip(whole if width_of(whole) <= width or chosen is None else line(mark, dim(" …")), width)
