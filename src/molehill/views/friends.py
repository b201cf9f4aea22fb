"""You beside the polls and your friends."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from molehill.analysis.friends.compare import Comparison, SourceOdds
from molehill.analysis.friends.season import Trouble
from molehill.engine.timeline import Timeline, leaders_of
from molehill.language import N_, listed, tr
from molehill.text import Cell, bold, clip, dim, fill, fit, line, styled
from molehill.views.odds.table import playing_by_odds
from molehill.views.page import Page
from molehill.views.words import colour_of, coloured, percent, percent_of

TROUBLES: dict[Trouble, str] = {
    "missing": N_("the file is missing"),
    "broken": N_("the file cannot be read: ask for a new copy"),
    "other cast": N_("the file has other names than yours"),
    "own file": N_("this is your own file"),
}
_SMALL_GAP, _WIDE_GAP = 0.03, 0.1
_NAME_WIDTH, _NARROWEST_COLUMN = 14, 6


def compare_page(comparison: Comparison, width: int) -> Page:
    """Where each poll and friend differs from the viewer, and then everyone's odds side by side."""
    timeline, views, outdated, troubles = comparison
    if not (views or outdated or troubles):
        return Page.of_paragraph(tr("Nobody to compare with yet. Log a poll, or add a friend's file."), width)
    page = Page(width)
    views = sorted(views, key=lambda view: -round(view.distance(timeline.odds), 9))
    if views:
        page.paragraph(_widest_gap_words(timeline, views))
        page.gap()
    _add_sources(page, comparison._replace(opinions=views))
    if views:
        together = SourceOdds(tr("together"), timeline.episode, comparison.together)
        _add_odds(page, timeline, [together, *views])
        page.gap()
        page.note(tr("↑ and ↓ mark {gap:.0f} points or more from you.", gap=100 * _WIDE_GAP))
        for view in views:
            if unknown := [name for name in timeline.now.game.playing if name not in view.odds]:
                page.note(tr("{source} has no view of {names}.", source=view.source, names=listed(unknown)))
        page.note(tr("Together is the average of everyone's view and yours."))
    page.note(tr("Polls and friends never move your odds."))
    return page


def _gap(timeline: Timeline, view: SourceOdds) -> float:
    """The most that a source differs from the viewer on any candidate."""
    name = view.widest_gap(timeline.odds)
    return round(abs(view.odds[name] - timeline.odds[name]), 9)


def _widest_gap_words(timeline: Timeline, views: Sequence[SourceOdds]) -> Text:
    view = max(views, key=lambda view: _gap(timeline, view))
    if _gap(timeline, view) < _SMALL_GAP:
        return bold(tr("You agree, to within a few points."))
    name = view.widest_gap(timeline.odds)
    return fill(
        tr("You disagree most about {name}: {source} says {theirs}, and you say {yours}."),
        "bold",
        name=styled(name, f"bold {colour_of(timeline.season, name)}"),
        source=view.source,
        theirs=percent(view.odds[name]),
        yours=percent_of(timeline, name),
    )


def _age(timeline: Timeline, episode: int) -> Text:
    age = timeline.episode - episode
    if not age:
        return styled(tr("up to date"))
    return styled(timeline.season.wording.trn("{count} episode old", "{count} episodes old", age), "warn")


def _add_sources(page: Page, comparison: Comparison) -> None:
    """Adds a row for each source: its age, its favourite and its widest gap, or why it has no view."""
    timeline, room = comparison.timeline, max(6, min(24, (page.width - 40) // 3))

    def row(view: SourceOdds) -> list[Cell]:
        top, name = leaders_of(view.odds), view.widest_gap(timeline.odds)
        first = clip(top[0], room) if len(top) == 1 else dim(tr("a tie"))
        gap = fill(
            tr("{name} {theirs}, you {yours}"),
            name=clip(name, room),
            theirs=percent(view.odds[name]),
            yours=percent_of(timeline, name),
        )
        return [
            _age(timeline, view.episode),
            line(first, " ", percent(view.odds[top[0]])),
            gap if _gap(timeline, view) >= _SMALL_GAP else dim(tr("you agree")),
        ]

    notes = {source: tr(TROUBLES[trouble]) for source, trouble in comparison.troubles.items()}
    notes |= dict.fromkeys(comparison.outdated, tr("all of its picks are out"))
    sources = [*(view.source for view in comparison.opinions), *notes]
    source_width = min(room + 4, max(map(cell_len, sources)))

    def label(source: str) -> Text:
        return fit(bold(source), source_width)

    if comparison.opinions:
        rows = ([label(view.source), *row(view)] for view in comparison.opinions)
        page.table(["", tr("view"), tr("on top"), tr("furthest from you")], rows, "<<<<", shrink=3)
    page.table([], ([label(source), styled(note, "warn")] for source, note in notes.items()), "<<", shrink=1)


def _add_odds(page: Page, timeline: Timeline, views: Sequence[SourceOdds]) -> None:
    """Adds a column of odds for each source, in as many blocks as the width asks for."""
    names = playing_by_odds(timeline)
    name_width = min(max(map(cell_len, names)), max(_NAME_WIDTH, page.width - 8 - 12 * len(views)))
    spare = page.width - name_width - 2 - max(4, cell_len(tr("you")))
    per_block = max(1, spare // (_NARROWEST_COLUMN + 2))
    for start in range(0, len(views), per_block):
        block = views[start : start + per_block]
        header = [clip(each.source, max(_NARROWEST_COLUMN, spare // len(block) - 2)).plain for each in block]
        rows = (
            [
                clip(coloured(timeline.season, name), name_width),
                bold(percent_of(timeline, name)),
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
