"""The review of finished seasons, in sections that the app shows as tabs."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from rich.cells import cell_len
from rich.text import Text

from molehill.analysis.friends.compare import views_by_source
from molehill.analysis.scoring.review import Review, SeasonReview, ViewsOf
from molehill.analysis.scoring.score import LOWEST_SCORED_ODDS, Score
from molehill.charts.lines import LineChart, Series, draw_lines
from molehill.charts.plotting import Point
from molehill.charts.rows import Scale
from molehill.engine.replay import replay
from molehill.language import listed, number, tr
from molehill.season.model import Season
from molehill.store.friends import read_friends
from molehill.text import Cell, bold, dim, line, styled
from molehill.views.explaining.contributions import add_contributions, add_key, add_totals, totals_by_tag
from molehill.views.friends import TROUBLES
from molehill.views.odds.charts import poll_series
from molehill.views.page import Page, Section
from molehill.views.words import percent
from molehill.wording import Wording

# In bits.
_AS_GOOD, _A_TIE = 0.02, 0.005
_HURT_AND_HELPED = ("bad", "good")
_MOST_ENTRIES = 5
_LEAST_CHART_HEIGHT = 10


def sections(
    review: Review, chart_height: int, ascii_only: bool, absent: Sequence[str] = ()
) -> list[Section]:
    """The review's tabs. The ranking shares `chart_height` rows with its chart, and lists `absent` too."""

    def section(id: str, label: str, add: Callable[[Page, Review], None]) -> Section:
        def page(width: int) -> Page:
            result = Page(width)
            add(result, review)
            return result

        return Section(id, label, page)

    def add_rivals(page: Page, review: Review) -> None:
        _add_ranking(page, review)
        for words in absent:
            page.warning(words)
        if len(review.seasons) == 1:
            page.heading(tr("The chance that each gave {name}", name=review.seasons[0].mole))
            height = max(_LEAST_CHART_HEIGHT, chart_height - len(page.lines))
            page.add(mole_chart(review.seasons[0], page.width, height, ascii_only))

    tabs = [section("score", tr("Score"), _add_scores)]
    if not review.seasons:
        return tabs
    tabs += [section("rivals", tr("Ranking"), add_rivals), section("clues", tr("Clues"), _add_clues)]
    if len(review.seasons) == 1 and _wording(review) is Wording.SHOW:
        tabs.append(section("trail", tr("Who knew"), _add_trails))
    return [*tabs, section("calibration", tr("Too sure?"), _add_calibration)]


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


def mole_chart(season: SeasonReview, width: int, height: int, ascii_only: bool) -> list[Text]:
    """The chance that the viewer, an even guess and each rival gave the mole, by episode."""
    marks, you = season.main.forecasts, tr("you")
    own = [(tr("even guess"), [(float(mark.episode), 1 / len(mark.odds)) for mark in marks], "dim")]
    if not _is_at_face_value(season):
        own.append((tr("face value"), _on_mole(season.face_value), "c7"))
    own.append((you, _on_mole(season.main), "c0"))
    series = [Series(name, [points], style, percent(points[-1][1])) for name, points, style in own]
    series += poll_series(((source, _on_mole(rival.theirs)) for source, rival in season.rivals.items()), 1)
    x_title = season.timeline.season.wording.tr("episode")
    chart = LineChart(series, marks[0].episode, marks[-1].episode, x_title=x_title)
    return draw_lines(chart, width, height, you, ascii_only)


def _add_scores(page: Page, review: Review) -> None:
    for title in review.unscored:
        page.warning(tr("{title} has no reveal yet, so there is nothing to score.", title=title))
    if not (seasons := review.seasons):
        return
    if len(seasons) > 1:
        opening = tr("{count} finished seasons.", count=len(seasons))
    else:
        opening = _wording(review).tr("The mole was {name}.", name=seasons[0].mole)
    page.paragraph(bold(opening), " ", _verdict(review.main))
    page.gap()
    _add_score_table(page, review)
    page.gap()
    if len(seasons) == 1:
        _add_ranks(page, seasons[0])
        if _wording(review) is Wording.SHOW:
            _add_highlights(page, seasons[0])
        if any(mark.on_mole < LOWEST_SCORED_ODDS for mark in seasons[0].main.forecasts):
            said = tr(
                "At times you had all but ruled out the right name. That is scored as a chance of 1 in 1,000."
            )
            page.warning(said)
    else:
        wrong = _wording(review).tr("top innocent")
        header = ["", tr("you"), tr("even guess"), tr("right from"), wrong]
        page.table(header, map(_season_row, seasons), "<>>>>")
        page.note(tr("Right from is when the right name took the lead for good."))


def _verdict(score: Score) -> Text:
    if abs(score.bits - score.even_bits) < _AS_GOOD:
        return bold(tr("You did as well as an even guess."))
    if score.bits < score.even_bits:
        return styled(tr("You beat an even guess."), "good bold")
    return styled(tr("An even guess beat you."), "bad bold")


def _add_score_table(page: Page, review: Review) -> None:
    main, chance, face_value = review.main, review.chance, review.face_value
    scores = [(tr("your chances"), chance.bits, chance.brier)]
    if _wording(review) is Wording.SHOW:
        scores.append((tr("at face value"), face_value.bits, face_value.brier))
        if all(map(_is_at_face_value, review.seasons)):
            scores.reverse()
    scores.append((tr("an even guess"), main.even_bits, main.even_brier))
    rows = []
    for at, (label, bits, brier) in enumerate(scores):
        emphasis = styled if at else bold
        figures = dim(number(bits, ".2f")), dim(number(brier, ".2f"))
        rows.append([emphasis(label), emphasis(_group_size(bits)), *figures])
    span = _wording(review).trn("over {count} episode", "over {count} episodes", main.episodes)
    page.table([span, tr("as good as picking among"), tr("bits"), tr("Brier")], rows, "<>>>")
    page.note(tr("Lower is better. Bits and Brier are the scores that forecasters use."))


def _season_row(season: SeasonReview) -> list[Cell]:
    score, top = season.main, season.main.highest_innocent
    led = str(score.led_from or "–")
    sizes: list[Cell] = [bold(_group_size(score.bits)), _group_size(score.even_bits)]
    return [season.timeline.season.title, *sizes, led, percent(top[0]) if top else ""]


def _add_ranks(page: Page, season: SeasonReview) -> None:
    """Adds the mole's rank and chance in each episode, in as many blocks as the width asks for."""
    marks, wording = season.main.forecasts, season.timeline.season.wording
    labels = [wording.tr("episode"), wording.tr("the mole's rank"), wording.tr("the mole's chance")]
    per_row = max(1, (page.width - max(map(cell_len, labels))) // len("  100%"))
    for start in range(0, len(marks), per_row):
        part = marks[start : start + per_row]
        rows: list[Sequence[Cell]] = [
            [labels[1], *(f"={mark.rank}" if mark.tied else str(mark.rank) for mark in part)],
            [labels[2], *(percent(mark.on_mole) for mark in part)],
        ]
        page.table([labels[0], *(str(mark.episode) for mark in part)], rows, "<" + ">" * len(part))
        page.gap()


def _add_highlights(page: Page, season: SeasonReview) -> None:
    """Says when the mole took the lead, and how high an innocent got."""
    score, mole = season.main, season.mole
    if earlier := list(dict.fromkeys(mark.mole for mark in score.forecasts if mark.mole != mole)):
        said = tr("The episodes before the mole was replaced are scored against {names}.")
        page.paragraph(said.format(names=listed(earlier)))
    if score.led_from:
        said = tr("{name} took the lead for good in episode {number}.", name=mole, number=score.led_from)
    else:
        said = tr("{name} did not end alone on top.", name=mole)
    page.paragraph(said)
    if score.highest_innocent:
        chance, name, episode = score.highest_innocent
        said = tr("The highest an innocent stood was {chance}: {name}, in episode {number}.")
        page.paragraph(said.format(chance=percent(chance), name=name, number=episode))
    page.note(tr("One season says little: luck alone can make you look 40% better or worse."))


def _add_ranking(page: Page, review: Review) -> None:
    """Ranks the viewer among polls and friends, all scored on the same episodes."""
    page.heading(tr("Who did best"))
    main, rivals = review.main, review.rivals
    entrants: list[tuple[float, Cell, int, str]] = [
        (main.bits, styled(tr("you"), "accent bold"), main.episodes, ""),
        (main.even_bits, dim(tr("an even guess")), main.episodes, ""),
        *(
            (rival.bits_over(main), source, rival.theirs.episodes, _group_size(rival.blend_bits_over(main)))
            for source, rival in rivals.items()
        ),
    ]
    entrants.sort(key=lambda entrant: round(entrant[0], 9))
    rows: list[Sequence[Cell]] = [
        [
            str(1 + bisect_left(entrants, bits - _A_TIE, key=lambda entrant: entrant[0])),
            name,
            bold(_group_size(bits)),
            str(episodes),
            together,
        ]
        for bits, name, episodes, together in entrants
    ]
    covered = _wording(review).tr("episodes")
    page.table(["", "", tr("picking among"), covered, tr("together") if rivals else ""], rows, "><>>>", 1)
    if rivals:
        said = tr(
            "Lower is better. Where someone had no view, they count as an even guess. "
            "Together is the average of their chances and yours."
        )
    else:
        said = tr("Log a poll or add a friend's file, and they are ranked here too.")
    page.note(said)


def _add_clues(page: Page, review: Review) -> None:
    """Adds the entries that did most for and against the right name, and the total of each tag."""
    contributions = [
        (each, season.timeline.season) for season in review.seasons for each in season.contributions
    ]
    if not contributions:
        page.paragraph(tr("No entry helped you, and none fooled you."))
        return
    own = [(each, season) for each, season in contributions if not each.is_rule]
    own.sort(key=lambda pair: -abs(pair[0].log_ratio))
    helped = [(each, season) for each, season in own if each.log_ratio > 0][:_MOST_ENTRIES]
    hurt = [(each, season) for each, season in own if each.log_ratio < 0][:_MOST_ENTRIES]
    for title, chosen in ((tr("What helped you most"), helped), (tr("What fooled you most"), hurt)):
        if chosen:
            page.heading(title)
            add_contributions(page, chosen, _HURT_AND_HELPED, with_targets=len(review.seasons) == 1)
    key = tr("×2 made the right name twice as likely against the rest.")
    add_key(page, key, [each for each, _ in helped + hurt])
    page.heading(tr("By tag"))
    add_totals(page, totals_by_tag([each for each, _ in contributions]), _HURT_AND_HELPED)


def _add_trails(page: Page, review: Review) -> None:
    """Adds how well each candidate's test answers fitted the mole."""
    page.heading(tr("Whose answers were on the mole's trail"))
    if not (trails := review.seasons[0].trails):
        page.paragraph(tr("No answers were logged."))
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
    """Adds, for each band of chances that were given, how often they came true."""
    page.heading(tr("When you gave someone a chance, how often did it come true?"))
    bins, titles = review.calibration, [tr("you said"), tr("came true")]
    counts = [tr("{some} of {all}", some=each.moles, all=each.calls) for each in bins]
    taken = sum(max(7, cell_len(title)) + 2 for title in titles) + max(map(cell_len, counts)) + 2
    scale = Scale(0, 1, max(10, min(70, page.width - taken)))
    rows: list[Sequence[Cell]] = [[dim(titles[0]), scale.ruler(), dim(titles[1]), ""]]
    for (low, high, said, moles, calls), count in zip(bins, counts, strict=True):
        expected, observed = scale.column(said), scale.column(moles / calls)
        marks = dict.fromkeys(range(min(expected, observed), max(expected, observed)), dim("─"))
        marks |= {expected: styled("○"), observed: styled("●", "accent")}
        plot = line(*(marks.get(column, " ") for column in range(scale.width)))
        rows.append([f"{low * 100:.0f}–{high:.0%}", plot, percent(moles / calls), dim(count)])
    page.table([], rows, "><>>")
    page.note(
        tr("○ is what you said and ● what came true. The closer they are, the better your calibration.")
    )


def _wording(review: Review) -> Wording:
    """A question's wording if all the seasons are questions, and else the show's."""
    are_questions = all(season.timeline.season.is_question for season in review.seasons)
    return Wording.QUESTION if are_questions else Wording.SHOW


def _is_at_face_value(season: SeasonReview) -> bool:
    return season.timeline.face_value is season.timeline


def _group_size(bits: float) -> str:
    """A score as the size of the group in which a blind pick would do as well."""
    return number(2**bits, ",.1f")


def _on_mole(score: Score) -> list[Point]:
    return [(mark.episode, mark.on_mole) for mark in score.forecasts]
