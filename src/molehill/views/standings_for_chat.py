"""The points game for a group chat. It is read by opponents, so it has no chances and no open stakes."""

from collections.abc import Iterator, Mapping, Sequence

from molehill.analysis.friends import Friend
from molehill.analysis.points import Account, accounts, ranked, winners_if
from molehill.charts.poster import MOST_ROWS, Poster, Row, png_of
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError
from molehill.language import listed, number, tr, trn
from molehill.season.entries.comparisons import ME
from molehill.views.points import gain_words, points_chart
from molehill.views.share import heading, inert

_NEAR_THE_END = 4


def _called(player: str) -> str:
    return tr("Me") if player == ME else player


def _players(timeline: Timeline, friends: Sequence[Friend]) -> dict[str, Account]:
    if timeline.season.is_question:
        raise MolehillError(tr("A question has no points game."))
    return accounts(timeline, friends)


def _title(timeline: Timeline) -> str:
    return tr("Final standings") if timeline.now.game.revealed else tr("Standings")


def _who_wins(timeline: Timeline, players: Mapping[str, Account]) -> Iterator[str]:
    """In the order of the cast, as any other would tell whom the viewer suspects."""
    game = timeline.now.game
    is_open = len(players) > 1 and any(account.open_stake for account in players.values())
    if is_open and game.left and len(game.playing) <= _NEAR_THE_END:
        for name in game.playing:
            winners = [*map(_called, winners_if(players, name))]
            yield tr("On top if {name} is the mole: {winners}", name=name, winners=listed(winners))


def standings_text(timeline: Timeline, friends: Sequence[Friend]) -> str:
    players = _players(timeline, friends)
    lines = [inert(heading(timeline)), _title(timeline)]
    for rank, player, account in ranked(players):
        gain = f" ({gain_words(account)})" if account.gain else ""
        lines.append(f"{rank} · {inert(_called(player))} {number(account.held, ',')}{gain}")
    return "".join(f"{each}\n" for each in (*lines, *map(inert, _who_wins(timeline, players))))


def standings_poster(timeline: Timeline, friends: Sequence[Friend]) -> Poster:
    players = _players(timeline, friends)
    rows = [
        Row(_called(player), [*players].index(player), each.held, number(each.held, ","), gain_words(each))
        for _, player, each in ranked(players)
    ]
    chart, rest = points_chart(timeline, players, _called, MOST_ROWS), len(rows[MOST_ROWS:])
    return Poster(
        tr("Episode {episode}", episode=timeline.episode),
        timeline.season.title,
        _title(timeline),
        rows,
        trn("{count} more player", "{count} more players", rest) if rest else "",
        tr("Points by episode"),
        chart._replace(series=[each._replace(last_words="") for each in chart.series]),
        [*_who_wins(timeline, players), tr("Made with Molehill")],
    )


def standings_png(timeline: Timeline, friends: Sequence[Friend]) -> bytes:
    return png_of(standings_poster(timeline, friends))
