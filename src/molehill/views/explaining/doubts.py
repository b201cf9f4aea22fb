"""Reasons for doubt: numbers that may be off, surprises, and beliefs that contradict each other."""

from collections.abc import Sequence
from heapq import nlargest
from operator import itemgetter

from rich.cells import cell_len
from rich.text import Text

from molehill.analysis.explaining.beliefs import Bet, DutchBook
from molehill.analysis.explaining.firmness import ranges
from molehill.analysis.explaining.shifts import NOTABLE, Shift, effect_of, is_a_surprise, surprises_of
from molehill.charts.axes import percent_ticks
from molehill.charts.rows import Scale, small_bar
from molehill.engine.steps import Step
from molehill.engine.timeline import Timeline
from molehill.language import number, tr
from molehill.season.model import Season
from molehill.text import Cell, bold, dim, fill, line, styled
from molehill.views.entries import claim, describe
from molehill.views.page import Page
from molehill.views.words import colour_of, episode_column, figure, percent, percent_in, percent_of

_MOST_ROWS = 8
_MOST_SURPRISES = 5
# In bits. Anything less would show as 1×.
_LEAST_SURPRISE = 0.08
_NO_MOVE = 1e-9
# What an entry did in the end is slow to work out, so in a very long log only the biggest jumps compete.
_MOST_WEIGHED = 400
_MOST_BOOKS = 20


def ranges_page(timeline: Timeline, width: int) -> Page:
    """The range in which each chance stays if the clues' strengths are off, as a forest plot."""
    if not any(step.stated for step in timeline.current_steps):
        return Page.of_paragraph(
            tr("No clue of yours counts yet, so you have no numbers that could be off."), width
        )
    page, by_name, state = Page(width), ranges(timeline), timeline.now
    page.paragraph(
        tr(
            "Suppose that each of your clues is really up to twice as strong as you judged, or half as "
            "strong. Eight times in ten, the chance then stays in this range."
        )
    )
    page.gap()
    titles = [tr("chance"), tr("range"), tr("in the lead")]
    taken = min(16, max(map(cell_len, by_name))) + sum(max(8, cell_len(title)) + 2 for title in titles)
    top = max(percent_ticks(max(each.high for each in by_name.values()), 10))
    scale = Scale(0, top, max(8, min(80, width - taken - 2)))
    rows: list[Sequence[Cell]] = [["", dim(titles[0]), scale.ruler(), *map(dim, titles[1:])]]
    for name in sorted(by_name, key=lambda name: -round(timeline.odds[name], 9)):
        (low, median, high, on_top), colour = by_name[name], colour_of(timeline.season, name)
        ends = "–".join(percent_in(state, name, end) for end in (low, high))
        chance, plot = percent_of(timeline, name), scale.interval(low, median, high, colour)
        rows.append([styled(name, colour), chance, plot, ends, percent(on_top)])
    page.table([], rows, "<><>>")
    return page


def surprises_page(timeline: Timeline, width: int) -> Page:
    """The entries that were least expected, and those that changed the chances most."""
    page, steps = Page(width), [step for step in timeline.steps if step.effects]
    # Rounded, so that of two that are alike the earlier comes first.
    measured = [
        (step, round(bits, 11), round(moved, 11))
        for step, bits, moved in zip(steps, surprises_of(timeline, steps), timeline.moved(steps), strict=True)
    ]
    surprises = nlargest(_MOST_SURPRISES, measured, key=itemgetter(1))
    _add_surprises(page, timeline, [(bits, step) for step, bits, _ in surprises if bits > _LEAST_SURPRISE])
    shortlist = {step.place for step, _, _ in nlargest(_MOST_WEIGHED, measured, key=itemgetter(2))}
    _add_moves(page, timeline, [step for step, _, _ in measured if step.place in shortlist])
    return page


def beliefs_page(bets: Sequence[Bet], books: Sequence[DutchBook], width: int, season: Season) -> Page:
    """Whether the beliefs contradict each other, and where they differ from the log."""
    page = Page(width)
    if not bets:
        page.paragraph(
            tr(
                "No beliefs yet. A belief is a bet, such as “60% that it is Ann or Bo”. "
                "Log a few, and this page shows whether they can all be fair at once."
            )
        )
    elif not books:
        page.paragraph(
            styled(tr("Your beliefs agree with each other: no set of bets on them is sure to lose."), "good")
        )
    if len(books) > _MOST_BOOKS:
        page.warning(
            tr("Your beliefs contradict each other {count:,} times. These are the latest.", count=len(books))
        )
    for book in books[-_MOST_BOOKS:]:
        _add_book(page, season, book)
    _add_belief_gaps(page, season, bets)
    return page


def effect_words(timeline: Timeline, step: Step) -> Text:
    """What an entry did, all told. It is empty if the entry moved nothing."""
    shift = effect_of(timeline, step)
    if shift.moved <= _NO_MOVE:
        return Text()
    said = dim(f"{_shift_words(shift)}.")
    if is_a_surprise(timeline, step):
        return line(said, " ", styled(tr("That was a surprise."), "warn"))
    return said


def _shift_words(shift: Shift) -> str:
    return f"{shift.name} {percent(shift.before)} → {percent(shift.after)}"


def _row(timeline: Timeline, step: Step, shift: Shift) -> list[Cell]:
    return [dim(str(step.entry.episode)), describe(step.entry, timeline.season), _shift_words(shift)]


def _add_surprises(page: Page, timeline: Timeline, surprises: Sequence[tuple[float, Step]]) -> None:
    page.heading(tr("What you expected least"))
    if not surprises or surprises[0][0] < NOTABLE:
        page.paragraph(tr("Nothing has gone much against your expectations so far."))
    if not surprises:
        return
    rows = [
        [
            *_row(timeline, step, effect_of(timeline, step)),
            styled(f"{figure(2 ** min(bits, 99), 2)}×", "warn" if bits >= NOTABLE else ""),
        ]
        for bits, step in surprises
    ]
    header = [episode_column(timeline.season), tr("entry"), "", tr("surprise")]
    page.table(header, rows, "><>>", 1, [step.place for _, step in surprises])
    page.note(tr("2× means that someone with no idea would have expected it twice as much."))


def _add_moves(page: Page, timeline: Timeline, steps: Sequence[Step]) -> None:
    moves = sorted(
        ((effect_of(timeline, step), step) for step in steps), key=lambda pair: -round(pair[0].moved, 11)
    )
    moves = [pair for pair in moves[:_MOST_ROWS] if pair[0].moved > _NO_MOVE]
    page.heading(tr("What changed the chances most"))
    if not moves:
        page.paragraph(tr("Nothing has changed them yet."))
        return
    rows = [
        [
            *_row(timeline, step, shift),
            percent(shift.moved),
            styled(small_bar(shift.moved / moves[0][0].moved, page.width // 12), "accent"),
        ]
        for shift, step in moves
    ]
    page.table([], rows, "><>><", 1, [step.place for _, step in moves])
    page.note(tr("The bar is how much of the whole 100% changed hands."))


def _add_book(page: Page, season: Season, book: DutchBook) -> None:
    """Adds a Dutch book: the bets, and what they lose with each possible mole."""
    page.heading(
        season.wording.tr("Episode {number}: your beliefs contradict each other", number=book.episode)
    )
    said = tr("At your own prices, these bets lose {amount} for sure:")
    page.paragraph(fill(said, amount=bold(figure(book.sure_loss))))
    rows: list[Sequence[Cell]] = [
        [
            tr("buy") if stake > 0 else tr("sell"),
            claim(bet.belief.who, () if set(bet.live) == set(book.moles) else bet.live),
            f"{figure(bet.belief.chance * 100, 4)}%",
            figure(abs(stake) * bet.belief.chance),
            figure(abs(stake)),
        ]
        for bet, stake in book.stakes
    ]
    header = [tr("you"), tr("a bet on"), tr("your belief"), tr("it costs"), tr("it pays")]
    page.table(header, rows, "<<>>>", 1, [bet.place for bet, _ in book.stakes])
    page.gap()
    results: list[Sequence[Cell]] = [
        [name, styled(number(book.result(name), "+.3f").replace("-", "−"), "bad")] for name in book.moles
    ]
    page.table([tr("if it is"), tr("you end with")], results, "<>")


def _add_belief_gaps(page: Page, season: Season, bets: Sequence[Bet]) -> None:
    """Adds the beliefs that are furthest from the chance that the log gave at the time."""
    gaps = [
        (gap, bet, bet.by_the_odds)
        for bet in bets
        if bet.by_the_odds is not None and (gap := abs(bet.belief.chance - bet.by_the_odds)) >= 0.005
    ]
    if widest := nlargest(_MOST_ROWS, gaps, key=itemgetter(0)):
        page.heading(tr("Where your beliefs and your log differ most"))
        rows: list[Sequence[Cell]] = [
            [
                dim(str(bet.belief.episode)),
                claim(bet.belief.who, bet.belief.given),
                percent(bet.belief.chance),
                percent(chance),
            ]
            for _, bet, chance in widest
        ]
        header = [episode_column(season), tr("a bet on"), tr("your belief"), tr("the chance then")]
        page.table(header, rows, "><>>", 1, [bet.place for _, bet, _ in widest])
