"""The least that a Textual app can be, to measure Molehill against: bare_apps.py first|keys|chart"""

import sys

from textual.app import App
from textual.widgets import Static

CHART_SIZE = (66, 25)


class FirstFrame(App):
    def compose(self):
        yield Static("Lars")


class TableAndInput(App):
    def compose(self):
        from textual.widgets import DataTable, Input

        table = DataTable(cursor_type="row")
        table.add_columns("name", "odds")
        table.add_rows((f"Lars {number}", "8%") for number in range(12))
        field = Input()
        field.cursor_blink = False
        yield from (table, field)


class Chart(App):
    """Draws ten lines of 150 points again at each key, at the size of Molehill's chart."""

    def compose(self):
        yield Static("Lars")

    def on_key(self):
        import random
        from itertools import accumulate

        import plotext
        from rich.text import Text

        figure = plotext.figure
        figure.clear()
        figure.plot_size(*CHART_SIZE)
        figure.ruler("y").lim(0, 1)
        for _ in range(10):
            walk = accumulate(
                (random.uniform(-0.01, 0.01) for _ in range(149)), initial=random.uniform(0.2, 0.8)
            )
            figure.draw(figure.signal(list(walk), marker="braille").lines())
        self.query_one(Static).update(Text.from_ansi(figure.build().string()))


if __name__ == "__main__":
    {"first": FirstFrame, "keys": TableAndInput, "chart": Chart}[sys.argv[1]]().run()
