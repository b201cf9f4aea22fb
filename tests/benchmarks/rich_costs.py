"""What Rich costs, in CPU time, for the candidates' table at each key.

python tests/benchmarks/rich_costs.py
"""

import sys
import time
import timeit
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))

from made_up import any_season
from rich.console import Console
from rich.table import Table

from molehill import read_season, replay
from molehill.engine.replay import chance_of
from molehill.text import styled
from molehill.views.odds.table import by_odds, odds_table

RUNS, WIDTH = 9, 44


def each_call(function):
    return min(timeit.repeat(function, timer=time.process_time, number=30, repeat=RUNS)) / 30


def report(rows):
    for label, seconds in rows:
        print(f"{label:<40}{seconds * 1000:8.2f} ms{seconds / rows[0][1]:8.2f}x")


def each_key():
    season = read_season(any_season(Random(1), entries=150, twists=False, reveal=False)).until(2)
    timeline, console = chance_of(replay(season)), Console(width=WIDTH)
    names = by_odds(timeline)
    cells = [row.plain.split() for row in odds_table(timeline, names, WIDTH)]

    def with_a_table():
        table = Table.grid(padding=(0, 1))
        for row in cells:
            table.add_row(*(styled(cell, "bold") for cell in row))
        console.render_lines(table)

    def by_hand():
        for row in odds_table(timeline, names, WIDTH, preview=timeline.face_value):
            list(row.render(console))

    report(
        [
            ("twelve candidates, built", each_call(lambda: odds_table(timeline, names, WIDTH))),
            ("  with a preview, and rendered", each_call(by_hand)),
            ("  ready-made cells in Rich's Table", each_call(with_a_table)),
        ]
    )


if __name__ == "__main__":
    each_key()
