"""Reasons for doubt: numbers that may be off, surprises, and beliefs that contradict each other."""

from collections.abc import Sequence

from rich.cells import cell_len

from molehill.analysis.beliefs import Bet, Book
from molehill.analysis.surprise import NOTABLE, shift_of, surprise_of
from molehill.charts.axes import percent_ticks
from molehill.charts.bars import small_bar
from molehill.charts.forest import Scale
from molehill.engine.timeline import Step, Timeline
from molehill.season.names import listed
from molehill.text import Cell, bold, dim, styled
from molehill.views.page import Page
from molehill.views.words import colour_of, describe, gist, live_percent, number, percent

_ROWS_SHOWN = 8


def ranges_page(timeline: Timeline, width: int) -> Page:
    from molehill.analysis.ranges import ranges

    page, found = Page(width), ranges(timeline)
    page.say(
        "Suppose that each ratio you judged is wrong by up to a factor of two, either way. "
        "Eight times in ten, the odds land in these ranges."
    )
    page.gap()
    top = max(percent_ticks(max(each.high for each in found.values()), 10))
    scale = Scale(0, top, max(8, min(80, width - min(16, max(map(cell_len, found))) - 31)))
    rows: list[Sequence[Cell]] = [["", dim("odds"), scale.ruler(), dim("80% range"), dim("on top")]]
    for name, (low, median, high, on_top) in sorted(
        found.items(), key=lambda pair: -round(pair[1].median, 9)
    ):
        colour, state = colour_of(timeline.season, name), timeline.now
        ends = "–".join(live_percent({name: end}, name, state) for end in (low, high))
        odds = live_percent(timeline.odds, name, state)
        rows.append(
            [styled(name, colour), odds, scale.interval(low, median, high, colour), ends, percent(on_top)]
        )
    page.table([], rows, "<><>>")
    return page


def _shift_words(step: Step) -> str:
    shift = shift_of(step)
    return f"{shift.name} {percent(shift.before)} → {percent(shift.after)}"


def surprises_page(timeline: Timeline, width: int) -> Page:
    page = Page(width)
    steps = [step for step in timeline.steps if step.effects or step.turn]
    surprises = sorted(((surprise_of(step), step) for step in steps), key=lambda pair: -pair[0])
    surprises = [pair for pair in surprises if pair[0] > 0.05][:5]
    page.heading("What your odds expected least")
    if not surprises or surprises[0][0] < NOTABLE:
        page.say("Nothing has gone much against your odds so far.")
    if surprises:
        page.say(dim("A surprise of 2× is half as likely by your odds as by an even guess."))
        rows: list[Sequence[Cell]] = [
            [
                dim(str(step.entry.episode)),
                describe(step.entry),
                _shift_words(step),
                styled(f"{number(2 ** min(bits, 99), 2)}×", "warn" if bits >= NOTABLE else ""),
            ]
            for bits, step in surprises
        ]
        page.table(["ep", "entry", "", "surprise"], rows, "><>>", 1, [step.place for _, step in surprises])
    page.heading("What moved the odds most")
    moves = sorted(((shift_of(step).moved, step) for step in steps), key=lambda pair: -pair[0])
    moves = [pair for pair in moves if pair[0] > 1e-9][:_ROWS_SHOWN]
    page.say(dim("The share of the odds that changed hands." if moves else "Nothing has moved them yet."))
    rows = [
        [
            dim(str(step.entry.episode)),
            describe(step.entry),
            _shift_words(step),
            percent(moved),
            styled(small_bar(moved / moves[0][0], width // 12), "accent"),
        ]
        for moved, step in moves
    ]
    page.table([], rows, "><>><", 1, [step.place for _, step in moves])
    return page


def _claim(bet: Bet, moles: Sequence[str]) -> str:
    given = f", if {listed(bet.live, 'or')}" if set(bet.live) != set(moles) else ""
    return f"{listed(bet.belief.who, 'or')}{given}"


def add_book(page: Page, book: Book) -> None:
    page.heading(f"Episode {book.episode}: your beliefs contradict each other")
    page.say("At your own prices, these bets ", bold(f"lose {number(book.sure_loss)} for sure"), ":")
    rows: list[Sequence[Cell]] = [
        [
            "buy" if stake > 0 else "sell",
            _claim(bet, book.moles),
            f"{bet.belief.chance * 100:.4g}%",
            number(abs(stake)),
            number(abs(stake) * bet.belief.chance),
        ]
        for bet, stake in book.stakes
    ]
    page.table(
        ["you", "the mole is", "at", "prize", "price"],
        rows,
        "<<>>>",
        1,
        [bet.place for bet, _ in book.stakes],
    )
    page.gap()
    results: list[Sequence[Cell]] = [
        [mole, styled(f"{book.result(mole):+.3f}", "bad")] for mole in book.moles
    ]
    page.table(["if the mole is", "you end with"], results, "<>")


def add_gaps(page: Page, bets: Sequence[Bet]) -> None:
    gaps = [
        (abs(bet.belief.chance - bet.by_the_odds), bet, bet.by_the_odds)
        for bet in bets
        if bet.by_the_odds is not None
    ]
    gaps = sorted((gap for gap in gaps if gap[0] >= 0.005), key=lambda gap: -gap[0])[:_ROWS_SHOWN]
    if gaps:
        page.heading("Where a belief and the odds differ most")
        rows: list[Sequence[Cell]] = [
            [dim(str(bet.belief.episode)), gist(bet.belief).removeprefix("Belief: "), percent(odds)]
            for _, bet, odds in gaps
        ]
        page.table(["ep", "you said", "the odds then"], rows, "><>", 1, [bet.place for _, bet, _ in gaps])


def beliefs_page(bets: Sequence[Bet], books: Sequence[Book], width: int) -> Page:
    page = Page(width)
    if not bets:
        page.say(
            "No beliefs yet. A belief is a bet, such as “60% that it is Ann or Bo”. "
            "Log a few, and this page shows whether they can all be fair at once."
        )
    elif not books:
        page.say(
            styled("Your beliefs agree with each other: no set of bets on them is sure to lose.", "good")
        )
    for book in books:
        add_book(page, book)
    add_gaps(page, bets)
    return page
