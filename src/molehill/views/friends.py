"""You beside the polls and your friends."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from molehill.analysis.friends.compare import Comparison, SourceOdds
from molehill.analysis.friends.season import Trouble
from molehill.engine.timeline import Timeline, leaders_of
from molehill.language import N_, listed, tr
from molehill.text import Cell, bold, clip, dim, fill, line, styled
from molehill.views.odds.table import playing_by_odds
from molehill.views.page import Page
from molehill.views.words import colour_of, live_percent, percent

TROUBLES: dict[Trouble, str] = {
    "missing": N_("the file is missing"),
    "broken": N_("the file cannot be read: ask for a new copy"),
    "other cast": N_("the file has other names than yours"),
    "own file": N_("this is your own file"),
}
_SMALL_GAP, _WIDE_GAP = 0.03, 0.1
_NAME_WIDTH, _NARROWEST_COLUMN = 14, 6


def compare_page(comparison: Comparison, width: int) -> Page:
    timeline, opinions, outdated, troubles = comparison
    page = Page(width)
    if not (opinions or outdated or troubles):
        page.paragraph(tr("Nobody to compare with yet. Log a poll, or add a friend's file."))
        return page
    opinions = sorted(opinions, key=lambda opinion: -round(opinion.distance(timeline.odds), 9))
    if opinions:
        page.paragraph(_widest_gap(timeline, opinions))
        page.gap()
    _add_sources(page, comparison._replace(opinions=opinions))
    if opinions:
        _add_odds(
            page, timeline, [SourceOdds(tr("together"), timeline.episode, comparison.together), *opinions]
        )
        page.gap()
        page.paragraph(dim(tr("↑ and ↓ mark {gap:.0f} points or more from you.", gap=100 * _WIDE_GAP)))
    for opinion in opinions:
        if unknown := [name for name in timeline.now.game.playing if name not in opinion.odds]:
            page.paragraph(
                dim(tr("{source} has no view of {names}.", source=opinion.source, names=listed(unknown)))
            )
    if opinions:
        page.paragraph(dim(tr("Together is the average of everyone's view and yours.")))
    page.paragraph(dim(tr("Polls and friends never move your odds.")))
    return page


def _gap(timeline: Timeline, opinion: SourceOdds) -> float:
    name = opinion.widest_gap(timeline.odds)
    return round(abs(opinion.odds[name] - timeline.odds[name]), 9)


def _yours(timeline: Timeline, name: str) -> str:
    return live_percent(timeline.odds, name, timeline.now)


def _widest_gap(timeline: Timeline, opinions: Sequence[SourceOdds]) -> Text:
    opinion = max(opinions, key=lambda opinion: _gap(timeline, opinion))
    if _gap(timeline, opinion) < _SMALL_GAP:
        return bold(tr("You agree, to within a few points."))
    name = opinion.widest_gap(timeline.odds)
    return fill(
        tr("You disagree most about {name}: {source} says {theirs}, and you say {yours}."),
        "bold",
        name=styled(name, f"bold {colour_of(timeline.season, name)}"),
        source=opinion.source,
        theirs=percent(opinion.odds[name]),
        yours=_yours(timeline, name),
    )


def _age(timeline: Timeline, episode: int) -> Text:
    age = timeline.episode - episode
    if not age:
        return styled(tr("up to date"))
    return styled(timeline.season.wording.trn("{count} episode old", "{count} episodes old", age), "warn")


def _add_sources(page: Page, comparison: Comparison) -> None:
    timeline, room = comparison.timeline, max(6, min(24, (page.width - 40) // 3))

    def row(opinion: SourceOdds) -> list[Cell]:
        top, name = leaders_of(opinion.odds), opinion.widest_gap(timeline.odds)
        first = clip(top[0], room) if len(top) == 1 else dim(tr("a tie"))
        gap = fill(
            tr("{name} {theirs}, you {yours}"),
            name=clip(name, room),
            theirs=percent(opinion.odds[name]),
            yours=_yours(timeline, name),
        )
        return [
            _age(timeline, opinion.episode),
            line(first, " ", percent(opinion.odds[top[0]])),
            gap if _gap(timeline, opinion) >= _SMALL_GAP else dim(tr("you agree")),
        ]

    notes = {source: tr(TROUBLES[trouble]) for source, trouble in comparison.troubles.items()}
    notes |= dict.fromkeys(comparison.outdated, tr("all of its picks are out"))
    sources = [*(opinion.source for opinion in comparison.opinions), *notes]
    source_width = min(room + 4, max(map(cell_len, sources)))

    def label(source: str) -> Text:
        text = clip(bold(source), source_width)
        text.align("left", source_width)
        return text

    if comparison.opinions:
        rows = ([label(opinion.source), *row(opinion)] for opinion in comparison.opinions)
        page.table(["", tr("view"), tr("on top"), tr("furthest from you")], rows, "<<<<", shrink=3)
    page.table([], ([label(source), styled(note, "warn")] for source, note in notes.items()), "<<", shrink=1)


def _add_odds(page: Page, timeline: Timeline, opinions: Sequence[SourceOdds]) -> None:
    """A column for each source, in as many blocks as the width asks for."""
    names = playing_by_odds(timeline)
    name_width = min(max(map(cell_len, names)), max(_NAME_WIDTH, page.width - 8 - 12 * len(opinions)))
    spare = page.width - name_width - 2 - max(4, cell_len(tr("you")))
    per_block = max(1, spare // (_NARROWEST_COLUMN + 2))
    for start in range(0, len(opinions), per_block):
        block = opinions[start : start + per_block]
        header = [clip(each.source, max(_NARROWEST_COLUMN, spare // len(block) - 2)).plain for each in block]
        rows = (
            [
                clip(styled(name, colour_of(timeline.season, name)), name_width),
                bold(_yours(timeline, name)),
                *(_cell(each.odds.get(name), timeline.odds[name]) for each in block),
            ]
            for name in names
        )
        page.gap()
        page.table(["", tr("you"), *header], rows, "<>" + ">" * len(block))


def _cell(theirs: float | None, yours: float) -> Text:
    if theirs is None:
        return dim("–")
    if round(abs(theirs - yours), 9) < _WIDE_GAP:
        return styled(percent(theirs))
    return styled(f"{'↑' if theirs > yours else '↓'}{percent(theirs)}", "accent bold")
