"""A page of a report, which the commands print and the app scrolls through."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from molehill.text import Cell, dim, line, styled, table, wrap

_LONGEST_PROSE_LINE = 100


class Page:
    """Styled lines of one width. `targets` maps a line to the index of the entry that it is about."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.lines: list[Text] = []
        self.targets: dict[int, int] = {}

    @classmethod
    def of_paragraph(cls, words: Cell, width: int) -> "Page":
        page = cls(width)
        page.paragraph(words)
        return page

    def gap(self) -> None:
        """Adds an empty line, unless the page is empty or ends in one."""
        if self.lines and self.lines[-1]:
            self.lines.append(Text())

    def heading(self, text: str) -> None:
        self.gap()
        self.paragraph(styled(text, "accent bold"))

    def paragraph(self, *cells: Cell) -> None:
        self.lines += wrap(line(*cells), min(self.width, _LONGEST_PROSE_LINE))

    def note(self, text: str) -> None:
        """Adds a dim paragraph, such as the key to a table."""
        self.paragraph(dim(text))

    def warning(self, text: str) -> None:
        self.paragraph(styled(text, "warn"))

    def add(self, lines: Iterable[Text]) -> None:
        self.lines += lines

    def add_sections(self, sections: Iterable["Section"]) -> None:
        """Adds a report's tabs one under the other, as a command prints them."""
        for section in sections:
            self.gap()
            self.add(section.page(self.width).lines)

    def table(
        self,
        header: Sequence[str],
        rows: Iterable[Sequence[Cell]],
        align: str,
        shrink: int = 0,
        places: Iterable[int | None] = (),
    ) -> None:
        """Adds rows in columns, as `text.table` sets them. `places` are the entries that they are about."""
        top: list[Sequence[Cell]] = [[dim(title) for title in header]] if header else []
        self.targets |= {
            row: at for row, at in enumerate(places, len(self.lines) + len(top)) if at is not None
        }
        self.lines += table([*top, *rows], align, self.width, shrink)


class Section(NamedTuple):
    """A tab of a report. `page` builds it for a width, once it is wanted."""

    id: str
    label: str
    page: Callable[[int], Page]
