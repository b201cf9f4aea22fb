"""The points game: the standings, what to stake, and who wins if someone is the mole."""

from collections.abc import Mapping, Sequence
from functools import partial

from rich.text import Text

from molehill.analysis.friends import Friend
from molehill.analysis.points import STARTING_POINTS, Account, accounts
from molehill.analysis.staking import Staking, staking
from molehill.charts.colours import style_of
from molehill.charts.lines import Series, draw_lines
from molehill.engine.timeline import Timeline
from molehill.language import listed, number, tr, trn
from molehill.season.entries.comparisons import ME
from molehill.text import Cell, bold, clip, dim, styled
from molehill.views.compare import TROUBLES
from molehill.views.next_out import protection, why_no_test
from molehill.views.odds_charts import episode_chart
from molehill.views.page import Page, Section
from molehill.views.standings import playing_by_odds
from molehill.views.words import colour_of, live_percent, percent

_RIVALS_IN_CHART = 3


def sections(timeline: Timeline, friends: Sequence[Friend], height: int, ascii_only: bool) -> list[Section]:
    """`height` is the rows that the standings and their chart may take."""
    if timeline.season.is_question:
        return [Section("standings", tr("Standings"), partial(Page.saying, why_no_test(timeline)))]
    players = accounts(timeline, friends)

    def standings(width: int) -> Page:
        page = _standings_page(timeline, players, friends, width)
        if any(len(set(account.by_episode)) > 1 for account in players.values()):
            page.heading(tr("Points by episode"))
            page.add(_chart(timeline, players, width, max(9, height - len(page.lines)), ascii_only))
        return page

    return [
        Section("standings", tr("Standings"), standings),
        Section("advice", tr("What to stake"), partial(_advice_page, timeline, friends)),
        Section("winners", tr("Who wins?"), partial(_winners_page, timeline, players)),
    ]


def stake_words(desk: Staking, stake: Mapping[str, int]) -> str:
    """What a stake risks. Raises BadValue for more than is held."""
    desk.check(stake)
    values = {
        "staked": sum(stake.values()),
        "held": desk.held,
        "ruin": percent(desk.chance_of_losing_all(stake)),
        "at_reveal": percent(desk.chance_of_losing_all_at_reveal(stake)),
    }
    if desk.test and desk.test.may_be_final:
        return tr(
            "{staked:,} of {held:,} points. "
            "Chance of losing everything: {ruin} in a test, {at_reveal} at the reveal.",
            **values,
        )
    return tr("{staked:,} of {held:,} points. Chance of losing everything: {ruin}.", **values)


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
    for player, account in sorted(players.items(), key=lambda pair: -pair[1].held):
        emphasis = bold if player == ME else styled
        change = account.held - [STARTING_POINTS, *account.by_episode][-2]
        rows.append(
            [
                str(1 + sum(other.held > account.held for other in players.values())),
                clip(emphasis(_called(player)), 20),
                emphasis(number(account.held, ",")),
                styled(number(change, "+,").replace("-", "−"), "good" if change > 0 else "bad")
                if change
                else "",
                _spread(account.open_stake),
            ]
        )
    is_open = any(account.open_stake for account in players.values())
    page.table(["", "", tr("points"), "±", tr("staked now") if is_open else ""], rows, "><>><", shrink=4)
    for player in (player for player, account in players.items() if account.was_scaled_down):
        if player == ME:
            page.say(styled(tr("You once staked more than you held. That stake is scaled down."), "warn"))
        else:
            page.say(
                styled(
                    tr("{name} once staked more than they held. That stake is scaled down.", name=player),
                    "warn",
                )
            )
    for friend in friends:
        if friend.trouble:
            page.say(styled(f"{friend.name}: {tr(TROUBLES[friend.trouble])}", "warn"))
    if len(players) == 1 and not is_open and set(players[ME].by_round) == {STARTING_POINTS}:
        page.gap()
        page.say(
            tr(
                "Everyone starts with {points} points, and spreads them over the candidates before each "
                "test. Points on whoever goes home are lost, and the other staked points double.",
                points=STARTING_POINTS,
            )
        )
    return page


def _chart(
    timeline: Timeline, players: Mapping[str, Account], width: int, height: int, ascii_only: bool
) -> list[Text]:
    highest = sorted((player for player in players if player != ME), key=lambda player: -players[player].held)
    series = [
        Series(
            _called(player),
            [[(episode, float(held)) for episode, held in enumerate(account.by_episode)]],
            style_of(slot),
            number(account.held, ","),
        )
        for slot, (player, account) in enumerate(players.items())
        if player == ME or player in highest[:_RIVALS_IN_CHART]
    ]
    chart = episode_chart(series, 0, timeline.episode)._replace(in_percent=False)
    return draw_lines(chart, width, height, _called(ME), ascii_only)


def _advice_page(timeline: Timeline, friends: Sequence[Friend], width: int) -> Page:
    page, desk = Page(width), staking(timeline, friends)
    if not desk.test:
        return Page.saying(why_no_test(timeline), width)
    if not desk.held:
        return Page.saying(tr("You have no points left to stake."), width)
    test, advice, reds = desk.test, desk.advice(), desk.test.red_screens()
    page.heading(trn("Where to put your {count} point", "Where to put your {count:,} points", desk.held))
    if test.may_be_final:
        page.say(styled(_for_the_reveal(desk), "warn"))
        page.say(tr("If there is another test first:"))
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
    page.say(
        bold(tr("Chance of losing everything: {ruin}.", ruin=percent(desk.chance_of_losing_all(advice))))
    )
    favourite = timeline.leaders[0]
    if not all(reds.values()):
        page.say(tr("Points on someone who cannot go home are sure to double."))
    elif advice[favourite] < desk.held:
        page.say(
            tr(
                "With all of them on {name}, it would be {ruin}.",
                name=favourite,
                ruin=percent(reds[favourite]),
            )
        )
    page.say(dim(tr("This makes your points grow fastest in the long run (the highest expected logarithm).")))
    return page


def _for_the_reveal(desk: Staking) -> str:
    if stake := _spread(desk.advice_for_reveal()):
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
        winners = _highest({player: account.held for player, account in players.items()})
        page.say(bold(tr("The game is over. On top: {names}.", names=listed([*map(_called, winners)]))))
        return page
    if not any(account.open_stake for account in players.values()):
        page.say(tr("Once a stake is open, this shows who wins with each possible mole."))
        return page
    page.heading(tr("Who wins, if the mole were revealed now?"))
    rows: list[list[Cell]] = []
    wins = dict.fromkeys(players, 0.0)
    for name in playing_by_odds(timeline):
        outcome = {player: account.if_mole(name) for player, account in players.items()}
        winners = _highest(outcome)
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
        page.say(tr("Chance of winning, by your odds: {chances}.", chances=chances))
    page.say(
        dim(
            tr("This assumes that at the reveal, points on the mole double and other staked points are lost.")
        )
    )
    return page


def _highest(points: Mapping[str, int]) -> list[str]:
    top = max(points.values())
    return [player for player, held in points.items() if held == top]
