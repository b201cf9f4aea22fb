import argparse
import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from molehill.analysis.explaining.firmness import examine_lead, ranges
from molehill.analysis.explaining.shifts import surprises_of
from molehill.analysis.explaining.why import by_theme, explain, totals
from molehill.cli.arguments import add_options
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.cli.seasons import candidate, timeline_of
from molehill.engine.replay import chance_of
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError
from molehill.language import N_, tr
from molehill.views.entries import gist, remark
from molehill.views.explaining.why import why_page

EXAMPLES = N_("""\
  molehill why autumn.toml Bo
  molehill why autumn.toml Bo --against Ann     head to head
  molehill chart autumn.toml --kind ranges      if your numbers are off
  molehill chart autumn.toml --kind surprise    what you expected least
""")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("name", nargs="?", metavar="NAME", help=tr("or its start; by default the leader"))
    parser.add_argument(
        "--against", metavar="RIVAL", help=tr("compare with one rival, not with all the rest")
    )
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> int:
    timeline = timeline_of(arguments)
    name = candidate(timeline, arguments.name)
    rival = candidate(timeline, arguments.against) if arguments.against else None
    if rival == name:
        cause = tr("{name} cannot be compared with {name}.", name=name)
        raise MolehillError(cause, tr("Choose another rival."))
    if arguments.json:
        print_json(_json(timeline, name, rival))
    else:
        page = why_page(timeline, explain(timeline, name, rival), examine_lead(timeline), terminal_width())
        print_lines(page.lines, arguments.ascii)
    return 0


def _ratio(log_ratio: float) -> float | None:
    """JSON has no infinity."""
    return math.exp(log_ratio) if log_ratio < 700 else None


def _json(timeline: Timeline, name: str, rival: str | None) -> dict[str, Any]:
    """The plain keys are at face value, and each has a twin for the chance."""
    chance, face_value = chance_of(timeline), timeline.face_value
    gist_at = cache(lambda place: gist(timeline.season.log[place], timeline.season))
    return {
        "name": name,
        "against": rival,
        "episode": timeline.episode,
        "odds": face_value.odds[name],
        **_reasons(face_value, name, rival, gist_at),
        "cautious": chance.odds[name],
        **{f"cautious_{key}": value for key, value in _reasons(chance, name, rival, gist_at).items()},
    }


def _reasons(
    timeline: Timeline, name: str, rival: str | None, gist_at: Callable[[int], str]
) -> dict[str, Any]:
    explanation = explain(timeline, name, rival)
    pushes, lead, steps = explanation.contributions, examine_lead(timeline), timeline.steps
    moved = dict(zip((step.place for step in steps), timeline.moved(steps), strict=True))
    surprises = dict(zip(moved, surprises_of(timeline, steps), strict=True))
    by_tag = totals(pushes, lambda push: push.trust_key)
    by_episode = totals(pushes, lambda push: push.entry.episode)
    return {
        "entries": [
            {
                "entry": push.place + 1,
                "episode": push.entry.episode,
                "text": gist_at(push.place),
                "note": remark(push.entry),
                "tag": push.trust_key,
                "ratio": _ratio(push.log_ratio),
                "moved": moved[push.place],
                "surprise_bits": surprises[push.place],
            }
            for push in pushes
        ],
        "groups": {thread.theme: _ratio(thread.log_ratio) for thread in by_theme(timeline, explanation)},
        "by_tag": {word: _ratio(total) for word, (total, _) in by_tag.items()},
        "by_episode": {episode: _ratio(total) for episode, (total, _) in sorted(by_episode.items())},
        "lead": lead
        and {
            "leader": lead.leader,
            "rests_on": [place + 1 for place in lead.rests_on],
            "then": lead.successors,
        },
        "ranges": {name: each._asdict() for name, each in ranges(timeline).items()},
    }
