"""`molehill chart`: one of the app's charts, as text."""

import argparse

from rich.text import Text

from molehill.analysis.explaining.why import explain
from molehill.analysis.scoring.review import review
from molehill.cli.arguments import add_file, add_options, whole_number
from molehill.cli.output import print_lines, terminal_width
from molehill.cli.seasons import candidate_named, timeline_of
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.text import bold, fill
from molehill.views.explaining.doubts import ranges_page, surprises_page
from molehill.views.explaining.why import why_page
from molehill.views.odds.charts import KINDS, ChartView, OddsCharts
from molehill.views.scoring.review import mole_chart

EXAMPLES = N_("""\
  molehill chart autumn.toml --who Bo --with Ann    Bo against the nearest rivals, and Ann
  molehill chart autumn.toml --kind tonight         what moved the chances in the last episode
  molehill chart autumn.toml --kind each            everyone's season
  molehill chart autumn.toml --kind share           where each leaver's share went
  molehill chart autumn.toml --kind bars --ascii    for a font without blocks or braille
""")
_KINDS = (*KINDS, "why", "ranges", "surprise", "mole")
_LARGEST = 500


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("--kind", choices=_KINDS, metavar="KIND", help=", ".join(_KINDS))
    parser.add_argument("--who", metavar="NAME", help=tr("who stands out; by default the leader"))
    parser.add_argument(
        "--with",
        dest="marked",
        action="append",
        default=[],
        metavar="NAME",
        help=tr("someone else to draw a line for; repeat it for more"),
    )
    parser.add_argument("--width", type=whole_number, metavar="COLUMNS", help=tr("by default the terminal's"))
    parser.add_argument("--height", type=whole_number, metavar="ROWS", default=20, help=tr("by default 20"))
    add_options(parser, json=False, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    timeline = timeline_of(arguments)
    width, height = min(_LARGEST, arguments.width or terminal_width()), min(_LARGEST, arguments.height)
    title, rows = _chart(timeline, arguments, width, max(1, height))
    while len(rows) > 1 and not rows[-1].plain.strip():
        rows.pop()
    if arguments.face_value and arguments.kind not in ("cautious", "mole"):
        sentence = timeline.season.wording.tr("{season}, episode {episode}, at face value: {chart}")
    else:
        sentence = timeline.season.wording.tr("{season}, episode {episode}: {chart}")
    heading = fill(sentence, season=bold(timeline.season.title), episode=timeline.episode, chart=title)
    print_lines([heading, *rows], arguments.ascii)


def _chart(
    timeline: Timeline, arguments: argparse.Namespace, width: int, height: int
) -> tuple[str, list[Text]]:
    """The title and the rows of the chart that was asked for."""
    kind, name = arguments.kind, candidate_named(timeline, arguments.who)
    if kind == "why":
        return tr("Why {name}", name=name), why_page(timeline, explain(timeline, name), None, width).lines
    if kind == "ranges":
        return tr("If my numbers are off"), ranges_page(timeline, width).lines
    if kind == "surprise":
        return tr("Surprises"), surprises_page(timeline, width).lines
    if kind == "mole":
        wording = timeline.season.wording
        if not (finished := review([timeline.season], earlier=[timeline]).seasons):
            raise MolehillError(wording.tr("{file}: no mole has been revealed yet.", file=arguments.file))
        title = wording.tr("The chance that you gave the mole")
        return title, mole_chart(finished[0], width, height, arguments.ascii)
    charts = OddsCharts(timeline)
    view = ChartView(
        name, tuple(candidate_named(timeline, each) for each in arguments.marked), arguments.ascii
    )
    kind = kind or charts.kinds()[0]
    return charts.title(kind, view), charts.draw(kind, width, height, view)
