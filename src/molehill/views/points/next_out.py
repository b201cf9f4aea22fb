"""Who goes home next."""

from molehill.analysis.points.next_out import NextTest, next_test
from molehill.charts.rows import small_bar
from molehill.engine.timeline import Timeline, leaders_of
from molehill.language import listed, tr, trn
from molehill.text import Cell, bold, styled
from molehill.views.page import Page
from molehill.views.words import colour_of, percent, percent_of

_MOST_NAMED = 3


def next_out_words(timeline: Timeline) -> str:
    """Who is likeliest to go home, in one sentence. It is empty if no test is to come."""
    test = next_test(timeline)
    return _likeliest(test) if test else ""


def next_out_page(timeline: Timeline, width: int) -> Page:
    """Everyone's risk of going home in the next test."""
    test = next_test(timeline)
    if not test:
        return Page.of_paragraph(why_no_test(timeline), width)
    page, risks = Page(width), test.red_screens()
    page.paragraph(bold(_likeliest(test)))
    page.gap()
    top, bar_width = max(0.25, *risks.values()), max(4, min(24, width - 56))
    rows: list[list[Cell]] = [
        [
            name,
            bold(percent(risks[name])),
            styled(small_bar(risks[name] / top, bar_width), colour_of(timeline.season, name)),
            percent_of(timeline, name),
            protection(test, name),
        ]
        for name in sorted(risks, key=lambda name: -round(risks[name], 9))
    ]
    page.table(["", tr("goes home"), "", tr("is the mole"), ""], rows, "<><><")
    page.gap()
    if test.is_cliffhanger:
        page.paragraph(tr("This is for the screens that the last test left unseen, if they are still shown."))
    if test.may_be_final:
        page.paragraph(tr("With so few left, the final may come first, and then nobody sees a red screen."))
    page.note(tr("The mole never goes home, and jokers lower the risk."))
    return page


def why_no_test(timeline: Timeline) -> str:
    if timeline.season.is_question:
        return tr("This is for a season of the show, and this file is a question.")
    if timeline.now.game.revealed:
        return tr("The mole has been revealed, so no test is to come.")
    return tr("Only one candidate is left, so no test is to come.")


def protection(test: NextTest, name: str) -> str:
    """What keeps someone safe or safer in the next test, if anything."""
    if name in test.exempt:
        return tr("exempt")
    if name not in test.log_risks:
        return tr("safe")
    jokers = test.jokers.get(name, 0)
    return trn("{count} joker", "{count} jokers", jokers) if jokers else ""


def _likeliest(test: NextTest) -> str:
    risks = test.red_screens()
    names = leaders_of(risks)
    if not any(risks.values()):
        return tr("Nobody can go home in the next test.")
    chance = percent(risks[names[0]])
    if len(names) == len(risks):
        return tr("Everyone is as likely to go home next: {chance} each.", chance=chance)
    if len(names) > _MOST_NAMED:
        return tr(
            "Likeliest to go home next: {count} candidates, at {chance} each.",
            count=len(names),
            chance=chance,
        )
    return trn(
        "Likeliest to go home next: {names}, at {chance}.",
        "Likeliest to go home next: {names}, at {chance} each.",
        len(names),
        names=listed(names),
        chance=chance,
    )
