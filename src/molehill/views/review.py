"""The review of finished seasons, in sections that the app shows as tabs."""

from collections.abc import Callable, Sequence

from rich.text import Text

from molehill.analysis.review import Review, SeasonReview
from molehill.analysis.score import LOWEST_SCORED_ODDS, Score
from molehill.analysis.why import THE_GAME
from molehill.charts.forest import Scale
from molehill.charts.lines import Point, Series, draw_lines
from molehill.season.names import listed
from molehill.text import Cell, bold, counted, dim, line, styled
from molehill.views.odds_charts import episode_chart, poll_series
from molehill.views.page import Page
from molehill.views.why import add_pushes, add_totals, totals_by_tag
from molehill.views.words import percent

_HURT_AND_HELPED = ("bad", "good")
_ENTRIES_SHOWN = 5


def _verdict(bits: float, even_bits: float) -> Text:
    if abs(bits - even_bits) < 0.02:
        return styled("You did as well as an even guess.", "bold")
    if bits < even_bits:
        return styled(f"You beat an even guess by {even_bits - bits:.2f} bits.", "good bold")
    return styled(f"An even guess beat you by {bits - even_bits:.2f} bits.", "bad bold")


def _score_row(label: str, bits: float, brier: float) -> list[Cell]:
    return [label, bold(f"{bits:.2f}"), f"like picking among {2**bits:.1f} people", f"{brier:.2f}"]


def add_scores(page: Page, review: Review) -> None:
    yours, cautious, seasons = review.yours, review.cautious, review.seasons
    opening = f"The mole was {seasons[0].mole}. " if len(seasons) == 1 else f"{len(seasons)} seasons. "
    page.say(bold(opening), _verdict(yours.bits, yours.even_bits))
    page.gap()
    rows = [
        _score_row("your odds", yours.bits, yours.brier),
        _score_row("your cautious odds", cautious.bits, cautious.brier),
        _score_row("an even guess", yours.even_bits, yours.even_brier),
    ]
    page.table(
        [f"over {counted(yours.episodes, 'episode')}", "bits", "lower is better", "Brier"], rows, "<><>", 2
    )
    page.gap()
    if len(seasons) == 1:
        _add_story(page, seasons[0])
        page.say(dim("One season is a small sample: luck alone moves its score by half a bit."))
    else:
        header = ["season", "bits", "cautious", "even", "mole led", "top innocent"]
        page.table(header, map(_season_row, seasons), "<>>>>>")
        if (top := yours.highest_innocent) and (careful := cautious.highest_innocent):
            page.say(
                f"Innocents stood at up to {percent(top[0])}, or {percent(careful[0])} by cautious odds."
            )


def _season_row(season: SeasonReview) -> list[Cell]:
    yours, top = season.yours, season.yours.highest_innocent
    scores = (f"{bits:.2f}" for bits in (yours.bits, season.cautious.bits, yours.even_bits))
    led = f"from {yours.led_from}" if yours.led_from else "never"
    return [season.timeline.season.title, *scores, led, percent(top[0]) if top else ""]


def _add_story(page: Page, season: SeasonReview) -> None:
    marks = season.yours.marks
    per_row = max(1, (page.width - 16) // 6)
    for start in range(0, len(marks), per_row):
        part = marks[start : start + per_row]
        rows: list[Sequence[Cell]] = [
            ["the mole's rank", *(f"{'=' * mark.tied}{mark.rank}" for mark in part)],
            ["odds on the mole", *(percent(mark.on_mole) for mark in part)],
        ]
        page.table(["episode", *(str(mark.episode) for mark in part)], rows, "<" + ">" * len(part))
        page.gap()
    if earlier := list(dict.fromkeys(mark.mole for mark in marks if mark.mole != season.mole)):
        page.say(f"The episodes before the mole was replaced are scored against {listed(earlier)}.")
    led = season.yours.led_from
    page.say(
        f"{season.mole} took the lead for good in episode {led}."
        if led
        else f"{season.mole} did not end alone on top."
    )
    if top := season.yours.highest_innocent:
        page.say(f"The highest an innocent stood was {percent(top[0])}: {top[1]}, in episode {top[2]}.")
    if any(mark.on_mole < LOWEST_SCORED_ODDS for mark in marks):
        page.say(
            styled("You had all but ruled the mole out. Those episodes count as 0.1%: 10 bits each.", "warn")
        )


def _on_mole(score: Score) -> list[Point]:
    return [(mark.episode, mark.on_mole) for mark in score.marks]


def mole_chart(season: SeasonReview, width: int, height: int, ascii_only: bool) -> list[Text]:
    marks = season.yours.marks
    own = [
        ("even", [(float(mark.episode), 1 / len(mark.odds)) for mark in marks], "dim"),
        ("cautious", _on_mole(season.cautious), "c7"),
        ("you", _on_mole(season.yours), "c0"),
    ]
    series = [Series(name, [points], style, percent(points[-1][1])) for name, points, style in own]
    series += poll_series(((source, _on_mole(rival.theirs)) for source, rival in season.rivals.items()), 1)
    chart = episode_chart(series, marks[0].episode, marks[-1].episode)
    return draw_lines(chart, width, height, "you", ascii_only)


def add_league(page: Page, review: Review) -> None:
    page.heading("League table, in bits")
    if not review.rivals:
        page.say("No polls to compare with. Next season, log the forum's, a friend's or your own gut's pick.")
        return
    rows: list[Sequence[Cell]] = [
        [
            source,
            str(theirs.episodes),
            *(f"{each.bits:.2f}" for each in (theirs, yours, blend)),
            "a tie"
            if abs(theirs.bits - yours.bits) < 0.005
            else styled("you won", "good")
            if yours.bits < theirs.bits
            else styled("they won", "bad"),
        ]
        for source, (theirs, yours, blend) in sorted(
            review.rivals.items(), key=lambda pair: pair[1].theirs.bits - pair[1].yours.bits
        )
    ]
    page.table(["source", "episodes", "they", "you", "blended", ""], rows, "<>>>><")
    page.say(dim("Blended is the average of their odds and yours."))


def add_entries(page: Page, review: Review) -> None:
    pushes = sorted(
        (push for season in review.seasons for push in season.pushes), key=lambda push: push.log_ratio
    )
    if not pushes:
        page.say("No entry moved the odds on the mole.")
        return
    own = [push for push in pushes if push.word != THE_GAME]
    helped, hurt = (
        [push for push in reversed(own) if push.log_ratio > 0],
        [push for push in own if push.log_ratio < 0],
    )
    for title, chosen in (("What helped most", helped), ("What fooled you most", hurt)):
        if chosen:
            page.heading(f"{title}: the factor on the mole's odds")
            add_pushes(page, chosen[:_ENTRIES_SHOWN], _HURT_AND_HELPED)
    page.heading("By tag")
    add_totals(page, totals_by_tag(pushes), _HURT_AND_HELPED)


def add_trails(page: Page, review: Review) -> None:
    page.heading("Whose answers were on the mole's trail")
    trails = review.seasons[0].trails
    if not trails:
        page.say("No answers were logged.")
        return
    rows: list[Sequence[Cell]] = [
        [
            name,
            f"{hits} of {answers}",
            f"{by_chance:.1f}",
            styled(f"from episode {since}", "good") if since is not None else dim("not at the end"),
        ]
        for name, hits, answers, by_chance, since in trails
    ]
    page.table(["", "fitted the mole", "by guessing", "on the trail"], rows, "<>><")


def add_calibration(page: Page, review: Review) -> None:
    page.heading("When you said so much, how often was it the mole?")
    page.say(dim("○ what you said, ● what happened. A person counts once for each episode."))
    scale = Scale(0, 1, max(10, min(70, page.width - 36)))
    rows: list[Sequence[Cell]] = [[dim("you said"), scale.ruler(), dim("was"), dim("times")]]
    for low, high, said, moles, calls in review.calibration:
        first, last = sorted(columns := (scale.column(said), scale.column(moles / calls)))
        marks = {
            **dict.fromkeys(range(first, last), dim("─")),
            columns[0]: styled("○"),
            columns[1]: styled("●", "accent"),
        }
        plot = line(*(marks.get(column, " ") for column in range(scale.width)))
        rows.append([f"{low * 100:.0f}–{high:.0%}", plot, percent(moles / calls), f"{moles} of {calls}"])
    page.table([], rows, "><>>")


def sections(review: Review, chart_height: int, ascii_only: bool) -> dict[str, Callable[[Page], None]]:
    """Each adds its part to a page."""

    def score(page: Page) -> None:
        for title in review.unscored:
            page.say(styled(f"{title}: no mole has been revealed yet, so there is nothing to score.", "warn"))
        if review.seasons:
            add_scores(page, review)

    def rivals(page: Page) -> None:
        if len(review.seasons) == 1:
            page.heading("The odds on the mole, by episode")
            height = max(8, chart_height - 5 - max(1, len(review.rivals)))
            page.add(mole_chart(review.seasons[0], page.width, height, ascii_only))
        add_league(page, review)

    if not review.seasons:
        return {"Score": score}
    parts: dict[str, Callable[[Page], None]] = {
        "Score": score,
        "Rivals": rivals,
        "Clues": lambda page: add_entries(page, review),
    }
    if len(review.seasons) == 1:
        parts["Trail"] = lambda page: add_trails(page, review)
    return parts | {"Calibration": lambda page: add_calibration(page, review)}
