"""The points game: the standings, also for a chat, what to stake, and who wins with each mole."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from molehill.analysis.friends.season import Friend
from molehill.analysis.points.game import STARTING_POINTS, Account, accounts, ranked, winners_if
from molehill.analysis.points.staking import Staking, staking
from molehill.charts.colours import style_of
from molehill.charts.lines import LineChart, Series, draw_lines
from molehill.charts.poster import MOST_ROWS, Poster, PosterRow, png_of
from molehill.engine.timeline import Timeline
from molehill.errors import MolehillError
from molehill.language import listed, number, tr, trn
from molehill.season.entries.comparisons import ME
from molehill.text import Cell, bold, clip, dim, styled
from molehill.views.exports import heading, inert
from molehill.views.friends import TROUBLES
from molehill.views.odds.charts import episode_chart
from molehill.views.odds.table import playing_by_odds
from molehill.views.page import Page, Section
from molehill.views.points.next_out import protection, why_no_test
from molehill.views.points.stakes import why_advised
from molehill.views.words import colour_of, live_percent, percent

_RIVALS_IN_CHART = 3
_NEAR_THE_END = 4


def sections(timeline: Timeline, friends: Sequence[Friend], height: int, ascii_only: bool) -> list[Section]:
    """`height` is the rows that the standings and their chart may take."""
    if timeline.season.is_question:
        return [Section("standings", tr("Standings"), partial(Page.of_paragraph, why_no_test(timeline)))]
    players = accounts(timeline, friends)

    def standings(width: int) -> Page:
        page = _standings_page(timeline, players, friends, width)
        if any(len(set(account.by_episode)) > 1 for account in players.values()):
            page.heading(tr("Points by episode"))
            chart = points_chart(timeline, players, _called, _RIVALS_IN_CHART)
            page.add(draw_lines(chart, width, max(9, height - len(page.lines)), _called(ME), ascii_only))
        return page

    return [
        Section("standings", tr("Standings"), standings),
        Section("advice", tr("What to stake"), partial(_advice_page, timeline, friends)),
        Section("winners", tr("Who wins?"), partial(_winners_page, timeline, players)),
    ]


def gain_words(account: Account) -> str:
    return number(account.gain, "+,").replace("-", "−") if account.gain else ""


def _called(player: str) -> str:
    return tr("you") if player == ME else player


def _spread(stake: Mapping[str, int]) -> str:
    largest_first = sorted(stake, key=lambda name: -stake[name])
    return ", ".join(f"{name} {number(stake[name], ',')}" for name in largest_first if stake[name])


def _standings_page(
    timeline: Timeline, players: Mapping[str, Account], friends: Sequence[Friend], width: int
) -> Page:
    page = Page(width)
    page.heading(tr("Final standings") if timeline.now.game.revealed else tr("Standings"))
    rows: list[list[Cell]] = []
    for rank, player, account in ranked(players):
        emphasis = bold if player == ME else styled
        rows.append(
            [
                str(rank),
                clip(emphasis(_called(player)), 20),
                emphasis(number(account.held, ",")),
                styled(
                    gain_words(account) * (account.gained_in == timeline.episode),
                    "good" if account.gain > 0 else "bad",
                ),
                _spread(account.open_stake),
            ]
        )
    is_open = any(account.open_stake for account in players.values())
    page.table(["", "", tr("points"), "±", tr("staked now") if is_open else ""], rows, "><>><", shrink=4)
    idle = [_called(player) for player, account in players.items() if account.held and not account.open_stake]
    if idle and len(players) > 1 and not timeline.now.game.revealed:
        page.paragraph(styled(tr("No stake yet: {names}.", names=listed(idle)), "warn"))
    if broke := [player for player, account in players.items() if not account.held and player != ME]:
        words = tr("To let {name} play on, log the line “balance {name} 100”.", name=broke[0])
        page.paragraph(dim(words * (not timeline.now.game.revealed)))
    for player in (player for player, account in players.items() if account.was_scaled_down):
        if player == ME:
            page.paragraph(
                styled(tr("You once staked more than you held. That stake is scaled down."), "warn")
            )
        else:
            page.paragraph(
                styled(
                    tr("{name} once staked more than they held. That stake is scaled down.", name=player),
                    "warn",
                )
            )
    for friend in friends:
        if friend.trouble:
            page.paragraph(styled(f"{friend.name}: {tr(TROUBLES[friend.trouble])}", "warn"))
    if len(players) == 1 and not is_open and set(players[ME].by_round) == {STARTING_POINTS}:
        page.gap()
        page.paragraph(
            tr(
                "Everyone starts with {points} points, and spreads them over the candidates before each "
                "test. Points on whoever goes home are lost, and the other staked points double.",
                points=STARTING_POINTS,
            )
        )
    return page


def points_chart(
    timeline: Timeline, players: Mapping[str, Account], called: Callable[[str], str], rivals: int
) -> LineChart:
    """The viewer's points by episode, and those of so many of the richest friends."""
    highest = sorted((player for player in players if player != ME), key=lambda player: -players[player].held)
    series = [
        Series(
            called(player),
            [[(episode, float(held)) for episode, held in enumerate(account.by_episode)]],
            style_of(slot),
            number(account.held, ","),
        )
        for slot, (player, account) in enumerate(players.items())
        if player == ME or player in highest[:rivals]
    ]
    return episode_chart(series, 0, timeline.episode)._replace(in_percent=False)


def _advice_page(timeline: Timeline, friends: Sequence[Friend], width: int) -> Page:
    page, desk = Page(width), staking(timeline, friends)
    if not desk.test:
        return Page.of_paragraph(why_no_test(timeline), width)
    if not desk.held:
        return Page.of_paragraph(tr("You have no points left to stake."), width)
    page.heading(trn("Where to put your {count} point", "Where to put your {count:,} points", desk.held))
    for_the_reveal = styled(_for_the_reveal(desk._replace(is_for_the_reveal=True)), "warn")
    if desk.is_for_the_reveal:
        page.paragraph(for_the_reveal)
        page.paragraph(tr("If there is another test first:"))
    test, reds, desk = desk.test, desk.test.red_screens(), desk._replace(is_for_the_reveal=False)
    advice = desk.advice()
    rows: list[list[Cell]] = [
        [
            styled(name, colour_of(timeline.season, name)),
            bold(number(advice[name], ",")) if advice[name] else dim("0"),
            live_percent(timeline.odds, name, timeline.now),
            percent(reds[name]),
            protection(test, name),
        ]
        for name in sorted(advice, key=lambda name: (-advice[name], round(reds[name], 9)))
    ]
    page.table(["", tr("stake"), tr("is the mole"), tr("goes home"), ""], rows, "<>>><")
    page.gap()
    page.paragraph(
        bold(tr("Chance of losing everything: {ruin}.", ruin=percent(desk.chance_of_losing_all(advice))))
    )
    favourite = timeline.leaders[0]
    page.paragraph(why_advised(desk))
    if not all(reds.values()):
        page.paragraph(tr("Points on someone who cannot go home are sure to double."))
    elif advice[favourite] < desk.held:
        words = tr("With all of them on {name}, the risk would be {ruin}.")
        page.paragraph(words.format(name=favourite, ruin=percent(reds[favourite])))
    if test.may_be_final and not test.is_likely_final:
        page.paragraph(for_the_reveal)
    page.paragraph(
        dim(tr("This makes your points grow fastest in the long run (the highest expected logarithm)."))
    )
    return page


def _for_the_reveal(desk: Staking) -> str:
    if stake := _spread(desk.advice()):
        return tr(
            "If the reveal comes next, only the mole doubles. Then stake {stake}, and keep the rest.",
            stake=stake,
        )
    return tr(
        "If the reveal comes next, only the mole doubles. Nobody is likely enough, so keep your points."
    )


def _winners_page(timeline: Timeline, players: Mapping[str, Account], width: int) -> Page:
    page = Page(width)
    if timeline.now.game.revealed:
        winners = [player for rank, player, _ in ranked(players) if rank == 1]
        page.paragraph(bold(tr("The game is over. On top: {names}.", names=listed([*map(_called, winners)]))))
        return page
    if not any(account.open_stake for account in players.values()):
        page.paragraph(tr("Once a stake is open, this shows who wins with each possible mole."))
        return page
    page.heading(tr("Who wins, if the mole were revealed now?"))
    rows: list[list[Cell]] = []
    wins = dict.fromkeys(players, 0.0)
    for name in playing_by_odds(timeline):
        outcome = {player: account.if_mole(name) for player, account in players.items()}
        winners = winners_if(players, name)
        for player in winners:
            wins[player] += timeline.odds[name] / len(winners)
        rows.append(
            [
                clip(styled(name, colour_of(timeline.season, name)), 20),
                live_percent(timeline.odds, name, timeline.now),
                styled(listed([*map(_called, winners)]), "good bold" if ME in winners else ""),
                number(outcome[winners[0]], ","),
                number(outcome[ME], ","),
            ]
        )
    page.table(
        [tr("if the mole is"), tr("chance"), tr("winner"), tr("with"), tr("you have")], rows, "<><>>", 2
    )
    page.gap()
    if len(players) > 1:
        likeliest_first = sorted(
            (each for each in wins if wins[each] or each == ME), key=lambda each: -wins[each]
        )
        chances = ", ".join(
            f"{_called(player)} {percent(min(1, round(wins[player], 12)))}" for player in likeliest_first
        )
        page.paragraph(tr("Chance of winning, by your odds: {chances}.", chances=chances))
    page.paragraph(
        dim(
            tr("This assumes that at the reveal, points on the mole double and other staked points are lost.")
        )
    )
    return page


def _called_in_a_chat(player: str) -> str:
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
        lines.append(f"{rank} · {inert(_called_in_a_chat(player))} {number(account.held, ',')}{gain}")
    return "".join(f"{each}\n" for each in (*lines, *map(inert, _who_wins(timeline, players))))


def standings_poster(timeline: Timeline, friends: Sequence[Friend]) -> Poster:
    players = _players(timeline, friends)
    rows = [
        PosterRow(
            _called_in_a_chat(player),
            [*players].index(player),
            each.held,
            number(each.held, ","),
            gain_words(each),
        )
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
        chart._replace(series=[each._replace(end_label="") for each in chart.series]),
        [*_who_wins(timeline, players), tr("Made with Molehill")],
    )


def standings_png(timeline: Timeline, friends: Sequence[Friend]) -> bytes:
    return png_of(standings_poster(timeline, friends))
