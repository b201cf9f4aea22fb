"""`molehill why`: what puts a candidate where they are."""

import argparse
import math
from collections.abc import Callable
from functools import cache
from typing import Any

from molehill.analysis.explaining.firmness import examine_lead, ranges
from molehill.analysis.explaining.shifts import surprises_of
from molehill.analysis.explaining.why import by_theme, explain, totals
from molehill.cli.arguments import add_file, add_options
from molehill.cli.output import cautious_keys, print_json, print_lines, terminal_width
from molehill.cli.seasons import candidate_named, timeline_of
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
    add_file(parser)
    parser.add_argument("name", nargs="?", metavar="NAME", help=tr("or its start; by default the leader"))
    parser.add_argument(
        "--against", metavar="RIVAL", help=tr("compare with one rival, not with all the rest")
    )
    add_options(parser, face_value=True)


def run(arguments: argparse.Namespace) -> None:
    timeline = timeline_of(arguments)
    name = candidate_named(timeline, arguments.name)
    rival = candidate_named(timeline, arguments.against) if arguments.against else None
    if rival == name:
        cause = tr("{name} cannot be compared with {name}.", name=name)
        raise MolehillError(cause, tr("Choose another rival."))
    if arguments.json:
        print_json(_json(timeline, name, rival))
    else:
        page = why_page(timeline, explain(timeline, name, rival), examine_lead(timeline), terminal_width())
        print_lines(page.lines, arguments.ascii)


def _json(timeline: Timeline, name: str, rival: str | None) -> dict[str, Any]:
    chance, face_value = chance_of(timeline), timeline.face_value
    gist_at = cache(lambda place: gist(timeline.season.log[place], timeline.season))
    return {
        "name": name,
        "against": rival,
        "episode": timeline.episode,
        "odds": face_value.odds[name],
        **_reasons(face_value, name, rival, gist_at),
        "cautious": chance.odds[name],
        **cautious_keys(_reasons(chance, name, rival, gist_at)),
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


def _ratio(log_ratio: float) -> float | None:
    """The ratio itself, or None where it overflows: JSON has no infinity."""
    return math.exp(log_ratio) if log_ratio < 700 else None
