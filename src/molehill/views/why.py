"""Why a candidate stands where they do, in words and bars."""

import math
from collections.abc import Mapping, Sequence

from rich.text import Text

from molehill.analysis.lead import Lead
from molehill.analysis.why import THE_GAME, Explanation, Push, totals
from molehill.charts.bars import two_way_bar
from molehill.engine.timeline import Timeline
from molehill.season.names import listed
from molehill.text import Cell, bold, counted, dim, line, styled
from molehill.views.page import Page
from molehill.views.words import describe, live_percent, log_times, percent

_ENTRIES_SHOWN = 10
_PROPS_SHOWN = 8


def _bars(page: Page, log_ratios: Sequence[float], styles: tuple[str, str]) -> list[Cell]:
    top = max((abs(value) for value in log_ratios if math.isfinite(value)), default=1) or 1
    half = max(3, min(15, page.width // 12))
    return [
        two_way_bar(0 if math.isnan(value) else round(value / top, 6), half, styles) for value in log_ratios
    ]


def _described(push: Push) -> Text:
    """A test has two rows if jokers were played."""
    is_for_jokers = push.entry.kind == "test" and push.word != THE_GAME
    return line("The jokers in " * is_for_jokers, describe(push.entry))


def add_pushes(page: Page, pushes: Sequence[Push], styles: tuple[str, str] = ("good", "bad")) -> None:
    bars = _bars(page, [push.log_ratio for push in pushes], styles)
    rows: list[list[Cell]] = [
        [dim(str(push.entry.episode)), _described(push), log_times(push.log_ratio), bar]
        for push, bar in zip(pushes, bars, strict=True)
    ]
    page.table(["ep", "entry", "odds", ""], rows, "><><", shrink=1, places=[push.place for push in pushes])


def add_totals(
    page: Page, sums: Mapping[str, tuple[float, int]], styles: tuple[str, str] = ("good", "bad")
) -> None:
    bars = _bars(page, [total for total, _ in sums.values()], styles)
    rows: list[list[Cell]] = [
        [label, dim(counted(count, "entry", "entries")), log_times(total), bar]
        for (label, (total, count)), bar in zip(sums.items(), bars, strict=True)
    ]
    page.table([], rows, "<>><")


def totals_by_tag(pushes: Sequence[Push]) -> dict[str, tuple[float, int]]:
    return dict(sorted(totals(pushes, lambda push: push.word).items(), key=lambda pair: -pair[1][0]))


def _chance(log_odds: float) -> str:
    bounded = max(-30, min(30, log_odds)) if math.isfinite(log_odds) else log_odds
    return percent(1 / (1 + math.exp(-bounded)))


def _opening(timeline: Timeline, explanation: Explanation) -> list[Cell]:
    name, rival, start, now, _ = explanation
    left = timeline.now.game.left
    if math.isnan(now):
        return [
            f"Nothing that still counts {f'compares {name} with {rival}' if rival else f'is about {name}'}."
        ]
    total = log_times(0 if now == start else now - start)
    gone = [who for who in (name, rival) if who in left]
    if rival:
        when = f"Until {gone[0]} left, {name} was" if gone else f"{name} is"
        return [
            bold(f"{when} {log_times(now)} as likely as {rival}"),
            f", from {log_times(start)} at the start.",
        ]
    if gone:
        return [bold(f"{name} left in episode {left[name]}"), f", and stood at {_chance(now)} just before."]
    stands = bold(f"{name} stands at {live_percent(timeline.odds, name, timeline.now)}")
    return [stands, f", from {_chance(start)} at the start: odds {total} against the rest."]


def why_page(timeline: Timeline, explanation: Explanation, lead: Lead | None, width: int) -> Page:
    page = Page(width)
    name, pushes = explanation.name, explanation.pushes
    page.say(*_opening(timeline, explanation))
    if lead:
        _add_warnings(page, lead)
    if not pushes:
        page.say(dim("No entry has moved these odds."))
    else:
        page.heading(
            f"What moved {name} most" + (f" against {explanation.rival}" if explanation.rival else "")
        )
        add_pushes(page, pushes[:_ENTRIES_SHOWN])
        if rest := pushes[_ENTRIES_SHOWN:]:
            together = log_times(sum(push.log_ratio for push in rest))
            page.say(dim(f"{counted(len(rest), 'smaller entry', 'smaller entries')}: together {together}."))
        page.heading("By tag")
        add_totals(page, totals_by_tag(pushes))
        page.heading("By episode")
        by_episode = totals(pushes, lambda push: push.entry.episode)
        add_totals(page, {f"episode {episode}": by_episode[episode] for episode in sorted(by_episode)})
    if lead and not explanation.rival:
        _add_props(page, timeline, lead)
    return page


def _add_warnings(page: Page, lead: Lead) -> None:
    if len(lead.props) == 1:
        page.say(styled(f"{lead.leader}'s lead rests on one entry.", "warn"))
    if lead.habit:
        word, count = lead.habit
        kind = "untagged clues" if word == "clue" else f"“{word}” clues"
        words = f"{lead.leader}'s lead rests on the same kind of clue again and again: {count} {kind}."
        page.say(styled(f"{words} That may simply be how {lead.leader} is.", "warn"))


def _add_props(page: Page, timeline: Timeline, lead: Lead) -> None:
    page.heading(f"How firm is {lead.leader}'s lead?")
    if not lead.props:
        page.say("It holds whichever of your judgements you take away.")
        return
    these = "this one judgement" if len(lead.props) == 1 else f"these {len(lead.props)} judgements"
    outcome = f"{lead.heirs[0]} would lead" if len(lead.heirs) == 1 else f"{listed(lead.heirs)} would tie"
    page.say(f"Without {these}, {outcome}:")
    shown, log = lead.props[:_PROPS_SHOWN], timeline.season.log
    page.table([], [[dim(f"{log[at].episode:>2}"), describe(log[at])] for at in shown], "><", 1, shown)
    if len(lead.props) > len(shown):
        page.say(dim(f"and {len(lead.props) - len(shown)} more."))
