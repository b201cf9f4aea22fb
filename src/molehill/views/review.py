"""The review of finished seasons, in sections that the app shows as tabs.

Its sentences suit a question too, unless they are chosen for a season of the show.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from rich.cells import cell_len

from molehill.analysis.compare import views_by_source
from molehill.analysis.review import Review, ViewsOf
from molehill.charts.forest import Scale
from molehill.engine.replay import replay
from molehill.language import number, tr
from molehill.season.model import Season
from molehill.store.friends import read_friends
from molehill.text import Cell, dim, line, styled
from molehill.views.compare import TROUBLES
from molehill.views.page import Page, Section
from molehill.views.review_scores import add_league, add_scores, mole_chart
from molehill.views.why import add_key, add_pushes, add_totals, totals_by_tag
from molehill.views.words import percent

_HURT_AND_HELPED = ("bad", "good")
_ENTRIES_SHOWN = 5
_LEAST_CHART_HEIGHT = 10


def friends_of(seasons: Mapping[Path, Season]) -> tuple[list[ViewsOf], list[str]]:
    """Each season's polls and friends, as the `rivals` of a review, and why some friends cannot be ranked."""
    rivals: list[ViewsOf] = []
    absent = []
    for path, season in seasons.items():
        friends = []
        if season.friends and season.reveal:
            friends = read_friends(replay(season.until(season.reveal.episode)), path)
        rivals.append(partial(views_by_source, friends=friends))
        absent += [
            tr("{friend}: {trouble}.", friend=friend.name, trouble=tr(TROUBLES[friend.trouble]))
            for friend in friends
            if friend.trouble
        ]
    return rivals, list(dict.fromkeys(absent))


def sections(
    review: Review, chart_height: int, ascii_only: bool, absent: Sequence[str] = ()
) -> list[Section]:
    """`chart_height` is the number of rows that the ranking and its chart share."""

    def section(id: str, label: str, add: Callable[[Page, Review], None]) -> Section:
        def page(width: int) -> Page:
            add(result := Page(width), review)
            return result

        return Section(id, label, page)

    def add_rivals(page: Page, review: Review) -> None:
        add_league(page, review)
        for words in absent:
            page.say(styled(words, "warn"))
        if len(review.seasons) == 1:
            page.heading(tr("The chance that each gave {name}", name=review.seasons[0].mole))
            height = max(_LEAST_CHART_HEIGHT, chart_height - len(page.lines))
            page.add(mole_chart(review.seasons[0], page.width, height, ascii_only))

    found = [section("score", tr("Score"), add_scores)]
    if not review.seasons:
        return found
    found += [section("rivals", tr("Ranking"), add_rivals), section("clues", tr("Clues"), _add_entries)]
    if len(review.seasons) == 1 and not review.seasons[0].timeline.season.is_question:
        found.append(section("trail", tr("Who knew"), _add_trails))
    return [*found, section("calibration", tr("Too sure?"), _add_calibration)]


def _add_entries(page: Page, review: Review) -> None:
    pushes = [(push, season.timeline.season) for season in review.seasons for push in season.pushes]
    if not pushes:
        page.say(tr("No entry helped you, and none fooled you."))
        return
    own = sorted((pair for pair in pushes if not pair[0].is_rule), key=lambda pair: -abs(pair[0].log_ratio))
    helped = [pair for pair in own if pair[0].log_ratio > 0]
    hurt = [pair for pair in own if pair[0].log_ratio < 0]
    for title, chosen in ((tr("What helped you most"), helped), (tr("What fooled you most"), hurt)):
        if chosen:
            page.heading(title)
            add_pushes(page, chosen[:_ENTRIES_SHOWN], _HURT_AND_HELPED, with_targets=len(review.seasons) == 1)
    shown = [push for push, _ in helped[:_ENTRIES_SHOWN] + hurt[:_ENTRIES_SHOWN]]
    add_key(page, tr("×2 made the right name twice as likely against the rest."), shown)
    page.heading(tr("By tag"))
    add_totals(page, totals_by_tag([push for push, _ in pushes]), _HURT_AND_HELPED)


def _add_trails(page: Page, review: Review) -> None:
    page.heading(tr("Whose answers were on the mole's trail"))
    if not (trails := review.seasons[0].trails):
        page.say(tr("No answers were logged."))
        return
    rows: list[Sequence[Cell]] = [
        [
            name,
            tr("{some} of {all}", some=hits, all=answers),
            number(by_chance, ".1f"),
            dim(tr("not at the end"))
            if since is None
            else styled(tr("from episode {number}", number=since), "good"),
        ]
        for name, hits, answers, by_chance, since in trails
    ]
    page.table(["", tr("fitted the mole"), tr("guessing would"), tr("on the trail")], rows, "<>><")


def _add_calibration(page: Page, review: Review) -> None:
    page.heading(tr("When you gave someone a chance, how often did it come true?"))
    bins, titles = review.calibration, [tr("you said"), tr("came true")]
    counts = [tr("{some} of {all}", some=each.moles, all=each.calls) for each in bins]
    taken = sum(max(7, cell_len(title)) + 2 for title in titles) + max(map(cell_len, counts)) + 2
    scale = Scale(0, 1, max(10, min(70, page.width - taken)))
    rows: list[Sequence[Cell]] = [[dim(titles[0]), scale.ruler(), dim(titles[1]), ""]]
    for (low, high, said, moles, calls), count in zip(bins, counts, strict=True):
        first, last = sorted(columns := (scale.column(said), scale.column(moles / calls)))
        marks = {
            **dict.fromkeys(range(first, last), dim("─")),
            columns[0]: styled("○"),
            columns[1]: styled("●", "accent"),
        }
        plot = line(*(marks.get(column, " ") for column in range(scale.width)))
        rows.append([f"{low * 100:.0f}–{high:.0%}", plot, percent(moles / calls), dim(count)])
    page.table([], rows, "><>>")
    page.say(
        dim(tr("○ is what you said and ● what came true. The closer they are, the better your calibration."))
    )
