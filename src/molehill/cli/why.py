import argparse
import math
from pathlib import Path
from typing import Any

from molehill.analysis.lead import Lead, examine_lead
from molehill.analysis.surprise import shift_of, surprise_of
from molehill.analysis.why import Explanation, explain, totals
from molehill.cli.options import add_options, candidate, timeline_of
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError
from molehill.views.why import why_page
from molehill.views.words import gist, remark

EXAMPLES = """\
  molehill why autumn.toml Bo
  molehill why autumn.toml Bo --against Ann     head to head
  molehill chart autumn.toml --kind ranges      if your numbers are off
  molehill chart autumn.toml --kind surprise    what your odds expected least
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("name", nargs="?", metavar="NAME", help="or its start; by default the leader")
    parser.add_argument("--against", metavar="RIVAL", help="compare with one rival, not with all the rest")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    timeline = timeline_of(arguments)
    name = candidate(timeline, arguments.name)
    rival = candidate(timeline, arguments.against) if arguments.against else None
    if rival == name:
        raise MolehillError(f"{name} needs someone else as a rival.")
    explanation, lead = explain(timeline, name, rival), examine_lead(timeline)
    if arguments.json:
        print_json(_json(timeline, explanation, lead))
    else:
        print_lines(why_page(timeline, explanation, lead, terminal_width()).lines, arguments.ascii)
    return 0


def _ratio(log_ratio: float) -> float | None:
    """JSON has no infinity."""
    return math.exp(log_ratio) if log_ratio < 700 else None


def _json(timeline: Timeline, explanation: Explanation, lead: Lead | None) -> dict[str, Any]:
    from molehill.analysis.ranges import ranges

    pushes, steps = explanation.pushes, {step.place: step for step in timeline.steps}
    by_tag, by_episode = (
        totals(pushes, lambda push: push.word),
        totals(pushes, lambda push: push.entry.episode),
    )
    return {
        "name": explanation.name,
        "against": explanation.rival,
        "episode": timeline.episode,
        "odds": timeline.odds[explanation.name],
        "entries": [
            {
                "entry": push.place + 1,
                "episode": push.entry.episode,
                "text": gist(push.entry),
                "note": remark(push.entry),
                "tag": push.word,
                "ratio": _ratio(push.log_ratio),
                "moved": shift_of(steps[push.place]).moved,
                "surprise_bits": surprise_of(steps[push.place]),
            }
            for push in pushes
        ],
        "by_tag": {word: _ratio(total) for word, (total, _) in by_tag.items()},
        "by_episode": {episode: _ratio(total) for episode, (total, _) in sorted(by_episode.items())},
        "lead": lead
        and {"leader": lead.leader, "rests_on": [place + 1 for place in lead.props], "then": lead.heirs},
        "ranges": {name: each._asdict() for name, each in ranges(timeline).items()},
    }
