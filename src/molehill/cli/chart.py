import argparse
from pathlib import Path

from rich.text import Text

from molehill.analysis.review import review
from molehill.analysis.why import explain
from molehill.cli.options import add_options, candidate, timeline_of, whole_number
from molehill.cli.output import print_lines, terminal_width
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError
from molehill.text import bold, line
from molehill.views.doubts import ranges_page, surprises_page
from molehill.views.odds_charts import TITLES, OddsCharts
from molehill.views.review import mole_chart
from molehill.views.why import why_page

EXAMPLES = """\
  molehill chart autumn.toml
  molehill chart autumn.toml --kind entries --who Bo    entry by entry, with Bo standing out
  molehill chart autumn.toml --kind bars --ascii        for a font without braille
  molehill chart autumn.toml --kind ranges              if your numbers are off
"""
_KINDS = (*TITLES, "why", "ranges", "surprise", "mole")
_LARGEST = 500


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--kind", choices=_KINDS, default="episodes", metavar="KIND", help=", ".join(_KINDS))
    parser.add_argument("--who", metavar="NAME", help="who stands out; by default the leader")
    parser.add_argument("--width", type=whole_number, metavar="COLUMNS", help="by default the terminal's")
    parser.add_argument("--height", type=whole_number, metavar="ROWS", default=20)
    add_options(parser, json=False)


def run(arguments: argparse.Namespace) -> int:
    timeline = timeline_of(arguments)
    width, height = min(_LARGEST, arguments.width or terminal_width()), min(_LARGEST, arguments.height)
    title, rows = _chart(timeline, arguments, width, height)
    heading = line(bold(timeline.season.title), f", episode {timeline.episode}: {title}")
    print_lines([heading, *rows], arguments.ascii)
    return 0


def _chart(
    timeline: Timeline, arguments: argparse.Namespace, width: int, height: int
) -> tuple[str, list[Text]]:
    kind, name = arguments.kind, candidate(timeline, arguments.who)
    if kind == "why":
        return f"Why {name}", why_page(timeline, explain(timeline, name), None, width).lines
    if kind == "ranges":
        return "If my numbers are off", ranges_page(timeline, width).lines
    if kind == "surprise":
        return "Surprises", surprises_page(timeline, width).lines
    if kind == "mole":
        if not (finished := review([timeline.season]).seasons):
            raise MolehillError(f"{arguments.file}: no mole has been revealed yet.")
        return "The odds on the mole", mole_chart(finished[0], width, height, arguments.ascii)
    charts = OddsCharts(timeline)
    return charts.title(kind, name), charts.draw(kind, width, height, name, arguments.ascii)
