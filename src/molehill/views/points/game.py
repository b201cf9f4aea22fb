"""The points game: the standings, also for a chat, what to stake, and who wins with each mole."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from molehill.views.exports import chat_safe, heading
from molehill.views.friends import TROUBLES
from molehill.views.odds.table import playing_by_odds
from molehill.views.page import Page, Section
from molehill.views.points.next_out import protection, why_no_test
from molehill.views.points.stakes import why_advised
from molehill.views.words import coloured, percent, percent_of

_RIVALS_IN_CHART = 3
_NEAR_THE_END = 4


def sections(timeline: Timeline, friends: Sequence[Friend], height: int, ascii_only: bool) -> list[Section]:
    """The tabs of the points game. The standings and their chart share `height` rows."""
    if timeline.season.is_question:
        return [Section("standings", tr("Standings"), partial(Page.of_paragraph, why_no_test(timeline)))]
    players = accounts(timeline, friends)

    def standings(width: int) -> Page:
        page = _standings_page(timeline, players, friends, width)
        if any(len(set(account.by_episode)) > 1 for account in players.values()):
            page.heading(tr("Points by episode"))
            chart = _points_chart(timeline, players, _RIVALS_IN_CHART)
            page.add(draw_lines(chart, width, max(9, height - len(page.lines)), _player_name(ME), ascii_only))
        return page

    return [
        Section("standings", tr("Standings"), standings),
        Section("advice", tr("What to stake"), partial(_advice_page, timeline, friends)),
        Section("winners", tr("Who wins?"), partial(_winners_page, timeline, players)),
    ]


def standings_text(timeline: Timeline, friends: Sequence[Friend]) -> str:
    """The standings as a few lines for a chat."""
    players = _accounts_to_share(timeline, friends)
    lines = [chat_safe(heading(timeline)), _title(timeline)]
    for rank, player, account in ranked(players):
        gain = f" ({_gain_words(account)})" if account.gain else ""
        lines.append(
            f"{rank} · {chat_safe(_player_name_in_a_chat(player))} {number(account.held, ',')}{gain}"
        )
    return "".join(f"{each}\n" for each in (*lines, *map(chat_safe, _who_wins(timeline, players))))


def standings_png(timeline: Timeline, friends: Sequence[Friend]) -> bytes:
    """The standings and their history, as a picture for a chat."""
    players = _accounts_to_share(timeline, friends)
    rows = []
    for _, player, account in ranked(players):
        name, held = _player_name_in_a_chat(player), account.held
        rows.append(PosterRow(name, [*players].index(player), held, number(held, ","), _gain_words(account)))
    chart, rest = _points_chart(timeline, players, MOST_ROWS), len(rows[MOST_ROWS:])
    poster = Poster(
        tr("Episode {episode}", episode=timeline.episode),
        timeline.season.title,
        _title(timeline),
        rows,
        trn("{count} more player", "{count} more players", rest) if rest else "",
        tr("Points by episode"),
        chart._replace(series=[each._replace(end_label="") for each in chart.series]),
        [*_who_wins(timeline, players), tr("Made with Molehill")],
    )
    return png_of(poster)


def _standings_page(
    timeline: Timeline, players: Mapping[str, Account], friends: Sequence[Friend], width: int
) -> Page:
    page = Page(width)
    page.heading(_title(timeline))
    rows: list[list[Cell]] = []
    for rank, player, account in ranked(players):
        emphasis = bold if player == ME else styled
        name, held = clip(emphasis(_player_name(player)), 20), emphasis(number(account.held, ","))
        gain = _gain_words(account) if account.gained_in == timeline.episode else ""
        style = "good" if account.gain > 0 else "bad"
        rows.append([str(rank), name, held, styled(gain, style), _stake_words(account.open_stake)])
    is_open = _has_open_stake(players)
    page.table(["", "", tr("points"), "±", tr("staked now") if is_open else ""], rows, "><>><", shrink=4)
    _add_reminders(page, players, is_over=bool(timeline.now.game.revealed))
    for friend in friends:
        if friend.trouble:
            page.warning(f"{friend.name}: {tr(TROUBLES[friend.trouble])}")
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


def _add_reminders(page: Page, players: Mapping[str, Account], is_over: bool) -> None:
    """Says who has yet to stake, who has no points left, and who staked more than they held."""
    idle = [player for player, account in players.items() if account.held and not account.open_stake]
    if idle and len(players) > 1 and not is_over:
        page.warning(tr("No stake yet: {names}.", names=_player_names(idle)))
    if broke := [player for player, account in players.items() if not account.held and player != ME]:
        words = tr("To let {name} play on, log the line “balance {name} 100”.", name=broke[0])
        page.note("" if is_over else words)
    for player, account in players.items():
        if account.was_scaled_down and player == ME:
            page.warning(tr("You once staked more than you held. That stake is scaled down."))
        elif account.was_scaled_down:
            page.warning(
                tr("{name} once staked more than they held. That stake is scaled down.", name=player)
            )


def _points_chart(timeline: Timeline, players: Mapping[str, Account], rivals: int) -> LineChart:
    """The viewer's points by episode, and those of so many of the richest friends."""
    highest = sorted((player for player in players if player != ME), key=lambda player: -players[player].held)
    series = [
        Series(
            _player_name(player),
            [[(episode, float(held)) for episode, held in enumerate(account.by_episode)]],
            style_of(at),
            number(account.held, ","),
        )
        for at, (player, account) in enumerate(players.items())
        if player == ME or player in highest[:rivals]
    ]
    return LineChart(series, 0, timeline.episode, in_percent=False, x_title=tr("episode"))


def _advice_page(timeline: Timeline, friends: Sequence[Friend], width: int) -> Page:
    """Where to put the points before the next test, and why."""
    page, adviser = Page(width), staking(timeline, friends)
    if not adviser.test:
        return Page.of_paragraph(why_no_test(timeline), width)
    if not adviser.held:
        return Page.of_paragraph(tr("You have no points left to stake."), width)
    page.heading(trn("Where to put your {count} point", "Where to put your {count:,} points", adviser.held))
    for_the_reveal = _reveal_advice(adviser)
    if adviser.is_for_the_reveal:
        page.warning(for_the_reveal)
        page.paragraph(tr("If there is another test first:"))
    test, risks, adviser = adviser.test, adviser.test.red_screens(), adviser._replace(is_for_the_reveal=False)
    advice = adviser.advice()
    rows: list[list[Cell]] = [
        [
            coloured(timeline.season, name),
            bold(number(advice[name], ",")) if advice[name] else dim("0"),
            percent_of(timeline, name),
            percent(risks[name]),
            protection(test, name),
        ]
        for name in sorted(advice, key=lambda name: (-advice[name], round(risks[name], 9)))
    ]
    page.table(["", tr("stake"), tr("is the mole"), tr("goes home"), ""], rows, "<>>><")
    page.gap()
    ruin = percent(adviser.chance_of_losing_all(advice))
    page.paragraph(bold(tr("Chance of losing everything: {ruin}.", ruin=ruin)))
    favourite = timeline.leaders[0]
    page.paragraph(why_advised(adviser))
    if not all(risks.values()):
        page.paragraph(tr("Points on someone who cannot go home are sure to double."))
    elif advice[favourite] < adviser.held:
        words = tr("With all of them on {name}, the risk would be {ruin}.")
        page.paragraph(words.format(name=favourite, ruin=percent(risks[favourite])))
    if test.may_be_final and not test.is_likely_final:
        page.warning(for_the_reveal)
    page.note(tr("This makes your points grow fastest in the long run (the highest expected logarithm)."))
    return page


def _reveal_advice(adviser: Staking) -> str:
    """What to stake if the reveal comes next."""
    if stake := _stake_words(adviser._replace(is_for_the_reveal=True).advice()):
        return tr(
            "If the reveal comes next, only the mole doubles. Then stake {stake}, and keep the rest.",
            stake=stake,
        )
    return tr(
        "If the reveal comes next, only the mole doubles. Nobody is likely enough, so keep your points."
    )


def _winners_page(timeline: Timeline, players: Mapping[str, Account], width: int) -> Page:
    """Who would win with each possible mole."""
    if timeline.now.game.revealed:
        names = _player_names(player for rank, player, _ in ranked(players) if rank == 1)
        return Page.of_paragraph(bold(tr("The game is over. On top: {names}.", names=names)), width)
    if not _has_open_stake(players):
        words = tr("Once a stake is open, this shows who wins with each possible mole.")
        return Page.of_paragraph(words, width)
    page = Page(width)
    page.heading(tr("Who wins, if the mole were revealed now?"))
    rows: list[list[Cell]] = []
    wins = dict.fromkeys(players, 0.0)
    for name in playing_by_odds(timeline):
        winners = winners_if(players, name)
        for player in winners:
            wins[player] += timeline.odds[name] / len(winners)
        rows.append(
            [
                clip(coloured(timeline.season, name), 20),
                percent_of(timeline, name),
                styled(_player_names(winners), "good bold" if ME in winners else ""),
                number(players[winners[0]].if_mole(name), ","),
                number(players[ME].if_mole(name), ","),
            ]
        )
    header = [tr("if the mole is"), tr("chance"), tr("winner"), tr("with"), tr("you have")]
    page.table(header, rows, "<><>>", 2)
    page.gap()
    if len(players) > 1:
        chances = ", ".join(
            f"{_player_name(player)} {percent(min(1, round(chance, 12)))}"
            for player, chance in sorted(wins.items(), key=lambda pair: -pair[1])
            if chance or player == ME
        )
        page.paragraph(tr("Chance of winning, by your odds: {chances}.", chances=chances))
    page.note(
        tr("This assumes that at the reveal, points on the mole double and other staked points are lost.")
    )
    return page


def _who_wins(timeline: Timeline, players: Mapping[str, Account]) -> Iterator[str]:
    """Near the end, who wins with each mole: in the cast's order, which does not tell whom you suspect."""
    game = timeline.now.game
    is_open = len(players) > 1 and _has_open_stake(players)
    if is_open and game.left and len(game.playing) <= _NEAR_THE_END:
        for name in game.playing:
            winners = listed(list(map(_player_name_in_a_chat, winners_if(players, name))))
            yield tr("On top if {name} is the mole: {winners}", name=name, winners=winners)


def _accounts_to_share(timeline: Timeline, friends: Sequence[Friend]) -> dict[str, Account]:
    if timeline.season.is_question:
        raise MolehillError(tr("A question has no points game."))
    return accounts(timeline, friends)


def _has_open_stake(players: Mapping[str, Account]) -> bool:
    return any(account.open_stake for account in players.values())


def _title(timeline: Timeline) -> str:
    return tr("Final standings") if timeline.now.game.revealed else tr("Standings")


def _gain_words(account: Account) -> str:
    return number(account.gain, "+,").replace("-", "−") if account.gain else ""


def _stake_words(stake: Mapping[str, int]) -> str:
    largest_first = sorted(stake, key=lambda name: -stake[name])
    return ", ".join(f"{name} {number(stake[name], ',')}" for name in largest_first if stake[name])


def _player_name(player: str) -> str:
    return tr("you") if player == ME else player


def _player_names(players: Iterable[str]) -> str:
    return listed([_player_name(player) for player in players])


def _player_name_in_a_chat(player: str) -> str:
    return tr("Me") if player == ME else player
