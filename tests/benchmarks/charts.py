"""What drawing each chart costs, in CPU time: python tests/benchmarks/charts.py"""

import sys
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from made_up import TWELVE, any_season

from molehill import read_season, replay
from molehill.charts import plotting
from molehill.engine.replay import chance_of
from molehill.views.odds.charts import KINDS, ChartView, OddsCharts

SIZE = (66, 25)
HUNDRED = [f"Name {number}" for number in range(100)]


def season_of(entries, candidates):
    return any_season(Random(1), entries, candidates, twists=False, reveal=False)


def milliseconds(action, *arguments):
    started = process_time()
    action(*arguments)
    return (process_time() - started) * 1000


def bare_plotext():
    """Ten lines of 150 points, as in the bare app of speed.py."""
    import plotext

    random, figure = Random(1), plotext.figure
    figure.clear()
    figure.plot_size(*SIZE)
    for _ in range(10):
        figure.draw(
            figure.signal([0.5 + random.uniform(-0.1, 0.1) for _ in range(150)], marker="braille").lines()
        )
    figure.build().string()


def first_drawing(timeline, kind):
    plotting.plot.cache_clear()
    return milliseconds(OddsCharts(chance_of(timeline)).draw, kind, *SIZE, ChartView(timeline.leaders[0]))


def main():
    plotting.load()
    data = season_of(150, TWELVE)
    usual = replay(read_season(data))
    chance = chance_of(usual)
    large, largest = (replay(read_season(season_of(entries, HUNDRED))) for entries in (2_000, 20_000))
    print(f"Bare plotext: {median(milliseconds(bare_plotext) for _ in range(9)):.1f} ms\n")
    print("| kind | first | another name | that name again | 2,000 entries | 20,000 entries |")
    print("|---|--:|--:|--:|--:|--:|")
    for kind in KINDS:
        figures = [median(first_drawing(usual, kind) for _ in range(9))]
        charts, names = OddsCharts(chance), [ChartView(name) for name in chance.odds]
        for views in (names, names):
            figures.append(median(milliseconds(charts.draw, kind, *SIZE, view) for view in views))
        figures += [first_drawing(timeline, kind) for timeline in (large, largest)]
        print(f"| `{kind}` | {' | '.join(f'{figure:,.1f}' for figure in figures)} |")


if __name__ == "__main__":
    main()
