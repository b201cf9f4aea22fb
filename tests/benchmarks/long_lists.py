"""What showing the log anew costs in Textual's OptionList and in Molehill's LongList, in CPU time."""

import asyncio
import time

from textual.app import App
from textual.widgets import OptionList

from molehill.text import dim, line
from molehill.tui.widgets.long_list import LongList

RUNS = 5


def row(number):
    return line(dim("4 "), f"Bo ×{number}", dim("  dropped the key"))


class Rows(LongList):
    length = 0

    def count(self):
        return self.length

    def rows(self, shown, width):
        return [row(self.length - at) for at in shown]


class Both(App):
    CSS = "OptionList, Rows { height: 20; }"

    def compose(self):
        yield from (OptionList(), Rows("rows"))


def least(act):
    times = []
    for _ in range(RUNS):
        started = time.process_time()
        act()
        times.append(time.process_time() - started)
    return min(times) * 1000


async def main():
    async with (app := Both()).run_test(size=(50, 40)):
        stock, own = app.query_one(OptionList), app.query_one(Rows)
        for own.length in (150, 1_500, 20_000):
            theirs = least(lambda: stock.set_options(map(row, range(own.length))))
            print(f"{own.length:>6,} rows: OptionList {theirs:.1f} ms, LongList {least(own.redraw):.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
