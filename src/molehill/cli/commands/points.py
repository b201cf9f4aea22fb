"""`molehill points`: the standings of the points game, and what to stake."""

import argparse
from collections.abc import Sequence

from molehill.analysis.friends.season import Friend
from molehill.analysis.points.game import accounts
from molehill.analysis.points.next_out import next_out
from molehill.analysis.points.staking import staking
from molehill.cli.arguments import add_file, add_friends, add_options
from molehill.cli.output import print_json, print_lines, terminal_width
from molehill.cli.seasons import timeline_of
from molehill.engine.timeline import Timeline
from molehill.language import N_, tr
from molehill.store.friends import read_friends
from molehill.text import bold
from molehill.views.exports import heading
from molehill.views.page import Page
from molehill.views.points.game import sections

EXAMPLES = N_("""\
  molehill points autumn.toml               the standings, what to stake, and who may go home
  molehill points autumn.toml sam.toml      with the stakes in a friend's file
  molehill points autumn.toml --episode 3   as things stood then
""")
_HEIGHT = 22


def configure(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    add_friends(parser)
    add_options(parser, face_value=True)
    parser.add_argument("--next", choices=["test", "reveal"], help=tr("what the advice in the JSON is for"))


def run(arguments: argparse.Namespace) -> None:
    timeline = timeline_of(arguments)
    friends = read_friends(timeline, arguments.file, arguments.friends)
    if arguments.json:
        print_json(_json(timeline, friends, arguments.next))
        return
    page = Page(terminal_width())
    page.paragraph(bold(heading(timeline)))
    page.add_sections(sections(timeline, friends, _HEIGHT, arguments.ascii))
    print_lines(page.lines, arguments.ascii)


def _json(timeline: Timeline, friends: Sequence[Friend], comes_next: str | None) -> dict[str, object]:
    players, next_stake = accounts(timeline, friends), staking(timeline, friends)
    next_stake = next_stake._replace(is_for_the_reveal=comes_next == "reveal") if comes_next else next_stake
    advice = next_stake.advice()
    return {
        "episode": timeline.episode,
        "standings": {player: account.held for player, account in players.items()},
        "advice": advice,
        "chance_of_losing_all": next_stake.chance_of_losing_all(advice),
        "next_out": next_out(timeline),
        "open_stakes": {player: account.open_stake for player, account in players.items()},
        "by_episode": {player: account.by_episode for player, account in players.items()},
        "if_mole": {
            name: {player: account.if_mole(name) for player, account in players.items()} for name in advice
        },
        "problems": {friend.name: friend.trouble for friend in friends if friend.trouble},
    }
